"""Headline, caption, button and photo. Each slot is given a colour of its own, by which it is found in the file."""

import json
import shutil
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import iorender
from iorender.core.colour import Colour
from iorender.core.geometry import Box, Size
from iorender.layout.arrangements import arrange
from iorender.layout.slots import Brief
from tests.support import (
    ROOT,
    WORDMARK,
    decode,
    has_colour,
    ink,
    played,
    refusal,
    rgba,
    run,
    still,
    svg,
    uncalmed_frames,
    video_frames,
)

WORDS = {"headline": "Build in a weekend", "caption": "Launch week, 14 May", "button": "Start now"}
FLAGS = [f"--{key}={value}" for key, value in WORDS.items()]
COLOURS = {
    "artwork": (0, 0, 255),
    "headline": (255, 0, 0),
    "caption": (0, 160, 0),
    "button": (255, 0, 255),
    "photo": (0, 200, 200),
}
PAINTED = {"headline": {"color": "red"}, "caption": {"color": "#00a000"}, "button": {"fill": "magenta"}}
SIZES = ["320x50", "728x90", "320x100", "970x250", "300x250", "640x360", "540x540", "160x600", "540x960"]


@pytest.fixture
def job():
    Image.new("RGB", (200, 300), COLOURS["photo"]).save("photo.png")
    logo = svg('<rect width="18" height="20" fill="#00f"/><rect x="22" width="18" height="20" fill="#00f"/>')
    return {"logo": logo, "photo": "photo.png", "background": "white", "layout": PAINTED, **WORDS}


def box_of(frames, slot):
    """Round all that has the slot's colour, in any of the frames."""
    near = np.abs(np.asarray(frames)[..., :3].astype(int) - COLOURS[slot]).max(axis=-1) < 60
    rows, columns = np.nonzero(near.reshape(-1, *near.shape[-2:]).any(axis=0))
    return Box(columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if len(rows) else None


def boxes_of(frames):
    return {slot: box for slot in COLOURS if (box := box_of(frames, slot))}


@pytest.mark.filterwarnings("ignore:left out")
@pytest.mark.parametrize("size", SIZES)
def test_slots_fill_the_page_and_nothing_meets_in_any_frame(job, size):
    frames = np.array(list(uncalmed_frames("tumble", size=size, fps=4, **job)))
    boxes, (height, width) = boxes_of(frames), frames.shape[1:3]
    assert {"artwork", "headline", "button"} <= boxes.keys()
    assert all(first.intersection(second).empty for first, second in combinations(boxes.values(), 2))
    assert all(box.grown(1).intersection(Box(0, 0, width, height)) == box.grown(1) for box in boxes.values())
    rows, columns = np.nonzero(ink(frames[0]))
    assert np.ptp(columns) > 0.6 * width
    assert np.ptp(rows) > 0.6 * height
    assert "caption" not in boxes or boxes["headline"].bottom <= boxes["caption"].top


@given(
    st.integers(1, 3000),
    st.integers(1, 3000),
    st.sets(st.sampled_from(list(COLOURS)), min_size=1),
    st.sampled_from([None, 0, 0.5, 1]),
    st.booleans(),
)
def test_every_slot_gets_a_box_on_any_canvas(width, height, slots, align, scenery):
    placed = arrange(Size(width, height).box, Brief(slots, align, 3, 7, scenery))
    assert placed.keys() == slots
    assert not any(slot.box.empty for slot in placed.values())


def test_what_cannot_be_read_is_left_out_with_a_notice(job):
    with pytest.warns(UserWarning, match="left out the caption, as not all could be read at 320x50"):
        picture = still("still", size="320x50", **job | {"photo": None, "caption": "Five days of talks, " * 4})
    assert boxes_of(picture).keys() == {"artwork", "headline", "button"}


@pytest.mark.parametrize(("align", "side"), [("left", 0), ("right", 2)])
def test_aligned_slots_share_a_margin(job, align, side):
    picture = still("pop", size="540x540", **job | {"button": None, "layout": PAINTED | {"align": align}})
    assert np.ptp([box[side] for box in boxes_of(picture).values()]) <= 2


def test_boxes_hold_their_slots_and_the_rest_keep_out_of_them(job):
    given = {"artwork": [60, 5, 35, 40], "headline": [5, 5, 50, 40], "photo": [5, 55, 20, 40]}
    layout = PAINTED | {slot: {**PAINTED.get(slot, {}), "box": box} for slot, box in given.items()}
    boxes = boxes_of(list(uncalmed_frames("bounce", size="600x400", fps=10, **job | {"layout": layout})))
    for slot, (left, top, width, height) in given.items():
        wanted = Box(6 * left, 4 * top, 6 * (left + width), 4 * (top + height))
        assert boxes[slot].union(wanted) == wanted
        assert boxes[slot].width > 0.6 * wanted.width
        assert all(boxes[other].intersection(wanted).empty for other in ("caption", "button"))


@pytest.mark.parametrize("scene", ["still", "tap", "tumble"])
def test_artwork_alone_is_scaled_and_stands_in_a_corner(job, scene):
    alone = {"logo": job["logo"], "size": "480x270"}
    usual = box_of(still(scene, **alone), "artwork")
    frames = list(uncalmed_frames(scene, fps=10, layout={"scale": 0.4, "position": "Bottom right"}, **alone))
    small, reached = box_of(frames[0], "artwork"), box_of(frames, "artwork")
    assert small.width == pytest.approx(0.4 * usual.width, rel=0.12)
    assert small.right > 420
    assert small.bottom > 225
    assert reached.right < 480
    assert reached.bottom < 270


def test_a_slots_size_and_font_are_its_own(job):
    Path("brand").mkdir()
    Path("brand/a.toml").write_text('[layout.headline]\nfont = "Lora"\ncolor = "red"\nsize = 20')
    settings = {"size": "640x360", "headline": "HHH", "caption": "HHH", "layout": {"caption": PAINTED["caption"]}}
    own = still("brand/a.toml", **settings)
    plain = still("tap", **settings | {"layout": {**PAINTED, "headline": {"color": "red", "size": 20}}})
    assert 13 <= box_of(own, "headline").height <= 15
    assert box_of(own, "headline").width != box_of(plain, "headline").width
    assert box_of(own, "caption").size == box_of(plain, "caption").size


def test_words_are_the_same_pixels_in_every_frame_and_mode(job):
    settings = job | {"size": "400x300", "fps": 10}
    frames = np.array(
        [frame for mode in ("home", "eightbit") for frame in uncalmed_frames("pop", mode=mode, **settings)]
    )
    for slot in ("headline", "caption", "button", "photo"):
        area = frames[:, *box_of(frames[0], slot).within(Box(0, 0, 400, 300))]
        assert (area == area[0]).all(), slot


@pytest.mark.parametrize("ending", ["gif", "mp4"])
def test_slots_come_in_with_an_intro(job, ending):
    iorender.render("still", f"out.{ending}", size="400x300", fps=10, intro="pop", **job)
    frames = played("out.gif", 10) if ending == "gif" else video_frames("out.mp4", 400, 300)
    assert boxes_of(frames[0]) == {}
    assert boxes_of(frames[4]).keys() == {"artwork"}
    assert boxes_of(frames[-1]).keys() == COLOURS.keys()


def test_at_four_frames_a_second_words_are_never_half_faded(job):
    iorender.render("pop", "out.gif", for_="google-ads", intro="tumble", **job | {"photo": None})
    frames = decode("out.gif")[0]
    area = frames[:, *box_of(frames[-1], "button").within(Box(0, 0, 300, 250))]
    assert {tuple(frame[len(frame) // 2, 3, :3]) for frame in area} - {COLOURS["artwork"]} == {
        (255, 0, 255),
        (255,) * 3,
    }


def test_a_still_is_the_resting_picture_unless_a_moment_is_given(job):
    settings = job | {"size": "300x200", "intro": "tumble", "photo": None}
    assert np.array_equal(still("pop", **settings), still("pop", **settings | {"intro": None}))
    assert not ink(still("pop", at=0, **settings)).any()


@pytest.mark.parametrize(
    "background",
    ["white", "#777", "#ff5a1f", "#0d1117", "linear-gradient(90deg, black, white)", "linear-gradient(gold, teal)"],
)
@pytest.mark.parametrize("words", [{"caption": "III III III"}, {"headline": "III III III", "button": "III"}], ids=len)
def test_words_contrast_with_what_is_behind_them(background, words):
    settings = {"logo": WORDMARK, "size": "640x360", "background": background, "logo_color": "original"}
    picture = still("still", **settings, **words)
    layout = {slot: {"color": "#00a000"} for slot in words}
    stems = (still("still", **settings, **words, layout=layout)[..., :3] == COLOURS["caption"]).all(axis=2)
    # Every letter is an upright stem, so a little to the right of one is the page.
    rows, columns = np.nonzero(
        stems[:, :-1] & ~stems[:, 1:] & np.roll(stems, 4, 0)[:, :-1] & np.roll(stems, -4, 0)[:, :-1]
    )
    pairs = zip(picture[rows, columns].tolist(), picture[rows, columns + 3].tolist(), strict=True)
    assert min(Colour(*letter).contrast(Colour(*page)) for letter, page in pairs) >= 4.5


def test_the_button_is_in_a_colour_of_the_logo_or_a_given_one():
    logo = svg('<rect width="40" height="4" fill="#c2185b"/>')
    lower = np.s_[200:]
    assert has_colour(still("still", logo=logo, size="400x300", **WORDS)[lower], (194, 24, 91))
    assert has_colour(still("still", logo=logo, size="400x300", colors="navy", **WORDS)[lower], (0, 0, 128))


@pytest.mark.parametrize(("shape", "filled"), [("square", 1), ("rounded", 0.995), ("circle", np.pi / 4)])
def test_a_photo_is_cut_to_its_shape_and_never_warped(job, shape, filled):
    tall = Image.new("RGB", (200, 600), COLOURS["photo"])
    tall.paste("blue", (70, 90, 130, 150))
    tall.save("photo.png")
    picture = still(
        "still", text="A", colors="black", photo="photo.png", size="600x600", layout={"photo": {"shape": shape}}
    )
    photo, mark = box_of(picture, "photo"), box_of(picture, "artwork")
    assert mark.width == pytest.approx(mark.height, abs=1)
    assert ink(picture, 100)[photo.within(Box(0, 0, 600, 600))].mean() == pytest.approx(
        filled, abs=0.004 + 0.01 * (shape == "circle")
    )


def test_down_a_batch_the_slots_stay_put(job):
    Image.new("RGB", (900, 120), COLOURS["photo"]).save("wide.png")
    names = (
        "Ada,Talk,photo.png\nA name that is far too wide for one line,A talk,wide.png\nEmma,,photo.png\nEva Ada,Talk,"
    )
    Path("rows.csv").write_text(f"name,talk,photo\n{names}")
    Path("cards.toml").write_text(
        '[[jobs]]\npreset = "speaker-card"\ndata = "rows.csv"\nsize = "600x338"\nlogo = "logo.svg"\n'
        'headline = "{name}"\ncaption = "{talk}"\nphoto = "{photo}"\nbutton = "Go"\noutput = "{name}.png"\n'
        'layout = { headline.color = "red", caption.color = "#00a000", button.fill = "magenta" }\n'
    )
    run("batch", "cards.toml")
    cards = {path.stem[:3]: rgba(path) for path in Path("dist").glob("*.png")}
    usual = boxes_of(cards.pop("Ada"))
    for name, card in cards.items():
        boxes = boxes_of(card)
        assert boxes.keys() == usual.keys() - {"Emm": {"caption"}, "Eva": {"photo"}}.get(name, set())
        assert all(boxes[slot] == usual[slot] for slot in boxes.keys() & {"button", "photo"})
        assert boxes["artwork"][:2] == usual["artwork"][:2]
        assert boxes["headline"].bottom == pytest.approx(usual["headline"].bottom, abs=1)
    assert ink(cards["Eva"])[usual["photo"].within(Box(0, 0, 600, 338))].mean() > 0.7


def test_a_reel_keeps_clear_of_the_apps_controls(job):
    iorender.render("tumble", "reel.mp4", for_="reel", targets={"reel": {"size": "270x480"}}, fps=24, **job)
    rows, columns = np.nonzero(np.any([ink(frame, 40) for frame in video_frames("reel.mp4", 270, 480)], axis=0))
    assert 0.14 <= (rows.min() + 1) / 480 < rows.max() / 480 <= 0.65
    assert 0.06 <= (columns.min() + 1) / 270 < columns.max() / 270 <= 0.94


def test_a_kit_has_both_readmes_a_still_and_an_emoji_without_words():
    logo = svg('<rect width="40" height="12"/>')
    run(
        "still", "--logo", logo, *FLAGS, "--size", "320x180", "--for", "readme,readme-dark,og,slack-emoji", "-o", "kit/"
    )
    light, dark = (decode(f"kit/{name}.gif")[0][0] for name in ("readme", "readme-dark"))
    assert (tuple(light[0, 0, :3]), tuple(dark[0, 0, :3])) == ((255, 255, 255), (13, 17, 23))
    assert has_colour(light[:70], (0, 0, 0))
    assert has_colour(dark[:70], (255, 255, 255))
    assert rgba("kit/og.png").shape == (630, 1200, 4)
    assert not Path("kit/og-poster.png").exists()
    assert np.ptp(np.nonzero(rgba("kit/slack-emoji-poster.png")[..., 3])[0]) < 50
    markup = "srcset=&quot;readme-dark.gif&quot; media=&quot;(prefers-color-scheme: dark)&quot;"
    assert markup in Path("kit/index.html").read_text(encoding="utf-8")
    run("check", "kit/og.png", "--for", "og")


def test_youtube_and_obs_are_full_hd_and_only_obs_is_clear():
    made = json.loads(
        run("still", "--duration", 0.1, "--fps", 10, "--for", "youtube,obs", "-o", "kit/", "--json").stdout
    )
    assert {(file["width"], file["height"]) for file in made["outputs"]} == {(1920, 1080)}
    assert [video_frames(f"kit/{name}", 1920, 1080)[0, 0, 0, 3] for name in ("youtube.mp4", "obs.webm")] == [255, 0]


def test_the_example_pack_is_valid():
    shutil.copytree(ROOT / "examples", "examples")
    run("render", "examples/launch.toml", "--for", "og", "-o", "og.png")
    assert has_colour(rgba("og.png")[300:], (31, 37, 89), within=6)


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("layout.headline.box=[50,50,60,10]", "layout.headline.box  is not on the canvas"),
        ("layout.photo.box=[1,2,3]", "give four numbers"),
        ("layout.headline.font=gone.ttf", "layout.headline.font  gone.ttf does not exist"),
        ("layout.headlin.size=3", "headline"),
        ("photo=gone.jpg", "photo  gone.jpg does not exist"),
        ("headline=漢", "headline  "),
    ],
)
def test_mistakes_are_named(setting, said):
    assert said in refusal("still", "--set", setting, "-o", "out.png")


def test_a_single_job_closes_up_round_an_empty_slot(job):
    settings = job | {"size": "400x300", "photo": None}
    assert np.array_equal(still("still", **settings | {"button": ""}), still("still", **settings | {"button": None}))


def test_an_arrow_needs_no_other_font(job):
    plain, arrowed = (still("still", **job | {"size": "400x300", "button": label}) for label in ("Go", "Go →"))
    assert box_of(arrowed, "button").width > box_of(plain, "button").width + 5


@pytest.mark.filterwarnings("ignore:.*to show on")
def test_every_canvas_of_a_kit_has_the_same_colours():
    logo = svg('<rect width="10" height="10" fill="#ffd000"/><rect x="12" width="28" height="10"/>')
    settings = {"logo": logo, "background": "linear-gradient(90deg, #ddd, #111 60%)", **WORDS}
    for size in ("728x90", "300x250", "160x600"):
        picture = still("still", size=size, **settings)
        assert has_colour(picture, (255, 255, 255)), size
        assert not has_colour(picture, (0, 0, 0)), size


def test_a_frame_of_ones_own_is_not_shaded_and_small_words_follow_the_headline():
    frame = svg(
        '<rect width="30" height="30" fill="gold"/><rect x="30" width="10" height="30" fill="navy"/>',
        "frame.svg",
        'viewBox="0 0 40 30"',
    )
    layout = {"headline": {"box": [5, 10, 60, 30], "align": "left"}, "button": PAINTED["button"]}
    picture = still("still", background=frame, size="400x300", layout=layout, **WORDS)
    assert (picture[:, :15, :3] == (255, 215, 0)).all()
    assert box_of(picture, "button").left == 20
    assert 120 < box_of(picture, "button").top < 190


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"layout": {"headline": {"color": "white"}}}, "the headline has a contrast of only 1.1:1"),
        ({"layout": {"shade": False}, "background": "linear-gradient(90deg, black, white)"}, "has a contrast of only"),
        ({"layout": {"headline": {"box": [0, 0, 60, 60]}, "artwork": {"box": [40, 40, 60, 60]}}}, "overlap"),
        ({"photo": "tiny.png"}, "tiny.png is enlarged"),
    ],
)
def test_doubtful_choices_get_a_notice(settings, said):
    Image.new("RGB", (16, 16)).save("tiny.png")
    with pytest.warns(UserWarning, match=said):
        still("still", size="400x300", headline="Build in a weekend", **settings)


@pytest.mark.filterwarnings("ignore:left out the caption")
def test_long_copy_keeps_its_button_on_the_smallest_banner(job):
    copy = {"headline": "The fastest way to ship your apps to production", "button": "Reserve your free seat"}
    boxes = boxes_of(still("still", size="320x50", **job | copy | {"photo": None, "caption": None}))
    assert boxes["artwork"].right < boxes["headline"].left < boxes["headline"].right < boxes["button"].left
    assert boxes["button"].height > 30


def test_a_wordmark_holds_its_own_over_a_wide_headline(job):
    logo = svg('<rect width="40" height="16" fill="#00f"/>')
    boxes = boxes_of(still("still", size="640x360", **job | {"logo": logo, "photo": None}))
    assert boxes["artwork"].width > 0.24 * 640
    assert boxes["headline"].width < 0.8 * 640


def test_a_billboard_has_its_button_at_the_far_end(job):
    boxes = boxes_of(still("still", size="970x250", **job | {"photo": None}))
    assert boxes["button"].left > boxes["headline"].right
    assert boxes["button"].right > 0.92 * 970


def test_a_square_card_gives_a_long_name_its_whole_width(job):
    boxes = boxes_of(still("still", size="400x400", **job | {"headline": "Wolfeschlegelsteinhausen"}))
    assert boxes["headline"].width > 320
    assert boxes["artwork"].right < boxes["photo"].left
    assert boxes["photo"].width > 160


def test_a_name_with_titles_and_no_good_break_still_wraps(job):
    Path("rows.csv").write_text('name\n"Dr. Siobhan OCallaghan-Featherstonehaugh, PhD"')
    Path("cards.toml").write_text(
        '[[jobs]]\npreset = "speaker-card"\ndata = "rows.csv"\nheadline = "{name}"\n'
        'logo = "logo.svg"\noutput = "card.png"\nlayout = { headline.color = "red" }\n'
    )
    run("batch", "cards.toml")
    assert len(lines_of(rgba("dist/card.png"), "headline")) > 1


def test_a_caption_stays_smaller_than_a_headline_that_had_to_shrink(job):
    Path("rows.csv").write_text(f"name\n{'H' * 30}")
    Path("cards.toml").write_text(
        '[[jobs]]\npreset = "speaker-card"\ndata = "rows.csv"\nheadline = "{name}"\ncaption = "HHH"\n'
        'logo = "logo.svg"\noutput = "card.png"\nlayout = { headline.color = "red", caption.color = "#00a000" }\n'
    )
    run("batch", "cards.toml")
    boxes = boxes_of(rgba("dist/card.png"))
    assert boxes["caption"].height < 0.72 * boxes["headline"].height


def lines_of(picture, slot):
    """The width of each line of a slot's words. Dots and accents are too low to count."""
    near = np.abs(picture[..., :3].astype(int) - COLOURS[slot]).max(axis=-1) < 60
    bands = np.flatnonzero(np.diff(near.any(axis=1), prepend=False, append=False)).reshape(-1, 2)
    tall = bands[np.diff(bands)[:, 0] > 0.4 * np.diff(bands).max()]
    return [np.ptp(np.flatnonzero(near[top:bottom].any(axis=0))) for top, bottom in tall]


def cards_of(rows, size, button=""):
    """A batch's pictures, from rows of a name, a talk and a photo."""
    Path("rows.csv").write_text("id,name,talk,photo\n" + "\n".join(f"{n},{row}" for n, row in enumerate(rows)))
    Path("cards.toml").write_text(
        f'[[jobs]]\npreset = "speaker-card"\ndata = "rows.csv"\nsize = "{size}"\nlogo = "logo.svg"\n{button}\n'
        'headline = "{name}"\ncaption = "{talk}"\nphoto = "{photo}"\noutput = "{id}.png"\n'
        'layout = { headline.color = "red", caption.color = "#00a000", button.fill = "magenta" }\n'
    )
    run("batch", "cards.toml")
    return [rgba(f"dist/{number}.png") for number in range(len(rows))]


def test_a_caption_breaks_at_its_comma_though_that_is_less_even(job):
    first, second = lines_of(
        still("still", size="300x600", **job | {"photo": None, "caption": "June 23–25, San Francisco and online"}),
        "caption",
    )
    assert first < 0.5 * second


@pytest.mark.parametrize("size", ["540x540", "540x960", "300x600", "160x600"])
def test_a_headline_is_no_hourglass_and_treats_its_sentences_alike(job, size):
    settings = job | {"size": size, "photo": None}
    long, short = (
        lines_of(still("still", **settings | {"headline": headline}), "headline")
        for headline in ("Meet the new way to search everything you see", "Tap. Pay. Go.")
    )
    assert all(width > 0.7 * min(above, below) for above, width, below in zip(long, long[1:], long[2:], strict=False))
    assert len(short) in (1, 3)


def test_a_headline_shrinks_before_the_button_is_left_out(job):
    copy = {"headline": "Meet the new way to search everything you see", "button": "Learn more"}
    logo = svg('<rect width="40" height="12" fill="#00f"/>')
    assert box_of(
        still("still", size="320x50", **job | copy | {"logo": logo, "photo": None, "caption": None}), "button"
    )


@pytest.mark.parametrize(
    ("size", "headline"),
    [("728x90", "Meet the new way to search everything you see"), ("970x250", "Where work happens")],
)
def test_a_row_uses_its_width_before_it_takes_another_line(job, size, headline):
    picture = still("still", size=size, **job | {"photo": None, "headline": headline})
    assert len(lines_of(picture, "headline")) == 1
    assert box_of(picture, "button").left - box_of(picture, "headline").right < 70


def test_a_lockup_too_low_to_read_shows_its_mark_on_the_same_page(job):
    name = '<text x="20" y="29" font-size="4.5" text-anchor="middle" fill="white">Northwind</text>'
    logo = svg(f'<circle cx="20" cy="11" r="11" fill="#06f"/>{name}', "lockup.svg", 'viewBox="0 0 40 30"')
    settings = {"logo": logo, "headline": "Go", "layout": PAINTED}
    with pytest.warns(UserWarning, match="left out the logo's name"):
        low = still("still", size="320x50", **settings)
    high = still("still", size="728x90", **settings)
    assert [(picture[..., :3].min(axis=2) > 150).any() for picture in (low, high)] == [False, True]
    assert has_colour(low, (0, 102, 255))
    assert (low[0, 0] == high[0, 0]).all()


def test_a_reel_fills_its_safe_area_even_with_an_icon(job):
    job["logo"] = svg('<rect width="20" height="20" fill="#00f"/>')
    copy = {
        "photo": None,
        "headline": "Find the role that fits your life",
        "layout": PAINTED | {"safe_area": [6, 14, 88, 51]},
    }
    boxes = boxes_of(still("still", size="540x960", **job | copy))
    assert boxes["headline"].width > 0.82 * 540
    assert boxes["caption"].width > 0.5 * 540
    assert boxes["button"].height > 0.12 * 540
    assert 0.64 * 960 < boxes["button"].bottom <= 0.65 * 960 + 1


@pytest.mark.parametrize("size", ["600x338", "540x540", "600x500"])
@pytest.mark.parametrize("scene", ["still", "pop"])
def test_the_logo_and_the_photo_share_a_top(job, scene, size):
    boxes = boxes_of(still(scene, size=size, **job))
    assert boxes["artwork"].top == pytest.approx(boxes["photo"].top, abs=1)


@pytest.mark.parametrize("shape", ["circle", "square"])
@pytest.mark.parametrize(("page", "clothes"), [("#0d1117", "black"), ("white", "#fafafa")])
def test_a_photo_gets_a_ring_only_where_it_would_melt_into_the_page(job, page, clothes, shape):
    settings = job | {"size": "600x338", "background": page, "layout": PAINTED | {"photo": {"shape": shape}}}
    plain = still("still", **settings)
    box = box_of(plain, "photo")
    portrait = Image.new("RGB", (200, 200), COLOURS["photo"])
    portrait.paste(clothes, (0, 150, 200, 200))
    portrait.save("portrait.png")
    ringed = still("still", **settings | {"photo": "portrait.png"})
    foot = np.s_[box.bottom - 2, box.left + box.width // 2]
    assert tuple(plain[foot][:3]) == COLOURS["photo"]
    assert 1.3 < Colour(*ringed[foot].tolist()).contrast(Colour(*ringed[0, 0].tolist())) < 2.5


def test_a_square_card_keeps_a_long_caption_clear_of_its_button_and_draws_no_blank_disc(job):
    talk = "Ten hard-won lessons from three rewrites and the worst week that we ever had"
    full, nameless = cards_of([f"Ada,{talk},photo.png", ",Soon,"], "540x540", 'button = "Go"')
    boxes = boxes_of(full)
    assert len(lines_of(full, "caption")) == 2
    assert boxes["button"].top - boxes["caption"].bottom > 0.4 * boxes["button"].height
    assert not ink(nameless, 4)[boxes["photo"].within(Box(0, 0, 540, 540))].any()
    assert box_of(nameless, "button") == boxes["button"]


def test_a_towers_button_spans_its_column_and_stays_with_the_words(job):
    boxes = boxes_of(still("still", size="160x600", **job | {"photo": None, "button": "Go"}))
    assert boxes["button"].width > 130
    assert boxes["button"].top - boxes["caption"].bottom < 70


@pytest.mark.filterwarnings("ignore:left out the caption")
@pytest.mark.parametrize("size", ["160x600", "320x50"])
def test_a_long_label_takes_two_lines_on_a_squarer_button(job, size):
    picture = still("still", size=size, **job | {"photo": None, "button": "Read the release notes"})
    box = box_of(picture, "button")
    inside = picture[box.grown(-box.height // 7).within(Box(0, 0, *picture.shape[1::-1]))]
    assert tuple(inside[0, 0, :3]) == COLOURS["button"]
    lettered = (inside[..., 1] < 1) & (inside[..., 0] > 254)
    assert np.count_nonzero(np.diff(lettered.all(axis=1))) >= 3


def test_a_solid_tile_is_set_smaller_than_an_open_mark(job):
    shapes = 'fill="#00f"', 'fill="none" stroke="#00f" stroke-width="2"'
    logos = (svg(f'<rect x="2" y="2" width="16" height="16" {paint}/>', f"{n}.svg") for n, paint in enumerate(shapes))
    tile, ring = (box_of(still("still", size="640x360", **job | {"logo": o, "photo": None}), "artwork") for o in logos)
    assert tile.width < 0.85 * ring.width


@pytest.mark.parametrize("size", ["640x360", "540x540"])
def test_long_copy_keeps_a_strong_headline_and_readable_small_print(job, size):
    job["logo"] = svg('<circle cx="10" cy="10" r="10" fill="#00f"/>')
    copy = {"headline": "Free-threaded builds are now officially supported", "caption": "HHH HHH", "photo": None}
    picture = still("still", size=size, **job | copy)
    assert box_of(picture, "headline").height / len(lines_of(picture, "headline")) > 34
    assert box_of(picture, "caption").height >= 14


def test_a_strips_button_does_not_outweigh_a_headline_that_had_to_shrink(job):
    copy = {"photo": None, "button": "Start your project", "caption": "Launch week"}
    short, long = (
        box_of(still("still", size="728x90", **job | copy | {"headline": headline}), "button")
        for headline in ("Build it", "Provision, govern and scale the infrastructure of any team on any cloud at all")
    )
    assert long.height < 0.9 * short.height


def test_a_wide_stack_takes_two_long_lines_where_three_neat_ones_are_too_tall(job):
    copy = {"photo": None, "headline": "Faster builds, smaller bundles, happier teams"}
    assert len(lines_of(still("still", size="640x360", **job | copy), "headline")) == 2


def test_initials_pass_over_a_joined_particle(job):
    joined, plain, other = cards_of(["Omar al-Farouk,,", "Omar Farouk,,", "Omar Ali,,"], "300x158")
    assert np.array_equal(joined[:, 170:], plain[:, 170:])
    assert not np.array_equal(joined[:, 170:], other[:, 170:])


def test_a_headline_beside_an_icon_gives_up_size_to_break_at_its_comma(job):
    logo = svg('<circle cx="20" cy="20" r="19" fill="none" stroke="#00f"/>')
    words = {"headline": "Build apps, not infrastructure", "photo": None, "logo": logo}
    picture = still("still", **job | words, size="1200x630")
    box = box_of(picture, "headline")
    first = box_of(picture[box.top : box.top + box.height // 3], "headline")
    assert first.width < 0.75 * box.width


def test_a_thin_line_of_headline_takes_height_from_the_logo_to_fold(job):
    caption = "See why 90 of the top 100 trust Acmecorp for security and observability"
    words = {"headline": "Stop threats before they stop your business", "caption": caption, "photo": None}
    logo = svg('<path d="M0 0h40v1H0zM0 10h40v1H0z" fill="#00f"/>')
    assert len(lines_of(still("still", **job | words | {"logo": logo}, size="1200x630"), "headline")) == 2


def test_a_cards_caption_stays_readable_under_a_long_name_and_keeps_off_the_foot(job):
    talk = "Scaling Postgres to 40 TB without downtime: what we broke; what we learned; and what we would do again"
    rows = ["Ada,HHH,photo.png", "Prof. Annabella Connor-MacAllister PhD,HHH,photo.png", f"Ada,{talk},photo.png"]
    short, long, wordy = (box_of(card, "caption") for card in cards_of(rows, "1200x675"))
    assert long.height > 0.8 * short.height
    assert 675 - wordy.bottom >= wordy.left - 2


def test_two_speakers_get_an_initial_each(job):
    rows = ["Priya Raman & Tom Ode,,", "Pia and Ted,,", "Priya Ode,,"]
    pair, same, one = (card[:, 170:] for card in cards_of(rows, "300x158"))
    assert np.array_equal(pair, same)
    assert not np.array_equal(pair, one)


def test_a_photo_takes_the_room_that_a_boxed_headline_and_logo_leave(job):
    boxes = {"artwork": {"box": [2, 2, 25, 25]}, "headline": {"box": [5, 75, 90, 20], "color": "red"}}
    found = boxes_of(still("still", size="300x250", **job | {"caption": None, "button": None, "layout": boxes}))
    assert found.keys() == {"artwork", "headline", "photo"}
    assert all(first.intersection(second).empty for first, second in combinations(found.values(), 2))


def test_a_wide_stacked_lockup_stands_beside_the_words_as_an_icon_does(job):
    name = '<text x="80" y="75" font-size="34" text-anchor="middle">harbourside</text>'
    logo = svg(f'<g fill="#00f"><circle cx="80" cy="4" r="27"/>{name}</g>', attributes='viewBox="-30 -30 220 120"')
    found = boxes_of(still("still", size="640x360", **job | {"logo": logo, "photo": None}))
    assert found["artwork"].width > 1.7 * found["artwork"].height
    assert found["artwork"].right < found["headline"].left


def test_a_lockup_with_a_small_name_is_taller_than_an_icon_of_its_shape(job):
    def height(logo):
        words = {"headline": "Think big, build fast", "photo": None, "logo": logo}
        return box_of(next(iorender.frames("still", for_="reel", **job | words)), "artwork").height

    symbol, name = '<rect x="30" width="40" height="90"/>', '<text x="20" y="112" font-size="17">harbour</text>'
    lockup = height(svg(f'<g fill="#00f">{symbol}{name}</g>', attributes='viewBox="0 0 100 120"'))
    assert lockup > 1.05 * height(svg('<path d="M0 0h22v4H4v32h18v4H0z" fill="#00f"/>'))


def test_a_long_caption_is_set_smaller_than_a_short_one(job):
    def capital_height(caption):
        picture = still("still", size="1200x630", **job | {"headline": "Hello", "caption": caption, "photo": None})
        rows = (picture[..., :3] == COLOURS["caption"]).all(axis=2).any(axis=1)
        return np.diff(np.flatnonzero(np.diff(rows))[:2])[0]

    assert 0.65 < capital_height("HHH HH HHH\nHHH HH HHH HH HHH HH HHH HH") / capital_height("HHH\nHH") < 0.95


def test_a_long_headline_in_a_small_ad_takes_height_from_the_logo_to_lead(job):
    headline = "Earn 10% cashback at over 3,000 shops and restaurants across Japan"
    words = {"headline": headline, "caption": "1 March to 31 May. Registration required. Terms apply.", "photo": None}
    picture = still("still", size="300x250", **job | words)
    assert [len(lines_of(picture, slot)) for slot in ("headline", "caption")] == [3, 2]


def test_a_very_long_name_on_a_card_breaks_at_its_hyphen_to_stay_large(job):
    (card,) = cards_of(["Maximilian Alexander von Hohenzollern-Sigmaringen,HHH,photo.png"], "1200x675")
    assert len(lines_of(card, "headline")) == 3


def test_an_apostrophe_is_curled_in_the_picture_but_feet_and_written_text_are_as_typed(job):
    def picture(headline):
        return still("still", size="300x250", **job | {"headline": headline})

    assert np.array_equal(picture("It's"), picture("It\u2019s"))
    assert not np.array_equal(picture("6'2"), picture("6\u20192"))
    iorender.render("still", "out.txt", mode="ascii", headline="It's here")
    assert "It's here" in Path("out.txt").read_text(encoding="utf-8")


def test_a_very_long_headline_takes_more_lines_of_a_tower(job):
    words = {"headline": "Earn 10% cashback at over 3,000 shops and restaurants across Japan", "photo": None}
    assert len(lines_of(still("still", size="160x600", **job | words), "headline")) > 4


def test_a_short_wordmark_does_not_shout_down_a_line_of_headline(job):
    logo = svg('<path d="M0 0h40v3H0zM0 13h40v3H0z" fill="#00f"/>')
    words = {"headline": "HHHHHHHHHHHHH", "photo": None, "logo": logo}
    found = boxes_of(still("still", size="540x540", **job | words))
    assert found["artwork"].height < 3.3 * found["headline"].height

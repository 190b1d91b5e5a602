"""Headline, caption, button and photo: what holds for them in any arrangement."""

import json
import shutil
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import iorender
from iorender.core.colour import Colour
from iorender.core.geometry import Box
from tests.layout.painted import COLOURS, FLAGS, PAINTED, SIZES, WORDS, box_of, boxes_of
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
    assert np.ptp(np.nonzero(rgba("kit/slack-emoji-poster.png")[..., 3])[0]) < 56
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

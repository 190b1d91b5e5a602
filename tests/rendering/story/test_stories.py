"""Stories, as their frames and files show them."""

import json
import random
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import iorender
from iorender.config.preset import Preset
from iorender.config.style_files import style_names
from iorender.core.colour import WHITE, Colour
from iorender.core.errors import InputError
from iorender.deliver.playback import playback_of
from iorender.deliver.prepare import prepare
from tests import players
from tests.batch.support import batch, having
from tests.support import decode, has_colour, refusal, rgba, run, samples, svg, video_frames

PINK, BLUE = (230, 30, 110), (20, 90, 230)
MARK = f'<circle cx="14" cy="20" r="13" fill="rgb{PINK}"/><rect x="31" y="12" width="8" height="16" fill="rgb{BLUE}"/>'
LAUNCH = [{"headline": "Less email"}, {"headline": "One place"}, {"number": "12,480"}, {"button": "Start"}]
BRIEF = [{"headline": "Hi", "duration": 1}, {"button": "Go", "duration": 2}]


def story_of(shots=LAUNCH, **settings):
    given = {"logo": svg(MARK), "size": "160x90", "output": "unwritten.webm", "shots": shots} | settings
    return playback_of(prepare(Preset("story", {}), given).files[0]).renderer


def frame(story, time):
    return story.picture(Fraction(time)).full()


def render(output, shots=BRIEF, **settings):
    Path("story.toml").write_text('size = "160x90"\nfps = 10', encoding="utf-8")
    return iorender.render("story.toml", output, **{"logo": svg(MARK), "shots": shots} | settings)


def written(text):
    svg(MARK)
    Path("story.toml").write_text(f'logo = "logo.svg"\nsize = "160x90"\nfps = 10\n{text}', encoding="utf-8")
    return "story.toml"


def test_a_story_of_words_directs_itself():
    story = story_of([*LAUNCH[:2], {"headline": "Many more words, which take longer to read"}, LAUNCH[3]])
    assert story.shots[2].seconds > story.shots[1].seconds + 1
    assert [shot.transition for shot in story.shots] == ["cut", "wipe", "push", "logo"]
    pages = [frame(story, shot.end - Fraction(1, 50))[0, 0, :3].astype(int) for shot in story.shots]
    assert all(np.abs(first - second).max() > 40 for first, second in pairwise(pages))
    assert tuple(pages[2]) == PINK
    assert has_colour(frame(story, story.rest), BLUE)
    assert not has_colour(frame(story, story.shots[1].end), BLUE)


@pytest.mark.parametrize("style", ["plain", "tiles"])
def test_a_number_and_its_caption_share_one_ink_and_their_page_one_tone(style):
    shots = [{"number": "7", "caption": "HHH HHH"}, {"button": "Go"}]
    logo = svg('<circle cx="20" cy="20" r="20" fill="#ff4d2e"/>', "disc.svg")
    story = story_of(shots, logo=logo, style=style, size="480x270")
    picture = frame(story, story.shots[0].end - Fraction(1, 50))
    assert picture[:, :300, 0].min() > 200
    assert Colour(*picture[0, 0, :3].tolist()).contrast(WHITE) >= 4.5
    assert not (picture[..., :3] == (255, 77, 46)).all(axis=2).any()


@pytest.mark.parametrize("style", style_names())
def test_a_pale_logo_ends_on_a_dark_page(style):
    story = story_of(BRIEF, logo=svg('<circle cx="20" cy="20" r="20" fill="#cbaed4"/>', "pale.svg"), style=style)
    picture = frame(story, story.rest)
    assert has_colour(picture, (203, 174, 212))
    assert np.median(picture[..., 1]) < 80


@pytest.mark.parametrize("style", ["editorial", "glow", "poster", "terminal"])
def test_a_black_brand_is_given_no_hue(style):
    story = story_of(
        [{"headline": "Ship on Monday"}, {"button": "Go"}],
        logo=svg('<path d="M0 0h40v40z"/>', "k.svg"),
        style=style,
        theme="dark",
    )
    assert np.ptp(frame(story, 1)[..., :3], axis=2).max() < 16


@pytest.mark.parametrize("words", [{}, {"caption": "saved"}])
def test_terminals_cursor_keeps_inside_its_window_after_a_number(words):
    story = story_of([{"number": "$2.5M", **words}, BRIEF[1]], style="terminal", size="320x180")
    composition = story.compositor_of(0).layout.composition
    window = next(plate.box for plate in composition.plates if plate.border)
    assert window.grown(-4).contains(composition.words[0].caret)


def test_a_counting_number_shows_no_false_figure_at_rest():
    story = story_of([{"headline": "Hi"}, {"number": "12,480", "transition": "push"}], background="white")
    start = story.shots[1].start + story.shots[1].transition_seconds
    pictures = [frame(story, start + Fraction(step, 5)).astype(int) for step in range(4)]
    assert all(np.abs(first - second).max() > 150 for first, second in pairwise(pictures))


@pytest.mark.parametrize("style", style_names())
def test_no_page_is_empty_or_stands_still_in_any_style(style):
    Image.new("RGB", (160, 100), "teal").save("app.png")
    shots = [LAUNCH[0], LAUNCH[1] | {"screenshot": "app.png"}, *LAUNCH[2:]]
    story = story_of(shots, style=style, size=("256x144", "126x224")[style_names().index(style) % 2])
    for shot in story.shots:
        for time in (shot.start + shot.transition_seconds * step / 3 for step in range(4)):
            assert np.ptp(frame(story, time)[..., :3].reshape(-1, 3), axis=0).max() > 60
        late = (frame(story, shot.end - Fraction(tenths, 10)).tobytes() for tenths in (1, 5, 9))
        assert shot is story.shots[-1] or len(set(late)) > 1
    assert has_colour(frame(story, story.shots[1].end - Fraction(1, 50)), (0, 128, 128))


@pytest.mark.parametrize("transition", ["fade", "push", "wipe", "logo"])
@pytest.mark.parametrize("background", [None, "transparent"])
def test_a_transition_starts_on_one_page_and_ends_on_the_next(transition, background):
    story = story_of(
        [BRIEF[0], BRIEF[1] | {"transition": transition}], **{"background": background} if background else {}
    )
    shot, instant = story.shots[1], Fraction(1, 1000)
    for time in (shot.start, shot.start + shot.transition_seconds):
        assert players.stray(players.raster(story, time - instant), players.raster(story, time), 3000) < 0.01
    middle = players.raster(story, shot.start + shot.transition_seconds / 3)
    assert min(players.stray(middle, players.raster(story, time)) for time in (shot.start, shot.end)) > 0.02


def test_on_a_clear_canvas_the_last_pages_card_does_not_jump_in():
    story = story_of(BRIEF, background="transparent", style="editorial")
    before, after = (players.raster(story, story.shots[1].start - Fraction(ms, 1000)) for ms in (1, 0))
    assert players.stray(before, after, 3000) < 0.01


@pytest.mark.parametrize("logo", ["logo.svg", "logo.png"])
def test_the_piece_that_a_page_shrinks_into_has_a_sharp_edge(logo):
    iorender.render("still", "logo.png", logo=svg(MARK), size="96x96", background="transparent")
    story = story_of([{"headline": "."}, {"scene": "pop"}], logo=logo, size="480x270")
    shot = story.shots[1]
    pixels = frame(story, shot.start + shot.transition_seconds / 5).astype(int)
    assert np.abs(pixels[110, 240, :3] - PINK).max() < 12
    greens = pixels[100, :, 1]
    assert greens.max() > 230
    assert ((greens > PINK[1] + 25) & (greens < 220)).sum() <= 4


def test_frames_can_be_made_in_any_order():
    shots = [*LAUNCH, {"scene": "bounce", "mode": "eightbit"}, {"number": "7"}, {"scene": "snowfall"}]
    story = story_of(shots, style="poster")
    times = [shot.start + Fraction(tenths, 10) for shot in story.shots for tenths in (3,)]
    in_order = {time: frame(story, time).copy() for time in times}
    random.Random(1).shuffle(times)
    assert all(np.array_equal(frame(story, time), in_order[time]) for time in times)


def test_a_countdown_cuts_each_second_and_counts_nothing_up():
    story = story_of([{"number": 11}, {"number": 10}, {"number": 9}])
    assert [(shot.start, shot.transition) for shot in story.shots] == [(0, "cut"), (1, "cut"), (2, "cut")]
    opening, closing = (frame(story, time)[..., 1].astype(int) for time in (1, 1.04))
    assert np.abs(opening - closing).mean() < 3


def test_json_gives_each_shot_on_its_beat_and_the_poster_is_the_last():
    name = written('bpm = 100\n[[shots]]\nheadline = "Hello"\n[[shots]]\nscene = "spin"\nduration = 2')
    summary = json.loads(run("render", name, "-o", "a.mp4", "--poster", "a.png", "--json").stdout)
    assert [(each["shot"], each["time"], each["scene"]) for each in summary["timeline"]] == [
        (1, 0, "still"),
        (2, 2.4, "spin"),
    ]
    frames = video_frames("a.mp4", 160, 90)
    assert len(frames) == 42
    assert has_colour(rgba("a.png"), BLUE)
    assert np.abs(frames[-1].astype(int) - rgba("a.png")).mean() < 2


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_a_video_keeps_each_pages_colour(name):
    pages = [PINK, BLUE, (0, 255, 0), (255, 255, 255), (9, 9, 12)]
    render(name, [{"headline": ".", "background": f"rgb{page}", "duration": 0.6} for page in pages], transition="cut")
    assert np.abs(video_frames(name, 160, 90)[5::6, 4, 4, :3].astype(int) - pages).max() <= 3


def test_a_gif_keeps_each_page_and_passes_check():
    render("a.gif", LAUNCH, style="poster")
    story, frames = story_of(style="poster"), decode("a.gif")[0]
    pages = {tuple(frame(story, shot.end - Fraction(1, 50))[0, 0]) for shot in story.shots}
    assert len(pages) == 4
    assert pages <= {tuple(each[0, 0]) for each in frames}
    run("check", "a.gif")


def test_vector_files_show_the_frames(page):
    shots = [BRIEF[0], {"headline": "Two", "duration": 1.5}, {"headline": "Three", "duration": 1.5}, BRIEF[1]]
    render(["a.svg", "a.lottie.json"], shots, fps=30, size="240x136")
    story, frames = story_of(shots, size="240x136"), [39, 81, 126, 141]
    times = [Fraction(each, 30) for each in frames]
    played = [
        players.in_chromium(page, "a.svg", story.size, times),
        players.in_rlottie(Path("a.lottie.json").read_text(), story.size, frames),
    ]
    for pictures in played:
        strays = [
            players.stray(shown, players.raster(story, time), 3000) for shown, time in zip(pictures, times, strict=True)
        ]
        assert max(strays) < 0.02


def test_each_shot_is_heard_in_its_place():
    render("a.wav", [{"headline": "Hi", "duration": 1.5}, {"scene": "pop", "transition": "cut"}], sound=True)
    loud = np.flatnonzero(np.abs(samples("a.wav")) > 0.01) / 48_000
    assert loud[0] == pytest.approx(1.5, abs=0.02)
    assert loud[-1] > 1.9


def test_a_length_too_short_to_read_gets_a_notice():
    with pytest.warns(UserWarning, match="shot 1 is too short to read"):
        summary = render("a.webp", [{"headline": "Far too many words for the time"}, LAUNCH[3]], duration=1.5)
    assert summary["outputs"][0]["seconds"] == 1.5


@pytest.mark.filterwarnings("ignore:.*too short to read")
def test_a_short_target_hurries_the_story_or_refuses_it_by_name():
    def brief(seconds):
        return {"for_": "brief", "targets": {"brief": {"format": "gif", "max_seconds": seconds}}}

    with pytest.warns(UserWarning, match="became 5, to meet the limits of brief"):
        render("a.gif", LAUNCH, **brief(5))
    frames, delays = decode("a.gif")
    assert sum(delays) == 5000
    assert has_colour(frames[-1], BLUE)
    with pytest.raises(InputError, match="brief takes 1 s at most"):
        render("b.gif", LAUNCH, **brief(1))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("target", "name"), [("slack-emoji", "a.gif"), ("og", "a.png"), ("email", "a.gif")])
def test_what_may_show_one_picture_shows_the_last_shot(target, name):
    render(name, [{"headline": "Hi", "duration": 0.7}, {"scene": "still", "duration": 0.7}], for_=target)
    assert has_colour(rgba(name), BLUE, within=3)


@pytest.mark.filterwarnings("ignore:.*too short to read")
def test_cuts_that_would_flash_are_calmed():
    with pytest.warns(UserWarning, match="calmed"):
        render("a.gif", [{"caption": "a", "duration": 0.1}] * 11 + [BRIEF[0]], transition="cut", logo="none", fps=20)
    run("check", "a.gif")


def test_a_screenshot_arrives_whole_and_grows_off_the_page_but_never_over_the_words():
    picture = Image.new("RGB", (160, 100), "teal")
    picture.paste("yellow", (140, 80, 160, 100))
    picture.save("app.png")
    shot = {"headline": "One place", "screenshot": "app.png"}
    story = story_of([shot, shot], size="320x180")
    opening, closing = frame(story, 0), frame(story, story.shots[0].end - Fraction(1, 50))
    lefts = [np.flatnonzero((each[..., :3] == (0, 128, 128)).all(axis=2).any(axis=0))[0] for each in (opening, closing)]
    assert has_colour(opening, (255, 255, 0))
    assert not has_colour(closing, (255, 255, 0))
    assert abs(lefts[0] - lefts[1]) <= 2
    assert has_colour(frame(story, story.rest), (255, 255, 0))


def test_a_gif_with_a_budget_gives_up_the_slow_push_first():
    shots = [{"headline": "Less email", "duration": 3}]
    whole = render("a.gif", shots, logo="none")["outputs"][0]["bytes"]
    with pytest.warns(UserWarning, match="hold still") as notices:
        assert render("a.gif", shots, logo="none", max_size=whole // 2)["outputs"][0]["bytes"] <= whole // 2
    assert len(notices) == 1


def test_what_a_story_overrules_gets_a_notice():
    notices = " ".join(story_of([BRIEF[0] | {"transition": "logo"}, BRIEF[1]], duration=6).notices)
    assert "its transition has no effect" in notices
    assert "scaled, to make 6 s" in notices


def test_every_mistake_names_its_shot_and_key():
    shots = [
        'headlin = "a"',
        'size = "9x9"\ntransition = "swipe"',
        'photo = "gone.png"',
        'mode = "ascii"\npop.strength = 99',
    ]
    said = refusal("render", written("".join(f"[[shots]]\n{shot}\n" for shot in shots)), "-o", "a.svg")
    for part in (
        "[1].headlin",
        '"headline"',
        "[2].size",
        "[2].transition",
        '"wipe"',
        "[3].photo",
        "[4].pop.strength",
        "[4].mode",
    ):
        assert part in said


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[[shots]]\n" * 101, "limit of 100"),
        ('[shots]\nheadline = "a"', "double brackets"),
        ('shots = ["a"]', "shots[1]"),
        ("shots = []", "is empty"),
        ('[[shots]]\nbackground = "transparent"', "shots[1].background"),
        ("[[shots]]\nduration = 400\n" * 2, "limit of 600 s"),
        ('[[shots]]\nheadline = "a"\nemphasis = "b"', "shots[1].emphasis"),
    ],
)
def test_bad_shots_are_refused(text, said):
    assert said in refusal("render", written(text), "-o", "a.mp4")


def test_the_schema_has_a_shots_keys():
    keys = json.loads(run("schema").stdout)["properties"]["shots"]["items"]["properties"]
    assert {"headline", "transition", "duration", "pop"} <= keys.keys()
    assert not {"size", "shots", "for"} & keys.keys()


def test_a_row_fills_its_shots_and_their_files_keep_it_current():
    for colour in ("teal", "red"):
        Image.new("RGB", (80, 50), colour).save(f"{colour}.png")
    Path("rows.csv").write_text("name,app,more\nAda,teal.png,Also\nBo,red.png,\n", encoding="utf-8")
    Path("assets.toml").write_text(
        '[[jobs]]\npreset = "story"\ndata = "rows.csv"\noutput = "{name}.png"\nsize = "160x90"\n'
        '[[jobs.shots]]\nheadline = "Hi, {name}"\nscreenshot = "{app}"\n[[jobs.shots]]\nheadline = "{more}"',
        encoding="utf-8",
    )
    batch()
    assert has_colour(rgba("dist/Bo.png"), (255, 0, 0))
    assert not has_colour(rgba("dist/Ada.png"), (0, 128, 128))
    Image.new("RGB", (80, 50), "lime").save("red.png")
    assert having("cached", batch()) == ["Ada.png"]
    Path("red.png").unlink()
    assert 'line 3, column "app" (shots[1].screenshot)' in refusal("batch", "assets.toml")

import io
import wave
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from iorender.core.errors import InputError
from iorender.preview.exports import export_of
from iorender.preview.recovery import keep_unsaved
from iorender.preview.session import Session
from iorender.preview.sound import sound_of
from iorender.preview.state import state_of
from iorender.preview.uploads import upload
from tests.preview.support import DISC, asked, command_words, control, drag, dropped, exported, saved, session_of, shows
from tests.support import run, svg

TOP = '# Our launch\nsize = "128x72"\nfps = 10\n'
HOOK = '# The hook\n[[shots]]\nheadline = "One"  # keep it short\nduration = 1\n'
PROOF = '[[shots]]  # the proof\nheadline = "Two"\nduration = 1\n\n[shots.layout.headline]\ncolor = "red"  # ours\n'
END = '# The end\n[[shots]]\nheadline = "Three"\nduration = 1\n'
LAYOUT = '# For every shot\n[layout]\nalign = "left"\n'
STORY = "\n".join([TOP, HOOK, PROOF, END, LAYOUT])

# Notes how far into its track each source of sound is started, and where the playhead is then.
LISTEN = """() => {
const start = AudioBufferSourceNode.prototype.start;
window.heard = [];
AudioBufferSourceNode.prototype.start = function (when, offset) {
  heard.push([offset, scrubber.valueAsNumber, this.buffer.duration]);
  start.call(this, when, offset);
}}"""


def track(name="track.wav"):
    with wave.open(name, "w") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes((9000 * np.sin(0.3 * np.arange(16000))).astype("<i2").tobytes())
    return name


def headlines(preset):
    return [shot["headline"] for shot in preset["shots"]]


def middle(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def test_shots_are_arranged_timed_and_heard_with_the_pointer_and_the_keyboard(opened):
    page = opened(STORY)
    page.evaluate(LISTEN)
    cards, grips = page.locator("#cards button"), page.locator("#grips button")
    cards.nth(1).click()
    expect(control(page, "headline")).to_have_value("Two")
    assert shows(page, at=1.9)
    page.keyboard.press("Alt+ArrowRight")
    expect(cards.last).to_have_accessible_name("Shot 3: Two")
    expect(cards.last).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(control(page, "headline")).to_have_value("Three")
    page.keyboard.press("Delete")
    expect(cards).to_have_count(2)
    page.keyboard.press("Control+z")
    expect(cards).to_have_count(3)
    drag(page, middle(cards.first), middle(cards.nth(1)))
    expect(cards.first).to_have_accessible_name("Shot 1: Three")

    page.click("#add-shot")
    expect(control(page, "headline")).to_be_focused()
    page.keyboard.type("Go")
    page.get_by_label("Transition into shot 3").select_option("push")
    expect(control(page, "transition")).to_have_value("push")
    grips.nth(2).press("Delete")
    control(page, "duration").fill("0.5")
    grips.first.press("Shift+ArrowLeft")
    expect(page.locator("#stretches li")).to_contain_text(["1 0.5 s", "2", "3 0.5 s", "4"])
    drag(
        page, middle(grips.first), np.add(middle(grips.first), (page.locator("#grips").bounding_box()["width"] / 6, 0))
    )
    expect(page.locator("#clock")).to_contain_text("/ 3.50 s")
    page.wait_for_function("() => [...cards.querySelectorAll('img')].every((each) => each.naturalWidth === 128)")

    dropped(page, "#picture", track())
    expect(page.locator("#format")).to_have_value("mp4")
    page.locator("#scrubber").fill("1.5")
    page.click("#play")
    page.wait_for_function("() => heard.length", polling=100)
    offset, playhead, length = page.evaluate("heard[0]")
    assert (offset, length) == pytest.approx((playhead, 3.5), abs=0.05)
    page.click("#play")

    data = exported(page)
    run(*command_words(page))
    assert data == Path("launch.mp4").read_bytes()
    preset = saved(page)
    assert (headlines(preset), preset["music"]) == (["Three", "One", "Go", "Two"], "track.wav")


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_comments_go_with_their_shots_through_saves_and_undo(ending):
    Path("a.toml").write_bytes(STORY.replace("\n", ending).encode())
    session = Session("a.toml")
    asked(session, "move_shot", index=0, steps=2)
    asked(session, "set", key="headline", value="First")
    asked(session, "set", key="seed", value=3)
    session.save()
    moved = "\n".join([TOP + "seed = 3\n", PROOF, END, HOOK.replace("One", "First"), LAYOUT])
    assert Path("a.toml").read_bytes() == moved.replace("\n", ending).encode()
    asked(session, "remove_shot", index=0)
    session.save()
    for _ in range(4):
        asked(session, "undo")
    session.save()
    assert Path("a.toml").read_text() == STORY


@pytest.mark.parametrize(
    "text",
    [
        'shots = [{ headline = "One" }, { headline = "Two" }]',
        '[[shots]]\nheadline = "One"\ncaption = """\n[[shots]]\n"""\n[[shots]]\nHeadline = "Two"',
    ],
)
def test_shots_are_saved_however_they_are_written(text):
    session = session_of(TOP + text)
    asked(session, "copy_shot")
    asked(session, "place", key="headline", offset=(1, 2), resize=(100, 100))
    shots = session.job.options.shots
    session.save()
    assert shots == session.job.options.shots
    assert headlines(Session("a.toml").document.written) == ["One", "One", "Two"]
    assert shots[1]["layout"] == {"headline": {"offset": [1, 2]}}
    asked(session, "undo")
    asked(session, "undo")
    assert (len(session.job.shots), session.shot_index) == (2, 0)


def test_a_change_is_for_the_selected_shot_unless_it_is_the_brands_or_the_files():
    session = session_of('caption = "Ours"\n' + STORY.replace('"Three"', '"Three"\ncolors = "red"'))
    asked(session, "look", shot=2)
    for key, value in (("caption", None), ("colors", "teal"), ("style", "glow"), ("fps", 5), ("duration", 2)):
        asked(session, "set", key=key, value=value)
    upload(session, "photo", "p.svg", Path(svg(DISC)).read_bytes())
    asked(session, "look", shot=None)
    asked(session, "set", key="duration", value=6)
    *_, last = session.edits.pop("shots")
    assert last == {"headline": "Three", "colors": "teal", "duration": 2, "caption": "", "photo": "p.svg"}
    assert session.edits == {"style": "glow", "fps": 5, "duration": 6}


def test_a_page_becomes_the_first_shot_with_its_comments():
    session = session_of(TOP + 'scene = "pop"\nheadline = "One"  # keep it short\nseed = 2\n')
    asked(session, "add_shot")
    session.save()
    shots = '[[shots]]\nscene = "pop"\nheadline = "One"  # keep it short\n\n[[shots]]\nheadline = "Your words here"\n'
    assert Path("a.toml").read_text() == f"{TOP}seed = 2\n\n{shots}"
    asked(session, "remove_shot", index=1)
    with pytest.raises(InputError, match="one shot at least"):
        asked(session, "remove_shot", index=0)


def test_a_mistake_in_a_shot_stands_at_its_control_and_the_rest_still_shows():
    session = session_of(STORY)
    for key, value in (("background", "gold"), ("background", "bleu"), ("headline", "New")):
        asked(session, "set", key=key, value=value)
    state, options = state_of(session), session.page_job.options
    assert (state["problems"][0][0], state["values"]["background"]) == ("background", "bleu")
    assert (options.headline, str(options.background)) == ("New", "#ffd700")
    asked(session, "look", shot=1)
    assert state_of(session)["problems"][0][0] == "shots[1].background"
    keep_unsaved(session)
    assert [shot["isWrong"] for shot in state_of(Session("a-recovered.toml"))["shots"]] == [True, False, False]


def test_what_is_heard_is_what_is_exported():
    session = session_of(f'music = "{track()}"\nsound = true\n{STORY}')
    run("render", "a.toml", "-o", "a.wav")
    with wave.open("a.wav") as written, wave.open(io.BytesIO(sound_of(session, with_music=True))) as heard:
        assert heard.readframes(10**6) == written.readframes(10**6)
    assert export_of(session).format == "mp4"

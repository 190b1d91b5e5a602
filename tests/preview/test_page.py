import base64
import io
import shlex
import tomllib
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support import WORDMARK, has_colour, rgba, run, still, svg

PRESET = '# For the launch\nsize = "480x270"  # small\n\n[tap]\nbounce = [1.05, 1.15]  # lively\n'


@pytest.fixture
def opened(page, preview):
    def open_on(text=PRESET):
        Path("launch.toml").write_text(text)
        page.emulate_media(reduced_motion="reduce")
        page.goto(preview("launch.toml"))
        page.wait_for_function("() => picture.width === 480")
        return page

    return open_on


def canvas(page):
    return rgba(io.BytesIO(base64.b64decode(page.evaluate("picture.toDataURL()").partition(",")[2])))


def comes_to(page, wanted):
    for _ in range(200):
        if wanted(canvas(page)):
            return True
        page.wait_for_timeout(25)
    return False


def saved(page):
    page.click("#save")
    expect(page.locator("#status")).to_contain_text("Saved")
    return tomllib.loads(Path("launch.toml").read_text())


def test_what_is_played_and_saved_renders_the_same_from_the_command_line(opened):
    page = opened()
    rest = canvas(page)
    assert np.array_equal(rest, still("launch.toml"))
    page.locator("#scrubber").fill("0.2")
    page.click("#clear")
    assert comes_to(page, lambda picture: np.array_equal(picture, rest))
    page.click("#picture", position={"x": 300, "y": 120})
    assert comes_to(page, lambda picture: not np.array_equal(picture, rest))
    page.get_by_label("Acceleration first slider").fill("0.3")
    expect(page.locator("#command")).to_contain_text("tap.acceleration")
    run(*shlex.split(page.locator("#command").inner_text())[1:])

    preset = saved(page)
    assert [(tap["time"], tap["part"]) for tap in preset["tap"]["taps"]] == [(0.2, "O")]
    assert preset["tap"]["acceleration"] == [6.4, 15]
    assert all(comment in Path("launch.toml").read_text() for comment in ("# For the launch", "# small", "# lively"))
    for moment in (0.25, 0.5, 1):
        page.locator("#scrubber").fill(str(moment))
        expected = still("launch.toml", at=moment)
        assert comes_to(page, lambda picture, expected=expected: np.array_equal(picture, expected))

    run("render", "launch.toml", "-o", "saved.gif")
    with page.expect_download() as download:
        page.click("#export")
    data = Path(download.value.path()).read_bytes()
    assert data == Path("saved.gif").read_bytes() == Path("launch.gif").read_bytes()
    expect(page.locator("#download")).to_contain_text(f"{len(data):,} bytes")


def test_keys_enter_a_code_with_sound_and_taps_move_and_go(opened):
    page = opened()
    marks = page.locator("#marks button")
    with page.expect_response("**/sound") as sound:
        for count, key in enumerate("oiiiiiii", 1):
            page.keyboard.press(key)
            expect(marks).to_have_count(count)
    assert sound.value.body().startswith(b"RIFF")
    assert comes_to(page, lambda picture: not picture[0, 0, :3].any())

    before = saved(page)["tap"]["taps"]
    marks.last.focus()
    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator("#status")).to_have_text("Not saved")
    marks.first.focus()
    page.keyboard.press("Delete")
    expect(marks).to_have_count(7)
    box = marks.last.bounding_box()
    page.mouse.move(box["x"] + 12, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 112, box["y"] + 10)
    page.mouse.up()
    after = saved(page)["tap"]["taps"]
    assert [tap["part"] for tap in after] == ["I"] * 7
    assert after[-1]["time"] > before[-1]["time"] + 0.2


def test_dragging_places_a_ball_and_a_seed_can_be_picked(opened):
    page = opened('scene = "metaball"\nsize = "480x270"\nduration = 2')
    page.drag_and_drop(
        "#picture", "#picture", source_position={"x": 240, "y": 135}, target_position={"x": 100, "y": 80}
    )
    expect(page.locator("#marks button")).to_have_count(1)
    page.get_by_label("Seed 3").click()
    expect(page.locator("#takes img[src]")).to_have_count(6, timeout=60_000)
    preset = saved(page)
    assert (preset["seed"], preset["metaball"]["balls"], len(preset["metaball"]["release"])) == (3, 8, 1)


def test_the_disk_is_followed_and_a_mistake_keeps_the_last_picture(opened):
    svg('<circle cx="20" cy="20" r="9" fill="red"/>')
    page = opened('logo = "logo.svg"\n' + PRESET)
    svg('<circle cx="20" cy="20" r="9" fill="blue"/>')
    assert comes_to(page, lambda picture: has_colour(picture, (0, 0, 255)))
    Path("launch.toml").write_text('mode = "<b>asci</b>"\n' + PRESET)
    expect(page.locator("#error")).to_contain_text('"<b>asci</b>" is not known')
    assert has_colour(canvas(page), (0, 0, 255))
    Path("launch.toml").write_text('background = "lime"\n' + PRESET)
    assert comes_to(page, lambda picture: has_colour(picture, (0, 255, 0)))
    expect(page.locator("#error")).to_be_hidden()


def test_a_dropped_logo_is_used_and_a_target_lays_it_out_again(opened):
    page = opened()
    files = page.evaluate_handle(
        "text => { const moved = new DataTransfer(); moved.items.add(new File([text], 'Our logo.svg')); return moved }",
        WORDMARK.read_text(),
    )
    page.dispatch_event("#picture", "drop", {"dataTransfer": files})
    assert comes_to(page, lambda picture: has_colour(picture, (35, 38, 92)))
    page.get_by_label("Target").select_option("slack-emoji")
    assert comes_to(page, lambda picture: picture.shape == (128, 128, 4) and picture[0, 0, 3] == 0)
    preset = saved(page)
    assert (preset["logo"], preset["for"], preset["size"]) == ("Our logo.svg", "slack-emoji", "480x270")

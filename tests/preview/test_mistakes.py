"""What a new user runs into on the page."""

import io
import json
import re
import shutil
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from iorender.formats.readers import read_media
from tests.preview.support import (
    DISC,
    PRESET,
    asked,
    comes_to,
    command_has,
    command_words,
    control,
    enter,
    exported,
    saved,
    session_of,
    shows,
    target,
)
from tests.support import WORDMARK, rgba, run, still, svg


def tap_after(page, milliseconds, key):
    """With the page's clock under the test's control."""
    count = page.locator("#marks:not(.examples) button").count()
    page.clock.fast_forward(milliseconds)
    page.keyboard.press(key)
    expect(page.locator("#marks:not(.examples) button")).to_have_count(count + 1)


def test_tuning_and_the_control_of_a_mistake_outlive_a_change_of_scene(opened):
    page = opened()
    control(page, "tap.push").select_option("retro")
    enter(page, "background", "bleu")
    control(page, "scene").select_option("pop")
    expect(control(page, "pop.strength")).to_be_visible()
    enter(page, "background", "blue")
    control(page, "scene").select_option("tap")
    expect(control(page, "tap.push")).to_have_value("retro")
    assert saved(page)["tap"]["push"] == "retro"

    enter(page, "tap.bounce", "lots")
    control(page, "scene").select_option("pop")
    expect(control(page, "pop.strength")).to_be_visible()
    expect(control(page, "tap.bounce")).to_have_value("lots")
    enter(page, "tap.bounce", "1.1")
    expect(control(page, "tap.bounce")).to_have_count(0)


def test_controls_show_what_was_entered_and_a_mistake_stands_at_its_field(opened):
    page = opened()
    enter(page, "background", "gold")
    enter(page, "background", "bleu")
    control(page, "mode").select_option("eightbit")
    control(page, "loop").uncheck()
    command_has(page, "--no-loop")
    for _ in range(2):
        expect(control(page, "background")).to_have_value("bleu")
        expect(control(page, "background")).to_have_accessible_description(re.compile("bleu.*blue"))
        expect(control(page, "mode")).to_have_value("eightbit")
        expect(control(page, "loop")).not_to_be_checked()
        assert shows(page, mode="eightbit", loop=False, background="gold", at=0)
        page.reload()
    enter(page, "background", "")
    assert saved(page).items() >= {"mode": "eightbit", "loop": False}.items()


@pytest.mark.own_window
def test_slow_taps_are_kept_as_tapped_and_clear_starts_a_new_take(page, opened):
    page.clock.install(time=0)
    opened()
    page.click("#play")
    page.clock.pause_at(3600)
    for key in "oioi":
        tap_after(page, 2000, key)
        # The playhead passes the end of the loop so far.
        page.clock.run_for(100)
    taps = saved(page)["tap"]["taps"]
    assert [tap["part"] for tap in taps] == list("OIOI")
    assert [tap["time"] for tap in taps] == pytest.approx([0.2, 2.3, 4.4, 6.5], abs=0.04)
    tap_after(page, 100, "o")
    page.click("#clear")
    expect(page.locator("#marks button")).to_have_count(0)
    tap_after(page, 100, "i")
    assert saved(page)["tap"]["taps"][0]["time"] < 0.2


@pytest.mark.parametrize("earlier", ["o", "oi"])
def test_a_code_unlocks_after_earlier_taps(earlier):
    session = session_of('size = "96x54"')
    for index, part in enumerate(earlier + "oiiiiiii"):
        asked(session, "touch", time=0.2 + index / 5, part=part)
    session.save()
    summary = json.loads(run("render", "a.toml", "--json", "-o", "a.png").stdout)
    assert "ascii" in [stretch["mode"] for stretch in summary["timeline"]]


@pytest.mark.own_window
def test_no_unlock_is_announced_that_the_film_lacks(page, opened):
    page.clock.install(time=0)
    opened("duration = 3\n" + PRESET)
    page.clock.pause_at(3600)
    for key in "oiiiiiii":
        tap_after(page, 360, key)
    expect(page.locator("#code")).to_have_text("Too late to unlock: give a longer duration")
    expect(page.locator("#stretches li")).to_have_count(1)
    expect(page.locator("#status")).to_have_text("Not saved")
    expect(page.locator("#notices")).to_contain_text("too near the loop's end")


def test_a_size_can_be_typed_for_a_target_and_every_size_turned_on_and_off(opened):
    page = opened('scene = "still"\n' + PRESET)
    target(page, "google-ads").click()
    enter(page, "size", "700x90")
    expect(page.locator("#problem-size")).to_contain_text("not a size that google-ads takes")
    enter(page, "size", "728x90")
    assert comes_to(page, lambda picture: picture.shape == (90, 728, 4))
    assert saved(page).items() >= {"for": ["google-ads"], "size": "728x90"}.items()
    assert rgba(io.BytesIO(exported(page))).shape == (90, 728, 4)
    page.get_by_label("The target's sizes").select_option("all")
    command_has(page, "--for google-ads-all")
    expect(target(page, "google-ads")).to_have_attribute("aria-pressed", "true")
    target(page, "google-ads").click()
    expect(page.locator("#proof")).to_be_hidden()


def test_the_picture_and_errors_stay_on_a_narrow_screen(opened):
    page = opened('for = "reel"\nduration = 3\nsound = true\ntaps = "O"\n[targets.reel]\nsize = "108x192"')
    enter(page, "seed", "-1")
    for width in (928, 320):
        page.set_viewport_size({"width": width, "height": 700})
        control(page, "loop").scroll_into_view_if_needed()
        for part in ("#picture", "#error", "#save", "#clear", "#export", "#set-loop"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
        assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
            width,
            700,
        ]


def test_a_still_is_of_the_paused_moment_and_an_exports_link_and_error_go(opened):
    page = opened('taps = "OIOIOOI"\n' + PRESET)
    page.select_option("#format", "png")
    page.locator("#scrubber").fill("2.1")
    picture = rgba(io.BytesIO(exported(page)))
    assert np.array_equal(picture, still("launch.toml", at=2.1))
    assert not np.array_equal(picture, still("launch.toml", at=0))
    assert comes_to(page, lambda shown: np.array_equal(shown, picture))
    assert command_words(page)[-4:] == ["--at", "2.1", "-o", "launch.png"]
    expect(page.locator("#download")).to_be_visible()
    enter(page, "background", "transparent")
    expect(page.locator("#download")).to_be_hidden()
    page.select_option("#format", "mp4")
    page.click("#export")
    expect(page.locator("#refusal")).to_contain_text("MP4 cannot be transparent")
    page.locator("#refusal").get_by_text("Dismiss").click()
    expect(page.locator("#refusal")).to_be_hidden()


def test_nothing_is_smeared_clipped_or_respelt_and_nothing_moves_the_picture(opened):
    shutil.copy(WORDMARK, "logo.svg")
    page = opened('logo = "logo.svg"\nbackground = "transparent"\nhold = 1\n' + PRESET)
    boxes = page.locator("#marks button").evaluate_all(
        "all => all.map((each) => each.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) > 15
    for a, b in combinations(boxes, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
    expect(page.get_by_label("Choose a file for the logo", exact=True)).to_be_visible()
    expect(control(page, "background")).to_have_value("transparent")
    place = page.locator("#picture").bounding_box()
    page.keyboard.type("123456" * 2)
    enter(page, "background", "bleu")
    enter(page, "colors", "teal")
    expect(page.locator("#notices")).to_contain_text("Colours has no effect here")
    expect(page.locator("#error")).to_be_visible()
    assert page.locator("#picture").bounding_box() == place
    page.hover("#command")
    command_has(page, 'part = "6"')
    expect(page.locator("#command")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("command.scrollHeight <= command.clientHeight && command.scrollWidth <= command.clientWidth")


def test_swatches_notes_formats_and_sound_say_what_they_do(opened):
    svg(DISC)
    page = opened('scene = "metaball"\nsize = "96x54"\nduration = 0.4\ncolors = "#ff000080, teal"\nlogo = "logo.svg"')
    page.get_by_label("Pick colour 2").fill("#112233")
    expect(control(page, "colors")).to_have_value("#ff000080, #112233")
    page.get_by_label("Pick colour 1").fill("#00ff00")
    expect(control(page, "colors")).to_have_value("#00ff0080, #112233")
    vector = page.locator("#format option[value=svg]")
    expect(vector).to_have_text(".svg (metaball makes pixels)")
    expect(vector).to_have_attribute("disabled", "")

    control(page, "scene").select_option("pop")
    expect(page.locator("#notices")).to_have_text(
        re.compile("^Colours has no effect .*; Logo colour gives it one colour$")
    )
    page.locator("#notices").get_by_role("button", name="Logo colour").click()
    expect(control(page, "logo_color")).to_be_focused()

    page.check("#listen")
    expect(page.locator("#format")).to_have_value("mp4")
    Path("heard.mp4").write_bytes(exported(page))
    assert read_media(Path("heard.mp4")).sound_tracks
    page.select_option("#format", "gif")
    expect(page.locator("#notices")).to_contain_text("a .gif is silent")


def test_a_change_during_an_export_is_said_to_be_missing_from_its_file(opened):
    page, held = opened('scene = "still"\n' + PRESET), []
    page.route("**/export/*", lambda route: held.append((route, route.fetch())))
    page.click("#export")
    assert comes_to(page, lambda _: held)
    enter(page, "background", "teal")
    command_has(page, "teal")
    held[0][0].fulfill(response=held[0][1])
    expect(page.locator("#refusal")).to_contain_text("launch.gif was exported without your latest changes")
    expect(page.locator("#download")).to_be_hidden()

import io
import tomllib
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from iorender.artwork.text.typeface import default_font
from iorender.config.options import TOP_LEVEL_KEYS
from tests.layout.painted import boxes_of
from tests.preview.support import (
    DISC,
    PRESET,
    canvas,
    comes_to,
    command_has,
    command_words,
    control,
    drag,
    enter,
    exported,
    point,
    saved,
    shows,
    target,
)
from tests.support import has_colour, ink_box, rgba, run, still, svg


def test_what_is_played_and_saved_renders_the_same_from_the_command_line(opened):
    page = opened()
    rest = canvas(page)
    assert np.array_equal(rest, still("launch.toml"))
    page.locator("#scrubber").fill("0.2")
    page.click("#clear")
    expect(page.locator("#marks button")).to_have_count(0)
    page.mouse.click(*point(page, 150, 60))
    assert comes_to(page, lambda picture: not np.array_equal(picture, rest))
    page.get_by_label("Acceleration first slider").fill("0.3")
    command_has(page, "tap.acceleration")
    run(*command_words(page))

    preset = saved(page)
    assert [(tap["time"], tap["part"]) for tap in preset["tap"]["taps"]] == [(0.2, "O")]
    assert preset["tap"]["acceleration"] == [6.4, 15]
    assert all(comment in Path("launch.toml").read_text() for comment in ("# For the launch", "# small", "# lively"))
    for moment in (0.25, 1):
        page.locator("#scrubber").fill(str(moment))
        assert shows(page, at=moment)
    data = exported(page)
    assert data == Path("launch.gif").read_bytes()
    expect(page.locator("#download")).to_contain_text(f"{len(data):,} bytes")


def test_keys_enter_a_code_with_sound_and_taps_move_and_go(opened):
    page = opened()
    marks = page.locator("#marks button")
    with page.expect_response("**/sound?tap") as sound:
        page.keyboard.type("oiiiiiii")
    assert sound.value.body().startswith(b"RIFF")
    expect(page.locator("#stretches")).to_contain_text("tap · ascii")
    expect(page.locator("#code")).to_have_text("O I I I I I I I → ascii")

    before = saved(page)["tap"]["taps"]
    marks.last.focus()
    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator("#status")).to_have_text("Not saved")
    marks.first.focus()
    page.keyboard.press("Delete")
    expect(marks).to_have_count(7)
    box = marks.last.bounding_box()
    drag(page, (box["x"] + 4, box["y"] + 4), (box["x"] + 104, box["y"] + 4))
    after = saved(page)["tap"]["taps"]
    assert [tap["part"] for tap in after] == ["I"] * 7
    assert after[-1]["time"] > before[-1]["time"] + 0.2

    # Space pauses, rather than press the last button again.
    marks.first.focus()
    page.click("#remove")
    expect(marks).to_have_count(6)
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_accessible_name("Play")
    assert len(saved(page)["tap"]["taps"]) == 6


def test_a_tap_lands_where_and_when_it_is_seen_in_an_offset_scene_after_an_intro(opened):
    page = opened('size = "240x136"\nintro = "pop"\n[layout.artwork]\nbox = [55, 40, 45, 60]\n[tap]\ntaps = []')
    expect(page.locator("#stretches li")).to_contain_text(["intro: pop", "tap"])
    left, top, _, bottom = ink_box(still("launch.toml"))
    start = page.locator("#stretches li").last.bounding_box()["x"]
    page.locator("#scrubber").fill("1.4")
    page.mouse.click(*point(page, left + 4, (top + bottom) / 2))
    mark = page.locator("#marks button")
    assert float(mark.get_attribute("aria-label").split()[2]) == pytest.approx(1.4, abs=0.02)
    assert mark.bounding_box()["x"] > start - 10
    [tap] = saved(page)["tap"]["taps"]
    assert tap["part"] == "I"
    assert 0 < tap["at"][0] < 200
    assert tap["time"] < 1


def test_dragging_places_a_ball_and_a_seed_can_be_picked(opened):
    page = opened('scene = "metaball"\nsize = "240x136"\nduration = 1.5\nhold = 0.5')
    page.locator("#scrubber").fill("1.3")
    drag(page, point(page, 120, 68), point(page, 50, 40))
    # It was placed in the hold, so it is released when the scene next starts.
    expect(page.locator("#marks button")).to_have_accessible_name("ball at 0.00 s")
    page.click("#play")
    page.get_by_label("Seed tab").click()
    page.click("#more")
    page.get_by_label("Seed 15").click()
    preset = saved(page)
    assert (preset["seed"], preset["metaball"]["balls"], len(preset["metaball"]["release"])) == (15, 8, 1)


def test_the_disk_is_followed_and_a_mistake_keeps_the_last_picture(opened):
    svg('<circle cx="20" cy="20" r="9" fill="red"/>')
    page = opened('logo = "logo.svg"\n' + PRESET)
    svg(DISC)
    assert comes_to(page, lambda picture: has_colour(picture, (0, 0, 255)))
    Path("launch.toml").write_text('mode = "<b>asci</b>"\nlogo = "logo.svg"\n' + PRESET)
    expect(page.locator("#error")).to_contain_text('"<b>asci</b>" is not known')
    assert has_colour(canvas(page), (0, 0, 255))
    Path("launch.toml").write_text('background = "lime"\n' + PRESET)
    assert comes_to(page, lambda picture: has_colour(picture, (0, 255, 0)))
    expect(page.locator("#error")).to_be_hidden()
    Path("launch.toml").unlink()
    expect(page.locator("#notices")).to_contain_text("has been deleted")
    expect(page.locator("#status")).to_have_text("Not saved")
    assert saved(page) == tomllib.loads('background = "lime"\n' + PRESET)


def test_every_option_has_a_control_and_files_are_uploaded(opened):
    words = 'headline = "Hi"\ncaption = "there"\nbutton = "Go"\nlayout.photo.box = [70, 0, 30, 40]'
    page = opened(f'scene = "apple"\nsize = "240x136"\nduration = 0.4\n{words}')
    elsewhere = {"format", "output", "poster", "at", "taps", "codes", "targets", "layout", "brand", "shots"}
    keys = {id[4:] for id in page.locator("[id^=set-]").evaluate_all("all => all.map((each) => each.id)")}
    assert TOP_LEVEL_KEYS - keys == elsewhere
    assert keys >= {"layout.scale", "layout.artwork.box", "layout.button.fill", "layout.caption.font", "apple.wait"}

    files = {
        "photo": ("ours.svg", Path(svg(DISC)).read_bytes()),
        "layout.headline.font": ("ours.ttf", default_font().data),
    }
    for key, (name, data) in files.items():
        with page.expect_file_chooser() as chooser:
            control(page, key).click()
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": data})
        command_has(page, name)
    page.get_by_label("Add a font family").first.select_option("JetBrains Mono")
    control(page, "headline").fill("Hello")
    command_has(page, "--font 'JetBrains Mono' --headline Hello")
    run(*command_words(page)[:-1], "shown.png", "--at", 0)
    assert has_colour(rgba("shown.png"), (0, 0, 255))
    assert comes_to(page, lambda picture: np.array_equal(picture, rgba("shown.png")))
    page.get_by_label("Remove ours.svg").click()
    preset = saved(page)
    assert ("photo" in preset, preset["layout"]["headline"]["font"]) == (False, ["ours.ttf"])


def test_a_drag_or_a_key_changes_only_the_slot_in_hand(opened):
    svg(DISC)
    colours = 'layout = { headline.color = "red", caption.color = "#00a000", button.fill = "magenta" }'
    page = opened(
        f'scene = "still"\nlogo = "logo.svg"\nsize = "400x200"\nheadline = "Go on"\ncaption = "Today"\n{colours}'
    )
    before = boxes_of(canvas(page))
    page.click("#arrange")
    x, y = np.reshape(before["caption"], (2, 2)).mean(axis=0)
    drag(page, point(page, x, y), point(page, x + 12, y + 12))
    page.get_by_label("The headline's slot").press("ArrowUp")
    moved = before | {"caption": before["caption"].moved(12, 12), "headline": before["headline"].moved(0, -2)}
    assert comes_to(page, lambda picture: boxes_of(picture) == moved)

    left, top, right, bottom = before["artwork"]
    drag(page, point(page, right, bottom), point(page, right - 20, bottom - 5))
    assert saved(page)["layout"]["caption"] == {"color": "#00a000", "offset": [3, 6]}
    assert shows(page)
    after = boxes_of(canvas(page))
    assert tuple(after.pop("artwork")) == pytest.approx((left, top, right - 20, bottom - 20), abs=3)
    assert after.items() < moved.items()

    control(page, "button").fill("Start")
    page.get_by_label("The artwork's slot").press("Delete")
    expect(control(page, "layout.artwork.resize")).to_have_value("")
    assert comes_to(page, lambda picture: "button" in boxes_of(picture))
    with_button = canvas(page)
    page.click("#unarrange")
    assert not any(table.keys() & {"offset", "resize"} for table in saved(page)["layout"].values())
    assert boxes_of(with_button)["button"] == boxes_of(still("launch.toml"))["button"]


def test_a_target_shows_its_real_file_at_true_size_and_chat_size_on_light_and_dark(opened, draws):
    draws.add("proof")
    page = opened("duration = 0.5\n" + PRESET)
    with page.expect_response("**/proof?*", timeout=120_000):
        target(page, "slack-emoji").click()
    run(*command_words(page))
    size = Path("launch-slack-emoji.gif").stat().st_size
    expect(page.locator("#bytes")).to_have_text(f"{size:,} of 127,999 bytes")
    expect(page.locator("#scale")).to_contain_text("128 × 128, enlarged")
    for pane, colour in zip(page.locator("#panes figure").all(), ("255, 255, 255", "49, 51, 56"), strict=True):
        expect(pane).to_have_css("background-color", f"rgb({colour})")
        shown = pane.locator("img").evaluate_all(
            "all => Promise.all(all.map((each) => each.decode().then(() => each.width)))"
        )
        assert shown == [128, 22, 16]
    page.locator("#backdrops").get_by_label("Dark").click()
    assert tuple(rgba(io.BytesIO(page.locator("#picture").screenshot()))[2, 2]) == (49, 51, 56, 255)


def test_a_kit_shows_its_progress_can_be_cancelled_and_comes_as_a_zip(opened):
    page = opened('size = "240x136"\nduration = 500\nparticles = "snow"\nscene = "still"\nfor = ["email", "readme"]')
    page.set_viewport_size({"width": 1366, "height": 650})
    page.click("#export")
    expect(page.locator("#step")).to_have_text("email.gif")
    for part in ("#progress", "#cancel", "#picture"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert 0 < page.evaluate("progress.value") < 1
    page.click("#cancel")
    expect(page.locator("#working")).to_be_hidden()
    expect(page.locator("#said")).to_contain_text("Export cancelled")
    enter(page, "duration", "0.3")
    with zipfile.ZipFile(io.BytesIO(exported(page))) as kit:
        files = {name: kit.read(name) for name in kit.namelist()}
        assert {entry.external_attr >> 16 for entry in kit.infolist()} == {0o100644}
    run(*command_words(page))
    assert files == {path.name: path.read_bytes() for path in Path("launch-kit").iterdir()}
    assert {"email.gif", "readme.gif", "index.html"} < files.keys()


def test_every_change_is_undone_redone_and_reverted_and_survives_a_reload(opened):
    page = opened()
    page.keyboard.press("o")
    command_has(page, "tap.taps")
    slider = page.get_by_label("Hold slider")
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    drag(page, (box["x"] + 8, box["y"] + 2), (box["x"] + 30, box["y"] + 2))
    control(page, "background").fill("teal")
    page.reload()
    command_has(page, "--background teal")
    everything = page.locator("#command").text_content()
    for gone in ("teal", "--hold", "tap.taps"):
        command_has(page, gone)
        page.keyboard.press("Control+z")
        expect(page.locator("#command")).not_to_contain_text(gone)
    expect(page.locator("#undo")).to_be_disabled()
    expect(page.locator("#status")).to_have_text("Saved")
    for _ in range(3):
        page.keyboard.press("Control+Shift+z")
    expect(page.locator("#command")).to_have_text(everything)
    page.click("#revert")
    expect(page.locator("#command")).to_have_text("iorender render launch.toml -o launch.gif")
    page.click("#undo")
    expect(page.locator("#command")).to_have_text(everything)


def test_a_page_whose_server_restarted_says_so_and_exports_nothing(opened, preview):
    page = opened()
    preview.stop()
    expect(page.locator("#stopped")).to_contain_text("has stopped")
    preview("launch.toml", urlsplit(page.url).port)
    expect(page.locator("#stopped")).to_contain_text("has restarted")
    assert page.locator("#export").evaluate("button => button.closest('[inert]') !== null")
    assert page.request.post(page.url + "export/gif").status == 403

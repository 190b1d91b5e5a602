import io
import tomllib
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from iorender.artwork.text.typeface import default_font
from iorender.config.choices import mode_names, transition_names
from iorender.config.options import TOP_LEVEL_KEYS
from iorender.core.registry import SCENES
from tests.preview.support import (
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
from tests.support import decode, has_colour, ink_box, rgba, run, still, svg

DISC = '<circle cx="20" cy="20" r="20" fill="blue"/>'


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
    with page.expect_response("**/sound") as sound:
        page.keyboard.type("oiiiiiii")
    assert sound.value.body().startswith(b"RIFF")
    expect(page.locator("#stretches")).to_contain_text("tap · ascii")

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
    page = opened('scene = "metaball"\nsize = "240x136"\nduration = 1')
    drag(page, point(page, 120, 68), point(page, 50, 40))
    expect(page.locator("#marks button")).to_have_count(1)
    page.get_by_label("Seed tiles").click()
    page.click("#more")
    page.get_by_label("Seed 15").click()
    preset = saved(page)
    assert (preset["seed"], preset["metaball"]["balls"], len(preset["metaball"]["release"])) == (15, 8, 1)


def test_the_disk_is_followed_and_a_mistake_keeps_the_last_picture(opened):
    svg('<circle cx="20" cy="20" r="9" fill="red"/>')
    page = opened('logo = "logo.svg"\n' + PRESET)
    svg(DISC)
    assert comes_to(page, lambda picture: has_colour(picture, (0, 0, 255)))
    Path("launch.toml").write_text('mode = "<b>asci</b>"\n' + PRESET)
    expect(page.locator("#error")).to_contain_text('"<b>asci</b>" is not known')
    assert has_colour(canvas(page), (0, 0, 255))
    Path("launch.toml").write_text('background = "lime"\n' + PRESET)
    assert comes_to(page, lambda picture: has_colour(picture, (0, 255, 0)))
    expect(page.locator("#error")).to_be_hidden()


def test_a_dropped_logo_shows_in_a_tile_for_every_choice_and_a_click_takes_one(opened):
    page = opened(draws=["tiles"])
    files = page.evaluate_handle(
        "text => { const moved = new DataTransfer(); moved.items.add(new File([text], 'Our logo.svg')); return moved }",
        Path(svg(DISC)).read_text(),
    )
    page.dispatch_event("#picture", "drop", {"dataTransfer": files})
    tiles = page.locator("#tiles button")
    expect(tiles).to_have_text(list(SCENES))
    for scene in SCENES:
        image = page.get_by_label(f"Scene {scene}", exact=True).locator("img").element_handle()
        page.wait_for_function(HAS_BLUE, arg=image, timeout=60_000, polling=100)
    page.get_by_label("Scene pop").click()
    command_has(page, "--set scene=pop")

    page.route("**/tile/**", lambda request: request.abort())
    transitions = ["none", *transition_names()]
    for tab, names, chosen in (
        ("Mode", mode_names(), "eightbit"),
        ("Intro", transitions, "pop"),
        ("Outro", transitions, "draw"),
    ):
        page.get_by_label(f"{tab} tiles").click()
        page.get_by_label(f"{tab} {chosen}").click()
        expect(tiles).to_have_text(names)
        expect(page.locator("#tiles [aria-pressed=true]")).to_have_text(chosen)
    assert saved(page).items() >= {"logo": "Our logo.svg", "mode": "eightbit", "intro": "pop", "outro": "draw"}.items()

    frames, _ = decode(io.BytesIO(page.request.get(page.url + "tile/intro/pop").body()))
    assert not has_colour(frames[0], (0, 0, 255))
    assert has_colour(frames[-1], (0, 0, 255))


HAS_BLUE = """image => {
  if (!image.naturalWidth) return false;
  const context = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.naturalWidth, image.naturalHeight);
  return data.some((red, at) => at % 4 === 0 && Math.abs(red - data[at + 1]) < 8 && data[at + 2] > red + 40);
}"""


def test_every_option_has_a_control_and_files_are_uploaded(opened):
    words = 'headline = "Hi"\ncaption = "there"\nbutton = "Go"\nlayout.photo.box = [70, 0, 30, 40]'
    page = opened(f'scene = "apple"\nsize = "240x136"\nduration = 0.4\n{words}')
    elsewhere = {"format", "output", "poster", "at", "taps", "codes", "targets", "layout", "brand"}
    keys = {id[4:] for id in page.locator("[id^=set-]").evaluate_all("all => all.map((each) => each.id)")}
    assert TOP_LEVEL_KEYS - keys == elsewhere
    assert keys >= {"layout.scale", "layout.artwork.box", "layout.button.fill", "layout.caption.font", "apple.wait"}

    page.get_by_text("Headline style").click()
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


def test_an_uploaded_old_logo_opens_the_morph_and_is_saved(opened):
    page = opened('scene = "morph"\nsize = "160x90"\nduration = 1')
    with page.expect_file_chooser() as chooser:
        control(page, "old_logo").click()
    chooser.value.set_files({"name": "before.svg", "mimeType": "", "buffer": Path(svg(DISC)).read_bytes()})
    command_has(page, "--old-logo")
    assert comes_to(page, lambda picture: has_colour(picture, (0, 0, 255)))
    assert saved(page)["old_logo"].endswith("before.svg")


def test_a_slot_is_dragged_and_resized_on_the_picture(opened):
    svg(DISC)
    page = opened('scene = "still"\nlogo = "logo.svg"\nsize = "400x200"\n[layout.artwork]\nbox = [10, 10, 20, 40]')
    page.click("#arrange")
    drag(page, point(page, 80, 60), point(page, 280, 80))
    drag(page, point(page, 320, 120), point(page, 360, 160))
    assert saved(page)["layout"]["artwork"]["box"] == [60, 20, 30, 60]
    assert shows(page)
    assert ink_box(canvas(page))[0] >= 240
    page.click("#undo")
    expect(control(page, "layout.artwork.box")).to_have_value("60, 20, 20, 40")
    page.get_by_label("The artwork's slot").press("Shift+ArrowDown")
    expect(control(page, "layout.artwork.box")).to_have_value("60, 25, 20, 40")


def test_dragging_one_slot_leaves_the_others_where_they_are(opened):
    svg(DISC)
    page = opened('scene = "still"\nlogo = "logo.svg"\nsize = "400x200"\nheadline = "Go on"')
    before = ink_box(still("launch.toml"))
    page.click("#arrange")
    drag(page, point(page, 260, 100), point(page, 260, 70))
    assert saved(page)["layout"].keys() == {"artwork", "headline"}
    assert ink_box(still("launch.toml"))[0] == pytest.approx(before[0], abs=16)


def test_a_target_shows_its_real_file_at_true_size_and_chat_size_on_light_and_dark(opened):
    page = opened("duration = 0.5\n" + PRESET, draws=["proofs"])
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
    page.click("#export")
    expect(page.locator("#step")).to_have_text("email.gif")
    assert 0 < page.evaluate("progress.value") < 1
    page.click("#cancel")
    expect(page.locator("#working")).to_be_hidden()
    expect(page.locator("#refusal")).to_be_hidden()
    enter(page, "duration", "0.3")
    with zipfile.ZipFile(io.BytesIO(exported(page))) as kit:
        files = {name: kit.read(name) for name in kit.namelist()}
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


def test_a_deleted_preset_is_not_saved_and_save_writes_it_again(opened):
    page = opened()
    Path("launch.toml").unlink()
    expect(page.locator("#notices")).to_contain_text("has been deleted")
    expect(page.locator("#status")).to_have_text("Not saved")
    assert saved(page) == tomllib.loads(PRESET)
    expect(page.locator("#status")).to_have_text("Saved")


def test_a_page_whose_server_restarted_says_so_and_exports_nothing(opened, preview):
    page = opened()
    preview.stop()
    expect(page.locator("#stopped")).to_contain_text("has stopped")
    preview("launch.toml", urlsplit(page.url).port)
    expect(page.locator("#stopped")).to_contain_text("has restarted")
    assert page.locator("#export").evaluate("button => button.closest('[inert]') !== null")
    assert page.request.post(page.url + "export/gif").status == 403

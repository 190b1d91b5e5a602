"""Tiles, drops and pieces."""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from iorender.config.choices import mode_names, transition_names
from iorender.config.style_files import style_names
from iorender.core.registry import SCENES
from iorender.preview.occasions import OCCASIONS
from iorender.preview.state import state_of
from iorender.preview.tile_pictures import draw_tile
from iorender.preview.tiles import Tiles
from iorender.workers.task import pickled
from tests.preview.support import DISC, asked, command_has, control, dropped, saved, session_of
from tests.support import WORDMARK, decode, has_colour, rgba, still, svg

BLUE = (0, 0, 255)


def tile(session, key, name, moving=False):
    return io.BytesIO(draw_tile(Path(), pickled(Tiles(session).job_for(key, name)), key, moving).data)


def test_files_are_dropped_where_they_belong_and_a_click_on_a_tile_takes_it(opened, draws):
    page = opened('scene = "still"\nsize = "240x136"\nheadline = "Go"', folded=True)
    expect(page.locator("[id^=set-]:visible")).to_have_count(8)
    Path("from").mkdir()
    Image.new("RGB", (40, 30), "teal").save("from/app.png")
    for place, *names in (
        ("#picture", "Our logo.svg"),
        ("#zones [data-upload=logo_on_dark]", "dark.svg"),
        ("#picture", "a.svg", "b.svg"),
    ):
        dropped(page, place, *(svg(DISC, f"from/{name}") for name in names))
        command_has(page, names[-1])
    dropped(page, "#zones [data-upload=screenshot]", "from/app.png")
    expect(page.locator("#zones")).to_be_hidden()
    expect(page.locator("summary", has_text="More pictures")).to_contain_text("screenshot, partners, logo on dark")

    tiles, transitions = page.locator("#tiles button"), ["none", *transition_names()]
    draws.add("tile")
    control(page, "headline").fill("Go on")
    page.wait_for_function("() => document.querySelector('#tiles img')?.naturalWidth === 240", polling=100)
    draws.clear()
    for tab, names, chosen in (
        ("Style", style_names(), "poster"),
        ("Occasion", ["none", *OCCASIONS], "halloween"),
        ("Scene", list(SCENES), "still"),
        ("Mode", mode_names(), "eightbit"),
        ("Outro", transitions, "fade"),
    ):
        page.get_by_label(f"{tab} tab").click()
        page.get_by_label(f"{tab} {chosen}").click()
        expect(tiles).to_have_text(names)
        expect(page.locator("#tiles [aria-pressed=true]")).to_have_text(chosen)
    files = {"logo": "Our logo.svg", "logo_on_dark": "dark.svg", "partner": ["a.svg", "b.svg"], "screenshot": "app.png"}
    assert saved(page).items() >= {**files, "style": "poster", "mode": "eightbit", "outro": "fade"}.items()


def test_a_styles_or_an_occasions_tile_is_the_picture_that_choosing_it_gives():
    svg(DISC)
    Path("ours.toml").write_text(Path(__file__).parents[2].joinpath("styles/glow.toml").read_text())
    session = session_of('scene = "still"\nsize = "240x136"\nlogo = "logo.svg"\nheadline = "Go"\nstyle = "ours.toml"')
    for key, name in (("style", "poster"), ("style", "ours.toml"), ("occasion", "winter")):
        shown = rgba(tile(session, key, name))
        asked(session, "set", key=key, value=name)
        assert state_of(session)["chosen"][key] == name
        Path("chosen.toml").write_bytes(session.document.edited(session.edits))
        moment = {"at": float(session.renderer.seconds * 2 / 5)} if key == "occasion" else {}
        assert np.array_equal(shown, still("chosen.toml", **moment))
    assert state_of(session)["colours"] == ["#0000ff"]


def test_an_occasion_keeps_the_users_words_and_leaves_nothing_behind():
    session = session_of('scene = "pop"\nsize = "96x54"\nduration = 1')
    for name, caption in (("halloween", "Happy Halloween"), ("milestone", None), ("thank-you", "Thank you")):
        asked(session, "set", key="occasion", value=name)
        assert (session.job.options.caption, bool(session.job.options.font)) == (caption, name == "milestone")
    session.edit({"caption": "Ours"})
    asked(session, "set", key="occasion", value="winter")
    assert session.job.options.caption == "Ours"
    asked(session, "set", key="occasion", value=None)
    assert (session.edits, session.changed) == ({"scene": "pop", "caption": "Ours"}, True)


def test_every_scenes_tile_has_the_users_logo_and_an_intros_brings_it_in():
    svg(DISC)
    session = session_of('scene = "still"\nsize = "96x54"\nlogo = "logo.svg"')
    for scene in SCENES:
        assert Tiles(session).job_for("scene", scene).assets["logo"] == session.job.assets["logo"]
    frames, _ = decode(tile(session, "intro", "pop", moving=True))
    assert not has_colour(frames[0], BLUE)
    assert has_colour(frames[-1], BLUE)


def test_eightbits_tile_is_close_enough_to_show_its_blocks():
    session = session_of(f"scene = 'still'\nsize = '96x54'\nlogo = '{WORDMARK}'")
    picture = rgba(tile(session, "mode", "eightbit"))
    edges = np.flatnonzero((picture[:, 1:] != picture[:, :-1]).any(axis=(0, 2)))
    # A tile is shown about 110 px wide.
    assert np.median(np.diff(edges)) * 110 / picture.shape[1] >= 3


def test_pieces_are_shown_and_chosen_on_the_picture(opened):
    svg('<circle cx="9" cy="20" r="8" fill="blue"/><path d="M24 9h12v22H24z" fill="red"/>')
    page = opened('scene = "pop"\nsize = "240x136"\nlogo = "logo.svg"')
    page.click("#pieces")
    outlines = page.locator("#outlines path")
    expect(outlines).to_have_count(2)
    rows, columns = np.nonzero((still("launch.toml")[..., :3] == BLUE).all(axis=-1))
    box = outlines.first.evaluate("path => (({ x, y, width }) => [x, y, width])(path.getBBox())")
    assert np.allclose(box, (columns.min(), rows.min(), np.ptp(columns)), atol=3)
    page.get_by_role("button", name="Whole").click()
    expect(outlines).to_have_count(1)
    expect(control(page, "pieces")).to_have_value("whole")
    page.click("#play")
    expect(outlines).to_have_count(0)

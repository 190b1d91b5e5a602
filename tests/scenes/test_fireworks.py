"""What the fireworks scene and the presets new-year and milestone promise."""

from fractions import Fraction
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iorender.deliver.flashes import SAFE_SHARE, measure_flashing
from iorender.scenes.fireworks.sparks import shell
from tests.support import WORDMARK, compositor_of, decode, played, refusal, rgba, run, still, svg, trace

GOLD, GREEN = (255, 197, 61), (0, 200, 83)
BARS = "".join(f'<rect x="{x}" y="4" width="6" height="32" fill="#00c853"/>' for x in (4, 17, 30))


def where(frames, colour):
    return (frames[..., :3] == colour).all(axis=-1)


@given(st.floats(1, 500), st.integers(8, 300), st.floats(0, 1), st.integers(0, 9))
def test_a_shells_sparks_stay_within_its_radius(radius, count, spread, seed):
    places = shell(0j, radius, count, 0, (0, 1, 2), Random(seed)).at(np.full(count, spread))
    assert len(places) == count
    assert np.abs(places).max() <= radius


def test_the_logo_bursts_and_ends_as_crisp_as_it_began_without_calming():
    said = run("fireworks", "--logo", svg(BARS), "--size", "240x135", "--fps", 25, "-o", "out.gif")
    logo = where(played("out.gif", 25), GREEN)
    areas = (logo & logo[0]).sum(axis=(1, 2))
    assert "calmed" not in said.stderr
    assert areas[0] > 2000
    assert areas.min() < 0.3 * areas[0]
    assert (areas[-25:] > 0.95 * areas[0]).all()
    assert np.array_equal(logo[0], logo[-1])


@pytest.mark.parametrize("seconds", [1, 2.1, 3, 4.2])
def test_a_short_clip_has_fewer_shells_at_their_own_pace_and_is_not_calmed(seconds):
    tile = svg('<rect width="40" height="40" fill="#fff"/>')
    said = run("fireworks", "--logo", tile, "--size", "192x108", "--fps", 20, "--duration", seconds, "-o", "out.gif")
    frames = played("out.gif", 20)
    assert "calmed" not in said.stderr
    assert (frames != frames[0]).any()
    scene = compositor_of("fireworks", logo=str(tile), size="192x108", duration=seconds).timeline.main.scene
    assert scene.length < seconds


def test_a_long_dark_logo_bursts_against_the_sunset_well_short_of_flashing():
    compositor = compositor_of("fireworks", logo=str(WORDMARK), size="800x450", duration=3)
    times = (Fraction(frame, 40) for frame in range(72))
    assert measure_flashing(((time, compositor.picture(time)) for time in times), 3, 1).share < 0.8 * SAFE_SHARE


@pytest.mark.parametrize("width", [40, 200])
def test_a_navy_logo_keeps_its_colour_under_a_night_sky(width):
    logo = svg(f'<path d="M0 0h{width}v40H0z" fill="#10206b"/>', attributes=f'viewBox="0 0 {width} 40"')
    frame = still("fireworks", logo=logo, size="320x180")
    rows, columns = np.nonzero(where(frame, (0x10, 0x20, 0x6B)))
    assert np.median(frame[:20, :, 1]) < 60
    assert frame[rows.min() - 2, int(columns.mean()), 0] > 220


def test_the_sparks_gather_on_the_logos_own_ink():
    settings = {"logo": svg(BARS), "size": "320x180"}
    points = np.array([tick["points"] for tick in trace("fireworks", **settings)["ticks"]]).astype(int)
    ink = still("fireworks", **settings)[..., 1] > 100
    points = points.clip(0, (319, 179))
    on_ink = ink[points[..., 1], points[..., 0]].mean(axis=1)
    assert on_ink[180] < 0.5
    assert on_ink[290] > 0.95


def test_a_number_is_the_hero_and_the_logo_signs_it_throughout():
    settings = {"logo": svg(BARS), "number": "88", "size": "320x180"}
    rest, peak = still("milestone", **settings), still("milestone", at=2.2, **settings)
    rows = [np.flatnonzero(where(rest, colour)[:, 130:190].any(axis=1)) for colour in (GOLD, GREEN)]
    assert rows[0].max() < rows[1].min()
    assert len(rows[0]) > 1.4 * len(rows[1])
    assert where(peak, GREEN)[where(rest, GREEN)].all()
    number = np.s_[rows[0].min() : rows[0].max(), 130:190]
    assert where(peak, GOLD)[number][where(rest, GOLD)[number]].all()
    assert where(peak, GOLD)[:, :40].sum() > where(rest, GOLD)[:, :40].sum()


def test_the_logo_does_not_stand_between_a_number_and_its_caption():
    rest = still("milestone", logo=svg(BARS), number="88", caption="teams", size="320x180")
    number, logo = (np.flatnonzero(where(rest, colour)[:, 130:190].any(axis=1)) for colour in (GOLD, GREEN))
    assert logo.max() < number.min()


def test_no_shell_opens_behind_a_long_logo():
    frame = '<path d="M0 0h120v24H0zM5 5v14h110V5z" fill="#00c853"/>'
    job = {"logo": svg(frame, attributes='viewBox="0 0 120 24"'), "size": "320x180"}
    rest, bursting = still("fireworks", **job), still("fireworks", at=1.6, **job)
    rows, columns = np.nonzero(where(rest, GREEN))
    inside = np.s_[rows.min() : rows.max(), columns.min() : columns.max()]
    assert np.array_equal(rest[inside], bursting[inside])
    assert not np.array_equal(rest, bursting)


def test_a_milestone_makes_up_no_number():
    said = run("render", "milestone", "--logo", svg(BARS), "--size", "320x180", "-o", "out.png").stderr
    assert "--number" in said
    assert not where(rgba("out.png"), GOLD)[40:140, 130:190].any()


def test_a_number_that_the_font_cannot_draw_is_refused():
    assert "number" in refusal("render", "milestone", "--number", "10万", "-o", "out.png")


@pytest.mark.parametrize(("ink", "is_night"), [("#000", True), ("#00c853", True), ("#10206b", False)])
def test_the_page_is_dark_unless_that_would_put_the_logo_on_a_plate(ink, is_night):
    layout = compositor_of("new-year", logo=str(svg(BARS.replace("#00c853", ink))), size="160x90").layout
    assert layout.background.dark == is_night
    assert "plate" not in " ".join(layout.notices)


def test_a_dim_hairline_gets_the_pale_page():
    ring = svg('<circle cx="20" cy="20" r="18" fill="none" stroke="#6a3fd8" stroke-width=".8"/>')
    assert not compositor_of("new-year", logo=str(ring), size="160x90").layout.background.dark


def test_a_black_emoji_gets_one_still_plate_rather_than_a_line_round_its_sparks():
    run("fireworks", "--logo", svg(BARS.replace("#00c853", "#000")), "--for", "slack-emoji", "-o", "out.gif")
    opaque = played("out.gif", 10)[..., 3] > 0
    assert opaque[0].mean() > 0.8
    assert (opaque == opaque[0]).all()


def test_the_heaviest_occasion_fits_an_email_at_full_width():
    run("render", "new-year", "--logo", WORDMARK, "--for", "email", "--fps", 15, "-o", "out.gif")
    frames, delays = decode("out.gif")
    assert Path("out.gif").stat().st_size <= 1_000_000
    assert frames[0].shape[1] == 600
    assert np.median(delays) <= 100

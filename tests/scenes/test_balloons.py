"""What the balloons scene and the birthday preset promise."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import iorender
from iorender.core.colour import Colour
from iorender.physics.tethers import FIRMNESS, float_up
from tests.support import WORDMARK, compositor_of, has_colour, played, run, still, svg, trace

TEAL = (0, 128, 128)
DISC = '<circle cx="20" cy="20" r="18" fill="teal"/>'


def traced(key, **settings):
    return np.array([tick[key] for tick in trace("balloons", size="320x180", **settings)["ticks"]])


@settings(max_examples=15, deadline=None)
@given(st.lists(st.floats(-0.8, 0.8), min_size=2, max_size=5, unique=True), st.floats(2, 200), st.floats(4, 6))
def test_tied_balloons_rise_to_the_ends_of_their_strings_and_make_room(leans, radius, length):
    ticks, count = 180, len(leans)
    starts = np.column_stack([np.arange(count), -np.ones(count)]) * radius / 10
    lengths, radii = np.full((ticks, count), length * radius), np.full((ticks, count), radius)
    places = float_up(starts, np.zeros((ticks, count, 2)), lengths, radii, np.tile(leans, (ticks, 1))) / radius
    assert np.hypot(*places.T).max() < 1.1 * length
    assert places[-1, :, 1].max() < -1
    apart = np.hypot(*(places[-1, :, None] - places[-1]).T) + 9 * np.eye(count)
    assert apart.min() > 1.8 * FIRMNESS


def test_a_logo_of_one_piece_gets_a_bunch_and_falls_only_at_the_last_pop():
    radii, heights = traced("radii", logo=svg(DISC)), traced("points", logo=svg(DISC))[:, 0, 1]
    filled = (radii > 0).sum(axis=1)
    assert filled.max() >= 4
    assert filled[0] == filled[-1] == 0
    last = np.flatnonzero(filled)[-1]
    assert heights[last : last + 30].max() - heights[last] > 8
    assert heights[-1] == heights[0]


def test_each_letter_has_a_balloon_above_it_unless_fewer_are_asked_for():
    points, balloons = (traced(key, text="Hello")[150] for key in ("points", "balloons"))
    assert len(points) == 5 <= len(balloons)
    assert balloons[:, 1].max() < points[:, 1].min()
    assert traced("radii", text="Hello", balloons={"count": 2}).shape[1] == 2


def test_letters_stay_upright_and_the_cake_stays_put():
    scene = compositor_of("birthday", text="Hello", size="320x200").timeline.main.scene
    assert scene.flight.poses[..., 1].min() < -10
    assert not scene.flight.poses[..., 2].any()
    rest, peak = (still("birthday", logo=svg(DISC), size="320x200", at=at) for at in (0, 2.6))
    below = np.nonzero((rest[..., :3] == TEAL).all(axis=2))[0].max() + 3
    assert np.array_equal(rest[below:], peak[below:])


def test_a_birthday_never_hides_or_recolours_the_logo_and_is_not_calmed():
    said = run("render", "birthday", "--logo", svg(DISC), "--size", "320x200", "--fps", 10, "-o", "out.gif")
    areas = (played("out.gif", 10)[..., :3] == TEAL).all(axis=3).sum(axis=(1, 2))
    assert "calmed" not in said.stderr
    assert areas[0] == areas[-1] > 3500
    assert areas.min() > 0.4 * areas[0]


@pytest.mark.parametrize(("ink", "dark"), [("#111", False), ("#fff", True)])
def test_the_page_is_chosen_so_that_the_logo_stays_as_it_is(ink, dark):
    layout = compositor_of("birthday", logo=str(svg(DISC.replace("teal", ink))), size="160x90").layout
    assert layout.background.dark == dark
    assert not layout.notices


@pytest.mark.parametrize("preset", ["birthday", "new-year", "milestone"])
@pytest.mark.parametrize("page", ["#e8453c", "#6f6f6f"])
def test_a_caption_can_be_read_on_the_scenery_of_any_page(preset, page):
    rows = still(preset, logo=WORDMARK, caption="III", background=page, size="400x300")[-36:, 185:215, :3]
    seen = sorted({Colour(*pixel) for pixel in rows.reshape(-1, 3).tolist()}, key=lambda colour: colour.luminance)
    assert seen[0].contrast(seen[-1]) >= 4.5


def test_it_takes_the_users_colours_and_draws_no_scenery_on_a_clear_page():
    picture = still("birthday", logo=svg(DISC), colors="#ff00aa", background="transparent", size="320x200", at=2.5)
    assert has_colour(picture, (255, 0, 170))
    assert not picture[:, :60, 3].any()


def test_without_artwork_it_does_not_show_the_built_in_logo():
    [frame] = iorender.frames("balloons", logo="none", size="160x90", fps=1, duration=1)
    assert (frame == frame[0, 0]).all()

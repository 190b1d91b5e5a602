from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iorender.physics import doodle
from iorender.physics.ballistics import RADIUS, TICK_RATE, Conditions, drop
from tests.support import reference


def energy(body, gravity):
    return gravity * body.height + (body.vx**2 + body.vy**2 + 0.4 * (RADIUS * body.spin) ** 2) / 2


@pytest.mark.parametrize("case", reference("apple.json")["cases"])
def test_the_doodle_falls_as_recorded(case):
    expected = case["right_bottom_after_each_tick"]
    path = [step[:2] for step in doodle.fall((case["start"]["right"], case["start"]["bottom"]))]
    path += path[-1:] * len(expected)
    assert np.allclose(path[: len(expected)], expected, atol=1e-6, rtol=0)


@given(st.floats(0.5, 50), st.floats(1, 30))
def test_in_a_vacuum_it_falls_as_galileo_said(height, gravity):
    ticks = int((2 * height / gravity) ** 0.5 * TICK_RATE) - 1
    heights = [body.height for body in islice(drop(height, Conditions(gravity, 0, 0.4, 0.2)), ticks)]
    times = np.arange(1, ticks + 1) / TICK_RATE
    assert heights == pytest.approx(height - gravity * times**2 / 2, abs=1e-8)


def test_in_air_it_reaches_terminal_velocity():
    terminal = (2 * 0.18 * 9.81 / (1.225 * 0.47 * np.pi * 0.04**2)) ** 0.5
    fastest = max(-body.vy for body in drop(1000, Conditions(9.81, 1, 0.4, 0.2)))
    assert fastest == pytest.approx(terminal, rel=1e-3)


@given(st.floats(0.05, 20), st.floats(1, 300), st.floats(0, 100), st.floats(0, 0.9), st.floats(-0.3, 0.3))
def test_it_never_gains_energy_or_sinks_and_it_stops(height, gravity, air, rebound, lump):
    bodies = list(drop(height, Conditions(gravity, air, rebound, lump)))
    energies = [gravity * height, *(energy(body, gravity) for body in bodies)]
    assert all(after <= before * (1 + 1e-9) for before, after in pairwise(energies))
    assert min(body.height for body in bodies) >= 0
    assert energies[-1] == pytest.approx(0, abs=1e-12)


def test_only_an_off_centre_contact_kicks_it_sideways_and_then_it_rolls():
    square, left, right = (list(drop(2, Conditions(9.81, 1, 0.4, lump))) for lump in (0, -0.2, 0.2))
    assert square[-1].x == 0
    assert left[-1].x == pytest.approx(-right[-1].x)
    assert right[-1].x > 0.3
    assert right[-5].vx == pytest.approx(right[-5].spin * RADIUS)

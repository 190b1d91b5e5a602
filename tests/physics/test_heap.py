import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from iorender.physics.heap import Obstacle, Rain, heap

WIDTH, HEIGHT, OPENS, TICKS = 500, 400, 130, 200


@settings(max_examples=12, deadline=None)
@given(st.integers(0, 2**32), st.floats(8, 28), st.floats(1, 60))
def test_discs_stay_out_of_the_obstacle_and_in_the_box_then_all_drain(seed, radius, half_height):
    random, count = np.random.default_rng(seed), 12
    starts = np.stack([random.uniform(radius, WIDTH - radius, count), np.full(count, -radius)], axis=1)
    starts[0, 0] = WIDTH / 2
    rain = Rain(starts, np.full(count, radius), list(range(0, 6 * count, 6)), random.normal(0, 3, count))
    centre, half = np.array([250.0, 200]), np.array([90, half_height])
    slab = Obstacle(centre, [half * [(-1, -1), (1, -1), (1, 1), (-1, 1)]])
    discs, dips = heap(rain, [slab], np.array([(0.0, HEIGHT), (WIDTH, HEIGHT)]), 3, 10, OPENS, TICKS)

    held = discs[:OPENS, :, :2]
    offsets = held - centre - dips[:OPENS, :, None] * (0, 1)
    assert np.hypot(*(np.abs(offsets) - half).clip(0).T).min() > radius / 2
    assert ((held[..., 0] > 0) & (held[..., 0] < WIDTH) & (held[..., 1] < HEIGHT)).all()
    assert dips[: OPENS - 25].max() > 0.2
    assert (discs[-1, :, 1] > HEIGHT).all()

import numpy as np
import pytest

from tests.support import has_colour, reference, still, trace


@pytest.mark.parametrize("wait", [0, 2])
def test_the_scene_waits_then_follows_the_doodle(wait):
    traced = trace("apple", apple={"wait": wait})
    expected = [[248, 46]] * (wait * 40) + reference("apple.json")["cases"][0]["right_bottom_after_each_tick"]
    assert traced["tick_rate"] == 40
    assert np.allclose([tick["position"] for tick in traced["ticks"][: len(expected)]], expected, atol=1e-6, rtol=0)


def test_on_the_moon_it_takes_longer_to_land():
    def falling_ticks(gravity):
        ticks = trace("apple-real", apple={"gravity": gravity, "wait": 0, "drag": 0})["ticks"]
        return np.argmax(np.diff([tick["position"][1] for tick in ticks]) > 0)

    assert falling_ticks("Moon") / falling_ticks("earth") == pytest.approx((9.80665 / 1.62) ** 0.5, rel=0.03)


def test_the_apple_is_drawn_where_it_is():
    def red_row(at):
        return np.nonzero((still("apple", at=at)[..., :3] == (229, 56, 59)).all(axis=2))[0].mean()

    assert red_row(0) + 200 < red_row(3.2)
    assert has_colour(still("apple", colors="gold"), (255, 215, 0))

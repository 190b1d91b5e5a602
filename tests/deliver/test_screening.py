from fractions import Fraction

import numpy as np
import pytest

from iorender.core.colour import WHITE
from iorender.core.frame import Picture
from iorender.core.geometry import Size
from iorender.deliver.flashes import measure_flashing
from iorender.deliver.screening import AIM, FlashingError, Screening, Stop
from iorender.formats.clip import Clip

SIZE, FPS = Size(512, 384), Fraction(10)


def blinking(side, during, seconds=8, level=0, backdrop=None):
    """A clip of a square that blinks five times a second, a way to repaint it, and the moments repainted."""
    patch = np.full((side, side, 4), (level, level, level, 255), np.uint8)
    pictures = [Picture(SIZE, (101, 75), shown, WHITE, backdrop) for shown in (patch[:0, :0], patch)]
    repainted = []

    def picture(time):
        return pictures[int(time * FPS) % 2 if any(start <= time < end for start, end in during) else 0]

    clip = Clip(SIZE, FPS, seconds * 10, lambda: (picture(index / FPS) for index in range(seconds * 10)), list)
    return clip, lambda time: repainted.append(time) or picture(time), repainted


def full_share(clip):
    return measure_flashing(
        zip(map(clip.start, range(clip.count)), clip.pictures(), strict=True), clip.seconds, None
    ).share


@pytest.mark.parametrize("during", [[(4, 5)], [(0, 0.5), (7.5, 8)]], ids=["within", "across the seam"])
def test_seconds_near_the_limit_are_measured_in_full_and_no_others(during):
    clip, repaint, repainted = blinking(68, during)
    assert 0.2 < Screening(clip, None, repaint, Stop.ON_SAMPLE).run() == full_share(clip) < AIM
    assert 0 < len(repainted) < clip.count / 3


@pytest.mark.parametrize("backdrop", [None, np.full((384, 512, 4), (220, 230, 240, 255), np.uint8)])
@pytest.mark.parametrize("side", [40, 100])
def test_far_from_the_limit_a_sample_is_enough(side, backdrop):
    clip, repaint, repainted = blinking(side, [(4, 5)], backdrop=backdrop)
    assert Screening(clip, None, repaint, Stop.NEVER).run() == pytest.approx(full_share(clip), abs=0.04)
    assert not repainted


@pytest.mark.parametrize("stop", [Stop.ON_SAMPLE, Stop.ON_ALL])
@pytest.mark.parametrize("side", [73, 78, 100])
def test_flashing_stops_the_render(side, stop):
    clip, repaint, _ = blinking(side, [(1, 2)])
    with pytest.raises(FlashingError) as raised:
        Screening(clip, None, repaint, stop).run()
    assert raised.value.share >= AIM


def test_a_contrast_that_coding_could_tip_over_counts_as_a_flash():
    clip, repaint, _ = blinking(100, [(1, 2)], level=80, backdrop=np.full((384, 512, 4), (117,) * 3 + (255,), np.uint8))
    assert full_share(clip) == 0
    assert Screening(clip, None, repaint, Stop.NEVER).run() > AIM

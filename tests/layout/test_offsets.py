import numpy as np
import pytest

import iorender
from tests.layout.painted import PAINTED, boxes_of
from tests.support import decode, ink_box, still


def boxes_with(job, slot, **own):
    layout = PAINTED | {slot: {**PAINTED.get(slot, {}), **own}}
    return boxes_of(still("still", size="400x300", **job | {"layout": layout}))


@pytest.mark.parametrize(
    ("slot", "is_lone_caption"),
    [*((slot, False) for slot in ("artwork", "headline", "caption", "photo")), ("artwork", True), ("caption", True)],
)
def test_an_offset_or_resize_changes_only_its_own_slot(job, slot, is_lone_caption):
    job |= dict.fromkeys(["headline", "button", "photo"] * is_lone_caption)
    usual = boxes_with(job, slot)
    moved, halved = boxes_with(job, slot, offset=[0.5, -1]), boxes_with(job, slot, resize=[50, 50])
    assert moved == usual | {slot: usual[slot].moved(2, -3)}
    assert halved[slot].width == pytest.approx(usual[slot].width / 2, rel=0.1)
    for other in usual.keys() - {slot}:
        assert halved[other].size == usual[other].size
        assert halved[other] == pytest.approx(usual[other], abs=2 * is_lone_caption)


def test_moved_words_stay_on_the_canvas(job):
    box = boxes_with(job, "button", offset=[100, 100])["button"]
    assert (box.right, box.bottom, box.size) == (400, 300, boxes_with(job, "button")["button"].size)


@pytest.mark.parametrize("mode", ["home", "eightbit"])
def test_a_scene_may_be_moved_partly_off_the_canvas(mode):
    iorender.render("tap", "a.gif", size="160x90", duration=0.3, mode=mode, layout={"artwork": {"offset": [-40, 30]}})
    left, _, right, bottom = ink_box(np.asarray(decode("a.gif")[0][0]))
    assert (left, bottom) == (0, 90)
    assert right < 70

"""A collection with a face for each region that writes Chinese characters."""

import numpy as np
import pytest
from fontTools.ttLib import TTCollection, TTFont

from tests.artwork.text.bars import BARS, bar_font
from tests.support import still

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def collection():
    faces = TTCollection()
    for height, region in enumerate(("JP", "KR", "SC", "TC"), 3):
        bars = BARS | dict.fromkeys("直门の한說", height)
        faces.fonts.append(TTFont(bar_font(f"{region}.ttf", bars, f"Bars {region}")))
    faces.save("bars.ttc")


def picture(text, face="", slot="text"):
    return still(font=["Nunito", f"bars.ttc{face}"], size="200x120", **{slot: text})


@pytest.mark.parametrize("slot", ["text", "caption"])
@pytest.mark.parametrize(("text", "face"), [("直の", 0), ("直한", 1), ("直门", 2), ("直說", 3)])
def test_the_words_choose_the_face(text, face, slot):
    assert np.array_equal(picture(text, slot=slot), picture(text, f"#{face}", slot))


@pytest.mark.parametrize("face", ["#0", "#3"])
def test_a_chosen_face_is_kept(face):
    assert not np.array_equal(picture("直门", face), picture("直门"))


def test_words_of_any_region_get_a_notice_that_names_the_faces():
    with pytest.warns(UserWarning, match="#0 for Bars JP, #1 for Bars KR, #2 for Bars SC"):
        doubtful = picture("直")
    assert np.array_equal(doubtful, picture("直", "#0"))

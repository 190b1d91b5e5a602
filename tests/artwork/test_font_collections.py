import shutil
from pathlib import Path

import pytest

from iorender.artwork.reading import read_font
from tests.support import INPUTS, ink, ink_box, refusal, still

COLLECTION = INPUTS / "second-face.ttc"


def draws_triangles(preset="tap", **settings):
    picture = still(preset, text="LL", size="200x100", **settings)
    _, top, _, bottom = ink_box(picture)
    widths = ink(picture).sum(axis=1)
    return widths[top + 3] < widths[bottom - 3] / 3


def test_a_number_picks_the_face():
    assert [draws_triangles(font=f"{COLLECTION}{face}") for face in ("", "#0", "#1")] == [False, False, True]


def test_a_preset_picks_a_face_beside_itself():
    Path("brand").mkdir()
    shutil.copy(COLLECTION, "brand/faces.ttc")
    Path("brand/look.toml").write_text('font = "faces.ttc#1"')
    assert draws_triangles("brand/look.toml")


def test_a_file_really_named_with_a_number_comes_first():
    for name in ("faces.ttc", "faces.ttc#1"):
        shutil.copy(COLLECTION, name)
    assert not draws_triangles(font="faces.ttc#1")
    assert draws_triangles(font="faces.ttc#1#1")


def test_faces_have_their_own_digests():
    whole, first, second = (read_font(Path(f"{COLLECTION}{face}")) for face in ("", "#0", "#1"))
    assert len({whole.digest, first.digest, second.digest}) == 3
    assert second.sources == (COLLECTION,)


@pytest.mark.parametrize("face", ["#2", "#-1"])
def test_a_missing_face_is_refused_with_the_choice(face):
    assert "#0 to #1" in refusal("tap", "--text", "LL", "--font", f"{COLLECTION}{face}")


def test_a_damaged_collection_is_refused():
    Path("cut.ttc").write_bytes(COLLECTION.read_bytes()[:100])
    assert "damaged" in refusal("tap", "--text", "LL", "--font", "cut.ttc#1")

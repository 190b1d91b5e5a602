import cv2
import numpy as np
import pytest

import iorender
from iorender.artwork.text.font import load_font
from iorender.artwork.text.wrap import Wording
from tests.artwork.text.bars import bar_font
from tests.support import MODES, WORDMARK, has_colour, ink, ink_box, refusal, still


def pieces(picture):
    return cv2.connectedComponentsWithStats(ink(picture, 100).astype(np.uint8))[2][1:]


def lines_in(picture):
    return (np.diff(ink(picture).any(axis=1).astype(int)) == 1).sum()


@pytest.mark.parametrize("font", ["bars.ttf", "bars.otf", "bars.woff2"])
@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [("ab漢", [1, 2, 7]), ("אב", [4, 3]), ("a אב b", [1, 4, 3, 2]), ("אב 12", [5, 6, 4, 3]), ("بب", [8, 9])],
)
def test_text_is_shaped_and_ordered(font, text, from_the_left):
    bars = sorted(pieces(still(text=text, font=bar_font(font), size="900x200", colors="black")).tolist())
    assert [round(height / width * 300 / 80) for _, _, width, height, _ in bars] == from_the_left


def test_kerning_and_accents():
    face = load_font(None)
    assert face.advance("AV") < face.advance("A") + face.advance("V") - 0.02
    assert np.array_equal(still(text="Zoe\u0308"), still(text="Zoë"))
    assert len(pieces(still(text="Zoë", colors="black"))) == 5


@pytest.mark.parametrize("flag", ["--text", "--caption"])
def test_a_missing_character_is_named(flag):
    message = refusal("tap", flag, "Hi 漢 🎉")
    assert all(part in message for part in ("漢", "U+1F389", "--font"))


def test_bad_fonts_are_refused(tmp_path):
    (tmp_path / "a.ttf").write_bytes(b"\0\1\0\0" + bytes(40))
    (tmp_path / "b.woff2").write_bytes(b"wOF2" + bytes(40))
    for font in ("a.ttf", "b.woff2", WORDMARK):
        assert str(font) in refusal("tap", "--text", "Hi", "--font", font)


def test_text_breaks_where_told_and_wraps_where_it_must():
    assert lines_in(still(text="ONE\r\nTWO\nTHREE")) == 3
    assert lines_in(still(text="AN EVEN LONGER LINE", size="728x90")) == 1
    assert lines_in(still(text="AN EVEN LONGER LINE", size="300x600")) >= 3
    assert lines_in(still(text="漢" * 12, font=bar_font("bars.ttf"), size="300x300")) > 1
    left, top, right, bottom = ink_box(still(text="WORD " * 400))
    assert 0 < left < 200 < 760 < right < 960
    assert 0 < top < bottom < 540


def test_colours_run_across_the_letters():
    picture = still(text="MOTION", colors="#ff0000,#00aa00,#0000ff")
    assert has_colour(picture[:, :260], (255, 0, 0))
    assert has_colour(picture[:, 300:660], (0, 170, 0))
    assert has_colour(picture[:, 720:], (0, 0, 255))


def test_markup_is_only_text():
    assert len(pieces(still(text="<b>&", colors="black"))) == 4


@pytest.mark.parametrize("mode", MODES)
def test_a_caption_is_still_crisp_and_below(mode):
    settings = {"size": "600x400", "mode": mode, "fps": 4, "background": "white", "ascii": {"color": "#20232a"}}
    frames = np.array(list(iorender.frames("tap", caption="VERSION 2", **settings)))
    letters = (frames[0, ..., :3] == (32, 35, 42)).all(axis=2)
    letters[: np.flatnonzero((frames != frames[0]).any(axis=(0, 2, 3))).max() + 1] = False
    areas = cv2.connectedComponentsWithStats(cv2.dilate(letters.astype(np.uint8), np.ones((2, 2))))[2][1:, 4]
    assert (areas > 40).sum() == 8


@pytest.mark.parametrize(("size", "lines"), [("1200x300", 2), ("400x700", 3)])
def test_logo_text_and_caption_keep_clear_of_one_another(size, lines):
    assert lines_in(still(logo=WORDMARK, text="DAY", caption="MAY 14", size=size)) == lines


def test_long_names_break_at_their_hyphens():
    narrowest = Wording("Dr Winterbottom-Featherstone", load_font(None)).blocks[-1]
    assert [line for line, _ in narrowest.lines] == ["Dr", "Winterbottom-", "Featherstone"]

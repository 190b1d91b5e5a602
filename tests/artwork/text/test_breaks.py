"""Where lines may break, and where never."""

from itertools import accumulate
from unicodedata import normalize

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iorender.artwork.reading import read_fonts
from iorender.artwork.text.breaks import segments
from iorender.artwork.text.font import load_font
from iorender.artwork.text.wrap import Wording
from tests.artwork.text.bars import BARS, bar_font
from tests.support import ink_box, still


def ways(text, font=None):
    wording = Wording(text, load_font(font))
    return {tuple(line for line, _ in block.lines) for block in (*wording.blocks, *wording.phrased_blocks)}


@pytest.mark.parametrize(
    "marked",
    [
        "ประกาศ|เปิด|ตัว|แพลตฟอร์ม|ใหม่|สำหรับ|นัก|พัฒนา|ซอฟต์แวร์|ทั่ว|ประเทศไทย",
        "សូមស្វាគមន៍|មកកាន់|ប្រទេស|កម្ពុជា",
        "Das |Donaudampfschifffahrtsgesellschaftskapitän |kommt",
        "https://|conference.example.com/|2027-|spring/|register",
        "I/O |e-mail |23–25 |C++",
        "신제품을 |소개합니다",
        "Prêts ? |Oui",
    ],
)
def test_lines_break_at_legal_places_only(marked):
    text = marked.replace("|", "")
    font = read_fonts([bar_font("bars.ttf", BARS | dict.fromkeys(text.replace(" ", "") + normalize("NFKD", "ำ"), 1))])
    taken = set()
    for lines in ways(text, font):
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        taken |= set(accumulate(len(line.replace(" ", "")) for line in lines))
    assert taken <= set(accumulate(map(len, marked.replace(" ", "").split("|"))))
    assert [segment.text for segment in segments(text)] == marked.split("|")


def test_chinese_and_japanese_words_are_known():
    for marked in ("开门|直接，|关系|复杂", "新しい|コンピューターを|紹介"):  # noqa: RUF001
        found = "".join(text + "|" * (not parts_word) for text, parts_word in segments(marked.replace("|", "")))
        assert found == marked + "|"


def test_a_soft_hyphen_shows_only_at_a_break():
    assert ways("Berufs\u00adunfähigkeits\u00adversicherung\u00ad") >= {
        ("Berufsunfähigkeitsversicherung",),
        ("Berufs-", "unfähigkeits-", "versicherung"),
    }
    assert np.array_equal(still(text="AV\u00adAV", size="300x60"), still(text="AVAV", size="300x60"))
    assert np.array_equal(*(still(text=f"SUMMER{joint}HOUSE", size="90x200") for joint in ("\u00ad", "-\n")))


def test_a_space_is_a_better_break_than_a_soft_hyphen():
    assert np.array_equal(*(still(text=text, size="200x200") for text in ("Neue Ver\u00adträge", "Neue\nVerträge")))
    blocks = Wording("Neue Ver\u00adträge", load_font(None)).phrased_blocks
    best = max((block for block in blocks if len(block.lines) == 2), key=lambda block: block.break_score)
    assert best.lines[0][0] == "Neue"


def test_a_word_with_no_break_shrinks():
    left, top, right, bottom = ink_box(still(text="N" * 40, size="400x400"))
    assert 0 < left < right < 400
    assert bottom - top < 15


@given(st.text("ab- \n\u00ad\u200b\u200f\u2066\u2069", max_size=30))
def test_invisible_characters_lose_no_letters(text):
    wording = Wording(f"a{text}", load_font(None))
    assert len(wording.blocks[0].lines) == len(wording.paragraphs)
    for block in (*wording.blocks, *wording.phrased_blocks):
        drawn = "".join(line for line, _ in block.lines)
        assert [each for each in drawn if each.isalpha()] == ["a", *filter(str.isalpha, text)]
        assert len(block.clusters()) == sum(map(drawn.count, "ab-"))


def test_tracking_spaces_letters_unless_they_join():
    font = load_font(read_fonts([bar_font("bars.ttf")]))
    for text, added in (("ab\u200ea", 0.2), ("ببب", 0)):
        plain, tracked = (Wording(text, font, tracking=tracking).blocks[0] for tracking in (0, 0.1))
        assert tracked.clusters()[-1].box[2] - plain.clusters()[-1].box[2] == pytest.approx(added)
        assert tracked.rough_width - plain.rough_width == pytest.approx(added)

"""The order of letters in text that runs both ways."""

import pytest

from iorender.artwork.reading import read_fonts
from iorender.artwork.text.direction import reads_right_to_left
from iorender.artwork.text.font import load_font
from iorender.artwork.text.wrap import Wording
from tests.artwork.text.bars import BARS, bar_font

HEIGHTS = BARS | {"+": 11, ":": 12, "!": 13, "ع": 14}
FROM_THE_LEFT = """([text, dir]) => {
    document.body.innerHTML = `<p dir=${dir}></p>`
    const node = document.body.firstChild.appendChild(new Text(text)), range = new Range()
    const left = index => (range.setStart(node, index), range.setEnd(node, index + 1), range.getBoundingClientRect().x)
    return [...text].map((letter, index) => [left(index), letter]).sort((a, b) => a[0] - b[0]).map(pair => pair[1])
}"""


@pytest.fixture
def font():
    return load_font(read_fonts([bar_font("bars.ttf", HEIGHTS)]))


def drawn(block):
    """Its characters from the left, line by line, told by the heights of their bars."""
    by_height = {height: character for character, height in HEIGHTS.items()}
    return "".join(by_height[round((each.box[3] - each.box[1]) / 0.08)] for each in block.clusters())


def test_letters_stand_as_in_chromium(font, page):
    for text, direction in {
        "عع ع \u2066+1 22 12\u2069": "rtl",
        "عع ع +1 22 12": "rtl",
        "אב אא \u202a+1 22\u202c!": "rtl",
        "אב ab ba aa!": "ltr",
        "\u2068אב\u2069: 12 ab": "ltr",
        "ab \u2067אב ba!\u2069 12": "ltr",
        "ab \u202eab 12\u202c!": "ltr",
        "אב אא ab!\u200e": "rtl",
        "\u200fab ba!": "rtl",
        "\u200eאב אא ab!": "ltr",
    }.items():
        wanted = "".join(filter(HEIGHTS.__contains__, page.evaluate(FROM_THE_LEFT, [text, direction])))
        assert drawn(Wording(text, font).blocks[0]) == wanted, text


def test_an_isolate_holds_across_a_line_break(font):
    block = Wording("ع \u2066+1 22 +12\u2069", font).blocks[-1]
    assert block.lines[-1][0] == "+12\u2069"
    assert drawn(block).endswith("22+12")


def test_a_number_after_an_opening_name_stays_with_its_sentence(font):
    assert drawn(Wording("אב: 12 ab ba", font).blocks[0]) == "בא:12abba"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("דוד כהן joins our team today", False),
        ("דוד כהן joins Acme", False),
        ("שרה JOINS THE TEAM", False),
        ("محمد علي Talks Design Systems Today", False),
        ("\u2068שרה בן כהן\u2069 speaks", False),
        ("Welcome to תל אביב", False),
        ("הכירו את Google Cloud Platform", True),
        ("בקרו example.com", True),
        ("Acme מגיעה לישראל", True),
        ("\u2068שרה כהן\u2069", True),
    ],
)
def test_a_foreign_name_does_not_turn_a_sentence(text, wanted):
    assert reads_right_to_left(text) == wanted

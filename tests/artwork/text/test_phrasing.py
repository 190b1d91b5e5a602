"""Where still words break."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from iorender.artwork.text.font import load_font
from iorender.artwork.text.wrap import Wording


def lines_of(block):
    return [text for text, _ in block.lines]


@pytest.mark.parametrize(
    "wanted",
    [
        "June 23–25, / San Francisco and online",
        "Frontiers 2027, / 14 May",
        "Vector search, / without a second database",
        "Build in / a weekend",
        "Accepted in more than 200 countries / and territories",
        "María de los Ángeles / Fernández-Castellanos / y Borbón",
        "Sidecars, swap / and 58 more enhancements",
        "PostgreSQL 18 / is here",
        "See inside any stack, / any app, at any scale, / anywhere",
        "Pay in 4, / interest-free",
        "On purchases from $30 to $1,500 / at millions of online stores",
        "December 1–5, 2027 / in Las Vegas",
        "Join us on 14 May / in Berlin",
        "Async I/O, / faster upgrades / and UUIDv7",
        "The fastest way / to build for the web",
        "Dr. Alexandra / Montgomery-Smith, PhD",
        "Ludwig / van der Berg",
        "Ludwig / van der Meer Jr.",
        "Stop threats / before they stop your business",
        "InkJet IDE / 2027.1",
        "Introducing / Acme 2.0",
        "Ada Obi / & Konstantin Vasquez",
        "What we learned from migrating / 4,000 services to a new region / in one weekend",
        "Live aus New York / am 3. Juni",
        "Pay in 4. / No fees to pay.",
        "Heute feiern wir / den 3. Platz im Land",
        "Prêts à tout ? / Venez nous voir demain",
    ],
)
def test_words_break_by_sense(wanted):
    lines = wanted.split(" / ")
    blocks = Wording(" ".join(lines), load_font(None, 800)).phrased_blocks
    assert lines_of(max((b for b in blocks if len(b.lines) == len(lines)), key=lambda b: b.break_score)) == lines


def test_a_dot_between_phrases_is_dropped_only_at_a_break():
    one, *others = Wording("Launch week · 14 May", load_font(None, 800)).phrased_blocks
    assert lines_of(one) == ["Launch week · 14 May"]
    assert ["Launch week", "14 May"] in map(lines_of, others)


def test_moving_words_break_by_balance_alone():
    assert lines_of(Wording("Build in a weekend", load_font(None, 800)).blocks[1]) == ["Build in a", "weekend"]


@given(st.lists(st.sampled_from(["a", "San", "14", "week,", "Go.", "-", "\n", "\n\n"]), max_size=30))
def test_every_way_keeps_every_word_and_forced_break(words):
    wording = Wording(" ".join(["Go", *words, "on"]), load_font(None, 800))
    for block in wording.phrased_blocks:
        lines = iter(lines_of(block))
        for paragraph in wording.paragraphs:
            found = next(lines).split()
            while len(found) < len(paragraph.split()):
                found += next(lines).split()
            assert found == paragraph.split()
        assert next(lines, None) is None

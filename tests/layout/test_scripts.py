"""Layouts whose words are not in Latin letters."""

import pytest

from tests.artwork.text.bars import bar_font
from tests.layout.painted import boxes_of, cards_of, lines_of
from tests.support import still

pytestmark = pytest.mark.filterwarnings("ignore:left out")


@pytest.mark.parametrize("size", ["728x90", "640x360", "400x400"])
def test_a_layout_is_mirrored_for_words_that_read_from_the_right(job, size):
    job |= {"font": bar_font("bars.ttf"), "size": size, "caption": "11 22", "button": "12"}
    usual, turned = (boxes_of(still("still", **job | {"headline": words})) for words in ("aabb abab", "אאבב אבאב"))
    assert len(usual) == 5
    for slot, box in usual.items():
        assert int(size.split("x")[0]) - turned[slot].right == pytest.approx(box.left, abs=2)


def test_a_given_alignment_is_not_mirrored(job):
    job |= {"font": ["Nunito", bar_font("bars.ttf")], "layout": job["layout"] | {"align": "left"}}
    boxes = boxes_of(still("still", **job | {"headline": "אאבב אבאב", "size": "640x360"}))
    assert boxes["artwork"].left < boxes["photo"].left


def test_down_a_batch_only_the_words_turn(job):
    rows = ["aabb,11 22,photo.png", "אאבב,11 22,photo.png"]
    usual, turned = map(boxes_of, cards_of(rows, "640x360", f'font = "{bar_font("bars.ttf")}"'))
    assert all(usual[slot] == turned[slot] for slot in ("artwork", "photo"))
    assert turned["headline"].left > usual["headline"].right
    assert turned["caption"].right == pytest.approx(turned["headline"].right, abs=2)


def test_japanese_breaks_after_a_particle_rather_than_within_a_word(job):
    job |= {"font": ["Nunito", bar_font("bars.ttf")], "headline": "漢漢漢漢漢漢の漢漢漢漢漢漢漢漢の", "photo": None}
    first, second = lines_of(still("still", size="300x400", **job), "headline")
    assert first / second == pytest.approx(7 / 9, abs=0.03)


@pytest.mark.parametrize(
    ("headline", "is_turned"), [("ab אאב אבב", True), ("ab ba אבב", False), ("\u200eab אאב אבב", False)]
)
def test_most_of_the_words_decide_the_direction(job, headline, is_turned):
    boxes = boxes_of(
        still("still", size="728x90", **job | {"font": ["Nunito", bar_font("bars.ttf")], "headline": headline})
    )
    assert (boxes["button"].left < boxes["artwork"].left) == is_turned


def test_initials_in_a_joined_script_are_one_letter(job):
    cards = cards_of(["بب بب,1,", "بب,1,"], "640x360", f'font = "{bar_font("bars.ttf")}"')
    assert (cards[0][:, 400:] == cards[1][:, 400:]).all()

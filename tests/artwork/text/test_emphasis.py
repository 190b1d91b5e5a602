import numpy as np
import pytest

from iorender.artwork.reading import read_fonts
from iorender.artwork.text.emphasis import find_words, has_words, last_word
from iorender.artwork.text.font import load_font
from iorender.artwork.text.wrap import Wording
from tests.artwork.test_words import bar_font


def font(*names):
    return load_font(read_fonts(names))


def marks(block):
    return "".join("^" if cluster.emphasised else "." for cluster in block.clusters())


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("Go on, [go]", "GO"),
        ("[Art] to start", "art"),
        ("Re[start]ed", "start"),
        ("Build in [a\nweekend]", " a   Weekend "),
        ("[It\u2019s] here", "it's"),
        ("Die [Stra\u00adße]", "STRASSE"),
        ("🎉 [cafe\u0301] *x*", "café"),
        ("a [*b*] b", "*b*"),
        ("[]Nothing", "else"),
        ("[]Nothing", " "),
    ],
)
def test_the_last_place_of_the_words_is_found(marked, words):
    text = marked.replace("[", "").replace("]", "")
    assert find_words(text, words) == range(marked.index("["), marked.index("]") - 1)
    assert has_words(text, words) == ("[]" not in marked)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Less email.\nMore done.", "More done."),
        ("Tap. Pay. Go.", "Go."),
        ("Less email. Get more done.", "done."),
        ("Live reports, built in", "built in"),
        ("Time to level up!", "level up!"),
        ("Less e-mail", "e-mail"),
        ("We raised $2.5M", "$2.5M"),
        ("On y va !", "va !"),
        ("Ship it 🚀", "it"),
        ("שלום עולם!", "עולם!"),
        ("週末に作ろう。", "作ろう。"),
        ("Hello! 🚀", ""),
        ("", ""),
    ],
)
def test_the_last_word_keeps_its_punctuation(text, word):
    assert last_word(text) == word


def test_the_same_letters_are_emphasised_however_the_lines_break():
    wording = Wording("a\u00adb ab\n\nab cd ab e", font("Lora"), emphasis="cd AB")
    assert {marks(block) for block in wording.blocks if "-" not in str(block.lines)} == {"......^^^^."}
    assert [cluster.line for cluster in wording.blocks[0].clusters()] == [0] * 4 + [1] * 7


def test_emphasis_is_set_and_measured_in_its_own_face():
    block = Wording("on iiiiii", font("Lora"), emphasis="iiiiii", emphasis_face=font("JetBrains Mono")).blocks[0]
    clusters = block.clusters()
    assert np.diff([cluster.box[0] for cluster in clusters[2:]]) == pytest.approx(0.6)
    assert block.rough_width == pytest.approx(max(cluster.box[2] for cluster in clusters), abs=0.15)


@pytest.mark.parametrize(("text", "words", "wanted"), [("אב ab בב", "אב", "....^^"), ("ببب", "ب", "^..")])
def test_letters_that_the_italic_lacks_keep_their_font_their_order_and_their_joins(text, words, wanted):
    face = font(bar_font("bars.ttf"))
    plain = Wording(text, face).blocks[0]
    block = Wording(text, face, emphasis=words, emphasis_face=font("Lora Italic")).blocks[0]
    assert marks(block) == wanted
    assert np.array_equal([each.box for each in block.clusters()], [each.box for each in plain.clusters()])

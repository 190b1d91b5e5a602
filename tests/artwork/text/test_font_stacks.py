import shutil
from pathlib import Path

import fontpkg
import numpy as np
import pytest

from tests.artwork.test_words import bar_font, pieces
from tests.artwork.text.fonts import TOPS, emoji_font
from tests.batch.support import batch, having, manifest
from tests.support import has_colour, refusal, rgba, run, still


def bars(picture):
    return [round(height / width * 300 / 80) for _, _, width, height, _ in sorted(pieces(picture).tolist())]


@pytest.mark.parametrize(("text", "from_the_left"), [("אב 漢", [7, 4, 3]), ("بب אב", [4, 3, 8, 9])])
def test_a_later_font_is_shaped_and_ordered_with_the_first(text, from_the_left):
    picture = still(text=text, font=["Lora", bar_font("bars.ttf")], size="900x200", colors="black")
    assert bars(picture) == from_the_left


def test_the_first_font_that_has_a_letter_sets_it_and_the_default_comes_last():
    run("tap", "--text", "ab", "--font", "Lora", "--font", bar_font("bars.ttf"), "-o", "o.png")
    assert np.array_equal(rgba("o.png"), still(text="ab", font=fontpkg.path("Lora")))
    assert bars(still(text="ab", font=["bars.ttf", "Lora"], colors="black")) == [1, 2]
    assert np.array_equal(still(text="xyz", font="bars.ttf"), still(text="xyz"))


def test_a_greek_word_stays_in_one_font():
    stacked, alone = (still(text="πυρ", font=font) for font in (["Nunito", "JetBrains Mono"], "JetBrains Mono"))
    assert np.array_equal(stacked, alone)


def test_a_letter_comes_from_the_font_that_has_its_accent_too():
    assert np.array_equal(still(text="b\u0301", font=bar_font("bars.ttf")), still(text="b\u0301"))


def test_a_preset_lists_families_and_files_beside_itself():
    Path("brand").mkdir()
    shutil.move(bar_font("bars.ttf"), "brand/bars")
    Path("brand/look.toml").write_text('font = ["jetbrains mono", "bars"]')
    assert np.array_equal(
        still("brand/look.toml", text="a漢"), still(text="a漢", font=["JetBrains Mono", "brand/bars"])
    )


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (
            "مرحبا،",
            '`pip install fontpkg-noto-sans-arabic` and add --font "Noto Sans Arabic" (in a preset or a manifest',
        ),
        ("ש", "fontpkg-heebo"),
        ("漢", "Noto Sans CJK"),
        ("ა", "Noto Sans Georgian"),
        ("1\ufe0f\u20e3", "Noto Color Emoji"),
    ],
)
def test_a_missing_character_names_a_font_that_has_it(text, advice):
    said = refusal("tap", "--text", text, "--font", "Lora")
    assert " and the default font have no" in said
    assert advice in said


@pytest.mark.parametrize(("font", "said"), [("Gone Sans", "fontpkg-gone-sans"), ("a.ttf", "not exist"), ("", "empty")])
def test_a_font_that_is_not_there_is_refused(font, said):
    assert said in refusal("tap", "--text", "Hi", "--font", "Lora", "--font", font)


def test_no_output_replaces_a_later_font():
    shutil.move(bar_font("bars.ttf"), "bars.png")
    assert "bars.png" in refusal("tap", "--text", "Hi", "--font", "Lora", "--font", "bars.png", "-o", "bars.png")


def test_a_batch_draws_with_the_whole_stack_and_notices_a_change_to_it():
    shutil.move(emoji_font("COLRv0"), "emoji.ttf")
    manifest('text = "🎉"\nfont = ["Lora", "emoji.ttf"]\noutput = "a.png"')
    assert having("rendered", batch()) == having("cached", batch("--check")) == ["a.png"]
    assert has_colour(rgba("dist/a.png"), TOPS["🎉"], within=2)
    shutil.move(emoji_font("sbix"), "emoji.ttf")
    assert batch("--check", status=1)["a.png"]["error"] == "its font changed"


def test_a_family_name_may_ask_for_its_italic():
    assert np.array_equal(
        still(text="a", font="Lora Italic"), still(text="a", font=fontpkg.path("Lora", style="italic"))
    )
    assert "fontpkg-gone-sans`" in refusal("tap", "--text", "a", "--font", "Gone Sans Italic")

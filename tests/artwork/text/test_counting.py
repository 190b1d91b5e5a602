import re
from decimal import Decimal

import pytest
from babel.numbers import format_decimal, parse_decimal
from hypothesis import given
from hypothesis import strategies as st

from iorender.artwork.text.counting import counted_to

shares = st.floats(0, 1)


@pytest.mark.parametrize(
    ("text", "at_half", "at_a_hundredth", "at_first"),
    [
        ("10,000", "5,000", "100", "0"),
        ("10.000", "5.000", "100", "0"),
        ("10 000", "5 000", "100", "0"),
        ("1,00,000", "50,000", "1,000", "0"),
        ("1.234,50 €", "617,25 €", "12,34 €", "0,00 €"),
        ("99.9%", "49.9%", "0.9%", "0.0%"),
        ("99,9 %", "49,9 %", "0,9 %", "0,0 %"),
        ("99.999%", "49.999%", "0.999%", "0.000%"),
        ("99,999 %", "49,999 %", "0,999 %", "0,000 %"),
        ("1,200%", "600%", "12%", "0%"),
        ("0.125", "0.062", "0.001", "0.000"),
        (".25", ".12", ".00", ".00"),
        ("$2.5M", "$1.2M", "$0.0M", "$0.0M"),
        ("Rs.500", "Rs.250", "Rs.5", "Rs.0"),
        ("2026", "1013", "20", "0"),
        ("007", "003", "000", "000"),
        ("-40°", "-20°", "0°", "0°"),
        ("Top-10", "Top-5", "Top-0", "Top-0"),
        ("3\u00d7", "1\u00d7", "0\u00d7", "0\u00d7"),
        ("10k+", "5k+", "0k+", "0k+"),
        ("١٠٬٠٠٠", "٥٬٠٠٠", "١٠٠", "٠"),  # noqa: RUF001
    ],
)
def test_the_spelling_is_kept(text, at_half, at_a_hundredth, at_first):
    assert [counted_to(text, share) for share in (1, 0.5, 0.01, 0)] == [text, at_half, at_a_hundredth, at_first]


@pytest.mark.parametrize("text", ["24/7", "v2.0.1", "Soon", "", "9:30", "10 20", "31.12.2026", "21st", "9" * 5000])
def test_text_with_no_one_figure_is_left_alone(text):
    assert counted_to(text, 0.5) == text


@given(
    st.decimals(0, 10**20, places=2),
    st.sampled_from(["en", "de", "fr", "de_CH", "en_IN"]),
    st.lists(shares, min_size=2, max_size=2).map(sorted),
)
def test_it_rises_to_its_value_and_is_spelt_as_its_locale_spells(value, locale, pair):
    text = format_decimal(value, locale=locale)
    counted = [counted_to(text, share) for share in pair]
    earlier, later = (parse_decimal(each, locale) for each in counted)
    assert 0 <= earlier <= later <= value
    assert abs(later - value * Decimal(str(pair[1]))) <= 1
    assert counted[1].startswith(format_decimal(later, locale=locale))


@given(st.text("0123456789٠٥.,' -%$k") | st.text(), shares)  # noqa: RUF001
def test_any_text_keeps_its_words_and_ends_as_it_was_typed(text, share):
    assert counted_to(text, 1) == text
    assert re.findall(r"[^\W\d]", counted_to(text, share)) == re.findall(r"[^\W\d]", text)

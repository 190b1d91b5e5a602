from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iorender.batch.workbook.number_formats import format_number, format_text

ACCOUNTING = r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'
# What LibreOffice shows for each, or Excel where LibreOffice does not know the code.
CASES = [
    ("General", 14.0, "14"),
    ("General", 0.1 + 0.2, "0.3"),
    ("General", 1234567890123, "1234567890123"),
    ("General", -1.5, "-1.5"),
    ("@", 14.0, "14"),
    ("0", 2.5, "3"),
    ("0.00", 1.005, "1.01"),
    ("0.000", -0.0001, "0.000"),
    ("00000", 123, "00123"),
    ("0%", 0.07, "7%"),
    ("£#,##0", 1e6, "£1,000,000"),
    (r'#,##0.00\ "€"', -1234.5, "-1,234.50 €"),
    (ACCOUNTING, -12, "$(12.00)"),
    (ACCOUNTING, 0, "$-"),
    ('0.0,,"M"', 1250000, "1.3M"),
    ('0 "min"', 45, "45 min"),
    ("(000) 000-0000", 5551234567, "(555) 123-4567"),
    ("[<=9999999]###-####;(###) ###-####", 5551234, "555-1234"),
    ("# ?/?", 1.5, "1 1/2"),
    ("0.00E+00", 12345, "1.23E+04"),
    ("dd.mm.yy", 45791, "14.05.25"),
    ("yyyy-mm-dd hh:mm:ss", 45791.7500001, "2025-05-14 18:00:00"),
    (r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy", 45791, "Wednesday, May 14, 2025"),
    ("[$-407]dddd, d. mmmm", 45791, "Mittwoch, 14. Mai"),
    ("h:mm AM/PM", 0.6, "2:24 PM"),
    ("[h]:mm", 1.5, "36:00"),
    ("mm:ss.0", 83.4 / 86400, "01:23.4"),
    ("mm:ss.0", 83.46 / 86400, "01:23.5"),
    ("General", 200 / 3, "66.66666667"),
    ("General", 1.5e-12, "1.5E-12"),
    ("0.00E+00", 9.999, "1.00E+01"),
    ("0.", 3, "3."),
    ('0#" "##" "##" "##" "##', 639981234, "06 39 98 12 34"),
    ('[$-411]ggge"年"m"月"d"日"(aaa)', 46521, "令和9年5月14日(金)"),
    ("[$-411]ge.m.d", 43585, "H31.4.30"),
    ('[$-404]e"年"m"月"d"日"', 46521, "116年5月14日"),
    ("[$-107041E]d mmmm yyyy;@", 46521, "14 พฤษภาคม 2570"),
    (r"[$-FC19]dd\ mmmm\ yyyy\ \г\.;@", 46521, "14 мая 2027 г."),  # noqa: RUF001
    ("[$-419]mmmm", 46521, "Май"),
    (r"[$-40B]d\.\ mmmm\t\a\ yyyy;@", 46521, "14. toukokuuta 2027"),
    ('[$-804]上午/下午h"时"mm"分"', 14.5 / 24, "下午2时30分"),
    ("[$-412]AM/PM h:mm", 14.5 / 24, "오후 2:30"),
]


@pytest.mark.parametrize(("code", "number", "text"), CASES)
def test_a_number_reads_as_in_a_spreadsheet(code, number, text):
    assert format_number(number, code) == text


@pytest.mark.parametrize(
    ("code", "number"),
    [
        ("[DBNum1][$-804]General", 5),
        ("[$-2000000]0", 5),
        ("[$-1060401]d mmmm yyyy", 46521),
        ("B2dd/mm/yyyy", 46521),
        ("[$-405]d mmm", 46521),
        ("[$-7FFF]mmmm", 46521),
        ("aaa", 46521),
        ("*00", 5),
        ("#,##0 USD", 46521),
        ("yyyy-mm-dd", 0),
        ("h:mm", -0.5),
    ],
)
def test_what_cannot_be_shown_faithfully_is_refused(code, number):
    with pytest.raises(ValueError):
        format_number(number, code)


@pytest.mark.parametrize(("code", "text"), [('"Dr. "@', "Dr. Al"), ("0.0", "Al"), ('0;0;0;@"!"', "Al!"), (";;;", "")])
def test_text_takes_the_section_for_text(code, text):
    assert format_text("Al", code) == text


@settings(max_examples=50)
@given(st.text('0#?.,%/;@"\\_*[]$-<=1 eEgbymdhsat', max_size=10), st.floats())
def test_any_code_gives_text_or_a_refusal(code, number):
    with suppress(ValueError, ArithmeticError):
        assert isinstance(format_number(number, code), str)


@given(st.integers(-(10**14), 10**14))
def test_thousands_are_grouped(number):
    assert format_number(number, "#,##0") == f"{number:,}"

"""The grammar of a cell's format code (ECMA-376 part 1, 18.8.31)."""

import re
from collections.abc import Sequence
from functools import lru_cache

# The codes that a workbook gives only by number. 14 and 22 are the reader's own short date, so ISO 8601 stands in.
# The East Asian and Thai ones are left out: each means something else in each region.
BUILT_IN = {
    **{0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00"},
    **{5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)", 7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)"},
    **{12: "# ?/?", 13: "# ??/??", 14: "yyyy-mm-dd", 48: "##0.0E+0", 49: "@"},
    **{15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss"},
    **{22: "yyyy-mm-dd h:mm", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0"},
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
    **{41: "#,##0;(#,##0);-", 42: "$#,##0;$(#,##0);$-", 43: "#,##0.00;(#,##0.00);-", 44: "$#,##0.00;$(#,##0.00);$-"},
}
TOKEN = re.compile(
    r'"[^"]*"|\[[^]]*]|[\\_*].|general|am/pm|a/p|上午/下午|e[+-]|y+|m+|d+|h+|s+|e+|g+|b+|a{3,4}|.',
    re.IGNORECASE | re.DOTALL,
)
# Colours, conditions and English month names. Other brackets, such as [DBNum1], change the digits.
SILENT = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|color *\d+|[<=>].*|eng)]|\* ", re.IGNORECASE)
# A currency sign, then a language's tag, or its number after those of the digits and the calendar.
LOCALE = re.compile(r"\[\$(?P<currency>[^]-]*)(?:-(?:(?P<number>[0-9a-f]{1,8})|(?P<tag>[^]]*)))?]", re.IGNORECASE)
DIGITS = ("0", "#", "?")

Tokens = Sequence[str]


@lru_cache(maxsize=256)
def sections_of(code: str) -> list[list[str]]:
    """Return the tokens of each part between semicolons."""
    sections: list[list[str]] = [[]]
    for token in TOKEN.findall(code or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def literal(token: str) -> str:
    """Return the text of a token that is no placeholder. Raise ValueError for one that does more than show text."""
    if locale := LOCALE.fullmatch(token):
        other_digits = int(locale["number"] or "0", 16) >> 24 > 1 or re.search(r",.*,", locale["tag"] or "")
        if not other_digits:
            return locale["currency"]
    if SILENT.fullmatch(token):
        return ""
    if token[0] in "[*" or token == "t":
        raise ValueError(f"{token} is not supported")
    if token[0] == "_":
        return " "
    return token[1:-1] if token[0] == '"' else token.removeprefix("\\")

"""A cell's value as a spreadsheet shows it, by its format code.

The marks for decimals and thousands come from the reader's computer rather than the file, so they are always . and ,
"""

import operator
import re
from collections.abc import Sequence
from datetime import datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from iorender.batch.workbook.date_formats import DAY_ZERO, FIELD, format_date
from iorender.batch.workbook.format_codes import DIGITS, Tokens, literal, sections_of

CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d*\.?\d+)]")
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
PADDING = {"0": "0", "#": "", "?": " "}
# Room for every digit of the largest float.
EXACT = Context(prec=700, rounding=ROUND_HALF_UP)


def format_text(text: str, code: str) -> str:
    """Return text in a format. Raises ValueError if it cannot be shown as in the sheet."""
    sections = sections_of(code)
    if len(sections) < 4 and "@" not in sections[-1]:
        return text
    return "".join(text if token.lower() in ("@", "general") else literal(token) for token in sections[-1])


def format_number(number: float, code: str, day_zero: datetime = DAY_ZERO) -> str:
    """Return a number in a format. Raises ValueError or ArithmeticError if it cannot be shown as in the sheet."""
    sections = [section for section in sections_of(code)[:3] if "@" not in section]
    tokens, signed = _section_for(number, sections or [["General"]])
    if any(map(FIELD.fullmatch, tokens)):
        is_duration = any(token[0] == "[" and FIELD.match(token) for token in tokens)
        text = format_date(abs(number) if is_duration else number, tokens, day_zero)
    else:
        # Spreadsheets keep 15 digits, which is what makes 0.1 + 0.2 read 0.3.
        text = _number(Decimal(f"{abs(number):.15g}"), tokens)
    minus = signed and number < 0 and re.search("[1-9]", text.partition("/")[0])
    return ("-" if minus else "") + " ".join(filter(None, text.split(" ")))


def _section_for(number: float, sections: Sequence[Tokens]) -> tuple[Tokens, bool]:
    """Return the section that shows a number, and whether it needs a minus sign."""
    conditions = [next(filter(None, map(CONDITION.fullmatch, section)), None) for section in sections]
    if any(conditions):
        for section, condition in zip(sections, conditions, strict=True):
            if not condition or COMPARISONS.get(condition[1], operator.ne)(number, float(condition[2])):
                return section, not (condition and condition[1][0] == "<" and float(condition[2]) <= 0)
        return ["General"], True
    # Without conditions, the sections are for positive, negative and zero.
    index = 1 if number < 0 else 2 if number == 0 else 0
    return (sections[index], False) if 0 < index < len(sections) else (sections[0], True)


def _general(value: Decimal) -> str:
    """Return at most ten digits, as Excel does, but a long whole number in full, as other spreadsheets do."""
    rounded = value.quantize(Decimal(1).scaleb(min(0, max(0, value.adjusted()) - 9)), context=EXACT)
    if value >= 10**15 or (value < Decimal("1e-4") and rounded != value):
        return _number(value, sections_of("0.#####E+00")[0])
    return f"{rounded.normalize():f}"


def _number(value: Decimal, tokens: Tokens) -> str:
    value *= 100 ** tokens.count("%")
    places = [index for index, token in enumerate(tokens) if token in DIGITS]
    if not places:
        return "".join(_general(value) if token.lower() == "general" else literal(token) for token in tokens)
    if tokens[: places[-1]].count(".") > 1:
        raise ValueError("two decimal points")
    if "/" in tokens[places[0] : places[-1]] or re.search(r"[0#?]/[1-9]", "".join(token[0] for token in tokens)):
        return _fraction(value, tokens, places[0])
    if (mark := next((at for at, token in enumerate(tokens) if token.lower() in ("e+", "e-")), None)) is not None:
        step = max(1, sum(token in DIGITS for token in tokens[: tokens.index(".") if "." in tokens else mark]))
        power = value.adjusted() // step * step if value else 0
        # Rounding may carry into another digit, as in 9.999.
        precision = sum(token in DIGITS for token in tokens[:mark]) - step
        if value.scaleb(-power).quantize(Decimal(1).scaleb(-precision), context=EXACT) >= 10**step:
            power += step
        sign = "-" if power < 0 else tokens[mark][1].strip("-")
        exponent = _whole(str(abs(power)), tokens[mark + 1 :])
        return _number(value.scaleb(-power), tokens[:mark]) + tokens[mark][0] + sign + exponent
    point = tokens.index(".") if "." in tokens else len(tokens)
    last_whole = max((place for place in places if place < point), default=-1)
    grouped = "," in tokens[places[0] : max(0, last_whole)]
    # Each comma straight after the digits divides by a thousand.
    thousands = next((count for count, token in enumerate([*tokens[places[-1] + 1 :], ""]) if token != ","), 0)
    before, after = ([token for token in part if token != ","] for part in (tokens[:point], tokens[point + 1 :]))
    decimals = [token for token in after if token in DIGITS]
    rounded = value.scaleb(-3 * thousands).quantize(Decimal(1).scaleb(-len(decimals)), context=EXACT)
    whole, _, part = f"{rounded:f}".partition(".")
    digits = iter(part.rstrip("0"))
    tail = "".join(next(digits, PADDING[token]) if token in DIGITS else literal(token) for token in after)
    # Programs differ on a point with only empty # places after it.
    has_point = "." in tokens and (part.strip("0") or set(decimals) != {"#"})
    return _whole(whole, before, grouped) + "." * bool(has_point) + tail


def _whole(digits: str, tokens: Tokens, grouped: bool = False) -> str:
    """Format the integer part. Digits fill their places from the right, and the first takes all that are left."""
    places = [index for index, token in enumerate(tokens) if token in DIGITS]
    left = digits.lstrip("0")
    parts = [PADDING[token] if token in DIGITS else literal(token) for token in tokens]
    if grouped:
        left = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", left.zfill(tokens.count("0")))
        parts = ["" if token in DIGITS else part for token, part in zip(tokens, parts, strict=True)]
        places = places[:1]
    for place in reversed(places):
        taken = left if place == places[0] else left[-1:]
        left, parts[place] = left.removesuffix(taken), taken or parts[place]
    return "".join(parts) + left


def _fraction(value: Decimal, tokens: Tokens, first: int) -> str:
    slash = tokens.index("/", first)
    below = re.split(r"[^\d#?]", "".join(tokens[slash + 1 :]))[0]
    if "0" in tokens[first:slash] or "," in tokens:
        raise ValueError("a padded or grouped fraction")
    mixed = any(token not in DIGITS for token in tokens[first:slash])
    if below.isdecimal() and int(below):
        numerator, denominator = round(value * int(below)), int(below)
    else:
        numerator, denominator = Fraction(value).limit_denominator(max(1, 10 ** len(below) - 1)).as_integer_ratio()
    whole, numerator = divmod(numerator, denominator) if mixed else (0, numerator)
    text = f"{whole or ''} {numerator}/{denominator}" if numerator or not mixed else str(whole)
    return "".join([*map(literal, tokens[:first]), text.strip(), *map(literal, tokens[slash + 1 + len(below) :])])

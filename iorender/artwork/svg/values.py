"""CSS values as tokens: lists, quantities with their units, calc() and var()."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from iorender.artwork.svg.errors import UndrawableError, undrawable
from iorender.core.css import Token, keyword, significant, split_commas, written

Units = Mapping[str, float]
"""What one of each allowed unit is worth. A bare number's unit is "", and a percentage's is "%"."""

PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "q": 96 / 101.6}
RATIOS = {"": 1, "%": 0.01}
DEFAULT_FONT_SIZE = 16.0
# These depend on the font. The shares of an em are what CSS says to assume without one.
EMS_IN = {"em": 1, "ex": 0.5, "ch": 0.5, "ic": 1}
UNKNOWN_LENGTHS = {"lh", "rlh", "cap", "rcap", "cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"}
MATH: dict[str, Callable[..., float]] = {
    "calc": lambda value: value,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "clamp": lambda least, value, most: max(least, min(value, most)),
    "abs": abs,
}
LONGEST_VALUE = 100_000


class Context(NamedTuple):
    """What relative values are measured against."""

    page: tuple[float, float]
    viewport: tuple[float, float]
    font_size: float = DEFAULT_FONT_SIZE
    root_font_size: float = DEFAULT_FONT_SIZE
    colour: str = "currentColor"
    dark: bool = False
    """Whether `color-scheme` allows nothing but dark."""

    def lengths(self, whole: float) -> Units:
        """Return each unit of length in pixels. `whole` is the length that 100% stands for."""
        width, height = (side / 100 for side in self.page)
        of_page = {"w": width, "i": width, "h": height, "b": height}
        of_page |= {"min": min(width, height), "max": max(width, height)}
        return {
            **PIXELS_IN,
            **{unit: share * self.font_size for unit, share in EMS_IN.items()},
            **{f"r{unit}": share * self.root_font_size for unit, share in EMS_IN.items()},
            **{f"{kind}v{unit}": size for unit, size in of_page.items() for kind in ("", "s", "l", "d")},
            "%": whole / 100,
        }

    def side(self, key: str) -> float:
        """Return the length that 100% stands for in this attribute."""
        if key in ("x", "cx", "rx", "fx", "dx", "x1", "x2", "width", "refX", "markerWidth"):
            return self.viewport[0]
        if key in ("y", "cy", "ry", "fy", "dy", "y1", "y2", "height", "refY", "markerHeight"):
            return self.viewport[1]
        return math.hypot(*self.viewport) / math.sqrt(2)


def tokens(text: str) -> list[Token]:
    import tinycss2

    return significant(tinycss2.parse_component_value_list(text))


def function_name(token: Token) -> str:
    return str(token.lower_name) if token.type == "function" else ""


def url(token: Token) -> str | None:
    if token.type == "url":
        return str(token.value)
    if function_name(token) == "url" and token.arguments and significant(token.arguments)[0].type == "string":
        return str(significant(token.arguments)[0].value)
    return None


def number_text(value: float) -> str:
    return f"{value:.9g}"


def quantity(token: Token, units: Units) -> float:
    """Return the value of a number, dimension or calc(). Raises ValueError where a browser would ignore it."""
    if token.type == "function":
        if token.lower_name not in MATH:
            raise undrawable(token.serialize(), "write the number in")
        try:
            terms = (_sum(group, {**units, "": 1}) for group in split_commas(token.arguments))
            return MATH[token.lower_name](*terms)
        except (TypeError, ZeroDivisionError):
            raise ValueError(token.serialize()) from None
    unit = {"number": "", "percentage": "%"}.get(token.type, getattr(token, "lower_unit", "?"))
    if unit in UNKNOWN_LENGTHS:
        raise undrawable(f"the length {token.serialize()}", "write it in pixels")
    if unit == "" and token.value == 0:
        return 0.0
    if unit not in units or not math.isfinite(token.value):
        raise ValueError(token.serialize())
    return float(token.value * units[unit])


def _sum(expression: Sequence[Token], units: Units) -> float:
    def operand(token: Token) -> float:
        if token.type == "ident":
            return math.pi if keyword(token) == "pi" else quantity(token, units)
        return _sum(significant(token.content), units) if token.type == "() block" else quantity(token, units)

    if len(expression) % 2 == 0:
        raise ValueError(written(expression))
    terms = [operand(expression[0])]
    for operator, value in zip(expression[1::2], map(operand, expression[2::2]), strict=True):
        if operator in ("+", "-"):
            terms.append(value if operator == "+" else -value)
        elif operator in ("*", "/"):
            terms[-1] *= value if operator == "*" else 1 / value
        else:
            raise ValueError(written(expression))
    return sum(terms)


def substitute(text: str, look_up: Callable[[str], str | None]) -> str:
    """Return the text with each var() replaced by its variable's value, or else by its fallback."""
    if "var(" not in text.lower():
        return text
    import tinycss2

    def replaced(token: Token) -> str:
        if token.type == "() block":
            return f"({joined(token.content)})"
        if token.type != "function":
            return str(token.serialize())
        if token.lower_name != "var":
            return f"{token.name}({joined(token.arguments)})"
        if (value := look_up(written(split_commas(token.arguments)[0]))) is not None:
            return f" {value} "
        if "," in token.arguments:
            return f" {joined(token.arguments[token.arguments.index(',') + 1 :])} "
        raise UndrawableError(f"uses {token.serialize()}, which it never sets; write the value in, or add a fallback")

    def joined(some: Sequence[Token]) -> str:
        if len(result := "".join(map(replaced, some))) > LONGEST_VALUE:
            raise UndrawableError("has CSS variables that never come to a value; write the value in")
        return result

    return joined(tinycss2.parse_component_value_list(text)).strip()

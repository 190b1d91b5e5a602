"""Whether @media and @supports rules apply: to a still, light page on a screen, as large as the picture says it is."""

import operator
from collections.abc import Callable, Sequence

from iorender.artwork.svg.errors import undrawable
from iorender.artwork.svg.values import Context, quantity
from iorender.core.css import Token, keyword, significant, split_commas, written

SCREEN = {
    "prefers-color-scheme": "light",
    "prefers-reduced-motion": "no-preference",
    "prefers-reduced-transparency": "no-preference",
    "prefers-contrast": "no-preference",
    "forced-colors": "none",
    "inverted-colors": "none",
    "color-gamut": "srgb",
    "dynamic-range": "standard",
    "scripting": "none",
    **dict.fromkeys(("hover", "any-hover"), "hover"),
    **dict.fromkeys(("pointer", "any-pointer"), "fine"),
}
DOTS_PER_PIXEL = {"dppx": 1, "x": 1, "dpi": 1 / 96, "dpcm": 2.54 / 96}
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}


def media_applies(queries: Sequence[Token], context: Context) -> bool:
    try:
        return any(_holds(query, lambda test: _feature(test, context)) for query in split_commas(queries))
    except (ValueError, IndexError):
        raise undrawable(f"@media {written(significant(queries))}", "take the condition out") from None


def supported(condition: Sequence[Token]) -> bool:
    """Whether an @supports condition holds. Chromium is taken to support all but other browsers' prefixes."""
    return _holds(significant(condition), lambda test: not written(test).startswith(("-moz-", "-ms-", "-o-")))


def _holds(condition: Sequence[Token], passes: Callable[[Sequence[Token]], bool]) -> bool:
    words = [keyword(token) for token in condition]
    if words[:1] == ["not"]:
        return not _holds(condition[1:], passes)
    results = []
    for token, word in zip(condition, words, strict=True):
        if token.type == "() block" and (inner := significant(token.content)):
            nested = inner[0].type == "() block" or keyword(inner[0]) == "not"
            results.append(_holds(inner, passes) if nested else passes(inner))
        elif word not in ("and", "or", "only"):
            results.append(word in ("all", "screen") or token.type == "function")
    return any(results) if "or" in words else all(results)


def _feature(test: Sequence[Token], context: Context) -> bool:
    width, height = context.page
    words = SCREEN | {"orientation": "landscape" if width > height else "portrait"}
    numbers = {"width": width, "height": height, "aspect-ratio": width / height, "color": 8, "monochrome": 0}
    numbers |= {"resolution": 1, "device-pixel-ratio": 1}
    name = keyword(test[0]).removeprefix("-webkit-")
    if name in words:
        return keyword(test[-1]) == words[name] if len(test) > 1 else words[name] not in ("none", "no-preference")
    if name.startswith("-") or "--" in name:
        return False
    if len(test) == 1:
        return bool(numbers.get(name))

    values: list[float] = []
    signs = [""]
    for token in test:
        if token.type == "literal":
            signs[-1] += token.value
            continue
        feature = keyword(token).removeprefix("-webkit-").removeprefix("min-").removeprefix("max-")
        value = numbers[feature] if feature in numbers else quantity(token, {**context.lengths(0), **DOTS_PER_PIXEL})
        if signs[-1] == "/":
            values[-1], signs[-1] = values[-1] / (value or 1), ""
        else:
            values.append(value)
            signs.append("")
    colon = {"min-": ">=", "max-": "<="}.get(name[:4], "=")
    steps = zip(values, signs[1:-1], values[1:], strict=False)
    return all(COMPARISONS.get(sign, COMPARISONS[colon])(left, right) for left, sign, right in steps)

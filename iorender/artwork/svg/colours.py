"""CSS colours, from tokens to sRGB hex."""

from collections.abc import Sequence

from iorender.artwork.svg.errors import undrawable
from iorender.artwork.svg.values import MATH, RATIOS, Context, function_name, number_text, quantity
from iorender.core.colour import parse_colour
from iorender.core.css import Token, keyword, significant, split_commas

# As on a light page in Chromium.
SYSTEM_COLOURS = {
    **dict.fromkeys(("canvastext", "windowtext", "buttontext", "fieldtext", "menutext", "infotext"), "#000000"),
    **dict.fromkeys(("canvas", "window", "field", "menu", "background", "infobackground"), "#ffffff"),
    "buttonface": "#efefef",
    "graytext": "#808080",
    "linktext": "#0000ee",
}
# coloraide's names for the spaces that CSS mixes in, where they differ.
SPACES = {"xyz": "xyz-d65"}


def colour(token: Token, context: Context) -> str:
    """Return a colour as hex, or "currentColor". Raises ValueError for nonsense, which a browser ignores."""
    if keyword(token) == "currentcolor":
        return "currentColor"
    if function_name(token) == "light-dark":
        (light,), (dark,) = split_commas(token.arguments)
        return colour(dark if context.dark else light, context)
    if token.type == "hash" and len(token.value) in (3, 4):
        return str(parse_colour("".join(digit * 2 for digit in token.value)))
    if function_name(token) == "rgb" and (levels := _integer_rgb(token.arguments)):
        return "#" + levels.hex()
    text = _absolute(token, context)
    try:
        return str(parse_colour(text))
    except ValueError:
        if token.type == "function":
            raise undrawable(f"the colour {token.serialize()}", "write it as hex") from None
        raise


def _integer_rgb(arguments: Sequence[Token]) -> bytes | None:
    """Return the levels of an rgb() of three integers. This commonest form is not worth importing coloraide for."""
    levels = [getattr(token, "int_value", None) if token.type == "number" else None for token in arguments]
    whole = [level for level in levels if level is not None and 0 <= level < 256]
    return bytes(whole) if len(whole) == len([token for token in significant(arguments) if token != ","]) == 3 else None


def _absolute(token: Token, context: Context) -> str:
    """Return the colour as coloraide reads it, not yet clipped to sRGB."""
    name = function_name(token)
    if keyword(token) == "currentcolor":
        if context.colour == "currentColor":
            raise undrawable("a mix with currentColor", "set `color`, or write the colour as hex")
        return context.colour
    if token.type == "ident":
        # parse_colour would take hex without its #, which CSS does not.
        if set(keyword(token)) <= set("0123456789abcdef"):
            raise ValueError(token.value)
        return SYSTEM_COLOURS.get(keyword(token), keyword(token))
    if token.type == "hash":
        return f"#{token.value}"
    if name == "light-dark":
        return _absolute(split_commas(token.arguments)[context.dark][0], context)
    if name == "color-mix":
        try:
            return _mixed(split_commas(token.arguments), context)
        except (ValueError, LookupError, ZeroDivisionError):
            raise undrawable(f"the colour {token.serialize()}", "write it as hex") from None
    if not name:
        raise ValueError(token.serialize())
    return f"{name}({''.join(map(_computed, token.arguments)).strip()})"


def _computed(argument: Token) -> str:
    if function_name(argument) not in MATH:
        return str(argument.serialize())
    try:
        return number_text(quantity(argument, {"%": 1})) + "%" * ("%" in argument.serialize())
    except ValueError:
        return str(argument.serialize())


def _mixed(groups: list[list[Token]], context: Context) -> str:
    from coloraide import Color

    method = [keyword(token) for token in groups.pop(0)] if keyword(groups[0][0]) == "in" else ["in", "oklab"]
    colours, shares = [], []
    for group in groups:
        amounts = [token for token in group if token.type == "percentage" or function_name(token) in MATH]
        (named,) = (token for token in group if token not in amounts)
        colours.append(Color(_absolute(named, context)))
        shares.append(quantity(amounts[0], RATIOS) if amounts else None)
    first, second = shares
    first = first if first is not None else 0.5 if second is None else 1 - second
    second = second if second is not None else 1 - first
    _, space, hue, *_ = *method, "shorter"
    mixed = colours[0].mix(colours[1], second / (first + second), space=SPACES.get(space, space), hue=hue)
    mixed["alpha"] *= min(1, first + second)
    return str(mixed.to_string(color=True, fit=False, precision=9))

"""One declaration at a time: in the plain terms that resvg knows, ignored as a browser would, or refused."""

import re
from collections.abc import Sequence
from functools import lru_cache

from iorender.artwork.svg.colours import colour
from iorender.artwork.svg.errors import undrawable
from iorender.artwork.svg.references import fragment
from iorender.artwork.svg.values import (
    DEFAULT_FONT_SIZE,
    RATIOS,
    Context,
    function_name,
    number_text,
    quantity,
    tokens,
    url,
)
from iorender.artwork.svg.vocabulary import MARKERS
from iorender.core.css import Token, keyword, significant, split_commas, written

BLEND_MODES = "multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion"
BASELINES = "middle central alphabetic ideographic hanging mathematical text-before-edge text-after-edge"
# The values that Chromium takes, the initial one first.
KEYWORDS = {
    "fill-rule": "nonzero evenodd",
    "clip-rule": "nonzero evenodd",
    "stroke-linecap": "butt round square",
    "stroke-linejoin": "miter round bevel",
    "visibility": "visible hidden collapse",
    "overflow": "visible hidden scroll auto clip",
    "isolation": "auto isolate",
    "mix-blend-mode": f"normal {BLEND_MODES} hue saturation color luminosity plus-lighter",
    "mask-type": "luminance alpha",
    "vector-effect": "none non-scaling-stroke",
    "transform-box": "view-box fill-box stroke-box content-box border-box",
    "color-interpolation": "sRGB linearRGB auto",
    "color-interpolation-filters": "linearRGB sRGB auto",
    "shape-rendering": "auto optimizeSpeed crispEdges geometricPrecision",
    "image-rendering": "auto optimizeSpeed optimizeQuality pixelated crisp-edges",
    "text-anchor": "start middle end",
    "dominant-baseline": f"auto {BASELINES}",
    "alignment-baseline": f"auto baseline before-edge after-edge {BASELINES}",
    "writing-mode": "horizontal-tb vertical-rl vertical-lr lr lr-tb rl rl-tb tb tb-rl",
    "direction": "ltr rtl",
    "text-transform": "none uppercase lowercase capitalize",
    "white-space": "normal nowrap pre pre-wrap pre-line break-spaces",
    "font-kerning": "auto normal none",
}
# Only text that is drawn can tell whether these matter: Inkscape leaves them on outlined letters too.
TEXT_ONLY = {
    **dict.fromkeys(("font-variant", "font-feature-settings", "font-variation-settings", "unicode-bidi"), "normal"),
    **dict.fromkeys(("font-variant-caps", "font-variant-numeric", "font-variant-position"), "normal"),
    **dict.fromkeys(("font-size-adjust", "text-shadow"), "none"),
    "font-stretch": "normal",
    "text-orientation": "mixed",
}
TRANSFORMS = ("translate", "rotate", "scale", "transform")
INITIAL = {
    **{key: values.split()[0] for key, values in KEYWORDS.items()},
    **TEXT_ONLY,
    **dict.fromkeys(("fill", "color", "stop-color", "flood-color"), "#000000"),
    **dict.fromkeys(("stroke", "stroke-dasharray", "clip-path", "mask", "filter", *MARKERS, *TRANSFORMS), "none"),
    **dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity", "stop-opacity", "flood-opacity"), "1"),
    **dict.fromkeys(("stroke-dashoffset", "letter-spacing", "word-spacing", "baseline-shift"), "0"),
    "stroke-width": "1",
    "stroke-miterlimit": "4",
    "lighting-color": "#ffffff",
    "background-color": "#00000000",
    "paint-order": "normal",
    "display": "inline",
    "transform-origin": "0 0",
    "text-decoration": "none",
    "font-family": "sans-serif",
    "font-size": "16",
    "font-weight": "400",
    "font-style": "normal",
}
NOT_INHERITED = {
    *("opacity", "stop-color", "stop-opacity", "flood-color", "flood-opacity", "lighting-color", "background-color"),
    *("clip-path", "mask", "mask-type", "filter", "display", "overflow", "isolation", "mix-blend-mode"),
    *("vector-effect", "transform-box", "transform-origin", *TRANSFORMS),
    *("alignment-baseline", "baseline-shift", "text-decoration", "unicode-bidi"),
}
LENGTH_ATTRIBUTES = {
    *("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2", "fx", "fy", "fr", "dx", "dy"),
    *("refX", "refY", "markerWidth", "markerHeight", "startOffset", "textLength"),
}
NEVER_NEGATIVE = {"stroke-width", "stroke-dasharray", "width", "height", "r", "rx", "ry"}
LENGTH_LISTS = {"stroke-dasharray", "x", "y", "dx", "dy"}
ALIASES = {"mask-image": "mask", "text-decoration-line": "text-decoration", "white-space-collapse": "white-space"}
SHORTHANDS = {
    "marker": MARKERS,
    "font": ("font-style", "font-variant", "font-weight", "font-size", "font-family"),
    "background": ("background-color",),
}
# What Chromium draws and resvg does not, each with the values that change nothing.
NOT_DRAWN = {
    **dict.fromkeys(("offset-path", "mask-box-image", "mask-border", "box-reflect"), "none"),
    **dict.fromkeys(("outline", "outline-style"), "none 0 0px"),
    "mask-mode": "match-source",
    "mask-composite": "add source-over",
    "all": "",
}
# These draw only on the outermost <svg>, which is a box on a page.
NOT_DRAWN_ON_PAGE = {
    **dict.fromkeys(("border", "border-style", "border-radius", "padding", "box-shadow"), "none 0 0px"),
    "background-image": "none",
}
FONT_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "large": 18, "x-large": 24, "xx-large": 32, "xxx-large": 48}
FONT_WEIGHTS = {"normal": "400", "bold": "700", "bolder": "bolder", "lighter": "lighter"}
CSS_WIDE = {"inherit", "initial", "unset", "revert", "revert-layer"}
# Most files hold only values as plain as these, and load without importing a CSS parser.
PLAIN_NUMBER = re.compile(r"-?\d*\.?\d+")
PLAIN_PAINT = re.compile(r"none|#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}|url\(#[\w-]+\)", re.ASCII)


def property_name(key: str) -> str:
    return ALIASES.get(key.removeprefix("-webkit-"), key.removeprefix("-webkit-"))


def check_drawable(key: str, value: str, on_page: bool) -> None:
    harmless = NOT_DRAWN.get(key, NOT_DRAWN_ON_PAGE.get(key) if on_page else None)
    if harmless is None or (value.lower() in CSS_WIDE and key != "all"):
        return
    if not any(
        token.serialize().lower() in harmless.split() for token in tokens(value)[: 1 if key == "padding" else 3]
    ):
        raise undrawable(f"{key}: {value}")


@lru_cache(maxsize=4096)
def settled(key: str, value: str, context: Context) -> dict[str, str]:
    """Return the longhands that a declaration sets, or none where a browser would ignore it."""
    if (word := value.strip().lower()) in CSS_WIDE:
        return dict.fromkeys(SHORTHANDS.get(key, (key,)), word)
    if _is_plain(key, value):
        return {key: value}
    try:
        given = tokens(value)
        if key == "font":
            return _font(given, context)
        if key == "background":
            return _background(given, context)
        if key == "marker":
            return dict.fromkeys(MARKERS, _value(MARKERS[0], given, context))
        return {key: _value(key, given, context)} if given else {}
    except (ValueError, IndexError):
        return {}


def _is_plain(key: str, value: str) -> bool:
    if key in ("fill", "stroke") or (key.endswith("color") and value.startswith("#")):
        return PLAIN_PAINT.fullmatch(value) is not None
    if key in LENGTH_ATTRIBUTES or key.endswith("opacity") or key in ("stroke-width", "stroke-miterlimit"):
        return PLAIN_NUMBER.fullmatch(value) is not None and not (value[0] == "-" and key in NEVER_NEGATIVE)
    return value in KEYWORDS.get(key, "").split()


def _value(key: str, given: Sequence[Token], context: Context) -> str:
    word = keyword(given[0]) if len(given) == 1 else ""
    if key in KEYWORDS:
        spellings = {value.lower(): value for value in KEYWORDS[key].split()}
        if (word := {"preserve": "pre"}.get(word, word)) not in spellings:
            raise ValueError(key)
        return spellings[word]
    if key in ("fill", "stroke"):
        return _paint(given, context)
    if key.endswith("color"):
        return _colour(given, context)
    if key.endswith("opacity") or key == "stroke-miterlimit":
        (only,) = given
        return number_text(quantity(only, RATIOS))
    if key in ("clip-path", "mask", *MARKERS):
        return _link(key, given)
    if key == "font-size":
        return number_text(_font_size(given, context))
    if key == "font-weight":
        return FONT_WEIGHTS.get(word) or number_text(quantity(given[0], {"": 1}))
    if key == "font-style":
        return "italic" if keyword(given[0]) in ("italic", "oblique") else "normal"
    if key == "font-family":
        return _families(given)
    if key == "d":
        return "" if word == "none" else str(significant(getattr(given[0], "arguments", []))[0].value)
    if key in LENGTH_ATTRIBUTES or key.startswith("stroke-") or key.endswith("-spacing") or key == "baseline-shift":
        return _lengths(key, given, context)
    if key in ("display", "paint-order", "text-decoration"):
        return written(given).lower()
    return written(given)


def _colour(given: Sequence[Token], context: Context) -> str:
    # Inkscape may add the colour in a print profile, after the sRGB one.
    (only,) = (token for token in given if function_name(token) != "icc-color")
    return colour(only, context)


def _paint(given: Sequence[Token], context: Context) -> str:
    if (link := url(given[0])) is not None:
        return f"url({fragment(link)}) {_paint(given[1:], context) if given[1:] else ''}".strip()
    if len(given) == 1 and keyword(given[0]) in ("none", "context-fill", "context-stroke"):
        return keyword(given[0])
    if function_name(given[0]).endswith("gradient"):
        raise ValueError("a CSS gradient is no paint")
    return _colour(given, context)


def _link(key: str, given: Sequence[Token]) -> str:
    if len(given) == 1 and (link := url(given[0])) is not None:
        return f"url({fragment(link)})"
    if len(given) == 1 and keyword(given[0]) == "none":
        return "none"
    if key in MARKERS or not any(token.type in ("function", "url") or "-box" in keyword(token) for token in given):
        raise ValueError(key)
    raise undrawable(f"{key}: {written(given)}")


def _lengths(key: str, given: Sequence[Token], context: Context) -> str:
    word = keyword(given[0])
    if (key, word) in (("stroke-dasharray", "none"), ("baseline-shift", "sub"), ("baseline-shift", "super")):
        return word
    if word == "auto" and key in ("width", "height", "rx", "ry"):
        return ""
    if word in ("normal", "baseline") and INITIAL.get(key) == "0":
        return "0"
    of_font = key.endswith("-spacing") or key == "baseline-shift"
    units = context.lengths(context.font_size if of_font else context.side(key))
    lengths = [token for token in given if token != ","]
    sizes = [quantity(token, units) for token in lengths]
    if (len(sizes) > 1 and key not in LENGTH_LISTS) or (key in NEVER_NEGATIVE and min(sizes) < 0):
        raise ValueError(key)
    # What a bare percentage is of depends on the element's units, which resvg knows.
    return " ".join(
        f"{number_text(token.value)}%" if token.type == "percentage" and not of_font else number_text(size)
        for token, size in zip(lengths, sizes, strict=True)
    )


def _font_size(given: Sequence[Token], context: Context) -> float:
    (only,) = given
    named = {**FONT_SIZES, "medium": DEFAULT_FONT_SIZE}
    named |= {"larger": context.font_size * 1.2, "smaller": context.font_size / 1.2}
    if (size := named.get(keyword(only)) or quantity(only, context.lengths(context.font_size))) < 0:
        raise ValueError("a negative size")
    return size


def family_names(given: Sequence[Token]) -> list[str]:
    return [
        " ".join(token.value if token.type in ("ident", "string") else token.serialize() for token in family)
        for family in split_commas(given)
        if family
    ]


def _families(given: Sequence[Token]) -> str:
    from tinycss2.serializer import serialize_string_value

    return ",".join(f'"{serialize_string_value(name)}"' for name in family_names(given))


def _font(given: Sequence[Token], context: Context) -> dict[str, str]:
    font = {key: INITIAL[key] for key in SHORTHANDS["font"]}
    for index, token in enumerate(given):
        word = keyword(token)
        if word in ("italic", "oblique"):
            font["font-style"] = "italic"
        elif word == "small-caps":
            font["font-variant"] = word
        elif word in ("bold", "bolder", "lighter") or (token.type == "number" and token.value):
            font["font-weight"] = _value("font-weight", [token], context)
        elif word != "normal" and not word.endswith(("condensed", "expanded")):
            families = given[index + 3 :] if given[index + 1] == "/" else given[index + 1 :]
            return font | {"font-size": number_text(_font_size([token], context)), "font-family": _families(families)}
    raise ValueError("no size")


def _background(given: Sequence[Token], context: Context) -> dict[str, str]:
    if any(url(token) is not None or function_name(token).endswith("gradient") for token in given):
        raise undrawable(f"background: {written(given)}", "draw it as a rectangle")
    colours = (settled("background-color", token.serialize(), context) for token in given)
    return next(filter(None, colours), {"background-color": INITIAL["background-color"]})

"""CSS's linear-gradient() and radial-gradient(), read from text."""

from dataclasses import dataclass
from typing import NamedTuple

from iorender.core.colour import Colour, parse_colour
from iorender.core.css import DEGREES_IN, Token, keyword, split_commas, written

MOST_STOPS = 64
LONGEST_TEXT = 4_000
FARTHEST = 1e6
SIDES = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}
SHAPES = ("circle", "ellipse")
EXTENTS = ("closest-side", "closest-corner", "farthest-side", "farthest-corner")
LINEAR_EXAMPLE = "linear-gradient(135deg, #0f172a, #4338ca 80%)"
RADIAL_EXAMPLE = "radial-gradient(circle at 30% 20%, #4338ca, #0f172a)"

Tokens = list[Token]


class Length(NamedTuple):
    share: float
    pixels: float = 0

    def of(self, whole: float) -> float:
        return self.share * whole + self.pixels


MIDDLE = Length(0.5)


class Stop(NamedTuple):
    colour: Colour | None
    """None for a hint: the place where its neighbours are mixed evenly."""
    position: Length | None


@dataclass(frozen=True)
class Linear:
    degrees: float = 180
    """Clockwise from pointing up."""
    towards: tuple[int, int] | None = None
    """The side or corner that it runs to, in place of an angle."""


@dataclass(frozen=True)
class Radial:
    circle: bool
    extent: str
    radii: tuple[Length, ...]
    """If given, in place of the extent."""
    centre: tuple[Length, Length]


@dataclass(frozen=True)
class CssGradient:
    text: str
    shape: Linear | Radial
    stops: tuple[Stop, ...]

    def __str__(self) -> str:
        return self.text


def parse_gradient(text: str) -> CssGradient:
    """Parse one linear-gradient() or radial-gradient(). Raises ValueError."""
    import tinycss2

    text = text.strip().removesuffix(";")
    if len(text) > LONGEST_TEXT or text.count("(") > 2 * MOST_STOPS:
        raise ValueError(f"the gradient is past the limit of {MOST_STOPS} colours or {LONGEST_TEXT:,} characters")
    function = tinycss2.parse_one_component_value(text, skip_comments=True)
    if function.type != "function" or function.lower_name not in ("linear-gradient", "radial-gradient"):
        raise ValueError(f'"{text}" is not one linear or radial gradient; write one such as {LINEAR_EXAMPLE}')
    radial = function.lower_name == "radial-gradient"
    arguments = split_commas(function.arguments)
    try:
        opening = arguments.pop(0) if arguments[0] and _opens_geometry(arguments[0][0]) else []
        shape = _radial(opening) if radial else _linear(opening)
        return CssGradient(text, shape, _stops(arguments))
    except ValueError as error:
        example = "" if ";" in str(error) else f"; write one such as {RADIAL_EXAMPLE if radial else LINEAR_EXAMPLE}"
        raise ValueError(f"in the gradient, {error}{example}") from None


def _opens_geometry(token: Token) -> bool:
    return _is_number(token) or keyword(token) in ("to", "at", "in", *SHAPES, *EXTENTS, *SIDES)


def _linear(tokens: Tokens) -> Linear:
    if not tokens:
        return Linear()
    first, *sides = tokens
    if not sides and first.type == "dimension" and first.lower_unit in DEGREES_IN and abs(first.value) < FARTHEST:
        return Linear(first.value * DEGREES_IN[first.lower_unit])
    if not sides and first.type == "number" and first.value == 0:
        return Linear(0)
    steps = [SIDES.get(keyword(side), (0, 0)) for side in sides]
    across, down = sum(step[0] for step in steps), sum(step[1] for step in steps)
    if keyword(first) != "to" or not sides or bool(across) + bool(down) != len(sides):
        raise ValueError(f'"{written(tokens)}" is not a direction')
    return Linear(towards=(across, down))


def _radial(tokens: Tokens) -> Radial:
    at = next((index for index, token in enumerate(tokens) if keyword(token) == "at"), len(tokens))
    words = [keyword(token) for token in tokens[:at] if not _is_number(token)]
    radii = tuple(_length(token) for token in tokens[:at] if _is_number(token))
    shapes, extents = ([word for word in words if word in known] for known in (SHAPES, EXTENTS))
    circle = shapes == ["circle"] or (not shapes and len(radii) == 1)
    sized = not extents and len(radii) == 2 - circle and min(map(min, radii)) >= 0 and not (circle and radii[0].share)
    if len(shapes[:1] + extents[:1]) != len(words) or (radii and not sized):
        raise ValueError(f'"{written(tokens[:at])}" is not a shape and size')
    centre = _position(tokens[at + 1 :]) if at < len(tokens) else (MIDDLE, MIDDLE)
    return Radial(circle, extents[0] if extents else "farthest-corner", radii, centre)


def _position(tokens: Tokens) -> tuple[Length, Length]:
    """Parse a centre: one or two keywords or lengths, or two sides that each have an offset."""
    step = 2 if len(tokens) == 4 else 1
    places = [tokens[index : index + step] for index in range(0, len(tokens), step)]
    words = [keyword(place[0]) for place in places]
    mistake = ValueError(f'"at {written(tokens)}" is not a position')
    if len(places) not in (1, 2):
        raise mistake
    swapped = words[0] in ("top", "bottom") or words[1:] in (["left"], ["right"])
    centre = [MIDDLE, MIDDLE]
    for axis, word, place in zip((1, 0) if swapped else (0, 1), words, places, strict=False):
        if side := SIDES.get(word, (0, 0))[axis]:
            offset = _length(place[1]) if step == 2 else Length(0)
            centre[axis] = offset if side < 0 else Length(1 - offset.share, -offset.pixels)
        elif step == 2 or word not in ("", "center"):
            raise mistake
        elif not word:
            centre[axis] = _length(place[0])
    return centre[0], centre[1]


def _stops(arguments: list[Tokens]) -> tuple[Stop, ...]:
    stops = []
    for tokens in arguments:
        positions = [_length(token) for token in tokens if _is_number(token)]
        colours = [token.serialize() for token in tokens if not _is_number(token)]
        if not tokens or len(colours) > 1 or len(positions) > 1 + len(colours):
            raise ValueError(f'"{written(tokens)}" is not a colour and its position')
        colour = parse_colour(colours[0]) if colours else None
        stops += [Stop(colour, position) for position in positions] or [Stop(colour, None)]
    kinds = "".join("c" if stop.colour else "h" for stop in stops)
    if kinds.count("c") < 2:
        raise ValueError("there must be two colours or more")
    if "hh" in f"h{kinds}h":
        raise ValueError("a position with no colour must stand between two colours")
    if len(arguments) > MOST_STOPS:
        raise ValueError(f"{len(arguments)} colours are past the limit of {MOST_STOPS}; use fewer")
    return tuple(stops)


def _length(token: Token) -> Length:
    if _is_number(token) and abs(token.value) < FARTHEST:
        if token.type == "percentage":
            return Length(token.value / 100)
        if token.value == 0 or (token.type == "dimension" and token.lower_unit == "px"):
            return Length(0, token.value)
    raise ValueError(f'"{token.serialize()}" is not a length in % or px')


def _is_number(token: Token) -> bool:
    return token.type in ("number", "percentage", "dimension")

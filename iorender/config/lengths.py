"""A style's lengths, and the shapes of canvas and themes by which its values may vary."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import AfterValidator, BeforeValidator

from iorender.config.values import read_by
from iorender.core.errors import suggest
from iorender.core.geometry import Size

Shape = Literal["strip", "wide", "square", "tall", "tower"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
# The least width over height of each.
LEAST_ASPECTS = (3.4, 1.3, 0.78, 0.38, 0)
THEMES = ("light", "dark")
LONGEST = 10_000


def shape_of(aspect: float) -> Shape:
    return next(shape for shape, least in zip(SHAPES, LEAST_ASPECTS, strict=True) if aspect >= least)


def chosen_for(value: Any, shape: Shape, theme: str) -> Any:
    """Return the value with each table by shape or theme, such as {wide = 3, tall = 4}, as its nearest entry."""
    if isinstance(value, list):
        return [chosen_for(item, shape, theme) for item in value]
    if not isinstance(value, Mapping):
        return value
    if value and value.keys() <= set(THEMES):
        return chosen_for(value.get(theme, next(iter(value.values()))), shape, theme)
    if value and value.keys() <= set(SHAPES):
        nearest = min(value, key=lambda given: (abs(SHAPES.index(given) - SHAPES.index(shape)), SHAPES.index(given)))
        return chosen_for(value[nearest], shape, theme)
    return {key: chosen_for(item, shape, theme) for key, item in value.items()}


def check_table_keys(value: object) -> None:
    """Raise ValueError for a table by shape or theme that `chosen_for` left as it was, as one of its keys is wrong."""
    if isinstance(value, Mapping):
        kind, known = ("theme", THEMES) if value.keys() & THEMES else ("shape", SHAPES)
        if odd := [key for key in value if key not in known]:
            raise ValueError(f'"{odd[0]}" is no {kind}; {suggest(odd[0], known)}')


class Length(NamedTuple):
    number: float
    unit: str = ""

    def pixels(self, page: Size, em: float) -> float:
        """Return it in pixels. A bare number is a percentage of the page's mean side. The caller resolves "%"."""
        if not self.unit:
            return self.number * page.mean_side / 100
        return self.number * {"px": 1, "em": em, "vw": page.width / 100, "vh": page.height / 100}[self.unit]


def _reader(*units: str, signed: bool = False) -> Any:
    def read(value: object) -> Length:
        check_table_keys(value)
        match = re.fullmatch(r"(-?(?:\d+\.?\d*|\.\d+)) ?([a-z%]*)", str(value).strip().lower())
        if not match or match[2] not in ("", *units):
            raise ValueError(f'"{value}" is not a length here; give a number, alone or ending in {", ".join(units)}')
        if not -LONGEST * signed <= float(match[1]) <= LONGEST:
            raise ValueError(f"{value} is out of range; give {-LONGEST * signed:,} to {LONGEST:,}")
        return Length(float(match[1]), match[2])

    return read_by(read)


def _expand_to_four(values: tuple[Length, ...]) -> tuple[Length, ...]:
    """Expand one to four values as CSS does, clockwise from the top."""
    if not 1 <= len(values) <= 4:
        raise ValueError("give one length, or two to four clockwise from the top, as in CSS")
    return tuple(values[index] for index in ((0, 0, 0, 0), (0, 1, 0, 1), (0, 1, 2, 1), (0, 1, 2, 3))[len(values) - 1])


def listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


UNITS = ("px", "em", "vw", "vh")
Distance = Annotated[Length, _reader(*UNITS)]
Extent = Annotated[Length, _reader(*UNITS, "%")]
Sides = Annotated[tuple[Distance, ...], BeforeValidator(listed), AfterValidator(_expand_to_four)]
Corners = Annotated[tuple[Extent, ...], BeforeValidator(listed), AfterValidator(_expand_to_four)]
Offset = Annotated[Length, _reader(*UNITS, "%", signed=True)]
NOTHING = (Length(0),) * 4

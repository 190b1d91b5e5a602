"""Kinds of value, read as people type them."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, GetPydanticSchema, WithJsonSchema
from pydantic_core import core_schema

from iorender.config.file_keys import names_file
from iorender.config.gradient import CssGradient, parse_gradient
from iorender.core.colour import Colour, parse_colour
from iorender.core.geometry import Size

MAX_SIDE = 8192
MAX_SECONDS = 600
MAX_FPS = 120
MAX_TAPS = 10_000
MAX_CHARACTERS = 2_000

BYTE_UNITS = {"": 1, "b": 1, "kb": 1000, "kib": 1024, "mb": 1000**2, "mib": 1024**2}


class Table(BaseModel):
    """A table of a preset."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )


def read_by(read: Callable[[Any], Any], write: Callable[[Any], Any] = str) -> GetPydanticSchema:
    """An annotation for a type that `read` parses from what was typed and `write` serialises."""
    schema = core_schema.no_info_plain_validator_function(
        read, serialization=core_schema.plain_serializer_function_ser_schema(write)
    )
    return GetPydanticSchema(lambda _type, _handler: schema)


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _from_minutes(value: object) -> object:
    """Read 1:30, as a music player shows it, as 90 seconds."""
    found = isinstance(value, str) and re.fullmatch(r"\s*(\d{1,4}):([0-5]\d(?:\.\d+)?)\s*", value)
    return int(found[1]) * 60 + float(found[2]) if found else value


def _web_address(link: str) -> str:
    link = link.strip()
    if not re.match(r"https?://[^/?#\\]", link, re.IGNORECASE):
        raise ValueError("must be an http or https address, such as https://example.com/sale")
    if " " in link or not link.isprintable():
        raise ValueError("holds a space or a line break; write a space as %20")
    return link


def split_list(value: object) -> object:
    """Split at commas and semicolons, except those inside rgb(…)."""
    if isinstance(value, str):
        return [item.strip() for item in re.split(r"[,;](?![^()]*\))", value) if item.strip()]
    return value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _size(value: object) -> Size:
    text = "x".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    match = re.fullmatch(r"\s*(\d{1,9})\s*[x×*,]\s*(\d{1,9})\s*(px)?\s*", text, re.IGNORECASE)
    if not match:
        raise ValueError(f'"{text}" is not a size; write width x height in pixels, such as 1280x720')
    size = Size(int(match[1]), int(match[2]))
    if max(size) > MAX_SIDE:
        raise ValueError(f"{size} is past the limit of {MAX_SIDE} px a side")
    if min(size) < 1:
        raise ValueError(f"{size} has no area; each side needs at least 1 px")
    return size


def read_colour(value: object) -> Colour:
    return value if isinstance(value, Colour) else parse_colour(str(value))


def _background(value: object) -> Colour | CssGradient | str:
    """Read a colour or a gradient. The name of a picture file stays a string."""
    if isinstance(value, CssGradient) or names_file("background", value):
        return value if isinstance(value, CssGradient) else str(value)
    if re.search(r"gradient\s*\(", str(value), re.IGNORECASE):
        return parse_gradient(str(value))
    if str(value).strip().lower().startswith("url("):
        raise ValueError("give the picture's file name alone, without url()")
    return read_colour(value)


def _colour_or(*keywords: str) -> GetPydanticSchema:
    def read(value: object) -> object:
        try:
            return _lower(value) if _lower(value) in keywords else read_colour(value)
        except ValueError as error:
            raise ValueError(f"{error} (it also takes {' or '.join(keywords)})") from None

    return read_by(read)


def _solid(value: object) -> object:
    if isinstance(value, Colour) and not value.alpha:
        raise ValueError("a transparent logo would not show; give a colour, auto or original")
    return value


def _byte_count(value: object) -> int:
    match = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*([a-z]*)\s*", str(value).lower())
    if not match or match[2] not in BYTE_UNITS or Decimal(match[1]) * BYTE_UNITS[match[2]] < 1:
        raise ValueError(f'"{value}" is not a file size; write one such as 128KB (B, KB, KiB, MB or MiB)')
    return int(Decimal(match[1]) * BYTE_UNITS[match[2]])


def _rate(value: object) -> object:
    match = re.fullmatch(r"\s*(\d{1,9})\s*/\s*([1-9]\d{0,8})\s*", value) if isinstance(value, str) else None
    return int(match[1]) / int(match[2]) if match else value


def read_part(value: object) -> str:
    """A part's name: I, O or its number from the left."""
    name = str(value).strip().upper()
    if name in ("I", "O"):
        return name
    if name.isdecimal() and len(name) < 20 and int(name) > 0:
        return str(int(name))
    raise ValueError(f'"{value}" is not a part; use I and O, or numbers from 1 with commas between: 1,3,2')


def read_parts(value: object) -> tuple[str, ...]:
    names = value if isinstance(value, list | tuple) else re.findall(r"\d+|[^\s,;]", str(value))
    if len(names) > MAX_TAPS:
        raise ValueError(f"{len(names):,} taps are past the limit of {MAX_TAPS:,}")
    return tuple(map(read_part, names))


def part_number(name: str) -> int:
    """Return a part's number. I and O are the first and second, so a code may be spelt either way."""
    return {"I": 1, "O": 2}.get(name) or int(name)


AnyCase = BeforeValidator(_lower)
CommaList = BeforeValidator(split_list)
_TEXT = WithJsonSchema({"type": "string"})
_TEXT_OR_NUMBER = WithJsonSchema({"type": ["string", "integer"]})
_TEXT_OR_LIST = WithJsonSchema({"type": ["string", "array"]})

SizeValue = Annotated[Size, read_by(_size), _TEXT]
ColourValue = Annotated[Colour, read_by(read_colour), _TEXT]
Background = Annotated[Colour | CssGradient | str, read_by(_background), _TEXT]
LogoColour = Annotated[
    Colour | Literal["auto", "original"], _colour_or("auto", "original"), AfterValidator(_solid), _TEXT
]
Outline = Annotated[Colour | Literal["none"], _colour_or("none"), _TEXT]
Colours = Annotated[tuple[ColourValue, ...], Field(max_length=64), CommaList, _TEXT_OR_LIST]
ByteCount = Annotated[int, read_by(_byte_count, int), _TEXT_OR_NUMBER]
Part = Annotated[str, read_by(read_part), _TEXT_OR_NUMBER]
Parts = Annotated[tuple[str, ...], read_by(read_parts, ",".join), _TEXT_OR_LIST]
Names = Annotated[tuple[Annotated[str, AnyCase], ...], CommaList, _TEXT_OR_LIST]
OneOrMore = Annotated[tuple[str, ...], BeforeValidator(_listed), _TEXT_OR_LIST]
# A blank is an empty cell of a batch.
FileNames = Annotated[OneOrMore, AfterValidator(lambda names: tuple(filter(str.strip, names)))]
Fonts = FileNames
Rate = Annotated[
    float,
    Field(ge=0.1, le=MAX_FPS),
    BeforeValidator(_rate),
    WithJsonSchema({"type": ["number", "string"], "minimum": 0.1, "maximum": MAX_FPS}),
]
Theme = Annotated[Literal["light", "dark"], AnyCase]
Reveal = Annotated[Literal["rise", "fade", "type", "none"], AnyCase]
Moment = Annotated[float, Field(ge=0, le=MAX_SECONDS)]
TrackTime = Annotated[float, Field(ge=0, le=3600), BeforeValidator(_from_minutes)]
Link = Annotated[str, Field(max_length=MAX_CHARACTERS), AfterValidator(_web_address)]
Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]
Point = tuple[Coordinate, Coordinate]

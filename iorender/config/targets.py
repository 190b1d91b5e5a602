"""A delivery target's table."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from iorender.config.choices import lazy_schema
from iorender.config.slots import PercentBox
from iorender.config.values import MAX_SECONDS, AnyCase, ByteCount, ColourValue, Names, Rate, SizeValue, Table, read_by
from iorender.core.errors import suggest
from iorender.core.registry import FORMATS


def _plain_name(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", name):
        raise ValueError("a target's name becomes a file name, so keep to letters, digits, - and _")
    return name


def _is_deliverable(name: str) -> bool:
    format = FORMATS[name].load()(name)
    return bool(format.animated and format.one_file) or name == "png"


def _target_formats() -> list[str]:
    return list(filter(_is_deliverable, FORMATS))


def _target_format(value: object) -> str:
    name = str(value).strip().lower()
    if name not in FORMATS or not _is_deliverable(name):
        raise ValueError(f'"{value}" is not known; {suggest(name, _target_formats())}')
    return name


TargetName = Annotated[str, AfterValidator(_plain_name), AnyCase]
FormatName = Annotated[str, read_by(_target_format), lazy_schema(lambda: {"type": "string", "enum": _target_formats()})]
Length = Annotated[float, Field(ge=0.1, le=MAX_SECONDS)]


class Limits(Table):
    max_size: ByteCount | None = Field(default=None, description="The largest file.")
    max_size_at: dict[SizeValue, ByteCount] = Field(
        default={}, description="The largest file at certain canvases, in place of max_size."
    )
    min_size: ByteCount | None = Field(default=None, description="The smallest file. An MP4 is padded up to it.")
    sizes: tuple[SizeValue, ...] = Field(default=(), description="The only canvases that it takes. Default: any.")
    max_width: int | None = Field(default=None, ge=2, description="In pixels.")
    max_height: int | None = Field(default=None, ge=2, description="In pixels.")
    max_resolution: SizeValue | None = Field(default=None, description="The largest canvas, landscape or portrait.")
    min_side: int | None = Field(default=None, ge=2, description="The least width and height, in pixels.")
    long_side: int | None = Field(default=None, ge=2, description="What the longer side must be, in pixels.")
    max_aspect: float | None = Field(default=None, ge=1, description="The longer side over the shorter.")
    min_fps: Rate | None = Field(default=None, description="The lowest frame rate.")
    max_fps: Rate | None = Field(default=None, description="The highest frame rate.")
    max_frames: int | None = Field(default=None, ge=1, description="The most frames.")
    max_pixels: int | None = Field(default=None, ge=1, description="The most pixels, over all its frames.")
    min_seconds: Length | None = Field(default=None, description="The shortest play.")
    max_seconds: Length | None = Field(default=None, description="The longest play.")
    stops_within: Length | None = Field(default=None, description="Seconds by which all its plays must be over.")
    repeats_within: Length | None = Field(
        default=None, description="Unless plays is given, it repeats only as often as fits in these seconds."
    )
    usual_plays: int | None = Field(default=None, ge=1, description="The most plays, unless plays is given.")
    closed_gop: bool = Field(default=False, description="No frame may refer to one before its key frame.")
    yuv420p: bool = Field(default=False, description="A video must be 8-bit, with 4:2:0 chroma.")
    square_pixels: bool = Field(default=False, description="A video's pixel aspect must be 1:1.")
    index_first: bool = Field(default=False, description="An MP4's index must come before its frames.")
    no_edit_list: bool = Field(default=False, description="An MP4 must have no edit list.")
    silent: bool = Field(default=False, description="It must have no sound track.")
    no_surround: bool = Field(default=False, description="Its sound must be mono or stereo.")
    max_sample_rate: int | None = Field(default=None, ge=48_000, description="Of its sound, in Hz; 48000 or more.")
    max_sound_kbps: int | None = Field(default=None, ge=128, description="Its sound's bit rate; 128 or more.")


class TargetOptions(Limits):
    format: FormatName = Field(default="gif", description="The format to write.")
    size: SizeValue | None = Field(
        default=None, description="The canvas to lay the scene out on. Default: the preset's."
    )
    transparent: bool = Field(default=False, description="Use a transparent background unless one is given.")
    background: ColourValue | None = Field(
        default=None, description="The page that it is shown on, which is its background unless one is given."
    )
    safe_area: PercentBox | None = Field(
        default=None, description="The box, in percent, that the platform's own controls leave for a layout."
    )
    bordered: bool = Field(default=False, description="A layout needs a border, to stand apart from the site.")
    opens_at_rest: bool = Field(
        default=False, description="The first frame must be the finished picture, even with an intro."
    )
    chat: bool = Field(
        default=False,
        description="An emoji or sticker: the icon or the logo's mark, no words, and a keyline if needed.",
    )
    speed: float = Field(
        default=1, ge=0.1, le=1, description="Slow the motion to this, so that it reads at a low frame rate."
    )
    also: dict[FormatName, Limits] = Field(
        default={}, description="Other formats that it takes, and how their limits differ."
    )
    source: str = Field(default="", description="Where the figures come from.")
    reported: Names = Field(default=(), description="The limits that are second-hand.")

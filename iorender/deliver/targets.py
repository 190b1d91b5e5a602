"""Platforms' limits, and holding a finished file to them."""

import math
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from iorender.config.settings import merged
from iorender.config.targets import Limits, TargetOptions
from iorender.core.clock import exact
from iorender.core.errors import InputError, counted, suggest
from iorender.core.files import describe_bytes
from iorender.core.geometry import Size
from iorender.formats.output import format_named

if TYPE_CHECKING:
    from iorender.formats.readers.media import Media

# GIF's clock ticks in hundredths, so a rate is judged over a few frames and with that much slack.
RATE_WINDOW = 5
CLOCK_SLACK = Fraction(1, 100)
CODECS = {"mp4": "h264", "webm": "vp9", "mov": "prores"}
# An encoder that is asked for a bit rate comes out a few percent over it.
BIT_RATE_SLACK = 1.08

Breach = tuple[str, str]
"""What a file has, and what the target takes instead."""


@dataclass(frozen=True)
class Target:
    name: str
    rules: TargetOptions

    @property
    def formats(self) -> list[str]:
        return [self.rules.format, *self.rules.also]

    def as_format(self, format: str) -> "Target":
        """Return it with the limits that hold for one of its other formats."""
        other = next((limits for name, limits in self.rules.also.items() if name == format), None)
        if other is None:
            return self
        settings = merged(self.rules.model_dump(exclude_unset=True), other.model_dump(exclude_unset=True))
        return Target(self.name, TargetOptions.model_validate(settings | {"format": format, "also": {}}))

    def size_fault(self, size: Size) -> str | None:
        rules = self.rules
        if rules.sizes and size not in rules.sizes:
            return f"{size} is not a size that {self.name} takes; use {', '.join(map(str, rules.sizes))}"
        if size.width > (rules.max_width or size.width):
            return f"{size} is wider than the {rules.max_width} px that {self.name} takes"
        if size.height > (rules.max_height or size.height):
            return f"{size} is taller than the {rules.max_height} px that {self.name} takes"
        if (most := rules.max_resolution) and (max(size) > max(most) or min(size) > min(most)):
            return f"{size} is larger than the {most}, landscape or portrait, that {self.name} takes"
        if min(size) < (rules.min_side or 0):
            return f"{size} is under the {rules.min_side} px a side that {self.name} takes"
        if rules.long_side and max(size) != rules.long_side:
            return f"{size} is not a size that {self.name} takes; make the longer side {rules.long_side} px"
        if rules.max_aspect and max(size) > exact(rules.max_aspect) * min(size):
            return f"{size} is past the {rules.max_aspect:g}:1 shape that {self.name} takes"
        return None

    def keeps_size(self, size: Size) -> bool:
        """Whether a preset's size stands, rather than giving way to the target's usual one."""
        return self.rules.size in (None, size) or size in self.rules.sizes

    def fit(self, size: Size) -> Size:
        """`size` if the target takes it, or else the nearest in shape that it does."""
        rules = self.rules
        if self.size_fault(size) is None:
            return size
        if rules.sizes:
            return rules.sizes[0]
        scale = min((rules.max_width or math.inf) / size.width, (rules.max_height or math.inf) / size.height, 1)
        if most := rules.max_resolution:
            scale = min(scale, max(most) / max(size), min(most) / min(size))
        size = size.scaled(rules.long_side / max(size) if rules.long_side else scale)
        least = math.ceil(max(rules.min_side or 0, max(size) / (rules.max_aspect or math.inf)) / 2) * 2
        return Size(max(size.width, least), max(size.height, least))

    def at_size(self, size: Size) -> "Target":
        """Return it with the `max_size` for this canvas, and `max_frames` lowered to suit `max_pixels`."""
        rules = self.rules
        limits = {"max_size": rules.max_size_at[size]} if size in rules.max_size_at else {}
        if rules.max_pixels:
            most = max(1, rules.max_pixels // (size.width * size.height))
            limits["max_frames"] = min(most, rules.max_frames or most)
        return Target(self.name, rules.model_copy(update=limits)) if limits else self

    def at_each_size(self) -> list["Target"]:
        """A target for each size that it takes, if it lists more than one."""
        sizes = self.rules.sizes if len(self.rules.sizes) > 1 else ()
        rules = (self.rules.model_copy(update={"size": size, "sizes": (size,)}) for size in sizes)
        return [Target(f"{self.name}-{each.size}", each) for each in rules]

    def faults(self, media: "Media") -> list[str]:
        """Each limit that a file breaks."""
        if media.format not in self.formats:
            return [f"{self.name} takes {' or '.join(self.formats).upper()}, not {media.format.upper()}"]
        target = self.as_format(media.format)
        judges = (_amount_breaches, _timing_breaches, _video_breaches, _sound_breaches)
        breaches = dict.fromkeys(breach for judge in judges for breach in judge(media, target.rules))
        faults = [f"{found}, but {self.name} takes {wanted}" for found, wanted in breaches]
        return [*filter(None, [target.size_fault(media.size)]), *faults]


def _amount_breaches(media: "Media", limits: Limits) -> Iterator[Breach]:
    if limits.max_size and media.bytes > limits.max_size:
        yield f"it is {describe_bytes(media.bytes)}", f"at most {limits.max_size:,} bytes"
    if limits.min_size and media.bytes < limits.min_size:
        yield f"it is {describe_bytes(media.bytes)}", f"at least {limits.min_size:,} bytes"
    if media.images and not format_named(media.format).holds_bitmaps:
        yield f"it holds {counted(media.images, 'image')}", "none"
    if limits.max_frames and media.count > limits.max_frames:
        yield f"it has {media.count} frames", f"at most {limits.max_frames}"
    if limits.max_pixels and (pixels := math.prod(media.size) * media.count) > limits.max_pixels:
        yield f"its frames have {pixels:,} pixels in all", f"at most {limits.max_pixels:,}"


def _timing_breaches(media: "Media", limits: Limits) -> Iterator[Breach]:
    if limits.max_fps and media.count > 1:
        window = min(RATE_WINDOW, media.count)
        briefest = min(end - start for start, end in zip(media.starts, media.starts[window:], strict=False))
        # That slack is a tenth of so short a window at 60 fps, so the whole file's rate is judged too.
        for frames, seconds in ((window, briefest), (media.count, media.seconds)):
            if frames / (seconds + CLOCK_SLACK) > limits.max_fps:
                yield f"it reaches {float(frames / (seconds or CLOCK_SLACK)):.4g} fps", f"at most {limits.max_fps:g}"
                break
    if limits.min_fps and media.fps < exact(limits.min_fps):
        yield f"it runs at {float(media.fps):.4g} fps", f"at least {limits.min_fps:g}"
    if limits.max_seconds and media.seconds > exact(limits.max_seconds):
        yield f"it lasts {float(media.seconds):.4g} s", f"at most {limits.max_seconds:g} s"
    if limits.min_seconds and media.seconds < exact(limits.min_seconds):
        yield f"it lasts {float(media.seconds):.4g} s", f"at least {limits.min_seconds:g} s"
    if limits.stops_within and media.stream is None and media.count > 1:
        total = math.inf if media.plays is None else float(media.seconds * media.plays)
        if total > limits.stops_within:
            found = "it plays forever" if media.plays is None else f"its plays last {total:.4g} s"
            yield found, f"at most {limits.stops_within:g} s in all"


def _video_breaches(media: "Media", limits: Limits) -> Iterator[Breach]:
    if (stream := media.stream) is None:
        return
    if stream.codec != CODECS[media.format]:
        yield f"it is coded in {stream.codec}", CODECS[media.format]
    if limits.closed_gop and stream.open_gop:
        yield "it has open GOPs", "only closed ones"
    # yuvj420p is ffmpeg's name for the same format at full range.
    if limits.yuv420p and stream.pixel_format not in ("yuv420p", "yuvj420p"):
        yield f"its pixel format is {stream.pixel_format}", "yuv420p"
    if limits.square_pixels and stream.pixel_aspect != "1:1":
        yield f"its pixel aspect is {stream.pixel_aspect}", "square pixels"
    if limits.index_first and stream.index_first is False:
        yield "its index comes last", "the index first"
    if limits.no_edit_list and stream.edit_list:
        yield "it has an edit list", "none"


def _sound_breaches(media: "Media", limits: Limits) -> Iterator[Breach]:
    if limits.silent and media.sound:
        yield "it has sound", "none"
    for track in media.sound_tracks:
        if limits.no_surround and track.surround:
            yield f"its sound is {track.layout}", "mono or stereo"
        if limits.max_sample_rate and track.sample_rate > limits.max_sample_rate:
            yield f"its sound is at {track.sample_rate / 1000:g} kHz", f"at most {limits.max_sample_rate / 1000:g} kHz"
        if limits.max_sound_kbps and (track.kbps or 0) > limits.max_sound_kbps * BIT_RATE_SLACK:
            yield f"its sound is at {track.kbps} kb/s", f"at most {limits.max_sound_kbps} kb/s"


@cache
def _built_in() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("targets.toml").read_text(encoding="utf-8"))


def known_targets(own: Mapping[str, TargetOptions]) -> dict[str, Target]:
    """The built-in targets, with a preset's own laid over them."""
    tables = dict(_built_in())
    for name, rules in own.items():
        given = rules.model_dump(exclude_unset=True)
        # A size of the user's own is one that the target takes.
        lifted: dict[str, Any] = {"sizes": [], "long_side": None, "max_resolution": None} if "size" in given else {}
        lifted |= {"max_size_at": None} if "max_size" in given else {}
        tables[name] = merged(tables.get(name, {}), lifted) | given
    return {name: Target(name, TargetOptions.model_validate(table)) for name, table in tables.items()}


def find_target(name: str, own: Mapping[str, TargetOptions]) -> Target:
    """Return the target of this name. One with several sizes is also known at each, as `google-ads-728x90`."""
    targets, key = known_targets(own), name.strip().lower()
    sized = {each.name: each for target in targets.values() for each in target.at_each_size()}
    if found := targets.get(key) or sized.get(key):
        return found
    whole = targets.get(key.rpartition("-")[0])
    names = [each.name for each in whole.at_each_size()] if whole else []
    advice = f"use {', '.join(names)}" if names else suggest(name, targets)
    raise InputError(f'there is no target "{name}"; {advice}')


def find_targets(names: Iterable[str], own: Mapping[str, TargetOptions]) -> list[Target]:
    """Return the named targets, each once. `google-ads-all` stands for that target at each of its sizes."""
    targets = known_targets(own)
    sets = {f"{name}-all": target.at_each_size() for name, target in targets.items() if f"{name}-all" not in targets}
    found = (target for name in names for target in sets.get(name.strip().lower()) or [find_target(name, own)])
    return list({target.name: target for target in found}.values())

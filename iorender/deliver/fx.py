"""The plan for a pass over an existing image, animation or video: a job whose scene is that file."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from iorender.config.choices import read_mode, table_owner
from iorender.config.options import full_model, parse_options
from iorender.config.preset import Preset
from iorender.config.problems import problems_in
from iorender.config.values import MAX_SECONDS, MAX_SIDE
from iorender.core.clock import frame_rate
from iorender.core.colour import BLACK, TRANSPARENT
from iorender.core.errors import InputError, Problem, ProblemsError
from iorender.core.filenames import safe_name
from iorender.core.files import resolved
from iorender.core.registry import EFFECTS, FORMATS, HOME, Entry
from iorender.deliver.planned import Plan
from iorender.deliver.prepare import prepare
from iorender.formats.output import format_named
from iorender.formats.readers import read_media
from iorender.formats.readers.media import Media
from iorender.rendering.footage import Footage
from iorender.rendering.page import find_page

KEYS = {"output", "background", "plays", "quality", "at", "matte", "palette", "seed", "mode", "fps"}
KEYS |= {"sound", "music", "music_start"}


def prepare_fx(path: Path, overrides: Mapping[str, Any], found: Sequence[Problem]) -> Plan:
    """Return the plan for passes over a file. Its size, timing, plays and sound are the output's defaults."""
    media = read_media(path, _rate(overrides))
    if max(media.size) > MAX_SIDE or media.seconds > MAX_SECONDS:
        raise InputError(f"{path} is past the limit of {MAX_SIDE} px a side or {MAX_SECONDS} s; cut it down first")
    mode = overrides.get("mode") or "eightbit"
    passes = _passes(mode)
    suffix = safe_name("-".join(passes) or HOME)
    name = resolved(path).name if path.is_dir() else path.stem
    page = find_page(media.frames()) if not media.transparent and _wants_artwork(passes, overrides) else None
    kept = {
        "mode": mode,
        "size": media.size,
        "output": f"{name}-{suffix}{'/' if path.is_dir() else _ending(media)}",
        "background": TRANSPARENT if media.transparent else page if page and "ascii" not in passes else BLACK,
        "plays": media.plays if media.count > 1 and (media.plays or 0) <= 65_535 else None,
        "sound": media.sound is not None,
    }
    foreign = [key for key in overrides if key not in KEYS and not _is_table_of_a_pass(key)]
    problems = [*found, *(Problem(key, "is not for fx, which keeps its source's size and timing") for key in foreign)]
    plan = prepare(
        Preset(name, kept, path, tuple(media.notices)),
        {key: value for key, value in overrides.items() if key not in foreign},
        problems,
        own_scene=Entry("fx", Footage.of(media, page)),
    )
    lacking = {"trace": "simulation", **({} if media.sound or plan.job.options.music else {"sound": "sound"})}
    needs = ((file.output.path, lacking.get(file.output.format.takes[0])) for file in plan.files)
    if problems := [Problem("output", f"{output}: the source has no {need}") for output, need in needs if need]:
        raise ProblemsError(str(path), problems)
    return plan


def _passes(mode: object) -> tuple[str, ...]:
    """Return a mode's passes, or none if it has a mistake in it, which `prepare` reports with the others."""
    try:
        return read_mode(mode)
    except ValueError:
        return ()


def _is_table_of_a_pass(key: str) -> bool:
    return (owner := table_owner(key)) is not None and owner.name in EFFECTS


def _ending(media: Media) -> str:
    """Return the output's usual ending: that of the source's own format, where that can be written."""
    # A phone's .mov is H.264 or HEVC, and as ProRes it would be many times larger.
    from_camera = media.format == "mov" and media.stream and media.stream.codec != "prores" and not media.transparent
    if media.format in FORMATS and not from_camera:
        return ".webp" if format_named(media.format).is_vector else f".{media.format}"
    return ".mp4" if media.stream else ".png"


def _wants_artwork(passes: Sequence[str], overrides: Mapping[str, Any]) -> bool:
    """Whether these passes tell artwork from its page. The classic samplers and plugins take the picture whole."""
    tables = (overrides.get(name) for name in passes)
    classic = any(isinstance(table, Mapping) and table.get("sampler") == "classic" for table in tables)
    return bool(passes) and not classic and all(name in EFFECTS.built_in for name in passes)


def _rate(overrides: Mapping[str, Any]) -> Fraction | None:
    """Return any frame rate that was given. A folder of frames cannot be read without one."""
    try:
        fps = parse_options({"fps": overrides.get("fps")}).fps
    except ValidationError as error:
        raise ProblemsError("fx", problems_in(error, full_model())) from None
    return None if fps is None else frame_rate(fps)

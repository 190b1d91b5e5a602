"""Making one planned file: encoded, fitted to its budget, kept from flashing and verified against its target."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from iorender.config.options import DEFAULT_QUALITY
from iorender.core.ahead import ahead
from iorender.core.errors import InputError, IorenderError
from iorender.core.files import describe_bytes, scratch_name, writing
from iorender.core.frame import Picture
from iorender.core.nodes import Group
from iorender.core.progress import Collecting, Progress
from iorender.deliver.ads import ad_encoding
from iorender.deliver.budget import Rung, ladder, search, too_large
from iorender.deliver.calming import (
    as_seen,
    calmed,
    calmer,
    calming_notices,
    can_calm,
    flashing_advice,
    flashing_in,
    liveliest,
    screening_of,
)
from iorender.deliver.music import music_notices
from iorender.deliver.planned import PlannedFile
from iorender.deliver.playback import Playback, Renderer, playback_of, renderer_of
from iorender.deliver.screening import SUSPECT_SHARE, Stop
from iorender.deliver.summary import TimelineEntry, Written, describe
from iorender.deliver.vectors import bitmap_notices, may_flash_as_played, vector_obstacle
from iorender.formats.clip import Clip
from iorender.formats.format import Encoding

# Opaque pictures at the default quality are coded so closely that only one with this share has to be read back.
CLOSE_SHARE = 0.225


@dataclass(frozen=True)
class Result:
    written: Written
    timeline: list[TimelineEntry]


@dataclass(frozen=True)
class Draft:
    """A file as it has been written, not yet verified."""

    playback: Playback
    clip: Clip
    may_flash: bool
    """Whether it is too near the limit to trust without reading it back."""
    notices: tuple[str, ...] = ()


def encode(file: PlannedFile, renderer: Renderer, path: Path, progress: Progress) -> Result:
    """Write the file to `path`, which stands in for its output."""
    output, playback = file.output, playback_of(file, renderer)
    if not output.format.animated:
        playback = calmed(file, playback)
    if output.format.is_vector and (obstacle := vector_obstacle(playback.renderer, output.format)):
        raise InputError(f"{output.path}: {obstacle}")
    for notice in (*playback.notices, *file.notices, *output.format.notices(file.job.options.background_colour)):
        progress.notice(f"{output.path}: {notice}")
    for notice in (*playback.renderer.notices, *music_notices(file, playback.renderer.seconds)):
        progress.notice(notice)
    with writing(output.path):
        draft = _without_flashing(file, playback, path, progress)
        for notice in (*draft.notices, *calming_notices(draft.playback)):
            progress.notice(f"{output.path}: {notice}")
        if file.target is not None:
            _pad(file, path, progress)
            _verify(file, path)
        return Result(describe(draft.clip, output, output.format.files(path)), timeline_of(draft.playback))


def encode_apart(file: PlannedFile, path: Path) -> tuple[Result, list[str]]:
    """Encode a file in a worker process, and return its notices with the result."""
    progress = Collecting()
    return encode(file, renderer_of(file.job), path, progress), progress.notices


def _draft(file: PlannedFile, playback: Playback, path: Path, progress: Progress, stop: Stop) -> Draft:
    """Write the file, within any budget. Raises FlashingError if it flashes, unless `stop` is NEVER."""
    options, format = file.job.options, file.output.format
    # A vector file's writer paints no pictures, so they are screened beforehand.
    share = screening_of(file, playback, as_seen(file, playback), stop).run() if format.is_vector else 0
    budgets = [] if file.is_poster else [options.max_size, file.target.rules.max_size if file.target else None]
    encoding = Encoding(options.quality, None, options.palette, options.matte, options.is_audible)
    if budget := min(filter(None, budgets), default=None):
        drifts = options.shots and format.animated and not (format.is_vector or "sound" in format.takes)
        within_budget = _story_within_budget if drifts else _within_budget
        draft = within_budget(file, playback, encoding, budget, path, progress, stop)
    else:
        draft = _write(file, playback, encoding, path, progress, stop)
    if format.is_vector:
        return replace(draft, may_flash=share >= CLOSE_SHARE or (format.readable and may_flash_as_played(path)))
    return draft


def _write(
    file: PlannedFile, playback: Playback, encoding: Encoding, path: Path, progress: Progress, stop: Stop
) -> Draft:
    clip, format = playback.clip(), file.output.format
    if format.is_vector:
        return _write_vector(file, playback, encoding, path, progress)
    clip = clip if format.one_file else clip.resampled(clip.fps)
    screening = screening_of(file, playback, clip, stop)

    def pictures() -> Iterator[Picture]:
        progress.begin(str(file.output.path), clip.count)
        # ffmpeg has the other core already, and a caller's own code may be bound to its thread.
        alone = "sound" in format.takes or file.job.own_scene or file.job.own_passes
        painted = (picture for picture in clip.pictures()) if alone else ahead(clip.pictures(), clip.count)
        # Screened on this thread: the painting one has a heap of its own, which would keep the working memory.
        for picture in screening.watch(painted) if format.animated else painted:
            yield picture
            progress.advance()

    format.write(replace(clip, pictures=pictures), path, replace(encoding, plays=playback.plays()))
    is_close = not clip.transparent and encoding.quality >= DEFAULT_QUALITY and encoding.max_colours is None
    return Draft(playback, clip, format.animated and screening.finish() >= (CLOSE_SHARE if is_close else SUSPECT_SHARE))


def _write_vector(file: PlannedFile, playback: Playback, encoding: Encoding, path: Path, progress: Progress) -> Draft:
    clip, format = playback.clip(), file.output.format
    progress.begin(str(file.output.path), clip.count + 1)

    def outlines() -> Iterator[Group]:
        assert clip.outlines is not None
        for tree in clip.outlines():
            yield tree
            progress.advance()

    encoding = ad_encoding(playback, encoding) if format.ends_at_rest else encoding
    format.write(replace(clip, outlines=outlines), path, replace(encoding, plays=playback.plays()))
    return Draft(playback, clip, False, bitmap_notices(file, playback.renderer))


def _story_within_budget(
    file: PlannedFile, playback: Playback, encoding: Encoding, budget: int, path: Path, progress: Progress, stop: Stop
) -> Draft:
    """Write a story as an animated image within a budget. Its slow pushes are given up first."""
    draft = _write(file, playback, encoding, path, progress, stop)
    if path.stat().st_size <= budget:
        return draft
    steady = replace(playback, renderer=renderer_of(replace(playback.renderer.job, is_steady=True)))
    draft = _within_budget(file, steady, encoding, budget, path, progress, Stop.NEVER)
    return replace(
        draft, notices=(f"to fit {describe_bytes(budget)}, shots hold still once they are in", *draft.notices)
    )


def _within_budget(
    file: PlannedFile, playback: Playback, encoding: Encoding, budget: int, path: Path, progress: Progress, stop: Stop
) -> Draft:
    knobs = file.output.format.knobs(playback.clip())
    colours = encoding.max_colours or (256 if knobs.colours else None)
    top = Rung(encoding.quality, playback.fps, colours, playback.renderer.size)
    rungs = ladder(top, knobs, file.fixed, playback.allows)
    measured: dict[Rung, int] = {}
    best: Draft | None = None
    trial = path.with_name(scratch_name())
    try:
        for rung in search(rungs, knobs, file.fixed, playback.allows, budget, measured):
            if rung.size != playback.renderer.size:
                playback = playback.changed(size=rung.size)
            most = encoding.max_colours if rung.max_colours == top.max_colours else rung.max_colours
            lowered = replace(encoding, quality=rung.quality, max_colours=most)
            draft = _write(
                file, replace(playback, fps=rung.fps), lowered, trial, progress, stop if rung == top else Stop.NEVER
            )
            fullest = max((length for length in measured.values() if length <= budget), default=0)
            measured[rung] = trial.stat().st_size
            if fullest <= measured[rung] <= budget:
                notice = f"to fit {describe_bytes(budget)}, lowered {rung.given_up(top)}"
                best = replace(draft, notices=draft.notices + (notice,) * (rung != top))
                trial.replace(path)
    finally:
        trial.unlink(missing_ok=True)
    if best is None:
        nearest = min(measured, key=measured.__getitem__)
        theirs = file.fixed - {"size"} if file.target else file.fixed
        raise too_large(file, budget, measured[nearest], nearest.given_up(top), theirs, knobs)
    return best


def _without_flashing(file: PlannedFile, playback: Playback, path: Path, progress: Progress) -> Draft:
    """Write the liveliest draft that does not flash. Failing that it gets a notice, or for a target is refused."""
    draft = None
    if file.output.format.animated and can_calm(file, playback):
        draft = liveliest(file, playback, lambda calm, stop: _draft(file, calm, path, progress, stop))
    draft = draft or _draft(file, playback, path, progress, Stop.NEVER)
    # Coding can tip a file over the limit that its pictures kept to.
    steps = calmer(file, draft.playback)
    while draft.may_flash and (flashing := flashing_in(file, path, draft.playback)).unsafe:
        if (step := next(steps, None)) is None:
            advice = flashing_advice(file.job)
            if file.target:
                raise IorenderError(f"{file.output.path} was not written, as it flashes: {flashing}; {advice}")
            return replace(draft, notices=(*draft.notices, f"it flashes, and will fail check: {flashing}; {advice}"))
        draft = _draft(file, step, path, progress, Stop.NEVER)
    return draft


def _pad(file: PlannedFile, path: Path, progress: Progress) -> None:
    """Pad the file to its target's minimum, which flat artwork can compress below."""
    least = file.target.rules.min_size if file.target else None
    if least and (short := least - path.stat().st_size) > 0 and (padding := file.output.format.padding(short)):
        with path.open("ab") as opened:
            opened.write(padding)
        progress.notice(f"{file.output.path}: padded to the target's minimum of {describe_bytes(least)}")


def _verify(file: PlannedFile, path: Path) -> None:
    from iorender.formats.readers import read_media

    # A vector file's length, size and bytes were all held to the target as it was made.
    if file.target and not file.output.format.is_vector and (faults := file.target.faults(read_media(path))):
        raise IorenderError(f"{file.output.path} was not written: {'; '.join(faults)}")


def timeline_of(playback: Playback) -> list[TimelineEntry]:
    entries = []
    for time, phase, scene, mode, shot in playback.renderer.moments:
        entry = TimelineEntry(time=round(float(time / playback.speed), 4), phase=phase, scene=scene, mode=mode)
        entries.append(entry | {"shot": shot} if shot else entry)
    return entries

"""Making one planned file: encoded, fitted to its budget, kept from flashing and verified against its target."""

from dataclasses import dataclass, replace
from pathlib import Path

from iorender.core.errors import InputError, IorenderError
from iorender.core.files import describe_bytes, writing
from iorender.core.progress import Collecting, Progress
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
from iorender.deliver.drafts import CLOSE_SHARE, Draft, write_draft
from iorender.deliver.music import music_notices
from iorender.deliver.planned import PlannedFile
from iorender.deliver.playback import Playback, Renderer, playback_of, renderer_of
from iorender.deliver.screening import Stop
from iorender.deliver.summary import TimelineEntry, Written, describe
from iorender.deliver.trials import story_within_budget, within_budget
from iorender.deliver.vectors import may_flash_as_played, vector_obstacle
from iorender.formats.format import Encoding


@dataclass(frozen=True)
class Result:
    written: Written
    timeline: list[TimelineEntry]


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
        draft = (story_within_budget if drifts else within_budget)(
            file, playback, encoding, budget, path, progress, stop
        )
    else:
        draft = write_draft(file, playback, encoding, path, progress, stop)
    if format.is_vector:
        return replace(draft, may_flash=share >= CLOSE_SHARE or (format.readable and may_flash_as_played(path)))
    return draft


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

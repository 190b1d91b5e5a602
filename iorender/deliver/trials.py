"""Writing drafts of a file at lower and lower settings, to find the best that fits its budget."""

from dataclasses import replace
from pathlib import Path

from iorender.core.files import describe_bytes, scratch_name
from iorender.core.progress import Progress
from iorender.deliver.budget import Rung, ladder, search, too_large
from iorender.deliver.drafts import Draft, write_draft
from iorender.deliver.planned import PlannedFile
from iorender.deliver.playback import Playback, renderer_of
from iorender.deliver.screening import Stop
from iorender.formats.format import Encoding


def story_within_budget(
    file: PlannedFile, playback: Playback, encoding: Encoding, budget: int, path: Path, progress: Progress, stop: Stop
) -> Draft:
    """Write a story as an animated image within a budget. Its slow pushes are given up first."""
    draft = write_draft(file, playback, encoding, path, progress, stop)
    if path.stat().st_size <= budget:
        return draft
    steady = replace(playback, renderer=renderer_of(replace(playback.renderer.job, is_steady=True)))
    draft = within_budget(file, steady, encoding, budget, path, progress, Stop.NEVER)
    return replace(
        draft, notices=(f"to fit {describe_bytes(budget)}, shots hold still once they are in", *draft.notices)
    )


def within_budget(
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
            draft = write_draft(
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

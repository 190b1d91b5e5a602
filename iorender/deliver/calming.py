"""Calming a scene's motion until it does not flash."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from iorender.config.job import Job
from iorender.deliver.flashes import SAFE_SHARE, Flashing, measure_flashing
from iorender.deliver.planned import PlannedFile
from iorender.deliver.playback import Playback, playback_of
from iorender.formats.clip import Clip
from iorender.rendering.compositor import Compositor

LEAST_MOTION = 0.05
MOTION_STEPS = (0.8, 0.64, 0.5, 0.4, 0.3, 0.22, 0.15, 0.1, LEAST_MOTION, 0)
# Coding and hard edges can add a little to what the pictures themselves measure.
AIM = 0.94 * SAFE_SHARE
# A shorter loop flashes by coming round, so that only freezing it would help. That pace is the user's own.
BRIEF_LOOP = 0.5
# Default motion is over, or has come round, by now.
SECONDS_JUDGED = 12


def calmer(file: PlannedFile, playback: Playback, most: float = 1) -> Iterator[Playback]:
    """The file with less and less motion."""
    for motion in MOTION_STEPS if can_calm(file, playback) else ():
        if motion < playback.compositor.job.motion and motion <= most:
            yield playback_of(replace(file, job=replace(file.job, motion=motion)))


def calmed(file: PlannedFile, playback: Playback, flashes: bool = False) -> Playback:
    """The liveliest playback whose pictures do not flash, or else the one given. `flashes` says that it surely does."""
    if not can_calm(file, playback):
        return playback
    calm = playback
    while (share := 1 if flashes and calm is playback else _flashing_share(file, calm)) >= AIM:
        # Each try is a whole render, so the further over it is, the more steps are skipped.
        # The first is always tried: it changes the timing, which does far more than its size suggests.
        motion = calm.compositor.job.motion
        most = max(motion * (AIM / share) ** 0.5, LEAST_MOTION) if motion < 1 else 1
        if not (calmest := next(calmer(file, calm, most), None)):
            return playback
        calm = calmest
    return calm


def calming_notices(playback: Playback) -> tuple[str, ...]:
    motion = playback.compositor.job.motion
    return (f"calmed its motion to {motion:.0%}, as it flashed",) * (motion < 1)


def flashing_in(file: PlannedFile, path: Path, playback: Playback) -> Flashing:
    """Return the worst flashing that `check` or a viewer would find in the written file."""
    from iorender.deliver.check import file_flashing

    format = file.output.format
    found = [file_flashing(path)] if format.one_file and format.readable else []
    if not found or (format.is_vector and playback.on_screen().fps > playback.fps):
        found.append(_measure(_as_seen(file, playback), playback.plays()))
    return max(found, key=lambda flashing: flashing.share)


def flashing_advice(job: Job) -> str:
    """Return what the user could change so that the job does not flash."""
    options = job.options
    changes = {
        "longer shots": options.shots,
        "fewer or slower taps": options.taps or "tap" in options.model_fields_set,
        "a lower particle_count": options.particles,
        "a longer duration": options.duration,
        "another mode": job.passes,
    }
    return f"use {', '.join([*(change for change in changes if changes[change]), 'smaller artwork'])} or less contrast"


def _as_seen(file: PlannedFile, playback: Playback) -> Clip:
    return (playback.on_screen() if file.output.format.is_vector else playback).clip()


def can_calm(file: PlannedFile, playback: Playback) -> bool:
    """A user's own motion is left as it is, unless the file is for a target."""
    compositor = playback.compositor
    if not isinstance(compositor, Compositor):
        return file.output.format.animated
    scenes = [run.scene for run in compositor.timeline.runs if run.scene.calms]
    brief = (compositor.job.options.duration or BRIEF_LOOP) < BRIEF_LOOP
    their_own = not file.target and (brief or (bool(scenes) and all(scene.scripted for scene in scenes)))
    counts = compositor.job.options.number and compositor.job.options.intro
    return file.output.format.animated and bool(scenes or compositor.particles or counts) and not their_own


def _flashing_share(file: PlannedFile, playback: Playback) -> float:
    whole = _as_seen(file, playback)
    count = min(whole.count, round(SECONDS_JUDGED * whole.fps))
    clip = replace(whole, count=count, pictures=lambda: islice(whole.pictures(), count))
    return _measure(clip, playback.plays()).share


def _measure(clip: Clip, plays: int | None) -> Flashing:
    return measure_flashing(zip(map(clip.start, range(clip.count)), clip.pictures(), strict=True), clip.seconds, plays)

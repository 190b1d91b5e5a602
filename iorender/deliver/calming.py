"""Calming a scene's motion until it does not flash."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TypeVar

from iorender.config.job import Job
from iorender.deliver.flashes import Flashing, measure_flashing
from iorender.deliver.planned import PlannedFile
from iorender.deliver.playback import Playback, playback_of
from iorender.deliver.screening import AIM, FlashingError, Screening, Stop
from iorender.formats.clip import Clip
from iorender.formats.output import Output, format_named, output_named
from iorender.rendering.compositor import Compositor

Made = TypeVar("Made")

LEAST_MOTION = 0.05
MOTION_STEPS = (0.8, 0.64, 0.5, 0.4, 0.3, 0.22, 0.15, 0.1, LEAST_MOTION, 0)
# A shorter loop flashes by coming round, so that only freezing it would help. That pace is the user's own.
BRIEF_LOOP = 0.5
# A scene's default motion is over, or has come round, by now.
SECONDS_JUDGED = 12


def playback_at(file: PlannedFile, motion: float) -> Playback:
    """Return the file's playback with this share of its motion."""
    return playback_of(replace(file, job=replace(file.job, motion=motion)))


def calmer(file: PlannedFile, playback: Playback, most: float = 1) -> Iterator[Playback]:
    """Yield the file's playback with less and less motion, from at most `most`."""
    for motion in MOTION_STEPS if can_calm(file, playback) else ():
        if motion < playback.renderer.job.motion and motion <= most:
            yield playback_at(file, motion)


def liveliest(file: PlannedFile, playback: Playback, attempt: Callable[[Playback, Stop], Made]) -> Made | None:
    """Return the first attempt, with less and less motion, that raises no FlashingError."""
    calm: Playback | None = playback
    stop = Stop.ON_SAMPLE
    while calm:
        try:
            return attempt(calm, stop)
        except FlashingError as error:
            share = error.share
        # Any further try is likely to be near the limit, where a sample cannot tell.
        stop = Stop.ON_ALL
        if share >= AIM:
            # The further over it is, the more steps are skipped.
            # The first is always tried: it changes the timing, which does far more than its size suggests.
            motion = calm.renderer.job.motion
            most = max(motion * (AIM / share) ** 0.5, LEAST_MOTION) if motion < 1 else 1
            calm = next(calmer(file, calm, most), None)
    return None


def calmed(file: PlannedFile, playback: Playback) -> Playback:
    """Return the playback with the motion that its animation is written with."""
    if not can_calm(file, playback):
        return playback
    if not file.output.format.animated:
        animation = _animation_of(file)
        calm = calmed(animation, playback_of(animation, playback.renderer)).renderer
        return playback if calm is playback.renderer else playback_of(replace(file, job=calm.job), calm)

    def rehearse(calm: Playback, stop: Stop) -> Playback:
        whole = as_seen(file, calm)
        count = whole.count if file.job.options.shots else min(whole.count, round(SECONDS_JUDGED * whole.fps))
        clip = replace(whole, count=count, pictures=lambda: islice(whole.pictures(), count))
        screening_of(file, calm, clip, stop).run()
        return calm

    return liveliest(file, playback, rehearse) or playback


def screening_of(file: PlannedFile, playback: Playback, clip: Clip, stop: Stop) -> Screening:
    # Feeds loop a video, whatever it holds.
    plays = None if "sound" in file.output.format.takes else playback.plays()
    return Screening(clip, plays, lambda time: playback.renderer.picture(time * playback.speed), stop)


def calming_notices(playback: Playback) -> tuple[str, ...]:
    motion = playback.renderer.job.motion
    return (f"calmed its motion to {motion:.0%}, as it flashed",) * (motion < 1)


def flashing_in(file: PlannedFile, path: Path, playback: Playback) -> Flashing:
    """Return the worst flashing that `check` or a viewer would find in the written file."""
    from iorender.deliver.check import file_flashing

    format = file.output.format
    found = [file_flashing(path)] if format.one_file and format.readable else []
    if not found or (format.is_vector and playback.on_screen().fps > playback.fps):
        clip = as_seen(file, playback)
        timed = zip(map(clip.start, range(clip.count)), clip.pictures(), strict=True)
        found.append(measure_flashing(timed, clip.seconds, playback.plays()))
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


def as_seen(file: PlannedFile, playback: Playback) -> Clip:
    return (playback.on_screen() if file.output.format.is_vector else playback).clip()


def can_calm(file: PlannedFile, playback: Playback) -> bool:
    """Whether its motion may be lowered. A picture at rest may not, nor a user's own motion unless for a target."""
    renderer = playback.renderer
    if file.output.format.still and (file.is_poster or file.job.options.at is None):
        return False
    if not isinstance(renderer, Compositor):
        return True
    scenes = [run.scene for run in renderer.timeline.runs if run.scene.calms]
    brief = (renderer.job.options.duration or BRIEF_LOOP) < BRIEF_LOOP
    their_own = not file.target and (brief or (bool(scenes) and all(scene.scripted for scene in scenes)))
    counts = renderer.job.options.number and renderer.job.options.intro
    return bool(scenes or renderer.particles or counts) and not their_own


def _animation_of(file: PlannedFile) -> PlannedFile:
    """Return the animation that a still, a trace or a sound goes with: the job's first, or else a GIF."""
    named = (output_named(name).format for name in file.job.options.output if not file.target)
    format = next((format for format in named if format.animated), format_named("gif"))
    return PlannedFile(file.job, Output(file.output.path, format))

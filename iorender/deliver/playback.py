"""The length, frame rate, speed and plays of a planned file, within its format's and its target's limits."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, TypeAlias

from iorender.config.job import Job
from iorender.config.targets import Limits, TargetOptions
from iorender.core.clock import exact, frame_count, frame_rate
from iorender.deliver.planned import PlannedFile
from iorender.deliver.targets import Target
from iorender.formats.clip import Clip
from iorender.formats.format import SETTLING
from iorender.rendering.clip import clip_of
from iorender.rendering.compositor import Compositor
from iorender.rendering.footage import Footage

if TYPE_CHECKING:
    from iorender.rendering.story import Story

Renderer: TypeAlias = "Compositor | Story"

# Where frames are rationed, a scene that can be shortened is, rather than fall below this rate.
SMOOTH_FPS = 15
# Vector players blend between keyframes at the screen's own rate, whatever the file's.
SCREEN_FPS = Fraction(60)
NO_LIMITS = TargetOptions.model_construct()


def renderer_of(job: Job) -> Renderer:
    if not job.options.shots:
        return Compositor(job)
    from iorender.rendering.story import Story

    return Story(job)


@dataclass(frozen=True)
class Playback:
    renderer: Renderer
    fps: Fraction
    speed: Fraction = Fraction(1)
    limits: Limits = NO_LIMITS
    still: Fraction | None = None
    """The one moment to show."""
    notices: tuple[str, ...] = ()

    def clip(self) -> Clip:
        if self.speed == 1:
            return clip_of(self.renderer, self.fps, self.still)
        return replace(clip_of(self.renderer, self.fps / self.speed), fps=self.fps, sound=None)

    def on_screen(self) -> "Playback":
        """Return it at the rate at which a vector file is seen."""
        return replace(self, fps=max(self.fps, SCREEN_FPS))

    def allows(self, fps: Fraction) -> bool:
        """Whether whole frames at this rate keep within the limits."""
        limits, count = self.limits, frame_count(self.renderer.seconds / self.speed, fps)
        return (
            (limits.min_fps or 0) <= float(fps) <= (limits.max_fps or math.inf)
            and (limits.min_seconds or 0) <= float(count / fps) <= _longest(limits)
            and count <= (limits.max_frames or count)
        )

    def plays(self) -> int | None:
        wanted = self.renderer.job.options.plays or self.renderer.usual_plays
        if not self.renderer.job.options.plays and (self.limits.repeats_within or self.limits.usual_plays):
            fitting = self.limits.repeats_within and max(1, exact(self.limits.repeats_within) // self.clip().seconds)
            wanted = int(min(filter(None, [wanted, fitting, self.limits.usual_plays])))
        if self.limits.stops_within is None:
            return wanted
        # One short of the limit where it would be met to the frame, in case a checker counts differently.
        most = max(1, math.ceil(exact(self.limits.stops_within) / self.clip().seconds) - 1)
        return min(most, wanted or most)

    def changed(self, **settings: object) -> "Playback":
        return replace(self, renderer=renderer_of(self.renderer.job.changed(settings)))


def playback_of(file: PlannedFile, renderer: "Renderer | None" = None) -> Playback:
    """Return a file's playback. Give `renderer` if one has been made for its job already."""
    options, format = file.job.options, file.output.format
    renderer = renderer or renderer_of(file.job)
    scene = renderer.timeline.main.scene if isinstance(renderer, Compositor) else None
    media = scene.media if isinstance(scene, Footage) else None
    given = media.base_rate if media else options.fps and frame_rate(options.fps)
    wanted = Fraction(given or format.usual_fps)
    playback = Playback(renderer, min(wanted, Fraction(format.max_fps or wanted)))
    if format.still:
        return replace(playback, still=renderer.rest if file.is_poster or options.at is None else exact(options.at))
    if file.target is not None:
        return _for_target(file, file.target, playback)
    if media and not media.even:
        briefest = min(end - start for start, end in pairwise(media.starts))
        too_short = bool(format.max_fps and briefest * format.max_fps < 1)
        return replace(playback, notices=("frames too short for browsers to play are left out",) * too_short)
    resampled = f"resampled from {float(wanted):g} to {playback.fps} fps, the most that browsers play"
    return replace(playback, notices=(resampled,) * (playback.fps < wanted))


def _longest(limits: Limits) -> float:
    return min(limits.max_seconds or math.inf, limits.stops_within or math.inf)


def _with_time_to_settle(rules: TargetOptions) -> TargetOptions:
    limits = {key: getattr(rules, key) for key in ("stops_within", "repeats_within")}
    return rules.model_copy(update={key: max(0.1, most - SETTLING) for key, most in limits.items() if most})


def _for_target(file: PlannedFile, target: Target, playback: Playback) -> Playback:
    rules, options, format = target.rules, file.job.options, file.output.format
    if format.ends_at_rest:
        rules = _with_time_to_settle(rules)
    renderer, natural = playback.renderer, playback.renderer.seconds
    scene = renderer.timeline.main.scene if isinstance(renderer, Compositor) else None
    heard = options.is_audible and "sound" in format.takes
    speed = exact(rules.speed) if scene and scene.slows and not heard else Fraction(1)
    wanted = natural / speed if options.duration is None else natural
    longest = _longest(rules)
    if rules.max_frames and options.duration is None and scene and scene.shortens:
        longest = min(longest, max(3, rules.max_frames // SMOOTH_FPS))
    seconds = exact(longest) if wanted > longest else max(wanted, exact(rules.min_seconds or 0))
    if seconds * speed != natural:
        playback = playback.changed(duration=float(seconds * speed))
    playback = replace(playback, speed=speed, limits=rules)

    # The nearest whole rate below the one asked for; failing that above it, and failing that a fraction.
    asked = playback.fps
    whole = sorted(range(1, (format.max_fps or 120) + 1), key=lambda rate: (rate > asked, abs(rate - asked)))
    rates = [asked, *map(Fraction, whole), *(Fraction(count) / seconds for count in range(int(seconds) + 1, 0, -1))]
    playback = replace(playback, fps=next(filter(playback.allows, rates), asked))

    changes = [
        f"{key} {given:g} became {float(used):g}"
        for key, given, used in (
            ("duration", options.duration or (None if scene else float(natural)), seconds),
            ("fps", options.fps, playback.fps),
            ("plays", options.plays, playback.plays() or 0),
        )
        if given is not None and not math.isclose(given, used, rel_tol=2e-4)
    ]
    return replace(playback, notices=(f"{', '.join(changes)}, to meet the limits of {target.name}",) * bool(changes))

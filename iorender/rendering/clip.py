"""A renderer's moments as the frames of a clip."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice
from math import ceil
from typing import TYPE_CHECKING

from iorender.config.job import Job
from iorender.core.clock import frame_count
from iorender.core.errors import InputError
from iorender.formats.clip import Clip, Samples
from iorender.rendering.compositor import Compositor
from iorender.rendering.footage import Footage
from iorender.rendering.replay import states
from iorender.rendering.timeline import Timeline
from iorender.scenes.protocols import Traced
from iorender.scenes.scene import Scene, State

if TYPE_CHECKING:
    from iorender.formats.readers.media import Media
    from iorender.rendering.story import Story


def clip_of(renderer: "Compositor | Story", fps: Fraction, still: Fraction | None = None) -> Clip:
    """Return the whole as a clip at a frame rate, or the one moment `still`. Footage keeps its sound and timing."""
    seconds = renderer.seconds
    if still is not None and still > seconds:
        raise InputError(f"at: {float(still):g} s is past the end at {float(seconds):g} s; choose an earlier moment")
    if not isinstance(renderer, Compositor):
        return renderer.clip(fps, still)
    timeline = renderer.timeline
    scene = timeline.main.scene
    media = scene.media if isinstance(scene, Footage) else None
    count = 1 if still is not None else media.count if media else frame_count(seconds, fps)

    def time_of(index: int) -> Fraction:
        if still is not None:
            return still
        if index == count - 1 > 0 and timeline.stretches[-1].phase in ("intro", "outro"):
            # However low the frame rate, the last frame shows the artwork gone, or arrived.
            return seconds
        return media.starts[index] if media else index / fps

    def times(indices: Iterable[int] = range(count)) -> Iterator[Fraction]:
        return map(time_of, indices)

    def sound() -> Iterator[Samples]:
        from iorender.rendering.soundtrack import soundtrack

        return soundtrack(renderer.job, timeline, count / fps)

    sampled = sorted({bisect_left(range(count - 1), time, key=time_of) for time in timeline.sample_times()})
    every = list(renderer.layers.values())
    if any(layers.moves or layers.surroundings.moves for layers in every):
        # A pass that moves brings colours of its own. Golden-ratio steps do not fall in with its cycle.
        sampled = sorted({*sampled, *(int(step * 0.618 % 1 * count) for step in range(1, 9))})
    only = every[0] if len(every) == 1 and not renderer.overlaid else None
    clip = Clip(
        size=renderer.size,
        fps=fps,
        count=count,
        pictures=lambda: map(renderer.picture, times()),
        samples=lambda: map(renderer.picture, times(sampled)),
        transparent=renderer.layout.background.alpha < 255,
        exact_colours=renderer.exact_colours,
        pixel_art=all(layers.passes.last and layers.passes.last.pixel_art for layers in every),
        block=only.block if only else 1,
        bounds=only.bounds if only else None,
        backdrop=every[0].painter.backdrop,
        sound=sound,
        texts=lambda coloured: (renderer.text(time, coloured) for time in times()),
        trace=lambda: trace(timeline),
        outlines=lambda: map(renderer.outlines, [*times(), min(seconds, count / fps)]),
        resting_outlines=lambda: renderer.outlines(timeline.rest),
    )
    if media is None or still is not None:
        return clip
    clip = replace(
        clip, sound=partial(_over_footage, renderer.job, media) if renderer.job.options.music else media.sound
    )
    if not media.even:
        return replace(clip, fps=media.base_rate, starts=media.starts)
    clip = replace(clip, fps=media.fps)
    return clip.resampled(fps) if fps < media.fps else clip


def _over_footage(job: Job, media: "Media") -> Iterator[Samples]:
    from iorender.rendering.music import with_music

    return with_music(job, media.seconds, media.sound() if media.sound and job.options.sound else None)


def trace(timeline: Timeline) -> tuple[int, Iterator[object]]:
    """The main scene's tick rate, and the state after each tick of the scene, its intro and its outro."""
    main = timeline.main
    rate = main.scene.tick_rate
    if not main.stage.hands_over:
        ticks = islice(states(main.scene), 1, ceil(main.scene.seconds * rate) + 1)
        return rate, (_record(main.scene, state) for state in ticks)

    def entry(time: Fraction) -> dict[str, object]:
        stretch = timeline.at(time)
        run = stretch.run if stretch.run.host is main else main
        return {"phase": stretch.phase, **_record(run.scene, run.state(time))}

    return rate, (entry(Fraction(tick, rate)) for tick in range(1, ceil(timeline.seconds * rate) + 1))


def _record(scene: Scene, state: State) -> dict[str, object]:
    return scene.record(state) if isinstance(scene, Traced) else {"state": state.tolist()}

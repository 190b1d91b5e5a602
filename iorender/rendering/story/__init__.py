"""A story: several shots, each an ordinary job, joined by transitions."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np

from iorender.config.job import Job
from iorender.core.clock import frame_count, nearest
from iorender.core.colour import TRANSPARENT, Colour
from iorender.core.cues import Cue
from iorender.core.errors import counted
from iorender.core.frame import Frame, Picture, premultiply
from iorender.core.memory import PageSweeper
from iorender.core.nodes import Group, Image, Node
from iorender.formats.clip import SAMPLE_RATE, Clip, Samples
from iorender.layout.inks import palette_of
from iorender.layout.layout import lay_out
from iorender.rendering.compositor import Compositor
from iorender.rendering.layers import ACTION
from iorender.rendering.outliner import Outlined, Outliner
from iorender.rendering.rasteriser import Rasteriser
from iorender.rendering.story.direction import DirectedShot, alike, direct
from iorender.rendering.story.logo_zoom import LogoZoom, landing_in
from iorender.rendering.story.pixels import flattened
from iorender.rendering.story.transitions import WIPES, Transition
from iorender.rendering.timeline import Moment

# So many shots are held laid out at once, so that memory does not grow with the story.
SHOTS_HELD = 4
# Under this share of their reading time, a shot's words get a notice.
READABLE = 0.75
# In seconds: how long the last shot leads, for a target that may show only the first frame.
COVER = Fraction(4, 5)

NodeOf = Callable[[Compositor, Group, Fraction], Node]


class Story:
    """Draws any moment of a story, as a Compositor does of one page. For one thread at a time."""

    usual_plays = None

    def __init__(self, job: Job) -> None:
        self.job, self.size = job, job.options.size
        self.shots = direct(job, COVER * job.opens_at_rest)
        self.seconds = self.shots[-1].end
        self._sweeper = PageSweeper(self.size)
        self.compositor_of = lru_cache(SHOTS_HELD)(self._compositor)
        """Return the compositor of the shot at an index. Its clock starts with the shot."""
        self._transition = lru_cache(2)(self._transition_into)
        self.notices = [*job.notices, *self._hurry_notices(), *self._overruled_notices()]
        self.exact_colours: list[Colour] = []
        self.moments: list[Moment] = []
        self.pixel_maker: str | None = None
        self.sample_times = {Fraction(0)}
        """Moments that between them show its colours."""
        self.transparent = False
        self._pages: list[Colour] = []
        for index, shot in enumerate(self.shots):
            self._summarise(shot, self.compositor_of(index))
        self.notices, self.exact_colours = list(dict.fromkeys(self.notices)), list(dict.fromkeys(self.exact_colours))
        last = self.compositor_of(len(self.shots) - 1).timeline
        self.rest = min(self.seconds, self.shots[-1].start + (last.rest if last.main.scene.rest else last.main.end))
        """The moment of the poster: the last shot, once its scene has played."""
        self.bitmap_reasons: dict[str, None] = {}
        self._outliner = Outliner(self.size, None)
        self._last: tuple[Picture, Picture] | None = None

    def index_at(self, time: Fraction) -> int:
        """Return the index of the shot that has the screen, or is coming in."""
        return bisect_right(self.shots, time, key=lambda shot: shot.start) - 1 if time >= self.shots[0].start else -1

    def picture(self, time: Fraction) -> Picture:
        """Return the whole canvas as one patch, as the page changes from shot to shot."""
        index, since = self._shot_and_time(time)
        if since < self.shots[index].transition_seconds:
            nodes = self._tree(index, since, self._pixels).children
            if self.transparent:
                return self._whole(Rasteriser(self.size)(nodes).on(TRANSPARENT))
            return Picture(self.size, (0, 0), flattened(nodes, self.size), self._pages[0])
        picture = self.compositor_of(index).picture(since)
        if self._last is None or self._last[0] is not picture:
            self._last = picture, self._whole(picture)
        return self._last[1]

    def outlines(self, time: Fraction) -> Group:
        """Return the moment as a vector file holds it."""
        tree = self._outliner(self._tree(*self._shot_and_time(time), self._outlines))
        self.bitmap_reasons |= self._outliner.bitmap_reasons
        return tree

    def clip(self, fps: Fraction, still: Fraction | None = None) -> Clip:
        """Return the whole at a frame rate, or the one moment `still`."""
        count = frame_count(self.seconds, fps)
        # However low the frame rate, it ends on its last picture.
        times = [*(index / fps for index in range(count - 1)), self.seconds] if still is None else [still]
        sampled = sorted({min(bisect_left(times, time), len(times) - 1) for time in self.sample_times})
        return Clip(
            size=self.size,
            fps=fps,
            count=len(times),
            pictures=lambda: map(self.picture, times),
            samples=lambda: (self.picture(times[index]) for index in sampled),
            transparent=self.transparent,
            exact_colours=self.exact_colours,
            whole_frames=True,
            sound=lambda: self.sound(count / fps),
            outlines=lambda: map(self.outlines, [*times, self.seconds]),
            resting_outlines=lambda: self.outlines(self.rest),
        )

    def sound(self, seconds: Fraction) -> Iterator[Samples]:
        """Return the first so many seconds of its soundtrack."""
        from iorender.rendering.soundtrack import with_any_music

        return with_any_music(self.job, self._synthesised(seconds), seconds)

    def _synthesised(self, seconds: Fraction) -> Iterator[Samples]:
        from iorender.rendering.soundtrack import synthesise

        starts = [nearest(min(shot.start, seconds) * SAMPLE_RATE) for shot in self.shots]
        if starts[0]:
            yield np.zeros((starts[0], 2), np.int16)
        for index, (start, end) in enumerate(pairwise([*starts, nearest(seconds * SAMPLE_RATE)])):
            if end > start:
                shot, timeline = self.shots[index], self.compositor_of(index).timeline
                cues = [Cue(0, "whoosh", 0.7) if shot.transition_seconds else Cue(0, "knock", 0.6)] * (index > 0)
                yield from synthesise(shot.job, timeline, Fraction(end - start, SAMPLE_RATE), cues)

    def _shot_and_time(self, time: Fraction) -> tuple[int, Fraction]:
        """Return a moment's shot and the time within that."""
        time = self.rest if time < self.shots[0].start else time
        index = self.index_at(time)
        return index, time - self.shots[index].start

    def _whole(self, picture: Picture) -> Picture:
        return Picture(self.size, (0, 0), picture.full(), TRANSPARENT if self.transparent else self._pages[0])

    def _tree(self, index: int, since: Fraction, node_of: NodeOf) -> Group:
        """Return a moment's tree, with any transition. `node_of` gives a shot's page as pixels or outlines."""

        def page(at: int, time: Fraction, without: str | None = None) -> Group:
            tree = (compositor := self.compositor_of(at)).tree(time)
            tree = Group([layer for layer in tree.children if layer.id != without]) if without else tree
            return Group([node_of(compositor, tree, time)], id=f"shot {at + 1}")

        shot = self.shots[index]
        if since >= shot.transition_seconds:
            return Group([page(index, since)])
        change, share = self._transition(index), float(since / shot.transition_seconds)
        old = partial(page, index - 1, self.shots[index - 1].seconds + since)
        if isinstance(change, LogoZoom):
            return Group(change(old, page(index, since, ACTION), partial(page, index, since), share))
        return Group(change(old(), page(index, since), share))

    def _pixels(self, compositor: Compositor, tree: Group, time: Fraction) -> Node:
        pixels = (compositor.picture(time) if tree is compositor.tree(time) else compositor.paint(tree, time)).full()
        return Image(Frame(self.size, (0, 0), premultiply(pixels) if self.transparent else pixels))

    def _outlines(self, compositor: Compositor, tree: Group, time: Fraction) -> Node:
        outlined = Outlined([compositor.outliner(tree)])
        self.bitmap_reasons |= compositor.bitmap_reasons
        return outlined

    def _compositor(self, index: int) -> Compositor:
        if len(self.shots) > SHOTS_HELD:
            self._sweeper.let_go()
        job = self.shots[index].job
        layout = lay_out(job)
        if job.shot and not job.shot.is_hero and layout.composition.logo and not layout.suits_the_logo:
            # No signature is better than one on a plate, or sunk into the page.
            job = replace(job, shot=replace(job.shot, is_signed=False))
            layout = lay_out(job)
        own = layout.composition.notices
        if job.shot and not job.shot.is_hero:
            # The rest is about artwork that it does not show.
            layout = replace(layout, outline=None, notices=(*own, *(layout.scheme.notices if layout.scheme else ())))
        named = (f"shot {index + 1}: {notice}" if notice in own else notice for notice in layout.notices)
        return Compositor(job, replace(layout, notices=tuple(named)))

    def _transition_into(self, index: int) -> LogoZoom | Transition:
        shot, compositor = self.shots[index], self.compositor_of(index)
        if shot.transition == "logo" and (landing := landing_in(compositor)):
            return LogoZoom(compositor, landing)
        assert shot.job.style is not None
        colours = self._wipe_colours(shot, self._pages[index - 1], self._pages[index])
        return Transition(
            shot.transition, self.size, shot.job.style.story.wipe, colours, self._pages[index].alpha < 255
        )

    def _wipe_colours(self, shot: DirectedShot, *pages: Colour) -> list[Colour]:
        """Return the first of the style's colours for a wipe that are unlike the two pages and each other."""
        assert shot.job.style is not None
        chosen: list[Colour] = []
        for colour in palette_of(shot.job).colours(shot.job.style.story.colors or ()) if shot.job.motion == 1 else ():
            if not any(alike(colour, other) for other in (*pages, *chosen)):
                chosen.append(colour)
        return chosen[: WIPES[shot.job.style.story.wipe].most_colours]

    def _summarise(self, shot: DirectedShot, compositor: Compositor) -> None:
        """Note all that is asked of the whole story, so that no shot has to be held."""
        self._pages.append(compositor.layers_of(compositor.timeline.stretches[0]).background)
        self.transparent |= self._pages[-1].alpha < 255
        self.pixel_maker = self.pixel_maker or compositor.pixel_maker
        self.notices += compositor.notices
        self.exact_colours += [self._pages[-1]] * (self._pages[-1].alpha == 255) + compositor.exact_colours
        self.moments += [
            moment._replace(time=shot.start + moment.time, shot=shot.number) for moment in compositor.moments
        ]
        shares = (Fraction(1, 3), Fraction(1, 2)) if shot.transition_seconds else ()
        own = [*(shot.transition_seconds * share for share in shares), shot.seconds / 2, shot.seconds * 9 / 10]
        if compositor.job.passes or compositor.job.scene.load().has_scenery:
            own += compositor.timeline.sample_times()
        self.sample_times |= {shot.start + time for time in own}
        if shot.transition == "wipe":
            self.exact_colours += self._wipe_colours(shot, *self._pages[-2:])

    def _overruled_notices(self) -> Iterator[str]:
        options = self.job.options
        if "transition" in options.shots[0]:
            yield "shot 1 has nothing to come in from, so its transition has no effect"
        given = [
            (shot.options.duration, directed.seconds) for shot, directed in zip(self.job.shots, self.shots, strict=True)
        ]
        if options.duration and not options.bpm and any(own and abs(own - seconds) > 0.01 for own, seconds in given):
            yield f"the shots' own durations were scaled, to make {options.duration:g} s in all"

    def _hurry_notices(self) -> Iterator[str]:
        hurried = [shot for shot in self.shots if shot.seconds < READABLE * shot.reading_seconds]
        if hurried:
            first = hurried[0]
            others = f", and so {'are' if len(hurried) > 2 else 'is'} {counted(len(hurried) - 1, 'other')}"
            yield (
                f"shot {first.number} is too short to read{others * (len(hurried) > 1)}: it lasts "
                f"{float(first.seconds):.2g} s, and its words take {first.reading_seconds:.2g} s; "
                "give a longer duration, or fewer words"
            )

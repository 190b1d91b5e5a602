"""A mode's passes, fitted to a scene and run in turn."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from iorender.config.gradient import CssGradient
from iorender.config.job import Job
from iorender.core.colour import Colour
from iorender.core.frame import Frame, as_uint32, stack
from iorender.core.nodes import ARTWORK, PROP, Node
from iorender.core.palette import flat_colours
from iorender.core.registry import Entry
from iorender.effects.analysis import Analysis
from iorender.effects.effect import Effect
from iorender.effects.roles import with_roles
from iorender.layout.layout import Layout
from iorender.rendering.footage import Footage
from iorender.rendering.rasteriser import Filter, Layer, Rasteriser
from iorender.rendering.runs import Run
from iorender.rendering.timeline import Timeline

if TYPE_CHECKING:
    from iorender.scenes.particles import Particles


class Passes:
    """A mode's passes, fitted to one scene."""

    def __init__(
        self,
        job: Job,
        timeline: Timeline,
        run: Run,
        entries: Sequence[Entry],
        layout: Layout,
        particles: "Particles | None",
    ) -> None:
        is_free = job.options.background is None and not layout.has_own_page
        suited = next(filter(None, (entry.load().background for entry in entries)), None)
        ground = suited if suited and is_free else layout.stage_colour
        background = suited if suited and is_free else layout.background
        self.effects = _fitted(job, timeline, run, entries, ground, particles) if entries else []
        self.last = self.effects[-1] if self.effects else None
        page = next((effect.page for effect in self.effects[::-1] if effect.page), None)
        self.background = page if page and is_free else background
        """The user's background, or else the one that suits the passes."""
        self.cover_canvas = page is not None
        """Whether one of them paints the whole canvas, so that still pictures have to go in front of it."""
        self.move = any(effect.moves for effect in self.effects)

    def filters(self, nodes: Sequence[Node], rasterise: Rasteriser, time: Fraction) -> list[Filter]:
        """Return them as filters for a layer of these nodes. The last filter is the last pass alone."""
        if self.last is None:
            return []
        earlier = partial(_apply_passes, self.effects[:-1], time=time)
        return [partial(_with_roles, nodes, rasterise), earlier, partial(self.last.apply, time=time)]


def _fitted(
    job: Job, timeline: Timeline, run: Run, passes: Sequence[Entry], background: Colour, particles: "Particles | None"
) -> list[Effect]:
    """Return the passes' effects, each prepared on samples that have been through those before it."""
    size, scene = job.options.size, run.scene
    rasterise = Rasteriser(size)
    within = run.bounds if scene.paths_only and not particles else None
    times = [run.start + time for time in scene.sample_times()]

    def frames(before: Sequence[Effect], moments: Iterable[Fraction], falling: bool = False) -> Iterable[Frame]:
        for time in moments:
            nodes = [*(particles.nodes(time) if particles and falling else ()), *run.nodes(time)]
            yield _apply_passes(before, _with_roles(nodes, rasterise, rasterise([Layer(nodes, within=within)])), time)

    def detail(time: Fraction) -> int:
        patch = rasterise(run.nodes(time)).patch
        return int(np.count_nonzero(np.diff(as_uint32(patch)[::4, ::4] & 0xE0E0E0E0, prepend=0)))

    # Many videos open on black, so where no resting picture is known, the one with most in it stands in.
    rest = max(times, key=detail) if scene.rest is None else run.start + scene.rest
    lettering = _artwork_among_scenery(run.nodes(rest))
    on_page = isinstance(scene, Footage) and scene.page is not None
    exact_colours = run.stage.artwork.exact_colours if run.stage.artwork else ()
    if on_page:
        exact_colours = flat_colours(rasterise(run.nodes(rest)).patch)
    room = run.stage.size.box.moved(*run.corner).intersection(size.box)
    if job.options.caption and not job.options.has_slots:
        # A lone caption comes up to just under the scene's reach.
        room = room._replace(bottom=min(room.bottom, timeline.lowest(run) + size.height // 25))
    effects: list[Effect] = []
    for entry in passes:
        samples: Callable[[], Iterable[Frame]] = partial(frames, effects.copy(), times, True)
        [resting] = frames(effects, [rest])
        analysis = Analysis(
            resting,
            background,
            samples,
            Rasteriser(size)([lettering]) if lettering else None,
            scene.subjects,
            job.options.seed,
            timeline.seconds,
            rest_time=timeline.rest,
            on_backdrop=isinstance(job.options.background, CssGradient | str),
            has_artwork=on_page or run.stage.artwork is not None,
            exact_colours=() if effects else exact_colours,
            room=room if len(effects) == len(passes) - 1 else None,
        )
        effects.append(entry.load().prepare(analysis, job.options.table(entry)))
    return effects


def _apply_passes(effects: Sequence[Effect], frame: Frame, time: Fraction) -> Frame:
    """The frame after these passes, with their underlays, as a further pass would see it."""
    for effect in effects:
        frame = stack([*filter(None, [effect.underlay]), effect.apply(frame, time)])
    return frame


def _with_roles(nodes: Sequence[Node], rasterise: Rasteriser, frame: Frame) -> Frame:
    """Return the frame of these nodes, with what a pass needs to tell the artwork and any prop from scenery."""
    artwork = [rasterise.pixels(node) for node in nodes if node.id == ARTWORK]
    props = [rasterise.pixels(node) for node in nodes if node.id.startswith(PROP)]
    return with_roles(frame, stack(artwork) if 0 < len(artwork) < len(nodes) else None, stack(props) if props else None)


def _artwork_among_scenery(nodes: Sequence[Node]) -> Node | None:
    return next((node for node in nodes if node.id == ARTWORK and len(nodes) > 1), None)

"""The tree of one scene in one mode: the page, still pictures, the scene through its passes, then words."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial, reduce
from typing import TYPE_CHECKING

from iorender.config.job import Job
from iorender.core.canvas import draw_on
from iorender.core.frame import Frame, Picture
from iorender.core.geometry import Box
from iorender.core.nodes import Group, Image, Node, Path
from iorender.core.registry import Entry
from iorender.effects.effect import TextEffect
from iorender.layout.layout import Layout
from iorender.rendering.painter import Painter
from iorender.rendering.passes import prepare_passes, through, with_roles
from iorender.rendering.rasteriser import Layer, Rasteriser, flatten
from iorender.rendering.runs import Run
from iorender.rendering.surroundings import Surroundings
from iorender.rendering.timeline import Timeline

if TYPE_CHECKING:
    from iorender.rendering.keyline import Keyline
    from iorender.scenes.particles import Particles

NEARLY_SQUARE = 1.6


class Layers:
    def __init__(
        self,
        job: Job,
        layout: Layout,
        timeline: Timeline,
        run: Run,
        passes: Sequence[Entry],
        particles: "Particles | None",
        overlaid: bool,
    ) -> None:
        """`overlaid` says whether any frame of the clip has an overlay."""
        self.size, self.scene, self._reach = layout.canvas, run.scene, run.bounds
        suited = next(filter(None, (entry.load().background for entry in passes)), None)
        self.background = suited if suited and job.options.background is None else layout.background
        self.passes = prepare_passes(job, timeline, run, passes, self.background, particles)
        page = next((effect.page for effect in self.passes[::-1] if effect.page), None)
        self.background = page if page and job.options.background is None else self.background
        self._covers = page is not None
        """Whether a pass paints the whole canvas, so that still pictures have to go in front of it."""
        self._keyline_first = self._covers or not self.passes
        """Whether the keyline goes round the scene alone, rather than round what the passes make of it."""
        self._last: tuple[object, Layer] | None = None
        self.last_pass = last = self.passes[-1] if self.passes else None
        self.particles = particles
        self.moves = bool(particles) or any(effect.moves for effect in self.passes)
        self._roams = bool(particles) or any(other.host is run is not other for other in timeline.runs)
        """Whether ink goes outside the scene's own bounds."""
        plain_paths = self.scene.paths_only and not self._roams
        self._within = self._reach if plain_paths else None
        self.keyline: Keyline | None = None
        # Characters are too fine for a keyline that nobody asked for.
        if layout.outline and (job.options.outline or not isinstance(last, TextEffect)):
            from iorender.rendering import keyline

            reach = _plate_box(layout, self._reach)
            self.keyline = keyline.Keyline(layout.outline, self.size, layout.outline_style, reach)

        ink = last.ink if isinstance(last, TextEffect) else None
        self.surroundings = around = Surroundings(job, layout, run, timeline.lowest(run), self.background, ink)
        self.exact_colours = [*around.exact_colours, *([self.keyline.colour] if self.keyline else ())]
        self.exact_colours += last.exact_colours if last else self.scene.exact_colours
        self.exact_colours += particles.colours if particles and not last else ()

        ground, underlay = around.backdrop.pixels if around.backdrop else None, last.underlay if last else None
        if underlay and ground is not None and len({(each.run.host, each.passes) for each in timeline.stretches}) == 1:
            ground, underlay = underlay.on(self.background, ground).full(), None
        elif underlay and self.background.alpha == 255:
            underlay = Frame(self.size, underlay.origin, underlay.on(self.background).patch)
        self._back = [around.page(ground), *([Image(underlay, "underlay")] if underlay else ()), *around.plates]
        plain = self.background.alpha == 255 and not (underlay or overlaid)
        bakes = plain and job.options.has_slots and layout.composition.has_fixtures and not self._covers
        fixed = [*around.plates, *around.under, *around.words, *around.border] if bakes else []
        self._rasterise = Rasteriser(self.size)
        self.painter = Painter(self._rasterise, self.background, ground, fixed)
        self._bare = not (around.layers or self.keyline or layout.backdrop)
        # Drawing straight onto the background rounds edges differently, so all frames do it or none does.
        self._direct = self._bare and plain and plain_paths and len(self.passes) <= 1

    @property
    def bounds(self) -> Box | None:
        """Where known, the box outside which every frame is plain background."""
        if self.passes or self._roams or self._reach is None or self.painter.backdrop is not None:
            return None
        inked = self._reach.grown(1)
        if self.keyline:
            inked = inked.union(self.keyline.plate_box or inked).grown(self.keyline.width)
        return reduce(Box.union, self.surroundings.boxes.values(), inked)

    @property
    def block(self) -> int:
        """The side of the squares that every frame is made of."""
        return self.last_pass.block if self.last_pass and self._bare else 1

    def tree(self, run: Run, time: Fraction, overlays: Sequence[Node]) -> Group:
        """Return the whole picture. Its first child is the page."""
        after: list[Callable[[Frame], Frame]] = [partial(self.last_pass.apply, time=time)] if self.last_pass else []
        after += [self.keyline.around] if self.keyline and not self._keyline_first else []
        action, behind = self._action(run, time, after), self.surroundings.behind(run, time)
        middle = [action, *behind] if self._covers else [*behind, action]
        return Group([*self._back, *middle, *self.surroundings.in_front(run, time), *overlays])

    def picture(self, tree: Group) -> Picture:
        if self._direct:
            paths = [path.transformed(placed) for path, placed in flatten(tree.children[1:]) if isinstance(path, Path)]
            if self.last_pass is None:
                return draw_on(self.background, paths, self.size, self._reach)
            if picture := self.last_pass.apply_to_paths(paths, self.size, self.background):
                return picture
        return self.painter.picture(tree)

    def before_last_pass(self, run: Run, time: Fraction) -> Frame:
        return self._rasterise([self._action(run, time, [])])

    def _action(self, run: Run, time: Fraction, after: Sequence[Callable[[Frame], Frame]]) -> Layer:
        """Return the scene and its particles, through every pass but the last and then through `after`."""
        scene = self._scene(run, time)
        behind, in_front = self.particles.nodes(time) if self.particles else (None, None)
        children = [*filter(None, [behind, scene, in_front])]
        if not self.passes:
            return Layer(children, id="action")
        parts = [*(() if scene.filters else scene.children), *filter(None, [behind, in_front])]
        before = partial(with_roles, parts, self._rasterise), partial(through, self.passes[:-1], time=time)
        return Layer(children, id="action", filters=[*before, *after])

    def _scene(self, run: Run, time: Fraction) -> Layer:
        """While its state is the same, so is the node."""
        key = run, run.state(time).tobytes(), run.host is not run and time
        if self._last is None or self._last[0] != key:
            filters = [self.keyline.around] if self.keyline and self._keyline_first else []
            id = f"{run.stage.phase} {run.name}"
            self._last = key, Layer(run.nodes(time), id=id, filters=filters, within=self._within)
        return self._last[1]


def _plate_box(layout: Layout, reach: Box | None) -> Box:
    """Round all of the motion, so that the plate stands still, and even on each side of where the artwork rests."""
    box = layout.placement.box
    reach = reach or box
    across = min(reach.left - box.left, box.right - reach.right)
    down = min(reach.top - box.top, box.bottom - reach.bottom)
    # A plate that is nearly square looks like a label, where a square one is a tile.
    width, height = box.width - 2 * across, box.height - 2 * down
    if max(width, height) < NEARLY_SQUARE * min(width, height):
        across, down = across - max(0, height - width) // 2, down - max(0, width - height) // 2
    return Box(box.left + across, box.top + down, box.right - across, box.bottom - down)

"""The tree of one scene in one mode: the page, still pictures, the scene through its passes, then words."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import TYPE_CHECKING

from iorender.config.job import Job
from iorender.core.canvas import draw_on
from iorender.core.colour import BLACK
from iorender.core.frame import Frame, Picture, Pixels
from iorender.core.geometry import Box
from iorender.core.nodes import Group, Image, Node, Path
from iorender.core.paths import rounded_box
from iorender.core.registry import Entry
from iorender.effects.effect import TextEffect
from iorender.layout.layout import Layout
from iorender.rendering.painter import Painter
from iorender.rendering.passes import Passes
from iorender.rendering.rasteriser import Layer, Rasteriser, flatten
from iorender.rendering.runs import Run
from iorender.rendering.surroundings import Surroundings
from iorender.rendering.timeline import Timeline

if TYPE_CHECKING:
    from iorender.rendering.drift import Drift
    from iorender.rendering.keyline import Keyline
    from iorender.scenes.particles import Particles

SCREEN_CORNERS = 0.08
ACTION = "action"
"""The id of the layer that holds the scene and its particles."""


class Layers:
    """Builds and paints the tree of one scene in one mode."""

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
        self.size, self._reach, self._particles = layout.canvas, run.bounds, particles
        self.passes = Passes(job, timeline, run, passes, layout, particles)
        self.background, last = self.passes.background, self.passes.last
        self.moves = bool(particles) or self.passes.move
        """Whether the picture changes even while the scene is still."""
        self._leaves_bounds = bool(particles) or any(other.host is run is not other for other in timeline.runs)
        """Whether ink goes outside the scene's own bounds."""
        self._plain_paths = run.scene.paths_only and not self._leaves_bounds
        self.keyline = _keyline_of(job, layout, self._reach, in_characters=isinstance(last, TextEffect))
        self._keyline_first = self.passes.cover_canvas or last is None
        """Whether the keyline goes round the scene alone, rather than round what the passes make of it."""
        self._screen: Node | None = None
        """What a pass that paints the whole canvas is cut to, so that a style's page still shows round it."""
        if self.passes.cover_canvas and layout.has_own_page and layout.composition.words:
            box = layout.placement.box
            self._screen = Path(rounded_box(box, SCREEN_CORNERS * min(box.size)), BLACK)
        ink = last.ink if isinstance(last, TextEffect) else None
        self.surroundings = around = Surroundings(job, layout, timeline, run, self.background, ink)
        self._drift: Drift | None = None
        if job.shot:
            from iorender.rendering import drift

            self._drift = drift.Drift(job, layout, around, timeline.seconds)
        is_drifting = bool(self._drift and self._drift.is_moving)
        self.moves |= is_drifting
        self.exact_colours = [
            *around.exact_colours,
            *([self.keyline.colour] if self.keyline else ()),
            *(last.exact_colours if last else (*run.scene.exact_colours, *(particles.colours if particles else ()))),
        ]

        ground, underlay = self._ground(alone=len({(each.run.host, each.passes) for each in timeline.stretches}) == 1)
        self._back = [around.page(ground), *([Image(underlay, "underlay")] if underlay else ()), *around.plates]
        plain = self.background.alpha == 255 and not (underlay or overlaid)
        is_busy = (job.options.has_slots and layout.composition.has_fixtures) or (around.scenery and not last)
        fixed = around.layers if plain and is_busy and not self.passes.cover_canvas else []
        fixed = [layer for layer in fixed if not (self._drift and self._drift.takes(layer))]
        self._rasterise = Rasteriser(self.size)
        self.painter = Painter(self._rasterise, self.background, ground, fixed)
        self._bare = not (around.layers or self.keyline or layout.backdrop)
        # Drawing straight onto the background rounds edges differently, so all frames do it or none does.
        self._draws_directly = self._bare and plain and self._plain_paths and len(passes) <= 1
        self._is_type_alone = is_drifting and plain and not (fixed or self.keyline or passes or layout.backdrop)
        """Whether it is drifting words on a flat page. Their edges move anyway, so any frame may be drawn straight."""
        self._last: tuple[object, Layer] | None = None

    def _ground(self, alone: bool) -> tuple[Pixels | None, Frame | None]:
        """Return the page's pixels, if it is not one colour, and the last pass's underlay, if it is not among them.

        `alone` says that the clip has no other scene or mode to share the page with.
        """
        backdrop, underlay = self.surroundings.backdrop, self.passes.last.underlay if self.passes.last else None
        if underlay and backdrop and alone:
            return underlay.on(self.background, backdrop.pixels).full(), None
        if underlay and self.background.alpha == 255:
            underlay = Frame(self.size, underlay.origin, underlay.on(self.background).patch)
        return backdrop.pixels if backdrop else None, underlay

    @property
    def bounds(self) -> Box | None:
        """Where known, the box outside which every frame is plain background."""
        is_unbounded = self.passes.last or self._leaves_bounds or self.surroundings.moves
        if is_unbounded or self._reach is None or self.painter.backdrop is not None:
            return None
        inked = self._reach.grown(1)
        if self.keyline:
            inked = inked.union(self.keyline.plate_box or inked).grown(self.keyline.width)
        return reduce(Box.union, self.surroundings.boxes.values(), inked)

    @property
    def block(self) -> int:
        """The side of the squares that every frame is made of."""
        return self.passes.last.block if self.passes.last and self._bare else 1

    def tree(self, run: Run, time: Fraction, overlays: Sequence[Node]) -> Group:
        """Return the whole picture. Its first child is the page."""
        action, behind = self._action(run, time), self.surroundings.behind(run, time)
        if self.keyline and not self._keyline_first:
            action = replace(action, filters=[*action.filters, self.keyline.around])
        if self._screen:
            action = replace(action, clip=self._screen)
        middle = [action, *behind] if self.passes.cover_canvas else [*behind, action]
        layers = [*self.surroundings.decorations(run, time), *middle, *self.surroundings.in_front(run, time)]
        if self._drift:
            layers = [self._drift(layer, time) for layer in layers]
        return Group([*self._back, *layers, *overlays])

    def picture(self, tree: Group) -> Picture:
        """Return the pixels of what `tree` gave."""
        if self._is_type_alone:
            leaves = list(flatten(tree.children))
            if all(isinstance(leaf, Path) for leaf, _ in leaves):
                paths = [path.transformed(placed) for path, placed in leaves if isinstance(path, Path)]
                return draw_on(self.background, paths[1:], self.size)
        if self._draws_directly:
            paths = [path.transformed(placed) for path, placed in flatten(tree.children[1:]) if isinstance(path, Path)]
            if self.passes.last is None:
                return draw_on(self.background, paths, self.size, self._reach)
            if picture := self.passes.last.apply_to_paths(paths, self.size, self.background):
                return picture
        return self.painter.picture(tree)

    def before_last_pass(self, run: Run, time: Fraction) -> Frame:
        action = self._action(run, time)
        return self._rasterise([replace(action, filters=action.filters[:-1])])

    def _action(self, run: Run, time: Fraction) -> Layer:
        """Return the scene and its particles, with the passes as their filters."""
        scene, particles = self._scene(run, time), self._particles.nodes(time) if self._particles else ()
        # Once it has a keyline, the scene is all artwork to the passes.
        parts = [*(() if scene.filters else scene.children), *particles]
        filters = self.passes.filters(parts, self._rasterise, time)
        return Layer([*particles[:1], scene, *particles[1:]], id=ACTION, filters=filters)

    def _scene(self, run: Run, time: Fraction) -> Layer:
        """Return the scene's layer, which is the same object while its state is unchanged."""
        key = run, run.state(time).tobytes(), run.host is not run and time
        if self._last is None or self._last[0] != key:
            filters = [self.keyline.around] if self.keyline and self._keyline_first else []
            id, within = f"{run.stage.phase} {run.name}", self._reach if self._plain_paths else None
            self._last = key, Layer(run.nodes(time), id=id, filters=filters, within=within)
        return self._last[1]


def _keyline_of(job: Job, layout: Layout, reach: Box | None, in_characters: bool) -> "Keyline | None":
    # Characters are too fine for a keyline that nobody asked for.
    if not layout.outline or (in_characters and not job.options.outline):
        return None
    from iorender.rendering.keyline import Keyline

    return Keyline(layout.outline, layout.canvas, layout.outline_style, layout.placement.box, reach)

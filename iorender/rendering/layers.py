"""The layers of one scene in one mode: background, still pictures, the scene through its passes, then words."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import TYPE_CHECKING

from iorender.config.job import Job
from iorender.core.canvas import draw_on
from iorender.core.frame import Frame, Picture, Pixels, stack
from iorender.core.geometry import Box
from iorender.core.nodes import Image, Path
from iorender.core.registry import Entry
from iorender.effects.effect import TextEffect
from iorender.layout.border import border_colour, border_of
from iorender.layout.layout import Layout
from iorender.rendering.passes import prepare_passes, through
from iorender.rendering.rasteriser import Rasteriser, flatten
from iorender.rendering.runs import Run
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
        self.last_pass = last = self.passes[-1] if self.passes else None
        self.particles = particles
        self.moves = bool(particles) or any(effect.moves for effect in self.passes)
        self._roams = bool(particles) or any(other.host is run is not other for other in timeline.runs)
        """Whether ink goes outside the scene's own bounds."""
        plain_paths = self.scene.paths_only and not self._roams
        self._rasterise = Rasteriser(self.size, self._reach if plain_paths else None)
        self.keyline: Keyline | None = None
        # Characters are too fine for a keyline that nobody asked for.
        if layout.outline and (job.options.outline or not isinstance(last, TextEffect)):
            from iorender.rendering import keyline

            reach = _plate_box(layout, self._reach)
            self.keyline = keyline.Keyline(layout.outline, self.size, layout.outline_style, reach)
            self._rasterise_artwork = Rasteriser(self.size, self._rasterise.within)

        self.below = [last.underlay] if last and last.underlay else []
        self.stills = [Rasteriser(self.size)(run.on_canvas(self.scene.underlay))] if self.scene.underlay else []
        self.above: list[Frame] = []
        self.exact_colours = list(last.exact_colours if last else self.scene.exact_colours)
        self.exact_colours += particles.colours if particles and not last else ()
        if layout.outline and self.keyline:
            self.exact_colours.insert(0, layout.outline)
        backdrop = layout.backdrop
        self.photo: list[Frame] = []
        self.notices: list[str] = []
        if layout.composition.has_fixtures:
            from iorender.layout.fixtures import Fixtures

            ink = last.ink if isinstance(last, TextEffect) else None
            fixtures = Fixtures(job, layout, timeline.lowest(run), self.background, ink)
            self.photo, self.above = [*filter(None, [fixtures.photo])], fixtures.lettering
            self.notices, backdrop = fixtures.notices, fixtures.backdrop
            self.exact_colours[:0] = fixtures.exact_colours
        self.border: list[Frame] = []
        if job.options.layout.border:
            self.exact_colours.append(line := border_colour(self.background))
            self.border = [border_of(self.size, line)]

        # What never moves is painted once, so that each frame is only as large as what does.
        self.ground = backdrop.pixels if backdrop else None
        """What lies under every layer, where that is not one colour."""
        if self.below and backdrop and len({(each.run.host, each.passes) for each in timeline.stretches}) == 1:
            self.ground = self._on_ground([self.below.pop()])
        elif self.below and self.background.alpha == 255:
            self.below = [replace(layer, patch=layer.on(self.background).patch) for layer in self.below]
        fixed = job.options.has_slots and layout.composition.has_fixtures and self.background.alpha == 255
        fixed = fixed and not (self.below or self._covers or overlaid)
        self.backdrop = self._on_ground([*self.photo, *self.above, *self.border]) if fixed else self.ground
        """What frames show outside their patch: the ground, with the photo and the words where they can be on it."""
        # Drawing straight onto the background rounds edges differently, so all frames do it or none does.
        self._bare = not (self.stills or self.photo or self.above or self.border or self.keyline or layout.backdrop)
        bare = self._bare and not (overlaid or self.below) and self.background.alpha == 255
        self._direct = bare and plain_paths and len(self.passes) <= 1

    def _on_ground(self, layers: Sequence[Frame]) -> Pixels:
        return stack([Frame.blank(self.size), *layers]).on(self.background, self.ground).full()

    @property
    def bounds(self) -> Box | None:
        """Where known, the box outside which every frame is plain background."""
        if self.passes or self._roams or self._reach is None or self.backdrop is not None:
            return None
        inked = self._reach.grown(1)
        if self.keyline:
            inked = inked.union(self.keyline.plate_box or inked).grown(self.keyline.width)
        return reduce(Box.union, (layer.box for layer in self.stills + self.photo + self.above + self.border), inked)

    @property
    def block(self) -> int:
        """The side of the squares that every frame is made of."""
        return self.last_pass.block if self.last_pass and self._bare else 1

    def before_last_pass(self, run: Run, time: Fraction) -> Frame:
        nodes = run.nodes(time)
        if self.keyline and (self._covers or not self.passes):
            # Before the particles join it, as they are no part of the artwork.
            nodes = [Image(self.keyline.around(self._rasterise_artwork(nodes)))]
        if self.particles:
            behind, in_front = self.particles.nodes(time)
            nodes = [behind, *nodes, in_front]
        return through(self.passes[:-1], self._rasterise(nodes), time)

    def picture(self, run: Run, time: Fraction, overlays: Sequence[Frame]) -> Picture:
        if self._direct:
            paths = [
                path.transformed(transform) for path, transform in flatten(run.nodes(time)) if isinstance(path, Path)
            ]
            if self.last_pass is None:
                return draw_on(self.background, paths, self.size, self._reach)
            if picture := self.last_pass.apply_to_paths(paths, self.size, self.background):
                return picture
        ink = self.before_last_pass(run, time)
        if self.last_pass:
            ink = self.last_pass.apply(ink, time)
            ink = self.keyline.around(ink) if self.keyline and not self._covers else ink
        stills = [layer.faded(run.presence(time)) for layer in self.stills]
        photo = [_wiped(layer, run.presence(time)) for layer in self.photo]
        words = [layer.faded(run.presence(time, turn)) for turn, layer in enumerate(self.above)] + self.border
        baked = self.backdrop is not self.ground
        if baked and run.presence(time, len(self.above)) == 1:
            box = reduce(Box.union, (layer.box for layer in (*stills, *overlays)), ink.box)
            photo, words = ([layer.within(box) for layer in layers] for layers in (photo, words))
        pictures = [ink, *photo, *stills] if self._covers else [*photo, *stills, ink]
        picture = stack([*self.below, *pictures, *words, *overlays]).on(self.background, self.ground)
        return replace(picture, backdrop=self.backdrop) if baked else picture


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


def _wiped(layer: Frame, share: float) -> Frame:
    """Its lower part. A fading photo would cost a GIF all its bytes in every frame."""
    if share >= 1:
        return layer
    patch = layer.patch.copy()
    patch[: round(len(patch) * (1 - share))] = 0
    return replace(layer, patch=patch)

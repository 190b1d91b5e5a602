"""What stands round a scene: the page, still pictures, words and the border."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

from iorender.config.gradient import CssGradient
from iorender.config.job import Job
from iorender.core.colour import BLACK, Colour
from iorender.core.frame import Frame, Pixels
from iorender.core.geometry import Box
from iorender.core.nodes import Group, Image, Node, Outlines, Path
from iorender.core.paths import rectangle
from iorender.layout.border import border_colour, border_of
from iorender.layout.layout import Layout
from iorender.rendering.rasteriser import Layer, Rasteriser
from iorender.rendering.runs import Run


class Surroundings:
    def __init__(
        self, job: Job, layout: Layout, host: Run, lowest: int, background: Colour, ink: Colour | None
    ) -> None:
        """`lowest` is the last row that the scene reaches, and `ink` that of a pass which has one for words."""
        self._size, self._background, self._given = layout.canvas, background, job.options.background
        self.backdrop = layout.backdrop
        self.exact_colours: list[Colour] = []
        self.notices: list[str] = []
        plates: Sequence[Node] = ()
        under: Sequence[Node] = ()
        words: Sequence[Node] = ()
        border: Sequence[Node] = ()
        if layout.composition.has_fixtures:
            from iorender.layout.fixtures import Fixtures

            fixtures = Fixtures(job, layout, lowest, background, ink)
            plates, under, words = fixtures.plates, [*filter(None, [fixtures.photo])], fixtures.words
            self.backdrop, self.notices = fixtures.backdrop, fixtures.notices
            self.exact_colours += fixtures.exact_colours
        if job.options.layout.border:
            self.exact_colours.append(line := border_colour(background))
            border = [border_of(self._size, line)]

        self.under, self.words = _layers("under", under), _layers("words", words)
        self.border = _layers("border", border)
        self.plates = _layers("plates", [Group(plates)] if plates else [])
        """The style's own boxes, which are part of the page and so are there before an intro."""
        self.scenery = [Layer(host.on_canvas(host.scene.underlay), id="scenery")] if host.scene.underlay else []
        """The scene's own still ink, which no pass touches."""
        self.layers = [*self.plates, *self.under, *self.scenery, *self.words, *self.border]

    @cached_property
    def boxes(self) -> dict[Layer, Box]:
        """Where each layer has ink."""
        return {layer: Rasteriser(self._size)([layer]).box for layer in self.layers}

    def behind(self, run: Run, time: Fraction) -> list[Node]:
        """Return the layers behind the scene, as far as they have come in."""
        share = run.presence(time)
        return [*(self._wiped(layer, share) for layer in self.under), *(_faded(layer, share) for layer in self.scenery)]

    def in_front(self, run: Run, time: Fraction) -> list[Node]:
        """Return the layers in front of the scene. Words come in one after another."""
        return [*(_faded(layer, run.presence(time, turn)) for turn, layer in enumerate(self.words)), *self.border]

    def page(self, ground: Pixels | None) -> Node:
        """Return the background as a node. `ground` is its pixels, if it is not one colour."""
        if ground is None:
            return Group([Path(rectangle(*self._size.box), self._background)] if self._background.alpha else [])
        picture = Image(Frame(self._size, (0, 0), ground), reason="the background is a picture")
        gradient = (self.backdrop and self.backdrop.gradient) or self._given
        if isinstance(gradient, CssGradient):
            return replace(picture, outlines=partial(_gradient_outlines, gradient, picture.frame))
        return picture

    def _wiped(self, layer: Layer, share: float) -> Layer:
        """Return its lower part. A fading photo would cost a GIF all its bytes in every frame."""
        if share >= 1:
            return layer
        left, top, right, bottom = self.boxes[layer]
        return replace(layer, clip=Path(rectangle(left, bottom - (bottom - top) * share, right, bottom), BLACK))


def _layers(name: str, nodes: Sequence[Node]) -> list[Layer]:
    return [Layer([node], id=f"{name} {number}") for number, node in enumerate(nodes, 1)]


def _faded(layer: Layer, opacity: float) -> Layer:
    return layer if opacity >= 1 else replace(layer, opacity=opacity)


def _gradient_outlines(gradient: CssGradient, pixels: Frame) -> Outlines:
    from iorender.artwork.vector.fidelity import is_faithful
    from iorender.layout.gradient import gradient_ramp

    page = [Path(rectangle(*pixels.box), gradient_ramp(gradient, pixels.size))]
    if is_faithful(page, pixels, levels=3):
        return page
    return [Image(pixels, reason="the gradient is shaded behind the words")]

"""What stands round a scene: the page and its decorations, still pictures, words and the border."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING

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
from iorender.rendering.timeline import Timeline
from iorender.rendering.word_play import WordPlay

if TYPE_CHECKING:
    from iorender.decorations.decoration import Decoration
    from iorender.layout.lettering import Lettering
    from iorender.rendering.arrival import Arrival

LEAST_LIVELY = 0.5
# In seconds. In a shorter loop, a decoration's round would be a flicker.
SHORTEST_ROUND = 1


class Surroundings:
    def __init__(
        self, job: Job, layout: Layout, timeline: Timeline, host: Run, background: Colour, ink: Colour | None
    ) -> None:
        """`ink` is that of a pass which has one for words."""
        self._size, self._background, self._given = layout.canvas, background, job.options.background
        self.backdrop, self._seconds = layout.backdrop, timeline.seconds
        self._loops = job.shot is None
        self.exact_colours: list[Colour] = []
        self.notices: list[str] = []
        plates: Sequence[Node] = ()
        pictures: Sequence[Node] = ()
        self.lettering: Sequence[Lettering] = ()
        self._decorations: Sequence[Decoration] = ()
        self._raised: Sequence[Node] = ()
        if layout.composition.has_fixtures:
            from iorender.layout.fixtures import Fixtures

            fixtures = Fixtures(job, layout, timeline.lowest(host), background, ink)
            plates, pictures, self.lettering = fixtures.plates, fixtures.pictures, fixtures.lettering
            self.backdrop, self.notices, self._decorations = fixtures.backdrop, fixtures.notices, fixtures.decorations
            self._raised = fixtures.raised
            self.exact_colours += fixtures.exact_colours
        self.border: list[Layer] = []
        if job.options.layout.border:
            self.exact_colours.append(line := border_colour(background))
            self.border = _layers("border", [border_of(self._size, line)])

        self.plates = _layers("plates", [Group(plates)] if plates else [])
        """The style's own boxes, which are part of the page and so are there before an intro."""
        self.under = _layers("under", pictures)
        self.words = _layers("words", [lettering.node for lettering in self.lettering])
        self.scenery = [Layer(host.on_canvas(host.scene.underlay), id="scenery")] if host.scene.underlay else []
        """The scene's own still ink, which no pass touches."""
        self.layers = [*self.plates, *self.under, *self.scenery, *self.words, *self.border]

        self._reveal = job.options.reveal or (job.style.reveal if job.style else "fade")
        # A few frames a second cannot show a quiet life, and a calmed page does without.
        self._motion = job.motion
        self._is_lively = not job.stepped and job.motion >= LEAST_LIVELY
        # In a shot, words that do not arrive hop instead.
        has_cue = job.scene.name != "still" or bool(job.shot and not job.shot.words_seconds)
        self._playing: dict[str, WordPlay] = {}
        for lettering, layer in zip(self.lettering, self.words, strict=True):
            if self._is_lively and lettering.plays and has_cue:
                self._playing[layer.id] = WordPlay(job, timeline.main, lettering, layer.id)
        self.moves = bool(self._decorations or self._playing)
        self.has_words_decoration = any(each.follows_words for each in self._decorations)
        """Whether one marks a place in the words, which must then stay where they are."""
        self._last: tuple[object, list[Node]] | None = None

    def state(self, run: Run, time: Fraction) -> tuple[object, ...]:
        """Return what tells this moment from any other at which the decorations or the words look different."""
        return *self._decorated(run, time), *(play.layer(time) for play in self._playing.values())

    def _decorated(self, run: Run, time: Fraction) -> list[Node]:
        if self._last is None or self._last[0] != (run, time):
            nodes: list[Node] = []
            for decoration in self._decorations:
                rounds = max(self._seconds >= SHORTEST_ROUND, round(self._seconds / decoration.period))
                # A shot does not come round, so its decorations keep their own pace.
                laps = (rounds if self._loops else self._seconds / decoration.period) * self._is_lively
                if run.arrival(time) >= 1 or not decoration.follows_words:
                    nodes += decoration.moving(float(time * laps / self._seconds % 1))
            self._last = (run, time), [*nodes, *self._raised]
        return self._last[1]

    @cached_property
    def _arrival(self) -> "Arrival":
        from iorender.rendering.arrival import Arrival

        return Arrival(self.lettering, self._reveal, not self._loops, self._motion)

    @cached_property
    def boxes(self) -> dict[Layer, Box]:
        """Where each layer has ink."""
        return {layer: Rasteriser(self._size)([layer]).box for layer in self.layers}

    def behind(self, run: Run, time: Fraction) -> list[Node]:
        """Return the layers behind the scene, as far as they have come in."""
        share = run.presence(time)
        return [*(self._wiped(layer, share) for layer in self.under), *(_faded(layer, share) for layer in self.scenery)]

    def decorations(self, run: Run, time: Fraction) -> list[Node]:
        """Return what moves of the style's decorations."""
        return [Layer(self._decorated(run, time), id="decorations")] if self._decorations else []

    def in_front(self, run: Run, time: Fraction) -> list[Node]:
        """Return the layers in front of the scene: the words, as they arrive or play, and the border."""
        words, share = list[Node](), run.arrival(time)
        for lettering, layer in zip(self.lettering, self.words, strict=True):
            if share >= 1:
                words.append((play.layer(time) if (play := self._playing.get(layer.id)) else None) or layer)
            elif share > 0 or self._reveal == "none":
                words.append(Layer(self._arrival.nodes(lettering, share, run.counts), id=f"{layer.id} arriving"))
        return [*words, *self.border]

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

"""Any moment of a job: its tree of nodes, and that tree as pixels or as outlines."""

from fractions import Fraction
from functools import cached_property
from textwrap import wrap
from typing import TYPE_CHECKING

from iorender.config.job import Job
from iorender.config.slots import font_for
from iorender.core.colour import Colour
from iorender.core.errors import InputError
from iorender.core.frame import Picture
from iorender.core.nodes import Group, Node
from iorender.effects.effect import TextEffect
from iorender.layout.layout import Layout, lay_out
from iorender.rendering.layers import Layers
from iorender.rendering.overlay import points_layer
from iorender.rendering.particles import particles_of
from iorender.rendering.timeline import Moment, Stretch, Timeline
from iorender.scenes.protocols import ShowsPoints, Switching

if TYPE_CHECKING:
    from iorender.rendering.outliner import Outliner


class Compositor:
    """Draws any moment of a job. Moments may be asked for in any order, by one thread at a time."""

    def __init__(self, job: Job, layout: Layout | None = None) -> None:
        self.job, self.size = job, job.options.size
        self.layout = layout = layout or lay_out(job)
        self.timeline = timeline = Timeline(job, layout)
        self.seconds, self.rest, self.usual_plays = timeline.seconds, timeline.rest, timeline.usual_plays
        self.notices = [*job.notices, *layout.notices, *timeline.notices, *_font_notices(job)]
        main = timeline.main.scene
        self._switching = main if isinstance(main, Switching) and main.switches() else None
        self.overlaid = job.options.show_points or self._switching is not None
        """Whether any frame has something drawn over its layers."""
        self.particles = particles_of(job, layout, timeline)
        self.notices += self.particles.notices if self.particles else []
        self.layers = {
            (host, passes): Layers(job, layout, timeline, host, passes, self.particles, self.overlaid)
            for host, passes in dict.fromkeys((stretch.run.host, stretch.passes) for stretch in timeline.stretches)
        }
        self.notices += [notice for layers in self.layers.values() for notice in layers.surroundings.notices]
        self._tree: tuple[object, Group] | None = None
        self._picture: tuple[Group, Picture] | None = None

    @property
    def moments(self) -> list[Moment]:
        return [Moment(each.start, each.phase, each.run.name, each.mode) for each in self.timeline.stretches]

    @property
    def exact_colours(self) -> list[Colour]:
        return [colour for layers in self.layers.values() for colour in layers.exact_colours]

    @property
    def pixel_maker(self) -> str | None:
        """The name of a mode or scene of its own that no vector file can hold."""
        found = (each for each in self.timeline.stretches if each.passes or each.run.scene.paints_pixels)
        return next((each.mode if each.passes else each.run.name for each in found), None)

    @property
    def bitmap_reasons(self) -> dict[str, None]:
        """Why each image in the frames outlined so far had no outlines."""
        return self.outliner.bitmap_reasons

    def tree(self, time: Fraction) -> Group:
        """Return the whole picture as nodes. While nothing changes, this is the same object."""
        stretch = self.timeline.at(time)
        layers, state = self.layers_of(stretch), stretch.run.state(time)
        key = (
            layers,
            stretch.run,
            state.tobytes(),
            self._readout(stretch, time),
            layers.surroundings.state(stretch.run, time),
            stretch.run.arrival(time),
            (layers.moves or stretch.run.host is not stretch.run) and time,
        )
        if self._tree is None or self._tree[0] != key:
            self._tree = key, layers.tree(stretch.run, time, self._overlays(stretch, time))
        return self._tree[1]

    def picture(self, time: Fraction) -> Picture:
        """Return the tree as pixels. While nothing changes, this is the same object."""
        tree = self.tree(time)
        if self._picture is None or self._picture[0] is not tree:
            self._picture = tree, self.paint(tree, time)
        return self._picture[1]

    def paint(self, tree: Group, time: Fraction) -> Picture:
        """Return some of the layers of a moment's tree as pixels."""
        return self.layers_of(self.timeline.at(time)).picture(tree)

    def outlines(self, time: Fraction) -> Group:
        """Return the tree as a vector file holds it."""
        return self.outliner(self.tree(time))

    @cached_property
    def outliner(self) -> "Outliner":
        from iorender.rendering.outliner import Outliner

        return Outliner(self.size, next(iter(self.layers.values())).keyline)

    def _overlays(self, stretch: Stretch, time: Fraction) -> list[Node]:
        overlays, scene = [*filter(None, [self._readout(stretch, time)])], stretch.run.scene
        if self.job.options.show_points and isinstance(scene, ShowsPoints):
            points, forces = scene.forces(stretch.run.state(time))
            overlays.insert(0, points_layer(points + stretch.run.corner, forces, self.size))
        if self.job.options.show_points and self.particles:
            points = self.particles.points(time)
            overlays.insert(0, points_layer(points, 0 * points, self.size))
        return overlays

    def _readout(self, stretch: Stretch, time: Fraction) -> Node | None:
        since, background = time - self.timeline.main.start, self.layers_of(stretch).background
        return self._switching.readout(since, self.size, background) if self._switching else None

    def text(self, time: Fraction, coloured: bool) -> str:
        """Return a moment as characters. The whole clip stays in them, whatever a tap code unlocks."""
        from iorender.artwork.text.font import tidied

        layers = self.layers_of(self.timeline.at(self.timeline.rest))
        if not isinstance(effect := layers.passes.last, TextEffect):
            raise InputError("this mode has no characters to write; use ascii")
        text = effect.text(layers.before_last_pass(self.timeline.at(time).run, time), coloured)
        columns = self.size.in_cells(effect.cell).width
        typed = (self.job.options.still_words[words.name] for words in self.layout.composition.words_under(0))
        paragraphs = [paragraph for words in typed for paragraph in tidied(words).split("\n")]
        return text + "".join(line.center(columns) + "\n" for part in paragraphs for line in wrap(part, columns))

    def layers_of(self, stretch: Stretch) -> Layers:
        return self.layers[stretch.run.host, stretch.passes]


def _font_notices(job: Job) -> list[str]:
    notices = []
    for slot, text in {"text": job.options.text, **job.options.still_words}.items():
        if text and (font := font_for(slot, job.assets)):
            from iorender.artwork.text.regional import doubtful_forms

            notices += doubtful_forms(font, text)
    return list(dict.fromkeys(notices))

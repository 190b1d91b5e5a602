"""A scene as it runs within a clip."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from iorender.config.job import Job
from iorender.core.clock import ease
from iorender.core.geometry import Box, Size
from iorender.core.images import outlines_in
from iorender.core.nodes import ARTWORK, Group, Image, Node, Transform
from iorender.core.registry import Entry
from iorender.layout.placement import Placement
from iorender.rendering.containment import contained
from iorender.rendering.rasteriser import Rasteriser, flatten
from iorender.rendering.replay import Replay
from iorender.scenes.protocols import HasFigure, HasOpeningFigure
from iorender.scenes.scene import Scene, Stage, State

if TYPE_CHECKING:
    from iorender.artwork.figure import Figure

# The share of an intro or outro in which scenery comes or goes.
SCENERY_FADE = 0.35
# The shares of it between which the words do.
WORDS_ARRIVE = 0.38, 0.98


class Run:
    """A scene with its start in the clip and its place on the canvas."""

    def __init__(self, job: Job, entry: Entry, stage: Stage) -> None:
        self.name, self.stage = entry.name, stage
        scene = entry.load()
        if _is_blank(job):
            from iorender.scenes.still import Blank

            scene = Blank
        self.scene: Scene = scene.create(stage, job.options.table(entry))
        self.start = Fraction(0)
        """The moment of the clip at which the scene's own clock starts."""
        self.host: Run = self
        """The run whose passes it goes through."""
        self.limit: Box | None = None
        """If set, the box on the canvas that its ink is kept in."""
        self.counts = job.shot.counts if job.shot and stage.phase == "main" else stage.phase == "intro"
        """Whether a number counts up as it arrives."""
        self._shot = job.shot
        self._replay = Replay(self.scene)
        self._moved: dict[Node, Node] = {}

    def pin(self, placement: Placement) -> None:
        """Move the scene, so that its resting ink lines up with the layout's margins."""
        size, canvas = self.stage.size, self.stage.canvas
        resting = Rasteriser(size)(self.own_nodes(self.start + (self.scene.rest or 0))).trimmed().box
        left, top = placement.corner(resting, (self.scene.bounds or size.box).intersection(size.box))
        self.stage = replace(self.stage, canvas=canvas.size.box.moved(-left, -top))

    @property
    def corner(self) -> tuple[int, int]:
        """Where the scene's box starts on the canvas."""
        return -self.stage.canvas.left, -self.stage.canvas.top

    @property
    def bounds(self) -> Box | None:
        """The scene's bounds on the canvas, if it knows them."""
        return self.scene.bounds and self.scene.bounds.moved(*self.corner)

    @property
    def end(self) -> Fraction:
        return self.start + self.scene.seconds

    def state(self, time: Fraction) -> State:
        """Return the scene's state at a moment of the clip. After its end, the last state is held."""
        return self._replay.at(min(max(time, self.start), self.end) - self.start)

    def nodes(self, time: Fraction) -> Sequence[Node]:
        """Return the scene's nodes at a moment of the clip, placed on the canvas."""
        nodes = self.on_canvas(self.own_nodes(time))
        return [contained(node, self.limit) for node in nodes] if self.limit else nodes

    def own_nodes(self, time: Fraction) -> Sequence[Node]:
        return self.scene.draw(self.state(time))

    def on_canvas(self, nodes: Sequence[Node]) -> Sequence[Node]:
        if self.corner == (0, 0):
            return nodes
        # A node that comes again keeps its wrapper, and so is not redrawn.
        known, move = self._moved, Transform.translate(*self.corner)
        self._moved = {node: known.get(node) or Group([node], move, id=node.id) for node in nodes}
        return [self._moved[node] for node in nodes]

    def presence(self, time: Fraction) -> float:
        """From 0 to 1, how far the pictures round the artwork have come in."""
        return 1

    def arrival(self, time: Fraction) -> float:
        """From 0 to 1, at an even pace, how far the words have come in."""
        if not (self._shot and self._shot.words_seconds):
            return 1
        return min(1, max(0, (float(time) - self._shot.words_start) / self._shot.words_seconds))


class Transition(Run):
    """An intro or an outro. It moves the artwork of its host's resting picture, and fades any scenery."""

    def __init__(self, job: Job, entry: Entry, stage: Stage, host: Run) -> None:
        resting = host.own_nodes(host.start + (host.scene.rest or 0))
        at = next((index for index, node in enumerate(resting) if node.id == ARTWORK), None)
        self._behind, self._in_front = ([], []) if at is None else (resting[:at], resting[at + 1 :])
        artwork = resting if at is None else [resting[at]]
        if stage.phase == "intro" and isinstance(host.scene, HasOpeningFigure):
            stage = replace(stage, figure=host.scene.opening_figure)
        elif isinstance(host.scene, HasFigure):
            stage = replace(stage, figure=host.scene.figure)
        elif not _is_blank(job):
            stage = replace(stage, figure=_figure_of(artwork, host.scene, stage.size))
        super().__init__(job, entry, stage)
        self.host = host

    def own_nodes(self, time: Fraction) -> Sequence[Node]:
        opacity = ease(self._progress(time) / SCENERY_FADE)
        behind, in_front = (
            nodes if opacity == 1 or not nodes else [Group(nodes, opacity=opacity)]
            for nodes in (self._behind, self._in_front)
        )
        return [*behind, *super().own_nodes(time), *in_front]

    def presence(self, time: Fraction) -> float:
        if self.stage.stepped:
            return float(self._progress(time) >= 1)
        return ease((self._progress(time) - 0.64) / 0.22)

    def arrival(self, time: Fraction) -> float:
        if self.stage.stepped:
            return float(self._progress(time) >= 1)
        return min(1, max(0, (self._progress(time) - WORDS_ARRIVE[0]) / (WORDS_ARRIVE[1] - WORDS_ARRIVE[0])))

    def _progress(self, time: Fraction) -> float:
        """0 with the artwork away, and 1 with it at rest."""
        elapsed = float((time - self.start) / self.scene.seconds)
        return elapsed if self.stage.phase == "intro" else 1 - elapsed


def _is_blank(job: Job) -> bool:
    return not job.options.has_artwork and job.only_moves_artwork


def _figure_of(nodes: Sequence[Node], scene: Scene, size: Size) -> "Figure":
    """Return a figure for a scene that has none, with its pieces found in the pixels."""
    from iorender.artwork.figure import Figure
    from iorender.artwork.pieces import split_picture

    zoom = 2 if scene.paths_only else 1
    enlarged = [Group(nodes, Transform.scale(zoom))]
    fine = Image(Rasteriser(Size(size.width * zoom, size.height * zoom))(enlarged))
    leaves = [(leaf, transform) for leaf, transform in flatten(enlarged) if not isinstance(leaf, Group)]
    # No list of outlines can stand for a group that is clipped or faded.
    if len(leaves) == len(list(flatten(enlarged))):
        fine = replace(fine, outlines=lambda: [ink for placed in leaves for ink in outlines_in(*placed)])
    return Figure(fine, zoom, lambda: split_picture(fine), scene.exact_colours)

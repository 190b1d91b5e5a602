"""The emphasised words hopping along with the scene, just after the artwork."""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from iorender.config.job import Job
from iorender.core.nodes import Node
from iorender.core.registry import SCENES
from iorender.rendering.rasteriser import Layer
from iorender.rendering.replay import Replay
from iorender.rendering.runs import Run

if TYPE_CHECKING:
    from iorender.layout.lettering import Lettering

# Whatever the artwork does, words only hop, and so little as to keep clear of the line above.
SCENE, STRENGTH = "bounce", 0.22
# How long after the artwork they start: in seconds, and at most as a share of the scene.
DELAY, LONGEST_DELAY = Fraction(9, 20), Fraction(1, 6)


class WordPlay:
    def __init__(self, job: Job, host: Run, lettering: "Lettering", id: str) -> None:
        clusters, canvas, seconds = lettering.words.clusters, lettering.canvas, host.scene.seconds
        playing = [each for each in clusters if each.emphasised or lettering.words.name == "number"]
        figure = lettering.figure(playing)
        stage = replace(
            host.stage, size=canvas, canvas=canvas.box, figure=figure, seconds=seconds, loop=True, motion=job.motion
        )
        scene = SCENES[SCENE].load()
        self._scene = scene.create(stage, scene.Options(strength=STRENGTH))
        self._replay, self._host, self._rest, self._id = Replay(self._scene), host, figure.node, id
        self._delay = min(DELAY, LONGEST_DELAY * seconds)
        others = [each for each in clusters if not each.emphasised] if len(playing) < len(clusters) else []
        self._others: list[Node] = [lettering.drawn(others)] if others else []
        self._last: tuple[Fraction, Layer | None] | None = None

    def layer(self, time: Fraction) -> Layer | None:
        """Return all of the words while some are moving, and None while they rest."""
        if self._last is None or self._last[0] != time:
            since = time - self._host.start - self._delay
            nodes = self._scene.draw(self._replay.at(since)) if 0 < since < self._scene.seconds - self._delay else []
            moves = bool(nodes) and nodes[0] is not self._rest
            self._last = time, Layer([*self._others, *nodes], id=self._id) if moves else None
        return self._last[1]

"""What the page draws over the picture: the slots' boxes, and the outlines of the artwork's pieces."""

from typing import Any

import cv2
import numpy as np

from iorender.artwork.figure import Piece
from iorender.core.geometry import Box, Size
from iorender.layout.slots import Slot
from iorender.rendering.compositor import Compositor
from iorender.scenes.doodle import Doodle
from iorender.scenes.figures.pieces import PieceScene
from iorender.scenes.protocols import HasFigure


def slots_of(compositor: Compositor) -> dict[str, dict[str, list[float]]]:
    """Return each slot's box, offset and resize, in percent."""
    composition, timeline, canvas = compositor.layout.composition, compositor.timeline, compositor.size
    run, slots = timeline.main, {}
    # A doodle that has the page to itself is the page.
    if "artwork" in composition.elements and not (isinstance(run.scene, Doodle) and run.stage.alone):
        figure = run.scene.figure if isinstance(run.scene, HasFigure) and not run.scene.has_scenery else None
        box = figure.picture.box.moved(*run.corner) if figure else composition.artwork.box
        slots["artwork"] = _described(composition.artwork, box, canvas)
    if photo := composition.photo:
        slots["photo"] = _described(photo, photo.box, canvas)
    for words in composition.words_under(timeline.lowest(run)):
        slots[words.name] = _described(words.slot, words.slot.box, canvas)
    return slots


def _described(slot: Slot, shown: Box, canvas: Size) -> dict[str, list[float]]:
    home = slot.home or slot.box
    shift = np.subtract(slot.box, home).reshape(2, 2).mean(axis=0)
    return {
        "box": (100 * np.divide((*shown[:2], *shown.size), (*canvas, *canvas))).tolist(),
        "offset": (100 * shift / canvas).tolist(),
        "resize": (100 * np.divide(slot.box.size, home.size)).tolist(),
    }


def pieces_of(compositor: Compositor) -> list[dict[str, Any]]:
    """Return the SVG path and the top of each piece at rest, from left to right, in the canvas's pixels."""
    run = compositor.timeline.main
    scene = run.scene
    pieces = (
        scene.pieces if isinstance(scene, PieceScene) else scene.figure.pieces if isinstance(scene, HasFigure) else []
    )
    return [
        {"path": _path_round(piece, run.corner), "top": np.add((piece.centre[0], piece.low[1]), run.corner).tolist()}
        for piece in sorted(pieces, key=lambda piece: tuple(piece.centre))
    ]


def _path_round(piece: Piece, corner: tuple[int, int]) -> str:
    contours, _ = cv2.findContours(piece.solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    loops = (
        (cv2.approxPolyDP(each, 0.5, closed=True)[:, 0] + 0.5) / piece.zoom + piece.low + corner for each in contours
    )
    return "".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in loop) + "Z" for loop in loops)

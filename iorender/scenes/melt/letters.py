"""A word melts letter by letter. As one liquid, its letters would run into a blot before they could part."""

from random import Random

import numpy as np

from iorender.artwork.figure import Figure
from iorender.artwork.regions import Regions
from iorender.core.colour import Colour
from iorender.core.frame import Floats
from iorender.core.nodes import Group, Image, Node, Transform
from iorender.scenes.melt.drops import DISTINCT, Drops, drops_of
from iorender.scenes.melt.liquid import Liquid


class Letters:
    def __init__(self, figure: Figure, whole: Regions, background: Colour, count: int, random: Random) -> None:
        """Each piece gets its share of `count` drops, and at least one."""
        self._pieces, ink = figure.pieces, sum(piece.area for piece in figure.pieces)
        self._regions = [Regions(piece, DISTINCT, background) for piece in self._pieces]
        self._own = [
            drops_of(regions, max(1, round(count * piece.area / max(ink, 1))), random)
            for piece, regions in zip(self._pieces, self._regions, strict=True)
        ]
        homes, radii, reaches, colours = (
            np.concatenate([getattr(drops, name) for drops in self._own])
            for name in ("homes", "radii", "reaches", "colours")
        )
        labels = 1 + np.linalg.norm(colours[:, None] - np.array(whole.colours[1:])[:, :3], axis=2).argmin(axis=1)
        self.drops = Drops(homes, radii, reaches, labels, colours)
        """All of them, labelled by the whole's colours."""
        self._ends = np.cumsum([len(drops.radii) for drops in self._own])[:-1]
        self._liquids: list[Liquid] = []

    def make_liquids(self, radius: float) -> None:
        """Make a Liquid for each letter. `radius` is a typical drop's."""
        pictures = (Figure(piece.image, piece.zoom, list, ()).picture for piece in self._pieces)
        self._liquids = [Liquid(*parts, radius) for parts in zip(pictures, self._regions, self._own, strict=True)]

    def together(self, offsets: Floats) -> Floats:
        """For each drop, the mean of the offsets of its letter's drops."""
        return np.concatenate([np.tile(own.mean(axis=0), (len(own), 1)) for own in np.split(offsets, self._ends)])

    def nodes(self, melt: float, centres: Floats, radii: Floats) -> list[Node]:
        """Return the melting letters. Each moves with its drops, rather than being stretched after them."""
        nodes: list[Node] = []
        shares = np.split(centres, self._ends), np.split(radii, self._ends)
        for liquid, places, sizes in zip(self._liquids, *shares, strict=True):
            moved = (places - liquid.drops.homes).mean(axis=0)
            nodes.append(Group([Image(liquid.frame(melt, places - moved, sizes))], Transform.translate(*moved)))
        return nodes

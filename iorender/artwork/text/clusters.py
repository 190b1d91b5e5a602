"""Letters and emoji in their places, and drawing them. Lengths are in ems, with y down."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from iorender.artwork.text.colour_glyphs import ColourGlyph
from iorender.core.colour import Colour
from iorender.core.frame import Floats
from iorender.core.geometry import Size
from iorender.core.images import painted, stacked
from iorender.core.nodes import Image, Path

Glyph = tuple[Floats | ColourGlyph, Floats, Floats]
"""An outline or a colour glyph, the two corners of its ink, and where its origin stands."""


class Cluster(NamedTuple):
    """The glyphs that read as one letter or emoji."""

    outlines: list[Floats]
    colour_glyphs: list[tuple[ColourGlyph, Floats]]
    """Each with its origin."""
    box: Floats
    """Left, top, right and bottom of its ink."""
    emphasised: bool = False
    line: int = 0
    """Which of its block's lines it is on, from 0. Blank lines are not counted."""


def moved(clusters: Sequence[Cluster], by: Floats, line: int | None = None) -> list[Cluster]:
    """Return the clusters moved, and if `line` is given, numbered as that line."""
    corners = np.tile(by, 2)
    return [
        Cluster(
            [outline + by for outline in each.outlines],
            [(glyph, origin + by) for glyph, origin in each.colour_glyphs],
            each.box + corners,
            each.emphasised,
            each.line if line is None else line,
        )
        for each in clusters
    ]


def cluster_of(glyphs: Sequence[Glyph], emphasised: bool = False) -> Cluster:
    outlines = [drawing + origin for drawing, _, origin in glyphs if not isinstance(drawing, ColourGlyph)]
    coloured = [(drawing, origin) for drawing, _, origin in glyphs if isinstance(drawing, ColourGlyph)]
    boxes = [(corners + origin).ravel() for _, corners, origin in glyphs]
    return Cluster(outlines, coloured, boxes[0] if len(boxes) == 1 else box_round(boxes), emphasised)


def box_round(boxes: Sequence[Floats]) -> Floats:
    edges = np.array(boxes)
    return np.concatenate([edges[:, :2].min(axis=0), edges[:, 2:].max(axis=0)])


def draw_clusters(
    clusters: Sequence[Cluster], colours: Sequence[Colour], scale: float, offset: Floats, size: Size
) -> Image:
    """Draw at `scale` pixels an em, moved by `offset` pixels, in a colour for each cluster. Emoji keep their own."""
    inked = list(zip(clusters, colours, strict=True))
    letters = [Path(outline * scale + offset, colour) for cluster, colour in inked for outline in cluster.outlines]
    emoji = [
        Image(glyph.draw(origin * scale + offset, scale, colour, size), reason="the words have colour emoji")
        for cluster, colour in inked
        for glyph, origin in cluster.colour_glyphs
    ]
    return stacked([painted(letters, size), *emoji])


def colours_across(clusters: Sequence[Cluster], colours: Sequence[Colour]) -> list[Colour]:
    """Return a colour for each cluster, from the first given to the last. Emoji use none of them up."""
    letters = np.cumsum([bool(cluster.outlines) for cluster in clusters]).clip(1)
    ramp = _ramp(colours, int(letters.max(initial=1)))
    return [ramp[count - 1] for count in letters]


def _ramp(colours: Sequence[Colour], letters: int) -> list[Colour]:
    """Return a flat colour for each letter: every given one exactly, with even steps between."""
    if letters <= len(colours) or len(colours) == 1:
        return [colours[index % len(colours)] for index in range(letters)]
    stops = np.rint(np.linspace(0, letters - 1, len(colours)))
    # Mixing the squares is near to mixing light, which keeps the middle from going muddy.
    mixed = [np.sqrt(np.interp(np.arange(letters), stops, channel)) for channel in np.array(colours, np.float64).T ** 2]
    return [Colour(*levels) for levels in np.rint(mixed).astype(int).T.tolist()]

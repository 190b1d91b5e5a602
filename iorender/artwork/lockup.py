"""A logo, words or both, arranged as one picture for any shape of canvas."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from iorender.core.assets import Asset, Pieces
from iorender.core.colour import Colour, ink_on, parse_colour
from iorender.core.frame import Floats, Frame, Pixels
from iorender.core.geometry import Size
from iorender.core.images import shifted, stacked
from iorender.core.nodes import Image

if TYPE_CHECKING:
    from iorender.artwork.figure import Figure
    from iorender.artwork.logo import Logo
    from iorender.artwork.text.clusters import Cluster
    from iorender.artwork.text.wrap import Block, Wording

TEXT_COLOURS = tuple(map(parse_colour, ("#3d7ffc", "#9a4fd8", "#e8453c")))
# Beside or above the words: the side of a square as large as the logo, and the gap, in ems.
BESIDE, GAP_BESIDE = 1.6, 0.42
ABOVE, GAP_ABOVE = 2.5, 0.45
LEAST_CONTRAST = 1.7


@dataclass(frozen=True)
class Lockup:
    """One arrangement, in units of its own with the origin at its top left."""

    extent: Floats
    logo_box: Floats | None
    clusters: "Sequence[Cluster]"
    text_corner: Floats
    parts: Floats
    """Rows of left, top, right and bottom: the logo's from the left, then the letters line by line."""


class Artwork:
    """A job's logo and words, with their colours."""

    def __init__(
        self,
        logo: "Logo | None",
        text: str,
        font: Asset | None,
        colours: Sequence[Colour],
        background: Colour,
        page: Sequence[Colour] = (),
    ) -> None:
        """`page` are the colours behind it, where they are more than the background's one."""
        self._page = page or (background,)
        self.logo = logo
        self.rule: Pieces = logo.rule if logo else "auto"
        self.wording: Wording | None = None
        if text:
            from iorender.artwork.text.font import load_font
            from iorender.artwork.text.wrap import Wording as Words

            self.wording = Words(text, load_font(font))
        self._figure: tuple[object, Figure] | None = None
        self.given, self.background = tuple(colours), background
        self.ink = self.given[0] if self.given else ink_on(background)

    @cached_property
    def text_colours(self) -> tuple[Colour, ...]:
        """The colours that run across the words. Beside a logo they are plain, unless the user gave some."""
        faintest = min(behind.contrast(colour) for behind in self._page for colour in TEXT_COLOURS)
        shows = self.background.alpha < 255 or faintest > LEAST_CONTRAST
        return self.given or (TEXT_COLOURS if shows and not self.logo else (self.ink,))

    @property
    def exact_colours(self) -> tuple[Colour, ...]:
        """Flat colours that must come out exactly."""
        logo = (*self.logo.flat_colours, *[self.ink] * self.logo.takes_colour) if self.logo else ()
        return (*logo, *(self.text_colours if self.wording else ()))

    @property
    def accents(self) -> tuple[Colour, ...]:
        """Colours for things beside the logo: those of its own that show on the background, hues before greys."""
        if self.logo is None:
            return ()
        shown = [colour for colour in self.logo.main_colours if math.dist(colour[:3], self.background[:3]) > 60]
        hues = [colour for colour in shown if colour.chroma > 30]
        return tuple(hues or shown or [self.ink])

    def arrange(self, aspect: float) -> Lockup:
        """Return the wrapping and arrangement that come out largest in a room of this shape."""
        if self.wording is None:
            assert self.logo is not None
            return self._lockup(None, beside=True)
        choices = [(block, beside) for block in self.wording.blocks for beside in (True, False)[: 1 + bool(self.logo)]]

        def size_of(choice: "tuple[Block, bool]") -> float:
            block, beside = choice
            width, height = self._boxes(np.array([block.rough_width, block.rough_height]), beside)[0]
            # Stacking earns a bonus, as the logo is then larger for the same letters.
            return float(min(aspect / width, 1 / height) / block.cost * (1 if beside else 1.2))

        return self._lockup(*max(choices, key=size_of))

    def paint(self, lockup: Lockup, scale: float, size: Size, corner: Floats) -> Image:
        """Return the lockup at `scale` pixels a unit, with its top left at `corner` of a canvas."""
        layers = [Image(Frame.blank(size))]
        if self.logo:
            origin, fitted = self._logo_place(self.logo, lockup, scale, corner)
            layers.append(shifted(self.logo.image(fitted, self.ink), origin, size))
        return stacked([*layers, *self._letters(lockup, scale, size, corner, [slice(None)])])

    def pieces(self, lockup: Lockup, scale: float, size: Size, corner: Floats) -> list[Image]:
        """Return what `paint` does, in pieces: the logo's, then the letters, or the words of a long text."""
        if self.rule == "whole":
            return [self.paint(lockup, scale, size, corner)]
        pieces = []
        if self.logo:
            origin, fitted = self._logo_place(self.logo, lockup, scale, corner)
            cut = (
                self.logo.pieces(fitted, self.ink)
                if self.rule == self.logo.rule
                else self.logo.chosen_pieces(self.rule, fitted, self.ink)
            )
            pieces = [shifted(piece, origin, size) for piece in cut]
        runs = self.wording.moving_runs(lockup.clusters) if self.wording else []
        return pieces + self._letters(lockup, scale, size, corner, [slice(None)] if self.rule == "lockup" else runs)

    def figure(self, lockup: Lockup, scale: float, size: Size, corner: Floats) -> "Figure":
        """Return what `paint` does, as a figure that a scene can move."""
        from iorender.artwork.figure import Figure, zoom_for

        key = *lockup.extent, scale, size, *corner
        if self._figure is None or self._figure[0] != key:
            zoom = zoom_for(lockup.extent * scale)
            fine = lockup, scale * zoom, Size(size.width * zoom, size.height * zoom), corner * zoom
            split, chosen = partial(self.pieces, *fine), self.rule != "auto"
            self._figure = key, Figure(self.paint(*fine), zoom, split, self.exact_colours, chosen)
        return self._figure[1]

    @staticmethod
    def _logo_place(logo: "Logo", lockup: Lockup, scale: float, corner: Floats) -> tuple[tuple[int, int], Size]:
        assert lockup.logo_box is not None
        left, top, right, bottom = (lockup.logo_box * scale + np.tile(corner, 2)).tolist()
        return (round(left), round(top)), logo.fitted(right - left, bottom - top)

    def _letters(self, lockup: Lockup, scale: float, size: Size, corner: Floats, runs: Sequence[slice]) -> list[Image]:
        if not lockup.clusters:
            return []
        from iorender.artwork.text.clusters import colours_across, draw_clusters

        colours, offset = colours_across(lockup.clusters, self.text_colours), lockup.text_corner * scale + corner
        return [draw_clusters(lockup.clusters[run], colours[run], scale, offset, size) for run in runs]

    def still(self, room: Size) -> Pixels:
        """Return its picture, as large as fits the room and trimmed to its ink."""
        lockup = self.arrange(room.width / room.height)
        scale = float((np.array(room) / lockup.extent).min())
        size = Size(*np.ceil(lockup.extent * scale - 1e-6).clip(1).astype(int).tolist())
        return self.paint(lockup, scale, size, np.zeros(2)).frame.crop(size.box)

    def _boxes(self, words: Floats, beside: bool) -> tuple[Floats, Floats | None, Floats]:
        """Return the whole extent, the logo's box and the text's corner, for words of this extent."""
        if self.logo is None:
            return words, None, np.zeros(2)
        # The logo grows with a tall block of text, so as not to be lost beside it.
        side = max(BESIDE, 1.05 * words[1]) if beside else max(ABOVE, 0.34 * math.sqrt(words[0] * words[1]) + 1.2)
        logo = side * self.logo.spread * np.array([self.logo.aspect**0.5, self.logo.aspect**-0.5])
        along = 0 if beside else 1
        gap = (GAP_BESIDE if beside else GAP_ABOVE) * (1 + 0.1 * words[1]) if words.any() else 0
        extent = np.maximum(logo, words)
        extent[along] = logo[along] + gap + words[along]
        logo_corner, text_corner = (extent - logo) / 2, (extent - words) / 2
        logo_corner[along], text_corner[along] = 0, logo[along] + gap
        return extent, np.concatenate([logo_corner, logo_corner + logo]), text_corner

    def _lockup(self, block: "Block | None", beside: bool) -> Lockup:
        clusters = block.clusters(0 if beside and self.logo and not block.lines[0][1] else 0.5) if block else []
        boxes = np.array([cluster.box for cluster in clusters]).reshape(-1, 4)
        extent, logo_box, text_corner = self._boxes(boxes[:, 2:].max(axis=0, initial=0), beside)
        parts = boxes + np.tile(text_corner, 2)
        if self.rule == "lockup" and clusters:
            parts = np.array([[*parts[:, :2].min(axis=0), *parts[:, 2:].max(axis=0)]])
        if self.rule == "whole":
            parts = np.array([[0, 0, *extent]])
        elif self.logo and logo_box is not None:
            shares = self.logo.parts * np.tile(logo_box[2:] - logo_box[:2], 2) + np.tile(logo_box[:2], 2)
            parts = np.vstack([shares, parts])
        return Lockup(extent, logo_box, clusters, text_corner, parts)

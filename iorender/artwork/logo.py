"""A user's picture, whatever file it came from, and what its colours call for."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial, reduce
from typing import TYPE_CHECKING

import numpy as np

from iorender.artwork.bitmap.drawing import BitmapDrawing, resized
from iorender.artwork.drawings import Drawing, open_drawing
from iorender.artwork.parts import find_parts
from iorender.artwork.segmentation import Segmentation
from iorender.artwork.visibility import Page, is_neutral
from iorender.core.assets import Asset, Pieces
from iorender.core.colour import BLACK, PAPER, Colour
from iorender.core.colour_arrays import distinct_colours, solid_colours
from iorender.core.frame import Floats, Frame, Mask, Pixels, as_uint32, box_of, channels, solid_of, unpremultiply
from iorender.core.geometry import NOWHERE, Box, Size
from iorender.core.labels import components, stretched
from iorender.core.masks import filled_in, grown, is_convex
from iorender.core.nodes import Image, Outlines
from iorender.core.palette import choose_palette, flat_colours, nearest, unpack
from iorender.core.rims import rim_of

if TYPE_CHECKING:
    from iorender.artwork.pieces import Split
    from iorender.artwork.recolour import Recolouring

# Parts and colours are read at one size, so that they are the same for every output.
STUDY_AREA = 360 * 360
# In RGB distance, ink this near the background is lost in it.
LOST = 48
# A badge covers more than this share of its box.
BADGE = 0.75
# Shares of a logo's box: the least that a badge's contents cover, and that a compact logo does.
LEAST_CONTENTS, COMPACT = 0.015, 0.6
WIDEST_COMPACT = 1.8
# A card fills this share of its box, and is wider than an app's icon, which is an emoji as it is.
CARD_DENSITY, SQUAREST_CARD = 0.93, 1.25
# By the share of its box that a logo covers, the factor on its size at which it looks as large as any other.
DENSITIES, OPTICAL_SIZES = (0.1, 0.25, 0.45, 1), (1.2, 1.05, 1, 0.8)


class Logo:
    """A user's picture, drawn at any size. Its shapes and colours are judged once, on `study`."""

    name_size = 0.0
    """For a mark, the side of a square as large as the name that it was parted from, over the whole logo's height."""
    spread = 1.0
    """For several logos, how many times larger than one of them it is."""

    def __init__(self, asset: Asset, font: Asset | None, drawing: Drawing) -> None:
        self.asset, self._font, self._drawing, self.aspect = asset, font, drawing, drawing.aspect
        self.name, self.rule = asset.name, asset.pieces
        self._draw: Callable[[Size, Colour], Pixels] = drawing.render
        self.backdrop = drawing.backdrop
        """The plain colour that it was lifted off."""
        self.takes_colour = drawing.takes_colour
        self.notices: Sequence[str] = drawing.notices
        self._ink: Colour | None = None
        self._recolourings: tuple[Recolouring, ...] = ()
        """These two say what `_draw` does to the drawing's colours, so that its outlines can follow."""
        self._is_whole = True
        self.original = self
        """The logo before any change of colour."""
        self._last_render: tuple[object, Pixels] | None = None

    def render(self, size: Size, colour: Colour = BLACK) -> Pixels:
        """Return the picture, premultiplied, with `colour` for currentColor."""
        key = size, colour if self.takes_colour else BLACK
        last = self._last_render
        if last is None or last[0] != key:
            last = self._last_render = key, self._draw(*key)
        return last[1]

    def pieces(self, size: Size, colour: Colour = BLACK) -> list[Image]:
        """Return the picture in pieces, back to front: the same ones at every size, though some may be empty."""
        from iorender.artwork.pieces import with_outlines

        if self.asset.pieces != "auto":
            return self.chosen_pieces(self.asset.pieces, size, colour)
        return with_outlines(self._split.cut(self.render(size, colour)), self.image(size, colour))

    def chosen_pieces(self, rule: Pieces, size: Size, colour: Colour) -> list[Image]:
        from iorender.artwork.pieces.chosen import add_up_to, cut_by, topmost

        whole = self.image(size, colour)
        if rule == "groups" and len(groups := self.groups) > 1:
            if add_up_to(self.study, [group.study for group in groups]):
                return [group.image(size, colour) for group in groups]
            # Groups that are blended or recoloured together only look right as they lie, so each is cut out.
            return cut_by(whole, topmost([group.study for group in self.original.groups]))
        if rule == "lockup" and (symbol := self.original.symbol_area) is not None:
            return cut_by(whole, np.where(symbol, 1, 2).astype(np.int32))
        return [whole]

    def image(self, size: Size, colour: Colour = BLACK) -> Image:
        """Return the picture with its outlines."""
        return Image(Frame(size, (0, 0), self.render(size, colour)), outlines=partial(self._outlines, size, colour))

    @lru_cache(maxsize=4)  # noqa: B019
    def _outlines(self, size: Size, colour: Colour) -> Outlines:
        from iorender.artwork.logo_outlines import logo_outlines

        is_changed = self._draw != self._drawing.render
        pixels, ink = self.render(size, colour), self._ink or colour
        return logo_outlines(self.name, self._drawing, pixels, ink, self._recolourings, is_changed)

    @cached_property
    def _split(self) -> "Split":
        from iorender.artwork.pieces import Split, study_size

        if isinstance(self._drawing, BitmapDrawing):
            return Split(self._draw(study_size(self.aspect, self._drawing.pixels.shape[1]), BLACK))
        from iorender.artwork.svg.layers import ElementMap

        return Split(self._draw(study_size(self.aspect), BLACK), ElementMap(self._drawing))

    def fitted(self, width: float, height: float) -> Size:
        wide = min(width, height * self.aspect)
        return Size(max(1, round(wide)), max(1, round(wide / self.aspect)))

    @cached_property
    def segmentation(self) -> Segmentation:
        return Segmentation(self.study)

    @cached_property
    def parts(self) -> Floats:
        """The boxes of what a tap moves as one, as shares of the picture, from left to right."""
        return find_parts(self.segmentation) if self.asset.pieces == "auto" else self.piece_boxes()

    def piece_boxes(self) -> Floats:
        """Return the boxes of its pieces, as shares of the picture, from left to right."""
        size = Size(*self.study.shape[1::-1])
        boxes = [box for piece in self.pieces(size) if not (box := piece.frame.trimmed().box).empty]
        return np.divide(sorted(boxes, key=lambda box: (box.left + box.right, box.top)), (*size, *size))

    @cached_property
    def groups(self) -> "list[Logo]":
        """Its SVG's top-level groups and shapes, back to front, in its own colours. Other files have none."""
        from iorender.artwork.svg.drawing import SvgDrawing
        from iorender.artwork.svg.groups import group_drawings

        if not isinstance(self._drawing, SvgDrawing):
            return []
        asset = replace(self.asset, pieces="auto")
        groups = [Logo(asset, self._font, drawing) for drawing in group_drawings(self._drawing)]
        groups = [group.in_ink(self._ink) for group in groups] if self._ink else groups
        return [reduce(Logo.recoloured, self._recolourings, group) for group in groups]

    @cached_property
    def symbol_area(self) -> Mask | None:
        """The part of the study that is its symbol, if it is a symbol and a name."""
        from iorender.artwork.mark import find_mark

        return find_mark(self.segmentation)

    @property
    def logos(self) -> "Sequence[Logo]":
        """The logos that are in it."""
        return (self,)

    @property
    def optical_size(self) -> float:
        """The factor on its size at which it looks as large as any other logo of that area."""
        return float(np.interp(self.density, DENSITIES, OPTICAL_SIZES))

    @cached_property
    def density(self) -> float:
        """The share of its box that is ink."""
        return float(self.study[..., 3].mean() / 255)

    @property
    def is_plain_badge(self) -> bool:
        """Whether it is a solid shape with a black, white or grey rim."""
        return self.density > BADGE and bool(is_neutral(self.edge).all())

    @property
    def is_filled_badge(self) -> bool:
        """Whether it is a plain badge whose contents are drawn on it, rather than cut out of it."""
        if not self.is_plain_badge:
            return False

        solid = solid_of(self.study[..., 3])
        contents = Page((Colour(*self.edge[len(self.edge) // 2, :3].tolist()),)).visibility(self.study[solid]) >= 1
        return bool(contents.mean() > LEAST_CONTENTS > (filled_in(solid) & ~solid).mean()) and is_convex(solid)

    @property
    def is_compact(self) -> bool:
        """Whether it is one solid body, as a mascot or a tile is and a name or a line drawing is not."""
        body = filled_in(grown(solid_of(self.study[..., 3]), 2))
        return self.aspect < WIDEST_COMPACT and self.density > COMPACT and components(body)[0] == 1

    @cached_property
    def is_flat(self) -> bool:
        """Whether one colour would lose none of its drawing: no two inks meet, but for white on a coloured badge."""
        from iorender.artwork.recolour import has_inner_edges

        return not has_inner_edges(self.study)

    @cached_property
    def flat_colours(self) -> tuple[Colour, ...]:
        return flat_colours(self.study)

    @cached_property
    def main_colours(self) -> tuple[Colour, ...]:
        """Up to six colours that stand for its ink, commonest first."""
        ink = self.study[solid_of(self.study[..., 3])]
        seen = solid_colours(ink)
        # Two shades of one colour would crowd out a smaller colour.
        palette = choose_palette(seen, 6, distinct_colours(self.flat_colours[:5], 20), close_enough=20)
        areas = np.bincount(nearest(seen, palette), minlength=len(palette))
        order = np.argsort(-areas, kind="stable")
        return unpack(palette[order[areas[order] > 0.025 * len(seen)]])

    @lru_cache(maxsize=8)  # noqa: B019
    def loss_on(self, page: Colour) -> float:
        """Return the share of its outline that cannot be told from the page."""
        return float((((self.edge[:, :3].astype(np.int32) - page[:3]) ** 2).sum(axis=1) < LOST**2).mean())

    def showing_on(self, background: Colour) -> "Logo":
        """Return itself, or the whole tile if lifting it off its backdrop leaves nothing to see, as with app icons."""
        if self.backdrop is None or background == self.backdrop or not self._is_whole:
            return self
        coloured = self.backdrop.chroma > LOST
        lost = self.loss_on(background) > 0.5 if background.alpha == 255 else coloured and self.loss_on(PAPER) > 0.5
        return load_logo(self.asset, self._font, as_tile=True) if lost else self

    def in_ink(self, colour: Colour) -> "Logo":
        """Return the logo with currentColor resolved to this colour."""
        if not self.takes_colour:
            return self
        logo = self._changed(lambda size, _: self._draw(size, colour))
        logo._ink = colour
        return logo

    @lru_cache(maxsize=4)  # noqa: B019 - no more logos are kept alive than load_logo keeps
    def in_one_colour(self, colour: Colour) -> "Logo":
        from iorender.artwork.recolour import OneColour

        return self.recoloured(OneColour(self.segmentation, colour))

    @cached_property
    def mark(self) -> "Logo | None":
        """The symbol alone, if it is a symbol and a name."""
        if (territory := self.symbol_area) is None:
            return None
        box = box_of(territory & (self.study[..., 3] > 2))
        mark = self.within(box)
        name = box_of(~territory & (self.study[..., 3] > 2))
        mark.name_size = math.sqrt(name.width * name.height) / len(territory)

        def draw(size: Size, colour: Colour) -> Pixels:
            # The tip of a letter can reach into the symbol's box.
            pixels = mark._drawing.render(size, colour)
            return channels(as_uint32(pixels) * stretched(territory[box.within(NOWHERE)], pixels))

        mark._draw = draw
        return mark

    @cached_property
    def mark_on_card(self) -> "Logo | None":
        """The symbol alone, if it and a name stand on a black or white card, as a payment logo's do."""
        is_card = self.is_plain_badge and self.density > CARD_DENSITY and self.aspect > SQUAREST_CARD
        if not is_card or isinstance(self._drawing, BitmapDrawing):
            return None
        contents = Logo(self.asset, self._font, self._drawing.without_hindmost())
        mark = contents.mark if 0 < contents.density < self.density / 2 else None
        # Grey shapes may be only the details of a picture of a card.
        return None if mark is None or is_neutral(mark.edge).all() else mark

    def within(self, box: Box) -> "Logo":
        """Return a logo of its drawing, cropped or widened to this box of the study."""
        logo = Logo(self.asset, self._font, self._drawing.within(np.reshape(box, (2, 2)) / self.study.shape[1::-1]))
        logo._is_whole = False
        return logo

    def recoloured(self, change: "Recolouring") -> "Logo":
        def draw(size: Size, colour: Colour) -> Pixels:
            # In a small picture, too few pixels are of one ink alone to tell the inks apart.
            zoom = math.ceil(math.sqrt(STUDY_AREA / (size.width * size.height)))
            pixels = change(self._draw(Size(size.width * zoom, size.height * zoom), colour))
            return resized(pixels, size) if zoom > 1 else pixels

        logo = self._changed(draw)
        logo.study, logo._recolourings = change(self.study), (*self._recolourings, change)
        return logo

    def _changed(self, draw: Callable[[Size, Colour], Pixels]) -> "Logo":
        """Return a logo that is drawn by `draw`. Its parts stay the same, so that taps keep their numbers."""
        logo = Logo(self.asset, self._font, self._drawing)
        logo._draw, logo.takes_colour, logo.backdrop, logo.parts = draw, False, None, self.parts
        logo._ink, logo._recolourings = self._ink, self._recolourings
        logo.original = self.original
        return logo

    @cached_property
    def edge(self) -> Pixels:
        """The straight colours along its outline, as a list of pixels."""
        return unpremultiply(self.study[rim_of(solid_of(self.study[..., 3]), 2)])

    @cached_property
    def study(self) -> Pixels:
        """Its picture at the size at which it is judged."""
        side = math.sqrt(STUDY_AREA * self.aspect)
        return self._draw(self.fitted(min(side, 2000), 2000), BLACK)


@lru_cache(maxsize=4)
def load_logo(asset: Asset, font: Asset | None, as_tile: bool = False) -> Logo:
    """`font` is for an SVG's live text."""
    return Logo(asset, font, open_drawing(asset, font, as_tile))

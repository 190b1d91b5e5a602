"""Pictures in memory. Both kinds hold only a patch of the canvas, so work follows the ink."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import TRANSPARENT, Colour
from iorender.core.errors import InputError
from iorender.core.geometry import NOWHERE, Box, Size

Pixels = NDArray[np.uint8]
"""Rows × columns × RGBA."""
PackedPixels = NDArray[np.uint32]
"""The same memory with one number to a pixel, alpha in the top byte."""
Floats = NDArray[np.float64]
WideLevels = NDArray[np.uint16]
Mask = NDArray[np.bool_]
Plane = NDArray[np.uint8]
"""One byte to a pixel."""

OPAQUE = np.uint32(0xFF000000)


def as_uint32(pixels: Pixels) -> PackedPixels:
    return pixels.view(np.uint32)[..., 0]


def channels(packed: PackedPixels) -> Pixels:
    return packed[..., None].view(np.uint8)


@dataclass(frozen=True, eq=False)
class Frame:
    """Ink on a clear canvas. The patch is premultiplied: no channel exceeds its alpha."""

    size: Size
    origin: tuple[int, int]
    patch: Pixels
    source: Pixels | None = None
    """The whole canvas in straight RGBA, if it came as that: premultiplying rounds faint pixels' colours."""

    @staticmethod
    def blank(size: Size) -> "Frame":
        return Frame(size, (0, 0), np.zeros((0, 0, 4), np.uint8))

    @staticmethod
    def whole(patch: Pixels) -> "Frame":
        """A frame whose canvas is just this patch."""
        return Frame(Size(*patch.shape[1::-1]), (0, 0), patch)

    @staticmethod
    def placed(size: Size, origin: tuple[int, int], patch: Pixels) -> "Frame":
        """A frame from a patch that may overhang the canvas."""
        whole = _box_of(origin, patch)
        box = whole.intersection(size.box)
        return Frame(size, box[:2], np.ascontiguousarray(patch[box.within(whole)]))

    @staticmethod
    def from_straight(pixels: object, size: Size, giver: str) -> "Frame":
        """A frame from a whole canvas of straight RGBA, as callers' own code gives it."""
        shape = (size.height, size.width, 4)
        if not isinstance(pixels, np.ndarray) or pixels.shape != shape or pixels.dtype != np.uint8:
            raise InputError(f"{giver} must return a uint8 array of shape {shape}")
        return replace(Frame(size, (0, 0), premultiply(pixels)).trimmed(), source=pixels)

    @property
    def box(self) -> Box:
        return _box_of(self.origin, self.patch)

    def crop(self, box: Box) -> Pixels:
        return _crop(self.patch, self.box, box, TRANSPARENT)

    def straight(self) -> Pixels:
        """The whole canvas in straight RGBA."""
        if self.source is not None:
            return self.source
        return _crop(unpremultiply(self.patch), self.box, self.size.box, TRANSPARENT)

    def faded(self, opacity: float) -> "Frame":
        if opacity >= 1:
            return self
        levels = np.rint(np.arange(256) * max(0, opacity)).astype(np.uint8)
        return Frame(self.size, self.origin, levels.take(self.patch))

    def within(self, box: Box) -> "Frame":
        shared = self.box.intersection(box)
        return Frame(self.size, shared[:2], np.ascontiguousarray(self.patch[shared.within(self.box)]))

    def trimmed(self) -> "Frame":
        ink = box_of(as_uint32(self.patch) >= 1 << 24)
        return Frame.placed(self.size, ink.moved(*self.origin)[:2], self.patch[ink.within(NOWHERE)])

    def on(self, background: Colour, backdrop: Pixels | None = None) -> "Picture":
        """Composite it on a background. `backdrop`, an opaque picture of the whole canvas, replaces the colour."""
        if backdrop is not None:
            behind = Frame(self.size, self.origin, backdrop[self.box.within(NOWHERE)])
            return Picture(self.size, self.origin, stack([behind, self]).patch, background, backdrop)
        ink = as_uint32(self.patch)
        if (ink[:1] >= OPAQUE).all() and ink.min(initial=OPAQUE) >= OPAQUE:
            # Whoever made a writable patch may use it again.
            patch = self.patch.copy() if self.patch.flags.writeable else self.patch
            return Picture(self.size, self.origin, patch, background)
        showing = _showing_through(background)
        packed = ink.copy()
        np.copyto(packed, showing[0], where=ink == 0)
        flat = packed.reshape(-1)
        edge = np.flatnonzero(packed < OPAQUE)
        if background.alpha == 255:
            flat[edge] += showing[flat[edge] >> 24]
        else:
            source = ink.reshape(-1)[edge]
            flat[edge] = as_uint32(unpremultiply(channels(source + showing[source >> 24])))
            np.copyto(packed, np.uint32(background.word), where=ink == 0)
        return Picture(self.size, self.origin, channels(packed), background)


@dataclass(frozen=True, eq=False)
class Picture:
    """A finished frame in straight RGBA. Outside the patch it is the backdrop, or else all background."""

    size: Size
    origin: tuple[int, int]
    patch: Pixels
    background: Colour
    backdrop: Pixels | None = None
    """The whole canvas with no ink on it, where that is not one colour. All frames of a clip have the same."""

    @property
    def box(self) -> Box:
        return _box_of(self.origin, self.patch)

    def crop(self, box: Box) -> Pixels:
        """Return the pixels in a box. Do not write to them: they may be the patch itself."""
        if self.backdrop is None or box == self.box:
            return _crop(self.patch, self.box, box, self.background)
        pixels = _crop(self.backdrop, self.size.box, box, self.background)
        pixels = pixels.copy() if pixels is self.backdrop else pixels
        shared = self.box.intersection(box)
        pixels[shared.within(box)] = self.patch[shared.within(self.box)]
        return pixels

    def full(self) -> Pixels:
        return self.crop(self.size.box)

    def same_as(self, other: "Picture") -> bool:
        if self is other:
            return True
        if (self.box, self.background) != (other.box, other.background):
            return False
        # Most frames differ somewhere along a few rows, which spares reading the rest.
        mine, theirs = as_uint32(self.patch), as_uint32(other.patch)
        return np.array_equal(mine[::16], theirs[::16]) and np.array_equal(mine, theirs)


def stack(layers: Sequence[Frame]) -> Frame:
    """Composite layers of one canvas, from back to front."""
    inked = [layer for layer in layers if not layer.box.empty]
    if len(inked) <= 1:
        return inked[0] if inked else layers[0]
    box = reduce(Box.union, (layer.box for layer in inked))
    patch = inked[0].crop(box).copy()
    for layer in inked[1:]:
        below, above = patch[layer.box.within(box)], as_uint32(layer.patch)
        solid = above >= OPAQUE
        np.copyto(as_uint32(below), above, where=solid)
        edge = np.divmod(np.flatnonzero((above != 0) & ~solid), above.shape[1])
        top = channels(above[edge])
        kept = (channels(as_uint32(below)[edge]) * (255 - top[:, 3:]).astype(np.uint16) + 127) // 255
        as_uint32(below)[edge] = as_uint32(top + kept.astype(np.uint8))
    return Frame(layers[0].size, box[:2], patch)


def tinted(cover: NDArray[np.uint8], colour: Colour) -> Pixels:
    """Return premultiplied ink of one colour, with `cover` as its alpha."""
    shades = np.full((256, 4), colour, np.uint8)
    shades[:, 3] = np.arange(256) * colour.alpha // 255
    return channels(as_uint32(premultiply(shades)).take(cover))


def premultiply(pixels: Pixels) -> Pixels:
    return _changing_see_through(pixels, lambda levels, alpha: (levels * alpha + 127) // 255)


def unpremultiply(pixels: Pixels) -> Pixels:
    return _changing_see_through(
        pixels, lambda levels, alpha: np.minimum((levels * 255 + alpha // 2) // np.maximum(alpha, 1), 255)
    )


def _changing_see_through(pixels: Pixels, change: Callable[[WideLevels, WideLevels], WideLevels]) -> Pixels:
    """Return a copy with new levels, by the old ones and alpha, where it is see-through. Most pixels are not."""
    result = np.array(pixels, np.uint8, order="C")
    flat = as_uint32(result).reshape(-1)
    places = np.flatnonzero((flat != 0) & (flat < OPAQUE))
    before = channels(flat.take(places)).astype(np.uint16)
    after = change(before, before[:, 3:]).astype(np.uint8)
    after[:, 3] = before[:, 3]
    flat[places] = as_uint32(after)
    return result


def difference(first: Pixels, second: Pixels) -> NDArray[np.uint8]:
    """For each pixel, the largest difference in any channel."""
    gap: Pixels = np.maximum(first, second) - np.minimum(first, second)
    return np.maximum(np.maximum(gap[..., 0], gap[..., 1]), np.maximum(gap[..., 2], gap[..., 3]))


def solid_of(alpha: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """The pixels with over half of the greatest cover, so that translucent artwork has a shape too."""
    return np.asarray(alpha > alpha.max() // 2)


def box_of(mask: NDArray[np.bool_]) -> Box:
    """The smallest box that holds every true cell."""
    rows = np.flatnonzero(mask.any(axis=1))
    if not len(rows):
        return NOWHERE
    columns = np.flatnonzero(mask[rows[0] : rows[-1] + 1].any(axis=0))
    return Box(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)


def _box_of(origin: tuple[int, int], patch: Pixels) -> Box:
    left, top = origin
    return Box(left, top, left + patch.shape[1], top + patch.shape[0])


def _crop(patch: Pixels, held: Box, wanted: Box, outside: Colour) -> Pixels:
    if wanted == held:
        return patch
    packed = np.full((wanted.height, wanted.width), outside.word, np.uint32)
    shared = held.intersection(wanted)
    packed[shared.within(wanted)] = as_uint32(patch)[shared.within(held)]
    return channels(packed)


@lru_cache(maxsize=8)
def _showing_through(background: Colour) -> PackedPixels:
    """For each alpha of the ink, the premultiplied background that is left."""
    behind = premultiply(np.array([background], np.uint8)).astype(np.uint16)
    clear = np.arange(255, -1, -1, dtype=np.uint16)[:, None]
    return as_uint32(((behind * clear + 127) // 255).astype(np.uint8))

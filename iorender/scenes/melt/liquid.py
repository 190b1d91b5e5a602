"""The picture of artwork that is partly melted.

Each colour is a field: its ink, blurred, plus its drops. Only the fields are blurred. What is drawn is where they
pass a level, at the output's resolution, so that shapes round off and neck while every edge stays sharp.
"""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.artwork.regions import Regions
from iorender.core.clock import ease
from iorender.core.frame import Floats, Frame, Pixels, as_uint32, channels
from iorender.core.geometry import Box
from iorender.core.masks import grown
from iorender.core.resizing import resize_linear
from iorender.scenes.melt.drops import Drops
from iorender.scenes.melt.fields import LEVEL, Field, draw_fields

# How fast a drop's field falls off. Lower makes longer necks.
FALLOFF = 1.7
# Ink is cut at this share of its peak nearby, so that a thin line swells rather than breaks.
SWOLLEN = 0.42
# Until this much melt, the real artwork's shading still shows.
SHADED = 0.2
# An illustration keeps its features until this much. It is one if this share of it is features.
FEATURED, ILLUSTRATED = 0.55, 0.002
# The ink rounds off first, and only from here on gathers into the drops.
GATHERS_FROM = 0.24
# How far the ink sways as it softens, in drop radii.
RIPPLE = 0.16


class Liquid:
    def __init__(self, picture: Frame, regions: Regions, drops: Drops, radius: float) -> None:
        """`radius` is a typical drop's."""
        self.picture, self.drops, self.radius = picture, drops, radius
        self.step = 2 ** max(0, round(math.log2(radius / 9)))
        """The side of the cells of whatever varies slowly: the drops, the flow and the colours."""
        self.box = picture.box.grown(1).snapped(self.step, self.step)
        # Colours without drops lie lowest, and then the largest.
        self.order = sorted(range(1, regions.count + 1), key=lambda label: label in drops.labels)
        to_box = np.hstack([np.diag(regions.pitch), regions.placed(np.zeros(2))[:, None] - 0.5])
        to_box[:, 2] -= self.box[:2]

        def on_box(plane: Field) -> Field:
            return cv2.warpAffine(plane, to_box, self.box.size, borderMode=cv2.BORDER_REPLICATE)

        alpha = picture.crop(self.box)[..., 3].copy()
        # A soft shadow is no ink, and fades with the shading.
        alpha *= on_box(grown(regions.ink, 2).view(np.uint8))
        masks = [(regions.nearest == label).view(np.uint8) * np.uint8(255) for label in self.order]
        self._covers = {1: [cv2.multiply(on_box(mask), alpha, scale=1 / max(1, int(alpha.max()))) for mask in masks]}
        steady, pixels = on_box(regions.steady.view(np.uint8)), on_box(regions.pixels)
        pixels[..., 3] = 255
        self.paints = [
            self._paint(
                pixels, (on_box(mask) == 255) & (steady > 0) & (not regions.flat(label)), regions.colours[label]
            )
            for mask, label in zip(masks, self.order, strict=True)
        ]
        self.illustrated = regions.feature_share() > ILLUSTRATED
        self.softest = float(np.clip(0.55 * regions.stroke, 0.15 * radius, 0.36 * radius))

    def _paint(self, pixels: Pixels, own: NDArray[np.bool_], usual: tuple[int, ...]) -> Field:
        """A colour's gradient without its detail, carried on past its edges."""
        size = self.box.width // self.step, self.box.height // self.step
        small = cv2.resize(channels(as_uint32(pixels) * own), size, interpolation=cv2.INTER_AREA).astype(np.float32)
        small[small[..., 3] < 40] = 0
        near, far = (cv2.GaussianBlur(small, (0, 0), share * self.radius / self.step) for share in (0.25, 1))
        total = near + 0.02 * far + 1e-6 * np.array(usual, np.float32)
        return np.asarray(255 * total / total[..., 3:])

    def frame(self, melt: float, centres: Floats, radii: Floats) -> Frame:
        """Return the picture at `melt`: from 0, the artwork, to 1, only drops of these centres and radii."""
        step, drops = self.step, self.drops
        gathered = max(0.0, (melt - GATHERS_FROM) / (1 - GATHERS_FROM))
        reach = (1.5 * radii + 2 * step)[:, None]
        box = Box.around(*(centres - reach).min(axis=0), *(centres + reach).max(axis=0)) if gathered else self.box
        if melt < 1:
            carried = float(np.abs(centres - drops.homes).max())
            box = box.union(self.box.grown(math.ceil(carried + 2.5 * self.softest * melt + RIPPLE * self.radius)))
        box = box.snapped(step, step)
        xs, ys = (np.arange(box[axis], box[axis + 2], step, dtype=np.float32) + step / 2 for axis in (0, 1))

        def bells(widths: Floats) -> Field:
            """Drops × rows × columns: 1 at each drop's centre, and 1/e at its width from there."""
            across, down = (
                np.exp(-(((along - middles[:, None]) / widths.clip(0.01)[:, None]) ** 2).clip(0, 30)).astype(np.float32)
                for along, middles in zip((xs, ys), centres.T, strict=True)
            )
            return np.asarray(down[:, :, None] * across[:, None])

        swell = ease(gathered / 0.75)
        balls = bells(radii * (0.45 + 0.55 * swell) / math.sqrt(FALLOFF))
        balls *= (LEVEL * math.exp(FALLOFF) * swell * (radii / step).clip(0, 1)).astype(np.float32)[:, None, None]
        own = [drops.labels == label for label in self.order]
        fields = [balls[members].sum(axis=0) for members in own]
        whole, cell = balls.sum(axis=0), step
        tints = bells(np.full(len(radii), 0.85 * self.radius))
        paints = [_mean(drops.colours[members], tints[members]) if members.any() else None for members in own]
        if melt >= 1:
            layers = [(field, paint) for field, paint in zip(fields, paints, strict=True) if paint is not None]
            return Frame(self.picture.size, box[:2], draw_fields(whole, layers, cell, box))

        flow = self._flow(
            melt, xs, ys, _mean(centres - drops.homes, bells(np.maximum(0.9 * drops.reaches, 1.3 * self.radius)))
        )
        blur = 0.4 + self.softest * min(1, melt / 0.62) ** 1.9
        cell = min(step, 2 ** max(0, int(math.log2(blur / 1.5))))
        size = box.width // cell, box.height // cell
        sources = self._sources(flow, box, cell)
        inks = [
            cv2.GaussianBlur(cv2.remap(cover, *sources, cv2.INTER_LINEAR), (0, 0), blur / cell)
            for cover in self._covers_at(cell)
        ]
        ink = _swollen(sum(inks[1:], inks[0]), blur / cell, melt)
        if gathered:
            # Ink is left only near the drops, ever nearer.
            near = bells(1.15 * drops.reaches + (0.6 * radii - 1.15 * drops.reaches) * gathered**0.9).sum(axis=0)
            left = (1 - ease(gathered / 0.3) * np.exp(-3 * near)) * (1 - ease((gathered - 0.55) / 0.45))
            left, whole, *fields = (
                cv2.resize(field, size, interpolation=cv2.INTER_CUBIC) for field in (left, whole, *fields)
            )
            # Surface tension: whatever the cut leaves pointed is rounded again.
            tension = ease(gathered / 0.3)
            shape = ((1 + 2 * tension**2) * (ink * left - LEVEL) + LEVEL).clip(0, 1)
            rounding = tension * (blur + (0.42 * self.radius - blur) * swell) / cell
            ink = cv2.GaussianBlur(shape, (0, 0), rounding + 0.01) + whole
            inks = [
                own_ink * ((1 - gathered) * (1 if members.any() else (1 - swell) ** 2)) + field
                for own_ink, field, members in zip(inks, fields, own, strict=True)
            ]
        coarse = self._sources(flow, box, step)
        layers = []
        for field, painted, paint in zip(inks, self.paints, paints, strict=True):
            moved = cv2.remap(painted, *coarse, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)[..., :3]
            layers.append((field, moved if paint is None else moved + (paint - moved) * swell))
        patch = draw_fields(ink, layers, cell, box)
        if melt < (FEATURED if self.illustrated else SHADED):
            sources = sources if cell == 1 else self._sources(flow, box, 1)
            real = np.asarray(cv2.remap(self.picture.crop(self.box), *sources, cv2.INTER_LINEAR), np.uint8)
            if self.illustrated:
                patch = _with_features(patch, real, 1 - ease((melt - SHADED) / (FEATURED - SHADED)))
            if (share := ease(melt / SHADED)) < 1:
                patch = np.asarray(cv2.addWeighted(patch, share, real, 1 - share, 0), np.uint8)
        return Frame(self.picture.size, box[:2], patch)

    def _flow(self, melt: float, xs: Field, ys: Field, carried: Field) -> Field:
        """How far the ink at each place has come: with the drops, and on a slow ripple."""
        across, down = xs / self.radius, ys[:, None] / self.radius
        ripple = np.dstack(
            [0.6 * np.sin(1.5 * down + 0.6 * across - 5 * melt), np.sin(1.7 * across - 0.5 * down + 4 * melt)]
        )
        return np.asarray(carried + RIPPLE * self.radius * ease(melt / 0.45) * ripple, np.float32)

    def _sources(self, flow: Field, box: Box, cell: int) -> tuple[Field, Field]:
        """For each cell of a box, the column and row of the artwork's cell that has flowed there."""
        size = box.width // cell, box.height // cell
        across, down = (resize_linear(np.asarray(flow[..., axis] / -cell, np.float32), size) for axis in (0, 1))
        across += np.arange(size[0], dtype=np.float32) + (box.left - self.box.left) // cell
        down += np.arange(size[1], dtype=np.float32)[:, None] + (box.top - self.box.top) // cell
        return across, down

    def _covers_at(self, cell: int) -> list[Field]:
        """How much of each cell each colour covers, from 0 to 1."""
        if cell not in self._covers:
            size = self.box.width // cell, self.box.height // cell
            self._covers[cell] = [cv2.resize(cover, size, interpolation=cv2.INTER_AREA) for cover in self._covers[1]]
        return [cover * np.float32(1 / 255) for cover in self._covers[cell]]


def _with_features(liquid: Pixels, real: Pixels, share: float) -> Pixels:
    """The real picture laid on the liquid, within the liquid's own outline."""
    uncovered, within = (cv2.cvtColor(alpha, cv2.COLOR_GRAY2RGBA) for alpha in (~real[..., 3], liquid[..., 3].copy()))
    covered = cv2.add(cv2.multiply(real, within, scale=1 / 255), cv2.multiply(liquid, uncovered, scale=1 / 255))
    mixed = np.asarray(cv2.addWeighted(covered, share, liquid, 1 - share, 0), np.uint8)
    mixed[..., 3] = liquid[..., 3]
    return mixed


def _mean(values: Floats, weights: Field) -> Field:
    """Rows × columns × values: the drops' values, weighted at each place."""
    shares = weights / weights.sum(axis=0)
    return np.dstack([(shares * column[:, None, None]).sum(axis=0) for column in values.T.astype(np.float32)])


def _swollen(ink: Field, blur: float, melt: float) -> Field:
    """Blurred ink, raised so that it meets the level where it has `SWOLLEN` of its peak."""
    width = 2 * math.ceil(1.3 * blur) + 1
    peaks = cv2.GaussianBlur(
        cv2.dilate(ink, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))), (0, 0), 0.8 * blur
    )
    cut = LEVEL + (SWOLLEN - LEVEL) * ease(melt / 0.4)
    return np.asarray(ink * (LEVEL / cut / peaks.clip(0.06)))

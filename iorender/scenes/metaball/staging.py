"""Sharing the canvas between artwork and the balls, so that the artwork keeps its clear space."""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Floats
from iorender.core.geometry import Size
from iorender.layout.fill import artwork_room, comfortable_fill, safe_room, smallness
from iorender.scenes.metaball.lattice import Plane

if TYPE_CHECKING:
    from iorender.artwork.figure import Figure
    from iorender.artwork.lockup import Artwork

# As a share of the side of a square as large as the artwork.
CLEAR_SPACE = 0.14
# Melting together makes balls swell, so a ball takes only this share of the room that it has.
ROOM_TAKEN = 0.86
# The further shares of an emoji's width and height that artwork takes.
EMOJI_GAIN = (0.09, 0.05)
# A ball's radius, as a share of the side of a square with as much ink as the artwork: six of them then have less.
# As a share of the artwork's own side, it stays between the second pair.
BALL_WEIGHT, BOLDNESS = 0.295, (0.118, 0.245)
STATIONS = 240
BALLS_ROUND_ARTWORK = 6
# From centre to centre in sums of their radii: two balls joined by a neck, and just parted. The neck snaps at 1.24.
NECK, PARTED = 1.175, 1.5


class Track:
    """Artwork in the middle, and a lane round it. Balls slim down and hurry where the lane is narrow."""

    def __init__(self, artwork: "Artwork", size: Size, balls: int) -> None:
        canvas, short = np.array(size), min(size)
        # The lane may be narrow along a banner, whose ends have room.
        most = np.interp(canvas / canvas[::-1], [0.3, 1, 1.8, 6], [0.66, 0.68, 0.62, 0.5])
        most[1] = np.interp(size.width / size.height, [1, 1.8, 6], [0.52, 0.5, 0.52])
        # An emoji has no pixels to spare for air.
        most += smallness(size) * np.array(EMOJI_GAIN)
        room = most * canvas
        lockup = artwork.arrange(room[0] / room[1])
        share = np.interp(max(size) / short, [1, 4], [0.48 + 0.035 * smallness(size), 0.7])
        largest = share * math.sqrt(short * min(max(size), 8 * short))
        scale = float(min(*(room / lockup.extent), largest / math.sqrt(lockup.extent.prod())))
        extent = lockup.extent * scale
        self.figure = artwork.figure(lockup, scale, size, np.rint((canvas - extent) / 2))

        side = math.sqrt(extent.prod())
        self._middle, self._half, self._limit = canvas / 2, extent / 2, safe_room(size) / 2
        self._clear = min(CLEAR_SPACE * side, (0.06 - 0.012 * smallness(size)) * short) + 0.5
        lanes = np.maximum(self._limit - self._half - self._clear, 0.5)
        # Large balls would outweigh fine lines.
        inked = self.figure.picture.patch[..., 3].sum() / 255 / side**2
        boldness = float(np.clip(BALL_WEIGHT * math.sqrt(inked), *BOLDNESS))
        crowding = min(1.0, (BALLS_ROUND_ARTWORK / balls) ** 0.6)
        self.radius = max(0.3, float(min(boldness * side, 0.2 * short, 0.42 * lanes.max())) * crowding)
        """The radius of a ball of ordinary size, where it has room."""
        self._soft = max(1.0, min(0.3 * self.radius, 0.12 * float(lanes.min())))
        self.finest = max(float(lanes.min()) * ROOM_TAKEN / 2, self.radius / 3)
        """About the radius of a ball in the narrowest place."""

        # A superellipse just square enough to pass the artwork's corners.
        out = self._clear + np.minimum(lanes / 2, 3 * self.radius)
        axes, corner = self._half + out, self._half + out.min() * 0.62
        power = next((power for power in np.arange(2, 12, 0.25) if ((corner / axes) ** power).sum() <= 1), 12)
        turns = np.linspace(0, math.tau, STATIONS + 1)
        circle = np.stack([np.cos(turns), np.sin(turns)], axis=1)
        self._stations = self._middle + axes * circle / np.linalg.norm(circle, power, axis=1, keepdims=True)
        widths = self.fitted(self._stations, np.full(STATIONS + 1, self.radius)).clip(self.radius / 8)
        steps = np.hypot(*np.diff(self._stations, axis=0).T)
        self._along = np.append(0, np.cumsum(steps))
        dwell = np.cumsum(steps * (widths[1:] + widths[:-1]) ** 0.6)
        self._turns = np.append(0, dwell / dwell[-1] * math.tau)
        # A diagonal looks best, where there is room for it.
        favour = widths * (1 + 0.25 * np.cos(turns + 0.55))
        self.opening = float(self._turns[favour.argmax()])
        """The angle of orbit at which a pair is best seen."""

    def places(self, orbits: Floats, radii: Floats) -> Floats:
        """Pixels for pairs of balls, from their places about the anchor.

        Each pair draws apart and runs together twice a lap, in turn, so that one of them always has a neck.
        """
        headings = np.add.reduceat(orbits, np.arange(0, len(orbits), 2))
        turns = np.arctan2(headings[:, 1], headings[:, 0]) % math.tau
        parting = (0.5 + 0.5 * np.cos(2 * (turns - self.opening) + math.tau / 3)) ** 2
        spacing = NECK + (PARTED - NECK) * parting
        middles = np.interp(turns, self._turns, self._along)
        sizes = np.append(radii, [0] * (len(radii) % 2)).reshape(-1, 2)
        # A ball's size depends on its place, and its place on its size; a few rounds settle both.
        apart = np.full(len(turns), self.finest)
        for _ in range(6):
            along = (middles[:, None] + apart[:, None] * (0.5, -0.5)).ravel() % self._along[-1]
            places = np.stack([np.interp(along, self._along, axis) for axis in self._stations.T], axis=1)
            wanted = spacing * self.fitted(places, sizes.ravel()).reshape(-1, 2).sum(axis=1)
            apart = apart + 0.8 * (wanted - np.hypot(*(places[::2] - places[1::2]).T))
        return places[: len(radii)]

    def fitted(self, centres: Floats, radii: Floats) -> Floats:
        """The radii, eased down to the room that there is at each centre."""
        room = ROOM_TAKEN * np.maximum(self._room(*centres.T), 0)
        return np.asarray(radii * room / np.maximum(radii**4 + room**4, 1e-12) ** 0.25)

    def clearing(self, across: Plane, down: Plane) -> Plane:
        """Return a mask, from 0 to 1, that keeps the field off the clear space and the canvas's margin."""
        return np.asarray(1 - (1 - (self._room(across, down) / self._soft).clip(0, 1)) ** 2, np.float32)

    def _room(self, across: NDArray[np.floating], down: NDArray[np.floating]) -> NDArray[np.floating]:
        """The distance to the clear space or the margin, whichever is nearer."""
        (x, y), (wide, tall), (right, bottom) = self._middle.tolist(), self._half.tolist(), self._limit.tolist()
        across, down = np.abs(across - x), np.abs(down - y)
        inner = np.sqrt(np.maximum(across - wide, 0) ** 2 + np.maximum(down - tall, 0) ** 2) - self._clear
        return np.asarray(np.minimum(inner, np.minimum(right - across, bottom - down)))


def side_by_side(artwork: "Artwork", size: Size, swept: Floats) -> tuple["Figure", float, Floats]:
    """Return the artwork, and the scale and top left of an area `swept` in size, right of it or above."""
    canvas = np.array(size)
    usable = np.minimum(safe_room(size), canvas * comfortable_fill(size))
    choices = []
    for axis in (0, 1):
        room = np.minimum(artwork_room(size), usable * np.where(np.arange(2) == axis, 0.64, 1))
        lockup = artwork.arrange(room[0] / room[1])
        choices.append((float((room / lockup.extent).min()), axis, lockup))
    scale, axis, lockup = max(
        choices, key=lambda choice: choice[0] * (1.45 if canvas[choice[1]] == canvas.max() else 1)
    )
    extent = lockup.extent * scale
    side = math.sqrt(extent.prod())
    gap = min(CLEAR_SPACE * side, 0.08 * usable[axis])
    room = np.where(np.arange(2) == axis, usable - extent - gap, usable)
    zoom = float(min(*(room / swept), 1.15 * side / math.sqrt(swept.prod())))
    # Along the axis the two are centred as a pair.
    corner, area = (canvas - extent) / 2, (canvas - swept * zoom) / 2
    towards = 1 if axis == 0 else -1
    corner[axis] -= towards * (swept[axis] * zoom + gap) / 2
    area[axis] += towards * (extent[axis] + gap) / 2
    return artwork.figure(lockup, scale, size, np.rint(corner)), zoom, area

"""Whole-pixel sizes and rectangles; x runs right and y down."""

import math
from typing import NamedTuple


class Size(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    def in_cells(self, cell: "Size") -> "Size":
        """The columns and rows of a grid that covers it."""
        return Size(-(-self.width // cell.width), -(-self.height // cell.height))

    def scaled(self, scale: float) -> "Size":
        """Return it scaled to even sides, which every format can hold."""
        return Size(*(max(2, math.floor(side * scale / 2 + 0.25) * 2) for side in self))

    @property
    def mean_side(self) -> float:
        """The side of a square of the same area."""
        return math.sqrt(self.width * self.height)

    @property
    def box(self) -> "Box":
        return Box(0, 0, self.width, self.height)


class Box(NamedTuple):
    """A rectangle of pixels. Right and bottom are exclusive."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def around(left: float, top: float, right: float, bottom: float) -> "Box":
        return Box(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def empty(self) -> bool:
        return self.right <= self.left or self.bottom <= self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def contains(self, other: "Box") -> bool:
        """Whether none of the other lies outside it."""
        return other.union(self) == self

    def centred(self, width: int, height: int) -> "Box":
        """Return a box of this size in its middle."""
        left, top = self.left + (self.width - width) // 2, self.top + (self.height - height) // 2
        return Box(left, top, left + width, top + height)

    def union(self, other: "Box") -> "Box":
        if self.empty or other.empty:
            return other if self.empty else self
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )

    def intersection(self, other: "Box") -> "Box":
        shared = Box(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )
        return NOWHERE if shared.empty else shared

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def snapped(self, across: int, down: int) -> "Box":
        """Return it grown to the lines of a grid that starts at the canvas's corner."""
        return Box(
            self.left // across * across,
            self.top // down * down,
            -(-self.right // across) * across,
            -(-self.bottom // down) * down,
        )

    def within(self, outer: "Box") -> tuple[slice, slice]:
        """The index of this box in an array that covers `outer`."""
        if self.empty:
            return slice(0, 0), slice(0, 0)
        return (
            slice(self.top - outer.top, self.bottom - outer.top),
            slice(self.left - outer.left, self.right - outer.left),
        )


NOWHERE = Box(0, 0, 0, 0)

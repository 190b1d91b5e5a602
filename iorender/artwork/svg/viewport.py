"""The sizes of the page and of the viewports inside it."""

import re
from xml.etree.ElementTree import Element

from iorender.artwork.svg.errors import UndrawableError
from iorender.artwork.svg.values import Context, quantity, tokens

# With neither a size nor a viewBox, the ink is looked for in this much of the plane.
UNBOUNDED = 4096.0
NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")


def view_box(element: Element) -> tuple[float, float, float, float] | None:
    try:
        left, top, width, height = map(float, NUMBER.findall(element.get("viewBox", "")))
    except ValueError:
        return None
    return (left, top, width, height) if 0 < min(width, height) <= max(width, height) < 1e12 else None


def page_size(root: Element) -> tuple[float, float]:
    """Return the page's size in pixels, as a browser shows the file when nothing gives it a size."""
    width, height = _absolute(root.get("width", "")), _absolute(root.get("height", ""))
    if (width and height) or (box := view_box(root)) is None:
        return width or UNBOUNDED, height or UNBOUNDED
    scale = width / box[2] or height / box[3] or 1
    return box[2] * scale, box[3] * scale


def _absolute(length: str) -> float:
    """Return a length in pixels, or 0 if it depends on the page around it."""
    try:
        if NUMBER.fullmatch(plain := length.removesuffix("px") or "0"):
            size = float(plain)
        else:
            (token,) = tokens(length)
            size = quantity(token, Context((0, 0), (0, 0)).lengths(0))
    except (ValueError, UndrawableError):
        return 0
    return size if 0 < size < 1e12 else 0

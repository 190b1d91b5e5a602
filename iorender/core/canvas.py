"""Paths to pixels. The only file that knows ThorVG."""

import math
import struct
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes import PyDLL, byref, c_float, c_void_p
from functools import cache
from threading import Lock

import numpy as np
from thorvg_python.animation import Animation
from thorvg_python.base import (
    Colorspace,
    FillRule,
    GradientPointer,
    Matrix,
    PaintPointer,
    PathCommand,
    Result,
    StrokeCap,
)
from thorvg_python.canvas.sw import SwCanvas
from thorvg_python.engine import THORVG_LIB, Engine

from iorender.core.colour import TRANSPARENT, Colour
from iorender.core.errors import InputError, IorenderError
from iorender.core.frame import Floats, Frame, PackedPixels, Picture, Pixels, channels
from iorender.core.geometry import NOWHERE, Box, Size
from iorender.core.nodes import Gradient, Path, Transform
from iorender.core.paths import extent

if THORVG_LIB is None:
    # The binding does not say what is missing.
    runtime = "install the Microsoft Visual C++ Redistributable, which it needs"
    advice = runtime if sys.platform == "win32" else "reinstall the package thorvg-python"
    raise IorenderError(f"ThorVG, which draws the pictures, cannot be loaded; {advice}")

# Shapes are built through the C API. The binding's methods declare their types and give up the GIL
# on every call, which costs more than painting a particle.
_c_api = PyDLL(THORVG_LIB._name)
_c_api.tvg_shape_new.restype = PaintPointer
_c_api.tvg_linear_gradient_new.restype = _c_api.tvg_radial_gradient_new.restype = GradientPointer
COLOUR_STOP = struct.Struct("f4B")
MOVE, CUBIC, CLOSE = (bytes([verb]) for verb in (PathCommand.MOVE_TO, PathCommand.CUBIC_TO, PathCommand.CLOSE))

# ThorVG's canvases share one memory pool.
_drawing = Lock()


def draw(paths: Sequence[Path], size: Size, within: Box | None = None) -> Frame:
    """Paint paths back to front.

    Gradients round differently as the surface's corner moves. To keep still ink still,
    pass the same `within` for every frame.
    """
    box, patch = _rasterised(paths, size, within, TRANSPARENT)
    return Frame(size, box[:2], patch)


def draw_on(background: Colour, paths: Sequence[Path], size: Size, within: Box | None = None) -> Picture:
    """Paint paths straight onto an opaque background, which saves compositing the frame afterwards."""
    box, patch = _rasterised(paths, size, within, background)
    return Picture(size, box[:2], patch, background)


def draw_in_box(paths: Sequence[Path], box: Box) -> Pixels:
    """Return the whole box, premultiplied, with as much of the paths as lies in it."""
    if box.empty:
        return np.zeros((0, 0, 4), np.uint8)
    with _surface(box.size) as (canvas, drawn):
        for path in paths:
            _c_api.tvg_canvas_add(canvas._canvas, _paint(path, np.array(box[:2])))
        canvas.draw(True)
        canvas.sync()
    return channels(drawn)


def play_lottie(text: bytes, size: Size, count: int, name: str) -> Iterator[Pixels]:
    """Yield the frames of a Lottie animation, premultiplied."""
    with _drawing:
        canvas, pixels = _canvas(size)
        animation = Animation(_engine())
    try:
        with _drawing:
            picture = animation.get_picture()
            if picture.load_data(text, "lottie+json", None, copy=True) != Result.SUCCESS:
                raise InputError(f"{name} cannot be played; export it again")
            canvas.add(picture)
        for frame in range(count):
            with _drawing:
                animation.set_frame(frame)
                canvas.update()
                canvas.draw(True)
                canvas.sync()
            yield channels(pixels.copy())
    finally:
        canvas.destroy()
        animation._del()


def _rasterised(paths: Sequence[Path], size: Size, within: Box | None, ground: Colour) -> tuple[Box, Pixels]:
    whole = extent(paths) if paths else NOWHERE
    surface = (within or whole).intersection(size.box)
    ink = whole.intersection(surface)
    if ink.empty:
        return ink, Frame.blank(size).patch
    corner = np.array(surface[:2])
    with _surface(Size(ink.right - surface.left, ink.bottom - surface.top), ground) as (canvas, pixels):
        for path in paths:
            _c_api.tvg_canvas_add(canvas._canvas, _paint(path, corner))
        canvas.draw(False)
        canvas.sync()
    patch = pixels[ink.within(surface)]
    # Blending on a ground leaves alpha a level short here and there.
    return ink, channels(patch | np.uint32(ground.alpha << 24) if ground.alpha else np.ascontiguousarray(patch))


@contextmanager
def _surface(size: Size, ground: Colour = TRANSPARENT) -> Iterator[tuple[SwCanvas, PackedPixels]]:
    """A canvas, which is freed when the block ends, and its pixels."""
    with _drawing:
        canvas, pixels = _canvas(size, ground)
        try:
            yield canvas, pixels
        finally:
            canvas.destroy()


def _canvas(size: Size, ground: Colour = TRANSPARENT) -> tuple[SwCanvas, PackedPixels]:
    """A canvas and the pixels that it paints, which must outlive it."""
    canvas, pixels = SwCanvas(_engine()), np.full(size[::-1], ground.word if ground.alpha else 0, np.uint32)
    height, width = pixels.shape
    # The binding's set_target makes a ctypes class for each size, and those are never freed.
    _c_api.tvg_swcanvas_set_target(
        canvas._canvas, c_void_p(pixels.ctypes.data), width, width, height, Colorspace.ABGR8888
    )
    return canvas, pixels


@cache
def _engine() -> Engine:
    return Engine(threads=0)


def _paint(path: Path, corner: Floats) -> PaintPointer:
    paint: PaintPointer = _c_api.tvg_shape_new()
    for contour in path.contours:
        verbs = MOVE + CUBIC * (len(contour) // 3) + (b"" if path.stroke else CLOSE)
        points = (contour - corner).astype(np.float32).tobytes()
        _c_api.tvg_shape_append_path(paint, verbs, len(verbs), points, len(contour))
    if path.even_odd:
        _c_api.tvg_shape_set_fill_rule(paint, FillRule.EVEN_ODD)
    if path.stroke:
        _c_api.tvg_shape_set_stroke_width(paint, c_float(path.stroke))
        _c_api.tvg_shape_set_stroke_cap(paint, StrokeCap.ROUND)
    if isinstance(path.fill, Colour):
        set_colour = _c_api.tvg_shape_set_stroke_color if path.stroke else _c_api.tvg_shape_set_fill_color
        set_colour(paint, *map(int, path.fill))
    else:
        set_gradient = _c_api.tvg_shape_set_stroke_gradient if path.stroke else _c_api.tvg_shape_set_gradient
        set_gradient(paint, _gradient(path.fill, corner))
    return paint


def _gradient(fill: Gradient, corner: Floats) -> GradientPointer:
    (x, y), (end_x, end_y) = (np.array([fill.start, fill.end]) - corner).tolist()
    length = math.hypot(end_x - x, end_y - y)
    gradient: GradientPointer = _c_api.tvg_radial_gradient_new() if fill.radial else _c_api.tvg_linear_gradient_new()
    if not fill.radial:
        _c_api.tvg_linear_gradient_set(gradient, *map(c_float, (x, y, end_x, end_y)))
    elif fill.is_regular:
        _c_api.tvg_radial_gradient_set(gradient, *map(c_float, (x, y, length, x, y, 0)))
    else:
        # ThorVG takes a very short gradient for one of no length, so it is not given in units of its own length.
        focus, (a, b, c, d, _, _) = fill.focus * length, fill.matrix @ Transform.scale(1 / max(length, 1e-9))
        _c_api.tvg_radial_gradient_set(gradient, *map(c_float, (0, 0, length, focus.real, focus.imag, 0)))
        _c_api.tvg_gradient_set_transform(gradient, byref(Matrix(a, c, x, b, d, y, 0, 0, 1)))
    stops = [COLOUR_STOP.pack(offset, *colour) for offset, colour in zip(fill.offsets, fill.colours, strict=True)]
    _c_api.tvg_gradient_set_color_stops(gradient, b"".join(stops), len(stops))
    return gradient

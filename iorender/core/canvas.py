"""Paths to pixels. The only file that knows ThorVG."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from threading import Lock
from typing import Any

import numpy as np

from iorender.core.colour import TRANSPARENT, Colour
from iorender.core.errors import InputError, IorenderError
from iorender.core.frame import Floats, Frame, Picture, Pixels, Words, channels
from iorender.core.geometry import NOWHERE, Box, Size
from iorender.core.nodes import Gradient, Path, Transform
from iorender.core.paths import extent
from iorender.core.shapes import Ramp, Shape, shapes_of

try:
    import thorvg_cython as thorvg
except ImportError as error:
    # Windows says only "DLL load failed", and does not name what is missing.
    runtime = "install the Microsoft Visual C++ Redistributable, which it needs"
    advice = runtime if sys.platform == "win32" else "reinstall the package thorvg-cython"
    raise IorenderError(f"ThorVG, which draws the pictures, cannot be loaded ({error}); {advice}") from None

# ThorVG's canvases share one memory pool.
_drawing = Lock()


def draw(paths: Sequence[Path], size: Size, within: Box | None = None) -> Frame:
    """Paint paths back to front.

    Gradients round differently as the surface's corner moves. To keep still ink still,
    pass the same `within` for every frame.
    """
    box, patch = _rasterised(paths, size, within, TRANSPARENT)
    return Frame(size, box[:2], patch, None, partial(shapes_of, paths))


def draw_on(background: Colour, paths: Sequence[Path], size: Size, within: Box | None = None) -> Picture:
    """The same straight onto an opaque background, which saves laying the frame on it afterwards."""
    box, patch = _rasterised(paths, size, within, background)
    return Picture(size, box[:2], patch, background)


def draw_shapes(shapes: Sequence[Shape], box: Box) -> Pixels:
    """Filled shapes, premultiplied, as far as they lie in the box."""
    if box.empty:
        return np.zeros((0, 0, 4), np.uint8)
    with _surface(box.size) as (canvas, drawn):
        for shape in shapes:
            canvas.add(_filled(shape.transformed(Transform.translate(-box.left, -box.top))))
        canvas.draw(True)
        canvas.sync()
        return channels(drawn.copy())


def play_lottie(text: bytes, size: Size, count: int, name: str) -> Iterator[Pixels]:
    """Its frames, premultiplied."""
    with _drawing:
        _engine()
        animation = thorvg.LottieAnimation()
        picture = animation.get_picture()
        if picture.load_data(text, "lottie+json") != thorvg.Result.SUCCESS:
            raise InputError(f"{name} cannot be played; export it again")
        canvas = thorvg.SwCanvas(*size, thorvg.Colorspace.ABGR8888)
        canvas.add(picture)
    try:
        for frame in range(count):
            with _drawing:
                animation.set_frame(frame)
                canvas.update()
                canvas.draw(True)
                canvas.sync()
            yield np.frombuffer(canvas, np.uint8).reshape(size.height, size.width, 4).copy()
    finally:
        canvas.destroy()


def _rasterised(paths: Sequence[Path], size: Size, within: Box | None, ground: Colour) -> tuple[Box, Pixels]:
    whole = extent(paths) if paths else NOWHERE
    surface = (within or whole).intersection(size.box)
    ink = whole.intersection(surface)
    if ink.empty:
        return ink, Frame.blank(size).patch
    corner = np.array(surface[:2])
    with _surface(Size(ink.right - surface.left, ink.bottom - surface.top)) as (canvas, pixels):
        drawn = pixels[ink.within(surface)]
        if ground.alpha:
            drawn[...] = ground.word
        for path in paths:
            canvas.add(_paint(path, corner))
        canvas.draw(False)
        canvas.sync()
        # Blending leaves alpha a level short here and there. This is also the copy that outlives the canvas.
        return ink, channels(drawn | np.uint32(ground.alpha << 24))


@contextmanager
def _surface(size: Size) -> Iterator[tuple[Any, Words]]:
    """A canvas and its pixels, which are freed when the block ends."""
    with _drawing:
        _engine()
        canvas = thorvg.SwCanvas(*size, thorvg.Colorspace.ABGR8888)
        try:
            yield canvas, np.frombuffer(canvas, np.uint32).reshape(size.height, size.width)
        finally:
            canvas.destroy()


@cache
def _engine() -> Any:
    return thorvg.Engine(threads=0)


def _paint(path: Path, corner: Floats) -> Any:
    paint = thorvg.Shape()
    _trace(paint, path.chain - corner)
    if path.stroke:
        paint.set_stroke_width(path.stroke)
        paint.set_stroke_cap(thorvg.StrokeCap.ROUND)
    else:
        paint.close()
    if isinstance(path.fill, Colour):
        (paint.set_stroke_color if path.stroke else paint.set_fill_color)(*path.fill)
    else:
        (paint.set_stroke_gradient if path.stroke else paint.set_gradient)(_gradient(path.fill, corner))
    return paint


def _trace(paint: Any, chain: Floats) -> None:
    points = chain.ravel().tolist()
    paint.move_to(*points[:2])
    for index in range(2, len(points), 6):
        paint.cubic_to(*points[index : index + 6])


def _filled(shape: Shape) -> Any:
    paint = thorvg.Shape()
    for contour in shape.contours:
        _trace(paint, contour)
        paint.close()
    paint.set_fill_rule(thorvg.FillRule.EVEN_ODD if shape.even_odd else thorvg.FillRule.NON_ZERO)
    if not isinstance(ramp := shape.paint, Ramp):
        paint.set_fill_color(*ramp)
        return paint
    # ThorVG takes a very short gradient for one of no length, so it is not given in units of its own length.
    length = abs(ramp.end - ramp.start)
    focus, (a, b, c, d, x, y) = ramp.focus * length, ramp.matrix @ Transform.scale(1 / max(length, 1e-9))
    if ramp.radial:
        gradient = thorvg.RadialGradient(0, 0, length, focus.real, focus.imag, 0)
    else:
        gradient = thorvg.LinearGradient(0, 0, length, 0)
    gradient.set_transform(thorvg.Matrix(a, c, x, b, d, y, 0, 0, 1))
    stops = zip(ramp.offsets, ramp.colours, strict=True)
    gradient.set_color_stops([thorvg.ColorStop(offset, *colour) for offset, colour in stops])
    paint.set_gradient(gradient)
    return paint


def _gradient(fill: Gradient, corner: Floats) -> Any:
    start, end = np.asarray(fill.start) - corner, np.asarray(fill.end) - corner
    if fill.radial:
        gradient = thorvg.RadialGradient(*start, np.hypot(*(end - start)), *start, 0)
    else:
        gradient = thorvg.LinearGradient(*start, *end)
    last = len(fill.colours) - 1
    gradient.set_color_stops([thorvg.ColorStop(at / last, *colour) for at, colour in enumerate(fill.colours)])
    return gradient

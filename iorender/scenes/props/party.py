"""Backdrops in tones of the page: a sunburst under bunting, and nested shapes."""

import math
from collections.abc import Sequence

import numpy as np

from iorender.core.colour import WHITE, Colour, parse_colour
from iorender.core.frame import Floats
from iorender.core.nodes import Gradient, Path
from iorender.core.paths import ellipse, rectangle
from iorender.layout.palette import Palette
from iorender.scenes.props.daytime import bunting
from iorender.scenes.props.land import Land
from iorender.scenes.props.night import rays

# A page for logos whose warm colours would melt into cream or pink.
PALE_BLUE = parse_colour("#edf6ff")
# A tint whose channels spread less than this is no colour for a party.
GREYISH = 24


def tints(palette: Palette) -> list[Colour]:
    """Return the pages in a wash of the brand's colour."""
    return [tint for tint in palette.colours(["tint"]) if tint.chroma > GREYISH]


def sunburst(land: Land) -> list[Path]:
    """Return rays from behind the artwork, or within a box only a disc."""
    centre, (width, height) = (land.low + land.high) / 2, land.size
    light = land.tone(0.035) if land.page.luminance < 0.88 else land.tone(-0.025, 1.5)
    if not land.fills:
        return [Path(ellipse((width / 2, height / 2), 0.47 * min(width, height)), light)]
    light = land.under_caption(light)
    # They melt into one tone behind the artwork.
    clear = max(light, land.page, key=lambda tone: tone.luminance)
    glow = Gradient(centre, centre - (0.62 * land.unit, 0), (clear, clear.faded(0)), radial=True, offsets=(0.3, 1))
    beams = rays(centre, 2 * max(land.canvas.size), light)
    return [*_page(land), beams, Path(rectangle(*land.canvas), glow)] if land.is_own_page else []


def nested(land: Land, outline: Floats) -> list[Path]:
    """Return a shape of radius 1 again and again, each within the last, and clearest behind the artwork."""
    (width, height), way = land.size, -1 if land.page.luminance > 0.3 else 1
    if not land.fills:
        return [Path(outline, land.tone(0.03 * way, 1.3)).placed(0.48 * min(width, height), (width / 2, height / 2))]
    centre, radius = (land.low + land.high) / 2, min(0.42 * land.unit, 0.62 * width)
    tones = [land.under_caption(land.tone(0.02 * way * step, 1 + 0.6 * step * (way < 0))) for step in (3, 2, 1, 0)]
    rings = [
        Path(outline, tone).placed(radius * size, centre)
        for tone, size in zip(tones[1:], (1.8, 1.32, 0.9), strict=True)
    ]
    return [*_page(land, tones[0]), *rings] if land.is_own_page else []


def strewn(land: Land, drawings: Sequence[Sequence[Path]], below: float = 0, size: float = 0.017) -> list[Path]:
    """Return small things spread evenly round the artwork, from a share of the way down the box."""
    (width, height), radius = land.size, size * land.unit
    steps = np.arange(1, 1 + round(34 * width * height / land.unit**2))
    # Roberts' R2 sequence, which leaves no gaps or crowds.
    places = np.stack([steps * 0.7549 % 1 * width, steps * 0.5698 % 1 * (height - 2 * radius)], axis=1)
    clear = ((places < land.low - 3 * radius) | (places > land.high + 3 * radius)).any(axis=1)
    return [
        path.placed(radius * (0.6 + step * 0.618 % 0.7), places[step - 1], math.sin(2.4 * step) * 0.7)
        for step in steps[clear & (places[:, 1] > below * height)].tolist()
        for path in drawings[step * 7 % len(drawings)]
    ]


def floor(land: Land) -> list[Path]:
    """Return what things lie on, where that is not the edge of the canvas."""
    tone = land.under_caption(land.tone(-0.05) if land.page.dark else land.page.mixed(WHITE, 0.65))
    return [Path(rectangle(*land.canvas._replace(top=land.size.height)), tone)] * (land.fills and land.has_caption)


def corner_bunting(land: Land, colours: Sequence[Colour], taken: Floats) -> list[Path]:
    """Return a swag across each top corner, as large as keeps both clear of the points `taken`; or else neither."""
    width, flag = land.size.width, 0.042 * land.unit
    inset = np.minimum(taken[:, 0], width - taken[:, 0])
    for share in (1, 0.85, 0.7):
        across, down = share * min(0.4 * land.unit, 0.36 * width), share * 0.1 * land.unit
        # The flags hang in the triangle that the cord cuts off, and a little below it.
        if (inset / across + (taken[:, 1] - 1.6 * flag) / down > 1.15).all():
            start, end = complex(-0.01 * width, down), complex(across, -0.9 * flag)
            mirrored = width - start.conjugate(), width - end.conjugate()
            return [*bunting(start, end, flag, colours, land.page), *bunting(*mirrored, flag, colours, land.page)]
    return []


def _page(land: Land, colour: Colour | None = None) -> list[Path]:
    """Return a rectangle of the page's colour, as opaque scenery is the quickest to draw on."""
    return [Path(rectangle(*land.canvas), colour or land.page)] * land.is_own_page

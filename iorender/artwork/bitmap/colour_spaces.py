"""Converting an image's colours to sRGB, from an ICC profile or from primaries and a transfer curve."""

import io
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PIL import Image

from iorender.core.frame import Floats, Pixels
from iorender.core.oklab import linear_light

Chromaticities = tuple[float, ...]
"""The x and y of white, red, green and blue, in the order of PNG's cHRM."""
Transfer = Callable[[Floats], Floats]
"""From a signal of 0 to 1 to linear light, in which white is 1."""

# HDR's reference white in cd/m² (ITU-R BT.2408), which becomes sRGB's white.
HDR_WHITE = 203
D65, ILLUMINANT_C = (0.3127, 0.3290), (0.310, 0.316)
SRGB_PRIMARIES = (*D65, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06)
BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])
ROWS_AT_ONCE = 128


class ColourSpace(NamedTuple):
    primaries: Chromaticities
    transfer: Transfer


def power(exponent: float) -> Transfer:
    return lambda signal: signal**exponent


def _pq(signal: Floats) -> Floats:
    root = signal ** (1 / 78.84375)
    nits = 10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)
    return np.asarray(nits / HDR_WHITE)


def _hlg(signal: Floats) -> Floats:
    scene = np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    return np.asarray(1000 * scene**1.2 / HDR_WHITE)


# Both by their code points in ITU-T H.273, which PNG's cICP uses.
PRIMARIES: dict[int, Chromaticities] = {
    1: SRGB_PRIMARIES,
    4: (*ILLUMINANT_C, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08),
    5: (*D65, 0.64, 0.33, 0.29, 0.60, 0.15, 0.06),
    **dict.fromkeys((6, 7), (*D65, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070)),
    8: (*ILLUMINANT_C, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049),
    9: (*D65, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046),
    10: (1 / 3, 1 / 3, 1, 0, 0, 1, 0, 0),
    11: (0.314, 0.351, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060),
    12: (*D65, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060),
    22: (*D65, 0.630, 0.340, 0.295, 0.605, 0.155, 0.077),
}
TRANSFERS: dict[int, Transfer] = {
    **dict.fromkeys((1, 6, 11, 14, 15), power(2.4)),
    4: power(2.2),
    5: power(2.8),
    7: lambda signal: np.where(signal < 0.0913, signal / 4, ((signal + 0.1115) / 1.1115) ** (1 / 0.45)),
    8: power(1),
    13: linear_light,
    16: _pq,
    17: lambda signal: signal**2.6 * 52.37 / 48,
    18: _hlg,
}


def from_space(pixels: Pixels, space: ColourSpace) -> Pixels:
    """Return straight RGBA pixels in sRGB. Colours outside it are clipped."""
    white, srgb_white = (BRADFORD @ _xyz(primaries)[:, 0] for primaries in (space.primaries, SRGB_PRIMARIES))
    adapt = np.linalg.inv(BRADFORD) @ np.diag(srgb_white / white) @ BRADFORD
    matrix = np.linalg.inv(_to_xyz(SRGB_PRIMARIES)) @ adapt @ _to_xyz(space.primaries)
    light = space.transfer(np.arange(256) / 255)
    levels = np.searchsorted(linear_light((np.arange(255) + 0.5) / 255), np.arange(0x10000) / 0xFFFF).astype(np.uint8)
    result = pixels.copy()
    for top in range(0, len(result), ROWS_AT_ONCE):
        band = result[top : top + ROWS_AT_ONCE, :, :3]
        linear = light[band] @ matrix.T
        if space.transfer in (_pq, _hlg):
            # Dimmed as a whole, an HDR highlight keeps its hue.
            linear /= np.maximum(linear.max(axis=2, keepdims=True), 1)
        band[:] = levels[np.rint(linear.clip(0, 1) * 0xFFFF).astype(np.uint16)]
    return result


def from_profile(image: Image.Image, profile: bytes) -> Image.Image | None:
    """Return the image as sRGB, or None if the profile is broken or for another colour model, as browsers skip it."""
    from PIL import ImageCms

    try:
        source = ImageCms.getOpenProfile(io.BytesIO(profile))
        # Grey pixels may carry an RGB profile.
        is_grey = image.mode in ("1", "L", "LA") and source.profile.xcolor_space == "GRAY"
        inks = image.convert("CMYK" if image.mode == "CMYK" else "L" if is_grey else "RGB")
        return ImageCms.profileToProfile(inks, source, ImageCms.createProfile("sRGB"), outputMode="RGB")
    except ImageCms.PyCMSError:
        return None


def spans_colours(primaries: Chromaticities) -> bool:
    """Whether a file's chromaticities can describe a colour space at all."""
    in_range = all(0 <= value <= 1 for value in primaries) and primaries[1] > 0
    return in_range and abs(np.linalg.det(_xyz(primaries)[:, 1:])) > 1e-6


def _xyz(primaries: Chromaticities) -> Floats:
    """Return a column of XYZ each for white, red, green and blue, scaled so that white's luminance is 1."""
    x, y = np.reshape(primaries, (4, 2)).T
    return np.asarray(np.array([x, y, 1 - x - y]) / y[0])


def _to_xyz(primaries: Chromaticities) -> Floats:
    points = _xyz(primaries)
    return np.asarray(points[:, 1:] * np.linalg.solve(points[:, 1:], points[:, 0]))

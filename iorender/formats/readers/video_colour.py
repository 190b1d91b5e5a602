"""The ffmpeg filters that turn a video's colours into sRGB."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from iorender.artwork.bitmap.colour_spaces import HDR_WHITE
from iorender.core.geometry import Size
from iorender.formats import ffmpeg

# Names are ffmpeg's. Browsers show any other primaries or transfer, BT.709's included, as if they were sRGB's.
OTHER_PRIMARIES = ("bt2020", "smpte431", "smpte432", "bt470m", "bt470bg", "film", "ebu3213")
HDR_TRANSFERS = ("smpte2084", "arib-std-b67")
OTHER_TRANSFERS = (*HDR_TRANSFERS, "linear", "bt470m", "bt470bg")
SRGB_TRANSFER = "iec61966-2-1"
HD_HEIGHT = 720
# In HDR with highlights, light up to this share of white is kept as it is, and the rest is squeezed in above it.
KNEE = 0.6
# Compression lifts a plain white a little, which is no highlight.
DIMMEST_HIGHLIGHT = 1.1
SURVEY_SIDE = 64
EXACT = "flags=bicubic+accurate_rnd+full_chroma_int+bitexact"


class ColourTags(NamedTuple):
    matrix: str
    primaries: str
    transfer: str


def colour_tags(listed: str, codec: str, height: int) -> ColourTags:
    """Parse ffmpeg's "tv, bt2020nc/bt2020/smpte2084" or "tv, bt709". A missing matrix is chosen as Chromium does."""
    items = [item for item in listed.split(", ") if item not in ("", "tv", "pc", "progressive") and " " not in item]
    names = items[0].split("/") if items else ["unknown"]
    tags = ColourTags(*(names if len(names) == 3 else names[:1] * 3))
    if tags.matrix not in ("unknown", "reserved"):
        return tags
    is_hd = height >= HD_HEIGHT and codec not in ("vp8", "vp9")
    return tags._replace(matrix="bt2020nc" if tags.primaries == "bt2020" else "bt709" if is_hd else "smpte170m")


def to_srgb(tags: ColourTags, size: Size, source: Sequence[str]) -> str:
    """Filters that end in RGBA at `size`. `source` is ffmpeg's input, which is surveyed if it is HDR."""
    if tags.primaries not in OTHER_PRIMARIES and tags.transfer not in OTHER_TRANSFERS:
        return f"{_to_rgb(tags, size)},format=rgba"
    filters = [_to_linear(tags, size)]
    if tags.transfer in HDR_TRANSFERS and (peak := _peak(tags, source)) > DIMMEST_HIGHLIGHT:
        filters.append(f"tonemap=mobius:param={KNEE}:desat=0:peak={peak:.2f}")
    return ",".join([*filters, f"zscale=t={SRGB_TRANSFER}", "format=gbrap", "format=rgba"])


def _to_rgb(tags: ColourTags, size: Size) -> str:
    return f"setparams=colorspace={tags.matrix},scale={size.width}:{size.height}:{EXACT}"


def _to_linear(tags: ColourTags, size: Size) -> str:
    """Return the filters to linear light in sRGB's primaries, with white at 1."""
    primaries = tags.primaries if tags.primaries in OTHER_PRIMARIES else "bt709"
    if tags.transfer in HDR_TRANSFERS and tags.primaries == "unknown":
        primaries = "bt2020"
    transfer = tags.transfer if tags.transfer in OTHER_TRANSFERS else SRGB_TRANSFER
    # zscale refuses subsampled chroma at an odd size, so it is handed RGB.
    return (
        f"{_to_rgb(tags, size)},format=gbrap16le,"
        f"setparams=colorspace=gbr:range=pc:color_primaries={primaries}:color_trc={transfer},"
        f"zscale=t=linear:p=bt709:npl={HDR_WHITE},format=gbrapf32le"
    )


def _peak(tags: ColourTags, source: Sequence[str]) -> float:
    """The brightest area of any key frame, as a multiple of white."""
    filters = _to_linear(tags, Size(SURVEY_SIDE, SURVEY_SIDE)).replace("bicubic", "area")
    wanted = ["-map", "0:V:0", "-fps_mode", "passthrough", "-vf", filters, "-f", "rawvideo", "-"]
    peak = 0.0
    with ffmpeg.reading(["-skip_frame", "nokey", *source, *wanted]) as pipe:
        while data := pipe.read(SURVEY_SIDE**2 * 16):
            planes = np.frombuffer(data, "<f4").reshape(4, -1)[:3]
            peak = max(peak, float(np.quantile(planes.max(axis=0), 0.995)))
    return peak

"""Video, read through ffmpeg."""

import re
import struct
import subprocess
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import BinaryIO

import numpy as np

from iorender.config.values import MAX_SIDE
from iorender.core.errors import InputError
from iorender.core.frame import Pixels
from iorender.core.geometry import Size
from iorender.formats import ffmpeg
from iorender.formats.clip import SAMPLE_RATE, Samples
from iorender.formats.readers.media import Media, Stream
from iorender.formats.readers.sound_tracks import sound_tracks
from iorender.formats.readers.video_colour import colour_tags, to_srgb

# A playlist posing as a video could otherwise send ffmpeg to other files or to the network.
THIS_FILE_ONLY = ["-protocol_whitelist", "file", "-format_whitelist", "mov,matroska,avi"]
# ffmpeg lists a packet's flags only when they are not just KEY_FRAME.
PACKET = re.compile(r"^0, *-?\d+, *(-?\d+), *(\d+),.*?(?:F=0x(\w+).*)?$", re.MULTILINE)
# A demuxer's own lines, so that a file's name or title cannot pass for one.
CUT_SHORT = re.compile(r"^\[[^]\n]+ @ \w+\] .*(ended prematurely|partial file|Packet corrupt)", re.MULTILINE)
KEY_FRAME, DISCARDED = 0x1, 0x4

Packets = list[tuple[int, int, int]]
"""The time, length and flags of each, in stored order."""


def read_video(path: Path) -> Media:
    source = [*THIS_FILE_ONLY, "-i", ffmpeg.local(path)]
    # Listing the packets gives every frame's time without decoding any.
    listing = ffmpeg.command([*source, "-map", "0:V:0", "-c", "copy", "-f", "framecrc", "-"], level="info")
    probe = subprocess.run(listing, capture_output=True, text=True, errors="replace", stdin=subprocess.DEVNULL)
    about = probe.stderr.partition("\nStream mapping")[0].partition("\nOutput #0")[0]
    video = re.search(r"^  Stream #.*?: Video: (\w+).*?, (\w+)(?:\((.*?)\))?, (\d+)x(\d+)(.*)", about, re.MULTILINE)
    container = "mp4" if "Input #0, mov," in about else "webm" if "Input #0, matroska," in about else "avi"
    packets = [(int(time), int(length), int(flags or "1", 16)) for time, length, flags in PACKET.findall(probe.stdout)]
    times = _times(probe.stdout, packets, container) if video and not probe.returncode else []
    starts = [time - times[0] for time in times]
    if starts and CUT_SHORT.search(probe.stderr):
        raise InputError(f"{path} is damaged: it is cut short; export or download it again")
    if not video or not starts:
        raise InputError(f"{path} is not a GIF, PNG, JPEG, WebP, MP4, MOV or WebM that can be read; export it as one")

    codec, stored = video[1], Size(int(video[4]), int(video[5]))
    colour = colour_tags(video[3] or "", codec, stored.height)
    # Where the container's pixel aspect differs from the codec's, it is listed second, and players follow it.
    shape = [("1", "1"), *re.findall(r"SAR ([1-9]\d*):([1-9]\d*) DAR", video[6])][-1]
    if re.search(r"(?i)display ?matrix: rotation of -?(90|270)\.", about):
        stored, shape = Size(stored.height, stored.width), shape[::-1]
    size = _in_square_pixels(stored, Fraction(*map(int, shape)))
    if max(size) > max(MAX_SIDE, *stored):
        raise InputError(f"{path} plays at {size}, past the limit of {MAX_SIDE} px a side; scale it down")
    side_alpha = bool(re.search(r"alpha_mode\s*: 1", about, re.IGNORECASE)) and codec in ("vp8", "vp9")
    # ffmpeg's own VP8 and VP9 decoders drop the alpha.
    decoder = ["-c:v", {"vp8": "libvpx", "vp9": "libvpx-vp9"}[codec]] if side_alpha else []

    filters = cache(lambda: to_srgb(colour, size, source))

    def frames() -> Iterator[Pixels]:
        wanted = ["-map", "0:V:0", "-fps_mode", "passthrough", "-vf", filters(), "-f", "rawvideo", "-"]
        with ffmpeg.reading([*decoder, *source, *wanted]) as pipe:
            frame = None
            for _ in starts[1:]:
                # A packet that decodes to nothing holds the last frame, so the timing stays whole.
                if len(data := pipe.read(size.width * size.height * 4)) == size.width * size.height * 4:
                    frame = np.frombuffer(data, np.uint8).reshape(size.height, size.width, 4)
                if frame is None:
                    raise InputError(f"{path} is damaged: none of its frames can be decoded; export it again")
                yield frame
            while pipe.read(1 << 20):
                pass

    def sound() -> Iterator[Samples]:
        # The sound is padded or cut to start with the first frame.
        align = f"aresample={SAMPLE_RATE}:first_pts=0,atrim=start_sample={max(0, round(times[0] * SAMPLE_RATE))}"
        wanted = ["-map", "0:a:0", "-af", align, "-ac", "2", "-f", "s16le", "-"]
        with ffmpeg.reading([*source, *wanted]) as pipe:
            while data := pipe.read(SAMPLE_RATE * 4):
                yield np.frombuffer(data, np.int16).reshape(-1, 2)

    index_first, edit_list = _mp4_layout(path) if container == "mp4" else (None, None)
    tags = ", ".join(tag for tag in (video[3] or "").split(", ") if tag != "progressive")
    return Media(
        format="mov" if re.search(r"major_brand\s*: qt", about) else container,
        size=size,
        bytes=path.stat().st_size,
        sound_tracks=sound_tracks(about),
        starts=starts,
        transparent=side_alpha or bool(re.match(r"yuva|gbrap|argb|rgba|bgra", video[2])),
        frames=frames,
        stream=Stream(codec, video[2], tags, ":".join(shape), _has_open_gop(packets), index_first, edit_list),
        sound=sound if re.search(r"^  Stream #.*?: Audio:", about, re.MULTILINE) else None,
    )


def _has_open_gop(packets: Packets) -> bool:
    """Whether a frame is stored after a key frame but shown before it."""
    keys = accumulate((time if flags & KEY_FRAME else packets[0][0] for time, _, flags in packets), max)
    return any(packets[0][0] < time < key for (time, _, _), key in zip(packets, keys, strict=True))


def _times(listing: str, packets: Packets, container: str) -> list[Fraction]:
    """When each frame starts, then when the last ends, on the file's own clock."""
    tick = Fraction(re.findall(r"#tb 0: (\d+/\d+)", listing)[0])
    shown = sorted((time, length) for time, length, flags in packets if not flags & DISCARDED)
    if not shown:
        return []
    first, (last, length) = shown[0][0], shown[-1]
    if container == "mp4" and last == max(time for time, _, _ in packets):
        # MP4's lengths run in stored order, so with B-frames the last frame's is on another packet.
        length = packets[-1][1]
    end = last + (length or max(1, (last - first) // max(1, len(shown) - 1)))
    return [time * tick for time in [*(time for time, _ in shown), end]]


def _in_square_pixels(size: Size, pixel_aspect: Fraction) -> Size:
    """The size as it plays. One side is stretched, so no detail is lost, and to an even length, which MP4 needs."""
    if pixel_aspect > 1:
        return Size(2 * round(size.width * pixel_aspect / 2), size.height)
    return Size(size.width, 2 * round(size.height / pixel_aspect / 2)) if pixel_aspect < 1 else size


def _mp4_layout(path: Path) -> tuple[bool, bool]:
    """Whether the index comes before the frames, and whether any track has an edit list."""
    with path.open("rb") as file:
        names = list(_boxes(file, 0, path.stat().st_size))
    return next((name for name in names if name in (b"moov", b"mdat")), None) == b"moov", b"edts" in names


def _boxes(file: BinaryIO, start: int, end: int, depth: int = 0) -> Iterator[bytes]:
    while start + 8 <= end:
        file.seek(start)
        length, name, long_length = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
        length = {0: end - start, 1: long_length}.get(length, length)
        yield name
        if (name, depth) in ((b"moov", 0), (b"trak", 1)):
            yield from _boxes(file, start + 8, min(end, start + length), depth + 1)
        start += max(8, length)

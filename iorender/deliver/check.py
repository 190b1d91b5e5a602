"""Inspecting a finished animation from any tool."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from iorender.core.colour import BLACK
from iorender.core.errors import counted
from iorender.core.frame import Picture, Pixels, premultiply
from iorender.core.geometry import Size
from iorender.core.progress import Progress
from iorender.deliver.ad_check import check_ad
from iorender.deliver.flashes import Flashing, measure_flashing
from iorender.deliver.targets import Target
from iorender.formats.readers import read_media
from iorender.formats.readers.ads import is_ad
from iorender.formats.readers.images import STRETCHED_TO, STRETCHED_UP_TO
from iorender.formats.readers.media import Media, Stream

# A lossy codec's first frame differs from its last by about this many levels even when nothing moves.
CODING_NOISE = 0.25
# Steps are measured at this size, where dither and grain average out.
THUMBNAIL = Size(256, 192)


class Motion(NamedTuple):
    """Steps are the mean change of a channel from one frame to the next, in levels."""

    seam: float
    largest_step: float
    flashing: Flashing


def check(path: Path, targets: Sequence[Target], progress: Progress) -> dict[str, Any]:
    """Return the report on a file. Its `problems` fail the check; all else is information."""
    if is_ad(path):
        return check_ad(path, targets)
    media = read_media(path)
    for notice in media.notices:
        progress.notice(notice)
    progress.begin(str(path), media.count)
    seam, largest_step, flashing = _measure_motion(media, progress)
    problems = []
    if flashing.unsafe:
        problems.append(f"flashing: {flashing}")
    if media.stretched:
        problems.append(
            f"{counted(media.stretched, 'delay')} of {STRETCHED_UP_TO} ms or less, which browsers stretch to "
            f"{STRETCHED_TO} ms; use 50 fps or fewer"
        )
    problems += [fault for target in targets for fault in target.faults(media)]
    return {
        "path": str(path),
        "format": media.format,
        "width": media.size.width,
        "height": media.size.height,
        "bytes": media.bytes,
        "seconds": round(float(media.seconds), 3),
        "frames": media.count,
        "fps": round(float(media.fps), 3),
        "plays": media.plays,
        "transparent": media.transparent,
        "sound": media.sound is not None,
        "stretched_delays": media.stretched,
        "seam": {
            "step": round(seam, 3),
            "largest_step": round(largest_step, 3),
            "smooth": seam <= largest_step * 1.05 + CODING_NOISE,
        },
        "flashing": {"unsafe": flashing.unsafe, "share": round(flashing.share, 3), "kind": flashing.kind},
        "video": media.stream and {**asdict(media.stream), "warnings": _playback_warnings(media, media.stream)},
        "targets": [target.name for target in targets],
        "problems": problems,
        "ok": not problems,
    }


def file_flashing(path: Path) -> Flashing:
    media = read_media(path)
    return measure_flashing(zip(media.starts, pictures_in(media), strict=False), media.seconds, media.plays)


def pictures_in(media: Media) -> Iterator[Picture]:
    return (_picture(pixels, media) for pixels in media.frames())


def _picture(pixels: Pixels, media: Media) -> Picture:
    return Picture(media.size, (0, 0), np.ascontiguousarray(pixels), BLACK)


def _measure_motion(media: Media, progress: Progress) -> Motion:
    """Return the file's steps between frames and its flashing, from one decoding."""
    small = media.size.scaled(min(THUMBNAIL.width / media.size.width, THUMBNAIL.height / media.size.height))
    steps: list[float] = []

    def pictures() -> Iterator[Picture]:
        first = last = None
        for pixels in media.frames():
            yield _picture(pixels, media)
            thumbnail = premultiply(np.asarray(Image.fromarray(pixels).resize(small, Image.Resampling.BOX)))
            steps.append(0 if last is None else _step(last, thumbnail))
            first, last = thumbnail if first is None else first, thumbnail
            progress.advance()
        assert first is not None
        assert last is not None
        steps.append(_step(last, first))

    # A video has no count of plays, and feeds loop it.
    flashing = measure_flashing(zip(media.starts, pictures(), strict=False), media.seconds, media.plays)
    return Motion(steps[-1], max(steps[:-1]), flashing)


def _step(before: Pixels, after: Pixels) -> float:
    return float(np.abs(before.astype(np.int16) - after).mean())


def _playback_warnings(media: Media, stream: Stream) -> list[str]:
    is_mp4 = media.format == "mp4"
    found = (
        (is_mp4 and stream.codec != "h264", f"{stream.codec} does not play everywhere; H.264 does"),
        (is_mp4 and stream.pixel_format != "yuv420p", f"{stream.pixel_format} does not play everywhere; yuv420p does"),
        (is_mp4 and stream.index_first is False, "the index comes last, so it cannot start until it has all loaded"),
        (is_mp4 and stream.edit_list, "it has an edit list, which some platforms refuse"),
        ("bt" not in stream.colour_tags and "smpte" not in stream.colour_tags, "colour is untagged, so it may shift"),
    )
    return [warning for applies, warning in found if applies]

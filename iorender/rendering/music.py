"""A job's music, fitted to its length, mixed with its other sound and brought to a usual loudness."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import IO

import numpy as np
from numpy.typing import NDArray

from iorender.config.job import Job
from iorender.core.clock import nearest
from iorender.formats import ffmpeg, loudness
from iorender.formats.clip import AAC_PRIMING, SAMPLE_RATE, Samples
from iorender.formats.readers.music import Extent, decoding, extent_of

# Lengths in samples. A ramp this short takes away a click, and is not itself heard.
DECLICK = SAMPLE_RATE // 250
LONGEST_FADE = SAMPLE_RATE * 3 // 2
# A longer silence at the end of a track is not a rest in its rhythm, and is left out of a loop.
LONGEST_REST = SAMPLE_RATE
SHORTEST_LOOP = SAMPLE_RATE // 10
# In dB: how far music gives way to other sound.
UNDER_OTHER_SOUND = -3

Stereo = NDArray[np.float32]


def with_music(job: Job, seconds: Fraction, other: Iterable[Samples] | None) -> Iterator[Samples]:
    """Return the finished soundtrack, a second at a time. `other` is sound to mix with the music."""
    total = nearest(seconds * SAMPLE_RATE)
    with ffmpeg.scratch_file() as mix:
        with ffmpeg.using_temporary_folder():
            mix.writelines(chunk.tobytes() for chunk in _fitted(job, total))
            if other is not None:
                _mix_into(mix, other, total)
        yield from loudness.normalised(mix)


def _fitted(job: Job, total: int) -> Iterator[Stereo]:
    """Return the track, cut or looped to `total` samples and faded out."""
    track, start = job.assets["music"], job.options.music_start
    period = _loop_length(extent_of(track, start), job.options.bpm)
    with ffmpeg.scratch_file() as excerpt:
        with decoding(track, start, min(period, total)) as pipe:
            excerpt.writelines(iter(lambda: pipe.read(ffmpeg.PIPE_BYTES), b""))
        length = excerpt.tell() // 8
        for lap in range(0, total, period):
            excerpt.seek(0)
            end = min(period, total - lap)
            for first in range(0, end, SAMPLE_RATE):
                places = np.arange(first, min(end, first + SAMPLE_RATE))
                seam = (np.minimum(places, length - 1 - places) / DECLICK).clip(0, 1)
                levels = seam * _envelope(lap + places, total)
                yield np.nan_to_num(_read(excerpt, len(places)), posinf=0, neginf=0) * levels[:, None].astype("f4")


def _loop_length(extent: Extent, bpm: float | None) -> int:
    """Return the samples from one start of the track to the next: whole beats, so that cuts stay on them."""
    trailing = extent.length - extent.last_sound
    length = extent.last_sound + 1 if trailing > LONGEST_REST else extent.length
    if bpm:
        beat = SAMPLE_RATE * 60 / bpm
        length = round(max(1, round(length / beat)) * beat)
    return max(SHORTEST_LOOP, length)


def _envelope(places: NDArray[np.int_], total: int) -> NDArray[np.float64]:
    """Return the level at each sample. An MP4 can keep an even frame rate only if its sound opens with silence."""
    fade = ((total - 1 - places) / max(1, min(LONGEST_FADE, total // 4))).clip(0, 1)
    return np.asarray(((places - AAC_PRIMING) / DECLICK).clip(0, 1) * fade * fade * (3 - 2 * fade))


def _read(file: IO[bytes], count: int) -> Stereo:
    """Return the next samples, with silence for any past the end."""
    return np.frombuffer(file.read(count * 8).ljust(count * 8, b"\0"), np.float32).reshape(-1, 2)


def _mix_into(music: IO[bytes], other: Iterable[Samples], total: int) -> None:
    """Add sound to a file of music, which first gets its level, so that the balance is the same for any track."""
    gain, chunks = 10 ** ((loudness.gain_for(music) + UNDER_OTHER_SOUND) / 20), iter(other)
    at = 0
    while at < total:
        chunk = next(chunks, np.zeros((SAMPLE_RATE, 2), np.int16))[: total - at]
        music.seek(at * 8)
        mixed = _read(music, len(chunk)) * gain + chunk / 32768
        music.seek(at * 8)
        music.write(mixed.astype(np.float32).tobytes())
        at += len(chunk)

"""A user's music, decoded by ffmpeg from its bytes alone."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from iorender.config.values import MAX_SECONDS
from iorender.core.assets import Asset
from iorender.core.errors import InputError
from iorender.core.files import read_bytes
from iorender.formats import ffmpeg
from iorender.formats.clip import SAMPLE_RATE

LARGEST_MUSIC = 500_000_000
# With no protocol but standard input, a playlist cannot lead ffmpeg to another file or to the network.
SOUND_OF_STDIN = ["-protocol_whitelist", "fd", "-i", "fd:", "-map", "0:a:0"]
# 70 dB below full scale.
SILENCE = 3e-4
# These match only ffmpeg's own lines, which a track's tags cannot pass for, as those are indented.
DAMAGE = re.compile(
    r"^\[in#.*(ended prematurely|partial file|CRC mismatch|exceeds containing|moov atom not found)"
    r"|^\[aist#\d+:\d+/(?!mp3).*(Decoding error|Error submitting packet)",
    re.MULTILINE,
)
# A whole MP3 may have a few of these, for the lyrics and tags that lie between and after its frames.
BAD_MP3_FRAME, MOST_BAD_FRAMES = re.compile(r"^\[aist#.*Error submitting packet", re.MULTILINE), 3
# A WAV that was written to a pipe states no length, so its last packet always looks cut.
CUT_PACKET = re.compile(r"\A(?!.*^\[in#[^\n]*Ignoring maximum wav).*^\[in#[^\n]*Packet corrupt", re.M | re.DOTALL)
# Containers that hold nothing but the one track, so that their length is its length.
BARE_TRACK = re.compile(r"^Input #0, (mp3|flac|aiff),", re.MULTILINE)
STATED_LENGTH = re.compile(r"^  Duration: (\d+):(\d+):([\d.]+)", re.MULTILINE)
# From RFC 3533: how a page starts, the flag that follows on a stream's last, and the most bytes in one.
OGG_PAGE, END_OF_STREAM, LARGEST_OGG_PAGE = b"OggS\0", 4, 65307
# In seconds. An encoder's padding accounts for less.
MOST_MISSING = 0.15


class Extent(NamedTuple):
    """Counts of samples from the point at which a track is started."""

    first_sound: int
    last_sound: int
    length: int


_extents: dict[tuple[str, float], Extent] = {}


def read_music(path: Path) -> Asset:
    return Asset(read_bytes(path, LARGEST_MUSIC, "music"), str(path), (path,))


def extent_of(track: Asset, start: float) -> Extent:
    """Decode all that any job could play from `start` seconds on. Raises InputError if it is damaged or silent."""
    if (track.digest, start) not in _extents:
        _extents[track.digest, start] = _checked_extent(track, start)
    return _extents[track.digest, start]


@contextmanager
def decoding(track: Asset, start: float, samples: int, log: IO[bytes] | None = None) -> Iterator[IO[bytes]]:
    """Yield at most so many samples, as stereo 32-bit floats."""
    first = round(start * SAMPLE_RATE)
    convert = f"aformat=flt:{SAMPLE_RATE}:stereo,atrim=start_sample={first}:end_sample={first + samples},asetpts=N"
    arguments = [*SOUND_OF_STDIN, "-af", convert, "-f", "f32le", "-"]
    # A file and not a pipe, as an M4A may keep its index at the end.
    with ffmpeg.scratch_file(track.data) as file, ffmpeg.reading(arguments, file, log) as pipe:
        yield pipe


def _checked_extent(track: Asset, start: float) -> Extent:
    most, length, heard, failure = MAX_SECONDS * SAMPLE_RATE, 0, list[int](), None
    with ffmpeg.scratch_file() as log:
        try:
            with decoding(track, start, most, log) as pipe:
                while data := pipe.read(SAMPLE_RATE * 8):
                    loud = np.flatnonzero(np.abs(np.frombuffer(data, np.float32)) > SILENCE) // 2 + length
                    heard += [*loud[:1].tolist(), *loud[-1:].tolist()]
                    length += len(data) // 8
        except ffmpeg.FfmpegError as error:
            failure = error
        log.seek(0)
        log_text = log.read().decode(errors="replace")

    opened = re.search(r"^Input #0, ", log_text, re.MULTILINE)
    if opened and not re.search(r"^  Stream #.*?: Audio:", log_text, re.MULTILINE):
        raise InputError(f"{track.name} has no sound; give a file that has, such as an MP3")
    is_garbled = len(BAD_MP3_FRAME.findall(log_text)) > MOST_BAD_FRAMES
    is_cut = CUT_PACKET.match(log_text) or _is_unfinished_ogg(track.data)
    if DAMAGE.search(log_text) or is_cut or is_garbled or (opened and failure):
        raise _damaged(track)
    if failure and "Error opening input" not in log_text:
        raise failure
    if failure:
        advice = "give the track itself, not a playlist, or export it again as MP3, M4A, WAV or FLAC"
        raise InputError(f"{track.name} is not a sound file, or is damaged; {advice}")
    stated = _stated_seconds(log_text)
    if min(stated - start, MAX_SECONDS) - length / SAMPLE_RATE > MOST_MISSING:
        raise _damaged(track)
    if not length and start:
        raise InputError(f"{track.name} is over before {start:g} s; lower music_start")
    if not heard:
        advice = f" from {start:g} s on; lower music_start" if start else "; choose another track"
        raise InputError(f"{track.name} is silent{advice}")
    return Extent(heard[0], heard[-1], length)


def _is_unfinished_ogg(data: bytes) -> bool:
    """Whether it is an Ogg file whose last page does not end its stream. ffmpeg takes that for a shorter track."""
    return data.startswith(OGG_PAGE) and not any(
        flags[0] & END_OF_STREAM for flags in re.findall(OGG_PAGE + b"(.)", data[-LARGEST_OGG_PAGE:], re.DOTALL)
    )


def _damaged(track: Asset) -> InputError:
    return InputError(f"{track.name} is damaged: part of it is missing or unreadable; export or download it again")


def _stated_seconds(log_text: str) -> float:
    """Return the length that the track's own header gives, or 0 if it gives none."""
    stated = STATED_LENGTH.search(log_text)
    if (
        not stated
        or not BARE_TRACK.search(log_text)
        or re.search(r"^\[in#.*Estimating duration", log_text, re.MULTILINE)
    ):
        return 0
    return int(stated[1]) * 3600 + int(stated[2]) * 60 + float(stated[3])

"""Bringing a file of stereo 32-bit floats to a usual loudness, as EBU R 128 measures it."""

import re
from collections.abc import Iterator
from typing import IO

import numpy as np

from iorender.formats import ffmpeg
from iorender.formats.clip import SAMPLE_RATE, Samples

# In LUFS. Platforms play at -14 to -16, and turn down what is louder.
LOUDNESS = -16
# What the meter reads for silence.
GATE = -70
# In dB. More would only make hiss loud.
MOST_GAIN = 45
# In dB: the most that is added to make up for what the limiter takes. More would crush the peaks.
MOST_MAKE_UP = 6
NEAR_ENOUGH = 0.3
# The limiter works at four times the rate, to catch peaks between samples, and leaves room for AAC's overshoot.
LIMIT = f"aresample={4 * SAMPLE_RATE},alimiter=limit=0.7:level=0:latency=1,aresample={SAMPLE_RATE}"
SOURCE = ["-f", "f32le", "-ar", str(SAMPLE_RATE), "-ch_layout", "stereo", "-i", "pipe:0"]


def normalised(file: IO[bytes]) -> Iterator[Samples]:
    """Return the sound at the usual loudness, with its peaks limited."""
    gain = gain_for(file)
    most = min(gain + MOST_MAKE_UP, MOST_GAIN)
    for _ in range(3):
        found = _measure(file, f"volume={gain:.1f}dB,{LIMIT}")
        if found <= GATE or LOUDNESS - found < NEAR_ENOUGH or gain >= most:
            break
        gain = min(gain + LOUDNESS - found, most)
    file.seek(0)
    with ffmpeg.reading([*SOURCE, "-af", f"volume={gain:.1f}dB,{LIMIT}", "-f", "s16le", "-"], file) as pipe:
        while data := pipe.read(SAMPLE_RATE * 4):
            yield np.frombuffer(data, np.int16).reshape(-1, 2)


def gain_for(file: IO[bytes]) -> float:
    """Return the decibels that would bring the sound to the usual loudness; 0 for silence."""
    found = _measure(file, "anull")
    return min(LOUDNESS - found, MOST_GAIN) if found > GATE else 0


def _measure(file: IO[bytes], filters: str) -> float:
    file.seek(0)
    # The meter needs 0.4 s to give a reading.
    meter = f"{filters},apad=whole_dur=0.4,ebur128=framelog=quiet"
    with ffmpeg.scratch_file() as log:
        with ffmpeg.reading([*SOURCE, "-af", meter, "-f", "null", "-"], file, log) as pipe:
            pipe.read()
        log.seek(0)
        return float(re.findall(rb"I: +(\S+) LUFS", log.read())[-1])

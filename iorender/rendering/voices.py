"""Each short sound, synthesised from sines and noise. None is a recording."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np

from iorender.core.frame import Floats
from iorender.core.hints import Texture
from iorender.formats.clip import SAMPLE_RATE

# Harmonics above this are left out, which keeps square and saw waves from being shrill.
BRIGHTEST = 7000
LONGEST = 1.0


@lru_cache(maxsize=64)
def voice(kind: str, texture: Texture, semitones: float) -> Floats:
    """Return a cue's samples. They peak at 1, and start at once so as to be heard on the cue's own frame."""
    pitch = 2 ** (semitones / 12)
    if kind == "unlock":
        sound = _fanfare()
    elif kind in FOLEY:
        sound = FOLEY[kind](pitch, texture != "smooth")
    elif texture == "smooth":
        sound = _vowel(kind, pitch)
    elif texture == "characters":
        sound = _beep(kind, pitch)
    else:
        sound = _blip(kind, pitch, glitched=texture == "glitch")
    return sound / float(np.abs(sound).max())


def _times(seconds: float) -> Floats:
    return np.arange(round(seconds * SAMPLE_RATE)) / SAMPLE_RATE


def _glide(times: Floats, values: Sequence[float]) -> Floats:
    """Return a straight interpolation through values that are evenly spaced over these times."""
    return np.interp(times, np.linspace(0, times[-1], len(values)), values)


def _shaped(sound: Floats, levels: Sequence[float]) -> Floats:
    """Return the sound under an envelope through these levels, with a 3 ms attack and a fall to silence."""
    times = np.arange(len(sound)) / SAMPLE_RATE
    return sound * _glide(times, [*levels, 0]) * np.minimum(1, times / 0.003)


def _phase(hertz: Floats) -> Floats:
    return np.cumsum(hertz) * (2 * np.pi / SAMPLE_RATE)


def _tone(hertz: Floats, harmonics: Floats, strengths: Floats) -> Floats:
    audible = (2 - 2 * harmonics * hertz / BRIGHTEST).clip(0, 1)
    return np.asarray((np.sin(harmonics * _phase(hertz)) * strengths * audible).sum(axis=0))


def _saw(hertz: Floats) -> Floats:
    harmonics = np.arange(1.0, 25)[:, None]
    return _tone(hertz, harmonics, 1 / harmonics)


def _square(hertz: Floats) -> Floats:
    harmonics = np.arange(1.0, 25, 2)[:, None]
    return _tone(hertz, harmonics, 1 / harmonics)


def _wave(hertz: Floats, retro: bool) -> Floats:
    return _square(hertz) if retro else np.sin(_phase(hertz))


def _vowel(letter: str, pitch: float) -> Floats:
    """A buzz through three moving resonances: "ah-ee" for I, "oh-oo" for O."""
    if letter == "I":
        times, melody, levels = _times(0.26), (220, 196, 208, 228), (1.0, 1, 0.8, 0.45)
        formants = ((780, 700, 420, 330), (1200, 1450, 2050, 2300), (2600, 2650, 2800, 3000))
    else:
        times, melody, levels = _times(0.3), (268, 286, 236, 168), (0.75, 1, 0.9, 0.45)
        formants = ((640, 560, 440, 350), (1000, 900, 780, 700), (2500, 2500, 2450, 2400))
    hertz = _glide(times, melody) * pitch
    harmonics = np.arange(1.0, 19)[:, None]
    strengths = 0.25 / harmonics**2 + np.zeros_like(times)
    for centres, gain, width in zip(formants, (1, 0.5, 0.1), (110, 140, 220), strict=True):
        strengths += gain / (1 + ((harmonics * hertz - _glide(times, centres)) / width) ** 2)
    return _shaped(_tone(hertz, harmonics, strengths), levels)


def _blip(letter: str, pitch: float, glitched: bool) -> Floats:
    times = _times(0.18)
    warble = 2 ** (0.5 * (np.floor(times * 60) % 3)) if glitched else 1
    if letter == "I":
        return _shaped(_saw(440 * pitch * 2 ** (times / 0.09) * warble), (1, 0.8, 0.5))
    return _shaped(_square(np.full_like(times, 165 * pitch) * warble), (1, 0.6))


def _beep(letter: str, pitch: float) -> Floats:
    times = _times(0.11)
    if letter == "I":
        return _shaped(_square((590 + 40 * np.sin(2 * np.pi * 52 * times)) * pitch), (1, 1, 1, 1))
    return _shaped(_saw(np.full_like(times, 126 * pitch)), (1, 1, 1))


def _thud(pitch: float, retro: bool) -> Floats:
    times = _times(0.24)
    hertz = (70 + 130 * np.exp(-times / 0.025)) * pitch
    body = _wave(hertz, retro)
    # The knock is what a small loudspeaker can play of it.
    knock = np.sin(2 * np.pi * 430 * times) + 0.5 * np.sin(2 * np.pi * 770 * times)
    return _shaped(body * np.exp(-times / 0.06) + 0.4 * knock * np.exp(-times / 0.014), (1, 1, 1))


def _fanfare() -> Floats:
    times = _times(0.42)
    notes = np.array([523.25, 659.25, 783.99, 1046.5])[np.minimum(3, times // 0.07).astype(np.intp)]
    return _shaped(_square(notes), (0.7, 1, 0.8))


def _knock(pitch: float, retro: bool) -> Floats:
    """A wooden block: a few partials that are no harmonics of one another, the higher dying sooner."""
    times = _times(0.14)
    partials = ((310, 1, 0.03), (842, 0.5, 0.014), (1630, 0.25, 0.007))
    waves = (
        _wave(np.full_like(times, hertz * pitch), retro) * level * np.exp(-times / life)
        for hertz, level, life in partials
    )
    return _shaped(np.sum(list(waves), axis=0), (1, 1, 1))


def _pop(pitch: float, retro: bool) -> Floats:
    times = _times(0.1)
    return _shaped(_wave((640 - 380 * np.exp(-times / 0.014)) * pitch, retro) * np.exp(-times / 0.028), (1, 1, 1))


def _drip(pitch: float, retro: bool) -> Floats:
    """Return a drip, whose note rises as a bubble's does."""
    times = _times(0.17)
    return _shaped(_wave(520 * pitch * 2 ** ((times / 0.11) ** 1.6), retro) * np.exp(-times / 0.045), (1, 1, 1))


def _chime(pitch: float, retro: bool) -> Floats:
    """Three notes of a major chord, struck in quick turn."""
    times = _times(0.9)
    sound = np.zeros_like(times)
    for delay, hertz in ((0, 1046.5), (0.055, 1318.5), (0.11, 1568.0)):
        since = (times - delay).clip(0)
        sound += _wave(np.full_like(times, hertz * pitch), retro) * np.exp(-since / 0.2) * np.minimum(1, since / 0.003)
    return _shaped(sound, (1, 1, 1))


def _breath(times: Floats, hertz: Floats) -> Floats:
    """A band of noise about a moving pitch."""
    random = Random(0)
    knots = np.array([random.gauss(0, 1) for _ in range(round(times[-1] * 900) + 2)])
    return np.asarray(np.interp(times * 900, np.arange(len(knots)), knots) * _wave(hertz, retro=False))


def _whoosh(pitch: float, retro: bool) -> Floats:
    times = _times(0.55)
    return _shaped(_breath(times, _glide(times, (420, 900, 1250, 700)) * pitch), (0, 0.45, 1, 0.7, 0.25))


def _scratch(pitch: float, retro: bool) -> Floats:
    times = _times(0.17)
    return _shaped(_breath(times, _glide(times, (2600, 3400)) * pitch), (0.3, 1, 0.7))


FOLEY = {
    "thud": _thud,
    "knock": _knock,
    "pop": _pop,
    "drip": _drip,
    "chime": _chime,
    "whoosh": _whoosh,
    "scratch": _scratch,
}

"""A timeline's soundtrack, mixed a second at a time."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from fractions import Fraction

import numpy as np

from iorender.config.job import Job
from iorender.core.clock import nearest
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.formats.clip import AAC_PRIMING, SAMPLE_RATE, Samples
from iorender.rendering.music import with_music
from iorender.rendering.replay import Replay
from iorender.rendering.runs import Run
from iorender.rendering.timeline import Timeline, hints_of
from iorender.rendering.voices import LONGEST, voice
from iorender.scenes.protocols import Audible, Droning

CUE_LEVEL = {
    "I": 0.42,
    "O": 0.46,
    "thud": 0.85,
    "unlock": 0.22,
    "knock": 0.7,
    "pop": 0.5,
    "drip": 0.4,
    "whoosh": 0.26,
    "chime": 0.3,
    "scratch": 0.13,
}
DRONE_LEVEL = 0.2
# Leaves room for the overshoot of AAC and Opus.
CEILING = 0.84
FADE = SAMPLE_RATE // 50
INSTANT = Fraction(1, 10**6)
# Drones are retuned this often, and glide between.
CONTROL_RATE = 20
# C major pentatonic from C3: whatever the balls do, their notes agree.
NOTES = 130.81 * 2 ** (np.add.outer(np.arange(3) * 12, [0, 2, 4, 7, 9]).ravel() / 12)


def soundtrack(job: Job, timeline: Timeline, seconds: Fraction) -> Iterator[Samples]:
    return with_any_music(job, synthesise(job, timeline, seconds), seconds)


def with_any_music(job: Job, synthesised: Iterator[Samples], seconds: Fraction) -> Iterator[Samples]:
    """Return the finished sound: the job's music, the scenes' own sound, or with `sound` both."""
    if not job.options.music:
        return synthesised
    return with_music(job, seconds, synthesised if job.options.sound else None)


def synthesise(job: Job, timeline: Timeline, seconds: Fraction, more: Iterable[Cue] = ()) -> Iterator[Samples]:
    """Return the scenes' own sound, with any `more` cues."""
    total = nearest(seconds * SAMPLE_RATE)
    cues = sorted([*_cues(timeline), *more])
    times = [cue.time for cue in cues]
    drones = [_Drones(timeline, run, run.scene) for run in timeline.runs if isinstance(run.scene, Droning)]
    for start in range(0, total, SAMPLE_RATE):
        mix = np.zeros((SAMPLE_RATE, 2))
        second = start // SAMPLE_RATE
        for cue in cues[bisect_left(times, second - LONGEST) : bisect_left(times, second + 1)]:
            texture = hints_of(job, timeline.at(Fraction(cue.time) + INSTANT).passes).texture
            sound = voice(cue.kind, texture, cue.semitones)
            at = nearest(cue.time * SAMPLE_RATE) - start
            heard = sound[max(0, -at) : SAMPLE_RATE - at, None]
            mix[max(0, at) :][: len(heard)] += heard * _panned(np.array(cue.pan)) * CUE_LEVEL[cue.kind] * cue.strength
        left = total - start - np.arange(SAMPLE_RATE)[:, None]
        for drone in drones:
            # Drones wait, as an MP4 that opens with sound has to hold its first frame for AAC's priming.
            mix += drone.second(second) * ((total - left - AAC_PRIMING) / FADE).clip(0, 1)
        # However many sounds pile up, tanh keeps them under the ceiling.
        limited = CEILING * np.tanh(mix * (left / FADE).clip(0, 1) / CEILING)
        yield np.rint(limited[: total - start] * 32767).astype(np.int16)


def _cues(timeline: Timeline) -> Iterator[Cue]:
    """Yield each scene's cues that fall while it is showing, on the clip's clock."""
    for run in timeline.runs:
        for cue in run.scene.cues() if isinstance(run.scene, Audible) else ():
            time = float(run.start) + cue.time
            if timeline.at(max(run.start, Fraction(time) - INSTANT)).run is run:
                yield cue._replace(time=time)


def _panned(pan: Floats) -> Floats:
    return np.sqrt(np.stack([1 - pan, 1 + pan], axis=-1) / 2)


class _Drones:
    """One scene's held tones. Seconds must be asked for in order, as each takes up the last one's phase."""

    def __init__(self, timeline: Timeline, run: Run, scene: Droning) -> None:
        self.timeline, self.run, self.scene = timeline, run, scene
        self.replay = Replay(run.scene)
        self.phase = np.zeros(len(self.scene.tones(self.replay.at(Fraction(0)))))

    def second(self, second: int) -> Floats:
        mix = np.zeros((SAMPLE_RATE, 2))
        if not len(self.phase):
            return mix
        moments = [second + Fraction(step, CONTROL_RATE) for step in range(CONTROL_RATE + 1)]
        tones = np.array(
            [self.scene.tones(self.replay.at(max(Fraction(0), time - self.run.start))) for time in moments]
        )
        stretches = map(self.timeline.at, moments)
        showing = np.array([stretch.run is self.run and stretch.phase != "hold" for stretch in stretches])
        along, knots = np.arange(SAMPLE_RATE) * (CONTROL_RATE / SAMPLE_RATE), np.arange(CONTROL_RATE + 1)
        for index, (hertz, loudness, pan) in enumerate(tones.transpose(1, 2, 0)):
            notes = NOTES[np.abs(NOTES[:, None] - (NOTES[0] + hertz)).argmin(axis=0)]
            phase = self.phase[index] + np.cumsum(np.interp(along, knots, notes)) * (2 * np.pi / SAMPLE_RATE)
            self.phase[index] = phase[-1] % (2 * np.pi)
            wave = (np.sin(phase) + 0.14 * np.sin(3 * phase)) * np.interp(along, knots, loudness * showing)
            mix += wave[:, None] * _panned(np.interp(along, knots, pan * 0.7))
        return mix * DRONE_LEVEL / float(np.sqrt(len(self.phase)))

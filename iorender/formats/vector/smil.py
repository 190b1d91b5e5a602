"""Keyframes as SMIL, SVG's own animation elements, which need no script and play in an <img>."""

from collections.abc import Callable, Iterable

import numpy as np

from iorender.core.frame import Floats
from iorender.formats.clip import Clip
from iorender.formats.format import SETTLING, Encoding, Ending
from iorender.formats.vector.keyframes import HANDLES, Curve, Keyframe
from iorender.formats.vector.poses import Pose
from iorender.formats.vector.tracks import Spans

Spelling = Callable[[Floats], str]
Animated = tuple[str, Curve, Spelling]
"""An attribute's name, its keyframes, and how to write one of their values."""


class Smil:
    def __init__(self, clip: Clip, encoding: Encoding) -> None:
        self.count, plays = clip.count, encoding.plays
        self.timing = f'dur="{float(clip.seconds):.7g}" repeatCount="{plays or "indefinite"}"'
        if encoding.ending and encoding.ending.time < clip.seconds * (plays or 1):
            self.timing += f' end="{float(encoding.ending.time):.7g}"'
        self.timing += ' fill="freeze"' if plays else ""
        self.time_digits = len(str(self.count)) + 2

    def pose(self, pose: Pose) -> str:
        """An element for each part of the pose, outermost first."""
        steps: list[Animated] = [
            ("translate", pose.x, spelt(2)),
            ("translate", pose.y, lambda y: "0 " + numbers(y, 2)),
            ("rotate", pose.turn, spelt(2)),
            ("scale", pose.scale, lambda scale: numbers(scale[: 1 + (np.ptp(scale) > 1e-6)], 4)),
            ("rotate", pose.twist, spelt(2)),
            ("translate", [Keyframe(0, -pose.anchor)], spelt(1)),
        ]
        return "".join(
            f'<animateTransform attributeName="transform" type="{kind}" additive="sum" {self._values(curve, spell)}/>'
            for kind, curve, spell in steps
            if len(curve) > 1 or spell(curve[0].value) not in (("1",) if kind == "scale" else ("0", "0 0"))
        )

    def showing(self, shown: Spans) -> str:
        changes = {0: "none"}
        for first, after in shown:
            changes |= {first: "inline", after: "none"}
        changes.pop(self.count + 1, None)
        # Rounded down, so that a frame's own moment is never before its change.
        scale = 10**self.time_digits
        times = (max(0, frame * scale // self.count - 1) / scale for frame in changes)
        keys = f'values="{";".join(changes.values())}" keyTimes="{numbers(times, self.time_digits, ";")}"'
        return f'<animate attributeName="display" calcMode="discrete" {keys} {self.timing}/>'

    def element(self, tag: str, fixed: str, animated: Iterable[Animated]) -> str:
        attributes, animations = self.animated(animated)
        return f"<{tag}{fixed}{attributes}" + (f">{animations}</{tag}>" if animations else "/>")

    def animated(self, animated: Iterable[Animated]) -> tuple[str, str]:
        """Return an attribute for each first value, and an <animate> element for each value that changes."""
        attributes = animations = ""
        for name, curve, spell in animated:
            first = spell(curve[0].value)
            # WebKit does not animate an attribute that has no base value.
            attributes += f' {name}="{first}"'
            if any(spell(key.value) != first for key in curve[1:]):
                animations += f'<animate attributeName="{name}" {self._values(curve, spell)}/>'
        return attributes, animations

    def _values(self, curve: Curve, spell: Spelling) -> str:
        if len(curve) == 1:
            return f'values="{spell(curve[0].value)}" {self.timing}'
        keys = [Keyframe(0, curve[0].value)] * (curve[0].frame > 0) + curve
        keys += [Keyframe(self.count, curve[-1].value)] * (curve[-1].frame < self.count)
        splines = (
            "0 0 1 1" if key.easing == HANDLES else numbers([HANDLES[0], key.easing[0], HANDLES[1], key.easing[1]], 3)
            for key in keys[:-1]
        )
        times = numbers((key.frame / self.count for key in keys), self.time_digits, ";")
        values = ";".join(spell(key.value) for key in keys)
        return f'calcMode="spline" values="{values}" keyTimes="{times}" keySplines="{";".join(splines)}" {self.timing}'


def settling(moving: str, still: str, ending: Ending) -> str:
    """Return markup that shows `moving` until the ending, and then `still` for good."""
    begin, end = (f'begin="{float(time):.7g}"' for time in (ending.time, ending.time + SETTLING * ending.fades))
    fade = f'<animate attributeName="opacity" values="0;1" dur="{float(SETTLING):g}" {begin}/>' * ending.fades
    return (
        f'<g><set attributeName="display" to="none" {end}/>{moving}</g>'
        f'<g display="none"><set attributeName="display" to="inline" {begin}/>{fade}{still}</g>'
    )


def spelt(digits: int) -> Spelling:
    return lambda value: numbers(value, digits)


def numbers(values: Iterable[float], digits: int, between: str = " ") -> str:
    """Return the numbers as briefly as they can be written."""
    words = (f"{value:z.{digits}f}" for value in values)
    if digits:
        words = (word.rstrip("0").rstrip(".") for word in words)
    return between.join(word.replace("0.", ".", 1) if word.startswith(("0.", "-0.")) else word for word in words)

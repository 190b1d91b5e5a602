"""Formats that hold outlines and keyframes in place of frames."""

from iorender.formats.clip import Clip
from iorender.formats.format import Format, Knobs
from iorender.formats.vector.precision import UNSEEN_QUALITY


class VectorFormat(Format):
    takes = ("outlines",)

    def knobs(self, clip: Clip) -> Knobs:
        return Knobs(unseen_quality=UNSEEN_QUALITY, quality_saving=0.035)

"""How a video's sound tracks are coded, from ffmpeg's description of the file."""

import re
from typing import NamedTuple

SOUND_STREAM = re.compile(r"^  Stream #.*?: Audio: .*?, (\d+) Hz, ([^,\n]+)(?:.*?, (\d+) kb/s)?", re.MULTILINE)


class SoundTrack(NamedTuple):
    sample_rate: int
    layout: str
    """As ffmpeg names it: "stereo", "5.1" or "3 channels"."""
    kbps: int | None
    """The mean bit rate, where the container tells it."""

    @property
    def surround(self) -> bool:
        """Whether it has more than two channels."""
        return not re.match(r"mono|stereo|downmix|binaural|[12] channels", self.layout)


def sound_tracks(description: str) -> list[SoundTrack]:
    found = SOUND_STREAM.findall(description)
    return [SoundTrack(int(rate), layout, int(kbps) if kbps else None) for rate, layout, kbps in found]

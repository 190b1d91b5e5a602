"""Writing a file once, at given settings, with its pictures screened for flashing as they go by."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from iorender.config.options import DEFAULT_QUALITY
from iorender.core.ahead import ahead
from iorender.core.frame import Picture
from iorender.core.nodes import Group
from iorender.core.progress import Progress
from iorender.deliver.ads import ad_encoding
from iorender.deliver.calming import screening_of
from iorender.deliver.planned import PlannedFile
from iorender.deliver.playback import Playback
from iorender.deliver.screening import SUSPECT_SHARE, Stop
from iorender.deliver.vectors import bitmap_notices
from iorender.formats.clip import Clip
from iorender.formats.format import Encoding

# Opaque pictures at the default quality are coded so closely that only one with this share has to be read back.
CLOSE_SHARE = 0.225


@dataclass(frozen=True)
class Draft:
    """A file as it has been written, not yet verified."""

    playback: Playback
    clip: Clip
    may_flash: bool
    """Whether it is too near the limit to trust without reading it back."""
    notices: tuple[str, ...] = ()


def write_draft(
    file: PlannedFile, playback: Playback, encoding: Encoding, path: Path, progress: Progress, stop: Stop
) -> Draft:
    clip, format = playback.clip(), file.output.format
    if format.is_vector:
        return _write_vector(file, playback, clip, encoding, path, progress)
    clip = clip if format.one_file else clip.resampled(clip.fps)
    screening = screening_of(file, playback, clip, stop)

    def pictures() -> Iterator[Picture]:
        progress.begin(str(file.output.path), clip.count)
        # ffmpeg has the other core already, and a caller's own code may be bound to its thread.
        alone = "sound" in format.takes or file.job.own_scene or file.job.own_passes
        painted = (picture for picture in clip.pictures()) if alone else ahead(clip.pictures(), clip.count)
        # Screened on this thread: the painting one has a heap of its own, which would keep the working memory.
        for picture in screening.watch(painted) if format.animated else painted:
            yield picture
            progress.advance()

    format.write(replace(clip, pictures=pictures), path, replace(encoding, plays=playback.plays()))
    is_close = not clip.transparent and encoding.quality >= DEFAULT_QUALITY and encoding.max_colours is None
    return Draft(playback, clip, format.animated and screening.finish() >= (CLOSE_SHARE if is_close else SUSPECT_SHARE))


def _write_vector(
    file: PlannedFile, playback: Playback, clip: Clip, encoding: Encoding, path: Path, progress: Progress
) -> Draft:
    format = file.output.format
    progress.begin(str(file.output.path), clip.count + 1)

    def outlines() -> Iterator[Group]:
        assert clip.outlines is not None
        for tree in clip.outlines():
            yield tree
            progress.advance()

    encoding = ad_encoding(playback, encoding) if format.ends_at_rest else encoding
    format.write(replace(clip, outlines=outlines), path, replace(encoding, plays=playback.plays()))
    return Draft(playback, clip, False, bitmap_notices(file, playback.renderer))

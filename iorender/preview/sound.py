"""The soundtrack, for the page to play."""

import io
from collections.abc import Iterator

from iorender.formats.clip import SAMPLE_RATE, Samples
from iorender.formats.wav import write_samples
from iorender.preview.session import Session
from iorender.rendering.soundtrack import soundtrack

# In seconds.
LONGEST_SOUND = 120


def soundtrack_stamp(session: Session) -> str | None:
    """Return a text that changes whenever the soundtrack might, or None if a video would be silent."""
    job = session.renderer.job
    if job.options.sound:
        return str(session.revision)
    music = job.assets.get("music") if job.options.music else None
    return f"{music.digest} {job.options.music_start} {session.renderer.seconds}" if music else None


def sound_of(session: Session, with_music: bool) -> bytes:
    """Return a WAV of what a video would have, or of the scene's own sounds."""
    if story := session.story:
        sound = story.sound(story.seconds)
    else:
        page = session.compositor
        sound = soundtrack(page.job if with_music else page.job.changed({"music": None}), page.timeline, page.seconds)
    write_samples(_first(sound, LONGEST_SOUND * SAMPLE_RATE), file := io.BytesIO())
    return file.getvalue()


def _first(sound: Iterator[Samples], count: int) -> Iterator[Samples]:
    for samples in sound:
        yield samples[:count]
        if (count := count - len(samples)) <= 0:
            return

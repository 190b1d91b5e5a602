"""The soundtrack, for the page to play."""

import io
from itertools import islice

from iorender.formats.wav import write_samples
from iorender.preview.session import Session
from iorender.rendering.soundtrack import soundtrack

# In seconds.
LONGEST_SOUND = 120


def soundtrack_stamp(session: Session) -> str | None:
    """Return a text that changes whenever the soundtrack might, or None if a video would be silent."""
    job = session.compositor.job
    if job.options.sound:
        return str(session.revision)
    music = job.assets.get("music") if job.options.music else None
    return f"{music.digest} {job.options.music_start} {session.compositor.seconds}" if music else None


def sound_of(session: Session, with_music: bool) -> bytes:
    """Return a WAV of what a video would have, or of the scene's own sounds."""
    compositor, file = session.compositor, io.BytesIO()
    job = compositor.job if with_music else compositor.job.changed({"music": None})
    write_samples(islice(soundtrack(job, compositor.timeline, compositor.seconds), LONGEST_SOUND), file)
    return file.getvalue()

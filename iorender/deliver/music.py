"""What to tell the user about a job's music, before and as a file is written."""

from fractions import Fraction

from iorender.config.job import Job
from iorender.core.errors import InputError, Problem
from iorender.deliver.planned import PlannedFile
from iorender.formats.clip import SAMPLE_RATE

# In seconds. A longer silence before the music is likely to be unwanted.
LONGEST_WAIT = 1


def music_problems(job: Job) -> list[Problem]:
    """Return a problem if its track is damaged, silent, or over before `music_start`."""
    if "music" not in job.assets:
        return []
    from iorender.formats.readers.music import extent_of

    try:
        extent_of(job.assets["music"], job.options.music_start)
    except InputError as error:
        return [Problem("music", str(error))]
    return []


def music_notices(file: PlannedFile, seconds: Fraction) -> list[str]:
    """Return a notice if the file holds no sound, or if the track is slow to begin."""
    job, format = file.job, file.output.format
    if not job.options.music or file.is_poster:
        return []
    if "sound" not in format.takes:
        silent = f".{format.name}" if format.one_file else "a PNG sequence"
        return [f"{silent} holds no sound, so it has no music; .mp4, .webm and .mov do"]
    from iorender.formats.readers.music import extent_of

    track, start = job.assets["music"], job.options.music_start
    wait = extent_of(track, start).first_sound / SAMPLE_RATE
    late = wait > min(LONGEST_WAIT, float(seconds) / 2)
    return [f"{track.name} is silent until {start + wait:.1f} s; --music-start skips that"] * late

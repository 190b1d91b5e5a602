"""Turning a job into the files that it asks for."""

from iorender.export import Summary, clip_for, timeline_of, write
from iorender.film import NONE_OWN, Film, Own
from iorender.job import Job
from iorender.progress import Progress


def deliver(job: Job, progress: Progress, own: Own = NONE_OWN) -> Summary:
    film = Film(job, own)
    outputs = [write(clip_for(film, output, progress), output, job.options, progress) for output in job.outputs()]
    return {"outputs": outputs, "timeline": timeline_of(film)}

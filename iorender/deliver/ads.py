"""What an ad needs besides its pictures: its link, its words as text, and the moment at which it stops."""

from dataclasses import replace

import numpy as np

from iorender.config.job import Job
from iorender.deliver.playback import Playback
from iorender.formats.format import Encoding, Ending


def ad_encoding(playback: Playback, encoding: Encoding) -> Encoding:
    job = playback.renderer.job
    return replace(encoding, link=job.options.link, label=_words_of(job) or "Advertisement", ending=_ending(playback))


def _words_of(job: Job) -> str:
    pages = [shot.options for shot in job.shots] or [job.options]
    texts = (text for page in pages for text in (page.text or "", *page.still_words.values()))
    return " · ".join(dict.fromkeys(filter(None, (" ".join(text.split()) for text in texts))))


def _ending(playback: Playback) -> Ending:
    """Return the end of the last play, or the start of its outro."""
    renderer, seconds = playback.renderer, playback.clip().seconds
    last = renderer.moments[-1]
    stop = min(seconds, last.time / playback.speed) if last.phase == "outro" else seconds
    stopped = renderer.picture(min(stop * playback.speed, renderer.seconds)).full().copy()
    fades = not np.array_equal(stopped, renderer.picture(renderer.rest).full())
    return Ending(((playback.plays() or 1) - 1) * seconds + stop, fades)

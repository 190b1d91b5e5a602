"""A story's shots as the page's strip and timeline show them."""

import math
from typing import Any

from iorender.config.shots import shot_key
from iorender.core.errors import InputError
from iorender.preview.session import Session
from iorender.preview.tile_pictures import fingerprint, rest_of, thumbnail
from iorender.rendering.story.direction import DirectedShot


def strip_of(session: Session) -> list[dict[str, Any]]:
    """Return each shot as the page shows it. Its `look` changes only when its thumbnail might."""
    described = []
    for shot in session.story.shots if session.story else ():
        options, own = shot.job.options, session.job.options.shots[shot.number - 1]
        described.append(
            {
                "start": float(shot.start),
                "seconds": float(shot.seconds),
                "rest": math.floor(100 * rest_of(shot)) / 100,
                "transition": shot.transition,
                "transitionSeconds": float(shot.transition_seconds),
                "given": {key: key in own for key in ("duration", "transition")},
                "words": next(iter(options.still_words.values()), options.scene),
                "isWrong": any(where.startswith(shot_key(shot.number, "")) for where, _ in session.problems),
                "look": _look_of(shot),
            }
        )
    return described


def thumbnail_of(session: Session, index: int, look: str | None) -> bytes:
    """Return a PNG of a shot at rest, if it still has that look."""
    if not (story := session.story) or index >= len(story.shots) or look != _look_of(story.shots[index]):
        raise InputError("that shot has changed")
    return thumbnail(story.picture(rest_of(story.shots[index])))


def _look_of(shot: DirectedShot) -> str:
    facts = [shot.job.options.settings(), shot.job.shot, [asset.digest for asset in shot.job.assets.values()]]
    return fingerprint(facts)

"""A user's file, held as bytes so that a job can be hashed and sent to another machine."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Asset:
    """Equal and hashable by content, so work done on one can be cached."""

    data: bytes = field(repr=False)
    name: str = field(compare=False)
    """What messages call it."""
    sources: tuple[Path, ...] = field(default=(), compare=False)
    """Every file that went into `data`: the file itself, then any that it links to."""

"""A user's file, held as bytes so that a job can be hashed and sent to another machine."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

Pieces = Literal["auto", "whole", "lockup", "groups"]


@dataclass(frozen=True)
class Asset:
    """Equal and hashable by content, so work done on one can be cached."""

    data: bytes = field(repr=False)
    name: str = field(compare=False)
    """What messages call it."""
    sources: tuple[Path, ...] = field(default=(), compare=False)
    """Every file that went into `data`: the file itself, then any that it links to."""
    original: bytes = field(default=b"", compare=False, repr=False)
    """Those files as they were read, where `data` is our rewriting of them."""
    notices: tuple[str, ...] = field(default=(), compare=False)
    """What the user should know about how it was read."""
    fallbacks: tuple["Asset", ...] = ()
    """For a font, the rest of its stack. Their files are among `sources`."""
    pieces: Pieces = "auto"
    """For a logo, what moves as one."""

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256(self.original or self.data)
        for fallback in self.fallbacks:
            digest.update(fallback.digest.encode())
        return digest.hexdigest()

"""A job's elements in their places."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from iorender.layout.caption import LoneCaption
from iorender.layout.elements import Element
from iorender.layout.slots import Slot
from iorender.layout.words import Words


@dataclass(frozen=True)
class Composition:
    artwork: Slot
    elements: Mapping[str, Element] = field(default_factory=dict)
    photo: Slot | None = None
    logo: Slot | None = None
    """Where the logo signs the page, if the scene plays elsewhere."""
    words: tuple[Words, ...] = ()
    plates: tuple[Slot, ...] = ()
    """The style's filled and bordered boxes, from back to front."""
    caption: LoneCaption | None = None
    """A caption with no other slot, which is set later, under wherever the scene reaches."""
    notices: tuple[str, ...] = ()

    @property
    def has_fixtures(self) -> bool:
        return bool(self.words or self.photo or self.logo or self.plates or self.caption)

    def words_under(self, lowest: int) -> tuple[Words, ...]:
        """Return the words, with a lone caption set under `lowest`, the last row that the scene reaches."""
        return (self.caption.following(self.artwork, lowest),) if self.caption else self.words

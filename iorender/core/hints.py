"""What a pass lets scenes and sound know about its look, since they cannot import it."""

from typing import Literal, NamedTuple

Texture = Literal["smooth", "blocks", "characters", "glitch"]


class Hints(NamedTuple):
    texture: Texture = "smooth"
    swells: bool = False
    """Whether it makes ink come out much larger than it was drawn."""
    swing: float = 1
    """The share of its usual swing that emoji-sized artwork keeps. With all of it, added edges would flash."""

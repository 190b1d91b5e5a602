"""What there is time for. A shorter clip has fewer shells, since faster ones would flash."""

from fractions import Fraction
from typing import NamedTuple

# The rest that a programme needs round it, in seconds.
LEAST_REST = 0.25


class Programme(NamedTuple):
    """The timing of a display, in seconds."""

    length: float
    burn_out: float = 0.55
    """How long the bursts of the resting picture take to burn out. With 0 they stay, and else they open again."""
    most_shells: int = 0
    """Without any, the hero stays whole."""
    shells_at: tuple[float, float] = 0, 0
    """When the first and the last burst."""
    hero_at: float = 0
    """When the hero bursts; 0 if there is no time for that."""
    gather_at: float = 0

    def without_hero_burst(self) -> "Programme":
        """Return it with the other shells spread over that time too."""
        return self._replace(shells_at=(self.shells_at[0], self.hero_at), hero_at=0)


PROGRAMMES = (
    Programme(5.4, burn_out=1.15, most_shells=8, shells_at=(0.45, 1.1), hero_at=1.95, gather_at=2.8),
    Programme(3.9, most_shells=2, shells_at=(0.5, 0.6), hero_at=0.9, gather_at=1.75),
    Programme(2.7, most_shells=1, shells_at=(0.3, 0.3), hero_at=0.42, gather_at=1.15),
    Programme(1.8),
    Programme(0.9, burn_out=0),
)


def programme_for(seconds: Fraction | None) -> Programme:
    """Return the fullest programme that fits in this time at its own pace."""
    return next((each for each in PROGRAMMES if seconds is None or each.length + LEAST_REST <= seconds), PROGRAMMES[-1])

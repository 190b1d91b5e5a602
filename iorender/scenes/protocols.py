"""What a scene may offer besides its picture. Each is optional, and is found by its methods."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, runtime_checkable

from iorender.core.colour import Colour
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.core.geometry import Size
from iorender.core.nodes import Node
from iorender.scenes.scene import State

if TYPE_CHECKING:
    from iorender.artwork.figure import Figure


@runtime_checkable
class HasFigure(Protocol):
    @property
    def figure(self) -> "Figure":
        """The artwork at rest, for an intro or outro to move."""


@runtime_checkable
class HasOpeningFigure(Protocol):
    @property
    def opening_figure(self) -> "Figure":
        """The artwork that it opens on, for an intro to bring in."""


@runtime_checkable
class Traced(Protocol):
    def record(self, state: State) -> dict[str, object]:
        """The state as an entry of the JSON trace."""


@runtime_checkable
class ShowsPoints(Protocol):
    def forces(self, state: State) -> tuple[Floats, Floats]:
        """The simulated points and an arrow from each, in pixels."""


@runtime_checkable
class Audible(Protocol):
    def cues(self) -> list[Cue]:
        """Return the scene's short sounds."""


@runtime_checkable
class Droning(Protocol):
    def tones(self, state: State) -> Floats:
        """A row of hertz, loudness and pan for each held voice."""


class Switch(NamedTuple):
    time: Fraction
    to: str | None
    """The name of a scene or a mode, or None to go back to the opening ones."""


@runtime_checkable
class Switching(Protocol):
    """A scene that hands over to other scenes and modes, as tap codes do."""

    def switches(self) -> list[Switch]:
        """Return the changes of scene or mode, in order of time."""

    def readout(self, time: Fraction, canvas: Size, background: Colour) -> Node | None:
        """What announces a switch, drawn over whatever is showing. While it is unchanged, the same object."""


Event = dict[str, Any]
"""A tap or a released ball, as a preset lists it."""


class Pointer(NamedTuple):
    key: str
    """The dotted key of the list that holds the events."""
    gesture: Literal["tap", "drag"]
    hint: str
    """One line that tells the user what to do."""


@runtime_checkable
class Playable(Protocol):
    """A scene that the preview's pointer and keys add events to."""

    pointer: Pointer

    def implied_events(self, settings: Mapping[str, Any]) -> tuple[list[Event], bool] | None:
        """The events if the settings do not list them one by one, and whether they are only the scene's examples."""

    def event_at(self, time: float, pixel: tuple[float, float] | None, key: str | None) -> Event | None:
        """The event for a pointer at a pixel, or for a key."""

    def describe_events(self, events: Sequence[Event], examples: bool) -> list[dict[str, Any]]:
        """For the timeline: each one's `label`, and any `code` so far and what it `unlocks`."""

    def edits_for(self, events: Sequence[Event]) -> dict[str, Any]:
        """The settings, by dotted key, that store these events."""


def event(time: float, at: tuple[float, float] | None, **more: str) -> Event:
    return {"time": round(time, 3), **more, **({"at": [round(at[0], 1), round(at[1], 1)]} if at else {})}

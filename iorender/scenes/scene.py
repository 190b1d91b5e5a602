"""The contract between a scene and the renderer."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from iorender.config.values import Table
from iorender.core.assets import Asset
from iorender.core.colour import Colour
from iorender.core.errors import InputError, Problem
from iorender.core.frame import Floats
from iorender.core.geometry import Box, Size
from iorender.core.hints import Hints
from iorender.core.nodes import Node
from iorender.layout.palette import Palette

if TYPE_CHECKING:
    from iorender.artwork.figure import Figure
    from iorender.artwork.lockup import Artwork
    from iorender.artwork.logo import Logo

State = Floats
"""The numbers that a picture is drawn from."""


@dataclass(frozen=True)
class Stage:
    """What a scene is given to work with."""

    size: Size
    """Its box: what the layout's other slots leave of the canvas."""
    room: Floats
    """The width and height that the artwork should take at rest, at most."""
    canvas: Box
    """The whole canvas, measured from the box's corner. Only an intro or outro may go outside the box."""
    background: Colour
    seconds: Fraction | None
    """The length to fill, or None to take its own."""
    loop: bool
    """Whether it must end as it began."""
    seed: int
    colours: Sequence[Colour] | None
    """The user's `colors`."""
    motion: float = 1
    """How much of its motion to keep, from 0 to 1. It is lowered where all of it would flash."""
    hints: Hints = field(default_factory=Hints)
    """What the first pass that its picture goes through asks of it."""
    filtered: bool = False
    """Whether its picture goes through any pass."""
    artwork: "Artwork | None" = None
    sprite: "Logo | None" = None
    taps: Sequence[str] | None = None
    codes: Mapping[str, str] = field(default_factory=dict)
    phase: Literal["intro", "main", "outro"] = "main"
    figure: "Figure | None" = None
    """For an intro or outro: the artwork where the main scene has it at rest."""
    stepped: bool = False
    """Whether it has so few frames a second that each should be a finished pose."""
    hands_over: bool = False
    """Whether an intro, hold or outro adjoins it, so that it should start and end at a standstill."""
    followed: bool = False
    """Whether a hold or an outro comes next, so that it needs little rest of its own."""
    transitions: int = 0
    """How many of an intro and an outro the clip has."""
    old_artwork: "Artwork | None" = None
    """The user's `old_logo`."""
    opens_at_rest: bool = False
    """Whether its first frame must be the finished picture, even if it is `one_way`."""
    number: str = ""
    font: Asset | None = None
    """The user's `number`, and the font for it."""
    palette: Palette = field(default_factory=lambda: Palette((), ()))
    """The brand's colour roles."""
    alone: bool = False
    """Whether it has the page to itself but for a caption, so that its scenery may fill the canvas."""


class Scene(ABC):
    """A simulation, and the picture of each of its states. The constructor takes a Stage and its own `Options`."""

    Options: ClassVar[type[Table]] = Table
    """Its table in a preset."""
    reads: ClassVar[frozenset[str]] = frozenset()
    """The top-level keys that other scenes ignore, such as `taps`."""
    in_pixels: ClassVar[tuple[str, ...]] = ()
    """The keys of its table that are sizes in pixels, and are fitted to the artwork when unset."""
    arrives: ClassVar[bool] = False
    """Whether it can be an intro and an outro."""
    slows: ClassVar[bool] = True
    """Whether a target of few frames a second should slow it down."""
    shortens: ClassVar[bool] = True
    """Whether a target of few frames in all should shorten it, rather than lower the frame rate."""

    has_scenery: ClassVar[bool] = False
    """Whether it fills its box with more than the artwork, so that a layout should give it a picture's room."""
    paints_pixels: ClassVar[bool] = False
    """Whether it makes new pixels for each frame, which no vector file can hold."""
    breaks_artwork: ClassVar[bool] = False
    """Whether it takes the artwork apart more finely than its pieces, so that the user cannot choose those."""
    calms: ClassVar[bool] = False
    """Whether it heeds `Stage.motion`."""
    needs_artwork: ClassVar[bool] = False
    """Whether even its scenery is only there for the artwork, or for a number that it reads."""
    scatters: ClassVar[bool] = False
    """Whether it throws specks about, so that a plate suits it better than a line round them."""
    one_way: ClassVar[bool] = False
    """Whether it ends on another picture than it opens on, and so plays once."""
    reverses: ClassVar[bool] = False
    """Whether it would rather have a logo's greys reversed than take a later one of its `pages`."""

    tick_rate: int = 60
    seconds: Fraction
    shortest: Fraction | None = None
    """If less than `seconds`, the least time that it needs without hurrying."""
    rest: Fraction | None = Fraction(0)
    """The moment of its finished picture, which posters show and passes are fitted to; None if that is not known."""
    bounds: Box | None = None
    """If known, a box that holds the ink of every state."""
    exact_colours: Sequence[Colour] = ()
    """Flat colours that must come out exactly."""
    scene_colours: Sequence[Colour] = ()
    """The colours in use: the user's, or else the scene's defaults."""
    sample_count: int = 6
    subjects: float = 1
    """About how many things of interest stand across it. More of them get finer blocks and characters."""
    underlay: Sequence[Node] = ()
    """Still ink behind it, which no pass touches."""
    paths_only: bool = False
    """Whether it draws a few plain paths and nothing else, which are quickest drawn straight onto the background."""
    scripted: bool = False
    """Whether the user chose its motion, which is then calmed only for a target."""
    notices: Sequence[str] = ()

    @classmethod
    def create(cls, stage: Stage, options: Any) -> "Scene":
        """Return the scene for a stage. Override this to choose among subclasses."""
        constructor: Any = cls
        scene: Scene = constructor(stage, options)
        return scene

    @classmethod
    def pages(cls, options: Any, palette: Palette) -> Sequence[Colour]:
        """The backgrounds that it asks for where none is given. The first on which the logo shows is taken."""
        return ()

    @classmethod
    def validate(cls, stage: Stage, options: Any) -> list[Problem]:
        """Return the mistakes that show only once the artwork is loaded."""
        return []

    @classmethod
    def unused(cls, options: Any, given: frozenset[str]) -> dict[str, str]:
        """The keys that can have no effect, each with what it needs. `given` are the top-level keys typed."""
        return {}

    @abstractmethod
    def simulate(self) -> Iterator[State]:
        """The opening state, then the state after each tick; the last is held. The same on every call."""

    @abstractmethod
    def draw(self, state: State) -> Sequence[Node]:
        """Return a state's nodes, back to front. States come in any order. A node given again is not redrawn."""

    def sample_times(self) -> list[Fraction]:
        """A few moments, in order, that between them show all its colours."""
        return [self.seconds * step / self.sample_count for step in range(self.sample_count)]

    def interpolate(self, before: State, after: State, share: float) -> State:
        """A state between two ticks. Override this if states differ in shape, or cannot be blended."""
        if before.shape != after.shape:
            raise InputError(
                f"a scene's states must all have one shape, but {before.shape} is followed by {after.shape}; pad them"
            )
        return before + (after - before) * share

"""The top-level options. A field gives its validation, flag, help, schema and reference entry.

Each scene and pass declares its own table, which is added to the model only where a preset uses it.
"""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, Field, create_model

from iorender.config.choices import Mode, SceneName, TransitionName, Unlock, table_owner, table_owners
from iorender.config.file_keys import INPUT_KEYS, names_file
from iorender.config.settings import WORD_SLOTS
from iorender.config.shots import ShotTables, ShotTransition
from iorender.config.slots import LayoutOptions
from iorender.config.style_files import DEFAULT_STYLE, known_style
from iorender.config.targets import TargetName, TargetOptions
from iorender.config.values import (
    MAX_CHARACTERS,
    MAX_SECONDS,
    AnyCase,
    Background,
    ByteCount,
    Colours,
    ColourValue,
    FileNames,
    Fonts,
    Link,
    LogoColour,
    Moment,
    Names,
    OneOrMore,
    Outline,
    Parts,
    Rate,
    Reveal,
    SizeValue,
    Table,
    Theme,
    TrackTime,
    part_number,
    read_parts,
)
from iorender.core.assets import Pieces
from iorender.core.colour import Colour
from iorender.core.geometry import Size
from iorender.core.registry import SCENES, Entry
from iorender.core.version import FORMAT_VERSION

DEFAULT_QUALITY = 80
MAX_PARTICLES = 5_000
MAX_NUMBER = 40
MAX_PARTNERS = 200


def code_parts(code: str) -> tuple[int, ...]:
    """Return a tap code's part numbers. No code is one tap long, so 132 can only mean 1,3,2."""
    return tuple(map(part_number, read_parts(list(code) if code.isdecimal() else code)))


def _reachable(codes: dict[str, Unlock]) -> dict[str, Unlock]:
    spelt = sorted((code_parts(code), code) for code in codes)
    for index, (parts, code) in enumerate(spelt):
        if len(parts) < 2:
            raise ValueError(f'"{code}" is too short; a code needs two taps or more')
        if index + 1 < len(spelt) and spelt[index + 1][0][: len(parts)] == parts:
            raise ValueError(f'"{spelt[index + 1][1]}" can never be entered, as "{code}" unlocks first; change one')
    return codes


def _known_format(version: int) -> int:
    if version != FORMAT_VERSION:
        raise ValueError(f"this iorender reads format {FORMAT_VERSION}, not {version}; upgrade iorender")
    return version


def _few_enough(partners: tuple[str, ...]) -> tuple[str, ...]:
    if len(partners) > MAX_PARTNERS:
        raise ValueError(
            f"{len(partners)} partners are past the limit of {MAX_PARTNERS}; share them among several walls"
        )
    return partners


FormatVersion = Annotated[int, AfterValidator(_known_format)]


def flag(default: Any, metavar: str, description: str, **rules: Any) -> Any:
    """A top-level key that is also a command-line flag."""
    return Field(default, description=description, json_schema_extra={"metavar": metavar}, **rules)


class Options(Table):
    """An iorender preset."""

    format: FormatVersion = Field(default=FORMAT_VERSION, description="The version of the preset format.")
    scene: SceneName = Field(default="tap", description="What moves.")
    output: OneOrMore = Field(default=(), description="Files to write, as with -o. Default: <preset>.gif.")

    brand: str | None = flag(None, "FILE", "A _brand.yml, whose logos, colours and fonts are the defaults.")
    style: Annotated[str, AfterValidator(known_style)] = flag(
        DEFAULT_STYLE, "NAME|FILE", "How the page looks: one of `iorender styles`, or your own .toml file."
    )
    theme: Theme | None = flag(
        None, "light|dark", "Which of the style's two pages. Default: suits the background, the target and the logo."
    )
    mode: Mode = flag((), "MODE,…", "The pixel look: home, the default, or one or more modes to run in turn.")
    size: SizeValue = flag(Size(960, 540), "WxH", "Pixels. The scene is laid out to fit any shape.")
    fps: Rate | None = flag(
        None, "N", "Frames a second, or a fraction such as 30000/1001. Default: 50 for GIF, else 60."
    )
    duration: float | None = flag(
        None, "SECONDS", "The length. Default: until the motion has settled.", gt=0, le=MAX_SECONDS
    )
    intro: TransitionName | None = flag(None, "SCENE", "The scene by which the artwork first arrives.")
    outro: TransitionName | None = flag(None, "SCENE", "The scene by which it leaves at the end.")
    reveal: Reveal | None = flag(
        None, "HOW", "How words arrive, in a shot or with an intro: rise, fade, type or none. Default: the style's."
    )
    hold: Moment = flag(0, "SECONDS", "Rest after the scene, before the outro or the next loop.")
    seed: int = flag(0, "N", "The only source of randomness.", ge=0, le=2**63 - 1)
    background: Background | None = flag(
        None,
        "COLOUR",
        "A CSS colour or gradient, transparent, or a picture file. Default: suits the artwork and the mode.",
    )
    colors: Colours | None = flag(None, "A,B,…", "The scene's colours.")
    loop: bool = flag(True, "", "End so that the last frame leads into the first.")
    plays: int | None = flag(
        None,
        "N",
        "How many times it plays in all. Default: forever, or once with only an intro or only an outro.",
        ge=1,
        le=65_535,
    )
    quality: int = flag(DEFAULT_QUALITY, "1..100", "100 turns every lossy saving off.", ge=1, le=100)
    at: Moment | None = flag(None, "SECONDS", "The moment of a still. Default: the resting picture.")
    taps: Parts | None = flag(None, "PARTS", "Parts to tap in turn: OIIIIIII, or 1,3,2 counted from the left.")
    show_points: bool = flag(False, "", "Draw the simulation's points and forces.")
    sound: bool = flag(False, "", "Add the synthesised sound to MP4, MOV and WebM.")
    music: str | None = flag(None, "FILE", "A track for MP4, MOV, WebM and WAV, fitted to the length and faded out.")
    music_start: TrackTime = flag(0, "SECONDS", "How far into the track to start, such as 12.5 or 1:30.")

    logo_color: LogoColour = flag(
        "auto", "COLOUR", "One colour for the whole logo; original; or auto, which reverses only greys that vanish."
    )
    outline: Outline | None = flag(
        None, "COLOUR", "A keyline round the artwork, or none. Default: a keyline or plate where it would be lost."
    )
    icon: str | None = flag(None, "FILE", "Stands in for the logo on emoji and sticker targets.")
    logo: str | None = flag(None, "FILE", "Your artwork: SVG, PDF, PNG or another picture, or none for no artwork.")
    logo_on_dark: str | None = flag(None, "FILE", "Your logo's own version for dark pages, used there as it is.")
    partner: Annotated[FileNames, AfterValidator(_few_enough)] = flag(
        (), "FILE", f"Another logo beside yours, as A × B. Repeat it for a wall of up to {MAX_PARTNERS}."
    )
    pieces: Annotated[Pieces, AnyCase] = flag(
        "auto", "RULE", "What moves as one: auto; whole; lockup, as symbol and name; or an SVG's top-level groups."
    )
    old_logo: str | None = flag(None, "FILE", "The logo that the morph scene starts from.")
    text: str | None = flag(None, "TEXT", "Words that move, alone or with the logo.", max_length=MAX_CHARACTERS)
    font: Fonts = flag(
        (), "FILE", "A font file or fontpkg family. Repeat it to supply what one lacks. Default: Nunito."
    )
    headline: str | None = flag(None, "TEXT", "Large, still words.", max_length=MAX_CHARACTERS)
    emphasis: str | None = flag(
        None,
        "WORDS",
        "The words of the headline to set apart, or none. Default: the style's choice.",
        max_length=MAX_CHARACTERS,
    )
    number: str | None = flag(None, "TEXT", "A figure as the hero, such as 10,000 or $2.5M.", max_length=MAX_NUMBER)
    caption: str | None = flag(None, "TEXT", "A still line or two of small words.", max_length=MAX_CHARACTERS)
    button: str | None = flag(None, "TEXT", "A call to action, on the brand's colour.", max_length=MAX_CHARACTERS)
    photo: str | None = flag(
        None, "FILE", "A still picture, cropped to fill its slot unless layout.photo.fit is contain."
    )
    screenshot: str | None = flag(None, "FILE", "A picture in a window frame, whole, in the photo's place.")
    sprite: str | None = flag(None, "FILE", "A picture in place of the apple, the hat or the things that pile up.")
    particles: str | None = flag(None, "KIND", "confetti, snow or a picture file, falling through the scene.")
    particle_count: int | None = Field(
        default=None, ge=1, le=MAX_PARTICLES, description="About how many show at once. Default: suits the canvas."
    )

    for_: Names = flag((), "TARGET,…", "Meet these targets' limits; see `iorender targets`.", alias="for")
    max_size: ByteCount | None = flag(None, "SIZE", "Make the best file that fits, such as 128KB.")
    poster: str | None = flag(None, "FILE", "Also write the resting frame, as a PNG.")
    link: Link | None = flag(None, "URL", "Where a click on an HTML5 ad goes: an http or https address.")
    matte: ColourValue | None = flag(None, "COLOUR", "The page colour that a transparent GIF's edges blend into.")
    palette: int | None = Field(
        default=None,
        ge=16,
        le=256,
        description="The most colours in a GIF, WebP or APNG. Default: 256 for GIF, else what the quality needs.",
    )

    shots: ShotTables = Field(
        default=(), description="The pages of a story, as [[shots]]. Each takes any key that describes the picture."
    )
    transition: ShotTransition | None = Field(
        default=None, description="How a shot comes in. Default: the style's in turn, and logo for the last."
    )
    bpm: float | None = flag(None, "N", "Beats a minute. A story's shots then end on beats.", ge=20, le=400)

    layout: LayoutOptions = Field(
        default_factory=cache(LayoutOptions.model_construct), description="Where the slots go, and how they look."
    )
    codes: Annotated[dict[str, Unlock], AfterValidator(_reachable)] = Field(
        default={"OIIIIIII": "ascii", "OIOIOOII": "eightbit", "IOIOIOIO": "metaball"},
        description="The mode or scene that each sequence of taps unlocks. A table replaces the default one.",
    )
    targets: dict[TargetName, TargetOptions] = Field(
        default={}, description="Delivery targets to add, or limits to override in the built-in ones."
    )

    @property
    def input_files(self) -> dict[str, str]:
        """The names of the user's files, by key."""
        return {key: name for key in INPUT_KEYS if names_file(key, name := getattr(self, key))} | self.partner_files

    @property
    def partner_files(self) -> dict[str, str]:
        """The partners' file names, by keys that count from partner[1]."""
        return {f"partner[{number}]": name for number, name in enumerate(self.partner, 1)}

    @property
    def fonts(self) -> dict[str, tuple[str, ...]]:
        """The font stacks that are given, by their dotted keys."""
        return ({"font": self.font} if self.font else {}) | self.layout.fonts

    @property
    def still_words(self) -> dict[str, str]:
        """The text of each slot of words that is not blank."""
        slots = (slot for slot in WORD_SLOTS if slot != "number" or self.sets_number)
        return {slot: text for slot in slots if (text := getattr(self, slot) or "").strip()}

    @property
    def sets_number(self) -> bool:
        """Whether it has a number for the layout to set, rather than for its scene to stage."""
        return self.number is not None and "number" not in SCENES[self.scene].load().reads

    @property
    def is_audible(self) -> bool:
        """Whether a video of it has a sound track."""
        return self.sound or bool(self.music)

    @property
    def has_own_artwork(self) -> bool:
        """Whether the user gave a logo, partners or moving text."""
        return names_file("logo", self.logo) or bool(self.partner or (self.text or "").strip())

    @property
    def has_artwork(self) -> bool:
        """Whether there is a logo or moving text to show: the user's own, or else the built-in I/O logo."""
        return self.has_own_artwork or not (self.logo or (self.scene == "still" and self.has_content))

    @property
    def has_content(self) -> bool:
        """Whether it has a headline, a number, a button or a picture, even an empty one."""
        return self.sets_number or (self.headline, self.button, self.photo, self.screenshot) != (None,) * 4

    @property
    def has_slots(self) -> bool:
        """Whether it needs arranging, as artwork in the middle with at most a caption under it does not."""
        layout = self.layout
        moved = layout.align or layout.caption.align or layout.safe_area or layout.boxes or layout.position != "center"
        return bool(moved or self.shots) or self.has_content

    @property
    def background_colour(self) -> Colour | None:
        """The background, if it is given as one colour. A gradient or a picture is always opaque."""
        return self.background if isinstance(self.background, Colour) else None

    @property
    def names_parts(self) -> bool:
        """Whether it gives taps, which are for the parts of one particular artwork."""
        return bool(self.taps or getattr(self.__dict__.get("tap"), "taps", None))

    def table(self, entry: Entry) -> Any:
        """A scene's or a pass's own options."""
        table = entry.load().Options
        given = self.__dict__.get(entry.name.replace("-", "_"))
        return given if isinstance(given, table) else table()

    def settings(self) -> dict[str, Any]:
        """What was given, as a preset would hold it."""
        return self.model_dump(exclude_unset=True, by_alias=True)

    def __reduce__(self) -> tuple[Any, ...]:
        # A model with tables is made on demand, so pickle cannot find it by name.
        return parse_options, (self.settings(),)


def parse_options(settings: Mapping[str, Any]) -> Options:
    """Validate settings, with the tables of the scenes and passes that they use. Raises ValidationError."""
    owners = {key: table_owner(key) for key in sorted(settings) if key not in TOP_LEVEL_KEYS}
    return _with_tables(tuple((key, owner) for key, owner in owners.items() if owner)).model_validate(settings)


def full_model() -> type[Options]:
    """The options with every table. This imports every scene and pass."""
    return _with_tables(tuple((key, owner) for key, owner in table_owners().items() if key not in TOP_LEVEL_KEYS))


@cache
def _with_tables(owners: tuple[tuple[str, Entry], ...]) -> type[Options]:
    tables: dict[str, Any] = {key: owner.load().Options for key, owner in owners if owner.usable}
    fields: dict[str, Any] = {key: (table, Field(default_factory=table)) for key, table in tables.items()}
    return create_model("Options", __base__=Options, __doc__=Options.__doc__, **fields) if fields else Options


TOP_LEVEL_KEYS = {field.alias or name for name, field in Options.model_fields.items()}

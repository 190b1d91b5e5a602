"""The keys of a style file: a tree of boxes in CSS flexbox's words, with colour roles and type."""

import math
from collections.abc import Collection, Container, Iterator
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from iorender.config.lengths import (
    NOTHING,
    Corners,
    Distance,
    Extent,
    Offset,
    Shape,
    Sides,
    check_table_keys,
    listed,
    shape_of,
)
from iorender.config.settings import WORD_SLOTS
from iorender.config.values import AnyCase, Fonts, Reveal, Table, Theme, read_by
from iorender.core.colour import Colour, parse_colour
from iorender.core.errors import suggest
from iorender.core.geometry import Size
from iorender.core.registry import DECORATIONS

FORMAT_VERSION = 1

SlotName = Literal["artwork", "logo", "photo", "number", "headline", "caption", "button"]
Role = Literal[
    "brand",
    "field",
    "bright",
    "accent",
    "glow",
    "paper",
    "stone",
    "tint",
    "soft",
    "pastel",
    "deep",
    "ink",
    "night",
    "white",
    "black",
]
Fact = Literal[
    SlotName,
    "icon",
    "long-logo",
    "symbol",
    "one-color",
    "partners",
    "wall",
    "scenery",
    "screenshot",
    "words",
    "long-copy",
    "safe-area",
    "foot",
    "aligned",
    "batch",
    "alone",
    "shot",
]
"""What may be true of a job, by which a variant is chosen."""

NUMBER_INHERITS = {
    "font",
    "weight",
    "tracking",
    "color",
    "plays",
    "fill",
    "padding",
    "radius",
    "border",
    "border_color",
    "shadow",
    "rotate",
}
WORDS_KEYS = {"lines", "color", "opacity", "rotate", "emphasis_color", "emphasis_opacity", "emphasis_fill"}
# The keys that mean something only for these slots. None is a box with no slot.
SLOTS_BY_KEY: dict[str, Collection[str | None]] = {
    **dict.fromkeys(WORDS_KEYS, WORD_SLOTS),
    **dict.fromkeys(("direction", "gap", "children", "decoration", "colors"), (None,)),
    **dict.fromkeys(("show", "bleed"), ("artwork",)),
    **dict.fromkeys(("one_color", "outline", "motion", "pieces"), ("artwork", "logo")),
    **dict.fromkeys(("min_size", "max_size", "shrink"), get_args(SlotName)),
    **dict.fromkeys(("fill", "padding"), (None, *WORD_SLOTS)),
    **dict.fromkeys(("radius", "border", "border_color", "shadow"), (None, "photo", *WORD_SLOTS)),
    "aspect_ratio": ("photo",),
}


def _swatch(value: object) -> Role | Colour:
    check_table_keys(value)
    name, roles = str(value).strip().lower(), get_args(Role)
    try:
        role: Role | None = next((role for role in roles if role == name), None)
        return role or parse_colour(name)
    except ValueError:
        advice = suggest(name, roles, f'use one of {", ".join(roles)}, or a CSS colour such as "#ff5a1f"')
        raise ValueError(f'"{value}" is not a colour role; {advice}') from None


def _within_count(swatches: tuple[object, ...]) -> tuple[object, ...]:
    if not 1 <= len(swatches) <= 16:
        raise ValueError("give from 1 to 16 colours")
    return swatches


def _known_format(version: int) -> int:
    if version != FORMAT_VERSION:
        raise ValueError(f"this iorender reads styles of format {FORMAT_VERSION}, not {version}; upgrade iorender")
    return version


def _known_decoration(name: str) -> str:
    if name not in DECORATIONS.built_in:
        raise ValueError(f'"{name}" is not a decoration; {suggest(name, DECORATIONS.built_in)}')
    return name


def _unless_auto(value: object) -> object:
    return None if str(value).strip().lower() in ("auto", "none") else value


def _as_keyword(value: object) -> object:
    if not isinstance(value, str):
        return value
    return value.strip().lower().replace("centre", "center").replace("_", "-").removeprefix("flex-")


Keyword, Many = BeforeValidator(_as_keyword), BeforeValidator(listed)
Swatches = Annotated[tuple[Annotated[Role | Colour, read_by(_swatch)], ...], AfterValidator(_within_count), Many]
"""Roles or colours, of which the first that shows is used."""
OptionalSwatches = Annotated[Swatches | None, BeforeValidator(_unless_auto)]
Align = Annotated[Literal["start", "center", "end", "stretch"], Keyword]
Justify = Annotated[Literal["start", "center", "end", "space-between", "space-around", "space-evenly"], Keyword]
Share = Annotated[float, Field(ge=0, le=1)]


class StyleBox(Table):
    """A row or column of other boxes, a plate, or the place of one slot."""

    slot: Annotated[SlotName, AnyCase] | None = None
    children: tuple["StyleBox", ...] = ()
    # Its conditions: which jobs it is for.
    shape: Annotated[tuple[Annotated[Shape, AnyCase], ...], Many] = ()
    min_aspect: float = Field(default=0, ge=0)
    max_aspect: float | None = Field(default=None, gt=0)
    with_: Annotated[tuple[Annotated[Fact, Keyword], ...], Many] = Field(default=(), alias="with")
    without: Annotated[tuple[Annotated[Fact, Keyword], ...], Many] = ()

    direction: Annotated[Literal["column", "row"], AnyCase] = "column"
    gap: Distance | None = None
    align: Align | None = None
    justify: Justify | None = None
    align_self: Align | None = None
    grow: float = Field(default=0, ge=0, le=1000)
    padding: Sides = NOTHING
    margin: Sides = NOTHING
    width: Extent | None = None
    height: Extent | None = None
    min_width: Extent | None = None
    min_height: Extent | None = None
    max_width: Extent | None = None
    max_height: Extent | None = None
    # With any of these, it is taken out of its row or column, as by CSS's position: absolute.
    left: Offset | None = None
    top: Offset | None = None
    right: Offset | None = None
    bottom: Offset | None = None

    size: Distance | None = None
    """The em of words, the side of a square as large as a picture, or the step of a decoration's pattern."""
    min_size: Distance | None = None
    max_size: Distance | None = None
    shrink: Share = 1
    """How far it follows the headline when that shrinks to fit."""
    lines: int | None = Field(default=None, ge=1, le=100)
    """How many lines words take freely. Each further one has to make them much larger."""
    aspect_ratio: float | None = Field(default=None, ge=0.01, le=100)

    fill: OptionalSwatches = None
    radius: Corners = NOTHING
    border: Distance | None = None
    border_color: Swatches = ("white", "ink")
    color: Swatches = ("white", "ink")
    opacity: Share = 1
    emphasis_color: OptionalSwatches = None
    emphasis_opacity: Share = 1
    emphasis_fill: OptionalSwatches = None
    shadow: Distance | None = None
    rotate: float = Field(default=0, ge=-8, le=8)
    decoration: Annotated[str, AnyCase, AfterValidator(_known_decoration)] | None = None
    colors: Swatches = ("brand",)

    show: Annotated[Literal["logo", "symbol"], AnyCase] = "logo"
    bleed: float = Field(default=0, ge=0, le=0.3)
    one_color: OptionalSwatches = None
    outline: OptionalSwatches = None
    motion: float = Field(default=1, ge=0.1, le=1)
    pieces: Annotated[Literal["auto", "lockup"], AnyCase] = "auto"

    @model_validator(mode="after")
    def _keys_suit_the_slot(self) -> Self:
        for key in sorted(self.model_fields_set & SLOTS_BY_KEY.keys()):
            if self.slot not in SLOTS_BY_KEY[key]:
                places = " or ".join(f"the {slot}" if slot else "a box with no slot" for slot in SLOTS_BY_KEY[key])
                raise ValueError(f'"{key}" means nothing here; give it to {places}')
        return self

    @property
    def is_absolute(self) -> bool:
        return any((self.left, self.top, self.right, self.bottom))

    @property
    def is_backdrop(self) -> bool:
        """Whether it is a decoration behind the page, rather than a part of its arrangement."""
        return bool(self.is_absolute and self.decoration and not DECORATIONS[self.decoration].load().follows_words)

    @property
    def is_conditional(self) -> bool:
        return bool(self.shape or self.min_aspect or self.max_aspect or self.with_ or self.without)

    def suits(self, page: Size, facts: Container[str]) -> bool:
        aspect = page.width / page.height
        has_shape = not self.shape or shape_of(aspect) in self.shape
        fits = has_shape and self.min_aspect <= aspect < (self.max_aspect or math.inf)
        return fits and all(fact in facts for fact in self.with_) and not any(fact in facts for fact in self.without)

    def walk(self) -> Iterator["StyleBox"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def over(self, defaults: "StyleBox") -> "StyleBox":
        return defaults.model_copy(update={key: getattr(self, key) for key in self.model_fields_set})


class Type(StyleBox):
    """The defaults of a slot of words, and its type, which is the same in every variant."""

    font: Fonts = ()
    weight: int = Field(default=800, ge=1, le=1000)
    leading: float = Field(default=1.12, ge=0.7, le=3)
    tracking: float = Field(default=0, ge=-0.2, le=1)
    uppercase: bool = False
    prefix: str = Field(default="", max_length=20)
    suffix: str = Field(default="", max_length=20)
    emphasis: Annotated[Literal["none", "last-line", "last-word"], Keyword] = "none"
    emphasis_font: Fonts = ()
    plays: bool = False
    """Whether the scene moves its emphasised words too."""


class Variant(StyleBox):
    """A page's tree of boxes."""

    @model_validator(mode="after")
    def _has_each_slot_once(self) -> Self:
        if self.slot or self.fill:
            raise ValueError("a page takes no slot or fill; put slots in its children, and give the style a background")
        always = list(_unconditional_slots(self))
        if twice := [slot for slot in always if always.count(slot) > 1]:
            raise ValueError(f"has the {twice[0]} twice; keep one, or give each a condition such as with or shape")
        slots = {"artwork" if box.slot == "logo" else box.slot for box in self.walk()}
        for slot in ("artwork",) if "alone" in self.with_ else ("artwork", "headline"):
            if slot not in (*slots, *self.without):
                raise ValueError(f'has no place for the {slot}; add {{slot = "{slot}"}} to its children')
        return self


def _unconditional_slots(box: StyleBox) -> Iterator[str]:
    for child in (child for child in box.children if not child.is_conditional):
        yield from [child.slot] if child.slot else _unconditional_slots(child)


class StoryPage(Table):
    theme: Theme
    background: Swatches


class StoryLook(Table):
    """How a style tells a story."""

    pages: tuple[StoryPage, ...] = ()
    """Those that shots of words take in turn. By default, its light page and its dark one."""
    hero_background: OptionalSwatches = None
    transitions: Annotated[tuple[Annotated[Literal["cut", "fade", "push", "wipe"], AnyCase], ...], Many] = Field(
        default=("wipe", "push"), min_length=1
    )
    wipe: Annotated[Literal["bands", "arch", "dots", "tiles", "pixels"], AnyCase] = "bands"
    colors: OptionalSwatches = ("brand", "accent")
    """Those that run ahead of a wipe."""
    screenshot_zoom: float = Field(default=1, ge=1, le=2)
    """How far a screenshot grows past its box, away from the words and off the page."""
    variants: tuple[Variant, ...] = ()
    """For a shot, these are tried before the style's others."""


class Style(Table):
    """A style, with its values for one shape of canvas."""

    format: Annotated[int, AfterValidator(_known_format)]
    description: str = ""
    theme: Theme = "light"
    neutral_theme: Theme | None = None
    """The usual one for a brand with no colour."""
    background: OptionalSwatches = None
    reveal: Reveal = "fade"
    leave_out: Annotated[tuple[Annotated[Literal["caption", "photo", "button"], AnyCase], ...], Many] = (
        "caption",
        "photo",
        "button",
    )
    artwork: StyleBox
    logo: StyleBox
    photo: StyleBox
    number: Type
    headline: Type
    caption: Type
    button: Type
    page: Variant
    variants: tuple[Variant, ...] = ()
    story: StoryLook = Field(default_factory=StoryLook)

    @model_validator(mode="before")
    @classmethod
    def _name_the_slots(cls, table: dict[str, object]) -> dict[str, object]:
        given = {slot: table.get(slot, {}) for slot in get_args(SlotName)}
        if isinstance(headline := given["headline"], dict) and isinstance(number := given["number"], dict):
            given["number"] = {key: headline[key] for key in headline.keys() & NUMBER_INHERITS} | number
        return table | {slot: keys | {"slot": slot} if isinstance(keys, dict) else keys for slot, keys in given.items()}

    @model_validator(mode="after")
    def _page_takes_any_job(self) -> Self:
        if self.page.is_conditional:
            raise ValueError("[page] is for any job, and takes no conditions; put those in [[variants]]")
        return self

    def variant_for(self, page: Size, facts: Container[str]) -> Variant | None:
        """Return the first variant that suits, or else the page. Artwork alone has none, unless one is made for it."""
        candidates = [each for each in (*self.variants, self.page) if "alone" in each.with_ or "alone" not in facts]
        candidates[:0] = self.story.variants if "shot" in facts else ()
        return next((variant for variant in candidates if variant.suits(page, facts)), None)

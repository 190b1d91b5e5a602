"""The keys of a style file: a tree of boxes in CSS flexbox's words, with colour roles and type."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from iorender.config.lengths import NOTHING, Corners, Distance, Extent, Offset, Shape, Sides, listed, shape_of
from iorender.config.preset import WORD_SLOTS
from iorender.config.values import AnyCase, Fonts, Table, read_by
from iorender.core.colour import Colour, parse_colour
from iorender.core.errors import suggest
from iorender.core.geometry import Size

FORMAT_VERSION = 1

SlotName = Literal["artwork", "photo", "headline", "caption", "button"]
Role = Literal["brand", "paper", "tint", "soft", "deep", "ink", "night", "white", "black"]
Fact = Literal[SlotName, "icon", "scenery", "safe-area", "aligned", "batch", "alone"]
"""What may be true of a job, by which a variant is chosen."""

WORDS_KEYS = {"lines", "color", "opacity", "emphasis", "emphasis_color", "emphasis_opacity"}
# The keys that mean something only for these slots. None is a box with no slot.
OWNERS: dict[str, Collection[str | None]] = {
    **dict.fromkeys(WORDS_KEYS, WORD_SLOTS),
    **dict.fromkeys(("direction", "gap", "children"), (None,)),
    **dict.fromkeys(("size", "min_size", "max_size", "shrink"), get_args(SlotName)),
    **dict.fromkeys(("fill", "padding", "border", "border_color"), (None, "button")),
    "radius": (None, "button", "photo"),
    "aspect_ratio": ("photo",),
}


def _swatch(value: object) -> Role | Colour:
    name, roles = str(value).strip().lower(), get_args(Role)
    try:
        role: Role | None = next((role for role in roles if role == name), None)
        return role or parse_colour(name)
    except ValueError:
        advice = suggest(name, roles, f'use one of {", ".join(roles)}, or a CSS colour such as "#ff5a1f"')
        raise ValueError(f'"{value}" is not a colour role; {advice}') from None


def _known_format(version: int) -> int:
    if version != FORMAT_VERSION:
        raise ValueError(f"this iorender reads styles of format {FORMAT_VERSION}, not {version}; upgrade iorender")
    return version


def _as_spelt(value: object) -> object:
    if not isinstance(value, str):
        return value
    return value.strip().lower().replace("centre", "center").replace("_", "-").removeprefix("flex-")


Keyword, Many = BeforeValidator(_as_spelt), BeforeValidator(listed)
Swatches = Annotated[tuple[Annotated[Role | Colour, read_by(_swatch)], ...], Field(min_length=1, max_length=16), Many]
"""Roles or colours, of which the first that shows is used."""
Align = Annotated[Literal["start", "center", "end", "stretch"], Keyword]
Justify = Annotated[Literal["start", "center", "end", "space-between", "space-around", "space-evenly"], Keyword]
Share = Annotated[float, Field(ge=0, le=1)]


class StyleBox(Table):
    """A row or column of other boxes, a plate, or the place of one slot."""

    slot: Annotated[SlotName, AnyCase] | None = None
    children: tuple["StyleBox", ...] = ()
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
    """The em of words, or the side of a square as large as a picture."""
    min_size: Distance | None = None
    max_size: Distance | None = None
    shrink: Share = 1
    """How far it follows the headline when that shrinks to fit."""
    lines: int | None = Field(default=None, ge=1, le=100)
    """How many lines words take freely. Each further one has to make them much larger."""
    aspect_ratio: float | None = Field(default=None, ge=0.01, le=100)

    fill: Swatches | None = None
    radius: Corners = NOTHING
    border: Distance | None = None
    border_color: Swatches = ("white", "ink")
    color: Swatches = ("white", "ink")
    opacity: Share = 1
    emphasis: Annotated[Literal["none", "last-line", "last-word"], Keyword] = "none"
    emphasis_color: Swatches | None = None
    emphasis_opacity: Share = 1

    @model_validator(mode="after")
    def _keys_suit_the_slot(self) -> Self:
        for key in sorted(self.model_fields_set & OWNERS.keys()):
            if self.slot not in OWNERS[key]:
                homes = " or ".join(f"the {slot}" if slot else "a box with no slot" for slot in OWNERS[key])
                raise ValueError(f'"{key}" means nothing here; give it to {homes}')
        return self

    @property
    def is_absolute(self) -> bool:
        return any((self.left, self.top, self.right, self.bottom))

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


class Variant(StyleBox):
    """A page's tree of boxes, and the jobs that it is for."""

    shape: Annotated[tuple[Annotated[Shape, AnyCase], ...], Many] = ()
    min_aspect: float = Field(default=0, ge=0)
    with_: Annotated[tuple[Annotated[Fact, Keyword], ...], Many] = Field(default=(), alias="with")
    without: Annotated[tuple[Annotated[Fact, Keyword], ...], Many] = ()

    @model_validator(mode="after")
    def _has_each_slot_once(self) -> Self:
        if self.slot or self.fill:
            raise ValueError("a page takes no slot or fill; put slots in its children, and give the style a background")
        slots = [box.slot for box in self.walk() if box.slot]
        if twice := [slot for slot in slots if slots.count(slot) > 1]:
            raise ValueError(f"has the {twice[0]} twice; keep one")
        for slot in ("artwork",) if "alone" in self.with_ else ("artwork", "headline"):
            if slot not in (*slots, *self.without):
                raise ValueError(f'has no place for the {slot}; add {{slot = "{slot}"}} to its children')
        return self

    def suits(self, page: Size, facts: Collection[str]) -> bool:
        aspect = page.width / page.height
        fits = (not self.shape or shape_of(aspect) in self.shape) and aspect >= self.min_aspect
        # Artwork alone stands in the middle of the page, unless a variant is made for it.
        is_meant = "alone" in self.with_ or "alone" not in facts
        return fits and is_meant and set(self.with_) <= set(facts) and not set(self.without) & set(facts)


class Style(Table):
    """A style, with its values for one shape of canvas."""

    format: Annotated[int, AfterValidator(_known_format)]
    description: str = ""
    background: Swatches | None = None
    leave_out: Annotated[tuple[Annotated[Literal["caption", "photo", "button"], AnyCase], ...], Many] = (
        "caption",
        "photo",
        "button",
    )
    artwork: StyleBox
    photo: StyleBox
    headline: Type
    caption: Type
    button: Type
    page: Variant
    variants: tuple[Variant, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _name_the_slots(cls, table: dict[str, object]) -> dict[str, object]:
        given = {slot: table.get(slot, {}) for slot in get_args(SlotName)}
        return table | {slot: keys | {"slot": slot} if isinstance(keys, dict) else keys for slot, keys in given.items()}

    @model_validator(mode="after")
    def _page_takes_any_job(self) -> Self:
        if self.page.model_fields_set & {"shape", "min_aspect", "with_", "without"}:
            raise ValueError("[page] is for any job, and takes no conditions; put those in [[variants]]")
        return self

    def variant_for(self, page: Size, facts: Collection[str]) -> Variant | None:
        """Return the first variant that suits, or else the page. None is for artwork alone."""
        return next((variant for variant in (*self.variants, self.page) if variant.suits(page, facts)), None)

"""The [layout] table."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from iorender.config.settings import WORD_SLOTS
from iorender.config.values import AnyCase, ColourValue, CommaList, Fonts, Table
from iorender.core.assets import Asset

SLOTS = ("artwork", "photo", *WORD_SLOTS)


def _on_the_canvas(box: tuple[float, ...]) -> tuple[float, ...]:
    if len(box) != 4:
        raise ValueError("give four numbers: left, top, width and height, in percent of the canvas")
    left, top, width, height = box
    if min(left, top) < 0 or min(width, height) <= 0 or max(left + width, top + height) > 100.001:
        raise ValueError(
            "is not on the canvas; give left, top, width and height in percent, so that it ends by 100 each way"
        )
    return box


def _as_keyword(value: object) -> object:
    """Read "Top Left" or "top_left" as "top-left", and "centre" as "center"."""
    if not isinstance(value, str):
        return value
    return "-".join(value.lower().replace("centre", "center").replace("_", " ").split())


Percent = Annotated[float, Field(ge=0, le=100)]
Offset = Annotated[float, Field(ge=-100, le=100)]
Resize = Annotated[float, Field(ge=5, le=500)]
PercentBox = Annotated[tuple[float, ...], CommaList, AfterValidator(_on_the_canvas)]
Align = Annotated[Literal["left", "center", "right"], BeforeValidator(_as_keyword)]
Position = Annotated[
    Literal["center", "left", "right", "top", "bottom", "top-left", "top-right", "bottom-left", "bottom-right"],
    BeforeValidator(_as_keyword),
]


class SlotOptions(Table):
    box: PercentBox | None = Field(
        default=None, description="Left, top, width and height, in percent. Default: arranged for the canvas's shape."
    )
    offset: Annotated[tuple[Offset, Offset], CommaList] | None = Field(
        default=None, description="How far it is moved right and down, in percent of the canvas. Nothing else moves."
    )
    resize: Annotated[tuple[Resize, Resize], CommaList] | None = Field(
        default=None, description="Its width and height, in percent of what they would be. Nothing else changes."
    )


class PhotoOptions(SlotOptions):
    shape: Annotated[Literal["circle", "rounded", "square"], AnyCase] | None = Field(
        default=None, description="What it is cut to. Default: the style's."
    )
    fit: Annotated[Literal["cover", "contain"], AnyCase] = Field(
        default="cover", description="Whether it is cropped to fill its slot, or shown whole within it."
    )
    focus: Annotated[tuple[Percent, Percent], CommaList] | None = Field(
        default=None, description="The point to keep in the middle, in percent of the picture. Default: its faces."
    )


class WordsOptions(SlotOptions):
    color: ColourValue | None = Field(default=None, description="Default: one with a contrast of 4.5:1 or more.")
    font: Fonts = Field(default=(), description="Its own font or stack. Default: the job's.")
    size: float | None = Field(default=None, ge=1, le=4000, description="The largest that it is set, in pixels.")
    align: Align | None = Field(default=None, description="Default: the layout's.")


class ButtonOptions(WordsOptions):
    fill: ColourValue | None = Field(default=None, description="The shape's colour. Default: one of the brand's.")
    shape: Annotated[Literal["pill", "rounded", "square"], AnyCase] | None = Field(
        default=None, description="Its corners. Default: the style's."
    )


class LayoutOptions(Table):
    align: Align | None = Field(default=None, description="Of the words and the artwork. Default: suits the shape.")
    scale: float = Field(default=1, ge=0.05, le=2, description="The artwork, against its default size.")
    position: Position = Field(default="center", description="Where the artwork stands when it is alone.")
    safe_area: PercentBox | None = Field(
        default=None, description="The box, in percent, within which slots are arranged. Default: the canvas."
    )
    border: bool | None = Field(
        default=None, description="Draw a hairline round the page. Default: for an ad whose page is one colour."
    )
    shade: bool = Field(default=True, description="Shade a gradient or photo where words could not be read on it.")
    artwork: SlotOptions = Field(default_factory=SlotOptions.model_construct, description="Where the scene plays.")
    number: WordsOptions = Field(default_factory=WordsOptions.model_construct, description="The figure that leads.")
    headline: WordsOptions = Field(default_factory=WordsOptions.model_construct, description="The large, still words.")
    caption: WordsOptions = Field(default_factory=WordsOptions.model_construct, description="The small, still words.")
    button: ButtonOptions = Field(default_factory=ButtonOptions.model_construct, description="The call to action.")
    photo: PhotoOptions = Field(default_factory=PhotoOptions.model_construct, description="The still picture.")

    @property
    def boxes(self) -> dict[str, tuple[float, ...]]:
        return {slot: box for slot in SLOTS if (box := getattr(self, slot).box)}

    @property
    def fonts(self) -> dict[str, tuple[str, ...]]:
        """The slots' own stacks, by their full keys."""
        return {font_key(slot): stack for slot in WORD_SLOTS if (stack := getattr(self, slot).font)}


def font_key(slot: str) -> str:
    return f"layout.{slot}.font"


def style_font_key(slot: str, key: str = "font") -> str:
    return f"style.{slot}.{key}"


def font_for(slot: str, assets: Mapping[str, Asset]) -> Asset | None:
    """Return the font of a slot of words: its own, or else the job's, or else the style's."""
    return assets.get(font_key(slot)) or assets.get("font") or assets.get(style_font_key(slot))

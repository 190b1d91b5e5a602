"""What a job puts on its page. Each element owns its asset, and knows the room that it needs."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from iorender.config.job import Job
from iorender.config.settings import WORD_SLOTS
from iorender.config.slots import font_for, style_font_key
from iorender.core.assets import Asset
from iorender.core.colour import PAPER
from iorender.layout.slots import CAPITAL, DESCENT, Wrap

# These load their libraries only for a job that has them.
if TYPE_CHECKING:
    from iorender.artwork.logo import Logo
    from iorender.artwork.text.wrap import Wording
    from iorender.config.style import Type

IO_LOGO_ASPECT, SCENERY_ASPECT = 1.45, 1.3
WIDEST_ICON = 1.9
# The least width over height of a strip too low for a lockup's name, or for a number over its headline.
LOW_STRIP = 4.6
# Room for words that vary down a batch, as widths in ems, lines and scores. A part of a line is for a long name.
USUAL_WORDS = {
    "number": ((3.4, 1, 1),),
    "headline": ((18, 1, 1), (7.4, 1.8, 1), (4.8, 3, 0.7)),
    "caption": ((27, 1, 1), (18, 2.4, 1), (13, 3, 1), (9, 4, 1)),
    "button": ((4.7, 1, 1),),
}
MOST_LINES = {"button": 2, "number": 1}
LONE_WEIGHT = 700
# The height of a window's title bar, against the side of a square as large as its screenshot.
TITLE_BAR = 0.075
TURNED_ARROWS = str.maketrans("←→↖↗↘↙", "→←↗↖↙↘")
# Only between letters is a keyboard's mark sure to be an apostrophe, rather than a quote or feet.
TYPED_APOSTROPHE, APOSTROPHE = re.compile(r"(?<=[^\W\d])'(?=[^\W\d])"), "\N{RIGHT SINGLE QUOTATION MARK}"


@dataclass(frozen=True)
class ArtworkElement:
    """What the scene plays with: a logo, moving text, or both, and any scenery."""

    aspect: float
    logo: "Logo | None" = None
    """The logo, if there is no text or scenery with it."""
    has_scenery: bool = False
    shown: "Logo | None" = None
    """The logo, whatever else is with it."""
    is_symbol: bool = False
    """Whether the logo is only the symbol of the job's."""

    @property
    def optical_size(self) -> float:
        return self.logo.optical_size if self.logo else 1

    @property
    def logo_count(self) -> int:
        return len(self.shown.logos) if self.shown else 0

    @property
    def symbol(self) -> "Logo | None":
        from iorender.artwork.symbol import symbol_of

        return symbol_of(self.logo) if self.logo and self.logo_count == 1 else None

    def as_symbol(self) -> "ArtworkElement":
        symbol = self.symbol
        return ArtworkElement(symbol.aspect, symbol, False, symbol, symbol is not self.logo) if symbol else self


@dataclass(frozen=True)
class PhotoElement:
    asset: Asset | None
    """None where it is given but empty, as in a card's empty cell."""
    aspect: float | None
    """Its width over its height, or None if it takes its box's shape."""
    is_screenshot: bool = False


@dataclass(frozen=True)
class WordsElement:
    slot: str
    wording: "Wording | None"
    """None for an empty cell of a batch, which keeps its place."""
    leading: float
    varies: bool = False
    """Whether it varies down a batch, so that the page is laid out for usual words instead."""
    emphasises_last_line: bool = False

    @cached_property
    def wraps(self) -> list[Wrap]:
        """The ways to break its own words, in the order of `wording.phrased_blocks`."""
        blocks = self.wording.phrased_blocks if self.wording else []
        return [self._wrap(block.rough_width, len(block.lines), block.break_score) for block in blocks]

    @cached_property
    def planned_wraps(self) -> list[Wrap]:
        """The ways to break words that the layout plans for: typical ones in a batch, or else its own."""
        if self.varies or not self.wraps:
            return [self._wrap(*usual) for usual in USUAL_WORDS[self.slot]]
        most = max(MOST_LINES.get(self.slot, len(self.wraps) + self.wraps[-1].lines), self.wraps[0].lines)
        return [wrap for wrap in self.wraps if wrap.lines <= most]

    def _wrap(self, width: float, lines: float, break_score: float) -> Wrap:
        return Wrap(width, CAPITAL + DESCENT + self.leading * (lines - 1), int(lines), break_score)


Element = ArtworkElement | PhotoElement | WordsElement


def elements_of(job: Job, logo: "Logo | None") -> dict[str, Element]:
    """Return the job's elements by their slots."""
    options, elements = job.options, dict[str, Element]()
    if options.has_artwork or not job.only_moves_artwork:
        elements["artwork"] = artwork_element(job, logo)
    # Partners stand together once, so none of them signs the page as well.
    is_signed = job.shot is None or job.shot.is_signed
    if logo and job.style and is_signed and len(logo.logos) == 1 and not (options.text or "").strip():
        elements["logo"] = ArtworkElement(logo.aspect, logo)
    if screenshot := job.assets.get("screenshot"):
        elements["photo"] = PhotoElement(screenshot, window_aspect(job, screenshot), is_screenshot=True)
    elif options.photo or (options.photo == "" and (options.headline or job.in_series)):
        elements["photo"] = PhotoElement(job.assets.get("photo"), _photo_aspect(job))
    for slot in WORD_SLOTS:
        text = options.still_words.get(slot)
        if text or (job.in_series and options.has_content and getattr(options, slot) is not None):
            # A caption with only artwork is a line of the artwork's, rather than of the style's page.
            type = getattr(job.style, slot) if options.has_content or "artwork" not in elements else None
            element = words_element(job, slot, text, type)
            elements[slot] = replace(element, varies=job.in_series and options.has_content and slot != "button")
    return elements


def _photo_aspect(job: Job) -> float | None:
    table = job.options.layout.photo
    if table.shape == "circle":
        return 1
    # Down a batch, the slot must not move with the picture's shape.
    if table.fit == "cover" or job.in_series or "photo" not in job.assets:
        return None
    from iorender.artwork.cover import aspect_of

    return aspect_of(job.assets["photo"], job.assets.get("font"))


def window_aspect(job: Job, screenshot: Asset) -> float:
    from iorender.artwork.cover import aspect_of

    aspect = aspect_of(screenshot, job.assets.get("font"))
    return float(aspect / (1 + TITLE_BAR * aspect**0.5))


def artwork_element(job: Job, logo: "Logo | None") -> ArtworkElement:
    text, size = (job.options.text or "").strip(), job.options.size
    if job.scene.load().has_scenery:
        return ArtworkElement(SCENERY_ASPECT, has_scenery=True, shown=logo)
    if not (text and job.style):
        return ArtworkElement(logo.aspect if logo else IO_LOGO_ASPECT, None if text else logo, shown=logo)
    from iorender.artwork.lockup import Artwork

    # Moving text wraps to its room, which is wider than the page, as other words share that.
    width, height = Artwork(logo, text, job.assets.get("font"), (), PAPER).arrange(2 * size.width / size.height).extent
    return ArtworkElement(float(width / height), shown=logo)


def words_element(job: Job, slot: str, text: str | None, type: "Type | None") -> WordsElement:
    from iorender.artwork.text.direction import reads_right_to_left
    from iorender.artwork.text.emphasis import last_word
    from iorender.artwork.text.font import load_font
    from iorender.artwork.text.wrap import LINE_HEIGHT, Wording

    weight, leading, tracking = (type.weight, type.leading, type.tracking) if type else (LONE_WEIGHT, LINE_HEIGHT, 0)
    if not text:
        return WordsElement(slot, None, leading)
    face = load_font(font_for(slot, job.assets), weight)
    if face.typeface_for(APOSTROPHE) is face.typeface_for("'"):
        text = TYPED_APOSTROPHE.sub(APOSTROPHE, text)
    if type is None:
        return WordsElement(slot, Wording(text, face, leading, tracking), leading)
    text = (text.upper() if type.uppercase else text).strip()
    given = job.options.emphasis if slot == "headline" else None
    if given is None:
        emphasis = "" if type.emphasis == "none" else last_word(text)
    else:
        emphasis = "" if given.lower() == "none" else given
    # The style's italic suits only the style's font.
    is_own_font = font_for(slot, job.assets) is job.assets.get(style_font_key(slot))
    italic = job.assets.get(style_font_key(slot, "emphasis_font")) if is_own_font else None
    prefix, suffix = (
        each.translate(TURNED_ARROWS) if reads_right_to_left(text) else each for each in (type.prefix, type.suffix)
    )
    emphasis_face = load_font(italic, weight) if italic else None
    wording = Wording(prefix + text + suffix, face, leading, tracking, emphasis, emphasis_face)
    return WordsElement(slot, wording, leading, emphasises_last_line=given is None and type.emphasis == "last-line")

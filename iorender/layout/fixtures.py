"""What stands still round a scene, drawn: the photo, the words and the button."""

from collections.abc import Sequence

import numpy as np

from iorender.artwork.text.clusters import draw_clusters
from iorender.artwork.text.initials import initials
from iorender.artwork.visibility import Page
from iorender.config.job import Job
from iorender.core.colour import WHITE, Colour
from iorender.core.frame import Frame, Pixels
from iorender.core.geometry import Box
from iorender.core.images import painted, stacked
from iorender.core.nodes import Image, Path
from iorender.core.paths import rounded_box
from iorender.layout.brand import logo_of
from iorender.layout.composition import wording_of
from iorender.layout.inks import CONTRAST, USUAL_FILL, button_fill, ink_for, label_on, monogram_colours, quieter
from iorender.layout.layout import Layout
from iorender.layout.slots import CAPITAL, Slot
from iorender.layout.words import Words, set_words

# Corner radii, as shares of the shorter side.
PHOTO_CORNERS = {"circle": 0.5, "rounded": 0.07, "square": 0}
BUTTON_CORNERS = {"pill": 0.5, "rounded": 0.2, "square": 0}
# Round two lines, a pill looks like a blob.
FOLDED_CORNERS = 0.26
# Below this, words in a colour of the user's are probably a mistake.
FAINTEST_CHOSEN = 1.5
BLURRY = 2.5
# A face of this share of a circle leaves no room for hair and shoulders.
CROWDING_FACE = 0.56
# A photo gets a ring if this share of its rim has less than this contrast with the page.
LOST_RIM, RIM_CONTRAST = 0.04, 1.2
# The ring's width as a share of the photo's, and how far its colour is from the page's towards the words'.
RING_WIDTH, RING_SHADE = 0.007, 0.22


class Fixtures:
    def __init__(self, job: Job, layout: Layout, lowest: int, background: Colour, pass_ink: Colour | None) -> None:
        """`lowest` is the last row that the scene reaches, and `pass_ink` that of a pass which has one for words."""
        self._job, self._canvas, options, table = job, layout.canvas, job.options, job.options.layout
        self.words, scheme = layout.composition.words_under(lowest), layout.scheme
        if layout.backdrop and layout.composition.caption:
            from iorender.layout.scheme import scheme_for

            # A lone caption finds its place late, and so only here gets the scrim that it may need.
            scheme = scheme_for(job, layout.backdrop, self.words, None)
        self.backdrop = scheme.backdrop if scheme else layout.backdrop
        self._page = options.matte if options.matte and background.alpha < 128 else background
        logo = layout.whole_logo
        own = logo.main_colours if logo and not logo.takes_colour and layout.composition.caption is None else ()
        ink = next(iter(scheme.inks.values()), None) if scheme else pass_ink
        ink = ink or ink_for([self._page], own)
        if own == (WHITE,) and Page((self._page,)).is_near_black and (given_logo := logo_of(job, "logo")):
            # A colour too dim for the logo's lines may still fill a button, and keep the brand on the page.
            own += given_logo.main_colours

        def fill_at(box: Box, label: Colour | None) -> Colour:
            page = scheme.page.colours if scheme and scheme.page else self._behind(box)
            given = [pass_ink] if pass_ink else options.colors or [USUAL_FILL] * (logo is None)
            return button_fill(given, own, page, ink, label)

        self.inks: dict[str, Colour] = {}
        self.fill: Colour | None = None
        """The button's."""
        self.notices: list[str] = []
        for words in self.words:
            chosen, usual = getattr(table, words.slot).color, scheme.inks.get(words.slot, ink) if scheme else ink
            if words.shape:
                self.fill = table.button.fill or fill_at(words.room, chosen)
                usual = label_on(self.fill, ink)
            elif words.slot == "caption" and options.headline is not None and not scheme:
                usual = quieter(ink, self._page)
            self.inks[words.slot] = chosen or usual
            self._check(words, FAINTEST_CHOSEN if chosen else 0 if table.shade else CONTRAST)
        self.lettering = [self._drawn(words) for words in self.words]
        self.exact_colours = [colour for colour in (*self.inks.values(), self.fill) if colour and colour.alpha == 255]
        self.photo: Image | None = None
        if slot := layout.composition.photo:
            self.photo = self._photo(slot, fill_at(slot.box, None), ink)

    def _behind(self, box: Box) -> Sequence[Colour]:
        return self.backdrop.colours_behind(box) if self.backdrop else (self._page,)

    def _check(self, words: Words, least: float) -> None:
        page = [self.fill] if words.shape and self.fill else self._behind(words.box)
        contrast = sorted(self.inks[words.slot].contrast(colour) for colour in page)[len(page) // 10]
        if contrast < least and page[0].alpha == 255:
            self.notices.append(f"the {words.slot} has a contrast of only {contrast:.1f}:1 with what is behind it")

    def _drawn(self, words: Words) -> Image:
        corners = BUTTON_CORNERS[self._job.options.layout.button.shape]
        box, corners = words.shape, min(corners, FOLDED_CORNERS) if words.is_folded else corners
        shape = [Path(rounded_box(box, corners * box.height), self.fill)] if box and self.fill else []
        return stacked([painted(shape, self._canvas), self._letters(words, self.inks[words.slot])])

    def _letters(self, words: Words, ink: Colour) -> Image:
        return draw_clusters(words.clusters, [ink] * len(words.clusters), words.em, words.origin, self._canvas)

    def _photo(self, slot: Slot, accent: Colour, ink: Colour) -> Image | None:
        """Where it is given but empty, as in a card's empty cell, the headline's initials stand in for it."""
        job, box, table = self._job, slot.box, self._job.options.layout.photo
        side, (fill, letters) = min(box.size), monogram_colours(self._page._replace(alpha=255), accent, ink)
        if table.shape == "circle":
            left, top = box.left + (box.width - side) // 2, box.top + (box.height - side) // 2
            box = Box(left, top, left + side, top + side)
        plate = painted([Path(rounded_box(box, side * PHOTO_CORNERS[table.shape]), fill)], self._canvas)
        if asset := job.assets.get("photo"):
            from iorender.artwork.cover import covering, enlargement

            if (times := enlargement(asset, box.size)) > BLURRY:
                self.notices.append(f"{asset.name} is enlarged {times:.0f} times, and will look soft; use a larger one")
            focus = table.focus and (table.focus[0] / 100, table.focus[1] / 100)
            pixels, face = covering(asset, job.assets.get("font"), box.size, focus, close_up=table.shape == "circle")
            if face > CROWDING_FACE:
                self.notices.append(
                    f"{asset.name} is cropped close for a circle; use one with more room round the head"
                )
            cut = (pixels * plate.frame.crop(box)[..., 3:].astype(np.uint16) + 127) // 255
            photo = Image(Frame.placed(self._canvas, box[:2], cut.astype(np.uint8)), reason="the layout has a photo")
            ring = self._ring(pixels, box, side * PHOTO_CORNERS[table.shape], ink)
            return stacked([photo, ring]) if ring else photo

        if not (monogram_text := initials(job.options.headline or "")):
            return None
        self.exact_colours.append(fill)
        monogram = Slot(box.grown(-side // 6), em=0.23 * side / CAPITAL)
        words = set_words("headline", wording_of(job, "headline", monogram_text), monogram)
        return stacked([plate, self._letters(words, letters)])

    def _ring(self, photo: Pixels, box: Box, radius: float, ink: Colour) -> Image | None:
        """A faint line just inside a photo's edge, if some of that edge would melt into the page."""
        behind, width = self._behind(box), max(1, round(RING_WIDTH * min(box.size)))
        page, half = behind[len(behind) // 2], np.array(box.size) / 2
        turns = np.linspace(0, 2 * np.pi, 96, endpoint=False)
        ways = np.column_stack([np.cos(turns), np.sin(turns)])
        if radius < half.min():
            ways /= np.abs(ways).max(axis=1, keepdims=True)
        columns, rows = (half + 0.97 * (half - 0.5) * ways).astype(int).T
        rim = [Colour(*pixel) for pixel in photo[rows, columns].tolist()]
        lost = sum(colour.alpha == 255 and colour.contrast(page) < RIM_CONTRAST for colour in rim)
        # The cards of a batch must be alike.
        is_in_set = self._job.in_series and all(colour.alpha == 255 for colour in rim)
        if page.alpha < 255 or not (is_in_set or lost >= LOST_RIM * len(rim)):
            return None
        inner = box._replace(right=box.right - width, bottom=box.bottom - width)
        line = rounded_box(inner, max(0, radius - width / 2)) + width / 2
        return painted([Path(line, page.mixed(ink, RING_SHADE), width)], self._canvas)

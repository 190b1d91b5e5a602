"""What each pixel becomes in ascii: which ink, and how much of it."""

from dataclasses import replace

import numpy as np

from iorender.core.colour import BLACK, WHITE, Colour
from iorender.core.colour_arrays import distinct_colours, luma, solid_colours
from iorender.core.frame import OPAQUE, Floats, Frame, PackedPixels, Plane, as_uint32, channels
from iorender.core.palette import distances, nearest, pack, unpack
from iorender.effects.analysis import Analysis
from iorender.effects.borders import Borders
from iorender.effects.knockouts import has_two_whites, knocked_out
from iorender.effects.roles import artwork_in, prop_in
from iorender.effects.tones import faces, seams, tones

COLOURS, SPARE_COLOURS = 12, 4
# In one ink, colours this close are one.
ALIKE = 28
# Beside artwork: the scenery's highest tone, and the share of ink in its colour, the rest being background.
SCENERY_TONE, SCENERY_STRENGTH = 0.72, 0.68
LEAST_CONTRAST, LEAST_CONTRAST_ON_LIGHT, LEAST_CONTRAST_OF_GROUND = 4.5, 2.2, 3.0
# The contrast given to ink that would be lost on a dark background.
REVERSED_GREY, REVERSED_HUE = 14.0, 7.0
# Colours are looked up by the top five bits of each channel.
_FIVE_BITS = np.arange(32) * 255 // 31
_EVERY_COLOUR = (_FIVE_BITS[:, None, None] << 16 | _FIVE_BITS[:, None] << 8 | _FIVE_BITS).astype(np.uint32).ravel()


class Inking:
    """Gives each pixel an ink and a tone. `inks` are those of the artwork, then the fainter ones of any scenery."""

    def __init__(self, analysis: Analysis, ink: Colour | None, gap: int) -> None:
        """Without an `ink`, each colour is its own. With one, `gap` pixels part colours that would run together."""
        self._gap, self._parted = gap, np.zeros((1, 1), bool)
        self.has_face = False
        self._knocks_out = ink is not None and analysis.has_artwork and has_two_whites(analysis.subject)
        if self._knocks_out:
            analysis = replace(analysis, rest=knocked_out(analysis.rest))
        background, subject = analysis.background, analysis.subject
        # A dozen shades of one ink must not crowd out another.
        own = analysis.artwork_palette(COLOURS if ink else max(COLOURS, len(analysis.exact_colours) + SPARE_COLOURS))
        palette = analysis.with_scenery(own, max(COLOURS, len(own) + COLOURS // 2))
        own = own if len(own) else palette
        if ink is None:
            borders = Borders(subject, palette)
            inks, tone = _own_inks(palette, borders, analysis)
            if analysis.fills_canvas:
                tone = tones(analysis, borders, palette, gap)
            self._ink = nearest(_EVERY_COLOUR, palette).astype(np.uint8)
            self._tone = _tone_table(palette, tone)
            commonest = unpack(palette)[int((borders.areas * tone).argmax())]
            self.main = _legible(commonest, analysis, _least_contrast(commonest, background))
            """The ink for words that go with the artwork."""
        else:
            distinct = own if analysis.fills_canvas else pack(distinct_colours(unpack(own), ALIKE))
            inks, self.main = [ink], ink
            borders = Borders(subject, distinct, analysis.exact_colours)
            tone = tones(analysis, borders, distinct, gap)
            self.has_face = analysis.has_artwork and not analysis.fills_canvas and bool(faces(borders, distinct).any())
            self._tone = _tone_table(distinct, tone)
            self._ink = np.zeros(len(_EVERY_COLOUR), np.uint8)
            if not analysis.fills_canvas and (parted := seams(borders, tone, gap)).any():
                # Entry 0 is for clear pixels and scenery.
                self._parted = np.pad(parted, (1, 0))
                self._entry = nearest(_EVERY_COLOUR, distinct).astype(np.uint8) + 1
        self.inks = [*inks, *(_fainter(colour, analysis) for colour in inks)]
        lightness = luma(channels(_EVERY_COLOUR)) / 255
        self._scenery_tone = np.rint(255 * SCENERY_TONE * (0.7 + 0.3 * lightness)).astype(np.uint8)

    def of(self, frame: Frame) -> tuple[Plane, Plane]:
        """Return, for each pixel of the patch, its index in `inks` and its tone."""
        frame = knocked_out(frame) if self._knocks_out else frame
        packed = as_uint32(frame.patch)
        place = np.flatnonzero(packed)
        colours = packed.ravel()[place]
        edge = np.flatnonzero(colours < OPAQUE)
        alpha = colours[edge] >> 24
        colours[edge] = solid_colours(channels(colours[edge]))
        key = (colours >> 3 & 0x1F | colours >> 6 & 0x3E0 | colours >> 9 & 0x7C00).astype(np.intp)
        ink, tone = self._ink.take(key), self._tone.take(key)
        own = np.ones(len(place), bool)
        if artwork := artwork_in(frame):
            scenery = as_uint32(artwork.crop(frame.box)).ravel()[place] == 0
            own = ~scenery
            ink[scenery] += len(self.inks) // 2
            tone[scenery] = self._scenery_tone.take(key[scenery])
            if alone := prop_in(frame):
                prop = as_uint32(alone.crop(frame.box)).ravel()[place] >> 31 == 1
                ink[prop], tone[prop] = self._ink.take(key[prop]), 255
        tone[edge] = tone[edge] * alpha // 255
        planes = np.zeros((2, packed.size), np.uint8)
        planes[0, place], planes[1, place] = ink, tone
        inks, levels = planes.reshape(2, *packed.shape)
        if self._parted.any():
            entries = np.zeros(packed.size, np.uint8)
            entries[place] = self._entry.take(key) * own
            self._cut_gaps(entries.reshape(packed.shape), levels)
        return inks, levels

    def _cut_gaps(self, entries: Plane, tone: Plane) -> None:
        """Clear the tone along each border between two palette entries that must be parted."""
        gap = self._gap
        for labels, levels in ((entries, tone), (entries.T, tone.T)):
            row, column = np.nonzero(labels[gap:] != labels[:-gap])
            seam = self._parted[labels[row, column], labels[row + gap, column]]
            levels[row[seam] + gap // 2, column[seam]] = 0


def _tone_table(palette: PackedPixels, tone: Floats) -> Plane:
    """Return a tone for every colour, blended from the nearest in the palette so that edges stay smooth."""
    levels = channels(_EVERY_COLOUR)[:, :3].astype(np.float64)
    weights = 1 / (distances(_EVERY_COLOUR, palette) + (levels**2).sum(axis=1)[:, None] + 1) ** 2
    return np.asarray(np.rint(255 * (weights * tone).sum(axis=1) / weights.sum(axis=1)), np.uint8)


def _own_inks(palette: PackedPixels, borders: Borders, analysis: Analysis) -> tuple[list[Colour], Floats]:
    """Return each colour as it can be read on the background, and its tone."""
    background = analysis.background
    colours, tone = unpack(palette), np.ones(len(palette))
    if not analysis.flat_page or analysis.fills_canvas:
        return [_legible(colour, analysis, LEAST_CONTRAST_OF_GROUND) for colour in colours], tone
    contrast = np.array([colour.contrast(background) for colour in colours])
    # A badge must stay duller than the lettering on it.
    brighter = (borders.sharp * (contrast > 2 * contrast[:, None])).sum(axis=1)
    ground = (brighter > 0.2 * borders.outer) & (borders.breadths > analysis.span / 25)
    inks = []
    for index, colour in enumerate(colours):
        least = _least_contrast(colour, background)
        if not borders.exposed[index] and brighter[index] and not ground[index] and least == REVERSED_GREY:
            # Dark lines and letters inside the artwork read best as gaps.
            tone[index] = 0
        elif ground[index]:
            least = min(least, LEAST_CONTRAST_OF_GROUND)
        elif brighter[index] > 0.2 * borders.outer[index] and not borders.exposed[index]:
            least = min(least, REVERSED_HUE)
        inks.append(_legible(colour, analysis, least))
    return inks, tone


def _least_contrast(colour: Colour, background: Colour) -> float:
    """Return the contrast to give a colour: much for a lost grey, as in a reversed logo, and less for a hue."""
    if not background.dark:
        return LEAST_CONTRAST_ON_LIGHT
    if colour.contrast(background) >= LEAST_CONTRAST_OF_GROUND:
        return LEAST_CONTRAST
    return REVERSED_GREY if _is_grey(colour) else REVERSED_HUE


def _is_grey(colour: Colour) -> bool:
    return colour.chroma < 30


def _legible(colour: Colour, analysis: Analysis, contrast: float) -> Colour:
    """Return the colour, made lighter or darker only as far as it needs to show, and keeping its hue."""
    if not analysis.flat_page:
        return colour
    background = analysis.background
    goal = WHITE if background.dark else BLACK
    vivid = colour
    if background.dark and not _is_grey(colour):
        vivid = Colour(*(level * 255 // max(colour[:3]) for level in colour[:3]))
    steps = [start.mixed(end, step / 16) for start, end in ((colour, vivid), (vivid, goal)) for step in range(16)]
    return next((step for step in steps if step.contrast(background) >= contrast), goal)


def _fainter(ink: Colour, analysis: Analysis) -> Colour:
    return analysis.background.mixed(ink, SCENERY_STRENGTH) if analysis.flat_page else ink

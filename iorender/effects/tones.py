"""How much ink each colour gets when artwork is redrawn in one ink."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from iorender.core.frame import Floats, Mask, PackedPixels
from iorender.core.palette import Indices, unpack
from iorender.effects.analysis import EDGE, Analysis
from iorender.effects.borders import UNLIKE, Borders
from iorender.effects.knockouts import WHITE_LEVEL
from iorender.effects.shading import is_skin

# With the usual ramp, these are @, +, : and nothing.
FULL, HALF, LOW, NONE = 1.0, 0.56, 0.26, 0.0
# In a scene without artwork, the darkest colour has this much less ink, which keeps a trace of its shading.
SHADING = 0.2
# Every way of sharing out the tones is tried, for this many of the colours.
MOST_COLOURS = 6
# A border that shows scores 1. This is what it gains if its lighter side has more ink, and what a step in a
# gradient loses.
NATURAL_GAIN, BANDING_COST = 0.25, 2.0
# What a border scores if only a gap shows it.
SEAM_GAIN = 0.35
# What two large areas of unlike colours gain by differing, for each pixel of their side.
MASS_GAIN = 11.0
# What inking all of the artwork gains, where showing all of its borders gains 1.
BRIGHTNESS_GAIN = 0.2
# What each colour loses, on the same scale, if it is a face and not full, or is full beside one.
FACE_GAIN = 1.0
# The shares of the artwork that make a colour a large area, and its body.
LARGE, BODY = 0.12, 0.6


def tones(analysis: Analysis, borders: Borders, palette: PackedPixels, gap: int) -> Floats:
    """Return a tone from 0 to 1 for each colour, chosen to show most of the outline and the inner borders.

    As in a brand's own one-colour logo, black and white alike come out full, and lettering in a badge is cut out.
    """
    lightness = np.sqrt([colour.luminance for colour in unpack(palette)])
    if analysis.background.alpha > 127 and not analysis.background.dark:
        lightness = 1 - lightness
    if not analysis.fills_canvas:
        shading = 0 if analysis.has_artwork else SHADING
        clearest = _clearest_tones(borders, palette, lightness, gap, MASS_GAIN if analysis.has_artwork else 0)
        return clearest * (1 - shading * (1 - _normalised(lightness)))
    if borders.areas.max() < borders.areas.sum() / 2:
        return (_normalised(lightness) + _normalised(lightness.argsort(kind="stable").argsort())) / 2
    # One colour is the backdrop, and the rest are the subject.
    return np.sqrt(_normalised(borders.unlikeness[borders.areas.argmax()]))


def _clearest_tones(borders: Borders, palette: PackedPixels, lightness: Floats, gap: int, mass_gain: float) -> Floats:
    """Score every way of giving four tones to the main colours, and return the best for the whole palette."""
    main = _main_colours(borders)
    # Each lesser colour goes with the main one that it is most like.
    follows = borders.unlikeness[:, main].argmin(axis=1)
    member = (follows[:, None] == np.arange(len(main))).astype(np.intp)
    # Where all its borders are slight, they are all that it has to show.
    strongest = min(UNLIKE, int(borders.unlikeness[borders.sharp > 0.2 * borders.sharp.max()].max(initial=EDGE)))
    worth = borders.sharp * np.minimum(borders.unlikeness, strongest).astype(np.intp)
    sharp, soft = member.T @ worth @ member / strongest, member.T @ borders.soft @ member
    outer, areas = borders.outer @ member, borders.areas @ member

    partable = borders.partable(gap)
    choices = np.array(list(product((FULL, HALF, LOW, NONE), repeat=len(main))))
    colours = unpack(palette[main])
    white = np.array([min(colour[:3]) >= WHITE_LEVEL for colour in colours])
    hued = np.array([colour.chroma > 1.5 * EDGE for colour in colours])
    broad = borders.breadths[main] > 1.2 * gap
    sturdy = borders.breadths[main] > 0.7 * gap
    # The steps of a gradient are one ink, and the borders between them matter little.
    same_ink = (soft > sharp / 4) & hued & hued[:, None]
    same_ink = np.linalg.matrix_power(same_ink, 2) | same_ink
    sharp = np.where(same_ink, sharp / 4, sharp)
    # A broad shape shows in any tone, and a thin one only in a strong one.
    scores = (choices ** np.where(broad, 0.3, 0.7) * outer).sum(axis=1)
    scores += BRIGHTNESS_GAIN * (outer.sum() + sharp.sum() / 2) * (choices * areas).sum(axis=1) / max(1, areas.sum())
    for first, second in zip(*np.triu_indices(len(main), 1), strict=True):
        step = choices[:, first] - choices[:, second]
        natural = np.sign(step) * np.clip(3 * (lightness[main[first]] - lightness[main[second]]), -1, 1)
        scores += sharp[first, second] * np.abs(step) ** 0.7 * (1 + NATURAL_GAIN * natural)
        # Hues that are apart at rest may meet as they move.
        may_meet = sharp[first, second] or (hued & sturdy)[[first, second]].all()
        unlike = borders.unlikeness[main[first], main[second]] > UNLIKE and not same_ink[first, second]
        if may_meet and unlike and not white[[first, second]].any():
            side = np.sqrt(min(areas[first], areas[second]))
            scores += mass_gain * side * np.minimum(np.abs(step), HALF - LOW)
        if partable[main[first], main[second]]:
            scores += sharp[first, second] * SEAM_GAIN * ((step == 0) & (choices[:, first] > NONE))
        scores -= soft[first, second] * np.abs(step) * BANDING_COST
    scores[(choices[:, borders.exposed[main]] == NONE).any(axis=1)] = -np.inf
    # The hues that make the outline must outshine any scenery.
    scores[(choices[:, hued & borders.exposed[main]] < HALF).any(axis=1)] = -np.inf
    # A black card is the ground for what is on it.
    black = np.array([max(colour[:3]) < 1.5 * EDGE for colour in colours])
    card = black & (2 * sharp.sum(axis=1) > outer) & (borders.breadths[main] > borders.skip * areas.sum() ** 0.5 / 40)
    has_card = card.any() and (areas[hued].sum() > 2 * LARGE * areas.sum())
    if has_card:
        scores[(choices[:, card] != LOW).any(axis=1)] = -np.inf
    # Only white is cut out of large areas, and it is never a half tone.
    scores[(choices[:, ~white & (areas > LARGE * areas.sum()) | same_ink.any(axis=1)] == NONE).any(axis=1)] = -np.inf
    scores[np.isin(choices[:, white], (HALF, LOW)).any(axis=1)] = -np.inf
    face = faces(borders, palette)[main]
    if face.any():
        # A face outshines the colours round it.
        scores -= FACE_GAIN * (outer.sum() + sharp.sum()) * ((choices == FULL) != face)[:, ~white].sum(axis=1)
    elif areas.max() > BODY * areas.sum() and not has_card:
        # A figure is no dimmer than its outline.
        scores[choices[:, areas.argmax()] < FULL] = -np.inf
    return np.asarray(choices[np.rint(scores * 16).argmax()][follows])


def faces(borders: Borders, palette: PackedPixels) -> Mask:
    """Return which colours are a large area of skin inside a drawing."""
    skin = np.array([is_skin(colour) for colour in unpack(palette)])
    return np.asarray(skin & ~borders.exposed & (borders.areas > LARGE * borders.areas.sum()))


def _main_colours(borders: Borders) -> Indices:
    """Return the indices of the commonest colour, then of each large one that is least like those before it."""
    main = [borders.areas.argmax()]
    while len(main) < MOST_COLOURS:
        novelty = borders.unlikeness[:, main].min(axis=1) * np.sqrt(borders.areas)
        if not novelty.any():
            break
        main.append(novelty.argmax())
    return np.array(main)


def seams(borders: Borders, tone: Floats, gap: int) -> Mask:
    """Return, for each pair of colours, whether a gap should part them, as they meet in the same tone."""
    return np.asarray(borders.partable(gap) & (np.abs(tone[:, None] - tone) <= SHADING + 0.01) & (tone > NONE))


def _normalised(values: NDArray[np.number]) -> Floats:
    """Return the values scaled to run from 0 to 1, or all 1 if they are equal."""
    levels = values.astype(np.float64)
    return np.asarray((levels - levels.min()) / np.ptp(levels)) if np.ptp(levels) else np.ones(len(levels))

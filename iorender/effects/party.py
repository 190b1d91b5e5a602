"""A rainbow that runs through the artwork."""

from fractions import Fraction
from functools import partial

import cv2
import numpy as np
from pydantic import Field

from iorender.config.values import Table
from iorender.core.colour import Colour
from iorender.core.frame import Frame, Pixels, Plane, as_uint32
from iorender.core.geometry import NOWHERE
from iorender.core.palette import flat_colours
from iorender.effects import rainbow
from iorender.effects.analysis import Analysis
from iorender.effects.edges import BEARABLE_LOSS, Edges
from iorender.effects.effect import Effect
from iorender.effects.ink_uses import InkUses
from iorender.effects.rainbow import CHOICES, COLOURED, GREY, HUES, PAINTED, PHOTO, Hues, Tones
from iorender.effects.recolouring import ColourTable, recoloured, straightened
from iorender.effects.shading import is_skin, main_colour

# Seconds that the poster's colours stay either side of the loop, so that the last frame matches the first.
LINGER = Fraction(1, 50)
# Turns a second, past which only the equiluminant wheel is safe.
BRISK = 1.1
# White or black is a knockout or an outline if this share of its edge meets other ink.
WHITE_BOUND, BLACK_BOUND = 0.25, 0.14
# Artwork is painted if its hue drifts by this many turns in all, along the average row and column of its ink.
PAINTED_DRIFT = 0.03
# In pixels, about the size at which the drift is measured.
STUDY = 48
USUAL_SPREAD = 0.6
# In turns, the range of hues that an artwork's flat colours are spread over, by at most this factor.
LEAST_SPAN, MOST_GAIN = 0.45, 3.5


class PartyOptions(Table):
    speed: float = Field(
        default=0.5, gt=0, le=3, description="Turns of the colour wheel a second, rounded so that the clip loops."
    )
    spread: float | None = Field(
        default=None,
        ge=0,
        le=4,
        description="How many rainbows lie across the artwork. 0 changes all of it together. "
        "Default: 0.6, or 0 if its own gradients run from hue to hue.",
    )


class Party(Effect):
    Options = PartyOptions
    moves = True

    def __init__(self, analysis: Analysis, options: PartyOptions) -> None:
        self.seconds = analysis.seconds
        self.turns = max(1, round(options.speed * self.seconds))
        brisk = self.turns > BRISK * self.seconds
        tones = _fitting_tones(analysis)
        bright = analysis.background.dark and not tones.white
        wheel = rainbow.wheel_through(
            rainbow.EQUILUMINANT if brisk else rainbow.ON_DARK if bright else rainbow.ON_LIGHT
        )
        home = float(rainbow.place_on_wheel(np.array([main_colour(analysis)[:3]], np.float64))[0])
        self.ink_uses = _free_neutrals(analysis, tones)
        uses = (tones, CHOICES[0]) if self.ink_uses else (tones,)
        self.table = ColourTable(
            partial(rainbow.every_shift, wheel, uses, Hues(home, _hue_gain(analysis)), _pale_fills(analysis)),
            2 * HUES * len(uses),
        )

        # An earlier pass may have painted the background in, as `crt` does round its glass. That stays still.
        ring = as_uint32(analysis.rest.crop(analysis.rest.size.box))[[0, -1]]
        self.surround = analysis.background.word if (ring == analysis.background.word).all() else 0

        size, box = analysis.rest.size, analysis.focus.box
        down, across = np.ogrid[: size.height, : size.width]
        along = (2 * (across - box.left) + down - box.top) / max(1, 2 * box.width + box.height)
        usual = 0 if tones == PAINTED else USUAL_SPREAD
        spread = usual if options.spread is None else options.spread
        # The poster runs from blue through pink to gold.
        self.bands = (np.floor((0.9 + (along - 0.5) * spread) * HUES) % HUES).astype(np.uint8)

    def apply(self, frame: Frame, time: Fraction) -> Frame:
        if frame.box.empty:
            return frame
        linger = min(LINGER, self.seconds / 50)
        progress = min(1.0, max(0.0, float((time - linger) / (self.seconds - 2 * linger))))
        shift = -round(progress * self.turns * HUES) % HUES
        variants, packed = self.bands[frame.box.within(NOWHERE)] + shift, as_uint32(frame.patch)
        if self.ink_uses:
            straight = straightened(frame.patch)
            for ink in self.ink_uses:
                variants += ink.free(straight) & 2 * HUES
        inked = (packed != 0) & (packed != self.surround) if self.surround else packed != 0
        patch = recoloured(frame.patch, inked, partial(self.table.look_up, variant=variants[inked][None]))
        return Frame(frame.size, frame.origin, patch)


def _fitting_tones(analysis: Analysis) -> Tones:
    """Return the most colourful tones in which the artwork's edges still show."""
    if analysis.fills_canvas:
        return PHOTO
    if analysis.has_artwork and _hue_drift(analysis.subject) > PAINTED_DRIFT:
        return PAINTED
    edges, middling = Edges(analysis), np.mean(rainbow.ON_LIGHT, axis=0, keepdims=True)

    def loss(tones: Tones) -> float:
        page = analysis.background
        return edges.loss(page, lambda colours: rainbow.in_tones(middling, tones, Hues(0, 1), colours, np.zeros(1))[0])

    # On a light page white is paper, and is left so.
    choices = CHOICES if analysis.background.dark or not analysis.flat_page else CHOICES[1:]
    return min(choices, key=lambda tones: max(loss(tones), BEARABLE_LOSS))


def _hue_gain(analysis: Analysis) -> float:
    """Return the factor that spreads near hues apart, so that their edges stay stronger than the rainbow's bands."""
    vivid = [colour[:3] for colour in analysis.exact_colours if np.ptp(colour[:3]) > COLOURED]
    if len(vivid) < 2:
        return 1
    places = rainbow.place_on_wheel(np.array(vivid, np.float64))
    span = float(np.ptp((places - places[0] + 0.5) % 1))
    return float(np.clip(LEAST_SPAN / max(span, 1e-9), 1, MOST_GAIN))


def _hue_drift(artwork: Frame) -> float:
    """Return the turns of hue that gradients pass through, on average, in a line across the artwork."""
    skip = max(1, min(artwork.box.size) // STUDY)
    pixels = artwork.patch[::skip, ::skip].astype(np.float64)
    places = rainbow.place_on_wheel(pixels[..., :3].reshape(-1, 3)).reshape(pixels.shape[:2])
    vivid = (pixels[..., 3] == 255) & (np.ptp(pixels[..., :3], axis=2) > COLOURED)
    drift = 0.0
    for hues, shown in ((places, vivid), (places.T, vivid.T)):
        steps = (np.diff(hues) + 0.5) % 1 - 0.5
        gentle = shown[:, 1:] & shown[:, :-1] & (np.abs(steps) < 1 / HUES)
        # An edge's blend lasts a pixel or two, and a gradient goes on.
        going_on = gentle[:, 2:] & gentle[:, 1:-1] & gentle[:, :-2]
        sizes = np.abs(steps)
        drift += float((np.minimum(np.minimum(sizes[:, 2:], sizes[:, :-2]), sizes[:, 1:-1]) * going_on).sum())
    return drift / max(1, sum(places.shape))


def _free_neutrals(analysis: Analysis, tones: Tones) -> list[InkUses]:
    """Return a finder for the black, and for the white, that stands free on the page and so takes full colour."""
    if analysis.fills_canvas:
        return []
    artwork, page = analysis.focus, analysis.background
    found = [InkUses(artwork, _black, BLACK_BOUND)] if tones.black else []
    if tones.white and (page.dark or not analysis.flat_page):
        found.append(InkUses(artwork, _white, WHITE_BOUND))
    return [ink for ink in found if ink.any_free]


def _white(straight: Pixels) -> Plane:
    return np.asarray(cv2.inRange(straight, (170, 170, 170, 0), (255,) * 4), np.uint8)


def _black(straight: Pixels) -> Plane:
    return np.asarray(cv2.inRange(straight, (0,) * 4, (110, 110, 110, 255)), np.uint8)


def _pale_fills(analysis: Analysis) -> list[Colour]:
    """Return the skin tones, which keep their colour. Artwork that has no stronger colour has none."""
    flat = () if analysis.fills_canvas else analysis.exact_colours or flat_colours(analysis.subject.patch)
    coloured = [colour for colour in flat if colour.chroma > 2 * GREY]
    skin = [colour for colour in coloured if is_skin(colour)]
    return skin if len(skin) < len(coloured) else []

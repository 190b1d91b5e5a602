"""A glint crosses the artwork, and leaves a sparkle."""

import math
from collections.abc import Sequence
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import Field

from iorender.artwork.figure import Figure
from iorender.config.values import AnyCase, ColourValue, Table
from iorender.core.clock import ease
from iorender.core.colour import WHITE, Colour
from iorender.core.colour_arrays import typical_colour
from iorender.core.cues import Cue
from iorender.core.frame import Floats, unpremultiply
from iorender.core.geometry import Box
from iorender.core.masks import depths
from iorender.core.nodes import Gradient, Group, Node, Path, Transform
from iorender.core.paths import as_rows, lines
from iorender.scenes.figures.order import Strength
from iorender.scenes.figures.placing import limits_of, place_figure
from iorender.scenes.figures.scene import FigureScene

SWEEP_SECONDS, SPARKLE_SECONDS = 1.0, 0.6
SLANT = math.radians(24)
SWELL = 0.05
# White cannot glint on white, so pale artwork is crossed by a darker sheen.
PALE, SHEEN = 200, Colour(112, 120, 134)
# Lit ink keeps this much contrast with the page, and thin lines more. If that leaves little light, it darkens instead.
LEAST_CONTRAST, THIN_CONTRAST, FAINTEST = 1.5, 2.4, 0.33
# Line art has next to no ink thicker than this share of its shorter side.
THIN = 0.065
# Across the glint: a soft band with a bright core, and a thin line ahead of it.
BAND = (0, 0.1, 0.28, 0.52, 0.68, 0.68, 0.52, 0.18, 0)
LINE = (0, 0.7, 0.7, 0)
STAR_ARM = np.array([0.14 + 0.08j, 0.08 + 0.14j, 1j])


class ShineOptions(Table):
    strength: Strength = Field(default=1, description="How broad and bright the glint is.")
    color: ColourValue | None = Field(
        default=None, description="Default: white, or a deeper tone on pale or thin artwork."
    )
    direction: Annotated[Literal["right", "left"], AnyCase] = Field(default="right", description="The way it crosses.")
    sparkle: bool = Field(default=True, description="Leave a twinkle at the far corner.")


class Shine(FigureScene):
    Options = ShineOptions
    pause = 1.0
    key_poses = (0.3, 0.5, 0.75)
    options: ShineOptions

    def place(self, scale: float) -> Figure:
        return place_figure(self.stage, lambda extent: np.full(4, 0.07 * extent.min() + 0.01 * extent.max()), scale)

    def choreograph(self) -> float:
        whole, options, background = self.figure.whole, self.options, self.stage.background
        page = WHITE if background.is_clear else background
        ink = self._ink_near(whole.centre, float(whole.extent.max()))
        self.colour, self.brightness = (options.color, 1.0) if options.color else self._light(ink, page)
        self.way = 1 if options.direction == "right" else -1
        self.heading = np.array([self.way * math.cos(SLANT), math.sin(SLANT)])
        along = ((whole.hull - whole.centre) * self.heading).sum(axis=1)
        self.width = max(0.42 * whole.extent.min(), 0.17 * whole.extent.max(), 1) * options.strength**0.5
        self.span = along.min() - 0.85 * self.width, along.max() + 0.5 * self.width
        self.swell = SWELL * min(1, 2 * whole.extent.min() / whole.extent.max(initial=1)) * min(options.strength, 1.3)

        self.sparkle_at, self.radius, clear = self._sparkle_place()
        own = self._ink_near(self.sparkle_at, 2 * self.radius)
        if clear:
            shown = [colour for colour in (own, ink) if colour.contrast(page) > 1.4] or [SHEEN]
            colour = WHITE if page.contrast(WHITE) > 2 else max(shown, key=lambda colour: max(colour[:3]) > 180)
        else:
            colour = SHEEN if min(own[:3]) > PALE else WHITE
        self.sparkle_colour = options.color or colour
        self.widen_bounds(
            np.array([self.sparkle_at - self.radius, self.sparkle_at + self.radius, whole.low, whole.high]),
            2 + self.swell * whole.extent.max() / 2,
        )
        return SWEEP_SECONDS + (SPARKLE_SECONDS - 0.32) * options.sparkle

    def _sparkle_place(self) -> tuple[Floats, float, bool]:
        """Return the sparkle's centre and radius, near the glint's exit, and whether it is clear of ink.

        Across an edge it would look like damage. So it stands just outside, or if there is no room, well inside.
        """
        whole, (low, high) = self.figure.whole, limits_of(self.stage)
        corner = whole.hull[
            ((whole.hull - whole.centre) / whole.extent.clip(1) * (self.way, -1.2)).sum(axis=1).argmax()
        ]
        wanted = float(min(max(0.15 * whole.extent.min(), 0.085 * min(self.stage.size)), *(high - low) / 2))
        box = Box.around(*(corner - 3 * wanted), *(corner + 3 * wanted))
        inked = self.figure.picture.crop(box)[..., 3] > 60
        places = np.indices(inked.shape)[::-1].transpose(1, 2, 0) + np.array(box[:2]) + 0.5
        margins = np.minimum(places - low, high - places).min(axis=2)
        for clear in (True, False):
            gaps = cv2.distanceTransform((inked != clear).view(np.uint8), cv2.DIST_L1, 3)
            radii = np.minimum(np.minimum(gaps / 1.2, margins), wanted)
            best = np.unravel_index((radii - 0.25 * np.linalg.norm(places - corner, axis=2)).argmax(), radii.shape)
            if radii[best] > 0.55 * wanted:
                return places[best], float(radii[best]), clear
        return corner.clip(low + wanted, high - wanted), wanted, True

    def _ink_near(self, place: Floats, reach: float) -> Colour:
        """Return the typical colour of the ink near a place. White counts only if there is little else."""
        pixels = self.figure.picture.within(Box.around(*(place - reach), *(place + reach))).patch.reshape(-1, 4)
        solid = unpremultiply(pixels[pixels[:, 3] > 0.7 * pixels[:, 3].max(initial=0)])
        coloured = solid[solid[:, :3].min(axis=1, initial=255) <= PALE]
        return typical_colour(coloured if len(coloured) > 0.15 * len(solid) else solid) if len(solid) else WHITE

    def _light(self, ink: Colour, page: Colour) -> tuple[Colour, float]:
        """The glint's colour, and the share of its full strength that does not rub the ink out."""
        if min(ink[:3]) > PALE:
            return SHEEN, 1
        solid = self.figure.whole.solid
        thin = np.count_nonzero(depths(solid > 0) - 1 > THIN * min(solid.shape) / 2) < 0.05 * solid.sum()
        least = min(THIN_CONTRAST if thin else LEAST_CONTRAST, ink.contrast(page) if page.dark else math.inf)
        for opacity in np.linspace(max(BAND), FAINTEST, 8).tolist():
            if ink.mixed(WHITE, opacity).contrast(page) >= least:
                return WHITE, opacity / max(BAND)
        deeper = Colour(*(round(190 * (level / 255) ** 2.5) for level in ink[:3]))
        return (deeper, 1) if thin else (WHITE, 0.5 / max(BAND))

    def moving(self, time: float) -> Sequence[Node]:
        whole = self.figure.whole
        middle = self.points(time)[0]
        glint = [
            self._band(middle, self.width, BAND),
            self._band(middle + self.heading * 0.68 * self.width, 0.17 * self.width, LINE),
        ]
        swell = 1 + self.swell * math.sin(math.pi * ease(time / self.length)) ** 2
        lit = [whole.node, Group(glint, clip=whole.node, id="glint")]
        return [Group(lit, Transform.scale(swell).about(*whole.centre)), Group(self._sparkle(time), id="sparkle")]

    def _sparkle(self, time: float) -> list[Path]:
        age = (time - self.length) / SPARKLE_SECONDS + 1
        if not self.options.sparkle or age <= 0:
            return []
        size = self.radius * math.sin(math.pi * age**0.7) ** 1.5
        arms = np.concatenate([[1], *(STAR_ARM * 1j**turn for turn in range(4))])
        star = Path(as_rows(arms), self.sparkle_colour, id="star")
        return [star.placed(size, self.sparkle_at, self.way * (age - 0.4) * 1.3)]

    def points(self, time: float) -> Floats:
        """The middle of the glint."""
        # Gentler than a full ease, or most of the time would be spent off the artwork.
        progress = min(1, time / SWEEP_SECONDS)
        start, end = self.span
        return np.array(
            [self.figure.whole.centre + self.heading * (start + (end - start) * (progress + ease(progress)) / 2)]
        )

    def sounds(self) -> list[Cue]:
        chime = Cue(self.length - SPARKLE_SECONDS + 0.08, "chime", pan=self.pan(self.sparkle_at[0]))
        return [Cue(0.15, "whoosh", 0.5, 7), chime]

    def _band(self, middle: Floats, width: float, opacities: Sequence[float]) -> Path:
        across = self.heading * width / 2
        along = self.heading[::-1] * (1, -1) * (self.figure.whole.extent[1] + 0.5 * self.figure.whole.extent[0] + width)
        brightness = self.brightness * self.options.strength**0.5
        colours = [self.colour.faded(min(1, opacity * brightness)) for opacity in opacities]
        corners = middle + np.array([-across - along, across - along, across + along, along - across])
        return Path(lines(corners), Gradient(middle - across, middle + across, colours))

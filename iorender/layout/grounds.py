"""The colours of a style's page and plates, chosen so that the logo shows on them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from iorender.artwork.visibility import Page
from iorender.config.job import Job
from iorender.core.colour import Colour, ink_on
from iorender.core.geometry import Box
from iorender.core.oklab import distance
from iorender.layout.boxes import in_pixels
from iorender.layout.composition import Composition
from iorender.layout.elements import ArtworkElement
from iorender.layout.inks import palette_of
from iorender.layout.palette import Swatches
from iorender.layout.prominence import is_of_one_colour, stands_out
from iorender.layout.slots import Slot, plate_under

if TYPE_CHECKING:
    from iorender.artwork.logo import Logo

# A box that covers this share of the canvas is part of the page.
WHOLE_PAGE = 0.9
# In OKLab, a plate this near a dark page would not be seen.
LIKE_THE_PAGE = 0.12
# The margin and corners of the plate behind words on a clear page, against the side of a square as large as that.
MARGIN, RADIUS = 0.04, 0.022


def page_of(job: Job, composition: Composition) -> Colour | None:
    """Return the style's page, or None if it leaves that to suit the logo."""
    if not (job.style and job.style.background):
        return None
    return _ground_colour(job, job.style.background, composition)


def with_fills(job: Job, composition: Composition, is_clear: bool) -> Composition:
    """Return the composition with its plates' colours chosen. On a clear canvas, the page becomes a plate."""
    plates, canvas = list(composition.plates), job.options.size
    if is_clear:
        area = WHOLE_PAGE * canvas.width * canvas.height
        plates = [
            each
            for each in plates
            if not (each.style and each.style.is_backdrop) and each.box.width * each.box.height < area
        ]
    stage, page = plate_under(composition.artwork.box, plates), page_of(job, composition)
    for index, plate in enumerate(plates):
        if plate.style and plate.style.fill:
            is_framed = any(each.box.contains(plate.box) for each in plates[:index])
            fill = _ground_colour(
                job, plate.style.fill, composition if plate is stage else None, None if is_framed else page
            )
            plates[index] = replace(plate, fill=fill)
    if is_clear and page and (card := _card(job, composition, plates)):
        plates.insert(0, replace(card, fill=page))
    return replace(composition, plates=tuple(plates))


def _card(job: Job, composition: Composition, plates: Sequence[Slot]) -> Slot | None:
    """Return a plate for the words and logo that stand on no other, or None if there are none."""
    canvas, artwork = job.options.size, composition.artwork
    boxes = [words.box for words in composition.words] + [slot.box for slot in (composition.logo,) if slot]
    if artwork.style and not artwork.style.bleed and not plate_under(artwork.box, plates):
        boxes.append(artwork.box.grown(-round(min(artwork.inset, artwork.size / 4))))
    if not (loose := [box for box in boxes if plate_under(box, plates) is None]):
        return None
    box, area = reduce(Box.union, loose), job.options.layout.safe_area
    margin, radius = round(MARGIN * canvas.mean_side), RADIUS * canvas.mean_side
    if area and (parts := [plate.box for plate in plates if min(plate.box.size) > margin]):
        # A lower third is one card, of which the style's own plates and patterns are the edge.
        within = in_pixels(area, canvas)
        box, radius = reduce(Box.union, parts, within.union(box.grown(margin // 2))), 0
    else:
        # It takes in the rules and plates among the words, rather than cut through them.
        among = (plate.box for plate in plates if plate.fill and not plate.box.intersection(box.grown(margin)).empty)
        box = reduce(Box.union, among, box).grown(margin)
    box = box.intersection(canvas.box)
    return Slot(box, radii=(radius / min(box.size),) * 4)


def _ground_colour(job: Job, swatches: Swatches, composition: Composition | None, page: Colour | None = None) -> Colour:
    """Return the first colour, unlike `page`, on which the artwork stands out, or else shows."""
    palette, element = palette_of(job), composition and composition.elements.get("artwork")
    choices = [palette.colours([swatch])[0] for swatch in swatches]
    choices = [each for each in choices if not (page and page.dark and distance(each, page) < LIKE_THE_PAGE)] or choices
    if len(choices) == 1 or not isinstance(element, ArtworkElement) or (shown := element.shown) is None:
        return choices[0]
    from iorender.artwork.ladder import shows_on

    look = composition and composition.artwork.style

    def merit(logo: "Logo", colour: Colour) -> tuple[bool, bool]:
        if colour.dark and "logo_on_dark" in job.assets and logo.asset == job.assets.get("logo"):
            return True, True
        if look and look.one_color and is_of_one_colour(job, logo):
            return True, True
        inked = logo.in_ink(ink_on(colour))
        shows = shows_on(inked, Page((colour,)))
        return shows, shows and stands_out(inked, colour)

    def total_merit(colour: Colour) -> list[int]:
        return [sum(each) for each in zip(*(merit(logo, colour) for logo in shown.logos), strict=True)]

    return max(choices, key=total_merit)

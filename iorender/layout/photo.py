"""The photo, cut to its shape, or the initials that stand in for it."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from iorender.artwork.text.initials import initials
from iorender.config.job import Job
from iorender.core.assets import Asset
from iorender.core.colour import WHITE, Colour
from iorender.core.frame import Pixels
from iorender.core.geometry import Box, Size
from iorender.core.nodes import Group, Image, Node
from iorender.core.rims import rim_of
from iorender.layout.elements import PhotoElement, words_element
from iorender.layout.inks import USUAL_INKS, Inks, box_border_colour
from iorender.layout.lettering import Lettering
from iorender.layout.palette import Palette
from iorender.layout.plates import cut_to_slot, plate_nodes
from iorender.layout.slots import CAPITAL, Slot
from iorender.layout.words import set_words

# Corner radii, as shares of the shorter side.
CORNERS = {"circle": 0.5, "rounded": 0.07, "square": 0}
CONTAINED_CORNERS = 0.025
BLURRY = 2.5
# The luminance of a page that a tint suits.
PALE = 0.7
# A face of this share of a circle leaves no room for hair and shoulders.
CROWDING_FACE = 0.56
# A photo gets a ring if this share of its rim has less than this contrast with the page.
LOST_RIM, RIM_CONTRAST = 0.04, 1.2
# The ring's width as a share of the photo's, and how far its colour is from the page's towards the words'.
RING_WIDTH, RING_SHADE = 0.007, 0.22
# The initials' height against the photo's, and how far their plate's colour is from the page's towards the brand's.
INITIALS_HEIGHT, PLATE_SHADE = 0.23, 0.25


class Photo(NamedTuple):
    node: Node
    exact_colours: tuple[Colour, ...] = ()
    notices: tuple[str, ...] = ()


def photo_of(job: Job, element: PhotoElement, slot: Slot, palette: Palette, page: Colour) -> Photo | None:
    table, box, side = job.options.layout.photo, slot.box, min(slot.box.size)
    if element.is_screenshot and element.asset:
        from iorender.layout.screenshot import window_of

        return Photo(window_of(job, element.asset, slot, palette, page))
    if table.shape:
        slot = replace(slot, radii=(CORNERS[table.shape],) * 4)
    if table.shape == "circle":
        box = box.centred(side, side)
        slot = replace(slot, box=box)
    if (asset := element.asset) is None:
        return _monogram(job, slot, palette, page._replace(alpha=255))
    if table.fit == "contain":
        return _contained(job, asset, slot, palette, page)
    from iorender.artwork.cover import covering

    notices, focus = _size_notices(asset, box), table.focus and (table.focus[0] / 100, table.focus[1] / 100)
    is_circle = min(slot.radii) >= 0.5 and box.width == box.height
    cover = covering(asset, job.assets.get("font"), box.size, focus, close_up=is_circle)
    pixels, notices = cover.pixels, [*notices, *cover.notices]
    if cover.face > CROWDING_FACE:
        notices.append(f"{asset.name} is cropped close for a circle; use one with more room round the head")
    nodes = _framed(job, pixels, box, slot, palette, page, is_circle, cover.has_gaps)
    return Photo(Group(nodes), notices=tuple(notices))


def _contained(job: Job, asset: Asset, slot: Slot, palette: Palette, page: Colour) -> Photo:
    """Return the whole picture, uncropped. The frame closes round it, unless the user asked for a circle."""
    from iorender.artwork.cover import aspect_of, covering

    font, room, is_circle = job.assets.get("font"), slot.box, job.options.layout.photo.shape == "circle"
    aspect = aspect_of(asset, font)
    height = room.height / math.hypot(aspect, 1) if is_circle else min(room.height, room.width / aspect)
    size = Size(max(1, round(height * aspect)), max(1, round(height)))
    box, pixels = room.centred(*size), covering(asset, font, size).pixels
    if not is_circle:
        # A style's circle or arch would cut the picture's corners off.
        most = CORNERS["rounded"] if job.options.layout.photo.shape else CONTAINED_CORNERS
        slot = replace(slot, box=box, radii=(min(*slot.radii, most),) * 4)
    nodes = _framed(job, pixels, box, slot, palette, page, is_circle, has_gaps=is_circle)
    return Photo(Group(nodes), notices=tuple(_size_notices(asset, box)))


def _framed(
    job: Job, pixels: Pixels, box: Box, slot: Slot, palette: Palette, page: Colour, is_circle: bool, has_gaps: bool
) -> list[Node]:
    """Return the photo cut to its slot, over a plate if it leaves gaps or casts a shadow, and in any border or ring."""
    cut, border = cut_to_slot(pixels, box, slot, job.options.size), box_border_colour(slot, palette, [page])
    nodes: list[Node] = [Image(cut, reason="the layout has a photo", is_photo=True)]
    if has_gaps or slot.shadow:
        nodes[:0] = plate_nodes(slot, _edge_colour(pixels) if has_gaps else page._replace(alpha=255), border)
    if slot.border:
        nodes += plate_nodes(slot, None, border)
    elif page.alpha == 255 and (has_gaps or _needs_a_ring(pixels, page, is_circle, job.in_series)):
        nodes += _ring(slot, palette, page)
    return nodes


def _size_notices(asset: Asset, box: Box) -> list[str]:
    from iorender.artwork.cover import enlargement

    times = enlargement(asset, box.size)
    return [f"{asset.name} is enlarged {times:.0f} times, and will look soft; use a larger one"] * (times > BLURRY)


def _ring(slot: Slot, palette: Palette, page: Colour) -> list[Node]:
    ring = replace(slot, border=max(1, round(RING_WIDTH * min(slot.box.size))))
    return plate_nodes(ring, None, page.mixed(palette.ink(USUAL_INKS, [page]), RING_SHADE))


def _monogram(job: Job, slot: Slot, palette: Palette, page: Colour) -> Photo | None:
    if not (text := initials(job.options.headline or "")):
        return None
    fill, side = _plate_colour(palette, page), min(slot.box.size)
    type = job.style.headline.model_copy(update={"prefix": "", "suffix": "", "emphasis": "none"}) if job.style else None
    element = words_element(job, "headline", text, type)
    words = set_words(element, Slot(slot.box.grown(-side // 6), size=INITIALS_HEIGHT * side / CAPITAL))
    ink = palette.ink(["brand"] if page.luminance > PALE else ["brand", *USUAL_INKS], [fill])
    plate = plate_nodes(slot, fill, box_border_colour(slot, palette, [page]))
    return Photo(Group([*plate, Lettering(words, Inks(ink, ink), job.options.size).node]), (fill, ink))


def _plate_colour(palette: Palette, page: Colour) -> Colour:
    """Return the fill behind initials: a tint of the brand on a pale page, where it is clean, or else lighter."""
    if page.luminance > PALE:
        return page.mixed(palette.colours(["brand"])[0], PLATE_SHADE)
    return page.mixed(WHITE, PLATE_SHADE / (1 + page.dark))


def _edge_colour(photo: Pixels) -> Colour:
    """Return the mean colour along the photo's own edges, for what its frame shows beyond them."""
    edge = rim_of(np.pad(photo[..., 3] == 255, 2, "edge"), 2)[2:-2, 2:-2]
    return Colour(*np.rint(photo[edge].mean(axis=0)).astype(int).tolist()) if edge.any() else WHITE


def _needs_a_ring(photo: Pixels, page: Colour, is_circle: bool, in_series: bool) -> bool:
    """Whether some of its edge would melt into the page, or it is one of a batch's, which must be alike."""
    half, turns = np.array(photo.shape[1::-1]) / 2, np.linspace(0, 2 * np.pi, 96, endpoint=False)
    ways = np.column_stack([np.cos(turns), np.sin(turns)])
    if not is_circle:
        ways /= np.abs(ways).max(axis=1, keepdims=True)
    columns, rows = (half + 0.97 * (half - 0.5) * ways).astype(int).T
    rim = [Colour(*pixel) for pixel in photo[rows, columns].tolist()]
    lost = sum(colour.alpha == 255 and colour.contrast(page) < RIM_CONTRAST for colour in rim)
    return lost >= LOST_RIM * len(rim) or (in_series and all(colour.alpha == 255 for colour in rim))

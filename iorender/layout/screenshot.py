"""A screenshot in a window frame: whole, and in its own colours."""

from dataclasses import replace

from iorender.artwork.cover import aspect_of, covering
from iorender.config.job import Job
from iorender.core.assets import Asset
from iorender.core.colour import BLACK, WHITE, Colour
from iorender.core.nodes import Group, Image, Node, Path
from iorender.core.paths import ellipse
from iorender.layout.elements import TITLE_BAR, window_aspect
from iorender.layout.inks import box_border_colour
from iorender.layout.palette import Palette
from iorender.layout.plates import cut_to_slot, plate_nodes
from iorender.layout.slots import Slot

# The corners' radius, as a share of the picture's mean side.
RADIUS = 0.022
# How far the frame's line and its three buttons are from the bar's colour, towards white or black.
LINE_SHADE, BUTTON_SHADE = 0.2, 0.32


def window_of(job: Job, asset: Asset, slot: Slot, palette: Palette, page: Colour) -> Node:
    font, box = job.assets.get("font"), slot.box
    aspect = aspect_of(asset, font)
    # A box of the user's may have another shape.
    width = max(1, min(box.width, round(box.height * window_aspect(job, asset))))
    height, side = max(1, round(width / aspect)), width / aspect**0.5
    bar = max(0, min(round(TITLE_BAR * side), box.height - height))
    box = box.centred(width, bar + height)
    picture = box._replace(top=box.top + bar)
    slot = replace(
        slot, box=box, radii=(RADIUS * side / min(box.size),) * 4, border=slot.border or max(1, round(side / 400))
    )

    fill = palette.colours(["night"])[0].mixed(WHITE, 0.14) if page.dark else WHITE
    ink = WHITE if fill.dark else BLACK
    has_border = slot.style and slot.style.border
    line = (box_border_colour(slot, palette, [page]) if has_border else None) or fill.mixed(ink, LINE_SHADE)
    buttons = [
        ellipse((box.left + bar * (0.6 + 0.48 * at), box.top + bar / 2), 0.14 * bar)
        for at in range(3)
        if width > 3 * bar
    ]
    cut = cut_to_slot(covering(asset, font, picture.size, (0.5, 0.5)).pixels, picture, slot, job.options.size)
    return Group(
        [
            *plate_nodes(slot, fill, line),
            *(Path(button, fill.mixed(ink, BUTTON_SHADE)) for button in buttons),
            Image(cut, reason="the layout has a screenshot"),
            *plate_nodes(slot, None, line),
        ]
    )

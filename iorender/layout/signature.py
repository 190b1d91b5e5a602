"""The logo as it signs a page, still, beside a stage that shows its symbol."""

from typing import TYPE_CHECKING, NamedTuple

from iorender.artwork.visibility import Page
from iorender.config.job import Job
from iorender.core.colour import Colour, ink_on
from iorender.core.images import shifted
from iorender.core.nodes import Node
from iorender.layout.brand import Brand, brand_on
from iorender.layout.inks import treatment_of
from iorender.layout.slots import Slot

if TYPE_CHECKING:
    from iorender.artwork.logo import Logo


class Signature(NamedTuple):
    node: Node
    exact_colours: tuple[Colour, ...]
    notices: tuple[str, ...]


def signing_brand(job: Job, slot: Slot, page: Page) -> Brand:
    treatment = treatment_of(job, slot, page.colours)._replace(is_still=True, outline=None)
    return brand_on(job, page.typical, page, treatment=treatment)


def signature_of(job: Job, slot: Slot, page: Page) -> Signature | None:
    brand = signing_brand(job, slot, page)
    logo: Logo | None = brand.artwork.logo if brand.artwork else None
    if logo is None:
        return None
    box, size = slot.box, logo.fitted(*slot.box.size)
    corner = box.left + round((box.width - size.width) * slot.across), box.top + (box.height - size.height) // 2
    ink = job.options.colors[0] if job.options.colors else ink_on(page.typical)
    return Signature(shifted(logo.image(size, ink), corner, job.options.size), logo.flat_colours, brand.notices)

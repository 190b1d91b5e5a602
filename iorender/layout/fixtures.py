"""What stands round a scene, as nodes: the style's plates and decorations, the logo, the photo and the words."""

from collections.abc import Sequence
from dataclasses import replace

from iorender.artwork.visibility import Page
from iorender.config.job import Job
from iorender.core.colour import Colour
from iorender.core.geometry import Box
from iorender.core.nodes import Group, Node
from iorender.core.registry import DECORATIONS
from iorender.decorations.decoration import Decoration, Site
from iorender.layout.elements import PhotoElement
from iorender.layout.inks import box_border_colour, ground_at, inks_of, least_contrast, palette_of
from iorender.layout.layout import Layout
from iorender.layout.lettering import Lettering
from iorender.layout.palette import CONTRAST, Palette
from iorender.layout.plates import plate_nodes
from iorender.layout.slots import plate_under
from iorender.layout.words import Words

# Corner radii, as shares of the shorter side.
BUTTON_CORNERS = {"pill": 0.5, "rounded": 0.2, "square": 0}
# Below this, words in a colour of the user's are probably a mistake.
FAINTEST_CHOSEN = 1.5


class Fixtures:
    """The nodes of a page other than its scene, with their exact colours and notices."""

    def __init__(self, job: Job, layout: Layout, lowest: int, background: Colour, pass_ink: Colour | None) -> None:
        """`lowest` is the last row that the scene reaches, and `pass_ink` that of a pass which has one for words."""
        composition = layout.composition
        self._job, self._composition = job, composition
        self._pass_ink = None if layout.has_own_page else pass_ink
        every, self._scheme = composition.words_under(lowest), layout.scheme
        self._palette = Palette((), ()) if composition.caption else palette_of(job)
        if layout.backdrop and composition.caption:
            from iorender.layout.scheme import scheme_for

            # A lone caption finds its place late, and so only here gets the scrim that it may need.
            self._scheme = scheme_for(job, self._palette, layout.backdrop, every, None)
        self.backdrop = self._scheme.backdrop if self._scheme else layout.backdrop
        self._page = job.options.matte if job.options.matte and background.is_clear else background
        self.notices: list[str] = []
        self.exact_colours: list[Colour] = []

        self.lettering = [self._lettering(words) for words in every]
        """In their order of arrival."""
        self.decorations: list[Decoration] = []
        self.plates: list[Node] = []
        self.raised: list[Node] = []
        """The plates that stand on what moves of a decoration, which covers the others."""
        for index, plate in enumerate(composition.plates):
            holder = plate_under(plate.box, composition.plates[:index]) if plate.fill else None
            is_raised = holder and any(each.replaces_plate and each.site.box == holder.box for each in self.decorations)
            (self.raised if is_raised else self.plates).append(Group(self._plate(index)))
        self.pictures = [node for node in (self._photo(), self._signature()) if node]
        self.exact_colours = [colour for colour in dict.fromkeys(self.exact_colours) if colour.alpha == 255]

    def _ground(self, box: Box, plates: int | None = None) -> Sequence[Colour]:
        """Return the colours behind a box. `plates` is how many of those lie behind it, if not all."""
        page = self.backdrop.colours_behind(box) if self.backdrop else (self._page,)
        return ground_at(box, self._composition.plates[:plates], page)

    def _plate(self, index: int) -> list[Node]:
        plate = self._composition.plates[index]
        behind = self._ground(plate.box, index)
        border = box_border_colour(plate, self._palette, behind)
        self.exact_colours += filter(None, [plate.fill, border])
        if not (plate.style and plate.style.decoration):
            return plate_nodes(plate, plate.fill, border)
        decoration = DECORATIONS[plate.style.decoration].load()(self._site(index, behind[len(behind) // 2], border))
        self.decorations.append(decoration)
        self.exact_colours += decoration.site.colours
        return [*(() if decoration.replaces_plate else plate_nodes(plate, plate.fill, border)), *decoration.still()]

    def _site(self, index: int, behind: Colour, border: Colour | None) -> Site:
        composition, size = self._composition, self._job.options.size
        plate, in_front = composition.plates[index], [each for each in composition.plates[index + 1 :] if each.fill]
        assert plate.style is not None
        inner = next((each for each in in_front if plate.box.grown(2).contains(each.box)), None)
        pictures = [slot.box for slot in (composition.photo, composition.logo) if slot]
        taken = (
            [each.words.box for each in self.lettering]
            + pictures
            + [each.box for each in in_front if not (each.style and each.style.decoration)]
        )
        inks = [
            (box, ink, least_contrast(each.words))
            for each in self.lettering
            if not each.inks.fill
            for boxes, ink in (([each.words.box], each.inks.letters), (each.words.emphasised_boxes, each.inks.emphasis))
            for box in boxes
        ]
        colours = list(dict.fromkeys(self._palette.colours(plate.style.colors)))
        lead = next((each for each in self.lettering[::-1] if each.words.name in ("number", "headline")), None)
        return Site(
            box=plate.box,
            ground=plate.fill or behind,
            colours=colours,
            size=plate.size,
            unit=size.mean_side / 100,
            stage=inner.box if inner else None,
            stage_colour=inner.fill if inner else None,
            taken=taken,
            inks=inks,
            caret=lead.words.caret if lead else None,
            emphasis=lead.words.emphasised_boxes if lead else (),
            emphasis_colour=lead.inks.emphasis if lead else None,
            line=plate.border,
            line_colour=border or colours[0],
            shadow=plate.shadow,
            seed=self._job.options.seed,
            is_mirrored=lead is not None and lead.words.wording.right_to_left,
        )

    def _photo(self) -> Node | None:
        slot, element = self._composition.photo, self._composition.elements.get("photo")
        if not (slot and isinstance(element, PhotoElement)):
            return None
        from iorender.layout.photo import photo_of

        behind = self._ground(slot.box)
        if photo := photo_of(self._job, element, slot, self._palette, behind[len(behind) // 2]):
            self.notices += photo.notices
            self.exact_colours += photo.exact_colours
        return photo.node if photo else None

    def _signature(self) -> Node | None:
        if (slot := self._composition.logo) is None:
            return None
        from iorender.layout.signature import signature_of

        if signature := signature_of(self._job, slot, Page(tuple(self._ground(slot.box)))):
            self.notices += signature.notices
            self.exact_colours += signature.exact_colours
        return signature.node if signature else None

    def _lettering(self, words: Words) -> Lettering:
        table, scheme, ground = self._job.options.layout, self._scheme, self._ground(words.box)
        chosen, is_on_page = getattr(table, words.name).color, plate_under(words.box, self._composition.plates) is None
        required = fill = None
        if words.shape:
            fill = table.button.fill or (self._pass_ink if words.slot.style and words.slot.style.fill else None)
            # The whole background chooses it, so that the files of a kit agree.
            ground = scheme.page.colours if scheme and scheme.page and is_on_page else ground
            if table.button.shape:
                words = replace(words, slot=replace(words.slot, radii=(BUTTON_CORNERS[table.button.shape],) * 4))
        elif is_on_page:
            required = scheme.inks.get(words.name) if scheme else self._pass_ink
        inks = inks_of(words, self._palette, ground, chosen, required, fill)
        ground = [inks.fill] if inks.fill else ground
        contrast = sorted(map(inks.letters.contrast, ground))[len(ground) // 10]
        least = FAINTEST_CHOSEN if chosen else CONTRAST if scheme and not table.shade else 0
        if contrast < least and ground[0].alpha == 255:
            self.notices.append(f"the {words.name} has a contrast of only {contrast:.1f}:1 with what is behind it")
        self.exact_colours += filter(None, inks)
        return Lettering(words, inks, self._job.options.size)

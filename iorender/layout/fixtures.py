"""What stands round a scene, as nodes: the style's plates, the photo, the words and the button."""

from collections.abc import Sequence
from dataclasses import replace

from iorender.config.job import Job
from iorender.core.colour import Colour
from iorender.core.geometry import Box
from iorender.core.nodes import Group, Node
from iorender.layout.elements import PhotoElement
from iorender.layout.inks import Inks, button_inks, fill_of, ground_at, inks_of, palette_of
from iorender.layout.layout import Layout
from iorender.layout.palette import CONTRAST, Palette
from iorender.layout.plates import plate_nodes
from iorender.layout.slots import Slot, plate_under
from iorender.layout.words import Words

# Corner radii, as shares of the shorter side.
BUTTON_CORNERS = {"pill": 0.5, "rounded": 0.2, "square": 0}
# Below this, words in a colour of the user's are probably a mistake.
FAINTEST_CHOSEN = 1.5
# What WCAG asks of a line that parts two areas.
BORDER_CONTRAST = 3


class Fixtures:
    def __init__(self, job: Job, layout: Layout, lowest: int, background: Colour, pass_ink: Colour | None) -> None:
        """`lowest` is the last row that the scene reaches, and `pass_ink` that of a pass which has one for words."""
        composition, options = layout.composition, job.options
        self._job, self._plates, self._pass_ink = job, composition.plates, pass_ink
        every, self._scheme = composition.words_under(lowest), layout.scheme
        self._palette = Palette((), ()) if composition.caption else palette_of(job)
        if layout.backdrop and composition.caption:
            from iorender.layout.scheme import scheme_for

            # A lone caption finds its place late, and so only here gets the scrim that it may need.
            self._scheme = scheme_for(job, self._palette, layout.backdrop, every, None)
        self.backdrop = self._scheme.backdrop if self._scheme else layout.backdrop
        self._page = options.matte if options.matte and background.alpha < 128 else background
        self.notices: list[str] = []
        self.exact_colours: list[Colour] = []

        self.plates = [Group(self._plate(plate, fill_of(plate, self._palette))) for plate in self._plates]
        self.words = [self._words(words) for words in every]
        """In their order of arrival."""
        self.photo: Node | None = None
        if composition.photo and isinstance(element := composition.elements["photo"], PhotoElement):
            from iorender.layout.photo import photo_of

            behind = self._ground(composition.photo.box)
            if photo := photo_of(job, element, composition.photo, self._palette, behind[len(behind) // 2]):
                self.photo = photo.node
                self.notices += photo.notices
                self.exact_colours += photo.exact_colours
        self.exact_colours = [colour for colour in dict.fromkeys(self.exact_colours) if colour.alpha == 255]

    def _ground(self, box: Box) -> Sequence[Colour]:
        page = self.backdrop.colours_behind(box) if self.backdrop else (self._page,)
        return ground_at(box, self._plates, self._palette, page)

    def _plate(self, slot: Slot, fill: Colour | None) -> list[Node]:
        border = None
        if slot.border and slot.style:
            choices = slot.style.border_color
            border = (
                self._palette.ink(choices, self._ground(slot.box), BORDER_CONTRAST)
                if len(choices) > 1
                else self._palette.colours(choices)[0]
            )
        self.exact_colours += filter(None, [fill, border])
        return plate_nodes(slot, fill, border)

    def _words(self, words: Words) -> Node:
        table, shape, ground = self._job.options.layout, list[Node](), self._ground(words.box)
        chosen, scheme = getattr(table, words.name).color, self._scheme
        is_on_page = plate_under(words.box, self._plates) is None
        if words.shape:
            # The whole background chooses it, so that the files of a kit agree.
            page = scheme.page.colours if scheme and scheme.page and is_on_page else ground
            inks = button_inks(words, self._palette, page, table.button.fill or self._pass_ink, chosen)
            slot = replace(words.slot, box=words.shape)
            if table.button.shape:
                slot = replace(slot, radii=(BUTTON_CORNERS[table.button.shape],) * 4)
            shape, ground = self._plate(slot, inks.fill), [inks.fill] if inks.fill else ground
        elif chosen:
            inks = Inks(chosen, chosen)
        else:
            settled = scheme.inks.get(words.name) if scheme else self._pass_ink
            inks = inks_of(words, self._palette, ground, settled if is_on_page else None)
        contrast = sorted(map(inks.letters.contrast, ground))[len(ground) // 10]
        if (
            contrast < (FAINTEST_CHOSEN if chosen else 0 if table.shade or not scheme else CONTRAST)
            and ground[0].alpha == 255
        ):
            self.notices.append(f"the {words.name} has a contrast of only {contrast:.1f}:1 with what is behind it")
        self.exact_colours += inks[:2]
        return Group([*shape, words.letters(inks.letters, inks.emphasis, self._job.options.size)], id=words.name)

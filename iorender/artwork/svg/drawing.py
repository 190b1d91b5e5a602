"""A bundled SVG, drawn by resvg: trimmed to its ink and at any size."""

import io
import tempfile
from copy import copy, deepcopy
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

import numpy as np
import resvg_py
from PIL.PngImagePlugin import PngImageFile

from iorender.artwork.svg.limits import HUGE_PATTERN
from iorender.artwork.svg.parse import SVG, parse_bundle
from iorender.artwork.svg.structure import painted_shapes
from iorender.artwork.svg.viewport import page_size
from iorender.artwork.svg.vocabulary import EFFECTS
from iorender.artwork.views import PROBE, ink_view, view_within
from iorender.core.assets import Asset
from iorender.core.colour import BLACK, Colour
from iorender.core.errors import InputError
from iorender.core.frame import Floats, Pixels, premultiply
from iorender.core.geometry import Box, Size

# The most pixels that resvg is asked to find memory for, for one tile of a pattern.
LARGEST_TILE = 16384**2


class SvgDrawing:
    backdrop: Colour | None = None

    def __init__(self, asset: Asset, font: Asset | None) -> None:
        self.name = asset.name
        self.notices: list[str] = []
        root = parse_bundle(asset.data)
        self.takes_colour = b"currentColor" in asset.data
        self.page = page_size(root)
        # The file goes whole inside an outer <svg> that does the cropping, so its percentages keep their meaning.
        root.attrib.update(x="0", y="0", width=str(self.page[0]), height=str(self.page[1]))
        style = dict(item.split(":", 1) for item in root.get("style", "").split(";") if ":" in item)
        backdrop = Element("rect", width=root.attrib["width"], height=root.attrib["height"])
        backdrop.set("fill", style.get("background-color", "none"))
        self.tree = Element("g")
        """All that is drawn, with its styles settled into each element."""
        self.tree.extend([backdrop, _with_page_effects(root)])
        self._largest_tile = float(root.get("data-largest-tile", 0))
        self.view: Floats = np.array([0, 0, *self.page])
        self._fonts: list[bytes] = []
        self._set_text(root, font)
        self._body = tostring(self.tree, encoding="unicode")
        self.trim()

    @property
    def aspect(self) -> float:
        return float(self.view[2] / self.view[3])

    def render(self, size: Size, colour: Colour = BLACK) -> Pixels:
        """Return the view at this size, premultiplied. `colour` is what currentColor means."""
        return premultiply(self._draw(self._body, self.view, size, colour))

    def within(self, corners: Floats) -> "SvgDrawing":
        """Return a copy cropped to two corners, which are in shares of its view and may lie outside it."""
        drawing = copy(self)
        drawing.view = view_within(self.view, corners)
        return drawing

    def without_hindmost(self) -> "SvgDrawing":
        """Return a copy that leaves out the first thing painted: the page's own colour, or else a shape."""
        tree = deepcopy(self.tree)
        if tree[0].get("fill") != "none":
            tree[0].set("fill", "none")
        elif hindmost := next(painted_shapes(tree[1]), None):
            parent, shape = hindmost
            parent.remove(shape)
        return self.of_tree(tree)

    def trim(self) -> None:
        """Close the view in on the ink."""
        self.view, self.fills_page = ink_view(partial(self._draw, self._body, colour=BLACK), self.view, self.name)

    def of_tree(self, tree: Element) -> "SvgDrawing":
        """Return a drawing of another version of `tree`."""
        other = copy(self)
        other.tree, other._body = tree, tostring(tree, encoding="unicode")
        return other

    def render_tree(self, tree: Element, size: Size, window: Box, colour: Colour = BLACK) -> Pixels:
        """Draw another version of `tree` as `render` would at `size`, but only within `window`."""
        pixel = self.view[2:] / size
        view = np.array([*(self.view[:2] + pixel * window[:2]), *(pixel * (window.width, window.height))])
        body = tostring(tree, encoding="unicode")
        return premultiply(self._draw(body, view, window.size, colour))

    def _draw(self, body: str, area: Floats, size: Size, colour: Colour) -> Pixels:
        """Return an area of the page at this size, in straight RGBA."""
        if self._largest_tile * size.width * size.height > LARGEST_TILE * area[2] * area[3]:
            raise InputError(f"{self.name} {HUGE_PATTERN}")
        view = " ".join(f"{number:.9g}" for number in area)
        outer = f'width="{size.width}" height="{size.height}" viewBox="{view}" preserveAspectRatio="none"'
        document = f'<svg xmlns="{SVG}" {outer} color="{colour}">{body}</svg>'
        with tempfile.TemporaryDirectory() as folder:
            files = {Path(folder, f"font{index}"): data for index, data in enumerate(self._fonts)}
            for path, data in files.items():
                path.write_bytes(data)
            try:
                png = resvg_py.svg_to_bytes(
                    svg_string=document,
                    dpi=96,
                    skip_system_fonts=True,
                    resources_dir=folder,
                    font_files=list(map(str, files)),
                )
            except KeyboardInterrupt:
                raise
            except BaseException as error:  # a Rust panic is no Exception
                raise InputError(f"{self.name} cannot be drawn ({error}); export it again, or as a PNG") from None
        with PngImageFile(io.BytesIO(png)) as image:
            return np.asarray(image if image.mode == "RGBA" else image.convert("RGBA"))

    def _set_text(self, root: Element, font: Asset | None) -> None:
        rules = root.findall("font-face")
        root[:] = [child for child in root if child.tag != "font-face"]
        if not any("".join(text.itertext()).strip() for text in root.iter("text")):
            return
        from iorender.artwork.svg.fonts import Typesetter

        typesetter = Typesetter(root, rules, font, self.name)
        self._fonts = [face.file.data for face in typesetter.faces]
        self.notices += typesetter.notices
        if typesetter.problems:
            # Text that is covered or off the page needs no font.
            shown = self.render_tree(self.tree, PROBE, PROBE.box)
            for span in typesetter.problems:
                span.set("visibility", "hidden")
            if not np.array_equal(shown, self.render_tree(self.tree, PROBE, PROBE.box)):
                raise next(iter(typesetter.problems.values()))


def _with_page_effects(root: Element) -> Element:
    """Move the root's transform and effects to a group round it, as they are measured outside its viewBox."""
    effects = {key: root.attrib.pop(key) for key in ("transform", *EFFECTS) if key in root.attrib}
    group = Element("g", effects)
    group.append(root)
    return group if effects else root

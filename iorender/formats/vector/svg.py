"""Animated SVG."""

import hashlib
import math
import re
from collections import Counter
from pathlib import Path

import numpy as np

from iorender.core.colour import Colour
from iorender.core.frame import Floats
from iorender.core.nodes import Gradient, Image
from iorender.formats.clip import Clip
from iorender.formats.format import Encoding
from iorender.formats.vector import VectorFormat
from iorender.formats.vector.fitting import Fitter
from iorender.formats.vector.keyframes import Curve
from iorender.formats.vector.precision import Precision
from iorender.formats.vector.smil import Animated, Smil, Spelling, numbers, settling, spelt
from iorender.formats.vector.tracks import Art, ShapeTrack, Spans, Track

# Stands for the start of every id until the digest is known, which keeps two files in one page apart.
PREFIX = "\0"
# Goes on each side of the number of some still art, until it is known how often that is drawn.
STILL = "\1"
# Shorter markup is repeated rather than referred to.
WORTH_SHARING = 120
# The still is what shows by default, so that a program which plays nothing has the finished picture.
STYLE = (
    f"<style>@media (prefers-reduced-motion:no-preference){{#{PREFIX}still{{display:none}}"
    f"#{PREFIX}moving{{display:inline}}}}</style>"
)
# A line that is being drawn is one dash, and is said to be this long.
DASH = 10_000


class Svg(VectorFormat):
    reads = frozenset({"plays"})
    readable = False

    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        path.write_bytes(svg_of(clip, encoding))


def svg_of(clip: Clip, encoding: Encoding) -> bytes:
    assert clip.outlines is not None
    assert clip.resting_outlines is not None
    precision = Precision.of(clip.size, encoding.quality)
    fitter, markup = Fitter(precision.tolerance), Markup(Smil(clip, encoding), precision)
    moving = markup.track(fitter(clip.outlines()), [(0, clip.count + 1)])
    still = markup.track(fitter([clip.resting_outlines()]), [(0, 1)])
    if encoding.ending:
        moving = settling(moving, still, encoding.ending)
    width, height = clip.size
    # Without this, showing it in a box of another shape would reveal what lies off the canvas.
    canvas = markup.define("clipPath", f'><rect width="{width}" height="{height}"/>')
    both = f'<g id="{PREFIX}still">{still}</g><g id="{PREFIX}moving" display="none">{moving}</g>'
    body = markup.with_definitions(f'{STYLE}<g clip-path="{canvas}">{both}</g>')
    body = body.replace(PREFIX, f"i{hashlib.sha256(body.encode()).hexdigest()[:7]}")
    root = f'xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f"<svg {root}>{body}</svg>\n".encode()


class Markup:
    def __init__(self, smil: Smil, precision: Precision) -> None:
        self.smil, self.precision = smil, precision
        self._definitions: dict[tuple[str, str], int] = {}
        self._stills: dict[str, int] = {}
        self._arts: dict[Art, str] = {}

    def with_definitions(self, body: str) -> str:
        """Return the body after its <defs>. Still art that is drawn more than once joins them; the rest is inlined."""
        text = "".join(f'<{tag} id="{PREFIX}{id}"{rest}</{tag}>' for (tag, rest), id in self._definitions.items())
        placeholder = re.compile(rf"{STILL}(\d+){STILL}")
        uses, stills = Counter(placeholder.findall(text + body)), list(self._stills)
        text += "".join(f'<g id="{PREFIX}a{id}">{stills[int(id)]}</g>' for id, count in uses.items() if count > 1)
        return placeholder.sub(
            lambda found: f'<use href="#{PREFIX}a{found[1]}"/>' if uses[found[1]] > 1 else stills[int(found[1])],
            f"<defs>{text}</defs>{body}",
        )

    def track(self, track: Track, parent_shown: Spans) -> str:
        content = self._art(track.art) if track.art else ""
        content += "".join(self.track(child, track.shown) for child in track.children)
        if track.clip:
            left, top = track.corners[0] - (extent := np.ptp(track.corners, axis=0).max())
            region = f'x="{left:.0f}" y="{top:.0f}" width="{3 * extent:.0f}" height="{3 * extent:.0f}"'
            mask = f' mask-type="alpha" maskUnits="userSpaceOnUse" {region}>{self.track(track.clip, track.shown)}'
            content = f'<g mask="{self.define("mask", mask)}">{content}</g>'
        attributes, animations = self.smil.animated([("opacity", track.opacity, spelt(3))] if track.opacity else [])
        animations += self.smil.pose(track.pose) if track.pose else ""
        animations += self.smil.showing(track.shown) if track.shown != parent_shown else ""
        return f"<g{attributes}>{animations}{content}</g>" if attributes or animations else content

    def define(self, tag: str, rest: str) -> str:
        """A reference to a definition. `rest` is its markup from after its id up to its closing tag."""
        return f"url(#{PREFIX}{self._definitions.setdefault((tag, rest), len(self._definitions))})"

    def _art(self, art: Art) -> str:
        if art not in self._arts:
            text = "".join(self._bitmap(item) if isinstance(item, Image) else self._shape(item) for item in art.items)
            if len(text) > WORTH_SHARING and not art.moves:
                text = f"{STILL}{self._stills.setdefault(text, len(self._stills))}{STILL}"
            self._arts[art] = text
        return self._arts[art]

    def _bitmap(self, bitmap: Image) -> str:
        (width, height), transform = self.precision.stored(bitmap)
        size, (source, *masks) = f'width="{width}" height="{height}"', self.precision.data_uris(bitmap, may_mask=True)
        place = f'{size} transform="matrix({numbers(transform, 5)})"'
        for mask in masks:
            reference = self.define("mask", f'><image {size} href="{mask}"/>')
            place += f' mask="{reference}"'
        return f'<image {place} href="{source}"/>'

    def _shape(self, track: ShapeTrack) -> str:
        shape = track.shape
        key = "stroke" if shape.stroke else "fill"
        fixed = ' fill="none" stroke-linecap="round" stroke-linejoin="round"' if shape.stroke else ""
        fixed += ' fill-rule="evenodd"' if shape.even_odd else ""
        animated: list[Animated] = [("d", track.points, self._path_data(track))]
        if isinstance(shape.fill, Gradient):
            fixed += f' {key}="{self._gradient(shape.fill, track)}"'
        else:
            animated += _colour(key, f"{key}-opacity", track.colours)
        if shape.stroke:
            animated.append(("stroke-width", track.width, spelt(2)))
        if len(track.drawn) > 1:
            fixed += f' pathLength="{DASH}" stroke-dasharray="{DASH} {2 * DASH}"'
            animated.append(("stroke-dashoffset", track.drawn, lambda drawn: numbers(DASH * (1 - drawn), 0)))
        return self.smil.element("path", fixed, animated)

    def _path_data(self, track: ShapeTrack) -> Spelling:
        """How to write its `d`, with the same commands in every keyframe, as players blend only those."""
        digits, is_open = self.precision.digits(moves=len(track.points) > 1), bool(track.shape.stroke)
        over_time = zip(*(track.contours(key.value) for key in track.points), strict=True)
        lines = [self.precision.straight_segments(np.array(chains)) for chains in over_time]

        def spelling(points: Floats) -> str:
            text = ""
            for chain, straight in zip(track.contours(points.round(digits)), lines, strict=True):
                text += "M" + numbers(chain[0], digits)
                steps = (chain[1:].reshape(-1, 3, 2) - chain[:-1:3, None]).reshape(-1, 6).tolist()
                for index, (step, is_line) in enumerate(zip(steps, straight, strict=True)):
                    command = " " if index and is_line == straight[index - 1] else "l" if is_line else "c"
                    text += command + numbers(step[4:] if is_line else step, digits)
                text += "" if is_open else "z"
            return text.replace(" -", "-")

        return spelling

    def _gradient(self, gradient: Gradient, track: ShapeTrack) -> str:
        stops = "".join(
            self.smil.element(
                "stop",
                f' offset="{numbers([offset], 4)}"',
                _colour("stop-color", "stop-opacity", _part(track.colours, slice(4 * index, 4 * index + 4))),
            )
            for index, offset in enumerate(gradient.offsets)
        )
        fixed, animated = ' gradientUnits="userSpaceOnUse"', list[Animated]()
        if gradient.radial and not gradient.is_regular:
            fixed += f' cx="0" cy="0" r="1" gradientTransform="matrix({numbers(gradient.matrix, 3)})"'
            fixed += f' fx="{gradient.focus.real:.3f}" fy="{gradient.focus.imag:.3f}"' if gradient.focus else ""
        else:
            names = ("cx", "cy") if gradient.radial else ("x1", "y1", "x2", "y2")
            animated = [(name, _part(track.ends, slice(at, at + 1)), spelt(2)) for at, name in enumerate(names)]
            if gradient.radial:
                animated.append(("r", track.ends, lambda ends: numbers([math.dist(ends[:2], ends[2:])], 2)))
        attributes, animations = self.smil.animated(animated)
        tag = "radialGradient" if gradient.radial else "linearGradient"
        return self.define(tag, f"{fixed}{attributes}>{animations}{stops}")


def _part(curve: Curve, part: slice) -> Curve:
    return [key._replace(value=key.value[part]) for key in curve]


def _colour(name: str, opacity: str, curve: Curve) -> list[Animated]:
    animated: list[Animated] = [(name, curve, lambda rgba: str(Colour(*rgba[:3].astype(int).tolist())))]
    if any(key.value[3] < 255 for key in curve):
        animated.append((opacity, curve, lambda rgba: numbers(rgba[3:] / 255, 3)))
    return animated

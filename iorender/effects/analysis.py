"""What a pass learns about the artwork before it starts."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from iorender.core.colour import BLACK, Colour
from iorender.core.colour_arrays import distinct_colours, solid_colours, unmix
from iorender.core.frame import Frame, Mask, PackedPixels, Pixels, as_uint32, channels, difference
from iorender.core.geometry import Box
from iorender.core.palette import Indices, choose_palette, flat_colours, nearest, pack, tally, unpack
from iorender.core.rims import rim_of, runs_of
from iorender.effects.roles import artwork_in, prop_in, without

# A step in any channel that the eye takes for an edge.
EDGE = 40
# A stroke's width is this quantile of the distances between edges.
THIN_SHARE = 0.35
# Closer colours look like one, and would only flicker against each other.
CLOSE_COLOURS = 5
# A sample has a new colour if NEW_SHARE of its ink is NEW_COLOUR levels from all known ones, or a flat area is
# NEW_FLAT_COLOUR levels from them.
NEW_SHARE, NEW_COLOUR, NEW_FLAT_COLOUR = 0.01, 48, 24
# Artwork has gradients if this share of it is not flat.
SHADED_SHARE = 0.004
# Blends are sought between this many flat colours, and lie within this RGB distance of a true mix.
MOST_BLENDED, BLEND_TOLERANCE = 8, 20
# The share of the artwork's outline that makes a colour one of its own.
HAIRLINE_SHARE = 0.15
# A picture that fills the canvas holds about this many logo-sized things across.
SUBJECTS_ACROSS_CANVAS = 2.4


@dataclass(frozen=True)
class Analysis:
    """What is known of a clip before any frame is changed. Passes choose their sizes and palettes from it."""

    rest: Frame
    """The finished picture."""
    background: Colour
    samples: Callable[[], Iterable[Frame]] = tuple
    """Frames from all through the clip, drawn when they are asked for."""
    lettering: Frame | None = None
    """The part of the picture that must be read, if that is not the whole."""
    subjects: float = 1
    """About how many things of interest stand across the picture."""
    seed: int = 0
    seconds: Fraction = Fraction(1)
    """The clip's length. A pass that moves should come round in it."""
    rest_time: Fraction = Fraction(0)
    """The moment that the poster shows."""
    has_artwork: bool = False
    """Whether the scene shows the user's logo or text."""
    on_backdrop: bool = False
    """Whether the background is only the typical colour of a gradient or a photo."""
    exact_colours: Sequence[Colour] = ()
    """The flat colours of the user's artwork, commonest first."""
    room: Box | None = None
    """Where a pass may lay a pattern behind the scene. None if another pass follows, which would take it for ink."""

    @cached_property
    def ink(self) -> Frame:
        return self.rest.trimmed()

    @property
    def focus(self) -> Frame:
        """What must be read: the lettering, or else all of the ink."""
        return self.lettering or self.ink

    @cached_property
    def subject(self) -> Frame:
        """The resting picture without its scenery."""
        artwork = (artwork_in(self.rest) or self.ink).trimmed()
        return self.ink if artwork.box.empty else artwork

    @property
    def flat_page(self) -> bool:
        """Whether the background is one solid colour, which a pass may paint with."""
        return self.background.alpha == 255 and not self.on_backdrop

    @property
    def fills_canvas(self) -> bool:
        return self.ink.box == self.rest.size.box and bool(self.ink.patch[::8, ::8, 3].min() == 255)

    @property
    def span(self) -> float:
        """The side of a square as large as the subject."""
        if artwork_in(self.rest):
            return math.sqrt(self.subject.box.width * self.subject.box.height) or min(self.rest.size)
        side = math.sqrt(self.ink.box.width * self.ink.box.height) or min(self.rest.size)
        return side / (SUBJECTS_ACROSS_CANVAS if self.fills_canvas else self.subjects)

    @property
    def prop_width(self) -> float:
        """The width of the resting apple or sprite, and infinite without one."""
        prop = prop_in(self.rest)
        return (prop and prop.trimmed().box.width) or math.inf

    @cached_property
    def stroke(self) -> float:
        """How wide the finer strokes and gaps are: what a grid has to resolve for the artwork to be read."""
        patch = np.pad(self.focus.patch, ((2, 2), (2, 2), (0, 0)))
        skip = max(1, min(patch.shape[:2]) // 60)
        return _thin_width(np.concatenate([_runs(patch[::skip]), _runs(patch[:, ::skip].transpose(1, 0, 2))]))

    @cached_property
    def breadth(self) -> float:
        """How wide the narrower parts of the subject's silhouette are, whatever detail lies inside it."""
        starts, stops = runs_of(self.subject.patch[..., 3] >= 128)
        return _thin_width(stops - starts)

    def palette(self, size: int) -> PackedPixels:
        """Return at most `size` colours, the artwork's first, leaving out the blends along edges."""
        return self.with_scenery(self.artwork_palette(size, spare=size // 3), size)

    def artwork_palette(self, size: int, spare: int = 0) -> PackedPixels:
        """Return the artwork's flat colours, then some for its gradients, leaving `spare` entries for any scenery."""
        if not (self.exact_colours or artwork_in(self.rest)):
            return np.zeros(0, np.uint32)
        flat = [colour for colour in self.exact_colours if colour.alpha == 255] or flat_colours(self.subject.patch)
        patch = self.subject.patch
        # In small artwork, the blur between two flat colours can pass for a third.
        seen = _area_colours(patch, 20_000)
        seen = np.concatenate([seen[~_blends(seen, pack(flat))], _inner_colours(patch, 20_000)])
        if flat and np.count_nonzero(_distance(seen, pack(flat)) > CLOSE_COLOURS) <= SHADED_SHARE * len(seen):
            palette = pack(list(dict.fromkeys(flat))[:size])
        else:
            room = size - spare if artwork_in(self.rest) else size
            palette = choose_palette(seen, min(size, max(room, len(flat) + 1)), flat, CLOSE_COLOURS)
        return self._with_hairlines(palette, size, len(flat))

    def _with_hairlines(self, palette: PackedPixels, size: int, pinned: int) -> PackedPixels:
        """Return the palette with any missed colour of fine lettering added. The first `pinned` colours stay."""
        missed = _hairline_colours(self.subject.patch, palette)
        return np.concatenate([palette[: max(pinned, size - len(missed))], pack(missed)])[:size] if missed else palette

    def with_scenery(self, artwork: PackedPixels, size: int) -> PackedPixels:
        """Return the artwork's palette, filled up to `size` with the colours of everything else."""
        frames = self._colourful_frames
        if len(artwork):
            frames = [_scenery(frame) for frame in frames if artwork_in(frame) or frame is not self.rest]
        found = (colour for frame in frames for colour in flat_colours(frame.patch))
        flat = distinct_colours(found, 2.5 * CLOSE_COLOURS, unpack(artwork))
        seen = np.concatenate([artwork, *(_area_colours(frame.patch, 20_000) for frame in frames)])
        pinned = len(artwork) + max(1, (size - len(artwork)) * 3 // 4)
        palette = choose_palette(seen, size, flat[:pinned], CLOSE_COLOURS)
        if self.has_artwork and not len(artwork):
            palette = self._with_hairlines(palette, size, min(pinned, len(flat)))
        return palette if len(palette) else pack([BLACK])

    @cached_property
    def _colourful_frames(self) -> list[Frame]:
        """The resting picture, and each sample that brings a new colour."""
        frames, known = [self.rest], choose_palette(_area_colours(self.rest.patch, 4_000), 64)
        for sample in self.samples():
            if self.exact_colours and not artwork_in(sample):
                continue
            seen = _area_colours(sample.patch, 4_000)
            away = _distance(seen, known)
            new_area = (away > NEW_COLOUR).sum() > NEW_SHARE * len(seen)
            unlike = (away > NEW_FLAT_COLOUR).any()
            if new_area or (unlike and (_distance(pack(flat_colours(sample.patch)), known) > NEW_FLAT_COLOUR).any()):
                frames.append(sample)
                known = np.concatenate([known, choose_palette(seen, 64)])
        return frames


def sampling_step(patch: Pixels, count: int) -> int:
    """Return the step across and down that visits about `count` of the patch's pixels."""
    return max(1, round(math.sqrt(patch.size / 4 / count)))


def _scenery(frame: Frame) -> Frame:
    """Return the frame without its artwork."""
    return without(frame, artwork) if (artwork := artwork_in(frame)) else frame


def _blends(colours: PackedPixels, flat: PackedPixels) -> Mask:
    """Return which colours lie between two of the main flat ones."""
    distinct = tally(colours)[0]
    levels, ends = (channels(packed)[:, :3].astype(np.float64) for packed in (distinct, flat[:MOST_BLENDED]))
    between = np.zeros(len(distinct), bool)
    for start, end in combinations_with_replacement(ends, 2):
        between |= unmix(levels, start, end)[1] <= BLEND_TOLERANCE
    return between[np.searchsorted(distinct, colours)]


def _hairline_colours(patch: Pixels, palette: PackedPixels) -> tuple[Colour, ...]:
    """Return the colours along the artwork's rim that the palette lacks."""
    edges = solid_colours(patch[rim_of(patch[..., 3] >= 128)])
    missed = edges[_distance(edges, palette) > NEW_COLOUR]
    return unpack(choose_palette(missed, 2)) if len(missed) > HAIRLINE_SHARE * len(edges) else ()


def _inner_colours(patch: Pixels, count: int) -> PackedPixels:
    """Return the colours of opaque pixels that are like their four neighbours, from about `count` pixels."""
    skip = sampling_step(patch, count)
    before, middle, after = slice(0, -2, skip), slice(1, -1, skip), slice(2, None, skip)
    here = patch[middle, middle]
    around = (patch[before, middle], patch[after, middle], patch[middle, before], patch[middle, after])
    calm = np.max([difference(here, other) for other in around], axis=0) < EDGE // 4
    return np.asarray(as_uint32(here)[calm & (here[..., 3] == 255)])


def _distance(colours: PackedPixels, palette: PackedPixels) -> NDArray[np.uint8]:
    """Return how many levels each colour is from the nearest in a palette."""
    if not len(palette):
        return np.full(len(colours), 255, np.uint8)
    return difference(channels(colours), channels(palette[nearest(colours, palette)]))


def _thin_width(runs: Indices) -> float:
    """Return the length that the shorter runs stay under, and infinity if there are none."""
    return float(np.sort(runs)[int(len(runs) * THIN_SHARE)]) if len(runs) else math.inf


def _runs(lines: Pixels) -> Indices:
    """Return the distances from each edge to the next, along every line."""
    edge = difference(lines[:, 1:], lines[:, :-1]) > EDGE
    # An antialiased edge is two steps, and counts once.
    line, place = np.nonzero(edge[:, 1:] & ~edge[:, :-1])
    return np.diff(place).compress(np.diff(line) == 0)


def _area_colours(patch: Pixels, count: int) -> PackedPixels:
    """Return the colours of the ink away from its edges, from about `count` pixels."""
    skip = sampling_step(patch, count)
    here = patch[:-1:skip, :-1:skip]
    calm = (
        np.maximum(difference(here, patch[1::skip, :-1:skip]), difference(here, patch[:-1:skip, 1::skip])) < EDGE // 4
    )
    inked = here[..., 3] >= max(1, here[..., 3].max(initial=0) // 2)
    return solid_colours(here[inked & calm] if (inked & calm).sum() * 8 > inked.sum() else here[inked])

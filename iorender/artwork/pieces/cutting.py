"""Cutting a picture of any size along the lines that were chosen on its study."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from iorender.artwork.segmentation import solid_ink
from iorender.core.colour_arrays import unmix
from iorender.core.frame import Floats, Frame, Mask, Pixels, as_uint32, box_of, channels, unpremultiply
from iorender.core.geometry import NOWHERE, Size
from iorender.core.labels import Labels, components, spread
from iorender.core.masks import grown, nearest, shrunk

# A connected area goes whole to one piece, unless others claim more than this share of it.
STRAY = 0.02


def cut_groups(picture: Frame, groups: Labels) -> list[Frame]:
    """Return a frame for each of the study's groups. They share no pixel."""
    ink = solid_ink(picture.patch[..., 3])
    owners = _claim(ink, groups, picture)
    owners = spread(owners) * (picture.patch[..., 3] > 0)
    pieces = []
    for number in range(1, groups.max() + 1):
        own = owners == number
        box = box_of(own)
        window = box.within(NOWHERE)
        patch = channels(as_uint32(picture.patch[window]) * own[window])
        pieces.append(Frame.placed(picture.size, box.moved(*picture.origin)[:2], patch))
    return pieces


def cut_facets(group: Frame, paints: Labels, facets: Labels, study_paints: Labels) -> list[Frame]:
    """Return a frame for each of the study's facets, back to front. `paints` numbers the group's own pixels."""
    owners = np.zeros(paints.shape, np.int32)
    known = study_paints * (facets > 0)
    for paint in np.unique(known[known > 0]):
        claims = facets * (known == paint)
        here = (paints == paint) & (group.patch[..., 3] > 0)
        areas = np.bincount(claims[claims > 0])
        claims *= (areas > STRAY * areas.max()).take(claims)
        claimants = np.unique(claims[claims > 0])
        owners[here] = claimants[0] if len(claimants) == 1 else _claim(here, claims, group)[here]
    _drop_strays(owners, _resampled(facets, group))
    reach = 3 + math.ceil(6 * group.size.width / facets.shape[1])
    rest = group.patch.copy()
    # Ink that no paint accounts for, such as a ™ or a soft shadow, goes with the nearest facet.
    territory = spread(owners) if owners.any() else owners
    pieces = []
    for number in range(int(facets.max()), 1, -1):
        box = box_of((territory == number) & (rest[..., 3] > 0))
        box = box if box.empty else box.grown(reach).intersection(Size(group.box.width, group.box.height).box)
        window = box.within(NOWHERE)
        patch = _peel(rest[window], owners[window], territory[window], number, reach)
        pieces.append(Frame(group.size, box.moved(*group.origin)[:2], patch).trimmed())
    return [Frame(group.size, group.origin, rest).trimmed(), *reversed(pieces)]


def _claim(ink: Mask, study: Labels, frame: Frame) -> Labels:
    """Return the study's labels for a frame's ink, given by connected area so as to leave no crumbs."""
    guesses = _resampled(spread(study), frame)[ink]
    count, areas = components(ink)
    choices = int(study.max()) + 1
    votes = np.bincount(areas[ink] * choices + guesses, minlength=(count + 1) * choices).reshape(-1, choices)
    # A small piece can touch a large one at this size, and keeps its place if most of it is there.
    rivals = (votes > 0.5 * votes.sum(axis=0)).sum(axis=1) > 1
    agreed = (votes.max(axis=1) >= (1 - STRAY) * votes.sum(axis=1)) & ~rivals
    areas[ink] = np.where(agreed[areas[ink]], votes.argmax(axis=1)[areas[ink]], guesses)
    return areas


def _resampled(study: Labels, frame: Frame) -> Labels:
    """Return the study's label at each pixel of a frame's patch."""
    box, (height, width) = frame.box, study.shape
    rows = ((np.arange(box.top, box.bottom) + 0.5) * height / frame.size.height).astype(np.intp)
    columns = ((np.arange(box.left, box.right) + 0.5) * width / frame.size.width).astype(np.intp)
    return np.asarray(study[np.ix_(rows, columns)], np.int32)


def _drop_strays(owners: Labels, expected: Labels) -> None:
    """Clear the areas that lie away from their facet, where a hidden shape peeps through a seam."""
    for number in range(1, owners.max() + 1):
        window = box_of(owners == number).within(NOWHERE)
        if (own := owners[window] == number).any():
            count, areas = components(own)
            in_place = np.bincount(areas[expected[window] == number], minlength=count + 1) > 0
            owners[window][own & ~in_place[areas]] = 0


def _peel(rest: Pixels, owners: Labels, territory: Labels, number: int, reach: int) -> Pixels:
    """Lift one facet out of `rest`, which is left as what must lie behind it to give the same picture."""
    alpha = rest[..., 3].copy()
    own, others = (owners == number) & (alpha > 0), (owners > 0) & (owners < number) & (alpha > 0)
    if not (own.any() and others.any()):
        return _take(rest, territory >= number)
    own, others = _core(own), _core(others)
    (own_distance, own_source), (other_distance, other_source) = nearest(own), nearest(others)
    seam = (np.maximum(own_distance, other_distance) <= reach) & (alpha > 0)
    near, far, seen = (
        unpremultiply(rest[np.unravel_index(at, seam.shape)])[:, :3].astype(np.float64)
        for at in (own_source[seam], other_source[seam], np.flatnonzero(seam))
    )
    # Facets in front are gone already, but for the strips of this one and those behind that ran on under them.
    share = np.where(territory > number, own_distance < other_distance, territory == number).astype(np.float32)
    mix, stray = unmix(seen, far, near)
    contrast = np.linalg.norm(near - far, axis=1)
    mix = np.where((contrast > 20) & (stray < 12 + 0.25 * contrast), mix, np.asarray(cv2.blur(share, (2, 2)))[seam])
    share[seam] = np.where((own | others)[seam], share[seam], mix)
    softness = _denoise(share, seam, own, others)

    front = _take(rest, share == 1)
    mixed = (share > 0) & (share < 1) & seam
    cover = share[mixed].astype(np.float64) * alpha[mixed]
    front[mixed] = _premultiplied(near[mixed[seam]], cover)
    rest[mixed] = _premultiplied(far[mixed[seam]], 255 * (alpha[mixed] - cover) / (255 - cover))

    # What is behind must be solid under the front's soft edge, so its own soft edge goes just beyond, out of sight.
    beyond = np.asarray(cv2.dilate((1 - share) * alpha, _disc(2 * softness - 1)))
    hidden = seam & (front[..., 3] == 255) & shrunk(alpha > 250, 2 * softness - 1)
    rest[hidden] = _premultiplied(far[hidden[seam]], beyond[hidden])
    return front


def _denoise(share: NDArray[np.float32], seam: Mask, own: Mask, others: Mask) -> int:
    """Clean `share`, the facet's part of each pixel, in place. Return how far its edge blurs to either side."""
    inside = share > 0.5
    for side, core in ((True, own), (False, others)):
        count, areas = components((inside == side) & seam)
        anchored = np.bincount(areas[grown(core)], minlength=count + 1) > 0
        crumbs = (areas > 0) & ~anchored[areas]
        share[crumbs], inside[crumbs] = not side, not side
    length = (seam & inside & grown(seam & ~inside)).sum()
    softness = max(1, round((np.abs(share - 0.5) < 0.4).sum() / max(length, 1) * 0.8))
    if softness > 2:
        # An enlarged raster's seam is wide, and mottled by its compression.
        share[seam] = np.asarray(cv2.GaussianBlur(share, (0, 0), softness / 2))[seam]
        inside = share > 0.5
    for side in (True, False):
        across = np.asarray(cv2.dilate((seam & (inside != side)).view(np.uint8), _disc(softness))) > 0
        share[(inside == side) & (~across | (np.abs(share - 0.5) > 0.47))] = side
    return softness


def _disc(radius: int) -> NDArray[np.uint8]:
    steps = np.arange(-radius, radius + 1)
    return np.asarray(np.hypot(steps, steps[:, None]) <= radius + 0.5, np.uint8)


def _take(rest: Pixels, mask: Mask) -> Pixels:
    """Return the masked pixels of `rest`, and clear them there."""
    taken = channels(as_uint32(rest) * mask)
    as_uint32(rest)[mask] = 0
    return taken


def _core(mask: Mask) -> Mask:
    """Return the pixels that are surely unmixed with a neighbour's."""
    core = shrunk(mask)
    return core if core.any() else mask


def _premultiplied(colours: Floats, alpha: Floats) -> Pixels:
    return np.asarray(np.rint(np.column_stack([colours * alpha[:, None] / 255, alpha])), np.uint8)

"""Fitting keyframes to everything that moves in a clip's frames."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from iorender.core.frame import Floats
from iorender.core.images import moved
from iorender.core.nodes import IDENTITY, Gradient, Group, Image, Outlines, Path, Transform
from iorender.formats.vector.keyframes import Frames, constant, fit, runs
from iorender.formats.vector.poses import fit_pose, fit_sheared
from iorender.formats.vector.recording import Recording, leaves_of
from iorender.formats.vector.tracks import Art, ShapeTrack, Spans, Track

# In levels of a channel.
COLOUR_TOLERANCE = 2
# A bending outline's keyframes are so much dearer that they are allowed this many times the error.
BENDING = 2
# In pixels. Tiles that strayed further would part from each other.
MOST_SLIP = 0.7
# What is enlarged by more than this is stored at its full size, or rounding would show.
MOST_ENLARGED = 1.7


class Fitter:
    def __init__(self, tolerance: float) -> None:
        """`tolerance` is in pixels."""
        self.tolerance = tolerance
        self._stills: dict[tuple[Group, Transform], Art] = {}

    def __call__(self, frames: Iterable[Group]) -> Track:
        recording = Recording()
        for index, frame in enumerate(frames):
            recording.add(index, frame)
        return self._track(recording, IDENTITY) or Track([(0, len(recording.frames))], np.zeros((2, 2)))

    def _track(self, recording: Recording, outer: Transform) -> Track | None:
        """Fit a group's track, or None if it never has ink.

        `outer`, from the still groups round it, moves its points.
        """
        frames = np.array(recording.frames, np.intp)
        shown = [(int(frames[first]), int(frames[after - 1]) + 1) for first, after in runs(frames)]
        if leaves_of(recording.groups[0]):
            return self._drawing(frames, shown, recording.groups, outer)

        matrices = np.array([outer @ group.transform for group in recording.groups], np.float64)
        moves = bool(np.ptp(matrices, axis=0).max() > 1e-9)
        inner = Transform(*matrices[0].tolist())
        if moves:
            largest = float(np.hypot(matrices[:, [0, 2]], matrices[:, [1, 3]]).max())
            inner = Transform.scale(largest if largest > MOST_ENLARGED else 1)
            matrices[:, :4] /= inner.a
        children = [track for child in recording.children if (track := self._track(child, inner))]
        clip = self._track(recording.clip, inner) if recording.clip else None
        opacities = [min(1, max(0, group.opacity)) for group in recording.groups]
        if not children or (recording.clip and not clip) or not max(opacities):
            return None
        corners = _bounds([child.corners for child in children])
        pose = fit_pose(frames, matrices, corners, self.tolerance) if moves else None
        if moves:
            square = corners.ravel()[[0, 1, 2, 1, 0, 3, 2, 3]].reshape(4, 2)
            corners = _bounds([Transform(*row).apply(square) for row in matrices[:: 1 + len(matrices) // 8].tolist()])
        opacity = fit(frames, opacities, COLOUR_TOLERANCE / 255) if min(opacities) < 1 else None
        return Track(shown, corners, None, children, pose, opacity, clip)

    def _drawing(self, frames: Frames, shown: Spans, drawings: Sequence[Group], outer: Transform) -> Track:
        first = drawings[0]
        if all(drawing is first for drawing in drawings):
            if (first, outer) not in self._stills:
                self._stills[first, outer] = self._fitted(frames[:1], [moved(leaves_of(first), outer)])
            return _showing(self._stills[first, outer], shown)
        placed = {drawing: moved(leaves_of(drawing), outer) for drawing in dict.fromkeys(drawings)}
        over_time = zip(*(placed[drawing] for drawing in drawings), strict=True)
        tracks = []
        for is_image, run in groupby(over_time, lambda inks: isinstance(inks[0], Image)):
            if is_image:
                tracks += [self._bitmap(frames, shown, inks) for inks in run]
            else:
                tracks.append(_showing(self._fitted(frames, list(zip(*run, strict=True))), shown))
        return Track(shown, _bounds([track.corners for track in tracks]), children=tracks)

    def _bitmap(self, frames: Frames, shown: Spans, bitmaps: Sequence[Image]) -> Track:
        if len({bitmap.transform for bitmap in bitmaps}) == 1:
            return _showing(self._fitted(frames, [bitmaps[:1]]), shown)
        # With its middle at the origin, its poses need no anchors.
        middle = np.reshape(bitmaps[0].box, (2, 2)).mean(axis=0)
        matrices = np.array([bitmap.transform @ Transform.translate(*middle) for bitmap in bitmaps], np.float64)
        track = _showing(self._fitted(frames, [[replace(bitmaps[0], transform=Transform.translate(*-middle))]]), shown)
        for pose in fit_sheared(frames, matrices, track.corners, min(BENDING * self.tolerance, MOST_SLIP)):
            track = Track(shown, bitmaps[0].corners, children=[track], pose=pose)
        return track

    def _fitted(self, frames: Frames, samples: Sequence[Outlines]) -> Art:
        items = [
            inks[0] if isinstance(inks[0], Image) else self._shape(frames, inks) for inks in zip(*samples, strict=True)
        ]
        return Art(items, _bounds([ink.corners for ink in samples[0]]))

    def _shape(self, frames: Frames, shapes: Sequence[Path]) -> ShapeTrack:
        chains = [shape.chain for shape in shapes]
        longest, drawn = max(range(len(chains)), key=lambda index: len(chains[index])), constant(1)
        shape = shapes[longest]
        if len({len(chain) for chain in chains}) > 1:
            lengths = np.array([np.hypot(*np.diff(chain, axis=0).T).sum() for chain in chains])
            if (whole := _whole_line(chains, int(lengths.argmax()))) is not None:
                drawn = fit(frames, lengths / lengths.max(), BENDING * self.tolerance / lengths.max())
                chains, shape = [whole] * len(chains), replace(shape, chain=whole)
            else:
                chains = [np.pad(chain, ((0, len(chains[longest]) - len(chain)), (0, 0)), "edge") for chain in chains]
        gradients = [each.fill for each in shapes if isinstance(each.fill, Gradient)]
        ends = np.array([(gradient.start, gradient.end) for gradient in gradients], np.float64)
        return ShapeTrack(
            shape,
            fit(frames, chains, BENDING * self.tolerance),
            fit(frames, [each.colours for each in shapes], COLOUR_TOLERANCE),
            fit(frames, ends, BENDING * self.tolerance) if gradients else constant(()),
            fit(frames, [each.stroke for each in shapes], self.tolerance),
            drawn,
        )


def _showing(art: Art, shown: Spans) -> Track:
    return Track(shown, art.corners, art)


def _whole_line(chains: Sequence[Floats], longest: int) -> Floats | None:
    """The line that all the chains are the start of, as when it is being drawn; reversed if they are its end."""
    for way in (1, -1):
        whole = chains[longest][::way]
        if all(len(c) <= len(whole) and np.allclose(c[::way][:-3], whole[: len(c) - 3]) for c in chains):
            return whole
    return None


def _bounds(boxes: Sequence[Floats]) -> Floats:
    points = np.concatenate(boxes)
    return np.array([points.min(axis=0), points.max(axis=0)])

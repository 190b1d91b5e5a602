"""Keeping ink on the canvas, for formats that let nothing leave it. What would cross an edge shrinks against it."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from iorender.core.frame import Floats, Frame
from iorender.core.geometry import Box
from iorender.core.nodes import IDENTITY, Group, Node, Path, Transform

_hulls: WeakKeyDictionary[Frame, Floats] = WeakKeyDictionary()


def contained(node: Node, box: Box) -> Node:
    """Return the node with all its ink in the box. The children of a plain group shrink one by one."""
    if isinstance(node, Group) and node.transform == IDENTITY and node.clip is None:
        children = [contained(child, box) for child in node.children]
        return node if children == list(node.children) else Group(children, opacity=node.opacity, id=node.id)
    if (ink := _corners(node, IDENTITY)) is None:
        return node
    inside = ink.clip(box[:2], box[2:])
    if np.array_equal(inside, ink):
        return node
    scale = float((np.ptp(inside, axis=0) / np.ptp(ink, axis=0).clip(1e-9)).min())
    fit = Transform.translate(*inside.mean(axis=0)) @ Transform.scale(scale) @ Transform.translate(*-ink.mean(axis=0))
    return replace(node, transform=fit @ node.transform) if isinstance(node, Group) else Group([node], fit, id=node.id)


def _corners(node: Node, transform: Transform) -> Floats | None:
    """Return the top left and bottom right of the node's ink, or None if it has none."""
    if isinstance(node, Path):
        return _around(transform.apply(node.chain), node.stroke * transform.growth / 2)
    if not isinstance(node, Group):
        return _around((transform @ node.transform).apply(_hull(node.frame)))
    transform @= node.transform
    boxes = [box for child in node.children if (box := _corners(child, transform)) is not None]
    if not boxes:
        return None
    ink = np.array([np.min(boxes, axis=(0, 1)), np.max(boxes, axis=(0, 1))])
    if node.clip is None:
        return ink
    clip = _corners(node.clip, transform)
    return None if clip is None else clip.clip(*ink)


def _around(points: Floats, margin: float = 0) -> Floats | None:
    return np.array([points.min(axis=0) - margin, points.max(axis=0) + margin]) if len(points) else None


def _hull(frame: Frame) -> Floats:
    """Return the corners of a convex outline round the frame's ink."""
    import cv2

    if frame not in _hulls:
        inked = np.ascontiguousarray(frame.patch[..., 3])
        contours = cv2.findContours(inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0] if inked.size else ()
        corners = cv2.convexHull(np.concatenate(contours))[:, 0] if contours else np.zeros((0, 2))
        _hulls[frame] = np.asarray(corners + 0.5 + frame.origin)
    return _hulls[frame]

"""Tracks as Lottie's layers.

A pose is a null layer that others have as their parent. What is faded or clipped as one is a precomposition, which
crops to its own box; so it stays in the canvas's space, and has its own copy of the poses round it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from iorender.core.geometry import Box, Size
from iorender.core.nodes import Image
from iorender.formats.vector.lottie_shapes import Json, animated, fixed, rounded, shape_group, transform
from iorender.formats.vector.poses import Pose, fit_pose
from iorender.formats.vector.precision import Precision
from iorender.formats.vector.tracks import Art, ShapeTrack, Spans, Track

PRECOMPOSITION, IMAGE, NULL, SHAPE = 0, 2, 3, 4
ALPHA_MATTE = 1
# Art with fewer points is repeated rather than referred to.
WORTH_SHARING = 60


class Document:
    def __init__(self, size: Size, count: int, precision: Precision, root: Track) -> None:
        self.size, self.count, self.precision = size, count, precision
        self.assets: list[Json] = []
        self._uses = Counter(_arts(root))
        self._shared: dict[Art, Json] = {}
        self._images: dict[object, str] = {}
        main = Composition(self)
        main.add(root, ())
        self.layers = main.layers[::-1]

    def precomposed(self, composition: "Composition", size: Size) -> Json:
        """Stores the composition as an asset, and returns the keys of a layer that shows it."""
        self.assets.append({"id": f"c{len(self.assets)}", "layers": composition.layers[::-1]})
        return {"refId": self.assets[-1]["id"], "w": size.width, "h": size.height}

    def shared(self, art: Art) -> Json | None:
        """The keys of a layer that shows the art from an asset; None if it is cheaper to repeat it."""
        points = sum(item.points[0].value.size // 2 for item in art.items if isinstance(item, ShapeTrack))
        if art not in self._shared and self._uses[art] > 1 and points > WORTH_SHARING:
            box, inner = Box.around(*art.corners.ravel()).grown(4), Composition(self)
            inner.draw(art, inner.null(None, transform(a=fixed(box[:2]))), [(0, self.count)])
            keys = self.precomposed(inner, box.size)
            self._shared[art] = keys | {"ks": transform(p=fixed(box[:2]))}
        return self._shared.get(art)

    def image(self, bitmap: Image) -> str:
        if (key := (bitmap.frame, bitmap.box)) not in self._images:
            self._images[key], (width, height) = f"i{len(self.assets)}", self.precision.stored(bitmap)[0]
            source = self.precision.data_uri(bitmap)
            self.assets.append({"id": self._images[key], "w": width, "h": height, "u": "", "p": source, "e": 1})
        return self._images[key]


class Composition:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.layers: list[Json] = []
        """Back to front."""
        self._nulls: dict[int, int] = {}

    def add(self, track: Track, poses: Sequence[Pose]) -> None:
        poses = [*poses, track.pose] if track.pose else poses
        if track.art:
            if shared := self.document.shared(track.art):
                self._layer(PRECOMPOSITION, self._parent(poses), track.shown, shared)
            else:
                self.draw(track.art, self._parent(poses), track.shown)
        elif track.opacity or track.clip:
            keys = self._precomposition(track.children, poses)
            if track.opacity:
                keys["ks"] = transform(o=animated(track.opacity, lambda share: rounded(100 * share, 1)))
            span = [(track.shown[0][0], track.shown[-1][1])]
            # The matte is the next layer, which lottie-web's canvas renderer finds only by its index.
            matted = {"tt": ALPHA_MATTE, "tp": len(self.layers) + 2} if track.clip else {}
            self._layer(PRECOMPOSITION, None, span, keys | matted)
            if track.clip:
                self._layer(PRECOMPOSITION, None, span, self._precomposition([track.clip], poses) | {"td": 1})
        else:
            for child in track.children:
                self.add(child, poses)

    def draw(self, art: Art, parent: int | None, shown: Spans) -> None:
        for _, run in groupby(art.items, type):
            items = list(run)
            groups = [shape_group(item, self.document.precision) for item in items if isinstance(item, ShapeTrack)]
            if groups:
                self._layer(SHAPE, parent, shown, {"shapes": groups[::-1]})
            for bitmap in (item for item in items if isinstance(item, Image)):
                place = self.document.precision.stored(bitmap)[1]
                pose = fit_pose(np.zeros(1, np.intp), np.array([place], np.float64), np.zeros((2, 2)), 1)
                self._layer(IMAGE, self._posed(parent, pose), shown, {"refId": self.document.image(bitmap)})

    def null(self, parent: int | None, place: Json) -> int:
        return self._layer(NULL, parent, [(0, self.document.count)], {"ks": place})

    def _precomposition(self, tracks: Sequence[Track], poses: Sequence[Pose]) -> Json:
        inner = Composition(self.document)
        for track in tracks:
            inner.add(track, poses)
        return self.document.precomposed(inner, self.document.size)

    def _parent(self, poses: Sequence[Pose]) -> int | None:
        parent = None
        for pose in poses:
            parent = self._nulls[id(pose)] = self._nulls.get(id(pose)) or self._posed(parent, pose)
        return parent

    def _posed(self, parent: int | None, pose: Pose) -> int:
        x, y, turn, twist = (
            animated(curve, lambda value: rounded(value, 2)) for curve in (pose.x, pose.y, pose.turn, pose.twist)
        )
        scale, anchor = animated(pose.scale, lambda scale: rounded(100 * scale, 2)), fixed(rounded(pose.anchor, 1))
        place = transform(p={"s": True, "x": x, "y": y}, r=turn, s=scale)
        if twist == fixed(0):
            return self.null(parent, place | {"a": anchor})
        return self.null(self.null(parent, place), transform(a=anchor, r=twist))

    def _layer(self, kind: int, parent: int | None, shown: Spans, keys: Json) -> int:
        index, place = len(self.layers) + 1, keys.get("ks") or transform()
        if len(shown) > 1:
            changes = [(frame, opacity) for span in shown for frame, opacity in zip(span, (100, 0), strict=True)]
            place = place | {"o": {"a": 1, "k": [{"t": frame, "s": [opacity], "h": 1} for frame, opacity in changes]}}
        # Without "ddd" before its transform, rlottie drops a layer's rotation.
        layer = {"ddd": 0, "ty": kind, "ind": index, **({"parent": parent} if parent else {})}
        self.layers.append(layer | {"sr": 1, "st": 0, "ip": shown[0][0], "op": shown[-1][1], **keys, "ks": place})
        return index


def _arts(track: Track) -> Iterator[Art]:
    if track.art:
        yield track.art
    for inner in (*track.children, *filter(None, [track.clip])):
        yield from _arts(inner)

"""Lottie as JSON, in a dotLottie archive, and as a Telegram sticker."""

import gzip
import json
from pathlib import Path

from iorender.formats.archive import write_zip
from iorender.formats.clip import Clip
from iorender.formats.format import Encoding
from iorender.formats.vector import VectorFormat
from iorender.formats.vector.fitting import Fitter
from iorender.formats.vector.gradient_lines import without_gradient_lines
from iorender.formats.vector.lottie_layers import Document
from iorender.formats.vector.lottie_shapes import Json
from iorender.formats.vector.precision import Precision

ANIMATION_ID = "animation"


class LottieJson(VectorFormat):
    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        path.write_bytes(_json(self.animation(clip, encoding)))

    def animation(self, clip: Clip, encoding: Encoding) -> Json:
        assert clip.outlines is not None
        precision = Precision.of(clip.size, encoding.quality)
        root = without_gradient_lines(Fitter(precision.tolerance)(clip.outlines()))
        document = Document(clip.size, clip.count, precision, root)
        (width, height), fps = clip.size, int(clip.fps) if clip.fps.denominator == 1 else float(clip.fps)
        header = {"v": "5.5.2", "fr": fps, "ip": 0, "op": clip.count, "w": width, "h": height, "ddd": 0}
        return header | {"assets": document.assets, "layers": document.layers}


class DotLottie(LottieJson):
    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        manifest = {"version": "2", "generator": "iorender", "animations": [{"id": ANIMATION_ID}]}
        files = {"manifest.json": manifest, f"a/{ANIMATION_ID}.json": self.animation(clip, encoding)}
        write_zip(path, {name: _json(content) for name, content in files.items()})


class Tgs(LottieJson):
    target = "telegram-sticker"
    alternative = ".webm with --for telegram-sticker"
    holds_bitmaps = False
    contained = True

    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        with path.open("wb") as file, gzip.GzipFile("", "wb", 9, file, mtime=0) as packed:
            packed.write(_json({"tgs": 1, **self.animation(clip, encoding)}))


def _json(content: object) -> bytes:
    return json.dumps(content, separators=(",", ":"), allow_nan=False).encode()

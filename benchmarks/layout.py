"""The cost of filling every slot, against the same scene alone: `python -m benchmarks.layout`."""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.job import WORDMARK
from benchmarks.measure import IORENDER, in_turn, table

WORDS = ["--headline", "Build in a weekend", "--caption", "Launch week, 14 May", "--button", "Start now"]
SLOTS = [*WORDS, "--photo", WORDMARK.parent / "photos" / "prism.svg"]
GRADIENT = ["--background", "linear-gradient(135deg, #0f172a, #4338ca)"]


def snapshot(path):
    """A stand-in for a camera's picture, which is searched for faces as an SVG is not."""
    blots = np.random.default_rng(0).integers(0, 256, (40, 40, 3), np.uint8)
    Image.fromarray(blots).resize((1600, 1600), Image.Resampling.BICUBIC).save(path, quality=90)
    return path


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        jpeg = snapshot(Path(folder, "photo.jpg"))
        extras = {"alone": [], "all slots": SLOTS, "JPEG": [*WORDS, "--photo", jpeg], "gradient": SLOTS + GRADIENT}
        for scene, ending in (("pop", "gif"), ("tumble", "gif"), ("still", "gif"), ("pop", "mp4")):
            command = [*IORENDER, scene, "--logo", WORDMARK, "--duration", 3, "-q", "-o", Path(folder, f"out.{ending}")]
            costs = in_turn({name: [command + flags] for name, flags in extras.items()}, rounds=5)
            alone, *others = (cost.cpu for cost in costs.values())
            rows.append([f"{scene} to {ending.upper()}", f"{alone:.2f}", *(f"{cpu / alone:.2f}×" for cpu in others)])
    table(["Job", "CPU s alone", "All slots", "With a JPEG photo", "On a gradient"], rows)


if __name__ == "__main__":
    main()

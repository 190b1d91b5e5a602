"""The cost of filling every slot, against the same scene alone: `python -m benchmarks.layout`."""

import tempfile
from pathlib import Path

from benchmarks.job import WORDMARK
from benchmarks.measure import IORENDER, in_turn, table

SLOTS = [
    *("--headline", "Build in a weekend", "--caption", "Launch week, 14 May", "--button", "Start now"),
    *("--photo", WORDMARK.parent / "photos" / "prism.svg"),
]
GRADIENT = ["--background", "linear-gradient(135deg, #0f172a, #4338ca)"]
EXTRAS = {"alone": [], "all slots": SLOTS, "all slots, on a gradient": SLOTS + GRADIENT}


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for scene, ending in (("pop", "gif"), ("tumble", "gif"), ("still", "gif"), ("pop", "mp4")):
            command = [*IORENDER, scene, "--logo", WORDMARK, "--duration", 3, "-q", "-o", Path(folder, f"out.{ending}")]
            costs = in_turn({name: [command + flags] for name, flags in EXTRAS.items()}, rounds=5)
            alone, *others = (cost.cpu for cost in costs.values())
            rows.append([f"{scene} to {ending.upper()}", f"{alone:.2f}", *(f"{cpu / alone:.2f}×" for cpu in others)])
    table(["Job", "CPU s alone", "All slots", "And a gradient"], rows)


if __name__ == "__main__":
    main()

"""Each scene's cost on the example wordmark, against the tap's: `python -m benchmarks.scenes`."""

import tempfile
from pathlib import Path

from benchmarks.doodles import LIMITS as DOODLES
from benchmarks.job import WORDMARK
from benchmarks.measure import IORENDER, in_turn, table
from iorender.core.registry import SCENES


def main():
    with tempfile.TemporaryDirectory() as folder:
        files = {name: Path(folder, f"{name}.gif") for name in SCENES.built_in if name not in DOODLES}
        flags = ["--logo", WORDMARK, "--size", "960x540", "--duration", 3, "-q"]
        costs = in_turn({name: [[*IORENDER, name, *flags, "-o", file]] for name, file in files.items()})
        rows = [
            [
                name,
                f"{cost.cpu:.2f}",
                f"{cost.cpu / costs['tap'].cpu:.2f}×",
                f"{cost.megabytes:.0f}",
                f"{files[name].stat().st_size / 1000:,.0f}",
            ]
            for name, cost in costs.items()
        ]
    table(["Scene", "CPU s", "Against tap", "Peak MB", "KB"], rows)


if __name__ == "__main__":
    main()

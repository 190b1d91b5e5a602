"""Each doodle's cost for a second of 960×540 GIF, against the tap's: `python -m benchmarks.doodles`."""

import sys
import tempfile
from pathlib import Path

from benchmarks.job import WORDMARK
from benchmarks.measure import IORENDER, TARGET_HEADER, against, in_turn, table
from iorender.config.preset import load_preset
from iorender.deliver.prepare import prepare
from iorender.rendering.compositor import Compositor

# The most CPU that each may take, against the tap's.
LIMITS = {"snowfall": 2.5, "hat": 2.5, "pile": 2.5, "balloons": 2.5, "morph": 2.5, "fireworks": 4}
OWN_FLAGS = {"morph": ["--old-logo", Path(__file__).parents[1] / "examples/finch.svg"]}
MOST_MEGABYTES = 250


def seconds_of(name):
    return float(Compositor(prepare(load_preset(name), {"logo": str(WORDMARK)}).job).seconds)


def main(names):
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--logo", WORDMARK, "--size", "960x540", "-q", "-o", Path(folder, "out.gif")]
        costs = in_turn({name: [[*IORENDER, name, *flags, *OWN_FLAGS.get(name, ())]] for name in ("tap", *names)})
    rates = {name: cost.cpu / seconds_of(name) for name, cost in costs.items()}
    rows = [against(f"{name}: CPU a second", rates[name] / rates["tap"], most=LIMITS[name]) for name in names]
    rows += [against(f"{name}: peak memory", costs[name].megabytes, most=MOST_MEGABYTES, unit=" MB") for name in names]
    table(TARGET_HEADER, rows)


if __name__ == "__main__":
    main(sys.argv[1:] or list(LIMITS))

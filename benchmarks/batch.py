"""Batch speed-up, the cost of a run with nothing to do, and the parent's memory: `python -m benchmarks.batch`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import IORENDER, TARGET_HEADER, against, in_turn, run, table

# The parent's own peak, which the usual count would lump in with its workers'.
OWN_PEAK = """
import atexit, re
from iorender.cli import main
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]))
main()
"""


def manifest(folder, cards, settings):
    folder.mkdir()
    (folder / "rows.csv").write_text("name,room\n" + "".join(f"Track {n},Room {n % 9}\n" for n in range(cards)))
    job = 'data = "rows.csv"\ntext = "{name}"\ncaption = "{room}"\noutput = "{name}.gif"\n'
    (folder / "assets.toml").write_text(f"[[jobs]]\n{job}{settings}\n")
    return folder / "assets.toml"


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        batch = [*IORENDER, "batch", manifest(folder / "cards", 200, 'size = "600x400"'), "-q"]
        one, two = (run([*batch, "--force", "--jobs", workers]).wall for workers in (1, 2))
        [idle] = in_turn({"idle": [batch]}).values()
        peaks = []
        for cards in (200, 2000):
            path = manifest(folder / str(cards), cards, 'size = "150x100"\nduration = 0.2')
            peaks.append(int(subprocess.check_output([sys.executable, "-c", OWN_PEAK, "batch", path, "-q"])) / 1000)
    rows = [
        against(f"200 cards: {one:.0f} s on one worker, {two:.0f} s on two", one / two, least=1.7),
        against(f"nothing to do: {idle.wall:.2f} s, against the first run", 100 * idle.wall / two, most=2, unit="%"),
        against(f"parent's memory: {peaks[1]:.0f} MB at 2,000 jobs, against 200", peaks[1] / peaks[0], most=1.5),
    ]
    table(TARGET_HEADER, rows)


if __name__ == "__main__":
    main()

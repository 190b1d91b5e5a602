"""The cost of each style against `plain`, to MP4 and to GIF: `python -m benchmarks.styles`."""

import tempfile
from pathlib import Path

from benchmarks.job import WORDMARK
from benchmarks.layout import WORDS
from benchmarks.measure import IORENDER, in_turn, table
from iorender.config.style_files import style_names


def main():
    with tempfile.TemporaryDirectory() as folder:
        command = [*IORENDER, "pop", "--logo", WORDMARK, *WORDS, "--duration", 3, "-q"]
        mp4, gif = (
            in_turn(
                {name: [[*command, "--style", name, "-o", Path(folder, name + end)]] for name in style_names()}, rounds
            )
            for end, rounds in ((".mp4", 3), (".gif", 1))
        )
        rows = [
            [
                name,
                f"{mp4[name].cpu:.2f}",
                f"{mp4[name].cpu / mp4['plain'].cpu:.2f}×",
                f"{mp4[name].megabytes:.0f}",
                f"{gif[name].cpu:.2f}",
                f"{Path(folder, name + '.gif').stat().st_size / 1000:,.0f}",
            ]
            for name in style_names()
        ]
    table(["Style", "MP4, CPU s", "Against plain", "Peak MB", "GIF, CPU s", "GIF, KB"], rows)


if __name__ == "__main__":
    main()

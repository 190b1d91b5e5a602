"""Characters as text: one frame, or the whole as an asciicast."""

import json
from pathlib import Path

from iorender.formats.clip import Clip
from iorender.formats.format import Encoding, Format

HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
CLEAR_SCREEN, TO_TOP, PLAIN = "\x1b[2J", "\x1b[H", "\x1b[0m"


class Text(Format):
    takes = ("text",)
    still = True
    reads = frozenset({"at"})

    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        assert clip.texts is not None
        path.write_bytes(next(iter(clip.texts(False))).encode())


class Asciicast(Format):
    takes = ("text",)

    def write(self, clip: Clip, path: Path, encoding: Encoding) -> None:
        """asciicast v2: a header, then a line for each frame that differs from the last."""
        assert clip.texts is not None
        lines = next(iter(clip.texts(False))).splitlines()
        with path.open("w", encoding="utf-8", newline="\n") as file:

            def event(index: int, output: str) -> None:
                file.write(json.dumps([round(float(clip.start(index)), 6), "o", output]) + "\n")

            file.write(json.dumps({"version": 2, "width": len(lines[0]), "height": len(lines)}) + "\n")
            shown = None
            for index, text in enumerate(clip.texts(True)):
                if text != shown:
                    opening = HIDE_CURSOR + CLEAR_SCREEN if shown is None else ""
                    # A newline after the last row would scroll the picture.
                    event(index, opening + TO_TOP + text.removesuffix("\n").replace("\n", "\r\n"))
                    shown = text
            event(clip.count, PLAIN + SHOW_CURSOR)

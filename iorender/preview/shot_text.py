"""A preset's [[shots]] as blocks of its text, so that each keeps its comments wherever it is moved."""

import re
from collections.abc import Mapping
from typing import Any

HEADER = "[[shots]]\n"
# A table's header line, with the comment lines just above it.
TABLE = re.compile(
    r"""^(?:[ \t]*\#.*\n)*
    [ \t]*\[\[? [ \t]*["']? (?P<name>[\w-]+) (?P<inner>[^\n=,\]]*) \]\]? [ \t]*(?:\#.*)?$""",
    re.MULTILINE | re.VERBOSE,
)


class ShotTable(dict[str, Any]):
    """A shot's own keys, with the text that they were first read from."""

    def __init__(self, keys: Mapping[str, Any], source: str = HEADER) -> None:
        super().__init__(keys)
        self.source = source


def split_shots(text: str) -> tuple[str, list[str], str]:
    """Return the text before the shots, each shot's with its inner tables, and all other text after the first."""
    tables = list(TABLE.finditer(text))
    before, shots, after = text[: tables[0].start()] if tables else text, list[str](), ""
    for table, end in zip(tables, [*(each.start() for each in tables[1:]), len(text)], strict=False):
        block, is_shots = text[table.start() : end], table["name"].lower() == "shots"
        if is_shots and "." not in table["inner"]:
            shots.append(block)
        elif is_shots and shots:
            shots[-1] += block
        elif shots:
            after += block
        else:
            before += block
    return before, shots, after


def join_shots(before: str, shots: list[str], after: str) -> str:
    return "\n\n".join(block.strip("\n") for block in (before, *shots, after) if block.strip()) + "\n"

"""Cutting a line into runs of one direction and script, which is all that HarfBuzz shapes at a time."""

import unicodedata
from itertools import groupby

RIGHT_TO_LEFT = ("R", "AL")
STRONG = ("L", *RIGHT_TO_LEFT)
# The bidi library deletes or rejects these classes. As marks they keep their place, and follow their neighbour.
INVISIBLE = {"BN", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI", ""}
A_MARK = "\u0301"


def reads_right_to_left(paragraph: str) -> bool:
    """By its first letter, or else by most of its words, as a sentence may open with a brand's Latin name."""
    words = ([*filter(STRONG.__contains__, map(unicodedata.bidirectional, word))] for word in paragraph.split())
    ways = [kinds[0] != "L" for kinds in words if kinds]
    is_forced = paragraph.startswith("\N{LEFT-TO-RIGHT MARK}")
    return bool(ways) and not is_forced and (ways[0] or 2 * sum(ways) > len(ways))


def visual_runs(line: str, right_to_left: bool) -> list[tuple[int, int, bool]]:
    """Each run's start, stop and whether it reads right to left, in the order they stand from the left."""
    if line.isascii() and not right_to_left:
        return [(0, len(line), False)] if line else []
    runs, start = [], 0
    for (level, _), group in groupby(zip(_levels(line, right_to_left), _scripts(line), strict=True)):
        runs.append((start, start := start + len(list(group)), level))
    for turned in range(max((level for _, _, level in runs), default=0), 0, -1):
        stretches = groupby(runs, lambda run: run[2] >= turned)  # noqa: B023
        runs = [run for inside, stretch in stretches for run in list(stretch)[:: -1 if inside else 1]]
    return [(start, stop, level % 2 == 1) for start, stop, level in runs]


def _levels(line: str, right_to_left: bool) -> list[int]:
    kinds = [unicodedata.bidirectional(character) for character in line]
    if not right_to_left and not any(kind in (*RIGHT_TO_LEFT, "AN") for kind in kinds):
        return [0] * len(line)
    from bidi import algorithm

    storage = algorithm.get_empty_storage()
    storage.update(base_level=int(right_to_left), base_dir="R" if right_to_left else "L")
    plain = "".join(A_MARK if kind in INVISIBLE else character for character, kind in zip(line, kinds, strict=True))
    algorithm.get_embedding_levels(plain, storage)
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    return [character["level"] for character in storage["chars"]]


def _scripts(line: str) -> list[str]:
    """Spaces, digits and marks take the script before them."""
    from fontTools.unicodedata import script

    scripts, current = [], "Latn"
    for own in map(script, line):
        current = current if own in ("Zyyy", "Zinh") else own
        scripts.append(current)
    return scripts

"""CSS as tokens, for SVG styles and background gradients alike."""

import math
from collections.abc import Sequence
from typing import Any

Token = Any
"""One of tinycss2's component values."""

DEGREES_IN = {"deg": 1, "turn": 360, "rad": 180 / math.pi, "grad": 0.9}


def significant(every: Sequence[Token]) -> list[Token]:
    """Return the tokens without whitespace and comments."""
    return [token for token in every if token.type not in ("whitespace", "comment")]


def written(some: Sequence[Token]) -> str:
    return " ".join(token.serialize() for token in some)


def split_commas(every: Sequence[Token]) -> list[list[Token]]:
    groups: list[list[Token]] = [[]]
    for token in significant(every):
        if token == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    return groups


def keyword(token: Token) -> str:
    """Return a keyword in lower case, or "" for any other token."""
    return str(token.lower_value) if token.type == "ident" else ""

"""Errors that say where, what and how to mend it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class IorenderError(Exception):
    """A render, budget or check failed. The message is fit to show as it is."""

    exit_status = 1


class InputError(IorenderError):
    """Something that the user gave cannot be used."""

    exit_status = 2


class Problem(NamedTuple):
    where: str
    message: str


class ProblemsError(InputError):
    """Every mistake found in one source, reported together."""

    def __init__(self, source: str, problems: Iterable[Problem]) -> None:
        self.source = source
        self.problems = list(problems)
        super().__init__(source, self.problems)

    def __str__(self) -> str:
        width = max((len(where) for where, _ in self.problems if len(where) <= 32), default=0)
        lines = [f"  {where:<{width}}  {message}" for where, message in self.problems]
        return "\n".join([f"{self.source}: {counted(len(lines), 'problem')}", *lines])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def the_listed(nouns: Sequence[str]) -> str:
    """Return the nouns as a phrase, such as "the headline, caption and button"."""
    return "the " + " and ".join(filter(None, [", ".join(nouns[:-1]), nouns[-1]]))


def closest(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that a word misspells, or else one that it is the start or some whole words of."""
    word, known = word.lower(), {choice.lower(): choice for choice in choices}
    most = 1 + (len(word) > 5) + (len(word) > 11)
    near = {name: _typo_count(word, name) for name in known if abs(len(name) - len(word)) <= most}
    found = sorted((name for name in near if near[name] <= min(most, len(name) // 3)), key=near.__getitem__)
    if not found and len(word) > 2:
        words = _words(word)
        found = sorted((name for name in known if name.startswith(word) or (words and words <= _words(name))), key=len)
    return known[found[0]] if found else None


def _typo_count(typed: str, meant: str) -> int:
    """Return how many letters are wrong, missing or extra. The right letters out of order count as one."""
    from difflib import SequenceMatcher

    if sorted(typed) == sorted(meant):
        return int(typed != meant)
    changes = SequenceMatcher(None, typed, meant).get_opcodes()
    return sum(max(end - start, stop - begin) for kind, start, end, begin, stop in changes if kind != "equal")


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name))


def suggest(word: str, choices: Iterable[str], otherwise: str | None = None) -> str:
    """Return advice on an unknown word: a near miss, or else `otherwise`, or else a list of the choices."""
    known = list(choices)
    if meant := closest(word, known):
        return f'did you mean "{meant}"?'
    return otherwise or f"choose from {', '.join(known)}"

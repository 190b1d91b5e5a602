"""A stack of typefaces, in which later ones supply what earlier ones lack. Lengths are in ems, with y down."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from iorender.artwork.text.clusters import Cluster, Glyph, cluster_of
from iorender.artwork.text.graphemes import graphemes, is_emoji
from iorender.artwork.text.missing import missing_characters
from iorender.artwork.text.regional import face_for
from iorender.artwork.text.runs import visual_runs
from iorender.artwork.text.typeface import Shaped, Typeface, arrows_font, default_font, load_typeface
from iorender.core.assets import Asset

BOLD = 800
# Buttons often end in an arrow, and few fonts for text have any.
ARROWS = frozenset("←↑→↓↖↗↘↙►▶●")
# A word in Greek or Cyrillic. Latin fonts have a few of their letters, such as π, which would not match the rest.
SHARED_ALPHABETS = re.compile("[\u0370-\u03ff\u1f00-\u1fff]+|[\u0400-\u052f]+")
# Arabic, Syriac, Mongolian and the scripts of India, whose letters touch.
JOINED_SCRIPTS = re.compile("[\u0600-\u0dff\u1800-\u18af\ufb50-\ufdff\ufe70-\ufefc]")


class Emphasis(NamedTuple):
    """Which characters of a text are set apart, and their font if they have one of their own."""

    characters: frozenset[int] = frozenset()
    face: "Font | None" = None


NO_EMPHASIS = Emphasis()


class Font:
    def __init__(self, typefaces: Sequence[Typeface], weight: int = BOLD) -> None:
        self.typefaces, self._weight = typefaces, weight
        self._chosen: dict[str, Typeface | None] = {}

    def for_text(self, text: str) -> "Font":
        """Return the same stack, with the face of each CJK collection that has this text's regional forms."""
        numbers = [face_for(typeface.file, text) for typeface in self.typefaces]
        faces = zip(self.typefaces, numbers, strict=True)
        regional = [load_typeface(face.file, self._weight, number) if number else face for face, number in faces]
        return Font(regional, self._weight) if any(numbers) else self

    def backed_by(self, other: "Font") -> "Font":
        """Return this stack, with what it lacks taken from the other rather than from the default font."""
        return Font([*(self.typefaces[:-1] or self.typefaces), *other.typefaces], self._weight)

    def typeface_for(self, grapheme: str) -> Typeface | None:
        """Return the first typeface that draws it. Emoji try colour fonts first, and text tries emoji fonts last."""
        if grapheme not in self._chosen:
            emoji = is_emoji(grapheme)

            def rank(typeface: Typeface) -> tuple[int, ...]:
                return (not typeface.has_colour, typeface.spacing_glyphs(grapheme)) if emoji else (typeface.emoji_only,)

            ranked = sorted(self.typefaces, key=rank)
            if grapheme in ARROWS:
                ranked.append(load_typeface(arrows_font(), self._weight))
            self._chosen[grapheme] = next((typeface for typeface in ranked if typeface.draws(grapheme)), None)
        return self._chosen[grapheme]

    def require(self, text: str) -> None:
        """Refuse text that would come out with an empty box or a hole in it."""
        distinct = dict.fromkeys(graphemes(tidied(text)))
        if missing := [each for each in distinct if each not in (" ", "\n") and not self.typeface_for(each)]:
            raise missing_characters(missing, self.typefaces)

    @lru_cache(maxsize=1024)  # noqa: B019 - down a batch, most words come again
    def advance(self, text: str, tracking: float = 0, emphasis: Emphasis = NO_EMPHASIS) -> float:
        return sum(shaped.advance for _, shaped in self._tracked(text, False, tracking, (), emphasis))

    def set_line(
        self,
        text: str,
        right_to_left: bool,
        tracking: float = 0,
        levels: Sequence[int] = (),
        emphasis: Emphasis = NO_EMPHASIS,
    ) -> list[Cluster]:
        """Return the inked clusters from left to right, on a baseline at y = 0."""
        groups: dict[int, list[Glyph]] = {}
        pen = 0.0
        for typeface, shaped in self._tracked(text, right_to_left, tracking, levels, emphasis):
            if (drawing := typeface.drawing(shaped.glyph)) is not None:
                origin = np.array([pen + shaped.offset[0], shaped.offset[1]])
                groups.setdefault(shaped.cluster, []).append((drawing, typeface.corners(shaped.glyph), origin))
            pen += shaped.advance
        return [cluster_of(glyphs, start in emphasis.characters) for start, glyphs in groups.items()]

    def _tracked(
        self, text: str, right_to_left: bool, tracking: float, levels: Sequence[int], emphasis: Emphasis
    ) -> Iterator[tuple[Typeface, Shaped]]:
        """Yield every glyph from the left, with `tracking` added after each cluster that is not of a joined script."""
        ligatures = not tracking or bool(JOINED_SCRIPTS.search(text))
        glyphs = self._shape(text, visual_runs(text, right_to_left, levels), ligatures, emphasis)
        for cluster, group in groupby(glyphs, lambda glyph: glyph[1].cluster):
            *others, (typeface, last) = members = list(group)
            is_spaced = any(shaped.advance for _, shaped in members) and not JOINED_SCRIPTS.match(text, cluster)
            yield from others
            yield typeface, last._replace(advance=last.advance + tracking * is_spaced)

    def _shape(
        self, text: str, runs: Sequence[tuple[int, int, bool]], ligatures: bool, emphasis: Emphasis
    ) -> Iterator[tuple[Typeface, Shaped]]:
        """Yield every glyph from the left. Runs of one direction and script are cut where the typeface changes."""
        chosen = self._typefaces_for(text)
        if emphasis.face and emphasis.characters:
            apart = emphasis.face._typefaces_for(text)
            chosen = [apart[index] if index in emphasis.characters else each for index, each in enumerate(chosen)]
        for start, stop, backwards in runs:
            stretches = [list(indices) for _, indices in groupby(range(start, stop), chosen.__getitem__)]
            for indices in reversed(stretches) if backwards else stretches:
                typeface = chosen[indices[0]]
                glyphs = typeface.shape(text, indices[0], indices[-1] + 1, backwards, ligatures)
                yield from ((typeface, shaped) for shaped in glyphs)

    def _typefaces_for(self, text: str) -> list[Typeface]:
        """Return the typeface of each character."""
        chosen = [self.typeface_for(each) or self.typefaces[0] for each in graphemes(text) for _ in each]
        for word in SHARED_ALPHABETS.finditer(text):
            whole = (typeface for typeface in self.typefaces if all(map(typeface.draws, word[0])))
            if len(set(chosen[slice(*word.span())])) > 1 and (one := next(whole, None)):
                chosen[slice(*word.span())] = [one] * len(word[0])
        return chosen


@lru_cache(maxsize=8)
def load_font(asset: Asset | None, weight: int = BOLD) -> Font:
    """Return a stack of the asset, its fallbacks, and last the default font."""
    files = [*((asset, *asset.fallbacks) if asset else ()), default_font()]
    return Font([load_typeface(file, weight) for file in files], weight)


def tidied(text: str) -> str:
    """Return the text in NFC, with plain line breaks, tabs as spaces, and no space round a line or the whole."""
    return unicodedata.normalize(
        "NFC", "\n".join(line.strip() for line in text.replace("\t", " ").strip().splitlines())
    )

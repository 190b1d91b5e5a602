"""The one search that fits words: the largest headline that a style's page holds, and what must be left out."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from iorender.core.signals import signals_held
from iorender.layout.elements import WordsElement
from iorender.layout.flexbox import Solved
from iorender.layout.sizing import Setting, Sizing
from iorender.layout.slots import LEGIBLE, Wrap

SMALLEST_SCALE, PRECISION = 0.01, 1.012
# Under these shares of the style's size, a headline's merit falls with the square, then the cube, of its size.
SMALL_SCALE, TINY_SCALE = 0.62, 0.46
# A way to break the headline with this share of the best one's merit is a close rival.
CLOSE_RIVAL = 0.82
# The power by which a close rival draws the size towards its own, and by which a headline too small to read loses.
STEEPNESS = 2.5
# The share of a style's least size for words under which they are better left out.
MIN_SIZE_SLACK = 0.9
# Leaving more out must make a headline that cannot be read this much larger.
WORTHWHILE_GAIN = 1.05


@dataclass(frozen=True)
class Fit:
    sizing: Sizing
    scale: float
    solved: Solved
    settings: Mapping[str, Setting]

    @property
    def headline_em(self) -> float:
        return self.sizing.headline_em(self.scale)

    def too_small(self, exempt: Collection[str]) -> set[str]:
        """Return the slots that cannot be read, or that come out under the style's least size."""
        sizes = {slot: setting.em for slot, setting in self.settings.items()}
        if "photo" in self.sizing.elements:
            sizes["photo"] = next(min(box.rect[2:]) for box, _ in self.solved.walk() if box.style.slot == "photo")
        least = dict[str, float](LEGIBLE)
        # A small button is better than none.
        for slot in self.settings.keys() - {"button"}:
            if given := self.sizing.boxes[slot].min_size:
                least[slot] = max(least[slot], MIN_SIZE_SLACK * given.pixels(self.sizing.page, self.headline_em))
        return {slot for slot, size in sizes.items() if size < least[slot] - 0.01 and slot not in exempt}


def fit_leaving_out(
    sizing_without: Callable[[Collection[str]], Sizing], optional: Sequence[str], exempt: Collection[str]
) -> Fit:
    """Leave out as little as lets all be read. `optional` runs from the least important; `exempt` may be any size."""
    fits = []
    # Counting in binary tries every set of lesser slots before a more important one goes.
    for count in range(2 ** len(optional)):
        sizing = sizing_without([slot for at, slot in enumerate(optional) if count >> at & 1])
        # A fit that was found before has the other job's words.
        fits.append(fit := replace(largest_fit(sizing), sizing=sizing))
        if fit.solved.fits and not fit.too_small(exempt):
            return fit
    # The headline is never left out, and a long word in it is no reason to lose the rest.
    fits = [fit for fit in fits if fit.too_small(exempt) <= {"headline"}] or fits
    largest = max(fit.headline_em for fit in fits)
    return next(fit for fit in fits if fit.headline_em * WORTHWHILE_GAIN >= largest)


@lru_cache(maxsize=4)
# Taffy prints what its measuring raises, and carries on with no size.
@signals_held()
def largest_fit(sizing: Sizing) -> Fit:
    headline, fixed = sizing.elements.get("headline"), dict[str, Setting]()
    if isinstance(headline, WordsElement):
        wrap, scale = _best_wrap(sizing, headline.planned_wraps)
        fixed["headline"] = sizing.headline(wrap, scale)
    else:
        scale = _largest_scale(lambda scale: sizing.solve(scale, {}).fits, SMALLEST_SCALE, 1) or SMALLEST_SCALE
    for box, _ in sizing.solve(scale, fixed).walk():
        if isinstance(element := sizing.elements.get(box.style.slot or ""), WordsElement) and element is not headline:
            fixed[element.slot] = sizing.setting(element, scale, box.rect.width)
    # With their breaks settled, boxes close round their words, where wrapping had filled the width.
    return Fit(sizing, scale, sizing.solve(scale, fixed), fixed)


def _best_wrap(sizing: Sizing, wraps: Sequence[Wrap]) -> tuple[Wrap, float]:
    """Return the way to break the headline that has most merit, and its scale."""
    (width, height), style = sizing.page, sizing.boxes["headline"]

    def merit(wrap: Wrap, scale: float) -> float:
        em = sizing.headline_em(scale)
        size_penalty = (
            min(1, scale / SMALL_SCALE) * min(1, scale / TINY_SCALE) * min(1, em / LEGIBLE["headline"]) ** STEEPNESS
        )
        return float(em * wrap.score(style) * size_penalty)

    def ceiling(wrap: Wrap) -> float:
        em = min(width / wrap.width, height / wrap.height)
        return sizing.largest_scale if em >= sizing.headline_em(sizing.largest_scale) else em / sizing.full_em

    scales, best, most = dict[Wrap, float](), wraps[0], 0.0
    for wrap in sorted(wraps, key=lambda wrap: -merit(wrap, ceiling(wrap))):
        needed = most * (CLOSE_RIVAL if wrap.score(style) > best.score(style) else 1)
        if merit(wrap, ceiling(wrap)) <= needed:
            continue

        def fits(scale: float, wrap: Wrap = wrap) -> bool:
            return sizing.solve(scale, {"headline": sizing.headline(wrap, scale)}).fits

        floor = max(SMALLEST_SCALE, needed / wrap.score(style) / sizing.full_em)
        if scale := _largest_scale(fits, floor, ceiling(wrap)):
            scales[wrap] = scale
            best, most = (wrap, merit(wrap, scale)) if merit(wrap, scale) > most else (best, most)
    # Where two ways tie they get the same size, so that it does not jump as one takes over from the other.
    tie_scales = (scale * (most / merit(wrap, scale)) ** STEEPNESS for wrap, scale in scales.items())
    return best, min(tie_scales, default=SMALLEST_SCALE)


def _largest_scale(fits: Callable[[float], bool], low: float, high: float) -> float | None:
    if fits(high):
        return high
    if low >= high or not fits(low):
        return None
    while high > low * PRECISION:
        middle = math.sqrt(low * high)
        low, high = (middle, high) if fits(middle) else (low, middle)
    return low

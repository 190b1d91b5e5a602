"""Gathering separate islands of ink into what the eye takes for one thing: a letter, a word, a drawing."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from iorender.artwork.pieces.islands import Group
from iorender.artwork.pieces.lettering import Line, find_lines, is_accent, letter_height, runs_into, words_of
from iorender.core.frame import Mask
from iorender.core.labels import Labels, borders, components, points_of
from iorender.core.masks import grown, nearest, shrunk

MOST_ISLANDS = 300
# As a share of all the ink.
SPECK = 0.004
# Lettering lower than this share of the picture's mean side moves by the word.
SMALL_PRINT = 0.06
# In the study's pixels: shapes this near may be meant to meet, and a neck this thin is only a point.
POINT_CONTACT = 5


def group_ink(ink: Mask, alpha: NDArray[np.uint8], most: int) -> Labels:
    """At most `most` groups, numbered from left to right."""
    count, islands = components(ink)
    reach = 1
    while count > MOST_ISLANDS:
        count, islands = components(grown(ink, reach))
        islands, reach = islands * ink, reach * 2
    if count == 1:
        return islands
    gathering = Gathering(islands)
    gathering.join_shadows(np.bincount(islands[alpha > alpha.max() // 4], minlength=count + 1) == 0)
    gathering.join_enclosed()
    gathering.join_point_contacts(islands)
    lines = gathering.join_accents()
    gathering.join_drawings(most)
    gathering.join_words(lines, most)
    gathering.join_nested()
    gathering.join_specks()
    gathering.join_down_to(most)
    numbers = np.zeros(count + 1, np.int32)
    for number, group in enumerate(sorted(gathering.groups, key=lambda g: (g.left + g.right, g.top)), 1):
        numbers[group.islands] = number
    return numbers.take(islands)


class Gathering:
    """Islands as they are joined into groups, with the gaps between them."""

    def __init__(self, islands: Labels) -> None:
        self.side = math.sqrt(islands.size)
        areas = np.bincount(islands.ravel())
        self.ink = int(areas[1:].sum())
        self.groups = [Group([n], int(areas[n]), edge) for n, edge in enumerate(points_of(islands), 1)]
        distance, source = nearest(islands > 0)
        territory = islands.take(source)
        first, second = borders(territory)
        gaps = np.full((len(areas),) * 2, np.inf)
        np.minimum.at(
            gaps, (territory.take(first), territory.take(second)), distance.take(first) + distance.take(second)
        )
        self.gaps = np.minimum(gaps, gaps.T)

    def join(self, members: list[Group], lettering: bool = False) -> Group:
        whole = Group(
            [island for member in members for island in member.islands],
            _area(members),
            np.concatenate([member.edge for member in members]),
            lettering,
        )
        self.groups = [group for group in self.groups if group not in members] + [whole]
        return whole

    def gaps_from(self, group: Group) -> dict[Group, float]:
        """The gap to each neighbour."""
        row = self.gaps[group.islands].min(axis=0).tolist()
        gaps = {other: min(row[island] for island in other.islands) for other in self.groups if other is not group}
        return {other: gap for other, gap in gaps.items() if gap < math.inf}

    def join_shadows(self, faint: Mask) -> None:
        """An island that is faint all over goes with whatever is nearest."""
        while len(self.groups) > 1 and (shadows := [g for g in self.groups if faint[g.islands].all()]):
            self._join_nearest(shadows[0])

    def join_enclosed(self) -> None:
        """What a ring, a frame or a knocked-out tile holds stays in it."""
        for host in sorted(self.groups, key=lambda group: -group.hull_area):
            if host in self.groups:
                held = [g for g in self.groups if g.hull_area < host.hull_area and g.share_inside(host) > 0.85]
                if held:
                    self.join([host, *held])

    def join_accents(self) -> list[Line]:
        """Letters take their dots and accents. Returns the lines of lettering."""
        # Two shapes side by side prove little, unless they are nearly all that there is.
        lines = [line for line in find_lines(self.groups) if len(line) > 2 or _area(line) > 0.8 * self.ink]
        lines = list(filter(self._stands_clear, lines))
        for line in lines:
            for letter in line:
                letter.lettering = True
        # From the bottom up, as a dot between two lines is likelier to be the lower one's.
        for line in sorted(lines, key=lambda line: -line[0].bottom):
            if pictures := [g for g in self.groups if not g.lettering and runs_into(line, g)]:
                self.join([pictures[0], *line])
                lines.remove(line)
                continue
            height = letter_height(line)
            for index, letter in enumerate(line):
                marks = [g for g in self.groups if not g.lettering and is_accent(g, letter, height)]
                line[index] = self.join([letter, *marks], lettering=True)
        return lines

    def join_words(self, lines: list[Line], most: int) -> None:
        """Small print runs together into words, and so does larger lettering while there are too many letters."""
        tallest = max(map(letter_height, lines), default=0)
        small_print = SMALL_PRINT * self.side
        for line in lines:
            if letter_height(line) < (0.5 * tallest if len(line) > 7 else small_print):
                small_print = max(small_print, 1.3 * letter_height(line))
        for line in sorted(lines, key=letter_height):
            if sum(group.lettering for group in self.groups) > 0.8 * most:
                small_print = max(small_print, 1.3 * letter_height(line))
            if letter_height(line) < small_print:
                for word in words_of(line):
                    self.join(word, lettering=True)

    def join_drawings(self, most: int) -> None:
        """The strokes and patches of an illustration make no sense apart."""
        for cluster in self._clusters():
            if len(cluster) > 1 and _is_drawing(cluster, most):
                self.join(cluster)

    def join_point_contacts(self, islands: Labels) -> None:
        """Where some shapes hang together by their corners, so do the others that come as near: all part, or none."""
        letters = [letter for line in find_lines(self.groups) if len(line) > 2 for letter in line]
        for group in list(self.groups):
            if group in self.groups and group not in letters:
                near = [g for g, gap in self.gaps_from(group).items() if gap <= POINT_CONTACT and g not in letters]
                if near and _is_pinched(group, islands):
                    self.join([group, *near])

    def join_nested(self) -> None:
        """A small shape that lies mostly within the reach of a larger one is a part of it."""
        for group in sorted(self.groups, key=lambda group: group.hull_area):
            if group in self.groups and not group.lettering:
                hosts = [g for g in self.groups if g.area > 2 * group.area and group.share_inside(g) > 0.5]
                if hosts:
                    self.join([hosts[0], group], hosts[0].lettering)

    def join_specks(self) -> None:
        def is_speck(group: Group) -> bool:
            small = group.area < SPECK * self.ink or max(group.width, group.height) < 0.05 * self.side
            return small and not group.lettering

        while len(self.groups) > 1 and (specks := list(filter(is_speck, self.groups))):
            self._join_nearest(min(specks, key=lambda group: group.area))

    def join_down_to(self, most: int) -> None:
        while len(self.groups) > most:
            self._join_nearest(min(self.groups, key=lambda group: group.area))

    def _stands_clear(self, line: Line) -> bool:
        """Letters lie nearer to each other than to anything else. Fragments that happen to line up do not."""
        height, crowded = letter_height(line), 0
        for letter in line:
            gaps = {g: gap for g, gap in self.gaps_from(letter).items() if not is_accent(g, letter, height)}
            beside = min((gap for g, gap in gaps.items() if g in line), default=math.inf)
            crowded += any(gap < min(1.3 * beside, 0.3 * height) for g, gap in gaps.items() if g not in line)
        return crowded <= 0.6 * len(line)

    def _join_nearest(self, group: Group) -> None:
        gaps = self.gaps_from(group)
        host = min(gaps, key=gaps.__getitem__)
        self.join([host, group], host.lettering)

    def _clusters(self) -> list[list[Group]]:
        """Runs of close neighbours, lettering aside."""
        left, clusters = [group for group in self.groups if not group.lettering], []
        while left:
            cluster = [left.pop()]
            for member in cluster:
                near = [g for g, gap in self.gaps_from(member).items() if gap < 0.05 * self.side and g in left]
                cluster += near
                left = [group for group in left if group not in near]
            clusters.append(cluster)
        return clusters


def _area(groups: list[Group]) -> int:
    return sum(group.area for group in groups)


def _is_pinched(group: Group, islands: Labels) -> bool:
    """Whether it is solid shapes that only meet at points."""
    cores = components(shrunk(np.isin(islands, group.islands), POINT_CONTACT // 2))[1]
    areas = np.bincount(cores.ravel())[1:]
    return bool(areas.sum() > 0.75 * group.area and (areas > 0.1 * group.area).sum() > len(group.islands))


def _is_drawing(cluster: list[Group], most: int) -> bool:
    """Whether it is a figure with loose bits, or fragments of all sizes. A pattern repeats a few shapes."""
    areas = sorted(group.area for group in cluster)
    sizes = 1 + sum(larger > 1.06 * smaller + 8 for smaller, larger in pairwise(areas))
    body = max(cluster, key=lambda group: group.area)
    figure = body.area > 0.8 * sum(areas) and body.area < 0.85 * body.hull_area
    detailed = sum(len(group.islands) for group in cluster) > len(cluster) + 3
    return figure or (sizes >= 6 and areas[-1] > 6 * areas[0]) or len(cluster) > most or (sizes >= 2 and detailed)

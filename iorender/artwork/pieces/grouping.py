"""Gathering separate islands of ink into what the eye takes for one thing: a letter, a word, a drawing."""

import math
from itertools import pairwise

import numpy as np

from iorender.artwork.lettering import Line, find_lines, is_accent, letter_height, runs_into, words_of
from iorender.artwork.segmentation import MOST_ISLANDS, IslandGroup, Segmentation
from iorender.core.frame import Mask, Pixels
from iorender.core.labels import Labels, areas_in, components
from iorender.core.masks import shrunk

# As a share of all the ink.
SPECK = 0.004
# Lettering lower than this share of the picture's mean side moves by the word.
SMALL_PRINT = 0.06
# In the study's pixels: shapes this near may be meant to meet, and a neck this thin is only a point.
POINT_CONTACT = 5


def group_ink(study: Pixels, ink: Mask, most: int) -> Labels:
    """Return the ink as at most `most` groups, numbered from left to right."""
    segmentation, reach = Segmentation(study, ink), 1
    while segmentation.count > MOST_ISLANDS:
        segmentation, reach = Segmentation(study, ink, reach), reach * 2
    if segmentation.count == 1:
        return segmentation.labels
    grouper = Grouper(segmentation)
    grouper.join_shadows()
    grouper.join_enclosed()
    grouper.join_point_contacts()
    lines = grouper.join_accents()
    grouper.join_drawings(most)
    grouper.join_words(lines, most)
    grouper.join_nested()
    grouper.join_specks()
    grouper.join_down_to(most)
    numbers = np.zeros(segmentation.count + 1, np.int32)
    for number, group in enumerate(sorted(grouper.groups, key=lambda g: (g.left + g.right, g.top)), 1):
        numbers[group.islands] = number
    return numbers.take(segmentation.labels)


class Grouper:
    """Islands as they are joined into groups."""

    def __init__(self, segmentation: Segmentation) -> None:
        self.segmentation, self.groups = segmentation, list(segmentation.islands)
        self.side, self.ink = math.sqrt(segmentation.ink.size), _area(self.groups)

    def join(self, members: list[IslandGroup], lettering: bool = False) -> IslandGroup:
        whole = IslandGroup(
            [island for member in members for island in member.islands],
            _area(members),
            np.concatenate([member.edge for member in members]),
            lettering,
        )
        self.groups = [group for group in self.groups if group not in members] + [whole]
        return whole

    def gaps_from(self, group: IslandGroup) -> dict[IslandGroup, float]:
        """Return the gap to each neighbour."""
        row = self.segmentation.gaps[group.islands].min(axis=0).tolist()
        gaps = {other: min(row[island] for island in other.islands) for other in self.groups if other is not group}
        return {other: gap for other, gap in gaps.items() if gap < math.inf}

    def join_shadows(self) -> None:
        """Join each island that is faint all over to its nearest neighbour."""
        alpha, labels = self.segmentation.study[..., 3], self.segmentation.labels
        faint = areas_in(labels, alpha > alpha.max() // 4, self.segmentation.count) == 0
        while len(self.groups) > 1 and (shadows := [g for g in self.groups if faint[g.islands].all()]):
            self._join_nearest(shadows[0])

    def join_enclosed(self) -> None:
        """Join whatever lies in a ring, a frame or a knocked-out tile to it."""
        for host in sorted(self.groups, key=lambda group: -group.hull_area):
            if host in self.groups:
                held = [g for g in self.groups if g.hull_area < host.hull_area and g.share_inside(host) > 0.85]
                if held:
                    self.join([host, *held])

    def join_accents(self) -> list[Line]:
        """Join dots and accents to their letters, and return the lines of lettering."""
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
        """Join small print into words, and larger lettering too while there are too many letters."""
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
        """Join the strokes and patches of an illustration, which make no sense apart."""
        for cluster in self._clusters():
            if len(cluster) > 1 and _is_drawing(cluster, most):
                self.join(cluster)

    def join_point_contacts(self) -> None:
        """Join shapes that nearly touch a group whose own shapes hang together by their corners."""
        letters = [letter for line in find_lines(self.groups) if len(line) > 2 for letter in line]
        for group in list(self.groups):
            if group in self.groups and group not in letters:
                near = [g for g, gap in self.gaps_from(group).items() if gap <= POINT_CONTACT and g not in letters]
                if near and _is_pinched(group, self.segmentation.mask_of([group])):
                    self.join([group, *near])

    def join_nested(self) -> None:
        """Join each small shape to a larger one in whose convex hull it mostly lies."""
        for group in sorted(self.groups, key=lambda group: group.hull_area):
            if group in self.groups and not group.lettering:
                hosts = [g for g in self.groups if g.area > 2 * group.area and group.share_inside(g) > 0.5]
                if hosts:
                    self.join([hosts[0], group], hosts[0].lettering)

    def join_specks(self) -> None:
        def is_speck(group: IslandGroup) -> bool:
            small = group.area < SPECK * self.ink or max(group.width, group.height) < 0.05 * self.side
            return small and not group.lettering

        while len(self.groups) > 1 and (specks := list(filter(is_speck, self.groups))):
            self._join_nearest(min(specks, key=lambda group: group.area))

    def join_down_to(self, most: int) -> None:
        while len(self.groups) > most:
            self._join_nearest(min(self.groups, key=lambda group: group.area))

    def _stands_clear(self, line: Line) -> bool:
        """Whether the line's shapes are nearer to each other than to anything else, as letters are."""
        height, crowded = letter_height(line), 0
        for letter in line:
            gaps = {g: gap for g, gap in self.gaps_from(letter).items() if not is_accent(g, letter, height)}
            beside = min((gap for g, gap in gaps.items() if g in line), default=math.inf)
            crowded += any(gap < min(1.3 * beside, 0.3 * height) for g, gap in gaps.items() if g not in line)
        return crowded <= 0.6 * len(line)

    def _join_nearest(self, group: IslandGroup) -> None:
        gaps = self.gaps_from(group)
        host = min(gaps, key=gaps.__getitem__)
        self.join([host, group], host.lettering)

    def _clusters(self) -> list[list[IslandGroup]]:
        """Return the sets of close neighbours, lettering aside."""
        left, clusters = [group for group in self.groups if not group.lettering], []
        while left:
            cluster = [left.pop()]
            for member in cluster:
                near = [g for g, gap in self.gaps_from(member).items() if gap < 0.05 * self.side and g in left]
                cluster += near
                left = [group for group in left if group not in near]
            clusters.append(cluster)
        return clusters


def _area(groups: list[IslandGroup]) -> int:
    return sum(group.area for group in groups)


def _is_pinched(group: IslandGroup, ink: Mask) -> bool:
    """Whether it is solid shapes that only meet at points."""
    cores = components(shrunk(ink, POINT_CONTACT // 2))[1]
    areas = np.bincount(cores.ravel())[1:]
    return bool(areas.sum() > 0.75 * group.area and (areas > 0.1 * group.area).sum() > len(group.islands))


def _is_drawing(cluster: list[IslandGroup], most: int) -> bool:
    """Whether it is a figure with loose bits, or fragments of all sizes. A pattern repeats a few shapes."""
    areas = sorted(group.area for group in cluster)
    sizes = 1 + sum(larger > 1.06 * smaller + 8 for smaller, larger in pairwise(areas))
    body = max(cluster, key=lambda group: group.area)
    figure = body.area > 0.8 * sum(areas) and body.area < 0.85 * body.hull_area
    detailed = sum(len(group.islands) for group in cluster) > len(cluster) + 3
    return figure or (sizes >= 6 and areas[-1] > 6 * areas[0]) or len(cluster) > most or (sizes >= 2 and detailed)

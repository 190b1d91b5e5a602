import pickle
from pathlib import Path

import numpy as np
import pytest

from iorender.core.registry import SCENES
from iorender.scenes.protocols import HasFigure
from iorender.workers.task import pickled
from tests.support import ROOT, compositor_of, has_colour, refusal, run, scene_of, svg, trace, uncalmed_frames

LOCKUP = str(ROOT / "examples/brightloom.svg")
SMALL = {"size": "160x90"}
INKS = (220, 0, 0), (0, 160, 0), (0, 0, 220)
BREAKING = [name for name, entry in SCENES.built_in.items() if entry.load().breaks_artwork]


def discs():
    circles = (f'<circle cx="{10 + 30 * at}" cy="10" r="10" fill="rgb{ink}"/>' for at, ink in enumerate(INKS))
    return svg("".join(circles), attributes='viewBox="0 0 80 20"')


def face():
    """A disc with two eyes on it, in an editor's wrapper. One eye is a copy of the other."""
    eyes = f'<g><circle id="eye" cx="13" cy="16" r="5" fill="rgb{INKS[2]}"/></g><use href="#eye" x="14"/>'
    return svg(f'<g transform="scale(1)"><circle cx="20" cy="20" r="19" fill="rgb{INKS[0]}"/>{eyes}</g>')


def bend(frames):
    """The furthest that the middle disc strays from halfway between the others, while all three show in full."""
    strays = []
    for frame in frames:
        masks = [np.abs(frame[..., :3].astype(int) - ink).max(axis=-1) < 40 for ink in INKS]
        if all(mask.any() and not (mask[[0, -1]].any() or mask[:, [0, -1]].any()) for mask in masks):
            left, middle, right = (np.argwhere(mask).mean(axis=0) for mask in masks)
            strays.append(np.hypot(*(middle - (left + right) / 2)))
    return max(strays)


@pytest.mark.parametrize(
    ("scene", "more"),
    [("bounce", {}), ("still", {"intro": "tumble", "outro": "tumble", "duration": 2.5})],
)
def test_a_whole_logo_moves_as_one(scene, more):
    job = {"logo": discs(), "fps": 12, **SMALL, **more}
    assert bend(uncalmed_frames(scene, **job, pieces="whole")) < 1 < 3 < bend(uncalmed_frames(scene, **job))


@pytest.mark.parametrize("name", sorted(SCENES.built_in.keys() - BREAKING))
def test_every_scene_gets_the_chosen_pieces(name):
    scene = scene_of(name, logo=LOCKUP, pieces="lockup", **SMALL)
    assert isinstance(scene, HasFigure)
    symbol, lettering = scene.figure.pieces
    assert symbol.high[0] < lettering.low[0]
    assert len(getattr(scene, "pieces", ())) <= 2


def test_taps_count_the_chosen_pieces():
    assert "has 2 parts" in refusal("tap", "--logo", LOCKUP, "--pieces", "lockup", "--taps", "3")
    assert "has 1 part" in refusal("tap", "--logo", LOCKUP, "--text", "Hi", "--pieces", "whole", "--taps", "2")


@pytest.mark.parametrize(("rule", "count"), [("whole", 1), ("lockup", 2), ("groups", 7)])
def test_moving_words_follow_the_rule(rule, count):
    assert len(scene_of("pop", logo=discs(), text="Acme", pieces=rule, **SMALL).pieces) == count


@pytest.mark.parametrize("more", [{"background": "black"}, {"logo_color": "teal"}])
def test_a_lockup_stays_two_pieces_in_other_colours(more):
    Path("logo.svg").write_text(Path(LOCKUP).read_text().replace("#23265c", "black"))
    assert len(scene_of("tumble", logo="logo.svg", pieces="lockup", **SMALL, **more).pieces) == 2


def test_groups_keep_what_others_hide_and_move_apart_though_they_touch():
    disc, *eyes = scene_of("bounce", logo=face(), pieces="groups", size="200x200").pieces
    assert disc.area > 0.97 * disc.hull_area
    assert not has_colour(disc.fine.patch, INKS[2])
    assert [has_colour(eye.fine.patch, INKS[2]) for eye in eyes] == [True, True]


def test_groups_in_one_colour_add_up_to_the_picture():
    figure = scene_of("pop", logo=face(), pieces="groups", logo_color="teal", size="200x200").figure
    assert sum(piece.area for piece in figure.pieces) == pytest.approx(figure.whole.area, rel=0.02)


@pytest.mark.parametrize(("rule", "count"), [("lockup", 2), ("groups", 3)])
def test_a_vector_file_moves_the_same_pieces_as_shapes(rule, count):
    run("bounce", "--logo", LOCKUP, "--pieces", rule, "--size", "160x90", "--fps", 10, "-o", "a.svg")
    assert "<image" not in Path("a.svg").read_text()
    assert len(trace("bounce", logo=LOCKUP, pieces=rule, **SMALL)["ticks"][0]["points"]) == count


@pytest.mark.parametrize(
    "words", ["melt", "dissolve", "fireworks", "morph", "pop --intro melt", "pop --outro dissolve"]
)
def test_a_scene_that_breaks_the_logo_up_is_refused(words):
    assert "breaks the logo up" in refusal(*words.split(), "--logo", discs(), "--pieces", "whole")


def test_groups_need_an_svg_with_few_enough():
    run("still", "--logo", discs(), "--size", "80x40", "-o", "logo.png")
    assert "is not an SVG" in refusal("pop", "--logo", "logo.png", "--pieces", "groups")
    svg('<rect width="9" height="9"/>' * 61)
    assert "limit of 60" in refusal("pop", "--logo", "logo.svg", "--pieces", "groups")


def test_the_rule_reaches_a_worker():
    job = pickle.loads(pickled(compositor_of("pop", logo=discs(), pieces="whole", **SMALL).job))
    assert job.assets["logo"].pieces == "whole"

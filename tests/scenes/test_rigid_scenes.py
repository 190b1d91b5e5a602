"""What tumble, bounce, pop and spin make of single marks, lockups and shapes that belong together."""

import numpy as np
import pytest

import iorender
from tests.support import WORDMARK, ink, ink_box, played, svg, trace

RED, BLUE = 'fill="#ee2211"', 'fill="#2255ee"'
WEDGE = f'<path d="M4 4h32L20 36z" {BLUE}/>'
STRIPES = "".join(f'<rect x="{x}" y="4" width="2" height="32"/>' for x in range(4, 36, 4)) + '<path d="M4 4h30v2H4z"/>'
LETTERS = "".join(f'<path d="M{x} 33h3v4h-.6v-3.4h-1.8V37H{x}z" {RED}/>' for x in range(6, 34, 4))
LOCKUP = f'<path d="M8 4h24v26H8z" {BLUE}/>{LETTERS}'
ARCS = (
    '<g fill="none" stroke-width="5"><path d="M6 20a14 14 0 0 1 28 0" stroke="#ee2211"/>'
    '<path d="M6 20a14 14 0 0 0 24 10" stroke="#2255ee"/></g>'
)
TILES = f'<path d="M2 10h18v18H2z" {RED}/><path d="M20 10h18v18H20z" {BLUE}/>'
HOOKED = f'<path d="M2 8h26v4H6v16h22v4H2z" {RED}/><path d="M12 17h26v6H12z" {BLUE}/>'
SLIT = '<path d="M8 4h4l8 32H8z"/><path d="M12.5 4H30v32h-9.5z"/>'


def traced(scene, key, **settings):
    return np.array([tick[key] for tick in trace(scene, **{"size": "320x180", **settings})["ticks"]])


def gif_of(scene, **settings):
    iorender.render(scene, "out.gif", fps=25, **settings)
    return played("out.gif", 25)


def red(frame):
    return (frame[..., 0] > 120) & (frame[..., 2] < 130)


def test_a_plain_piece_somersaults_lands_upright_and_rebounds_twice():
    turns, heights = traced("tumble", "turns", logo=svg(WEDGE))[:, 0], traced("tumble", "points", logo=svg(WEDGE))
    assert np.abs(turns).max() == pytest.approx(2 * np.pi, abs=0.4)
    assert (np.cos(turns) < 0.9).sum() < 40
    lift = heights[0, 0, 1] - heights[:, 0, 1]
    assert ((lift[1:-1] > lift[:-2]) & (lift[1:-1] >= lift[2:]) & (lift[1:-1] > 0.8)).sum() >= 3


def test_a_piece_with_some_detail_hangs_in_the_air_to_turn_over_slowly():
    cross = svg('<path d="M15 3h10v12h12v10H25v12H15V25H3V15h12z"/>')
    turns = np.abs(traced("tumble", "turns", logo=cross)[:, 0])
    assert turns.max() == pytest.approx(2 * np.pi, abs=0.4)
    assert (np.cos(turns) < 0.9).sum() > 60


def test_a_piece_whose_somersault_would_flash_slips_to_the_floor_instead():
    assert 0.15 < np.abs(traced("tumble", "turns", logo=svg(STRIPES))).max() < 0.8
    drop = traced("tumble", "points", logo=svg(STRIPES))[:, 0, 1] - 90
    assert (drop > 0.95 * drop.max()).sum() > 12
    assert drop.max() > 15


def test_a_round_one_rolls_along_it_without_skidding():
    bars = "".join(f'<path d="M{x} 9h1v22h-1z" fill="#fff"/>' for x in range(9, 32, 3))
    logo = svg(f'<circle cx="20" cy="20" r="18"/>{bars}')
    turns, (x, y) = traced("tumble", "turns", logo=logo)[:, 0], traced("tumble", "points", logo=logo)[:, 0].T
    start, end = 60, np.abs(x - x[0]).argmax()
    assert abs(x[end] - x[0]) > 30
    assert (x[end] - x[start]) / (turns[end] - turns[start]) == pytest.approx(169 - y[end], rel=0.1)


def test_the_shapes_of_an_emblem_pop_as_one_beside_its_word():
    emblem = "".join(f'<circle cx="{x}" cy="{y}" r="5" {BLUE}/>' for x in (14, 26) for y in (8, 20))
    assert traced("pop", "scales", logo=svg(emblem + LETTERS)).shape[1] == 1 + LETTERS.count("path")


@pytest.mark.parametrize("seed", range(3))
def test_a_lockups_icon_stays_upright_and_leaves_the_pile_before_the_letters_beneath(seed):
    turns, path = (traced("tumble", key, logo=svg(LOCKUP), seed=seed) for key in ("turns", "points"))
    icon = path[0, :, 1].argmin()
    assert np.abs(turns[:, icon]).max() < 0.8
    last_away = [np.flatnonzero(np.hypot(*(piece - piece[0]).T) > 5).max() for piece in path.transpose(1, 0, 2)]
    assert np.argmin(last_away) == icon


def test_a_wordmarks_letters_turn_over_and_land_on_the_floor_of_a_tall_canvas():
    assert (np.cos(traced("tumble", "turns", logo=WORDMARK)[85]) < 0.5).sum() >= 5
    assert max(ink_box(frame)[3] for frame in gif_of("tumble", logo=WORDMARK, size="180x320")) > 295


@pytest.mark.parametrize(
    ("body", "counts"), [(ARCS, [2, 1, 1]), (TILES, [2, 2, 1]), (HOOKED, [2, 1, 1]), (SLIT, [2, 1, 1])]
)
def test_touching_and_interlocked_pieces_part_only_where_that_looks_meant(body, counts):
    assert [traced(scene, "points", logo=svg(body)).shape[1] for scene in ("tumble", "pop", "bounce")] == counts


def test_shapes_that_meet_at_points_part_all_or_none():
    bow = '<path d="M11 11h18l-9 9.3zM11 29h18l-9-9.3z"/><path d="M10.8 11v18L2 20zM28.8 11v18l9-9z"/>'
    assert traced("tumble", "points", logo=svg(bow)).shape[1] in (1, 4)


def test_small_letters_hop_less_than_their_height_and_an_icon_rests_in_the_middle():
    frames = gif_of("bounce", logo=svg(LOCKUP), size="480x270")
    rows = np.array([np.flatnonzero(red(frame).any(axis=1))[[0, -1]] for frame in frames])
    assert 0.4 < (rows[0, 0] - rows[:, 0].min()) / np.ptp(rows[0]) < 0.8
    _, top, _, bottom = ink_box(frames[0])
    assert abs(top + bottom - 270) <= 2
    assert min(ink_box(frame)[1] for frame in frames) > 16


def test_a_lockups_icon_pops_first_and_alone():
    scales = traced("pop", "scales", logo=svg(LOCKUP), size="128x128")
    peaks = np.sort(scales.argmax(axis=0))
    icon = traced("pop", "points", logo=svg(LOCKUP), size="128x128")[0, :, 1].argmin()
    assert scales[:, icon].argmax() == peaks[0] < peaks[1] - 15
    assert np.ptp(scales[:, icon]) > 0.3


def test_a_flip_gives_hairlines_no_side_and_leaves_the_word_standing_while_the_icon_turns():
    ring = svg('<circle cx="20" cy="20" r="18" fill="none" stroke="#000" stroke-width=".8"/>')
    inked = [ink(frame, 100).sum() for frame in gif_of("spin", logo=ring, size="300x300")]
    assert max(inked) < 1.1 * inked[0]
    frames = gif_of("spin", logo=svg(LOCKUP), size="300x300")
    edge_on = min(frames, key=lambda frame: ink(frame).sum())
    assert ink(edge_on).sum() < 0.4 * ink(frames[0]).sum()
    assert red(edge_on).sum() > 0.75 * red(frames[0]).sum()

from pathlib import Path

import numpy as np
import pytest

from iorender.core import nodes
from iorender.core.canvas import draw
from iorender.core.colour import BLACK, WHITE
from iorender.core.frame import box_of
from iorender.core.geometry import Size
from iorender.core.paths import ellipse
from iorender.rendering.keyline import Keyline
from tests.support import WORDMARK, compositor_of, decode, has_colour, ink_box, rgba, run, svg

DISC = '<circle cx="20" cy="20" r="20" fill="{}"/>'
WIDE = 'viewBox="0 0 300 80"'


def emoji(*flags):
    notes = run("still", "--for", "slack-emoji", "-o", "a.gif", *flags).stderr
    return decode("a.gif")[0][0], notes


def aspect(frame):
    left, top, right, bottom = ink_box(frame)
    return (right - left) / (bottom - top)


def rim(frame):
    """The colours that touch the page."""
    solid = np.pad(frame[..., 3] > 0, 1)
    inner = solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    return set(map(tuple, frame[solid[1:-1, 1:-1] & ~inner][:, :3].tolist()))


def test_a_lockup_shows_its_mark_without_words():
    frame, notes = emoji("--logo", WORDMARK, "--text", "Hello", "--caption", "Launch week")
    assert aspect(frame) == pytest.approx(1, abs=0.03)
    assert "mark" in notes
    assert "left out the caption and text" in notes


@pytest.mark.parametrize("initial", ['fill="#f43"', 'font-size="64"', 'fill="#f43" font-size="64"'])
def test_a_first_letter_is_no_mark(initial):
    logo = svg(f'<text y="60" font-size="40" fill="teal"><tspan {initial}>M</tspan>arket</text>', attributes=WIDE)
    assert aspect(emoji("--logo", logo)[0]) > 2


def test_a_thin_dark_border_round_bright_ink_needs_no_keyline():
    assert (
        "keyline"
        not in emoji("--logo", svg('<circle cx="20" cy="20" r="19" fill="#f43" stroke="#111" stroke-width=".7"/>'))[1]
    )


def test_a_kits_page_does_not_reach_its_emoji():
    result = run(
        "still", "--logo", WORDMARK, "--headline", "Hi", "--background", "navy", "--for", "slack-emoji,og", "-o", "kit/"
    )
    assert decode("kit/slack-emoji.gif")[0][0, 0, 0, 3] == 0
    assert "left out the background" in result.stderr
    assert tuple(rgba("kit/og.png")[0, 0]) == (0, 0, 128, 255)


@pytest.mark.parametrize(
    ("settings", "alpha"),
    [('headline = "Hi"', 0), ("", 255), ('headline = "Hi"\ntargets.slack-emoji.transparent = false', 255)],
)
def test_an_emoji_is_the_same_alone_and_in_a_kit(settings, alpha):
    Path("job.toml").write_text(
        f'scene = "still"\nlogo = "{svg(DISC.format("#f43"))}"\nbackground = "navy"\n{settings}'
    )
    run("render", "job.toml", "--for", "slack-emoji", "-o", "a.gif")
    run("render", "job.toml", "--for", "slack-emoji,discord-emoji", "-o", "kit/")
    assert Path("a.gif").read_bytes() == Path("kit/slack-emoji.gif").read_bytes()
    assert decode("a.gif")[0][0, 0, 0, 3] == alpha


def test_the_icon_stands_in_only_for_chat():
    icon = svg(DISC.format("#00a86b"))
    run("still", "--logo", WORDMARK, "--icon", icon, "--taps", "5,6", "--for", "slack-emoji,email", "-o", "kit/")
    assert has_colour(decode("kit/slack-emoji.gif")[0][0], (0, 168, 107))
    assert not has_colour(decode("kit/email.gif")[0][0], (0, 168, 107))


@pytest.mark.parametrize(
    ("ink", "flags", "edge"),
    [
        ("#111", (), (255, 255, 255)),
        ("#fff", (), (22, 24, 29)),
        ("#f43", (), (255, 68, 51)),
        ("#111", ("--outline", "none"), (17, 17, 17)),
    ],
)
def test_a_keyline_is_added_only_where_a_theme_would_hide_the_artwork(ink, flags, edge):
    frame, notes = emoji("--logo", svg(DISC.format(ink)), *flags)
    assert np.abs(np.array(list(rim(frame))) - edge).max() <= 2
    assert ("keyline" in notes) == (ink != "#f43" and not flags)


@pytest.mark.parametrize("scene", ["tap", "bounce", "tumble", "spin"])
def test_a_keyline_moves_with_the_artwork_exact_and_unclipped(scene):
    flags = "--outline", "#2563eb", "--background", "transparent", "--size", "128x128", "--fps", 8
    run(scene, "--logo", svg('<path d="M0 0h40v30H0z" fill="#f43"/>'), *flags, "-o", "a.gif")
    frames = decode("a.gif")[0]
    assert len(frames) > 3
    assert set().union(*map(rim, frames)) == {(37, 99, 235)}


def test_a_backdrop_that_hides_both_black_and_white_brings_a_keyline():
    halves = "linear-gradient(90deg, black 50%, white 50%)"
    compositor = compositor_of("still", logo=svg(DISC.format("black")), background=halves, size="128x128")
    assert has_colour(compositor.picture(0).full()[:, :60], (255, 255, 255))


def test_a_stickers_backing_is_solid_between_hairlines():
    strokes = "".join(f'<rect x="{x}" width="0.12" height="20"/>' for x in range(0, 41, 5))
    run("still", "--logo", svg(strokes), "--for", "slack-emoji", "-o", "kit/")
    picture = rgba("kit/slack-emoji-poster.png")
    assert (picture[64, 16:112, 3] == 255).all()
    assert tuple(np.median(picture[64, 16:112], axis=0)) == (255, 255, 255, 255)


def test_paper_bridges_a_gap_with_a_smooth_round_edge():
    discs = draw([nodes.Path(ellipse((x, 300), 100), BLACK) for x in (250, 520)], Size(800, 600))
    paper = Keyline(WHITE, discs.size, "paper", discs.box, None).around(discs).straight()
    x = np.arange(345, 425)
    y = 300 - paper[:300, x, 3].sum(axis=0) / 255
    assert np.abs(np.polyval(np.polyfit(x - 385, y, 4), x - 385) - y).max() < 0.35


def test_a_backing_is_bold_and_stays_on_the_canvas_in_motion():
    run(
        "pop",
        "--logo",
        svg(DISC.format("black"), attributes='viewBox="0 0 40 40"'),
        "--for",
        "slack-emoji",
        "-o",
        "a.gif",
    )
    frames = decode("a.gif")[0]
    assert np.count_nonzero((frames[0, 64] == 255).all(axis=1)) >= 10
    # A disc may touch an edge, but one that was cut off would be flat along it.
    assert max(edge.mean() for frame in frames[..., 3] > 0 for edge in (*frame[[0, -1]], *frame.T[[0, -1]])) < 0.15


def test_a_deep_colour_is_backed_only_in_thin_lines():
    ring = '<circle cx="20" cy="20" r="19" fill="none" stroke="#00618a"/>'
    notes = (emoji("--logo", svg(shape))[1] for shape in (ring, DISC.format("#00618a")))
    assert ["--outline none" in note for note in notes] == [True, False]


def test_a_square_symbol_drawn_like_its_letters_is_a_mark_if_it_stands_well_apart():
    ring = '<circle cx="20" cy="48" r="15" fill="none" stroke="#f43" stroke-width="4"/>'
    logo = svg(f'{ring}<text x="56" y="60" font-size="40" fill="#f43">algebra</text>', attributes=WIDE)
    assert aspect(emoji("--logo", logo)[0]) == pytest.approx(1, abs=0.05)


def test_a_wordmark_stands_on_the_same_plate_in_every_frame():
    logo = svg('<text y="60" font-size="40">highway</text>', attributes=WIDE)
    run("pop", "--logo", logo, "--for", "slack-emoji", "-o", "a.gif")
    frames = decode("a.gif")[0]
    assert len(frames) > 3
    assert (frames[..., 3] == frames[0, ..., 3]).all()
    for frame in frames:
        left, top, right, bottom = box_of(frame[..., 3] > 0)
        assert frame[top:bottom, left + 13 : right - 13, 3].all()
        assert not frame[top, left, 3]
        assert np.abs(np.array(list(rim(frame))) - 255).max() <= 2


@pytest.mark.parametrize(
    ("mark", "is_plated"), [('<path d="M20 0 40 20 20 40 0 20z"/>', True), (DISC.format("#000"), False)]
)
def test_an_open_black_mark_gets_a_plate_and_a_solid_one_a_line(mark, is_plated):
    paper = emoji("--logo", svg(mark))[0][..., 3] > 0
    box = box_of(paper)
    assert (paper.sum() > 0.95 * box.width * box.height) == is_plated


def test_a_black_badge_whose_contents_show_gets_only_a_grey_edge():
    card = '<rect width="40" height="26" rx="3"/><circle cx="20" cy="13" r="9" fill="#f43"/>'
    assert rim(emoji("--logo", svg(card))[0]) == {(112, 116, 122)}


@pytest.mark.parametrize(("card", "is_kept"), [("#000", False), ("#fff", False), ("#1a1f71", True)])
def test_a_lockup_on_a_card_shows_its_mark_unless_the_card_has_the_brands_colour(card, is_kept):
    lockup = '<circle cx="75" cy="36" r="27"/><text x="75" y="86" font-size="18" text-anchor="middle">harbour</text>'
    body = f'<g><rect width="150" height="96" rx="8" fill="{card}"/><g fill="#f43">{lockup}</g></g>'
    frame = emoji("--logo", svg(body, attributes='viewBox="0 0 150 96"'))[0]
    assert aspect(frame) == pytest.approx(1.5 if is_kept else 1, abs=0.1)


def test_a_white_card_with_little_on_it_needs_no_keyline():
    card = '<rect width="40" height="26" rx="3" fill="#fff"/><circle cx="20" cy="13" r="6" fill="#036"/>'
    frame, notes = emoji("--logo", svg(card))
    assert np.abs(np.array(list(rim(frame))) - 255).max() <= 2
    assert "keyline" not in notes


def test_a_symbol_like_a_letter_is_a_mark_in_a_colour_of_its_own_and_a_words_space_away():
    ring = '<ellipse cx="27" cy="44" rx="11" ry="15" fill="none" stroke="#f43" stroke-width="3"/>'
    logo = svg(f'{ring}<text x="50" y="60" font-size="44">Kindle</text>', attributes=WIDE)
    assert aspect(emoji("--logo", logo)[0]) < 1.1


def test_the_dot_of_an_i_stays_with_the_name_under_a_symbol():
    body = '<circle cx="45" cy="22" r="22" fill="#6b3"/><text x="4" y="80" font-size="32" fill="#6b3">premix</text>'
    assert aspect(emoji("--logo", svg(body, attributes='viewBox="0 0 120 100"'))[0]) == pytest.approx(1, abs=0.03)


def test_a_plate_that_would_be_nearly_square_is_square():
    assert aspect(emoji("--logo", svg('<path d="M16 0 32 20 16 40 0 20z"/>'))[0]) == pytest.approx(1, abs=0.02)

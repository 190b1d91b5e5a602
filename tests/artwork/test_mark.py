"""An emoji shows the whole logo, or its symbol with none of the lettering."""

import numpy as np
import pytest

from tests.support import decode, has_colour, ink_box, run, svg

RED, NAVY = (255, 68, 51), (0, 0, 128)
# Hollow letters, 20 wide, on a baseline at 60. Two have a stem, up and down.
LETTERS = {"o": "", "d": "M14 38V20h6v18z", "p": "M0 60v14h6V60z"}


def name(text, left):
    shapes = (
        f'<path transform="translate({left + 24 * at})" d="M0 38h20v22H0zM6 44v10h8V44z{LETTERS[letter]}"/>'
        for at, letter in enumerate(text)
    )
    return "".join(shapes)


def emoji(symbol, lettering):
    logo = svg(f'<g fill="#f43">{symbol}</g><g fill="navy">{lettering}</g>', attributes='viewBox="0 0 300 100"')
    run("still", "--logo", logo, "--for", "slack-emoji", "-o", "a.gif")
    return decode("a.gif")[0][0]


def aspect_of(frame, colour):
    left, top, right, bottom = ink_box(
        np.pad(np.abs(frame[..., :3] - np.array(colour)).max(axis=2) < 60, 1)[..., None] * 255
    )
    return (right - left) / (bottom - top)


@pytest.mark.parametrize(
    ("symbol", "lettering", "aspect"),
    [
        ("", name("odp", 0) + name("oo", 73), 117 / 54),
        ('<path d="M0 0h44v32H0z"/>', name("oo", 0) + name("ooo", 49), 117 / 22),
        ('<path d="M0 0h58v30H30v50H0z"/>', name("o", 38) + name("oooo", 66), 120 / 22),
        ('<circle cx="40" cy="49" r="40"/>', name("oooo", 84), 92 / 22),
        (
            '<circle cx="50" cy="16" r="16"/>',
            f'<g transform="translate(26 18) scale(.5)">{name("oooo", 0)}</g>'
            f'<g transform="translate(0 26)">{name("oooo", 4)}</g>',
            92 / 49,
        ),
    ],
    ids=["tall letters", "symbol over the first letters", "letter tucked in", "a letter's gap away", "two lines"],
)
def test_the_name_is_all_there_or_all_gone(symbol, lettering, aspect):
    frame = emoji(symbol, lettering)
    if has_colour(frame, NAVY, 60):
        assert aspect_of(frame, NAVY) == pytest.approx(aspect, rel=0.1)
    else:
        assert has_colour(frame, RED)


@pytest.mark.parametrize("symbol", ['<path d="M0 60 20 26 40 60z"/>', '<circle cx="90" cy="15" r="15"/>'])
def test_a_symbol_clear_of_its_name_stands_alone(symbol):
    frame = emoji(symbol, name("oooo", 48))
    assert has_colour(frame, RED)
    assert not has_colour(frame, NAVY, 60)


@pytest.mark.parametrize(
    ("symbol", "place"),
    [('<circle cx="46" cy="115" r="40"/>', "0 0"), ('<path d="M0 0v140h130V0zM5 5h120v130H5z"/>', "19 60")],
    ids=["over", "within"],
)
def test_what_stands_over_or_within_a_symbol_stays(symbol, place):
    lettering = f'<g transform="scale(.6) translate({place})">{name("oooo", 0)}</g>'
    frame = emoji(f'<g transform="scale(.6)">{symbol}</g>', lettering)
    assert has_colour(frame, RED)
    assert has_colour(frame, NAVY, 60)


@pytest.mark.parametrize(
    "foot",
    [
        "".join(f'<path d="M{26 * at} 70h22v9h-4v-5h-14v5h-4z"/>' for at in range(4)),
        f'<g transform="translate(4 14)">{name("oooo", 0)}</g><path d="M20 78h60v20H68V86H32v12H20z"/>',
    ],
    ids=["dashes", "a name and the symbol's other half"],
)
def test_a_symbols_own_foot_is_not_taken_for_its_name(foot):
    assert has_colour(emoji('<circle cx="50" cy="24" r="24"/>', foot), NAVY, 60)


def test_a_ring_of_spokes_is_no_symbol_over_a_name():
    spokes = (
        f'<path transform="translate(50 50) rotate({20 * at + 12})" d="M24-4h12v2l13-1v7L24 3z"/>' for at in range(18)
    )
    assert aspect_of(emoji("".join(spokes), ""), RED) == pytest.approx(1, rel=0.1)


def test_a_symbol_keeps_its_translucent_part_where_that_is_near_the_name():
    symbol = '<path d="M0 0h92v60H0z" opacity=".4"/><circle cx="46" cy="24" r="20"/>'
    frame = emoji(symbol, f'<g transform="translate(0 26)">{name("oooo", 0)}</g>')
    left, top, right, bottom = ink_box(frame)
    assert not has_colour(frame, NAVY, 60)
    assert (right - left) / (bottom - top) == pytest.approx(92 / 60, rel=0.04)

"""What an SVG may hold and still be outlines, judged by Chromium's picture of the file that is written."""

from pathlib import Path

import pytest

from tests import players
from tests.support import svg

STOPS = '<stop offset=".1" stop-color="red"/><stop offset=".4" stop-color="gold"/><stop offset="1" stop-color="#00f8"/>'
SQUARE = '<rect width="40" height="40" {}/>'
OUTLINED = {
    "even-odd": '<path fill-rule="evenodd" d="M20 0l12 38L0 14h40L8 38z"/>',
    "touching": '<path d="M0 0H6L30 40H24ZM6 0L30 40H36L12 0Z"/>',
    "nearly-touching": '<path d="M0 0H3L27 40H24ZM3.004 0L27.004 40H30L6 0Z"/>',
    "strokes": '<path d="M4 30L20 6l16 24" fill="gold" stroke="navy" stroke-width="5" stroke-linecap="square"/>',
    "dashes": '<circle cx="20" cy="20" r="15" fill="none" stroke="red" stroke-width="4" stroke-dasharray="9 4"/>',
    "stroke-first": '<circle cx="20" cy="20" r="12" fill="red" stroke="navy" stroke-width="9" paint-order="stroke"/>',
    "skewed-gradient": f'<linearGradient id="g" gradientTransform="skewX(30)">{STOPS}</linearGradient>'
    + '<rect width="40" height="20" fill="url(#g)"/>',
    "oval-gradient": f'<radialGradient id="s">{STOPS}</radialGradient>'
    + '<radialGradient id="g" href="#s" fx=".3" fy=".6"/>'
    + '<rect width="40" height="20" fill="url(#g)" transform="rotate(20 20 10) translate(0 8)"/>',
    "invalid-offset": f'<linearGradient id="g"><stop offset="0,5" stop-color="teal"/>{STOPS}</linearGradient>'
    + SQUARE.format('fill="url(#g)"'),
    "clip": '<clipPath id="c"><circle cx="14" cy="20" r="12"/><circle cx="28" cy="20" r="9"/></clipPath>'
    + SQUARE.format('clip-path="url(#c)" fill="teal"'),
    "mask": '<mask id="m"><rect width="30" height="40" fill="#fff"/><circle cx="20" cy="20" r="8"/></mask>'
    + SQUARE.format('mask="url(#m)" fill="teal"'),
    "even-mask": '<mask id="m"><circle cx="20" cy="20" r="16" fill="#777"/></mask>'
    + SQUARE.format('mask="url(#m)" fill="teal"'),
    "cairo-mask": '<filter id="f"><feColorMatrix values="0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 1 0"/></filter>'
    + '<mask id="m"><g filter="url(#f)"><rect width="40" height="40" fill-opacity=".4"/></g></mask>'
    + '<g mask="url(#m)"><circle cx="14" cy="20" r="12" fill="red"/><circle cx="26" cy="20" r="12"/></g>',
    "symbol": '<symbol id="s" viewBox="0 0 2 2"><circle r="2" fill="red"/></symbol>'
    + '<use href="#s" width="18" height="18"/>'
    + '<use href="#s" x="20" y="20" width="20" height="10"/>',
    "group-opacity": '<g opacity=".5"><circle cx="14" cy="20" r="12" fill="red"/><circle cx="26" cy="20" r="12"/></g>',
    "past-the-page": '<circle cx="10" cy="10" r="28" fill="currentColor"/>',
}
PICTURES = {
    "a filter": '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>'
    + '<circle cx="20" cy="20" r="15" filter="url(#f)"/>',
    "live text": '<text y="30" font-size="30">A</text>',
    "a pattern": '<pattern id="p" width=".25" height=".25"><rect width="6" height="6"/></pattern>'
    + SQUARE.format('fill="url(#p)"'),
}


@pytest.mark.parametrize("name", [*OUTLINED, *PICTURES])
def test_it_is_drawn_faithfully_as_outlines_or_else_as_an_image(name, shared_page):
    logo = svg((OUTLINED | PICTURES)[name])
    outputs = ["out.svg", "out.lottie.json"]
    compositor, notices = players.written("still", outputs, logo=logo, size="200x200", duration=0.1)
    told = f"out.svg: holds an image, which will blur if enlarged, as logo.svg has {name}"
    assert any(notice.replace(f"{Path.cwd()}/", "") == told for notice in notices) == (name in PICTURES)
    assert ("<image" in Path("out.svg").read_text()) == (name in PICTURES)
    expected = players.raster(compositor, 0)
    for [shown] in (
        players.in_chromium(shared_page, "out.svg", compositor.size, [0]),
        players.in_rlottie(Path("out.lottie.json").read_text(), compositor.size, [0]),
    ):
        assert players.stray(shown, expected) <= players.FAITHFUL

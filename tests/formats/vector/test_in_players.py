"""Vector files show the raster frames' motion in Chromium, lottie-web and rlottie."""

import gzip
import shutil
from contextlib import chdir
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image

import iorender
from tests import players
from tests.support import WORDMARK, svg

FACETS = """
    <linearGradient id="g"><stop stop-color="#f80"/><stop offset="1" stop-color="#d07"/></linearGradient>
    <circle cx="20" cy="20" r="18" fill="#16a"/><path d="M20 2A18 18 0 0 1 20 38Z" fill="#fb0"/>
    <rect x="46" y="6" width="26" height="28" rx="6" fill="url(#g)"/>
    <path d="M52 26l7-12 7 12" fill="none" stroke="#fff" stroke-width="4"/>
"""
RING = '<circle cx="37" cy="20" r="15" fill="none" stroke="#000" stroke-width="5"/>'
RAINBOW = """
    <linearGradient id="g"><stop stop-color="#f80"/><stop offset="1" stop-color="#70d"/></linearGradient>
    <rect width="74" height="40" rx="12" fill="url(#g)"/>
"""
JOBS = {
    "io": ("tap", {}),
    "io-in-and-out": ("tap", {"intro": "pop", "outro": "tumble"}),
    "jelly": ("tap", {"logo": "logo.svg", "background": "transparent"}),
    "jelly-picture": ("tap", {"logo": "logo.png", "text": "o", "background": "transparent", "duration": 1}),
    "jelly-words": ("tap", {"text": "Bo", "outline": "gold"}),
    "tumble": ("tumble", {"logo": "logo.svg", "background": "radial-gradient(at 30% 20%, #fff, #9bf)"}),
    "pop-reversed": ("pop", {"logo": str(WORDMARK), "background": "#111", "size": "400x120"}),
    "pop-one-colour": ("pop", {"logo": "logo.svg", "logo_color": "teal"}),
    # An image's keyline swells with it, so this one swells little.
    "pop-picture": ("pop", {"logo": "logo.png", "outline": "black", "pop": {"strength": 0.4}}),
    "bounce-confetti": ("bounce", {"text": "Hi", "particles": "confetti", "particle_count": 8}),
    "spin": ("spin", {"logo": "logo.svg", "size": "400x160"}),
    "spin-keyline": ("spin", {"text": "o", "outline": "silver", "colors": "gold", "duration": 1}),
    "shine": ("shine", {"logo": "logo.svg"}),
    "draw": ("draw", {"logo": "logo.svg"}),
    "rise-and-fade": ("still", {"logo": "logo.svg", "intro": "rise", "outro": "fade", "duration": 2.4}),
    "wipe": ("wipe", {"logo": "logo.svg", "duration": 2.2}),
    "layout": ("still", {"logo": "logo.svg", "headline": "Hello", "button": "Go", "intro": "pop", "size": "400x240"}),
    "card": ("still", {"headline": "Al Bo", "photo": "", "intro": "pop", "duration": 1, "size": "400x240"}),
    "apple": ("apple", {"logo": "logo.svg", "sprite": "logo.svg", "size": "320x240"}),
}
# Little ink shows early in an intro, and a few pixels of it should not count for much.
LEAST_INK = 3000


class Job(NamedTuple):
    svg: Path
    lottie: str
    size: tuple
    frames: dict
    """Raster frames, by number."""

    def assert_shown(self, shown):
        assert_faithful(shown, self.frames.values())


@pytest.fixture(scope="module")
def logos(tmp_path_factory):
    """A folder with logo.svg and logo.png."""
    folder = tmp_path_factory.mktemp("vector")
    with chdir(folder):
        svg(FACETS, attributes='viewBox="0 0 74 40"')
        iorender.render("still", "logo.png", logo="logo.svg", background="transparent", size="500x300")
    return folder


@pytest.fixture(scope="module", params=JOBS)
def job(request, logos):
    name, (preset, settings) = request.param, JOBS[request.param]
    with chdir(logos):
        compositor, notices = players.written(preset, [f"{name}.svg"], **{"size": "240x160"} | settings)
    assert any("holds an image" in notice for notice in notices) == name.endswith("-picture")
    numbers = [int(share * compositor.seconds * 60) for share in (0, 0.17, 0.4, 0.62)]
    # Where a layout is coming in.
    numbers += [int(compositor.timeline.main.start * 60 * 0.76)] * ("headline" in settings)
    frames = {number: players.raster(compositor, Fraction(number, 60)) for number in numbers}
    return Job(logos / f"{name}.svg", players.lottie_of(compositor, logos / "out.json"), compositor.size, frames)


def assert_faithful(shown, expected):
    strays = [players.stray(*pair, LEAST_INK) for pair in zip(shown, expected, strict=True)]
    assert max(strays) <= players.FAITHFUL, strays


def test_chromium_plays_the_svg(job, shared_page):
    job.assert_shown(players.in_chromium(shared_page, job.svg, job.size, [frame / 60 for frame in job.frames]))


@pytest.mark.skipif(not players.LOTTIE_WEB.exists(), reason="needs lottie-web, which `make test` installs with npm")
def test_lottie_web_plays_the_json(job, shared_page):
    job.assert_shown(players.in_lottie_web(shared_page, job.lottie, job.size, job.frames))


@pytest.mark.skipif(not players.LOTTIE_WEB.exists(), reason="needs lottie-web, which `make test` installs with npm")
@pytest.mark.parametrize("job", ["draw", "shine"], indirect=True)
def test_lottie_webs_canvas_renderer_plays_mattes(job, shared_page):
    job.assert_shown(players.in_lottie_web(shared_page, job.lottie, job.size, job.frames, "canvas"))


def test_every_animated_attribute_has_the_base_value_that_webkit_needs(job):
    for element in ElementTree.parse(job.svg).iter():
        animated = {child.get("attributeName") for child in element if child.tag.endswith("}animate")}
        assert animated - {"display"} <= set(element.attrib)


def test_rlottie_plays_the_json(job):
    job.assert_shown(players.in_rlottie(job.lottie, job.size, job.frames))


def test_the_judge_tells_one_moment_from_another():
    compositor, _ = players.written("tap", ["out.lottie.json"], size="240x160")
    shown = players.in_rlottie(Path("out.lottie.json").read_text(), compositor.size, [12])
    with pytest.raises(AssertionError):
        assert_faithful(shown, [players.raster(compositor, Fraction(14, 60))])


@pytest.mark.parametrize(
    ("scene", "logo"),
    [
        ("pop", FACETS),
        ("pop", RING),
        ("pop", '<path d="M2 10h20v18H2zM28 14h20v14H28zM54 10h18v18H54z"/>'),
        ("draw", RAINBOW),
    ],
    ids=["facets", "keyline", "plate", "gradient-line"],
)
def test_rlottie_plays_a_sticker(scene, logo):
    compositor, _ = players.written(scene, ["out.tgs"], duration=1, logo=svg(logo, attributes='viewBox="0 0 74 40"'))
    text = gzip.decompress(Path("out.tgs").read_bytes()).decode()
    assert '"ty":"gs"' not in text
    shown = players.in_rlottie(text, (512, 512), [0, 25, 40])
    assert_faithful(shown, [players.raster(compositor, Fraction(frame, 60)) for frame in (0, 25, 40)])


def test_see_through_ink_has_no_side_in_a_spin():
    logo = svg('<path d="M0 0H20V40H0Z" fill="#06c" opacity=".8"/><path d="M20 0H40V40H20Z" fill="#c04"/>')
    compositor, _ = players.written("spin", ["out.lottie.json"], logo=logo, size="200x200")
    [shown] = players.in_rlottie(Path("out.lottie.json").read_text(), compositor.size, [36])
    assert players.stray(shown, players.raster(compositor, Fraction(36, 60))) < 0.03


def test_a_steep_gradient_goes_along_with_the_jelly():
    stops = '<stop offset=".35"/><stop offset=".65" stop-color="#0cf"/>'
    logo = f'<linearGradient id="g" x2="0" y2="1">{stops}</linearGradient><rect width="40" height="24" fill="#fd0"/>'
    logo += '<rect x="16" y="2" width="8" height="4" fill="url(#g)"/>'
    compositor, _ = players.written("tap", ["out.lottie.json"], logo=svg(logo), size="200x200")
    frames = [12, 16, 20]
    shown = players.in_rlottie(Path("out.lottie.json").read_text(), compositor.size, frames)
    assert_faithful(shown, [players.raster(compositor, Fraction(frame, 60)) for frame in frames])


@pytest.mark.parametrize("scene", ["still", "tap"])
def test_no_hairline_shows_where_two_shapes_abut(scene):
    logo = svg('<path d="M0 0H9L31 40H0Z" fill="#c00"/><path d="M9 0H40V40H31Z" fill="#00c"/>')
    iorender.render(scene, "out.lottie.json", logo=logo, size="200x200", duration=0.5, background="transparent")
    for shown in players.in_rlottie(Path("out.lottie.json").read_text(), (200, 200), [0, 14]):
        assert shown[80:120, 80:120, 3].min() >= 250


def test_a_shape_that_is_hidden_edge_to_edge_leaves_no_fringe():
    logo = svg('<circle cx="20" cy="20" r="20"/><path d="M20 0A20 20 0 0 1 20 40Z" fill="#ff0"/>')
    iorender.render("still", "out.lottie.json", logo=logo, size="200x200", duration=0.1, background="white")
    [shown] = players.in_rlottie(Path("out.lottie.json").read_text(), (200, 200), [0])
    assert shown[:, 110:, :2].min() >= 250


@pytest.mark.parametrize(("alpha", "outline"), [(1, "none"), (0.85, "none"), (0.4, "gold")])
def test_no_seam_shows_between_the_tiles_of_a_bending_picture(alpha, outline, shared_page):
    # The dots pull the disc out of shape.
    discs = "".join(f'<circle cx="{x}" cy="20" r="{radius}"/>' for x, radius in ((3, 3), (20, 13), (37, 3)))
    logo = svg(f'<g fill="#005" opacity="{alpha}">{discs}</g>')
    iorender.render("still", "logo.png", logo=logo, outline="none", background="transparent", size="500x500")
    settings = {"logo": "logo.png", "outline": outline, "background": "transparent", "size": "400x400"}
    compositor, _ = players.written("tap", ["out.svg"], duration=0.6, **settings)
    text = Path("out.svg").read_text()
    assert text.count("<image") > 6
    expected = players.raster(compositor, Fraction(1, 4))[200, 200]
    for side in (170, 530):
        Path("out.svg").write_text(text.replace('width="400" height="400"', f'width="{side}" height="{side}"', 1))
        [shown] = players.in_chromium(shared_page, "out.svg", (side, side), [0.25])
        middle = shown[(slice(int(0.38 * side), int(0.62 * side)),) * 2]
        assert np.abs(middle.astype(int) - expected).max() <= 5


def test_it_plays_in_an_img_and_stops_after_its_plays(shared_page):
    compositor, _ = players.written("still", ["out.svg"], text="Hi", outro="pop", size="120x80", duration=0.6, plays=2)
    players.show(shared_page, compositor.size, players.img("out.svg"))
    # It ends with the artwork gone, which neither its first frame nor its still shows.
    gone = players.raster(compositor, compositor.seconds)
    assert (gone == gone[0, 0]).all()
    shared_page.wait_for_timeout(1300)
    assert any(np.array_equal(players.screenshot(shared_page), gone) for _ in range(100))
    late, later = players.in_chromium(shared_page, "out.svg", compositor.size, [0.61, 1.21])
    assert not np.array_equal(late, gone)
    assert np.array_equal(later, gone)


def test_it_rests_for_reduced_motion_and_where_nothing_plays(page):
    compositor, _ = players.written("still", ["out.svg"], text="Hi", intro="pop", size="120x80")
    resting = players.raster(compositor, compositor.timeline.rest)
    page.emulate_media(reduced_motion="reduce")
    assert_faithful(players.in_chromium(page, "out.svg", compositor.size, [0, 0.2]), [resting] * 2)

    Path("drawn.png").write_bytes(resvg_py.svg_to_bytes(svg_path="out.svg"))
    assert_faithful([players.premultiplied(Image.open("drawn.png"))], [resting])


def test_an_img_rests_where_the_system_asks_for_reduced_motion(browser):
    # An image takes the setting from the browser, not from the page that shows it.
    compositor, _ = players.written("still", ["out.svg"], text="Hi", outro="pop", size="120x80", duration=0.3)
    flags = ["--disable-background-networking", "--force-prefers-reduced-motion"]
    calm = browser.browser_type.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"), args=flags
    )
    page = calm.new_page(reduced_motion="null")
    players.show(page, compositor.size, players.img("out.svg"))
    page.wait_for_timeout(500)
    shown = players.screenshot(page)
    calm.close()
    assert_faithful([shown], [players.raster(compositor, compositor.timeline.rest)])


def test_two_in_one_page_leave_each_other_alone(shared_page):
    jobs = {"a.svg": ("shine", {"colors": "teal,gold,red"}), "b.svg": ("draw", {})}
    made = [players.written(preset, [name], size="160x100", **more)[0] for name, (preset, more) in jobs.items()]
    players.show(shared_page, (320, 100), "".join(Path(name).read_text().strip() for name in jobs))
    players.seek(shared_page, 0.7)
    expected = [players.raster(each, Fraction(7, 10)) for each in made]
    assert_faithful(np.hsplit(players.screenshot(shared_page), 2), expected)

"""What snowfall, hat and pile promise, and the occasions that are made of them."""

from fractions import Fraction
from pathlib import Path

import cv2
import numpy as np
import pytest

import iorender
from iorender.core.colour import Colour, ink_on, parse_colour
from iorender.layout.palette import degrees_between
from iorender.rendering.rasteriser import Rasteriser
from iorender.scenes.props import halloween
from tests.support import WORDMARK, compositor_of, has_colour, played, run, scene_of, still, svg, trace

SCENES, OCCASIONS = ("snowfall", "hat", "pile"), ("winter", "halloween", "thank-you")
GREEN, MAGENTA = (0, 110, 40), (255, 0, 255)
# A moment at which each has most on the artwork.
PEAKS = {"snowfall": 2.6, "hat": 0, "pile": 3.7}


def shape(body, box="0 0 100 100", fill=f"rgb{GREEN}"):
    return str(svg(f'<g fill="{fill}">{body}</g>', attributes=f'viewBox="{box}"'))


def steps_logo():
    return shape('<path d="M0 0h50v30h50v30H0z"/>', "0 0 100 60")


def where(frame, colour):
    return (frame[..., :3] == colour).all(axis=-1)


def moments(compositor, count=12):
    return [compositor.seconds * Fraction(step, count) for step in range(count)]


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("size", ["128x128", "728x90", "135x240"])
def test_the_artwork_keeps_its_colour_and_is_never_hidden_or_clipped(name, size):
    compositor = compositor_of(name, logo=steps_logo(), size=size)
    masks = np.array([where(compositor.picture(time).full(), GREEN) for time in moments(compositor)])
    assert masks.sum(axis=(1, 2)).min() > 0.75 * compositor.timeline.main.scene.figure.whole.area
    assert not masks[:, [0, -1]].any()
    assert not masks[:, :, [0, -1]].any()
    assert 4 <= compositor.seconds <= 7


@pytest.mark.parametrize("name", [*SCENES, "halloween"])
def test_beside_a_headline_nothing_reaches_the_edge_of_its_box(name):
    compositor = compositor_of(name, logo=str(WORDMARK), headline="Hello there", size="400x225")
    main = compositor.timeline.main
    for time in moments(compositor, 24):
        drawn = Rasteriser(main.stage.size)([*main.scene.underlay, *main.own_nodes(time)]).trimmed().box
        assert drawn.intersection(main.stage.size.box.grown(-1)) == drawn


def test_snow_lies_on_each_ledge_and_is_shaken_off():
    job = {"logo": steps_logo(), "background": "black", "size": "240x160", "snowfall": {"scenery": "none", "flakes": 0}}
    rest, deep, shaken = (still("snowfall", at=at, **job) for at in (0, 2.6, 4.3))
    rows, columns = np.nonzero(where(deep, GREEN))
    for x in np.quantile(columns, [0.2, 0.9]).astype(int):
        top, snow = rows[columns == x].min(), np.flatnonzero(where(deep, (255, 255, 255))[:, x])
        assert top - 30 < snow.min() < snow.max() < top
    assert (deep[rows.max() + 3 :, :, :3] == 0).all()
    counts = [where(frame, (255, 255, 255)).sum() for frame in (shaken, rest, deep)]
    assert counts[0] < counts[1] < counts[2] / 2


def test_a_hairline_holds_less_snow_than_a_slab():
    def snow(thickness):
        logo = shape(f'<path d="M0 0h100v{thickness}H2V60H0z"/>', "0 0 100 60")
        settings = {"scenery": "none", "flakes": 0}
        frame = still("snowfall", logo=logo, background="black", size="320x200", at=2.6, snowfall=settings)
        return where(frame, (255, 255, 255)).sum()

    assert 0 < snow(1) < snow(40) / 2


@pytest.mark.parametrize("mirrored", [False, True])
def test_the_hat_sits_on_the_head_and_not_the_tail(mirrored):
    bird = '<ellipse cx="50" cy="65" rx="38" ry="25"/><circle cx="68" cy="28" r="20"/><path d="M0 4 30 55 14 66z"/>'
    flip = 'transform="matrix(-1 0 0 1 88 0)"' * mirrored
    scene = scene_of("hat", logo=shape(f"<g {flip}>{bird}</g>"), size="320x180")
    x, y = (np.array(scene.seat[:2]) - scene.figure.whole.low) / scene.figure.whole.extent[0] * 88
    assert abs(x - (20 if mirrored else 68)) < 12
    assert 0 < y < 14


def test_the_hat_leaves_a_thin_top_stroke_in_view_and_stays_in_the_picture():
    job = {"logo": shape('<path d="M0 0h70v7H7v93H0z"/>', "0 0 70 100"), "size": "320x180", "colors": ["magenta"]}
    compositor = compositor_of("hat", hat={"scenery": "none"}, **job)
    frames = np.array([compositor.picture(time).full() for time in moments(compositor, 30)[:12]])
    assert (frames[:, 0] == frames[0, 0, 0]).all()
    columns = np.flatnonzero(where(frames[0], GREEN).any(axis=0))
    assert len(columns) == np.ptp(columns) + 1


PEAK = '<path d="M50 0 100 90H0z"/>'


@pytest.mark.parametrize("kind", ["party", "witch"])
def test_the_tossed_hat_stays_clear_of_the_artwork(kind):
    scene = scene_of("hat", logo=shape(PEAK, "0 0 100 90"), size="320x180", hat={"kind": kind})
    draw = Rasteriser(scene.stage.size)
    for time in np.arange(0.65, 1.5, 0.05):
        layers = scene.props(np.array([time]))[1], scene.moving(time)
        hat, ink = (draw(nodes).crop(scene.stage.size.box)[..., 3] > 127 for nodes in layers)
        assert hat.any()
        assert (hat & ink).sum() <= 2, time


def test_the_hat_comes_down_over_a_point():
    frame = still("hat", logo=shape(PEAK, "0 0 100 90"), size="320x180", at=0)
    scene, ink = scene_of("hat", logo=shape(PEAK, "0 0 100 90"), size="320x180"), where(frame, GREEN)
    assert ink[ink.any(axis=1).argmax() :][:6].any(axis=0).sum() > 0.5 * scene.opening
    assert ink.sum() > 0.85 * scene.figure.whole.area


@pytest.mark.parametrize("size", ["240x135", "364x45"])
def test_the_top_of_the_picture_does_not_crop_the_pile(size):
    job = {"size": size, "background": "white", "pile": {"scenery": "none", "amount": 2}}
    compositor = compositor_of("pile", logo=shape('<path d="M0 0h100v100H0z"/>'), **job)
    frames = np.array([compositor.picture(time).full() for time in moments(compositor)])
    assert frames[:, 0].min() > 200


def test_the_shake_leaves_the_gaps_in_a_symbol_open():
    blocks = '<path d="M0 0h100v30H0zM0 35h25v30H0zM75 35h25v30H75zM0 70h100v30H0z"/>'
    compositor = compositor_of("snowfall", logo=shape(blocks), size="240x135")
    scene = compositor.timeline.main.scene
    for time in np.arange(2.6, 4, 0.05):
        ink = Rasteriser(scene.stage.size)(scene.moving(time)).crop(scene.stage.size.box)[..., 3] > 127
        assert cv2.connectedComponents(ink.view(np.uint8))[0] == 1 + 4, time


@pytest.mark.parametrize(("name", "colour"), [("pile", "#ffa640"), ("hat", "#ffa640"), ("snowfall", "#6fb7f5")])
def test_a_small_pale_symbol_is_not_put_on_its_own_hue(name, colour):
    logo = shape(f'<path d="M0 0h30v30H0z" fill="{colour}"/><path d="M40 0h190v30H40z"/>', "0 0 230 30", "#111")
    page, ink = compositor_of(name, logo=logo, size="160x90").layout.background, parse_colour(colour)
    assert page.contrast(ink) > 1.7
    assert page.chroma < 16 or degrees_between(page, ink) > 60


@pytest.mark.parametrize(("ink", "is_reversed"), [("#1f3244", False), ("#111111", True)])
def test_only_black_is_reversed_for_the_sake_of_a_night_sky(ink, is_reversed):
    frame = still("fireworks", logo=shape('<circle cx="50" cy="50" r="50"/>', fill=ink), size="160x90", at=0)
    assert tuple(frame[45, 80, :3]) == ((255, 255, 255) if is_reversed else parse_colour(ink)[:3])


@pytest.mark.parametrize("caption", [None, "New look"])
@pytest.mark.parametrize(("path", "ink"), [("M0 0h100v100H0z", "#ffffff"), ("M0 0h100v2H2v98H0z", "#a9bacd")])
def test_both_logos_of_a_morph_stand_out_on_their_pages(path, ink, caption):
    old = svg(f'<path d="{path}" fill="{ink}"/>', "old.svg", attributes='viewBox="0 0 100 100"')
    new = shape('<circle cx="50" cy="50" r="50"/>', fill="#0078d4")
    compositor = compositor_of("morph", old_logo=str(old), logo=new, caption=caption, size="160x90")
    pages = [Colour(*compositor.picture(time).full()[0, 0].tolist()) for time in (Fraction(0), compositor.seconds)]
    assert min(page.contrast(parse_colour(each)) for page, each in zip(pages, (ink, "#0078d4"), strict=True)) > 3
    assert (pages[0] == pages[1]) == bool(caption)


def test_the_hat_is_not_wedged_beside_an_ascender():
    letter = '<path d="M{0} 0h7v22h24v28h-31z"/>'
    word = letter.format(0) + letter.format(36) + '<circle cx="98" cy="35" r="15"/>'
    scene = scene_of("hat", logo=shape(word, "0 0 113 50"), size="320x180")
    assert scene.seat.x > scene.figure.whole.low[0] + 0.7 * scene.figure.whole.extent[0]


@pytest.mark.parametrize("name", ["snowfall", "hat", "balloons"])
def test_a_coloured_hairline_gets_a_page_with_more_contrast_than_a_slab(name):
    def contrast(path):
        logo = shape(f'<path d="{path}"/>', fill="#2266dd")
        return compositor_of(name, logo=logo, size="160x90").layout.background.contrast(Colour(0x22, 0x66, 0xDD))

    assert contrast("M0 0h100v1H1v99H0z") > 1.05 * contrast("M0 0h100v40H40v60H0z")


@pytest.mark.parametrize("name", ["snowfall", "balloons"])
def test_typed_text_is_not_put_on_a_sky_of_its_own_colour(name):
    layout = compositor_of(name, text="Hi", size="160x90").layout
    assert min(map(layout.background.contrast, layout.artwork.text_colours)) >= 3


def test_a_logo_saved_on_white_is_no_card_in_the_night_sky():
    iorender.render("still", "logo.png", logo=shape(PEAK, fill="#111"), background="white", size="200x200")
    frame = still("fireworks", logo="logo.png", size="320x180")
    assert has_colour(frame, (17, 17, 17), 8)
    assert not where(frame, (255, 255, 255)).any()


def test_halloween_keeps_an_orange_logo_off_the_orange_sky():
    def page(colour):
        logo = shape(f'<path d="M0 0h30v30H0z" fill="{colour}"/><path d="M40 0h90v30H40z"/>', "0 0 130 30", "#111")
        return compositor_of("halloween", logo=logo, size="160x90").layout.background

    assert page("#2255cc") == halloween.DUSK != page("#e24329")


def test_nothing_falls_behind_the_logo():
    ticks = trace("pile", logo=shape('<path d="M0 0h100v20H0z"/>', "0 0 100 20"), size="320x180")["ticks"]
    points = np.array([tick["points"] for tick in ticks[:220]])
    assert (np.abs(points[:, 1:] - points[:, :1]) > (80, 15)).any(axis=2).all()


def test_the_hat_can_be_given_a_seat_and_comes_back_to_it():
    def path(seat):
        return np.array([tick["hat"] for tick in trace("hat", logo=WORDMARK, hat={"seat": seat})["ticks"]])

    left, right = path(0.05), path(0.95)
    assert left[0, 0] < 300 < 660 < right[0, 0]
    assert left[:, 1].min() < left[0, 1] - 100
    assert left[-1].tolist() == left[0].tolist()


@pytest.mark.parametrize("name", ["hat", "pile"])
def test_a_sprite_takes_the_place_of_the_props(name):
    sprite = svg(f'<circle cx="20" cy="20" r="20" fill="rgb{MAGENTA}"/>', "sprite.svg")
    frame = still(name, logo=steps_logo(), sprite=sprite, size="240x135", at=PEAKS[name])
    assert np.nonzero(where(frame, MAGENTA))[0].min() < np.nonzero(where(frame, GREEN))[0].min()


def test_things_are_not_in_the_logos_colour():
    pink = 244, 63, 107
    job = {"size": "240x135", "at": PEAKS["pile"]}
    assert has_colour(still("thank-you", logo=steps_logo(), **job), pink)
    frame = still("thank-you", logo=shape('<circle cx="50" cy="50" r="50"/>', fill=f"rgb{pink}"), **job)
    assert np.ptp(np.nonzero(where(frame, pink))[1]) < 80


@pytest.mark.parametrize("name", OCCASIONS)
@pytest.mark.parametrize(("ink", "is_dark"), [("black", False), ("white", True)])
def test_an_occasion_takes_day_or_night_by_the_logo_and_its_caption_can_be_read(name, ink, is_dark):
    job = {"logo": str(WORDMARK), "logo_color": ink, "size": "320x180"}
    compositor = compositor_of(name, **job)
    page, main = compositor.layout.background, compositor.timeline.main
    assert page.dark == is_dark
    for time in moments(compositor, 6):
        behind = Rasteriser(compositor.size)([*main.scene.underlay, *main.nodes(time)]).on(page).full()
        colours = np.unique(behind[main.stage.size.height + 3 :, 80:240].reshape(-1, 4), axis=0).tolist()
        assert min(Colour(*colour).contrast(ink_on(page)) for colour in colours) >= 4.5


@pytest.mark.parametrize("name", OCCASIONS)
def test_the_users_background_is_kept(name):
    frame = still(name, logo=steps_logo(), background="#abcdef", size="240x135")
    assert where(frame, (0xAB, 0xCD, 0xEF)).mean() > 0.25


@pytest.mark.parametrize("name", ["halloween", "thank-you"])
def test_an_occasion_loops_uncalmed_and_gives_the_same_bytes_twice(name):
    words = "render", name, "--logo", WORDMARK, "--size", "192x108", "--fps", 20
    assert "calmed" not in run(*words, "-o", "a.gif").stderr
    iorender.render(name, "b.gif", logo=WORDMARK, size="192x108", fps=20)
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes()
    frames = np.array(played("a.gif", 20), int)
    assert np.abs(frames[0] - frames[-1]).mean() < 0.15 * np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2, 3)).max()


def test_the_busiest_occasion_fits_an_email_in_full_colour():
    said = run("render", "thank-you", "--logo", WORDMARK, "--for", "email", "-o", "mail.gif").stderr
    assert Path("mail.gif").stat().st_size <= 1_000_000
    assert "size 600" not in said
    assert len(np.unique(played("mail.gif", 1)[3].reshape(-1, 4), axis=0)) > 60

from itertools import pairwise

import cv2
import numpy as np
import pytest
from coloraide import Color
from hypothesis import given
from hypothesis import strategies as st

import iorender
from iorender.core.canvas import draw
from iorender.core.colour import Colour
from iorender.core.frame import stack, unpremultiply
from iorender.core.geometry import Size
from iorender.core.nodes import Path
from iorender.physics.orbit import World
from iorender.rendering.clip import trace as trace_of
from iorender.scenes.metaball.blend import ColourMixer
from iorender.scenes.metaball.bridge import bar_and_slash, break_distance, bridge, paint_bridged
from iorender.scenes.metaball.field import paint_field
from tests.support import (
    INPUTS,
    WORDMARK,
    border_is_bare,
    compositor_of,
    has_colour,
    ink,
    played,
    reference,
    run,
    still,
    svg,
    trace,
)

WORLD = World(1024, 768)


@pytest.mark.parametrize("recorded", reference("metaball_motion.json")["runs"])
def test_released_balls_move_and_drone_as_recorded(recorded):
    release = [{"time": ball["release_tick"] / 60, "at": ball["release"]} for ball in recorded["balls"]]
    ticks = trace(
        "metaball", loop=False, duration=recorded["ticks"] / 60, metaball={"world": [1024, 768], "release": release}
    )["ticks"]
    for index, ball in enumerate(recorded["balls"]):
        path = np.array([tick["balls"][index] for tick in ticks[ball["release_tick"] :]])
        assert np.allclose(path, np.array(ball["states_x_y_vx_vy"])[:, :2], atol=1e-6, rtol=0)
        for tone in ball["tone_every_30_ticks"]:
            hertz = WORLD.hertz(path[[tone["tick"] - ball["release_tick"]]])[0]
            assert hertz == pytest.approx(abs(tone["frequency_hz"]) * 2 ** (tone["detune_cents"] / 1200), abs=1e-5)
    assert len(ticks[0]["balls"]) == 1


@pytest.mark.parametrize("case", reference("metaball_bridge.json")["cases"])
def test_bridges_are_as_recorded(case):
    balls = [
        value
        for key in ("ball1", "ball2")
        for value in (np.array([case[key]["x"], case[key]["y"]]), case[key]["radius"])
    ]
    chain = bridge(*balls, break_distance(WORLD))
    if case["bridge"] is None:
        assert chain is None
        return
    a1, a2, b2, b1 = ({key: np.array(value) for key, value in node.items()} for node in case["bridge"])
    curves = [
        [one["point"], one["point"] + one["handle_out"], two["point"] + two["handle_in"], two["point"]]
        for one, two in ((a1, a2), (b2, b1))
    ]
    assert np.allclose([chain[:4], chain[6:]], curves, atol=1e-6, rtol=0)


def test_bridged_colours_and_the_bar_are_as_recorded():
    data = reference("metaball_colour.json")
    balls = np.array([[ball["x"], ball["y"], ball["radius"], *ball["rgb"]] for ball in data["balls"]])
    palette = ColourMixer([Colour(*ball["rgb"]) for ball in data["balls"]], straight=True)
    frame = paint_bridged(
        balls[:, :2], balls[:, 2], range(len(balls)), palette, Size(1024, 768), balls[:, 2].min(), 358
    )
    frame = stack([draw([Path(outline, Colour(229, 229, 229)) for outline in bar_and_slash(WORLD)], frame.size), frame])
    probes = np.array(data["probes_x_y_r_g_b_a"])
    assert np.abs(unpremultiply(frame.crop(frame.size.box))[probes[:, 1], probes[:, 0]] - probes[:, 2:]).max() <= 4
    bar, slash = bar_and_slash(WORLD)
    assert [*bar[0], *(bar[6] - bar[0])] == pytest.approx(list(data["i_rect"].values()), abs=1e-6)
    assert (slash[0] + slash[9]) / 2 == pytest.approx(data["slash"]["from"], abs=1e-6)


@given(st.integers(0, 500), st.integers(10, 140), st.sampled_from(["field", "bridge"]))
def test_a_loop_comes_back_to_its_opening_positions_and_velocities(seed, tenths, shape):
    timeline = compositor_of(
        "metaball", seed=seed, duration=tenths / 10, size="64x36", metaball={"shape": shape}
    ).timeline
    path = np.array([next(timeline.main.scene.simulate())[:, :2], *(tick["balls"] for tick in trace_of(timeline)[1])])
    speed = np.abs(np.diff(path, axis=0)).max()
    assert np.allclose(path[-1], path[0], atol=1e-6)
    assert np.abs((path[-1] - path[-2]) - (path[1] - path[0])).max() < 0.2 * speed


def field_alpha(centres, radius=30):
    centres = np.array(centres, float)
    frame = paint_field(
        centres,
        np.full(len(centres), radius),
        [0] * len(centres),
        ColourMixer([Colour(90, 90, 90)]),
        Size(240, 120),
        radius,
    )
    return frame.crop(frame.size.box)[..., 3] / 255


def test_a_lone_ball_is_an_antialiased_disc():
    y, x = np.indices((120, 240)) + 0.5
    assert np.abs(field_alpha([(100.3, 60.6)]) - (30.5 - np.hypot(x - 100.3, y - 60.6)).clip(0, 1)).max() < 0.2


def test_a_neck_thins_steadily_before_it_parts():
    necks = [field_alpha([(120 - half, 60), (120 + half, 60)])[:, 120].sum() for half in np.arange(30, 50, 0.25)]
    assert all(after <= before + 0.01 for before, after in pairwise(necks))
    assert necks[0] > 60
    assert 0 < min(filter(None, necks)) < 14
    assert necks[-1] == 0


def test_the_count_and_a_starting_velocity_are_obeyed():
    assert len(trace("metaball", duration=0.1, metaball={"balls": 500})["ticks"][0]["balls"]) == 500
    thrown = trace("metaball", loop=False, metaball={"release": [{"at": [300, 150], "velocity": [-60, 0]}]})
    assert thrown["ticks"][0]["balls"] == [[299, 150]]


def test_a_given_world_moves_the_same_at_every_size():
    assert trace("metaball", size="90x300", metaball={"world": [900, 700]}) == trace(
        "metaball", metaball={"world": [900, 700]}
    )


def test_the_classic_bridge_blends_as_recorded_by_default():
    data = reference("metaball_colour.json")
    release = [{"at": [ball["x"], ball["y"]]} for ball in data["balls"][1:]]
    picture = still("classic-metaball", background="transparent", at=0, metaball={"release": release})
    probes = np.array(data["probes_x_y_r_g_b_a"])
    assert np.abs(picture[probes[:, 1], probes[:, 0]] - probes[:, 2:]).max() <= 4


def slab(width, height, fill="#00f"):
    return svg(f'<rect width="{width}" height="{height}" fill="{fill}"/>', attributes=f'viewBox="0 0 {width} {height}"')


PLACED = [{"at": [100, 100]}, {"at": [500, 400], "time": 0.5, "velocity": [-300, 90]}]
ARRANGEMENTS = {
    "field": {},
    "crowd": {"balls": 60},
    "bridge": {"shape": "bridge"},
    "placed": {"release": PLACED},
    "placed-bridge": {"shape": "bridge", "release": PLACED},
    "both": {"balls": 8, "release": PLACED},
}


@pytest.mark.parametrize("table", ARRANGEMENTS.values(), ids=ARRANGEMENTS)
@pytest.mark.parametrize(
    ("size", "shape"), [("320x180", (40, 10)), ("128x128", (10, 10)), ("728x90", (40, 10)), ("160x600", (10, 25))]
)
def test_the_logo_keeps_its_clear_space_and_outweighs_the_balls(table, size, shape):
    iorender.render(
        "metaball", "out.apng", quality=100, logo=slab(*shape), colors="red", size=size, fps=2.5, metaball=table
    )
    frames = played("out.apng", 2.5)
    logo = (frames[0, ..., :3] == (0, 0, 255)).all(axis=2)
    distance = cv2.distanceTransform((~logo).astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    balls = frames[..., 0].astype(int) - frames[..., 2] > 40
    assert border_is_bare(frames)
    assert (frames[:, logo] == frames[0, logo]).all()
    assert distance[balls.any(axis=0)].min() > 0.05 * min(logo.shape)
    assert 0.02 < balls.sum(axis=(1, 2)).max() / logo.sum() < 1


@pytest.mark.parametrize(("shape", "least"), [((10, 10), 64), ((50, 10), 96)])
def test_in_an_emoji_the_logo_is_large_enough_to_read(shape, least):
    picture = still("metaball", logo=slab(*shape), colors="red", size="128x128")
    assert (picture[64, :, :3] == (0, 0, 255)).all(axis=1).sum() >= least


@pytest.mark.parametrize("table", [ARRANGEMENTS["bridge"], ARRANGEMENTS["placed"]])
def test_artwork_leaves_the_2013_motion_alone(table):
    assert trace("metaball", logo=WORDMARK, metaball=table) == trace("metaball", metaball=table)


@pytest.mark.parametrize(("colors", "expected"), [(None, (10, 132, 255)), ("#ff8800", (255, 136, 0))])
def test_the_balls_wear_the_logos_colours_unless_given_others(colors, expected):
    picture = still(
        "metaball", logo=INPUTS / "css-variable.svg", size="640x360", **({"colors": colors} if colors else {})
    )
    assert has_colour(np.hstack([picture[:, :220], picture[:, 420:]]), expected, within=12)
    assert has_colour(picture[160:200, 300:340], (10, 132, 255))


def ball_colours(logo, **settings):
    picture = np.vstack(list(iorender.frames("metaball", logo=logo, size="320x180", fps=1, **settings)))
    sides = np.hstack([picture[:, :105], picture[:, 215:]])
    return sides[cv2.erode(ink(sides).astype(np.uint8), np.ones((3, 3))) > 0, :3].astype(int)


@pytest.mark.parametrize(("fill", "page"), [("#000", "#ffffff"), ("#fff", "#111111"), ("#000", "#60b8ff")])
def test_beside_a_black_or_white_logo_the_balls_are_light_and_coloured_and_show_on_the_page(fill, page):
    balls = ball_colours(slab(10, 10, fill), background=page)
    assert np.ptp(balls, axis=1).min() > 60
    assert balls.mean(axis=1).min() > 150
    assert np.abs(balls - list(bytes.fromhex(page[1:]))).max(axis=1).min() > 70


def test_the_balls_do_not_outweigh_a_logo_with_little_ink():
    tick = svg('<path d="M0 8l6 7L40 0L6 10z" fill="#00f"/>', attributes='viewBox="0 0 40 15"')
    iorender.render("metaball", "out.apng", quality=100, logo=tick, colors="red", size="128x128", fps=2)
    frames = played("out.apng", 2).astype(int)
    redness = frames[..., 0] - frames[..., 2]
    assert 0.3 < (redness > 100).sum() / (redness < -100).sum() < 1


def test_a_near_black_shade_is_not_worn_when_the_logo_has_a_brighter_colour():
    balls = ball_colours(svg('<path d="M0 0h19v40H0z" fill="#000f60"/><path d="M21 0h19v40H21z" fill="#e48e00"/>'))
    assert balls[:, 0].min() > 200


def test_far_apart_brand_colours_do_not_melt_into_a_third():
    balls = ball_colours(svg('<path d="M0 0h19v40H0z" fill="#00618a"/><path d="M21 0h19v40H21z" fill="#e48e00"/>'))
    blue, amber = (np.abs(balls - own).max(axis=1) < 80 for own in [(0, 0x61, 0x8A), (0xE4, 0x8E, 0)])
    assert blue.any()
    assert amber.any()
    assert (blue | amber).all()


@pytest.mark.parametrize("shape", [(10, 10), (50, 10)])
@pytest.mark.parametrize("size", ["240x240", "480x270"])
def test_round_a_logo_some_pair_always_has_a_neck(size, shape):
    for frame in iorender.frames("metaball", logo=slab(*shape), colors="red", size=size, fps=5):
        balls = (frame[..., 0].astype(int) - frame[..., 2] > 90).astype(np.uint8)
        count, labels = cv2.connectedComponents(balls)
        depth = cv2.distanceTransform(balls, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        cores = [depth * (labels == label) > 0.5 * depth[labels == label].max() for label in range(1, count)]
        assert any(cv2.connectedComponents(core.astype(np.uint8))[0] > 2 for core in cores)


def oklch(levels):
    return Color("srgb", np.array(levels) / 255).convert("oklch").coords()


@pytest.mark.parametrize("shape", ["field", "bridge"])
@pytest.mark.parametrize(
    "pair", ["#2f6bff,#ffb020", "#e02020,#20a040", "#f00,#0ff", "#800080,#0f0", "#0a1f5c,#ffd400", "#008080,#ffa500"]
)
def test_far_apart_colours_melt_without_going_grey_or_dark(pair, shape):
    table = {"shape": shape, "world": [1024, 768], "release": [{"at": [470, 384]}]}
    picture = still("metaball", colors=pair, size="256x192", at=0, metaball=table)
    lightness, chroma, _ = np.array([oklch(pixel[:3]) for pixel in picture[96, 112:165]]).T
    ends = np.array([Color(end).convert("oklch").coords() for end in pair.split(",")])
    assert chroma.min() > 0.55 * ends[:, 1].min()
    assert lightness.min() > ends[:, 0].min() - 0.03


@pytest.mark.parametrize("neutral", ["black", "white"])
def test_amber_stays_warm_on_its_way_to_black_or_white(neutral):
    table = {"world": [1024, 768], "release": [{"at": [470, 384]}]}
    picture = still("metaball", colors=f"#ffb020,{neutral}", background="grey", size="512x384", at=0, metaball=table)
    lightness, chroma, hue = np.array([oklch(pixel[:3]) for pixel in picture[192, 230:330]]).T
    middle = np.abs(lightness - (lightness.min() + lightness.max()) / 2).argmin()
    assert chroma[middle] > 0.085
    assert 20 < hue[middle] < (65 if neutral == "black" else 90)


@pytest.mark.parametrize("shape", ["field", "bridge"])
def test_an_intro_hands_over_without_a_jump(shape):
    settings = {"logo": WORDMARK, "size": "240x135", "metaball": {"shape": shape}}
    iorender.render("metaball", "out.apng", quality=100, intro="tumble", fps=10, **settings)
    last_of_intro, first = played("out.apng", 10)[-61:-59]
    assert np.array_equal(first, still("metaball", at=0, **settings))
    # A moving piece is resampled twice, and rounded each time.
    assert np.abs(last_of_intro.astype(int) - first).max() <= 2


@pytest.mark.parametrize("size", ["128x128", "728x90"])
def test_balls_round_a_logo_do_not_flash(size):
    run("metaball", "--logo", WORDMARK, "--size", size, "--fps", "25", "-o", "out.gif")
    run("check", "out.gif")

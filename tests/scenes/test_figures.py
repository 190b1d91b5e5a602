"""The scenes that move the artwork itself."""

import cv2
import numpy as np
import pytest

import iorender
from iorender.core.registry import SCENES
from tests.support import (
    WORDMARK,
    coloured,
    decode,
    has_colour,
    ink,
    ink_box,
    played,
    run,
    samples,
    steps,
    still,
    svg,
    trace,
    uncalmed_frames,
)

MOVING = ["tumble", "melt", "dissolve", "pop", "bounce", "spin", "shine", "draw"]
COLOURS = {"#ee2211": (238, 34, 17), "#11aa44": (17, 170, 68), "#2255ee": (34, 85, 238), "#ffbb00": (255, 187, 0)}
DISC = '<circle cx="20" cy="20" r="18" fill="#2255ee"/><rect x="17" y="8" width="6" height="14" fill="#fff"/>'


def quarters(gap=0):
    places = [(x, y) for y in (2 - gap, 20) for x in (2 - gap, 20)]
    squares = (
        f'<rect x="{x}" y="{y}" width="18" height="18" fill="{fill}"/>'
        for (x, y), fill in zip(places, COLOURS, strict=True)
    )
    return svg("".join(squares))


def frames_of(scene, **settings):
    return np.array(uncalmed_frames(scene, **{"size": "240x160", "fps": 20, **settings}))


def masks(frame):
    return [coloured(frame, colour, 6) for colour in COLOURS.values()]


def points(scene, **settings):
    return np.array([tick["points"] for tick in trace(scene, **{"size": "320x180", **settings})["ticks"]])


def test_the_list_here_is_the_registrys():
    doodles = {name for name, entry in SCENES.built_in.items() if entry.load().has_scenery} | {"morph"}
    assert set(SCENES.built_in) - set(MOVING) - doodles == {"tap", "still", "fade", "rise", "wipe"}


@pytest.mark.parametrize("scene", [*MOVING, "still"])
def test_at_rest_it_is_the_file_and_it_rests_long_enough_to_be_read(scene):
    iorender.render(scene, "out.gif", logo=quarters(), size="240x160", fps=20)
    frames = played("out.gif", 20)
    left, top, right, bottom = ink_box(frames[0])
    assert abs((right - left) - (bottom - top)) <= 1
    assert all(mask.sum() > 0.23 * (right - left) ** 2 for mask in masks(frames[0]))
    assert (frames[-12:] == frames[0]).all()


@pytest.mark.parametrize("scene", [*MOVING, "tap"])
@pytest.mark.parametrize("artwork", ["disc", "wordmark"])
def test_the_motion_is_plain_on_an_emoji(scene, artwork):
    iorender.render(scene, "out.gif", logo=svg(DISC) if artwork == "disc" else WORDMARK, size="128x128", fps=12.5)
    frames = played("out.gif", 12.5)[..., :3].astype(np.int16)
    changed = (np.abs(frames - frames[0]).max(axis=3) > 48).sum(axis=(1, 2)).max()
    assert changed > (0.1 if scene == "shine" else 0.25) * ink(frames[0]).sum()


@pytest.mark.parametrize("scene", [*MOVING, "tap"])
def test_a_long_one_comes_round_again_and_a_short_one_still_ends_at_rest(scene):
    moves = steps(frames_of(scene, text="Hi", size="64x36", fps=10, duration=20))
    assert all(moves[start : start + 40].max() > 0.1 for start in range(0, 200, 40))
    short = frames_of(scene, text="Hi", size="64x36", duration=1)
    assert np.array_equal(short[0], short[-1])
    assert steps(short).max() > 0.1


@pytest.mark.parametrize("scene", MOVING)
def test_it_has_a_sound_that_does_not_clip(scene):
    iorender.render(scene, "x.wav", logo=WORDMARK, size="160x90")
    sound = np.abs(samples("x.wav"))
    assert 0.1 < sound.max() < 0.9
    assert sound[:2400].max() == 0


@pytest.mark.parametrize("scene", ["tumble", "bounce", "pop"])
def test_pieces_keep_their_shape(scene):
    logo = svg('<circle cx="8" cy="20" r="5" fill="#ee2211"/><circle cx="32" cy="20" r="5" fill="#2255ee"/>')
    for frame in frames_of(scene, logo=logo):
        for mask in masks(frame)[::2]:
            (_, _), radius = cv2.minEnclosingCircle(cv2.findNonZero(mask.view(np.uint8)))
            assert mask.sum() > 0.85 * np.pi * radius**2


def test_four_touching_colours_tumble_apart_without_passing_through_one_another():
    frames, path = frames_of("tumble", logo=quarters()), points("tumble", logo=quarters())
    areas = np.array([[mask.sum() for mask in masks(frame)] for frame in frames[8:21]])
    assert (areas > 0.88 * masks(frames[0])[0].sum()).all()
    assert path.shape[1] == 4
    assert np.ptp(np.hypot(*(path[:, 0] - path[:, 3]).T)) > 15
    assert (path[:, :, 1].mean(axis=1) - path[0, :, 1].mean()).max() > 25


def test_a_png_and_typed_text_have_pieces_too():
    iorender.render("still", "logo.png", logo=quarters(), size="300x300", background="transparent")
    assert points("tumble", logo="logo.png").shape[1] == 4
    assert points("tumble", text="Zoë is").shape[1] == 5
    assert points("pop", text="many short words " * 4).shape[1] == 12


def test_tumbles_knocks_come_with_its_impacts():
    settings = {"logo": svg(DISC), "size": "320x180"}
    heights = points("tumble", **settings)[:, 0, 1]
    landing = 30 + np.argmax(np.diff(heights[30:], 2) < -1.5)
    iorender.render("tumble", "x.wav", **settings)
    sound = np.abs(samples("x.wav"))
    assert sound[: 20 * 800].max() < 0.01
    assert sound[landing * 800 : (landing + 6) * 800].max() > 0.1


def test_bounce_is_a_wave_of_parabolas_and_a_piece_carries_those_above_it():
    heights = points("bounce", text="HIM")[..., 1]
    tops = heights.argmin(axis=0)
    assert tops[0] < tops[1] < tops[2]
    assert np.ptp(np.diff(heights[tops[0] - 10 : tops[0] + 10, 0], 2)) < 0.02
    assert (np.diff(points("bounce", text="HIM", bounce={"direction": "left"})[..., 1].argmin(axis=0)) < 0).all()
    stacked = points("bounce", logo=quarters(gap=2), bounce={"direction": "up"})
    upper, lower = sorted(np.argsort(stacked[0, :, 0])[:2], key=lambda piece: stacked[0, piece, 1])
    assert (stacked[:, lower, 1] - stacked[:, upper, 1]).min() > 0.95 * (stacked[0, lower, 1] - stacked[0, upper, 1])


def test_pop_draws_in_overshoots_and_obeys_its_settings():
    def scales(**table):
        return np.array([tick["scales"] for tick in trace("pop", text="HIM", pop=table)["ticks"]])

    usual = scales()
    assert usual[: usual[:, 0].argmax(), 0].min() < 0.98 < 1.15 < usual[:, 0].max()
    assert (np.diff(usual.argmax(axis=0)) > 0).all()
    assert np.ptp(scales(stagger=0).argmax(axis=0)) == 0
    assert scales(strength=0.4).max() < 1.12


def test_a_coin_goes_edge_on_and_is_never_mirrored():
    logo = svg('<rect width="20" height="40" fill="#ee2211"/><rect x="20" width="20" height="40" fill="#2255ee"/>')
    frames = frames_of("spin", logo=logo, fps=60)
    widths = [ink_box(frame)[2] - ink_box(frame)[0] for frame in frames]
    assert min(widths) < widths[0] / 4
    for red, _, blue, _ in map(masks, frames):
        assert not (red.any() and blue.any()) or np.nonzero(red)[1].mean() < np.nonzero(blue)[1].mean()


def test_a_loader_turns_steadily():
    turns = np.array([tick["turns"] for tick in trace("spin", spin={"style": "turn", "direction": "left"})["ticks"]])
    assert np.allclose(np.diff(turns[:-1, 0]), -2 * np.pi / len(turns), atol=1e-4)


@pytest.mark.parametrize(("fill", "background"), [("#2255ee", "black"), ("#ffffff", "#102030")])
def test_a_glint_shows_on_any_ink_and_stays_on_it(fill, background):
    logo = svg(f'<circle cx="20" cy="20" r="18" fill="{fill}"/>')
    frames = frames_of("shine", logo=logo, background=background, shine={"sparkle": False}).astype(int)
    assert np.abs(frames[:, 80, 120] - frames[0, 80, 120]).max() > 80
    near = cv2.dilate(ink(frames[0]).astype(np.uint8), np.ones((11, 11))) > 0
    assert (frames[:, ~near] == frames[0, 0, 0]).all()


def test_draw_traces_inner_edges_too_before_it_fills_and_never_leaves_the_ink():
    frames = frames_of("still", logo=svg(DISC), intro="draw", size="300x300")
    blue = np.array([masks(frame)[2] for frame in frames])
    assert not (blue & ~ink(frames[-1], 0)).any()
    outlined = blue[np.argmax(blue[:, 200, 110] | blue[:, 150, 60]) - 4]
    assert not outlined[230, 150]
    assert outlined[:60].any()
    assert outlined[245:].any()
    assert outlined[90:160, 120:180].any()


def test_melt_makes_round_drops_of_the_logos_colours_and_none_of_white():
    middle = frames_of("melt", logo=quarters(), melt={"gloss": False, "drops": 4}, size="400x260")[26]
    for mask in masks(middle):
        (_, _), radius = cv2.minEnclosingCircle(cv2.findNonZero(mask.view(np.uint8)))
        assert mask.sum() > 0.7 * np.pi * radius**2 > 500
    drops = frames_of("melt", logo=svg(DISC), melt={"gloss": False}, background="transparent")[26]
    assert np.abs(drops[drops[..., 3] == 255][:, :3].astype(int) - (34, 85, 238)).max() <= 6


def test_a_thin_line_swells_as_it_melts_rather_than_fading_away():
    logo = svg('<circle cx="20" cy="20" r="18" fill="none" stroke="#000" stroke-width=".5"/>')
    inked = [ink(frame, 100).sum() for frame in frames_of("melt", logo=logo)]
    assert min(inked) > 0.85 * inked[0]


OUTLINED = (
    '<g stroke="#000" stroke-width="1"><rect x="2" y="6" width="18" height="28" fill="#ee2211"/>'
    '<rect x="20" y="6" width="18" height="28" fill="#2255ee"/></g>'
)


def test_melting_colours_stay_sharp_and_an_outline_makes_no_drops():
    frames = frames_of("melt", logo=svg(OUTLINED), melt={"gloss": False}, size="480x320", background="white")
    for frame in frames[:30]:
        pure = [*masks(frame), frame[..., :3].max(axis=2) < 7, frame[..., :3].min(axis=2) > 248]
        blended = ~np.any(pure, axis=0)
        assert not cv2.erode(blended.view(np.uint8), np.ones((4, 4))).any()
    assert frames[0, ..., :3].max(axis=2).min() == 0
    assert frames[26, ..., :3].max(axis=2).min() > 100


def test_a_tile_rounds_off_whole_and_its_lettering_closes_up_before_it_parts():
    frames = frames_of("melt", logo=svg(DISC), melt={"gloss": False}, background="transparent")[:26]
    parts = [cv2.connectedComponents((frame[..., 3] > 127).view(np.uint8))[0] - 1 for frame in frames]
    lettered = [(frame.min(axis=2) > 240).any() for frame in frames]
    assert set(parts[: lettered.index(False) + 1]) == {1}
    assert max(parts) > 3


FACE = (
    '<circle cx="20" cy="20" r="18" fill="#ffbb00"/>'
    '<path d="M12 24q8 7 16 0M15 13v4M25 13v4" fill="none" stroke="#000" stroke-width=".8"/>'
)


def test_a_face_keeps_its_features_while_it_softens():
    dark = [(frame[..., :3].max(axis=2) < 90).sum() for frame in frames_of("melt", logo=svg(FACE))[:26]]
    assert dark[8] > 0.7 * dark[0] > 0 == dark[25]


@pytest.mark.parametrize("artwork", [{"text": "Launch"}, {}], ids=["word", "emblem"])
def test_the_drops_keep_moving_while_the_ink_is_molten(artwork):
    molten = points("melt", **artwork or {"logo": quarters()})[65:140]
    assert np.median(np.linalg.norm(np.diff(molten, axis=0), axis=2).sum(axis=0)) > 45


@pytest.mark.parametrize("size", ["128x128", "400x400"])
def test_draw_gives_a_face_its_features_before_it_fills(size):
    frames = frames_of("still", logo=svg(FACE), intro="draw", size=size)
    features = frames[..., :3].max(axis=3) < 120
    unfilled = ~ink(frames[:, len(frames[0]) // 2, len(frames[0]) // 2][None])[0]
    assert (features[unfilled] & features[-1]).sum(axis=(1, 2)).max() > 0.7 * features[-1].sum()


def test_draw_outlines_small_white_lettering_on_a_tile():
    bars = "".join(f'<rect x="{x}" y="16" width="1" height="8" fill="#fff"/>' for x in (12, 17, 22, 27))
    frames = frames_of("still", logo=svg(f'<rect width="40" height="40" fill="#2255ee"/>{bars}'), intro="draw")
    middles = ink(frames[:, 62:98, 92:148], 60)
    assert (
        max(cv2.connectedComponents(middle.view(np.uint8))[0] - 1 for middle in middles[middles.mean((1, 2)) < 0.5])
        >= 4
    )


def test_melt_hands_over_without_a_snap():
    moves = steps(frames_of("still", logo=svg(DISC), intro="melt", fps=50)[:100])[:-1]
    last = np.flatnonzero(moves)[-1]
    assert moves[last - 2 : last + 1].max() < 0.08 * moves.max()


def test_draw_gives_a_shape_on_a_tile_one_line_in_its_own_colour():
    logo = svg('<rect width="40" height="40" fill="#2255ee"/><circle cx="20" cy="20" r="10" fill="#ee2211"/>')
    frames = frames_of("still", logo=logo, intro="draw", size="300x300")[:26, 90:210, 90:210]
    assert masks(frames)[0].any()
    assert not masks(frames[: np.argmax(masks(frames)[0].sum(axis=(1, 2)) > 800) + 1])[2].any()


def test_draw_on_a_clear_gif_keeps_its_colours_and_never_empties_the_page():
    iorender.render("draw", "out.gif", logo=quarters(), size="128x128", fps=25, background="transparent")
    frames = played("out.gif", 25)
    for frame in frames:
        assert min(mask.sum() for mask in masks(frame)) > 20
        assert np.any(masks(frame), axis=0).sum() > 0.75 * (frame[..., 3] > 0).sum()


@pytest.mark.parametrize("colour", ["#61dafb", "#ee2211"])
def test_a_glint_does_not_rub_out_a_thin_line(colour):
    logo = svg(f'<circle cx="20" cy="20" r="18" fill="none" stroke="{colour}" stroke-width=".7"/>')
    inked = [ink(frame, 100).sum() for frame in frames_of("shine", logo=logo, shine={"sparkle": False})]
    assert min(inked) > 0.87 * inked[0]


@pytest.mark.parametrize("size", ["128x128", "320x180"])
def test_the_sparkle_stands_clear_of_a_thin_mark(size):
    frames = frames_of("shine", logo=svg('<circle cx="20" cy="20" r="18" fill="none" stroke="#000"/>'), size=size)
    assert cv2.connectedComponents(ink(frames[22], 100).view(np.uint8))[0] - 1 == 2


def test_a_black_mark_sparkles_in_black():
    frames = frames_of("shine", logo=svg('<circle cx="20" cy="20" r="18"/>'))
    assert np.ptp(frames[..., :3], axis=3).max() < 4


def test_hairlines_dissolve_into_no_more_ink_than_they_hold():
    logo = svg('<circle cx="20" cy="20" r="18" fill="none" stroke="#000" stroke-width=".2"/>')
    darkness = (255 - frames_of("dissolve", logo=logo, size="480x320", background="white")[..., 0]).sum(axis=(1, 2))
    assert darkness.max() < 1.15 * darkness[0]


@pytest.mark.parametrize("style", ["sweep", "burst"])
def test_dissolve_makes_blocks_of_true_colours_and_never_empties_the_page(style):
    frames = frames_of("dissolve", logo=quarters(), dissolve={"style": style, "block": 8})
    counts = [cv2.connectedComponents(ink(frame).astype(np.uint8))[0] for frame in frames]
    assert max(counts) > 40
    assert min(ink(frame).sum() for frame in frames) > 0.25 * ink(frames[0]).sum()
    assert all(has_colour(frames[np.argmax(counts)], colour) for colour in COLOURS.values())


@pytest.mark.parametrize(
    ("scene", "more"),
    [
        *((scene, {}) for scene in MOVING),
        ("spin", {"spin": {"style": "turn"}}),
        ("still", {"intro": "tumble", "outro": "melt"}),
        ("pop", {"intro": "draw", "outro": "dissolve", "headline": "Build", "button": "Go"}),
    ],
)
def test_at_four_frames_a_second_it_holds_a_few_poses_and_mostly_rests(scene, more):
    summary = iorender.render(scene, "ad.gif", logo=WORDMARK, **{"for": ["google-ads"]}, **more)
    frames, delays = decode(summary["outputs"][0]["path"])
    rest = frames[np.argmax(delays)]
    resting = sum(delay for frame, delay in zip(frames, delays, strict=True) if np.array_equal(frame, rest))
    assert resting > 0.6 * sum(delays)
    assert min(delays[1:-1]) >= 500
    assert 4 <= len(frames) <= 12
    assert sum(delays) <= 11_000


def test_at_four_frames_a_second_pop_shows_only_the_whole_logo_a_little_larger():
    iorender.render("pop", "ad.gif", logo=WORDMARK, for_="google-ads")
    masks = [ink(pose, 100) for pose in decode("ad.gif")[0]]
    rest, *poses = (mask[np.ix_(*(np.arange(at.min(), at.max() + 1) for at in mask.nonzero()))] for mask in masks)
    assert 1.04 < max(pose.shape[1] for pose in poses) / rest.shape[1] < 1.15
    for pose in poses:
        same = cv2.resize(pose.astype(np.float32), rest.shape[::-1], interpolation=cv2.INTER_AREA) > 0.5
        assert (same == rest).mean() > 0.9


def test_a_name_under_its_icon_gives_way_as_one_when_the_icon_pops():
    name = '<text x="60" y="104" font-size="22" text-anchor="middle">HHHHHH</text>'
    logo = svg(f'<circle cx="60" cy="40" r="38" fill="#f00"/>{name}', attributes='viewBox="0 0 120 110"')
    frames = list(uncalmed_frames("pop", logo=logo, size="400x400", fps=20))
    swollen = max(frames, key=lambda frame: (frame[..., :3] == (255, 0, 0)).all(axis=2).sum())
    rest, pushed = (
        cv2.connectedComponentsWithStats((frame[..., 0] < 100).view(np.uint8))[3][1:] for frame in (frames[0], swollen)
    )
    moves = pushed[pushed[:, 0].argsort()] - rest[rest[:, 0].argsort()]
    assert moves[:, 1].min() > 5
    assert np.ptp(moves, axis=0).max() < 2.5


def test_help_groups_the_scenes_and_presets_says_what_each_does():
    scenes, commands = run("--help").stdout.partition("Scenes:")[2].split("Commands:")
    assert all(f"  {name} " in scenes and f"  {name} " not in commands.partition("Examples")[0] for name in SCENES)
    assert "tumble              The pieces fall" in run("presets").stdout
    assert np.array_equal(still("still", size="64x36"), still("still", size="64x36", at=2))

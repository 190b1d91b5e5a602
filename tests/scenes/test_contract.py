"""What every scene in the registry owes, in every mode, size and format."""

from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import iorender
from iorender.config.preset import built_in_names
from iorender.core.nodes import Group, Image
from iorender.core.nodes import Path as PathNode
from iorender.core.registry import SCENES, extensions
from iorender.formats.output import format_named
from tests.support import (
    MODES,
    WORDMARK,
    border_is_bare,
    compositor_of,
    decode,
    ink,
    played,
    run,
    steps,
    still,
    trace,
    uncalmed_frames,
    video_frames,
)

JOBS = {
    **{name: (name, {}) for name in SCENES.built_in},
    **{f"{name}-logo": (name, {"logo": WORDMARK}) for name in SCENES.built_in},
    "tap-card": ("tap", {"text": "Zoë Müller", "caption": "Room 1, 09:30"}),
    "tumble-card": ("tumble", {"text": "Zoë Müller", "caption": "Room 1, 09:30"}),
    "apple-real": ("apple-real", {}),
    "apple-sprite": ("apple", {"logo": WORDMARK, "sprite": WORDMARK}),
    "metaball-bridge": ("metaball", {"metaball": {"shape": "bridge"}}),
    "dissolve-burst": ("dissolve", {"logo": WORDMARK, "dissolve": {"style": "burst"}}),
    "spin-turn": ("spin", {"logo": WORDMARK, "spin": {"style": "turn"}}),
}
NEVER_RESTING = {"metaball", "metaball-logo", "metaball-bridge", "spin-turn", "snowfall", "snowfall-logo"}
# Their scenery and props cross the edge. test_doodles.py checks that the artwork does not.
DOODLES = ("snowfall", "hat", "pile")
BOUNDED = [name for name, job in JOBS.items() if job[0] not in DOODLES]
PASSES = MODES[1:]
every_scene = pytest.mark.parametrize("name", SCENES.built_in)


def flags(settings):
    return [f"--{key}={value}" for key, value in settings.items() if not isinstance(value, dict)] + [
        f"--set={table}.{key}={value}"
        for table, keys in settings.items()
        if isinstance(keys, dict)
        for key, value in keys.items()
    ]


@cache
def moves_by_itself(mode):
    return any(layers.moves for layers in compositor_of(mode=mode, size="8x8").layers.values())


def share_of(job, cases):
    """The cases that fall to a job. Those of one scene are dealt among its jobs, so that it meets each once."""
    jobs = [name for name in JOBS if name.partition("-")[0] == job.partition("-")[0]]
    # Each scene's deal starts elsewhere, so that each case also meets each kind of artwork.
    return cases[(list(JOBS).index(jobs[0]) + jobs.index(job)) % len(jobs) :: len(jobs)]


def some_of(job, cases, count):
    """So many of the cases, starting further on for each scene. `tap` gets them all."""
    scene = job.partition("-")[0]
    start = count * list(SCENES.built_in).index(scene)
    return cases if scene == "tap" else [cases[(start + step) % len(cases)] for step in range(count)]


@pytest.mark.parametrize(
    ("job", "mode"), [(job, mode) for job in JOBS for mode in ("home", *share_of(job, some_of(job, PASSES, 2)))]
)
def test_it_opens_finished_moves_loops_and_does_not_flash(job, mode):
    preset, settings = JOBS[job]
    said = run("render", preset, *flags(settings), "--mode", mode, "--size", "192x108", "--fps", 20, "-o", "out.gif")
    frames = played("out.gif", 20)
    moves, pass_moves = steps(frames), moves_by_itself(mode)
    assert "flash" not in said.stderr.replace("as it flashed", "")
    assert ink(frames[0]).mean() > 0.015
    assert moves[:-1].max() > 0.02 or (preset == "still" and not pass_moves)
    if preset == "morph":
        # It plays once, and ends at rest.
        moves = moves[:-1]
    assert moves[-1] <= moves[:-1].max() * (1.05 if job in NEVER_RESTING or pass_moves else 0.1)
    assert job not in NEVER_RESTING or moves[-1] > 0


@every_scene
def test_it_shows_in_every_mode(name):
    for mode in PASSES:
        assert ink(still(name, mode=mode, size="96x54")).mean() > 0.015, mode


@pytest.mark.parametrize("job", BOUNDED)
def test_nothing_is_clipped(job):
    preset, settings = JOBS[job]
    # Their skies fill the canvas.
    settings = settings | ({preset: {"scenery": "none"}} if preset in ("balloons", "fireworks") else {})
    shared = [
        ("home", "728x90"),
        ("home", "135x240"),
        ("eightbit", "80x300"),
        ("eightbit", "128x128"),
        ("ascii", "728x90"),
    ]
    for mode, size in [("home", "128x128"), *share_of(job, shared)]:
        fps = 12 if size == "128x128" else 7
        assert border_is_bare(uncalmed_frames(preset, size=size, mode=mode, fps=fps, **settings)), (size, mode)


@pytest.mark.parametrize("name", [name for name in SCENES.built_in if name not in DOODLES])
def test_nothing_is_clipped_under_other_seeds(name):
    for seed in range(1, 4):
        assert border_is_bare(uncalmed_frames(name, size="150x100", fps=15, seed=seed)), seed


@every_scene
def test_it_writes_raster_formats(name):
    endings = some_of(name, [ending for ending in extensions() if not format_named(ending).is_vector], 3)
    names = [f"out.{ending}" for ending in endings]
    settings = {"logo": WORDMARK, "mode": "ascii", "size": "96x64", "fps": 10, "duration": 1, "sound": True}
    summary = iorender.render(name, [*names, "frames/"], **settings)
    assert [output["bytes"] for output in summary["outputs"][:-1]] == [Path(name).stat().st_size for name in names]
    assert all(len(video_frames(f"out.{ending}", 96, 64)) == 10 for ending in {"mp4", "webm"} & set(endings))
    assert all(sum(decode(f"out.{ending}")[1]) == 1000 for ending in {"gif", "webp", "apng"} & set(endings))
    assert len(list(Path("frames").iterdir())) == 10


@every_scene
def test_it_writes_every_vector_format_or_is_refused_by_name(name):
    names = [f"out.{ending}" for ending in extensions() if format_named(ending).is_vector and ending != "zip"]
    makes_pixels = name in ("melt", "dissolve", "fireworks", "metaball")
    # A sticker is the same Lottie, but large, so that it is slow to screen for flashing.
    if not makes_pixels and name not in ("tap", "shine", "pile"):
        names.remove("out.tgs")
    # Pale, or so short a loop would flash and be made again and again.
    pale = "--logo-color", "#eee", "--background", "white"
    pale += ("--colors", "#eee,#eed", "--set", f"{name}.scenery=none") if name in DOODLES else ()
    old = ["--old-logo", WORDMARK] * (name == "morph")
    words = (
        name,
        "--logo",
        WORDMARK,
        *old,
        *pale,
        "--size",
        "96x64",
        "--duration",
        0.3,
        *(f"-o{output}" for output in names),
    )
    if makes_pixels:
        assert run("render", *words, status=2).stderr.count(f"{name} makes pixels") == len(names) == 4
    else:
        assert "image" not in run("render", *words).stderr
        assert all(b"image" not in Path(output).read_bytes() for output in names[:2])


@every_scene
def test_it_repeats_exactly_takes_colours_and_shows_its_points(name):
    def picture(**more):
        return still(name, size="160x100", at=0.7, **more)

    plain = picture()
    assert np.array_equal(plain, picture())
    assert not np.array_equal(plain, picture(show_points=True))
    assert not np.array_equal(plain, picture(colors="teal,gold"))


@pytest.mark.parametrize(
    "name", ["tap", "tumble", "melt", "dissolve", "balloons", "fireworks", "apple", "metaball", *DOODLES]
)
def test_the_seed_gives_another_take(name):
    assert not np.array_equal(*(still(name, size="160x100", at=1, seed=seed) for seed in (0, 1)))


@every_scene
def test_its_trace_has_an_entry_for_each_tick(name):
    traced = trace(name, size="96x54", duration=3)
    assert len(traced["ticks"]) == 3 * traced["tick_rate"]
    assert all(tick == traced["ticks"][0] for tick in traced["ticks"]) == (name == "still")


@every_scene
def test_drawing_is_pure_and_ids_name_one_node_each(name):
    def ids(nodes):
        named = [node.id for node in nodes if node.id]
        assert len(named) == len(set(named))
        assert all(isinstance(node, Group | Image | PathNode) for node in nodes)
        return [*named, *(id for node in nodes if isinstance(node, Group) for id in ids(node.children))]

    compositor = compositor_of(name, logo=str(WORDMARK), size="120x68")
    moments = [compositor.seconds * Fraction(step, 7) for step in range(7)]
    forwards = [compositor.picture(moment).full() for moment in moments]
    assert np.array_equal(forwards, [compositor.picture(moment).full() for moment in reversed(moments)][::-1])
    assert all("artwork" in ids(compositor.timeline.main.nodes(moment)) for moment in moments)


@pytest.mark.parametrize("job", JOBS)
def test_it_survives_a_sliver_of_canvas(job):
    (preset, settings), sizes = JOBS[job], ["1x1", "3x200", "200x2"]
    shared = list(product(sizes, PASSES) if preset == "tap" else zip(sizes, PASSES, strict=False))
    for size, mode in [*product(sizes, ["home"]), *share_of(job, shared)]:
        frames = list(iorender.frames(preset, size=size, mode=mode, duration=0.5, fps=6, **settings))
        assert frames[0].shape[1::-1] == tuple(map(int, size.split("x")))


@pytest.mark.parametrize("preset", [name for name in built_in_names() if name not in SCENES] + ["tap"])
def test_every_built_in_preset_passes_check_but_the_classic_kill_screen(preset):
    flashes = preset == "classic-killscreen"
    # Flashing is judged as large as the picture fits a screen, so only looks that go by pixels need their own size.
    smaller = {"classic-metaball": "320x240", "apple-real": "384x216", "easter-egg": "480x270", "tap": "384x216"}
    smaller |= dict.fromkeys(["birthday", "new-year", "milestone"], "384x216")
    smaller |= dict.fromkeys(["winter", "halloween", "thank-you", "story"], "256x144")
    size = ["--size", smaller[preset]] if preset in smaller else []
    assert ("it flashes" in run("render", preset, *size, "--fps", 25, "-o", "out.gif").stderr) == flashes
    run("check", "out.gif", status=int(flashes))

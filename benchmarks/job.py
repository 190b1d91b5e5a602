"""The jobs that every comparison uses: 1280×720, 50 fps, 3 s."""

from pathlib import Path

import iorender
from benchmarks.measure import IORENDER

WIDTH, HEIGHT, FPS, SECONDS = 1280, 720, 50, 3
WORDMARK = Path(__file__).parents[1] / "examples" / "brightloom.svg"
JOBS = {
    "tap": ("tap", {}),
    "eightbit": ("tap", {"mode": "eightbit"}),
    "metaball": ("metaball", {}),
    "wordmark": ("tap", {"logo": WORDMARK}),
}
USUAL = {"size": f"{WIDTH}x{HEIGHT}", "fps": FPS, "duration": SECONDS}


def our_command(job, output, **changes):
    preset, settings = JOBS[job]
    flags = [f"--{key}={value}" for key, value in (USUAL | settings | changes).items() if value is not None]
    return [*IORENDER, preset, "-q", *flags, "-o", output]


def write_raw(job, folder):
    preset, settings = JOBS[job]
    with (folder / "frames.rgb").open("wb") as file:
        file.writelines(frame[..., :3].tobytes() for frame in iorender.frames(preset, **USUAL, **settings))
    return folder / "frames.rgb"


def raw_input(raw):
    return ["-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", USUAL["size"], "-framerate", FPS, "-i", raw]

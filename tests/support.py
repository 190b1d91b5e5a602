"""Running the product as users do, and decoding its files without its help."""

import json
import subprocess
import sys
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from unittest import mock

import numpy as np
from click.testing import CliRunner
from imageio_ffmpeg import get_ffmpeg_exe
from PIL import Image, ImageSequence

import iorender
from iorender.cli import cli
from iorender.config.preset import load_preset
from iorender.core.registry import EFFECTS
from iorender.deliver.playback import playback_of
from iorender.deliver.prepare import prepare
from iorender.rendering.compositor import Compositor

ROOT = Path(__file__).parents[1]
INPUTS = ROOT / "tests" / "data" / "inputs"
REFERENCE = ROOT / "tests" / "data" / "reference"
WORDMARK = ROOT / "examples" / "brightloom.svg"
COMMAND = [sys.executable, "-m", "iorender"]
MODES = ["home", *EFFECTS.built_in]
PAPER = (249, 249, 249)


def run(*words, status=0):
    result = CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False, prog_name="iorender")
    assert result.exit_code == status, result.output
    return result


def refusal(*words):
    return run(*words, status=2).stderr


@contextmanager
def started(command, **arguments):
    """As `Popen`, but a test that fails or runs out of time kills the process rather than wait for it."""
    with subprocess.Popen(command, **arguments) as process:
        try:
            yield process
            process.wait()
        finally:
            process.kill()


def reference(name):
    return json.loads((REFERENCE / name).read_text())


def compositor_of(preset="tap", **settings):
    return Compositor(prepare(load_preset(preset), settings).job)


def scene_of(preset="tap", **settings):
    return compositor_of(preset, **settings).timeline.main.scene


def uncalmed_frames(preset="tap", **settings):
    """With all their motion. `iorender.frames` paints each twice, the first time to see whether they flash."""
    given = {key: str(value) if isinstance(value, Path) else value for key, value in settings.items()}
    [file] = prepare(load_preset(preset), given | {"output": "unwritten.webm"}).files
    return [picture.full().copy() for picture in playback_of(file).clip().pictures()]


def _uncalmed():
    """The scene's own motion. Calming it would paint the whole animation."""
    return mock.patch("iorender.deliver.calming.can_calm", return_value=False)


def still(preset="tap", **settings):
    with _uncalmed():
        iorender.render(preset, "still.png", **settings)
    return rgba("still.png")


def trace(preset="tap", **settings):
    with _uncalmed():
        iorender.render(preset, "trace.json", **settings)
    return json.loads(Path("trace.json").read_text())


def rgba(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def decode(path):
    """An animated image's frames and their delays in milliseconds."""
    with Image.open(path) as image:
        pairs = [
            (np.asarray(frame.convert("RGBA")), frame.info.get("duration")) for frame in ImageSequence.Iterator(image)
        ]
    return np.array([frame for frame, _ in pairs]), [delay for _, delay in pairs]


def played(path, fps):
    """The frame on screen in the middle of each 1/fps."""
    frames, delays = decode(path)
    middles = (np.arange(round(sum(delays) * fps / 1000)) + 0.5) * 1000 / fps
    return frames[np.searchsorted(np.cumsum(delays), middles)]


def ffmpeg(*words):
    return subprocess.run([get_ffmpeg_exe(), "-hide_banner", "-y", *map(str, words)], capture_output=True, check=True)


def video_frames(path, width, height):
    decoder = ["-c:v", "libvpx-vp9"] if str(path).endswith(".webm") else []
    convert = "scale=flags=accurate_rnd+full_chroma_int,format=rgba"
    data = ffmpeg(*decoder, "-i", path, "-fps_mode", "passthrough", "-vf", convert, "-f", "rawvideo", "-").stdout
    return np.frombuffer(data, np.uint8).reshape(-1, height, width, 4)


def samples(path, *before):
    """The sound at 48 kHz, in mono, from -1 to 1."""
    data = ffmpeg(*before, "-i", path, "-ac", "2", "-ar", "48000", "-f", "f32le", "-").stdout
    return np.frombuffer(data, np.float32).reshape(-1, 2).mean(axis=1)


def _largest_channel(pixels):
    """As `pixels.max(axis=-1)`, which is several times slower on so short an axis."""
    return reduce(np.maximum, np.moveaxis(pixels, -1, 0))


def ink(frame, threshold=24):
    """What differs from the top left pixel."""
    return _largest_channel(np.abs(frame.astype(np.int16) - frame[0, 0])) > threshold


def ink_box(frame):
    rows, columns = np.nonzero(ink(frame))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def steps(frames):
    """The mean change from each frame to the next; the last is the wrap."""
    frames = np.asarray(frames)
    return np.array(
        [np.abs(a.astype(np.int16) - b).mean() for a, b in zip(frames, np.roll(frames, -1, axis=0), strict=True)]
    )


def border_is_bare(frames):
    frames = np.asarray(frames)
    corner = frames[0, 0, 0]
    return (frames[:, [0, -1]] == corner).all() and (frames[:, :, [0, -1]] == corner).all()


def coloured(pixels, colour, within=0):
    """Which pixels have this RGB colour."""
    return _largest_channel(np.abs(pixels[..., :3] - np.asarray(colour, np.int16))) <= within


def has_colour(frame, colour, within=0):
    return coloured(frame, colour, within).sum() > 20


def colours_of(pixels):
    """The set of their RGB colours."""
    distinct = np.unique(np.ascontiguousarray(pixels).view(np.uint32))
    return set(map(tuple, distinct.view(np.uint8).reshape(-1, 4)[:, :3].tolist()))


def overlap(first, second):
    return (first & second).sum() / (first | second).sum()


def svg(body, name="logo.svg", attributes='viewBox="0 0 40 40"'):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{body}</svg>', encoding="utf-8")
    return name


def listing(folder="."):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())

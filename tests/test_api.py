import hashlib
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import iorender
from tests.support import decode, run


class Slider:
    tick_rate = 10

    def simulate(self):
        return range(10)

    def paint(self, state, size):
        pixels = np.zeros((size.height, size.width, 4), np.uint8)
        pixels[:, round(state * 4) : round(state * 4) + 4] = (255, 0, 0, 255)
        return pixels


def test_render_writes_what_the_command_does_and_returns_the_summary():
    [output] = iorender.render("tap", Path("a.gif"), mode="eightbit", size=(96, 54))["outputs"]
    run("tap", "--mode", "eightbit", "--size", "96x54", "-o", "b.gif")
    data = Path("b.gif").read_bytes()
    assert output == {
        **{"path": "a.gif", "format": "gif", "width": 96, "height": 54, "fps": 50, "frames": 150, "seconds": 3},
        **{"bytes": len(data), "sha256": hashlib.sha256(data).hexdigest()},
    }


def test_frames_are_lazy_and_the_callers_to_change():
    frames = iorender.frames("tap", size="64x36", duration=600)
    first = next(frames)
    assert (first.shape, first.dtype) == ((36, 64, 4), np.uint8)
    first[...] = 0
    assert next(frames).any()


def test_a_callers_scene_goes_through_our_passes_and_writers():
    iorender.render(Slider(), "x.gif", size="40x8", fps=10, background="white", mode="eightbit", eightbit={"block": 4})
    frames, delays = decode("x.gif")
    assert delays == [100] * 10
    assert [np.argmin(frame[4, :, 1]) for frame in frames] == list(range(0, 40, 4))


def test_a_callers_effect_is_given_our_scene():
    home, unchanged, mirrored = (
        next(iorender.frames("tap", size="64x36", mode=mode))
        for mode in ("home", lambda pixels: pixels, lambda pixels: pixels[:, ::-1])
    )
    assert np.array_equal(unchanged[:, ::-1], mirrored)
    # Home draws straight onto its background, which rounds edges a little differently.
    assert np.abs(home.astype(int) - unchanged).max() <= 2


def test_mistakes_raise_one_kind_of_error_at_once():
    with pytest.raises(iorender.IorenderError, match='did you mean "mode"'):
        iorender.frames("tap", mdoe="ascii")
    with pytest.raises(iorender.IorenderError, match="uint8 array"):
        next(iorender.frames("tap", mode=lambda pixels: None))


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        (["--help"], {"numpy", "pydantic"}),
        (["tap", "--help"], {"numpy", "PIL"}),
        (["tap", "--duration=0.1", "--plays=1"], {"cv2", "pymunk"}),
        (["tap", "--size=32x32", "-o", "still.png"], {"iorender.formats.readers"}),
        (["metaball", "--duration=0.1"], {"resvg_py", "uharfbuzz", "fontTools", "coloraide", "aiohttp", "rich"}),
    ],
)
def test_commands_import_only_what_they_use(words, unwanted):
    script = f"import sys\nfrom iorender.cli import cli\ncli({words}, standalone_mode=False)\nprint(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()[-1].split()
    assert "click" in imported
    assert not unwanted.intersection(imported)

"""The command line, fx, the Python interface and batches make the same checks and lose nothing."""

import os
import signal
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import iorender
from tests.batch.support import batch, manifest
from tests.support import COMMAND, WORDMARK, decode, has_colour, listing, refusal, rgba, run, started, still, svg

QUICK = ("--size", "48x28", "--fps", 10, "--duration", 0.3)
unix_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's links, pipes or signals")


class Wipe:
    tick_rate = 30

    def simulate(self):
        return np.linspace(0, 1, 30)

    def paint(self, state, size):
        pixels = np.zeros((size.height, size.width, 4), np.uint8)
        pixels[:, : round(float(np.mean(state)) * size.width)] = (255, 90, 31, 255)
        return pixels


def test_fx_replaces_nothing_when_a_later_output_cannot_be_made():
    run("tap", *QUICK, "-o", "in.gif")
    Path("a.gif").write_text("old")
    assert "no sound" in refusal("fx", "in.gif", "-o", "a.gif", "-o", "b.wav")
    assert Path("a.gif").read_text() == "old"


def test_fx_takes_a_folder_of_frames_and_never_writes_over_it():
    run("tap", *QUICK, "-o", "shots/")
    run("fx", "shots", "--mode", "home", "--fps", 5, "--quality", 100, "-o", "out.apng")
    frames, delays = decode("out.apng")
    assert sum(delays) == 600
    assert np.array_equal(frames[1], rgba("shots/frame0001.png"))
    run("fx", "shots/", "--mode", "eightbit,ascii")
    assert len(listing("shots-eightbit-ascii")) == 3
    assert "is an input" in refusal("fx", "shots", "-o", "shots/")


def test_eightbit_keeps_colours_that_the_first_frame_lacks():
    iorender.render(Wipe(), "wipe.gif", size="96x54", mode="eightbit")
    assert has_colour(decode("wipe.gif")[0][-1], (255, 90, 31))
    release = [{"at": [150, 150]}, {"time": 3.1, "at": [1200, 650]}]
    late = still("metaball", mode="eightbit", colors="red,red,#00a0ff", at=3.6, metaball={"release": release})
    assert has_colour(late, (0, 160, 255), within=40)


def test_modes_chain_in_order_up_to_a_limit():
    def mirror(pixels):
        return pixels[:, ::-1]

    settings = {"size": "96x54", "colors": "red,blue"}
    red, green, blue = still(mode="ascii,eightbit", **settings)[..., :3].reshape(-1, 3).T
    assert green.any()
    # Every block is ascii's green (64, 255, 112), at some strength.
    assert max(np.abs(red - green / 255 * 64).max(), np.abs(blue - green / 255 * 112).max()) <= 2
    assert not np.array_equal(still(mode="ascii,eightbit", **settings), still(mode=["eightbit", "ascii"], **settings))
    assert np.array_equal(
        still(mode=["eightbit", mirror, mirror], **settings), still(mode="Eightbit, home", **settings)
    )
    assert "limit of 8" in refusal("tap", "--mode", ",".join(["eightbit"] * 9))


def test_sound_does_not_change_a_silent_file():
    digests = [iorender.render("tap", "ad.gif", for_="google-ads", sound=sound)["outputs"] for sound in (False, True)]
    assert digests[0] == digests[1]
    assert sum(decode("ad.gif")[1]) == 7500


def test_an_apple_that_a_code_unlocks_drops_the_sprite():
    sprite = svg('<circle cx="20" cy="20" r="18" fill="#0a84ff"/>')
    assert has_colour(still(taps="OI", codes={"OI": "apple"}, sprite=sprite, at=1), (10, 132, 255))


def test_frames_are_those_of_the_target():
    frames = np.array(list(iorender.frames("tap", for_="slack-emoji")))
    assert frames.shape[1:] == (128, 128, 4)
    assert len(frames) <= 50
    assert frames[0, 0, 0, 3] == 0
    with pytest.raises(iorender.IorenderError, match="one target"):
        iorender.frames("tap", for_="slack-emoji,x")


def test_a_state_that_changes_shape_is_named():
    class Growing(Wipe):
        def simulate(self):
            return ([0.5] * count for count in range(2, 9))

    with pytest.raises(iorender.IorenderError, match=r"one shape, but \(2,\) is followed by \(3,\)"):
        iorender.render(Growing(), "x.gif", size="8x8")


def test_a_budget_advises_only_what_could_help():
    message = run("tap", "--size", "64x36", "--max-size", "1KB", "-o", "x.json", status=1).stderr
    assert "It would help to shorten --duration or raise the limit." in message


@pytest.mark.worker_processes
def test_a_batch_holds_no_frames_of_a_sequence():
    def peak(duration, folder):
        manifest(f'output = "{folder}/"\npreset = "metaball"\nsize = "320x180"\nfps = 20\nduration = {duration}')
        tracemalloc.start()
        batch()
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most, sum(path.stat().st_size for path in Path("dist", folder).iterdir())

    peak(0.1, "warm")
    short, few = peak(0.5, "short")
    # Paths intern their names, and now and then Python rebuilds its table of those, which takes megabytes.
    tries = (peak(5, folder) for folder in ("long", "again"))
    assert any(long - short < (many - few) / 4 for long, many in tries)
    assert not [name for name in listing("dist") if ".tmp" in name]


def test_a_sequence_never_replaces_frames_that_are_not_ours():
    Path("dist/shots").mkdir(parents=True)
    Image.new("RGB", (2, 2), "teal").save("dist/shots/frame0001.png")
    assert "frame0001.png" in refusal("tap", *QUICK, "-o", "a.gif", "-o", "dist/shots/")
    assert "did not write" in refusal("batch", manifest('output = "shots/"'))
    assert listing() == ["assets.toml", "dist/shots/frame0001.png"]
    assert rgba("dist/shots/frame0001.png").shape == (2, 2, 4)


@pytest.mark.parametrize(
    ("name", "files"), [("50%discount.png", 1), ("5%2day.png", 1), ("f%d.png", 3), ("%03dx.png", 3)]
)
def test_a_percent_sign_in_a_word_is_no_frame_number(name, files):
    run("tap", *QUICK, "-o", name)
    assert len(listing()) == files


@pytest.mark.parametrize(
    "words", [["--logo", ""], ["--text", " "], ["--for", ""], ["--for", ","], ["--font", ""], ["--particles", ""]]
)
def test_an_unset_variable_is_refused(words):
    assert "is empty" in refusal("tap", *words)
    assert listing() == []


def test_empty_text_beside_a_logo_is_fine_and_repeated_flags_lose_nothing():
    run("tap", "--logo", WORDMARK, "--text", "", *QUICK)
    assert "given twice" in refusal("tap", "--logo", WORDMARK, f"--logo={WORDMARK}")
    run("still", "--for", "slack-emoji", "--for", "discord-emoji", "-o", "kit/")
    assert len(listing("kit")) == 5


@unix_only
def test_a_closed_standard_error_does_not_lose_the_render():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, "tap", *map(str, QUICK), "--json", "--sound"], stdout=writer, stderr=writer)
    os.close(writer)
    assert result.returncode == 0
    assert sum(decode("tap.gif")[1]) == 300


@unix_only
@pytest.mark.parametrize("words", [["-o", "x.mp4"], ["--for", "x,reel", "-o", "kit/"]], ids=["one file", "kit"])
def test_a_closed_terminal_leaves_no_litter(words):
    with started([*COMMAND, "metaball", "--duration", "60", *words], start_new_session=True) as render:
        while not listing():
            assert render.poll() is None
            time.sleep(0.02)
        os.killpg(render.pid, signal.SIGHUP)
    assert (render.returncode, list(Path().iterdir())) == (130, [])


@unix_only
def test_a_loop_of_links_gets_a_message():
    Path("loop").symlink_to("loop")
    Path("loop.gif").symlink_to("loop.gif")
    for words in (["-o", "loop.gif"], ["-o", "loop/a.gif"], ["--logo", "loop"], ["--poster", "loop/a.png"]):
        assert "loop of symbolic links" in refusal("tap", *words)
    Path("assets.toml").write_text('out = "loop"\n[[jobs]]\noutput = "a.gif"')
    assert "loop of symbolic links" in refusal("batch", "assets.toml")


def test_a_platforms_limit_is_not_offered_to_be_raised():
    Path("a.toml").write_text('scene = "tap"\nfor = "tiny"\n[targets.tiny]\nsize = "64x36"\nmax_size = 100\n')
    assert "or use simpler artwork." in run("render", "a.toml", "-o", "x.gif", status=1).stderr
    assert "write WebM" in run("still", "--max-size", 100, "-o", "x.tgs", status=1).stderr

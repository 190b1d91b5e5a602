"""The quiet intros and outros."""

from pathlib import Path

import numpy as np
import pytest

import iorender
from tests.support import decode, ink, ink_box, played, run, svg

pytestmark = pytest.mark.filterwarnings("error")
every_one = pytest.mark.parametrize("name", ["fade", "rise", "wipe"])
SMALL = {"size": "160x120", "fps": 20, "background": "white"}


def logo():
    return svg('<path d="M0 10h16v20H0zM24 10h16v20H24z" fill="#2255ee"/>')


def intro(name, **more):
    iorender.render("still", "a.gif", logo=logo(), intro=name, **SMALL, **more)
    return played("a.gif", 20)[:23]


def darkness(frames):
    return (255 - frames[..., 0].astype(int)).sum(axis=(-2, -1))


@every_one
def test_it_comes_and_goes_steadily_in_about_a_second(name):
    summary = iorender.render("still", "a.gif", logo=logo(), intro=name, outro=name, **SMALL)
    shown = darkness(played("a.gif", 20))
    _, main, outro = (stretch["time"] for stretch in summary["timeline"])
    assert 0.9 <= main <= 1.2
    assert 0.9 <= len(shown) / 20 - outro <= 1.2
    changes = np.diff(shown / shown[30])
    assert shown[0] == shown[-1] == 0
    assert changes[:30].min() > -0.02
    assert changes[30:].max() < 0.02
    assert np.abs(changes).max() < 0.2


def test_fade_stays_in_its_place():
    assert len({ink_box(frame) for frame in intro("fade")[8:]}) <= 2


def test_rise_slows_into_its_place_from_below():
    tops = np.array([ink_box(frame)[1] for frame in intro("rise")[4:]])
    assert (np.diff(tops) <= 0).all()
    assert tops[0] - tops[5] > 2 * (tops[5] - tops[-1]) > 0


@pytest.mark.parametrize("direction", ["right", "left"])
def test_wipe_goes_the_way_it_is_told(direction):
    frame = intro("wipe", wipe={"direction": direction})[10]
    assert (darkness(frame[:, :80]) > darkness(frame[:, 80:])) == (direction == "right")


@every_one
def test_words_arrive_without_a_logo(name):
    iorender.render("still", "a.gif", logo="none", headline="Hi", intro=name, **SMALL)
    frames = played("a.gif", 20)
    assert not ink(frames[0]).any()
    assert ink(frames[22]).any()
    assert np.array_equal(frames[22], decode("a.gif")[0][-1])


@every_one
def test_vector_files_hold_it_as_shapes(name):
    run("still", "--logo", logo(), "--intro", name, "--outro", name, "--size", "96x64", "-oa.svg", "-oa.lottie.json")
    assert "<animate" in Path("a.svg").read_text()
    assert all("image" not in Path(file).read_text() for file in ("a.svg", "a.lottie.json"))

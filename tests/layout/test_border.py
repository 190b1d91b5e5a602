from pathlib import Path

import numpy as np
import pytest

from tests.support import decode, run

AD = ("--headline", "Out now", "--for", "google-ads", "-o", "a.gif")


def edges(frame):
    return np.concatenate([frame[0], frame[-1], frame[:, 0], frame[:, -1]])


@pytest.mark.parametrize("flags", [(), ("--background", "black"), ("--intro", "pop"), ("--mode", "eightbit")])
def test_an_ad_has_the_same_hairline_in_every_frame(flags):
    run("pop", *AD, *flags)
    frames = decode("a.gif")[0].astype(int)
    (line,) = np.unique(np.concatenate([edges(frame) for frame in frames]), axis=0)
    assert 40 < np.abs(line - frames[0, 1, 1]).max() < 70


@pytest.mark.parametrize(
    "flags",
    [
        AD[2:],
        (*AD, "--background", "linear-gradient(#fff, #eef)"),
        (*AD, "--set", "layout.border=false"),
        ("--headline", "Out now", "--size", "300x250", "-o", "a.gif"),
    ],
    ids=["a logo alone", "a gradient", "turned off", "no ad"],
)
def test_other_pages_have_none(flags):
    run("still", *flags)
    frame = decode("a.gif")[0][0].astype(int)
    assert np.abs(edges(frame).mean() - edges(frame[1:-1, 1:-1]).mean()) < 2


def test_a_vector_file_has_it_too():
    run("still", "--background", "white", "--set", "layout.border=true", "-o", "a.gif", "-o", "a.svg")
    assert f"#{bytes(decode('a.gif')[0][0, 0, 0, :3]).hex()}" in Path("a.svg").read_text()

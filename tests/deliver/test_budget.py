from pathlib import Path

import numpy as np
import pytest

import iorender
from tests.support import decode, listing, rgba, run, still

SMALL = ("--size", "320x180")


@pytest.mark.parametrize("ending", ["gif", "mp4", "webm", "mov", "webp", "apng"])
def test_a_budget_is_met_without_waste_and_what_went_is_said(ending):
    Path("small.toml").write_text('scene = "metaball"\nduration = 0.8')
    words = ["render", "small.toml", "--size", "192x108", "-o", f"x.{ending}"]
    run(*words)
    whole = Path(f"x.{ending}").stat().st_size
    for budget in (int(0.6 * whole), int(0.3 * whole)):
        result = run(*words, "--max-size", budget)
        assert 0.8 * budget <= Path(f"x.{ending}").stat().st_size <= budget
        assert "lowered" in result.stderr
        assert result.stderr.count("making") <= 6
        assert listing() == ["small.toml", f"x.{ending}"]


@pytest.mark.parametrize("preset", ["tap", "metaball"])
def test_a_file_that_fits_is_left_as_it_is(preset):
    plain, budgeted = (
        iorender.render(preset, "x.gif", size="320x180", duration=1, max_size=limit) for limit in (None, "5 MiB")
    )
    assert plain == budgeted


def test_things_are_given_up_in_order():
    def given_up(budget):
        note = run("tap", "--max-size", budget).stderr.partition("lowered")[2].splitlines()[0]
        return [word for word in ("quality", "frame rate", "colours", "size") if word in note]

    assert given_up("600KB") == ["quality"]
    assert given_up("220KB") == ["quality", "frame rate"]
    assert given_up("30KB") == ["quality", "frame rate", "colours", "size"]
    assert sum(decode("tap.gif")[1]) == 3000


def test_what_the_user_set_is_never_changed():
    run("tap", "--fps", 50, "--quality", 80, "--max-size", "200KB")
    frames, delays = decode("tap.gif")
    assert min(delays) == 20
    assert frames.shape[2] < 960


def test_when_nothing_fits_nothing_is_written():
    Path("x.gif").write_text("old")
    message = run("tap", *SMALL, "--max-size", "9KB", "-o", "new/x.png", "-o", "x.gif", status=1).stderr
    assert "The nearest was" in message
    assert "leave --size unset" in message
    assert [path.name for path in Path().iterdir()] == ["x.gif"]
    assert Path("x.gif").read_text() == "old"


def test_the_poster_is_the_resting_frame():
    run("tap", *SMALL, "--at", 0.5, "--poster", "poster.png")
    assert np.array_equal(rgba("poster.png"), still(size="320x180"))

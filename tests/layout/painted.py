"""Each slot is given a colour of its own, by which it is found in the file."""

from pathlib import Path

import numpy as np

from iorender.core.geometry import Box
from tests.support import (
    rgba,
    run,
)

WORDS = {"headline": "Build in a weekend", "caption": "Launch week, 14 May", "button": "Start now"}
FLAGS = [f"--{key}={value}" for key, value in WORDS.items()]
COLOURS = {
    "artwork": (0, 0, 255),
    "headline": (255, 0, 0),
    "caption": (0, 160, 0),
    "button": (255, 0, 255),
    "photo": (0, 200, 200),
}
PAINTED = {"headline": {"color": "red"}, "caption": {"color": "#00a000"}, "button": {"fill": "magenta"}}
SIZES = ["320x50", "728x90", "320x100", "970x250", "300x250", "640x360", "540x540", "160x600", "540x960"]


def _near(pixels, colour):
    red, green, blue = (np.abs(pixels[..., index].astype(np.int16) - level) < 60 for index, level in enumerate(colour))
    return red & green & blue


def box_of(frames, slot):
    """Round all that has the slot's colour, in any of the frames."""
    near = _near(np.asarray(frames), COLOURS[slot])
    rows, columns = np.nonzero(near.reshape(-1, *near.shape[-2:]).any(axis=0))
    return Box(columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if len(rows) else None


def boxes_of(frames):
    return {slot: box for slot in COLOURS if (box := box_of(frames, slot))}


def lines_of(picture, slot):
    """The width of each line of a slot's words. Dots and accents are too low to count."""
    near = _near(picture, COLOURS[slot])
    bands = np.flatnonzero(np.diff(near.any(axis=1), prepend=False, append=False)).reshape(-1, 2)
    tall = bands[np.diff(bands)[:, 0] > 0.4 * np.diff(bands).max()]
    return [np.ptp(np.flatnonzero(near[top:bottom].any(axis=0))) for top, bottom in tall]


def cards_of(rows, size, button=""):
    """A batch's pictures, from rows of a name, a talk and a photo."""
    Path("rows.csv").write_text("id,name,talk,photo\n" + "\n".join(f"{n},{row}" for n, row in enumerate(rows)))
    Path("cards.toml").write_text(
        f'[[jobs]]\npreset = "speaker-card"\ndata = "rows.csv"\nsize = "{size}"\nlogo = "logo.svg"\n{button}\n'
        'headline = "{name}"\ncaption = "{talk}"\nphoto = "{photo}"\noutput = "{id}.png"\n'
        'layout = { headline.color = "red", caption.color = "#00a000", button.fill = "magenta" }\n'
    )
    run("batch", "cards.toml")
    return [rgba(f"dist/{number}.png") for number in range(len(rows))]

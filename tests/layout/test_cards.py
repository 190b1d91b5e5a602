"""Cards from a batch, whose slots stay put."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from iorender.core.geometry import Box
from tests.layout.painted import COLOURS, box_of, boxes_of, cards_of, lines_of
from tests.support import (
    ink,
    rgba,
    run,
)


def test_down_a_batch_the_slots_stay_put(job):
    Image.new("RGB", (900, 120), COLOURS["photo"]).save("wide.png")
    names = (
        "Ada,Talk,photo.png\nA name that is far too wide for one line,A talk,wide.png\nEmma,,photo.png\nEva Ada,Talk,"
    )
    Path("rows.csv").write_text(f"name,talk,photo\n{names}")
    Path("cards.toml").write_text(
        '[[jobs]]\npreset = "speaker-card"\ndata = "rows.csv"\nsize = "600x338"\nlogo = "logo.svg"\n'
        'headline = "{name}"\ncaption = "{talk}"\nphoto = "{photo}"\nbutton = "Go"\noutput = "{name}.png"\n'
        'layout = { headline.color = "red", caption.color = "#00a000", button.fill = "magenta" }\n'
    )
    run("batch", "cards.toml")
    cards = {path.stem[:3]: rgba(path) for path in Path("dist").glob("*.png")}
    usual = boxes_of(cards.pop("Ada"))
    for name, card in cards.items():
        boxes = boxes_of(card)
        assert boxes.keys() == usual.keys() - {"Emm": {"caption"}, "Eva": {"photo"}}.get(name, set())
        assert all(boxes[slot] == usual[slot] for slot in boxes.keys() & {"button", "photo"})
        assert boxes["artwork"][:2] == usual["artwork"][:2]
        assert boxes["headline"].bottom == pytest.approx(usual["headline"].bottom, abs=1)
    assert ink(cards["Eva"])[usual["photo"].within(Box(0, 0, 600, 338))].mean() > 0.7


def test_a_square_card_keeps_a_long_caption_clear_of_its_button_and_draws_no_blank_disc(job):
    talk = "Ten hard-won lessons from three rewrites and the worst week that we ever had"
    full, nameless = cards_of([f"Ada,{talk},photo.png", ",Soon,"], "540x540", 'button = "Go"')
    boxes = boxes_of(full)
    assert len(lines_of(full, "caption")) == 2
    assert boxes["button"].top - boxes["caption"].bottom > 0.4 * boxes["button"].height
    assert not ink(nameless, 4)[boxes["photo"].within(Box(0, 0, 540, 540))].any()
    assert box_of(nameless, "button") == boxes["button"]


def test_initials_pass_over_a_joined_particle(job):
    joined, plain, other = cards_of(["Omar al-Farouk,,", "Omar Farouk,,", "Omar Ali,,"], "300x158")
    assert np.array_equal(joined[:, 170:], plain[:, 170:])
    assert not np.array_equal(joined[:, 170:], other[:, 170:])


def test_a_cards_caption_stays_readable_under_a_long_name_and_keeps_off_the_foot(job):
    talk = "Scaling Postgres to 40 TB without downtime: what we broke; what we learned; and what we would do again"
    rows = ["Ada,HHH,photo.png", "Prof. Annabella Connor-MacAllister PhD,HHH,photo.png", f"Ada,{talk},photo.png"]
    short, long, wordy = (box_of(card, "caption") for card in cards_of(rows, "1200x675"))
    assert long.height > 0.8 * short.height
    assert 675 - wordy.bottom >= wordy.left - 2


def test_two_speakers_get_an_initial_each(job):
    rows = ["Priya Raman & Tom Ode,,", "Pia and Ted,,", "Priya Ode,,"]
    pair, same, one = (card[:, 170:] for card in cards_of(rows, "300x158"))
    assert np.array_equal(pair, same)
    assert not np.array_equal(pair, one)

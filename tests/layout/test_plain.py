"""The default style: what it keeps, and where it puts things."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import iorender
from iorender.core.colour import Colour
from iorender.core.geometry import Box
from tests.layout.painted import COLOURS, PAINTED, box_of, boxes_of, lines_of
from tests.support import (
    has_colour,
    rgba,
    run,
    still,
    svg,
)


@pytest.mark.filterwarnings("ignore:left out the caption")
def test_long_copy_keeps_its_button_on_the_smallest_banner(job):
    copy = {"headline": "The fastest way to ship your apps to production", "button": "Reserve your free seat"}
    boxes = boxes_of(still("still", size="320x50", **job | copy | {"photo": None, "caption": None}))
    assert boxes["artwork"].right < boxes["headline"].left < boxes["headline"].right < boxes["button"].left
    assert boxes["button"].height > 30


def test_a_billboard_has_its_button_at_the_far_end(job):
    boxes = boxes_of(still("still", size="970x250", **job | {"photo": None}))
    assert boxes["button"].left > boxes["headline"].right
    assert boxes["button"].right > 0.92 * 970


def test_a_square_card_gives_a_long_name_its_whole_width(job):
    boxes = boxes_of(still("still", size="400x400", **job | {"headline": "Wolfeschlegelsteinhausen"}))
    assert boxes["headline"].width > 320
    assert boxes["artwork"].right < boxes["photo"].left
    assert boxes["photo"].width > 160


def test_a_name_with_titles_and_no_good_break_still_wraps(job):
    Path("rows.csv").write_text('name\n"Dr. Siobhan OCallaghan-Featherstonehaugh, PhD"')
    Path("cards.toml").write_text(
        '[[jobs]]\npreset = "speaker-card"\ndata = "rows.csv"\nheadline = "{name}"\n'
        'logo = "logo.svg"\noutput = "card.png"\nlayout = { headline.color = "red" }\n'
    )
    run("batch", "cards.toml")
    assert len(lines_of(rgba("dist/card.png"), "headline")) > 1


def test_a_caption_stays_smaller_than_a_headline_that_had_to_shrink(job):
    Path("rows.csv").write_text(f"name\n{'H' * 30}")
    Path("cards.toml").write_text(
        '[[jobs]]\npreset = "speaker-card"\ndata = "rows.csv"\nheadline = "{name}"\ncaption = "HHH"\n'
        'logo = "logo.svg"\noutput = "card.png"\nlayout = { headline.color = "red", caption.color = "#00a000" }\n'
    )
    run("batch", "cards.toml")
    boxes = boxes_of(rgba("dist/card.png"))
    assert boxes["caption"].height < 0.72 * boxes["headline"].height


def test_a_headline_shrinks_before_the_button_is_left_out(job):
    copy = {"headline": "Meet the new way to search everything you see", "button": "Learn more"}
    logo = svg('<rect width="40" height="12" fill="#00f"/>')
    assert box_of(
        still("still", size="320x50", **job | copy | {"logo": logo, "photo": None, "caption": None}), "button"
    )


def test_a_lockup_too_low_to_read_shows_its_mark_on_the_same_page(job):
    name = '<text x="20" y="29" font-size="4.5" text-anchor="middle" fill="white">Northwind</text>'
    logo = svg(f'<circle cx="20" cy="11" r="11" fill="#06f"/>{name}', "lockup.svg", 'viewBox="0 0 40 30"')
    settings = {"logo": logo, "headline": "Go", "layout": PAINTED}
    with pytest.warns(UserWarning, match="left out the logo's name"):
        low = still("still", size="320x50", **settings)
    high = still("still", size="728x90", **settings)
    assert [(picture[..., :3].min(axis=2) > 150).any() for picture in (low, high)] == [False, True]
    assert has_colour(low, (0, 102, 255))
    assert (low[0, 0] == high[0, 0]).all()


@pytest.mark.parametrize("size", ["600x338", "540x540", "600x500"])
@pytest.mark.parametrize("scene", ["still", "pop"])
def test_the_logo_and_the_photo_share_a_top(job, scene, size):
    boxes = boxes_of(still(scene, size=size, **job))
    assert boxes["artwork"].top == pytest.approx(boxes["photo"].top, abs=1)


@pytest.mark.parametrize("shape", ["circle", "square"])
@pytest.mark.parametrize(("page", "clothes"), [("#0d1117", "black"), ("white", "#fafafa")])
def test_a_photo_gets_a_ring_only_where_it_would_melt_into_the_page(job, page, clothes, shape):
    settings = job | {"size": "600x338", "background": page, "layout": PAINTED | {"photo": {"shape": shape}}}
    plain = still("still", **settings)
    box = box_of(plain, "photo")
    portrait = Image.new("RGB", (200, 200), COLOURS["photo"])
    portrait.paste(clothes, (0, 150, 200, 200))
    portrait.save("portrait.png")
    ringed = still("still", **settings | {"photo": "portrait.png"})
    foot = np.s_[box.bottom - 2, box.left + box.width // 2]
    assert tuple(plain[foot][:3]) == COLOURS["photo"]
    assert 1.3 < Colour(*ringed[foot].tolist()).contrast(Colour(*ringed[0, 0].tolist())) < 2.5


@pytest.mark.filterwarnings("ignore:left out the caption")
@pytest.mark.parametrize("size", ["160x600", "320x50"])
def test_a_long_label_takes_two_lines_on_a_squarer_button(job, size):
    picture = still("still", size=size, **job | {"photo": None, "button": "Read the release notes"})
    box = box_of(picture, "button")
    inside = picture[box.grown(-box.height // 7).within(Box(0, 0, *picture.shape[1::-1]))]
    assert tuple(inside[0, 0, :3]) == COLOURS["button"]
    lettered = (inside[..., 1] < 1) & (inside[..., 0] > 254)
    assert np.count_nonzero(np.diff(lettered.all(axis=1))) >= 3


def test_a_solid_tile_is_set_smaller_than_an_open_mark(job):
    shapes = 'fill="#00f"', 'fill="none" stroke="#00f" stroke-width="2"'
    logos = (svg(f'<rect x="2" y="2" width="16" height="16" {paint}/>', f"{n}.svg") for n, paint in enumerate(shapes))
    tile, ring = (box_of(still("still", size="640x360", **job | {"logo": o, "photo": None}), "artwork") for o in logos)
    assert tile.width < 0.85 * ring.width


def test_a_photo_takes_the_room_that_a_boxed_headline_and_logo_leave(job):
    boxes = {"artwork": {"box": [2, 2, 25, 25]}, "headline": {"box": [5, 75, 90, 20], "color": "red"}}
    found = boxes_of(still("still", size="300x250", **job | {"caption": None, "button": None, "layout": boxes}))
    assert found.keys() == {"artwork", "headline", "photo"}
    assert all(first.intersection(second).empty for first, second in combinations(found.values(), 2))


def test_an_apostrophe_is_curled_in_the_picture_but_feet_and_written_text_are_as_typed(job):
    def picture(headline):
        return still("still", size="300x250", **job | {"headline": headline})

    assert np.array_equal(picture("It's"), picture("It\u2019s"))
    assert not np.array_equal(picture("6'2"), picture("6\u20192"))
    iorender.render("still", "out.txt", mode="ascii", headline="It's here")
    assert "It's here" in Path("out.txt").read_text(encoding="utf-8")


def test_a_logo_of_hairlines_is_larger_in_a_row(job):
    paints = 'fill="none" stroke="#00f" stroke-width="0.6"', 'fill="none" stroke="#00f" stroke-width="2"'
    logos = (svg(f'<rect x="2" y="2" width="36" height="12" {paint}/>') for paint in paints)
    thin, bold = (box_of(still("still", size="728x90", **job | {"logo": logo}), "artwork") for logo in logos)
    assert thin.width > 1.15 * bold.width

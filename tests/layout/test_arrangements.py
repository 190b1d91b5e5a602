"""Hierarchy, proportions and line breaks, on each shape of canvas."""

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


def test_a_wordmark_holds_its_own_over_a_wide_headline(job):
    logo = svg('<rect width="40" height="16" fill="#00f"/>')
    boxes = boxes_of(still("still", size="640x360", **job | {"logo": logo, "photo": None}))
    assert boxes["artwork"].width > 0.24 * 640
    assert boxes["headline"].width < 0.8 * 640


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


def test_a_caption_breaks_at_its_comma_though_that_is_less_even(job):
    first, second = lines_of(
        still("still", size="300x600", **job | {"photo": None, "caption": "June 23–25, San Francisco and online"}),
        "caption",
    )
    assert first < 0.5 * second


@pytest.mark.parametrize("size", ["540x540", "540x960", "300x600", "160x600"])
def test_a_headline_is_no_hourglass_and_treats_its_sentences_alike(job, size):
    settings = job | {"size": size, "photo": None}
    long, short = (
        lines_of(still("still", **settings | {"headline": headline}), "headline")
        for headline in ("Meet the new way to search everything you see", "Tap. Pay. Go.")
    )
    assert all(width > 0.7 * min(above, below) for above, width, below in zip(long, long[1:], long[2:], strict=False))
    assert len(short) in (1, 3)


def test_a_headline_shrinks_before_the_button_is_left_out(job):
    copy = {"headline": "Meet the new way to search everything you see", "button": "Learn more"}
    logo = svg('<rect width="40" height="12" fill="#00f"/>')
    assert box_of(
        still("still", size="320x50", **job | copy | {"logo": logo, "photo": None, "caption": None}), "button"
    )


@pytest.mark.parametrize(
    ("size", "headline"),
    [("728x90", "Meet the new way to search everything you see"), ("970x250", "Where work happens")],
)
def test_a_row_uses_its_width_before_it_takes_another_line(job, size, headline):
    picture = still("still", size=size, **job | {"photo": None, "headline": headline})
    assert len(lines_of(picture, "headline")) == 1
    assert box_of(picture, "button").left - box_of(picture, "headline").right < 70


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


def test_a_reel_fills_its_safe_area_even_with_an_icon(job):
    job["logo"] = svg('<rect width="20" height="20" fill="#00f"/>')
    copy = {
        "photo": None,
        "headline": "Find the role that fits your life",
        "layout": PAINTED | {"safe_area": [6, 14, 88, 51]},
    }
    boxes = boxes_of(still("still", size="540x960", **job | copy))
    assert boxes["headline"].width > 0.82 * 540
    assert boxes["caption"].width > 0.5 * 540
    assert boxes["button"].height > 0.12 * 540
    assert 0.64 * 960 < boxes["button"].bottom <= 0.65 * 960 + 1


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


def test_a_towers_button_spans_its_column_and_stays_with_the_words(job):
    boxes = boxes_of(still("still", size="160x600", **job | {"photo": None, "button": "Go"}))
    assert boxes["button"].width > 130
    assert boxes["button"].top - boxes["caption"].bottom < 70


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


@pytest.mark.parametrize("size", ["640x360", "540x540"])
def test_long_copy_keeps_a_strong_headline_and_readable_small_print(job, size):
    job["logo"] = svg('<circle cx="10" cy="10" r="10" fill="#00f"/>')
    copy = {"headline": "Free-threaded builds are now officially supported", "caption": "HHH HHH", "photo": None}
    picture = still("still", size=size, **job | copy)
    assert box_of(picture, "headline").height / len(lines_of(picture, "headline")) > 34
    assert box_of(picture, "caption").height >= 14


def test_a_strips_button_does_not_outweigh_a_headline_that_had_to_shrink(job):
    copy = {"photo": None, "button": "Start your project", "caption": "Launch week"}
    short, long = (
        box_of(still("still", size="728x90", **job | copy | {"headline": headline}), "button")
        for headline in ("Build it", "Provision, govern and scale the infrastructure of any team on any cloud at all")
    )
    assert long.height < 0.9 * short.height


def test_a_wide_stack_takes_two_long_lines_where_three_neat_ones_are_too_tall(job):
    copy = {"photo": None, "headline": "Faster builds, smaller bundles, happier teams"}
    assert len(lines_of(still("still", size="640x360", **job | copy), "headline")) == 2


def test_a_headline_beside_an_icon_gives_up_size_to_break_at_its_comma(job):
    logo = svg('<circle cx="20" cy="20" r="19" fill="none" stroke="#00f"/>')
    words = {"headline": "Build apps, not infrastructure", "photo": None, "logo": logo}
    picture = still("still", **job | words, size="1200x630")
    box = box_of(picture, "headline")
    first = box_of(picture[box.top : box.top + box.height // 3], "headline")
    assert first.width < 0.75 * box.width


def test_a_thin_line_of_headline_takes_height_from_the_logo_to_fold(job):
    caption = "See why 90 of the top 100 trust Acmecorp for security and observability"
    words = {"headline": "Stop threats before they stop your business", "caption": caption, "photo": None}
    logo = svg('<path d="M0 0h40v1H0zM0 10h40v1H0z" fill="#00f"/>')
    assert len(lines_of(still("still", **job | words | {"logo": logo}, size="1200x630"), "headline")) == 2


def test_a_photo_takes_the_room_that_a_boxed_headline_and_logo_leave(job):
    boxes = {"artwork": {"box": [2, 2, 25, 25]}, "headline": {"box": [5, 75, 90, 20], "color": "red"}}
    found = boxes_of(still("still", size="300x250", **job | {"caption": None, "button": None, "layout": boxes}))
    assert found.keys() == {"artwork", "headline", "photo"}
    assert all(first.intersection(second).empty for first, second in combinations(found.values(), 2))


def test_a_wide_stacked_lockup_stands_beside_the_words_as_an_icon_does(job):
    name = '<text x="80" y="75" font-size="34" text-anchor="middle">harbourside</text>'
    logo = svg(f'<g fill="#00f"><circle cx="80" cy="4" r="27"/>{name}</g>', attributes='viewBox="-30 -30 220 120"')
    found = boxes_of(still("still", size="640x360", **job | {"logo": logo, "photo": None}))
    assert found["artwork"].width > 1.7 * found["artwork"].height
    assert found["artwork"].right < found["headline"].left


def test_a_lockup_with_a_small_name_is_taller_than_an_icon_of_its_shape(job):
    def height(logo):
        words = {"headline": "Think big, build fast", "photo": None, "logo": logo}
        return box_of(next(iorender.frames("still", for_="reel", **job | words)), "artwork").height

    symbol, name = '<rect x="30" width="40" height="90"/>', '<text x="20" y="112" font-size="17">harbour</text>'
    lockup = height(svg(f'<g fill="#00f">{symbol}{name}</g>', attributes='viewBox="0 0 100 120"'))
    assert lockup > 1.05 * height(svg('<path d="M0 0h22v4H4v32h18v4H0z" fill="#00f"/>'))


def test_a_long_caption_is_set_smaller_than_a_short_one(job):
    def capital_height(caption):
        picture = still("still", size="1200x630", **job | {"headline": "Hello", "caption": caption, "photo": None})
        rows = (picture[..., :3] == COLOURS["caption"]).all(axis=2).any(axis=1)
        return np.diff(np.flatnonzero(np.diff(rows))[:2])[0]

    assert 0.65 < capital_height("HHH HH HHH\nHHH HH HHH HH HHH HH HHH HH") / capital_height("HHH\nHH") < 0.95


def test_a_long_headline_in_a_small_ad_takes_height_from_the_logo_to_lead(job):
    headline = "Earn 10% cashback at over 3,000 shops and restaurants across Japan"
    words = {"headline": headline, "caption": "1 March to 31 May. Registration required. Terms apply.", "photo": None}
    picture = still("still", size="300x250", **job | words)
    assert [len(lines_of(picture, slot)) for slot in ("headline", "caption")] == [3, 2]


def test_an_apostrophe_is_curled_in_the_picture_but_feet_and_written_text_are_as_typed(job):
    def picture(headline):
        return still("still", size="300x250", **job | {"headline": headline})

    assert np.array_equal(picture("It's"), picture("It\u2019s"))
    assert not np.array_equal(picture("6'2"), picture("6\u20192"))
    iorender.render("still", "out.txt", mode="ascii", headline="It's here")
    assert "It's here" in Path("out.txt").read_text(encoding="utf-8")


def test_a_very_long_headline_takes_more_lines_of_a_tower(job):
    words = {"headline": "Earn 10% cashback at over 3,000 shops and restaurants across Japan", "photo": None}
    assert len(lines_of(still("still", size="160x600", **job | words), "headline")) > 4


def test_a_short_wordmark_does_not_shout_down_a_line_of_headline(job):
    logo = svg('<path d="M0 0h40v3H0zM0 13h40v3H0z" fill="#00f"/>')
    words = {"headline": "HHHHHHHHHHHHH", "photo": None, "logo": logo}
    found = boxes_of(still("still", size="540x540", **job | words))
    assert found["artwork"].height < 3.3 * found["headline"].height


def test_a_logo_of_hairlines_is_larger_in_a_row(job):
    paints = 'fill="none" stroke="#00f" stroke-width="0.6"', 'fill="none" stroke="#00f" stroke-width="2"'
    logos = (svg(f'<rect x="2" y="2" width="36" height="12" {paint}/>') for paint in paints)
    thin, bold = (box_of(still("still", size="728x90", **job | {"logo": logo}), "artwork") for logo in logos)
    assert thin.width > 1.15 * bold.width

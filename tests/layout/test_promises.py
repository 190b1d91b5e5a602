"""What a layout promises on any canvas, with any words, in any style."""

import signal
from dataclasses import replace
from functools import cache
from itertools import combinations, count, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iorender.config.preset import load_preset
from iorender.config.style_files import style_names
from iorender.core.colour import Colour
from iorender.core.geometry import Size
from iorender.core.oklab import distance
from iorender.core.registry import SCENES
from iorender.deliver.prepare import prepare
from iorender.layout.inks import inks_of
from iorender.layout.layout import lay_out
from iorender.layout.palette import Palette, with_contrast
from iorender.layout.sizing import Sizing
from iorender.layout.slots import LEGIBLE
from iorender.rendering.compositor import Compositor
from iorender.rendering.rasteriser import Rasteriser
from iorender.rendering.runs import Run
from tests.layout.painted import PAINTED, WORDS, boxes_of
from tests.support import ROOT, still

STYLES = [*style_names(), str(ROOT / "examples/arch.toml")]
VOCABULARY = ["a", "to", "the", "ship", "Build", "faster,", "weekend", "Everything", "infrastructure", "14 May", "v2.0"]
LOGOS = [str(ROOT / "examples" / name) for name in ("finch.svg", "brightloom.svg")]


def slot_boxes(compositor):
    """Each one's left, top, width and height, in percent."""
    page, timeline = compositor.layout.composition, compositor.timeline
    slots = {"artwork": page.artwork, "photo": page.photo}
    slots |= {words.name: words.slot for words in page.words_under(timeline.lowest(timeline.main))}
    percent = 100 / np.tile(compositor.size, 2)
    return {name: ((*slot.box[:2], *slot.box.size) * percent).tolist() for name, slot in slots.items() if slot}


def phrases(most):
    return st.lists(st.sampled_from(VOCABULARY), min_size=1, max_size=most).map(" ".join)


colours = st.builds(Colour, *[st.integers(0, 255)] * 3, st.just(255))
pages = st.builds(Size, st.integers(120, 2000), st.integers(50, 2000)).filter(
    lambda size: size.width * size.height > 15_000
)
copy = st.fixed_dictionaries(
    {"headline": phrases(12)}, optional={"caption": phrases(14), "button": phrases(3), "photo": st.just("")}
)


@cache
def job_in(style, logo):
    return prepare(load_preset("still"), {"style": style, "logo": logo, "output": "out.png"}, draws=False).job


def composed(style, logo, size, words, in_series=False):
    job = job_in(style, logo).changed({"size": size, **words})
    return lay_out(replace(job, in_series=in_series)).composition


@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=12)
@given(st.sampled_from([*LOGOS, "none"]), pages, copy, st.booleans())
def test_nothing_overlaps_or_is_clipped_and_the_headline_leads(style, logo, size, words, in_series):
    composition = composed(style, logo, size, words, in_series)
    ems = {each.name: each.em for each in composition.words}
    boxes = [each.box for each in composition.words] + [composition.artwork.box] * (logo != "none")
    boxes += [slot.box for slot in (composition.photo, composition.logo) if slot]
    if composition.artwork.style and composition.artwork.style.bleed:
        boxes[len(ems)] = composition.artwork.box.intersection(size.box)
    # Boxes are rounded outwards, and an accent may stand over its line.
    assert all(min(first.intersection(second).size) <= 2 for first, second in combinations(boxes, 2))
    assert all(box.union(size.box) == size.box for box in boxes)
    for name, em in ems.items():
        assert name == "headline" or em < ems["headline"] or "the headline is very small" in str(composition.notices)
        assert em >= LEGIBLE[name] - 0.5 or f"the {name} is very small" in str(composition.notices)
    assert all(name in ems or name in str(composition.notices) for name in words.keys() - {"photo"})
    assert "headline" in ems


@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=3)
@given(st.builds(Size, st.integers(1, 60), st.integers(1, 60)), copy)
def test_the_headline_is_kept_on_any_canvas(style, size, words):
    assert composed(style, LOGOS[0], size, words).words[0].name == "headline"


@pytest.mark.parametrize("headline", ["Build in a weekend", "Everything your team needs to ship, in one place"])
@pytest.mark.parametrize(
    ("width", "heights"), [(600, range(132, 176, 3)), (600, range(178, 272, 2)), (400, range(310, 510, 8))], ids=str
)
def test_no_size_jumps_within_a_variant(width, heights, headline):
    pieces = [composed("plain", LOGOS[1], Size(width, height), WORDS | {"headline": headline}) for height in heights]
    for before, after in pairwise(pieces):
        if len(before.words) == len(after.words):
            assert after.words[0].em == pytest.approx(before.words[0].em, rel=0.1)
            assert after.artwork.size == pytest.approx(before.artwork.size, rel=0.1)


@given(colours, colours, st.sampled_from([3, 4.5]))
def test_any_colour_can_be_moved_to_a_contrast_and_stays_if_it_has_it(colour, ground, least):
    moved = with_contrast(colour, ground, least)
    assert moved.contrast(ground) >= least
    assert (moved == colour) == (colour.contrast(ground) >= least)


@cache
def usual_words(style):
    return composed(style, LOGOS[0], Size(640, 360), WORDS).words


@pytest.mark.parametrize("style", STYLES)
@given(st.lists(colours, max_size=5), colours)
def test_words_can_be_read_for_any_brand_on_any_page(style, brand, page):
    palette = Palette((), brand)
    for words in usual_words(style):
        inks = inks_of(words, palette, [page])
        is_large = words.name == "headline" and words.em >= 24 and style != "plain"
        assert inks.letters.contrast(inks.fill or page) >= (3 if is_large else 4.5)
        assert inks.emphasis.contrast(inks.emphasis_fill or inks.fill or page) >= 3


@pytest.mark.filterwarnings("ignore:left out")
@pytest.mark.parametrize(
    ("scene", "size", "photo"),
    [
        ("pop", "480x270", None),
        ("tumble", "300x300", "photo.png"),
        ("pop", "728x90", None),
        ("still", "160x600", None),
        ("apple", "480x270", None),
    ],
)
def test_a_box_where_a_slot_already_stands_changes_nothing(job, scene, size, photo):
    job |= {"size": size, "photo": photo}
    usual = still(scene, **job)
    boxes = slot_boxes(Compositor(prepare(load_preset(scene), job | {"output": "out.png"}).job))
    assert boxes.keys() >= {"artwork", "headline", "caption", "button"}
    for slot, box in boxes.items():
        layout = PAINTED | {slot: PAINTED.get(slot, {}) | {"box": box}}
        assert np.array_equal(still(scene, **job | {"layout": layout}), usual), slot


@pytest.mark.parametrize("slot", ["artwork", "caption"])
def test_nor_does_it_for_a_logo_with_only_a_caption(job, slot):
    job = {"logo": job["logo"], "caption": "Launch week", "size": "480x270", "layout": PAINTED}
    box = slot_boxes(Compositor(prepare(load_preset("pop"), job | {"output": "out.png"}).job))[slot]
    layout = PAINTED | {slot: PAINTED.get(slot, {}) | {"box": box}}
    assert np.array_equal(still("pop", **job | {"layout": layout}), still("pop", **job))


def test_moving_one_slot_leaves_the_others_alone(job):
    job |= {"size": "640x360", "photo": None}
    left, top, width, height = slot_boxes(Compositor(prepare(load_preset("pop"), job | {"output": "o.png"}).job))[
        "caption"
    ]
    layout = PAINTED | {"caption": PAINTED["caption"] | {"box": [left + 5, top, width, height]}}
    usual, moved = boxes_of(still("pop", **job)), boxes_of(still("pop", **job | {"layout": layout}))
    # A box is given in percentages, which round to a pixel.
    assert np.abs(np.subtract(moved.pop("caption"), usual.pop("caption").moved(32, 0))).max() <= 1
    assert moved == usual


@pytest.mark.parametrize("size", ["160x600", "120x600", "300x1050"])
def test_a_tower_fills_its_height(job, size):
    boxes = boxes_of(still("still", size=size, **job | {"photo": None}))
    assert boxes["button"].bottom - boxes["artwork"].top > 0.72 * int(size.split("x")[1])


@pytest.mark.filterwarnings("ignore:left out", "ignore:the headline is very small")
def test_a_long_word_costs_neither_the_headline_nor_the_button(job):
    copy = {"headline": "Telecommunications for all", "photo": None, "caption": None}
    boxes = boxes_of(still("still", size="120x600", **job | copy))
    assert boxes["headline"].width > 95
    assert "button" in boxes


def test_a_long_word_gets_a_line_of_its_own_rather_than_leave_the_headline_tiny():
    words = {"headline": "Das Barrierefreiheitsstärkungsgesetz kommt"}
    assert composed("plain", LOGOS[0], Size(600, 315), words).words[0].clusters[-1].line == 2


def test_a_scene_can_move_the_words(job):
    settings = job | {"size": "320x180", "photo": None, "output": "out.png"}
    compositor = Compositor(prepare(load_preset("still"), settings).job)
    [layers], size = compositor.layers.values(), compositor.size
    lettering = layers.surroundings.lettering[0]
    headline, figure = lettering.words, lettering.figure(lettering.words.clusters)
    stage = replace(compositor.timeline.main.stage, size=size, canvas=size.box, figure=figure, phase="intro")
    run = Run(compositor.job, SCENES["bounce"], stage)
    midway, end = (Rasteriser(size)(run.nodes(run.end / part)).trimmed().box for part in (3, 1))
    assert len(figure.pieces) == len(WORDS["headline"].split())
    assert np.abs(np.subtract(end, headline.box)).max() <= 1 < np.abs(np.subtract(midway, end)).max()


def test_ctrl_c_while_words_are_measured_stops_the_layout(monkeypatch):
    def interrupted(*arguments):
        if next(calls) == 0:
            signal.raise_signal(signal.SIGINT)
        return measure(*arguments)

    calls = count()
    measure, before = Sizing._measure_words, signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setattr(Sizing, "_measure_words", interrupted)
    try:
        with pytest.raises(KeyboardInterrupt):
            composed("plain", LOGOS[0], Size(320, 180), WORDS)
    finally:
        signal.signal(signal.SIGINT, before)


def test_a_headline_gives_up_size_rather_than_part_a_name_from_its_number():
    [words] = composed("poster", "none", Size(270, 480), {"headline": "Version 3 is here"}).words
    assert len({cluster.line for cluster in words.clusters[: len("Version3")]}) == 1


def test_vivid_emphasis_of_another_hue_is_not_set_on_a_vivid_page():
    red, cyan = Colour(254, 44, 85), Colour(37, 244, 238)
    inks = inks_of(usual_words("editorial")[0], Palette([cyan, red], ()), [Colour(190, 0, 50)])
    assert inks.emphasis.chroma < 110


def test_emphasis_is_not_dim_on_a_dark_page_nor_dark_in_a_light_italic_line():
    headline, teal = usual_words("editorial")[0], Colour(20, 110, 140)
    assert inks_of(headline, Palette([teal], ()), [night := Colour(5, 40, 55)]).emphasis.contrast(night) >= 4.5
    inks = inks_of(headline, Palette([Colour(0, 20, 40)], ()), [teal])
    assert inks.emphasis == inks.letters


def test_a_pale_brand_is_not_its_own_pastel():
    cyan = Colour(68, 218, 244)
    assert distance(Palette((), [cyan]).colours(["pastel"])[0], cyan) > 0.1

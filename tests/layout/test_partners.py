from pathlib import Path

import numpy as np
import pytest

import iorender
from iorender.config.style_files import style_names
from tests.batch.support import batch, having, manifest
from tests.support import decode, has_colour, ink, refusal, rgba, run, still, svg, trace

INKS = [(220, 0, 0), (0, 160, 0), (0, 0, 220), (200, 0, 200), (0, 170, 170), (230, 120, 0), (120, 60, 0)]
SHAPES = [(40, 40), (120, 30), (30, 40), (80, 40), (40, 40), (100, 20), (60, 40)]
ORIGINAL = {"logo_color": "original"}


def block(index, fill=None):
    width, height = SHAPES[index]
    body = f'<rect width="{width}" height="{height}" rx="5" fill="{fill or f"rgb{INKS[index]}"}"/>'
    return svg(body, f"{index}.svg", f'viewBox="0 0 {width} {height}"')


def logos(count):
    return {"logo": block(0), "partner": [block(index) for index in range(1, count)]}


def discs(name, fill="#d00"):
    body = "".join(f'<circle cx="{10 + 30 * at}" cy="10" r="10" fill="{fill}"/>' for at in range(3))
    return svg(body, name, 'viewBox="0 0 80 20"')


def mask_of(frame, colour):
    return np.abs(frame[..., :3].astype(int) - colour).max(axis=-1) < 12


def box_of(frame, colour):
    rows, columns = np.nonzero(mask_of(frame, colour))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def test_a_pair_has_a_cross_between_and_equal_areas():
    frame = still("pop", **logos(2), size="480x160")
    first, second = (box_of(frame, colour) for colour in INKS[:2])
    assert mask_of(frame, INKS[0]).sum() == pytest.approx(mask_of(frame, INKS[1]).sum(), rel=0.08)
    between = ink(frame)[:, first[2] + 2 : second[0] - 2]
    rows, columns = np.nonzero(between)
    cross = between[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    middle = len(cross) // 2
    assert cross[middle, middle] and cross[2, 2] and cross[2, -3] and not (cross[1, middle] or cross[middle, 1])


def test_a_fine_logo_is_set_larger_than_a_solid_one():
    ring = svg(f'<circle cx="20" cy="20" r="19" fill="none" stroke="rgb{INKS[1]}" stroke-width="2"/>', "ring.svg")
    frame = still("pop", logo=block(0), partner=ring, size="480x160")
    solid, fine = (box_of(frame, colour) for colour in INKS[:2])
    assert 1.2 < (fine[2] - fine[0]) / (solid[2] - solid[0]) < 1.6


@pytest.mark.parametrize(("size", "rows"), [("728x90", {1}), ("300x300", {3, 4}), ("120x600", {6, 7})])
def test_a_wall_is_in_reading_order_in_rows_that_suit_the_room(size, rows):
    frame = still("pop", **logos(7), size=size)
    boxes = np.array([box_of(frame, colour) for colour in INKS])
    starts_a_row = boxes[1:, 1] > boxes[:-1, 3]
    assert (starts_a_row | (boxes[1:, 0] > boxes[:-1, 2])).all()
    assert starts_a_row.sum() + 1 in rows


@pytest.mark.parametrize("style", style_names())
@pytest.mark.parametrize(("count", "size"), [(2, "480x270"), (2, "728x90"), (4, "270x480")])
def test_every_style_shows_each_logo_whole_and_once(style, count, size):
    job = {"style": style, "size": size, "headline": "Together", "colors": "#777", **ORIGINAL}
    frame = still("still", **logos(count), **job, layout={"headline": {"color": "#fe0"}})
    for colour, (width, height) in zip(INKS[:count], SHAPES, strict=False):
        left, top, right, bottom = box_of(frame, colour)
        assert right - left == pytest.approx((bottom - top) * width / height, abs=2 * width / height + 1)
    assert mask_of(frame, (255, 238, 0)).sum() > 60


def test_two_icons_leave_a_poster_its_headline():
    job = {"style": "poster", "size": "480x270", "headline": "Together", "layout": {"headline": {"color": "#fe0"}}}
    alone, paired = (still("still", logo=block(0), partner=partner, **job) for partner in ([], block(4)))
    assert mask_of(paired, (255, 238, 0)).sum() > 0.8 * mask_of(alone, (255, 238, 0)).sum()


def test_each_is_made_to_show_by_itself():
    partners = [discs("black.svg", "#000"), discs("blue.svg", "#1414a0")]
    with pytest.warns(UserWarning) as notices:
        frame = still("pop", logo=block(0), partner=partners, background="#10109a", size="600x120")
    said = " ".join(str(notice.message) for notice in notices)
    assert "reversed in black.svg," in said and "behind blue.svg," in said
    assert has_colour(frame, INKS[0]) and not has_colour(frame, (0, 0, 0), within=30)
    left, top, right, bottom = box_of(frame[:, 400:], (255, 255, 255))
    assert has_colour(frame[top:bottom, 400 + left : 400 + right], (20, 20, 160))


def test_one_colour_is_for_all():
    frame = still("pop", **logos(3), logo_color="#123456", size="320x120")
    assert mask_of(frame, (18, 52, 86)).sum() > 0.8 * ink(frame).sum()


def test_partners_need_no_logo():
    frame = still("pop", partner=logos(4)["partner"], size="320x120")
    assert sum(mask_of(frame, colour).sum() for colour in INKS[1:4]) > 0.8 * ink(frame).sum()


def test_they_take_turns():
    iorender.render("pop", "pair.gif", logo=block(0), partner=block(4), size="240x100", fps=20)
    frames, _ = decode("pair.gif")
    first, second = (np.array([mask_of(frame, INKS[at]).sum() for frame in frames]) for at in (0, 4))
    assert first.argmax() < second.argmax()
    assert first.max() == pytest.approx(second.max(), rel=0.1) and first.max() > 1.1 * first[0]


@pytest.mark.parametrize(
    ("rule", "can_part", "pieces"), [("auto", True, 3), ("whole", True, 3), ("groups", True, 7), ("groups", False, 3)]
)
def test_all_are_parted_or_none(rule, can_part, pieces):
    partner = discs("other.svg") if can_part else block(1)
    states = trace("pop", logo=discs("logo.svg"), partner=partner, pieces=rule, size="200x80")["ticks"]
    assert len(states[0]["points"]) == pieces


def test_an_emoji_leaves_them_out_and_says_so():
    said = run("pop", "--logo", block(0), "--partner", block(1), "--for", "slack-emoji", "--fps", 8, "-o", "e.gif")
    frame = rgba("e.gif")
    assert "left out the partners" in said.stderr
    assert has_colour(frame, INKS[0]) and not has_colour(frame, INKS[1], within=40)


def test_the_flag_repeats_and_a_preset_names_files_from_its_folder():
    Path("brand").mkdir()
    for index in (1, 2):
        Path(block(index)).rename(f"brand/p{index}.svg")
    Path("brand/wall.toml").write_text('scene = "pop"\npartner = ["p1.svg", "p2.svg"]')
    run("render", "brand/wall.toml", "--size", "200x80", "-o", "preset.png")
    run("pop", "--partner", "brand/p1.svg", "--partner", "brand/p2.svg", "--size", "200x80", "-o", "flags.png")
    assert (rgba("preset.png") == rgba("flags.png")).all() and has_colour(rgba("flags.png"), INKS[2])


def test_mistakes_name_the_partner():
    assert "partner[2]" in refusal("pop", "--partner", block(1), "--partner", "gone.svg")
    assert "partner[1]" in refusal("pop", "--partner", svg("", "blank.svg"))
    assert "is empty" in refusal("pop", "--partner", block(1), "--partner", "")
    assert "limit of 200" in refusal("pop", *["--partner", block(1)] * 201)


@pytest.mark.parametrize("value", ['"{company}"', '["{company}"]'])
def test_a_batch_takes_one_from_each_row_and_follows_its_file(value):
    jobs = f'data = "rows.csv"\nlogo = "{block(0)}"\npartner = {value}\noutput = "{{id}}.png"'
    manifest(jobs, f"id,company\na,{block(1)}\nb,\n")
    batch()
    assert has_colour(rgba("dist/a.png"), INKS[1]) and not has_colour(rgba("dist/b.png"), INKS[1])
    block(1, "#00d")
    assert having("rendered", batch()) == ["a.png"]

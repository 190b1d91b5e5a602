from pathlib import Path

import cv2
import numpy as np
import pytest

import iorender
from tests.support import decode, has_colour, ink, refusal, still, svg

DISC = '<circle cx="20" cy="20" r="18" fill="{}"/>'
BADGE = '<rect width="40" height="40" fill="{}"/><path d="M8 8h24v6h-9v18h-6v-18h-9z" fill="#fff"/>'


def blurred(mask, sigma):
    return cv2.GaussianBlur(mask.astype(np.float32), (0, 0), sigma)


def where(picture, colour):
    """Well inside the areas of this colour."""
    return cv2.erode(np.all(picture[..., :3] == colour, axis=-1).astype(np.uint8), np.ones((5, 5))) > 0


def typed(**settings):
    iorender.render("tap", "x.txt", mode="ascii", **settings)
    return [line.strip() for line in Path("x.txt").read_text().splitlines() if line.strip()]


@pytest.mark.parametrize("colour", ["white", "black", "#c00"])
def test_it_is_bright_green_on_black_for_artwork_of_any_colour(colour):
    picture = still(logo=svg(DISC.format(colour)), mode="ascii")
    red, green, blue = picture[200:340, 410:550, :3].mean(axis=(0, 1))
    assert tuple(picture[0, 0]) == (0, 0, 0, 255)
    assert green > max(140, 2 * red, 2 * blue)


@pytest.mark.parametrize("size", ["128x128", "728x90", "960x540"])
@pytest.mark.parametrize("badge", [(0, 0, 0), (16, 40, 110)])
def test_white_lettering_in_a_dark_badge_survives(badge, size):
    job = {"logo": svg(BADGE.format(f"rgb{badge}")), "size": size}
    plain = still(background="gray", **job)
    letter, ground = where(plain, 255), where(plain, badge)
    green = still(mode="ascii", **job)[..., 1]
    assert green[ground].mean() > max(130, 4 * green[letter].mean())
    own = still(mode="ascii", ascii={"color": "source"}, **job)[..., :3]
    assert own[letter].mean() > 1.7 * own[ground].mean() > 50


def test_on_a_clear_page_a_gif_keeps_the_gaps_between_characters():
    job = {"logo": svg(DISC.format("#26c")), "size": "128x128", "background": "transparent", "fps": 2}
    iorender.render("tap", "x.gif", mode="ascii", **job)
    assert 0.3 < (decode("x.gif")[0][0, 44:84, 44:84, 3] > 0).mean() < 0.8


def test_a_figure_with_a_hairline_outline_keeps_its_body():
    logo = svg('<circle cx="20" cy="20" r="18" fill="#6ad" stroke="#000" stroke-width=".4"/>')
    assert still(logo=logo, mode="ascii")[200:340, 410:550, 1].mean() > 130


def test_a_small_figures_outline_and_features_are_dark():
    features = '<path d="M9 12h8v8H9zM23 12h8v8h-8zM12 28h16" fill="none"/>'
    job = {"logo": svg(f'<g stroke="#000" stroke-width=".9">{DISC.format("#6ad")}{features}</g>'), "size": "128x128"}
    plain, green = still(**job), still(mode="ascii", **job)[..., 1]
    assert green[where(plain, (0x66, 0xAA, 0xDD))].mean() > 2.5 * green[(plain[..., :3] == 0).all(axis=-1)].mean()


def test_colours_that_meet_get_different_densities():
    logo = svg('<rect width="20" height="40" fill="#e22"/><rect x="20" width="20" height="40" fill="#2a4"/>')
    green = still(logo=logo, mode="ascii")[200:340, :, 1]
    sparse, dense = sorted([green[:, 380:450].mean(), green[:, 510:580].mean()])
    assert dense > max(130, 1.5 * sparse) and sparse > 50


def test_a_black_card_is_fainter_than_what_is_on_it():
    logo = svg('<rect width="40" height="40"/><circle cx="20" cy="20" r="15" fill="#e22"/>')
    plain, green = still(logo=logo), still(logo=logo, mode="ascii")[..., 1]
    assert green[where(plain, (0xEE, 0x22, 0x22))].mean() > 2 * green[where(plain, 0)].mean() > 40


def test_white_is_cut_out_of_a_badge_and_is_ink_on_the_page():
    body = BADGE.format("#e52") + '<rect x="50" width="20" height="40" fill="#fff"/>'
    job = {"logo": svg(body, attributes='viewBox="0 0 70 40"'), "size": "480x270", "background": "#0d1117"}
    white, green = where(still(**job), 255), still(mode="ascii", **job)[..., 1]
    assert green[:, 280:][white[:, 280:]].mean() > 3 * green[:, :260][white[:, :260]].mean()


@pytest.mark.parametrize(
    ("background", "level"), [("linear-gradient(90deg,#f97316,#db2777)", 255), ("#ffd400", 0)], ids=["warm", "yellow"]
)
def test_on_a_saturated_background_it_is_white_or_black(background, level):
    picture = still(logo=svg(DISC.format("#26c")), mode="ascii", background=background, size="480x270")
    assert np.all(picture[..., :3] == level, axis=-1).sum() > 1000


def test_the_apple_is_as_bright_as_the_logo():
    job = {"logo": svg(DISC.format("#123456")), "size": "480x270"}
    plain, green = still("apple", **job).astype(int), still("apple", mode="ascii", **job)[..., 1]
    apple = (plain[..., 0] > 180) & (plain[..., 1] < 90)
    assert green[apple].mean() > 0.8 * green[where(plain, (0x12, 0x34, 0x56))].mean()


def test_characters_follow_edges():
    lines = typed(logo=svg('<path d="M20 0 40 20 20 40 0 20z"/>'))
    upper, lower = lines[2 : len(lines) // 2 - 1], lines[len(lines) // 2 + 1 : -2]
    assert len(upper) > 4
    assert all(set(line[:3]) & set("d/") and set(line[-3:]) & set("b\\,") for line in upper)
    assert all(set(line[:3]) & set("Y\\'^") and set(line[-3:]) & set("P/`^") for line in lower)


def test_plain_text_shows_a_badges_lettering_whatever_the_ink():
    logo = svg(BADGE.format("navy"))
    lines = typed(logo=logo, ascii={"color": "source"})
    assert lines == typed(logo=logo)
    assert "   " in lines[len(lines) // 2]


def test_a_ten_letter_word_stays_readable():
    plain = ink(still(text="Brightloom", colors="black"))
    characters = ink(still(text="Brightloom", colors="black", mode="ascii"), 60)
    assert np.corrcoef(blurred(characters, 3).ravel(), blurred(plain, 3).ravel())[0, 1] > 0.93


@pytest.mark.parametrize(("colour", "strongest"), [("black", [0, 1, 2]), ("#101850", [2]), ("#500808", [0])])
def test_in_source_colours_dark_ink_reads_and_the_caption_matches(colour, strongest):
    picture = still(logo=svg(DISC.format(colour)), caption="Hello", mode="ascii", ascii={"color": "source"})[..., :3]
    rows = np.flatnonzero(picture.any(axis=(1, 2)))
    gap = rows[np.diff(rows).argmax()] + 1
    disc, caption = picture[:gap].max(axis=(0, 1)), picture[gap:].max(axis=(0, 1))
    assert np.array_equal(disc, caption)
    assert np.flatnonzero(disc > 200).tolist() == strongest


@pytest.mark.parametrize("preset", ["apple", "metaball"])
def test_the_logo_stands_out_from_scenery(preset):
    job = {"logo": svg('<rect width="40" height="40" fill="#123456"/>'), "size": "480x270"}
    plain, green = still(preset, **job), still(preset, mode="ascii", **job)[..., 1]
    _, shapes, stats, _ = cv2.connectedComponentsWithStats(where(plain, (0x12, 0x34, 0x56)).astype(np.uint8))
    logo = shapes == 1 + stats[1:, 4].argmax()
    apple = (plain[..., 0] > 180) & (plain[..., 1] < 90) & (preset == "apple")
    scenery = ink(plain) & (blurred(logo | apple, 6) < 0.001)
    assert green[logo].mean() > 2 * green[scenery].mean() > 50
    assert green[scenery].max() < 0.7 * green[logo].max()


def test_it_takes_a_ramp_a_cell_and_source_colours():
    iorender.render("tap", "x.txt", mode="ascii", ascii={"ramp": " xX", "cell": 20})
    assert set(Path("x.txt").read_text()) == set(" xX\n")
    assert Path("x.txt").read_text().count("\n") == 27
    assert has_colour(still(mode="ascii", colors="#ff8800", ascii={"color": "source"}), (255, 136, 0))
    assert "'漢'" in refusal("tap", "--mode", "ascii", "--set", "ascii.ramp=' 漢'")


def test_a_face_is_plain_and_brighter_than_the_disc_behind_it():
    face = (
        '<circle cx="20" cy="20" r="11" fill="#f0d6b7" stroke="#222"/><path d="M15 17h3m4 0h3M16 25h8" stroke="#222"/>'
    )
    settings = {"logo": svg(DISC.format("#d33833") + face), "size": "128x128"}
    plain, green = still(**settings), still(mode="ascii", **settings)[..., 1]
    skin, disc = green[where(plain, (0xF0, 0xD6, 0xB7))], green[where(plain, (0xD3, 0x38, 0x33))]
    assert skin.min() > 200
    assert disc.mean() < 0.7 * skin.mean()


def test_in_its_own_colours_many_greens_do_not_crowd_out_brown_lettering():
    leaf = "".join(
        f'<rect x="{3 * step}" width="3" height="30" fill="rgb(64,{130 + 7 * step},52)"/>' for step in range(13)
    )
    stems = "".join(f'<rect x="{3 * step}" y="33" width=".7" height="7" fill="#4f372b"/>' for step in range(13))
    picture = still(logo=svg(leaf + stems), mode="ascii", ascii={"color": "source"}, size="320x180")
    bottom = np.flatnonzero(ink(picture, 100).any(axis=1))[-1]
    red, green, _, _ = picture[bottom - 10 : bottom][ink(picture, 100)[bottom - 10 : bottom]].mean(axis=0)
    assert red > green + 20


def test_in_its_own_colours_dark_lettering_is_bright_though_it_is_also_an_outline():
    grid = "".join(f'<path d="M{x} 0v24" stroke="#3a4d54"/>' for x in range(2, 40, 4))
    logo = svg(f'<path d="M0 0h40v24H0z" fill="#28b8eb"/>{grid}<path d="M0 30h40M0 34h40M0 38h40" stroke="#3a4d54"/>')
    picture = still(logo=logo, mode="ascii", ascii={"color": "source"}, size="320x180")
    bottom = np.flatnonzero(ink(picture, 100).any(axis=1))[-1]
    assert picture[bottom - 10 : bottom + 1, :, 0].max() > 195


def test_facets_of_near_colours_get_different_densities():
    logo = svg('<rect width="40" height="20" fill="#e24329"/><rect y="20" width="40" height="20" fill="#fc6d26"/>')
    green = still("still", logo=logo, mode="ascii", size="128x128")[..., 1]
    assert abs(green[24:56, 30:98].mean() - green[72:104, 30:98].mean()) > 30

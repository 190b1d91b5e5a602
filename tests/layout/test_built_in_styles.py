"""What every built-in style promises, beyond a sound arrangement."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import iorender
from iorender.config.preset import load_preset
from iorender.config.style_files import style_names
from iorender.core.colour import Colour
from iorender.core.geometry import Box
from iorender.core.oklab import to_oklab
from iorender.deliver.prepare import prepare
from iorender.layout.layout import lay_out
from iorender.rendering.rasteriser import Rasteriser
from tests.layout.painted import COLOURS, FLAGS, PAINTED, WORDS, box_of, lines_of
from tests.players import in_rlottie
from tests.support import (
    ROOT,
    WORDMARK,
    compositor_of,
    decode,
    has_colour,
    played,
    refusal,
    rgba,
    run,
    still,
    svg,
)

pytestmark = pytest.mark.filterwarnings("ignore:left out", "ignore:.*to show on")
STYLES = style_names()[1:]
FINCH = str(ROOT / "examples/finch.svg")
PAINTED_BLUE = "#1f6fff"
every_style = pytest.mark.parametrize("style", STYLES)


def disc(fill):
    return svg(f'<circle cx="20" cy="20" r="20" fill="{fill}"/>')


def lightness(picture):
    return picture[..., :3].mean()


@every_style
def test_it_opens_at_rest_moves_and_closes_its_loop_without_flashing(style):
    job = {"logo": FINCH, "style": style, "size": "320x180", **WORDS}
    iorender.render("pop", "out.gif", fps=20, **job)
    frames = played("out.gif", 20).astype(int)[..., :3]
    steps = (np.abs(frames - np.roll(frames, 1, axis=0)).max(axis=-1) > 40).mean(axis=(1, 2))
    assert (np.abs(frames[0] - still("pop", **job)[..., :3]).max(axis=-1) > 40).mean() < 0.002
    assert (np.abs(frames - frames[0]).max(axis=-1) > 40).any(axis=0).mean() > 0.012
    assert steps[0] <= np.median(steps) + 0.002
    run("check", "out.gif")


@every_style
@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize(("brand", "size"), [("#ffd400", "640x200"), ("#1a237e", "300x250"), ("black", "160x600")])
def test_words_contrast_with_the_pixels_behind_them(style, theme, brand, size):
    compositor = compositor_of("still", logo=disc(brand), style=style, theme=theme, size=size, **WORDS)
    [layers] = compositor.layers.values()
    around, tree = layers.surroundings, compositor.tree(0)
    page = Rasteriser(compositor.size)([node for node in tree.children if node not in around.words])
    for lettering in around.lettering:
        behind = np.unique(page.crop(lettering.words.box).reshape(-1, 4), axis=0).tolist()
        least = 3 if lettering.words.name == "headline" else 4.5
        # A grid's hairlines and a glow's edge are no ground.
        contrasts = [
            np.quantile([ink.contrast(lettering.inks.fill or Colour(*pixel)) for pixel in behind], 0.4)
            for ink in lettering.inks[:2]
        ]
        assert min(contrasts) >= least, lettering.words.name


@pytest.mark.parametrize("brand", ["black", "#ffd400"])
@pytest.mark.parametrize(("size", "slot", "least"), [("600x315", "caption", 4.5), ("970x250", "headline", 3)])
def test_a_horizon_does_not_wash_out_the_words_that_come_near_it(brand, size, slot, least):
    words = {"headline": "Ship faster, with less fuss", "caption": "Out on 14 May" * (slot == "caption")}
    job = {"logo": disc(brand), "style": "glow", "theme": "dark", "size": size, **words}
    [layers] = compositor_of("still", **job).layers.values()
    lettering, picture = layers.surroundings.lettering[-1], still("still", **job)
    box = lettering.words.box
    ground = np.median(picture[box.bottom + 1, box.right - 20 : box.right], axis=0)
    assert lettering.words.name == slot
    assert min(ink.contrast(Colour(*map(int, ground))) for ink in lettering.inks[:2]) >= least


@every_style
def test_a_kit_has_a_light_page_a_dark_one_and_a_bare_emoji(style):
    flags = ["--style", style, "--size", "240x136", "--duration", 0.1, "--for", "readme,readme-dark,slack-emoji"]
    run("still", "--logo", disc("#2f66e8"), *FLAGS, *flags, "-o", "kit/")
    light, dark = (decode(f"kit/{name}.gif")[0][0] for name in ("readme", "readme-dark"))
    assert lightness(light) > lightness(dark) + 40
    assert rgba("kit/slack-emoji-poster.png")[0, 0, 3] == 0


@every_style
def test_given_colours_are_the_only_hues(style):
    picture = still("still", logo=disc("#0a7d4f"), colors="#0a7d4f", style=style, size="320x180", **WORDS)
    colours, counts = np.unique(picture.reshape(-1, 4), axis=0, return_counts=True)
    own = to_oklab(Colour(10, 125, 79))[1]
    for colour in colours[counts > 40].tolist():
        hue = to_oklab(Colour(*colour))[1]
        assert abs(hue) < 0.015 or abs(np.angle(hue / own)) < 0.3


@every_style
def test_on_a_clear_page_words_stand_on_a_plate_within_the_safe_area(style):
    layout = {"safe_area": [5, 65, 70, 28], "caption": PAINTED["caption"]}
    words = {"headline": "Ida Marsh", "caption": "HHH HHH"}
    picture = still("still", logo=FINCH, style=style, size="640x360", background="transparent", layout=layout, **words)
    caption = box_of(picture[..., :3] * (picture[..., 3:] > 0), "caption")
    assert picture[:200, :, 3].max() == 0
    assert picture[caption.bottom - 6 : caption.bottom, caption.right - 20 : caption.right, 3].min() == 255


@every_style
def test_a_reels_words_keep_to_its_safe_area_and_its_foot_is_decorated(style):
    compositor = compositor_of(
        "still", logo=FINCH, style=style, size="270x480", layout={"safe_area": [6, 14, 88, 51]}, **WORDS
    )
    for words in compositor.layout.composition.words:
        assert 0.06 * 270 <= words.box.left + 1 < words.box.right <= 0.94 * 270 + 1
        assert 0.14 * 480 <= words.box.top + 1 < words.box.bottom <= 0.65 * 480 + 1
    picture = compositor.picture(0).full().astype(int)
    assert (np.abs(picture[320:] - picture[2, 135]).max(axis=-1) > 12).mean() > 0.08


@every_style
def test_it_is_all_shapes_in_a_vector_file(style):
    job = {"logo": FINCH, "style": style, "size": "320x180", "fps": 10, "intro": "rise", "duration": 2, **WORDS}
    iorender.render("pop", ["out.svg", "out.lottie.json"], **job)
    assert "<image" not in Path("out.svg").read_text(encoding="utf-8")
    [shown] = in_rlottie(Path("out.lottie.json").read_text(encoding="utf-8"), (320, 180), [18])
    iorender.render("pop", "out.apng", **job)
    assert (np.abs(shown.astype(int) - played("out.apng", 10)[18]).max(axis=-1) > 64).mean() < 0.03


@every_style
def test_it_fits_an_ad(style):
    run("tumble", "--logo", WORDMARK, *FLAGS, "--style", style, "--for", "google-ads", "-o", "ad.gif")
    run("check", "ad.gif", "--for", "google-ads")


def test_a_logo_of_one_colour_is_reversed_out_of_a_field_of_that_colour():
    job = {"logo": disc("#1a237e"), "style": "poster", "size": "320x180", "headline": "Hi"}
    foot = still("still", **job)[130:]
    assert tuple(foot[-1, -1, :3]) == (26, 35, 126)
    assert has_colour(foot[15:, :60], (255, 255, 255))
    assert tuple(still("still", logo_color="original", **job)[-1, -1, :3]) == (255, 255, 255)


def test_a_logo_of_one_colour_keeps_it_where_it_stands_out():
    job = {"style": "glow", "size": "160x90", "headline": "Hi", "emphasis": "none"}
    assert has_colour(still("still", logo=disc("#4d9fff"), **job)[:40], (77, 159, 255))
    assert not has_colour(still("still", logo=disc("#0040a0"), **job)[:40], (0, 64, 160))


@pytest.mark.parametrize("style", ["glow", "supergraphic"])
def test_a_long_caption_stays_on_a_large_page(style):
    caption = "Containers are now in open beta, with no egress fees and nothing to configure."
    words = {"headline": "Deploy to 330 cities with a single command", "caption": caption, "button": "Start building"}
    for width in range(len(caption), 40, -6):
        job = words | {"caption": caption[:width], "logo": str(WORDMARK), "style": style, "size": "1200x675"}
        assert len(compositor_of("still", **job).layout.composition.words) == 3


@every_style
def test_a_logo_of_several_colours_keeps_them(style):
    fills = enumerate(("#f24e1e", "#0acf83"))
    logo = svg("".join(f'<circle cx="{9 + 22 * at}" cy="20" r="9" fill="{fill}"/>' for at, fill in fills))
    picture = still("still", logo=logo, colors="navy", style=style, size="320x180", headline="Hi")
    assert has_colour(picture, (242, 78, 30))
    assert has_colour(picture, (10, 207, 131))


def test_a_poster_has_no_band_of_another_black_on_a_dark_background():
    picture = still("still", logo=FINCH, style="poster", background="#0d1117", size="320x180", headline="Hi")
    assert (picture[:, -1, :3] == (13, 17, 23)).all()


def test_a_dim_logo_gets_a_dark_styles_light_page():
    job = {"style": "terminal", "size": "160x90", "headline": "Hi"}
    assert lightness(still("still", logo=disc("#0056d2"), **job)) > 180
    assert lightness(still("still", logo=disc("#4d9fff"), **job)) < 80


def test_a_brand_with_no_colour_may_have_a_usual_page_of_its_own():
    job = {"style": "supergraphic", "size": "160x90", "headline": "Hi"}
    assert lightness(still("still", logo=disc("black"), **job)[:3]) > 200
    assert lightness(still("still", logo=disc("#4d9fff"), **job)[:3]) < 80


def test_a_name_that_would_need_a_plate_gets_the_other_page():
    picture = still("launch", logo=WORDMARK, size="320x180")
    assert lightness(picture[:4]) > 200


def wordmark():
    bars = "".join(f"M{left} 0h16v20h-16z" for left in range(0, 96, 19))
    return svg(f'<path d="{bars}" fill="{PAINTED_BLUE}"/>', attributes='viewBox="0 0 111 20"')


@pytest.mark.parametrize("size", ["320x180", "200x200", "728x90", "160x600"])
def test_a_name_is_never_cropped(size):
    composition = compositor_of("launch", logo=wordmark(), size=size).layout.composition
    width, height = map(int, size.split("x"))
    assert not composition.elements["artwork"].is_symbol
    assert composition.artwork.box.union(Box(0, 0, width, height)) == (0, 0, width, height)


def test_a_compact_logo_with_a_word_across_it_is_never_cropped():
    letters = "".join(f"M{left} 0h12v4h-8v10h8v4h-12z" for left in (0, 14, 28))
    logo = svg(f'<path d="{letters}M0 20h40L20 30z" fill="{PAINTED_BLUE}"/>')
    box = compositor_of("launch", logo=logo, size="320x180").layout.composition.artwork.box
    assert box.union(Box(0, 0, 320, 180)) == (0, 0, 320, 180)


@pytest.mark.parametrize("style", ["tiles", "editorial"])
@pytest.mark.parametrize(("area", "is_in_foot"), [([6, 14, 88, 51], True), ([6, 30, 88, 60], False)])
def test_a_reels_stage_is_in_its_foot_only_if_that_is_deep_and_the_logo_signs_above(style, area, is_in_foot):
    page = compositor_of("still", logo=FINCH, style=style, size="270x480", layout={"safe_area": area}, **WORDS).layout
    stage, bottom = page.composition.artwork.box, 4.8 * (area[1] + area[3])
    assert (stage.top >= bottom) == is_in_foot
    assert min(stage.size) > 40
    assert not is_in_foot or page.composition.logo.box.bottom < bottom


@pytest.mark.parametrize(("radius", "shown"), [(0, 0.98), (20, 0.89)], ids=["square", "disc"])
def test_a_symbol_runs_off_the_page_unless_it_is_square(radius, shown):
    logo = svg(f'<rect width="40" height="40" rx="{radius}" fill="{PAINTED_BLUE}"/>')
    compositor = compositor_of("launch", logo=logo, size="320x180")
    slot = compositor.layout.composition.artwork
    assert (320 - slot.box.left - slot.inset) / slot.size == pytest.approx(shown, abs=0.02)


@pytest.mark.parametrize(("chosen", "is_whole"), [({}, True), ({"pieces": "auto"}, False)])
def test_a_sober_style_hops_a_name_as_one_piece(chosen, is_whole):
    job = {"logo": wordmark(), "style": "editorial", "colors": "black", "size": "320x180", "headline": "Hi"} | chosen
    iorender.render("bounce", "out.apng", fps=10, quality=100, **job)
    inks = [(frame[..., 2].astype(int) - frame[..., 0]) > 120 for frame in played("out.apng", 10)]
    heights = [ink.any(axis=1).sum() for ink in inks]
    assert len({ink.any(axis=1).argmax() for ink in inks}) > 1
    assert (max(heights) < 1.35 * heights[0]) == is_whole


@pytest.mark.parametrize("brand", ["#ffd400", "#1a237e", "#ff385c", "black"])
def test_a_posters_highlight_comes_and_goes_and_leaves_the_words_as_clear(brand):
    compositor = compositor_of("still", logo=disc(brand), style="poster", size="320x180", headline="Hi all", duration=3)
    [layers] = compositor.layers.values()
    headline = layers.surroundings.lettering[0]
    [box] = headline.words.emphasised_boxes
    before, during = (compositor.picture(time).full() for time in (0, Fraction(3, 2)))
    page, bar = (Colour(*picture[box.top + 1, box.left + 1].tolist()) for picture in (before, during))
    assert (before != during).any(axis=-1).mean() > 0.004
    assert headline.inks.emphasis.contrast(bar) >= min(4.5, headline.inks.emphasis.contrast(page))


@every_style
@pytest.mark.parametrize("size", ["600x338", "400x400", "300x600"])
def test_a_long_button_does_not_cost_the_headline_its_size(style, size):
    def em(button):
        job = {"logo": str(WORDMARK), "style": style, "size": size, **WORDS, "button": button}
        return compositor_of("still", **job).layout.composition.words[0].em

    assert em("Start your free trial now") > 0.65 * em("Go")


def test_emphasis_sets_the_given_words_apart_and_is_never_markup():
    job = {"logo": "none", "colors": "#00f", "background": "white", "size": "400x100", "headline": "HHH *II* LLL"}
    first, middle = (box_of(still("still", emphasis=words, **job), "artwork") for words in ("hhh", "*II*"))
    assert first.right < middle.left
    assert box_of(still("still", style="editorial", emphasis="None", **job)[:60, :250], "artwork") is None
    assert '"ship" is not in the headline' in refusal("still", "--headline", "Hi", "--emphasis", "ship", "-o", "a.png")


@pytest.mark.parametrize("reveal", ["rise", "fade", "type", "none"])
def test_words_arrive_in_the_way_asked_and_the_button_last(reveal):
    job = {
        "logo": "none",
        "size": "320x180",
        "background": "white",
        "layout": PAINTED,
        "headline": "HHHHHH",
        "button": "Go",
    }
    iorender.render("still", "out.apng", intro="fade", reveal=reveal, fps=30, quality=100, **job)
    frames = played("out.apng", 30)
    boxes = [box_of(frame, "headline") for frame in frames]
    first, last = next(filter(None, boxes)), boxes[-1]
    assert (boxes[0] is None) == (reveal != "none")
    assert (first.height < 0.8 * last.height) == (reveal == "rise")
    assert (first.width < 0.5 * last.width) == (reveal == "type")
    assert reveal == "none" or box_of(frames[boxes.index(first)], "button") is None


def test_a_number_leads_and_counts_up_to_its_value():
    layout = PAINTED | {"number": {"color": "blue"}}
    job = {
        "logo": "none",
        "size": "320x180",
        "background": "white",
        "layout": layout,
        "headline": "HHH",
        "reveal": "none",
    }
    iorender.render("still", "out.apng", number="10,000", intro="fade", fps=20, quality=100, **job)
    frames = played("out.apng", 20)
    widths = [box_of(frame, "artwork").width for frame in frames]
    assert widths[0] < 0.4 * widths[-1]
    assert len(set(widths)) > 4
    assert np.array_equal(frames[-1], still("still", number="10,000", **job))
    assert box_of(frames[-1], "artwork").height > 2 * box_of(frames[-1], "headline").height
    assert len(lines_of(frames[-1], "artwork")) == 1


def test_a_number_that_would_flash_as_it_counts_is_calmed():
    run(
        "still",
        "--logo",
        "none",
        "--number",
        "12,480",
        "--style",
        "poster",
        "--intro",
        "fade",
        "--size",
        "96x54",
        "-o",
        "a.gif",
    )
    run("check", "a.gif")


@pytest.mark.parametrize("style", style_names())
@pytest.mark.parametrize(
    "job", [{"scene": "apple", "size": "320x100"}, {"number": "12,480", "size": "320x50"}], ids=["scenery", "number"]
)
def test_a_low_ad_keeps_its_headline_and_button(style, job):
    words = {"headline": "New teams", "button": "Join"}
    layout = lay_out(prepare(load_preset("still"), {"logo": FINCH, "style": style, **words, **job}, draws=False).job)
    ems = {each.name: each.em for each in layout.composition.words}
    assert ems["headline"] >= 10.5
    assert ems["button"] >= 8.5


@pytest.mark.parametrize("style", style_names())
def test_a_screenshot_is_whole_and_in_its_own_colours(style):
    shot = Image.new("RGB", (400, 200), COLOURS["photo"])
    shot.paste(COLOURS["button"], (40, 20, 360, 180))
    shot.save("app.png")
    picture = still("still", logo=disc("black"), screenshot="app.png", style=style, size="640x360", headline="Hi")
    whole, inner = box_of(picture, "photo"), box_of(picture, "button")
    assert whole.width > 200
    assert whole.width / whole.height == pytest.approx(2, rel=0.04)
    assert inner.width / whole.width == pytest.approx(0.8, rel=0.04)
    assert has_colour(picture, COLOURS["photo"])


@pytest.mark.parametrize("mode", ["eightbit", "ascii", "crt"])
def test_a_mode_leaves_a_styles_page_and_words_alone(mode):
    job = {"logo": FINCH, "style": "editorial", "size": "400x226", **WORDS}
    assert np.array_equal(still("pop", mode=mode, **job)[:, :170], still("pop", **job)[:, :170])

"""Style files: a look as data, and its mistakes."""

import json
import shutil
from pathlib import Path

import fontpkg
import numpy as np
import pytest
from PIL import Image

import iorender
from iorender.config.style_files import style_names
from iorender.core.colour import Colour
from tests.layout.painted import FLAGS, PAINTED, WORDS, box_of, boxes_of
from tests.support import ROOT, has_colour, refusal, rgba, run, still, svg

SLOTS = '{slot = "artwork"}, {slot = "headline"}'
LEAST = f"format = 1\n[page]\nchildren = [{SLOTS}]\n"


def style(text=LEAST, name="look.toml", encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding=encoding, newline="")
    return name


def page_of(children, top="", page=""):
    return style(f"format = 1\n{top}\n[page]\n{page}\nchildren = [{children}]\n")


@pytest.fixture
def piece():
    logo = svg('<circle cx="20" cy="20" r="20" fill="#00f"/>')
    return {"logo": logo, "size": "400x200", "headline": "HHH HH", "layout": PAINTED}


@pytest.mark.parametrize("name", style_names())
@pytest.mark.parametrize("flags", [FLAGS, ["--caption=Hi"]], ids=["a page", "artwork alone"])
def test_a_printed_style_gives_the_same_bytes_as_its_name(name, flags, piece):
    style(run("styles", name).stdout)
    for given, output in ((name.upper(), "a.png"), ("look.toml", "b.png")):
        run("pop", "--logo", piece["logo"], *flags, "--size", "320x180", "--style", given, "-o", output)
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes()


def test_styles_are_listed_with_plain_first():
    assert run("styles").stdout.startswith("plain  ")
    assert list(json.loads(run("styles", "--json").stdout)) == style_names()
    assert 'did you mean "plain"' in refusal("styles", "plian")
    assert "-o sheet.png" in refusal("styles", "--headline", "Hi")
    assert "one PNG" in refusal("styles", "-o", "sheet.gif")


def test_a_sheet_shows_the_job_in_every_style_and_ones_own(piece):
    page_of(SLOTS, 'background = "#123456"')
    made = run("styles", "--logo", piece["logo"], "--size", "200x120", "--style", "look.toml", "-o", "s.png", "--json")
    assert json.loads(made.stdout)["styles"] == ["look.toml", *style_names()]
    assert (rgba("s.png")[..., :3] == (0x12, 0x34, 0x56)).all(axis=2).sum() > 100 * 120


def test_boxes_are_laid_out_as_in_css(piece):
    plate = '{width = "25%", fill = "#0f0", padding = "10px", children = [{slot = "artwork", grow = 1}]}'
    words = '{slot = "headline", grow = 1, align = "end", justify = "end"}'
    picture = still("still", style=page_of(f"{plate}, {words}", page='direction = "row"\npadding = "20px"'), **piece)
    rows, columns = np.nonzero((picture[..., :3] == (0, 255, 0)).all(axis=2))
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == (20, 109, 20, 179)
    boxes = boxes_of(picture)
    assert boxes["artwork"].left == pytest.approx(30, abs=2)
    assert boxes["headline"].right == pytest.approx(380, abs=1)
    assert 168 < boxes["headline"].bottom <= 180


def test_a_value_may_vary_by_shape_and_takes_the_nearest(piece):
    look = page_of(SLOTS, 'background = {strip = "#100000", square = "#002000", tower = "#000030"}')
    sizes = "728x90", "400x200", "200x200", "200x300", "100x400"
    pages = [still("still", style=look, **piece | {"size": size})[0, 0, :3].argmax() for size in sizes]
    assert pages == [0, 0, 1, 1, 2]


def test_the_first_variant_that_suits_is_used(piece):
    variant = f'[[variants]]\nwith = "button"\nshape = "wide"\nchildren = [{{slot = "button"}}, {SLOTS}]'
    look = style(LEAST + variant)
    assert "button" in boxes_of(still("still", style=look, button="Go", **piece))
    with pytest.warns(UserWarning, match="look.toml has no place for the button"):
        assert "button" not in boxes_of(still("still", style=look, button="Go", **piece | {"size": "200x200"}))


def test_roles_come_from_the_brand_and_words_stay_readable_on_them(piece):
    look = page_of(SLOTS, 'background = "brand"\n[headline]\ncolor = "brand"')
    picture = still("still", style=look, **piece | {"layout": {}, "colors": "#c2185b", "logo": "none"})
    assert tuple(picture[0, 0, :3]) == (194, 24, 91)
    pixels = np.unique(picture.reshape(-1, 4), axis=0).tolist()
    assert max(Colour(*pixel).contrast(Colour(194, 24, 91)) for pixel in pixels) >= 3


def test_a_logo_on_a_plate_is_made_to_show_on_that(piece):
    look = page_of('{fill = "night", grow = 1, children = [{slot = "artwork", grow = 1}]}, {slot = "headline"}')
    with pytest.warns(UserWarning, match="to show on"):
        picture = still("still", style=look, **piece | {"logo": svg('<rect width="40" height="20"/>')})
    assert has_colour(picture[:150], (255, 255, 255))


def test_the_users_settings_override_a_styles(piece):
    look = page_of(SLOTS, 'background = "night"\n[headline]\nfont = "Lora"\ncolor = "soft"')
    own, bare = (
        still("still", style=each, background="white", font="Nunito", **piece) for each in (look, style(name="b.toml"))
    )
    assert np.array_equal(own, bare)


def test_a_font_is_found_beside_the_style_and_both_count_in_a_batch(piece):
    style(LEAST + '[headline]\nfont = "serif.ttf"', "brand/look.toml")
    shutil.copy(fontpkg.path("Lora"), "brand/serif.ttf")
    assert box_of(still("still", style="brand/look.toml", **piece), "headline") != box_of(
        still("still", style=style(), **piece), "headline"
    )
    Path("jobs.toml").write_text(
        '[[jobs]]\npreset = "still"\nstyle = "brand/look.toml"\nheadline = "Hi"\nsize = "80x40"\noutput = "a.png"'
    )
    run("batch", "jobs.toml")
    run("batch", "jobs.toml", "--check")
    style(LEAST + '[headline]\nfont = "serif.ttf"\nweight = 400', "brand/look.toml")
    assert "its style changed" in run("batch", "jobs.toml", "--check", status=1).output


def test_an_output_never_replaces_the_style():
    assert "input" in refusal("still", "--headline", "Hi", "--style", style(name="look.json"), "-o", "look.json")


def test_a_styles_text_stays_text(piece):
    look = page_of(SLOTS, 'description = "<script>"\n[headline]\nsuffix = "<script>{0}"')
    iorender.render("still", "out.svg", style=look, duration=0.1, **piece)
    assert "script" not in Path("out.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (LEAST.replace("\n", "\r\n"), "utf-8-sig"),
        (LEAST, "utf-16"),
        (
            'FORMAT = 1\n[Page]\nChildren = [{Slot = "Artwork"}, {slot = " HEADLINE", Align-Self = "Flex-Start"}]',
            "utf-8",
        ),
    ],
    ids=["Windows", "UTF-16", "any case"],
)
def test_a_style_as_people_save_it_gives_the_same_picture(text, encoding, piece):
    assert np.array_equal(
        still("still", style=style(text, "a.toml", encoding), **piece), still("still", style=style(), **piece)
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "look.toml is not a style"),
        ('scene = "pop"\nformat = 1', "`iorender styles plain` prints one"),
        (LEAST.replace("= 1", "= 2"), "look.toml: format: this iorender reads styles of format 1, not 2"),
        (LEAST + "paddin = 3", 'look.toml: page.paddin: unknown key; did you mean "padding"?'),
        (LEAST + 'gap = "3cm"', 'page.gap: "3cm" is not a length here; give a number, alone or ending in px'),
        (LEAST + "gap = {wide = 1, tower = -1}", "page.gap: -1 is out of range"),
        (LEAST + "gap = {wied = 1}", 'page.gap: "wied" is no shape; did you mean "wide"?'),
        (LEAST + "padding = [1, 2, 3, 4, 5]", "page.padding: give one length, or two to four"),
        (LEAST + '[headline]\ncolor = "bran"', 'headline.color[1]: "bran" is not a colour role; did you mean "brand"?'),
        (LEAST + "[headline]\ngap = 3", 'headline: "gap" means nothing here; give it to a box with no slot'),
        (LEAST + '[headline]\nfont = "gone.ttf"', "look.toml: headline.font: gone.ttf does not exist"),
        (LEAST + '[headline]\nsuffix = "漢"', "look.toml: headline.suffix: "),
        (LEAST.replace('"artwork"', '"brand"'), 'page.children[1].slot: "brand" is not known; choose from artwork'),
        (LEAST.replace('"artwork"', '"headline"'), "page: has the headline twice"),
        (LEAST + '[[variants]]\nchildren = [{slot = "artwork"}]', "variants[1]: has no place for the headline"),
        (LEAST + 'shape = "wide"', "[page] is for any job"),
        (LEAST + "gap = ", "look.toml: not valid TOML"),
        (LEAST.replace(SLOTS, SLOTS + ", {}" * 500), "past the limit of 500 boxes"),
        (LEAST.replace(SLOTS, "{children = [" * 20 + SLOTS + "]}" * 20), "nested 20 deep"),
    ],
    ids=range(19),
)
def test_a_mistake_names_its_file_key_and_mend(text, said):
    assert said in refusal("still", "--headline", "Hi", "--style", style(text), "-o", "out.png")
    assert not Path("out.png").exists()


def test_a_style_that_cannot_fit_says_so_and_clips_nothing(piece):
    with pytest.warns(UserWarning, match="the style's boxes do not fit"):
        assert still("still", style=page_of(f'{{height = "900px"}}, {SLOTS}'), **piece).shape == (200, 400, 4)


def test_a_headline_does_not_squeeze_out_artwork_that_has_no_size(piece):
    plate = '{grow = 1, padding = 6, children = [{slot = "artwork", grow = 1}]}'
    look = page_of(f'{{direction = "row", children = [{plate}, {{slot = "headline", size = 40}}]}}')
    assert boxes_of(still("still", style=look, **piece))["artwork"].width > 10


def test_the_deepest_style_is_laid_out(piece):
    look = page_of('{direction = "row", children = [{children = [' * 9 + SLOTS + "]}]}" * 9)
    assert boxes_of(still("still", style=look, **piece)).keys() == {"artwork", "headline"}


def test_a_stored_style_still_opens(job):
    look = ROOT / "tests/data/stored/style-1.toml"
    Image.new("RGB", (200, 300), "teal").save("photo.png")
    assert boxes_of(still("still", style=look, size="640x360", **job | {"photo": None})).keys() == {"artwork", *WORDS}


@pytest.mark.parametrize("theme", ['" Dark "', '{wide = "dark", tall = "light"}'])
def test_a_styles_own_theme_picks_its_values_however_it_is_given(theme):
    look = page_of(SLOTS, f'theme = {theme}\nbackground = {{light = "#fff", dark = "#123"}}')
    assert still("still", style=look, headline="Hi", size="200x100")[-1, -1, :3].tolist() == [0x11, 0x22, 0x33]


@pytest.mark.parametrize(
    ("colour", "advice"),
    [
        ('{ligth = "ink", dark = "white"}', 'did you mean "light"'),
        ('{wide = "ink", tal = "white"}', 'did you mean "tall"'),
    ],
)
def test_a_misspelt_key_in_a_table_of_colours_is_named_once(colour, advice):
    message = refusal("still", "--headline", "Hi", "--style", page_of(SLOTS, f"[headline]\ncolor = {colour}"))
    assert advice in message
    assert "number" not in message

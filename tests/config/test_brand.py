import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import iorender
from iorender.artwork.text.bundled import DEFAULT, MONOSPACED
from iorender.config.preset import load_preset
from iorender.deliver.prepare import prepare
from iorender.preview.controls import require_settable
from iorender.preview.session import Session
from tests.batch.support import batch, having, manifest
from tests.support import ROOT, has_colour, refusal, rgba, run, still, svg

BRAND = """\
meta: {name: Acme, anything: [at, all]}
logo:
  images: {mark: art/icon.svg}
  small: mark
  medium: art/medium.svg
  large: {light: art/logo.svg, dark: art/dark.svg}
color:
  palette: {blue: "#1f5fff", gold: "#ffb020", white: white}
  primary: blue
  secondary: {light: "#707073", dark: "#aaa"}
typography:
  fonts:
    - {family: House, source: file, files: [{path: italic.ttf, style: italic}, {path: regular.ttf}]}
    - {family: Unused, source: google, weight: 600..900}
  base: House, sans-serif
  headings: {family: Lora, color: primary}
  monospace: Not Installed
defaults: {shiny: {theme: 3}}
"""
FILLS = {"logo": (200, 30, 30), "dark": (250, 220, 120), "icon": (30, 160, 60), "medium": (120, 0, 160)}
PAGE = {"size": "240x135", "headline": "Out now", "caption": "Today", "button": "Go"}


@pytest.fixture
def brand():
    for name, fill in FILLS.items():
        svg(f'<circle cx="20" cy="20" r="18" fill="rgb{fill}"/>', f"acme/art/{name}.svg")
    shutil.copy(MONOSPACED, "acme/regular.ttf")
    shutil.copy(DEFAULT, "acme/italic.ttf")
    Path("acme/_brand.yml").write_text(BRAND)
    return "acme/_brand.yml"


def options_of(preset="still", **settings):
    return prepare(load_preset(preset), settings).job.options


def test_a_brand_draws_what_its_settings_would(brand):
    spelt_out = {"logo": "acme/art/logo.svg", "colors": "#1f5fff,#ffb020", "font": "acme/regular.ttf"}
    expected = still("still", **PAGE, **spelt_out, layout={"headline": {"font": "Lora"}})
    assert (still("still", **PAGE, brand=brand) == expected).all()


@pytest.mark.filterwarnings("ignore:shows")
def test_a_kit_wears_the_logo_the_dark_logo_and_the_icon(brand):
    for settings, name in [({}, "logo"), ({"background": "black"}, "dark"), ({"for_": "slack-emoji"}, "icon")]:
        frame = next(iorender.frames("still", brand=brand, size="128x128", fps=1, **settings))
        assert [each for each, fill in FILLS.items() if has_colour(frame, fill)] == [name]


def test_the_preset_overrides_the_brand_and_flags_override_both(brand):
    Path("acme/job.toml").write_text('brand = "_brand.yml"\ncolors = "teal"\n[layout.headline]\nfont = "Nunito"')
    options = options_of("acme/job.toml")
    assert (options.logo, options.layout.headline.font) == (str(Path("acme/art/logo.svg")), ("Nunito",))
    assert list(map(str, options.colors)) == ["#008080"]
    assert list(map(str, options_of("acme/job.toml", colors="red").colors)) == ["#ff0000"]


def test_another_logo_or_font_takes_the_brands_others_with_it(brand):
    options = options_of(brand=brand, logo="acme/art/medium.svg", font="Nunito")
    assert (options.icon, options.logo_on_dark, options.fonts) == (None, None, {"font": ("Nunito",)})
    assert options_of(brand=brand, logo="acme/art/logo.svg").icon


def test_its_fonts_override_a_styles(brand):
    Path("look.toml").write_text(run("styles", "plain").stdout.replace("[headline]", '[headline]\nfont = "Nunito"'))
    assert (still("still", **PAGE, brand=brand, style="look.toml") == still("still", **PAGE, brand=brand)).all()


def test_headings_take_the_bold_file_of_the_base_family(brand):
    files = "[{path: italic.ttf, weight: bold}, regular.ttf]"
    Path(brand).write_text(f"typography:\n  base: A\n  fonts: [{{family: A, source: file, files: {files}}}]")
    options = options_of(brand=brand)
    assert [Path(stack[0]).name for stack in (options.font, options.layout.headline.font)] == [
        "regular.ttf",
        "italic.ttf",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("color:\n  primary: #1f5fff", "color.primary: is empty, as # starts a comment"),
        ("color: {palette: {blue: navy}, primary: bleu}", 'color.primary: "bleu" is not a colour; did you mean "blue"'),
        ("colour: {primary: red}", 'colour: unknown key; did you mean "color"'),
        ("logo: {lage: a.svg}", 'logo.lage: unknown key; did you mean "large"'),
        ("logo: {large: 3}", "logo.large: is not a picture"),
        ("logo: {large: {light: gone.svg}}", "logo.large.light: gone.svg does not exist"),
        ("logo: https://example.com/a.svg", "logo: https://example.com/a.svg is an address, and nothing is fetched"),
        ("typography: {headings: No Such}", 'typography.headings: "No Such" is neither a file nor an installed'),
        ("logo:\n\tlarge: a.svg", "at line 2"),
        ("logo: &a [*a]", "past the limit"),
        ('logo = "a.svg"', "is not a brand file"),
    ],
)
def test_a_mistake_names_its_key(text, words):
    Path("b.yml").write_text(text)
    assert words in refusal("still", "--brand", "b.yml", "-o", "out.png")
    assert not Path("out.png").exists()


def test_what_is_overridden_need_not_be_there():
    Path("b.yml").write_text("logo: https://example.com/a.svg\ntypography: {base: No Such, headings: Nor This}")
    assert options_of(brand="b.yml", logo="none", font="Lora").fonts == {"font": ("Lora",)}


@pytest.mark.parametrize("name", ["logo", "medium"])
def test_no_output_replaces_a_file_that_it_names(brand, name):
    before = Path(file := f"acme/art/{name}.svg").read_bytes()
    assert "input" in refusal("still", "--brand", brand, "-o", file)
    assert Path(file).read_bytes() == before


def test_it_and_its_files_count_in_a_batchs_records(brand):
    manifest(f'preset = "still"\nbrand = "{brand}"\nsize = "32x32"\noutput = "a.png"')
    assert having("rendered", batch())
    Path(brand).write_bytes(BRAND.replace("\n", "\r\n").encode())
    assert not having("rendered", batch())
    svg('<rect width="30" height="30" fill="teal"/>', "acme/art/logo.svg")
    assert "logo changed" in run("batch", "assets.toml", "--check", status=1).stderr
    Path(brand).write_text(BRAND.replace("Acme", "Acme Ltd"))
    assert "brand and logo changed" in run("batch", "assets.toml", "--check", status=1).stderr


def test_a_matrix_of_brands_takes_files_or_mere_names(brand):
    job = 'preset = "still"\nsize = "32x32"\noutput = "{}.png"\n{}\n[jobs.matrix]\nbrand = ["{}"]\n'
    manifest(job.format("file", "", brand) + "[[jobs]]\n" + job.format("name", 'logo = "{brand}/art/icon.svg"', "acme"))
    batch()
    assert has_colour(rgba("dist/file.png"), FILLS["logo"])
    assert has_colour(rgba("dist/name.png"), FILLS["icon"])


def test_the_preview_follows_a_presets_brand_and_its_page_cannot_name_one(brand):
    Path("job.toml").write_text(f'scene = "still"\nsize = "64x64"\nbrand = "{brand}"')
    session = Session("job.toml")
    Path(brand).write_text("logo: art/medium.svg")
    assert session.follow_disk()
    assert has_colour(session.compositor.picture(0).full(), FILLS["medium"])
    with pytest.raises(iorender.IorenderError, match="cannot be named from the page"):
        require_settable("brand", "_brand.yml")


def test_its_library_is_imported_only_when_it_is_used():
    script = "import sys, iorender.deliver.prepare, iorender.cli.render; assert 'brand_yml' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)

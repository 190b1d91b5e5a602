import base64
import gzip
import io
import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms, ImageDraw, ImageFilter

from tests.support import INPUTS, PAPER, has_colour, ink, ink_box, refusal, still, svg

DISC = '<circle cx="20" cy="20" r="18" {}/>'


def middle(logo, **settings):
    return still(logo=logo, size="200x200", **settings)[100, 100, :3].astype(int)


@pytest.mark.parametrize(
    ("name", "colour", "within"),
    [
        ("display-p3.svg", (255, 90, 31), 3),
        ("css-variable.svg", (10, 132, 255), 0),
        ("oklch.svg", (255, 0, 0), 3),
        ("a4-page.svg", (17, 168, 96), 0),
        ("no-viewbox.svg", (123, 63, 228), 0),
        ("entities.svg", (228, 0, 124), 0),
        ("utf16.svg", (0, 163, 163), 0),
        ("latin1.svg", (0, 163, 163), 0),
    ],
)
def test_awkward_svgs_come_out_in_their_colour_large_centred_and_sharp(name, colour, within):
    picture = still(logo=INPUTS / name)
    left, top, right, bottom = ink_box(picture)
    solid = np.abs(picture[..., :3].astype(int) - colour).max(axis=2) <= within
    assert abs(left + right - 960) <= 3
    assert abs(top + bottom - 540) <= 3
    assert bottom - top > 270
    assert solid.sum() > 0.975 * ink(picture).sum()


@pytest.mark.parametrize(
    "body",
    [
        "<style>:root{--a:#123456;--b:var(--a)} circle{fill:var(--b)}</style>" + DISC.format(""),
        '<style>.x{--c:red}.y{--c:#123456}circle{fill:var(--c)}</style><g class="y">' + DISC.format("") + "</g>",
        "<style>circle{fill:#123456}@media (prefers-color-scheme: dark){circle{fill:red}}</style>" + DISC.format(""),
        "<style>@media screen{circle:not(.z){fill:#123456!important}}</style>" + DISC.format('style="fill:red"'),
        DISC.format('fill="rgb(18 52 86)"'),
        DISC.format('style="FILL: light-dark(#123456, red)"'),
        DISC.format('fill="#123456" style="fill:nonsense"'),
        '<linearGradient id="g"><stop stop-color="var(--s, rgb(18,52,86))"/></linearGradient>'
        + DISC.format('fill="url(#g)"'),
        '<rect width="100%" height="100%" fill="#123456"/>',
        '<text display="none" font-family="Gone">hidden</text>' + DISC.format('fill="#123456"'),
    ],
)
def test_modern_css_is_not_painted_black(body):
    assert middle(svg(body)).tolist() == [18, 52, 86]


def test_markup_from_a_web_page_a_zipped_file_and_a_wrong_name_all_work():
    markup = '\n <svg><defs><circle id="a" cx="20" cy="20" r="18" fill="teal"/></defs><use xlink:href="#a"/></svg>'
    Path("a.svg").write_text(markup)
    Path("b.svgz").write_bytes(gzip.compress(markup.encode()))
    Image.new("RGB", (9, 9), "teal").save("c.svg", "WEBP", lossless=True)
    assert [middle(name).tolist() for name in ("a.svg", "b.svgz", "c.svg")] == [[0, 128, 128]] * 3


def test_masks_and_filters_are_drawn():
    body = (
        '<mask id="m"><rect width="40" height="40" fill="#fff"/><circle cx="20" cy="20" r="8"/></mask>'
        '<filter id="f"><feColorMatrix values="0 0 0 0 0  0 0 0 0 0  0 0 0 0 1  0 0 0 1 0"/></filter>'
    )
    picture = still(logo=svg(body + DISC.format('fill="red" mask="url(#m)" filter="url(#f)"')))
    assert tuple(picture[270, 480, :3]) == PAPER
    assert has_colour(picture, (0, 0, 255))


def test_current_colour_follows_colors_or_the_background():
    logo = INPUTS / "current-color.svg"
    assert has_colour(still(logo=logo, colors="#ff5a1f,blue"), (255, 90, 31))
    for background in (None, "black"):
        assert ink(still(logo=logo, background=background), 150).mean() > 0.03


def test_a_white_logo_gets_a_dark_background_unless_one_is_given():
    assert still(logo=INPUTS / "white.svg")[0, 0, :3].max() < 60
    assert tuple(still(logo=INPUTS / "white.svg", background="red")[0, 0]) == (255, 0, 0, 255)


@pytest.mark.parametrize("name", ["rotated.jpg", "cmyk.jpg"])
@pytest.mark.parametrize("background", [None, "#102040"])
def test_a_jpeg_is_an_upright_red_triangle_with_no_box(name, background):
    picture = still(logo=INPUTS / name, background=background)
    left, top, right, bottom = ink_box(picture)
    widths = ink(picture, 6).sum(axis=1)
    assert widths[top + 10] < widths[bottom - 10] / 5
    assert ink(picture, 6).sum() < 0.6 * (right - left) * (bottom - top)
    assert picture[330, 480, 0] > 180 > 80 > picture[330, 480, 1]


def test_a_plain_backdrop_becomes_the_canvas_and_a_tile_stays_a_tile():
    image = Image.new("RGB", (200, 200), "#ffcc00")
    ImageDraw.Draw(image).ellipse((50, 50, 150, 150), "navy")
    ImageDraw.Draw(image).rectangle((160, 50, 180, 150), "#ffd814")
    image.save("backdrop.png")
    picture = still(logo="backdrop.png")
    assert tuple(picture[0, 0, :3]) == (255, 204, 0)
    assert has_colour(picture, (255, 216, 20))
    Image.linear_gradient("L").save("photo.png")
    for tile in ("photo.png", svg('<rect width="40" height="40" fill="#fc0"/>' + DISC.format('fill="navy"'))):
        picture = still(logo=tile, background="red")
        left, top, right, bottom = ink_box(picture)
        assert ink(picture)[top + 2 : bottom - 2, left + 2 : right - 2].all()


def test_sixteen_bit_grey_palettes_and_profiles_are_read_as_a_browser_does():
    Image.fromarray(np.full((9, 9), 0x4000, np.uint16)).save("deep.png")
    Image.new("RGB", (9, 9), (200, 30, 90)).quantize().save("indexed.png")
    Image.new("RGB", (9, 9), (200, 30, 90)).save(
        "tagged.png", icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    )
    assert middle("deep.png").tolist() == [64] * 3
    assert middle("indexed.png").tolist() == middle("tagged.png").tolist() == [200, 30, 90]


def test_live_text_needs_its_font():
    import fontpkg_jetbrains_mono

    message = refusal("tap", "--logo", INPUTS / "live-text.svg")
    assert '"House Grotesk"' in message
    assert "--font" in message
    font = next((fontpkg_jetbrains_mono.ROOT / "files").glob("JetBrainsMono[[]*"))
    assert ink(still(logo=INPUTS / "live-text.svg", font=font)).mean() > 0.03
    assert ink(still(logo=svg('<text y="30" font-family="sans-serif" font-size="20">Hi</text>'))).mean() > 0.02


def test_images_are_read_only_from_the_svgs_own_folder():
    Path("art/img").mkdir(parents=True)
    for name in ("secret.png", "art/img/my logo.png"):
        Image.new("RGB", (9, 9), "teal").save(name)
    Path("art/link.png").symlink_to(Path("secret.png").resolve())
    inner = base64.b64encode(
        Path(svg('<image href="../secret.png" width="9" height="9"/>', "inner.svg")).read_bytes()
    ).decode()

    def linking(link):
        return svg(f'<image href="{link}" width="40" height="40"/>', "art/logo.svg")

    assert middle(linking("img/my%20logo.png")).tolist() == [0, 128, 128]
    for link in (
        "../secret.png",
        Path("secret.png").resolve(),
        Path("secret.png").resolve().as_uri(),
        "link.png",
        "http://localhost/a.png",
    ):
        assert str(link) in refusal("tap", "--logo", linking(link))
    assert "secret.png" in refusal("tap", "--logo", linking(f"data:image/svg+xml;base64,{inner}"))
    assert "500x500_source.png" in refusal("tap", "--logo", INPUTS / "linked-image.svg")


def huge_png():
    png = io.BytesIO()
    Image.new("1", (8, 8)).save(png, "PNG")
    header = b"IHDR" + struct.pack(">II", 11_000, 10_000) + png.getvalue()[24:29]
    return png.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + png.getvalue()[33:]


LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
BROKEN = {
    "empty": (b"", "not an SVG"),
    "pdf": (b"%PDF-1.7", "PDF"),
    "cut short": (b'<svg><path d="M0 0', "line 1"),
    "blank": (b"<svg/>", "draws nothing"),
    "laughs": (f'<!DOCTYPE svg [<!ENTITY e0 "ha">{LAUGHS}]><svg id="&e9;"/>'.encode(), "20 MB"),
    "outside entity": (b'<!DOCTYPE svg [<!ENTITY x SYSTEM "other.txt">]><svg>&x;</svg>', "other.txt"),
    "zip bomb": (gzip.compress(b"<svg>" + b" " * 21_000_000), "20 MB"),
    "deep": (b"<svg>" + b"<g>" * 5000 + b"</g>" * 5000 + b"</svg>", "too deeply"),
    "outside part": (b'<svg><use href="other.svg#a"/></svg>', "other.svg#a"),
    "unset variable": (b'<svg><circle r="9" fill="var(--brand)"/></svg>', "--brand"),
    "bad embedded image": (b'<svg><image href="data:image/png;base64,iVBORw0KGgo="/></svg>', "image inside"),
    "html": (b"<svg><foreignObject><p>Acme</p></foreignObject></svg>", "foreignObject"),
    "huge": (huge_png(), "100 megapixels"),
    "half a jpeg": ((INPUTS / "rotated.jpg").read_bytes()[:2000], "damaged"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_broken_and_oversized_files_are_refused_by_cause(name):
    Path("logo.svg").write_bytes(BROKEN[name][0])
    message = refusal("tap", "--logo", "logo.svg")
    assert "logo.svg" in message
    assert BROKEN[name][1] in message


@pytest.mark.parametrize(
    ("css", "plain"),
    [
        (
            '<symbol id="s"><circle cx="9" cy="9" r="9" fill="var(--c)"/></symbol>'
            '<use href="#s" style="--c:orange"/><use href="#s" x="20" style="--c:teal"/>',
            '<circle cx="9" cy="9" r="9" fill="orange"/><circle cx="29" cy="9" r="9" fill="teal"/>',
        ),
        (
            '<rect width="9" height="9"/>'
            '<rect width="9" height="9" style="transform:translateX(20px) rotate(.125turn)"/>',
            '<rect width="9" height="9"/><rect width="9" height="9" transform="translate(20 0) rotate(45)"/>',
        ),
        ('<style>circle{r:9px}</style><circle cx="20" cy="20"/>', '<circle cx="20" cy="20" r="9"/>'),
        (
            '<circle cx="15" cy="15" r="9" style="filter:drop-shadow(5px 5px 0 oklch(62.8% .2577 29.23))"/>',
            '<circle cx="15" cy="15" r="9" style="filter:drop-shadow(5px 5px 0 #ff0000)"/>',
        ),
    ],
)
def test_css_draws_what_its_plain_equivalent_does(css, plain):
    first, second = (still(logo=svg(body), size="200x200").astype(int) for body in (css, plain))
    assert np.abs(first - second).mean() < 0.02


def test_css_that_cannot_be_drawn_is_refused():
    assert "clip-path" in refusal("tap", "--logo", svg(DISC.format('style="clip-path:circle(40%)"')))


def test_an_app_icon_keeps_its_tile_where_its_mark_alone_would_vanish():
    image = Image.new("RGB", (200, 200), "#e01020")
    ImageDraw.Draw(image).ellipse((50, 50, 150, 150), "white")
    image.save("icon.png")
    for settings in ({"background": "transparent"}, {"background": "white"}):
        assert has_colour(still(logo="icon.png", **settings), (224, 16, 32))
    assert has_colour(still("apple", sprite="icon.png"), (224, 16, 32))


def test_tight_crops_shadows_and_badges_lift_cleanly():
    letters = Image.new("RGB", (300, 100), "black")
    for left in (50, 175):
        ImageDraw.Draw(letters).rectangle((left, 0, left + 75, 70), "white")
    ImageDraw.Draw(letters).rectangle((280, 40, 300, 100), "white")
    letters.save("tight.png")
    assert not has_colour(still(logo="tight.png", background="orange"), (255, 255, 255), within=40)

    badge = Image.new("RGB", (300, 300), "white")
    ImageDraw.Draw(badge).ellipse((70, 80, 250, 260), "#999")
    badge = badge.filter(ImageFilter.GaussianBlur(12))
    ImageDraw.Draw(badge).ellipse((50, 50, 230, 230), "#1050c0")
    ImageDraw.Draw(badge).line([(100, 100), (100, 180), (180, 180)], "white", 20)
    badge.save("badge.jpg", quality=85)
    picture = still(logo="badge.jpg", background="black")
    pale = picture[..., :3].min(axis=2) > 110
    assert cv2.connectedComponents(pale.astype(np.uint8))[0] == 2


def test_the_background_suits_sprites_and_words_too():
    assert still("apple", sprite=INPUTS / "white.svg")[0, 0, :3].max() < 60
    for settings in ({"colors": "white,black"}, {"colors": "#102040", "logo": INPUTS / "white.svg"}):
        assert 100 < still(text="Hi", **settings)[0, 0, 1] < 160

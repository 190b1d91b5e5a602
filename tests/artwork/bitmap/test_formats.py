"""HEIC, AVIF, TIFF and ICO, and JPEGs that stop early."""

import io
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms

from tests.support import INPUTS, has_colour, refusal, still

ORANGE, BLUE = (200, 100, 50), (40, 60, 200)
ORANGE_FROM_P3 = (215, 93, 31)


def quartered(mode="RGB"):
    """Orange, with a blue top left quarter."""
    image = Image.new("RGB", (96, 64), ORANGE)
    image.paste(BLUE, (0, 0, 48, 32))
    return image.convert(mode)


def encoded(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def shown(data):
    """The picture's quarters in reading order, as a background shows them."""
    Path("picture.bin").write_bytes(data)
    picture = still("still", text=".", background="picture.bin", size="64x64", layout={"shade": 0})
    return picture[[4, 4, -4, -4], [4, -4, 4, -4], :3].astype(int)


def near(colours, within=4):
    return pytest.approx(np.array(colours), abs=within)


@pytest.mark.parametrize("key", ["logo", "sprite", "particles", "photo", "background"])
@pytest.mark.parametrize("format", ["HEIC", "AVIF", "TIFF", "ICO", "PDF"])
def test_every_format_is_taken_wherever_a_picture_is(key, format):
    heic = (INPUTS / "turned-p3.heic").read_bytes()
    Path("picture.bin").write_bytes(heic if format == "HEIC" else encoded(quartered(), format))
    picture = still("apple" if key == "sprite" else "still", text="A", size="240x240", **{key: "picture.bin"})
    assert has_colour(picture, ORANGE_FROM_P3 if format == "HEIC" else ORANGE, within=8)


@pytest.mark.parametrize(("format", "options"), [("AVIF", {}), ("TIFF", {}), ("TIFF", {"compression": "tiff_lzw"})])
def test_a_turned_picture_is_set_upright_once(format, options):
    exif = Image.Exif()
    exif[274] = 6
    assert shown(encoded(quartered(), format, exif=exif, **options)) == near([ORANGE, BLUE, ORANGE, ORANGE])


def test_a_heic_is_upright_and_in_srgb():
    left, right, *_ = shown((INPUTS / "turned-p3.heic").read_bytes())
    assert left == near(ORANGE_FROM_P3)
    assert right[2] > 200


def test_a_ten_bit_heic_keeps_its_colour_and_transparency():
    picture = still("still", logo=INPUTS / "ten-bit-alpha.heic", background="white", size="64x64")
    assert picture[32, 32, :3] == near((228, 87, 46))
    assert not has_colour(picture, (0, 0, 0), within=40)


def test_an_avif_in_display_p3_is_converted():
    data = encoded(quartered(), "AVIF")
    at = data.index(b"colrnclx") + 8
    assert shown(data[:at] + b"\0\x0c" + data[at + 2 :])[3] == near(ORANGE_FROM_P3)


@pytest.mark.parametrize("mode", ["CMYK", "P", "LAB", "RGBA"])
def test_a_tiff_is_read_in_any_colour_model(mode):
    image = quartered().quantize() if mode == "P" else quartered(mode)
    assert shown(encoded(image, "TIFF")) == near([BLUE, ORANGE, ORANGE, ORANGE], 8 if mode == "LAB" else 0)


def test_a_tiffs_profile_counts():
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    red, blue = profile.index(b"rXYZ"), profile.index(b"bXYZ")
    profile[red], profile[blue] = profile[blue], profile[red]
    assert shown(encoded(quartered(), "TIFF", icc_profile=bytes(profile)))[3] == near(ORANGE[::-1])


@pytest.mark.parametrize("order", ["<", ">"])
def test_sixteen_bit_grey_is_scaled(order):
    assert shown(encoded(Image.fromarray(np.full((9, 9), 0x4000, f"{order}u2")), "TIFF"))[0] == near([64] * 3, 0)


@pytest.mark.parametrize("format", ["TIFF", "AVIF"])
def test_the_first_of_several_pages_is_used(format):
    pages = encoded(quartered(), format, save_all=True, append_images=[Image.new("RGB", (96, 64))])
    assert shown(pages)[0] == near(BLUE)


def test_an_icons_largest_entry_is_used():
    large, small = Image.new("RGB", (256, 256), BLUE), Image.new("RGB", (16, 16), ORANGE)
    assert shown(encoded(large, "ICO", sizes=[(16, 16), (256, 256)], append_images=[small]))[0] == near(BLUE, 0)


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_may_lack_its_end_marker_but_not_its_data(options):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (64, 64, 3), np.uint8))
    data = encoded(noise, "JPEG", **options)
    assert (shown(data[:-2]) == shown(data)).all()
    Path("cut.jpg").write_bytes(data[:-200])
    assert "cut.jpg is damaged" in refusal("still", "--photo", "cut.jpg")


def huge_tiff():
    data = encoded(quartered(), "TIFF")
    for tag, side in ((256, 96), (257, 64)):
        data = data.replace(struct.pack("<HHII", tag, 4, 1, side), struct.pack("<HHII", tag, 4, 1, 11_000))
    return data


UNUSABLE = {
    "half a HEIC": ((INPUTS / "photo.heic").read_bytes()[:900], "damaged"),
    "a HEIC's first bytes": ((INPUTS / "photo.heic").read_bytes()[:40], "damaged"),
    "half an AVIF": (encoded(quartered(), "AVIF")[:-30], "damaged"),
    "half a TIFF": (encoded(quartered(), "TIFF")[:900], "damaged"),
    "half an ICO": (encoded(quartered(), "ICO")[:-60], "damaged"),
    "huge": (huge_tiff(), "100 megapixels"),
    "floats": (encoded(quartered("F"), "TIFF"), "32-bit"),
    "raw": (encoded(quartered(), "TIFF", tiffinfo={254: 1}), "raw file"),
    "EPS": (b"%!PS-Adobe-3.0 EPSF-3.0", "an EPS file; export it as"),
    "EPS with a preview": (b"\xc5\xd0\xd3\xc6" + bytes(30), "an EPS file; export it as"),
    "unknown": (b"BM" + bytes(60), "HEIC"),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_file_is_refused_by_cause(name):
    Path("picture.bin").write_bytes(UNUSABLE[name][0])
    message = refusal("still", "--logo", "picture.bin")
    assert "picture.bin" in message
    assert UNUSABLE[name][1] in message

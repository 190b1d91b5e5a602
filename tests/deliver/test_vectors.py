"""Vector files as they are delivered: refusals, limits, targets, kits, batches and check."""

import gzip
import json
import random
import re
import zipfile
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import iorender
from tests import players
from tests.support import WORDMARK, listing, refusal, run, svg

SMALL = "--size", "96x64", "--duration", 1


def picture():
    image = Image.new("RGBA", (60, 60))
    image.paste("teal", (10, 10, 50, 50))
    image.save("logo.png")
    return "logo.png"


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (["melt"], "melt"),
        (["tap", "--mode", "eightbit"], "eightbit"),
        (["still", "--intro", "dissolve"], "dissolve"),
        (["render", "easter-egg", "--size", "96x64"], "ascii"),
    ],
)
def test_what_makes_pixels_is_refused_by_name(words, name):
    assert f"{name} makes pixels, which .svg cannot hold; write .webp" in refusal(*words, "-o", "a.svg")
    assert not listing()


@pytest.mark.parametrize("scene", ["pop", "tap"])
def test_a_picture_is_refused_only_as_a_sticker(scene):
    assert "as logo.png is not an SVG" in run(scene, "--logo", picture(), *SMALL, "-o", "a.lottie").stderr
    assert ".tgs takes no images" in refusal(scene, "--logo", picture(), "-o", "a.tgs")
    assert listing() == ["a.lottie", "logo.png"]


def test_only_the_ink_that_a_filter_touches_is_an_image():
    blurred = '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter><circle cx="9" cy="9" r="8" filter="url(#f)"/>'
    logo = svg(blurred + '<rect x="26" width="14" height="18" fill="#c04"/>')
    assert "has a filter" in run("tap", "--logo", logo, *SMALL, "-o", "a.svg").stderr
    assert 'fill="#cc0044"' in Path("a.svg").read_text()


def test_a_reversed_grey_gradient_stays_a_gradient():
    stops = '<linearGradient id="g"><stop stop-color="#000"/><stop offset="1" stop-color="#333"/></linearGradient>'
    logo = svg(f'{stops}<path d="M0 0h8v32h32v8H0z" fill="url(#g)"/>')
    notes = run("still", "--logo", logo, "--background", "#111", *SMALL, "-o", "a.svg").stderr
    assert "reversed" in notes
    assert "holds an image" not in notes
    colours = re.findall(r'stop-color="#(..)', Path("a.svg").read_text())
    assert len(set(colours)) == 2
    assert min(colours) > "e0"


def test_a_budget_stores_a_picture_smaller():
    words = "still", "--logo", picture(), "--size", "200x200", "--duration", 1
    Image.frombytes("RGBA", (60, 60), random.Random(0).randbytes(4 * 60 * 60)).save("logo.png")
    run(*words, "-o", "a.svg")
    budget = Path("a.svg").stat().st_size // 3
    run(*words, "--max-size", budget, "-o", "b.svg")
    assert 0.8 * budget <= Path("b.svg").stat().st_size <= budget


def test_a_long_one_is_refused():
    assert "limit of 60 s" in refusal("still", "--duration", 61, "--size", "96x64", "-o", "a.svg")


def test_an_svg_holds_no_script_or_outside_reference_whatever_the_logo_did():
    Image.new("RGB", (4, 4), "red").save("linked.png")
    body = """<script>alert(1)</script><a href="https://example.com/"><circle cx="9" cy="9" r="9" onclick="x()"/></a>"""
    for more in ("", '<image href="linked.png" x="20" y="20" width="20" height="20"/>'):
        run("pop", "--logo", svg(body + more), *SMALL, "-o", "a.svg")
        text = Path("a.svg").read_text().replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"script|onclick|https?:|linked", re.sub(r"base64,[^\"]*", "", text))
        links = [element.get("href", "#") for element in ElementTree.parse("a.svg").iter()]
        assert all(link.startswith(("#", "data:image/")) for link in links)


@pytest.mark.filterwarnings("ignore:.*laid out at 512x512")
def test_the_three_lotties_hold_one_animation_and_repeat_exactly():
    names = ["a.lottie.json", "a.lottie", "a.svg", "a.tgs"]
    first = iorender.render("pop", names, size="96x64", duration=1)["outputs"]
    again = iorender.render("pop", [f"other/B{name[1:].upper()}" for name in names], size="96x64", duration=1)[
        "outputs"
    ]
    assert [each["sha256"] for each in first] == [each["sha256"] for each in again]
    assert [each["format"] for each in first] == ["lottie.json", "lottie", "svg", "tgs"]
    with zipfile.ZipFile("a.lottie") as archive:
        [listed] = json.loads(archive.read("manifest.json"))["animations"]
        assert archive.read(f"a/{listed['id']}.json") == Path("a.lottie.json").read_bytes()
    iorender.render("pop", "a.json", size="96x64", duration=1)
    assert "ticks" in json.loads(Path("a.json").read_text())


def test_a_sticker_meets_telegrams_limits_unasked():
    run("tumble", "--text", "Hi", "--duration", 5, "-o", "a.tgs")
    text = gzip.decompress(Path("a.tgs").read_bytes()).decode()
    sticker = json.loads(text)
    assert [sticker[key] for key in ("tgs", "w", "h", "fr", "op")] == [1, 512, 512, 60, 180]
    assert not re.search(r'masksProperties|"ty":(1|2|5|"mm"|"gs"|"rp"|"sr")[,}]', text)
    assert "512x512" in refusal("pop", "--size", "512x256", "-o", "b.tgs")


@pytest.mark.parametrize(
    "words",
    [
        ["still", "--particles", "confetti", "--set", "particle_count=20"],
        ["still", "--particles", "logo.svg", "--set", "particle_count=6"],
        ["still", "--text", "Hi", "--intro", "tumble", "--outro", "tumble"],
        ["apple", "--logo", "logo.svg"],
    ],
    ids=["confetti", "pictures", "intro-and-outro", "apple"],
)
def test_nothing_leaves_a_stickers_canvas(words):
    svg('<rect width="40" height="30" fill="#c04"/>')
    run(*words, "--duration", 1, "-o", "a.tgs")
    # On a larger canvas, what lay outside would show.
    sticker = json.loads(gzip.decompress(Path("a.tgs").read_bytes()))
    place = {"p": {"a": 0, "k": [256, 256]}}
    inner = {"ddd": 0, "ty": 3, "ind": 9999, "ip": 0, "op": 999, "st": 0, "ks": place}
    for layer in sticker["layers"]:
        layer.setdefault("parent", 9999)
    sticker |= {"w": 1024, "h": 1024, "layers": [*sticker["layers"], inner]}
    shown = players.in_rlottie(json.dumps(sticker), (512, 512), range(0, sticker["op"], 3))
    inked = np.max([frame[..., 3] for frame in shown], axis=0) > 0
    assert inked.sum() == inked[128:384, 128:384].sum() > 0


@pytest.mark.parametrize("scene", ["still", "tap", "pop", "spin", "shine", "draw", "tumble"])
def test_hidden_shapes_are_left_out(scene):
    hidden = '<path fill="#00c853" d="M6 6h4v12H6zM50 6h9v9h-9z"/><path fill="#fff" d="M12 8h5v9h-5z"/>'
    covers = '<path d="M0 0h8v30H0z" fill="#e11d48"/><path d="M8 0h32v30H8z" fill="#e11d48"/>'
    run(scene, "--logo", svg(f'{hidden}{covers}<circle cx="28" cy="15" r="1" fill="#00f"/>'), *SMALL, "-o", "a.svg")
    text = Path("a.svg").read_text()
    assert 'fill="#0000ff"' in text
    assert "#00c853" not in text
    assert scene in ("shine", "draw") or 'fill="#ffffff"' not in text


@pytest.mark.parametrize("fps", [10, 60])
def test_flashing_is_screened_at_the_rate_that_players_show(fps):
    class Strobe(iorender.Scene):
        def __init__(self, stage, options):
            self.seconds, self.figure = Fraction(1), iorender.place_figure(stage)

        def simulate(self):
            return (np.array([tick % 2.0]) for tick in range(61))

        def draw(self, state):
            return [iorender.Group([self.figure.node], opacity=1 - state[0], id="artwork")]

    logo = svg('<rect width="40" height="40"/>')
    with pytest.warns(UserWarning, match="it flashes.*use smaller artwork or less contrast"):
        iorender.render(Strobe, "a.svg", logo=logo, size="64x64", fps=fps)


def test_a_budget_loosens_the_keyframes_or_writes_nothing():
    words = "tap", "--text", "Boa", "--size", "200x100", "--duration", 1
    run(*words, "-o", "a.svg", "--poster", "a.png")
    whole = Path("a.svg").stat().st_size
    assert "lowered quality" in run(*words, "--max-size", whole * 2 // 3, "-o", "b.svg").stderr
    assert whole / 3 < Path("b.svg").stat().st_size <= whole * 2 // 3
    assert "nothing fits" in run(*words, "--max-size", "1KB", "-o", "c.svg", status=1).stderr
    assert listing() == ["a.png", "a.svg", "b.svg"]


def test_web_is_svg_where_it_can_be_and_else_webp():
    run("pop", *SMALL, "--for", "web")
    run("melt", *SMALL, "--fps", 10, "--for", "web")
    run("tap", "--logo", picture(), *SMALL, "--fps", 10, "--for", "web")
    assert listing() == ["logo.png", "melt-web.webp", "pop-web.svg", "tap-web.svg"]
    assert Image.open("melt-web.webp").convert("RGBA").getpixel((0, 0))[3] == 0
    assert "#f9f9f9" not in Path("pop-web.svg").read_text()


def test_a_kit_and_a_batch_take_them():
    run("pop", *SMALL, "--for", "web,readme", "-o", "kit/")
    assert '<img src="web.svg"' in Path("kit/index.html").read_text()
    assert Path("kit/web-poster.png").exists()
    job = 'preset = "pop"\nsize = "96x64"\nduration = 1\noutput = ["a.svg", "a.lottie.json"]'
    Path("m.toml").write_text(f'out = "made"\n[[jobs]]\n{job}\n')
    run("batch", "m.toml")
    run("pop", *SMALL, "-o", "a.svg", "-o", "a.lottie.json")
    assert all(Path("made", name).read_bytes() == Path(name).read_bytes() for name in ("a.svg", "a.lottie.json"))


def test_check_plays_lottie_and_holds_it_to_a_target():
    run("pop", "--logo", WORDMARK, *SMALL, "-o", "a.lottie", "-o", "a.lottie.json", "-o", "a.svg")
    for name in ("a.lottie", "a.lottie.json"):
        report = json.loads(run("check", name, "--json").stdout)
        assert (report["width"], report["frames"], report["transparent"]) == (96, 60, False)
        assert report["seam"]["largest_step"] > 0.1
    run("pop", "--logo", picture(), *SMALL, "-o", "b.lottie.json")
    Path("b.tgs").write_bytes(gzip.compress(Path("b.lottie.json").read_bytes()))
    faults = run("check", "b.tgs", "--for", "telegram-sticker", status=1).stdout
    assert "96x64 is not a size" in faults
    assert re.search(r"it holds \d images?, but telegram-sticker takes none", faults)
    assert "only a browser can play" in refusal("check", "a.svg")


def test_check_finds_flashing_in_a_lottie():
    run("still", "--background", "black", *SMALL, "-o", "a.lottie.json")
    animation = json.loads(Path("a.lottie.json").read_text())
    strobe = [{"t": frame, "s": [100 * (frame // 4 % 2)], "h": 1} for frame in range(0, 60, 4)]
    animation["layers"][-1]["ks"]["o"] = {"a": 1, "k": strobe}
    Path("a.lottie.json").write_text(json.dumps(animation))
    assert "FAILED    flashing" in run("check", "a.lottie.json", status=1).stdout


@pytest.mark.parametrize(
    "data", [b"{}", b'{"w": 1', b"\x1f\x8b\x08 no", b"PK\x03\x04", b'{"w":9,"h":9,"fr":0,"ip":0,"op":1,"layers":[]}']
)
def test_check_refuses_a_broken_lottie(data):
    Path("a.tgs").write_bytes(data)
    assert "a.tgs is " in refusal("check", "a.tgs")

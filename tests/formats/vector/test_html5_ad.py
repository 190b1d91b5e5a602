import json
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from iorender.deliver.targets import find_target
from tests.players import FAITHFUL, in_chromium, screenshot, stray
from tests.support import WORDMARK, listing, refusal, rgba, run

WORDS = ("--logo", WORDMARK, "--headline", 'A <b> & "more"', "--button", "Start now", "--fps", 10)
STORY = """logo = {logo!r}
style = "poster"
fps = 5
shots = [{{ headline = "Less email", duration = {seconds} }}, {{ scene = "pop", button = "Start now" }}]
"""


def checked(path="ad.zip", *more):
    return json.loads(run("check", path, "--json", *more).stdout)


def unzipped(path="ad.zip"):
    zipfile.ZipFile(path).extractall("ad")
    return Path("ad").absolute()


@pytest.mark.own_window
def test_it_shows_in_a_sandboxed_frame_and_a_click_opens_its_link_which_stays_text(page):
    link = 'http://127.0.0.1/sale?a=1&b="</script><script>window.ran=1</script>\\'
    run("still", *WORDS, "--size", "320x100", "--duration", 0.2, "--link", link, "-o", "ad.zip", "--poster", "ad.png")
    folder, asked = unzipped(), []
    assert listing(folder) == ["ad.svg", "index.html"]
    frame = '<body style="margin:0;line-height:0"><iframe src="ad/index.html" width="320" height="100" frameborder="0"'
    Path("host.html").write_text(f'{frame} sandbox="allow-scripts allow-popups"></iframe>')
    page.context.route(re.compile("/sale"), lambda route: (asked.append(route.request.url), route.fulfill(body="")))
    page.context.route("**/site/**", lambda route: route.fulfill(path=route.request.url.partition("/site/")[2]))
    page.set_viewport_size({"width": 320, "height": 100})
    page.goto("http://127.0.0.1/site/host.html")
    ad = page.frames[1]
    assert ad.evaluate("[clickTag, window.ran, document.images[0].alt]") == [link, None, 'A <b> & "more" · Start now']
    assert stray(screenshot(page), rgba("ad.png")) < FAITHFUL
    with page.context.expect_page() as opened:
        page.mouse.click(315, 95)
    opened.value.wait_for_url(re.compile("sale"))
    assert asked == [ad.evaluate("new URL(clickTag).href")]
    assert ad.url.endswith("index.html")


@pytest.mark.parametrize(
    "job",
    [
        ("pop", *WORDS, "--intro", "rise", "--outro", "fade"),
        ("spin", *WORDS, "--no-loop", "--duration", 1, "--particles", "confetti", "--set", "particle_count=4"),
        ("render", "story.toml"),
    ],
    ids=["outro", "particles", "story"],
)
def test_it_moves_and_then_ends_on_its_poster_when_check_says(shared_page, job):
    Path("story.toml").write_text(STORY.format(logo=str(WORDMARK), seconds=1))
    run(*job, "--for", "html5-ad-320x50", "-o", "ad.zip", "--poster", "ad.png")
    end = checked("ad.zip", "--for", "html5-ad")["seconds"]
    assert 3 <= end <= 15
    early, *late = in_chromium(shared_page, unzipped() / "ad.svg", (320, 50), [0.3, end + 0.01, end + 1.3])
    assert np.array_equal(*late)
    assert stray(late[0], rgba("ad.png"), 320 * 50) < FAITHFUL < stray(early, rgba("ad.png"), 320 * 50)


def test_a_photo_cut_to_a_shape_is_light_enough_at_full_quality(shared_page):
    coarse = np.random.default_rng(0).integers(60, 200, (40, 40, 3), np.uint8)
    Image.fromarray(coarse).resize((400, 400)).save("photo.png")
    job = ("still", *WORDS, "--style", "supergraphic", "--photo", "photo.png", "--size", "300x600", "--duration", 0.1)
    run(*job, "-o", "ad.zip", "--poster", "ad.png")
    assert checked()["bytes"] < 50_000
    [shown] = in_chromium(shared_page, unzipped() / "ad.svg", (300, 600), [1])
    assert stray(shown, rgba("ad.png")) < FAITHFUL


def test_a_long_story_is_hurried_to_stop_in_time():
    Path("story.toml").write_text(STORY.format(logo=str(WORDMARK), seconds=40) + "targets.html5-ad.stops_within = 3")
    said = run("render", "story.toml", "--size", "320x50", "-o", "ad.zip").stderr
    assert "to meet the limits of html5-ad" in said
    assert "has no --link" in said
    assert 2.5 < checked()["seconds"] <= 3


def test_a_kit_has_each_size_within_its_own_bytes_and_is_the_same_under_any_name():
    job = ("still", *WORDS, "--duration", 0.2, "--link", "https://example.com")
    run(*job, "--for", "html5-ad,html5-ad-320x50", "-o", "kit/")
    run(*job, "-o", "other.zip")
    assert Path("other.zip").read_bytes() == Path("kit/html5-ad.zip").read_bytes()
    assert checked("kit/html5-ad-320x50.zip", "--for", "html5-ad-320x50")["warnings"] == []
    assert re.findall(r"of (\d+).0 KB", Path("kit/index.html").read_text()) == ["150", "50"]
    assert find_target("html5-ad", {}).rules.sizes == find_target("google-ads", {}).rules.sizes


@pytest.mark.parametrize("link", ["javascript:alert(1)", "example.com", "https://", "https://a b", "http://a\nb", ""])
def test_a_link_must_be_a_web_address(link):
    assert "link  " in refusal("still", "--link", link, "-o", "ad.zip")


def test_what_an_ad_cannot_be_is_refused_with_what_to_do():
    assert "--for google-ads" in refusal("still", "--mode", "eightbit", "-o", "ad.zip")
    assert "728x90" in refusal("still", "--size", "500x500", "-o", "ad.zip")
    heavy = run("still", *WORDS, "--duration", 0.1, "--set", "targets.html5-ad.max_size=1KB", "-o", "ad.zip", status=1)
    assert "nothing fits in 1.0 KB" in heavy.stderr
    assert listing() == []

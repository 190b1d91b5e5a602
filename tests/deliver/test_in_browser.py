import io
from pathlib import Path

import numpy as np
import pytest

import iorender
from tests.support import has_colour, rgba, run

PAGE_COLOUR = (255, 238, 0)


def views(element, page):
    """Screenshots, until there are four and they show motion."""
    shots = []
    while len(shots) < 4 or (len(shots) < 24 and np.ptp(shots, axis=0).max() <= 100):
        shots.append(rgba(io.BytesIO(element.screenshot()))[..., :3])
        page.wait_for_timeout(70)
    return np.array(shots).astype(int)


@pytest.mark.parametrize("ending", ["gif", "webp", "apng", "webm"])
def test_chromium_plays_it_with_the_page_showing_through(page, ending):
    iorender.render("tap", f"x.{ending}", size="240x136", duration=1, background="transparent", colors="#1040e0")
    shown = '<video src="x.webm" autoplay muted loop></video>' if ending == "webm" else f'<img src="x.{ending}">'
    Path("page.html").write_text(f'<body style="background: rgb{PAGE_COLOUR}">{shown}')
    page.set_viewport_size({"width": 300, "height": 200})
    page.goto(Path("page.html").resolve().as_uri())
    page.wait_for_function("document.querySelector('img')?.naturalWidth || document.querySelector('video').currentTime")
    shots = views(page.locator("img, video"), page)
    assert np.abs(shots[:, 2, 2] - PAGE_COLOUR).max() <= 3
    assert all(has_colour(shot, (16, 64, 224), within=4) for shot in shots)
    assert np.ptp(shots, axis=0).max() > 100


def test_the_kits_page_shows_every_file_and_honours_reduced_motion(page):
    words = '<script>alert("x")</script>'
    run(
        "still",
        "--text",
        words,
        "--duration",
        0.4,
        "--fps",
        5,
        "--for",
        "slack-emoji,discord-sticker,telegram-sticker",
        "-o",
        "kit/",
    )
    address = Path("kit/index.html").resolve().as_uri()
    page.goto(address)
    page.wait_for_function("document.querySelector('video').currentTime > 0")
    assert page.eval_on_selector_all(".dark picture img", "all => all.map(img => [img.naturalWidth, img.alt])") == [
        [128, words],
        [320, words],
    ]
    assert page.locator("script").count() == 0
    assert "<picture>" in page.locator("pre").first.inner_text()
    assert "128x128" in page.locator("figcaption").first.inner_text()

    page.emulate_media(reduced_motion="reduce")
    page.goto(address)
    assert all(
        source.endswith("-poster.png")
        for source in page.eval_on_selector_all("img", "all => all.map(img => img.currentSrc)")
    )
    assert page.eval_on_selector("video", "video => video.paused || video.readyState === 0")

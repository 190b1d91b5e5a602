"""Playing vector files in real players, and holding what they show to the raster frames. Pictures are premultiplied."""

import base64
import io
import os
import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from iorender.config.options import DEFAULT_QUALITY
from iorender.config.preset import load_preset
from iorender.core.progress import Collecting
from iorender.deliver.playback import playback_of
from iorender.deliver.prepare import prepare
from iorender.deliver.write import write
from iorender.formats.format import Encoding
from iorender.formats.vector.lottie import LottieJson
from iorender.rendering.clip import clip_of

LOTTIE_WEB = Path(
    os.environ.get("LOTTIE_WEB")
    or Path(__file__).parents[1] / "build/node_modules/lottie-web/build/player/lottie.min.js"
)
# A frame is faithful when at most this share of its ink is off by more than so many levels, with a pixel of slack.
FAITHFUL, LEVELS = 0.005, 24


def premultiplied(image):
    return np.asarray(image.convert("RGBA").convert("RGBa"))


def screenshot(page):
    """On a clear page. Playwright's own takes three times the CPU."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setDefaultBackgroundColorOverride", {"color": dict.fromkeys("rgba", 0)})
    png = base64.b64decode(session.send("Page.captureScreenshot", {"optimizeForSpeed": True})["data"])
    session.detach()
    return premultiplied(Image.open(io.BytesIO(png)))


def show(page, size, body):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.set_content(f'<body style="margin:0;overflow:hidden;line-height:0">{body}')


def img(path):
    return f'<img src="data:image/svg+xml;base64,{base64.b64encode(Path(path).read_bytes()).decode()}">'


def seek(page, seconds):
    script = "(svgs, time) => svgs.forEach(svg => { svg.pauseAnimations(); svg.setCurrentTime(time) })"
    page.eval_on_selector_all("svg", script, float(seconds))


def in_chromium(page, path, size, moments):
    show(page, size, Path(path).read_text())
    for seconds in moments:
        seek(page, seconds)
        yield screenshot(page)


def in_lottie_web(page, text, size, frames, renderer="svg"):
    show(page, size, '<div style="width:100vw;height:100vh"></div>')
    if not page.evaluate("'lottie' in window"):
        page.add_script_tag(path=LOTTIE_WEB)
    page.evaluate(
        """([text, renderer]) => new Promise(loaded => {
            const container = document.querySelector('div');
            window.player?.destroy();
            const animationData = JSON.parse(text);
            window.player = lottie.loadAnimation({container, renderer, animationData, autoplay: false});
            player.addEventListener('DOMLoaded', loaded);
        })""",
        [text, renderer],
    )
    page.evaluate("Promise.all([...document.querySelectorAll('image')].map(image => image.decode()))")
    for frame in frames:
        page.evaluate("frame => player.goToAndStop(frame, true)", frame)
        yield screenshot(page)


def in_rlottie(text, size, frames):
    from rlottie_python import LottieAnimation

    with LottieAnimation.from_data(text) as player:
        for frame in frames:
            bgra = np.frombuffer(player.lottie_animation_render(frame, width=size[0], height=size[1]), np.uint8)
            yield bgra.reshape(size[1], size[0], 4)[..., [2, 1, 0, 3]]


def raster(compositor, seconds):
    return premultiplied(Image.fromarray(compositor.picture(Fraction(seconds)).full()))


def stray(shown, expected, least_ink=0):
    """The share of the ink at which either picture is unlike every nearby pixel of the other."""
    square, off = np.ones((3, 3), np.uint8), np.zeros(shown.shape[:2], bool)
    for one, other in ((shown, expected), (expected, shown)):
        one, other = one.astype(np.int16), np.ascontiguousarray(other)
        off |= (np.maximum(one - cv2.dilate(other, square), cv2.erode(other, square) - one) > LEVELS).any(axis=2)
    return off.sum() / max(1, least_ink, (expected != expected[0, 0]).any(axis=2).sum())


def written(preset, outputs, **settings):
    """Renders them, and returns the compositor of the frames that the first stands for, and the notices."""
    plan, progress = prepare(load_preset(preset), {"output": outputs, **settings}), Collecting()
    write(plan, progress)
    calmed = re.search(r"calmed its motion to (\d+)%", "\n".join(progress.notices))
    file = plan.files[0]
    file = replace(file, job=replace(file.job, motion=int(calmed[1]) / 100 if calmed else 1))
    return playback_of(file).renderer, progress.notices


def lottie_of(compositor, path):
    """The text of its Lottie file. Unlike `written`, this does not look for flashing again, which is slow."""
    LottieJson("lottie.json").write(clip_of(compositor, Fraction(60)), path, Encoding(DEFAULT_QUALITY))
    return path.read_text()

"""Drawing a tile, which a worker does."""

import hashlib
import io
import math
import pickle
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from PIL import Image

from iorender.core.frame import Picture
from iorender.core.geometry import Box, Size
from iorender.deliver.playback import renderer_of
from iorender.formats.clip import Clip
from iorender.formats.format import Encoding
from iorender.formats.output import format_named
from iorender.preview.renders import Download
from iorender.rendering.clip import clip_of
from iorender.rendering.story import Story
from iorender.rendering.story.direction import DirectedShot

# These tiles show the whole page at rest. The others are films of the artwork.
PAGE_TILE_KEYS = ("style", "occasion")
SIZE, LARGEST_PAGE = Size(224, 140), Size(448, 448)
FPS, MOST_FRAMES, QUALITY = 20, 120, 90
# A mode's blocks, dots or letters are lost in a small picture, so its tile is a part of a large one.
CLOSE_UP_CANVAS = Size(800, 500)
# The height of that part, against the side of a square as large as the artwork.
CLOSE_UP = 0.4


def fingerprint(facts: object) -> str:
    """Return a short hash of the facts' repr, by which the page tells whether a picture has changed."""
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def rest_of(shot: DirectedShot) -> Fraction:
    """Return the moment at which a shot has all its words in place: just before the next."""
    return shot.end - Fraction(1, 100)


def thumbnail(picture: Picture) -> bytes:
    """Return a small PNG of a whole page."""
    page = Image.fromarray(picture.full())
    page.thumbnail(LARGEST_PAGE, Image.Resampling.LANCZOS)
    page.save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def draw_tile(folder: Path, packed_job: bytes, key: str, moving: bool, shot: int = 0) -> Download:
    """Return a PNG of a page, or a GIF. One that is not `moving` is a moment from the middle of the motion."""
    renderer = renderer_of(pickle.loads(packed_job))
    if isinstance(renderer, Story):
        return Download(thumbnail(renderer.picture(rest_of(renderer.shots[shot]))))
    if key in PAGE_TILE_KEYS:
        # Where it has little or no scenery, only its props tell an occasion apart.
        is_bare = renderer.layout.background.alpha < 255 or not renderer.timeline.main.stage.alone
        moment = renderer.seconds * 2 / 5 if key == "occasion" and is_bare else renderer.rest
        return Download(thumbnail(renderer.picture(moment)))
    seconds, options = renderer.seconds, renderer.job.options
    moment = seconds * Fraction(*((1, 5) if options.intro else (4, 5) if options.outro else (1, 3)))
    clip = clip_of(renderer, min(Fraction(FPS), MOST_FRAMES / seconds), None if moving else moment)
    if key == "mode":
        clip = _close_up(clip, renderer.timeline.main.bounds or clip.size.box)
    format_named("gif").write(clip, path := folder / "tile.gif", Encoding(QUALITY))
    return Download(path.read_bytes())


def _close_up(clip: Clip, artwork: Box) -> Clip:
    """Return the part of the clip at the artwork's left end, where a lockup has its symbol."""
    height = max(SIZE.height // 2, round(CLOSE_UP * math.sqrt(artwork.width * artwork.height)))
    width, margin = height * SIZE.width // SIZE.height, height // 10
    left = min(artwork.left - margin, (artwork.left + artwork.right - width) // 2)
    top = (artwork.top + artwork.bottom - height) // 2
    box = Box(left, top, left + width, top + height).intersection(clip.size.box)

    def cropped(picture: Picture) -> Picture:
        return Picture(box.size, (0, 0), picture.crop(box).copy(), picture.background)

    return replace(
        clip,
        size=box.size,
        pictures=lambda: map(cropped, clip.pictures()),
        samples=lambda: map(cropped, clip.samples()),
        block=1,
        bounds=None,
        backdrop=None,
    )

"""Reading finished files, from any tool."""

from pathlib import Path

from iorender.files import is_raster, reading, require_file
from iorender.media.images import read_image
from iorender.media.media import Media
from iorender.media.videos import read_video


def read_media(path: Path) -> Media:
    """The content decides how a file is read, not its name."""
    require_file(path)
    with reading(path), path.open("rb") as file:
        start = file.read(12)
    return read_image(path) if is_raster(start) else read_video(path)

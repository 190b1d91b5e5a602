"""Reading finished files, from any tool."""

from fractions import Fraction
from pathlib import Path

from iorender.core.errors import InputError
from iorender.core.files import picture_format, reading, require_file
from iorender.formats.readers.images import read_gif, read_image
from iorender.formats.readers.lottie import lottie_format, read_lottie
from iorender.formats.readers.media import Media
from iorender.formats.readers.sequences import SEQUENCE_FPS, read_sequence
from iorender.formats.readers.videos import read_video


def read_media(path: Path, fps: Fraction | None = None) -> Media:
    """A file, read by its content rather than its name, or a folder of numbered frames to be played at `fps`."""
    with reading(path):
        is_folder = path.is_dir()
    if is_folder:
        return read_sequence(path, fps or SEQUENCE_FPS)
    require_file(path)
    if fps is not None:
        raise InputError(f"{path} has its own timing, and fps is for a folder of frames; leave it out")
    with reading(path), path.open("rb") as file:
        start = file.read(12)
    if start.startswith(b"GIF8"):
        return read_gif(path)
    if start.lstrip().startswith((b"<svg", b"<?xml")):
        raise InputError(f"{path} is an SVG, which only a browser can play; write the same job as .webp and give that")
    if lottie_format(start):
        return read_lottie(path)
    return read_image(path) if picture_format(start) in ("PNG", "JPEG", "WEBP") else read_video(path)

"""Links to pictures and fonts: data: addresses, and files in or below the SVG's own folder."""

import base64
import binascii
import io
import re
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from iorender.core.errors import InputError
from iorender.core.frame import Pixels

ONLY_NEARBY = "only embedded images and files in or below the SVG's folder are read; embed it"


def is_embedded(link: str) -> bool:
    return link[:5].lower() == "data:"


def embedded_bytes(link: str, path: Path) -> bytes:
    kind, _, payload = link.partition(",")
    data = unquote_to_bytes(payload)
    try:
        return base64.b64decode(data + b"==") if kind.lower().endswith("base64") else data
    except binascii.Error:
        raise InputError(f"{path} has a damaged embedded image or font; export it again") from None


def data_link(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def png_link(straight: Pixels) -> str:
    from PIL import Image

    png = io.BytesIO()
    Image.fromarray(straight).save(png, "PNG", compress_level=1)
    return data_link(png.getvalue(), "image/png")


def nearby_file(link: str, path: Path, folder: Path) -> Path:
    """Return the file that `path` links to, which must be within `folder`."""
    relative = unquote(link).replace("\\", "/")
    if not re.match(r"[a-z][\w+.-]*:|//|.*\0", relative, re.IGNORECASE):
        # Resolved first, so that a symbolic link cannot lead out either.
        target = (path.parent / relative).resolve()
        if target.is_relative_to(folder):
            if not target.is_file():
                raise InputError(f'{path} links to "{link}", which is not there; put it beside the SVG or embed it')
            return target
    raise InputError(f'{path} links to "{link[:200]}": {ONLY_NEARBY}')

"""A picture that a workbook holds in or over a cell. It is unpacked only when a job uses it, and never to disk."""

import hashlib
import io
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from iorender.artwork.reading import LARGEST_PICTURE
from iorender.core.assets import Asset
from iorender.core.errors import InputError
from iorender.core.files import is_raster


@dataclass(frozen=True)
class CellPicture:
    archive: ZipFile
    member: str | None
    """None if the workbook only links to the picture."""
    crop: tuple[float, ...] = (0, 0, 0, 0)
    """The share that the sheet cuts from the left, top, right and bottom."""
    mirrored: bool = False
    flipped: bool = False
    degrees: float = 0
    """Clockwise."""
    fault: str = ""
    """Why its cell cannot give a picture."""
    cell: str = field(default="", compare=False)
    """What messages call its cell."""

    @property
    def file_name(self) -> str:
        """The name that stands for it in a job's settings. No such file exists."""
        return f"{hashlib.sha256(self.cell.encode(errors='replace')).hexdigest()[:20]}.picture"

    def read(self, workbook: Path) -> Asset:
        """Return the picture as the sheet shows it."""
        name = f"the picture in {self.cell}"
        if self.fault:
            raise InputError(f"{self.cell} {self.fault}")
        if not self.member:
            raise InputError(f"{name} is only a link; insert the picture itself, or type its file's name")
        try:
            if self.archive.getinfo(self.member).file_size > LARGEST_PICTURE:
                raise InputError(f"{name} is past the limit of {LARGEST_PICTURE / 1e6:g} MB; insert a smaller one")
            data = self.archive.read(self.member)
        except (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError) as error:
            raise InputError(f"{name} is damaged ({error}); insert it again") from None
        if not is_raster(data):
            raise InputError(f"{name} is in a format that cannot be read, such as EMF; insert it as PNG or JPEG")
        edits = (*self.crop, self.mirrored, self.flipped, self.degrees)
        if not any(edits):
            return Asset(data, name, (workbook,))
        return Asset(self._edited(data, name), name, (workbook,), original=data + repr(edits).encode())

    def _edited(self, data: bytes, name: str) -> bytes:
        """Return it as a PNG, cropped and turned. Spreadsheets do this to the stored pixels, whatever Exif says."""
        from PIL import Image, ImageOps

        try:
            with Image.open(io.BytesIO(data)) as file:
                image = file.convert("RGBA")
                profile = file.info.get("icc_profile") if file.mode in ("RGB", "RGBA", "P") else None
            left, top, right, bottom = (max(0, side) for side in self.crop)
            image = image.crop(
                (left * image.width, top * image.height, (1 - right) * image.width, (1 - bottom) * image.height)
            )
            image = ImageOps.mirror(image) if self.mirrored else image
            image = ImageOps.flip(image) if self.flipped else image
            image = image.rotate(-self.degrees, Image.Resampling.BICUBIC, expand=True)
            image.save(png := io.BytesIO(), "PNG", compress_level=1, icc_profile=profile)
        except (OSError, ValueError, SystemError, Image.DecompressionBombError) as error:
            raise InputError(f"{name} cannot be cropped as in the sheet ({error}); insert it again") from None
        return png.getvalue()

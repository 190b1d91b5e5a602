"""One sheet of an .xlsx or .ods workbook, with its cells as the sheet shows them."""

import io
import zlib
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from iorender.batch.workbook.grid import Grid
from iorender.batch.workbook.package import Package
from iorender.core.errors import InputError
from iorender.core.files import describe_bytes

LARGEST_UNPACKED = 200_000_000
# A sheet's XML packs to about a tenth or a fiftieth. Small parts may pack better, and do no harm.
TIGHTEST_PACKING, SMALL_PART = 250, 10_000_000
ENCRYPTED = "is protected by a password; save a copy without one"


def read_workbook(data: bytes, path: Path, sheet: str | None) -> Grid:
    """The sheet of that name, or the first that is not hidden."""
    if not data.startswith(b"PK"):
        encrypted = "EncryptedPackage".encode("utf-16-le") in data
        raise InputError(f"{path} {ENCRYPTED if encrypted else 'is in the old .xls format; save it as .xlsx'}")
    try:
        # It stays open for its pictures, and holds only memory.
        archive = ZipFile(io.BytesIO(data))
        _check_packing(archive, path)
        names, package = archive.namelist(), Package(archive)
        if (
            (book := package.linked("", "officeDocument"))
            and not book.endswith(".bin")
            and package.xml(book).tag.endswith("}workbook")
        ):
            from iorender.batch.workbook.xlsx import read_xlsx

            return read_xlsx(package, book, path, sheet)
        if "META-INF/manifest.xml" in names and b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise InputError(f"{path} {ENCRYPTED}")
        if "content.xml" in names and b"spreadsheet" in archive.read("mimetype"):
            from iorender.batch.workbook.ods import read_ods

            return read_ods(archive, path, sheet)
    except (BadZipFile, ParseError, zlib.error, EOFError, LookupError, ValueError, RuntimeError) as error:
        raise InputError(f"{path} is a damaged workbook ({error}); open it and save it again") from None
    raise InputError(f"{path} is not an .xlsx or .ods workbook; save it as one, or as CSV UTF-8")


def _check_packing(archive: ZipFile, path: Path) -> None:
    """Refuse XML that is encrypted or unpacks past the limits. A picture has a limit of its own."""
    parts = [part for part in archive.infolist() if part.filename.lower().endswith((".xml", ".rels", "mimetype"))]
    if any(part.flag_bits & 1 for part in parts):
        raise InputError(f"{path} {ENCRYPTED}")
    advice = "copy the rows that you need into a new workbook"
    if (total := sum(part.file_size for part in parts)) > LARGEST_UNPACKED:
        limit = f"{LARGEST_UNPACKED / 1e6:g} MB"
        raise InputError(f"{path} unpacks to {describe_bytes(total)}, past the limit of {limit}; {advice}")
    for part in parts:
        if part.file_size > max(SMALL_PART, TIGHTEST_PACKING * part.compress_size):
            found = f"{part.filename} unpacks to {describe_bytes(part.file_size)}"
            raise InputError(f"{path}: {found}, past the limit of {TIGHTEST_PACKING} times its packed size; {advice}")

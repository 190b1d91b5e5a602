"""The pictures of an .xlsx sheet: those placed in a cell, and those that float over one."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from iorender.batch.pictures import CellPicture
from iorender.batch.workbook.grid import Axis
from iorender.batch.workbook.package import TRUE, Package, link_id

EMU_PER_POINT = 12_700
ANGLE_PER_DEGREE = 60_000
WHOLE_SIDE = 100_000


def pictures_in_cells(package: Package, book: str) -> dict[str, CellPicture]:
    """Return the pictures of "Place in Cell", by the `vm` attribute of a cell that holds one."""
    if not (listing := package.linked(book, "richValueRel")):
        return {}
    links = package.links(listing)
    members = [links.get(link_id(link)) for link in package.xml(listing)]
    metadata, values, structures = (
        package.xml(package.linked(book, kind)) for kind in ("sheetMetadata", "rdRichValue", "rdRichValueStructure")
    )
    kinds = [kind.get("name") for kind in metadata.iterfind("{*}metadataTypes/*")]
    blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
    pictures = {}
    for number, entry in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk"), 1):
        if kinds[int(entry[0].attrib["t"]) - 1] == "XLRICHVALUE":
            value = values[int(blocks[int(entry[0].attrib["v"])].attrib["i"])]
            for key, field in zip(structures[int(value.attrib["s"])], value.iterfind("{*}v"), strict=False):
                if key.get("n") == "_rvRel:LocalImageIdentifier":
                    pictures[str(number)] = CellPicture(package.archive, members[int(field.text or "")])
    return pictures


def pictures_over_cells(
    package: Package, sheet: str, rows: Axis, columns: Axis
) -> Iterator[tuple[int, int, CellPicture]]:
    """Yield each floating picture, after the row and column under its centre."""
    for drawing in package.links(sheet, "drawing").values():
        links = package.links(drawing)
        for anchor in package.xml(drawing):
            for picture in anchor.iterfind(".//{*}pic"):
                blip = picture.find(".//{*}blip")
                if blip is not None and _attributes(picture, ".//{*}cNvPr").get("hidden") not in TRUE:
                    row, column = _centre(anchor, rows, "row", "y"), _centre(anchor, columns, "col", "x")
                    yield row, column, _as_placed(package, links.get(link_id(blip, "embed")), picture)


def _centre(anchor: Element, axis: Axis, line: str, coordinate: str) -> int:
    """Return the row or column at the middle of an anchor, which has two corners, or a corner and a size."""

    def position(corner: str) -> float:
        index, offset = (int(anchor.findtext(f"{{*}}{corner}/{{*}}{tag}", "0")) for tag in (line, f"{line}Off"))
        return axis.start_of(index) + offset / EMU_PER_POINT

    start = position("from") + int(_attributes(anchor, "{*}pos").get(coordinate, 0)) / EMU_PER_POINT
    size = int(_attributes(anchor, "{*}ext").get(f"c{coordinate}", 0)) / EMU_PER_POINT
    return axis.index_at((start + max(start + size, position("to"))) / 2)


def _as_placed(package: Package, member: str | None, picture: Element) -> CellPicture:
    crop, transform = _attributes(picture, ".//{*}srcRect"), _attributes(picture, ".//{*}xfrm")
    sides = (crop.get(side, "0") for side in "ltrb")
    return CellPicture(
        package.archive,
        member,
        crop=tuple(float(side[:-1]) / 100 if side.endswith("%") else int(side) / WHOLE_SIDE for side in sides),
        mirrored=transform.get("flipH") in TRUE,
        flipped=transform.get("flipV") in TRUE,
        degrees=int(transform.get("rot", 0)) / ANGLE_PER_DEGREE,
    )


def _attributes(element: Element, path: str) -> dict[str, str]:
    return next((found.attrib for found in element.iterfind(path)), {})

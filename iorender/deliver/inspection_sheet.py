"""An inspection on one sheet: a card for each finding, with the option that overrides it."""

from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from iorender.artwork.logo import Logo
from iorender.artwork.text.bundled import DEFAULT, MONOSPACED
from iorender.core.colour import WHITE, Colour, ink_on
from iorender.core.files import replacing
from iorender.core.frame import Pixels, unpremultiply
from iorender.core.geometry import Size
from iorender.deliver.inspection import OVERRIDES, PAGE_SIZE, Inspection
from iorender.layout.background import fitting_background
from iorender.layout.keylines import CHAT_THEMES

# In pixels.
MARGIN, GAP, PAD, HEADER, LINE, CORNER = 48, 24, 22, 124, 27, 14
WIDE = Size(3 * PAGE_SIZE.width + 2 * GAP, PAGE_SIZE.height + 30)
PAGE, INK, MUTED, OPTION = "#e9eaee", "#191b22", "#555a68", "#2348c8"
ROWS = (
    {"pieces": "Pieces"},
    {"symbol": "Symbol", "parts": "Taps", "colors": "Colours"},
    {"light": "On a light page", "dark": "On a dark page", "emoji": "As an emoji"},
)


def write_inspection_sheet(inspection: Inspection, path: Path) -> None:
    logo, findings = inspection.logo, inspection.findings()
    ground = logo.backdrop or fitting_background([logo], ())
    pictures = {
        "pieces": _pieces(inspection, ground),
        "symbol": _symbol(inspection, ground),
        "parts": _parts(logo, ground),
        "colors": _swatches(inspection.colours[:6]),
        "light": Image.fromarray(inspection.looks["light"].picture),
        "dark": Image.fromarray(inspection.looks["dark"].picture),
        "emoji": _emoji(Image.fromarray(inspection.looks["emoji"].picture)),
    }
    rows = []
    for row in ROWS:
        lines = {key: _wrapped(findings[key], pictures[key].width - 2 * PAD) for key in row}
        most = max(map(len, lines.values()))
        rows.append([_card(pictures[key], title, lines[key], most, OVERRIDES[key]) for key, title in row.items()])
    height = HEADER + sum(row[0].height + GAP for row in rows) - GAP + MARGIN
    sheet, top = Image.new("RGB", (WIDE.width + 2 * MARGIN, height), PAGE), HEADER
    draw = ImageDraw.Draw(sheet)
    draw.text((MARGIN, 64), Path(logo.name).name, INK, _font(36, 800), "ls")
    draw.text(
        (MARGIN, 98), "What iorender makes of this logo. Each option overrides its finding.", MUTED, _font(20), "ls"
    )
    for cards in rows:
        for column, card in enumerate(cards):
            sheet.paste(card, (MARGIN + column * (card.width + GAP), top), _rounded(card.size))
        top += cards[0].height + GAP
    with replacing(path) as scratch:
        sheet.save(scratch, "PNG")


def _card(picture: Image.Image, title: str, lines: list[str], most_lines: int, option: str) -> Image.Image:
    card = Image.new("RGB", (picture.width, picture.height + 2 * PAD + (most_lines + 2) * LINE + 8), "white")
    card.paste(picture)
    draw, top = ImageDraw.Draw(card), picture.height + PAD + 16
    draw.line((0, picture.height, card.width, picture.height), PAGE)
    draw.text((PAD, top), title, INK, _font(23, 800), "ls")
    for number, line in enumerate(lines, 1):
        draw.text((PAD, top + 2 + number * LINE), line, MUTED, _font(19), "ls")
    draw.text((PAD, card.height - PAD), option, OPTION, _font(17, 600, MONOSPACED), "ls")
    return card


def _pieces(inspection: Inspection, ground: Colour) -> Image.Image:
    """Return the pieces side by side at one scale, each over its number."""
    pieces, panel = inspection.pieces, Image.new("RGB", WIDE, ground[:3])
    room, widths = WIDE.width - 2 * MARGIN, [piece.box.width for piece in pieces]
    least = min(40, room / len(pieces) / 1.4)
    gap = min(56, (room - least * len(pieces)) / len(pieces) * 0.45)
    tallest = max(piece.box.height for piece in pieces)
    # Letters keep their baseline, unless the pieces stand in several rows.
    in_line = pieces[0].size.height < 1.6 * tallest
    scale = min(1, (WIDE.height - 110) / (pieces[0].size.height if in_line else tallest))
    while sum(max(least, width * scale) + gap for width in widths) > room:
        scale *= 0.96
    slots = [max(least, width * scale) + gap for width in widths]
    left = (WIDE.width - sum(slots)) / 2
    for number, (piece, slot) in enumerate(zip(pieces, slots, strict=True), 1):
        size = [max(1, round(side * scale)) for side in piece.box.size]
        rise = (piece.box.top + piece.box.bottom - piece.size.height) / 2 * scale * in_line
        picture = _image(piece.patch).resize((size[0], size[1]), Image.Resampling.LANCZOS)
        _centre(panel, picture, left + slot / 2, (WIDE.height - 44) / 2 + rise)
        _number(panel, number, left + slot / 2, WIDE.height - 34, ground, min(19, slot * 0.7))
        left += slot
    return panel


def _symbol(inspection: Inspection, ground: Colour) -> Image.Image:
    """Return the symbol, or else the whole logo faded."""
    panel, shown = Image.new("RGB", PAGE_SIZE, ground[:3]), inspection.symbol or inspection.logo
    picture = _image(shown.render(shown.fitted(PAGE_SIZE.width - 100, PAGE_SIZE.height - 90)))
    _centre(panel, picture, PAGE_SIZE.width / 2, PAGE_SIZE.height / 2)
    return panel if inspection.symbol else Image.blend(panel, Image.new("RGB", PAGE_SIZE, ground[:3]), 0.8)


def _parts(logo: Logo, ground: Colour) -> Image.Image:
    """Return the logo with a box round each part, and its number below."""
    panel, size = Image.new("RGB", PAGE_SIZE, ground[:3]), logo.fitted(PAGE_SIZE.width - 60, PAGE_SIZE.height - 96)
    left, top = _centre(panel, _image(logo.render(size)), PAGE_SIZE.width / 2, PAGE_SIZE.height / 2 - 14)
    boxes, draw = logo.parts * (*size, *size) + (left, top, left, top), ImageDraw.Draw(panel)
    line, step = ground.mixed(ink_on(ground), 0.4)[:3], min(24, (PAGE_SIZE.width - 30) / len(boxes))
    # Numbers stand under their parts, but are moved apart where those crowd.
    places = (boxes[:, 0] + boxes[:, 2]) / 2
    for index in range(1, len(places)):
        places[index] = max(places[index], places[index - 1] + step)
    places -= (places - (boxes[:, 0] + boxes[:, 2]) / 2).mean()
    places = places.clip(15 + step * np.arange(len(places)), PAGE_SIZE.width - 15 - step * np.arange(len(places))[::-1])
    for number, (box, place) in enumerate(zip(boxes.tolist(), places.tolist(), strict=True), 1):
        draw.rectangle(box, outline=line)
        draw.line(((box[0] + box[2]) / 2, box[3], place, top + size.height + 16), line)
        _number(panel, number, place, top + size.height + 28, ground, step * 0.72)
    return panel


def _swatches(colours: list[Colour]) -> Image.Image:
    """Return the first colour as a large field, and the rest as bands beside it."""
    panel = Image.new("RGB", PAGE_SIZE, (colours or [WHITE])[0][:3])
    draw, (width, height) = ImageDraw.Draw(panel), PAGE_SIZE
    for index, colour in enumerate(colours):
        left, band = (width // 2, height / (len(colours) - 1)) if index else (0, height)
        top = max(0, index - 1) * band
        draw.rectangle((left, top, width, top + band), colour[:3])
        draw.text((left + PAD, top + band - 17), str(colour), ink_on(colour)[:3], _font(18, 600, MONOSPACED), "ls")
    return panel


def _emoji(emoji: Image.Image) -> Image.Image:
    """Return it on a chat's two themes, at its own size and at those of a message."""
    panel, half = Image.new("RGB", PAGE_SIZE), PAGE_SIZE.width // 2
    for index, theme in enumerate(CHAT_THEMES):
        panel.paste(theme.typical[:3], (index * half, 0, (index + 1) * half, PAGE_SIZE.height))
        for side, across, down in ((128, 0, 98), (32, -20, 200), (22, 22, 200)):
            _centre(panel, emoji.resize((side, side), Image.Resampling.LANCZOS), (index + 0.5) * half + across, down)
    return panel


def _number(panel: Image.Image, number: int, x: float, y: float, ground: Colour, size: float) -> None:
    ImageDraw.Draw(panel).text((x, y), str(number), ink_on(ground)[:3], _font(max(8, round(size)), 700), "mm")


def _centre(panel: Image.Image, picture: Image.Image, x: float, y: float) -> tuple[int, int]:
    """Paste the picture about a point, and return its corner."""
    corner = round(x - picture.width / 2), round(y - picture.height / 2)
    panel.paste(picture, corner, picture)
    return corner


def _image(premultiplied: Pixels) -> Image.Image:
    return Image.fromarray(unpremultiply(premultiplied))


def _rounded(size: tuple[int, int]) -> Image.Image:
    """Return a mask with round corners, drawn large to be smooth."""
    mask = Image.new("L", (size[0] * 3, size[1] * 3))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), CORNER * 3, 255)
    return mask.reduce(3)


def _wrapped(text: str, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and _font(19).getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@cache
def _font(size: int, weight: int = 500, file: Path = DEFAULT) -> ImageFont.FreeTypeFont:
    # Shaping would join a flag's two hyphens.
    font = ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight])
    return font

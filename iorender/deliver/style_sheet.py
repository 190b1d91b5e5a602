"""One job in every style, on a labelled sheet."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from iorender.artwork.text.bundled import MONOSPACED
from iorender.config.preset import load_preset
from iorender.config.settings import WORD_SLOTS, Settings
from iorender.config.style_files import style_names
from iorender.core.errors import InputError, Problem
from iorender.core.files import replacing
from iorender.core.progress import Deduplicating, Progress
from iorender.deliver.playback import renderer_of
from iorender.deliver.prepare import prepare

# In pixels.
WIDEST, LARGEST_TILE, GAP, LABEL = 2000, 640, 24, 20
PAGE, INK = "#d9dadd", "#20232a"


def write_style_sheet(settings: Settings, found: Sequence[Problem], progress: Progress) -> tuple[Path, list[str]]:
    """Return the sheet's path and its styles. A style file among the settings comes first."""
    outputs = settings["output"]
    if isinstance(outputs, str) or len(outputs) != 1 or not outputs[0].lower().endswith(".png"):
        raise InputError("a sheet of styles is one PNG; give -o sheet.png")
    # Styles differ in their words, so a job that has none borrows some.
    samples = {} if settings.keys() & set(WORD_SLOTS) else load_preset("launch").settings
    preset = replace(
        load_preset("still"), settings={"scene": "still"} | {key: samples[key] for key in WORD_SLOTS if key in samples}
    )
    tiles, progress = {}, Deduplicating(progress)
    for name in dict.fromkeys([*filter(None, [settings.get("style")]), *style_names()]):
        renderer = renderer_of(prepare(preset, settings | {"style": name}, found).files[0].job)
        for notice in renderer.notices:
            progress.notice(notice)
        tiles[name] = tile = Image.fromarray(renderer.picture(renderer.rest).full())
        tile.thumbnail(
            (WIDEST // 2 - 2 * GAP if tile.width > 3 * tile.height else LARGEST_TILE, LARGEST_TILE),
            Image.Resampling.LANCZOS,
        )
    with replacing(path := Path(outputs[0])) as scratch:
        _sheet_of(tiles).save(scratch, "PNG")
    return path, list(tiles)


def _sheet_of(tiles: dict[str, Image.Image]) -> Image.Image:
    font, first = ImageFont.truetype(MONOSPACED, LABEL), next(iter(tiles.values()))
    width = max(first.width, *(math.ceil(font.getlength(Path(name).name)) for name in tiles)) + GAP
    height, columns = first.height + LABEL + 2 * GAP, max(1, min(len(tiles), WIDEST // width))
    sheet = Image.new("RGB", (GAP + columns * width, GAP // 2 + math.ceil(len(tiles) / columns) * height), PAGE)
    for index, (name, tile) in enumerate(tiles.items()):
        left, top = GAP + index % columns * width, GAP // 2 + index // columns * height
        ImageDraw.Draw(sheet).text((left, top + 2), Path(name).name, INK, font)
        sheet.paste(tile, (left, top + LABEL + GAP * 2 // 3), tile)
    return sheet

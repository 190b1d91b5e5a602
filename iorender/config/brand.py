"""Reading a _brand.yml, as Quarto and Shiny keep it, into settings that lie under a preset's."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any, NamedTuple

from brand_yml import Brand, BrandColor, BrandLogo, BrandLogoResource, BrandTypography
from brand_yml.typography import BrandTypographyFontFiles, BrandTypographyFontFilesPath, font_weight_map

from iorender.config.brand_yaml import parse_brand
from iorender.config.file_keys import rooted
from iorender.config.preset import LARGEST_PRESET
from iorender.config.settings import WORD_SLOTS, Settings, merged, nested
from iorender.config.slots import font_key
from iorender.core.assets import Asset
from iorender.core.colour import Colour, parse_colour
from iorender.core.errors import Problem, ProblemsError, suggest
from iorender.core.files import read_bytes
from iorender.core.text import decode_text

THEME_COLOURS = ("primary", "secondary", "tertiary")
# The least spread of a colour's channels. Themes name greys for muted text, which would make dull confetti.
LEAST_CHROMA = 40
REGULAR, BOLD = 400, 700
GENERIC_FAMILY = re.compile(r"(ui-)?(sans-serif|serif|monospace|rounded)|system-ui|cursive|inherit", re.IGNORECASE)
HEADING_FONTS = [font_key(slot) for slot in WORD_SLOTS if slot in ("headline", "number")]
# Each key is dropped when the user gives the one that it maps to: a brand's icon is not another logo's.
REPLACED_WITH = {"logo_on_dark": "logo", "icon": "logo"} | dict.fromkeys(HEADING_FONTS, "font")


class BrandValue(NamedTuple):
    where: str
    """Its key in the brand file."""
    value: Any


def read_brand(path: Path) -> Asset:
    """Read a brand file. Every local file that it names, used or not, is a source, so that no output replaces one."""
    text, notices = decode_text(read_bytes(path, LARGEST_PRESET, "a brand file"), str(path))
    data = re.sub(r"\r\n?", "\n", text).encode()
    names = _file_names(_load(Asset(data, str(path)))[0].model_dump(mode="json"))
    files = (path.parent / name.replace("\\", "/") for name in names)
    return Asset(data, str(path), (path, *filter(os.path.isfile, files)), notices=notices)


def brand_settings(asset: Asset, given: Settings) -> tuple[Settings, dict[str, str]]:
    """Return the brand's settings that `given` leaves open, and for each dotted key its key in the brand file."""
    folder, values = Path(asset.name).parent, _load(asset)[1]
    own_logo = rooted({"logo": values["logo"].value}, folder)["logo"] if "logo" in values else None
    taken = {*given, *(key for key in HEADING_FONTS if _is_given(key, given))}
    replaced = taken - {"logo"} if own_logo and Path(str(given.get("logo"))) == Path(own_logo) else taken
    kept = {key: each for key, each in values.items() if key not in taken and REPLACED_WITH.get(key) not in replaced}
    if problems := [problem for each in kept.values() for problem in _address_problems(each)]:
        raise ProblemsError(asset.name, dict.fromkeys(problems))
    settings = reduce(merged, (nested(key, each.value) for key, each in kept.items()), Settings())
    return rooted(settings, folder), {key: each.where for key, each in kept.items()}


def _is_given(dotted: str, settings: Settings) -> bool:
    table: Any = settings
    for key in dotted.split("."):
        table = table.get(key) if isinstance(table, Mapping) else None
    return bool(table)


def _address_problems(entry: BrandValue) -> list[Problem]:
    is_address = isinstance(entry.value, str) and re.match(r"(?i)[a-z]{2,}:/", entry.value)
    advice = "is an address, and nothing is fetched; save the file beside the brand file, and give its name"
    return [Problem(entry.where, f"{entry.value} {advice}")] if is_address else []


@lru_cache(maxsize=8)
def _load(asset: Asset) -> tuple[Brand, dict[str, BrandValue]]:
    brand = parse_brand(asset.data.decode(), asset.name)
    values = _logos(brand.logo, asset.name) | (_fonts(brand.typography) if brand.typography else {})
    colours = _colours(brand.color or BrandColor(), asset.name)
    return brand, values | ({"colors": BrandValue("color", list(map(str, colours)))} if colours else {})


def _file_names(value: Any) -> Iterator[str]:
    for key, item in value.items() if isinstance(value, dict) else enumerate(value if isinstance(value, list) else ()):
        yield from [item] if key == "path" and isinstance(item, str) else _file_names(item)


def _logos(logo: BrandLogo | BrandLogoResource | None, source: str) -> dict[str, BrandValue]:
    if not isinstance(logo, BrandLogo):
        return {"logo": BrandValue("logo", str(logo.path))} if logo else {}
    sizes: dict[str, list[BrandValue]] = {}
    for size in ("large", "medium", "small"):
        given = getattr(logo, size)
        variants = {f".{mode}": getattr(given, mode, None) for mode in ("light", "dark")}
        files = {"": given} if isinstance(given, BrandLogoResource) else variants
        if found := [BrandValue(f"logo.{size}{end}", str(file.path)) for end, file in files.items() if file]:
            sizes[size] = found
    if not sizes:
        advice = "does not say which picture is the logo; name one as its large or medium"
        raise ProblemsError(source, [Problem("logo", advice)])
    values = dict(zip(("logo", "logo_on_dark"), next(iter(sizes.values())), strict=False))
    return values | ({"icon": sizes["small"][0]} if "small" in sizes else {})


def _colours(table: BrandColor, source: str) -> list[Colour]:
    """Return the theme's colours, made up to three from the palette. Only the primary may be a grey."""
    palette, colours, problems = table.palette or {}, dict[str, Colour](), []
    named = {f"color.{key}": getattr(table, key) for key in THEME_COLOURS}
    for where, text in (named | {f"color.palette.{key}": text for key, text in palette.items()}).items():
        try:
            colours |= {where: parse_colour(text)} if text else {}
        except ValueError:
            advice = suggest(text, palette, 'use a name from color.palette, or a CSS colour such as "#ff5a1f"')
            problems.append(Problem(where, f'"{text[:60]}" is not a colour; {advice}'))
    if problems:
        raise ProblemsError(source, problems)
    kept = (each for where, each in colours.items() if where == "color.primary" or each.chroma >= LEAST_CHROMA)
    return list(dict.fromkeys(kept))[: len(THEME_COLOURS)]


def _fonts(table: BrandTypography) -> dict[str, BrandValue]:
    """Return the fonts by key. Headings with no family of their own take the base's, in their own weight."""
    base, headings = table.base, table.headings
    base_family, heading_family = (_first_family(each.family) if each else None for each in (base, headings))
    values = {}
    if base and base_family:
        values["font"] = _font(table, "base", base_family, base.weight or REGULAR)
    if family := heading_family or base_family:
        role = "headings" if heading_family else "base"
        values |= dict.fromkeys(HEADING_FONTS, _font(table, role, family, (headings and headings.weight) or BOLD))
    return values


def _first_family(families: str | None) -> str | None:
    """Return the first of a CSS list, unless it is a generic name."""
    family = (families or "").partition(",")[0].strip(" '\"")
    return family if family and not GENERIC_FAMILY.fullmatch(family) else None


def _font(table: BrandTypography, role: str, family: str, weight: int | str) -> BrandValue:
    """Return the family's upright file of the nearest weight, or else its name, for fontpkg to find."""
    files = {
        f"typography.fonts[{number}].files[{index}]": file
        for number, font in enumerate(table.fonts, 1)
        if isinstance(font, BrandTypographyFontFiles) and font.family.casefold() == family.casefold()
        for index, file in enumerate(font.files, 1)
    }
    if not files:
        return BrandValue(f"typography.{role}", family)
    where = min(files, key=lambda key: (files[key].style != "normal", _weight_gap(files[key], _as_number(weight))))
    return BrandValue(where, str(files[where].path))


def _weight_gap(file: BrandTypographyFontFilesPath, weight: int) -> int:
    given = file.weight.root
    span = [_as_number(end) for end in (given if isinstance(given, tuple) else [given])]
    return max(span[0] - weight, weight - span[-1], 0)


def _as_number(weight: int | str) -> int:
    return font_weight_map.get(weight, REGULAR) if isinstance(weight, str) else weight

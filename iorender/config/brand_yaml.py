"""From the text of a _brand.yml to brand-yml's model of the parts that we use, with mistakes named by their keys."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from brand_yml import Brand, BrandColor, BrandLogo, BrandLogoResource, BrandTypography
from pydantic import BaseModel, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from iorender.config.problems import message_of
from iorender.core.errors import InputError, Problem, ProblemsError, closest

MAX_VALUES = 5_000
# The keys that are read, by their table. Others are ignored, unless they look like one of these mistyped.
USED_KEYS: dict[str, Collection[str]] = {
    "": ("logo", "color", "typography"),
    "color": BrandColor.model_fields,
    "typography": ("fonts", "base", "headings"),
    "typography.base": ("family", "weight"),
    "typography.headings": ("family", "weight"),
}
UNUSED_KEYS = ("meta", "defaults", "link", "size", "color", "style", "line-height")
LOGO_KEY = re.compile(r"logo(\.(small|medium|large))?")
STARTER_ADVICE = "`iorender inspect LOGO --print-brand` prints one to start from"


def parse_brand(text: str, source: str) -> Brand:
    document, problems = _parse_yaml(text, source), list[Problem]()
    used, sections = _used_part(document, "", problems), dict[str, Any]()
    if not (isinstance(document, dict) and (problems or document.keys() & Brand.model_fields)):
        raise InputError(f"{source} is not a brand file, which has sections such as logo and color; {STARTER_ADVICE}")
    for name, value in used.items():
        if any(problem.where.partition(".")[0] == name for problem in problems):
            continue
        try:
            sections[name] = _section(name, deepcopy(value))
        except ValidationError as error:
            problems += _problems_in(error, name, value)
        except Exception as error:  # brand-yml's own checks raise whatever they happen to
            problems.append(Problem(name, f"cannot be read: {' '.join(str(error).split())[:200]}"))
    if problems:
        raise ProblemsError(source, dict.fromkeys(problems))
    return Brand.model_construct(**sections)


def _parse_yaml(text: str, source: str) -> Any:
    try:
        document = YAML(typ="safe", pure=True).load(text)
    except RecursionError:
        raise InputError(f"{source}: its tables or lists are nested too deeply") from None
    except (YAMLError, ValueError, TypeError) as error:
        mark, lines = getattr(error, "problem_mark", None), text.split("\n")
        place = f" at line {mark.line + 1}\n  {lines[min(mark.line, len(lines) - 1)].strip()[:120]}" if mark else ""
        advice = "write each key once, as key: value, indent with spaces, and put text in straight quotes"
        problem = str(getattr(error, "problem", None) or error)[:120]
        raise InputError(f"{source}: not valid YAML: {problem}{place}\n  {advice}") from None
    # Aliases let a small file stand for an endless one.
    values = [document]
    for value in values:
        values += value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
        if len(values) > MAX_VALUES:
            raise InputError(f"{source} is past the limit of {MAX_VALUES:,} values; remove some")
    return document


def _used_part(value: Any, where: str, problems: list[Problem]) -> Any:
    """Return the value without the keys that we ignore, and with the light one of each pair of colours."""
    if where.startswith("color.") and where != "color.palette":
        value = value.get("light", value.get("dark", value)) if isinstance(value, dict) else value
        if value is None:
            problems.append(Problem(where, 'is empty, as # starts a comment; put the colour in quotes: "#ff5a1f"'))
    if where == "color.palette" and isinstance(value, dict):
        # `white: white` means CSS's, which brand-yml takes for a circle.
        value = {name: colour for name, colour in value.items() if name != colour}
    if LOGO_KEY.fullmatch(where) and not _can_be_logo(value, where):
        problems.append(Problem(where, "is not a picture; give a file's name, or one each under light and dark"))
    if where == "typography.fonts" and isinstance(value, list):
        return [_font_source(font, f"{where}[{number}]", problems) for number, font in enumerate(value, 1)]
    if not isinstance(value, dict):
        return value
    kept, used = {}, USED_KEYS.get(where, value)
    for key, item in value.items():
        inner = f"{where}.{key}".lstrip(".")
        if key in used:
            if (part := _used_part(item, inner, problems)) is not None:
                kept[key] = part
        elif key not in UNUSED_KEYS and (meant := closest(str(key), used)):
            problems.append(Problem(inner, f'unknown key; did you mean "{meant}"?'))
    return kept


def _can_be_logo(value: Any, where: str) -> bool:
    if isinstance(value, dict):
        return where == "logo" or bool(value.keys() & {"path", "light", "dark"})
    return value is None or isinstance(value, str)


def _font_source(font: Any, where: str, problems: list[Problem]) -> Any:
    """Return a font with files in full, and of any other only its family, as nothing is fetched."""
    if not isinstance(font, dict) or "family" not in font:
        problems.append(Problem(where, "has no family; give one, as in `- family: Lora`"))
        return font
    if font.get("source") != "file" and "files" not in font:
        return {"family": font["family"], "source": "system"}
    # Quarto also takes a file's name alone.
    files = font.get("files")
    listed = [{"path": file} if isinstance(file, str) else file for file in files] if isinstance(files, list) else files
    return {"family": font["family"], "source": "file", "files": listed}


def _section(name: str, value: Any) -> BaseModel:
    if name != "logo":
        return (BrandColor if name == "color" else BrandTypography).model_validate(value)
    if not isinstance(value, dict) or "path" in value:
        return BrandLogoResource.model_validate(value if isinstance(value, dict) else {"path": value})
    return BrandLogo.model_validate({"medium": value} if value.keys() & {"light", "dark"} else value)


def _problems_in(error: ValidationError, section: str, value: Any) -> Iterator[Problem]:
    for found in error.errors():
        # A file is tried as an address first.
        if "FileLocationUrl" in str(found["loc"]):
            continue
        is_key = found["type"] in ("extra_forbidden", "missing")
        if found["type"] == "extra_forbidden":
            meant = closest(str(found["loc"][-1]), [*BrandLogo.model_fields, "light", "dark", "path", "weight"])
            message = f'unknown key; did you mean "{meant}"?' if meant else "unknown key; remove it"
        elif "must be relative" in found["msg"]:
            message = "is an absolute path; give it from the brand file's folder"
        elif "must include an extension" in found["msg"]:
            message = f'"{found["input"]}" is neither a file\'s name with its ending nor a key of logo.images'
        else:
            message = message_of(found, Brand)
        yield Problem(section + _place(found["loc"], value, is_key), message)


def _place(location: Sequence[str | int], value: Any, keeps_last: bool) -> str:
    """Return the steps of a location that are in the user's file, without those that name pydantic's types."""
    place = ""
    for number, step in enumerate(location, 1):
        if isinstance(step, int) and isinstance(value, list):
            place, value = f"{place}[{step + 1}]", value[step]
        elif isinstance(value, Mapping) and (step in value or (keeps_last and number == len(location))):
            place, value = f"{place}.{step}", value.get(step)
    return place

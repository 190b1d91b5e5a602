"""Finding and reading style files."""

from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from iorender.config.file_keys import names_file, rooted_fonts
from iorender.config.preset import BUILT_IN, LARGEST_PRESET
from iorender.config.problems import problems_in
from iorender.config.settings import WORD_SLOTS, Settings, parse_toml
from iorender.config.slots import style_font_key
from iorender.core.assets import Asset
from iorender.core.errors import InputError, Problem, ProblemsError, suggest
from iorender.core.files import read_bytes
from iorender.core.text import decode_text

# The model takes a while to build, and artwork alone in the default style does not need it.
if TYPE_CHECKING:
    from iorender.config.lengths import Shape
    from iorender.config.style import Style

STYLES = BUILT_IN.with_name("styles")
DEFAULT_STYLE = "plain"
FONT_KEYS = ("font", "emphasis_font")
MAX_BOXES, MAX_DEPTH = 500, 20


def style_names() -> list[str]:
    """Return the built-in styles' names, the default first."""
    return sorted((path.stem for path in STYLES.glob("*.toml")), key=lambda name: (name != DEFAULT_STYLE, name))


def known_style(value: str) -> str:
    """Return a file's name as it is, or a built-in style's name tidied. Raises ValueError."""
    if names_file("style", value) or value == DEFAULT_STYLE:
        return value
    if (name := value.strip().lower()) not in style_names():
        advice = suggest(name, style_names(), f"choose from {', '.join(style_names())}, or give a .toml file")
        raise ValueError(f'there is no style "{value}"; {advice}')
    return name


def style_fonts(name: str, asset: Asset | None) -> dict[str, tuple[str, ...]]:
    """Return the font stacks that a style names, by their assets' keys. A file's name is relative to the style's."""
    if name == DEFAULT_STYLE or (asset is None and names_file("style", name)):
        return {}
    style = load_style(asset or built_in_style(name), "wide")
    stacks = {style_font_key(slot, key): getattr(getattr(style, slot), key) for slot in WORD_SLOTS for key in FONT_KEYS}
    folder = Path(name).parent
    return {key: tuple(str(rooted_fonts(font, folder)) for font in stack) for key, stack in stacks.items() if stack}


@lru_cache(maxsize=16)
def built_in_style(name: str) -> Asset:
    return Asset((STYLES / f"{name}.toml").read_bytes(), name)


def description_of(name: str) -> str:
    return str(_tables_of(built_in_style(name))["description"])


def read_style(path: Path) -> Asset:
    """Read a user's style. Raises InputError with its mistakes for every shape of canvas and theme."""
    from iorender.config.lengths import SHAPES, THEMES

    text, notices = decode_text(read_bytes(path, LARGEST_PRESET, "a style"), str(path))
    asset, problems = Asset(text.replace("\r\n", "\n").encode(), str(path), (path,), notices=notices), []
    for shape, theme in product(SHAPES, THEMES):
        try:
            load_style(asset, shape, theme)
        except ProblemsError as error:
            problems += error.problems
    if problems:
        raise ProblemsError(asset.name, dict.fromkeys(problems))
    return asset


@lru_cache(maxsize=64)
def load_style(asset: Asset, shape: "Shape", theme: str | None = None) -> "Style":
    """Return the style with its values for a shape of canvas and a theme, by default its own."""
    from iorender.config.lengths import chosen_for
    from iorender.config.style import Style

    tables = _tables_of(asset)
    theme = theme or str(chosen_for(tables.get("theme", "light"), shape, "light")).strip().lower()
    try:
        return Style.model_validate(chosen_for(tables, shape, theme))
    except ValidationError as error:
        problems = problems_in(error, Style)
        # The number inherits the headline's keys, and with them its mistakes.
        inherited = {
            ("number" + where[len("headline") :], what) for where, what in problems if where.startswith("headline.")
        }
        own = (Problem(where or "page", what) for where, what in problems if (where, what) not in inherited)
        raise ProblemsError(asset.name, own) from None


@lru_cache(maxsize=8)
def _tables_of(asset: Asset) -> Settings:
    text, start = asset.data.decode(), f"`iorender styles {DEFAULT_STYLE}` prints one to start from"
    tables = parse_toml(text, asset.name) if text.strip() else {}
    if not tables.keys() >= {"format", "page"}:
        raise InputError(f"{asset.name} is not a style, which has format = 1 at its top and a [page]; {start}")
    story = tables["story"] if isinstance(tables.get("story"), dict) else {}
    if _count_boxes([tables["page"], tables.get("variants"), story.get("variants")], asset.name) > MAX_BOXES:
        raise InputError(f"{asset.name} is past the limit of {MAX_BOXES} boxes; remove some")
    return tables


def _count_boxes(value: Any, source: str, depth: int = 1) -> int:
    if isinstance(value, list):
        return sum(_count_boxes(item, source, depth) for item in value)
    if not isinstance(value, dict):
        return 0
    if depth > MAX_DEPTH:
        raise InputError(f"{source} is past the limit of boxes nested {MAX_DEPTH} deep; flatten some")
    children = value.get("children")
    # Children may be given by shape.
    return 1 + _count_boxes(list(children.values()) if isinstance(children, dict) else children, source, depth + 1)

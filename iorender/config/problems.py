"""Pydantic's findings, in words that say how to mend them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from iorender.config.misnomers import meant_key
from iorender.core.errors import Problem, suggest

WANTED = {
    "int": "a whole number",
    "float": "a plain number, such as 2.5",
    "finite": "a finite number",
    "bool": "true or false",
    "string": "text in quotes",
    "tuple": "a list in [brackets]",
    "list": "a list in [brackets]",
    "dict": "a table",
    "model": "a table",
}


def problems_in(error: ValidationError, model: type[BaseModel]) -> list[Problem]:
    return [Problem(_where(found["loc"]), message_of(found, model)) for found in error.errors()]


@cache
def fields_of(model: type[BaseModel]) -> dict[str, Any]:
    """Return a model's fields, by the names that users type."""
    return {field.alias or name: field for name, field in model.model_fields.items()}


def table_in(annotation: Any) -> type[BaseModel] | None:
    """The table that a field holds, alone or in a list or mapping."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(table_in, get_args(annotation))), None)


def _where(location: Sequence[str | int]) -> str:
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in location).lstrip(".")


def message_of(found: Mapping[str, Any], model: type[BaseModel]) -> str:
    kind, given, context = found["type"], found["input"], found.get("ctx", {})
    shown = f'"{given[:60]}"' if isinstance(given, str) else str(given)[:60]
    if kind == "value_error":
        return str(context["error"])
    if kind == "extra_forbidden":
        return f"unknown key; {_advice_on_key(found['loc'], model)}"
    if kind == "literal_error":
        choices = re.findall(r"'(.*?)'", context["expected"])
        return f"{shown} is not known; {suggest(str(given), choices)}"
    if kind == "missing":
        return "is missing"
    if kind == "less_than_equal":
        return f"{given} is past the limit of {context['le']:,.10g}"
    if kind in ("greater_than_equal", "greater_than"):
        least = f"at least {context['ge']:g}" if "ge" in context else f"more than {context['gt']:g}"
        return f"{given} is too small; it must be {least}"
    if kind.endswith(("too_long", "too_short")):
        unit = "characters" if isinstance(given, str) else "entries"
        if "min_length" in context:
            return f"has too few {unit}; give at least {context['min_length']}"
        return f"is past the limit of {context['max_length']:,} {unit}"
    wanted = WANTED.get(kind.partition("_")[0])
    return f"{shown} is not {wanted}" if wanted else str(found["msg"])


def _advice_on_key(location: Sequence[str | int], model: type[BaseModel]) -> str:
    table = model
    for step in location[:-1]:
        if step in fields_of(table):
            table = table_in(fields_of(table)[str(step)].annotation) or table
    key = str(location[-1])
    # In TOML, a key typed below a [table] line falls into that table.
    if table is not model and key in fields_of(model):
        return f'"{key}" belongs at the top, above the first [table]'
    if meant := meant_key(key, list(dotted_keys(table))):
        return f'did you mean "{meant}"?'
    keys = fields_of(table)
    return "`iorender schema` lists them all" if len(keys) > 20 else f"choose from {', '.join(keys)}"


def dotted_keys(model: type[BaseModel]) -> Iterator[str]:
    """Yield its keys, and those of its tables."""
    for name, field in fields_of(model).items():
        yield name
        if (table := table_in(field.annotation)) and field.annotation is table:
            yield from (f"{name}.{key}" for key in dotted_keys(table))

"""A commented preset for a scene, made from its options' own declarations."""

import json

from iorender.core.registry import Entry
from iorender.core.version import FORMAT_VERSION

USUAL_KEYS = """\
# logo = "acme.svg"                 # paths are relative to this file
# text = "Acme"
# caption = "Version 2 is out"
# mode = "eightbit"
# size = "960x540"
# background = "#f9f9f9"            # any CSS colour, or "transparent"
# seed = 0
"""
COMMENT_COLUMN = 36


def starter_preset(scene: Entry) -> str:
    table = scene.load().Options
    lines = [
        f"# {scene.description}",
        "# Lines that start with # are examples: take the # away to use one. Flags override this file.",
        f"format = {FORMAT_VERSION}",
        f"scene = {json.dumps(scene.name)}",
        "",
        USUAL_KEYS,
        *[f"[{scene.name}]"] * bool(table.model_fields),
    ]
    for key, default in table().model_dump(mode="json").items():
        setting = f"# {key} = {'…' if default is None else json.dumps(default)}"
        lines.append(f"{setting:<{COMMENT_COLUMN - 1}} # {table.model_fields[key].description or ''}".rstrip("# "))
    return "\n".join(lines).rstrip() + "\n"

"""The options as JSON Schema."""

from typing import Any

from iorender.config.options import full_model
from iorender.config.shots import FILE_KEYS, MAX_SHOTS
from iorender.core.registry import HOME


def preset_schema() -> dict[str, Any]:
    model = full_model()
    schema = model.model_json_schema()
    schema["properties"]["mode"]["default"] = HOME
    schema["properties"]["size"]["default"] = str(model.model_fields["size"].default)
    for described in schema["properties"].values():
        described.pop("metavar", None)
    of_a_shot = {key: {"$ref": f"#/properties/{key}"} for key in schema["properties"] if key not in FILE_KEYS}
    schema["properties"]["shots"] |= {
        "items": {"type": "object", "properties": of_a_shot, "additionalProperties": False},
        "maxItems": MAX_SHOTS,
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "iorender preset"}

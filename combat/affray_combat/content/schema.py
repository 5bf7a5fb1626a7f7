"""The JSON Schema of one file of a pack, for editors. It is derived from the models."""

import json
from typing import Any, Final

from affray_combat.content.pack import Pack
from affray_combat.content.partial_schema import allow_inheritance

_ID_PATTERN: Final = r"^[\w\-]+$"
# In a schema `\w` is ASCII only, and ids can be in any script: so rule out the rest of ASCII.
_PORTABLE_ID_PATTERN: Final = r"^[^\x00-\x2c\x2e\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\x7f]+$"


def typed_schema() -> dict[str, Any]:
    """A pack's, without `levels` and `inheritance`, which nobody types."""
    schema = Pack.model_json_schema()
    del schema["properties"]["levels"], schema["properties"]["inheritance"]
    for name in ("LevelInfo", "Agent", "Marker", "Inheritance"):
        del schema["$defs"][name]
    return schema


def file_schema(*, partial: bool = True) -> dict[str, Any]:
    """A file holds any of the sections, so none is required, and each may be empty.

    Without `partial`, every entry must be whole and there are no `sheets`, as in a resolved pack.
    """
    schema: dict[str, Any] = _for_editors(typed_schema())
    del schema["required"]
    del schema["$defs"]["Defaults"]["required"]
    for name in ("defaults", "combat"):
        schema["properties"][name] |= schema["$defs"].pop(name.title())
        del schema["properties"][name]["$ref"]
    for part in (schema, *schema["properties"].values()):
        if part["type"] == "object":
            part["type"] = ["object", "null"]
    if partial:
        allow_inheritance(schema)
        schema["properties"]["sheets"] = {
            "description": "CSV, TSV and xlsx files to read, relative to the pack's folder.",
            "type": "array",
            "items": {"type": "string"},
        }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "Affray content",
        "description": "One file of a pack. `affray check` also checks what spans files.",
    }


def file_schema_text() -> str:
    return json.dumps(file_schema(), indent=2) + "\n"


def _for_editors(node: Any) -> Any:
    if isinstance(node, list):
        return [_for_editors(item) for item in node]
    if not isinstance(node, dict):
        return _PORTABLE_ID_PATTERN if node == _ID_PATTERN else node
    node = {key: _for_editors(member) for key, member in node.items()}
    if node.get("type") == "string" and (node.get("minLength"), node.get("maxLength")) == (1, 64):
        node["type"] = ["string", "integer"]  # An id or a label.
    # That keyword is OpenAPI's, and strict validators refuse it.
    node.pop("discriminator", None)
    if by_pattern := node.pop("patternProperties", None):
        # As pydantic writes it, an entry with a bad id would be let through unchecked.
        node["additionalProperties"] = by_pattern[_ID_PATTERN]
        node["propertyNames"] = node.get("propertyNames", {}) | {"pattern": _PORTABLE_ID_PATTERN}
    return node

"""The JSON Schema of an entry that has `extends` or `abstract`, from that of a whole one."""

from typing import Any, Final

from affray_combat.content.inheritance import INHERITING, KEYWORDS
from affray_combat.content.steps import KINDS

Schema = dict[str, Any]

KEYWORD_SCHEMAS: Final[dict[str, Schema]] = {
    "extends": {
        "type": ["string", "integer", "null"],
        "description": "The id of an entry of this section to start from. Mappings merge, and "
        "lists replace.",
    },
    "abstract": {
        "type": ["boolean", "null"],
        "description": "Whether it is only a template, which may leave out any field.",
    },
}
_NULL: Final = {"type": "null"}


def allow_inheritance(schema: Schema) -> None:
    """Change a file's schema so that an entry with either keyword may have any of its fields."""
    whole: dict[str, Schema] = dict(schema["$defs"])

    def define(name: str, node: Schema) -> str:
        if (name := f"Partial{name}") not in schema["$defs"]:
            schema["$defs"][name] = {}  # A step can hold steps.
            schema["$defs"][name] = partial(node)
        return f"#/$defs/{name}"

    def partial(node: Schema) -> Schema:
        if "$ref" in node:
            name = node["$ref"].rpartition("/")[2]
            is_model = "properties" in whole[name]
            return node | {"$ref": define(name, whole[name])} if is_model else node
        loose = {key: each for key, each in node.items() if key not in ("required", "oneOf")}
        if "oneOf" in node:  # Without its `do` or `kind`, a mapping can fit several kinds.
            name = "Step" if len(node["oneOf"]) == len({*KINDS.values()}) else "Shape"
            loose["$ref"] = define(name, {"anyOf": node["oneOf"]})
        if "anyOf" in node:
            loose["anyOf"] = [partial(each) for each in node["anyOf"]]
        if "properties" in node:
            loose["properties"] = {key: member(each) for key, each in node["properties"].items()}
        if isinstance(node.get("additionalProperties"), dict):
            loose["additionalProperties"] = member(node["additionalProperties"])
        if node.get("type") == "array":
            item = node.get("items") or node["prefixItems"][0]
            loose |= {
                "type": ["array", "object"],
                "propertyNames": {"pattern": "^(0|[1-9][0-9]*)$"},
                "additionalProperties": member(item),
            }
            loose |= {"items": partial(item)} if "items" in node else {}
        return loose

    def member(node: Schema) -> Schema:
        notes = {key: node[key] for key in ("title", "description") if key in node}
        rest = {key: each for key, each in node.items() if key not in (*notes, "default")}
        return notes | {"anyOf": [partial(rest), _NULL]}

    for section in INHERITING:
        entry = schema["properties"][section]["additionalProperties"]
        loose = partial(entry)
        schema["$defs"][loose["$ref"].rpartition("/")[2]]["properties"] |= KEYWORD_SCHEMAS
        schema["properties"][section]["additionalProperties"] = {
            "type": "object",
            "properties": KEYWORD_SCHEMAS,
            "if": {"anyOf": [{"required": [keyword]} for keyword in KEYWORDS]},
            "then": loose,
            "else": entry,
        }

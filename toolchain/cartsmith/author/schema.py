"""The JSON Schema of a game's TOML, from the models that validate it."""

from collections.abc import Mapping
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from cartsmith.engine.adventure import Adventure
from cartsmith.engine.content import Box, Refers
from cartsmith.project import find_rule_set
from cartsmith.project.manifest import FORMAT, Manifest
from cartsmith.project.terms import default_terms
from cartsmith.project.toml_files import read_toml

Schema = dict[str, Any]

WAS = {
    "anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}],
    "description": "The id that this row had, so that saves follow it.",
}


class _ForToml(GenerateJsonSchema):
    """Without null, which TOML lacks, and with the size of each text's box and the table of each id."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        found = super().default_schema(schema)
        if found.get("default") is None or isinstance(found["default"], dict):
            found.pop("default", None)  # a table's defaults are those of its keys
        return found

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        found = super().dict_schema(schema)
        if "keys_schema" in schema and (title := self.generate_inner(schema["keys_schema"]).get("title")):
            found.setdefault("propertyNames", {})["title"] = title
        return found

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def function_after_schema(self, schema: core_schema.AfterValidatorFunctionSchema) -> JsonSchemaValue:
        found = super().function_after_schema(schema)
        match getattr(schema["function"]["function"], "__self__", None):
            case Box() as box:
                return found | {"title": _room(box)}
            case Refers(table):
                return found | {"title": f"id in [{table}]"}
        return found


def game_schema(rule_set_id: str) -> Schema:
    """One schema for every file of a game. Any top-level key may be in any of them, so none is required."""
    rule_set = find_rule_set(rule_set_id)
    defaults = read_toml(rule_set.folders.defaults)
    found, whole = models_json_schema(
        [(Manifest, "validation"), (rule_set.content_model, "validation")], schema_generator=_ForToml
    )
    models = whole["$defs"]
    _allow_was(models)
    keys: Schema = {}
    for reference in found.values():
        model = models.pop(reference["$ref"].rpartition("/")[2])
        for name in model.get("required", ()):
            model["properties"][name]["x-needed"] = True
        keys |= model["properties"]
    for key in keys.values():
        if "minProperties" in key:  # a table's rows may be spread over several files
            key["x-fewest"] = key.pop("minProperties")
    keys["format"]["const"], keys["rules"]["const"] = FORMAT, rule_set_id
    keys["formulas"] |= {
        "additionalProperties": False,
        "properties": {name: _formula(entry) for name, entry in defaults["formulas"].items()},
    }
    if issubclass(rule_set.content_model, Adventure):
        keys["terms"] |= {
            "additionalProperties": False,
            "properties": {
                name: {"type": "string", "title": _room(text.box), "default": str(text)}
                for name, text in default_terms(rule_set.folders.templates).items()
            },
        }
    if "rulings" in keys:
        keys["rulings"] = _overridable(keys["rulings"], defaults["rulings"], models)
        keys["rulings"].pop("x-needed", None)
    return {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": f"A cartsmith game with the {rule_set_id} rules",
        "type": "object",
        "additionalProperties": False,
        "properties": keys,
        "$defs": models,
    }


def _allow_was(models: Mapping[str, Schema]) -> None:
    """On every row, as the loader does."""
    for key in [key for model in models.values() for key in model.get("properties", {}).values()]:
        rows = key.get("additionalProperties")
        for row in rows.get("anyOf", [rows]) if isinstance(rows, dict) else ():
            resolved(row, models).get("properties", {}).setdefault("was", WAS)


def resolved(schema: Schema, models: Mapping[str, Schema]) -> Schema:
    """With the model that it refers to written out."""
    own = {key: value for key, value in schema.items() if key != "$ref"}
    return models[schema["$ref"].rpartition("/")[2]] | own if "$ref" in schema else schema


def _room(box: Box) -> str:
    return f"text, {box.letters} letters" if box.lines == 1 else f"text, {box.lines} lines of {box.letters}"


def _formula(entry: Mapping[str, Any]) -> Schema:
    inputs = ", ".join(f"{name} ({low} to {high})" for name, (low, high) in entry["inputs"].items())
    return {"type": "string", "default": entry["value"], "description": f"From {inputs or 'no inputs'}."}


def _overridable(schema: Schema, default: object, models: Mapping[str, Schema]) -> Schema:
    """A game's rulings are laid over the rule set's, table by table, so it may leave out any of them."""
    schema = resolved(schema, models)
    if not isinstance(default, dict) or "properties" not in schema:
        return schema | {"default": default}
    keys = {
        name: _overridable(key, default[name], models) if name in default else key
        for name, key in schema["properties"].items()
    }
    required = [name for name in schema.get("required", ()) if name not in default]
    return schema | {"properties": keys, "required": required}

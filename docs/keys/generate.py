"""Writes the reference of every key, from the same schema that editors use. Run it with `make keys`."""

import json
from collections.abc import Iterator
from pathlib import Path

from cartsmith.author.schema import Schema, game_schema, resolved
from cartsmith.engine.adventure import Adventure
from cartsmith.project import rule_set_ids
from cartsmith.project.manifest import Manifest

FOLDER = Path(__file__).parent
NOTICE = "<!-- Written by `make keys` from the models' docstrings. Edit those instead. -->"
TYPES = {"integer": "whole number", "number": "number", "string": "string", "boolean": "true or false"}
OTHER_BOUNDS = {"exclusiveMinimum": "more than", "exclusiveMaximum": "less than", "multipleOf": "in steps of"}
OWN_TO_RULES = {"formulas", "encounters", "items", "terms"}


class Page:
    """A section for each kind of table, at the first key that holds one."""

    def __init__(self, models: dict[str, Schema]) -> None:
        self._models = models
        self._places: dict[str, str] = {}
        self._waiting: list[tuple[str, Schema]] = []

    def lines(self, keys: Schema) -> Iterator[str]:
        self._waiting = [("", {"properties": keys})]
        for place, table in self._waiting:  # it grows as the rows name more tables
            yield from ["", f"## `{place}`" if place else "## Top level", ""]
            if place and "description" in table:
                yield from [_one_line(table["description"]), ""]
            columns = 3 if place == "terms" else 4  # a term's default says what it means
            yield _row(["key", "value", "default", "meaning"][:columns])
            yield _row(["---"] * columns)
            for name, key in table["properties"].items():
                if name == "was":  # every row has it
                    continue
                needed = name in table.get("required", ()) or key.get("x-needed")
                default = f"`{_toml(key['default'])}`" if "default" in key else "required" if needed else ""
                value = self._describe(key, f"{place}.{name}".lstrip("."))
                meaning = resolved(key, self._models).get("description", "")
                yield _row([f"`{name}`", value, default, _one_line(meaning)][:columns])

    def _describe(self, schema: Schema, place: str) -> str:
        model = schema.get("$ref")
        whole = resolved(schema, self._models)
        if "properties" in whole:
            if (first := self._places.setdefault(model or place, place)) == place:
                self._waiting.append((place, self._models[model.rpartition("/")[2]] if model else whole))
            return f"table, see `{first}`"
        if choices := whole.get("enum") or ([whole["const"]] if "const" in whole else None):
            return " or ".join(f"`{_toml(choice)}`" for choice in choices)
        if "anyOf" in whole:
            return "; or ".join(self._describe(choice, place) for choice in whole["anyOf"])
        if whole.get("type") == "array":
            size = _span(whole.get("minItems"), whole.get("maxItems"))
            items = self._describe(whole.get("items", {}), f"{place}[]")
            return f"list{f' ({size})' if size else ''} of: {items}"
        if whole.get("type") == "object":
            names = self._describe(whole["propertyNames"], place) if "propertyNames" in whole else "any id"
            values = whole.get("additionalProperties")
            for pattern, matching in whole.get("patternProperties", {}).items():
                names, values = (
                    whole.get("propertyNames", {}).get("title", f"names like `{pattern}`"),
                    matching,
                )
            held = self._describe(values if isinstance(values, dict) else {}, f"{place}.ID")
            size = _span(whole.get("x-fewest", whole.get("minProperties")), whole.get("maxProperties"))
            return f"table{f' ({size})' if size else ''} from {names} to: {held}"
        words = [whole.get("title") or TYPES.get(whole.get("type", ""), "anything")]
        words.append(_span(whole.get("minimum"), whole.get("maximum")))
        if length := _span(whole.get("minLength"), whole.get("maxLength")):
            words.append(f"{length} letters")
        words += [f"{said} {whole[bound]}" for bound, said in OTHER_BOUNDS.items() if bound in whole]
        if "pattern" in whole and "title" not in whole:
            words.append(f"like `{whole['pattern']}`")
        return ", ".join(filter(None, words))


def _row(cells: list[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _span(low: object, high: object) -> str:
    if low is None or high is None:
        return f"at least {low}" if low is not None else f"at most {high}" if high is not None else ""
    return str(low) if low == high else f"{low} to {high}"


def _toml(value: object) -> str:
    if isinstance(value, dict) and value:
        return "{ " + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def pages() -> dict[str, str]:
    shared = {*Manifest.model_fields, *Adventure.model_fields} - OWN_TO_RULES
    found = {}
    usual: dict[str, list[str]] = {}
    for rule_set in rule_set_ids():
        schema = game_schema(rule_set)
        keys = schema["properties"] | {"rules": {**schema["properties"]["rules"], "const": "ID"}}
        # A rule set may add to a shared table, which is then on its page too.
        told = {name: list(Page(schema["$defs"]).lines({name: keys[name]})) for name in shared & keys.keys()}
        same = {name for name, lines in told.items() if usual.setdefault(name, lines) == lines}
        own = {name: key for name, key in keys.items() if name not in same}
        opening = (
            f"Besides the [keys of every game](shared.md). [The rules](../rules/{rule_set}.md) explain them."
        )
        found[f"{rule_set}.md"] = f"# Keys of a `{rule_set}` game", opening, Page(schema["$defs"]).lines(own)
        if "shared.md" not in found:
            links = ", ".join(f"[{name}]({name}.md)" for name in rule_set_ids())
            opening = (
                f"[The game folder](../game-folder.md) explains them. Each rule set adds its own: {links}."
            )
            common = {name: key for name, key in keys.items() if name in shared}
            found["shared.md"] = "# Keys of every game", opening, Page(schema["$defs"]).lines(common)
    return {
        name: "\n".join([NOTICE, title, "", opening, *lines, ""])
        for name, (title, opening, lines) in found.items()
    }


if __name__ == "__main__":
    for name, text in pages().items():
        (FOLDER / name).write_bytes(text.encode())

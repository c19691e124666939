"""What pydantic finds, in an author's words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from cartsmith.errors import Problem, suggest
from cartsmith.project.shapes import Shape, follow

Path = tuple[str | int, ...]

WANTED = {
    "string": "text, in quotes",
    "int": "a whole number, without quotes",
    "float": "a number, without quotes",
    "bool": "true or false, without quotes",
    "list": "a list, in square brackets",
    "tuple": "a list, in square brackets",
    "dict": "a table",
    "model": "a table",
}
SHOULD = {
    "int_parsing": "be a whole number",
    "int_from_float": "be a whole number",
    "int_parsing_size": "be a smaller number",
    "float_parsing": "be a number",
    "finite_number": "be an ordinary number",
    "bool_parsing": "be true or false",
    "greater_than_equal": "be at least {ge:,.15g}",
    "less_than_equal": "be at most {le:,.15g}",
    "greater_than": "be more than {gt:,.15g}",
    "less_than": "be less than {lt:,.15g}",
    "multiple_of": "be a multiple of {multiple_of:,.15g}",
    "string_too_short": "have {min_length} or more letters",
    "string_too_long": "have at most {max_length} letters",
}
LONGEST_QUOTE = 40


def problems(
    model: type[BaseModel], table: Mapping[str, Any], details: Sequence[ErrorDetails], also: list[str]
) -> Iterator[Problem]:
    """A key that may have several types fails once for each. The type that the author meant speaks."""
    paths = [_path(model, table, detail) for detail in details]
    meant = {
        path[:length]
        for path, detail in zip(paths, details, strict=True)
        for length in range(len(path) + (not _wanted(detail)))
    }
    for path, group in groupby(zip(paths, details, strict=True), lambda pair: pair[0]):
        found = [detail for _, detail in group]
        key = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")
        if telling := [detail for detail in found if not _wanted(detail)]:
            message, hint = _words(model, path, telling[0], also)
            yield Problem(message, key=key, hint=hint)
        elif path not in meant:
            wanted = ", or ".join(dict.fromkeys(map(_wanted, found)))
            yield Problem(_instead(f"should be {wanted}", found[0]["input"]), key=key)


def _wanted(detail: ErrorDetails) -> str:
    return WANTED.get(detail["type"].removesuffix("_type"), "")


def _path(model: type[BaseModel], table: Mapping[str, Any], detail: ErrorDetails) -> Path:
    """Without the steps by which pydantic names the types of a key that has several."""
    path: list[str | int] = []
    here: Any = table
    for place, step in enumerate(detail["loc"], 1):
        written = step in (range(len(here)) if isinstance(here, list) else here if type(here) is dict else ())
        named = place == len(detail["loc"]) and detail["type"] in ("missing", "extra_forbidden")
        known = written or any(step in shape.fields for shape in follow([Shape(model)], *path))
        if known or named or isinstance(step, int):
            path.append(step)
            here = here[step] if written else None
    return tuple(path)


def _words(model: type[BaseModel], path: Path, detail: ErrorDetails, also: list[str]) -> tuple[str, str]:
    """The message and the hint."""
    kind, given, bounds = detail["type"], detail["input"], detail.get("ctx", {})
    holders = follow([Shape(model)], *path[:-1])
    is_key = detail["loc"][-1:] == ("[key]",)
    here = [key for table in holders for key in table.keys] if is_key else follow(holders, *path[-1:])
    if kind == "extra_forbidden":
        # TOML puts a key that is added at the end of a file into the last table.
        loose = [*model.model_fields, *also] if also and not isinstance(given, dict) else []
        if path[:-1] and path[-1] in loose:
            return "unknown key", "if it is the top-level key, move it above the file's first [table]"
        names = [*(name for table in holders for name in table.fields), *(also if len(path) == 1 else [])]
        return "unknown key", suggest(str(path[-1]), names)
    if kind == "missing":
        return "is missing", f"add {path[-1]} = ..."
    if kind == "value_error":
        return str(bounds["error"]), ""
    if kind == "literal_error":
        choices = [word.strip("'") for word in bounds["expected"].replace(" or ", ", ").split(", ")]
        return f"cannot be {_quote(given)}", suggest(str(given), choices)
    if kind in ("too_short", "too_long"):
        return _miscounted(given, bounds, here), ""
    if kind == "string_pattern_mismatch":
        notes = [mark for shape in here for mark in shape.marks if isinstance(mark, FieldInfo)]
        if title := next((note.title for note in notes if note.title), None):
            return _instead(f"should be {title}", given), ""
        helps = [table.type.key_help() for table in holders if hasattr(table.type, "key_help")]
        return f"cannot be {_quote(given)}", " ".join(found.get(path[-1], "") for found in helps)
    if kind in SHOULD:
        return _instead(f"should {SHOULD[kind].format(**bounds)}", given), ""
    return f"cannot be {_quote(given)}", ""


def _miscounted(given: Any, bounds: Mapping[str, Any], here: list[Shape]) -> str:
    names = [name for shape in here for name in shape.names]
    if "max_length" in bounds:
        return f"can list at most {bounds['max_length']}, and lists {len(given):,}"
    if len(names) == bounds["min_length"]:
        return f"lacks {', '.join(name for name in names if name not in given)}"
    return f"should list at least {bounds['min_length']}, and lists {len(given) or 'none'}"


def _instead(wanted: str, given: object) -> str:
    return wanted if isinstance(given, dict | list) else f"{wanted}, not {_quote(given)}"


def _quote(value: object) -> str:
    text = repr(value) if isinstance(value, str) else str(value).lower()
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."

"""`was = "old_id"`, which any row can have. It is taken out before validation, so no model needs the key."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from cartsmith.errors import BadInput, Problem
from cartsmith.project.validation import models_in

KEY = "was"


def take_renames(model: type[BaseModel], table: Mapping[str, Any]) -> dict[str, str]:
    """The new dotted key of each old one, a row before the rows inside it."""
    renamed: dict[str, str] = {}
    problems = []
    present = {prefix + name for prefix, _, name in _rows(model, table, "")}
    for prefix, rows, name in _rows(model, table, ""):
        was, key = rows[name].pop(KEY, []), f"{prefix}{name}.{KEY}"
        for old in was if isinstance(was, list) else [was]:
            if not isinstance(old, str) or not old:
                problems.append(Problem("should be an id in quotes, or a list of them", key=key))
            elif (old_key := _old_key(prefix, old)) in present or old in rows:
                hint = f"take this out, or rename '{old}' and build before you use its id again"
                problems.append(Problem(f"'{old}' is still there", key=key, hint=hint))
            elif (heir := renamed.setdefault(old_key, prefix + name)) != prefix + name:
                problems.append(Problem(f"{heir} was '{old}' too", key=key, hint="keep one"))
    if problems:
        raise BadInput(*problems)
    return renamed


def _old_key(prefix: str, old: str) -> str:
    """A thing can name its map too, as in `to`, and so come from another."""
    map_, dot, thing = old.partition(".")
    return f"maps.{map_}.things.{thing}" if dot and prefix.startswith("maps.") else prefix + old


def row_tables(model: type[BaseModel]) -> Iterator[tuple[str, type[BaseModel]]]:
    """The fields that are tables of rows by id, each with its rows' model."""
    for name, field in model.model_fields.items():
        for row, depth in models_in(field.annotation):
            if depth == 1 and KEY not in row.model_fields:
                yield name, row


def _rows(
    model: type[BaseModel], table: Mapping[str, Any], prefix: str
) -> Iterator[tuple[str, dict[str, Any], str]]:
    for field, row_model in row_tables(model):
        if isinstance(rows := table.get(field), dict):
            for name, row in rows.items():
                if isinstance(row, dict):
                    yield f"{prefix}{field}.", rows, name
                    yield from _rows(row_model, row, f"{prefix}{field}.{name}.")

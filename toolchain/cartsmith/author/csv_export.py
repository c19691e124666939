"""A table of the game as a CSV file that `include` reads back the same."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from cartsmith.project.cells import reader, write_cell
from cartsmith.project.shapes import Shape, follow
from cartsmith.project.spreadsheets import WHOLE_ROW, Steps, guarded

_PLAIN_KEY = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def to_csv(rows: Mapping[str, Any], row_shape: list[Shape]) -> bytes:
    """With a byte order mark, without which Excel misreads accents and glyphs."""
    whole = _kept_whole(rows, row_shape)
    flat = {id_: dict(_cells(row, (), whole)) for id_, row in rows.items()}
    columns = _columns([list(cells) for cells in flat.values()])
    readers = [reader(follow(row_shape, *steps)) for steps in columns]
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["id", *map(_header, columns)])
    for id_, cells in flat.items():
        texts = (
            write_cell(cells[steps], read) if steps in cells else ""
            for steps, read in zip(columns, readers, strict=True)
        )
        writer.writerow([guarded(id_), *texts])
    return file.getvalue().encode("utf-8-sig")


def _header(steps: Steps) -> str:
    return ".".join(str(step + 1) if isinstance(step, int) else step for step in steps) or WHOLE_ROW


def _inner(value: object) -> dict[Any, object]:
    """Of a table, or of a list of tables."""
    if isinstance(value, list) and all(isinstance(item, dict) and item for item in value):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else {}


def _kept_whole(rows: Mapping[str, Any], row_shape: list[Shape]) -> set[Steps]:
    """The tables that columns can't spell, for their odd keys or for rows that order them differently."""
    orders: dict[Steps, list[list[Any]]] = {}

    def visit(value: object, steps: Steps) -> None:
        orders.setdefault(steps, []).append(list(_inner(value)))
        for step, inner in _inner(value).items():
            visit(inner, (*steps, step))

    for row in rows.values():
        visit(row, ())
    return {
        steps
        for steps, keys in orders.items()
        if any(isinstance(key, str) and not _PLAIN_KEY.fullmatch(key) for row in keys for key in row)
        or (any(shape.keys for shape in follow(row_shape, *steps)) and _in_order(keys) is None)
    }


def _cells(value: object, steps: Steps, whole: set[Steps]) -> Iterator[tuple[Steps, object]]:
    if _inner(value) and steps not in whole:
        for step, inner in _inner(value).items():
            yield from _cells(inner, (*steps, step), whole)
    elif steps or value != {}:
        yield steps, value


def _in_order(rows: list[list[Any]]) -> list[Any] | None:
    """An order that agrees with every row's, if there is one."""
    order: TopologicalSorter[Any] = TopologicalSorter()
    for keys in rows:
        for key in keys:
            order.add(key)
        for earlier, later in pairwise(keys):
            order.add(later, earlier)
    try:
        return list(order.static_order())
    except CycleError:
        return None


def _columns(rows: list[list[Steps]], depth: int = 0) -> list[Steps]:
    """Those of one table stand together."""
    heads = [list(dict.fromkeys(steps[: depth + 1] for steps in row)) for row in rows]
    columns: list[Steps] = []
    for head in _in_order(heads) or dict.fromkeys(head for row in heads for head in row):
        under = [[steps for steps in row if steps[: depth + 1] == head] for row in rows]
        columns += [head] if len(head) <= depth else _columns(under, depth + 1)
    return columns

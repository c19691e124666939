"""A sheet as the rows of a table."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from cartsmith.engine.content import Refers
from cartsmith.errors import BadInput, Problem, suggest
from cartsmith.project.cells import Reader, reader
from cartsmith.project.shapes import Shape, follow, shapes
from cartsmith.project.workbooks import Grid, Unusable, is_header, read_grids

Steps = tuple[str | int, ...]
Ids = Mapping[str, Collection[str]]

NOTE = "#"
_NOTES = re.compile(f"{NOTE}.*|notes|remarks|comments?", re.IGNORECASE | re.DOTALL)
_NEEDS_A_GUARD = re.compile(r"'*[=+\-@#]")
WHOLE_ROW = "value"  # the one column of a table whose rows are not tables
_ON_ANY_ROW = {"was": shapes(list[str] | str)}  # taken off before a model sees the row


def row_shapes(*models: type[BaseModel]) -> dict[str, list[Shape]]:
    """For each table of rows with ids, what a row may be."""
    tables = {name: Shape(model).inside(name) for model in models for name in Shape(model).fields}
    return {name: follow(table, "") for name, table in tables.items() if any(one.keys for one in table)}


def table_named(name: str, tables: Collection[str]) -> str | None:
    """Google Sheets saves a sheet as "Book - sheet.csv", and a browser's second download ends in " (1)"."""
    book, _, sheet = re.sub(r" ?\(\d+\)$", "", name).rpartition(" - ")
    return _spelled_like(sheet, tables) or _spelled_like(book, tables)


def _spelled_like(typed: str, names: Collection[str]) -> str | None:
    def plain(name: str) -> str:
        return re.sub(r"[\s_-]+", "_", name.strip().lower())

    return typed if typed in names else next((name for name in names if plain(name) == plain(typed)), None)


def read_sheets(path: Path, tables: Collection[str]) -> list["Sheet"]:
    """Those that are named after a table. Other sheets are the author's own, unless they look like a slip."""
    grids = read_grids(path)
    named = {name: table for name in grids if (table := table_named(name, tables))}
    if not named and (table := table_named(path.stem, tables)):
        named = {next((name for name in grids if any(map(is_header, grids[name]))), next(iter(grids))): table}
    for name in [name for name, grid in grids.items() if name not in named and any(map(is_header, grid))]:
        if get_close_matches(name.lower(), tables, cutoff=0.75):
            message = f"the sheet '{name}' is not named after a table"
            raise BadInput.of(message, file=path, hint=suggest(name.lower(), tables))
    if not named:
        message = "is not named after a table" + ", and nor is any of its sheets" * any(grids)
        raise BadInput.of(message, file=path, hint=suggest(path.stem.lower(), tables))
    return [Sheet(path, name, table, grids[name]) for name, table in named.items()]


class Sheet:
    """Its rows are empty until `fill`, since a header may name an id that a later file brings."""

    def __init__(self, path: Path, name: str, table: str, grid: Grid) -> None:
        self.path, self.table, self._name, self._grid = path, table, name, grid
        top = next((number for number, row in enumerate(grid) if is_header(row)), None)
        if top is None:
            raise BadInput(self._problem("no row has the header 'id'", hint="put it above the ids"))
        self._top, self._headers = top, [header.strip() for header in grid[top]]
        self._id_column = [header.lower() for header in self._headers].index("id")
        self._notes = {at for at, header in enumerate(self._headers) if _NOTES.fullmatch(header)}
        self._columns: dict[Steps, int] = {}
        self.lines: dict[str, int] = {}
        """Where each id's row is."""
        if problems := list(self._find_rows()):
            raise BadInput(*problems)

    def _find_rows(self) -> Iterator[Problem]:
        for line, row in enumerate(self._grid[self._top + 1 :], self._top + 1):
            cell = row[self._id_column] if self._id_column < len(row) else ""
            id_ = _unguarded(cell.strip())
            if isinstance(cell, Unusable):
                yield self._problem(cell, line, self._id_column)
            elif id_ in self.lines:
                message = f"'{id_}' is also in row {self.lines[id_] + 1}"
                yield self._problem(message, line, self._id_column, "keep one")
            elif id_ and not cell.lstrip().startswith(NOTE):
                self.lines[id_] = line
            elif not id_ and any(text.strip() and at not in self._notes for at, text in enumerate(row)):
                yield self._problem(
                    "has no id", line, self._id_column, f"give one, or {NOTE} to skip the row"
                )

    def fill(self, rows: dict[str, Any], row_shape: list[Shape], ids: Ids) -> None:
        problems: list[Problem] = []
        columns = dict(self._readers(row_shape, ids, problems))
        if problems:
            raise BadInput(*problems)
        listed = any(isinstance(step, int) for steps in self._columns for step in steps)
        for id_, line in self.lines.items():
            rows[id_] = {}
            for column, cell in enumerate(self._grid[line]):
                if not (text := cell.strip()) or column == self._id_column or column in self._notes:
                    continue
                try:
                    if column not in columns:
                        raise ValueError(f"has no header (a note's starts with {NOTE})")
                    if isinstance(cell, Unusable):
                        raise ValueError(cell)
                    steps, read = columns[column]
                    _put(rows, (id_, *steps), read(text))
                except ValueError as error:
                    problems.append(self._problem(str(error), line, column))
            if listed:
                rows[id_] = _with_lists(rows[id_])
        if problems:
            raise BadInput(*problems)

    def _readers(
        self, row_shape: list[Shape], ids: Ids, problems: list[Problem]
    ) -> Iterator[tuple[int, tuple[Steps, Reader]]]:
        for column, header in enumerate(self._headers):
            if not header or column == self._id_column or column in self._notes:
                continue
            try:
                steps, found = _resolve(header, row_shape, ids)
                if self._columns.setdefault(steps, column) != column:
                    raise ValueError(f"is also the header of column {_letters(self._columns[steps])}")
                yield column, (steps, reader(found))
            except ValueError as error:
                problems.append(self._problem(str(error), self._top, column))

    def place(self, problem: Problem, id_: str) -> Problem:
        """A problem with a key of that row, at the cell that holds the key."""
        inner = problem.key.removeprefix(f"{self.table}.{id_}")
        steps = tuple(int(at) - 1 if at else name for at, name in re.findall(r"\[(\d+)\]|\.([^.\[]+)", inner))
        columns = (self._columns.get(steps[:length]) for length in range(len(steps), 0, -1))
        column = next((column for column in columns if column is not None), None)
        where = self._where(self.lines[id_], column)
        hint = problem.hint
        if problem.message == "is missing":
            has_column = column is not None or any(one[: len(steps)] == steps for one in self._columns)
            hint = "fill it in" if has_column else "give it a column"
        return replace(problem, file=str(self.path), key=f"{where}: {problem.key}", hint=hint)

    def _problem(
        self, message: str, line: int | None = None, column: int | None = None, hint: str = ""
    ) -> Problem:
        header = self._headers[column] if column is not None and column < len(self._headers) else ""
        key = ": ".join(filter(None, [self._where(line, column), header]))
        return Problem(str(message), str(self.path), key, hint)

    def _where(self, line: int | None, column: int | None) -> str:
        places = [f"sheet {self._name}"] if self._name else []
        places += [] if line is None else [f"row {line + 1}"]
        return ", ".join(places + ([] if column is None else [f"column {_letters(column)}"]))


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def guarded(name: str) -> str:
    """With a quote before an id that a spreadsheet would run, or that would make its row a note."""
    return f"'{name}" if _NEEDS_A_GUARD.match(name) else name


def _unguarded(name: str) -> str:
    return name.removeprefix("'") if _NEEDS_A_GUARD.match(name) else name


def _resolve(header: str, row: list[Shape], ids: Ids) -> tuple[Steps, list[Shape]]:
    """The key that a header names, and what that may hold."""
    steps: list[str | int] = []
    here = row
    if (plain := header.lower()) in _ON_ANY_ROW:
        return (plain,), _ON_ANY_ROW[plain]
    if plain == WHOLE_ROW and not any(WHOLE_ROW in shape.fields for shape in row):
        return (), row
    for typed in map(str.strip, _unguarded(header).split(".", 16)):
        names = [name for shape in here for name in shape.names]
        marks = [mark for shape in here for key in shape.keys for mark in key.marks]
        names += [id_ for mark in marks if isinstance(mark, Refers) for id_ in ids.get(mark.table, ())]
        step: str | int = _spelled_like(typed, names) or typed
        if re.fullmatch("[1-9][0-9]{0,3}", typed) and follow(here, 0):
            step = int(typed) - 1
        outer, here = here, follow(here, step)
        if not here:
            hint = _nested(typed, outer) or suggest(typed.lower(), names)
            raise ValueError(f"unknown key ({hint}; a note's header starts with {NOTE})")
        steps.append(step)
    return tuple(steps), here


def _nested(typed: str, table: list[Shape]) -> str:
    """A hint for the header "max_hp", which leaves out "stats."."""
    for outer in (name for shape in table for name in shape.fields):
        if name := _spelled_like(typed, [name for shape in follow(table, outer) for name in shape.names]):
            return f"did you mean '{outer}.{name}'?"
    return ""


def _put(table: dict[Any, Any], steps: Steps, value: object) -> None:
    for step in steps[:-1]:
        if not isinstance(table := table.setdefault(step, {}), dict):
            break
    if not isinstance(table, dict) or table.get(steps[-1], {}) != {}:
        raise ValueError("is also set by another column (keep one)")
    table[steps[-1]] = value


def _with_lists(value: object) -> object:
    """`members.1.name` and `members.2.name` make a list."""
    if not isinstance(value, dict):
        return value
    if value and all(isinstance(step, int) for step in value):
        return [_with_lists(value[step]) for step in sorted(value)]
    return {step: _with_lists(inner) for step, inner in value.items()}

"""A game's TOML files and spreadsheets as one table, which remembers where each key came from."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from cartsmith.errors import BadInput, Findings, Problem
from cartsmith.project.manifest import Manifest
from cartsmith.project.rule_sets import find_rule_set
from cartsmith.project.shapes import Shape
from cartsmith.project.spreadsheets import Sheet, read_sheets, row_shapes
from cartsmith.project.toml_files import must_exist, read_toml
from cartsmith.project.workbooks import SUFFIXES

_SAVE_AS = (".xls", ".xlsm", ".xlsb", ".numbers", ".fods")


class Sources:
    """A top-level table may be spread over files, but each row has one home."""

    def __init__(self, main: Path) -> None:
        self.table: dict[str, Any] = {}
        self._main = main
        self._homes: dict[str, Path] = {}
        self._added: set[Path] = set()
        self._sheets: list[Sheet] = []

    @property
    def row_shapes(self) -> dict[str, list[Shape]]:
        if not isinstance(rules := self.table.get("rules"), str):
            raise BadInput.of("must be set before a spreadsheet is included", key="rules")
        return row_shapes(find_rule_set(rules).content_model, Manifest)

    def add(self, path: Path) -> None:
        if path.resolve() in self._added:
            raise BadInput.of(f"{path.name} would be read twice", key="include", hint="take it off the list")
        self._added.add(path.resolve())
        must_exist(path)
        if path.suffix.lower() in _SAVE_AS:
            raise BadInput.of("can't read this format", file=path, hint="save it as .xlsx, .ods or .csv")
        if path.suffix.lower() not in SUFFIXES:
            self._merge(read_toml(path), path)
            return
        for sheet in read_sheets(path, self.row_shapes):
            self._merge({sheet.table: dict.fromkeys(sheet.lines)}, path, sheet)
            self._sheets.append(sheet)

    def fill_sheets(self) -> None:
        """Once every file is added."""
        ids = {key: rows for key, rows in self.table.items() if isinstance(rows, dict)}
        findings = Findings()
        for sheet in self._sheets:
            with findings.gathered():
                sheet.fill(self.table[sheet.table], self.row_shapes[sheet.table], ids)
        findings.stop_if_any()

    def _merge(self, table: Mapping[str, Any], path: Path, sheet: Sheet | None = None) -> None:
        clashes = []
        for key, value in table.items():
            if isinstance(value, dict) and isinstance(self.table.setdefault(key, {}), dict):
                self._homes.setdefault(key, path)
                entries = [(self.table[key], row, f"{key}.{row}", item) for row, item in value.items()]
            else:
                entries = [(self.table, key, key, value)]
            for holder, name, dotted, item in entries:
                if name in holder:
                    clash = Problem(f"also set in {self._homes[dotted].name}", str(path), dotted, "keep one")
                    clashes.append(sheet.place(clash, name) if sheet and dotted != key else clash)
                else:
                    holder[name], self._homes[dotted] = item, path
        if clashes:
            raise BadInput(*clashes)

    def place(self, problem: Problem) -> Problem:
        """The problem, with the file or cell that holds its key."""
        if problem.file:
            return problem
        key = problem.key.split("[")[0]
        while key and key not in self._homes:
            key = key.rpartition(".")[0]
        table, _, row = key.partition(".")
        for sheet in self._sheets:
            if sheet.table == table and row in sheet.lines:
                return sheet.place(problem, row)
        return replace(problem, file=str(self._homes.get(key, self._main)))

"""Turns a lock into the nested fields that core/save_bits.lua.j2 walks.

A field is a list of COLUMNS. Those that no field of the game uses are left out, and so is their Lua.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from cartsmith.compiler.save_needs import OWNER, Needs, Path
from cartsmith.engine.content import Lua, Ref
from cartsmith.project.lock import Lock, Place

COLUMNS = (
    "key",
    "bits",
    "most",
    "rows",
    "fields",
    "run",
    "least",
    "starts",
    "first",
    "last",
    "owner",
    "listed",
)
GONE = 0
"""The key of a field that the game no longer has a use for. It is read past."""

Field = dict[str, Any]


class Fields:
    def __init__(self, lock: Lock, needs: Needs) -> None:
        self._lock, self._needs = lock, needs
        self.recoded = False
        """Whether any row is saved as another number than its id."""
        tree = list(self._fields(lock.places, ()))
        self.starts = {key: start for key, start in self._starts(()).items() if start is not None}
        used = {column for field in _flat(tree) for column, value in field.items() if value is not None}
        self.columns = [column for column in COLUMNS if column in used]
        self.has_flags = any(field.get("most") is True for field in _flat(tree))
        self.drops = any(field["key"] == GONE for field in _flat(tree))
        self.drops_records = any(field["key"] == GONE and "fields" in field for field in _flat(tree))
        self.lists = list(map(self._as_list, tree))

    def _fields(self, places: Sequence[Place], path: Path) -> Iterator[Field]:
        depth, read_past = len(path), False
        for step, group in groupby(places, lambda place: place.path[depth:-1][:1]):
            if not step:
                yield from _runs(list(map(self._number, group)))
                continue
            here = (*path, *step)
            fields = list(self._fields(list(group), here))
            if step[0].startswith(OWNER):
                if here in self._needs.owners:
                    key, row = self._needs.owners[here]
                    yield {"key": key, "fields": fields, "owner": row}
                elif not read_past:  # the record is gone, and any one owner's fields are as long as another's
                    read_past = True
                    yield from fields
            else:
                key = self._needs.records.get(here, GONE)
                yield {"key": key, "fields": fields, "starts": self._starts(here) or None}

    def _number(self, place: Place) -> Field:
        first = place.first if place.first > self._lock.layouts[0].version else None
        field: Field = {"key": GONE, "bits": place.bits, "first": first, "last": place.last}
        need = self._needs.numbers.get(tuple(place.path))
        choices = self._needs.choices.get(place.rows or "")
        if place.rows and choices and choices.listed:  # a list that has lost a place may still fill it
            has_gaps = any(code.row not in choices.places for code in self._lock.codes[place.rows])
            return field | {
                "key": int(place.path[-1]),
                "rows": self._rows(place.rows),
                "listed": has_gaps or None,
            }
        if not need or need.rows != place.rows:
            return field
        field |= {"key": need.key, "least": need.least or None}
        # A flag is told from a number by having true as its highest value.
        field["most"] = True if isinstance(need.start, bool) else need.most
        return field | {"rows": need.rows and self._rows(need.rows)}

    def _rows(self, name: str) -> object:
        choices, codes = self._needs.choices[name], self._lock.codes[name]
        rows = [Ref(choices.table, row) for row in self._needs.ids[choices.table]]
        if all(choices.places.get(code.row) == code.code for code in codes):
            return rows  # the packer shares it with the content table
        self.recoded = True
        return {code.code: rows[choices.places[code.row] - 1] for code in codes if code.row in choices.places}

    def _starts(self, path: Path) -> dict[object, object]:
        """The values of a record that some layout has no place for."""
        versions = {layout.version for layout in self._lock.layouts}
        lacking = {name: set(versions) for name in self._needs.numbers if _record_of(name) == path}
        for place in self._lock.places:
            if (name := tuple(place.path)) in lacking:
                lacking[name] -= {version for version in versions if place.is_in(version)}
        late = (self._needs.numbers[name] for name, left in lacking.items() if left)
        return {need.key: Lua.FALSE if need.start is False else need.start for need in late}

    def _as_list(self, field: Field) -> list[object]:
        if "fields" in field:
            field = field | {"fields": list(map(self._as_list, field["fields"]))}
        values = [field.get(column) for column in self.columns]
        while values[-1] is None:
            values.pop()
        return [Lua.FALSE if value is None else value for value in values]


def _record_of(path: Path) -> Path:
    return tuple(step for step in path[:-1] if not step.startswith(OWNER))


def _flat(fields: Sequence[Field]) -> Iterator[Field]:
    for field in fields:
        yield field
        yield from _flat(field.get("fields", ()))


def _runs(fields: Sequence[Field]) -> Iterator[Field]:
    """Flags with keys that count up are one field, so that hundreds of them take a few bytes."""

    def kind(numbered: tuple[int, Field]) -> object:
        place, field = numbered
        counts_up = field.get("most") is True and isinstance(field["key"], int)
        return field | {"key": field["key"] - place} if counts_up else place

    for _, group in groupby(enumerate(fields), kind):
        (_, first), *more = group
        yield first | {"run": len(more) + 1 if more else None}

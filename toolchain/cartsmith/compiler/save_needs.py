"""What a save must hold, as a flat list of named numbers: the form in which two releases are compared."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from cartsmith.engine.content import Ref
from cartsmith.engine.save import Bits, ByRow, Counts, Key, Number, Record, Row, Saved

Path = tuple[str, ...]
"""Keys and names from the top, such as ("party", "2", "weapon") or ("stock", "items.rope")."""

OWNER = "if "
"""Starts a step that holds only for one row, such as "if characters.ada"."""


@dataclass(frozen=True)
class Need:
    key: Key
    bits: int
    start: int | None = 0
    least: int = 0
    most: int | None = None
    needed: bool = False
    rows: str | None = None
    """Names its `Choices`, if it is a row."""


@dataclass(frozen=True)
class Choices:
    """The rows that a field can be. Members of a party share them."""

    table: str
    places: Mapping[str, int]
    """By dotted key, each one's place in the table."""
    optional: bool
    listed: bool
    way_out: str | None


@dataclass
class Needs:
    ids: Mapping[str, Sequence[str]]
    numbers: dict[Path, Need] = field(default_factory=dict)
    records: dict[Path, Key] = field(default_factory=dict)
    owners: dict[Path, tuple[Key, Ref]] = field(default_factory=dict)
    choices: dict[str, Choices] = field(default_factory=dict)

    def add(self, saved: Sequence[Saved], path: Path = ()) -> "Needs":
        for entry in saved:
            here = (*path, getattr(entry, "name", None) or str(entry.key))
            match entry:
                case Number(key, size):
                    most = entry.most if size > 1 else min(255 if entry.most is None else entry.most, 255)
                    self.numbers[here] = Need(key, 8 * size, entry.start, most=most, needed=entry.needed)
                case Bits(key, _, start, most, least):
                    bits = 16 if least < 0 else max(most.bit_length(), 1)
                    self.numbers[here] = Need(key, bits, start, least, most)
                case Row(key, table):
                    rows = ".".join("*" if step.isdigit() else step for step in here)
                    choices = Choices(
                        table, dict(self._places(entry)), entry.optional, entry.listed, entry.way_out
                    )
                    if self.choices.setdefault(rows, choices) != choices:
                        self.choices[rows := ".".join(here)] = choices
                    self.numbers[here] = Need(key, 8 if len(self.ids[table]) < 256 else 16, None, rows=rows)
                case Record(key, fields):
                    self.records[here] = key
                    self.add(fields, here)
                case Counts(key, table):
                    self.add([Record(key, entry.numbers(self.ids[table]))], path)
                case ByRow(key, table, by_row):
                    for row, numbers in by_row.items():
                        owner = (*path, f"{OWNER}{table}.{row}")
                        self.owners[owner] = key, Ref(table, row)
                        self.add(numbers, owner)
        return self

    def _places(self, row: Row) -> Iterator[tuple[str, int]]:
        for place, name in enumerate(self.ids[row.table], 1):
            if row.among is None or name in row.among:
                yield f"{row.written_in or row.table}.{name}", place

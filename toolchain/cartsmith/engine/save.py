"""How a rule set says what a save holds. Keys are Lua globals at the top, and table keys below."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Key = str | int


@dataclass(frozen=True)
class Number:
    """One byte holds 0 to 255, two hold any whole number, four hold any number at all. Nil is saved as 0."""

    key: Key
    size: Literal[1, 2, 4] = 1


@dataclass(frozen=True)
class Row:
    """A row of a content table, or nil."""

    key: Key
    table: str


@dataclass(frozen=True)
class Record:
    """A table with these fields. It must exist whenever the game is saved."""

    key: Key
    fields: Sequence["Saved"]


@dataclass(frozen=True)
class Counts:
    """A number for each row of a content table, under the row's `id`."""

    key: Key
    table: str
    size: Literal[1, 2, 4] = 1


Saved = Number | Row | Record | Counts


def records(key: Key, count: int, fields: Sequence[Saved]) -> Record:
    """A list of `count` tables with the same fields."""
    return Record(key, [Record(place, fields) for place in range(1, count + 1)])

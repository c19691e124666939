"""How a game says what a save holds. Keys are Lua globals at the top, and table keys below.

A `name` is the dotted TOML key of the row that a number stands for, such as "skills.fire". Give one wherever
the key is a place in a list: saves.lock follows the name when an edit moves the key.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

Key = str | int


@dataclass(frozen=True)
class Number:
    """One byte stops at 0 and 255, two hold any whole number, four any number at all. Nil is saved as 0."""

    key: Key
    size: Literal[1, 2, 4] = 1
    _: KW_ONLY
    name: str | None = None
    start: int = 0
    """What it is in a save from before it was added."""
    most: int | None = None
    """What a higher number in an earlier release's save comes down to."""
    needed: bool = False
    """Saves cannot do without the row that it stands for."""


@dataclass(frozen=True)
class Bits:
    """A number in the fewest bits that its range needs or, if `start` is a bool, a flag in one."""

    key: Key
    name: str
    start: int = False
    """What it is in a save from before it was added."""
    most: int = 1
    least: int = 0


@dataclass(frozen=True)
class Row:
    """A row of a content table, or nil."""

    key: Key
    table: str
    _: KW_ONLY
    among: Collection[str] | None = None
    """The ids that it can be, if not all. The others can leave a released game freely."""
    optional: bool = False
    """The game goes on with nil in place of a row that has been removed."""
    written_in: str | None = None
    """The TOML table that has these ids and their `was`, if it has another name."""
    listed: bool = False
    """Its record is a list of such rows, which closes up over one that has been removed."""
    way_out: str | None = None
    """How to get a row back, if no TOML table has it."""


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
    wide: Collection[str] = ()
    """The ids whose counts take two bytes at least."""

    def numbers(self, ids: Collection[str]) -> list[Number]:
        return [
            Number(place, 2 if row in self.wide and self.size == 1 else self.size, name=f"{self.table}.{row}")
            for place, row in enumerate(ids, 1)
        ]


@dataclass(frozen=True)
class ByRow:
    """More fields of a record, whose meaning depends on the row that it has under `key`, saved before them.

    Every row of the table lists the same keys, in the same order.
    """

    key: Key
    table: str
    fields: Mapping[str, Sequence[Number]]


Saved = Number | Bits | Row | Record | Counts | ByRow


def records(key: Key, count: int, fields: Sequence[Saved]) -> Record:
    """A list of `count` tables with the same fields."""
    return Record(key, [Record(place, fields) for place in range(1, count + 1)])

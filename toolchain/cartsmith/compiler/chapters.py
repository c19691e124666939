"""Divides content that is too large for one cart into chapters, each of which fills upper memory in its turn.

Content is a graph of rows, so a scene needs what it reaches. Every chapter has every row in its place, as
saves hold rows by number, but those that none of its scenes reach are empty.
"""

import struct
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeGuard

from cartsmith.compiler.pack import Content, Packed, Packer, leaves
from cartsmith.compiler.values import Row, Value

START = 0x8000
HEADER = struct.Struct("<IHHH")
"""As core/content.lua.j2 reads it."""
AIM, FULL_ENOUGH = 0.985, 0.95  # of the room
MOST_TRIES = 4

Need = Row | str
"""A row, or a global by its name."""


@dataclass(frozen=True, eq=False)
class Scene:
    """A stretch of play between two moments at which the game can change carts."""

    kind: str
    """Scenes of one kind are numbered in the order of their table, for the cart to look their chapters up."""
    number: int
    name: str
    needs: Sequence[Need]


@dataclass(frozen=True)
class Chapter:
    scenes: Sequence[Scene]
    packed: Packed

    @cached_property
    def data(self) -> bytes:
        packed = self.packed
        text_end = START + HEADER.size + packed.structure_start - 1
        stamp = zlib.crc32(packed.data) or 1
        return HEADER.pack(stamp, packed.last_entry, packed.phrases, text_end % 0x10000) + packed.data

    @property
    def stamp(self) -> int:
        return int.from_bytes(self.data[:4], "little")


class Paging(NamedTuple):
    """A table that the code names may be read anywhere, so every chapter has it whole, unless it is here."""

    tables: Mapping[str, Collection[str]]
    """With the fields that even their empty rows keep."""
    places: Collection[str]
    """Of those, the ones whose rows are taken only by name, never for being reached."""


class Divider:
    """All of a game's content, and what each scene takes from it. `named` is the names in the code."""

    def __init__(
        self, content: Content, scenes: Sequence[Scene], paging: Paging, named: Collection[str]
    ) -> None:
        self._content, self._paging = content, paging
        self._tables = {row.table for row in content.rows}
        holds: dict[Need, list[Value]] = {row: [fields] for row, fields in content.rows.items()}
        for name, value in content.top.items():
            holds[str(name)] = [] if self._is_by_row(value) else [value]
            for row, entry in value.items() if self._is_by_row(value) else ():
                holds[row].append(entry)
        found = {need: list(leaves(values)) for need, values in holds.items()}
        self._weights = {need: sum(map(_weight, parts)) for need, parts in found.items()}
        self._leads_to = {
            need: [row for row in parts if isinstance(row, Row) and row.table not in paging.places]
            for need, parts in found.items()
        }
        paged = {*paging.tables, *self._tables.difference(named)}
        paged.update(need for scene in scenes for need in scene.needs if isinstance(need, str))
        self._common = self._reach((str(name) for name in content.top if name not in paged), set())
        self._bytes_per_weight = 1.0
        self.scenes = [*scenes, *self._strays(scenes)]

    def _strays(self, scenes: Sequence[Scene]) -> Iterator[Scene]:
        """A row that nothing names yet is still shipped, as in one cart, and the check tries it."""
        held = self._common | self._reach((need for scene in scenes for need in scene.needs), self._common)
        for number, row in enumerate(self._content.rows):
            if row not in held and row.table not in self._paging.places:
                held |= self._reach([row], held)
                yield Scene("strays", number, row.id, [row])

    def _is_by_row(self, value: Value) -> TypeGuard[dict[Row, Value]]:
        """An entry of such a global, like an encounter's script, goes wherever its row does."""
        keys = value if isinstance(value, dict) else [None]
        return all(isinstance(key, Row) and key.table in self._paging.tables for key in keys)

    def chapters(self, room: int) -> Iterator[Chapter]:
        """In the order of the scenes. A scene that is too large by itself gets an overfull chapter."""
        left, bare = self.scenes, len(self._chapter([]).data)
        while left:
            chapter = self._fill(left, room, bare)
            yield chapter
            left = left[len(chapter.scenes) :]

    def size_of(self, scenes: Sequence[Scene]) -> int:
        """About how many bytes they add to what every chapter has."""
        needs = self._reach((need for scene in scenes for need in scene.needs), self._common)
        return round(sum(self._weights[need] for need in needs) * self._bytes_per_weight)

    def _fill(self, scenes: Sequence[Scene], room: int, bare: int) -> Chapter:
        """Packing is slow, so sizes are guessed, and each guess is corrected by the last."""
        held, weights = set(self._common), [0.0]
        best, too_many = None, len(scenes) + 1
        for attempt in range(len(scenes) + 1):
            while len(weights) <= len(scenes) and weights[-1] * self._bytes_per_weight <= room:
                new = self._reach(scenes[len(weights) - 1].needs, held)
                held |= new
                weights.append(weights[-1] + sum(self._weights[need] for need in new))
            fitting = sum(bare + weight * self._bytes_per_weight <= room * AIM for weight in weights[1:])
            count = max(min(fitting, too_many - 1), 1)
            if best and count <= len(best.scenes):
                break
            chapter = self._chapter(scenes[:count])
            self._bytes_per_weight = max(len(chapter.data) - bare, 1) / max(weights[count], 1)
            if len(chapter.data) <= room:
                best = chapter
            elif count == 1:
                return chapter
            else:
                too_many = count
            if best and (len(best.data) > room * FULL_ENOUGH or attempt >= MOST_TRIES):
                break
        assert best
        return best

    def _reach(self, needs: Iterable[Need], held: Collection[Need]) -> set[Need]:
        """All that they reach, but for what is held."""
        found: set[Need] = set()
        pending = list(needs)
        while pending:
            if (need := pending.pop()) not in found and need not in held:
                found.add(need)
                pending += self._leads_to[need]
        return found

    def _chapter(self, scenes: Sequence[Scene]) -> Chapter:
        held = self._common | self._reach((need for scene in scenes for need in scene.needs), self._common)
        rows = {
            row: fields if row in held else self._emptied(row, fields)
            for row, fields in self._content.rows.items()
        }
        top: dict[Value, Value] = {}
        for name, value in self._content.top.items():
            if self._is_by_row(value):
                top[name] = {row: entry for row, entry in value.items() if row in held}
            elif name in held or name in self._tables:
                top[name] = value
        return Chapter(scenes, Packer(Content(rows, top)).write(squeezed=True))

    def _emptied(self, row: Row, fields: Mapping[Value, Value]) -> dict[Value, Value]:
        kept = ("id", *self._paging.tables[row.table]) if row.table in self._paging.tables else ()
        return {key: value for key, value in fields.items() if key in kept}


def _weight(leaf: Value) -> int:
    """Roughly its bytes. Names are stored once, and text is squeezed to half."""
    return 2 + len(leaf) // 2 if isinstance(leaf, str) and not (len(leaf) < 20 and leaf.isidentifier()) else 1

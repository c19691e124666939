"""Lays a save out in the 256 bytes of cartdata, for core/save.lua.j2.

The first four bytes are a fingerprint of the layout, of the ids that its numbers stand for, and of where the
road ends, since a save made past an ending has nowhere to go. Fields follow in order, with no gaps. Changing
either the order or the fingerprint's recipe strands the saves of games that have no lock.
"""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cartsmith.compiler.save_fields import Fields
from cartsmith.compiler.save_history import carry_forward, first_lock
from cartsmith.compiler.save_needs import OWNER, Needs, Path
from cartsmith.engine.content import Lua, Ref, Rows
from cartsmith.engine.save import Bits, ByRow, Counts, Number, Record, Row, Saved
from cartsmith.errors import Failure
from cartsmith.project import Game
from cartsmith.project.lock import Lock

CARTDATA_BYTES = 256
FINGERPRINT_BYTES = 4

Field = list[Any]
"""For the fingerprint: [key, size], [key, size, name of a content table], or [key, 0, fields]."""


@dataclass(frozen=True)
class SaveLayout:
    fields: list[Field]
    lock: Lock
    """What saves.lock should hold for this build."""
    size: int
    bitwise: Fields | None
    """None where whole bytes in one layout will do, which takes less Lua."""

    @property
    def fingerprint(self) -> int:
        return self.lock.layouts[-1].fingerprint

    @property
    def widest(self) -> int:
        """In bits."""
        return max(place.bits for place in self.lock.places)

    def tables(self) -> dict[str, object]:
        tables: dict[str, object] = {"save_layout": self.fields}
        if len(self.lock.layouts) > 1:
            tables["save_versions"] = {
                Fraction(old.fingerprint, 65536): old.version for old in self.lock.layouts
            }
        if self.bitwise and self.bitwise.starts:
            tables["save_starts"] = self.bitwise.starts
        return tables


def lay_out_game(game: Game, tables: Mapping[str, object]) -> SaveLayout:
    content = game.rules.content
    saved = [*content.saved_place(), *game.rules.saved(), *content.saved_variables()]
    return lay_out(saved, tables, content.endings(), game.manifest.cartdata_id, game.lock, game.renamed)


def lay_out(
    saved: Sequence[Saved],
    tables: Mapping[str, object],
    endings: Sequence[str] = (),
    save_id: str = "",
    lock: Lock | None = None,
    renamed: Mapping[str, str] | None = None,
) -> SaveLayout:
    needs = Needs({name: list(rows) for name, rows in tables.items() if isinstance(rows, Rows)}).add(saved)
    ids: dict[str, Sequence[str]] = {}
    fields = list(_in_bytes(saved, needs.ids, ids))
    # Zero means that nothing has been saved.
    fresh = first_lock(needs, zlib.crc32(json.dumps([fields, ids, endings]).encode()) or 1, save_id)
    lock = carry_forward(lock, needs, renamed or {}, save_id) if lock else fresh
    size = _size(lock)
    is_as_new = len(lock.layouts) == 1 and (lock.places, lock.codes) == (fresh.places, fresh.codes)
    if is_as_new and not _has_bits(saved):
        return SaveLayout([_for_cart(field, needs.ids) for field in fields], lock, size, None)
    bitwise = Fields(lock, needs)
    return SaveLayout(bitwise.lists, lock, size, bitwise)


def _in_bytes(
    saved: Sequence[Saved], tables: Mapping[str, Sequence[str]], ids: dict[str, Sequence[str]]
) -> Iterator[Field]:
    """Also notes in `ids` the tables that it meets."""
    for entry in saved:
        match entry:
            case Number(key, size):
                yield [key, size]
            case Bits(key, name, start, most, least):  # for the fingerprint alone
                yield [key, name, isinstance(start, bool), most.bit_length(), least < 0]
            case Row(key, table):
                yield [key, 1 if len(ids.setdefault(table, tables[table])) < 256 else 2, table]
            case Counts(key, table):
                yield [
                    key,
                    0,
                    list(_in_bytes(entry.numbers(ids.setdefault(table, tables[table])), tables, ids)),
                ]
            case Record(key, fields):
                yield [key, 0, list(_in_bytes(fields, tables, ids))]
            case ByRow(_, _, by_row):
                yield from _in_bytes(next(iter(by_row.values())), tables, ids)


def _for_cart(field: Field, tables: Mapping[str, Sequence[str]]) -> Field:
    """[key, size], [key, size, rows] or [key, 0, false, fields]."""
    match field:
        case [key, 0, fields]:
            return [key, 0, Lua.FALSE, [_for_cart(inner, tables) for inner in fields]]
        case [key, size, table]:
            return [key, size, [Ref(table, row) for row in tables[table]]]
    return field


def _has_bits(saved: Sequence[Saved]) -> bool:
    return any(isinstance(one, Bits) or (isinstance(one, Record) and _has_bits(one.fields)) for one in saved)


def _size(lock: Lock) -> int:
    bits: Counter[str] = Counter(fingerprint=8 * FINGERPRINT_BYTES)
    counted: dict[Path, str] = {}  # every owner of a record's fields takes the same room
    for place in lock.places:
        *outer, owner, _ = "", *place.path
        is_repeat = owner.startswith(OWNER) and counted.setdefault(tuple(outer), owner) != owner
        if not place.last and not is_repeat:
            bits[place.path[0]] += place.bits
    total = -(-bits.total() // 8)
    if total > CARTDATA_BYTES:
        breakdown = "".join(f"\n  {-(-size // 8):5} {key}" for key, size in bits.items())
        raise Failure(f"a save needs {total} bytes, and cartdata has {CARTDATA_BYTES}:{breakdown}")
    return total

"""Lays a save out in the 256 bytes of cartdata, for core/save.lua.j2.

The first four bytes are a fingerprint of the layout, of the ids that its numbers stand for, and of where the
road ends, since a save made past an ending has nowhere to go. Fields follow in order, with no gaps. Changing
either the order or the fingerprint's recipe strands players' saves.
"""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cartsmith.engine.content import Rows
from cartsmith.engine.save import Counts, Number, Record, Row, Saved
from cartsmith.errors import Failure

CARTDATA_BYTES = 256
FINGERPRINT_BYTES = 4
PLACE_ON_THE_ROAD = Row("cleared", "encounters")

Field = list[Any]
"""[key, size], [key, size, name of a content table], or [key, 0, fields]."""


@dataclass(frozen=True)
class SaveLayout:
    fields: list[Field]
    size: int
    fingerprint: int


def lay_out(saved: Sequence[Saved], tables: Mapping[str, object], endings: Sequence[str] = ()) -> SaveLayout:
    ids: dict[str, list[str]] = {}

    def rows(table: str) -> int:
        found = tables[table]
        assert isinstance(found, Rows), f"{table} is no content table"
        ids[table] = list(found)
        return len(found)

    def field(entry: Saved) -> Field:
        match entry:
            case Number(key, size):
                return [key, size]
            case Row(key, table):
                return [key, 1 if rows(table) < 256 else 2, table]
            case Counts(key, table, size):
                return [key, 0, [[row, size] for row in range(1, rows(table) + 1)]]
            case Record(key, inner):
                return [key, 0, [field(part) for part in inner]]

    fields = [field(entry) for entry in (PLACE_ON_THE_ROAD, *saved)]
    sizes = {"fingerprint": FINGERPRINT_BYTES} | {str(entry[0]): _size(entry) for entry in fields}
    total = sum(sizes.values())
    if total > CARTDATA_BYTES:
        breakdown = "".join(f"\n  {size:5} {key}" for key, size in sizes.items())
        raise Failure(f"a save needs {total} bytes, and cartdata has {CARTDATA_BYTES}:{breakdown}")
    # Zero means that nothing has been saved.
    return SaveLayout(fields, total, zlib.crc32(json.dumps([fields, ids, endings]).encode()) or 1)


def _size(field: Field) -> int:
    size: int = field[1] or sum(map(_size, field[2]))
    return size

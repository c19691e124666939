"""Packs content into the bytes that core/content.lua.j2 reads back.

A count is one byte below 224, else two. A value starts with a count, its code: TEXT and NUMBER go on with a
length and characters, LIST with a length and values, RECORD with a length and pairs of values. Any higher
code is a place in the pool. The pool holds the CONSTANTS, then the strings and numbers that are used more
than once, commonest first, then every row and every repeated table. The bytes are the pool's other entries,
then one record of globals.

Content that outgrows its spare memory is squeezed. All characters are shortened with phrases and moved to the
front, so that what spills into the code is the structure, which PICO-8 compresses best. The pair of each
phrase comes before the characters, and its byte before the structure.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from cartsmith.compiler.phrases import shorten
from cartsmith.compiler.values import Row, Value, lua_number, lua_record
from cartsmith.engine.content import Lua, Rows
from cartsmith.errors import Failure

TEXT, NUMBER, LIST, RECORD, POOL = range(5)
CONSTANTS = (True, Lua.FALSE, Lua.GLOBALS)
ONE_BYTE = 224
MOST_COUNT = (256 - ONE_BYTE) * 256 - 1
WORTH_SQUEEZING = 4000  # bytes in the code; fewer would not repay the longer decoder
MOST_BYTES = 32000  # Lua cannot count further into a string


@dataclass(frozen=True)
class Packed:
    data: bytes
    first_table: int
    """The pool's tables are made before anything is read, so that rows can refer to each other."""
    last_entry: int
    strings: frozenset[str]
    phrases: int = 0
    structure_start: int = 0
    """Where the characters of squeezed content end."""


class _Node(NamedTuple):
    code: int
    parts: str | tuple[Hashable, ...]


def _freeze(value: Value) -> Hashable:
    if value is True or isinstance(value, Row | Lua):
        return value
    if value is False:
        return Lua.FALSE
    if isinstance(value, str):
        return _Node(TEXT, value)
    if isinstance(value, list):
        return _Node(LIST, tuple(map(_freeze, value)))
    if isinstance(value, dict):
        return _Node(RECORD, tuple(_freeze(part) for pair in value.items() for part in pair))
    return _Node(NUMBER, lua_number(value))


def _count(number: int) -> bytes:
    if number > MOST_COUNT:
        raise Failure(
            f"the content is too large for a cart: it has more than {MOST_COUNT:,} rows and repeated values"
        )
    return bytes([number] if number < ONE_BYTE else [ONE_BYTE + number // 256, number % 256])


def pack(tables: Mapping[str, object], spare_bytes: int = 0) -> Packed:
    rows: dict[Hashable, Hashable] = {}
    top: dict[Value, Value] = {}
    for name, table in tables.items():
        if not isinstance(table, Rows):
            top |= lua_record({name: table})
            continue
        top[name] = [Row(name, row) for row in table]
        for number, (row, fields) in enumerate(table.items(), 1):
            rows[Row(name, row)] = _freeze(lua_record(fields) | {"id": number})
    root = _freeze(top)

    uses: Counter[_Node] = Counter()

    def tally(node: Hashable) -> None:
        if isinstance(node, _Node):
            uses[node] += 1
            if uses[node] == 1 and isinstance(node.parts, tuple):
                for part in node.parts:
                    tally(part)

    for node in *rows.values(), root:
        tally(node)
    repeated = [node for node, count in uses.most_common() if count > 1]
    atoms = [node for node in repeated if isinstance(node.parts, str)]
    shared = [node for node in repeated if isinstance(node.parts, tuple) and len(node.parts) > 1]
    places = {entry: place for place, entry in enumerate([*CONSTANTS, *atoms, *rows, *shared], POOL)}

    shorter: dict[str, bytes] = {}
    characters = bytearray()

    def spell(node: Hashable) -> bytes:
        assert isinstance(node, _Node), f"{node} is not in a table that the rule set packs"
        if isinstance(node.parts, str) and shorter:
            characters.extend(shorter[node.parts])
            return _count(node.code) + _count(len(shorter[node.parts]))
        if isinstance(node.parts, str):
            return _count(node.code) + _count(len(node.parts)) + node.parts.encode("latin-1")
        length = len(node.parts) // (2 if node.code == RECORD else 1)
        body = (_count(places[part]) if part in places else spell(part) for part in node.parts)
        return _count(node.code) + _count(length) + b"".join(body)

    entries = [*atoms, *rows.values(), *shared, root]
    data = b"".join(map(spell, entries))
    phrases: dict[int, bytes] = {}
    if 0 < spare_bytes < len(data) - WORTH_SQUEEZING:
        texts = [node.parts for node in uses if isinstance(node.parts, str)]
        short, phrases = shorten(tuple(text.encode("latin-1") for text in texts))
        if phrases:
            shorter.update(zip(texts, short, strict=True))
            characters.extend(b"".join(phrases.values()))
            structure = bytes(list(phrases)) + b"".join(map(spell, entries))
            data = bytes(characters) + structure
    if len(data) > MOST_BYTES:
        raise Failure(
            f"the content is too large for a cart: {len(data):,} bytes packed, and the most is {MOST_BYTES:,}"
        )
    strings = frozenset(node.parts for node in uses if node.code == TEXT and isinstance(node.parts, str))
    return Packed(data, len(CONSTANTS) + len(atoms) + 1, len(places), strings, len(phrases), len(characters))

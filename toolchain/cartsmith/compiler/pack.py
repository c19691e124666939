"""Packs content into the bytes that core/content.lua.j2 reads back.

A count is one byte below 224, else two. A value starts with a count, its code: TEXT and NUMBER go on with a
length and characters, WHOLE with a count, LIST with a length and values, and RECORD with a list of keys and
a value for each, so that records of one shape share their keys. Any higher code is a place in the pool. The
pool holds the CONSTANTS, the strings and numbers that are used more than once, the repeated lists of keys,
every row, and every repeated table. The bytes are the pool's other entries, then one record of globals.

Content that outgrows its spare memory is squeezed. All characters are shortened with phrases and moved to the
front, so that what spills into the code is the structure, which PICO-8 compresses best. The pair of each
phrase comes before the characters, and its byte before the structure.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cartsmith.compiler.phrases import shorten
from cartsmith.compiler.values import Row, Value, Words, lua_number, lua_record
from cartsmith.engine.content import LARGEST, Lua, Rows
from cartsmith.errors import Failure

TEXT, NUMBER, LIST, RECORD, WHOLE, POOL = range(1, 7)  # not 0, which a string must spell in two letters
CONSTANTS = (True, Lua.FALSE, Lua.GLOBALS)
ONE_BYTE = 224
MOST_COUNT = (256 - ONE_BYTE) * 256 - 1
WORTH_SQUEEZING = 4000  # bytes in the code; fewer would not repay the longer decoder
MOST_BYTES = 32000  # Lua cannot count further into a string
BEYOND_SQUEEZING = 3 * MOST_BYTES


class Owner(NamedTuple):
    """Whose a byte is. What several tables use is the first one's."""

    table: str
    row: str = ""
    is_text: bool = False


NO_TABLE = Owner("")
Piece = tuple[Owner, bytes]


@dataclass(frozen=True)
class Packed:
    pieces: Sequence[Piece]
    data: bytes
    first_row: int
    last_entry: int
    """Both are places in the cart's pool."""
    strings: frozenset[str]
    phrases: int = 0
    structure_start: int = 0
    """Where the characters of squeezed content end."""

    @classmethod
    def elsewhere(cls, content: "Content") -> "Packed":
        """For a cart that holds none of it."""
        return cls((), b"", 0, 0, content.names)


class _Node(NamedTuple):
    code: int
    parts: int | str | tuple[Hashable, ...]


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
        return _Node(RECORD, (_freeze(list(value)), *map(_freeze, value.values())))
    if value.denominator == 1 and 0 <= value <= MOST_COUNT:
        return _Node(WHOLE, int(value))
    return _Node(NUMBER, lua_number(value))


def _worth_sharing(node: _Node) -> bool:
    """An empty table is not shared, as the cart may fill it."""
    return not isinstance(node.parts, tuple) or len(node.parts) > 1


def _count(number: int) -> bytes:
    if number > MOST_COUNT:
        raise TooLarge(f"content: it has more than the limit of {MOST_COUNT:,} rows and repeated values")
    return bytes([number] if number < ONE_BYTE else [ONE_BYTE + number // 256, number % 256])


@dataclass(frozen=True)
class Content:
    """The tables as Lua will see them."""

    rows: Mapping[Row, dict[Value, Value]]
    top: Mapping[Value, Value]
    """The globals."""

    @classmethod
    def of(cls, tables: Mapping[str, object]) -> "Content":
        rows: dict[Row, dict[Value, Value]] = {}
        top: dict[Value, Value] = {}
        for name, table in tables.items():
            if not isinstance(table, Rows):
                top |= lua_record({name: table})
                continue
            top[name] = [Row(name, row) for row in table]
            for number, (row, fields) in enumerate(table.items(), 1):
                rows[Row(name, row)] = lua_record(fields) | {"id": number}
        return cls(rows, top)

    @cached_property
    def names(self) -> frozenset[str]:
        """The strings that are not for the player: any of them may name a global."""
        found = leaves([dict(self.top), *self.rows.values()])
        return frozenset(leaf for leaf in found if type(leaf) is str and leaf.isidentifier())


def leaves(value: Value) -> Iterator[Value]:
    """Everything in it but its lists and records, keys too. Rows are not entered."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for part in value:
            yield from leaves(part)
    else:
        yield value


class TooLarge(Failure):
    """So far beyond one cart that it is not even counted."""

    def __init__(self, message: str, pieces: Sequence[Piece] = ()) -> None:
        super().__init__(message)
        self.pieces = pieces


def pack(content: Content, spare: range = range(0), worth_squeezing: int = WORTH_SQUEEZING) -> Packed:
    """For a cart that holds all of its content. Its bytes are numbered on from the `spare` addresses."""
    packer = Packer(content)
    packed = packer.write(squeezed=False)
    if 0 < len(spare) < len(packed.data) - worth_squeezing and len(packed.data) < BEYOND_SQUEEZING:
        packed = packer.write(squeezed=True)
    if (size := len(packed.data)) > (most := min(MOST_BYTES, LARGEST - spare.start)):
        raise TooLarge(
            f"content: {size:,} bytes is {size - most:,} over the limit of {most:,}", packed.pieces
        )
    return packed


class Packer:
    def __init__(self, content: Content) -> None:
        self._uses: Counter[_Node] = Counter()
        self._owners: dict[Hashable, Owner] = {}
        rows = {row: _freeze(fields) for row, fields in content.rows.items()}
        top = {name: _freeze(value) for name, value in content.top.items()}
        names = _freeze(list(top))
        root = _Node(RECORD, (names, *top.values()))
        for row, node in rows.items():
            self._tally(node, Owner(row.table, row.id))
        for name, node in top.items():
            self._tally(node, Owner(str(name)))
        self._tally(names, NO_TABLE)

        repeated = [node for node, count in self._uses.most_common() if count > 1 and _worth_sharing(node)]
        keys = {node.parts[0] for node in self._uses if node.code == RECORD and isinstance(node.parts, tuple)}
        atoms = [node for node in repeated if not isinstance(node.parts, tuple)]
        # A record is read by its keys, so those must be filled in first.
        shapes = [node for node in repeated if node in keys]
        shared = [node for node in repeated if isinstance(node.parts, tuple) and node not in keys]
        pool = [*CONSTANTS, *atoms, *shapes, *rows, *shared]
        self._places = {entry: place for place, entry in enumerate(pool, POOL)}
        self._first_row = len(CONSTANTS) + len(atoms) + len(shapes) + 1
        self._entries = [*atoms, *shapes, *rows.values(), *shared, root]

    def _tally(self, node: Hashable, owner: Owner) -> None:
        if isinstance(node, _Node):
            self._uses[node] += 1
            if self._uses[node] == 1:
                self._owners[node] = owner._replace(is_text=isinstance(node.parts, Words))
                for part in node.parts if isinstance(node.parts, tuple) else ():
                    self._tally(part, owner)

    def write(self, *, squeezed: bool) -> Packed:
        texts = {node: node.parts.encode("latin-1") for node in self._uses if isinstance(node.parts, str)}
        short, phrases = shorten(tuple(texts.values())) if squeezed else (list(texts.values()), {})
        texts = dict(zip(texts, short, strict=True))
        characters: list[Piece] = [(NO_TABLE, b"".join(phrases.values()))]
        structure: list[Piece] = [(NO_TABLE, bytes(list(phrases)))]

        def spell(node: Hashable) -> None:
            assert isinstance(node, _Node), f"{node} is not in a table that the rule set packs"
            owner = self._owners.get(node, NO_TABLE)
            if isinstance(node.parts, int):
                structure.append((owner, _count(WHOLE) + _count(node.parts)))
                return
            if isinstance(node.parts, str):
                structure.append((owner, _count(node.code) + _count(len(texts[node]))))
                (characters if squeezed else structure).append((owner, texts[node]))
                return
            length = _count(len(node.parts)) if node.code == LIST else b""
            structure.append((owner, _count(node.code) + length))
            for part in node.parts:
                if part in self._places:
                    structure.append((owner, _count(self._places[part])))
                else:
                    spell(part)

        for entry in self._entries:
            spell(entry)
        pieces = characters + structure
        return Packed(
            pieces,
            b"".join(data for _, data in pieces),
            self._first_row,
            len(self._places),
            frozenset(str(node.parts) for node in texts if node.code == TEXT),
            len(phrases),
            sum(len(data) for _, data in characters),
        )

"""Python values to Lua's and back. Neither direction recurses, so depth and cycles are no trouble."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from lupaz8.luaz8 import LuaMemoryError, lua_type

from cartsmith.cart import p8scii
from cartsmith.harness.crash import CartError
from cartsmith.harness.live import Handle, Running, Table

ONE = 0x10000


def to_number(value: float | Fraction) -> int | float:
    """As PICO-8 reads a literal, cut to 16 binary places. lupa would silently wrap one that is too big."""
    if not -32768 <= value < 32768:
        raise ValueError(f"{value} is not a PICO-8 number, which lie from -32768 to 32767.99998")
    return int(value) if isinstance(value, int) else int(value * ONE) / ONE


def to_string(text: str) -> str:
    """P8SCII as it is; text with glyphs such as ♥ is converted."""
    if text.isascii() or max(text) <= "\xff":
        return str.__str__(text)  # lupa takes a subclass, such as an enum, for an object
    return "".join(p8scii.from_source(character) for character in text)


@lru_cache(maxsize=1024)
def to_keys(path: str) -> tuple[int | str, ...]:
    """The parts of "party.1.hp" or "party[1].hp"."""
    parts = dotted(path).split(".")
    return tuple(int(part) if re.fullmatch("-?[0-9]+", part) else to_string(part) for part in parts)


@lru_cache(maxsize=1024)
def dotted(path: str) -> str:
    return re.sub(r"""\[(['"]?)(.+?)\1\]""", r".\2", path)


_SIMPLE: dict[type, Callable[[Any], Any]] = {int: to_number, float: to_number, str: to_string, bool: bool}


class _Inheriting(dict[Any, Any]):
    """The copy of a table with a metatable. A key that it lacks is looked for through `__index`."""

    inherited: Callable[[Any], Any]

    def __missing__(self, key: Any) -> Any:
        if (value := self.inherited(key)) is None:
            raise KeyError(key)
        return value

    def get(self, key: Any, default: Any = None) -> Any:
        value = self[key] if key in self else self.inherited(key)
        return default if value is None else value

    def __reduce__(self) -> Any:
        return dict, (), None, None, iter(self.items())


class _InheritingList(list[Any]):
    """The same for one with no named fields of its own."""

    inherited: Callable[[Any], Any]

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        if (value := self.inherited(key)) is None:
            raise KeyError(key)
        return value

    def __reduce__(self) -> Any:
        return list, (), None, iter(self)


def _key_order(key: object) -> tuple[int, Any]:
    return (0, key) if isinstance(key, int | float) else (1, key) if isinstance(key, str) else (2, 0)


class Converter:
    def __init__(self, session: Running) -> None:
        self._session, self._runtime = session, session.runtime
        self._metatable = session.scope.metatable
        self.held: list[Any] = []  # what is behind each handle, by its serial number
        self.serials = self._runtime.table()  # the other way round, as raw bits
        self.raised: BaseException | None = None  # by a Python function that Lua called

    def to_live(self, value: Any) -> Any:
        if (kind := lua_type(value)) not in ("table", "function"):
            return value
        if self.serials[value] is None:
            self.serials[value] = len(self.held) / ONE
            self.held.append(value)
        return (Table if kind == "table" else Handle)(self._session, int(self.serials[value] * ONE))

    def wrap(self, function: Callable[..., object], after: Any = None) -> Any:
        """A Lua function that gives `function` its raw arguments. A tuple is several results."""

        def callback(*arguments: Any) -> tuple[Any, int]:
            ticks = self._session.host.ticks
            try:
                results = function(*arguments)
                results = results if isinstance(results, tuple) else () if results is None else (results,)
                return self.to_lua(results), len(results)
            except BaseException as error:  # a coroutine would reduce it to a message
                self.raised = error
                return None, 0
            finally:
                self._session.host.ticks = ticks  # or a loop around it would never end

        return self._session.scope.wrap(callback, after)

    def each_to_lua(self, values: Sequence[object]) -> list[Any]:
        if len(values) == 1:
            return [self.to_lua(values[0])]
        if _SIMPLE.keys() >= set(map(type, values)):
            return [_SIMPLE[type(value)](value) for value in values]
        together = self.to_lua(values)  # so that a table given twice is one table
        return [together[index + 1] for index in range(len(values))]

    def to_lua(self, value: object) -> Any:
        try:
            convert: Callable[[Any], Any] = _SIMPLE.get(type(value), self._to_lua)
            return value if value is None else convert(value)
        except LuaMemoryError:
            raise CartError(self._session.host.out_of_memory) from None

    def _to_lua(self, value: object) -> Any:
        tables: dict[int, Any] = {}
        unfilled: list[tuple[Any, Any]] = []

        def convert(item: object) -> Any:
            if simple := _SIMPLE.get(type(item)):
                return simple(item)
            if item is None:
                return item
            if isinstance(item, (int, float)):
                return to_number(item)
            if isinstance(item, str):
                return to_string(item)
            if lua_type(item):
                return item
            if isinstance(item, Handle):
                if item._ticket not in self._session.tickets[item._serial : item._serial + 1]:
                    raise ValueError("this table is another console's, or newer than a restored snapshot")
                return self.held[item._serial]
            if isinstance(item, (list, tuple, Mapping)):
                if id(item) not in tables:
                    tables[id(item)] = self._runtime.table()
                    unfilled.append((item, tables[id(item)]))
                return tables[id(item)]
            if isinstance(item, Fraction):
                return to_number(item)
            if isinstance(item, (bytes, bytearray)):
                return item.decode("latin-1")
            hint = " (stub() puts one in place of a function)" * callable(item)
            raise TypeError(f"a cart cannot be given a {type(item).__name__}{hint}")

        converted = convert(value)
        for source, table in unfilled:  # grows as we go
            entries: Iterable[Any] = source.items() if isinstance(source, Mapping) else enumerate(source, 1)
            for key, entry in entries:
                table[convert(key)] = convert(entry)
        return converted

    def _empty_copy(self, table: Any, is_list: bool) -> Any:
        if self._metatable(table) is None:
            return [] if is_list else {}
        copy, session = _InheritingList() if is_list else _Inheriting(), self._session
        copy.inherited = lambda key: self.to_python(
            session.run(session.scope.find, table, self.to_lua(key))[0]
        )
        return copy

    def to_python(self, value: Any) -> Any:
        """A table with the keys 1 to n, or none, is a list, and any other a dict. Functions stay Lua's."""
        if lua_type(value) != "table":
            return value
        seen = self._runtime.table()  # a table -> its place in `copies`, as raw bits
        copies: list[tuple[dict[Any, Any], Any]] = []

        def convert(item: Any) -> Any:
            if lua_type(item) != "table":
                return item
            if seen[item] is None:
                seen[item] = len(copies) / ONE
                entries = dict(item.items())
                is_list = all(type(key) is int and 1 <= key <= len(entries) for key in entries)
                copies.append((entries, self._empty_copy(item, is_list)))
            return copies[int(seen[item] * ONE)][1]

        converted = convert(value)
        for entries, copy in copies:  # grows as we go
            if isinstance(copy, list):
                copy.extend(convert(entries[key]) for key in range(1, len(entries) + 1))
            else:
                # Lua's own order changes from run to run.
                copy.update((key, convert(entries[key])) for key in sorted(entries, key=_key_order))
        return converted

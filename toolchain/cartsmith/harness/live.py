"""What a test holds of a running cart: its tables, and stand-ins for its functions."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol, Self

from cartsmith.errors import suggest


class Running(Protocol):
    """What live values need of the session that they belong to."""

    host: Any
    runtime: Any
    scope: Any
    values: Any
    tickets: list[object]
    replaying: bool

    def run(self, function: Any, /, *arguments: Any) -> Any: ...
    def live(self, table: Any, key: Any, /) -> Any: ...
    def invoke(self, function: Any, /, *arguments: Any) -> Any: ...
    def set(self, table: Any, key: Any, value: object, /) -> Any: ...
    def uproot(self, spy: Any, /) -> Any: ...


class Handle:
    """A Lua function or table, which a replay can find again by its serial number."""

    __slots__ = ("_serial", "_session", "_ticket")
    _session: Running
    _serial: int
    _ticket: object

    def __init__(self, session: Running, serial: int) -> None:
        object.__setattr__(self, "_session", session)
        object.__setattr__(self, "_serial", serial)
        session.tickets += [object()] * (serial == len(session.tickets))
        object.__setattr__(self, "_ticket", session.tickets[serial])

    def __call__(self, *arguments: object) -> Any:
        return self._session.invoke(self, *arguments)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and self._ticket is other._ticket

    def __hash__(self) -> int:
        return self._serial

    def __deepcopy__(self, _: object) -> Self:
        return self

    def _raw(self) -> Any:
        return self._session.values.to_lua(self)


class Table(Handle):
    """A Lua table, live. `a.hp` and `a[1]` read and set it; `a.move(1)` is Lua's `a:move(1)`.

    It has no names of its own, so that none hides a field.
    """

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        """nil is None, and a function is not given the table."""
        return self._session.live(self, key)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or (value := self[name]) is None:  # or a slip of the pen would pass as nil
            known = sorted(key for key in self._raw() if isinstance(key, str))
            raise AttributeError(f"the table has no '{name}' ({suggest(name, known)}); [{name!r}] gives None")
        return partial(value, self) if type(value) is Handle else value

    def __setitem__(self, key: Any, value: object) -> None:
        self._session.set(self, key, value)

    def __delitem__(self, key: Any) -> None:
        self[key] = None

    __setattr__, __delattr__ = __setitem__, __delitem__

    def __contains__(self, value: object) -> bool:
        """An item of its list, or the name of a field."""
        return (isinstance(value, str) and self[value] is not None) or any(entry == value for entry in self)

    def __len__(self) -> int:
        return int(self._session.run(self._session.scope.length, self._raw()))

    def __iter__(self) -> Iterator[Any]:
        return iter([self[index + 1] for index in range(len(self))])

    def __bool__(self) -> bool:
        return next(iter(self._raw()), None) is not None

    def __eq__(self, other: object) -> bool:
        """The same table, or a list or dict with the same contents."""
        if isinstance(other, Handle):
            return super().__eq__(other)
        return bool(self._session.values.to_python(self._raw()) == other)

    __hash__ = Handle.__hash__

    def __repr__(self) -> str:
        return f"Table({self._session.values.to_python(self._raw())!r})"


class Spy:
    """Stands where a function stood. `calls` has a copy of the arguments of each call."""

    def __init__(self, session: Running, name: str, answer: Callable[..., object] | None) -> None:
        self.name = name.replace(":", ".")
        self.calls: list[tuple[Any, ...]] = []
        self._session, self._answer, self._passes_on = session, answer, answer is None

    def restore(self) -> None:
        """Puts the function back."""
        self._session.uproot(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.restore()

    def __deepcopy__(self, _: object) -> Self:
        return self

    def _called(self, *arguments: Any) -> object:
        values = self._session.values
        if not self._session.replaying:
            self.calls.append(tuple(map(values.to_python, arguments)))
        return self._answer(*map(values.to_live, arguments)) if self._answer else None

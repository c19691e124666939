"""One Lua state with a cart in it. Every change is journalled, so that it can be done again."""

import marshal
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from lupaz8.luaz8 import LuaError, LuaMemoryError, lua_type

from cartsmith.cart import Cart
from cartsmith.errors import suggest
from cartsmith.harness import source
from cartsmith.harness.coverage import Coverage
from cartsmith.harness.crash import BrokenPath, CartError, CoroutineWarning, explain
from cartsmith.harness.host import Host
from cartsmith.harness.live import Handle, Spy, Table
from cartsmith.harness.machine import assemble
from cartsmith.harness.profile import Profile
from cartsmith.harness.values import ONE, Converter, dotted, to_keys

LONGEST_JOURNAL = 1_000_000

P = ParamSpec("P")
R = TypeVar("R")
Entry = int | tuple[Callable[..., object], tuple[Any, ...]]  # a frame's buttons, or a method and arguments


@dataclass(frozen=True)
class Setup:
    new_host: Callable[[], Host]
    saves: Mapping[str, bytes]
    seed: float
    drawing: bool
    profile: bool
    coverage: Coverage | None


def _copy(arguments: tuple[Any, ...]) -> Any:
    try:
        return marshal.loads(marshal.dumps(arguments))  # for plain data, far quicker
    except ValueError:
        return deepcopy(arguments)


def _journalled(method: Callable[Concatenate["Session", P], R]) -> Callable[Concatenate["Session", P], R]:
    @wraps(method)
    def noting(self: "Session", /, *arguments: P.args, **_: P.kwargs) -> R:
        was_busy = self.busy  # what a callback does happens again when its cause does
        if self.journal is not None and not was_busy:
            try:
                self.note((noting, _copy(arguments)))
            except (TypeError, RecursionError):  # a raw Lua value
                self.journal = None
        self.busy = True
        try:
            return method(self, *arguments, **_)
        finally:
            self.busy = was_busy

    return noting


class Session:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.replaying = False
        self.tickets: list[object] = []  # one for each live table's serial number; they outlast a replay
        self.boot()

    def boot(self) -> None:
        setup = self.setup
        self.host = setup.new_host()
        self.host.muted = self.replaying
        self.journal: list[Entry] | None = []
        self.busy = False
        self.crash: CartError | None = None
        self.profile = Profile() if setup.profile else None
        self.on_start: list[Callable[[], object]] = []
        self.spies: dict[Spy, tuple[Any, Any, Any]] = {}  # its owner and key, and what it replaced
        self.runtime, self.machine, self.services = assemble(
            self.host, setup.saves, setup.seed, drawing=setup.drawing, profile=setup.profile
        )
        self.scope, self.system = self.machine.scope, self.machine.system
        self.values = Converter(self)
        self._frame, self._find, self._compile = self.system.frame, self.scope.find, self.scope.compile
        self._set = self.scope.set
        self.run(self.system.power_on, setup.seed)
        self._start()
        self._record_cost()

    @property
    def cart(self) -> Cart:
        return self.host.shelf.carts[self.host.file]

    # Crossing into Lua

    def run(self, function: Any, *arguments: object) -> Any:
        self.host.ticks = 0
        try:
            results = function(*arguments)
        except LuaError as error:
            raise self.explain(error) from None
        if self.host.coroutine_errors:
            self.warn()
        return results

    def explain(self, error: LuaError) -> BaseException:
        if raised := self.values.raised:
            self.values.raised = None
            return raised
        if isinstance(error, LuaMemoryError):
            return CartError(self.host.out_of_memory)
        return explain(self.cart, str(error))

    def warn(self) -> None:
        errors, self.host.coroutine_errors = self.host.coroutine_errors, {}
        for message, line in errors:
            if not self.replaying and not (line and source.looks_at_coresume(self.cart.code, line)):
                report = (
                    f"an error ended a coroutine, and the cart did not look\n{explain(self.cart, message)}"
                )
                warnings.warn(report, CoroutineWarning, stacklevel=1)

    def find(self, owner: Table | None, path: str | int) -> Any:
        """The Lua value at a path such as "party.1.hp"."""
        if owner is None and isinstance(path, str):
            value, depth = self.run(self._find, None, *to_keys(path))
        else:
            value, depth = self.run(self._find, self.values.to_lua(owner), self.values.to_lua(path))
        if depth:
            raise self.no_table(str(path), ".".join(dotted(str(path)).split(".")[:depth]), value)
        return value

    # Changes

    def note(self, entry: Entry) -> None:
        if self.journal is not None:
            self.journal.append(entry)
            if len(self.journal) > LONGEST_JOURNAL:
                self.journal = None

    def advance(self, held: int) -> None:
        if self.crash:
            raise self.crash
        self.note(held)
        self.host.frame += 1
        self.busy = True
        try:
            if self.run(self._frame, held):
                self._start()
                self.run(self._frame, held)
        except CartError as crash:
            self.crash = crash
            raise
        finally:
            self.busy = False
        if self.profile:
            self._record_cost()

    @_journalled
    def tell(self, part: str, name: str, *arguments: object) -> Any:
        """Calls a function of the console's own."""
        return self.run(self.machine[part][name], *arguments)

    @_journalled
    def live(self, owner: Table | None, path: str | int) -> Any:
        return self.values.to_live(self.find(owner, path))

    @_journalled
    def call(self, path: str, *arguments: object) -> Any:
        """In "player:move", the table is the first argument."""
        receiver, colon, _ = path.rpartition(":")
        function = self.find(None, path.replace(":", "."))
        if lua_type(function) != "function" and not self.scope.is_callable(function):
            raise CartError(f"the cart has no function '{path}' ({self._suggest(path.replace(':', '.'))})")
        first = [self.find(None, receiver)] if colon else []
        results = self.run(function, *first, *self.values.each_to_lua(arguments))
        convert = self.values.to_python
        return tuple(map(convert, results)) if isinstance(results, tuple) else convert(results)

    @_journalled
    def invoke(self, function: Handle, *arguments: object) -> Any:
        results = self.run(*self.values.each_to_lua([function, *arguments]))
        convert = self.values.to_live
        return tuple(map(convert, results)) if isinstance(results, tuple) else convert(results)

    @_journalled
    def set(self, owner: Table | None, path: str | int, value: object) -> None:
        self.run(self._set, *self._place(owner, path), self.values.to_lua(value))

    @_journalled
    def load(self, code: str, name: str) -> Any:
        self._watch_for_peeks(code)
        results = self.run(self.run(self._compile, source.opening_for(code), code, name))
        if any(map(lua_type, results)) if isinstance(results, tuple) else lua_type(results):
            self.journal = None  # what is done with them, we cannot see
        return results

    @_journalled
    def call_on_start(self, callback: Callable[[], object]) -> None:
        self.on_start.append(callback)
        callback()

    @_journalled
    def plant(self, spy: Spy) -> None:
        owner, key = self._place(None, spy.name)
        original = self.find(None, spy.name)
        if lua_type(original) != "function":
            raise CartError(f"the cart has no function '{spy.name}' ({self._suggest(spy.name)})")
        is_inherited = owner is not None and not self.scope.has(owner, key)
        self.spies[spy] = owner, key, None if is_inherited else original
        self.run(
            self.scope.set, owner, key, self.values.wrap(spy._called, original if spy._passes_on else None)
        )

    @_journalled
    def uproot(self, spy: Spy) -> None:
        """Those that were planted over it come off first, and go back on."""
        if spy in self.spies:
            stack = [other for other in self.spies if to_keys(other.name) == to_keys(spy.name)]
            above = stack[stack.index(spy) + 1 :]
            for other in [*reversed(above), spy]:
                self.run(self.scope.set, *self.spies.pop(other))
            for other in above:
                self.plant(other)

    def replay(self, journal: Sequence[Entry]) -> None:
        """Starts afresh and does it all again, without a word to the outside."""
        was_replaying, self.replaying = self.replaying, True
        try:
            self.boot()
            for entry in journal:
                with suppress(Exception):  # as it failed the first time
                    self.advance(entry) if isinstance(entry, int) else entry[0](self, *entry[1])
        finally:
            self.replaying = self.host.muted = was_replaying

    def _start(self) -> None:
        self.host.file = self.host.next_file
        code = self.cart.code
        self._watch_for_peeks(code)
        ending, hits = source.ending(code), None
        if self.setup.coverage:
            file = ascii(self.host.file)
            hits = self.services.hits[file] = self.services.hits[file] or self.runtime.table()
            code = self.setup.coverage._watch(self, hits, self.cart, self.host.file)
        self.run(self.system.start, source.OPENING, source.following_remaps(code), ending, hits)
        for spy in list(self.spies):
            with suppress(CartError):  # this cart has no such function
                self.plant(spy)
        for callback in self.on_start:
            callback()

    def _place(self, owner: Table | None, path: str | int) -> tuple[Any, Any]:
        if owner is not None:
            return self.values.to_lua(owner), self.values.to_lua(path)
        parent = dotted(str(path)).rpartition(".")[0]
        table = self.find(None, parent) if parent else None
        if parent and lua_type(table) != "table":
            raise self.no_table(str(path), parent, table)
        return table, to_keys(str(path))[-1]

    def no_table(self, path: str, part: str, value: object) -> CartError:
        if value is None:
            return BrokenPath(f"cannot reach '{path}': '{part}' is nil, not a table ({self._suggest(part)})")
        return BrokenPath(f"cannot reach '{path}': '{part}' is not a table")

    def _suggest(self, path: str) -> str:
        parent, _, name = dotted(path).rpartition(".")
        keys = self.find(None, parent) if parent else self.run(self.scope.names)
        return suggest(name, sorted(str(key) for key in keys if isinstance(key, (str, int))))

    def _record_cost(self) -> None:
        if self.profile:
            cycles, counts = self.run(self.machine.profile.take)
            by_line = {line: round(count * ONE) for line, count in counts.items()}
            rate = int(self.run(self.system.frame_rate))
            self.profile._record(self.host.file, self.cart, by_line, round(cycles * ONE), rate)

    def _watch_for_peeks(self, code: str) -> None:
        if self.setup.drawing and source.uses_peek_operators(code):
            self.run(self.machine.queue.stop_waiting)

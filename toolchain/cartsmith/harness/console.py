"""One cart, running."""

import random
import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lupaz8.luaz8 import LuaError, LuaMemoryError, lua_type

from cartsmith.cart import Cart, p8scii, read_cart
from cartsmith.errors import suggest
from cartsmith.harness import buttons, screen
from cartsmith.harness.crash import CartError, explain
from cartsmith.harness.host import Host, Limits, Sound
from cartsmith.harness.machine import assemble, uses_peek_operators
from cartsmith.harness.profile import Profile
from cartsmith.harness.shelf import Shelf
from cartsmith.harness.values import ONE, Converter, to_number, to_string

if TYPE_CHECKING:
    from PIL.Image import Image

CARTDATA_SLOTS = 64
_MASHED = ("left", "right", "up", "down", "o", "o", "o", "x")


class Text(NamedTuple):
    """One printed line, in Unicode and without control codes, at its place on the screen."""

    text: str
    x: int
    y: int
    colour: int


class Console:
    """Loads a cart and runs its top level. `_init` runs in the first frame.

    Draw calls wait until their pixels are needed. A cart that uses the operators @ % $ could read the
    screen unnoticed, so it draws at once. `drawing=False` draws nothing, for tests that read no pixels.

    load() finds `carts`, by file name, and the files beside a cart that was given as a path.
    """

    def __init__(
        self,
        cart: Cart | str | PathLike[str],
        *,
        drawing: bool = True,
        carts: Mapping[str, Cart] | None = None,
        cartdata: Sequence[float] | Mapping[str, Sequence[float]] | None = None,
        seed: float = 0,
        profile: bool = False,
        limits: Limits | None = None,
        on_printh: Callable[[str], object] | None = None,
        on_sound: Callable[..., None] | None = None,
        read: Callable[[Path], Cart] = read_cart,
    ) -> None:
        shelf = Shelf(cart if isinstance(cart, Cart) else Path(cart), carts or {}, read)
        self._drawing = drawing
        self._host = Host(shelf, limits or Limits(), on_printh, on_sound)
        self._profile = Profile() if profile else None
        self._crash: CartError | None = None
        self._on_start: list[Callable[[], object]] = []
        saves = cartdata if isinstance(cartdata, Mapping) else {} if cartdata is None else {"": cartdata}
        packed = {name: _packed(numbers) for name, numbers in saves.items()}
        runtime, self._machine = assemble(self._host, packed, drawing=drawing, profile=profile)
        self._values = Converter(runtime)
        self._system = self._machine.system
        self._globals, self._frame, self._printed = (
            self._system.globals,
            self._system.frame,
            self._machine.text.printed,
        )
        self._run(self._system.power_on, to_number(seed))
        self._start()
        self._record_cost()

    # Carts

    @property
    def cart(self) -> Cart:
        """The cart that is running."""
        return self._host.shelf.carts[self._host.file]

    @property
    def cart_name(self) -> str:
        """Its file name, such as "cave.p8"."""
        return self._host.file

    def on_start(self, callback: Callable[[], object]) -> None:
        """Calls back now, and again whenever load() or run() has started a cart, just before its `_init`."""
        self._on_start.append(callback)
        callback()

    # Functions and globals

    def call(self, name: str, *arguments: object) -> Any:
        """Calls a function. Several results come as a tuple, and none as None."""
        function = self._find(name)
        if lua_type(function) != "function":
            known = (key for key, value in self._globals.items() if lua_type(value) == "function")
            hint = suggest(name, sorted(key for key in known if isinstance(key, str)))
            raise CartError(f"the cart has no function '{name}' ({hint})")
        results = self._run(function, *self._each_to_lua(arguments))
        if isinstance(results, tuple):
            return tuple(map(self._values.to_python, results))
        return self._values.to_python(results)

    def get(self, name: str) -> Any:
        """A copy of a global, or of a field such as "party.1.hp". nil is None."""
        return self._values.to_python(self._find(name))

    def set(self, name: str, value: object) -> None:
        """Sets a global, or a field such as "party.1.hp"."""
        owner, _, field = name.rpartition(".")
        table = self._find(owner) if owner else self._globals
        if lua_type(table) != "table":
            raise CartError(f"cannot set '{name}': '{owner}' is not a table")
        self._run(self._system.set, table, _key(field), self.table(value))

    def peek(self, address: int, length: int = 1) -> bytes:
        pieces = (
            self._run(self._machine.memory.read, _signed(start), min(address + length - start, 0x4000))
            for start in _addresses(address, length)
        )
        return "".join(pieces).encode("latin-1")

    def poke(self, address: int, data: bytes) -> None:
        for start in _addresses(address, len(data)):
            self._run(self._machine.memory.write, _signed(start), bytes(data[start - address :][:0x4000]))

    # Playing

    def step(self, frames: int = 1, *, hold: str | int = "") -> None:
        """Runs frames with buttons held down: "right+x", or the same as btn() would return it."""
        held = buttons.bits(hold) if isinstance(hold, str) else hold & 0x3F3F
        for _ in range(frames):
            self._advance(held)

    def press(self, script: str) -> None:
        """Plays "down*2 o 30 right+x:10": down twice, O, a wait of 30 frames, two buttons held for 10."""
        for held in buttons.frames(script):
            self._advance(held)

    def run_until(
        self, condition: str | Callable[[], object], *, press: str = "1", frames: int = 3600
    ) -> None:
        """Repeats `press` until the screen shows a text or a function returns true, for at most `frames`."""
        is_met = (lambda: self.shows(condition)) if isinstance(condition, str) else condition
        deadline = self.frame + frames
        while not is_met():
            if self.frame >= deadline:
                wanted = repr(condition) if isinstance(condition, str) else "the condition"
                shown = [text.text for text in self.text]
                raise TimeoutError(f"still waiting for {wanted} after {frames} frames; on screen: {shown}")
            before = self.frame
            self.press(press)
            if self.frame == before:
                self.step()

    def mash(self, frames: int, *, seed: int = 0) -> None:
        """Runs frames with buttons tapped and held at random. A seed always gives the same ones."""
        chance, held = random.Random(seed).random, 0
        choices = [buttons.bits(name) for name in _MASHED]
        for _ in range(frames):
            if chance() < 0.7:
                held = 0 if held and chance() < 0.8 else held | choices[int(chance() * len(choices))]
            self._advance(held)

    @property
    def menu(self) -> list[str]:
        """The labels that the cart has added to the pause menu."""
        return list(self._menu_slots())

    def choose(self, label: str, button: str = "o") -> None:
        """Picks an item of the pause menu."""
        slots = self._menu_slots()
        if label not in slots:
            raise CartError(f"the pause menu has no item '{label}' ({suggest(label, slots)})")
        self._run(self._system.choose, slots[label], buttons.bits(button))

    # What came out

    @property
    def frame(self) -> int:
        """How many frames have run."""
        return self._host.frame

    @property
    def frame_rate(self) -> int:
        return int(self._run(self._system.frame_rate))

    @property
    def stopped(self) -> bool:
        """Whether the cart has called stop(). Frames then change nothing."""
        return bool(self._run(self._system.stopped))

    @property
    def text(self) -> list[Text]:
        """What the last frame printed on the screen, in order. An outline or shadow counts once."""
        fields = iter(self._run(self._printed).split("\0"))
        return [
            Text(p8scii.to_unicode(words), int(x), int(y), int(colour))
            for words, x, y, colour in zip(fields, fields, fields, fields, strict=False)
        ]

    def shows(self, words: str) -> bool:
        """Whether the printed lines, joined by spaces, hold `words` in either case."""
        lines = self._run(self._printed).split("\0")[::4]
        return words.lower() in p8scii.to_unicode(" ".join(lines)).lower()

    def pixels(self) -> bytes:
        """The picture, row by row: 0-15, and 16-31 for the colours that pal() calls 128-143."""
        if not self._drawing:
            raise ValueError("this console was made with drawing=False, so it has no picture")
        return screen.pixels(self.peek(screen.START, screen.LENGTH))

    def image(self, scale: int = 1) -> "Image":
        return screen.to_image(self.pixels(), scale).convert("RGB")

    @property
    def sounds(self) -> list[Sound]:
        return list(self._host.sounds)

    @property
    def log(self) -> list[str]:
        """The lines from printh(), unless they went to `on_printh`."""
        return list(self._host.log)

    @property
    def cartdata(self) -> list[float] | None:
        """The 64 saved numbers, or None if there is no save. Give them to a new console to resume."""
        saves, first_id = self._run(self._machine.carts.saves)
        return saves[first_id] and _unpacked(saves[first_id])

    @property
    def saves(self) -> dict[str, list[float]]:
        """The same for every cartdata id, where `cartdata` has only the first that was opened."""
        saves, _ = self._run(self._machine.carts.saves)
        return {name: _unpacked(saved) for name, saved in sorted(saves.items())}

    @property
    def profile(self) -> Profile:
        if self._profile is None:
            raise ValueError("this console was made without profile=True")
        return self._profile

    # Raw Lua, for callers that need speed

    def load(self, source: str, name: str = "loaded") -> Any:
        """Runs more Lua among the cart's globals, and returns its results unconverted."""
        source = source if max(source, default="") <= "\xff" else p8scii.from_source(source)
        self._watch_for_peeks(source)
        return self._run(self._run(self._system.compile, source, name))

    def table(self, value: object) -> Any:
        """`value` for Lua, with lists and dicts as tables. Lua's own values pass through."""
        try:
            return self._values.to_lua(value)
        except LuaMemoryError:
            raise CartError(self._host.out_of_memory) from None

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Within this, an error in a Lua function that is called directly becomes a CartError."""
        self.refuel()
        try:
            yield
        except LuaError as error:
            raise self._explain(error) from None

    def refuel(self) -> None:
        """Starts the instruction and time limits afresh."""
        self._host.ticks = 0

    def _run(self, function: Any, *arguments: object) -> Any:
        self._host.ticks = 0
        try:
            return function(*arguments)
        except LuaError as error:
            raise self._explain(error) from None

    def _explain(self, error: LuaError) -> CartError:
        if isinstance(error, LuaMemoryError):
            return CartError(self._host.out_of_memory)
        return explain(self.cart, str(error))

    def _start(self) -> None:
        self._host.file = self._host.next_file
        self._watch_for_peeks(self.cart.code)
        self._run(self._system.start, self.cart.code)
        for callback in self._on_start:
            callback()

    def _advance(self, held: int) -> None:
        if self._crash:
            raise self._crash
        self._host.frame += 1
        try:
            if self._run(self._frame, held):
                self._start()
                self._run(self._frame, held)
        except CartError as crash:
            self._crash = crash
            raise
        if self._profile:
            self._record_cost()

    def _record_cost(self) -> None:
        if self._profile:
            cycles, counts = self._run(self._machine.profile.take)
            by_line = {line: round(count * ONE) for line, count in counts.items()}
            self._profile._record(self.cart_name, self.cart, by_line, round(cycles * ONE), self.frame_rate)

    def _find(self, name: str) -> Any:
        return self._run(self._system.find, *map(_key, name.split(".")))

    def _each_to_lua(self, arguments: Sequence[object]) -> list[Any]:
        together = self.table(arguments)  # so that a table given twice is one table
        return [together[index + 1] for index in range(len(arguments))]

    def _menu_slots(self) -> dict[str, int]:
        labels = {slot: self._run(self._system.menu_label, slot) for slot in range(1, 7)}
        return {p8scii.to_unicode(label): slot for slot, label in labels.items() if label is not None}

    def _watch_for_peeks(self, code: str) -> None:
        if self._drawing and uses_peek_operators(code):
            self._run(self._machine.queue.stop_waiting)


def _key(name: str) -> int | str:
    return int(name) if name.isascii() and name.isdigit() else to_string(name)


def _signed(address: int) -> int:
    return address - 0x10000 * (address >= 0x8000)


def _addresses(address: int, length: int) -> range:
    """Where each piece starts: a Lua number cannot count all of RAM."""
    if not 0 <= address <= address + length <= 0x10000:
        raise ValueError(f"{length} bytes at {address:#x} do not lie within the 64 KB of RAM")
    return range(address, address + length, 0x4000)


def _unpacked(saved: str) -> list[float]:
    words = struct.unpack(f"<{CARTDATA_SLOTS}i", saved.encode("latin-1"))
    return [word / ONE if word % ONE else word // ONE for word in words]


def _packed(cartdata: Sequence[float]) -> bytes:
    if len(cartdata) > CARTDATA_SLOTS:
        raise ValueError(f"cartdata holds {CARTDATA_SLOTS} numbers, not {len(cartdata)}")
    words = [int(to_number(number) * ONE) for number in cartdata]
    return struct.pack(f"<{len(words)}i", *words).ljust(CARTDATA_SLOTS * 4, b"\0")

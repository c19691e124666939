"""One cart, running."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lupaz8.luaz8 import LuaError

from cartsmith.cart import Cart, p8scii, read_cart
from cartsmith.errors import BadInput, suggest
from cartsmith.harness import buttons, mashing, ram, screen
from cartsmith.harness.coverage import Coverage
from cartsmith.harness.crash import BrokenPath, CartError, PathWarning
from cartsmith.harness.host import Host, Limits, Sound
from cartsmith.harness.live import Handle, Spy, Table
from cartsmith.harness.profile import Profile
from cartsmith.harness.session import Session, Setup
from cartsmith.harness.shelf import Shelf
from cartsmith.harness.snapshot import Snapshot
from cartsmith.harness.values import to_number, to_string

if TYPE_CHECKING:
    from PIL.Image import Image

_NO_DEFAULT = object()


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
        coverage: Coverage | None = None,
        limits: Limits | None = None,
        on_printh: Callable[[str], object] | None = None,
        on_sound: Callable[..., None] | None = None,
        read: Callable[[Path], Cart] = read_cart,
    ) -> None:
        shelf = Shelf(cart if isinstance(cart, Cart) else Path(cart), carts or {}, read)
        saves = cartdata if isinstance(cartdata, Mapping) else {} if cartdata is None else {"": cartdata}
        self._session = Session(
            Setup(
                lambda: Host(copy(shelf), limits or Limits(), on_printh, on_sound),
                {name: ram.pack_save(numbers) for name, numbers in saves.items()},
                to_number(seed),
                drawing,
                profile,
                coverage or Coverage.everywhere,
            )
        )

    # Carts

    @property
    def cart(self) -> Cart:
        """The cart that is running."""
        return self._session.cart

    @property
    def cart_name(self) -> str:
        """Its file name, such as "cave.p8"."""
        return self._session.host.file

    def on_start(self, callback: Callable[[], object]) -> None:
        """Calls back now, and again whenever load() or run() has started a cart, just before its `_init`."""
        self._session.call_on_start(lambda: callback())  # a bound method would be copied, object and all

    # Functions, globals and top-level locals

    def call(self, name: str, *arguments: object) -> Any:
        """Calls a function, or a method such as "player:move". Several results come as a tuple."""
        return self._session.call(name, *arguments)

    def get(self, name: str | Table, default: Any = _NO_DEFAULT) -> Any:
        """A copy of a variable, of a field such as "party.1.hp", or of a live table. nil is None.

        A path that breaks off gives None too, with a warning unless there is a `default`.
        """
        try:
            value = self._session.find(None, name) if isinstance(name, str) else self.table(name)
        except BrokenPath as broken:
            if default is _NO_DEFAULT:
                warnings.warn(str(broken), PathWarning, stacklevel=2)
            value = None
        if value is None and default is not _NO_DEFAULT:
            return default
        return self._session.values.to_python(value)

    def set(self, name: str, value: object) -> None:
        """Sets a variable, or a field such as "party.1.hp"."""
        self._session.set(None, name, value)

    def live(self, name: str) -> Any:
        """The table itself, to change it and call its methods. Or a function, whose results are live."""
        if not isinstance(table := self._session.live(None, name), Handle):
            raise self._session.no_table(name, name, table)
        return table

    def spy(self, name: str) -> Spy:
        """Records the calls of a function, which still runs."""
        self._session.plant(spy := Spy(self._session, name, None))
        return spy

    def stub(self, name: str, answer: object = None) -> Spy:
        """Replaces a function by a Python one, or by one that returns `answer`, and records its calls."""
        function = answer if callable(answer) else lambda *_: answer
        self._session.plant(spy := Spy(self._session, name, function))
        return spy

    def peek(self, address: int, length: int = 1) -> bytes:
        return ram.peek(self._session, address, length)

    def poke(self, address: int, data: bytes) -> None:
        ram.poke(self._session, address, data)

    def snapshot(self) -> Snapshot:
        """This moment, for `restore`."""
        return Snapshot(self._session)

    def restore(self, snapshot: Snapshot) -> None:
        snapshot._restore(self._session)

    # Playing

    def step(self, frames: int = 1, *, hold: str | int = "") -> None:
        """Runs frames with buttons held down: "right+x", or the same as btn() would return it."""
        held = buttons.bits(hold) if isinstance(hold, str) else hold & 0x3F3F
        for _ in range(frames):
            self._session.advance(held)

    def press(self, script: str | PathLike[str]) -> None:
        """Plays "down*2 o 30 right+x:10": down twice, O, a wait of 30 frames, two buttons held for 10.

        A path is a file that holds a script.
        """
        for step in buttons.steps(script if isinstance(script, str) else buttons.read(Path(script))):
            self.take(step)

    def take(self, step: int | buttons.Event) -> object:
        """One step of a script."""
        if isinstance(step, int):
            self._session.advance(step)
            return None
        kind, values = step
        if kind == "menu":
            return self._session.tell("system", "choose", *(*values, buttons.bits("o"))[:2])
        values = (*values, 0)[:3] if kind == "mouse" else values
        return self._session.tell("devkit", kind, *map(self.table, values))

    def mouse(self, x: int, y: int, hold: str = "", *, wheel: int = 0) -> None:
        """Moves the mouse, and holds buttons such as "left+right" from now on."""
        for name in (names := set(filter(None, hold.split("+")))) - buttons.MOUSE_BUTTONS.keys():
            raise BadInput.of(f"no mouse button '{name}'", hint=suggest(name, buttons.MOUSE_BUTTONS))
        self.take(buttons.Event("mouse", (x, y, sum(buttons.MOUSE_BUTTONS[name] for name in names))))
        self.take(buttons.Event("wheel", (wheel,)))

    def click(self, x: int, y: int, button: str = "left") -> None:
        """A frame with the button down, and one with it up."""
        for hold in (button, ""):
            self.mouse(x, y, hold)
            self.step()

    def type(self, text: str) -> None:
        """Types a character in each frame, for stat(30) and stat(31)."""
        for character in to_string(text):
            self.take(buttons.Event("type", (character,)))
            self.step()

    def keys(self, *held: str | int) -> None:
        """Holds these keys from now on, and no others, for stat(28). Each is a name or an SDL scancode."""
        self.take(buttons.Event("keys", tuple(map(buttons.scancode, held))))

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
        """Runs frames with buttons tapped and held at random. A seed always gives the same ones.

        A crash comes with a short `script` that repeats it from where the mashing began.
        """
        mashing.mash(self._session, frames, seed)

    @property
    def menu(self) -> list[str]:
        """The labels that the cart has added to the pause menu."""
        return list(self.menu_slots)

    @property
    def menu_slots(self) -> dict[str, int]:
        labels = {slot: self._ask("system", "menu_label", slot) for slot in range(1, 7)}
        return {p8scii.to_unicode(label): slot for slot, label in labels.items() if label is not None}

    def choose(self, label: str, button: str = "o") -> bool:
        """Picks an item of the pause menu. Returns whether the menu stays open."""
        slots = self.menu_slots
        if label not in slots:
            raise CartError(f"the pause menu has no item '{label}' ({suggest(label, slots)})")
        return bool(self.take(buttons.Event("menu", (slots[label], buttons.bits(button)))))

    # What came out

    @property
    def frame(self) -> int:
        """How many frames have run."""
        return self._session.host.frame

    @property
    def frame_rate(self) -> int:
        return int(self._ask("system", "frame_rate"))

    @property
    def stopped(self) -> bool:
        """Whether the cart has called stop(). Frames then change nothing."""
        return bool(self._ask("system", "stopped"))

    @property
    def text(self) -> list[Text]:
        """What the last frame printed on the screen, in order. An outline or shadow counts once."""
        fields = iter(self._ask("text", "printed").split("\0"))
        return [
            Text(p8scii.to_unicode(words), int(x), int(y), int(colour))
            for words, x, y, colour in zip(fields, fields, fields, fields, strict=False)
        ]

    def shows(self, words: str) -> bool:
        """Whether the printed lines, joined by spaces, hold `words` in either case."""
        lines = self._ask("text", "printed").split("\0")[::4]
        return words.lower() in p8scii.to_unicode(" ".join(lines)).lower()

    def pixels(self) -> bytes:
        """The picture, row by row: 0-15, and 16-31 for the colours that pal() calls 128-143."""
        if not self._session.setup.drawing:
            raise ValueError("this console was made with drawing=False, so it has no picture")
        return screen.pixels(self._ask("memory", "read_raw", screen.START, screen.LENGTH).encode("latin-1"))

    def image(self, scale: int = 1) -> "Image":
        return screen.to_image(self.pixels(), scale).convert("RGB")

    @property
    def sounds(self) -> list[Sound]:
        return list(self._session.host.sounds)

    @property
    def log(self) -> list[str]:
        """The lines from printh(), unless they went to `on_printh`."""
        return list(self._session.host.log)

    @property
    def cartdata(self) -> list[float] | None:
        """The 64 saved numbers, or None if there is no save. Give them to a new console to resume."""
        saves, first_id = self._ask("carts", "saves")
        return saves[first_id] and ram.unpack_save(saves[first_id])

    @property
    def saves(self) -> dict[str, list[float]]:
        """The same for every cartdata id, where `cartdata` has only the first that was opened."""
        saves, _ = self._ask("carts", "saves")
        return {name: ram.unpack_save(saved) for name, saved in sorted(saves.items())}

    @property
    def profile(self) -> Profile:
        if self._session.profile is None:
            raise ValueError("this console was made without profile=True")
        return self._session.profile

    # Raw Lua, for callers that need speed

    def load(self, source: str, name: str = "loaded") -> Any:
        """Runs more Lua among the cart's globals, and returns its results unconverted."""
        source = source if source.isascii() or max(source) <= "\xff" else p8scii.from_source(source)
        return self._session.load(source, name)

    def table(self, value: object) -> Any:
        """`value` for Lua, with lists and dicts as tables. Lua's own values pass through."""
        return self._session.values.to_lua(value)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Within this, an error in a Lua function that is called directly becomes a CartError."""
        self.refuel()
        self._session.journal = None
        try:
            yield
        except LuaError as error:
            raise self._session.explain(error) from None
        self._session.warn()

    def refuel(self) -> None:
        """Starts the instruction and time limits afresh."""
        self._session.host.ticks = 0

    def _ask(self, part: str, name: str, *arguments: object) -> Any:
        return self._session.run(self._session.machine[part][name], *arguments)

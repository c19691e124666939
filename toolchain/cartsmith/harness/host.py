"""All that the console's Lua asks of Python: the limits, the carts, and a place for its output."""

import time
from collections import deque
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from cartsmith.cart import p8scii
from cartsmith.errors import BadInput
from cartsmith.harness.shelf import Shelf

INSTRUCTIONS_PER_TICK = 10_000
INSTRUCTIONS_PER_SECOND = 2**22  # PICO-8's own speed
MOST_SOUNDS_KEPT = 100_000
MOST_COROUTINE_ERRORS = 20  # in one frame
MOST_LOGGED = 20_000_000  # characters
_CHANGING = ("shelf", "file", "next_file", "trail", "frame", "log", "sounds", "_logged")


@dataclass(frozen=True)
class Limits:
    """How much one frame or one call may use, the console's own drawing included."""

    instructions: int = 200_000_000  # 48 seconds of PICO-8's time: some carts unpack for nearly that long
    seconds: float = 20  # of CPU, for loops of slow built-ins, which count as few instructions
    megabytes: int = 32  # PICO-8 has 2, but counts them differently


class Sound(NamedTuple):
    """A call of sfx() or music() and its first argument, or the notes printed after \\a."""

    frame: int
    kind: Literal["sfx", "music", "notes"]
    what: int | str


class Host:
    """A method that returns a string thereby stops the cart, with that message."""

    def __init__(
        self,
        shelf: Shelf,
        limits: Limits,
        on_printh: Callable[[str], object] | None,
        on_sound: Callable[..., None] | None,
    ) -> None:
        self.shelf = shelf
        self.file = self.next_file = shelf.first  # of the running cart, and of the one that would start next
        self.trail: list[str] = []  # the carts that breadcrumbs lead back to
        self.limits = limits
        self.frame = 0
        self.ticks = 0
        self.log: list[str] = []
        self.sounds: deque[Sound] = deque(maxlen=MOST_SOUNDS_KEPT)
        self.out_of_memory = f"out of memory: the cart's data or recursion took over {limits.megabytes} MB"
        self.coroutine_errors: dict[tuple[str, int | None], None] = {}  # each with the line of its coresume
        self.muted = False  # while things that have happened before are replayed
        self._on_printh, self._on_sound = on_printh, on_sound
        self._logged = 0
        self._started = 0.0
        self._ticks_in_cart = 0

    def tick(self, in_cart: bool) -> str | None:
        self.ticks += 1
        if self.ticks == 1:  # not on refuelling, which has to be cheap
            self._started, self._ticks_in_cart = time.thread_time(), 0
        self._ticks_in_cart += bool(in_cart)
        if self.ticks * INSTRUCTIONS_PER_TICK > self.limits.instructions:
            self.ticks = 0  # room to find out where
            return f"endless loop? still running after {self.limits.instructions:,} instructions"
        if time.thread_time() - self._started > self.limits.seconds:
            return f"endless loop? still running after {self.limits.seconds:g} seconds"
        return None

    def cpu_used(self, frame_rate: int) -> float:
        instructions = self._ticks_in_cart * INSTRUCTIONS_PER_TICK if self.ticks else 0
        return min(instructions * frame_rate / INSTRUCTIONS_PER_SECOND, 32767.0)

    def printh(self, line: str) -> str | None:
        self._logged += len(line) + 20  # an empty line takes room too
        if self._logged > MOST_LOGGED:
            return f"printh() has written more than {MOST_LOGGED // 1_000_000} MB"
        if not self._on_printh:
            self.log.append(p8scii.to_unicode(line))
        elif not self.muted:
            self._on_printh(p8scii.to_unicode(line))
        return None

    def play(self, *order: object) -> None:
        if self._on_sound and not self.muted:
            self._on_sound(*order)

    def coroutine_failed(self, message: str, line: int | None) -> None:
        if len(self.coroutine_errors) < MOST_COROUTINE_ERRORS:
            self.coroutine_errors[message, line] = None

    def state(self) -> dict[str, Any]:
        return {name: copy(getattr(self, name)) for name in _CHANGING}

    def return_to(self, state: dict[str, Any]) -> None:
        vars(self).update({name: copy(value) for name, value in state.items()})

    def list_carts(self, folder: str) -> str:
        names = self.shelf.names(p8scii.to_unicode(folder))
        return "\n".join(name.encode("ascii", "replace").decode() for name in names)

    # These three give an answer, and a reason to stop the cart.

    def read_rom(self, name: str | None, address: int, size: int) -> tuple[bytes | None, str | None]:
        try:
            file = self.shelf.find(p8scii.to_unicode(name)) if name else self.file
        except BadInput as error:
            return None, _for_lua(error)
        return self.shelf.carts[file].rom[address : address + size] if file else None, None

    def write_rom(self, name: str | None, address: int, data: str) -> tuple[None, str | None]:
        try:
            file = self.shelf.find_or_name(p8scii.to_unicode(name)) if name else self.file
            self.shelf.store(file, address, data.encode("latin-1"))
        except BadInput as error:
            return None, _for_lua(error)
        return None, None

    def insert(self, name: str, leave_trail: bool) -> tuple[bool, str | None]:
        """Makes the cart called `name` the next to start, if there is one."""
        try:
            file = self.shelf.find(p8scii.to_unicode(name))
        except BadInput as error:
            return False, _for_lua(error)
        if file:
            self.next_file = file
            self.trail += [self.file] * leave_trail
        return bool(file), None

    def go_back(self) -> None:
        self.next_file = self.trail.pop()

    def sound(self, kind: Literal["sfx", "music", "notes"], what: int | str) -> None:
        self.sounds.append(Sound(self.frame, kind, what[:100] if isinstance(what, str) else what))


def _for_lua(error: BadInput) -> str:
    return str(error).encode("ascii", "replace").decode()

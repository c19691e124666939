"""Where a cart's time goes: its own instructions, counted, and its built-in calls, estimated."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from cartsmith.cart import Cart, p8scii
from cartsmith.harness.crash import place

CYCLES_PER_SECOND = 2**23
CYCLES_PER_INSTRUCTION = 2

_NAME = r"[\w.:\x80-\xff]{1,60}"
_DEFINITION = re.compile(rf"function\s+({_NAME})|({_NAME})\s*=\s*function")


class FrameCost(NamedTuple):
    frame: int
    instructions: int  # of the cart's own code, exactly
    draw_cycles: int  # what PICO-8 would charge for drawing, roughly
    frame_rate: int

    @property
    def cpu(self) -> float:
        """The estimated share of PICO-8's time for a frame: above 1, it would slow down."""
        cycles = self.instructions * CYCLES_PER_INSTRUCTION + self.draw_cycles
        return cycles * self.frame_rate / CYCLES_PER_SECOND


class Profile:
    """`frames[n]` is the cost of frame n. Frame 0 is the top level, and frame 1 includes `_init`."""

    def __init__(self) -> None:
        self.frames: list[FrameCost] = []
        self._by_line: dict[str, tuple[Cart, Counter[int]]] = {}  # for each cart's file

    def _record(
        self, file: str, cart: Cart, counts: Mapping[int, int], draw_cycles: int, frame_rate: int
    ) -> None:
        self._by_line.setdefault(file, (cart, Counter()))[1].update(counts)
        self.frames.append(FrameCost(len(self.frames), sum(counts.values()), draw_cycles, frame_rate))

    @property
    def busiest(self) -> FrameCost:
        """The dearest frame after start-up, if there has been one."""
        return max(self.frames[2:] or self.frames, key=lambda cost: cost.cpu)

    @property
    def functions(self) -> dict[str, int]:
        """Instructions in each function itself, most first, under "name (file:line)"."""
        totals: Counter[str] = Counter()
        for cart, counts in self._by_line.values():
            lines = cart.code.split("\n")
            for line, count in counts.items():
                totals[_name(cart, lines, line)] += count
        return dict(totals.most_common())


def _name(cart: Cart, lines: list[str], line: int) -> str:
    if line == 0:
        return "(top level)"
    found = _DEFINITION.search(lines[line - 1])
    name = p8scii.to_unicode(found[1] or found[2]) if found else "(anonymous)"
    return f"{name} ({place(cart, line)})"

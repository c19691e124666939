"""Puts the check's cases to one mutant after another, the likeliest first."""

import signal
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import ModuleType

from cartsmith.check.cases import Case
from cartsmith.check.run import Cases, Plan
from cartsmith.check.subject import Subject
from cartsmith.compiler.joined import whole
from cartsmith.harness import CartError, Limits
from cartsmith.project import load_game
from mutants.mutate import Mutant
from mutants.packers import standing_in

LIMITS = Limits(instructions=10_000_000)  # many mutants loop for ever
MOST_SECONDS = 120
SAVES = 8
A_FEW_CASES = 4


class Hunt:
    def __init__(self, folder: Path, battles: int) -> None:
        self._folder, self._plan = folder, Plan(battles=battles)
        self.draft, self._whole = whole(load_game(folder))
        cases = Cases(self.draft, self._plan)
        self._worked_out = cache(lambda name: list(cases.named(name)))
        self._formulas = [f"formula:{name}" for name in self.draft.game.rules.formulas]
        self._saves = [f"save:{number}" for number in range(SAVES)]
        self._mixed = [f"{kind}:{number}" for number in range(battles) for kind in ("character", "battle")]
        self._names: list[str] = []

    def aim_at(self, part: str) -> None:
        """Only the cases that can reach it."""
        mixed, formulas = self._mixed, self._formulas
        self._names = {
            "rules": [*mixed[:20], *formulas, *mixed[20:]],
            "party": [*mixed[::2], *formulas, *mixed[1:40:2]],
            "save": list(self._saves),
        }.get(part) or [*mixed[:20], *self._saves[:3], *mixed[20:200], "play"]

    def catches_in_lua(self, mutant: Mutant, briefly: bool) -> bool:
        try:
            code = self._whole.code.replace(self.draft.cart.code, mutant.code)
            subject = Subject("mutant", replace(self._whole, code=code), self.draft, LIMITS)
        except CartError:
            return True
        return any(self._fails(name, self._worked_out(name), subject) for name in self._next(briefly))

    def catches_in_python(self, module: ModuleType, mutant: Mutant, briefly: bool) -> bool | None:
        """None if it leaves this game's cart as it was. The reference is run again, under the mutant."""
        signal.signal(signal.SIGVTALRM, _too_long)
        signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
        try:
            with standing_in(module, mutant.code):
                draft, cart = whole(load_game(self._folder))
                is_same = cart == self._whole
                subject, cases = Subject("mutant", cart, draft, LIMITS), Cases(draft, self._plan)
                is_idle = is_same and mutant.function  # the unchanged packer must pass every case
                names = self._mixed[:A_FEW_CASES] if is_idle else self._next(briefly)
                caught = any(self._fails(name, cases.named(name), subject) for name in names)
                return caught or (None if is_same else False)
        except Exception:  # the build or the check would stop with it
            return True
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def _next(self, briefly: bool) -> list[str]:
        return self._names[: A_FEW_CASES if briefly else None]

    def _fails(self, name: str, cases: Iterator[Case] | list[Case], subject: Subject) -> bool:
        if not any(case.run_on(subject) for case in cases):
            return False
        if name in self._names and name != "play":  # the next mutant is close by, and may well fail here too
            self._names.remove(name)
            self._names.insert(0, name)
        return True


def _too_long(*_: object) -> None:
    raise TimeoutError

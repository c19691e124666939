"""Replays battles inside a cart on a real fake-08 core, which can only answer through printh."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from cartsmith.cart import Cart
from cartsmith.check.subject import Subject
from cartsmith.check.transcript import Transcript
from cartsmith.compiler import Draft
from cartsmith.compiler.values import lua_number
from cartsmith.harness import CartError, CoreError, run_on_core

MARK = "cartsmith:"


class CoreSubject(Subject):
    """Its battles run on the core, and the rest in the harness."""

    def __init__(self, name: str, cart: Cart, draft: Draft, core: Path) -> None:
        super().__init__(f"{name} on {core.name}", cart, draft)
        self._core = core
        self._driver = draft.render("core/check_on_core.lua.j2")

    def replay(self, transcript: Transcript) -> Iterator[tuple[Any, ...]]:
        """The cart's report after each step."""
        first, *rest = transcript.steps
        seed = lua_number(Fraction(transcript.seed))
        calls = [f"say(begin({str(first.suggest).lower()},{seed},{transcript.setup}))"]
        calls += [f"say(act({str(step.suggest).lower()},{','.join(map(str, step.choice))}))" for step in rest]
        code = "\n".join([self.cart.code, self._driver, *calls, ""])
        crash = None
        try:
            log = run_on_core(self._core, replace(self.cart, code=code)).log
        except CoreError as error:
            log, crash = error.run.log, error
        reports = [line.removeprefix(MARK).split() for line in log if line.startswith(MARK)]
        yield from (_values(words) for words in reports)
        if len(reports) < len(transcript.steps):
            raise CartError(str(crash or "the core stopped answering"))


def _values(words: Sequence[str]) -> tuple[Any, ...]:
    def value(word: str) -> object:
        if word.startswith("0x"):
            bits = int.from_bytes(bytes.fromhex(word[2:].replace(".", "")), signed=True)
            return bits / 65536 if bits % 65536 else bits // 65536
        if word.startswith("s"):
            return "".join(chr(int(code)) for code in word.split(".")[1:])
        return word == "true"

    return tuple(map(value, words))

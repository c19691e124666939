"""A cart under test, in the harness."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from cartsmith.cart import Cart
from cartsmith.check.transcript import Transcript
from cartsmith.compiler import Draft
from cartsmith.harness import CartError, Console, Limits

A_HANG = Limits(instructions=100_000_000)  # 24 seconds of PICO-8's time in one frame


class Subject:
    """Any call can raise `CartError`."""

    def __init__(self, name: str, cart: Cart, draft: Draft, limits: Limits | None = None) -> None:
        self.name, self.cart, self.draft, self._limits = name, cart, draft, limits or A_HANG
        self._console = self.switch_on()
        for table, ids in draft.row_ids.items():
            if self.evaluate(f'type({table})=="table" and #{table}') != len(ids):
                raise CartError(
                    f"{name} does not hold this game's content: its {table} differ. Build it again."
                )
        self._begin, self._act, self._trial = self._console.load(draft.check_driver, "check")

    def switch_on(self, save: Sequence[float] | None = None, *, seed: int = 0) -> Console:
        """A console of its own, in which nothing has been played yet."""
        return Console(self.cart, drawing=False, cartdata=save, seed=seed, limits=self._limits)

    def takes(self, case: object) -> bool:
        """False for what another of the game's carts answers for."""
        return True

    @property
    def has_screens(self) -> bool:
        """False for a host of the library, which has only the rules."""
        return bool(self.evaluate("title_menu and choose and save_game and true"))

    def evaluate(self, expression: str) -> Any:
        return self._console.load(f"return {expression}", "check")

    @contextmanager
    def formula(self, name: str) -> Iterator[Any]:
        """The cart's function for a formula, raw for speed."""
        function = self.evaluate(f'calc_{name} or assert(false,"the cart has no calc_{name}")')

        def call(*inputs: float) -> Any:
            self._console.refuel()
            return function(*inputs)

        with self._console.guard():
            yield call

    def trial(self, arguments: str) -> Sequence[Any]:
        """A name and two values for each difference."""
        with self._console.guard():
            return self._trial(*self.evaluate(arguments)) or ()

    def replay(self, transcript: Transcript) -> Iterator[tuple[Any, ...]]:
        """The cart's report after each step."""
        first, *rest = transcript.steps
        with self._console.guard():
            yield self._begin(first.suggest, transcript.seed, self.evaluate(transcript.setup))
            for step in rest:
                self._console.refuel()
                yield self._act(step.suggest, *step.choice)

"""Where the rules get their luck. A battle uses `SeededDice`; `odds` walks every outcome instead."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, Literal, TypeVar

Faces = tuple[int, ...]
Verdict = TypeVar("Verdict", bound=Hashable)

_WORD = 0xFFFFFFFF


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice that are rolled together and added up."""

    count: int
    sides: int
    scores: tuple[int, ...] | tuple[tuple[int, ...], ...] = ()
    """What each face adds, from 1 up, in place of its number. Tuples are added place by place."""
    explodes: bool = False
    """Whether the highest face brings one more die."""
    keeps: Literal["sum", "highest", "lowest"] = "sum"
    """What counts as the total of plain dice."""

    def total(self, faces: Faces) -> Any:
        """A number, or a tuple if the scores are tuples."""
        if self.keeps != "sum":
            return max(faces) if self.keeps == "highest" else min(faces)
        if not self.scores:
            return sum(faces)
        scores: Any = self.scores
        if isinstance(scores[0], int):
            return sum([scores[face - 1] for face in faces])
        return tuple([sum([column[face - 1] for face in faces]) for column in zip(*scores, strict=True)])


class Dice(ABC):
    @abstractmethod
    def roll(self, sides: int) -> int:
        """One die, from 1 to `sides`."""

    def decide(self, rule: Callable[..., Verdict], *pools: Pool) -> tuple[Verdict, list[Faces]]:
        """Rolls the pools in order, and gives `rule` their totals. Returns its verdict and the faces.

        What follows must depend on the verdict alone, as `odds` visits each verdict only once.
        """
        faces = [self._faces(pool) for pool in pools]
        return rule(*map(Pool.total, pools, faces)), faces

    def settle(self, rule: Callable[..., Verdict | None], *pools: Pool) -> tuple[Verdict, list[Faces]]:
        """Decides afresh for as long as the verdict is None, as in a tie-break. Returns every try's faces."""
        rolled: list[Faces] = [() for _ in pools]
        while True:
            verdict, faces = self.decide(rule, *pools)
            rolled = [earlier + later for earlier, later in zip(rolled, faces, strict=True)]
            if verdict is not None:
                return verdict, rolled

    def weighted(self, chances: Callable[[], Mapping[Verdict, Fraction]]) -> Verdict:
        """One of some verdicts whose chances a question works out for itself. A cart has no such dice."""
        found = chances()
        verdicts, weights = list(found), list(map(float, found.values()))
        return Random(self.roll(32767)).choices(verdicts, weights)[0]

    def _faces(self, pool: Pool) -> Faces:
        faces = [self.roll(pool.sides) for _ in range(pool.count)]
        while pool.explodes and len(faces) < pool.count + faces.count(pool.sides):
            faces.append(self.roll(pool.sides))
        return tuple(faces)


class SeededDice(Dice):
    """The cart's own dice (xorshift, 32 bits), so that a seed is the same battle everywhere."""

    def __init__(self, seed: int) -> None:
        self.state = seed & _WORD or 1  # zero would stay zero

    def roll(self, sides: int) -> int:
        state = self.state
        state ^= state << 13 & _WORD
        state ^= state >> 17
        self.state = state = state ^ state << 5 & _WORD
        return ((state >> 16) * sides >> 16) + 1

"""Plays a procedure once for every way in which its dice can fall.

The procedure is ordinary code that cannot be paused and copied, so each path replays it from the start.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod
from random import Random
from typing import Any, NoReturn

from cartsmith.engine.dice import Dice, Faces, Pool, Verdict
from cartsmith.errors import BadInput, Failure
from cartsmith.odds.totals import effort, totals

DEPTH = 200
MOST_PATHS = 100_000
MOST_STEPS = 10_000_000
"""Combinations of totals put to rules, and additions of dice."""
SCOUT_AFTER, SCOUTS = 200, 40
PATHS_PLAYED_TWICE = 20

Answer = Mapping[str, Hashable]
Play = Callable[[Dice], Answer]


def walk(play: Play, depth: int = DEPTH) -> Iterator[tuple[Answer, Fraction, int]]:
    """Each path's answer and chance, and the most explosions followed in a pool so far.

    A path with more than `depth` decisions is left out.
    """
    dice = _Walker(depth)
    for paths in range(1, MOST_PATHS + 1):
        answer = dice.follow(play)
        if answer is not None:
            if paths <= PATHS_PLAYED_TWICE:
                _check_faces_do_not_matter(dice, play, answer)
            yield answer, dice.chance, dice.explosions
        if not dice.turn_back():
            return
        if paths == SCOUT_AFTER and _scout(play, depth) > 2 * MOST_PATHS:
            break
    _refuse(f"more than {MOST_PATHS:,} paths")


def _refuse(size: str) -> NoReturn:
    raise BadInput.of(
        f"this is too much to walk exactly: {size}", hint="ask about fewer dice or blows, or lower --depth"
    )


def _check_faces_do_not_matter(dice: "_Walker", play: Play, answer: Answer) -> None:
    dice.high_faces, forks = True, len(dice.trail)
    if dice.follow(play) != answer or len(dice.trail) != forks:
        raise Failure("the rule set's question depends on the dice's faces, and not only on their verdicts")
    dice.high_faces = False


def _scout(play: Play, depth: int) -> int:
    """Knuth's estimate of the number of paths: the forks' widths multiplied, along random paths."""
    dice, sizes = _Walker(depth, Random(0)), 0
    for _ in range(SCOUTS):
        dice.follow(play)
        sizes += prod(len(fork.branches) for fork in dice.trail)
        del dice.trail[1:]  # the first fork is the same for all, and may be dear
        dice.trail[0].taken = dice.first_branch(dice.trail[0].branches)
    return sizes // SCOUTS


class _DeadEnd(Exception):
    """The path is too deep, or a tie can never be broken."""


Branches = Sequence[tuple[Any, Fraction]]
"""Each verdict, with the chance of the whole path up to it."""


@dataclass(slots=True)
class _Fork:
    branches: Branches
    taken: int


class _Walker(Dice):
    """Repeats the verdicts on its trail, and takes the first branch of every fork beyond it."""

    def __init__(self, depth: int, random: Random | None = None) -> None:
        self.trail: list[_Fork] = []
        self.high_faces = False
        self.explosions = 0
        self._depth, self._random = depth, random
        self._at = self._steps = 0
        self._added_up: set[Pool] = set()

    @property
    def chance(self) -> Fraction:
        return self.trail[-1].branches[self.trail[-1].taken][1] if self.trail else Fraction(1)

    def follow(self, play: Play) -> Answer | None:
        self._at = 0
        try:
            return play(self)
        except _DeadEnd:
            return None

    def turn_back(self) -> bool:
        """Moves the trail on to the next path, if there is one."""
        while self.trail and self.trail[-1].taken + 1 == len(self.trail[-1].branches):
            self.trail.pop()
        if self.trail:
            self.trail[-1].taken += 1
        return bool(self.trail)

    def first_branch(self, branches: Branches) -> int:
        return self._random.randrange(len(branches)) if self._random else 0

    def roll(self, sides: int) -> int:
        return self.decide(int, Pool(1, sides))[0]

    def decide(self, rule: Callable[..., Verdict], *pools: Pool) -> tuple[Verdict, list[Faces]]:
        return self._verdict(rule, pools, again_on_none=False), self._stand_ins(pools)

    def settle(self, rule: Callable[..., Verdict | None], *pools: Pool) -> tuple[Verdict, list[Faces]]:
        return self._verdict(rule, pools, again_on_none=True), self._stand_ins(pools)

    def weighted(self, chances: Callable[[], Mapping[Verdict, Fraction]]) -> Verdict:
        if self._at == len(self.trail):
            branches = [(verdict, self.chance * chance) for verdict, chance in chances().items()]
            self.trail.append(_Fork(branches, self.first_branch(branches)))
        return self._verdict(int, (), again_on_none=False)  # type: ignore[no-any-return]

    def _stand_ins(self, pools: Sequence[Pool]) -> list[Faces]:
        return [(pool.sides if self.high_faces else 1,) * pool.count for pool in pools]

    def _verdict(self, rule: Callable[..., Any], pools: Sequence[Pool], *, again_on_none: bool) -> Any:
        if self._at == len(self.trail):
            if self._at == self._depth:
                raise _DeadEnd
            weights, out_of = self._weigh(rule, pools)
            if again_on_none:  # every try is alike, so the ties simply drop out
                out_of -= weights.pop(None, 0)
            if not weights:
                raise _DeadEnd
            here = self.chance / out_of
            branches = [(verdict, here * weight) for verdict, weight in weights.items()]
            self.trail.append(_Fork(branches, self.first_branch(branches)))
        fork = self.trail[self._at]
        self._at += 1
        return fork.branches[fork.taken][0]

    def _weigh(self, rule: Callable[..., Any], pools: Sequence[Pool]) -> tuple[dict[Any, int], int]:
        self._spend(sum(map(effort, set(pools) - self._added_up)))
        self._added_up.update(pools)
        each = list(map(totals, pools))
        self.explosions = max([self.explosions, *(found.explosions for found in each)])
        self._spend(prod(len(found.weights) for found in each))
        if not each:
            return {rule(): 1}, 1
        weights: defaultdict[Any, int] = defaultdict(int)
        *earlier, last = (found.weights.items() for found in each)
        for case in product(*earlier):
            # Summed first and multiplied once, as the weights run to dozens of digits.
            given = [total for total, _ in case]
            sums: defaultdict[Any, int] = defaultdict(int)
            for total, weight in last:
                sums[rule(*given, total)] += weight
            scale = prod(weight for _, weight in case)
            for verdict, weight in sums.items():
                weights[verdict] += weight * scale
        return weights, prod(found.out_of for found in each)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            _refuse(f"more than {MOST_STEPS:,} combinations of dice")

"""The weight of each total that a pool can give, from icepool."""

from functools import lru_cache
from math import comb, prod
from typing import Any, NamedTuple

import icepool

from cartsmith.engine.dice import Pool

NEGLIGIBLE = 10**18
"""Explosions are followed until fewer than one roll in this many has more."""


class Totals(NamedTuple):
    weights: dict[Any, int]
    out_of: int
    """More than the sum of the weights if the pool explodes."""
    explosions: int = 0
    """The most that were followed."""


def effort(pool: Pool) -> int:
    """Roughly the steps that adding the pool up takes, known without taking them."""
    if pool.count <= 1 or pool.keeps != "sum":
        return pool.sides
    if not pool.scores:
        return (pool.count * pool.sides) ** 2 // 3
    columns = zip(*(score if isinstance(score, tuple) else (score,) for score in pool.scores), strict=True)
    spans = [
        max(column) - min(column)
        for column in (column[: -1 if pool.explodes else None] for column in columns)
    ]
    return prod(pool.count * span + 1 for span in spans) ** 2 // 3


@lru_cache(maxsize=256)
def totals(pool: Pool) -> Totals:
    if pool.count <= 0:
        return Totals({pool.total(()): 1}, 1)
    if pool.keeps != "sum":
        die = getattr(icepool.d(pool.sides), pool.keeps)(pool.count)
        return Totals(dict(die.items()), die.denominator())
    scores: list[Any] = list(pool.scores or range(1, pool.sides + 1))
    several = isinstance(scores[0], tuple)
    if several:
        scores = list(map(icepool.Vector, scores))
    found = _exploding(pool.count, scores) if pool.explodes else _plain(pool.count, scores)
    return (
        found._replace(weights={tuple(total): weight for total, weight in found.weights.items()})
        if several
        else found
    )


def _plain(count: int, scores: list[Any]) -> Totals:
    die = count @ icepool.Die(scores)
    return Totals(dict(die.items()), die.denominator())


def _exploding(count: int, scores: list[Any]) -> Totals:
    """A roll is `count` dice that stopped, with some number of top faces scattered before the last of them.

    With k top faces there are comb(count + k - 1, k) such orders, each of count + k dice.
    """
    *stopping, top = scores
    sides, stopped = len(scores), _plain(count, stopping)
    orders: list[int] = []
    covered, out_of = 0, sides ** (count - 1)
    while (out_of - covered) * NEGLIGIBLE > out_of:
        orders.append(comb(count + len(orders) - 1, len(orders)))
        covered, out_of = covered * sides + orders[-1] * stopped.out_of, out_of * sides
    weights: dict[Any, int] = {}
    for explosions, ways in enumerate(orders):
        scale = ways * sides ** (len(orders) - 1 - explosions)
        for total, weight in stopped.weights.items():
            reached = total + top * explosions
            weights[reached] = weights.get(reached, 0) + weight * scale
    return Totals(weights, out_of, len(orders) - 1)

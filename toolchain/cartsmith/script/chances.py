"""Every way in which a script can end, with its exact chance.

Ways that come to the same state are merged after each statement, so twenty dice are twenty steps and not
6**20 paths.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from math import prod
from typing import Any, Protocol

from cartsmith.errors import BadInput
from cartsmith.script import tree
from cartsmith.script.interpret import Closures, Host, Step
from cartsmith.script.tree import Block, Local, Script, Statement

MOST_WAYS = 500_000
State = tuple[frozenset[tuple[str, Any]], Hashable]
"""The locals, and the host's."""
Chances = dict[State, Fraction]


class Rewinding(Host, Protocol):
    """A host that can go back, and whose dice are `roll`."""

    roll: Callable[[int], int]
    state: Hashable


def spread(script: Script, host: Rewinding) -> dict[Hashable, Fraction]:
    """The chance of each state in which the host can be left."""
    walk = _Walk(host)
    last = walk.block(script.body, {(frozenset(), host.state): Fraction(1)})
    found: dict[Hashable, Fraction] = defaultdict(Fraction)
    for (_, state), chance in (*last.items(), *walk.returned):
        found[state] += chance
    return found


def _merged(*parts: Chances) -> Chances:
    merged: Chances = defaultdict(Fraction)
    for part in parts:
        for state, chance in part.items():
            merged[state] += chance
    return merged


class _Walk:
    def __init__(self, host: Rewinding) -> None:
        self._host, self._ways = host, 0
        self.returned: list[tuple[State, Fraction]] = []

    def block(self, block: Block, chances: Chances) -> Chances:
        for statement in block:
            chances = self._statement(statement, chances) if chances else chances
        return chances

    def _statement(self, statement: Statement, chances: Chances) -> Chances:
        match statement:
            case tree.If(test, then, otherwise):
                by_result = self._by_result(Closures().value(test), chances)
                return _merged(self.block(then, by_result[True]), self.block(otherwise, by_result[False]))
            case tree.Repeat(counter, times, body):
                return self._loop(counter, range(times), body, chances)
            case tree.Each(fighter, side, body):
                return self._loop(fighter, self._host.read(side.name), body, chances)
        by_result = self._by_result(Closures().block((statement,)), chances)
        self.returned += by_result[True].items()
        return by_result[False]

    def _loop(self, local: Local, values: Any, body: Block, chances: Chances) -> Chances:
        for value in values:
            turn = self._by_result(lambda _, names: names.update({local.name: value}), chances)  # noqa: B023
            chances = self.block(body, turn[False])
        return chances

    def _by_result(self, step: Step, chances: Chances) -> dict[bool, Chances]:
        found: dict[bool, Chances] = {True: defaultdict(Fraction), False: defaultdict(Fraction)}
        for (kept, state), chance in chances.items():
            for sides in self._every_throw():
                names, self._host.state = dict(kept), state
                result = bool(step(self._host, names))
                found[result][frozenset(names.items()), self._host.state] += chance / prod(sides)
        return found

    def _every_throw(self) -> Iterator[list[int]]:
        """Loads the host's dice for each way in turn. The list gathers the sides of those that are rolled."""
        faces: list[int] = []
        sides: list[int] = []

        def roll(die: int) -> int:
            sides.append(die)
            faces.extend([1] * (len(sides) - len(faces)))
            return faces[len(sides) - 1]

        self._host.roll = roll
        while True:
            self._ways += 1
            if self._ways > MOST_WAYS:
                hint = "add dice up a line at a time, or ask about smaller stats"
                raise BadInput.of(
                    f"this is too much to walk exactly: more than {MOST_WAYS:,} ways", hint=hint
                )
            yield sides
            while faces and faces[-1] == sides[len(faces) - 1]:
                faces.pop()
            if not faces:
                return
            faces[-1] += 1
            sides.clear()

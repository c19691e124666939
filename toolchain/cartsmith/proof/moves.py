"""A move: one way through one script, over a list of numbered variables."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from cartsmith.engine.maps.layout import Cell

START, END = 0, -1
"""The places before the first arrival, and after the goal."""

Values = tuple[int, ...]
Range = tuple[int, int]


class TooHardError(Exception):
    """The proof stops here. The message says why, in words for the author."""


class Shift(NamedTuple):
    """A variable plus a constant, stopped at two ends."""

    variable: int
    by: int
    low: int
    high: int

    def of(self, value: int) -> int:
        return max(self.low, min(value + self.by, self.high))

    def __call__(self, values: Sequence[int]) -> int:
        return self.of(values[self.variable])


@dataclass(frozen=True, eq=False)
class Tangle:
    """Any other expression. It can be worked out, but not reasoned about."""

    work_out: Callable[[Sequence[int]], int]
    reads: frozenset[int]

    def __call__(self, values: Sequence[int]) -> int:
        return self.work_out(values)


Term = int | Shift | Tangle
Effects = tuple[tuple[int, Term], ...]
"""New values, from the old ones. A `Shift` here is of the variable that it is stored in."""


def value_of(term: Term, values: Sequence[int]) -> int:
    return term if isinstance(term, int) else term(values)


def image(term: Term, before: Range, whole: Range) -> Range:
    """Bounds on an effect's result."""
    if isinstance(term, Shift):
        return term.of(before[0]), term.of(before[1])
    return (term, term) if isinstance(term, int) else whole


class Deed(NamedTuple):
    """What the player does to make a move."""

    kind: Literal["walk", "use", "wander", "buy", "sell", "use up"]
    name: str = ""
    """Of the thing, encounter or item."""
    cell: Cell | None = None
    """That is walked into."""


@dataclass(frozen=True, eq=False, slots=True)
class Move:
    source: int
    target: int
    needs: dict[int, Range]
    effects: Effects
    deed: Deed
    tests: tuple[Tangle, ...] = ()
    """Each must be true too."""
    notes: frozenset[str] = frozenset()
    """The maps that it arrives on, and the own Lua that it asks, by dotted key."""
    answers: tuple[str | int, ...] = ()
    """The choices and rolls that matter, for telling the author."""

    def lack(self, values: Sequence[int]) -> int | None:
        """A variable that forbids it, or -1 if a test does."""
        for variable, (low, high) in self.needs.items():
            if not low <= values[variable] <= high:
                return variable
        return -1 if self.tests and not all(test(values) for test in self.tests) else None

    def after(self, values: Sequence[int]) -> Values:
        changed = list(values)
        for variable, term in self.effects:
            changed[variable] = value_of(term, values)
        return tuple(changed)

    def writing_only(self, variables: Container[int]) -> Self:
        return replace(self, effects=tuple(each for each in self.effects if each[0] in variables))

    @property
    def is_idle(self) -> bool:
        return self.source == self.target and not self.effects

    @property
    def tangled(self) -> set[int]:
        """The variables that it reads in ways that cannot be reasoned about."""
        terms = *self.tests, *(term for _, term in self.effects)
        return {variable for term in terms if isinstance(term, Tangle) for variable in term.reads}


def merged(moves: Iterable[Move], ranges: Sequence[Range]) -> list[Move]:
    """Joins the ways through a script that end alike, so that `a or b` does not seem to need `not a`."""
    alike: dict[object, list[Move]] = {}
    for move in moves:
        if not move.is_idle:
            asked = frozenset(note for note in move.notes if note.startswith("lua."))
            alike.setdefault(
                (move.source, move.target, move.effects, move.deed, move.tests, asked), []
            ).append(move)
    return [move for group in alike.values() for move in _widened(group, ranges)]


def _widened(moves: list[Move], ranges: Sequence[Range]) -> list[Move]:
    if len(moves) == 1:
        return moves
    guards = [dict(needs) for needs in dict.fromkeys(tuple(sorted(move.needs.items())) for move in moves)]
    is_one_story = len(guards) == 1 or len({move.answers for move in moves}) == 1
    answers = moves[0].answers if is_one_story else ()
    changing = len(guards) <= 64
    while changing:
        changing = False
        for ours in list(guards):
            for theirs in guards:
                if ours is theirs:
                    continue
                apart = [name for name in theirs if not within(ours.get(name, ranges[name]), theirs[name])]
                if not apart:
                    guards = [guard for guard in guards if guard is not ours]
                    break
                if len(apart) == 1 and (name := apart[0]) in ours:
                    (low, high), (their_low, their_high) = ours[name], theirs[name]
                    if (
                        their_low <= high + 1
                        and low <= their_high + 1
                        and not within(theirs[name], ours[name])
                    ):
                        ours[name], changing = (min(low, their_low), max(high, their_high)), True
                        if ours[name] == ranges[name]:
                            del ours[name]
    return [replace(moves[0], needs=guard, answers=answers) for guard in guards]


def within(inner: Range, outer: Range) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def mattering(moves: Sequence[Move]) -> tuple[list[Move], set[int]]:
    """The moves that go somewhere or help one that does, and the variables that they read."""
    writers: dict[int, list[Move]] = {}
    for move in moves:
        for variable, _ in move.effects:
            writers.setdefault(variable, []).append(move)
    waiting = [move for move in moves if move.source != move.target]
    kept, read = set(waiting), set[int]()
    while waiting:
        move = waiting.pop()
        for variable in {*move.needs, *move.tangled} - read:
            read.add(variable)
            waiting += (more := [other for other in writers.get(variable, ()) if other not in kept])
            kept.update(more)
    return [move for move in moves if move in kept], read

"""The search through a world's states, in which harmless moves are made at once."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from cartsmith.proof.moves import END, Effects, Move, Shift, TooHardError, Values, value_of

Trail = list[tuple[Move, int]]
"""Moves, each made some times over. The walks between them are left out."""
MOST_RETURNS = 3  # to one harmless move, as a few of them could go round in a circle


class Effort:
    """Counts work and not time, so that a verdict is the same on every machine."""

    def __init__(self, most: int, whole: "Effort | None" = None) -> None:
        self._left, self._whole = most, whole

    def share(self, most: int) -> "Effort":
        return Effort(most, self)

    def spend(self, work: int) -> None:
        if self._whole:
            self._whole.spend(work)
        self._left -= work
        if self._left < 0:
            raise TooHardError("it has too many states")


class Stop(NamedTuple):
    """A state in which the player has nothing harmless left to do."""

    zone: frozenset[int]
    """The places between which the party can walk freely."""
    values: Values
    options: list[Move]
    made: Trail
    previous: "Stop | None"

    @property
    def key(self) -> tuple[int, Values]:
        return min(self.zone), self.values

    def trail(self) -> Trail:
        return [made for stop in reversed(list(self.history())) for made in stop.made]

    def history(self) -> Iterator["Stop"]:
        stop: Stop | None = self
        while stop:
            yield stop
            stop = stop.previous


class Search:
    def __init__(
        self,
        moves: Sequence[Move],
        walks: Collection[Move],
        is_due: Callable[[Move, int, Sequence[int]], bool],
    ) -> None:
        """`walks` can be walked back, and `is_due` picks the moves that are made at once."""
        self._walks, self._is_due = walks, is_due
        self._moves_at: dict[int, list[Move]] = defaultdict(list)
        for move in moves:
            self._moves_at[move.source].append(move)

    def settle(self, place: int, start: Values, effort: Effort, made: Trail, previous: Stop | None) -> Stop:
        values, zone, options, returns = list(start), {place}, list[Move](), Counter[Move]()
        parked: dict[int, list[Move]] = defaultdict(list)
        queue = list(self._moves_at[place])
        is_stale = False

        def each() -> Iterator[Move]:
            """Then the options again, as whatever stood against one may be over by now."""
            nonlocal is_stale
            done = 0
            while done < len(queue):
                yield queue[done]
                done += 1
                if done == len(queue) and is_stale:
                    queue.extend(options)
                    options.clear()
                    is_stale = False

        for move in each():
            if (lack := move.lack(values)) is not None:
                parked[lack].append(move)
                continue
            if move not in self._walks:
                is_due = move.effects and returns[move] < MOST_RETURNS and self._is_due(move, place, values)
                if not (times := is_due and repeat(move, values)):
                    options.append(move)
                    continue
                made.append((move, times))
                returns[move] += 1
                queue.append(move)
                for variable in -1, *dict(move.effects):
                    queue += parked.pop(variable, ())
                is_stale = True
            if move.target not in zone:
                zone.add(move.target)
                queue += self._moves_at[move.target]
        effort.spend(len(queue) + len(values) // 8 + 20)
        options = [move for move in options if move.lack(values) is None and _changes(move, zone, values)]
        return Stop(frozenset(zone), tuple(values), options, made, previous)


def repeat(move: Move, values: list[int], most: int = 1 << 17) -> int:
    """Makes a move for as long as it changes anything. Returns how many times."""
    times = 0
    while times < most and move.lack(values) is None:
        after = [(variable, value_of(term, values)) for variable, term in move.effects]
        if all(values[variable] == value for variable, value in after):
            break
        run = 1 if move.tests or not times else min(_even_run(move, values), most - times)
        for variable, value in after:
            values[variable] += (value - values[variable]) * run
        times += run
    return times


def _even_run(move: Move, values: Sequence[int]) -> int:
    """How many times in a row it changes every variable by as much, so that a fortune is earned in one go."""
    runs = []
    for variable, term in move.effects:
        value = values[variable]
        if value_of(term, values) != value:
            if not isinstance(term, Shift) or term.of(value) != value + term.by:
                return 1
            low, high = move.needs.get(variable, (term.low, term.high))
            room, edge = (term.high - value, high - value) if term.by > 0 else (value - term.low, value - low)
            runs += [room // abs(term.by), edge // abs(term.by) + 1]
    return 1 if move.tangled else max(min(runs), 1)


def _changes(move: Move, zone: Collection[int], values: Sequence[int]) -> bool:
    return move.target not in zone or any(
        value_of(term, values) != values[name] for name, term in move.effects
    )


class Agenda:
    """Gives every kind of move its turn, so that one that can be made in countless ways starves no other."""

    def __init__(self) -> None:
        self._waiting: dict[tuple[Effects, int, bool], deque[tuple[Stop, Move]]] = {}
        self._turns: Counter[tuple[Effects, int, bool]] = Counter()
        self._seen: dict[Values, set[int]] = defaultdict(set)

    def add(self, stop: Stop) -> None:
        for move in stop.options:
            target = END if move.source == move.target else move.target
            repeats = target == END and all(isinstance(term, Shift) for _, term in move.effects)
            for to_the_end in (False, True) if repeats else (False,):
                self._waiting.setdefault((move.effects, target, to_the_end), deque()).append((stop, move))

    def take(self, effort: Effort) -> Iterator[tuple[Stop, Move, int, Values]]:
        """A stop, a move from it, the times that it is made, and the values after that."""
        while self._waiting:
            effort.spend(len(self._waiting) // 4 + 10)
            kind = min(reversed(self._waiting), key=self._turns.__getitem__)
            waiting = self._waiting[kind]
            stop, move = waiting.popleft() if self._turns[kind] % 2 else waiting.pop()
            if not waiting:
                del self._waiting[kind]
            values = list(stop.values)
            times = repeat(move, values, 1 << 17 if kind[2] else 1) or 1
            if move.target not in (seen := self._seen[tuple(values)]):
                seen.add(move.target)
                self._turns[kind] += 1
                yield stop, move, times, tuple(values)

"""Answers the two questions of a proof: can the goal be reached from a state, and is there one where not."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property

from cartsmith.proof.harmless import Harmless
from cartsmith.proof.ledger import Ledger
from cartsmith.proof.moves import END, START, Move, Range, Values
from cartsmith.proof.outlook import Outlook
from cartsmith.proof.retracing import Retracing
from cartsmith.proof.search import Agenda, Effort, Search, Stop, Trail
from cartsmith.proof.variables import Variables

PLAIN_SAILING = 8
Oracle = Callable[[int, Values, Effort], bool]


class Solver:
    """With `floors`, a trap is sought as if those variables could be anything, and were at their lowest."""

    def __init__(self, world: Variables, moves: Sequence[Move], floors: dict[int, int] | None = None) -> None:
        self._world, self.floors = world, floors or {}
        self._start: list[Range] = [
            world.ranges[at] if at in self.floors else (value, value) for at, value in enumerate(world.start)
        ]
        outlook = Outlook(Ledger(moves, world.ranges), START, self._start)
        ranges = list(map(outlook.range, range(len(world.ranges))))
        self.ledger = Ledger([move for move in moves if move in outlook.moves], ranges, self.floors)
        self._brimming = {
            at for at, (_, top) in enumerate(world.ranges) if outlook.highest_unstopped(at) > top
        }
        if (
            world.money is not None
            and self.ledger.fortune(world.money, self._start) <= world.ranges[world.money][1]
        ):
            self._brimming.discard(world.money)
        self._wins: dict[tuple[int, Values], bool] = {}

    @cached_property
    def _retracing(self) -> Retracing:
        return Retracing(self.ledger)

    @cached_property
    def _walks(self) -> set[Move]:
        return {move for move in self._retracing.excursions if not move.effects}

    @cached_property
    def _harmless(self) -> Harmless:
        return Harmless(self.ledger, self._retracing, self._start, self._brimming)

    @cached_property
    def _thrifty(self) -> tuple[Ledger, Harmless, Search]:
        """For a player who wants to win, and so wastes nothing. A full purse is then enough."""
        ledger = Ledger([move for move in self.ledger.moves if not self._is_waste(move)], self.ledger.ranges)
        brimming = {at for at in self._brimming if ledger.demand(at) > self._world.ranges[at][1]}
        harmless = Harmless(ledger, self._retracing, self._start, brimming)
        return (
            ledger,
            harmless,
            Search(ledger.moves, self._walks, lambda move, _, values: harmless.holds(move, values)),
        )

    def _is_waste(self, move: Move) -> bool:
        ledger = self.ledger
        if move.source != move.target or not ledger.wealth.issuperset(dict(move.effects)):
            return False
        gained = [variable for variable, term in move.effects if ledger.trend(move, variable, term)[0]]
        uses = {other.deed.kind for variable in gained for other in ledger.readers[variable]}
        return not gained or (move.deed.kind == "buy" and uses <= {"sell", "use up"})

    def is_safe(self, move: Move, values: Values) -> bool:
        """Whether a game that can be won before it can be won after it."""
        harmless = self._harmless if self.floors or self._is_waste(move) else self._thrifty[1]
        return harmless.holds(move, values)

    def way(self, effort: Effort) -> Trail | None:
        """From the start to the goal."""
        last = self._win(START, self._world.start, effort, ())
        return last and [*last.trail(), (next(move for move in last.options if move.target == END), 1)]

    def wins(self, place: int, values: Values, effort: Effort) -> bool:
        return self._win(place, values, effort, self._wins) is not None

    def _win(self, place: int, values: Values, effort: Effort, known: Collection[object]) -> Stop | None:
        ledger, _, search = self._thrifty
        agenda, seen = Agenda(), set()
        ahead = agenda.take(effort)
        first = last = stop = search.settle(place, values, effort, [], None)
        while True:
            if (stop.key in known and self._wins[stop.key]) or any(
                move.target == END for move in stop.options
            ):
                self._wins |= {earlier.key: True for earlier in stop.history()}
                return stop
            if stop.key not in seen and stop.key not in known:
                seen.add(stop.key)
                # Once it has had to turn back, it pays to ask first whether anything could help.
                is_plain = len(stop.options) < 2 or len(seen) <= PLAIN_SAILING or stop.previous is last
                if is_plain or self._has_hope(ledger, stop, effort):
                    agenda.add(last := stop)
            is_hopeless = len(seen) == PLAIN_SAILING and not self._has_hope(ledger, first, effort)
            if is_hopeless or not (step := next(ahead, None)):
                self._wins |= dict.fromkeys(seen, False)
                return None
            previous, move, times, values = step
            stop = search.settle(move.target, values, effort, [(move, times)], previous)

    def _has_hope(self, ledger: Ledger, stop: Stop, effort: Effort) -> bool:
        outlook = Outlook(ledger, min(stop.zone), [(value, value) for value in stop.values])
        effort.spend(3 * len(outlook.moves))
        return END in outlook.places

    def trap(self, effort: Effort, wins: Oracle) -> Trail | None:
        """A way to a state from which the goal cannot be reached, given that it can from the start."""
        floors, harmless = self.floors, self._harmless
        real = {self._uncounted(move): move for move in self.ledger.moves if move.target != END}
        sure = {move for move, whole in real.items() if self._is_sure(whole)}

        def is_due(move: Move, place: int, values: Sequence[int]) -> bool:
            whole = real[move]
            return (
                move in sure
                and harmless.holds(whole, values)
                and harmless.hides_no_trap(whole, place, values)
            )

        moves = [move for move in real if not move.is_idle]
        search = Search(moves, {move for move in sure if real[move] in self._walks}, is_due)
        start = tuple(floors.get(at, value) for at, value in enumerate(self._world.start))
        agenda, seen = Agenda(), set()
        agenda.add(search.settle(START, start, effort, [], None))
        for previous, move, times, values in agenda.take(effort):
            stop = search.settle(move.target, values, effort, [(move, times)], previous)
            if stop.key not in seen:
                seen.add(stop.key)
                is_safe = move in sure and self.is_safe(real[move], previous.values)
                if not is_safe and not wins(move.target, values, effort):
                    return [(real[made], count) for made, count in (*previous.trail(), (move, times))]
                agenda.add(stop)
        return None

    def _uncounted(self, move: Move) -> Move:
        if not self.floors:
            return move
        needs = {variable: need for variable, need in move.needs.items() if variable not in self.floors}
        return replace(
            move, needs=needs, effects=tuple(each for each in move.effects if each[0] not in self.floors)
        )

    def _is_sure(self, move: Move) -> bool:
        """Whether it asks nothing of the variables that are not counted."""
        spent = (name for name, term in move.effects if self.ledger.trend(move, name, term)[1])
        return not self.floors or self.floors.keys().isdisjoint((*move.needs, *spent))

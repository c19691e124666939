"""Finds the moves that need not be tried in every order. This is what keeps sixty chests from being 2^60.

A move is harmless if making it now can never spoil a way to the ending: either it only adds to wealth, or it
can change places with whatever else the player might do first. Moves with the same effects count as one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from cartsmith.proof.ledger import Ledger
from cartsmith.proof.moves import START, Effects, Move, Range, Shift, Term, image, within
from cartsmith.proof.outlook import Outlook
from cartsmith.proof.retracing import Retracing


class Harmless:
    def __init__(
        self, ledger: Ledger, retracing: Retracing, start: Sequence[Range], brimming: set[int]
    ) -> None:
        """A gain of a `brimming` variable can be lost at its top."""
        self._ledger, self._retracing, self._start, self._brimming = ledger, retracing, start, brimming
        self._alike: dict[Effects, list[Move]] = defaultdict(list)
        for move in ledger.moves:
            self._alike[move.effects].append(move)
        self._adds_up = cache(self._only_adds)
        self._threats = cache(self._threats_to)
        self._without = cache(lambda effects: Outlook(ledger, START, start, effects).moves)
        self._objections = cache(self._objections_to)
        self._is_gain = cache(self._only_gains)

    def holds(self, move: Move, values: Sequence[int]) -> bool:
        return self._is_gain(move) or self._commutes(move, values)

    def hides_no_trap(self, move: Move, place: int, values: Sequence[int]) -> bool:
        """Whether a harmless move stays open, or stops mattering, for a player who passes it by."""
        ledger = self._ledger
        threats = [
            threat
            for threat in self._threats(move)
            if threat.source in self._retracing.beyond(place) and not ledger.is_spent(threat, values)
        ]
        is_first = all(map(self._is_final, self._alike[move.effects]))
        return not threats or (
            is_first and self._commutes(move, values) and self._without(move.effects).isdisjoint(threats)
        )

    def _is_final(self, move: Move) -> bool:
        ledger = self._ledger
        return move in ledger.once or all(
            term == ledger.ranges[variable][1] and variable not in ledger.can_fall
            for variable, term in move.effects
        )

    def _threats_to(self, move: Move) -> list[Move]:
        ledger, written = self._ledger, dict(move.effects).keys()
        threats = [cut for cut in self._retracing.cut_offs if written & self._retracing.read_after(cut)]
        for variable in move.needs:
            need = ledger.before(move, variable)
            for other, term in ledger.writers[variable]:
                shared = _overlap(need, ledger.before(other, variable))
                if (
                    shared
                    and other.effects != move.effects
                    and not within(self._image(variable, term, shared), need)
                ):
                    threats.append(other)
        return threats

    def _image(self, variable: int, term: Term, before: Range) -> Range:
        low, high = whole = self._ledger.ranges[variable]
        least, most = image(term, before, whole)
        return max(low, least), min(high, most)

    def _is_plain(self, variable: int, term: Term) -> bool:
        return isinstance(term, Shift) and within(self._ledger.ranges[variable], (term.low, term.high))

    def _only_gains(self, move: Move) -> bool:
        ledger = self._ledger
        return (
            move in self._retracing.excursions
            and not move.tests
            and all(
                variable in ledger.wealth
                and (isinstance(term, int) or self._is_plain(variable, term))
                and not ledger.trend(move, variable, term)[1]
                for variable, term in move.effects
            )
        )

    def _commutes(self, move: Move, values: Sequence[int]) -> bool:
        return all(
            any(all(self._ledger.is_spent(other, values) for other in objectors) for objectors in arguments)
            for arguments in self._objections(move)
        )

    def _objections_to(self, move: Move) -> list[list[list[Move]]]:
        """For each effect, the arguments that its order is free. One holds once its objectors are spent."""
        if move.tests or not self._retracing.excursions.issuperset(self._alike[move.effects]):
            return [[]]
        found: list[list[list[Move]]] = []
        for variable, term in move.effects:
            found.append(arguments := [])
            if variable not in self._ledger.tangled and isinstance(term, int | Shift):
                if isinstance(term, Shift) and self._adds_up(variable):
                    arguments.append(self._against_adding(move, variable, term))
                if arguments != [[]]:
                    arguments.append(list(self._rivals(move, variable, term)))
        return found

    def _rivals(self, move: Move, variable: int, term: Term) -> Iterator[Move]:
        """Those that could change the variable first, or that need it left as it is."""
        ledger, before = self._ledger, self._ledger.before(move, variable)
        for other, their_term in ledger.writers[variable]:
            agrees = other.effects == move.effects or (isinstance(term, int) and term == their_term)
            if not agrees and _overlap(before, ledger.before(other, variable)):
                yield other
        for other in ledger.readers[variable]:
            shared = other.effects != move.effects and _overlap(before, other.needs[variable])
            if shared and not within(self._image(variable, term, shared), other.needs[variable]):
                yield other

    def _against_adding(self, move: Move, variable: int, term: Shift) -> list[Move]:
        """Sums come out the same in any order, so only those that this one could take out of their range."""
        ledger, end = self._ledger, int(term.by > 0)
        if term.by > 0 and variable in ledger.wealth:
            return []
        edge = ledger.ranges[variable][end]
        others = (other for other in ledger.readers[variable] if other.effects != move.effects)
        return [other for other in others if ledger.before(other, variable)[end] != edge]

    def _only_adds(self, variable: int) -> bool:
        ledger = self._ledger
        shifts = [(move, term) for move, term in ledger.writers[variable] if isinstance(term, Shift)]
        if len(shifts) < len(ledger.writers[variable]) or not all(
            self._is_plain(variable, term) for _, term in shifts
        ):
            return False
        if len({term.by > 0 for _, term in shifts}) == 1:
            return True
        covered = all(ledger.before(move, variable)[0] + term.by >= term.low for move, term in shifts)
        return covered and variable not in self._brimming


def _overlap(one: Range, other: Range) -> Range | None:
    low, high = max(one[0], other[0]), min(one[1], other[1])
    return (low, high) if low <= high else None

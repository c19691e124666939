"""Finds the moves after which the party can always walk back, whatever it does in between."""

from collections.abc import Iterator
from functools import cache

from cartsmith.proof.ledger import Ledger
from cartsmith.proof.moves import END, START, Move, Range, image, mattering, within

Facts = dict[int, Range]
"""Bounds that hold from now on."""


class Retracing:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._walks = {
            place: [move for move in moves if not (move.effects or move.tests or move.target == END)]
            for place, moves in ledger.moves_at.items()
        }
        asked = {variable for walks in self._walks.values() for walk in walks for variable in walk.needs}
        self._lasting = asked - (ledger.can_rise & ledger.can_fall)
        self.cut_offs: list[Move] = []
        """The moves that may have no way back."""
        self.excursions: set[Move] = set()
        """Those after which the party can walk both there and back, so that they as good as stay put."""
        known = self._facts_by_place()
        for move in ledger.moves:
            if move.source == move.target:
                self.excursions.add(move)
            elif move.target != END and move.source in known:
                facts = self._after(move, known[move.source])
                if not self._leads(move.target, move.source, facts):
                    self.cut_offs.append(move)
                elif not move.effects or self._leads(move.source, move.target, facts):
                    self.excursions.add(move)
        self.beyond = cache(self._beyond)
        self._read_in = cache(self._read_among)

    def read_after(self, move: Move) -> set[int]:
        """The variables that can still matter."""
        return self._read_in(self.beyond(move.target))

    def _read_among(self, places: frozenset[int]) -> set[int]:
        return mattering([move for move in self._ledger.moves if move.source in places])[1]

    def _beyond(self, place: int) -> frozenset[int]:
        found, queue = {place}, [place]
        for here in queue:
            queue += (more := {move.target for move in self._ledger.moves_at[here]} - found)
            found |= more
        return frozenset(found)

    def _facts_by_place(self) -> dict[int, Facts]:
        """What every way there has brought about."""
        known: dict[int, Facts] = {START: {}}
        queue = [START]
        for place in queue:
            for move in self._ledger.moves_at[place]:
                if move.target not in (END, place):
                    facts = self._after(move, known[place])
                    if (old := known.get(move.target)) is not None:
                        facts = {
                            name: (min(low, facts[name][0]), max(high, facts[name][1]))
                            for name, (low, high) in old.items()
                            if name in facts
                        }
                    if facts != old:
                        known[move.target] = facts
                        queue.append(move.target)
        return known

    def _after(self, move: Move, facts: Facts) -> Facts:
        ledger, effects, facts = self._ledger, dict(move.effects), dict(facts)
        for variable in self._lasting.intersection((*move.needs, *effects)):
            whole = ledger.ranges[variable]
            (low, high), (least, most) = ledger.before(move, variable), facts.get(variable, whole)
            low, high = max(low, least), min(high, most)
            if variable in effects:
                low, high = image(effects[variable], (low, high), whole)
            facts[variable] = (
                whole[0] if variable in ledger.can_fall else low,
                whole[1] if variable in ledger.can_rise else high,
            )
        return facts

    def _leads(self, place: int, goal: int, facts: Facts) -> bool:
        found, queue = {place}, [place]
        for here in queue:
            for there in self._sure_walks(here, facts):
                if there == goal:
                    return True
                if there not in found:
                    found.add(there)
                    queue.append(there)
        return False

    def _sure_walks(self, place: int, facts: Facts) -> Iterator[int]:
        ranges = self._ledger.ranges
        for walk in self._walks.get(place, ()):
            if all(within(facts.get(name, ranges[name]), need) for name, need in walk.needs.items()):
                yield walk.target

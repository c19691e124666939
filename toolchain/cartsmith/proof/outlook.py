"""All that could happen if nothing were ever lost. What lies outside it can never happen."""

from collections import defaultdict
from collections.abc import Sequence

from cartsmith.proof.ledger import Ledger
from cartsmith.proof.moves import Effects, Move, Range, Shift


class Outlook:
    """It takes time in proportion to the moves. `without` leaves out those that have these effects."""

    def __init__(
        self, ledger: Ledger, place: int, start: Sequence[Range], without: Effects | None = None
    ) -> None:
        self._ledger = ledger
        self.places, self.moves = {place}, set[Move]()
        # A variable stays between the values that it is ever set to, less all losses and plus all gains.
        self._set = list(start)
        self._losses, self._gains = [0] * len(start), [0] * len(start)
        counted: set[Effects] = set()
        parked: dict[int, list[Move]] = defaultdict(list)
        queue = list(ledger.moves_at[place])
        for move in queue:
            if (lack := self._lack(move)) is not None:
                parked[lack].append(move)
            elif move.effects != without:
                self.moves.add(move)
                if move.target not in self.places:
                    self.places.add(move.target)
                    queue += ledger.moves_at[move.target]
                if move not in ledger.once or move.effects not in counted:
                    counted.update([move.effects] * (move in ledger.once))
                    self._widen(move)
                    for variable, _ in move.effects:
                        queue += parked.pop(variable, ())

    def range(self, variable: int) -> Range:
        (low, high), (least, most) = self._set[variable], self._ledger.ranges[variable]
        return max(low - self._losses[variable], least), min(high + self._gains[variable], most)

    def highest_unstopped(self, variable: int) -> int:
        return self._set[variable][1] + self._gains[variable]

    def _lack(self, move: Move) -> int | None:
        for variable, (least, most) in move.needs.items():
            low, high = self.range(variable)
            if high < least or most < low:
                return variable
        return None

    def _widen(self, move: Move) -> None:
        for variable, term in move.effects:
            low, high = self._set[variable]
            least, most = (term, term) if isinstance(term, int) else self._ledger.ranges[variable]
            if isinstance(term, Shift):
                least, most = term.high, term.low  # an end that it stops at can pull a value there
                change = abs(term.by) * (1 if move in self._ledger.once else 1 << 17)
                (self._gains if term.by > 0 else self._losses)[variable] += change
            self._set[variable] = min(low, least), max(high, most)

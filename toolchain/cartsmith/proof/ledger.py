"""Who reads and writes each variable, and which only ever go one way."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from math import inf

from cartsmith.proof.moves import Move, Range, Shift, Term, image


class Ledger:
    """No variable ever leaves its `ranges`. The `unknown` ones may have any value in theirs, at any time."""

    def __init__(self, moves: Sequence[Move], ranges: Sequence[Range], unknown: Collection[int] = ()) -> None:
        self.moves, self.ranges = moves, ranges
        self.moves_at: dict[int, list[Move]] = defaultdict(list)
        self.readers: dict[int, list[Move]] = defaultdict(list)
        self.writers: dict[int, list[tuple[Move, Term]]] = defaultdict(list)
        self.tangled: set[int] = set()
        self.can_rise, self.can_fall = set(unknown), set(unknown)
        for move in moves:
            self.moves_at[move.source].append(move)
            self.tangled |= move.tangled
            for variable in move.needs:
                self.readers[variable].append(move)
            for variable, term in move.effects:
                self.writers[variable].append((move, term))
                rises, falls = self.trend(move, variable, term)
                self.can_rise.update([variable] * rises)
                self.can_fall.update([variable] * falls)
        self.once = set(filter(self._is_once, moves))
        """After one of these, neither it nor any other with the same effects can be made."""
        self.wealth = set(filter(self._is_wealth, range(len(ranges))))
        """More of these is never worse."""

    def before(self, move: Move, variable: int) -> Range:
        """What the variable can be when the move is made."""
        (low, high), (least, most) = self.ranges[variable], move.needs.get(variable, self.ranges[variable])
        return max(low, least), min(high, most)

    def trend(self, move: Move, variable: int, term: Term) -> tuple[bool, bool]:
        """Whether it can raise the variable, and whether it can lower it."""
        low, high = before = self.before(move, variable)
        if isinstance(term, int):
            return term > low, term < high
        if not isinstance(term, Shift):
            return True, True
        least, most = image(term, before, before)
        return term.by > 0 or least > low, term.by < 0 or most < high

    def fortune(self, money: int, start: Sequence[Range]) -> float:
        """The most money that there can ever be. Shops pay less than they ask, so dealing adds nothing."""
        worth = {money: 1}
        for move, term in self.writers[money]:
            if move.deed.kind == "sell" and isinstance(term, Shift):
                worth |= {item: term.by for item, _ in move.effects if item != money}
        total: float = sum(start[variable][1] * each for variable, each in worth.items())
        for variable, each in worth.items():
            for move, term in self.writers[variable]:
                if move.deed.kind not in ("buy", "sell") and self.trend(move, variable, term)[0]:
                    total += (
                        each * (max(term.by, 0) + term.low)
                        if move in self.once and isinstance(term, Shift)
                        else inf
                    )
        return total

    def demand(self, variable: int, buying: bool = True) -> float:
        """The most of some wealth that a player who wastes none can ever need."""
        if variable not in self.wealth:
            return inf
        total: float = max((move.needs[variable][0] for move in self.readers[variable]), default=0)
        for move, term in {move.effects: (move, term) for move, term in self.writers[variable]}.values():
            if self.trend(move, variable, term)[1] and (buying or move.deed.kind != "sell"):
                alike = (other for other, _ in self.writers[variable] if other.effects == move.effects)
                times: float = 1 if self.once.issuperset(alike) else inf
                if buying and move.deed.kind == "buy":
                    times = sum(self.demand(item, False) for item, _ in move.effects if item != variable)
                total += times * -term.by if isinstance(term, Shift) and term.by < 0 else inf
        return total

    def is_spent(self, move: Move, values: Sequence[int]) -> bool:
        """Whether it can never be made again, or never again change anything."""
        return any(
            (values[variable] > high and variable not in self.can_fall)
            or (values[variable] < low and variable not in self.can_rise)
            for variable, (low, high) in move.needs.items()
        ) or (move.source == move.target and all(self._stays(*effect, values) for effect in move.effects))

    def _stays(self, variable: int, term: Term, values: Sequence[int]) -> bool:
        low, high = self.ranges[variable]
        is_stuck = (term == high and variable not in self.can_fall) or (
            term == low and variable not in self.can_rise
        )
        return is_stuck and values[variable] == term

    def _is_once(self, move: Move) -> bool:
        for variable, term in move.effects:
            if isinstance(term, int) and variable in move.needs:
                low, high = move.needs[variable]
                if (term > high and variable not in self.can_fall) or (
                    term < low and variable not in self.can_rise
                ):
                    return True
        return False

    def _is_wealth(self, variable: int) -> bool:
        top = self.ranges[variable][1]
        return variable not in self.tangled and all(
            move.needs[variable][1] >= top for move in self.readers[variable]
        )

"""Makes a trail as short as it can, and fills in its walks."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from cartsmith.proof.ledger import Ledger
from cartsmith.proof.moves import END, START, Move, TooHardError, Values
from cartsmith.proof.search import Effort, Trail, repeat
from cartsmith.proof.solver import Oracle, Solver

Accepts = Callable[[int, Values], bool]
State = tuple[int, Values]
Arrival = tuple[State, Move] | None


def walked(ledger: Ledger, start: Values, trail: Trail, effort: Effort) -> tuple[Trail, int, Values] | None:
    """The trail with its walks, and the state that it ends in. None if it cannot be followed."""
    place, values, whole = START, list(start), Trail()
    for move, times in trail:
        while times:
            walks = _walks(ledger, place, move.source, values, effort)
            if walks is None or move.lack(values) is not None:
                return None
            run = repeat(move, values, times if move.source == move.target else 1)
            whole += [*((walk, 1) for walk in walks), (move, run or 1)]
            place, times = move.target, times - run if run else 0
    return whole, place, tuple(values)


def _walks(ledger: Ledger, place: int, goal: int, values: Sequence[int], effort: Effort) -> list[Move] | None:
    ways: dict[int, list[Move]] = {place: []}
    queue = [place]
    for here in queue:
        if here == goal:
            return ways[here]
        effort.spend(len(ledger.moves_at[here]))
        for move in ledger.moves_at[here]:
            if not move.effects and move.target not in ways and move.lack(values) is None:
                ways[move.target] = [*ways[here], move]
                queue.append(move.target)
    return None


def pruned(
    ledger: Ledger, start: Values, trail: Trail, accepts: Accepts, effort: Effort, only_repeats: bool = False
) -> Trail:
    """Leaves out every move, and every repeat of one, that its end does not need."""

    def holds(shorter: Trail) -> bool:
        found = walked(ledger, start, shorter, effort)
        return found is not None and accepts(*found[1:])

    trail = list(trail)
    with suppress(TooHardError):
        for at in sorted(range(len(trail)), key=lambda at: (trail[at][1] == 1, -at)):
            move, enough = trail[at]
            too_few = 0 if only_repeats and enough == 1 and move.deed.kind == "use" else -1
            while too_few + 1 < enough:
                times = min(2 * too_few + 2, (too_few + enough) // 2)
                if holds([*trail[:at], (move, times), *trail[at + 1 :]]):
                    trail[at], enough = (move, times), times
                else:
                    too_few = times
    return [made for made in trail if made[1]]


def length(trail: Trail) -> int:
    """Each thing used, fight and deal counts as one."""
    return sum(times for move, times in trail if move.deed.kind != "walk")


def shorter_trap(solver: Solver, start: Values, than: int, wins: Oracle, effort: Effort) -> Trail | None:
    """The shortest, by plain search. It can be too much work."""
    came: dict[State, Arrival] = {(START, start): None}

    def after(states: list[State], by_walking: bool) -> Iterator[State]:
        for place, values in states:
            for move in solver.ledger.moves_at[place]:
                if (
                    (move.deed.kind == "walk") == by_walking
                    and move.target != END
                    and move.lack(values) is None
                ):
                    effort.spend(len(values) // 16 + 4)
                    if (state := (move.target, move.after(values))) not in came:
                        came[state] = (place, values), move
                        yield state

    level = [(START, start)]
    for steps in range(than):
        if steps:
            level = list(after(level, by_walking=False))
        for state in after(level, by_walking=True):
            level.append(state)
        for state in level:
            if (how := came[state]) and not solver.is_safe(how[1], how[0][1]) and not wins(*state, effort):
                return [(move, 1) for move in _back(came, state)][::-1]
    return None


def _back(came: dict[State, Arrival], state: State) -> Iterator[Move]:
    while how := came[state]:
        state, move = how
        yield move

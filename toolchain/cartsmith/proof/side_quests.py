"""A gloomier world again: only the variables that one way to the ending relies on are followed.

Whatever the others allow may happen, but the player cannot count on it. So locked side rooms, and levers
beside their own doors, add no states. With no trap even so, the real world has none.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from cartsmith.proof import purse
from cartsmith.proof.ledger import Ledger
from cartsmith.proof.moves import END, START, Move, Range, Values, image, mattering, merged, within
from cartsmith.proof.search import Effort, Trail
from cartsmith.proof.solver import Solver
from cartsmith.proof.variables import Variables

Facts = dict[int, Range]


def has_no_trap(world: Variables, ledger: Ledger, way: Trail, effort: Effort) -> bool:
    """False if this cannot tell."""
    facts, levers = _facts_by_place(ledger, world.start, effort), _levers(ledger)

    def doubtful(move: Move) -> set[int]:
        """What it asks that is neither sure to be so, nor can be made so on the spot."""
        known = facts.get(move.source, {})
        return move.tangled | {
            variable
            for variable, need in move.needs.items()
            if not within(known.get(variable, ledger.ranges[variable]), need)
            and (move.source, variable) not in levers
        }

    followed = {variable for move, _ in way for variable in doubtful(move)}
    while (
        more := {v for name in followed for move, _ in ledger.writers[name] for v in move.tangled} - followed
    ):
        followed |= more
    aside = [at for at, (low, high) in enumerate(world.ranges) if at not in followed and low < high]
    if not aside:
        return False
    # One of them stands for all. The solver takes it to be at its lowest when it seeks a way.
    luck = aside[0]
    low, high = world.ranges[luck]

    def blurred(move: Move) -> Move:
        needs = {variable: need for variable, need in move.needs.items() if variable in followed}
        tests = tuple(test for test in move.tests if test.reads <= followed)
        return replace(
            move, needs=needs | ({} if doubtful(move) <= followed else {luck: (high, high)}), tests=tests
        )

    moves = merged((move.writing_only(followed) for move in ledger.moves), world.ranges)
    exact = Solver(world, _mattering(world, list(map(blurred, moves))), {luck: low})
    for solver in filter(None, (purse.uncounted(world, exact), exact)):
        small = Solver(world, _mattering(world, _without_dead_ends(solver.ledger)), solver.floors)
        start = tuple(small.floors.get(at, value) for at, value in enumerate(world.start))
        if small.wins(START, start, effort) and not small.trap(effort, small.wins):
            return True
    return False


def _mattering(world: Variables, moves: Sequence[Move]) -> list[Move]:
    kept, read = mattering(moves)
    return merged((move.writing_only(read) for move in kept), world.ranges)


def _facts_by_place(ledger: Ledger, start: Values, effort: Effort) -> dict[int, Facts]:
    """Bounds that hold whenever the party is there: behind a lever's door, the lever is pulled."""
    known = {START: {variable: (value, value) for variable, value in enumerate(start)}}
    waiting = {START}
    while waiting:
        place = waiting.pop()
        for move in ledger.moves_at[place]:
            effort.spend(len(known[place]) // 16 + 1)
            facts = known[place] | move.needs
            for variable, term in move.effects:
                facts[variable] = image(term, ledger.ranges[variable], ledger.ranges[variable])
            old = known.get(move.target)
            facts = {
                name: bounds
                for name, (low, high) in (facts if old is None else old).items()
                if name in facts
                and not within(
                    ledger.ranges[name], bounds := (min(low, facts[name][0]), max(high, facts[name][1]))
                )
            }
            if facts != old:
                known[move.target] = facts
                waiting.add(move.target)
    return known


def _levers(ledger: Ledger) -> set[tuple[int, int]]:
    """Each place and flag that the player can set either way there, at will and with no other effect."""
    settings: dict[tuple[int, int], set[int]] = defaultdict(set)
    for move in ledger.moves:
        if move.source == move.target and len(move.effects) == 1 and not move.tests:
            [(flag, value)] = move.effects
            if ledger.ranges[flag] == (0, 1) and isinstance(value, int) and move.needs.keys() <= {flag}:
                settings[move.source, flag].update(
                    [value] * within((1 - value,) * 2, ledger.before(move, flag))
                )
    return {lever for lever, values in settings.items() if len(values) == 2}


def _without_dead_ends(ledger: Ledger) -> list[Move]:
    """Leaves out each walk into rooms where nothing can happen, and from which the party can only return."""

    def is_dead_end(entry: Move) -> bool:
        rooms, seen, inside = [entry.target], {entry.source, entry.target}, list[Move]()
        for room in rooms:
            for move in ledger.moves_at[room]:
                if move.effects or move.target == END:
                    return False
                inside.append(move)
                rooms += {move.target} - seen
                seen.add(move.target)
        out, walks = {entry.source}, [move for move in inside if not (move.needs or move.tests)]
        while more := {move.source for move in walks if move.target in out} - out:
            out |= more
        return out.issuperset(rooms)

    return [move for move in ledger.moves if move.effects or move.target == END or not is_dead_end(move)]

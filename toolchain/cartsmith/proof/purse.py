"""A gloomier world with far fewer states: money, and whatever can be bought, is not counted.

Any price may have been paid, the player is taken to have the least that they could, and only what can be
earned again and again counts as income. With no trap even so, the real world has none.
"""

from cartsmith.proof.moves import Move, Tangle, mattering, merged
from cartsmith.proof.solver import Solver
from cartsmith.proof.variables import Variables


def uncounted(world: Variables, real: Solver) -> Solver | None:
    """None if it would be the same world."""
    ledger = real.ledger
    goods = {
        variable
        for variable in ledger.wealth & world.goods.keys()
        if not any(isinstance(term, Tangle) for _, term in ledger.writers[variable])
    }

    def gains(move: Move) -> set[int]:
        return {
            name
            for name, term in move.effects
            if name in goods and ledger.trend(move, name, term) == (True, False)
        }

    trade = [move for move in ledger.moves if goods.issuperset(dict(move.effects))]
    loose = {variable for move in trade for variable in gains(move)} | (goods & {world.money})
    if not loose:
        return None

    def without_windfalls(move: Move) -> Move:
        lost = set() if loose.issuperset(dict(move.effects)) else loose & gains(move)
        return move.writing_only(dict(move.effects).keys() - lost)

    moves, read = mattering(merged(map(without_windfalls, ledger.moves), world.ranges))
    moves = [move.writing_only(read) for move in moves]
    return Solver(
        world, merged(moves, world.ranges), real.floors | {name: ledger.ranges[name][0] for name in loose}
    )

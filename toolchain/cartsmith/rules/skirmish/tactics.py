"""How enemies choose: the best blow from where they stand, or else the way to a place to strike from."""

from functools import cache

from cartsmith.rules.skirmish import rolls
from cartsmith.rules.skirmish.actions import CHARGE, GUARD, MOVE, RELOAD, Action
from cartsmith.rules.skirmish.board import Board
from cartsmith.rules.skirmish.fighter import Fighter
from cartsmith.rules.skirmish.grid import ROWS, STRIDE, distance

# Worth is in tenths of a point of damage.
MOST_HP_COUNTED = 100  # keeps the sums inside PICO-8's numbers
KNOCKOUT = 10
PIN = 4
PER_SP, PER_HP = 3, 10
PER_TURN, PLACE_TAKEN = 20, 50


@cache
def _percent(needed: int) -> int:
    """The chance that 2d20 reach a total, rounded down."""
    return sum(first + second >= needed for first in range(1, 21) for second in range(1, 21)) // 4


def _worth(action: Action, actor: Fighter, target: Fighter) -> int:
    if action.aim != "foe":
        missing = target.sheet.max_hp - target.hp
        return 10 * min(action.heal or 0, missing, MOST_HP_COUNTED) if target.hp <= missing else 0
    dice = actor.dice_for(action)
    average = dice.count * (dice.sides + 1) // 2 + actor.sheet.damage_bonus
    dealt = rolls.damage_taken(average, action.damage, target) * action.hits
    worth = min(dealt, target.hp, MOST_HP_COUNTED) + KNOCKOUT * (dealt >= target.hp)
    if action.pins and not target.pinned:
        worth += PIN
    edge = rolls.advantage(action.kind, target.held.kind)
    return worth * _percent(rolls.TO_HIT - rolls.hit_bonus(actor.sheet.skill, target.sheet.speed, edge)) // 10


def _best_blow(board: Board, actor: Fighter) -> tuple[Action, int] | None:
    found: list[tuple[int, Action, int]] = []
    for action in board.actions(actor):
        is_own_blow = action.command in ("attack", "trick") and not action.is_supply
        cells = board.targets(actor, action) if is_own_blow else []
        for target in (who for who in board.fighters if who.cell in cells):
            if worth := sum(_worth(action, actor, who) for who in board.reached_by(action, target)):
                found.append((worth - PER_SP * action.cost - PER_HP * action.hp_cost, action, target.cell))
    return max(found, key=lambda blow: blow[0])[1:] if found else None


def _vantage(board: Board, actor: Fighter) -> int:
    """Of the cells with a foe in range, the soonest reached, and of those the farthest from any foe."""
    foes = [foe.cell for foe in board.standing(not actor.in_party)]
    taken = {who.cell for who in board.fighters if who is not actor}
    steps, weapon = board.steps(actor, actor.cell), actor.sheet.weapon

    def merit(cell: int) -> float:
        turns = (steps[cell] - 1) // actor.sheet.move
        safety = min(distance(cell, foe) for foe in foes)
        off_centre = abs(cell // STRIDE - (ROWS - 1) / 2) / 4  # under 1, so it only breaks ties
        return safety - PER_TURN * turns - PLACE_TAKEN * (cell in taken) - off_centre

    places = [
        cell
        for cell in sorted(steps)
        if board.field.is_open(cell) and any(weapon.reaches(cell, foe) for foe in foes)
    ]
    return max(places, key=merit, default=actor.cell)


def choose_command(board: Board, actor: Fighter, round_number: int) -> tuple[Action, int]:
    """An action and the cell to aim it at. It uses no dice."""
    if blow := _best_blow(board, actor):
        action = blow[0]
        # Casters wind up every other round, which gives their foes time to guard or scatter.
        winds_up = action.charge_dice and (round_number + actor.id) % 2 == 0 and not actor.charge
        return (CHARGE, actor.cell) if winds_up and actor.sp >= 2 * action.cost else blow
    if actor.ammo == 0:
        return RELOAD, actor.cell
    left = board.steps(actor, _vantage(board, actor))
    cell = min([actor.cell, *board.targets(actor, MOVE)], key=left.__getitem__)
    return (GUARD if cell == actor.cell else MOVE), cell

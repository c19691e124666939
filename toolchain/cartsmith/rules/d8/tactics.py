"""How enemies and simulated heroes choose. Chances are in 65536ths, rounded down as the cart rounds them."""

from functools import cache
from typing import TYPE_CHECKING

from cartsmith.engine.protocol import Choice
from cartsmith.rules.d8.content import COVERS, DISTANCES, Action
from cartsmith.rules.d8.rolls import Fighter, opposing_pool, pools

if TYPE_CHECKING:
    from cartsmith.rules.d8.battle import Battle

SURE = 65536
BEYOND_HOPE = 12
"""Successes past the number of dice. More than this count as impossible."""
KNOCKOUT = 16
PRICE_OF_A_FOUR = SURE // 32


@cache
def at_least(dice: int, need: int) -> int:
    """By the first die: a 1, two blanks, four successes, or an 8, which leaves as many dice to roll."""
    if need <= -dice:
        return SURE
    if dice == 0 or need > dice + BEYOND_HOPE:
        return 0
    stopped = at_least(dice - 1, need + 1) + 2 * at_least(dice - 1, need) + 4 * at_least(dice - 1, need - 1)
    return (stopped + at_least(dice, need - 1)) // 8


def chance(battle: "Battle", action: Action, target: Fighter, taken: int = 0) -> int:
    """That the actor succeeds, with the hero taking so many 4s."""
    if not action.attribute:
        return SURE
    first, *second = pools(battle.actor, action)
    own, theirs = (taken, 0) if battle.actor is battle.hero else (0, taken)
    rolled, sure = first - own, own + battle.modifier(action, target)
    if not action.opposed:
        other = at_least(second[0], action.need) if second else SURE
        return at_least(rolled, action.need - sure) * other // SURE
    rival, total = opposing_pool(target, action) - theirs, 0
    for net in range(max(1 - sure, -rolled) if action.attack else -rolled, rolled + BEYOND_HOPE + 1):
        level = net + sure - theirs
        wins = SURE - (at_least(rival, level) + at_least(rival, level + 1)) // 2
        total += (at_least(rolled, net) - at_least(rolled, net + 1)) * wins // SURE
    return total


def _sixteenths(amount: int, who: Fighter) -> int:
    return min(amount, who.hp) * KNOCKOUT // who.hp


def _worth(battle: "Battle", action: Action, target: Fighter) -> int:
    actor, scale = battle.actor, battle.content.rulings.damage
    gain = action.xp + action.skips * KNOCKOUT + 8 * (not battle.stage.fight)
    if action.attack:
        usual = max(pools(actor, action)[0] * 3 // 4 + battle.modifier(action, target), 1)
        gain += _sixteenths(scale[action.damage] if action.damage else usual, target)
    if action.cover:
        gain += 2 * (COVERS.index(action.cover) - actor.cover)
    if action.lifts:
        gain += 2 * actor.curse
    if action.curse:
        gain += 4 * (action.curse - target.curse)
    if action.distance:
        gain += 2 * (battle.gap(target) - DISTANCES.index(action.distance))
    if action.heals and 2 * actor.hp <= actor.max_hp:
        gain += 8
    loss = 4 * _sixteenths(scale[action.hazard], actor) if action.hazard else 0
    odds = chance(battle, action, target)
    return gain * odds - loss * (SURE - odds)


def choose_move(battle: "Battle") -> Choice:
    """The actor's best action and target, and the 4s that a sensible hero then takes. It uses no dice."""
    actions = (battle.content.actions[name] for name in battle.open_actions())
    moves = [
        (number, action, who) for number, action in enumerate(actions, 1) for who in battle.targets(action)
    ]
    number, action, target = max(moves, key=lambda move: _worth(battle, *move[1:]))
    side = 1 if battle.actor is battle.hero else -1
    taken = max(
        range(battle.most_fours(action) + 1),
        key=lambda taken: side * chance(battle, action, target, taken) - taken * PRICE_OF_A_FOUR,
    )
    return number, target.id, taken

"""How enemies and simulated heroes choose. Chances are in 65536ths, rounded down as the cart rounds them."""

from functools import cache
from typing import Protocol

from cartsmith.engine.protocol import Choice
from cartsmith.rules.d8.content import COVERS, DISTANCES, Action, Content
from cartsmith.rules.d8.fighter import Fighter, opposing_pool, pools
from cartsmith.rules.d8.lineup import Stage

SURE = 65536
BEYOND_HOPE = 12
"""Successes past the number of dice. More than this count as impossible."""
KNOCKOUT = 16
PRICE_OF_A_FOUR = SURE // 32


class Scene(Protocol):
    """What the tactics see of a battle."""

    content: Content
    hero: Fighter
    actor: Fighter

    @property
    def stage(self) -> Stage: ...
    def open_actions(self) -> list[str]: ...
    def gap(self, target: Fighter) -> int: ...
    def modifier(self, action: Action, target: Fighter) -> int: ...
    def targets(self, action: Action) -> list[Fighter]: ...
    def most_fours(self, action: Action) -> int: ...


@cache
def at_least(dice: int, need: int) -> int:
    """By the first die: a 1, two blanks, four successes, or an 8, which leaves as many dice to roll."""
    if need <= -dice:
        return SURE
    if dice == 0 or need > dice + BEYOND_HOPE:
        return 0
    stopped = at_least(dice - 1, need + 1) + 2 * at_least(dice - 1, need) + 4 * at_least(dice - 1, need - 1)
    return (stopped + at_least(dice, need - 1)) // 8


def chance(scene: Scene, action: Action, target: Fighter, taken: int = 0) -> int:
    """That the actor succeeds, with the hero taking so many 4s."""
    if not action.attribute:
        return SURE
    first, *second = pools(scene.actor, action)
    own, theirs = (taken, 0) if scene.actor is scene.hero else (0, taken)
    rolled, sure = first - own, own + scene.modifier(action, target)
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


def _worth(scene: Scene, action: Action, target: Fighter) -> int:
    actor, scale = scene.actor, scene.content.rulings.damage
    gain = action.xp + action.skips * KNOCKOUT + 8 * (not scene.stage.fight)
    if action.attack:
        usual = max(pools(actor, action)[0] * 3 // 4 + scene.modifier(action, target), 1)
        gain += _sixteenths(scale[action.damage] if action.damage else usual, target)
    if action.cover:
        gain += 2 * (COVERS.index(action.cover) - actor.cover)
    if action.lifts:
        gain += 2 * actor.curse
    if action.curse:
        gain += 4 * (action.curse - target.curse)
    if action.distance:
        gain += 2 * (scene.gap(target) - DISTANCES.index(action.distance))
    if action.heals and 2 * actor.hp <= actor.max_hp:
        gain += 8
    loss = 4 * _sixteenths(scale[action.hazard], actor) if action.hazard else 0
    odds = chance(scene, action, target)
    return gain * odds - loss * (SURE - odds)


def choose_move(scene: Scene) -> Choice:
    """The actor's best action and target, and the 4s that a sensible hero then takes. It uses no dice."""
    content = scene.content
    actions = (content.actions[name] for name in scene.open_actions() if name not in content.supplies)
    moves = [
        (number, action, who) for number, action in enumerate(actions, 1) for who in scene.targets(action)
    ]
    number, action, target = max(moves, key=lambda move: _worth(scene, *move[1:]))
    side = 1 if scene.actor is scene.hero else -1
    taken = max(
        range(scene.most_fours(action) + 1),
        key=lambda taken: side * chance(scene, action, target, taken) - taken * PRICE_OF_A_FOUR,
    )
    return number, target.id, taken

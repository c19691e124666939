"""How enemies choose: every legal move is given a worth in points of damage, and the best is taken."""

from collections.abc import Mapping, Sequence

from cartsmith.engine.protocol import Choice
from cartsmith.rules.bms.attack import Fighter, Pools, forecast
from cartsmith.rules.bms.content import Ability, Content

MOST_HP_COUNTED = 500  # keeps the sums inside PICO-8's numbers
KNOCKOUT = 40
REVIVAL = 80
PER_STAMINA = 3
PER_TROOP = 8


def cures(ability: Ability, target: Fighter, content: Content) -> bool:
    return target.ailment is not None and ability.ends(content.ailments[target.ailment])


def _sixteenths(odds: bool | Pools) -> int:
    """A rough chance to hit, from how far apart the two average totals are."""
    if isinstance(odds, bool):
        return 16 * odds
    attack, defend = odds
    gap = attack.count * (attack.sides + 1) - defend.count * (defend.sides + 1)
    return max(1, min(7 + gap * 3 // 4, 15))


def _attack_worth(name: str, actor: Fighter, target: Fighter, content: Content) -> int:
    ability = content.abilities[name]
    odds, damage, lands, _ = forecast(name, actor, target, content)
    worth = min(damage, target.hp, MOST_HP_COUNTED)
    if damage >= target.hp:
        worth += KNOCKOUT
    if lands and ability.ailment and not target.ailment:
        worth += content.ailments[ability.ailment].worth
    if ability.strips and target.aura:
        worth += content.auras[target.aura].worth
    return worth * _sixteenths(odds) // 16


def _help_worth(ability: Ability, target: Fighter, content: Content) -> int:
    worth = 0 if target.hp else REVIVAL
    if ability.heal and target.hp <= target.sheet.max_hp // 2:
        worth += min(ability.heal, target.sheet.max_hp - target.hp, MOST_HP_COUNTED)
    if ability.restore:
        worth += PER_STAMINA * min(ability.restore, target.sheet.max_stamina - target.stamina)
    if target.ailment and cures(ability, target, content):
        worth += content.ailments[target.ailment].worth
    if ability.aura and not target.aura:
        worth += content.auras[ability.aura].worth
    return worth


def choose_move(
    moves: Mapping[Choice, tuple[str, Sequence[Fighter]]], actor: Fighter, turn: int, content: Content
) -> Choice:
    """The best of the legal moves, each an ability and those whom it reaches. It uses no dice."""

    def worth(choice: Choice) -> int:
        name, targets = moves[choice]
        ability = content.abilities[name]
        total = PER_TROOP * min(ability.troops, actor.sheet.leadership - actor.troops) - ability.cost
        if ability.aim == "foe":
            total += sum(_attack_worth(name, actor, target, content) for target in targets)
            total += _help_worth(ability, actor, content)
        else:
            total += sum(_help_worth(ability, target, content) for target in targets)
        # A whim, so that close calls do not always fall on the same target.
        return total + (turn + targets[0].hp) * 3 % 8 if total > 0 else total

    return max(moves, key=worth)

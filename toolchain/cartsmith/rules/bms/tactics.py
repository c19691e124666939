"""How enemies choose: every legal move is given a worth in points of damage, and the best is taken."""

from collections.abc import Mapping, Sequence
from typing import Any

from cartsmith.engine import battle_scripts
from cartsmith.engine.protocol import Choice
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.content_abilities import Ability
from cartsmith.rules.bms.field import Field
from cartsmith.rules.bms.fighter import Fighter, Pools, forecast

MOST_HP_COUNTED = 500  # keeps the sums inside PICO-8's numbers
KNOCKOUT = 40
REVIVAL = 80
PER_STAMINA = 3
PER_TROOP = 8
MOST_THREAT_COUNTED = 250
MOST_SCRIPT_WORTH = 512


def cures(ability: Ability, target: Fighter, content: Content) -> bool:
    return target.ailment is not None and ability.ends(content.ailments[target.ailment])


def _sixteenths(odds: bool | Pools) -> int:
    """A rough chance to hit, from how far apart the two average totals are."""
    if isinstance(odds, bool):
        return 16 * odds
    attack, defend = odds
    gap = attack.count * (attack.sides + 1) - defend.count * (defend.sides + 1)
    return max(1, min(7 + gap * 3 // 4, 15))


def _harm_worth(target: Fighter, damage: int) -> int:
    return min(damage, target.hp, MOST_HP_COUNTED) + KNOCKOUT * (damage >= target.hp)


def _heal_worth(target: Fighter, healing: int) -> int:
    is_hurt = target.hp <= target.sheet.max_hp // 2
    return min(healing, target.sheet.max_hp - target.hp, MOST_HP_COUNTED) if is_hurt else 0


def _script_worth(name: str, target: Fighter, field: Field) -> int:
    if name not in field.scripts.abilities:
        return 0
    content = field.content

    def judge(call: str, who: Fighter, value: Any) -> int:
        good = 0
        if call == "hurt":
            good = -_harm_worth(who, value)
        elif call == "heal":
            good = _heal_worth(who, value)
        elif call == "cure":
            good = content.ailments[who.ailment].worth if who.ailment else 0
        elif value in content.ailments:
            good = 0 if who.ailment else -content.ailments[value].worth
        elif not who.aura:
            good = content.auras[value].worth
        return 0 if not who.hp else good if who.in_party == field.actor.in_party else -good

    total = battle_scripts.worth(field.scripts.abilities[name], field, field.actor, target, judge)
    return max(-MOST_SCRIPT_WORTH, min(total // battle_scripts.WORTH_TRIES, MOST_SCRIPT_WORTH))


def _attack_worth(name: str, target: Fighter, field: Field) -> int:
    content, worth = field.content, _script_worth(name, target, field)
    ability = content.abilities[name]
    if ability.is_all_script:
        return worth
    odds, damage, lands, _ = forecast(name, field.actor, target, content)
    worth += _harm_worth(target, damage)
    floors = lands and ability.ailment and content.ailments[ability.ailment].flat_footed
    if content.rulings.plans_ahead and target.intent and (floors or damage >= target.hp):
        worth += min(content.abilities[target.intent].damage, MOST_THREAT_COUNTED)
    if lands and ability.ailment and not target.ailment:
        worth += content.ailments[ability.ailment].worth
    if ability.strips and target.aura:
        worth += content.auras[target.aura].worth
    return worth * _sixteenths(odds) // 16


def _help_worth(ability: Ability, target: Fighter, content: Content) -> int:
    worth = 0 if target.hp else REVIVAL
    if ability.heal:
        worth += _heal_worth(target, ability.heal)
    if ability.restore:
        worth += PER_STAMINA * min(ability.restore, target.sheet.max_stamina - target.stamina)
    if target.ailment and cures(ability, target, content):
        worth += content.ailments[target.ailment].worth
    if ability.aura and not target.aura:
        worth += content.auras[ability.aura].worth
    return worth


def choose_move(moves: Mapping[Choice, tuple[str, Sequence[Fighter]]], turn: int, field: Field) -> Choice:
    """The best of the legal moves, each an ability and those whom it reaches. It uses no dice."""
    actor, content = field.actor, field.content

    def worth(choice: Choice) -> int:
        name, targets = moves[choice]
        ability = content.abilities[name]
        total = PER_TROOP * min(ability.troops, actor.sheet.leadership - actor.troops) - ability.cost
        if ability.aim == "foe":
            total += sum(_attack_worth(name, target, field) for target in targets)
            total += _help_worth(ability, actor, content)
        else:
            total += sum(
                _help_worth(ability, who, content) + _script_worth(name, who, field) for who in targets
            )
        # A whim, so that close calls do not always fall on the same target.
        return total + (turn + targets[0].hp) * 3 % 8 if total > 0 else total

    return max(moves, key=worth)

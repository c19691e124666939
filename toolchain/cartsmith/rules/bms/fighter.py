"""A combatant, and what one attack between two of them comes to. Nothing here changes either."""

import operator
from dataclasses import dataclass
from typing import NamedTuple

from cartsmith.engine.dice import Dice, Faces, Pool
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.content_abilities import Ability
from cartsmith.rules.bms.events import Rule
from cartsmith.rules.bms.sheet import PLAIN_DIE, Sheet
from cartsmith.rules.bms.stats import BattleStat

LEAD_PER_DIE = 4


@dataclass(slots=True, eq=False)
class Fighter:
    id: int
    in_party: bool
    sheet: Sheet
    hp: int
    stamina: int
    troops: int = 0
    aura: str | None = None
    ailment: str | None = None
    phase: int = 0
    intent: str | None = None
    """The ability that its plan has picked."""

    def base_dice(self, ability: str, content: Content) -> int:
        """The ability of a supply or a plan need not be known, and then has the dice of the plain attack."""
        known = self.sheet.abilities
        return known[ability] if ability in known else known[content.basics.attack]

    def stat(self, name: BattleStat, content: Content) -> int:
        """A stat with troops, aura and ailment counted in."""
        total: int = getattr(self.sheet, name)
        if self.troops:
            total += self.troops * content.rulings.troop.get(name, 0)
        if self.aura:
            total += content.auras[self.aura].adds.get(name, 0)
        if self.ailment:
            total += content.ailments[self.ailment].adds.get(name, 0)
        return max(total, 0)


Pools = tuple[Pool, Pool]


def contest(accuracy: int, defence: int, attack: Pool, defend: Pool) -> bool | Pools:
    """A sure hit or miss, or else the two pools to roll, given each side's base dice.

    Accuracy 59 against defence 50 leads by two full fours, so 2d6 against 2d6 becomes 4d6 against 2d6.
    """
    if 2 * accuracy < defence:
        return False
    if accuracy > 2 * defence:
        return True
    extra = abs(accuracy - defence) // LEAD_PER_DIE
    if accuracy > defence:
        return Pool(attack.count + extra, attack.sides), defend
    return attack, Pool(defend.count + extra, defend.sides)


def roll_contest(odds: bool | Pools, dice: Dice) -> tuple[bool, list[Faces]]:
    """Whether it hits, and the faces if dice were rolled. A tie misses."""
    return (odds, []) if isinstance(odds, bool) else dice.decide(operator.gt, *odds)


class Forecast(NamedTuple):
    contest: bool | Pools
    damage: int
    """On a hit."""
    lands: bool
    """Whether a hit gives the ability's ailment."""
    on_hit: list[Rule]


def forecast(name: str, actor: Fighter, target: Fighter, content: Content) -> Forecast:
    ability: Ability = content.abilities[name]
    accuracy = actor.stat("accuracy", content) + ability.accuracy
    force = actor.stat("force", content) + ability.force
    weapon_bonus = actor.stat("damage", content)
    defence = target.stat("resistance" if ability.weird else "defence", content)

    if 2 * force < defence:
        damage, on_hit = weapon_bonus, [Rule.WEAK_BLOW]
    elif force > 2 * defence:
        damage, on_hit = ability.damage + weapon_bonus, [Rule.STRONG_BLOW]
    else:
        damage, on_hit = ability.damage, [Rule.PLAIN_BLOW]
    if actor.aura and content.auras[actor.aura].extra_damage:
        damage += ability.damage
        on_hit.append(Rule.EXTRA_DAMAGE)

    lands = False
    if ability.ailment:
        lands = force > target.stat("resistance", content)
        on_hit.append(Rule.AILMENT_LANDS if lands else Rule.AILMENT_RESISTED)
        if target.ailment and (lands or not content.rulings.second_ailment_must_land):
            damage += weapon_bonus
            on_hit.append(Rule.SECOND_AILMENT)

    attack = Pool(actor.base_dice(name, content), actor.sheet.attack_die)
    defend = Pool(target.sheet.defence_dice, target.sheet.defence_die)
    return Forecast(contest(accuracy, defence, attack, defend), damage, lands, on_hit)


def contest_rules(odds: bool | Pools, base_dice: int, target: Fighter) -> list[Rule]:
    """The rules that shaped a contest, for the check's list of what was reached."""
    if isinstance(odds, bool):
        return [Rule.SURE_HIT if odds else Rule.SURE_MISS]
    attack, defend = odds
    applied = {
        Rule.ATTACK_LEADS: attack.count > base_dice,
        Rule.DEFENCE_LEADS: defend.count > target.sheet.defence_dice,
        Rule.LARGE_DIE: max(attack.sides, defend.sides) > PLAIN_DIE,
    }
    return [rule for rule, applies in applied.items() if applies]

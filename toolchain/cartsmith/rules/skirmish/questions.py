"""What `cartsmith odds` and `cartsmith sheet` can be asked about a skirmish game."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from cartsmith.engine import protocol
from cartsmith.engine.dice import Dice
from cartsmith.errors import BadInput, Problem, suggest
from cartsmith.rules.skirmish import events, field, rolls
from cartsmith.rules.skirmish.actions import Action
from cartsmith.rules.skirmish.battle import Battle, Setup
from cartsmith.rules.skirmish.camp import slot
from cartsmith.rules.skirmish.content import STATS, CallingId, ItemId, Score, Small
from cartsmith.rules.skirmish.hero import (
    Sheet,
    enemy_sheet,
    flaws,
    hero_sheet,
    new_hero,
    points_left,
    spending,
)

if TYPE_CHECKING:
    from cartsmith.rules.skirmish.rule_set import Skirmish

Advantage = Literal["attacker", "neither", "defender"]
EDGES: Mapping[Advantage, int] = {"attacker": 1, "neither": 0, "defender": -1}


def _combatant(name: str, key: str, rules: "Skirmish") -> Sheet:
    content = rules.content
    if name in content.callings:
        return hero_sheet(new_hero(name, content), content, rules.formulas)
    if name in content.enemies:
        return enemy_sheet(name, content, rules.formulas)
    known = [*content.callings, *content.enemies]
    raise BadInput.of(f"no calling or enemy is called '{name}'", key=key, hint=suggest(name, known))


def _summary(action: Action) -> str:
    parts = {
        str(action.kind): action.kind,
        f"{action.hits} x {action.dice}d{action.sides} {action.damage}": action.dice,
        f"heals {action.heal}": action.heal,
        f"range {action.nearest} to {action.farthest}": True,
        f"{action.shots} shots": action.shots,
        f"{action.cost} SP": action.cost,
        f"{action.hp_cost} HP": action.hp_cost,
    }
    return ", ".join(part for part, applies in parts.items() if applies)


class Hit(protocol.Question):
    """The chance that one hit lands, and that a hit is critical."""

    skill: Score = 10
    """The attacker's."""
    speed: Score = 10
    """The target's."""
    advantage: Advantage = "neither"
    """Whom the weapon triangle favours."""
    luck: Score = 1
    """The attacker's."""

    def play(self, rules: "Skirmish", dice: Dice) -> Mapping[str, Hashable]:
        return {
            "hit": rolls.roll_hit(rolls.hit_bonus(self.skill, self.speed, EDGES[self.advantage]), dice),
            "critical_if_hit": rolls.roll_critical(self.luck, rules.content.rulings, dice),
        }


class Attack(protocol.Question):
    """One whole attack on a target at full HP: whether any hit lands, the HP lost, and a fall."""

    attacker: str
    """The id of a calling or an enemy."""
    target: str
    """The id of a calling or an enemy."""
    action: str | None = None
    """One of the attacker's weapons, spells or tricks; the weapon held by default."""
    charges: Small = 0
    """The charges put into a spell."""
    guarding: bool = False
    """The target is guarding."""

    def play(self, rules: "Skirmish", dice: Dice) -> Mapping[str, Hashable]:
        sheets = _combatant(self.attacker, "attacker", rules), _combatant(self.target, "target", rules)
        attacks = {str(action.id): action for action in reversed(sheets[0].actions) if action.aim == "foe"}
        name = self.action or sheets[0].weapon.id
        if name not in attacks:
            raise BadInput.of(
                f"{self.attacker} has no attack '{name}'", key="action", hint=suggest(name, attacks)
            )
        action = attacks[name]
        if self.charges > (most := rules.content.rulings.most_charges if action.kind == "spell" else 0):
            raise BadInput.of(f"{name} takes at most {most}", key="charges")
        setup = Setup(field.Field.read("12", {}), sheets[:1], sheets[1:], [1, 2])
        battle = Battle(setup, rules.content, rules.formulas)
        attacker, target = battle.fighters
        attacker.charge, attacker.sp = self.charges, action.cost * (1 + self.charges)
        target.guarding = self.guarding
        happened = battle.use(action, target.cell, dice)
        return {
            "hit": any(isinstance(event, events.Hurt | events.Critical) for event in happened),
            "falls": not target.hp,
            "damage": target.sheet.max_hp - target.hp,
        }


class Flee(protocol.Question):
    """The chance to flee, or to rescue someone, when it takes a roll."""

    speed: Score = 10
    """That of whoever flees."""
    enemy_speed: Score = 10
    """That of the fastest enemy standing."""

    def play(self, rules: "Skirmish", dice: Dice) -> Mapping[str, Hashable]:
        return {"flees": rolls.roll_flight(self.speed, self.enemy_speed, dice)[0]}


class Rise(protocol.Question):
    """The chance that a fallen player rises."""

    will: Score = 10
    """The fallen player's."""
    tries: int = Field(default=1, ge=1, le=100)
    """The recovery rolls that they get."""

    def play(self, rules: "Skirmish", dice: Dice) -> Mapping[str, Hashable]:
        return {"rises": any(rolls.roll_recovery(self.will, dice)[0] for _ in range(self.tries))}


class Loot(protocol.Question):
    """The chance of an encounter's lucky find."""

    luck: int = Field(default=30, ge=1, le=999)
    """The whole party's, added up."""

    def play(self, rules: "Skirmish", dice: Dice) -> Mapping[str, Hashable]:
        return {"lucky_find": rolls.roll_lucky_find(self.luck, rules.content.rulings, dice)}


class SheetRequest(protocol.SheetRequest):
    """A calling, with any of its stats or gear changed."""

    calling: CallingId | None = None
    """The game's first by default."""
    points: int | None = Field(default=None, ge=6, le=9999)
    """The points to spend; a new character's budget by default."""
    will: Score | None = None
    """In place of the calling's."""
    soul: Score | None = None
    """In place of the calling's."""
    resilience: Score | None = None
    """In place of the calling's."""
    skill: Score | None = None
    """In place of the calling's."""
    speed: Score | None = None
    """In place of the calling's."""
    luck: Score | None = None
    """In place of the calling's."""
    weapon: ItemId | None = None
    """A weapon or a spell, in place of the calling's."""
    shield: ItemId | None = None
    """In place of the calling's."""
    clothing: ItemId | None = None
    """In place of the calling's."""

    def sheet(self, rules: "Skirmish") -> protocol.Sheet:
        content, rulings = rules.content, rules.content.rulings
        hero = new_hero(self.calling or next(iter(content.callings)), content)
        gear = {place: name for place in ("weapon", "shield", "clothing") if (name := getattr(self, place))}
        hero = replace(
            hero,
            points=self.points or hero.points,
            stats={stat: getattr(self, stat) or hero.stats[stat] for stat in STATS},
            learned=hero.learned | {name for name in gear.values() if content.items[name].kind == "spell"},
            **gear,
        )
        problems = [Problem(f"not a legal character: {flaw}") for flaw in flaws(hero, rulings)]
        problems += [
            Problem(f"'{name}' is a {content.items[name].kind} item", key=place)
            for place, name in gear.items()
            if slot(content.items[name]) != place
        ]
        if problems:
            raise BadInput(*problems)
        sheet = hero_sheet(hero, content, rules.formulas)
        derived = "max_hp", "max_sp", "move", "damage_bonus", "melee_resilience", "elemental_resilience"
        return {
            "character": {
                name: getattr(hero, name) or "none" for name in ("calling", "weapon", "shield", "clothing")
            }
            | {"pool": sheet.pool or "sp"},
            "stats": {str(stat): hero.stats[stat] for stat in STATS},
            "points": {str(stat): spent for stat, spent in spending(hero, rulings).items()}
            | {"unspent": points_left(hero, rulings)},
            "in battle": {name: getattr(sheet, name) for name in derived},
            "attacks and tricks": {
                str(action.id): _summary(action)
                for action in sheet.actions
                if action.command in ("attack", "trick")
            },
        }

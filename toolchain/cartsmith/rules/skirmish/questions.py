"""What `cartsmith odds` can be asked about a skirmish game."""

from collections.abc import Hashable, Mapping
from typing import Any, Literal

from pydantic import Field

from cartsmith.engine import protocol
from cartsmith.engine.dice import Dice
from cartsmith.engine.lookup import known_id, named
from cartsmith.errors import BadInput
from cartsmith.rules.skirmish import events, grid, rolls
from cartsmith.rules.skirmish.battle import Battle
from cartsmith.rules.skirmish.content import Content, Score, Small
from cartsmith.rules.skirmish.hero import new_hero
from cartsmith.rules.skirmish.lineup import Setup
from cartsmith.rules.skirmish.sheet import Sheet, enemy_sheet, hero_sheet

Rules = protocol.RuleSet[Content, Any, Any]
Advantage = Literal["attacker", "neither", "defender"]
EDGES: Mapping[Advantage, int] = {"attacker": 1, "neither": 0, "defender": -1}


def _combatant(name: str, key: str, rules: Rules) -> Sheet:
    content = rules.content
    name = known_id(name, [*content.callings, *content.enemies], what="calling or enemy", key=key)
    if name in content.callings:
        return hero_sheet(new_hero(name, content), content, rules.formulas)
    return enemy_sheet(name, content, rules.formulas)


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

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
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

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        sheets = _combatant(self.attacker, "attacker", rules), _combatant(self.target, "target", rules)
        attacks = {str(action.id): action for action in reversed(sheets[0].actions) if action.aim == "foe"}
        action = named(
            self.action or sheets[0].weapon.id, attacks, what=f"attack of {self.attacker}", key="action"
        )
        if self.charges > (most := rules.content.rulings.most_charges if action.kind == "spell" else 0):
            raise BadInput.of(f"{action.id} takes at most {most}", key="charges")
        setup = Setup(grid.Field.read("12", {}), sheets[:1], sheets[1:], [1, 2])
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

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        return {"flees": rolls.roll_flight(self.speed, self.enemy_speed, dice)[0]}


class Rise(protocol.Question):
    """The chance that a fallen player rises."""

    will: Score = 10
    """The fallen player's."""
    tries: int = Field(default=1, ge=1, le=100)
    """The recovery rolls that they get."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        return {"rises": any(rolls.roll_recovery(self.will, dice)[0] for _ in range(self.tries))}


class Loot(protocol.Question):
    """The chance of an encounter's lucky find."""

    luck: int = Field(default=30, ge=1, le=999)
    """The whole party's, added up."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        return {"lucky_find": rolls.roll_lucky_find(self.luck, rules.content.rulings, dice)}

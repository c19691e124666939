"""What `cartsmith odds` can be asked about a bms game."""

from collections.abc import Hashable, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from cartsmith.engine import protocol
from cartsmith.engine.content import Refers
from cartsmith.engine.dice import Dice, Pool
from cartsmith.engine.lookup import known_id
from cartsmith.errors import BadInput, suggest
from cartsmith.rules.bms import events
from cartsmith.rules.bms.battle import Battle, Setup, status_ends
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.fighter import contest, roll_contest
from cartsmith.rules.bms.hero import Hero, make_party
from cartsmith.rules.bms.sheet import Sheet, enemy_sheet, hero_sheet
from cartsmith.rules.bms.stats import (
    AbilityId,
    AuraId,
    Count,
    Sides,
    Small,
)

Rules = protocol.RuleSet[Content, Any, Any]
Stat = Annotated[int, Field(ge=0, le=999)]
AilmentId = Annotated[str, Refers("ailments")]


def members_by_name(rules: Rules) -> dict[str, Hero]:
    """The members of every party by name. The first party wins a clash."""
    parties = (make_party(party.members, rules.content) for party in reversed(rules.content.parties.values()))
    return {hero.name.lower(): hero for party in parties for hero in party}


def _combatant(name: str, key: str, rules: Rules) -> Sheet:
    content, members = rules.content, members_by_name(rules)
    name = known_id(name, {**members, **content.enemies}, what="enemy or party member", key=key)
    if name in content.enemies:
        return enemy_sheet(name, content, rules.formulas)
    return hero_sheet(members[name], content, rules.formulas)


class Contest(protocol.Question):
    """The chance to hit, from the two stats alone."""

    accuracy: Stat
    """The attacker's."""
    defence: Stat
    """The defender's."""
    attack_dice: Count = 2
    """The attacker's base dice."""
    attack_die: Sides = 6
    """Their sides."""
    defence_dice: Count = 2
    """The defender's base dice."""
    defence_die: Sides = 6
    """Their sides."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        attack, defend = Pool(self.attack_dice, self.attack_die), Pool(self.defence_dice, self.defence_die)
        return {"hit": roll_contest(contest(self.accuracy, self.defence, attack, defend), dice)[0]}


class Attack(protocol.Question):
    """One ability from one combatant on another: the hit, the ailment and the HP lost."""

    attacker: str
    """An enemy's id or a party member's name."""
    target: str
    """An enemy's id or a party member's name."""
    ability: AbilityId | None = None
    """One of the attacker's attacks; the plain attack by default."""
    attacker_aura: AuraId | None = None
    """An aura that the attacker has."""
    attacker_ailment: AilmentId | None = None
    """An ailment that the attacker has."""
    target_aura: AuraId | None = None
    """An aura that the target has."""
    target_ailment: AilmentId | None = None
    """An ailment that the target already has."""
    troops: Small = 0
    """The attacker's troops."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        content = rules.content
        sheets = _combatant(self.attacker, "attacker", rules), _combatant(self.target, "target", rules)
        name = self.ability or content.basics.attack
        attacks = [known for known in sheets[0].abilities if content.abilities[known].aim == "foe"]
        if sheets[0].planner:
            attacks = [known for known, ability in content.abilities.items() if ability.aim == "foe"]
        if name not in attacks:
            raise BadInput.of(
                f"{self.attacker} has no attack '{name}'", key="ability", hint=suggest(name, attacks)
            )
        battle = rules.battle(Setup(sheets[:1], sheets[1:]))
        assert isinstance(battle, Battle)
        attacker, target = battle.fighters
        attacker.aura, attacker.ailment, attacker.troops = (
            self.attacker_aura,
            self.attacker_ailment,
            self.troops,
        )
        target.aura, target.ailment = self.target_aura, self.target_ailment
        battle.actor = attacker
        if attacker.ailment and content.ailments[attacker.ailment].flat_footed:
            raise BadInput.of("the flat-footed cannot attack", key="attacker_ailment")
        if not battle.targets(content.abilities[name]):
            raise BadInput.of("the invisible cannot be attacked", key="target_aura")
        happened = battle.use(name, [target], dice)
        return {
            "hit": any(
                isinstance(event, events.Hurt | events.Given) and event.who == target.id for event in happened
            ),
            "ailment": any(events.Given(target.id, ailment) in happened for ailment in content.ailments),
            "damage": target.sheet.max_hp - target.hp,
        }


class Duration(protocol.Question):
    """How many of its bearer's turns an aura or ailment lasts, counted from its first d256."""

    status: Literal["aura", "ailment"]
    """Which of the two."""
    momentum: Stat
    """The bearer's."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        turns = 1
        while not status_ends(self.status, self.momentum, rules.content, dice)[0]:
            turns += 1
        return {"turns": turns}


class Check(Duration):
    """The chance that an aura or ailment outlasts one d256."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        return {"survives": not status_ends(self.status, self.momentum, rules.content, dice)[0]}

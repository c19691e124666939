"""What `cartsmith odds` and `cartsmith sheet` can be asked about a bms game."""

from collections.abc import Hashable, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from cartsmith.engine import protocol
from cartsmith.engine.content import Refers
from cartsmith.engine.dice import Dice, Pool
from cartsmith.engine.items import ItemId
from cartsmith.engine.lookup import named
from cartsmith.errors import BadInput, Problem, suggest
from cartsmith.rules.bms import events
from cartsmith.rules.bms.attack import contest, roll_contest
from cartsmith.rules.bms.battle import Battle, Setup, status_ends
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.content_people import Character
from cartsmith.rules.bms.hero import Hero, flaws, make_hero, make_party, points_left, qualifies, spending
from cartsmith.rules.bms.sheet import POINTS_PER_AWARD, Sheet, enemy_sheet, group_points, hero_sheet
from cartsmith.rules.bms.stats import (
    ATTRIBUTES,
    BONUSES,
    STATS,
    AbilityId,
    AuraId,
    Bonus,
    Count,
    GroupLevel,
    KnownGroup,
    Mood,
    Score,
    Sides,
    Small,
    Temper,
)

Rules = protocol.RuleSet[Content, Any, Any]
Stat = Annotated[int, Field(ge=0, le=999)]
AilmentId = Annotated[str, Refers("ailments")]


def _members(rules: Rules) -> dict[str, Hero]:
    """The members of every party by name. The first party wins a clash."""
    parties = (make_party(party.members, rules.content) for party in reversed(rules.content.parties.values()))
    return {hero.name.lower(): hero for party in parties for hero in party}


def _combatant(name: str, key: str, rules: Rules) -> Sheet:
    found = named(name, {**_members(rules), **rules.content.enemies}, what="enemy or party member", key=key)
    if isinstance(found, Hero):
        return hero_sheet(found, rules.content, rules.formulas)
    return enemy_sheet(name if name in rules.content.enemies else name.lower(), rules.content, rules.formulas)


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


class SheetRequest(protocol.SheetRequest):
    """A party member by name, or a character made from the other arguments."""

    member: str | None = None
    """A party member's name, in place of everything else."""
    level: Count = 10
    """Sets the points."""
    mood: Mood = "neither"
    """The first slider."""
    temper: Temper = "neither"
    """The second slider."""
    body: Score = 3
    """Body."""
    mind: Score = 3
    """Mind."""
    spirit: Score = 3
    """Spirit."""
    groups: dict[KnownGroup, GroupLevel] = Field(default={}, max_length=2)
    """As groups.brawl=2. By default, the first that the attributes allow."""
    ranks: dict[Bonus, Small] = {}
    """Bought ranks, as ranks.technique=3."""
    weapon: ItemId | None = None
    """In place of the first group's."""
    armour: ItemId | None = None
    """In place of the first group's."""

    def _hero(self, rules: Rules) -> Hero:
        content = rules.content
        if self.member is None:
            choices = {name: getattr(self, name) for name in Character.model_fields}
            scores, rulings = (self.body, self.mind, self.spirit), content.rulings
            group = max(content.groups, key=lambda name: qualifies(name, *scores, rulings))
            choices["groups"] = self.groups or {group: rulings.first_group_level}
            return make_hero(Character.model_construct(**choices), self.level, content)
        if others := sorted(self.model_fields_set - {"member"}):
            raise BadInput.of("a party member is taken as they are", key=others[0], hint="leave out member")
        return named(self.member, _members(rules), what="party member", key="member")

    def sheet(self, rules: Rules) -> protocol.Sheet:
        content, formulas = rules.content, rules.formulas
        hero = self._hero(rules)
        if illegal := flaws(hero, content, formulas):
            raise BadInput(*(Problem(f"not a legal character: {flaw}") for flaw in illegal))
        sheet = hero_sheet(hero, content, formulas)

        def ladder(group: KnownGroup) -> str:
            points = group_points(hero, group, formulas)
            awards = min(points // POINTS_PER_AWARD, len(content.groups[group].awards))
            return f"level {hero.groups[group]}, {points} group points, {awards} awards"

        return {
            "character": {name: getattr(hero, name) for name in ("level", *ATTRIBUTES, "weapon", "armour")},
            "points": spending(hero, content.rulings)
            | {"unspent": points_left(hero, content.rulings, formulas)},
            "ranks": {bonus: hero.rank(bonus) for bonus in BONUSES},
            "groups": {group: ladder(group) for group in hero.groups},
            "stats": {stat: getattr(sheet, stat) for stat in STATS}
            | {"defence dice": f"{sheet.defence_dice}d{sheet.defence_die}"},
            "abilities": {
                name: f"{content.abilities[name].cost} stamina"
                + (f", {dice}d{sheet.attack_die}" if content.abilities[name].aim == "foe" else "")
                for name, dice in sheet.abilities.items()
            },
        }

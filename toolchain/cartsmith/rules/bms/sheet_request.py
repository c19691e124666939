"""What `cartsmith sheet` can be asked about a bms game."""

from pydantic import Field

from cartsmith.engine import protocol
from cartsmith.engine.items import ItemId
from cartsmith.engine.lookup import named, refuse_illegal
from cartsmith.errors import BadInput
from cartsmith.rules.bms.content_people import Character
from cartsmith.rules.bms.hero import Hero, flaws, make_hero, points_left, qualifies, spending
from cartsmith.rules.bms.questions import Rules, members_by_name
from cartsmith.rules.bms.sheet import POINTS_PER_AWARD, group_points, hero_sheet
from cartsmith.rules.bms.stats import (
    ATTRIBUTES,
    BONUSES,
    STATS,
    Bonus,
    Count,
    GroupLevel,
    KnownGroup,
    Mood,
    Score,
    Small,
    Temper,
)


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
        return named(self.member, members_by_name(rules), what="party member", key="member")

    def sheet(self, rules: Rules) -> protocol.Sheet:
        content, formulas = rules.content, rules.formulas
        hero = self._hero(rules)
        refuse_illegal(flaws(hero, content, formulas))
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

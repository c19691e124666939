"""What `cartsmith odds` and `cartsmith sheet` can be asked about a d8 game."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from cartsmith.engine import protocol
from cartsmith.engine.dice import Dice
from cartsmith.errors import BadInput, Problem, suggest
from cartsmith.rules.d8.content import (
    ATTRIBUTES,
    COVERS,
    DEFENCE,
    DISTANCES,
    ORDERS,
    ArchetypeId,
    Cover,
    Distance,
    ItemId,
    SkillId,
    SpecialityId,
)
from cartsmith.rules.d8.hero import HIGHEST_LEVEL, Hero, dice_left, flaws, ready_made, share_out
from cartsmith.rules.d8.rolls import HERO, Fighter, Table, pool, pools
from cartsmith.rules.d8.scene import hero_fighter

if TYPE_CHECKING:
    from cartsmith.rules.d8.rule_set import D8

Count = Annotated[int, Field(ge=1, le=40)]
Taken = Annotated[int, Field(ge=0, le=40)]
Share = Annotated[int, Field(ge=0, le=120)]


def _roller(taken: int, dice: int, key: str = "take") -> Fighter:
    if taken > dice:
        raise BadInput.of(f"{taken} 4s cannot be taken in a pool of {dice}", key=key)
    return Fighter(id=HERO, fours=taken, taking=taken)


class _Pool(protocol.Question):
    dice: Count = 5
    """The pool."""
    take: Taken = 0
    """How many of its dice take 4."""


class Roll(_Pool):
    """The net successes and the criticals of one pool."""

    def play(self, rules: "D8", dice: Dice) -> Mapping[str, Hashable]:
        table, who = Table(dice), _roller(self.take, self.dice)
        return table.roll(who, self.dice)._asdict()


class Task(_Pool):
    """The chance of the successes that a task needs."""

    need: Count = 2
    """The successes needed."""

    def play(self, rules: "D8", dice: Dice) -> Mapping[str, Hashable]:
        table, who = Table(dice), _roller(self.take, self.dice)
        return {"success": table.task(who, self.dice, self.need)}


class Feat(Task):
    """The chance of a feat. Any 4s are taken in the magic pool."""

    magic: Count = 3
    """The magic pool."""

    def play(self, rules: "D8", dice: Dice) -> Mapping[str, Hashable]:
        table, who = Table(dice), _roller(self.take, self.magic)
        return {"success": all(table.task(who, count, self.need) for count in (self.magic, self.dice))}


class Opposed(_Pool):
    """The chance of winning an opposed check."""

    against: Count = 3
    """The other side's pool."""

    def play(self, rules: "D8", dice: Dice) -> Mapping[str, Hashable]:
        table, who = Table(dice), _roller(self.take, self.dice)
        successes = table.roll(who, self.dice).successes
        return {"success": table.opposed(who, successes, _roller(0, self.against), self.against)}


class Attack(_Pool):
    """The chance to hit, and the damage."""

    defence: Count = 3
    """The defender's pool."""
    defence_take: Taken = 0
    """How many of the defender's dice take 4."""
    distance: Distance = "near"
    """close, near, far, very_far, extremely_far or impossible."""
    cover: Cover = "none"
    """none, shielded, brick_wall, magic_wall or impossible."""

    def play(self, rules: "D8", dice: Dice) -> Mapping[str, Hashable]:
        table, who = Table(dice), _roller(self.take, self.dice)
        target = _roller(self.defence_take, self.defence, "defence_take")
        modifier = rules.formulas["attack_modifier"](DISTANCES.index(self.distance), COVERS.index(self.cover))
        damage = table.attack(who, self.dice, modifier, target, self.defence)
        return {"hit": damage > 0, "damage": damage}


class SheetRequest(protocol.SheetRequest):
    """An archetype's ready-made hero, with any changes."""

    archetype: ArchetypeId | None = None
    """The game's first by default."""
    level: int = Field(default=0, ge=0, le=HIGHEST_LEVEL)
    """Sets the dice. Unless you share them out yourself, the archetype's order does."""
    physical: Share | None = None
    """Its dice. Once any dice are given, an attribute or suggested skill that is left out has 1."""
    quick: Share | None = None
    """Its dice."""
    skill: Share | None = None
    """Its dice."""
    magic: Share | None = None
    """Its dice."""
    skills: dict[SkillId, Share] = {}
    """All three, as skills.charm=2."""
    speciality: SpecialityId | None = None
    """For a magic user."""
    items: dict[ItemId, bool] = {}
    """Changes to the suggested six, as items.rope=true items.map=false."""

    def _hero(self, rules: "D8") -> Hero:
        content = rules.content
        archetype = self.archetype or next(iter(content.archetypes))
        if archetype not in content.archetypes:
            hint = suggest(archetype, content.archetypes)
            raise BadInput.of(f"this game has no {archetype}", key="archetype", hint=hint)
        hero = ready_made(archetype, content, rules.formulas)
        items = [name for name, kept in (dict.fromkeys(hero.items, True) | self.items).items() if kept]
        hero = replace(hero, level=self.level, items=items, speciality=self.speciality or hero.speciality)
        given = {name: dice for name in ATTRIBUTES if (dice := getattr(self, name)) is not None}
        if not given and not self.skills:
            return share_out(hero, content, rules.formulas)
        skills = self.skills or dict.fromkeys(hero.skills, 1)
        return replace(hero, dice={**{name: given.get(name, 1) for name in ATTRIBUTES}, **skills})

    def sheet(self, rules: "D8") -> protocol.Sheet:
        content, formulas = rules.content, rules.formulas
        hero = self._hero(rules)
        if illegal := flaws(hero, content, formulas):
            raise BadInput(*(Problem(f"not a legal character: {reason}") for reason in illegal.values()))
        who = hero_fighter(hero, content, formulas)

        def grants(name: str) -> str:
            item = content.items[name]
            return ", ".join([*item.abilities, *(f"+{dice} {key}" for key, dice in item.bonus.items())])

        def rolls(name: str) -> str:
            return " and ".join(f"{count}d8" for count in pools(who, content.abilities[name])) or "no roll"

        return {
            "character": {
                "archetype": f"{hero.archetype} ({', '.join(ORDERS[hero.archetype])})",
                "speciality": hero.speciality or "none",
                "level": hero.level,
                "max_hp": who.max_hp,
                "defence": f"{pool(who, 'quick', DEFENCE)}d8",
                "xp for next level": formulas["xp_needed"](hero.level + 1) or "finish a scene",
            },
            "dice": {name: hero.dice[name] for name in (*ATTRIBUTES, *hero.skills)}
            | {"unspent": dice_left(hero, content, formulas)},
            "items": {name: grants(name) for name in hero.items},
            "abilities": {name: rolls(name) for name in who.abilities},
        }

"""What `cartsmith sheet` can be asked about a d8 game."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from cartsmith.engine import protocol
from cartsmith.engine.items import ItemId
from cartsmith.engine.lookup import named, refuse_illegal
from cartsmith.rules.d8.content import ATTRIBUTES, DEFENCE, ORDERS, ArchetypeId, SkillId, SpecialityId
from cartsmith.rules.d8.fighter import pool, pools
from cartsmith.rules.d8.hero import HIGHEST_LEVEL, Hero, dice_left, flaws, share_out
from cartsmith.rules.d8.lineup import hero_fighter
from cartsmith.rules.d8.questions import Rules

Share = Annotated[int, Field(ge=0, le=120)]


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

    def _hero(self, rules: Rules) -> Hero:
        content = rules.content
        archetype = self.archetype or next(iter(content.archetypes))
        hero = named(archetype, rules.parties(), what="archetype of this game", key="archetype")
        items = [name for name, kept in (dict.fromkeys(hero.items, True) | self.items).items() if kept]
        hero = replace(hero, level=self.level, items=items, speciality=self.speciality or hero.speciality)
        given = {name: dice for name in ATTRIBUTES if (dice := getattr(self, name)) is not None}
        if not given and not self.skills:
            return share_out(hero, content, rules.formulas)
        skills = self.skills or dict.fromkeys(hero.skills, 1)
        return replace(hero, dice={**{name: given.get(name, 1) for name in ATTRIBUTES}, **skills})

    def sheet(self, rules: Rules) -> protocol.Sheet:
        content, formulas = rules.content, rules.formulas
        hero = self._hero(rules)
        refuse_illegal(flaws(hero, content, formulas).values())
        who = hero_fighter(hero, content, formulas, {})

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

"""What changes the hero between scenes: the reference for lua_templates/d8/party.lua.j2.

`advance` and `buy_four` are in hero.py, where programs import them from.
"""

from dataclasses import replace

from cartsmith.engine.protocol import Formulas
from cartsmith.rules.d8.content import SKILLS, Content, Encounter
from cartsmith.rules.d8.hero import Hero, advance, flaws, top_level


def win(hero: Hero, encounter: Encounter, content: Content, formulas: Formulas) -> Hero:
    return advance(hero, encounter, formulas, top_level(content, formulas))


def change_rating(
    hero: Hero, name: str, step: int, floor: int, content: Content, formulas: Formulas
) -> tuple[Hero, str | None]:
    """Also returns why not. A new hero may be illegal on the way to being legal.

    An old one only grows, even if an update has taken a skill or an item.
    """
    changed = replace(hero, dice={**hero.dice, name: hero.dice.get(name, 0) + step})
    broken = list(flaws(changed, content, formulas))
    if changed.dice[name] < floor:
        return hero, "floor"
    if len(changed.skills) > SKILLS:
        return hero, "fourth_skill"
    is_refused = "dice" in broken or (hero.level and broken[:1] == ["archetype"])
    return (hero, broken[0]) if is_refused else (changed, None)


def toggle_item(hero: Hero, item: str) -> Hero:
    """Puts it back, or packs it."""
    if item in hero.items:
        return replace(hero, items=[name for name in hero.items if name != item])
    return replace(hero, items=[*hero.items, item])

"""Between battles: the reference for lua_templates/bms/party.lua.j2."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from cartsmith.engine.camp import Camp
from cartsmith.rules.bms.content import Content, Recipe
from cartsmith.rules.bms.hero import Hero, level_up, qualifies
from cartsmith.rules.bms.sheet import Sheet
from cartsmith.rules.bms.stats import GroupId


def gain_levels(camp: Camp[Hero], levels: int, content: Content) -> None:
    for _ in range(levels):
        camp.party = [level_up(hero, content.rulings) for hero in camp.party]


def eased(enemy: Sheet, times: int, content: Content) -> Sheet:
    """The enemy, after the player has asked so many times for an easier fight."""
    less = times * content.rulings.easing
    return replace(
        enemy,
        accuracy=max(enemy.accuracy - less, 0),
        defence=max(enemy.defence - less, 0),
        resistance=max(enemy.resistance - less, 0),
    )


def wear(hero: Hero, item: str, content: Content) -> tuple[Hero, str]:
    """The hero with that gear on, and what it replaces."""
    if content.items[item].kind == "weapon":
        return replace(hero, weapon=item), hero.weapon
    return replace(hero, armour=item), hero.armour


def refund_groups(hero: Hero, content: Content) -> list[GroupId | None]:
    """In the creator: the first and second groups, with None for any that the attributes no longer open."""
    kept = [
        name if qualifies(name, hero.body, hero.mind, hero.spirit, content.rulings) else None
        for name in hero.groups
    ]
    return [*kept, None][:2]


def craft_flaw(recipe: Recipe, craft: int, stock: Mapping[str, int]) -> Literal["craft", "materials"] | None:
    """What is lacking to make the recipe."""
    if craft < recipe.craft:
        return "craft"
    if any(stock.get(item, 0) < count for item, count in recipe.needs.items()):
        return "materials"
    return None


def craft_item(camp: Camp[Hero], recipe: Recipe) -> None:
    camp.take({item: -count for item, count in recipe.needs.items()})
    camp.add(recipe.makes, 1)

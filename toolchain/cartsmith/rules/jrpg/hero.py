"""A character between battles: levels, attribute points and skill ranks. Each step gives a new hero."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from cartsmith.rules.jrpg.content import Character
from cartsmith.rules.jrpg.rulebook import Rulebook
from cartsmith.rules.jrpg.stats import (
    ATTRIBUTES,
    MANUAL_START,
    MOST_AT_FIRST_LEVEL,
    MOST_SP,
    TOP_ATTRIBUTE,
    TOP_LEVEL,
    Attribute,
    Growth,
    Slot,
)


@dataclass(frozen=True, kw_only=True)
class Hero:
    character: str
    growth: Growth
    attributes: Mapping[Attribute, int]
    level: int = 1
    xp: int = 0
    sp: int = 0
    """Not yet spent."""
    ranks: Mapping[str, int] = field(default_factory=dict)
    gear: Mapping[Slot, str] = field(default_factory=dict)


def natural(character: Character, attribute: Attribute, level: int) -> int:
    """`base + rate*level`, in hundredths."""
    return 100 * character.bases[attribute] + round(100 * character.rates[attribute]) * level


def automatic_attributes(character: str, level: int, book: Rulebook) -> dict[Attribute, int]:
    """Each rounded down, and then up for the largest remainders until the points are used."""
    exact = {name: natural(book.content.characters[character], name, level) for name in ATTRIBUTES}
    spare = book.formulas["attribute_points"](level) - sum(value // 100 for value in exact.values())
    rounded_up = sorted(ATTRIBUTES, key=lambda name: -(exact[name] % 100))[:spare]
    return {name: exact[name] // 100 + (name in rounded_up) for name in ATTRIBUTES}


def new_hero(character: str, growth: Growth, book: Rulebook) -> Hero:
    """At level 1. In manual growth, the points are still to be placed."""
    skills, items = book.content.skills, book.content.items
    free = [name for name in book.skills_of(character) if not skills[name].ranks[0].sp]
    return Hero(
        character=character,
        growth=growth,
        attributes=dict.fromkeys(ATTRIBUTES, MANUAL_START)
        if growth == "manual"
        else automatic_attributes(character, 1, book),
        ranks={name: 1 for name in free if not skills[name].needs},
        gear={slot: name for name in book.content.characters[character].gear if (slot := items[name].slot)},
    )


def points_left(hero: Hero, book: Rulebook) -> int:
    return int(book.formulas["attribute_points"](hero.level)) - sum(hero.attributes.values())


def can_raise(hero: Hero, attribute: Attribute, book: Rulebook) -> bool:
    most = MOST_AT_FIRST_LEVEL if hero.level == 1 else TOP_ATTRIBUTE
    return points_left(hero, book) > 0 and hero.attributes[attribute] < most


def raise_attribute(hero: Hero, attribute: Attribute, step: int = 1) -> Hero:
    return replace(hero, attributes={**hero.attributes, attribute: hero.attributes[attribute] + step})


def place_points(hero: Hero, book: Rulebook) -> Hero:
    """Each point that is left goes to the attribute furthest below its automatic value."""
    character, values = book.content.characters[hero.character], dict(hero.attributes)
    wanted = {name: natural(character, name, hero.level) for name in ATTRIBUTES}
    most = MOST_AT_FIRST_LEVEL if hero.level == 1 else TOP_ATTRIBUTE
    for _ in range(points_left(hero, book)):
        with_room = [name for name in ATTRIBUTES if values[name] < most]
        values[max(with_room, key=lambda name: wanted[name] - 100 * values[name])] += 1
    return replace(hero, attributes=values)


def at_level(hero: Hero, level: int, book: Rulebook) -> Hero:
    """Grown to that level. A manual attribute that is at 255 leaves its point to be placed."""
    if hero.growth == "automatic":
        return replace(hero, level=level, attributes=automatic_attributes(hero.character, level, book))
    gained = level - hero.level
    grown = {name: min(value + gained, TOP_ATTRIBUTE) for name, value in hero.attributes.items()}
    return replace(hero, level=level, attributes=grown)


def gain(hero: Hero, xp: int, sp: int, book: Rulebook) -> Hero:
    """With the XP and SP added, and every level that they bring."""
    most_xp = book.total_xp(hero.character, TOP_LEVEL)
    hero = replace(hero, xp=min(hero.xp + xp, most_xp), sp=min(hero.sp + sp, MOST_SP))
    level = hero.level
    while level < TOP_LEVEL and hero.xp >= book.total_xp(hero.character, level + 1):
        level += 1
    return at_level(hero, level, book)


def rank_price(hero: Hero, skill: str, book: Rulebook) -> int:
    return book.ranks[skill][hero.ranks.get(skill, 0)].rank.sp


def rank_flaw(hero: Hero, skill: str, book: Rulebook) -> Literal["mastered", "needs", "sp"] | None:
    """Why the next rank of one of their skills cannot be bought."""
    row = book.content.skills[skill]
    if hero.ranks.get(skill, 0) == len(row.ranks):
        return "mastered"
    if row.needs and hero.ranks.get(row.needs, 0) < row.needs_rank:
        return "needs"
    return "sp" if hero.sp < rank_price(hero, skill, book) else None


def buy_rank(hero: Hero, skill: str, book: Rulebook) -> Hero:
    ranks = {**hero.ranks, skill: hero.ranks.get(skill, 0) + 1}
    return replace(hero, ranks=ranks, sp=hero.sp - rank_price(hero, skill, book))


def wearing(hero: Hero, item: str, book: Rulebook) -> Hero:
    slot = book.content.items[item].slot
    return replace(hero, gear={**hero.gear, slot: item}) if slot else hero

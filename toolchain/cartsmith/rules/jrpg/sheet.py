"""The numbers that a character or an enemy takes into battle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cartsmith.rules.jrpg.content import Enemy, Item
from cartsmith.rules.jrpg.content_skills import Rank
from cartsmith.rules.jrpg.hero import Hero
from cartsmith.rules.jrpg.rulebook import Move, Rulebook
from cartsmith.rules.jrpg.stats import (
    ATTRIBUTES,
    MOST_HP,
    SLOTS,
    STATS,
    TOP_ATTRIBUTE,
    TOP_STAT,
    Attribute,
    Stat,
    Variation,
)

COMES_FROM: Mapping[Stat, Attribute] = {
    "attack": "pow",
    "defence": "con",
    "special": "skl",
    "resistance": "mnd",
    "evasion": "mnd",
    "dex": "dex",
    "agi": "agi",
}
CAPS: Mapping[Stat, int] = {stat: TOP_ATTRIBUTE if stat in ATTRIBUTES else TOP_STAT for stat in STATS}


@dataclass(frozen=True, kw_only=True)
class Sheet:
    name: str = ""
    level: int
    pow: int
    max_hp: int
    max_tp: int
    stats: Mapping[Stat, int]
    """Before statuses and caps."""
    moves: Sequence[Move]
    variation: Variation | None = None
    """None for the usual."""
    initiative: Variation | None = None
    multiplier: int = 1
    """Of what it pays when it is defeated."""
    planner: str | None = None
    """The enemy whose plan it follows."""
    hp_lost: int = 0


def capped(stat: Stat, value: int) -> int:
    return max(1, min(value, CAPS[stat]))


def _sheet(
    name: str,
    level: int,
    attributes: Mapping[Attribute, int],
    known: Sequence[Move],
    worn: Sequence[Item | Enemy],
    book: Rulebook,
) -> Sheet:
    """Where several change a variation, the last has its way: passive skills, then what is worn."""
    sources: list[Rank | Item | Enemy] = [move.rank for move in known if move.skill.aim == "passive"]
    sources += worn
    return Sheet(
        name=name,
        level=level,
        pow=attributes["pow"],
        max_hp=book.formulas["max_hp"](attributes["con"], level),
        max_tp=book.formulas["max_tp"](attributes["skl"], level),
        stats={
            stat: attributes[COMES_FROM[stat]] + sum(source.adds.get(stat, 0) for source in sources)
            for stat in STATS
        },
        moves=[move for move in known if move.skill.aim != "passive"],
        variation=next((source.variation for source in reversed(sources) if source.variation), None),
        initiative=next((source.initiative for source in reversed(sources) if source.initiative), None),
    )


def hero_sheet(hero: Hero, book: Rulebook) -> Sheet:
    skills = [name for name in book.skills_of(hero.character) if hero.ranks.get(name)]
    known = [book.ranks[name][hero.ranks[name] - 1] for name in skills]
    worn = [book.content.items[hero.gear[slot]] for slot in SLOTS if slot in hero.gear]
    name = book.content.characters[hero.character].name
    return _sheet(name, hero.level, hero.attributes, known, worn, book)


def enemy_sheet(name: str, book: Rulebook, strength: int = 100) -> Sheet:
    """`strength` is the percentage of its HP that it has, up to 32,000."""
    enemy = book.content.enemies[name]
    even = book.formulas["attribute_points"](enemy.level) // len(ATTRIBUTES)
    attributes = {attribute: enemy.attributes.get(attribute, even) for attribute in ATTRIBUTES}
    sheet = _sheet(enemy.name, enemy.level, attributes, list(book.known_by(name).values()), [enemy], book)
    return replace(
        sheet,
        max_hp=max(1, min((enemy.max_hp or sheet.max_hp) * strength // 100, MOST_HP)),
        multiplier=book.rulings.boss_multiplier if enemy.boss else 1,
        planner=name if name in book.plans else None,
    )

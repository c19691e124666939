"""A character: their gear, and buying stats."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from cartsmith.rules.skirmish.content import STATS, Character, Content, Rulings, Stat


@dataclass(frozen=True, kw_only=True)
class Hero:
    calling: str
    stats: Mapping[Stat, int]
    points: int
    """All that there has been to spend."""
    weapon: str
    shield: str | None = None
    clothing: str | None = None
    learned: frozenset[str] = frozenset()


def as_listed(calling: str, character: Character, content: Content) -> Hero:
    return Hero(
        calling=calling,
        stats={stat: getattr(character.stats, stat) for stat in STATS},
        points=content.rulings.budget,
        weapon=character.weapon,
        shield=character.shield,
        clothing=character.clothing,
        learned=frozenset({character.weapon, *character.spells} & {*content.of_kind("spell")}),
    )


def new_hero(calling: str, content: Content) -> Hero:
    return as_listed(calling, content.callings[calling], content)


def spending(hero: Hero, rulings: Rulings) -> dict[Stat, int]:
    return {stat: hero.stats[stat] * rulings.prices[stat] for stat in STATS}


def points_left(hero: Hero, rulings: Rulings) -> int:
    return hero.points - sum(spending(hero, rulings).values())


def flaws(hero: Hero, rulings: Rulings) -> list[str]:
    """Why the stats are not legal."""
    found = [
        f"{stat} must be from 1 to {rulings.highest[stat]}"
        for stat in STATS
        if not 1 <= hero.stats[stat] <= rulings.highest[stat]
    ]
    if (left := points_left(hero, rulings)) < 0:
        found.append(f"the stats cost {hero.points - left} points, and there are {hero.points}")
    return found


def train(hero: Hero, stat: Stat, step: int, rulings: Rulings) -> Hero:
    """Buys a step of a stat (1) or sells one back (-1). If that is not legal, the hero is unchanged."""
    trained = replace(hero, stats={**hero.stats, stat: hero.stats[stat] + step})
    return hero if flaws(trained, rulings) else trained

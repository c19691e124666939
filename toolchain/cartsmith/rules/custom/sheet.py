"""The numbers that a hero or an enemy takes into battle."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cartsmith.engine.content import Ref
from cartsmith.rules.custom.content import Member, RowKey
from cartsmith.rules.custom.hero import Hero, level_of
from cartsmith.rules.custom.rulebook import Rulebook
from cartsmith.script import evaluate


@dataclass(frozen=True)
class Sheet:
    name: str
    level: int
    stats: Mapping[str, int]
    """Every one, with `max_hp` and `max_mp`."""
    abilities: tuple[str, ...]
    enemy: str | None = None
    """The kind of enemy whose plan it follows."""
    hp_lost: int = 0

    def in_cart(self) -> dict[Any, object]:
        return {
            **{RowKey("stats", name): value for name, value in self.stats.items()},
            "max_hp": self.stats["max_hp"],
            "max_mp": self.stats["max_mp"],
            "level": self.level,
            "abilities": [Ref("abilities", name) for name in self.abilities],
            "enemy": self.enemy and Ref("enemies", self.enemy),
            "hp_lost": self.hp_lost,
        }


class _AtLevel:
    def __init__(self, level: int) -> None:
        self.read = lambda name, who=None: level


def bare_stat(member: Member, stat: str, level: int, book: Rulebook) -> int:
    """Without gear, and not yet stopped at its ends."""
    value = member.stats.get(stat, 0)
    return value if isinstance(value, int) else evaluate(book.growth[value], _AtLevel(level))  # type: ignore[arg-type]


def hero_sheet(hero: Hero, book: Rulebook) -> Sheet:
    content, member, level = book.content, hero.member, level_of(hero, book)
    stats = {}
    for stat, most in content.mosts.items():
        worn = sum(content.items[item].adds.get(stat, 0) for item in hero.gear.values())
        stats[stat] = max(int(stat == "max_hp"), min(bare_stat(member, stat, level, book) + worn, most))
    learnt = [name for name, at in member.learns.items() if at <= level]
    return Sheet(member.name, level, stats, (*member.abilities, *learnt))


def enemy_sheet(name: str, book: Rulebook, strength: int = 100) -> Sheet:
    content = book.content
    enemy = content.enemies[name]
    stats = {stat: enemy.stats.get(stat, 0) for stat in content.mosts}
    stats["max_hp"] = max(1, min(stats["max_hp"] * strength // 100, content.mosts["max_hp"]))
    return Sheet(enemy.name, enemy.level, stats, tuple(enemy.abilities), name)

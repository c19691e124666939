"""Heroes between fights, and the sheet that a hero or an enemy takes into one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from cartsmith.engine.content import Ref
from cartsmith.rules.custom.book import Book
from cartsmith.rules.custom.content import MOST_XP, Member, RowKey
from cartsmith.script import evaluate


@dataclass(frozen=True)
class Hero:
    member: Member
    xp: int
    gear: Mapping[str, str]
    """By slot."""

    def wearing(self, slot: str, item: str | None) -> "Hero":
        others = {kind: worn for kind, worn in self.gear.items() if kind != slot}
        return replace(self, gear=others | ({slot: item} if item else {}))

    def after_gaining(self, xp: int) -> "Hero":
        return replace(self, xp=min(self.xp + xp, MOST_XP))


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


def new_hero(member: Member, book: Book, level: int | None = None) -> Hero:
    gear = {slot: item for slot in book.content.slots if (item := getattr(member, slot))}
    return Hero(member, book.xp(level or member.level) if book.xp else 0, gear)


def level_of(hero: Hero, book: Book) -> int:
    if not book.xp:
        return hero.member.level
    return 1 + sum(hero.xp >= book.xp(level) for level in range(2, book.content.highest_level + 1))


class _AtLevel:
    def __init__(self, level: int) -> None:
        self.read = lambda name, who=None: level


def bare_stat(member: Member, stat: str, level: int, book: Book) -> int:
    """Without gear, and not yet stopped at its ends."""
    value = member.stats.get(stat, 0)
    return value if isinstance(value, int) else evaluate(book.growth[value], _AtLevel(level))  # type: ignore[arg-type]


def hero_sheet(hero: Hero, book: Book) -> Sheet:
    content, member, level = book.content, hero.member, level_of(hero, book)
    stats = {}
    for stat, most in content.mosts.items():
        worn = sum(content.items[item].adds.get(stat, 0) for item in hero.gear.values())
        stats[stat] = max(int(stat == "max_hp"), min(bare_stat(member, stat, level, book) + worn, most))
    learnt = [name for name, at in member.learns.items() if at <= level]
    return Sheet(member.name, level, stats, (*member.abilities, *learnt))


def enemy_sheet(name: str, book: Book, strength: int = 100) -> Sheet:
    content = book.content
    enemy = content.enemies[name]
    stats = {stat: enemy.stats.get(stat, 0) for stat in content.mosts}
    stats["max_hp"] = max(1, min(stats["max_hp"] * strength // 100, content.mosts["max_hp"]))
    return Sheet(enemy.name, enemy.level, stats, tuple(enemy.abilities), name)

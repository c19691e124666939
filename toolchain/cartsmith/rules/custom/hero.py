"""A hero between battles: XP, level and gear. Each step gives a new hero."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from cartsmith.rules.custom.content import MOST_XP, Member
from cartsmith.rules.custom.rulebook import Rulebook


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


def new_hero(member: Member, book: Rulebook, level: int | None = None) -> Hero:
    gear = {slot: item for slot in book.content.slots if (item := getattr(member, slot))}
    return Hero(member, book.xp(level or member.level) if book.xp else 0, gear)


def level_of(hero: Hero, book: Rulebook) -> int:
    if not book.xp:
        return hero.member.level
    return 1 + sum(hero.xp >= book.xp(level) for level in range(2, book.content.highest_level + 1))

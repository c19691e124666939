"""Between battles: the reference for lua_templates/jrpg/party.lua.j2, with hero.py."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from cartsmith.rules.jrpg.hero import Hero, can_raise, gain, raise_attribute
from cartsmith.rules.jrpg.rulebook import Rulebook
from cartsmith.rules.jrpg.sheet import Sheet, enemy_sheet
from cartsmith.rules.jrpg.stats import Attribute, Slot

T = TypeVar("T")
RESERVE_SHARE = Fraction(1, 2)


def fighter_share(*, standing: bool, rounds_active: int, rounds: int) -> Fraction:
    """Cut to 16 binary places, as in a cart."""
    return Fraction((rounds_active << 16) // rounds if standing else 0, 1 << 16)


def rewards(level: int, share: int | Fraction, enemies: Sequence[Sheet], book: Rulebook) -> tuple[int, int]:
    """The XP and SP for a character of that level."""
    xp, sp = (
        sum(book.formulas[name](enemy.level, level, enemy.multiplier * share) for enemy in enemies)
        for name in ("xp_reward", "sp_reward")
    )
    return min(xp, book.rulings.most_battle_xp or xp), sp


def pay(hero: Hero, share: int | Fraction, encounter: str, book: Rulebook) -> Hero:
    """After that victory: their share of what the enemies pay, and all of what the story does."""
    row = book.content.encounters[encounter]
    xp, sp = rewards(hero.level, share, [enemy_sheet(enemy, book) for enemy in row.enemies], book)
    return gain(hero, xp + row.story_xp, sp + row.story_sp, book)


def move_point(hero: Hero, attribute: Attribute, step: int, floor: int, book: Rulebook) -> Hero | None:
    """With a point placed, or taken back as far as `floor`. None if that is not legal."""
    legal = can_raise(hero, attribute, book) if step > 0 else hero.attributes[attribute] > floor
    return raise_attribute(hero, attribute, step) if legal else None


def wear(hero: Hero, slot: Slot, item: str | None) -> tuple[Hero, str | None]:
    """The hero with that item or nothing in the slot, and what it replaces."""
    gear = {other: worn for other, worn in hero.gear.items() if other != slot}
    return replace(hero, gear=gear | ({slot: item} if item else {})), hero.gear.get(slot)


def sit_out(party: Sequence[T], place: int) -> list[T]:
    """The reserve takes that place, counted from 1."""
    *front, reserve = party
    return [*front[: place - 1], reserve, *front[place:], front[place - 1]]


def healing(supply: str, book: Rulebook) -> int:
    """What it restores outside battle, where nothing varies and no script runs."""
    move = book.supplies[supply]
    if move.skill.aim != "ally" or not move.rank.power:
        return 0
    return int(book.formulas["skill_damage"](move.special, move.rank.power, 1, 0))

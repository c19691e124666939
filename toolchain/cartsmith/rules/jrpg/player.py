"""What a sensible player does with levels, SP and loot. Nobody falls, and the reserve stays the reserve."""

from collections.abc import Sequence
from functools import partial

from cartsmith.engine.camp import Camp
from cartsmith.rules.jrpg.content import Member
from cartsmith.rules.jrpg.hero import (
    Hero,
    buy_rank,
    can_raise,
    place_points,
    points_left,
    raise_attribute,
    rank_flaw,
    rank_price,
    wearing,
)
from cartsmith.rules.jrpg.party import RESERVE_SHARE, pay, wear
from cartsmith.rules.jrpg.rulebook import Rulebook
from cartsmith.rules.jrpg.sheet import hero_sheet
from cartsmith.rules.jrpg.stats import FRONT_LINE


def spend(hero: Hero, member: Member, book: Rulebook) -> Hero:
    """Places every point, and buys the cheapest ranks first."""
    for _ in range(points_left(hero, book) // 3):
        if member.favours and can_raise(hero, member.favours, book):
            hero = raise_attribute(hero, member.favours)
    hero = place_points(hero, book)
    skills = book.skills_of(hero.character)
    while for_sale := [name for name in skills if not rank_flaw(hero, name, book)]:
        hero = buy_rank(hero, min(for_sale, key=partial(rank_price, hero, book=book)), book)
    return hero


def win(camp: Camp[Hero], encounter: str, book: Rulebook) -> None:
    front = camp.present[:FRONT_LINE]
    camp.party = [pay(hero, 1 if hero in front else RESERVE_SHARE, encounter, book) for hero in camp.party]


def prepare(camp: Camp[Hero], members: Sequence[Member], book: Rulebook) -> None:
    camp.party = [spend(hero, member, book) for hero, member in zip(camp.party, members, strict=True)]
    front = [hero.character for hero in camp.present[:FRONT_LINE]]

    def gain(hero: Hero, item: str) -> float:
        """The reserve gets nothing, and a tie goes to whoever stands first."""
        if hero.character not in front or not book.content.items[item].slot:
            return 0
        return _power(wearing(hero, item, book), book) - _power(hero, book) - front.index(hero.character) / 10

    def put_on(hero: Hero, item: str) -> tuple[Hero, str | None]:
        slot = book.content.items[item].slot
        assert slot
        return wear(hero, slot, item)

    camp.hand_out(gain, put_on)


def _power(hero: Hero, book: Rulebook) -> int:
    """A rough measure, good enough to pick between two pieces of gear."""
    stats, attributes = hero_sheet(hero, book).stats, hero.attributes
    offence = stats["attack"] if attributes["pow"] > attributes["skl"] else stats["special"]
    return 2 * offence + sum(stats.values())

"""The party between fights: the reference for lua_templates/engine/party.lua.j2."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple, Self, TypeVar

from cartsmith.engine.adventure import Adventure
from cartsmith.engine.items import MONEY

HeroT = TypeVar("HeroT")


class Find(NamedTuple):
    """A change in the stock on the way to a fight: a chest, a purchase or a toll."""

    item: str
    amount: int


class Regroup(NamedTuple):
    """Someone joins or leaves, by their place in the ready-made party, from 1."""

    member: int
    joins: bool


class Shopping(NamedTuple):
    """A chance to buy gear, with all but the money that is needed later."""

    wares: tuple[str, ...]
    put_by: int


Step = str | Find | Regroup | Shopping
"""A victory, by its encounter's id, or another change to the party."""


@dataclass
class Camp(Generic[HeroT]):
    """Heroes are never changed, only replaced."""

    content: Adventure
    party: list[HeroT]
    stock: Counter[str] = field(default_factory=Counter)
    away: frozenset[int] = frozenset()
    """Places in the party, from 1. Those who are away grow with the rest."""

    @classmethod
    def new(cls, content: Adventure, party: Iterable[HeroT], away: Iterable[int]) -> Self:
        stock = Counter({MONEY: content.money.start} if content.money else {})
        return cls(content, list(party), stock, frozenset(away))

    @property
    def present(self) -> list[HeroT]:
        return [hero for place, hero in enumerate(self.party, 1) if place not in self.away] or self.party

    def copy(self) -> Self:
        return replace(self, party=self.party.copy(), stock=self.stock.copy())

    def counts(self) -> list[int]:
        """The stock as the cart lists it."""
        return [self.stock[item] for item in self.content.goods]

    def add(self, item: str, count: int) -> None:
        """A count stops at 0, and at the most that can be carried."""
        self.stock[item] = max(0, min(self.stock[item] + count, self.content.room_for(item)))

    def take(self, goods: Mapping[str, int]) -> None:
        for item, count in goods.items():
            self.add(item, count)

    def swap(self, worn: str | None, item: str | None) -> None:
        """The stock's side of a change of gear."""
        if worn:
            self.add(worn, 1)
        if item:
            self.add(item, -1)

    def hand_out(
        self, gain: Callable[[HeroT, str], float], wear: Callable[[HeroT, str], tuple[HeroT, str | None]]
    ) -> None:
        """As a sensible player would: the greatest gain first. `wear` also returns what it replaces."""
        while uses := [
            (worth, place, item)
            for item in self.content.items
            for place, hero in enumerate(self.party if self.stock[item] else ())
            if place + 1 not in self.away and (worth := gain(hero, item)) > 0
        ]:
            _, place, item = max(uses)
            self.party[place], worn = wear(self.party[place], item)
            self.swap(worn, item)


def lasting_harm(hp: int, max_hp: int) -> int:
    """The HP that a fight leaves lost. Whoever fell gets up with 1."""
    return max_hp - max(hp, 1)


def after_joining(order: list[int], present: int, member: int) -> tuple[list[int], int]:
    """`order` lists every member, the `present` ones first. A newcomer takes the last place among those."""
    here, away = order[:present], order[present:]
    if member in here:
        return order, present
    return [*here, member, *(other for other in away if other != member)], present + 1


def after_leaving(order: list[int], present: int, member: int) -> tuple[list[int], int]:
    """The last one in the party stays."""
    if member not in order[:present] or present == 1:
        return order, present
    return [*(other for other in order if other != member), member], present - 1

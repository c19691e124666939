"""Between battles: loot, gear and tomes, and what a sensible player does with them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from cartsmith.engine.dice import Dice
from cartsmith.rules.skirmish.actions import weapon_action
from cartsmith.rules.skirmish.content import STATS, Content, Item
from cartsmith.rules.skirmish.hero import Hero, train
from cartsmith.rules.skirmish.rolls import roll_lucky_find

TYPICAL_LOSS = 2
"""Roughly what resilience takes off a hit, beyond what skill adds."""


def slot(item: Item) -> Literal["weapon", "shield", "clothing"]:
    return item.kind if item.kind in ("shield", "clothing") else "weapon"


class Camp:
    """A party and its stock. A spell in the stock is its tome."""

    def __init__(self, party: Sequence[Hero], content: Content, stock: Mapping[str, int] | None = None):
        self.party, self.content = list(party), content
        self.stock: Counter[str] = Counter(stock)
        self._first_stats = [hero.stats for hero in party]

    def claim_spoils(self, encounter: str, dice: Dice | None) -> list[str]:
        """Takes a victory's points and loot, and returns the loot. Without dice there is no lucky find."""
        row = self.content.encounters[encounter]
        self.party = [replace(hero, points=hero.points + row.points) for hero in self.party]
        found, luck = list(row.loot), sum(hero.stats["luck"] for hero in self.party)
        if row.lucky_find and dice and roll_lucky_find(luck, self.content.rulings, dice):
            found.append(row.lucky_find)
        self.stock.update(found)
        return found

    def can_use(self, place: int, name: str) -> bool:
        return self.stock[name] > 0 or name in self.party[place].learned

    def use_item(self, place: int, name: str) -> None:
        """Reads a tome, which is used up, or takes up an item or a known spell in place of the old one."""
        hero, item = self.party[place], self.content.items[name]
        if name not in hero.learned:
            self.stock[name] -= 1
            if item.kind == "spell":
                self.party[place] = replace(hero, learned=hero.learned | {name})
                return
        if (old := getattr(hero, slot(item))) and old not in hero.learned:
            self.stock[old] += 1
        worn: dict[str, Any] = {slot(item): name}
        self.party[place] = replace(hero, **worn)

    def prepare(self) -> None:
        """As a sensible player would: spends every point, and hands out whatever is an improvement."""
        for place in range(len(self.party)):
            self._spend(place)
        while uses := [
            (gain, place, name)
            for place in range(len(self.party))
            for name in self.content.items
            if self.can_use(place, name) and (gain := self._gain(self.party[place], name)) > 0
        ]:
            self.use_item(*max(uses)[1:])

    def _spend(self, place: int) -> None:
        """Keeps the stats in the proportions that they started in."""
        first, rulings = self._first_stats[place], self.content.rulings
        while True:
            hero = self.party[place]
            open_stats = [stat for stat in STATS if train(hero, stat, 1, rulings) is not hero]
            if not open_stats:
                return
            lagging = min((((hero.stats[stat] + 1) / first[stat]), stat) for stat in open_stats)[1]
            self.party[place] = train(hero, lagging, 1, rulings)

    def _gain(self, hero: Hero, name: str) -> float:
        """Everyone keeps to their kind of weapon, and tomes go to the caster with the most soul."""
        item = self.content.items[name]
        old = getattr(hero, slot(item))
        if old and self.content.items[old].kind != item.kind:
            return 0
        if item.kind == "spell" and name not in hero.learned:
            return hero.stats["soul"]
        return self._power(name) - (self._power(old) if old else 0)

    def _power(self, name: str) -> float:
        item = self.content.items[name]
        if slot(item) != "weapon":
            return item.resilience
        action = weapon_action(name, item)
        return action.hits * (action.dice * (action.sides + 1) / 2 - TYPICAL_LOSS) + action.farthest

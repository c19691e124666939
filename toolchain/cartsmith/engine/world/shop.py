"""Buying and selling: the reference for engine/trade.lua.j2, and what a shop shows of each item."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from cartsmith.engine.adventure import Adventure
from cartsmith.engine.camp import Camp
from cartsmith.engine.content import Box, Ref, Text
from cartsmith.engine.items import MONEY
from cartsmith.engine.world.pages import Pages

UNDER_THE_COUNT = Box(15, 5)
MOST_COMPARED = 3  # columns of four letters, after three of a name


def buy_flaw(camp: Camp[Any], item: str) -> str | None:
    if camp.stock[MONEY] < (camp.content.items[item].price or 0):
        return "poor"
    return "full" if camp.stock[item] >= camp.content.room_for(item) else None


def buy(camp: Camp[Any], item: str) -> None:
    camp.add(MONEY, -(camp.content.items[item].price or 0))
    camp.add(item, 1)


def offer_for(content: Adventure, item: str) -> int | None:
    """What any shop pays, or None if none buys it."""
    row = content.items[item]
    return None if row.price is None or row.kind == "key" else row.price // 2


def sell(camp: Camp[Any], item: str) -> None:
    camp.add(item, -1)
    camp.add(MONEY, offer_for(camp.content, item) or 0)


def ware(content: Adventure, pages: Pages, item: str) -> dict[str, object]:
    """A row of a shop in the cart. Gear has a column for each stat, with what every item of its kind adds."""
    row = content.items[item]
    if not content.money:
        raise ValueError('a shop needs money (add money = { name = "gold" } to game.toml)')
    if row.price is None:
        raise ValueError(f"'{item}' has no price (add price = ... to items.{item})")
    rivals = {name: _adds(other) for name, other in content.items.items() if other.kind == row.kind}
    common = Counter(stat for adds in rivals.values() for stat in adds)
    stats = sorted(common, key=lambda stat: (stat not in rivals[item], -common[stat]))[:MOST_COMPARED]
    if not stats:
        ability = getattr(content, "abilities", {}).get(row.ability)
        about = row.about or getattr(ability, "about", None) or ""
        return {"item": Ref("items", item), "about": about if pages.fits(about, UNDER_THE_COUNT) else ""}
    words = [content.word_for(stat) for stat in stats]
    heading = f"    {words[0]}"[:15] if len(words) == 1 else "   " + "".join(map(_column, words))
    return {
        "item": Ref("items", item),
        "about": Text(heading, Box(15)),
        "slot": row.kind,
        "columns": [
            {Ref("items", name): adds[stat] for name, adds in rivals.items() if stat in adds}
            for stat in stats
        ],
    }


def _adds(item: object) -> Mapping[str, int]:
    adds = getattr(item, "adds", None)
    return {stat: amount for stat, amount in adds.items() if amount} if isinstance(adds, Mapping) else {}


def _column(words: str) -> str:
    """ "max hp" as "  hp", and "damage" as " dam"."""
    return words.split()[-1][:3].rjust(4)

"""Between battles: the reference for lua_templates/skirmish/party.lua.j2, with hero.py."""

from dataclasses import replace
from typing import Any

from cartsmith.engine.camp import Camp
from cartsmith.engine.dice import Dice
from cartsmith.rules.skirmish.content import MOST_POINTS, Content, Slot
from cartsmith.rules.skirmish.hero import Hero
from cartsmith.rules.skirmish.rolls import roll_lucky_find


def give_points(camp: Camp[Hero], encounter: str, content: Content) -> None:
    for place, hero in enumerate(camp.party):
        points = hero.points + content.encounters[encounter].points
        camp.party[place] = replace(hero, points=min(points, MOST_POINTS) if content.world else points)


def search(camp: Camp[Hero], encounter: str, content: Content, dice: Dice) -> str | None:
    """Takes the encounter's lucky find, if the luck of those present brings it."""
    find, luck = content.encounters[encounter].lucky_find, sum(hero.stats["luck"] for hero in camp.present)
    if not find or not roll_lucky_find(luck, content.rulings, dice):
        return None
    camp.add(find, 1)
    return find


def can_use(camp: Camp[Hero], place: int, item: str, content: Content) -> bool:
    """A spell in the stock is its tome."""
    is_at_hand = camp.stock[item] > 0 or item in camp.party[place].learned
    return is_at_hand and content.items[item].slot is not None


def use_item(camp: Camp[Hero], place: int, item: str, content: Content) -> None:
    """Reads a tome, which is used up, or takes up an item or a known spell in place of the old one."""
    hero, row = camp.party[place], content.items[item]
    assert row.slot, f"{item} is only carried"
    if item not in hero.learned:
        camp.add(item, -1)
        if row.kind == "spell":
            camp.party[place] = replace(hero, learned=hero.learned | {item})
            return
    put_in_slot(camp, place, row.slot, item)


def put_in_slot(camp: Camp[Hero], place: int, slot: Slot, item: str | None) -> None:
    """What was there goes to the stock, unless it is a spell."""
    hero = camp.party[place]
    if (old := getattr(hero, slot)) and old not in hero.learned:
        camp.add(old, 1)
    worn: dict[str, Any] = {slot: item}
    camp.party[place] = replace(hero, **worn)

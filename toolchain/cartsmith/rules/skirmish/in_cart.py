"""The reference's heroes, sheets and fields as the cart would hold them, for the check and head starts."""

from cartsmith.engine.content import Ref
from cartsmith.rules.skirmish.content import SLOTS, Content
from cartsmith.rules.skirmish.grid import BARE, Field
from cartsmith.rules.skirmish.hero import Hero
from cartsmith.rules.skirmish.sheet import Sheet

SIDES = {None: None, "party": 1, "enemies": 2}


def hero_in_cart(hero: Hero, content: Content) -> dict[str, object]:
    items = enumerate(content.items.items(), 1)
    return {
        "calling": Ref("callings", hero.calling),
        "points": hero.points,
        "learned": {
            number: int(name in hero.learned) for number, (name, item) in items if item.kind == "spell"
        },
        **{str(stat): score for stat, score in hero.stats.items()},
        **{slot: (name := getattr(hero, slot)) and Ref("items", name) for slot in SLOTS},
    }


def sheet_in_cart(sheet: Sheet) -> dict[str, object]:
    return vars(sheet) | {
        "actions": [action.id for action in sheet.actions],
        "weapon": sheet.weapon.id,
        "pool": sheet.pool and Ref("pools", sheet.pool),
        "hp_lost": sheet.hp_lost or None,
    }


def field_in_cart(field: Field) -> str:
    """A byte for each cell: its row in the cart's `terrain`, which starts with bare ground."""
    rows = [BARE, *(row.symbol for row in field.terrain.values())]
    return "".join(
        chr(rows.index(field.symbols[cell]) + 1) if cell in field.symbols else "|"
        for cell in range(1, max(field.symbols) + 1)
    )

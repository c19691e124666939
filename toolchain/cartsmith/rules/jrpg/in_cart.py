"""The shape that the reference's heroes and sheets have in Lua."""

from typing import get_args

from cartsmith.engine.content import Ref, Wide
from cartsmith.rules.jrpg.hero import Hero
from cartsmith.rules.jrpg.rulebook import Rulebook
from cartsmith.rules.jrpg.sheet import Sheet
from cartsmith.rules.jrpg.stats import Keep, Variation

Record = dict[str | int, object]


def wide(number: int) -> Wide:
    return Wide(number, 65536)


def variation_in_cart(variation: Variation | None) -> list[int] | None:
    if variation is None:
        return None
    keep = get_args(Keep).index(variation.keep) + 1
    return [99 - variation.spread, 2 * variation.spread + 1, variation.rolls, keep]


def hero_in_cart(hero: Hero, book: Rulebook) -> Record:
    ranks = {book.slots[name]: rank for name, rank in hero.ranks.items()}
    return {
        "character": Ref("characters", hero.character),
        "growth": Ref("growths", hero.growth),
        "level": hero.level,
        "xp": wide(hero.xp),
        "sp": wide(hero.sp),
        **{str(name): value for name, value in hero.attributes.items()},
        **{str(slot): Ref("items", item) for slot, item in hero.gear.items()},
        **{slot: ranks.get(slot, 0) for slot in range(1, max(book.slots.values()) + 1)},
    }


def sheet_in_cart(sheet: Sheet) -> Record:
    return {
        **{name: getattr(sheet, name) for name in ("name", "level", "pow", "max_hp", "max_tp", "multiplier")},
        **{str(stat): value for stat, value in sheet.stats.items()},
        "variation": variation_in_cart(sheet.variation),
        "initiative": variation_in_cart(sheet.initiative),
        "hp_lost": sheet.hp_lost or None,
        "planner": sheet.planner and Ref("enemies", sheet.planner),
        "moves": [Ref("moves", move.id) for move in sheet.moves],
    }

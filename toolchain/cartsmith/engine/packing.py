"""The engine's share of a cart: its content, the mechanics in use, and the save."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from cartsmith.engine.adventure import Adventure, Encounter
from cartsmith.engine.camp import Camp
from cartsmith.engine.content import Rows, record
from cartsmith.engine.items import MONEY, MOST_MONEY
from cartsmith.engine.save import Counts, Number, Record, Saved, records


def mechanics(content: Adventure, *, solo: bool, has_gear: bool) -> set[str]:
    kinds = {item.kind for item in content.items.values()}
    bag = bool(content.money or kinds & {"key", "supply"})
    used = {
        "solo": solo,
        "bag": bag,
        "stock": bag or has_gear,
        "money": bool(content.money),
        "supplies": "supply" in kinds,
        "stock_limit": content.has_stock_limit,
        "loot": any(row.loot for row in content.encounters.values()),
        "rests": content.features.lasting_harm and any(row.rest for row in content.encounters.values()),
        "lasting_harm": content.features.lasting_harm,
        "joining": content.has_joining and not solo,
    }
    if content.money:
        used["long money"] = len(content.money.name) > 9  # no line of 15 letters holds it and "32000 "
    return {name for name, is_used in used.items() if is_used}


def item_rows(content: Adventure, rows: Mapping[str, object]) -> Rows:
    """`items` for the cart, from a row for each item."""
    money = {MONEY: {"name": content.money.name, "most": MOST_MONEY}} if content.money else {}
    return Rows({**rows, **money})


def encounter_row(content: Adventure, encounter: Encounter) -> dict[str, object]:
    """The engine's fields and the rule set's, as written. A game with no loot packs none."""
    has_loot = any(row.loot for row in content.encounters.values())
    return record(encounter) | ({} if has_loot else {"loot": None}) | ({"next": []} if content.world else {})


def tables(content: Adventure) -> dict[str, object]:
    """Rows and text, which a host of the library has too. Pictures and sounds are for our own screens."""
    return {name: it for name, it in content.campaign_tables().items() if isinstance(it, Rows | str | list)}


def screen_tables(content: Adventure, starts_away: Sequence[int]) -> dict[str, object]:
    in_the_library = tables(content)
    shared = {name: it for name, it in content.campaign_tables().items() if name not in in_the_library}
    return shared | {"starts_away": starts_away or None}


def saved(content: Adventure, used: Collection[str], hero: Sequence[Saved], size: int) -> list[Saved]:
    hero = [*hero, *[Number("hp_lost", 2)] * ("lasting_harm" in used)]
    fields: list[Saved] = [Record("hero", hero) if "solo" in used else records("party", size, hero)]
    if "joining" in used:  # in a save from before anyone could leave, all are present and in order
        members = [Record(place, [*hero, Number("member", start=place)]) for place in range(1, size + 1)]
        fields = [Record("party", members), Number("party_size", start=size)]
    if "stock" in used:
        fields.append(
            Counts("stock", "items", 2 if content.is_plentiful else 1, [MONEY] if content.money else [])
        )
    return fields


def camp_in_cart(
    camp: Camp[Any], heroes: Sequence[Mapping[Any, object]], used: Collection[str]
) -> dict[str, object]:
    state: dict[str, object] = {"hero": heroes[0]} if "solo" in used else {"party": heroes}
    if "joining" in used:
        members = sorted(range(1, len(heroes) + 1), key=camp.away.__contains__)
        party = [{**heroes[member - 1], "member": member} for member in members]
        state = {"party": party, "party_size": len(camp.present)}
    return state | ({"stock": camp.counts()} if "stock" in used else {})

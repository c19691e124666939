"""A custom game as the cart holds it. Stats are rows, and a row of `stats` is the key of that stat."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from cartsmith.engine.battle_scripts import WORTH_TRIES
from cartsmith.engine.content import Box, Ref, Rows, Text
from cartsmith.engine.packing import encounter_row, item_rows
from cartsmith.rules.custom.content import POOLS, SLOTS, Content, Encounter, Item, Member, RowKey
from cartsmith.rules.custom.in_cart import member_id
from cartsmith.rules.custom.rulebook import Rulebook
from cartsmith.script import steps, value_step


def all_steps(book: Rulebook) -> list[object]:
    expressions = (book.order, *book.growth.values())
    return [*map(value_step, expressions), *(step for script in book.scripts for step in steps(script))]


def _by_stat(values: Mapping[str, object]) -> dict[Any, object]:
    return {RowKey("stats", stat): value for stat, value in values.items()}


def _stat(stat: str, content: Content) -> dict[str, object]:
    hidden = stat in content.stats and content.stats[stat].hidden
    return {"name": None if hidden else Text(content.word_for(stat), Box(9)), "most": content.mosts[stat]}


def tables(book: Rulebook, healing: Callable[[str], int]) -> dict[str, object]:
    content = book.content
    abilities = {
        name: {
            "name": row.name,
            "about": row.about,
            "cost": row.cost,
            "worth": WORTH_TRIES * row.worth - row.cost,
            "aim": row.aim,
            "everyone": row.everyone,
            "sound": row.sound,
            "script": steps(book.abilities[name]),
        }
        for name, row in content.abilities.items()
    }
    statuses = {
        name: {
            **{field: getattr(row, field) for field in ("name", "about", "icon", "turns", "skips_turn")},
            **_by_stat(row.adds),
            "each_turn": steps(book.each_turn[name]) if name in book.each_turn else None,
            "harmful": not book.is_helpful(name),
            "worth": Fraction(book.worth(name), 16),
        }
        for name, row in content.statuses.items()
    }
    enemies = {
        name: {
            **{field: getattr(row, field) for field in ("name", "sprite", "level", "abilities")},
            **_by_stat({stat: row.stats.get(stat, 0) for stat in content.stats if stat not in POOLS}),
            **{stat: row.stats.get(stat, 0) for stat in POOLS},
            "size": 32 if row.giant else None,
            "plan": steps(book.plans[name]) if name in book.plans else None,
        }
        for name, row in content.enemies.items()
    }
    items = {name: _item(row, content, healing(name)) for name, row in content.items.items()}
    return {
        "stats": Rows({stat: _stat(stat, content) for stat in content.mosts}),
        "turn_order": value_step(book.order),
        "abilities": Rows(abilities),
        "statuses": Rows(statuses),
        "items": item_rows(content, items),
        "slots": content.slots if len(content.slots) > 1 else None,
        "enemies": Rows(enemies),
        "encounters": Rows({name: _encounter(row, content) for name, row in content.encounters.items()}),
        "members": Rows({member_id(member): _member(member, book) for member in content.members}),
    }


def _item(item: Item, content: Content, heals: int) -> dict[Any, object]:
    shown = [
        (stat, n) for stat, n in item.adds.items() if n and not getattr(content.stats.get(stat), "hidden", 0)
    ]
    adds = "\n".join(f"{n:+} {content.word_for(stat)}" for stat, n in shown[:5])
    return {
        **{field: getattr(item, field) for field in ("name", "price", "ability")},
        **_by_stat(item.adds),
        "about": item.about or (Text(adds, Box(15, 5)) if adds else None),
        "slot": item.kind if item.kind in SLOTS else None,
        "heals": heals if heals and content.features.lasting_harm else None,
        **({"like": item.ability, "cost": 0} if item.ability else {}),
    }


def _encounter(encounter: Encounter, content: Content) -> dict[str, object]:
    def enemy(name: str) -> object:
        if encounter.strength == 100:
            return Ref("enemies", name)
        max_hp = content.enemies[name].stats["max_hp"] * encounter.strength // 100
        return {"like": Ref("enemies", name), "max_hp": sorted([1, max_hp, content.mosts["max_hp"]])[1]}

    xp = sum(content.enemies[name].xp for name in encounter.enemies)
    return {**encounter_row(content, encounter), "enemies": list(map(enemy, encounter.enemies)), "xp": xp}


def _member(member: Member, book: Rulebook) -> dict[Any, object]:
    """Under each ability is the level that brings it, and under each stat its steps."""
    levels = dict.fromkeys(member.abilities, 0) | member.learns
    stats = {stat: member.stats.get(stat, 0) for stat in book.content.mosts}
    return {
        "name": member.name,
        "sprite": member.sprite,
        "level": 1 if book.xp else member.level,
        "abilities": [Ref("abilities", name) for name in levels],
        **(
            {RowKey("abilities", name): level for name, level in levels.items()}
            if _anyone_learns(book)
            else {}
        ),
        **_by_stat(
            {stat: n if isinstance(n, int) else value_step(book.growth[n]) for stat, n in stats.items()}
        ),
    }


def _anyone_learns(book: Rulebook) -> bool:
    return any(member.learns for member in book.content.members)

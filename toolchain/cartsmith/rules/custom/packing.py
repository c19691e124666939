"""A custom game as the cart holds it. Stats are rows, and a row of `stats` is the key of that stat."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any

from cartsmith.engine.content import Box, Ref, Rows, Text
from cartsmith.engine.packing import encounter_row, item_rows
from cartsmith.engine.save import Number, Row, Saved
from cartsmith.rules.custom.book import Book
from cartsmith.rules.custom.content import POOLS, SLOTS, Content, Encounter, Item, Member, RowKey
from cartsmith.rules.custom.hero import Hero
from cartsmith.script import Script, steps, value_step
from cartsmith.script.tree import Set, Stat, statements


def scripts(book: Book) -> list[Script]:
    return [*book.abilities.values(), *book.plans.values(), *book.each_turn.values()]


def all_steps(book: Book) -> list[object]:
    expressions = (book.order, *book.growth.values())
    return [*map(value_step, expressions), *(step for script in scripts(book) for step in steps(script))]


def _stats_set(book: Book) -> set[str]:
    every = (each for script in scripts(book) for each in statements(script.body))
    return {each.place.name for each in every if isinstance(each, Set) and isinstance(each.place, Stat)}


def changing_stats(book: Book) -> list[str]:
    """Those that a player can look up in a fight, as many as fit beside a menu."""
    return [stat for stat in book.content.shown_stats if stat in _stats_set(book)][:5]


def mechanics(book: Book) -> set[str]:
    content = book.content
    abilities, statuses = content.abilities.values(), content.statuses.values()
    used = {
        "plain_menus": True,
        "no_lessons": not any(status.about for status in statuses),
        "many_stats": len(content.shown_stats) > 6,
        "set_stat": _stats_set(book),
        "look": changing_stats(book),
        "crowds": any(len(encounter.enemies) > 2 for encounter in content.encounters.values()),
        "mp": content.has_mp,
        "levels": content.levels,
        "gear": content.slots,
        "statuses": statuses,
        "status_adds": any(status.adds for status in statuses),
        "skips_turn": any(status.skips_turn for status in statuses),
        "each_turn": book.each_turn,
        "plans": book.plans,
        "everyone": any(ability.everyone for ability in abilities),
        "sound": any(ability.sound is not None for ability in abilities),
        "giants": any(enemy.giant for enemy in content.enemies.values()),
        "learning": any(member.learns for member in content.members),
        "status_pages": content.features.lessons and any(status.about for status in statuses),
        **{f"aim_{ability.aim}": True for ability in abilities},
        **{f"reads_{name}": True for script in scripts(book) for name in script.reads},
        **{f"call_{call.name}": True for script in scripts(book) for call in script.calls},
    }
    return {name for name, is_used in used.items() if is_used}


def _by_stat(values: Mapping[str, object]) -> dict[Any, object]:
    return {RowKey("stats", stat): value for stat, value in values.items()}


def _stat(stat: str, content: Content) -> dict[str, object]:
    hidden = stat in content.stats and content.stats[stat].hidden
    return {"name": None if hidden else Text(content.word_for(stat), Box(9)), "most": content.mosts[stat]}


def tables(book: Book, healing: Callable[[str], int]) -> dict[str, object]:
    content = book.content
    abilities = {
        name: {
            "name": row.name,
            "about": row.about,
            "cost": row.cost,
            "worth": 16 * row.worth - row.cost,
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


def member_id(member: Member) -> str:
    return (member.was or member.name).lower()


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


def _member(member: Member, book: Book) -> dict[Any, object]:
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


def _anyone_learns(book: Book) -> bool:
    return any(member.learns for member in book.content.members)


def screen_tables(book: Book) -> dict[str, object]:
    lists = {"shown_stats": book.content.shown_stats if book.content.features.sheet else None}
    lists["changing_stats"] = changing_stats(book) or None
    return {name: stats and [Ref("stats", stat) for stat in stats] for name, stats in lists.items()}


def hero_in_cart(hero: Hero) -> dict[Any, object]:
    gear = {slot: Ref("items", item) for slot, item in hero.gear.items()}
    return {"role": Ref("members", member_id(hero.member)), "xp": hero.xp, **gear}


def hero_saved(content: Content, used: Collection[str]) -> list[Saved]:
    def worn(slot: str) -> Row:
        among = [name for name, item in content.items.items() if item.kind == slot]
        return Row(slot, "items", among=among, optional=True)

    return [Row("role", "members"), *[Number("xp", 2)] * ("levels" in used), *map(worn, content.slots)]

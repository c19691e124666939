"""A skirmish game as its cart holds it, worked out from the TOML alone so that the check can catch a slip."""

from collections.abc import Mapping

from cartsmith.engine.content import Lua, Ref, Rows, record
from cartsmith.engine.packing import encounter_row, item_rows
from cartsmith.engine.save import Number, Record, Row, Saved
from cartsmith.formula import Formula
from cartsmith.rules.skirmish import screens
from cartsmith.rules.skirmish.content import KINDS, SLOTS, STATS, Calling, Character, Content, Encounter
from cartsmith.rules.skirmish.mechanics import counts_loot
from cartsmith.rules.skirmish.packing_actions import COMMANDS, command_row, item_row, trick_row

ROW_LENGTH = 11
WALL = 100
OFF_THE_MAP = "|"


def _commands(*names: str) -> list[Ref]:
    return [Ref("commands", name) for name in names]


def _spell_numbers(content: Content) -> dict[str, int]:
    return {name: number for number, name in enumerate(content.items, 1) if name in content.of_kind("spell")}


def _knows(character: Character, spell: str) -> bool:
    return spell in (character.weapon, *character.spells)


def _fresh_fighter(content: Content) -> dict[str, object]:
    """The rules take a fighter as `_ENV`. A real false hides any global of that name."""
    return {
        **dict.fromkeys(("tenths", "charge", "pinned"), 0),
        **dict.fromkeys(("guarding", "pool", "ammo", "fell_in"), Lua.FALSE),
        "hp_lost": 0 if content.features.lasting_harm else None,
        "like": Lua.GLOBALS,
    }


def _calling(name: str, calling: Calling, content: Content) -> dict[str, object]:
    learned = {number: int(_knows(calling, spell)) for spell, number in _spell_numbers(content).items()}
    recruit = {"calling": Ref("callings", name), "points": content.rulings.budget, "learned": learned}
    return {
        **{field: getattr(calling, field) for field in ("name", "about", "sprite", "pool")},
        "recruit": recruit | record(calling.stats) | {slot: getattr(calling, slot) for slot in SLOTS},
        "last_actions": [*calling.tricks, *_commands("guard", "flee", "rescue")],
        "shield": {"resilience": 0},
        "clothing": {"resilience": 0},
        "like": _fresh_fighter(content),
    }


def _scaled(enemy: Character, strength: int, formulas: Mapping[str, Formula]) -> dict[str, object]:
    return {
        "max_hp": max(formulas["max_hp"](enemy.stats.will) * strength // 100, 1),
        "damage_bonus": formulas["damage_bonus"](enemy.stats.skill) * strength // 100,
    }


def _enemy(enemy: Character, content: Content, formulas: Mapping[str, Formula]) -> dict[str, object]:
    stats = enemy.stats
    spells = [Ref("items", spell) for spell in content.of_kind("spell") if _knows(enemy, spell)]
    worn = {"melee_resilience": enemy.shield, "elemental_resilience": enemy.clothing}
    return {
        **{field: getattr(enemy, field) for field in ("name", "sprite", "pool", "weapon")},
        **{stat: getattr(stats, stat) for stat in ("soul", "skill", "speed", "luck")},
        **_scaled(enemy, 100, formulas),
        "max_sp": formulas["max_sp"](stats.soul),
        "move": formulas["move"](stats.speed),
        **{
            key: stats.resilience + (content.items[item].resilience if item else 0)
            for key, item in worn.items()
        },
        "actions": [
            enemy.weapon,
            *_commands("move"),
            *(spell for spell in spells if spell != enemy.weapon),
            *(_commands("charge") if spells else []),
            *enemy.tricks,
            *_commands("guard"),
        ],
        "like": _fresh_fighter(content),
    }


def _encounter(encounter: Encounter, content: Content, formulas: Mapping[str, Formula]) -> dict[str, object]:
    lines = ["".join(line.split()) for line in encounter.map.splitlines() if line.strip()]
    # No mark of a map is a blank, so blanks stand for what is off it.
    marks = "".join(line.ljust(ROW_LENGTH) for line in lines).rstrip()
    rows = {row.symbol: chr(place) for place, row in enumerate(content.terrain.values(), 2)} | {
        " ": OFF_THE_MAP
    }
    heroes = sorted((mark, cell) for cell, mark in enumerate(marks, 1) if mark.isdigit())
    foes = {cell: encounter.enemies[mark] for cell, mark in enumerate(marks, 1) if mark.isalpha()}
    strength = encounter.strength
    return encounter_row(content, encounter) | {
        "map": None,
        "field": "".join(rows.get(mark, chr(1)) for mark in marks),
        "starts": [*(cell for _, cell in heroes), *foes],
        "enemies": [
            foe if strength == 100 else {"like": foe} | _scaled(content.enemies[foe], strength, formulas)
            for foe in foes.values()
        ],
        "ambush": encounter.ambush and ["party", "enemies"].index(encounter.ambush) + 1,
        **_loot(encounter, content),
    }


def _loot(encounter: Encounter, content: Content) -> dict[str, object]:
    """Hosts of the library read `loot` as a list of items. Small loot lists an item as often as it is won."""
    if counts_loot(content):
        return {"loot": list(encounter.loot), "counts": encounter.loot}
    return {"loot": [item for item, count in encounter.loot.items() for _ in range(count)]}


def tables(content: Content, formulas: Mapping[str, Formula]) -> dict[str, object]:
    rulings, terrain = content.rulings, content.terrain.values()
    return {
        "areas": Rows({name: screens.area_row(area) for name, area in content.areas.items()}),
        "items": item_rows(content, {name: item_row(item, content) for name, item in content.items.items()}),
        "tricks": Rows({name: trick_row(trick, content) for name, trick in content.tricks.items()}),
        "commands": Rows({name: command_row(name, content) for name in COMMANDS}),
        **{f"{name}_command": Ref("commands", name) for name in COMMANDS},
        "pools": Rows(content.pools),
        "terrain": screens.terrain_rows(content),
        "min_speeds": [0, *(WALL if row.min_speed is None else row.min_speed for row in terrain)],
        "directions": (-ROW_LENGTH, -1, 1, ROW_LENGTH),
        "fresh_fighter": _fresh_fighter(content),
        "effects": {},
        "callings": Rows({name: _calling(name, row, content) for name, row in content.callings.items()}),
        "enemies": Rows({name: _enemy(row, content, formulas) for name, row in content.enemies.items()}),
        "encounters": Rows(
            {name: _encounter(row, content, formulas) for name, row in content.encounters.items()}
        ),
        "ready_party": content.ready_members,
        "stats": [
            {"name": stat, "price": rulings.prices[stat], "highest": rulings.highest[stat]}
            | screens.stat_words(stat, content)
            for stat in STATS
        ],
        "beats": {"melee": "ranged", "ranged": "spell", "spell": "melee"},
    }


def hero_saved(content: Content) -> list[Saved]:
    return [
        Row("calling", "callings"),
        Number("points", 2),
        *(Number(stat) for stat in STATS),
        Row("weapon", "items", among=content.of_kind(*KINDS)),
        *(Row(slot, "items", among=content.of_kind(slot), optional=True) for slot in ("shield", "clothing")),
        Record(
            "learned", [Number(key, name=f"items.{name}") for name, key in _spell_numbers(content).items()]
        ),
    ]

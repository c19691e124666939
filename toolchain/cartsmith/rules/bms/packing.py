"""A bms game as its cart holds it: the party, the enemies, the recipes and the save.

What the reference also works out is worked out afresh here, so that `check` sees a slip in either.
"""

from typing import Any

from cartsmith.engine.content import Rows, record
from cartsmith.engine.packing import encounter_row, item_rows
from cartsmith.engine.protocol import Formulas
from cartsmith.engine.save import Number, Row, Saved
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.content_people import Enemy, Member
from cartsmith.rules.bms.hero import make_hero
from cartsmith.rules.bms.packing_abilities import POSITIONS, ability_tables, basics, status_tables
from cartsmith.rules.bms.packing_sheets import blank_sheet, sheet_tables
from cartsmith.rules.bms.scripts import BattleScripts
from cartsmith.rules.bms.sheet import hero_sheet
from cartsmith.rules.bms.stats import ATTRIBUTES, BONUSES, SLOTS
from cartsmith.script import steps

LEADERS_LEVEL = 10


def tables(content: Content, formulas: Formulas, scripts: BattleScripts) -> dict[str, object]:
    members = enumerate(content.ready_members)
    return {
        "items": item_rows(content, content.items),
        **ability_tables(content, scripts),
        **status_tables(content),
        **sheet_tables(content),
        **_enemies(content, formulas, scripts),
        "recipes": _recipes(content) if content.features.crafting else None,
        "ready_party": [_hero(member, LEADERS_LEVEL - place, content) for place, member in members],
    }


def _hero(member: Member, level: int, content: Content) -> dict[str, object]:
    first, *second = member.groups
    return {
        **{bonus: member.ranks.get(bonus, 0) for bonus in BONUSES},
        "first_group": first,
        "first_level": member.groups[first],
        "second_group": second[0] if second else None,
        "second_level": member.groups[second[0]] if second else content.rulings.first_group_level,
        "level": level,
        "levels_gained": 0,
        "mood": POSITIONS[member.mood],
        "temper": POSITIONS[member.temper],
        **{name: getattr(member, name) for name in ATTRIBUTES},
        **{slot: getattr(member, slot) or getattr(content.groups[first], slot) for slot in SLOTS},
    }


def _enemy_numbers(enemy: Enemy, content: Content, formulas: Formulas) -> dict[str, Any]:
    if enemy.character:
        # The cart could make this sheet itself, and `check` holds the reference to how it would.
        hero = make_hero(enemy.character, enemy.character.level, content)
        numbers = record(hero_sheet(hero, content, formulas))
        known, dice = numbers["base_dice"], content.rulings.plain_dice
    else:
        numbers = record(enemy.stats)
        dice = numbers.pop("attack_dice")
        known = dict.fromkeys(basics(content), dice)
    known |= {name: dice for name in enemy.abilities if name not in known}
    return numbers | {"abilities": list(known), "base_dice": known}


def _enemies(content: Content, formulas: Formulas, scripts: BattleScripts) -> dict[str, object]:
    blank = blank_sheet(content)
    numbers = {name: _enemy_numbers(enemy, content, formulas) for name, enemy in content.enemies.items()}

    def enemy_row(name: str, enemy: Enemy) -> dict[str, object]:
        stats = numbers[name] | {"max_hp": max(numbers[name]["max_hp"], 1)}
        changed = {stat: value for stat, value in stats.items() if value != blank.get(stat)}
        changed["plan"] = steps(scripts.plans[name]) if name in scripts.plans else None
        return changed | {"name": enemy.name, "sprite": enemy.sprite, "giant": enemy.giant, "like": blank}

    def foe(name: str, strength: int) -> object:
        max_hp = max(numbers[name]["max_hp"] * strength // 100, 1)
        return name if strength == 100 else {"like": name, "max_hp": max_hp}

    encounters = {
        name: encounter_row(content, row) | {"enemies": [foe(enemy, row.strength) for enemy in row.enemies]}
        for name, row in content.encounters.items()
    }
    return {
        "enemies": Rows({name: enemy_row(name, enemy) for name, enemy in content.enemies.items()}),
        "encounters": Rows(encounters),
    }


def _recipes(content: Content) -> Rows:
    ids = {name: number for number, name in enumerate(content.items, 1)}
    return Rows(
        {
            name: record(recipe) | {"needs": {ids[item]: count for item, count in recipe.needs.items()}}
            for name, recipe in content.recipes.items()
        }
    )


def hero_saved(content: Content) -> list[Saved]:
    numbers = ("level", "levels_gained", *ATTRIBUTES, "first_level", "second_level", *BONUSES)
    return [
        Number("mood", 2),
        Number("temper", 2),
        *(Number(name) for name in numbers),
        Row("first_group", "groups"),
        Row("second_group", "groups"),
        *(
            Row(slot, "items", among=[name for name, item in content.items.items() if item.kind == slot])
            for slot in SLOTS
        ),
    ]

"""A bms game as its cart holds it: the content tables, the mechanics in use, and the save.

What the reference also works out is worked out afresh here, so that `check` sees a slip in either.
"""

from collections.abc import Mapping
from typing import Any

from cartsmith.engine.content import Lua, Ref, Rows, record
from cartsmith.engine.packing import encounter_row
from cartsmith.engine.save import Number, Row, Saved
from cartsmith.rules.bms.content import (
    ATTRIBUTES,
    BATTLE_STATS,
    BONUSES,
    SLOTS,
    STATS,
    Ability,
    Content,
    Enemy,
    Group,
    GroupId,
    Member,
    Stat,
    Status,
)
from cartsmith.rules.bms.events import NO_STATUS
from cartsmith.rules.bms.hero import Formulas, make_hero
from cartsmith.rules.bms.scripts import BattleScripts
from cartsmith.rules.bms.sheet import hero_sheet
from cartsmith.rules.bms.typical import typical_choices
from cartsmith.script import steps

D6 = 6
LEADERS_LEVEL = 10
POSITIONS = {"upbeat": 1, "downbeat": -1, "impulsive": 1, "disciplined": -1, "neither": 0}
BONUSES_BY_ATTRIBUTE = {
    "body": ("regen", "stamina"),
    "mind": ("technique", "expertise"),
    "spirit": ("leadership", "adaptation"),
}
GROUPS_BY_ATTRIBUTE = {"body": ("brawl", "fight"), "mind": ("hitek", "medic"), "spirit": ("dodge", "rouse")}

ABILITY_MECHANICS = (
    "everyone", "accuracy", "force", "weird", "ailment", "strips",
    "heal", "restore", "aura", "troops", "effect", "sound"
)  # fmt: skip

# What each stat's formula is given. Damage and defence have none.
STAT_INPUTS: Mapping[Stat, tuple[str, ...]] = {
    "max_hp": ("body", "body_ranks", "level"),
    "max_stamina": ("stamina",),
    "accuracy": ("body", "mind", "body_ranks", "level"),
    "force": ("body", "spirit", "body_ranks", "level"),
    "tactics": ("mind", "body", "mind_ranks", "level"),
    "craft": ("mind", "spirit", "mind_ranks", "level"),
    "momentum": ("spirit", "mind", "spirit_ranks", "level"),
    "resistance": ("spirit", "body", "spirit_ranks", "level"),
    "stamina_regen": ("regen",),
    "hp_regen": ("regen",),
}


def mechanics(content: Content, formulas: Formulas) -> set[str]:
    abilities, items = content.abilities.values(), content.items.values()
    awards = [award for group in content.groups.values() for award in group.awards]
    used = {name: any(getattr(ability, name) for ability in abilities) for name in ABILITY_MECHANICS}
    used |= {
        "fallen": any(ability.aim == "fallen" for ability in abilities),
        "sliders_teach": any(ability.mood or ability.temper for ability in abilities),
        "invisible": any(aura.invisible for aura in content.auras.values()),
        "extra_damage": any(aura.extra_damage for aura in content.auras.values()),
        "flat_footed": any(ailment.flat_footed for ailment in content.ailments.values()),
        "harm": any(ailment.harm is not None for ailment in content.ailments.values()),
        "weapon_ability": any(award.weapon_ability for award in awards),
        "complicated": any(item.expertise for item in items),
        "exotic": any(item.adaptation for item in items),
        "group_gear": any(item.group for item in items),
        "scripts": any(ability.script is not None for ability in abilities),
        "plans": _has_plans(content),
        "intents": _has_plans(content) and content.rulings.plans_ahead,
        "small_dice": _has_small_dice(content, formulas),
        "crafting": bool(content.recipes) and content.features.crafting,
        "levels": content.gives_levels(),
    }
    return {name for name, is_used in used.items() if is_used}


def _has_plans(content: Content) -> bool:
    return any(enemy.plan is not None for enemy in content.enemies.values())


def _has_small_dice(content: Content, formulas: Formulas) -> bool:
    """Whether any pool can be less than 2d6."""
    listed = [enemy.stats for enemy in content.enemies.values() if enemy.stats]
    counts = [content.rulings.plain_dice, int(formulas["base_dice"].bounds[0])]
    counts += [min(stats.attack_dice, stats.defence_dice) for stats in listed]
    sides = [content.rulings.large_die, *(min(stats.attack_die, stats.defence_die) for stats in listed)]
    return min(counts) < 2 or min(sides) < D6


def tables(content: Content, formulas: Formulas, scripts: BattleScripts) -> dict[str, object]:
    members = enumerate(content.ready_members)
    return {
        **_abilities(content, scripts),
        **_statuses(content),
        **_sheets(content, formulas),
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


def _basics(content: Content) -> list[str]:
    return [content.basics.attack, content.basics.recover, content.basics.wait]


def _abilities(content: Content, scripts: BattleScripts) -> dict[str, object]:
    # The rules take an ability as their _ENV, so every field is set here: a global must not show through.
    flags = (*Ability.model_fields, "attacks", "revives", "personal", "all_script")
    blank: dict[str, object] = dict.fromkeys(flags, Lua.FALSE)
    blank |= dict.fromkeys(("damage", "accuracy", "force", "restore", "troops"), 0) | {"cures": {}}
    blank = {name: value for name, value in blank.items() if name not in ("name", "about", "cost", "aim")}
    if not scripts.abilities:
        del blank["script"], blank["all_script"]
    if not content.rulings.plans_ahead:
        del blank["icon"]

    def row(name: str, ability: Ability) -> dict[str, object]:
        floored = [name for name, ailment in content.ailments.items() if ailment.flat_footed]
        cured = {"any": list(content.ailments), "flat_footed": floored, None: []}[ability.cures]
        fields = record(ability) | {
            "aim": None,
            "attacks": ability.aim == "foe",
            "revives": ability.aim == "fallen",
            "personal": ability.aim == "self",
            "mood": POSITIONS.get(ability.mood or ""),
            "temper": POSITIONS.get(ability.temper or ""),
            "cures": {Ref("ailments", name): True for name in cured},
        }
        if name in scripts.abilities:
            contested = ability.damage or ability.ailment or ability.strips
            fields |= {
                "script": steps(scripts.abilities[name]),
                "all_script": ability.aim == "foe" and not contested,
            }
        if content.rulings.plans_ahead:
            status = content.ailments.get(ability.ailment or "") or content.auras.get(ability.aura or "")
            fields["icon"] = status.icon if ability.icon is None and status else ability.icon
        changed = {name: value for name, value in fields.items() if value != blank.get(name)}
        return changed | {"like": blank | {"like": Lua.GLOBALS}}

    return {
        "abilities": Rows({name: row(name, ability) for name, ability in content.abilities.items()}),
        "basic_abilities": [*_basics(content), *content.basics.common],
    }


def _statuses(content: Content) -> dict[str, object]:
    """A status holds what it adds to each stat directly, and falls back on having no status."""
    zeros = dict.fromkeys(BATTLE_STATS, 0)
    none = {slot: Ref("no_statuses", name) for slot, name in NO_STATUS.items()}

    def rows(statuses: Mapping[str, Status], slot: str) -> Rows:
        return Rows(
            {
                name: {**record(row), **row.adds, "adds": None, "like": none[slot]}
                for name, row in statuses.items()
            }
        )

    return {
        "auras": rows(content.auras, "aura"),
        "ailments": rows(content.ailments, "ailment"),
        "no_statuses": Rows(
            {row: {"like": zeros, "slot": slot, "worth": 0, "none": row} for slot, row in none.items()}
        ),
        "no_aura": none["aura"],
        "no_ailment": none["ailment"],
        "opening_aura": content.opening_aura,
        "troop_adds": zeros | content.rulings.troop,
    }


def _blank_sheet(content: Content) -> dict[str, object]:
    return {
        "like": Lua.GLOBALS,
        **dict.fromkeys((*STATS, "leadership", "troops", *(f"{name}_ranks" for name in ATTRIBUTES)), 0),
        "attack_die": D6,
        "defence_die": D6,
        "defence_dice": content.rulings.plain_dice,
        "aura": Ref("no_statuses", NO_STATUS["aura"]),
        "ailment": Ref("no_statuses", NO_STATUS["ailment"]),
        "second_group": Lua.FALSE,
        "giant": Lua.FALSE,
        **({"plan": Lua.FALSE, "intent": Lua.FALSE, "phase": 0} if _has_plans(content) else {}),
        "hp_lost": 0 if content.features.lasting_harm else None,
    }


def _sheets(content: Content, formulas: Formulas) -> dict[str, object]:
    rulings = content.rulings
    larger = rulings.large_die - D6
    larger_dice = {"fight": {"attack_die": larger}, "dodge": {"defence_die": larger}}

    def positions(shifts: Mapping[Stat, int]) -> dict[int, object]:
        return {side: {stat: side * shift for stat, shift in shifts.items() if side} for side in (1, 0, -1)}

    def group_row(name: GroupId, group: Group) -> dict[str, object]:
        rules = {
            "key": next((key for key, groups in GROUPS_BY_ATTRIBUTE.items() if name in groups), None),
            "larger_dice": larger_dice.get(name, {}),
            "dodges": name == "dodge",
        }
        if not content.features.creator:
            return record(group) | rules | {"about": None}
        typical = typical_choices(name, content, formulas)
        return record(group) | rules | {"needs": content.terms[f"{name}_needs"], "typical": typical}

    return {
        "groups": Rows({name: group_row(name, group) for name, group in content.groups.items()}),
        "blank_sheet": _blank_sheet(content),
        "mood_adds": positions(rulings.upbeat),
        "temper_adds": positions(rulings.impulsive),
        "attribute_of": {bonus: key for key, bonuses in BONUSES_BY_ATTRIBUTE.items() for bonus in bonuses},
        "stat_inputs": {stat: STAT_INPUTS.get(stat, ()) for stat in STATS},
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
        known = dict.fromkeys(_basics(content), dice)
    known |= {name: dice for name in enemy.abilities if name not in known}
    return numbers | {"abilities": list(known), "base_dice": known}


def _enemies(content: Content, formulas: Formulas, scripts: BattleScripts) -> dict[str, object]:
    blank = _blank_sheet(content)
    numbers = {name: _enemy_numbers(enemy, content, formulas) for name, enemy in content.enemies.items()}

    def enemy_row(name: str, enemy: Enemy) -> dict[str, object]:
        changed = {stat: value for stat, value in numbers[name].items() if value != blank.get(stat)}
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

"""A bms game as its cart holds it: the content tables, the mechanics in use, and the save."""

from collections.abc import Mapping

from cartsmith.engine.content import Lua, Ref, Rows, record
from cartsmith.engine.save import Counts, Number, Row, Saved, records
from cartsmith.rules.bms import wording
from cartsmith.rules.bms.content import (
    ATTRIBUTES,
    BATTLE_STATS,
    BONUSES,
    PARTY_LEVELS,
    STATS,
    Ability,
    Content,
    Encounter,
    Enemy,
    Group,
    GroupId,
    Stat,
    Status,
)
from cartsmith.rules.bms.events import NO_STATUS
from cartsmith.rules.bms.hero import ATTRIBUTE_OF, KEY_ATTRIBUTE, SLIDER, Formulas, make_hero
from cartsmith.rules.bms.sheet import PLAIN_DIE, basic_abilities, enemy_sheet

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
        "small_dice": _has_small_dice(content, formulas),
        "crafting": bool(content.recipes),
        "levels": content.gives_levels(),
    }
    return {name for name, is_used in used.items() if is_used}


def _has_small_dice(content: Content, formulas: Formulas) -> bool:
    """Whether any pool can be less than 2d6."""
    listed = [enemy.stats for enemy in content.enemies.values() if enemy.stats]
    counts = [content.rulings.plain_dice, int(formulas["base_dice"].bounds[0])]
    counts += [min(stats.attack_dice, stats.defence_dice) for stats in listed]
    sides = [content.rulings.large_die, *(min(stats.attack_die, stats.defence_die) for stats in listed)]
    return min(counts) < 2 or min(sides) < PLAIN_DIE


def tables(content: Content, formulas: Formulas) -> dict[str, object]:
    ready_made = next(iter(content.parties.values())).members
    return {
        **content.campaign_tables(),
        **wording.tables(content),
        **_abilities(content),
        **_statuses(content),
        **_sheets(content),
        **_enemies(content, formulas),
        "items": Rows(content.items),
        "recipes": _recipes(content),
        "ready_party": [
            make_hero(member, level, content) for member, level in zip(ready_made, PARTY_LEVELS, strict=True)
        ],
        "hero_names": [member.name for member in ready_made],
    }


def _abilities(content: Content) -> dict[str, object]:
    # The rules take an ability as their _ENV, so every field is set here: a global must not show through.
    flags = (*Ability.model_fields, "attacks", "revives", "personal")
    blank: dict[str, object] = dict.fromkeys(flags, Lua.FALSE)
    blank |= dict.fromkeys(("damage", "accuracy", "force", "restore", "troops"), 0) | {"cures": {}}
    blank = {name: value for name, value in blank.items() if name not in ("name", "about", "cost", "aim")}

    def row(ability: Ability) -> dict[str, object]:
        cured = [name for name in content.ailments if ability.ends(content.ailments[name])]
        fields = record(ability) | {
            "aim": None,
            "attacks": ability.aim == "foe",
            "revives": ability.aim == "fallen",
            "personal": ability.aim == "self",
            "mood": SLIDER.get(ability.mood or ""),
            "temper": SLIDER.get(ability.temper or ""),
            "cures": {Ref("ailments", name): True for name in cured},
        }
        changed = {name: value for name, value in fields.items() if value != blank.get(name)}
        return changed | {"like": blank | {"like": Lua.GLOBALS}}

    return {
        "abilities": Rows({name: row(ability) for name, ability in content.abilities.items()}),
        "basic_abilities": [*basic_abilities(content), *content.basics.common],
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
        "attack_die": PLAIN_DIE,
        "defence_die": PLAIN_DIE,
        "defence_dice": content.rulings.plain_dice,
        "aura": Ref("no_statuses", NO_STATUS["aura"]),
        "ailment": Ref("no_statuses", NO_STATUS["ailment"]),
        "second_group": Lua.FALSE,
        "giant": Lua.FALSE,
    }


def _sheets(content: Content) -> dict[str, object]:
    rulings = content.rulings
    larger = rulings.large_die - PLAIN_DIE
    larger_dice = {"fight": {"attack_die": larger}, "dodge": {"defence_die": larger}}

    def positions(shifts: Mapping[Stat, int]) -> dict[int, object]:
        return {side: {stat: side * shift for stat, shift in shifts.items() if side} for side in (1, 0, -1)}

    def group_row(name: GroupId, group: Group) -> dict[str, object]:
        rules = {
            "key": KEY_ATTRIBUTE.get(name),
            "larger_dice": larger_dice.get(name, {}),
            "dodges": name == "dodge",
        }
        return record(group) | rules | {"needs": wording.GROUP_NEEDS[name]}

    return {
        "groups": Rows({name: group_row(name, group) for name, group in content.groups.items()}),
        "blank_sheet": _blank_sheet(content),
        "mood_adds": positions(rulings.upbeat),
        "temper_adds": positions(rulings.impulsive),
        "attribute_of": ATTRIBUTE_OF,
        "stat_inputs": {stat: STAT_INPUTS.get(stat, ()) for stat in STATS},
    }


def _enemies(content: Content, formulas: Formulas) -> dict[str, object]:
    blank = _blank_sheet(content)

    def enemy_row(enemy: Enemy) -> dict[str, object]:
        sheet = record(enemy_sheet(enemy, content, formulas))
        changed = {name: value for name, value in sheet.items() if value != blank.get(name)}
        return changed | {"sprite": enemy.sprite, "giant": enemy.giant, "like": blank}

    def foe(name: str, strength: int) -> object:
        if strength == 100:
            return Ref("enemies", name)
        sheet = enemy_sheet(content.enemies[name], content, formulas, strength)
        return {"like": Ref("enemies", name), "max_hp": sheet.max_hp}

    def encounter_row(encounter: Encounter) -> dict[str, object]:
        return record(encounter) | {"enemies": [foe(name, encounter.strength) for name in encounter.enemies]}

    return {
        "enemies": Rows({name: enemy_row(enemy) for name, enemy in content.enemies.items()}),
        "encounters": Rows({name: encounter_row(row) for name, row in content.encounters.items()}),
    }


def _recipes(content: Content) -> Rows:
    ids = {name: number for number, name in enumerate(content.items, 1)}
    return Rows(
        {
            name: record(recipe) | {"needs": {ids[item]: count for item, count in recipe.needs.items()}}
            for name, recipe in content.recipes.items()
        }
    )


def saved(content: Content) -> list[Saved]:
    numbers = ("level", "levels_gained", *ATTRIBUTES, "first_level", "second_level", *BONUSES)
    hero: list[Saved] = [
        Number("mood", 2),
        Number("temper", 2),
        *(Number(name) for name in numbers),
        Row("first_group", "groups"),
        Row("second_group", "groups"),
        *(
            Row(slot, "items", among=[name for name, item in content.items.items() if item.kind == slot])
            for slot in ("weapon", "armour")
        ),
    ]
    plentiful = max(map(content.most_held, content.items)) > 255
    return [records("party", len(PARTY_LEVELS), hero), Counts("stock", "items", 2 if plentiful else 1)]

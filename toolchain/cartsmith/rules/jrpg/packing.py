"""A jrpg game as its cart holds it: the content tables and the save.

What the reference also works out is worked out afresh here and in packing_skills.py, so that `check` sees a
slip in either.
"""

from cartsmith.engine.content import Box, Ref, Rows, Text
from cartsmith.engine.packing import encounter_row, item_rows
from cartsmith.engine.save import ByRow, Number, Row, Saved
from cartsmith.formula import Formula, Kind
from cartsmith.rules.jrpg import packing_skills
from cartsmith.rules.jrpg.content import Character, Encounter, Enemy, Item
from cartsmith.rules.jrpg.content_skills import Rank
from cartsmith.rules.jrpg.in_cart import Record, variation_in_cart, wide
from cartsmith.rules.jrpg.mechanics import has_loot_list, is_lopsided
from cartsmith.rules.jrpg.packing_skills import ranks_of, variations
from cartsmith.rules.jrpg.rulebook import Rulebook
from cartsmith.rules.jrpg.stats import (
    ATTRIBUTES,
    FOR_MANUAL_GROWTH,
    MOST_HP,
    SLOTS,
    STATS,
    TOP_ATTRIBUTE,
    TOP_LEVEL,
    TOP_STAT,
    Growth,
)
from cartsmith.script import steps

POINTS_IN_EACH = 10
STATS_BY_ATTRIBUTE = {
    "pow": ("attack",),
    "con": ("defence",),
    "skl": ("special",),
    "mnd": ("resistance", "evasion"),
    "dex": ("dex",),
    "agi": ("agi",),
}


def tables(book: Rulebook) -> dict[str, object]:
    content = book.content
    return {
        **packing_skills.tables(book),
        "items": item_rows(content, {name: _item(name, item, book) for name, item in content.items.items()}),
        "growths": Rows({name: _growth(name, book) for name in content.growths}),
        "characters": Rows({name: _character(name, book) for name in content.characters}),
        "enemies": Rows({name: _enemy(name, book) for name in content.enemies}),
        "encounters": Rows({name: _encounter(row, book) for name, row in content.encounters.items()}),
        "attributes": ATTRIBUTES,
        "caps": dict.fromkeys(STATS, TOP_STAT) | dict.fromkeys(("dex", "agi"), TOP_ATTRIBUTE),
        "effects": {},
        "variation": variation_in_cart(book.rulings.variation),
        "initiative": variation_in_cart(book.rulings.initiative),
    }


def _item(name: str, item: Item, book: Rulebook) -> Record:
    row: Record = {"name": item.name, "price": item.price}
    if item.slot:
        return row | {"about": item.about, "slot": item.slot, "adds": item.adds, "sets": variations(item)}
    row["about"] = item.about or None
    if item.ability:
        skill = book.content.skills[item.ability]
        power = skill.aim == "ally" and ranks_of(skill)[item.rank - 1].power
        heals = power and int(book.formulas["skill_damage"](item.special, power, 1, 0))
        row |= {"ability": Ref("moves", f"{name}:supply"), "heals": heals or None}
    return row


def _growth(name: Growth, book: Rulebook) -> Record:
    terms = book.content.terms
    if name == "automatic":
        return {"name": terms[name], "step": -1, "automatic": True, "about": terms["automatic_about"]}
    first, second = map(book.formulas["attribute_points"], (1, 2))
    about = terms["manual_about"].replace("{1}", str(first - POINTS_IN_EACH * len(ATTRIBUTES)))
    about = about.replace("{2}", str(second - first - len(ATTRIBUTES)))
    return {"name": terms[name], "step": 1, "about": Text(about, Box(15, 6))}


def _character(name: str, book: Rulebook) -> Record:
    character = book.content.characters[name]
    return {
        **{key: getattr(character, key) for key in ("name", "about", "sprite", "veteran", "trees")},
        "skills": [Ref("skills", skill) for skill in book.skills_of(name)],
        "nature": [
            (key, 100 * character.bases[key], round(100 * character.rates[key])) for key in ATTRIBUTES
        ],
        "lopsided": is_lopsided(character),
        "curve": _curve(character),
        "recruits": [_recruit(name, growth, book) for growth in book.content.growths],
    }


def _curve(character: Character) -> list[object]:
    if not (character.xp_exponent or character.xp_factor):
        return []
    source = f"round(level**{character.xp_exponent or 3.5} * {character.xp_factor or 1.0})"
    total = Formula("curve", source, {"level": (1, TOP_LEVEL)}, result=Kind.WIDE)
    return [wide(total(level) - (level in (1, TOP_LEVEL))) for level in range(1, TOP_LEVEL + 1)]


def _recruit(name: str, growth: Growth, book: Rulebook) -> Record:
    content = book.content
    character, scores = content.characters[name], dict.fromkeys(ATTRIBUTES, POINTS_IN_EACH)
    if growth == "automatic":
        owed = {key: round(100 * (character.bases[key] + character.rates[key])) for key in ATTRIBUTES}
        scores = dict.fromkeys(ATTRIBUTES, 0)
        for _ in range(book.formulas["attribute_points"](1)):
            scores[max(ATTRIBUTES, key=lambda key: owed[key] - 100 * scores[key])] += 1
    hero: Record = {"character": Ref("characters", name), "growth": Ref("growths", growth)}
    hero |= {"level": 1, "xp": 0, "sp": 0, **{str(key): score for key, score in scores.items()}}
    hero |= {str(content.items[item].slot): item for item in character.gear}
    hero |= dict.fromkeys(sorted(book.slots.values()), 0)
    for skill in book.skills_of(name):
        hero[book.slots[skill]] = int(not (content.skills[skill].needs or content.skills[skill].ranks[0].sp))
    return hero


def _enemy(name: str, book: Rulebook, strength: int = 100) -> Record:
    content, formulas, enemy = book.content, book.formulas, book.content.enemies[name]
    scores = dict.fromkeys(STATS_BY_ATTRIBUTE, formulas["attribute_points"](enemy.level) // 6)
    scores |= {str(key): score for key, score in enemy.attributes.items()}
    stats = {stat: scores[key] for key, fed in STATS_BY_ATTRIBUTE.items() for stat in fed}
    known = {content.attack: 1} | enemy.skills
    passive = [skill for skill in known if content.skills[skill].aim == "passive"]
    row: Record = {"name": enemy.name, "level": enemy.level, "pow": scores["pow"]}
    sources: list[Rank | Enemy] = [ranks_of(content.skills[skill])[known[skill] - 1] for skill in passive]
    for source in *sources, enemy:
        row |= {key: value for key, value in variations(source).items() if value}
        for stat, amount in source.adds.items():
            stats[stat] += amount
    max_hp = (enemy.max_hp or formulas["max_hp"](scores["con"], enemy.level)) * strength // 100
    return row | {
        "max_hp": min(max(max_hp, 1), MOST_HP),
        "max_tp": formulas["max_tp"](scores["skl"], enemy.level),
        "multiplier": book.rulings.boss_multiplier if enemy.boss else 1,
        **stats,
        "moves": [Ref("moves", f"{skill}:{rank}") for skill, rank in known.items() if skill not in passive],
        "sprite": enemy.sprite,
        "boss": enemy.boss,
        "plan": steps(book.plans[name]) if name in book.plans else None,
    }


def _encounter(encounter: Encounter, book: Rulebook) -> dict[str, object]:
    row = encounter_row(book.content, encounter)
    if has_loot_list(book.content):
        row["loot"] = [item for item, count in encounter.loot.items() for _ in range(count)]
    return row | {
        "enemies": [
            name if encounter.strength == 100 else _enemy(name, book, encounter.strength)
            for name in encounter.enemies
        ],
        "story_xp": wide(encounter.story_xp),
        "story_sp": wide(encounter.story_sp),
    }


def _saved_ranks(character: str, book: Rulebook) -> list[Number]:
    """A number for every slot. The first is the plain attack's, whichever skill that is."""
    skills = {book.slots[name]: name for name in book.skills_of(character)[1:]}
    return [
        Number(slot, name=f"skills.{skills[slot]}", most=len(book.ranks[skills[slot]]))
        if slot in skills
        else Number(slot)
        for slot in range(1, max(book.slots.values()) + 1)
    ]


def hero_saved(book: Rulebook) -> list[Saved]:
    items = book.content.items.items()
    return [
        Row("character", "characters"),
        Row("growth", "growths", way_out=FOR_MANUAL_GROWTH),
        Number("xp", 4),
        Number("sp", 4),
        *(Number(name) for name in ("level", *ATTRIBUTES)),
        *(
            Row(slot, "items", among=[name for name, item in items if item.slot == slot], optional=True)
            for slot in SLOTS
        ),
        ByRow(
            "character", "characters", {name: _saved_ranks(name, book) for name in book.content.characters}
        ),
    ]

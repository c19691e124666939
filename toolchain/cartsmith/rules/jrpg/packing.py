"""A jrpg game as its cart holds it: the content tables, the mechanics in use, and the save."""

from collections.abc import Mapping
from fractions import Fraction
from typing import get_args

from cartsmith.engine.content import Box, Lua, Ref, Rows, Text, record
from cartsmith.engine.save import ByRow, Counts, Number, Row, Saved, records
from cartsmith.rules.jrpg.battle import most_strength, scales_turns
from cartsmith.rules.jrpg.book import Book, Move
from cartsmith.rules.jrpg.camp import Camp
from cartsmith.rules.jrpg.content import (
    ATTRIBUTES,
    SLOTS,
    STATS,
    TOP_LEVEL,
    Encounter,
    Growth,
    Item,
    Keep,
    Rank,
    Status,
    Variation,
)
from cartsmith.rules.jrpg.fighter import slot_of
from cartsmith.rules.jrpg.hero import MANUAL_START, MOST_AT_FIRST_LEVEL, Hero, natural, new_hero
from cartsmith.rules.jrpg.sheet import CAPS, Sheet, enemy_sheet

Record = dict[str | int, object]

# The rules take a skill or a move as their _ENV, so a field that is absent must still hide any global.
SKILL_DEFAULTS: Mapping[str, object] = {
    "like": Lua.GLOBALS,
    **dict.fromkeys(("aim", "weapon", "power", "everyone", "own_variation"), Lua.FALSE),
    **dict.fromkeys(("cures", "status", "effect"), Lua.FALSE),
    **dict.fromkeys(("tp", "sp", "needs_rank"), 0),
    "needs_slot": 1,
    "adds": {},
    "sets": {},
}


def _about(words: str) -> Text:
    return Text(words, Box(15, 6))


def _growth(name: Growth, book: Book) -> Record:
    if name == "automatic":
        about = "Attributes grow at this character's own rates."
        return {"name": name, "step": -1, "automatic": True, "about": _about(about)}
    first, second = map(book.formulas["attribute_points"], (1, 2))
    about = (
        f"{MANUAL_START} in each and {first - MANUAL_START * len(ATTRIBUTES)} to place. "
        f"A level adds 1 to each and {second - first - len(ATTRIBUTES)} to place."
    )
    return {"name": name, "step": 1, "about": _about(about)}


ATTRIBUTE_ABOUTS = (
    "Power: attack, and the damage of criticals.",
    "Constitution: HP and defence.",
    "Skill: TP and special power.",
    "Mind: special resistance and evasion.",
    "Dexterity: hits and criticals.",
    "Agility: turn order and dodging.",
)


def wide(number: int) -> Fraction:
    return Fraction(number, 65536)


def party_size(book: Book) -> int:
    return len(next(iter(book.content.parties.values())).members)


def growths(book: Book) -> list[Growth]:
    return ["automatic", "manual"] if book.rulings.manual_growth else ["automatic"]


def mechanics(book: Book) -> set[str]:
    content, rulings = book.content, book.rulings
    moves = [move for ranks in book.ranks.values() for move in ranks]
    active = [move.rank for move in moves if move.skill.aim != "passive"]
    lasting: list[Rank | Item] = [move.rank for move in moves if move.skill.aim == "passive"]
    lasting += content.items.values()
    statuses = [content.statuses[rank.status] for rank in active if rank.status]
    used = {
        "manual": rulings.manual_growth,
        "curves": any(book.own_curve(name) for name in content.characters),
        "veterans": any(character.veteran for character in content.characters.values()),
        "needs": any(skill.needs for skill in content.skills.values()),
        "story": any(row.story_xp or row.story_sp for row in content.encounters.values()),
        "gear": bool(content.items),
        "adds": any(source.adds for source in lasting),
        "sets": any(source.variation or source.initiative for source in lasting),
        "rerolls": book.rerolls,
        "move_variation": any(rank.variation for rank in active),
        "everyone": any(rank.everyone for rank in active),
        "cures": any(rank.cures for rank in active),
        "effect": any(rank.effect for rank in active),
        "status": bool(statuses),
        "ailment": any(status.kind == "ailment" for status in statuses),
        "hp_status": any(status.affects == "hp" for status in statuses),
        "stun": any(status.affects == "turn" for status in statuses),
        "stat_status": any(status.affects in STATS for status in statuses),
    }
    return {name for name, is_used in used.items() if is_used}


def variation_in_cart(variation: Variation | None) -> list[int] | None:
    if variation is None:
        return None
    keep = get_args(Keep).index(variation.keep) + 1
    return [99 - variation.spread, 2 * variation.spread + 1, variation.rolls, keep]


def _variations(source: Rank | Item | Sheet) -> Record:
    return {
        "variation": variation_in_cart(source.variation),
        "initiative": variation_in_cart(source.initiative),
    }


def hero_in_cart(hero: Hero, book: Book) -> Record:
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
        **_variations(sheet),
        "moves": [Ref("moves", move.id) for move in sheet.moves],
    }


def _skill(name: str, book: Book) -> Record:
    skill = book.content.skills[name]
    row: Record = {
        "like": SKILL_DEFAULTS,
        "name": skill.name,
        "about": skill.about,
        "colour": skill.colour,
        "weapon": skill.weapon,
        "aim": skill.aim != "passive" and skill.aim,
        "sign": -1 if skill.aim == "foe" else 1,
    }
    if name in book.slots:
        row |= {"slot": book.slots[name], "ranks": [Ref("moves", move.id) for move in book.ranks[name]]}
        if skill.needs:
            needs = Ref("skills", skill.needs)
            row |= {"needs": needs, "needs_slot": book.slots[needs], "needs_rank": skill.needs_rank}
    return row


def _move(skill: str, move: Move) -> Record:
    rank = move.rank
    row: Record = {"like": Ref("skills", skill), "sp": wide(rank.sp) or None, "adds": rank.adds or None}
    if move.skill.aim == "passive":
        return row | {"sets": _variations(rank) if rank.variation or rank.initiative else None}
    return row | {
        "tp": rank.tp or None,
        "power": rank.power,
        "everyone": rank.everyone,
        "cures": rank.cures,
        "effect": rank.effect,
        "own_variation": variation_in_cart(rank.variation),
        "status": rank.status and {"like": rank.status, "amount": rank.amount, "turns": rank.turns},
    }


def _status(status: Status, book: Book) -> Record:
    return {
        "like": Lua.GLOBALS,
        **{name: getattr(status, name) for name in ("name", "icon", "affects", "worth")},
        "slot": slot_of(status),
        "sign": -1 if status.kind == "ailment" else 1,
        "scales": "turns" if scales_turns(status) else "amount",
        "most": wide(most_strength(status, book)),
    }


def _item(item: Item) -> Record:
    return record(item) | {"variation": None, "initiative": None, "sets": _variations(item)}


def _character(name: str, book: Book) -> Record:
    character, curve = book.content.characters[name], book.own_curve(name)
    return {
        **{key: getattr(character, key) for key in ("name", "about", "sprite", "veteran", "trees")},
        "skills": [Ref("skills", skill) for skill in book.skills_of(name)],
        "nature": [
            {
                "like": Lua.GLOBALS,
                "name": attribute,
                "base": natural(character, attribute, 0),
                "rate": natural(character, attribute, 1) - natural(character, attribute, 0),
            }
            for attribute in ATTRIBUTES
        ],
        "lopsided": is_lopsided(name, book),
        "curve": [wide(curve(level)) for level in range(1, TOP_LEVEL + 1)] if curve else [],
        "recruits": [hero_in_cart(new_hero(name, growth, book), book) for growth in growths(book)],
    }


def is_lopsided(name: str, book: Book) -> bool:
    """Whether automatic growth gives them more at level 1 than manual growth allows."""
    character = book.content.characters[name]
    return any(natural(character, attribute, 1) > 100 * MOST_AT_FIRST_LEVEL for attribute in ATTRIBUTES)


def _enemy(name: str, book: Book, strength: int = 100) -> Record:
    enemy = book.content.enemies[name]
    return sheet_in_cart(enemy_sheet(name, book, strength)) | {"sprite": enemy.sprite, "boss": enemy.boss}


def _encounter(encounter: Encounter, book: Book) -> Record:
    return record(encounter) | {
        "enemies": [
            name if encounter.strength == 100 else _enemy(name, book, encounter.strength)
            for name in encounter.enemies
        ],
        "story_xp": wide(encounter.story_xp),
        "story_sp": wide(encounter.story_sp),
    }


def tables(book: Book) -> dict[str, object]:
    content = book.content
    ready_made = Camp(next(iter(content.parties.values())).members, book).party
    return content.campaign_tables() | {
        "skills": Rows({name: _skill(name, book) for name in content.skills}),
        "moves": Rows({move.id: _move(name, move) for name, ranks in book.ranks.items() for move in ranks}),
        "trees": Rows(content.trees),
        "statuses": Rows({name: _status(status, book) for name, status in content.statuses.items()}),
        "items": Rows({name: _item(item) for name, item in content.items.items()}),
        "growths": Rows({name: _growth(name, book) for name in growths(book)}),
        "characters": Rows({name: _character(name, book) for name in content.characters}),
        "enemies": Rows({name: _enemy(name, book) for name in content.enemies}),
        "encounters": Rows({name: _encounter(row, book) for name, row in content.encounters.items()}),
        "attributes": ATTRIBUTES,
        "attribute_abouts": [_about(words) for words in ATTRIBUTE_ABOUTS]
        if "manual" in growths(book)
        else None,
        "stat_names": STATS,
        "stat_labels": ["attack", "defence", "special", "resist", "evasion"],
        "caps": CAPS,
        "effects": {},
        "ready_party": [hero_in_cart(hero, book) for hero in ready_made],
        "variation": variation_in_cart(book.rulings.variation),
        "initiative": variation_in_cart(book.rulings.initiative),
    }


def _saved_ranks(character: str, book: Book) -> list[Number]:
    """A number for every slot. The first is the plain attack's, whichever skill that is."""
    skills = {book.slots[name]: name for name in book.skills_of(character)[1:]}
    return [
        Number(slot, name=f"skills.{skills[slot]}", most=len(book.ranks[skills[slot]]))
        if slot in skills
        else Number(slot)
        for slot in range(1, max(book.slots.values()) + 1)
    ]


def saved(book: Book) -> list[Saved]:
    items = book.content.items.items()
    hero: list[Saved] = [
        Row("character", "characters"),
        Row("growth", "growths"),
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
    return [records("party", party_size(book), hero), Counts("stock", "items")]

"""A duel game as its cart holds it: the content tables, the mechanics in use, and the save."""

from collections.abc import Mapping

from cartsmith.engine.content import Ref, Rows, record
from cartsmith.engine.save import Number, Record, Saved
from cartsmith.engine.save import Row as SavedRow
from cartsmith.rules.duel import armour, wording
from cartsmith.rules.duel.act_rows import Row, act_row, need
from cartsmith.rules.duel.acts import is_light
from cartsmith.rules.duel.battle import ACTIONS, STARTING_SPACES
from cartsmith.rules.duel.book import Book
from cartsmith.rules.duel.combatant import FIRST_SHARE, FULL_SHARE
from cartsmith.rules.duel.content import Encounter
from cartsmith.rules.duel.hero import Condition, Hero, blank_hero, make_hero
from cartsmith.rules.duel.sheet import armour_adds, fighter_sheet, weapon_adds
from cartsmith.rules.duel.terms import BLOWS, SPACES, STATS
from cartsmith.rules.duel.traits import task_kinds, task_stat

IN_A_FIGHT = (
    "edge", "dodge", "block", "reactions", "waits", "tokens", "calm", "prone", "dropped", "stunned", "held",
    "ready", "answering", "reacting", "fooled", "actions",
)  # fmt: skip
CREATION = {
    "class_picks": "class",
    "attribute_points": "attributes",
    "concept_picks": "high concept",
    "trouble_picks": "trouble",
    "stunt_picks": "stunts",
}
WIDE_FIELDS = ("wear", "coins", "event_points", "class_points", "normal_points")


def mechanics(book: Book) -> set[str]:
    content, acts = book.content, book.acts.values()
    kinds, encounters = task_kinds(content), content.encounters.values()
    used = {
        "fumbles": book.rulings.fumbles and any(act.attack and act.attack.fires for act in acts),
        "guns": any(weapon.gun for weapon in content.weapons.values()),
        "heals": any(act.heals for act in acts),
        "effect": any(act.own_effect for act in acts),
        "proficiency": any(_eases(name, book) for name in content.armours),
        "circumstances": any(trait.when for trait in book.traits.values()),
        "tasks": kinds,
        "travel": "travel" in kinds,
        "allies": any(encounter.ally for encounter in encounters),
    }
    return {name for name, is_used in used.items() if is_used}


def _key(trait: str, book: Book) -> int:
    """Where a hero keeps its rank."""
    return list(book.traits).index(trait) + 1


def _acts(names: list[str]) -> list[Ref]:
    return [Ref("acts", name) for name in names]


def _nonzero(adds: Mapping[str, int]) -> dict[str, int]:
    return {stat: amount for stat, amount in adds.items() if amount}


def hero_row(hero: Hero, book: Book) -> dict[str | int, object]:
    classes = book.content.classes
    row: dict[str | int, object] = {number: hero.rank(name) for number, name in enumerate(book.traits, 1)}
    named = {
        **{str(purse): amount for purse, amount in hero.purses.items()},
        **vars(hero.condition),
        "event_points": hero.event_points,
        "burnt": hero.burnt,
        "sprite": sum(calling.sprite * hero.rank(f"class.{name}") for name, calling in classes.items()),
        "weapon": Ref("weapons", hero.weapon),
        "armour": Ref("armours", hero.armour),
    }
    row.update(named.items())
    return row


def _trait_row(name: str, book: Book) -> Row:
    trait, key = book.traits[name], _key(name, book)
    needs = [
        need(_key(other, book), rank, why=None if other.startswith("class.") else f"needs {other} {rank}")
        for other, rank in trait.needs.items()
    ]
    needs.append(need(key, 0, trait.highest - 1, "no higher rank" if trait.highest > 1 else "you have it"))
    costs: dict[str | int, int] = {
        _key(other, book): rank for other, rank in {name: 1, **trait.grants}.items()
    }
    row: Row = {"name": trait.name, "about": trait.about, "adds": trait.adds, "when": trait.when}
    if trait.purse:
        needs.append(need(trait.purse, trait.price, why="you cannot afford it"))
        costs[trait.purse] = -trait.price
        row["terms"] = "" if trait.purse in CREATION else f"\n\n\f9costs {trait.price}"
    if trait.purse == "class_picks":
        calling = book.content.classes[name.removeprefix("class.")]
        costs["sprite"] = calling.sprite
        row["gear"] = {"weapon": Ref("weapons", calling.weapon), "armour": Ref("armours", calling.armour)}
    return row | {
        "purse": trait.purse,
        "needs": needs,
        "costs": costs,
        "acts": _acts(list(trait.acts)) or None,
    }


def _weapon_row(name: str, book: Book) -> Row:
    weapon = book.content.weapons[name]
    reach = weapon.reach if weapon.nearest == weapon.reach else f"{weapon.nearest}-{weapon.reach}"
    facts = f"{'light ' * is_light(weapon)}{weapon.blow}\nforce {weapon.force} at {reach}"
    return {
        **{key: getattr(weapon, key) for key in ("name", "sprite", "gun", "price")},
        "about": weapon.about,
        "facts": facts,
        "adds": _nonzero(weapon_adds(name, book)),
        "acts": _acts(book.opening_acts[name]),
        "attack": Ref("acts", f"weapon.{name}.attack"),
    }


def _eases(name: str, book: Book) -> list[Row]:
    """What each rank of proficiency gives back, which is nothing where a penalty is already 0."""
    weight = armour.WEIGHT_OF[book.content.armours[name].kind]
    found: list[Row] = []
    for rank in armour.PROFICIENCIES[weight].eases if weight in armour.PROFICIENCIES else ():
        before, after = armour_adds(name, rank - 1, book), armour_adds(name, rank, book)
        if adds := _nonzero({stat: after[stat] - before[stat] for stat in after}):
            found.append({"needs": [need(_key(weight, book), rank)], "adds": adds})
    return found


def _armour_row(name: str, book: Book) -> Row:
    suit, rulings = book.content.armours[name], book.rulings
    weight = armour.WEIGHT_OF[suit.kind]
    rank = armour.PROFICIENCIES[weight].to_wear if weight in armour.PROFICIENCIES else 0
    protects = {
        f"light_{blow}" if light else str(blow): armour.protection(suit, blow, light, rulings)
        for blow in BLOWS
        for light in (False, True)
    }
    dexterity, movement, vitality = armour.numbers(suit)
    facts = f"{weight} vit+{vitality}\ndex{dexterity:+} move{movement:+}"
    return {
        "name": suit.name,
        "price": suit.price,
        "about": suit.about,
        "facts": facts,
        "adds": _nonzero(armour_adds(name, 0, book)),
        "eases": _eases(name, book) or None,
        "needs": [need(_key(weight, book), rank, why=f"needs {weight} kit {rank}")] if rank else None,
        "protects": _nonzero(protects),
        "durability": armour.durability(suit, rulings),
        "repair": armour.repair_price(suit, rulings),
    }


def _fighter_row(name: str, book: Book, strength: int = 100) -> Row:
    fighter = book.content.fighters[name]
    return fighter_sheet(name, book, strength).in_cart() | {"name": fighter.name, "sprite": fighter.sprite}


def _encounter_row(encounter: Encounter, book: Book) -> Row:
    row = record(encounter) | {
        "enemies": [_fighter_row(name, book, encounter.strength) for name in encounter.enemies],
        "ally": encounter.ally and _fighter_row(encounter.ally, book),
    }
    if task := encounter.task:

        def result(page: str, aspect: str | None, adds: Mapping[str, int], ambushers: int | None) -> Row:
            earned = aspect and Ref("traits", f"aspect.{aspect}")
            return {"page": page, "aspect": earned, "adds": _nonzero(adds), "ambushers": ambushers}

        row["task"] = {
            **{key: getattr(task, key) for key in ("kind", "attribute", "difficulty")},
            "bonus": task_stat(task.kind),
            "success": result(task.success, task.aspect, {"coins": task.coins}, 1),
            "failure": result(task.failure, task.scar, {"injuries": task.harm}, 2 if task.ambushed else None),
        }
    return row


def tables(book: Book) -> dict[str, object]:
    content, rulings = book.content, book.rulings
    bonuses = [task_stat(kind) for kind in sorted({*task_kinds(content), "stealth"})]
    blank = dict.fromkeys((*STATS, *bonuses, "horse", *vars(Condition()), *IN_A_FIGHT), 0)
    return content.campaign_tables() | {
        "acts": Rows({name: act_row(act) for name, act in book.acts.items()}),
        "traits": Rows({name: _trait_row(name, book) for name in book.traits}),
        "weapons": Rows({name: _weapon_row(name, book) for name in content.weapons}),
        "armours": Rows({name: _armour_row(name, book) for name in content.armours}),
        "encounters": Rows({name: _encounter_row(row, book) for name, row in content.encounters.items()}),
        "heroes": [
            {"name": ready.name, "about": ready.about, "hero": hero_row(make_hero(ready, book)[0], book)}
            for ready in content.heroes.values()
        ],
        "lessons": wording.lessons(book),
        "fate_note": wording.fate_note(book),
        "blank_hero": hero_row(blank_hero(next(iter(content.classes)), book), book),
        "creation": list(CREATION.items()),
        "blank_sheet": blank | {"share": FIRST_SHARE},
        "everyone": {"adds": {"weight": rulings.body_weight}, "acts": _acts(book.closing_acts)},
        "grapple_act": Ref("acts", "grapple"),
        "burn_fate": {
            "name": "burn fate",
            "needs": [need("fate", 1, why="no fate is left")],
            "costs": {"fate": -1, "burnt": 1, "stunt_picks": 1},
        },
        "per_event_point": {"event_points": 1, "class_points": 1, "normal_points": 1},
        "lasting": list(vars(Condition())),
        "fatigue_clocks": ["weary", "spent"],
        "spaces": list(range(1, SPACES + 1)),
        "starting_spaces": STARTING_SPACES,
        "ambushed": {"speed": -99, "share": rulings.off_guard_share - FIRST_SHARE},
        "turn_start": {"actions": ACTIONS, "moves": 1, "share": FULL_SHARE}
        | dict.fromkeys(("reactions", "edge", "ready", "moved", "fired"), 0),
        "guard_down": dict.fromkeys(("answering", "reacting", "fooled", "dodge", "block"), 0),
        "fumble_fall": {"tokens": 0, "dropped": 1, "prone": 1, "stunned": 1},
    }


def _saved_rank(key: int, name: str, book: Book) -> Number:
    kind, _, row = name.partition(".")
    tables = {"class": "classes", "aspect": "aspects", "stunt": "stunts", "skill": "skills"}
    most = book.traits[name].highest if kind == "skill" else None
    return Number(key, name=f"{tables[kind]}.{row}" if row else name, most=most, needed=kind == "class")


def saved(book: Book) -> list[Saved]:
    hero = hero_row(blank_hero(next(iter(book.content.classes)), book), book)
    fields: list[Saved] = [_saved_rank(key, name, book) for key, name in enumerate(book.traits, 1)]
    fields += [
        SavedRow(key, value.table) if isinstance(value, Ref) else Number(key, 2 if key in WIDE_FIELDS else 1)
        for key, value in hero.items()
        if isinstance(key, str)
    ]
    return [Record("hero", fields)]

"""A duel game as its cart holds it: the content tables and the save."""

from collections.abc import Mapping

from cartsmith.engine import packing, save
from cartsmith.engine.content import Ref, Rows
from cartsmith.rules.duel.content import Encounter, Task
from cartsmith.rules.duel.hero import make_hero
from cartsmith.rules.duel.in_cart import Row, hero_row, need, nonzero
from cartsmith.rules.duel.packing_acts import ActRows, closing_acts
from cartsmith.rules.duel.packing_gear import armour_row, weapon_row
from cartsmith.rules.duel.packing_people import fighter_row, trait_row
from cartsmith.rules.duel.rulebook import Rulebook
from cartsmith.rules.duel.sheet import supply_key
from cartsmith.rules.duel.stats import ATTRIBUTES, STATS
from cartsmith.rules.duel.traits import task_stat

LASTING = ("injuries", "weary", "spent", "wear", "fate")
IN_A_FIGHT = (
    "edge", "dodge", "block", "reactions", "waits", "tokens", "calm", "prone", "dropped", "stunned", "held",
    "ready", "answering", "reacting", "fooled", "actions",
)  # fmt: skip
WIDE_FIELDS = ("wear", "coins", "event_points", "class_points", "normal_points")


def _task_row(task: Task, terms: Mapping[str, str]) -> Row:
    def result(page: str, aspect: str | None, ambushers: int | None, **adds: int) -> Row:
        earned = aspect and Ref("traits", f"aspect.{aspect}")
        return {"page": page, "aspect": earned, "adds": nonzero(**adds), "ambushers": ambushers}

    return {
        **{key: getattr(task, key) for key in ("kind", "attribute", "difficulty")},
        "name": terms[task.kind] if task.kind in ("stealth", "travel") else task.kind,
        "tests": terms[task.attribute],
        "bonus": task_stat(task.kind),
        "success": result(task.success, task.aspect, 1, coins=task.coins),
        "failure": result(task.failure, task.scar, 2 if task.ambushed else None, injuries=task.harm),
    }


def _encounter_row(stop: Encounter, book: Rulebook) -> Row:
    return packing.encounter_row(book.content, stop) | {
        "enemies": [fighter_row(name, book, stop.strength) for name in stop.enemies],
        "ally": stop.ally and fighter_row(stop.ally, book),
        "task": stop.task and _task_row(stop.task, book.content.terms),
    }


def _item_rows(book: Rulebook) -> Rows:
    content = book.content
    rows = {
        name: {"name": it.name, "about": it.about, "price": it.price} for name, it in content.items.items()
    }
    for name in content.supplies:
        rows[name] |= {"ability": Ref("acts", f"supply.{name}")}
    return packing.item_rows(content, rows)


def _blank_hero(book: Rulebook) -> dict[str | int, object]:
    """In the order of a save."""
    content, rulings = book.content, book.rulings
    calling = next(iter(content.classes.values()))
    row: dict[str | int, object] = {
        key: rulings.starting_attribute if name in ATTRIBUTES else 0
        for key, name in enumerate(book.traits, 1)
    }
    row |= {"class_picks": 1, "attribute_points": rulings.attribute_points}
    row |= {"concept_picks": 1, "trouble_picks": 1, "stunt_picks": 3, "class_points": 0, "normal_points": 0}
    row |= {"coins": 0 if content.money else rulings.starting_coins}
    row |= dict.fromkeys((*LASTING, "event_points", "burnt", "sprite"), 0)
    gear = {"weapon": Ref("weapons", calling.weapon), "armour": Ref("armours", calling.armour)}
    row.update({"fate": rulings.starting_fate, **gear}.items())
    return row


def tables(book: Rulebook) -> dict[str, object]:
    content, rulings, terms = book.content, book.rulings, book.content.terms
    bonuses = map(task_stat, sorted({*content.task_kinds, "stealth"}))
    blank = (*STATS, *bonuses, "horse", *LASTING, *IN_A_FIGHT, *map(supply_key, content.supplies))
    return ({"items": _item_rows(book)} if content.goods else {}) | {
        "acts": Rows(ActRows(content).all()),
        "traits": Rows({name: trait_row(name, book) for name in book.traits}),
        "weapons": Rows({name: weapon_row(name, book) for name in content.weapons}),
        "armours": Rows({name: armour_row(name, book) for name in content.armours}),
        "encounters": Rows({name: _encounter_row(row, book) for name, row in content.encounters.items()}),
        "heroes": [
            {"name": ready.name, "about": ready.about, "hero": hero_row(make_hero(ready, book)[0], book)}
            for ready in content.heroes.values()
        ],
        "blank_sheet": dict.fromkeys(blank, 0) | {"share": 50},
        "everyone": {"adds": {"weight": rulings.body_weight}, "acts": closing_acts(content)},
        "grapple_act": Ref("acts", "grapple"),
        "burn_fate": {
            "name": terms["burn_fate"],
            "needs": [need("fate", 1, why=terms["no_fate"])],
            "costs": {"fate": -1, "burnt": 1, "stunt_picks": 1},
        },
        "per_event_point": {"event_points": 1, "class_points": 1, "normal_points": 1},
        "lasting": LASTING,
        "fatigue_clocks": ["weary", "spent"],
        "spaces": list(range(1, 10)),
        "starting_spaces": [[3, 2, 1], [7, 8, 9]],
        "ambushed": {"speed": -99, "share": rulings.off_guard_share - 50},
        "turn_start": {"actions": 3, "moves": 2, "share": 100}
        | dict.fromkeys(("reactions", "edge", "ready", "moved", "fired"), 0),
        "guard_down": dict.fromkeys(("answering", "reacting", "fooled", "dodge", "block"), 0),
        "fumble_fall": {"tokens": 0, "dropped": 1, "prone": 1, "stunned": 1},
    }


def camp_tables(book: Rulebook) -> dict[str, object]:
    """For the procedures that `lib` leaves out. Scripts number the fighters from 2, after the hero."""
    content, joiners = book.content, book.content.companions
    members = {at: Ref("companions", name) for at, name in enumerate(content.fighters, 2) if name in joiners}
    return {
        "blank_hero": _blank_hero(book) if content.features.creator else None,
        "too_poor": {"why": content.terms["too_poor"]},
        "companions": Rows({name: fighter_row(name, book) for name in joiners}) or None,
        "members": members if any(content.regrouped) else None,
    }


def _saved_rank(key: int, name: str, book: Rulebook) -> save.Number:
    kind, _, row = name.partition(".")
    tables = {"class": "classes", "aspect": "aspects", "stunt": "stunts", "skill": "skills"}
    most = book.traits[name].highest if kind == "skill" else None
    return save.Number(key, name=f"{tables[kind]}.{row}" if row else name, most=most, needed=kind == "class")


def hero_saved(book: Rulebook) -> list[save.Saved]:
    fields: list[save.Saved] = [_saved_rank(key, name, book) for key, name in enumerate(book.traits, 1)]
    for key, value in _blank_hero(book).items():
        if isinstance(value, Ref):
            fields.append(save.Row(key, value.table))
        elif isinstance(key, str):
            most = book.most_injuries if key == "injuries" else None
            fields.append(save.Number(key, 2 if key in WIDE_FIELDS else 1, most=most))
    return fields

"""Skills, their moves and their statuses, as a cart holds them."""

from typing import Any

from cartsmith.engine.content import Lua, Ref, Rows
from cartsmith.rules.jrpg.content import Enemy, Item
from cartsmith.rules.jrpg.content_skills import Rank, Skill, Status
from cartsmith.rules.jrpg.in_cart import Record, variation_in_cart, wide
from cartsmith.rules.jrpg.rulebook import Rulebook
from cartsmith.script import steps

STRONGEST = 9999


def tables(book: Rulebook) -> dict[str, object]:
    content, defaults = book.content, _defaults(book)
    moves = {
        f"{name}:{number}": _move(f"{name}:{number}", name, rank, book)
        for name, skill in content.skills.items()
        for number, rank in enumerate(ranks_of(skill), 1)
    }
    for name, item in content.items.items():
        if item.ability:
            rank = ranks_of(content.skills[item.ability])[item.rank - 1]
            own: Record = {
                "name": item.name,
                "tp": None,
                "supply": Ref("items", name),
                "special": item.special,
            }
            moves[f"{name}:supply"] = _move(f"{name}:supply", item.ability, rank, book, item.special) | own
    return {
        "skills": Rows({name: {"like": defaults} | _skill(name, book) for name in content.skills}),
        "moves": Rows(moves),
        "trees": Rows(content.trees),
        "statuses": Rows({name: _status(status, book) for name, status in content.statuses.items()}),
    }


def ranks_of(skill: Skill) -> list[Rank]:
    """Each with what it keeps from those before."""
    kept: dict[str, Any] = {}
    whole = []
    for rank in skill.ranks:
        kept |= {key: getattr(rank, key) for key in rank.model_fields_set - {"sp"}}
        whole.append(rank.model_copy(update=kept))
    return whole


def variations(source: Rank | Item | Enemy) -> Record:
    return {key: variation_in_cart(getattr(source, key)) for key in ("variation", "initiative")}


def _defaults(book: Rulebook) -> dict[str, object]:
    """A move falls back on the globals, for own code to take as its _ENV. An absent field must hide them."""
    absent = ["aim", "weapon", "dodged", "power", "everyone", "own_variation", "cures", "status", "effect"]
    absent += ["script"] * bool(book.scripts) + ["supply", "special"] * bool(book.supplies)
    return {
        "like": Lua.GLOBALS,
        **dict.fromkeys(absent, Lua.FALSE),
        **dict.fromkeys(("tp", "sp", "needs_rank"), 0),
        "needs_slot": 1,
        "adds": {},
        "sets": {},
    }


def _skill(name: str, book: Rulebook) -> Record:
    skill = book.content.skills[name]
    row: Record = {
        "name": skill.name,
        "about": skill.about,
        "colour": skill.colour,
        "weapon": skill.weapon,
        "dodged": skill.weapon and name == book.content.attack,
        "aim": skill.aim != "passive" and skill.aim,
        "sign": -1 if skill.aim == "foe" else 1,
    }
    if name in book.slots:
        row |= {
            "slot": book.slots[name],
            "ranks": [Ref("moves", f"{name}:{number + 1}") for number in range(len(skill.ranks))],
        }
        if skill.needs:
            needs = Ref("skills", skill.needs)
            row |= {"needs": needs, "needs_slot": book.slots[needs], "needs_rank": skill.needs_rank}
    return row


def _move(name: str, skill: str, rank: Rank, book: Rulebook, special: int | None = None) -> Record:
    row: Record = {"like": Ref("skills", skill), "sp": wide(rank.sp) or None, "adds": rank.adds or None}
    if book.content.skills[skill].aim == "passive":
        return row | {"sets": variations(rank) if rank.variation or rank.initiative else None}
    return row | {
        "tp": rank.tp or None,
        "power": rank.power,
        "everyone": rank.everyone,
        "cures": rank.cures,
        "effect": rank.effect,
        "own_variation": variation_in_cart(rank.variation),
        "status": rank.status
        and {"like": rank.status, "amount": rank.amount, "turns": rank.turns, "special": special},
        "script": steps(book.scripts[name]) if name in book.scripts else None,
    }


def _status(status: Status, book: Rulebook) -> Record:
    harms, scales = (
        status.kind == "ailment",
        status.scales or ("turns" if status.affects == "turn" else "amount"),
    )
    return {
        **{name: getattr(status, name) for name in ("name", "icon", "affects", "worth")},
        "slot": 1 if harms else 2,
        "sign": -1 if harms else 1,
        "colour": 14 if harms else 11,
        "scales": scales,
        "most": wide(book.rulings.longest_ailment if scales == "turns" else STRONGEST),
    }

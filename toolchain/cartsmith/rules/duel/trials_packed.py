"""Trials that hold the cart's rows to the TOML, where no fight would show a difference."""

from collections.abc import Iterator
from random import Random

from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Trial
from cartsmith.rules.duel import armour
from cartsmith.rules.duel.hero import make_hero, picks
from cartsmith.rules.duel.in_cart import hero_row
from cartsmith.rules.duel.rulebook import Rulebook
from cartsmith.rules.duel.sheet import fighter_sheet
from cartsmith.rules.duel.stats import BLOWS
from cartsmith.rules.duel.tactics import URGENT, thrift

ROWS_OF_A_KIND = 3
URGENCY = {"rise": 1, "pick_up": 1, "release": 1, "react": 1, "prepare": 1, "wait": 2}


def trials(book: Rulebook, random: Random) -> Iterator[Trial]:
    content = book.content
    for table, names, fields in (
        ("acts", book.acts, _act),
        ("traits", book.traits, _trait),
        ("weapons", content.weapons, _weapon),
        ("armours", content.armours, _armour),
    ):
        for name in random.sample(list(names), min(len(names), ROWS_OF_A_KIND)):
            yield Trial("row", (Ref(table, name),), fields(name, book))
    yield from _people(book, random)


def _act(name: str, book: Rulebook) -> dict[str, object]:
    act = book.acts[name]
    fields: dict[str, object] = {
        **{key: getattr(act, key) for key in ("actions", "rank", "pace", "strides", "heals", "edge")},
        "effect": None if act.attack else act.effect,
        "purse": "will" if act.will else "fate" if act.fate else None,
        "thrift": thrift(act),
        "urgency": URGENT * URGENCY.get(act.effect, bool(act.edge and not act.attack)) or None,
    }
    if attack := act.attack:
        fields |= {key: getattr(attack, key) for key in ("mix", "knack", "force", "aim", "nearest", "reach")}
    return fields


def _trait(name: str, book: Rulebook) -> dict[str, object]:
    return {key: getattr(book.traits[name], key) for key in ("name", "about", "purse", "when")}


def _weapon(name: str, book: Rulebook) -> dict[str, object]:
    return {key: getattr(book.content.weapons[name], key) for key in ("name", "about", "sprite", "price")}


def _armour(name: str, book: Rulebook) -> dict[str, object]:
    suit = book.content.armours[name]
    protects = {
        f"light_{blow}" if light else blow: bonus
        for blow in BLOWS
        for light in (False, True)
        if (bonus := armour.protection(suit, blow, light, book.rulings))
    }
    return {key: getattr(suit, key) for key in ("name", "about", "price")} | {
        "protects": protects,
        "durability": armour.durability(suit, book.rulings),
        "repair": armour.repair_price(suit, book.rulings),
    }


def _people(book: Rulebook, random: Random) -> Iterator[Trial]:
    content = book.content
    place, ready = random.choice(list(enumerate(content.heroes.values(), 1)))
    made = hero_row(make_hero(ready, book)[0], book)
    if content.features.creator:
        picked = [Ref("traits", name) for _, name in picks(ready)]
        yield Trial("create", (picked, place), {"made": made, "ready": made})
    elif place == 1:
        yield Trial("create", (), {"made": made})
    name, stop = random.choice(list(content.encounters.items()))
    if task := stop.task:
        yield Trial("pages", (Ref("encounters", name),), {"success": task.success, "failure": task.failure})
    if stop.ally:
        yield Trial("ally", (Ref("encounters", name),), fighter_sheet(stop.ally, book).in_cart())
    if content.companions:
        members = {name: member for member, name in enumerate(content.fighters, 2)}
        first, second, leaver = (random.choice(content.companions) for _ in range(3))
        stays = {"weapon": None} if leaver == second else fighter_sheet(second, book).in_cart()
        yield Trial("company", (members[first], members[second], members[leaver]), stays)

"""Trials that hold the cart's rows to the TOML, where no fight would show a difference."""

from collections.abc import Iterator
from random import Random

from cartsmith.engine.content import Box, Ref, Text, as_written, filled
from cartsmith.engine.protocol import Trial
from cartsmith.engine.trials import row_trial
from cartsmith.rules.duel import armour, screens
from cartsmith.rules.duel.acts import LEAST_TO_PREPARE, Act
from cartsmith.rules.duel.decision import FULL, WAIT_LEAD
from cartsmith.rules.duel.hero import make_hero, picks
from cartsmith.rules.duel.in_cart import REASON, hero_row, nonzero
from cartsmith.rules.duel.rulebook import Rulebook
from cartsmith.rules.duel.sheet import fighter_sheet, supply_key
from cartsmith.rules.duel.stats import BLOWS, STATS
from cartsmith.rules.duel.tactics import URGENT, thrift

ROWS_OF_A_KIND = 8
TERM_OF = {"full_dodge": "dodge", "full_block": "block", "end": "done", "react": "counter"}
OTHER_COSTS = {
    "prepare": {"actions": 0, "ready": 1},
    "release": {"ready": -1},
    "react": {"reactions": 1},
    "wait": {"answering": 0, "waits": 1},
}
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
            yield row_trial(table, name, fields(name, book))
    yield from _people(book, random)
    yield Trial("too_poor", (), {"why": content.terms["too_poor"]})
    too_slow = {"answering": 1, "allowed": FULL, "lead": WAIT_LEAD - 1}
    why = filled(content.terms["needs_lead"], REASON, WAIT_LEAD)
    yield Trial("lacks", (too_slow, Ref("acts", "wait")), {"why": why})


def _act(name: str, book: Rulebook) -> dict[str, object]:
    act = book.acts[name]
    fields: dict[str, object] = {
        **as_written(act, "actions", "rank", "pace", "strides", "heals", "edge"),
        **_act_words(name, book),
        "effect": None if act.attack else act.effect,
        "purse": "will" if act.will else "fate" if act.fate else None,
        "thrift": thrift(act),
        "costs": _costs(act),
        "surcharge": max(LEAST_TO_PREPARE - act.actions, 0) if act.can_be_prepared else None,
        "urgency": URGENT * URGENCY.get(act.effect, bool(act.edge and not act.attack)) or None,
    }
    if attack := act.attack:
        fields |= as_written(attack, "mix", "knack", "force", "aim", "nearest", "reach")
        fields |= {"fast": attack.fast, "gun": attack.gun, "feints": int(bool(attack.poses_as))}
        fields["sets"] = nonzero(fired=attack.fires, dodge=act.dodge, block=act.block)
        fields["poses_as"] = attack.poses_as and Ref("acts", attack.poses_as)
        fields["inflicts"] = {attack.inflicts: 1} if attack.inflicts else {}
        fields["result"] = attack.inflicts and book.content.terms[attack.inflicts]
        blow = f"light_{attack.blow}" if attack.light else attack.blow
        fields["blow"] = "gap" if attack.knack == "gap" else blow
    return fields


def _costs(act: Act) -> dict[str, int]:
    """What choosing it adds to its user's fields."""
    costs = {"actions": -act.actions, "will": -act.will, "fate": -act.fate, "moves": -2 * bool(act.pace)}
    costs |= {"answering": -(act.used == "answering")} | ({supply_key(act.supply): -1} if act.supply else {})
    return nonzero(**costs | OTHER_COSTS.get(act.effect, {}))


def _act_words(name: str, book: Rulebook) -> dict[str, object]:
    content, act = book.content, book.acts[name]
    if act.supply:
        return {"name": content.items[act.supply].name}
    if name.startswith("skill."):
        skill = content.skills[name.removeprefix("skill.").rpartition(".")[0]]
        label = Text(f"{skill.name} {act.rank}", Box(11)) if skill.ranks > 1 else skill.name
        return {"name": label, "about": skill.about}
    term = name.rpartition(".")[2]
    term = "shoot" if term == "attack" and act.attack and act.attack.fires else TERM_OF.get(term, term)
    return {"name": content.terms[term], "about": content.terms[f"{term}_about"]}


def _trait(name: str, book: Rulebook) -> dict[str, object]:
    trait, (kind, _, row) = book.traits[name], name.partition(".")
    return as_written(trait, "name", "about", "purse", "when") | {
        "adds": {"sprite": book.content.classes[row].sprite} if kind == "class" else trait.adds,
        "terms": trait.purse and screens.price_line(trait.purse, trait.price, book.content.terms),
        "acts": [Ref("acts", act) for act in trait.acts] or None,
    }


def _weapon(name: str, book: Rulebook) -> dict[str, object]:
    weapon = book.content.weapons[name]
    facts = screens.weapon_facts(weapon, book.content.terms)
    return as_written(weapon, "name", "about", "sprite", "price") | {"facts": facts}


def _armour(name: str, book: Rulebook) -> dict[str, object]:
    suit = book.content.armours[name]
    protects = {
        f"light_{blow}" if light else blow: bonus
        for blow in BLOWS
        for light in (False, True)
        if (bonus := armour.protection(suit, blow, light, book.rulings))
    }
    return as_written(suit, "name", "about", "price") | {
        "facts": screens.armour_facts(suit, book.content.terms),
        "protects": protects,
        "durability": armour.durability(suit, book.rulings),
        "repair": armour.repair_price(suit, book.rulings),
    }


def _fighter(name: str, book: Rulebook, strength: int = 100) -> dict[str, object]:
    fighter, sheet = book.content.fighters[name], fighter_sheet(name, book, strength)
    return dict.fromkeys(STATS) | sheet.in_cart() | {"name": fighter.name, "sprite": fighter.sprite}


def _people(book: Rulebook, random: Random) -> Iterator[Trial]:
    content = book.content
    place, ready = random.choice(list(enumerate(content.heroes.values(), 1)))
    made = hero_row(make_hero(ready, book)[0], book)
    words = {"name": ready.name, "about": ready.about, "burn": content.terms["burn_fate"]}
    yield Trial("words", (place,), words | {"acts": len(book.acts)})
    if content.features.creator:
        picked = [Ref("traits", name) for _, name in picks(ready)]
        yield Trial("create", (picked, place), {"made": made, "ready": made})
    elif place == 1:
        yield Trial("create", (), {"made": made})
    name, stop = random.choice(list(content.encounters.items()))
    row = Ref("encounters", name)
    if task := stop.task:
        title = content.terms[task.kind] if task.kind in ("stealth", "travel") else task.kind
        words = {"name": title, "tests": content.terms[task.attribute]}
        yield Trial("pages", (row,), words | {"success": task.success, "failure": task.failure})
    for place, enemy in enumerate(stop.enemies, 1):
        yield Trial("enemy", (row, place), _fighter(enemy, book, stop.strength))
    if stop.ally:
        yield Trial("ally", (row,), _fighter(stop.ally, book))
    if content.companions:
        members = {name: member for member, name in enumerate(content.fighters, 2)}
        first, second, leaver = (random.choice(content.companions) for _ in range(3))
        stays = {"weapon": None} if leaver == second else _fighter(second, book)
        yield Trial("company", (members[first], members[second], members[leaver]), stays)

"""The content that only the screens read. The numbers in its words are the game's own."""

from collections.abc import Collection, Mapping

from cartsmith.engine.content import Box, Text, filled
from cartsmith.rules.duel import armour
from cartsmith.rules.duel.acts import is_light
from cartsmith.rules.duel.content_arms import Armour, Weapon
from cartsmith.rules.duel.decision import MAJOR, WAIT_LEAD
from cartsmith.rules.duel.rulebook import Rulebook
from cartsmith.rules.duel.stats import HIGHEST_ATTRIBUTE

PAGE, FACTS = Box(30, 6), Box(20, 2)
CREATION = ("class_picks", "attribute_points", "concept_picks", "trouble_picks", "stunt_picks")


def tables(book: Rulebook, used: Collection[str]) -> dict[str, object]:
    content, terms, features = book.content, book.content.terms, book.content.features
    purses = {"coins": content.money.name if content.money else terms["coins"]}
    purses |= {purse: terms[purse] for purse in ("fate", "class_points", "normal_points")}
    if "long money" in used:  # it has a line to itself, under the figures
        del purses["coins"]
    return {
        "lessons": _lessons(book, used) if features.lessons else None,
        "fate_note": _fate_note(book) if features.sheet else None,
        "creation": [(purse, terms[purse]) for purse in CREATION] if features.creator else None,
        "shown_purses": list(purses),
        "purse_names": purses | {"will": terms["will"]},
        "card_stats": ["power", "dexterity", "vitality", "will"],
        "card_labels": [terms[name] for name in ("pow", "dex", "vit", "will")],
        "fatigue_colours": [11, 9, 8],
        "fatigue_names": [terms[name] for name in ("weary", "spent", "out_cold", "dead")],
        "reaction_names": {2: terms["full"], 3: terms["major"]},
    }


def weapon_facts(weapon: Weapon, terms: Mapping[str, str]) -> Text:
    reach = weapon.reach if weapon.nearest == weapon.reach else f"{weapon.nearest}-{weapon.reach}"
    kind = f"{terms['light']} {terms[weapon.blow]}" if is_light(weapon) else terms[weapon.blow]
    return filled(f"{kind}\n{terms['force_at']}", FACTS, weapon.force, reach)


def armour_facts(suit: Armour, terms: Mapping[str, str]) -> Text:
    dexterity, movement, vitality = armour.numbers(suit)
    first = f"{terms[armour.WEIGHT_OF[suit.kind]]} {terms['vit']}+{vitality}"
    return Text(f"{first}\n{terms['dex']}{dexterity:+} {terms['movement']}{movement:+}", FACTS)


def price_line(purse: str, price: int, terms: Mapping[str, str]) -> str:
    """Picks at the start cost one each, which needs no saying."""
    return "" if purse in CREATION else filled(terms["costs"], FACTS, price)


def _lessons(book: Rulebook, used: Collection[str]) -> dict[str, str]:
    calc, terms, top = book.calc, book.content.terms, HIGHEST_ATTRIBUTE
    major = next((lead for lead in range(top) if calc("reaction_actions", 1 + lead, 1) == MAJOR), None)
    paces = [
        next((turns for turns in range(1, 100) if calc("fatigued", top, fatigue, turns) < top), None)
        for fatigue in (1, 2)
    ]
    pages = {name: terms[f"{name}_lesson"] for name in ("turn", "outpaced", "held")} | {
        "answer": filled(terms["no_major_lesson" if major is None else "answer_lesson"], PAGE, major),
        "feint": filled(terms["feint_lesson"], PAGE, WAIT_LEAD),
        "fatigue": filled(terms["fatigue_lesson" if all(paces) else "no_pace_lesson"], PAGE, *paces),
    }
    if "fumbles" in used:
        pages["fumble"] = filled(terms["fumble_lesson"], PAGE, *(calc("fumble_penalty", n) for n in (2, 3)))
    return pages


def _fate_note(book: Rulebook) -> str:
    """Shown under the event points so far, if Fate comes at a steady rate."""
    earned = [book.calc("fate_earned", points) for points in range(200)]
    each = earned.count(0)
    steady = 0 < each < 100 and all(fate == points // each for points, fate in enumerate(earned))
    return filled(book.content.terms["fate_note"], Box(15, 3), each) if steady else ""

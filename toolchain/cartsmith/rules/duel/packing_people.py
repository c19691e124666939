"""Traits and fighters as the cart holds them.

It takes no number from traits.py or sheet.py, so that `check` finds a slip in either.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from cartsmith.engine.content import Ref, filled
from cartsmith.rules.duel import screens
from cartsmith.rules.duel.content_people import Quality
from cartsmith.rules.duel.in_cart import REASON, Row, need, nonzero, trait_key
from cartsmith.rules.duel.packing_acts import CLOSING, opening_acts, refs
from cartsmith.rules.duel.packing_gear import PROFICIENCY, armour_row, weapon_row
from cartsmith.rules.duel.rulebook import Rulebook
from cartsmith.rules.duel.stats import ATTRIBUTES, HIGHEST_ATTRIBUTE, STATS, TRICKS
from cartsmith.rules.duel.traits import task_stat

NONE: Mapping[Any, int] = {}


def trait_row(name: str, book: Rulebook) -> dict[str, Any]:
    content, terms = book.content, book.content.terms
    kind, _, key = name.partition(".")
    match kind:
        case "class":
            calling = content.classes[key]
            aspects = {f"aspect.{aspect}": 1 for aspect in calling.aspects}
            row = _ranks(
                name, "class_picks", book, grants={**calling.attributes, **calling.proficiency, **aspects}
            )
            row["costs"]["sprite"] = calling.sprite
            gear = {"weapon": Ref("weapons", calling.weapon), "armour": Ref("armours", calling.armour)}
            adds = {"sprite": calling.sprite}
            return {"name": calling.name, "about": calling.about, "adds": adds, "gear": gear} | row
        case "aspect":
            aspect = content.aspects[key]
            return _quality(aspect) | _ranks(
                name, None if aspect.kind == "other" else f"{aspect.kind}_picks", book
            )
        case "stunt":
            return _quality(content.stunts[key]) | _ranks(name, "stunt_picks", book)
        case "skill":
            skill = content.skills[key]
            needs: dict[Any, int] = {**({f"class.{skill.only}": 1} if skill.only else {}), **skill.needs}
            purse = "class_points" if skill.technique else "normal_points"
            row = _quality(skill) | _ranks(
                name, purse, book, price=skill.price, highest=skill.ranks, needs=needs
            )
            return row | {"acts": _techniques(key, skill.ranks, book) or None}
        case "horse":
            row = {"adds": {name: 1}} | _ranks(name, "coins", book, price=content.rulings.horse_price)
        case "medium" | "heavy":
            vitality, highest, _, _ = PROFICIENCY[kind]
            row = {"adds": {}} | _ranks(
                name, "normal_points", book, highest=highest, needs={"vitality": vitality}
            )
            name = f"{name}_kit"
        case _:
            row = {"adds": {name: 1}} | _ranks(name, "attribute_points", book, highest=HIGHEST_ATTRIBUTE)
    return {"name": terms[name], "about": terms[f"{name}_about"]} | row


def _quality(quality: Quality) -> Row:
    adds: dict[Any, int] = {
        **quality.adds,
        **{task_stat(kind): amount for kind, amount in quality.tasks.items()},
    }
    return {"name": quality.name, "about": quality.about, "adds": adds, "when": quality.when}


def _ranks(
    name: str,
    purse: str | None,
    book: Rulebook,
    *,
    price: int = 1,
    highest: int = 1,
    needs: Mapping[Any, int] = NONE,
    grants: Mapping[Any, int] = NONE,
) -> dict[str, Any]:
    """What one more rank needs and costs. Another class's skill is hidden, and the rest are greyed."""
    terms = book.content.terms
    limits = [
        need(trait_key(other, book), rank)
        if other.startswith("class.")
        else need(trait_key(other, book), rank, why=filled(terms["needs"], REASON, terms[other], rank))
        for other, rank in needs.items()
    ]
    limits.append(need(trait_key(name, book), 0, highest - 1, terms["top_rank" if highest > 1 else "owned"]))
    costs: dict[str | int, int] = {
        trait_key(other, book): rank for other, rank in {name: 1, **grants}.items()
    }
    if purse:
        costs[purse] = -price
        if not (purse == "coins" and book.content.money):  # which is in the stock
            limits.append(need(purse, price, why=terms["too_poor"]))
    return {
        "terms": purse and screens.price_line(purse, price, terms),
        "purse": purse,
        "needs": limits,
        "costs": costs,
    }


def _techniques(skill: str, rank: int, book: Rulebook) -> list[Ref]:
    """The highest first."""
    ranks = range(rank, 0, -1) if book.content.skills[skill].technique else ()
    return refs([f"skill.{skill}.{each}" for each in ranks])


def fighter_row(name: str, book: Rulebook, strength: int = 100) -> Row:
    content, fighter = book.content, book.content.fighters[name]
    stats: Counter[str] = Counter(weight=book.rulings.body_weight)
    for attribute in ATTRIBUTES:
        score = fighter.attributes.get(attribute, book.rulings.starting_attribute)
        scaled = max(min((score * strength + 50) // 100, HIGHEST_ATTRIBUTE), 1)
        stats[attribute] = score if attribute == "dexterity" else scaled
    for adds in (
        weapon_row(fighter.weapon, book)["adds"],
        armour_row(fighter.armour, book)["adds"],
        fighter.adds,
    ):
        stats.update(adds)
    acts = opening_acts(fighter.weapon, content)
    for key, skill in content.skills.items():
        if key in fighter.skills and not skill.when:
            stats.update({stat: amount * fighter.skills[key] for stat, amount in skill.adds.items()})
            acts += _techniques(key, min(fighter.skills[key], skill.ranks), book)
    unknown = {"fate_edge", "fate_dodge", *TRICKS} - {*fighter.tricks}
    return {
        **nonzero(**{stat: stats[stat] for stat in STATS}),
        "weapon": Ref("weapons", fighter.weapon),
        "armour": Ref("armours", fighter.armour),
        "acts": [act for act in acts + refs(CLOSING) if act.rpartition(".")[2] not in unknown],
        "name": fighter.name,
        "sprite": fighter.sprite,
    }

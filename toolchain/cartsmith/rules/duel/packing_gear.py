"""Weapons and armour as the cart holds them. It reads armour.py's tables, and does its own sums."""

from typing import Any

from cartsmith.engine.content import Ref, filled
from cartsmith.rules.duel import screens
from cartsmith.rules.duel.armour import MAKES, PROFICIENCIES, WEIGHT_OF, WEIGHTS, Numbers
from cartsmith.rules.duel.in_cart import REASON, Row, need, nonzero, trait_key
from cartsmith.rules.duel.packing_acts import opening_acts
from cartsmith.rules.duel.rulebook import Rulebook
from cartsmith.rules.duel.stats import BLOWS


def weapon_row(name: str, book: Rulebook) -> dict[str, Any]:
    weapon = book.content.weapons[name]
    return {
        **{key: getattr(weapon, key) for key in ("name", "about", "sprite", "price")},
        "facts": screens.weapon_facts(weapon, book.content.terms),
        "adds": nonzero(weight=weapon.weight, stealth_task=-weapon.weight),
        "acts": opening_acts(name, book.content),
        "attack": Ref("acts", f"weapon.{name}.attack"),
    }


def armour_row(name: str, book: Rulebook) -> dict[str, Any]:
    suit, rulings, terms = book.content.armours[name], book.rulings, book.content.terms
    weight = WEIGHT_OF[suit.kind]
    plain, make, bulk = WEIGHTS[weight], MAKES.get((suit.make, weight), Numbers()), rulings.weights[weight]
    dexterity, movement = plain.dexterity + make.dexterity, plain.movement + make.movement
    vitality, resists = plain.vitality + make.vitality + suit.masterwork, rulings.resists[suit.kind]
    protects = {
        f"{prefix}{blow}": max(bonus + resists.get(blow, 0), 0)
        for blow in BLOWS
        for prefix, bonus in (("", 0 if weight == "light" else vitality), ("light_", vitality))
    }
    brittle = suit.kind == "lamellar"
    row: Row = {
        **{key: getattr(suit, key) for key in ("name", "about", "price")},
        "facts": screens.armour_facts(suit, terms),
        "adds": nonzero(
            dexterity=dexterity, movement=movement, weight=bulk.weight, stealth_task=bulk.stealth
        ),
        "protects": nonzero(**protects),
        "durability": bulk.durability * 2 // 3 if brittle else bulk.durability,
        "repair": bulk.repair // 4 if brittle else bulk.repair,
    }
    if skill := PROFICIENCIES.get(weight):
        key = trait_key(weight, book)
        why = filled(terms["needs"], REASON, terms[f"{weight}_kit"], skill.to_wear)
        row["needs"] = [need(key, skill.to_wear, why=why)]
        # A rank gives nothing back where the penalty is already 0.
        eases = {
            rank: nonzero(dexterity=min(ease.dexterity, -dexterity), movement=min(ease.movement, -movement))
            for rank, ease in skill.eases.items()
        }
        row["eases"] = [
            {"needs": [need(key, at)], "adds": adds} for at, adds in eases.items() if adds
        ] or None
    return row

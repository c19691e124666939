"""Weapons and armour as the cart holds them, from tables of its own, so that `check` tries armour.py's."""

from typing import Any

from cartsmith.engine.content import Ref, filled
from cartsmith.rules.duel import screens
from cartsmith.rules.duel.in_cart import REASON, Row, need, nonzero, trait_key
from cartsmith.rules.duel.packing_acts import opening_acts
from cartsmith.rules.duel.rulebook import Rulebook
from cartsmith.rules.duel.stats import BLOWS, Weight

# Dexterity, movement and vitality, by make. Any other make is as "plain".
SUITS = {
    "light": {"plain": (0, 0, 1)},
    "medium": {
        "plain": (-1, -1, 1),
        "titanium": (0, 0, 1),
        "steel": (-1, -1, 3),
        "tungsten": (-7, -1, 6),
        "desert": (-1, -1, 3),
    },
    "heavy": {
        "plain": (-2, -4, 3),
        "titanium": (-1, -3, 2),
        "steel": (-2, -4, 5),
        "tungsten": (-8, -4, 11),
        "desert": (-4, -4, 7),
    },
}
# The vitality to learn it, the highest rank, the rank to wear it, and the ranks that ease a penalty by 1.
PROFICIENCY = {
    "medium": (1, 10, 2, {10: "movement"}),
    "heavy": (2, 20, 3, {8: "movement", 20: "dexterity"}),
}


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
    weight: Weight = (
        "light" if suit.kind in ("leather", "gambeson") else "heavy" if suit.kind == "cuirass" else "medium"
    )
    dexterity, movement, vitality = SUITS[weight].get(suit.make, SUITS[weight]["plain"])
    vitality += suit.masterwork
    bulk, resists = rulings.weights[weight], rulings.resists[suit.kind]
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
    if weight in PROFICIENCY:
        key, (_, _, to_wear, eases) = trait_key(weight, book), PROFICIENCY[weight]
        why = filled(terms["needs"], REASON, terms[f"{weight}_kit"], to_wear)
        row["needs"] = [need(key, to_wear, why=why)]
        # A rank gives nothing back where the penalty is already 0.
        penalties = {"dexterity": dexterity, "movement": movement}
        row["eases"] = [
            {"needs": [need(key, rank)], "adds": {stat: 1}} for rank, stat in eases.items() if penalties[stat]
        ] or None
    return row

"""What a suit of armour does, from its weight, make and kind and its wearer's proficiency."""

from typing import NamedTuple

from cartsmith.rules.duel.content_arms import Armour
from cartsmith.rules.duel.content_rulings import Rulings
from cartsmith.rules.duel.stats import Blow, Kind, Make, Weight


class Numbers(NamedTuple):
    dexterity: int = 0
    movement: int = 0
    vitality: int = 0


class Proficiency(NamedTuple):
    vitality: int
    """Needed to learn it."""
    highest: int
    to_wear: int
    eases: dict[int, Numbers]
    """By the rank that brings each."""


WEIGHT_OF: dict[Kind, Weight] = {
    "leather": "light",
    "gambeson": "light",
    "lamellar": "medium",
    "chainmail": "medium",
    "plated_mail": "medium",
    "cuirass": "heavy",
}
WEIGHTS: dict[Weight, Numbers] = {
    "light": Numbers(0, 0, 1),
    "medium": Numbers(-1, -1, 1),
    "heavy": Numbers(-2, -4, 3),
}
MAKES: dict[tuple[Make, Weight], Numbers] = {
    ("titanium", "medium"): Numbers(1, 1, 0),
    ("titanium", "heavy"): Numbers(1, 1, -1),
    ("steel", "medium"): Numbers(vitality=2),
    ("steel", "heavy"): Numbers(vitality=2),
    ("tungsten", "medium"): Numbers(-6, 0, 5),
    ("tungsten", "heavy"): Numbers(-6, 0, 8),
    ("desert", "medium"): Numbers(vitality=2),
    ("desert", "heavy"): Numbers(-2, 0, 4),
}
PROFICIENCIES: dict[Weight, Proficiency] = {
    "medium": Proficiency(1, 10, 2, {10: Numbers(movement=1)}),
    "heavy": Proficiency(2, 20, 3, {8: Numbers(movement=1), 20: Numbers(dexterity=1)}),
}


def numbers(armour: Armour, rank: int = 0) -> Numbers:
    """Its two penalties and its vitality bonus, for a wearer with that rank of proficiency."""
    weight = WEIGHT_OF[armour.kind]
    parts = [WEIGHTS[weight], MAKES.get((armour.make, weight), Numbers()), Numbers(0, 0, armour.masterwork)]
    if weight in PROFICIENCIES:
        parts += [ease for needed, ease in PROFICIENCIES[weight].eases.items() if rank >= needed]
    dexterity, movement, vitality = map(sum, zip(*parts, strict=True))
    return Numbers(min(dexterity, 0), min(movement, 0), vitality)


def protection(armour: Armour, blow: Blow, light_weapon: bool, rulings: Rulings) -> int:
    """What it adds to vitality against a blow that neither breaks it nor finds a gap."""
    counts = light_weapon or WEIGHT_OF[armour.kind] != "light"
    return max(numbers(armour).vitality * counts + rulings.resists[armour.kind].get(blow, 0), 0)


def durability(armour: Armour, rulings: Rulings) -> int:
    usual = rulings.weights[WEIGHT_OF[armour.kind]].durability
    return usual * 2 // 3 if armour.kind == "lamellar" else usual


def repair_price(armour: Armour, rulings: Rulings) -> int:
    usual = rulings.weights[WEIGHT_OF[armour.kind]].repair
    return usual // 4 if armour.kind == "lamellar" else usual

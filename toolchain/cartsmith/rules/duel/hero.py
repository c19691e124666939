"""The player's character: making one, and what event points, Fate and coins buy."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from cartsmith.rules.duel.armour import PROFICIENCIES, WEIGHT_OF
from cartsmith.rules.duel.content_people import Character
from cartsmith.rules.duel.rulebook import Rulebook
from cartsmith.rules.duel.stats import ATTRIBUTES
from cartsmith.rules.duel.traits import Purse

STARTING_STUNTS = 3


@dataclass(frozen=True, kw_only=True)
class Condition:
    """What is carried from one fight to the next."""

    injuries: int = 0
    weary: int = 0
    """Turns at fatigue 1."""
    spent: int = 0
    """Turns at fatigue 2."""
    wear: int = 0
    """The force that the armour has taken."""
    fate: int = 0
    """Left for today."""


@dataclass(frozen=True, kw_only=True)
class Hero:
    ranks: Mapping[str, int]
    """By the ids of `Rulebook.traits`."""
    purses: Mapping[Purse, int]
    """In a game with money, "coins" holds only what `party.settle` has yet to move to the stock."""
    weapon: str
    armour: str
    event_points: int = 0
    burnt: int = 0
    condition: Condition = Condition()

    def rank(self, trait: str) -> int:
        return self.ranks.get(trait, 0)


def blank_hero(calling: str, book: Rulebook) -> Hero:
    """With a class's gear, and every choice still to make."""
    rulings, gear = book.rulings, book.content.classes[calling]
    return Hero(
        ranks=dict.fromkeys(ATTRIBUTES, rulings.starting_attribute),
        purses={
            "class_picks": 1,
            "attribute_points": rulings.attribute_points,
            "concept_picks": 1,
            "trouble_picks": 1,
            "stunt_picks": STARTING_STUNTS,
            "class_points": 0,
            "normal_points": 0,
            "coins": 0 if book.content.money else rulings.starting_coins,
        },
        weapon=gear.weapon,
        armour=gear.armour,
        condition=Condition(fate=rulings.starting_fate),
    )


def pay(hero: Hero, purse: Purse, price: int) -> Hero:
    return replace(hero, purses={**hero.purses, purse: hero.purses[purse] - price})


def give(hero: Hero, ranks: Mapping[str, int]) -> Hero:
    return replace(hero, ranks=Counter(hero.ranks) + Counter(ranks))


def learn_flaw(hero: Hero, name: str, book: Rulebook) -> str | None:
    """Why the hero cannot buy another rank."""
    trait = book.traits[name]
    if trait.purse is None:
        return "it cannot be bought"
    for other, rank in trait.needs.items():
        if hero.rank(other) < rank:
            return f"it needs {other} {rank}"
    if hero.rank(name) >= trait.highest:
        return f"its highest rank is {trait.highest}"
    if hero.purses[trait.purse] < trait.price:
        return f"there are too few {trait.purse.replace('_', ' ')}"
    return None


def learn(hero: Hero, name: str, book: Rulebook) -> Hero:
    trait = book.traits[name]
    paid = pay(hero, trait.purse, trait.price) if trait.purse else hero
    return give(paid, {name: 1, **trait.grants})


def picks(character: Character) -> Iterator[tuple[str, str]]:
    """Each rank that a new character takes, with the key that asks for it."""
    yield "calling", f"class.{character.calling}"
    for attribute, points in character.attributes.items():
        yield from [(f"attributes.{attribute}", attribute)] * points
    for key, aspect in ("concept", character.concept), ("trouble", character.trouble):
        if aspect:
            yield key, f"aspect.{aspect}"
    for stunt in character.stunts:
        yield "stunts", f"stunt.{stunt}"


def make_hero(character: Character, book: Rulebook) -> tuple[Hero, dict[str, str]]:
    """The hero with every pick that is legal, and the reason against each that is not, by its key."""
    hero, flaws = blank_hero(character.calling, book), {}
    for key, name in picks(character):
        if key in ("concept", "trouble") and book.traits[name].purse != f"{key}_picks":
            flaws[key] = f"cannot take {name}: it is not a {key}"
        elif flaw := learn_flaw(hero, name, book):
            flaws[key] = f"cannot take {name}: {flaw}"
        else:
            hero = learn(hero, name, book)
    return hero, flaws


def award(hero: Hero, event_points: int) -> Hero:
    """Fate that this earns can be spent from the next day."""
    paid = pay(pay(hero, "class_points", -event_points), "normal_points", -event_points)
    return replace(paid, event_points=hero.event_points + event_points)


def total_fate(hero: Hero, book: Rulebook) -> int:
    return book.rulings.starting_fate + book.calc("fate_earned", hero.event_points) - hero.burnt


def burn_fate(hero: Hero) -> Hero:
    """For one more stunt. It takes a point that has not been spent today."""
    condition = replace(hero.condition, fate=hero.condition.fate - 1)
    return replace(pay(hero, "stunt_picks", -1), burnt=hero.burnt + 1, condition=condition)


def can_wear(hero: Hero, armour: str, book: Rulebook) -> bool:
    weight = WEIGHT_OF[book.content.armours[armour].kind]
    return weight not in PROFICIENCIES or hero.rank(weight) >= PROFICIENCIES[weight].to_wear

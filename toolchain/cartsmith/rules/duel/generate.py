"""Random characters and combatants, for the check and for the sweep of builds."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from cartsmith.rules.duel import party
from cartsmith.rules.duel.armour import PROFICIENCIES, WEIGHT_OF, durability
from cartsmith.rules.duel.battle import Setup
from cartsmith.rules.duel.hero import (
    Condition,
    Hero,
    award,
    blank_hero,
    can_wear,
    learn,
    learn_flaw,
)
from cartsmith.rules.duel.player import Career
from cartsmith.rules.duel.rulebook import Rulebook
from cartsmith.rules.duel.sheet import (
    Sheet,
    hero_sheet,
)
from cartsmith.rules.duel.stats import ATTRIBUTES, STATS
from cartsmith.rules.duel.traits import Purse

CREATION: tuple[Purse, ...] = ("attribute_points", "concept_picks", "trouble_picks", "stunt_picks")
PLANNED_POINTS = 40


def _spend(hero: Hero, purse: Purse, book: Rulebook, random: Random) -> tuple[Hero, list[str]]:
    """Empties a purse at random. Also returns what was bought."""
    wares, bought = [name for name, trait in book.traits.items() if trait.purse == purse], []
    while open_now := [name for name in wares if not learn_flaw(hero, name, book)]:
        bought.append(random.choice(open_now))
        hero = learn(hero, bought[-1], book)
    return hero, bought


def legal_career(calling: str, book: Rulebook, random: Random) -> Career:
    """A character with every choice made, who means to buy one suit of armour."""
    hero = learn(blank_hero(calling, book), f"class.{calling}", book)
    for purse in CREATION:
        hero, _ = _spend(hero, purse, book, random)
    suits = book.content.armours
    suit = random.choice([name for name in suits if suits[name].price is not None] or [hero.armour])
    weight, grown = WEIGHT_OF[suits[suit].kind], award(hero, PLANNED_POINTS)
    learns: list[str] = []
    while weight in PROFICIENCIES and not can_wear(grown, suit, book) and not learn_flaw(grown, weight, book):
        learns.append(weight)
        grown = learn(grown, weight, book)
    learns += _spend(grown, "class_points", book, random)[1] + _spend(grown, "normal_points", book, random)[1]
    return Career(hero, learns, [suit])


def any_condition(book: Rulebook, random: Random, steps: list[int]) -> Condition:
    step = book.rulings.harm_per_step
    return Condition(
        injuries=max(min(random.choice(steps) * step + random.choice([-1, 0, 0, 1]), 3 * step - 1), 0),
        weary=random.choice([0, 0, 3, 7, 20, 98]),
        spent=random.choice([0, 0, 0, 1, 5, 98]),
        fate=random.choice([0, 1, 2]),
    )


def _edge_sheet(dexterity: int, weapons: Sequence[str], book: Rulebook, random: Random) -> Sheet:
    """Dexterity sits on the reaction table's edges, injuries on fatigue's, and armour is about to break."""
    ranks = {str(name): random.choice([1, 8, 12, 12, 30]) for name in ATTRIBUTES}
    ranks["vitality"] = random.choice([1, 5, 5, 8, 12])
    for name, trait in book.traits.items():
        if trait.acts and random.random() < 0.25:
            ranks[name] = random.randint(1, trait.highest)
    weapon, suit = random.choice(weapons), random.choice(list(book.content.armours))
    made = hero_sheet(Hero(ranks=ranks, purses={}, weapon=weapon, armour=suit), book)
    stats = {**made.stats, "dexterity": dexterity + random.choice([0, 0, 1, 3, 4, 5, 6])}
    stats |= {stat: made.stat(stat) + random.choice([0, 0, 2]) for stat in STATS if stat not in ATTRIBUTES}
    left = random.choice([0, 1, 60, 120, 9999, 9999])
    wear = max(durability(book.content.armours[suit], book.rulings) - left, 0)
    condition = replace(any_condition(book, random, [0, 0, 1, 2, 3]), wear=wear)
    supplies = {name: random.randint(0, 2) for name in book.supplies}
    return replace(made, stats=stats, condition=condition, supplies=supplies)


def _narrowed(sheet: Sheet, acts: Sequence[str], **stats: int) -> Sheet:
    """Someone with so few choices that a rare rule must come up."""
    known = ["rise", "pick_up", f"weapon.{sheet.weapon}.attack", "move", *acts, "end", "endure"]
    return replace(sheet, acts=known, stats={**sheet.stats, **stats})


def edge_setup(book: Rulebook, random: Random) -> Setup:
    dexterity, theme = random.choice([1, 4, 8, 12, 24]), random.random()
    weapons = list(book.content.weapons)
    ranged = [name for name in weapons if book.content.weapons[name].blow == "missile"]

    def side(arms: Sequence[str], most: int) -> list[Sheet]:
        count = min(random.choice([1, 1, 1, 1, 1, 2, 2, 3]), most)
        return [_edge_sheet(dexterity, arms, book, random) for _ in range(count)]

    if ranged and theme < 0.15:
        # Fumbles take a long fight between people who shoot and run.
        ours, theirs = (_narrowed(side(ranged, 1)[0], [], vitality=20, movement=-20) for _ in range(2))
        return Setup([ours], [theirs])
    if 0.84 < theme <= 0.88:
        # Only someone with Fate to spare, and nothing else to do, reaches the highest edge.
        lucky = replace(side(weapons, 1)[0], acts=["rise", "pick_up", *["fate_edge"] * 9, "end", "endure"])
        return Setup([replace(lucky, condition=Condition(fate=30))], side(weapons, 1))
    if theme > 0.88:
        skills = {"dexterity": dexterity + 7, "power": 1, "grapple": random.randint(5, 12), "movement": 20}
        wrestler = _narrowed(side(weapons, 1)[0], ["grapple"], **skills)
        return Setup([wrestler], side(weapons, 1), "party")
    return Setup(side(weapons, 3), side(weapons, 3), random.choice([None, "party", "enemies"]))


def any_hero(book: Rulebook, random: Random) -> Hero:
    """A character who may break any rule, with values near the thresholds more often than not."""
    content = book.content
    hero = blank_hero(random.choice(list(content.classes)), book)
    ranks = {name: random.choice([0, 0, 1, trait.highest]) for name, trait in book.traits.items()}
    ranks |= {name: random.choice([1, 2, random.randint(4, 14), 29, 30]) for name in ATTRIBUTES}
    for weight, proficiency in PROFICIENCIES.items():
        if weight in ranks:
            ranks[weight] = random.choice([proficiency.to_wear, *proficiency.eases]) - random.randint(0, 1)
    most_coins = [party.MOST_COINS] if content.world else []
    most_points = [party.MOST_EVENT_POINTS - 4] if content.world else []
    purses = {purse: random.choice([0, 1, 2, 3, 99]) for purse in hero.purses}
    purses["coins"] = random.choice([0, 1, 2, 3, 4, 6, 99, *most_coins])
    return replace(
        hero,
        ranks=ranks,
        purses=purses,
        weapon=random.choice(list(content.weapons)),
        armour=random.choice(list(content.armours)),
        event_points=random.choice([0, 23, 24, 49, 98, 99, *most_points]),
        burnt=random.randint(0, book.rulings.starting_fate),
        condition=replace(any_condition(book, random, [0, 1, 2, 3]), wear=random.choice([0, 1, 2])),
    )

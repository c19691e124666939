"""Random heroes and scenes, for the check and for the sweep of builds."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from cartsmith.engine.protocol import Formulas
from cartsmith.rules.d8.content import (
    ATTRIBUTES,
    COVERS,
    DISTANCES,
    ITEMS,
    MOST_FOES,
    ORDERS,
    SKILLS,
    Content,
)
from cartsmith.rules.d8.hero import Hero, is_magic_user, level_for, top_level
from cartsmith.rules.d8.limits import most_xp
from cartsmith.rules.d8.lineup import Placed, Setup, Stage, stages


def legal_hero(content: Content, random: Random) -> Hero:
    """A new character with every die spent."""
    archetype = random.choice(list(content.archetypes))
    first = ORDERS[archetype][0]
    dice = dict.fromkeys([*ATTRIBUTES, *random.sample(list(content.skills), SKILLS)], 1)
    for _ in range(content.rulings.dice - len(dice)):
        name = random.choice(list(dice))
        dice[first if name in ATTRIBUTES and dice[name] == dice[first] else name] += 1
    return Hero(
        archetype=archetype,
        dice=dice,
        items=random.sample([name for name, item in content.items.items() if item.is_starting_gear], ITEMS),
        speciality=random.choice(list(content.specialities)) if is_magic_user(archetype) else None,
    )


def any_stock(content: Content, obtainable: Collection[str], random: Random) -> dict[str, int]:
    return {name: random.choice([0, 0, 1, 2]) for name in content.items if name in obtainable}


def edge_setup(content: Content, formulas: Formulas, obtainable: Collection[str], random: Random) -> Setup:
    """The game's beats in any order, with small pools, which often tie, at any distance and in any cover."""

    def dice() -> dict[str, int]:
        return {name: random.choice([1, 2, 2, 3, 5]) for name in ATTRIBUTES}

    def placed(enemy: str) -> Placed:
        distance = random.choice([0, 1, random.randrange(len(DISTANCES))])
        cover = random.choice([0, 0, random.randrange(len(COVERS))])
        return Placed(enemy, dice(), random.choice([1, 2, 5, 16]), distance, cover)

    def shuffled(stage: Stage) -> Stage:
        count = random.randint(1, MOST_FOES)
        if stage.fight:
            # By ability, so that a rare one comes up as often as a common one.
            kinds = [random.choice(users) for users in random.choices(list(users_of.values()), k=count)]
            return Stage(True, list(map(placed, kinds)), random.sample(extras, min(len(extras), 4)))
        kinds = random.choices(list(content.enemies), k=count) if stage.enemies else []
        feats = [name for name in stage.approaches if content.actions[name].feat]  # or few would be tried
        approaches = random.choice([stage.approaches, feats or stage.approaches])
        return Stage(False, list(map(placed, kinds)), approaches)

    every = {name: stages(name, content, formulas) for name in content.encounters}
    fights = [stage for scene in every.values() for stage in scene if stage.fight]
    extras = [name for stage in fights for name in stage.approaches]
    users_of: dict[str, list[str]] = {}
    for foe in (foe for stage in fights for foe in stage.enemies):
        for ability in content.enemies[foe.enemy].abilities:
            users_of.setdefault(ability, []).append(foe.enemy)
    scenes = random.choices(list(content.encounters), k=random.randint(1, 6))
    chosen = [shuffled(random.choice(every[name])) for name in scenes]
    hero = legal_hero(content, random)
    hero = replace(
        hero,
        dice={
            **hero.dice,
            **dice(),
            "physical": random.choice([1, 3, 8, 20, 20]),
            "magic": random.choice([1, 2, 5, 9]),
        },
        items=random.sample([name for name, item in content.items.items() if item.kind == "gear"], ITEMS),
        hp_lost=random.choice([0, 1, 5, 99]) if content.features.lasting_harm else 0,
        fours=random.choice([0, 0, 1, 3, 12]),
    )
    return Setup(hero, chosen, content, formulas, stock=any_stock(content, obtainable, random))


def any_hero(content: Content, formulas: Formulas, random: Random) -> Hero:
    """A character who may break a rule, with XP close to a level or to the price of a point."""
    hero, most = legal_hero(content, random), most_xp(content)
    level = random.randint(0, min(level_for(most, 0, formulas), top_level(content, formulas)))
    marks = [formulas["xp_needed"](level + 1), formulas["take_four_cost"](level), most]
    changed = {name: random.randint(0, 4) for name in random.sample([*ATTRIBUTES, *content.skills], 2)}
    return replace(
        hero,
        dice={**hero.dice, **random.choice([{}, changed])},
        items=hero.items[: random.choice([ITEMS, ITEMS, ITEMS - 1])],
        speciality=random.choice([hero.speciality, hero.speciality, None, *list(content.specialities)[:1]]),
        level=level,
        xp=min(max(random.choice(marks) + random.randint(-1, 1), 0), most),
        fours=random.randint(0, 3),
        hp_lost=random.choice([0, 1, 99]) if content.features.lasting_harm else 0,
    )

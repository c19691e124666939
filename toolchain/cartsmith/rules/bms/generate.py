"""Random characters and combatants, for the check and for the sweep of builds."""

from dataclasses import replace
from random import Random

from cartsmith.engine.protocol import Formulas
from cartsmith.rules.bms.battle import Setup
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.hero import Hero, buy_rank, points_left, qualifies
from cartsmith.rules.bms.scripts import GENERATED_HP
from cartsmith.rules.bms.sheet import Sheet, basic_abilities
from cartsmith.rules.bms.stats import (
    ATTRIBUTES,
    BONUSES,
    HIGHEST_GROUP_LEVEL,
    MOST_FOES,
    PARTY_LEVELS,
    GroupId,
)


def open_groups(hero: Hero, content: Content) -> list[GroupId]:
    return [
        name for name in content.groups if qualifies(name, hero.body, hero.mind, hero.spirit, content.rulings)
    ]


def legal_hero(level: int, content: Content, formulas: Formulas, random: Random) -> Hero:
    """A character with every point spent."""
    rulings = content.rulings

    def left(hero: Hero) -> int:
        return points_left(hero, rulings, formulas)

    # The first party is legal, so some spread has a group and this ends.
    while True:
        body, mind, spirit = (random.randint(1, rulings.highest_attribute) for _ in ATTRIBUTES)
        hero = Hero(
            level=level, body=body, mind=mind, spirit=spirit, groups={"brawl": 1}, weapon="", armour=""
        )
        if left(hero) >= 0 and (groups := open_groups(hero, content)):
            break
    random.shuffle(groups)
    first = content.groups[groups[0]]
    hero = replace(
        hero,
        mood=random.randint(-1, 1),
        temper=random.randint(-1, 1),
        groups={groups[0]: rulings.first_group_level},
        weapon=first.weapon,
        armour=first.armour,
    )
    with_two = replace(hero, groups=dict.fromkeys(groups[:2], rulings.first_group_level))
    if random.random() < 0.5 and left(with_two) >= 0:
        hero = with_two
    while left(hero) > 0:
        group = random.choice(list(hero.groups))
        trained = replace(hero, groups={**hero.groups, group: hero.groups[group] + 1})
        train = random.random() < 0.3 and left(trained) >= 0 and hero.groups[group] < HIGHEST_GROUP_LEVEL
        hero = trained if train else buy_rank(hero, random.choice(BONUSES))
    return hero


def any_hero(content: Content, random: Random) -> Hero:
    """A character who may break any rule, with values near the thresholds more often than not."""
    rulings = content.rulings
    top = random.choice([2, 3, 4, 9])
    level = random.choice(
        [*PARTY_LEVELS, random.randint(1, 99), rulings.highest_level - 1, rulings.highest_level]
    )
    groups = random.sample(list(content.groups), min(random.randint(1, 2), len(content.groups)))
    return Hero(
        level=level,
        levels_gained=random.choice([0, random.randrange(level)]),
        mood=random.randint(-1, 1),
        temper=random.randint(-1, 1),
        body=random.randint(1, top),
        mind=random.randint(1, top),
        spirit=random.randint(1, top),
        groups={
            name: min(rulings.first_group_level + random.choice([0, 0, 1, 2, 5]), HIGHEST_GROUP_LEVEL)
            for name in groups
        },
        bought={bonus: random.choice([0, 0, 0, 1, 2, 9]) for bonus in BONUSES},
        weapon=random.choice([name for name, item in content.items.items() if item.kind == "weapon"]),
        armour=random.choice([name for name, item in content.items.items() if item.kind == "armour"]),
    )


def edge_setup(content: Content, random: Random) -> Setup:
    """Defences share one value, and attacks sit at half of it, twice it, and whole fours away."""
    guard = random.choice([0, 1, 7, 20, 41, 50, 60])
    near = [guard + step for step in (-8, -5, -4, -3, -1, 0, 0, 1, 3, 4, 7, 8)]
    edges = (
        near + [guard // 2 + step for step in (-1, 0, 1)] * 2 + [2 * guard + step for step in (-1, 0, 1)] * 2
    )
    blow = max(ability.damage for ability in content.abilities.values())
    others = [name for name in content.abilities if name not in basic_abilities(content)]

    def on_an_edge() -> int:
        return max(random.choice(edges), 0)

    def sheet() -> Sheet:
        known = basic_abilities(content) + random.sample(others, min(len(others), 5))
        return Sheet(
            max_hp=min(random.choice([0, 1, blow // 2, blow, 2 * blow, 3 * blow]) + 1, GENERATED_HP),
            max_stamina=random.choice([3, 8, 14, 30]),
            stamina_regen=random.choice([1, 2, 4, 9]),
            hp_regen=random.choice([0, 0, 1, 3]),
            accuracy=on_an_edge(),
            force=on_an_edge(),
            damage=random.choice([0, 7, 23]),
            defence=guard + random.choice([0, 0, 0, 1]),
            resistance=random.choice([guard, guard, on_an_edge()]),
            momentum=random.choice([0, 1, 64, 128, 128, 255, 256]),
            tactics=40 + random.choice([0, 0, 1, 3, 4, 8]),
            leadership=random.choice([0, 1, 3, 6]),
            attack_die=random.choice([6, 6, 8]),
            defence_die=random.choice([6, 6, 8]),
            defence_dice=random.choice([2, 2, 3]),
            abilities={name: random.choice([2, 2, 3]) for name in known},
            hp_lost=random.choice([0, 1, blow]) if content.features.lasting_harm else 0,
        )

    party, enemies = ([sheet() for _ in range(random.randint(1, MOST_FOES))] for _ in range(2))
    if planners := [name for name, enemy in content.enemies.items() if enemy.plan is not None]:
        enemies = [replace(enemy, planner=random.choice([None, *planners])) for enemy in enemies]
    stock = [random.randint(0, 2) for _ in content.items] if content.supplies else []
    return Setup(party, enemies, stock=stock)

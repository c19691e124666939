"""Random characters and combatants, for the check."""

from dataclasses import replace
from random import Random

from cartsmith.rules.jrpg.hero import Hero, at_level, new_hero, points_left, wearing
from cartsmith.rules.jrpg.rulebook import Rulebook
from cartsmith.rules.jrpg.sheet import CAPS, Sheet, enemy_sheet
from cartsmith.rules.jrpg.stats import (
    ATTRIBUTES,
    MOST_FOES,
    MOST_HP,
    MOST_SP,
    STATS,
    TOP_ATTRIBUTE,
    TOP_LEVEL,
    Variation,
)


def _any_level(random: Random) -> int:
    return random.choice([1, 1, 2, random.randint(1, TOP_LEVEL), random.randint(80, 98), 99, TOP_LEVEL])


def any_hero(book: Rulebook, random: Random) -> Hero:
    """With any ranks and gear, and with attributes and SP near the thresholds."""
    character = random.choice(list(book.content.characters))
    hero = new_hero(character, random.choice(book.content.growths), book)
    hero = at_level(hero, _any_level(random), book)
    if hero.growth == "manual":
        values = dict(hero.attributes)
        for name in random.sample(ATTRIBUTES, random.choice([2, len(ATTRIBUTES)])):
            most = 30 if hero.level == 1 else TOP_ATTRIBUTE
            left = points_left(replace(hero, attributes=values), book)
            values[name] = min(
                values[name] + max(left - random.randint(0, 1), 0), most - random.randint(0, 1)
            )
        hero = replace(hero, attributes=values)
    for item in random.sample(list(book.content.items), min(len(book.content.items), random.randint(0, 5))):
        hero = wearing(hero, item, book)
    skills = book.skills_of(character)
    price = random.choice(book.ranks[random.choice(skills)]).rank.sp
    return replace(
        hero,
        xp=0 if hero.level == 1 else book.total_xp(character, hero.level),
        sp=random.choice([max(price - 1, 0), price, price, MOST_SP - 1]),
        ranks={name: random.randint(0, len(book.ranks[name])) for name in skills},
    )


def _edge_variation(rerolls: bool, random: Random) -> Variation | None:
    if random.random() < 0.5:
        return None
    return Variation(
        spread=random.choice([0, 0, 1, 20, 99]),
        rolls=random.choice([1, 2, 3, 5]) if rerolls else 1,
        keep=random.choice(["lowest", "highest", "mean"]),
    )


def edge_sheet(book: Rulebook, random: Random, level: int | None = None) -> Sheet:
    level = level or _any_level(random)
    usual = 20 + 2 * level
    attack, *others = (
        random.choice(book.ranks[name])
        for name in dict.fromkeys([book.content.attack, *book.content.skills])
        if book.content.skills[name].aim != "passive"
    )
    moves = [attack, *random.sample(others, min(len(others), 5))]
    max_hp = min(random.choice([2, 40 * level, 100 * level, 300 * level + 1, 400 * level]), MOST_HP)
    return Sheet(
        level=level,
        pow=random.choice([1, usual, TOP_ATTRIBUTE, TOP_ATTRIBUTE]),
        max_hp=max_hp,
        hp_lost=random.choice([0, 0, 1, max_hp // 2, max_hp]) * book.content.features.lasting_harm,
        max_tp=min(random.choice(moves).rank.tp * random.randint(1, 4) + random.randint(0, 1), 999),
        stats={
            stat: random.choice([0, 1, usual // 4, usual, usual, 2 * usual, CAPS[stat], CAPS[stat] + 1])
            for stat in STATS
        },
        moves=moves,
        variation=_edge_variation(book.rerolls, random),
        initiative=_edge_variation(book.rerolls, random),
    )


def _giant(sheet: Sheet) -> Sheet:
    """Between two of them, a critical hit is at the cap."""
    stats = {**CAPS, "defence": 1, "resistance": 1}
    return replace(sheet, level=TOP_LEVEL, pow=TOP_ATTRIBUTE, max_hp=MOST_HP, stats=stats)


def edge_sides(book: Rulebook, random: Random) -> list[list[Sheet]]:
    """Two sides of one level, with stats at their floors, their caps and their usual values."""
    level = _any_level(random)
    party, enemies = (
        [edge_sheet(book, random, level) for _ in range(random.randint(1, MOST_FOES))] for _ in range(2)
    )
    if random.random() < 0.15:
        party, enemies = list(map(_giant, party)), list(map(_giant, enemies))
    if book.plans and random.random() < 0.5:
        planner = random.choice(list(book.plans))
        enemies[0] = replace(enemies[0], planner=planner, moves=enemy_sheet(planner, book).moves)
    return [party, enemies]

"""Random characters and combatants, for the check."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from random import Random

from cartsmith.engine.content import Ref
from cartsmith.engine.dice import SeededDice
from cartsmith.engine.protocol import Trial
from cartsmith.rules.jrpg import packing
from cartsmith.rules.jrpg.battle import Battle
from cartsmith.rules.jrpg.blow import PERCENT_DIE
from cartsmith.rules.jrpg.book import Book
from cartsmith.rules.jrpg.content import (
    ATTRIBUTES,
    MOST_FOES,
    MOST_HP,
    MOST_SP,
    MOST_XP,
    STATS,
    TOP_ATTRIBUTE,
    TOP_LEVEL,
    Variation,
)
from cartsmith.rules.jrpg.fighter import forecast
from cartsmith.rules.jrpg.hero import (
    Hero,
    at_level,
    buy_rank,
    can_raise,
    gain,
    new_hero,
    place_points,
    points_left,
    rank_flaw,
    wearing,
)
from cartsmith.rules.jrpg.packing import hero_in_cart, variation_in_cart, wide
from cartsmith.rules.jrpg.rewards import RESERVE_SHARE, fighter_share, rewards
from cartsmith.rules.jrpg.sheet import CAPS, Sheet, hero_sheet


def _any_level(random: Random) -> int:
    return random.choice([1, 1, 2, random.randint(1, TOP_LEVEL), random.randint(80, 98), 99, TOP_LEVEL])


def _any_hero(book: Book, random: Random) -> Hero:
    """With any ranks and gear, and with attributes and SP near the thresholds."""
    character = random.choice(list(book.content.characters))
    hero = new_hero(character, random.choice(packing.growths(book)), book)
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


def _growth_trial(hero: Hero, book: Book, random: Random) -> Trial:
    goal = book.total_xp(hero.character, min(hero.level + random.choice([1, 1, 2, 12]), TOP_LEVEL))
    xp = max(goal - hero.xp - random.randint(0, 1), 0)
    if hero.level >= 99 and random.random() < 0.5:
        xp = MOST_XP
    sp = random.choice([0, 1, 2, 80_000])
    after = hero_in_cart(gain(hero, xp, sp, book), book)
    return Trial("gain", (hero_in_cart(hero, book), wide(xp), wide(sp)), {"hero": after})


def _points_trial(hero: Hero, book: Book) -> Trial:
    expected: dict[str, object] = {
        "points_left": points_left(hero, book),
        "can_raise": [name for name in ATTRIBUTES if can_raise(hero, name, book)],
    }
    if hero.level > 1 or not packing.is_lopsided(hero.character, book):
        expected["hero"] = hero_in_cart(place_points(hero, book), book)
    return Trial("points", (hero_in_cart(hero, book),), expected)


def _rewards_trial(level: int, book: Book, random: Random) -> Trial:
    enemies = [
        replace(_edge_sheet(book, random), multiplier=random.choice([1, 1, book.rulings.boss_multiplier]))
        for _ in range(random.randint(1, MOST_FOES))
    ]
    rounds = random.randint(1, 9)
    active, hp = random.choice([rounds, random.randint(1, rounds)]), random.choice([0, 1, 1, 500])
    share = fighter_share(standing=hp > 0, rounds_active=active, rounds=rounds)
    return Trial(
        "rewards",
        (level, [packing.sheet_in_cart(enemy) for enemy in enemies], rounds, active, hp),
        {
            "fighter": [wide(amount) for amount in rewards(level, share, enemies, book)],
            "reserve": [wide(amount) for amount in rewards(level, RESERVE_SHARE, enemies, book)],
        },
    )


@cache
def _seed_for(rolls: int, face: int) -> int:
    """A seed whose percent die shows that face on the last of so many rolls."""

    def shows(seed: int) -> bool:
        dice = SeededDice(seed)
        return [dice.roll(PERCENT_DIE.sides) for _ in range(rolls)][-1] == face

    return next(filter(shows, count(1, 40_503)))


def _move_trial(book: Book, random: Random) -> Trial:
    """At dex and agi 1 the chances are 90% and 2%, and the dice land right on them or just over."""
    actor, target = (
        replace(sheet, stats={**sheet.stats, "dex": 1, "agi": 1})
        for sheet in (_edge_sheet(book, random), _edge_sheet(book, random))
    )
    move = random.choice([actor.moves[0], random.choice(actor.moves)])
    seed = _seed_for(*random.choice([(1, 9000), (1, 9001), (2, 200), (2, 201)]))
    battle = Battle([actor], [target], book)
    expected = forecast(move, battle.actor, battle.fighters[1], book)
    battle.use(move, battle.fighters[1:], SeededDice(seed))
    return Trial(
        "move",
        (packing.sheet_in_cart(actor), packing.sheet_in_cart(target), Ref("moves", move.id), wide(seed)),
        {"base": expected.base, "hit_percent": expected.hit_percent, "hp": battle.fighters[1].hp},
    )


def trials(book: Book, random: Random) -> Iterator[Trial]:
    hero = _any_hero(book, random)
    packed, sheet = hero_in_cart(hero, book), hero_sheet(hero, book)
    expected = {str(name): value for name, value in packing.sheet_in_cart(sheet).items()}
    del expected["name"], expected["multiplier"]
    expected["variation"] = variation_in_cart(sheet.variation or book.rulings.variation)
    expected["initiative"] = variation_in_cart(sheet.initiative or book.rulings.initiative)
    yield Trial("sheet", (packed,), expected)
    yield _growth_trial(hero, book, random)
    if hero.growth == "manual":
        yield _points_trial(hero, book)
    for skill in random.sample(list(hero.ranks), min(len(hero.ranks), 3)):
        flaw = rank_flaw(hero, skill, book)
        after = hero_in_cart(hero if flaw else buy_rank(hero, skill, book), book)
        yield Trial("buy_rank", (packed, Ref("skills", skill)), {"flaw": flaw, "hero": after})
    yield _rewards_trial(hero.level, book, random)
    yield _move_trial(book, random)


def _edge_variation(rerolls: bool, random: Random) -> Variation | None:
    if random.random() < 0.5:
        return None
    return Variation(
        spread=random.choice([0, 0, 1, 20, 99]),
        rolls=random.choice([1, 2, 3, 5]) if rerolls else 1,
        keep=random.choice(["lowest", "highest", "mean"]),
    )


def _edge_sheet(book: Book, random: Random, level: int | None = None) -> Sheet:
    level = level or _any_level(random)
    usual = 20 + 2 * level
    attack, *others = (
        random.choice(book.ranks[name])
        for name in dict.fromkeys([book.content.attack, *book.content.skills])
        if book.content.skills[name].aim != "passive"
    )
    moves = [attack, *random.sample(others, min(len(others), 5))]
    return Sheet(
        level=level,
        pow=random.choice([1, usual, TOP_ATTRIBUTE, TOP_ATTRIBUTE]),
        max_hp=min(random.choice([2, 40 * level, 100 * level, 300 * level + 1, 400 * level]), MOST_HP),
        max_tp=min(random.choice(moves).rank.tp * random.randint(1, 4) + random.randint(0, 1), 999),
        stats={
            stat: random.choice([0, 1, usual // 4, usual, usual, 2 * usual, CAPS[stat], CAPS[stat] + 1])
            for stat in STATS
        },
        moves=moves,
        variation=_edge_variation(book.rerolls, random),
        initiative=_edge_variation(book.rerolls, random),
    )


def edge_sides(book: Book, random: Random) -> list[list[Sheet]]:
    """Two sides of one level, with stats at their floors, their caps and their usual values."""
    level = _any_level(random)
    return [[_edge_sheet(book, random, level) for _ in range(random.randint(1, MOST_FOES))] for _ in range(2)]

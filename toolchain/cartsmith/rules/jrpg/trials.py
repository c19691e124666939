"""Trials of the procedures outside battle, for lua_templates/jrpg/probe.lua.j2."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from random import Random

from cartsmith.engine.camp import Camp, lasting_harm
from cartsmith.engine.content import Ref
from cartsmith.engine.dice import SeededDice
from cartsmith.engine.protocol import Trial
from cartsmith.engine.trials import some_stock
from cartsmith.rules.jrpg import trials_packed
from cartsmith.rules.jrpg.battle import Battle
from cartsmith.rules.jrpg.fighter import forecast
from cartsmith.rules.jrpg.generate import any_hero, edge_sheet
from cartsmith.rules.jrpg.hero import (
    Hero,
    buy_rank,
    can_raise,
    gain,
    place_points,
    points_left,
    rank_flaw,
)
from cartsmith.rules.jrpg.in_cart import hero_in_cart, sheet_in_cart, variation_in_cart, wide
from cartsmith.rules.jrpg.party import RESERVE_SHARE, fighter_share, move_point, pay, rewards, sit_out, wear
from cartsmith.rules.jrpg.rolls import PERCENT_DIE
from cartsmith.rules.jrpg.rulebook import Rulebook
from cartsmith.rules.jrpg.sheet import enemy_sheet, hero_sheet
from cartsmith.rules.jrpg.stats import (
    ATTRIBUTES,
    FRONT_LINE,
    MOST_FOES,
    MOST_MEMBERS,
    MOST_XP,
    SLOTS,
    TOP_LEVEL,
)
from cartsmith.rules.jrpg.trials_packed import is_lopsided, numbers


def trials(book: Rulebook, random: Random) -> Iterator[Trial]:
    hero = any_hero(book, random)
    packed, sheet = hero_in_cart(hero, book), hero_sheet(hero, book)
    expected = numbers(sheet, "name", "multiplier")
    expected["variation"] = variation_in_cart(sheet.variation or book.rulings.variation)
    expected["initiative"] = variation_in_cart(sheet.initiative or book.rulings.initiative)
    yield Trial("sheet", (packed,), expected)
    yield _growth_trial(hero, book, random)
    if hero.growth == "manual":
        yield _points_trial(hero, book)
        yield _move_point_trial(hero, book, random)
    for skill in random.sample(list(hero.ranks), min(len(hero.ranks), 3)):
        flaw = rank_flaw(hero, skill, book)
        after = hero_in_cart(hero if flaw else buy_rank(hero, skill, book), book)
        yield Trial("buy_rank", (packed, Ref("skills", skill)), {"flaw": flaw, "hero": after})
    yield _rewards_trial(hero.level, book, random)
    yield _move_trial(book, random)
    yield from trials_packed.trials(book, random)
    yield _victory_trial(book, random)
    if gear := [name for name, item in book.content.items.items() if item.slot]:
        yield _wear_trial(hero, random.choice([*gear, None]), book, random)
    if book.content.party_size > FRONT_LINE:
        place = random.randint(1, FRONT_LINE)
        yield Trial("sit_out", (place,), {"party": sit_out(list(range(1, MOST_MEMBERS + 1)), place)})


def _victory_trial(book: Rulebook, random: Random) -> Trial:
    content, rounds = book.content, random.randint(1, 5)
    name, encounter = random.choice(list(content.encounters.items()))
    enemies = [enemy_sheet(enemy, book) for enemy in encounter.enemies]
    heroes = [any_hero(book, random) for _ in range(content.party_size)]
    present = random.randint(1, len(heroes)) if content.has_joining else len(heroes)
    sheets = [hero_sheet(hero, book) for hero in heroes[: min(present, FRONT_LINE)]]
    ends = [(random.choice([0, 1, sheet.max_hp]), random.randint(1, rounds)) for sheet in sheets]
    shares = [fighter_share(standing=hp > 0, rounds_active=active, rounds=rounds) for hp, active in ends]
    paid, after = [], []
    for place, hero in enumerate(heroes):
        share = shares[place] if place < len(sheets) else RESERVE_SHARE
        paid.append([hero.level, *map(wide, rewards(hero.level, share, enemies, book))])
        after.append(hero_in_cart(pay(hero, share, name, book), book))
        if content.features.lasting_harm and place < len(sheets):
            after[place]["hp_lost"] = lasting_harm(ends[place][0], sheets[place].max_hp)
    party, fighters = [hero_in_cart(hero, book) for hero in heroes], list(map(sheet_in_cart, sheets))
    arguments = party, present, fighters, Ref("encounters", name), rounds, ends
    return Trial("victory", arguments, {"party": after, "paid": paid})


def _wear_trial(hero: Hero, item: str | None, book: Rulebook, random: Random) -> Trial:
    slot = (item and book.content.items[item].slot) or random.choice(SLOTS)
    camp = some_stock(Camp(book.content, [hero]), random)
    if item:
        camp.add(item, 1)
    before = camp.counts()
    dressed, worn = wear(hero, slot, item)
    camp.swap(worn, item)
    arguments = hero_in_cart(hero, book), slot, Ref("items", item) if item else False, before
    return Trial("wear", arguments, {"hero": hero_in_cart(dressed, book), "stock": camp.counts()})


def _move_point_trial(hero: Hero, book: Rulebook, random: Random) -> Trial:
    name, step = random.choice(ATTRIBUTES), random.choice([1, -1])
    floor = hero.attributes[name] - random.randint(0, 1)
    moved = move_point(hero, name, step, floor, book)
    expected = {"moved": bool(moved), "hero": hero_in_cart(moved or hero, book)}
    return Trial("move_point", (hero_in_cart(hero, book), name, step, {name: floor}), expected)


def _growth_trial(hero: Hero, book: Rulebook, random: Random) -> Trial:
    goal = book.total_xp(hero.character, min(hero.level + random.choice([1, 1, 2, 12]), TOP_LEVEL))
    xp = max(goal - hero.xp - random.randint(0, 1), 0)
    if hero.level >= 99 and random.random() < 0.5:
        xp = MOST_XP
    sp = random.choice([0, 1, 2, 80_000])
    after = hero_in_cart(gain(hero, xp, sp, book), book)
    return Trial("gain", (hero_in_cart(hero, book), wide(xp), wide(sp)), {"hero": after})


def _points_trial(hero: Hero, book: Rulebook) -> Trial:
    expected: dict[str, object] = {
        "points_left": points_left(hero, book),
        "can_raise": [name for name in ATTRIBUTES if can_raise(hero, name, book)],
    }
    if hero.level > 1 or not is_lopsided(hero.character, book):
        expected["hero"] = hero_in_cart(place_points(hero, book), book)
    return Trial("points", (hero_in_cart(hero, book),), expected)


def _rewards_trial(level: int, book: Rulebook, random: Random) -> Trial:
    enemies = [
        replace(edge_sheet(book, random), multiplier=random.choice([1, 1, book.rulings.boss_multiplier]))
        for _ in range(random.randint(1, MOST_FOES))
    ]
    rounds = random.randint(1, 9)
    active, hp = random.choice([rounds, random.randint(1, rounds)]), random.choice([0, 1, 1, 500])
    share = fighter_share(standing=hp > 0, rounds_active=active, rounds=rounds)
    return Trial(
        "rewards",
        (level, [sheet_in_cart(enemy) for enemy in enemies], rounds, active, hp),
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


def _move_trial(book: Rulebook, random: Random) -> Trial:
    """At dex and agi 1 the chances are 90% and 2%, and the dice land right on them or just over."""
    actor, target = (
        replace(sheet, stats={**sheet.stats, "dex": 1, "agi": 1})
        for sheet in (edge_sheet(book, random), edge_sheet(book, random))
    )
    move = random.choice([actor.moves[0], random.choice(actor.moves)])
    seed = _seed_for(*random.choice([(1, 9000), (1, 9001), (2, 200), (2, 201)]))
    battle = Battle([actor], [target], book)
    expected = forecast(move, battle.actor, battle.fighters[1], book)
    battle.use(move, battle.fighters[1:], SeededDice(seed))
    return Trial(
        "move",
        (sheet_in_cart(actor), sheet_in_cart(target), Ref("moves", move.id), wide(seed)),
        {"base": expected.base, "hit_percent": expected.hit_percent, "hp": battle.fighters[1].hp},
    )

"""The reference as a library. The Checks table is in emulator_tests/jrpg/test_checks.py, for both sides."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from cartsmith.engine.dice import Dice, SeededDice
from cartsmith.project import load_rules
from cartsmith.rules.jrpg import events
from cartsmith.rules.jrpg.battle import Battle
from cartsmith.rules.jrpg.hero import (
    at_level,
    buy_rank,
    can_raise,
    gain,
    new_hero,
    points_left,
    rank_flaw,
    wearing,
)
from cartsmith.rules.jrpg.party import RESERVE_SHARE, fighter_share, rewards
from cartsmith.rules.jrpg.rolls import vary
from cartsmith.rules.jrpg.sheet import Sheet, enemy_sheet, hero_sheet
from cartsmith.rules.jrpg.stats import ATTRIBUTES, STATS, Variation

YES, NO, EVEN = 1, 10_000, 21  # faces: a chance that comes up, one that does not, and 100% of ±20%


@pytest.fixture(scope="module")
def book():
    return load_rules("jrpg").rules.book


class Loaded(Dice):
    """Shows the given faces, and then the middle one."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides):
        return self.faces.pop(0) if self.faces else (sides + 1) // 2


def sheet(book, level=4, hp=5000, tp=99, pow=16, moves=(), **stats):
    known = [book.ranks[name][0] for name in ("attack", *moves)]
    stats = dict.fromkeys(STATS, 68) | stats
    return Sheet(level=level, pow=pow, max_hp=hp, max_tp=tp, stats=stats, moves=known)


def use(book, skill, *faces, actor=None, target=None):
    battle = Battle([actor or sheet(book)], [target or sheet(book)], book)
    return battle, battle.use(book.ranks[skill][0], battle.fighters[1:], Loaded(*faces))[1:]


# 100 * sqrt(4) * (136 - 68)/136 = 100; 16**0.25 = 2; 100**0.8 = 39.8
@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ((YES, NO, EVEN), events.HpChanged(2, -100, None)),
        ((YES, NO, 1), events.HpChanged(2, -80, None)),
        ((YES, NO, 41), events.HpChanged(2, -120, None)),
        ((YES, YES, EVEN), events.HpChanged(2, -200, "critical")),
        ((NO, YES, EVEN), events.HpChanged(2, -40, "glancing")),
        ((NO, YES, 41), events.HpChanged(2, -48, "glancing")),
        ((NO, NO), events.Missed(2)),
        ((9000, NO, EVEN), events.HpChanged(2, -100, None)),
        ((9001, NO), events.Missed(2)),
    ],
)
def test_the_hit_and_the_critical_are_rolled_separately(book, faces, expected):
    assert use(book, "attack", *faces, actor=sheet(book, attack=100))[1] == [expected]


def test_a_blow_is_capped_and_so_are_stats(book):
    giant = sheet(book, level=100, attack=5000, pow=255)
    assert use(book, "attack", YES, YES, 41, actor=giant)[1][0].amount == -32_000
    assert use(book, "attack", YES, NO, EVEN, actor=giant)[1][0].amount == -round(9990 * 0.932)


@pytest.mark.parametrize(("level", "damage"), [(1, 1), (99, 1), (100, 10)])
def test_defence_999_takes_one_point_until_level_100(book, level, damage):
    actor, target = sheet(book, level=level, attack=999), sheet(book, defence=999)
    assert use(book, "attack", YES, NO, EVEN, actor=actor, target=target)[1][0].amount == -damage


@pytest.mark.parametrize(("keep", "percent"), [("highest", 109), ("lowest", 81), ("mean", 93)])
def test_several_rolls(keep, percent):
    assert vary(Variation(spread=20, rolls=3, keep=keep), Loaded(2, 30, 11)) == percent


def test_variation_is_uniform_in_steps_of_one_percent():
    dice = SeededDice(7)
    seen = Counter(vary(Variation(spread=20), dice) for _ in range(8200))
    assert sorted(seen) == list(range(80, 121))
    assert min(seen.values()) > 150


def test_initiative_is_rolled_every_round_and_a_tie_goes_to_the_party(book):
    battle = Battle([sheet(book, agi=60)], [sheet(book, agi=100), sheet(book, agi=75)], book)
    battle.begin(Loaded(51, 1, 27))  # 60*1.25 = 100*0.75 < 75*1.01
    assert [who.id for who in (battle.actor, *battle.queue)] == [3, 1, 2]
    for _ in range(3):
        battle.act(battle.choices()[0], Loaded())
    assert (battle.round, battle.actor.id) == (2, 2)


def test_an_ailment_does_its_strength_each_turn_until_it_wears_off(book):
    battle, _ = use(
        book, "gash", YES, NO, EVEN, actor=sheet(book, special=100), target=sheet(book, evasion=40)
    )
    happened = list(battle.begin(Loaded()))
    while battle.round < 6:
        happened += battle.act(battle.choices()[0], Loaded(NO, NO))
    ticks = [event.amount for event in happened if getattr(event, "cause", None) == "status"]
    assert ticks == [-30] * 3  # 12 * 100/40


@pytest.mark.parametrize(("special", "turns"), [(67, None), (68, 1), (140, 2), (999, 9)])
def test_an_ailment_can_scale_its_duration(book, special, turns):
    battle, happened = use(book, "dirge", YES, actor=sheet(book, special=special))
    assert happened == [events.Gained(2, 1) if turns else events.Resisted(2)]
    assert [held.turns for held in battle.fighters[1].slots.values()] == [turns] * bool(turns)


def test_an_ailment_can_lower_a_stat_but_not_through_a_glancing_blow(book):
    assert use(book, "sunder", YES, NO)[0].fighters[1].current("defence") == 68 - 25
    assert use(book, "sunder", NO, YES)[0].fighters[1].current("defence") == 68


def test_a_lowered_stat_stays_low_through_the_last_of_its_turns(book):
    battle = Battle([sheet(book, agi=200, moves=["smoke"])], [sheet(book)], book)
    battle.begin(Loaded())
    battle.act((2, 2), Loaded())
    dex = []
    while len(dex) < 4:
        if battle.actor.id == 2:
            dex.append(battle.actor.current("dex"))
        battle.act(battle.choices()[0], Loaded())
    assert dex == [68 - 25] * 3 + [68]


def test_the_fallen_wait_to_be_revived_and_skills_need_their_tp(book):
    healer = sheet(book, special=96, agi=200, tp=7, moves=["rouse"], resistance=999)
    battle = Battle([healer, sheet(book, resistance=999)], [sheet(book)], book)
    battle.fighters[1].hp = 0
    battle.begin(Loaded())
    assert battle.choices() == [(1, 3), (2, 2)]
    battle.act((2, 2), Loaded())
    assert battle.fighters[1].hp == 196  # sqrt(96 * 4 * 100), with no resistance
    battle.act(battle.choices()[0], Loaded(NO, NO))
    battle.fighters[1].hp = 0
    assert (battle.actor.id, battle.choices()) == (1, [(1, 3)])
    assert [who.rounds_active for who in battle.fighters] == [2, 1, 2]


def test_automatic_attributes_stay_within_one_of_their_line_and_add_up(book):
    for name, character in book.content.characters.items():
        for level in range(1, 101):
            found = at_level(new_hero(name, "automatic", book), level, book).attributes
            assert sum(found.values()) == 100 + 11 * level
            assert all(abs(found[a] - character.bases[a] - character.rates[a] * level) < 1 for a in found)


def test_the_largest_remainders_round_up_and_ties_go_in_listing_order(book):
    # 24.15 18.85 13.55 13.50 22.05 18.90, and at level 10: 43.5 35.5 27.5 27 40.5 36
    wren = new_hero("wren", "automatic", book)
    assert list(wren.attributes.values()) == [24, 19, 14, 13, 22, 19]
    assert list(at_level(wren, 10, book).attributes.values()) == [44, 36, 27, 27, 40, 36]


def test_manual_growth(book):
    hero = new_hero("wren", "manual", book)
    assert (set(hero.attributes.values()), points_left(hero, book)) == ({10}, 51)
    hero = replace(hero, attributes={**hero.attributes, "pow": 30})
    assert [can_raise(hero, name, book) for name in ("pow", "con")] == [False, True]
    hero = gain(hero, 11, 0, book)
    assert (hero.level, hero.attributes["con"], points_left(hero, book)) == (2, 11, 31 + 5)
    assert can_raise(hero, "pow", book)


def test_an_attribute_at_255_gives_a_free_point(book):
    hero = at_level(new_hero("wren", "manual", book), 50, book)
    hero = replace(hero, attributes={**hero.attributes, "pow": 255})
    after = at_level(hero, 51, book)
    assert after.attributes == dict.fromkeys(ATTRIBUTES, 60) | {"pow": 255}
    assert points_left(after, book) - points_left(hero, book) == 6


def test_a_character_can_have_another_curve(book):
    assert book.total_xp("fen", 50) == round(0.8 * 50**3.52)
    levels = [gain(new_hero(name, "automatic", book), 9, 0, book).level for name in ("fen", "wren")]
    assert levels == [2, 1]


@pytest.mark.parametrize(
    ("share", "expected"),
    [
        (1, (250 + 2, 50 + 1)),
        (RESERVE_SHARE, (125 + 1, 25 + 1)),
        (fighter_share(standing=True, rounds_active=3, rounds=4), (188 + 2, 38 + 1)),
        (fighter_share(standing=False, rounds_active=4, rounds=4), (0, 0)),
    ],
)
def test_each_enemy_pays_separately(book, share, expected):
    """A boss of level 5 and a moth of level 2, to a character of level 4."""
    assert rewards(4, share, [enemy_sheet("cocoon", book), enemy_sheet("moth", book)], book) == expected


def test_a_battles_xp_is_capped(book):
    assert rewards(1, Fraction(1), [enemy_sheet("queen", book)], book) == (99_999, 80_000)


def test_ranks_are_bought_along_the_tree(book):
    hero = replace(new_hero("wren", "automatic", book), sp=24)
    assert [rank_flaw(hero, name, book) for name in ("attack", "gash", "beacon")] == [
        "mastered",
        "sp",
        "needs",
    ]
    hero = buy_rank(buy_rank(hero, "sweep", book), "beacon", book)
    assert hero.sp == 0
    assert {"sweep:1", "beacon:1"} < {move.id for move in hero_sheet(hero, book).moves}


def test_every_characters_trees_cost_about_150_000_sp(book):
    for name in book.content.characters:
        cost = sum(move.rank.sp for skill in book.skills_of(name) for move in book.ranks[skill])
        assert 145_000 <= cost <= 155_000


def test_gear_adds_up_and_a_weapons_variation_beats_a_charms(book):
    hero = wearing(new_hero("wren", "automatic", book), "plumb", book)
    assert hero_sheet(hero, book).variation.keep == "mean"
    found = hero_sheet(wearing(hero, "pincer", book), book)
    assert (found.stats["attack"], found.variation) == (24 + 12 + 14, Variation(spread=50))


def test_random_builds_are_whole_parties_with_every_point_placed():
    rules = load_rules("jrpg").rules
    for seed in range(20):
        party = rules.random_build(Random(seed)).party
        assert len({member.character for member in party}) == len(party) == 4
        assert len(rules.setup(party, "marsh").party) == 3


def test_mothlights_own_battles_reach_every_rule_but_the_extremes_of_damage(book):
    rules, random, reached = load_rules("jrpg").rules, Random(1), set()
    for party in rules.parties().values():
        for encounter in book.content.encounters:
            setup = rules.setup(party, encounter)
            for seed in range(1, 6):
                battle, dice = rules.battle(setup), SeededDice(seed * 7919)
                battle.begin(dice)
                while not battle.outcome:
                    battle.act(random.choice(battle.choices()), dice)
                reached |= battle.reached
    assert set(events.Rule) - reached <= {events.Rule.LEAST_DAMAGE, events.Rule.MOST_DAMAGE}
    last = [enemy_sheet(name, book) for name in book.content.encounters["throne"].enemies]
    assert rewards(100, 1, last, book)[0] == 99_999

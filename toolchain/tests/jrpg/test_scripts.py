"""Battle scripts, supplies and their mistakes, in the reference. emulator_tests/jrpg compares the cart."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from cartsmith.errors import BadInput
from cartsmith.odds.walk import walk
from cartsmith.project import load_game
from cartsmith.rules.jrpg import events
from cartsmith.rules.jrpg.battle import Battle
from cartsmith.rules.jrpg.sheet import enemy_sheet
from emulator_tests.games import copy_game

from .test_reference import EVEN, NO, YES, Loaded

MINE = Path(__file__).parents[3] / "emulator_tests/jrpg/mine"


@pytest.fixture(scope="module")
def book():
    return load_game(MINE).rules.book


def miner(book, *skills, hp=100, **stats):
    sheet = enemy_sheet("bat", book)
    moves = [book.ranks[name][0] for name in ("hit", *skills)]
    return replace(sheet, max_hp=hp, max_tp=50, moves=moves, variation=None, stats={**sheet.stats, **stats})


def test_a_script_runs_on_a_hit_and_a_later_rank_can_replace_it(book):
    battle = Battle([miner(book, special=30)], [miner(book)], book)
    user, target = battle.fighters
    user.hp = 50
    first, second = book.ranks["leech"]
    assert battle.use(first, [target], Loaded(NO))[1:] == [events.Missed(2)]
    battle.use(first, [target], Loaded(YES, 4))
    assert (target.hp, user.hp) == (100 - 34, 50 + 17)
    battle.use(second, [target], Loaded(YES))
    assert (target.hp, user.hp, user.tp) == (33, 67, 50 - 3 * 2)


def test_an_ailment_from_a_script_has_the_ranks_turns_and_the_usual_strength(book):
    battle = Battle([miner(book, special=60)], [miner(book, evasion=20)], book)
    battle.use(book.ranks["blast"][0], battle.fighters[1:], Loaded(YES, 2))
    assert [held.turns for held in battle.fighters[1].slots.values()] == [2 * 60 // 20]


def test_whoever_a_script_has_felled_is_passed_over_and_with_nobody_left_the_party_loses(book):
    battle = Battle([miner(book, hp=15)], [miner(book, hp=10), miner(book, hp=10)], book)
    happened = battle.use(book.ranks["blast"][0], battle.fighters[1:], Loaded(YES, 2, NO))
    assert [event.who for event in happened if isinstance(event, events.Fell)] == [2, 3, 1]
    assert (len(happened), battle.outcome) == (7, "lost")


def test_the_tactics_weigh_what_a_script_would_do(book):
    def pick(hp):
        battle = Battle([miner(book, "blast", hp=hp, agi=255, attack=1)], [miner(book)], book)
        battle.begin(Loaded())
        return battle.describe(battle.suggest())

    assert "blast" in pick(hp=1000)
    assert "hit" in pick(hp=15), "the blast would fell its user"


def test_a_plan_keeps_its_phase_and_leaves_a_move_without_tp_to_the_tactics(book):
    battle = Battle([miner(book, hp=9000, agi=1)], [enemy_sheet("knocker", book)], book)
    boss = battle.fighters[1]
    boss.hp = 149
    assert (battle.begin(Loaded()), boss.phase) == ([events.Said()], 1)
    assert "leech" in battle.describe(battle.suggest()), "it named no move, and half of 9,000 HP is the best"
    picks = []
    for tp in 3, 2:
        battle.act((1, 1), Loaded(NO, NO))
        boss.tp = tp
        battle.act((1, 2), Loaded(NO, NO))
        picks.append(battle.moves[battle.suggest()[0] - 1].id)
    assert picks == ["dust:1", "leech:2"]


def test_a_supply_has_its_own_special_power_and_is_used_up_for_no_tp(book):
    """sqrt(9 * 16 * 25) is 60."""
    battle = Battle([miner(book, agi=255, special=500)], [miner(book)], book, {"tea": 1})
    hero = battle.fighters[0]
    hero.hp, hero.tp = 10, 0
    battle.begin(Loaded())
    assert battle.choices() == [(1, 2), (2, 1)]
    battle.act((2, 1), Loaded(YES, EVEN))
    assert (hero.hp, hero.tp, battle.supplies["tea"]) == (70, 0, 0)


def test_odds_see_a_script():
    """Ann's special is 16 and the bat's evasion 20: it hits 15 times in 16, for 16 and a d4."""
    game = load_game(MINE)
    asked = game.ask(game.rules.questions["move"], ["attacker=ann", "target=bat", "skill=leech"])
    found = {
        answer["damage"]: chance for answer, chance, _ in walk(lambda dice: asked.play(game.rules, dice))
    }
    assert found == {0: Fraction(1, 16), **dict.fromkeys(range(17, 21), Fraction(15, 64))}


@pytest.mark.parametrize(
    ("old", "new", "key", "message"),
    [
        ("user.special +", "user.speshal +", "skills.leech.script", "'special'"),
        ("target.hp // 2", "target.hp * 2", "skills.leech.ranks[2].script", "line 1"),
        ('use("dust")', 'use("blast")', "enemies.knocker.plan", "blast"),
        ('use("dust")', "hurt(user, 1)", "enemies.knocker.plan", "line 5"),
        ("The roof groans.", "groan " * 40, "enemies.knocker.plan", "lines"),
        ("tp = 3, amount = 12", "tp = 3", "skills.rally.script", "grit needs an amount"),
        (
            'aim = "passive",',
            'aim = "passive", script = "miss(user)",',
            "skills.hide.ranks[1].script",
            "passive",
        ),
        ("rank = 2, special", "rank = 3, special", "items.tea.rank", "no rank 3"),
        ('ability = "dust"', 'ability = "hide"', "items.bomb.ability", "passive"),
        ('kind = "armour", ', "", "items.helmet", "needs a slot"),
        ('slot = "weapon",', 'slot = "weapon", kind = "key",', "items.axe.slot", "does not go there"),
        ('slot = "weapon",', 'slot = "weapon", special = 3,', "items.axe.special", "only a supply"),
        ('kind = "key",', 'kind = "key", adds = { dex = 1 },', "items.tag.adds", "only gear"),
        ('gear = ["axe"]', 'gear = ["tea"]', "characters.cy.gear", "cannot be worn"),
    ],
)
def test_a_mistake_is_told_once_under_its_key(tmp_path, old, new, key, message):
    with pytest.raises(BadInput) as refusal:
        load_game(copy_game(MINE, tmp_path, (old, new)))
    (problem,) = refusal.value.problems
    assert (problem.key, message in problem.message + problem.hint) == (key, True), problem


def test_an_attribute_outside_10_to_30_at_level_1_is_only_warned_of(tmp_path):
    """29 + 2.2 and 7 + 1.5, which the largest remainders round to 31 and 8."""
    assert not list(load_game(MINE).rules.warnings())
    edit = "pow = 22, con = 20, skl = 14, mnd = 12", "pow = 29, con = 18, skl = 14, mnd = 7"
    game = load_game(copy_game(MINE, tmp_path, edit))
    assert [(warning.key, warning.message[:9]) for warning in game.rules.warnings()] == [
        ("characters.ann.bases.pow", "pow is 31"),
        ("characters.ann.bases.mnd", "mnd is 8 "),
    ]

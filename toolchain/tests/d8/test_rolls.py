"""The Checks table and the other rules of a roll, in the reference."""

import json
from fractions import Fraction
from functools import partial

import pytest
from click.testing import CliRunner

from cartsmith.cli import main
from cartsmith.engine.dice import Dice
from cartsmith.odds import odds
from cartsmith.project import load_rules
from cartsmith.rules.d8 import questions
from cartsmith.rules.d8.content import Action, Item
from cartsmith.rules.d8.fighter import Fighter, Table, opposing_pool, pools


class Loaded(Dice):
    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides):
        assert sides == 8
        return self.faces.pop(0)


@pytest.fixture(scope="module")
def rules():
    return load_rules("d8").rules


def ask(question, rules):
    return odds(partial(question.play, rules))


def attack(faces, dice=2, modifier=0, defence=1, target=None):
    loaded = Loaded(*faces)
    damage = Table(loaded).attack(Fighter(id=1), dice, modifier, target or Fighter(id=2), defence)
    assert loaded.faces == []
    return damage


class TestChecks:
    def test_one_die_nets_four_sevenths_on_average(self, rules):
        assert ask(questions.Roll(dice=1), rules).mean("successes") == Fraction(4, 7)

    def test_one_die_nets_a_success_39_times_in_64(self, rules):
        assert ask(questions.Task(dice=1, need=1), rules).chance("success") == Fraction(39, 64)

    def test_8_8_1_5_in_a_pool_of_two(self):
        assert Table(Loaded(8, 8, 1, 5)).roll(Fighter(id=1), 2) == (2, 2)
        assert attack([8, 8, 1, 5, 4]) == 4

    def test_a_brick_wall_between_the_stars(self, rules):
        assert rules.formulas["attack_modifier"](distance=4, cover=2) == -5


@pytest.mark.parametrize(
    ("fours", "taking", "faces", "successes", "after"),
    [
        (0, 0, [1, 8, 2], 0, 0),  # netted: the 1 comes first, and still cancels the 8
        (0, 0, [1, 1], -2, 0),
        (2, 0, [1, 3], -1, 1),
        (0, 0, [8, 8, 7, 2], 3, 2),
        (3, 1, [2], 1, 2),
        (2, 2, [], 2, 0),
    ],
)
def test_the_take_four_pool(fours, taking, faces, successes, after):
    who = Fighter(id=1, fours=fours, taking=taking)
    assert (Table(Loaded(*faces)).roll(who, 2).successes, who.fours) == (successes, after)


def test_tie_break_dice_decide_but_add_no_damage():
    assert attack([5, 2, 6, 4, 4, 8, 7, 5]) == 1
    assert attack([5, 2, 6, 2, 4]) == 0


def test_the_modifier_counts_in_the_check_and_in_the_damage():
    assert attack([4, 2, 4], modifier=1) == 2
    assert attack([4, 4, 4, 4], modifier=-1, defence=2) == 0


def test_less_than_one_success_misses_and_costs_the_defender_nothing():
    target = Fighter(id=1, fours=1, taking=1)
    assert attack([4, 4], modifier=-2, target=target) == 0
    assert target.fours == 1


def test_what_goes_into_a_pool():
    items = [Item(name="a", bonus={"guns": 2}), Item(name="b", bonus={"skill": 3, "defence": 1})]
    who = Fighter(id=1, dice={"skill": 4, "quick": 2, "magic": 1, "guns": 2}, items=items)

    def dice(**fields):
        return pools(who, Action(name="x", **fields))

    assert dice(attribute="skill", skill="guns", untrained=2) == [4 + 2 + 3]
    assert dice(attribute="skill", skill="lore", untrained=2) == [4 - 2 + 3]
    assert dice(attribute="quick", skill="lore", untrained=5) == [1]
    assert dice(attribute="quick", skill="guns", feat=True) == [1 + 2 + 2, 2 + 2 + 2]
    assert opposing_pool(who, Action(name="x", attribute="magic", attack=True)) == 2 + 1


def test_a_feat_needs_both_rolls(rules):
    assert ask(questions.Feat(dice=1, magic=1, need=1), rules).chance("success") == Fraction(39, 64) ** 2
    assert ask(questions.Feat(dice=1, magic=1, need=1, take=1), rules).chance("success") == Fraction(39, 64)


def test_equal_pools_win_half_of_the_time(rules):
    assert ask(questions.Opposed(dice=3, against=3), rules).chance("success") == Fraction(1, 2)


def test_odds_states_its_depth_and_what_is_left_over():
    command = ["odds", "d8", "task", "dice=1", "need=1"]
    found = json.loads(CliRunner().invoke(main, [*command, "--json"]).stdout)
    # Only twenty 8s in a row go unfollowed.
    assert found == {"success": "39/64", "explosions": 19, "left_over": f"1/{8**20}"}
    assert "at most 19 explosions in a pool: a chance of 8.7e-19" in CliRunner().invoke(main, command).stdout


def test_odds_refuses_more_fours_than_dice():
    result = CliRunner().invoke(main, ["odds", "d8", "attack", "dice=2", "take=3"])
    assert (result.exit_code, "pool of 2" in result.stderr) == (2, True)

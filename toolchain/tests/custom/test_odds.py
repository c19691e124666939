"""The odds of scripted abilities, against values worked out apart from the scripts."""

from collections import Counter
from fractions import Fraction
from functools import partial
from math import comb

import pytest

from cartsmith.errors import BadInput
from cartsmith.odds import odds
from cartsmith.project import find_rule_set, load_game
from toolchain.tests.custom.systems import edited, system


def attack(game, arguments):
    question = game.ask(game.rules.questions["attack"], arguments.split())
    return odds(partial(question.play, game.rules))


@pytest.mark.parametrize("dice", [1, 5, 12])
def test_a_pool_is_binomial(dice):
    found = attack(system("pool"), f"attacker=vee target=thug attacker_stats.dice={dice}")
    expected = Counter()
    for successes in range(dice + 1):
        ways = comb(dice, successes) * 3**successes * 7 ** (dice - successes)
        expected[max(successes - 1, 0)] += Fraction(ways, 10**dice)
    assert found.results["damage"] == expected
    assert (found.chance("hit"), found.left_over) == (1 - expected[0], 0)


FLURRY = """
[abilities.flurry]
name = "Flurry"
script = '''
total = 0
for die in range(20):
    total += roll(6)
hurt(target, total - 69)
'''
"""


def test_twenty_dice_are_added_up_exactly(tmp_path):
    def ways(total):
        return sum(
            (-1) ** k * comb(20, k) * comb(total - 6 * k - 1, 19) for k in range((total - 20) // 6 + 1)
        )

    found = attack(
        edited(tmp_path, name="pool", end=FLURRY), "attacker=vee target=thug ability=flurry"
    ).results["damage"]
    assert [found[damage] for damage in (1, 20, 51)] == [Fraction(ways(69 + n), 6**20) for n in (1, 20, 51)]


def test_percentages_with_a_spread():
    # Aim 95 against evade 10. Power 19 at 90 to 110 percent is 17.1 to 20.9.
    found = attack(system("percent"), "attacker=io target=weed")
    each = Fraction(85, 100) / 21
    assert found.results["damage"] == {
        0: Fraction(15, 100),
        17: 5 * each,
        18: 5 * each,
        19: 6 * each,
        20: 5 * each,
    }


@pytest.mark.parametrize(
    ("target", "damage", "burn"),
    [("weed", 28, Fraction(1, 5)), ("crab", 7, 0), ("weed target_stats.fire=0", 14, 0)],
)
def test_elements(target, damage, burn):
    found = attack(system("percent"), f"attacker=uma ability=flame target={target}")
    assert found.results["damage"] == {0: Fraction(1, 5), damage: Fraction(4, 5)}
    assert found.chance("status") == burn


def test_a_status_and_a_level_change_the_odds():
    game = system("percent")
    assert attack(game, "attacker=io target=imp").chance("hit") == Fraction(70, 100)
    assert attack(game, "attacker=io target=imp target_status=sleep").chance("hit") == Fraction(95, 100)
    assert max(attack(game, "attacker=io target=weed level=12").results["damage"]) == 33


def test_healing_stops_at_what_was_lost():
    game = system("percent")
    assert attack(game, "attacker=uma target=io ability=salve").results["healing"] == {20: 1}
    assert attack(game, "attacker=uma target=io ability=salve target_hp=50").results["healing"] == {6: 1}
    assert attack(game, "attacker=uma target=io ability=rouse").results["healing"] == {28: 1}


def test_the_starter_s_d20():
    found = attack(load_game(find_rule_set("custom").folders.starter), "attacker=ada target=beetle")
    assert found.results["damage"] == {0: Fraction(12, 20)} | dict.fromkeys(range(5, 11), Fraction(8, 120))


def test_too_many_dice_on_one_line_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("cartsmith.script.chances.MOST_WAYS", 1000)
    game = edited(tmp_path, name="pool", end=FLURRY.replace("69", "roll(9) * roll(9) * roll(9)"))
    with pytest.raises(BadInput, match="too much to walk exactly"):
        attack(game, "attacker=vee target=thug ability=flurry")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("attacker=oi target=weed", "no enemy or party member is called 'oi'"),
        ("attacker=io target=weed level=21", "the highest level is 20"),
        ("attacker=io target=weed target_stats.fire=4", "must be from 0 to 3"),
        ("attacker=io target=uma ability=guard", "aimed at its user"),
    ],
)
def test_a_bad_question(arguments, message):
    with pytest.raises(BadInput, match=message):
        attack(system("percent"), arguments)

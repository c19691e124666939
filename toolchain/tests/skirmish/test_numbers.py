"""The Checks table of the rules, and the other answers of `odds` and `sheet`."""

from fractions import Fraction

import pytest

from cartsmith.errors import BadInput
from cartsmith.odds import odds


def ask(game, words):
    name, *arguments = words.split()
    question = game.ask(game.rules.questions[name], arguments)
    return odds(lambda dice: question.play(game.rules, dice))


def sheet(game, words):
    return game.ask(game.rules.sheet_request, words.split()).sheet(game.rules)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("max_sp", {5: 7, 15: 20, 25: 33}),
        ("max_hp", {1: 2, 99: 198}),
        ("move", {1: 1, 5: 1, 6: 2}),
        ("damage_bonus", {1: 0, 9: 4}),
        ("critical_damage", {1: 3, 4: 10, 7: 18}),
        ("revived_hp", {2: 1, 20: 6}),
    ],
)
def test_formulas(game, name, values):
    assert {given: game.rules.formulas[name](given) for given in values} == values


@pytest.mark.parametrize(
    ("question", "result", "chance"),
    [
        ("hit skill=10 speed=10", "hit", "197/200"),
        ("rise will=8", "rises", "0.0132825"),
        ("rise will=40", "rises", "0.0616925"),
        ("flee speed=7 enemy_speed=7", "flees", "17/50"),
        # Doubled speed leaves 15 to roll, and 91 of the 400 pairs fall short.
        ("hit skill=10 speed=10 advantage=defender", "hit", "309/400"),
        ("hit skill=10 speed=20 advantage=attacker", "hit", "197/200"),
        ("hit luck=7", "critical_if_hit", "1/20"),
        ("hit luck=8", "critical_if_hit", "2/20"),
        ("loot luck=26", "lucky_find", "26/100"),
    ],
)
def test_chances(game, question, result, chance):
    assert ask(game, question).chance(result) == Fraction(chance)


def test_several_recovery_rolls(game):
    assert ask(game, "rise will=8 tries=3").chance("rises") == 1 - (1 - Fraction("0.0132825")) ** 3


def test_the_percent_option_is_exact_in_thirds(starter):
    game = starter(end='[rulings]\ncritical = "percent"')
    assert ask(game, "hit luck=10").chance("critical_if_hit") == (1 + Fraction(10, 3)) / 100


def test_a_whole_attack(starter):
    """3d6 + 8 - 2 never misses. 9 takes three ones, and no critical hit."""
    answer = ask(starter(), "attack attacker=smith target=rat")
    assert answer.chance("hit") == 1
    assert answer.chance("damage", 9) == Fraction(1, 216) * Fraction(19, 20)


@pytest.mark.parametrize(
    ("question", "complaint"),
    [
        ("attack attacker=bran target=wasp", "did you mean 'bram'"),
        ("attack attacker=odo target=wasp action=poultice", "no attack of odo"),
        ("attack attacker=bram target=wasp charges=1", "takes at most 0"),
    ],
)
def test_impossible_questions_are_refused(game, question, complaint):
    with pytest.raises(BadInput, match=complaint):
        ask(game, question)


def test_a_sheet_shows_where_the_points_went(game):
    found = sheet(game, "calling=bram will=20 shield=lid")
    assert list(found["points"].values()) == [20, 4, 12, 16, 18, 6, 4]
    assert list(found["in battle"].values()) == [40, 5, 3, 8, 6, 4]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("will=25", "cost 81 points"),
        ("resilience=9 points=200", "from 1 to 8"),
        ("weapon=lid", "shield item"),
    ],
)
def test_an_illegal_sheet_is_refused(game, words, complaint):
    with pytest.raises(BadInput, match=complaint):
        sheet(game, words)

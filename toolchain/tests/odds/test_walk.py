import operator
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cartsmith.engine.dice import Dice, Pool, SeededDice
from cartsmith.errors import BadInput, Failure
from cartsmith.odds import histogram, odds, walk

SUCCESSES = (-1, 0, 0, 1, 1, 1, 1, 1)
WITH_CRITICALS = tuple((score, int(face == 8)) for face, score in enumerate(SUCCESSES, 1))
ONE_D8 = Pool(1, 8, SUCCESSES, explodes=True)


class Loaded(Dice):
    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, sides):
        return self.faces.pop(0)


def total_of(pool):
    return lambda dice: {"total": dice.decide(lambda total: total, pool)[0]}


def level_or_higher(ours, theirs):
    return None if ours == theirs else ours > theirs


def test_an_eight_brings_one_more_die():
    dice = Loaded([8, 8, 1, 5, 7])
    assert dice.decide(tuple, Pool(2, 8, WITH_CRITICALS, explodes=True)) == ((2, 2), [(8, 8, 1, 5)])
    assert dice.faces == [7]


def test_a_tie_is_rolled_again():
    dice = Loaded([2, 3, 8, 1, 2, 4, 1])
    assert dice.settle(level_or_higher, ONE_D8, ONE_D8) == (True, [(2, 8, 1, 4), (3, 2, 1)])


@given(st.integers(0, 2), st.integers(1, 2), st.lists(st.integers(-2, 3), min_size=1, max_size=4))
def test_a_walk_agrees_with_trying_every_face(attack, defence, scores):
    sides = len(scores)

    def play(dice):
        lead = dice.decide(operator.sub, Pool(attack, sides, tuple(scores)), Pool(defence, sides))[0]
        return {"damage": lead * dice.roll(sides) if lead > 0 else 0}

    rolls = list(product(range(1, sides + 1), repeat=attack + defence + 1))
    counts = Counter(play(Loaded(faces))["damage"] for faces in rolls)
    found = odds(play)
    assert found.results["damage"] == {value: Fraction(count, len(rolls)) for value, count in counts.items()}
    assert found.left_over == 0


def test_each_verdict_is_played_once(monkeypatch):
    monkeypatch.setattr(walk, "PATHS_PLAYED_TWICE", 0)
    plays = []

    def play(dice):
        plays.append(dice.decide(operator.gt, Pool(25, 6), Pool(20, 8))[0])
        return {"hit": plays[-1]}

    assert odds(play).chance("hit") == (25 @ icepool.d6 > 20 @ icepool.d8).probability(True)
    assert sorted(plays) == [False, True]


def test_one_exploding_die_comes_out_exactly():
    assert odds(total_of(ONE_D8)).mean("total") == Fraction(4, 7)
    success = odds(lambda dice: {"hit": dice.decide(lambda total: total > 0, ONE_D8)[0]})
    assert success.chance("hit") == Fraction(39, 64)
    assert 0 < success.left_over < 1e-17


def test_an_exploding_pool_agrees_with_icepools_own_explosions():
    faces = [icepool.Vector(score) for score in WITH_CRITICALS]
    die = icepool.Die([*faces[:7], faces[7] + icepool.Again], again_depth=12, again_end=faces[1])
    found = odds(total_of(Pool(3, 8, WITH_CRITICALS, explodes=True)))
    expected = 3 @ die
    for total in expected:
        assert found.chance("total", tuple(total)) == pytest.approx(expected.probability(total), abs=1e-10)


def test_equal_pools_of_thirteen_with_a_tie_break_are_even():
    def play(dice):
        attack, defence = Pool(13, 8, WITH_CRITICALS, explodes=True), Pool(13, 8, SUCCESSES, explodes=True)
        won = dice.decide(lambda ours, theirs: level_or_higher(ours[0], theirs), attack, defence)[0]
        return {"won": dice.settle(level_or_higher, ONE_D8, ONE_D8)[0] if won is None else won}

    assert odds(play).chance("won") == Fraction(1, 2)


def until_a_six(dice):
    rolls = 1
    while not dice.decide(lambda face: face == 6, Pool(1, 6))[0]:
        rolls += 1
    return {"rolls": rolls}


def test_an_endless_walk_stops_at_its_depth_and_says_what_is_left():
    found = odds(until_a_six, depth=3)
    assert found.results["rolls"] == {1: Fraction(1, 6), 2: Fraction(5, 36), 3: Fraction(25, 216)}
    assert found.left_over == Fraction(125, 216)
    assert odds(until_a_six, depth=250).mean("rolls") == 6


def test_a_tie_that_cannot_be_broken_is_left_over():
    found = odds(lambda dice: {"won": dice.settle(level_or_higher, Pool(1, 1), Pool(1, 1))[0]})
    assert (found.results, found.left_over) == ({}, 1)


def test_a_result_that_some_paths_lack_is_none_there():
    found = odds(lambda dice: {"damage": 5} if dice.roll(4) == 1 else {})
    assert found.results["damage"] == {5: Fraction(1, 4), None: Fraction(3, 4)}
    assert found.mean("damage") is None


def test_too_many_paths_are_refused_after_a_few():
    plays = []

    def play(dice):
        plays.append(sum(dice.roll(6) for _ in range(10)))
        return {"total": plays[-1]}

    with pytest.raises(BadInput, match="100,000 paths"):
        odds(play)
    assert len(plays) < 300


@pytest.mark.parametrize("pools", [[Pool(1, 100)] * 4, [Pool(500, 100)], [Pool(10_000, 8, SUCCESSES, True)]])
def test_too_many_dice_are_refused_before_any_is_weighed(pools):
    with pytest.raises(BadInput, match="combinations of dice"):
        odds(lambda dice: {"hit": dice.decide(lambda *_: pytest.fail("weighed"), *pools)[0]})


def test_an_answer_read_off_the_faces_is_refused():
    def play(dice):
        return {"damage": sum(dice.decide(bool, Pool(2, 6))[1][0])}

    assert 2 <= play(SeededDice(1))["damage"] <= 12
    with pytest.raises(Failure, match="depends on the dice's faces"):
        odds(play)


def test_a_long_histogram_is_grouped_and_loses_nothing():
    chances = {0: Fraction(1, 2)} | {value: Fraction(1, 480) for value in range(101, 341)}
    rows = histogram.rows(chances)
    assert rows[:2] == [("0", Fraction(1, 2)), ("101 to 110", Fraction(1, 48))]
    assert (len(rows), sum(row.chance for row in rows)) == (25, 1)

"""The design's Checks table and its precision, in the reference and in the minified cart."""

import csv
import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from random import Random

import pytest

from cartsmith.check.run import Plan, check
from cartsmith.check.subject import Subject
from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import load_game
from emulator_tests.games import cartsmith
from emulator_tests.playing import sample


@cache
def cart():
    return Subject("minified", sample("jrpg").minified.cart, sample("jrpg").draft)


def in_python(name, points):
    return [sample("jrpg").draft.game.rules.formulas[name](*point) for point in points]


def in_lua(name, points):
    formula = sample("jrpg").draft.game.rules.formulas[name]
    with cart().formula(name) as call:
        return [formula.from_cart(call(*formula.to_cart(*point))) for point in points]


@pytest.fixture(params=[in_python, in_lua])
def calc(request):
    return lambda name, *inputs: request.param(name, [inputs])[0]


def test_total_xp(calc):
    assert [calc("total_xp", level) for level in (1, 2, 3, 4, 100)] == [0, 11, 47, 128, 9_999_999]


def test_attribute_points(calc):
    assert [calc("attribute_points", level) for level in (1, 100)] == [111, 1200]


def test_hp_and_tp(calc):
    assert [calc("max_hp", 255, 100), calc("max_tp", 255, 100), calc("max_tp", 10, 1)] == [9999, 999, 12]


@pytest.mark.parametrize(
    ("defence", "level", "share"), [(100, 10, 90 / 190), (100, 20, 180 / 280), (999, 100, 0.001)]
)
def test_the_share_of_damage_that_passes(calc, defence, level, share):
    passed, whole = (calc("attack_damage", 999, level, against) for against in (defence, 0))
    assert float(passed / whole) == pytest.approx(share, abs=0.00002)


def test_hit_chances_at_equal_stats(calc):
    assert [calc("hit_percent", 77, 77), calc("skill_hit_percent", 400, 400)] == [90, 95]


def test_the_critical_multiplier(calc):
    assert round(float(calc("critical_multiplier", 255)), 3) == 3.996


def test_sp_earned_on_the_way_to_level_100(calc):
    xp = sp = 0
    for level in range(1, 100):
        pay = calc("xp_reward", level, level, 1)
        enemies = max(-((xp - calc("total_xp", level + 1)) // pay), 0)
        xp, sp = xp + enemies * pay, sp + enemies * calc("sp_reward", level, level, 1)
    assert 140_000 <= sp <= 145_000


@cache
def power(base, exponent):
    return Decimal(base) ** Decimal(exponent)


def rounded(value):
    return int(value.to_integral_value(ROUND_HALF_UP))


LEVELS, SCORES, STATS = range(1, 101), range(1, 256), range(1, 1000)
EXACT = {
    "total_xp": (lambda level: rounded(power(level, "3.5")) - (level in (1, 100)), LEVELS),
    "max_hp": (lambda con, level: rounded(power(con, "1.6") + power(2 * level, "1.5055")), SCORES, LEVELS),
    "max_tp": (lambda skl, level: rounded(7 + power(skl, "0.68") * power(level, "0.68")), SCORES, LEVELS),
}


@pytest.mark.parametrize("name", EXACT)
def test_exactly_rounded_for_every_input(name):
    exact, *axes = EXACT[name]
    points = list(product(*axes))
    assert in_lua(name, points) == in_python(name, points) == [exact(*point) for point in points]


def passing(level, defence):
    return (100 + 9 * level - defence) / (100 + 9 * level)


MULTIPLIERS = (0, 0.375, 0.5, 1, 4, 7, 8)
NEAR = {
    "hit_percent": (lambda dex, agi: max(0, 100 - 10 * agi / dex), SCORES, SCORES),
    "skill_hit_percent": (lambda special, evasion: max(0, 100 - 5 * evasion / special), STATS, STATS),
    "critical_percent": (lambda dex: 1 + dex**0.4, SCORES),
    "critical_multiplier": (lambda pow: pow**0.25, SCORES),
    "glancing_damage": (lambda damage: damage**0.8, range(1, 10_000)),
    "xp_reward": (lambda enemy, level, times: enemy**3 / level * times, LEVELS, LEVELS, MULTIPLIERS),
    "sp_reward": (lambda enemy, level, times: enemy**2 / level * times, LEVELS, LEVELS, MULTIPLIERS),
    "attack_damage": (
        lambda a, level, d: max(1, a * level**0.5 * passing(level, d)),
        STATS,
        LEVELS,
        range(1000),
    ),
    "skill_damage": (
        lambda s, p, level, r: max(1, (s * p * (s + p)) ** 0.5 * passing(level, r)),
        *(STATS, range(1, 257), LEVELS, range(1000)),
    ),
    "ailment_strength": (lambda base, special, evasion: base * special / evasion, range(1000), STATS, STATS),
    "blow": (
        lambda base, times, percent: min(32_000, base * times * percent / 100),
        range(18_000),
        (1, 2.5, 4),
        range(1, 200),
    ),
}
MOST_TRIED = 70_000


@pytest.mark.parametrize("name", NEAR)
def test_within_tolerance_and_the_same_to_the_bit(name):
    """Over the whole domain where it is small enough, else at its corners and 5,000 other points."""
    real, *axes = NEAR[name]
    axes = [[Fraction(value) if isinstance(value, float) else value for value in axis] for axis in axes]
    if prod(map(len, axes)) <= MOST_TRIED:
        points = list(product(*axes))
    else:
        random = Random(name)
        points = [*product(*((axis[0], axis[-1]) for axis in axes))]
        points += [tuple(map(random.choice, axes)) for _ in range(5000)]
    found = in_lua(name, points)
    assert found == in_python(name, points)
    fine = "percent" in name or "multiplier" in name
    for point, value in zip(points, found, strict=True):
        wanted = float(real(*point))
        assert abs(float(value) - wanted) <= (0.01 if fine else max(1, wanted / 1000)), point


def test_eval_shows_the_whole_table_of_max_hp_from_lua():
    result = cartsmith("eval", "jrpg", "max_hp", "con=10..255", "level=1..100", "--lua", "--csv")
    header, *rows = csv.reader(result.output.splitlines())
    assert (header, len(rows)) == (["con", "level", "max_hp"], 24_600)
    assert all(int(hp) == EXACT["max_hp"][0](int(con), int(level)) for con, level, hp in rows)


def test_the_check_tries_every_listed_exception():
    exceptions = sample("jrpg").draft.game.rules.formulas["max_hp"].exceptions()
    assert exceptions, "max_hp needs none, so this test should go"
    draft = sample("jrpg").draft
    for exception in exceptions:
        listed = "{con}:{level}".format(**exception)
        assert listed in draft.cart.code
        broken = replace(draft.cart, code=draft.cart.code.replace(listed, "0:0"))
        assert check(draft, {"broken": broken}, Plan(only="formula:max_hp")).mismatch


BARE = """
format = 1
title = "Bare"
rules = "jrpg"
attack = "hit"
rulings = { manual_growth = false, most_battle_xp = 0 }
formulas.total_xp = "round(level**3.6 * 2.5) - (level in [1, 100])"
skills.hit = { name = "Hit", weapon = true }
trees.all = { name = "All", skills = ["hit"] }
parties.one.members = [{ character = "ann" }]
enemies.rat = { name = "Rat", sprite = 0, level = 1, max_hp = 9 }
areas.yard.name = "Yard"
encounters.rat = { name = "Rat", area = "yard", enemies = ["rat"] }
[characters.ann]
name = "Ann"
sprite = 0
trees = ["all"]
bases = { pow = 50, con = 10, skl = 10, mnd = 10, dex = 10, agi = 10 }
rates = { pow = 0.33, con = 2.45, skl = 2.45, mnd = 2.45, dex = 2.45, agi = 0.87 }
"""


def test_a_bare_game_with_its_own_formula_leaves_mechanics_out_and_still_checks(tmp_path):
    (tmp_path / "game.toml").write_text(BARE, encoding="utf-8")
    draft = Draft(load_game(tmp_path))
    assert draft.game.rules.mechanics() == {"lopsided", "stock"}
    assert draft.parts["rules"] < sample("jrpg").draft.parts["rules"] - 250
    assert not check(draft, {"bare": draft.cart}, Plan(battles=30)).mismatch
    console = Console(draft.cart, drawing=False)
    console.run_until("the end", press="o")
    console.mash(3000, seed=1)


SIPHON = """
function effects.siphon(user,target,move)
 if(user.side==2) return
 printh(move.name.." "..target.name.." "..target.hp)
 change_hp(target,-target.hp)
end
"""


def test_an_own_effect_runs_in_play_and_is_off_in_the_check(tmp_path):
    skill = 'skills.hit = { name = "Hit", ranks = [{ effect = "siphon" }] }\nlua = ["own.lua"]'
    text = BARE.replace('skills.hit = { name = "Hit", weapon = true }', skill)
    (tmp_path / "game.toml").write_text(text, encoding="utf-8")
    (tmp_path / "own.lua").write_text(SIPHON, encoding="utf-8")
    draft = Draft(load_game(tmp_path))
    console = Console(draft.cart, drawing=False, seed=1)
    console.run_until("victory", press="o")
    assert console.log == ["hit rat 9"]
    assert not check(draft, {"own": draft.cart}, Plan(battles=2)).mismatch


def test_the_words_on_manual_growth_follow_the_formula(tmp_path):
    text = BARE.replace("manual_growth = false", "manual_growth = true").replace("pow = 50", "pow = 20")
    text = text.replace("pow = 0.33", "pow = 1.33") + "[formulas]\nattribute_points = '70 + 12*level'\n"
    (tmp_path / "game.toml").write_text(re.sub(r"formulas\.total_xp.*", "", text), encoding="utf-8")
    about = Console(Draft(load_game(tmp_path)).cart).get("growths.2.about").replace("\n", " ")
    assert about == "10 in each and 22 to place. a level adds 1 to each and 6 to place."

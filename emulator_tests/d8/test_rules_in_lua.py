"""The Checks table asked of the cart's own functions, and the chances that the cart shows."""

import re
import shutil
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest

from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.odds import odds
from cartsmith.project import find_rule_set, load_game
from cartsmith.rules.d8 import questions
from cartsmith.rules.d8.content import COVERS, DISTANCES
from emulator_tests.playing import sample

SCENE = """
function emit() end
function loaded(faces)
 roll=function() return assert(deli(faces,1)) end
end
function one_roll(dice,faces)
 loaded(faces)
 return roll_pool(inherit(blank_sheet,{}),dice)
end
-- the hero's fists against a dummy
function face_off(dice,defence,distance,cover)
 local dummy={quick=defence,initiative=0,hp=99,max_hp=99,distance=distance,cover=cover}
 hero=copy({physical=dice,gear={}},copy(archetypes[1].ready_made,{}))
 start_scene{{fight=true,enemies={inherit(enemies[1],dummy)},approaches={}}}
 return hero.abilities[1],fighters[1]
end
function damage_of(faces)
 local punch,dummy=face_off(2,1,1,0)
 loaded(faces)
 take_turn(punch,dummy,0)
 return 99-dummy.hp
end
function chance_to_hit(dice,defence,distance,cover,taken)
 local punch,dummy=face_off(dice,defence,distance,cover)
 return chance(punch,dummy,taken)
end
"""
DEPTH = 12
ENGINES = {"effect", "found gear", "lasting_harm", "supplies"}  # in test_on_the_engine.py


@pytest.fixture(scope="module")
def console():
    console = Console(sample("d8").draft.cart, drawing=False)
    console.load(SCENE, "scene")
    return console


@pytest.fixture(scope="module")
def one_die(console):
    """The net successes and the chance of each way in which a die can fall, up to DEPTH explosions."""
    falls = [[8] * eights + [last] for eights in range(DEPTH) for last in range(1, 8)]
    return [(console.call("one_roll", 1, faces)[0], Fraction(1, 8 ** len(faces))) for faces in falls]


class TestChecks:
    def test_one_die_nets_four_sevenths_on_average(self, one_die):
        assert sum(net * chance for net, chance in one_die) == pytest.approx(4 / 7, abs=1e-9)

    def test_one_die_nets_a_success_39_times_in_64(self, one_die, console):
        assert sum(chance for net, chance in one_die if net > 0) == Fraction(39, 64) - Fraction(1, 8**DEPTH)
        assert console.call("at_least", 1, 1) == 39 / 64

    def test_8_8_1_5_in_a_pool_of_two(self, console):
        assert console.call("one_roll", 2, [8, 8, 1, 5]) == (2, 2)
        assert console.call("damage_of", [8, 8, 1, 5, 4]) == 4

    def test_a_brick_wall_between_the_stars(self, console):
        assert console.call("calc_attack_modifier", 4, 2) == -5


@pytest.mark.parametrize(
    ("dice", "defence", "distance", "cover", "taken"),
    [(1, 1, 0, 0, 0), (5, 3, 2, 1, 2), (12, 9, 1, 4, 0), (30, 24, 5, 0, 3)],
)
def test_the_chance_shown_is_the_exact_one(console, dice, defence, distance, cover, taken):
    question = questions.Attack(
        dice=dice, defence=defence, distance=DISTANCES[distance], cover=COVERS[cover], take=taken
    )
    exact = odds(partial(question.play, sample("d8").draft.game.rules)).chance("hit")
    shown = console.call("chance_to_hit", dice, defence, distance, cover, taken)
    assert shown == pytest.approx(float(exact), abs=0.002)


def test_the_largest_pools_still_get_a_true_chance(console):
    """Equal pools are even, and at this size an attack all but never falls short of one success."""
    assert console.call("chance_to_hit", 108, 108, 1, 0, 0) == pytest.approx(0.5, abs=0.002)


def test_the_sample_game_uses_every_mechanic_and_a_plain_game_pays_for_none(tmp_path):
    template = (find_rule_set("d8").folders.templates / "rules.lua.j2").read_text(encoding="utf-8")
    full = sample("d8").draft
    assert set(re.findall(r'uses\("(\w+)"\)', template)) - ENGINES <= set(full.game.rules.mechanics())

    main = shutil.copytree(find_rule_set("d8").folders.starter, tmp_path / "game") / "game.toml"
    text = main.read_text(encoding="utf-8")
    text = re.sub(r", (untrained|dice|feat|distance|heals|xp|skips|hazard) = [^,} ]+", "", text)
    text = re.sub(r"\[archetypes.magic_man\].*(?=\[skills\])", "", text, flags=re.DOTALL)
    main.write_text(text, encoding="utf-8")
    plain = Draft(load_game(main.parent))
    assert plain.game.rules.mechanics() == {"solo"}
    assert plain.parts["rules"] < full.parts["rules"] - 70
    assert check(plain, {"readable": plain.cart}, Plan(battles=20)).mismatch is None
    Console(plain.cart, drawing=False).mash(3000)


def test_the_manuals_example_plays_a_scene():
    page = (Path(__file__).parents[2] / "docs" / "rules" / "d8.md").read_text(encoding="utf-8")
    console = Console(sample("d8").draft.cart, drawing=False)
    console.load("function emit() end\n" + re.search(r"```lua\n(.*?)```", page, re.DOTALL)[1], "example")
    assert console.log == ["won"]

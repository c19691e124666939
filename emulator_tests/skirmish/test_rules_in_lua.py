"""The Checks table of the rules, asked of the cart's own functions, and carts with other rulings."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import load_game, load_rules
from emulator_tests.games import copy_starter
from emulator_tests.playing import wait_for_menu
from emulator_tests.skirmish.player import fight

SCENE = """
local happened
function emit(event) happened[event]=true end

-- whether an event follows from this total on the first d20s. everyone has 10 in skill and speed.
local function follows(event,dice,total,will,deed)
 happened={}
 local sheet=make_sheet(copy({will=will,skill=10,speed=10},copy(callings[1].recruit,{})))
 start_battle({sheet,sheet},{field=encounters[1].field,enemies={sheet},starts={13,15,14}})
 local real_roll=roll
 roll=function(sides)
  if(dice==0) return 1
  assert(sides==20)
  dice-=1
  local face=min(20,total-dice)
  total-=face
  return face
 end
 deed()
 roll=real_roll
 assert(dice==0)
 return happened[event] or false
end
function hits(total)
 return follows("hurt",2,total,20,function() take_command(actor.weapon,14) end)
end
function flees(total)
 return follows("escaped",2,total,20,function() take_command(flee_command,13) end)
end
function rises(total,will)
 return follows("rose",5,total,will,function()
  change_hp(fighters[2],-999,"hurt")
  queue,round={},2
  next_turn()
 end)
end
"""


@pytest.fixture(scope="module")
def console():
    console = Console(Draft(load_rules("skirmish")).cart, drawing=False)
    console.load(SCENE)
    return console


def ways(dice):
    """How many rolls of that many d20 give each total."""
    totals = Counter([0])
    for _ in range(dice):
        before, totals = totals, Counter()
        for (total, count), face in product(before.items(), range(1, 21)):
            totals[total + face] += count
    return totals


def starter(tmp_path, *edits, **changes):
    return copy_starter("skirmish", tmp_path, *edits, everywhere=True, **changes)


def test_max_sp_rounds_halves_up(console):
    assert [console.call("calc_max_sp", soul) for soul in (5, 15, 25)] == [7, 20, 33]


@pytest.mark.parametrize(
    ("rule", "dice", "more", "chance"),
    [
        ("hits", 2, (), "197/200"),
        ("flees", 2, (), "17/50"),
        ("rises", 5, (8,), "0.0132825"),
        ("rises", 5, (40,), "0.0616925"),
    ],
)
def test_chances(console, rule, dice, more, chance):
    good = sum(count for total, count in ways(dice).items() if console.call(rule, total, *more))
    assert Fraction(good, 20**dice) == Fraction(chance)


def test_the_percentage_shown_is_the_true_one_rounded_down(console):
    for needed in [-200, *range(44), 203]:
        good = sum(count for total, count in ways(2).items() if total >= needed)
        assert console.call("percent", needed) == good // 4


def test_every_ruling_can_be_overridden_on_both_sides(tmp_path):
    rulings = """[rulings]
        budget = 200
        prices = { will = 2, speed = 3 }
        highest = { luck = 20 }
        critical = "percent"
        most_charges = 4
        loot_die = 20
        draw_after = 7
        [formulas]
        max_hp = "3*will + 5"
        critical_damage = "round(1.7*damage)"
    """
    draft = Draft(load_game(starter(tmp_path, end=rulings)))
    assert check(draft, {"cart": draft.cart}, Plan(battles=40)).mismatch is None


def test_a_game_of_plain_melee_leaves_the_rest_out_and_still_plays(tmp_path):
    folder = starter(
        tmp_path,
        ('"ranged"', '"melee"'),
        ('"spell"', '"melee"'),
        ("range = 5, shots = 2", "range = 3"),
        ("range = 4, cost = 3", "range = 2"),
        (", pins = 1", ""),
        (", pushes = true", ""),
        *((f"\n{key} = ", f"\n# {key} = ") for key in ("tricks", "haymaker", "poultice", "lucky_find")),
    )
    draft = Draft(load_game(folder))
    rules = draft.render("skirmish/rules.lua.j2")
    assert [
        word for word in ("reload", "charge_dice", "pool.", "action.pins", "pushes", "blast") if word in rules
    ] == []
    assert check(draft, {"cart": draft.cart}, Plan(battles=20)).mismatch is None
    console = Console(Draft(draft.game, encounter="gate").cart, drawing=False)
    assert fight(console)
    console.run_until("the nest", press="o")


def test_an_own_effect_runs_with_every_mechanic_on(tmp_path):
    folder = starter(
        tmp_path,
        ("shots = 2", 'shots = 2, blast = 1, effect = "sting"'),
        ('weapon = "mallet"', 'weapon = "mallet"\npool = "rage"'),
        top='lua = ["own.lua"]',
        end='[pools.rage]\nname = "Rage"\nabout = "Grr."\nchanges = { attack = 1 }',
    )
    (folder / "own.lua").write_text(
        "function effects.sting(who,foe,action) printh(action.name..foe.side) end"
    )
    draft = Draft(load_game(folder), encounter="gate")
    console = Console(draft.cart, drawing=False)
    wait_for_menu(console)
    fight(console)
    assert "sling2" in console.log

"""Abilities with a script, and enemies with a plan."""

import json
from fractions import Fraction

import pytest

from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.engine.dice import SeededDice
from cartsmith.errors import BadInput
from cartsmith.harness import Console
from cartsmith.project import load_game
from cartsmith.rules.bms.events import Used
from emulator_tests.games import cartsmith, make_game
from emulator_tests.playing import hover, wait_for_menu

ABILITIES = """
gamble = { name = "Gamble", about = "x", cost = 1, script = '''
if roll(4) == 1:
    miss(target)
    hurt(user, 30)
else:
    hurt(target, 10 * roll(2))
''' }
sap = { name = "Sap", about = "x", cost = 1, damage = 5, script = "heal(user, target.force // 2)" }
rally = { name = "Rally", about = "x", cost = 1, aim = "ally", script = '''
cure(target)
for friend in allies:
    if not afflicted(friend, "edge"):
        afflict(friend, "edge")
for foe in foes:
    afflict(foe, "burn")
''' }
wind_up = { name = "Wind up", about = "x", cost = 1, aim = "self" }
smash = { name = "Smash", about = "x", cost = 1, damage = 77 }

[auras]"""
PLAN = """abilities = ["trip", "gamble"]
plan = '''
if phase == 0 and 2 * user.hp < user.max_hp:
    phase = 1
    say("It snarls.")
if round % 3 == 1:
    use("wind_up")
elif round % 3 == 2:
    use("smash")
'''"""


def scripted(parent, *edits, ahead=False):
    common = 'wait = "wait"\ncommon = ["gamble", "sap", "rally"]'
    usual = [("\n[auras]", ABILITIES), ('abilities = ["trip"]', PLAN), ('wait = "wait"', common)]
    return make_game(parent, *usual, *edits, top=f"rulings.plans_ahead = {str(ahead).lower()}")


@pytest.mark.parametrize("ahead", [False, True])
def test_the_cart_agrees_with_the_reference(tmp_path, ahead):
    draft = Draft(load_game(scripted(tmp_path, ahead=ahead)))
    assert check(draft, {"readable": draft.cart}, Plan(battles=16)).mismatch is None


@pytest.mark.parametrize("ahead", [False, True])
def test_a_plan_picks_by_the_round_in_which_the_move_is_made(tmp_path, ahead):
    rules = load_game(scripted(tmp_path, ahead=ahead)).rules
    battle, dice, moves = rules.battle(rules.setup(rules.ready_made(), "rats")), SeededDice(1), []
    battle.begin(dice)
    while battle.round < 3:
        wait = (3, battle.actor.id)
        happened = battle.act(wait if battle.actor.in_party else battle.suggest(), dice)
        moves += [event.ability for event in happened if isinstance(event, Used) and event.who == 5]
    assert moves == ["wind_up", "smash"]


def test_a_plan_alone_can_read_both_sides_and_speak(tmp_path):
    plan = """plan = '''
for foe in foes:
    if foe.hp < foe.max_hp:
        say("It smells blood.")
        use("trip")
'''"""
    draft = Draft(load_game(make_game(tmp_path, ('abilities = ["trip"]', plan))))
    assert check(draft, {"readable": draft.cart}, Plan(battles=8)).mismatch is None


def test_odds_see_a_script(tmp_path):
    asked = "attack", "attacker=ada", "target=rat", "ability=gamble", "--json"
    found = json.loads(cartsmith("odds", scripted(tmp_path), *asked).stdout)
    assert Fraction(found["hit"]) == Fraction(3, 4)
    assert found["damage"]["chances"] == {"0": "1/4", "10": "3/8", "20": "3/8"}


def test_the_screen_shows_what_a_script_and_a_foe_will_do(tmp_path):
    console = Console(Draft(load_game(scripted(tmp_path, ahead=True)), encounter="rats").cart)
    wait_for_menu(console)
    dice = console.get("dice_state")
    hover(console, "gamble")
    console.step(2)
    assert console.shows("75% 15 damage") and console.shows(">wind up")
    assert console.get("dice_state") == dice


def test_a_mistake_names_its_key_and_line(tmp_path):
    with pytest.raises(BadInput, match=r"enemies.rat.plan: line 7.*smash"):
        load_game(scripted(tmp_path, ('use("smash")', 'use("smahs")')))

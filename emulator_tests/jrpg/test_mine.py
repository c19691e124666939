"""What Mothlight leaves out, in a small world: scripts, supplies, money, lasting harm and joining."""

from pathlib import Path

import pytest

from cartsmith.author.lib import make_library
from cartsmith.cart import Cart
from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import load_game, load_rules
from emulator_tests.playing import hover, pick, wait_for_menu
from emulator_tests.worlds import Playing

MINE = Path(__file__).parent / "mine"


def test_the_cart_agrees_with_the_reference_and_plays_to_its_ending():
    draft = Draft(load_game(MINE))
    report = check(draft, {"readable": draft.cart}, Plan(battles=40))
    assert report.mismatch is None
    assert [played.ended for played in report.playthroughs] == [True]


def test_supplies_are_bought_and_used_in_battle_and_from_the_bag_where_harm_lasts():
    playing = Playing(MINE, fights="real")
    console = playing.console
    playing.go("up")
    for ware in "tea", "bomb":
        pick(console, ware)
    playing.go("x", "down")
    wait_for_menu(console)
    console.load("fighters[1].hp,fighters[3].hp,fighters[4].hp=fighters[1].max_hp-70,1,1", "nearly over")
    pick(console, "bomb")
    console.run_until("victory", press="o 3")
    playing.go("o")
    assert [playing.stock[item] for item in ("tea", "bomb", "money")] == [1 + 2, 0, 30 - 4 - 5 + 12]
    assert console.get("party.1.hp_lost") == 70
    console.press("x")
    for label in "bag", "tea", "ann":
        pick(console, label)
    assert (console.get("party.1.hp_lost"), playing.stock["tea"]) == (70 - 60, 2)


def test_a_script_is_forecast_for_its_target():
    """Ann's special is 16, and a d4 adds 2.5."""
    playing = Playing(MINE, fights="real")
    console = playing.console
    console.set("party.1.agi", 255)
    playing.go("down")
    pick(console, "leech")
    assert console.shows("-18hp")


def test_those_who_join_fight_and_a_fourth_is_the_reserve():
    playing = Playing(MINE, fights="real")
    console = playing.console
    playing.go("right", "right", "up", "x")
    pick(console, "bo")
    pick(console, "sit out")
    hover(console, "bo")
    playing.go("x", "right")
    wait_for_menu(console)
    names = [console.get(f"fighters.{place}.name") for place in range(1, 6)]
    assert names == ["ann", "di", "cy", "knocker", "bat"]


@pytest.mark.parametrize(
    ("game", "read", "expected"),
    [
        (lambda: load_rules("jrpg"), "#encounters[4].loot..encounters[4].loot[2].name", "3lantern"),
        (lambda: load_rules("jrpg"), "#encounters[#encounters].loot", 0),
        (lambda: load_game(MINE), "encounters[1].loot[items[#items]]", 12),
    ],
)
def test_a_host_reads_small_loot_as_a_list_and_any_other_as_counts(game, read, expected):
    assert Console(Cart(f"{make_library(game()).code}\nfound={read}")).get("found") == expected


def test_a_host_with_globals_of_its_own_plays_a_scripted_battle():
    host = """
    phase,plan,script,special,supply="title",{},{},"yes",{}
    stock=split"0,0,0,0,0,0,0"
    function emit(event,who,words) if(event=="said") printh(words) end
    start_battle({make_sheet(ready_party[1])},encounters[2].enemies)
    fighters[2].hp=100
    next_turn()
    while not winner() do take_turn(choose_move()) end
    """
    assert "the roof groans." in Console(Cart(make_library(load_game(MINE)).code + "\n" + host)).log

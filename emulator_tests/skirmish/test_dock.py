"""A small world with supplies, a shop, lasting harm and someone who joins."""

from pathlib import Path

from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.project import load_game
from emulator_tests.playing import hover, pick, wait_for_menu
from emulator_tests.skirmish.player import command
from emulator_tests.worlds import Playing

DOCK = Path(__file__).parent / "dock"


def test_the_cart_agrees_with_the_reference_and_plays_to_its_ending():
    draft = Draft(load_game(DOCK))
    report = check(draft, {"readable": draft.cart}, Plan(battles=30))
    assert report.mismatch is None
    assert [played.ended for played in report.playthroughs] == [True]


def test_supplies_are_bought_and_used_in_battle_and_from_the_bag():
    playing = Playing(DOCK, fights="real")
    console = playing.console
    playing.go("up")
    hover(console, "harpoon")
    assert console.shows("ranged 2-4") and console.shows("4d6 damage")
    pick(console, "flare")
    playing.go("x", "down")
    wait_for_menu(console)
    assert console.load("return #fighters,fighters[2].name,fighters[3].cell") == (4, "lew", 6), "kit is away"
    console.load("fighters[1].hp-=12 fighters[2].hp=0 del(queue,fighters[2]) fighters[2].fell_in=1")
    command(console, "flare", 6)
    console.run_until("found: 12 pence")
    playing.go("o")
    assert [playing.stock[item] for item in ("tea", "flare", "money")] == [2, 0, 40 - 5 + 12]
    assert console.load("return party[1].hp_lost,party[2].hp_lost") == (12, 2 * 20 - 1)
    console.press("x")
    for label in "bag", "tea", "nan":
        pick(console, label)
    console.step(2)
    assert (console.get("party.1.hp_lost"), playing.stock["tea"]) == (12 - 9, 1)


def test_only_gear_is_offered_as_gear():
    playing = Playing(DOCK)
    console = playing.console
    console.load("for id=1,#stock do stock[id]=1 end")
    console.press("x")
    for label in "nan", "gear":
        pick(console, label)
    offered = {console.press("down") or console.get("hovered.label") for _ in range(9)}
    assert offered == {"boathook", "beak", "harpoon", "squall", "jersey"}

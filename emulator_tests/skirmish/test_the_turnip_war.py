"""The sample game, played by buttons."""

import os
from pathlib import Path

import pytest

from cartsmith.compiler import Draft
from cartsmith.harness import Console, run_on_core
from emulator_tests.playing import hover, pick, sample, wait_for_menu
from emulator_tests.skirmish.player import ADVICE, aim, command, fight, in_battle

ROUTE = ["stubble", "rickyard", "toll ford", "the mill", "tax office", "deer park", "courtyard", "the baron"]
TRAINING = {"bram": "will", "tansy": "skill", "odo": "will", "quill": "will"}
GEAR = {
    "bram": ["post maul", "oven door", "oilskin"],
    "tansy": ["pepperpot", "long scarf"],
    "odo": ["gale", "bonfire", "thunder", "pot lid"],
    "quill": ["billhook", "tea tray", "best coat"],
}


def boot(cart=None, **options):
    return Console(cart or sample("skirmish").minified.cart, drawing=False, **options)


def at(encounter, **options):
    console = boot(Draft(sample("skirmish").draft.game, encounter=encounter).cart, **options)
    wait_for_menu(console)
    return console


def rows(console):
    """The labels of the menu, from the cursor round to the cursor."""
    found = [console.get("hovered.label")]
    while console.press("down") or console.get("hovered.label") != found[0]:
        found.append(console.get("hovered.label"))
    return found


def prepare(console):
    for place, (name, stat) in enumerate(TRAINING.items(), 1):
        pick(console, name)
        for _ in range(console.load(f"return points_left(party[{place}])")):
            pick(console, stat)
        pick(console, "gear")
        for item in GEAR[name]:
            if item in rows(console):
                hover(console, item)
                if console.get("hovered.note") in ("read", "use"):
                    console.press("o")
        console.press("x 2 x 2")


def test_it_is_played_to_the_ending_with_a_quit_and_a_reload():
    console = boot()
    pick(console, "new game")
    pick(console, "ready-made")
    fight(console)
    for stop in ROUTE:
        prepare(console)
        if stop == "the mill":
            saved = "return party[3].will,party[4].weapon.name,party[3].points,#make_sheet(party[3]).actions"
            before = console.load(saved)
            console = boot(cartdata=console.cartdata)
            pick(console, "continue")
            assert console.load(saved) == before == (34, "billhook", 98, 9)
        assert any(pick(console, stop) or fight(console) for _ in range(8)), f"{stop} was never won"
    console.run_until("turnip surprise", press="o")
    console.run_until("the end", press="o")


def test_pressing_only_o_wins_at_first_and_then_keeps_losing():
    """It walks up and swings the weapon in hand: no trick, charge, point or change of gear."""
    console = boot(sample("skirmish").draft.cart, seed=1)
    console.load(
        "results={} local real=play_encounter function pause() end function animate() end "
        "function play_encounter(stop) return add(results,real(stop) and 1 or 0)==1 end"
    )
    while console.load("return #results") < 30:
        assert console.frame < 40_000, "it is stuck on a menu"
        console.press("o " * 100)
    results = console.get("results")
    assert results[:2] == [1, 1]
    assert sum(results) <= 5, "of the 9 that the road takes"


def test_every_turn_opens_on_a_row_that_works():
    console = at("gate")
    while in_battle(console):
        assert not console.get("hovered.locked")
        command(console, *console.load(ADVICE))


def test_a_party_is_picked_and_its_points_are_moved():
    console = boot()
    for label in "new game", "pick 4", "bram":
        pick(console, label)
    hover(console, "bram")
    assert console.shows("is already coming")
    console.press("x")
    for label in "pip", "mab", "quill", "odo", "pip", "skill":
        pick(console, label)
    assert console.get("party.1.skill") == 13, "there was no point to spend"
    hover(console, "speed")
    console.press("left 2")
    assert console.shows("2 points to spend")
    pick(console, "skill")
    console.press("x")
    pick(console, "set out")
    assert in_battle(console)
    assert console.load("return fighters[1].name,fighters[1].speed,fighters[1].skill") == ("pip", 11, 14)


def test_a_move_is_shown_first_and_can_be_taken_back():
    console = at("gate")
    start = console.get("actor.cell")
    pick(console, "move")
    aim(console, "move", 60)
    assert console.shows("fence speed 12 vaults it")
    console.press("o")
    assert console.get("aimed") == 60, "nobody can stop on a fence"
    aim(console, "move", 50)
    assert console.shows("foes who can reach it: 0")
    aim(console, "move", 51)
    assert console.shows("foes who can reach it: 2")
    console.press("x 2")
    assert (console.get("hovered.label"), console.get("actor.cell")) == ("move", start)


def test_an_attack_is_forecast():
    """Tansy's skill is 12, and the bailiff's speed of 8 counts double: 28 of 400 rolls are under 9."""
    console = at("gate")
    command(console, "move", 50)
    while in_battle(console) and console.get("actor.name") != "tansy":
        command(console, "guard")
    pick(console, "sling")
    wait_for_menu(console)
    while console.get("focus.name") != "bailiff":
        console.press("right")
    assert console.shows("93% to hit for 5-10, 2 hits ranged loses to melee")


def test_a_spell_that_is_not_held_still_counts_as_a_threat():
    """The Baron holds a sabre, and knows a spell of range 5."""
    console = at("baron")
    console.load("for who in all(standing(2)) do if(who.name!='the baron') take_off_field(who)\nend")
    pick(console, "move")
    baron = console.get("fighters.5.cell")
    for gap, threats in (4, 1), (6, 0):
        aim(console, "move", baron - gap + (11 if console.load(f"return board[{baron - gap}]!=nil") else 0))
        assert console.shows(f"foes who can reach it: {threats}")


def test_healing_starts_on_the_wounded_and_says_what_it_restores():
    console = at("gate")
    while in_battle(console) and console.get("actor.name") != "odo":
        command(console, "guard")
    console.load("fighters[4].hp=fighters[4].max_hp-22")
    pick(console, "poultice")
    assert console.shows("poultice: quill +22 hp")


def test_a_shield_is_taken_off_and_handed_on():
    console = at("stubble")
    while in_battle(console):
        command(console, "flee")
    wearer = console.load("for hero in all(party) do if(hero.shield) return hero.calling.name\nend")
    for name in wearer, "tansy":
        for label in name, "gear", "pot lid":
            pick(console, label)
        console.press("x 2 x 2")
    shields = [console.load(f"return party[{place}].shield!=nil") for place in (1, 2, 3, 4)]
    assert shields == [False, True, False, False]


def test_a_clean_getaway_earns_an_ambush():
    console = at("stubble")
    while in_battle(console):
        command(console, "flee")
    pick(console, "stubble")
    wait_for_menu(console)
    assert console.load("return actor.side,queue[1].side,queue[2].side,queue[3].side") == (1, 1, 1, 1)


def test_a_defeat_returns_to_camp_with_nothing_gained():
    console = at("mill")
    points = console.get("party.1.points")
    console.load("for who in all(fighters) do if(who.side==1) who.hp=1\nend")
    while in_battle(console):
        command(console, "guard")
    assert "the mill" in rows(console)
    assert (console.get("party.1.points"), console.get("scouted")) == (points, None)


def test_the_most_crowded_field_is_within_the_cpu():
    console = at("yard", profile=True)
    command(console, *console.load(ADVICE))
    pick(console, "move")
    console.step(3)
    assert console.profile.busiest.cpu < 0.5


@pytest.mark.skipif("FAKE08_CORE" not in os.environ, reason="needs a fake-08 core")
def test_both_carts_reach_a_battle_on_the_core():
    built, press = sample("skirmish"), "5 o 5 o " + "5 o " * 3 + "30 o 5 left up"
    console = Console(built.draft.cart)
    console.press(press)
    assert console.shows("red dots")
    for cart in built.draft.cart, built.minified.cart:
        run = run_on_core(Path(os.environ["FAKE08_CORE"]), cart, press=press, frames=console.frame)
        assert run.screens[-1][80 * 128 :] == console.pixels()[80 * 128 :]

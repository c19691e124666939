"""The sample game's promises to its player, by buttons."""

from functools import cache

import pytest

from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import load_rules
from emulator_tests.playing import hover, pick, wait_for_menu

NELL, TUCK, HERMIT = "fighters.1", "fighters.2", "fighters.3"


@cache
def before_the_hermit():
    return Draft(load_rules("custom"), encounter="hermit")


def meet_the_hermit(seed=0):
    console = Console(before_the_hermit().cart, drawing=False, seed=seed)
    wait_for_menu(console)
    return console


def play(console, move, target=None):
    pick(console, move)
    if target:
        hover(console, target)
    console.press("1 o")
    wait_for_menu(console)


def test_a_quarter_of_the_cart_is_free():
    assert sum(Draft(load_rules("custom")).parts.values()) <= 8192 - 2048


@pytest.mark.parametrize("seed", range(3))
def test_pressing_only_o_loses_to_the_hermit(seed):
    console = meet_the_hermit(seed)
    console.run_until(lambda: console.call("battle_outcome"), press="o", frames=20_000)
    assert console.call("battle_outcome") == "lost"


def test_he_tolls_until_he_is_half_beaten_and_crushes_afterwards():
    console, used = meet_the_hermit(), []
    for _ in range(10):
        console.set(f"{NELL}.hp", 40)
        console.set(f"{TUCK}.hp", 40)
        if console.get("round") == 4:
            console.set(f"{HERMIT}.hp", 80)
        used.append(console.get(f"{HERMIT}.intent.name"))
        play(console, "jab")
        play(console, "jab")
    assert used == ["jab", "jab", "toll", "jab", "come out", "crush", "jab", "crush", "jab", "crush"]


def test_a_clang_does_not_keep_him_in_his_bell_for_good():
    console = meet_the_hermit()
    console.set(f"{HERMIT}.hp", 80)
    for move in "jab", "jab", "jab", "clang":
        play(console, move)
    assert console.get(f"{HERMIT}.intent.name") == "come out"


def test_a_pasty_can_be_eaten_from_the_bag_and_another_sold():
    console = Console(Draft(load_rules("custom")).cart, drawing=False)
    pick(console, "new game")
    console.run_until("gran is waiting", press="o 2")
    console.press("o 9 up 9 left 9 o 9 o 9")  # Gran gives two
    console.set("party.1.hp_lost", 23)
    console.press("x")
    for row in "bag", "pasty", "nell":
        pick(console, row)
    assert console.get("party.1.hp_lost") == 3

    console.press("2 x 2 x 9 down 9 down 9" + " right 9" * 4)
    for row in "sell", "pasty":
        pick(console, row)
    console.step(2)
    assert console.shows("15 pennies")


def harm_from_the_first_toll(tuck, nell):
    console = meet_the_hermit()
    while console.get(f"{HERMIT}.intent.name") != "toll":
        play(console, "jab")
    before = console.get(f"{NELL}.hp")
    play(console, tuck)
    play(console, nell)
    return before - console.get(f"{NELL}.hp")


def test_ducking_blunts_a_toll_and_a_clang_stops_it():
    plain = harm_from_the_first_toll("jab", "jab")
    assert plain > 8
    assert harm_from_the_first_toll("duck!", "jab") == plain - 8
    assert harm_from_the_first_toll("jab", "clang") == 0

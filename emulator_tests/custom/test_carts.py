"""Custom games in the cart: against the reference, and by buttons."""

from collections import Counter

import pytest

from cartsmith.balance.arena import Arena
from cartsmith.balance.tally import TACTICS, Matchup
from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.engine.dice import SeededDice
from cartsmith.errors import Failure
from cartsmith.harness import Console
from emulator_tests.games import cartsmith
from emulator_tests.playing import hover, pick, wait_for_menu
from toolchain.tests.custom.systems import edited, system


@pytest.mark.parametrize("name", ["pool", "percent"])
def test_the_cart_agrees_with_the_reference(name):
    draft = Draft(system(name))
    report = check(draft, {"readable": draft.cart}, Plan(battles=24 if name == "percent" else 12))
    assert (report.mismatch, report.unreached) == (None, [])


def test_balance_s_short_cuts_change_no_battle():
    arena, rules = Arena(system("percent"), 0), system("percent").rules
    matchup, lengths = Matchup("crab", "crew", TACTICS), Counter()
    for seed in arena.seeds(matchup, range(12)):
        battle, dice = rules.battle(rules.setup(rules.ready_made(), "crab")), SeededDice(seed)
        battle.begin(dice)
        while not battle.outcome:
            battle.act(battle.suggest(), dice)
        lengths[battle.round] += 1
    assert arena.play(matchup, range(12)).lengths == lengths


def hero_s_turn(console, name):
    """Anyone else who is up first guards."""
    wait_for_menu(console)
    while console.call("script_get", "actor", "name") != name:
        pick(console, "guard")
        console.press("o")
        wait_for_menu(console)


def test_the_odds_are_shown_before_the_player_commits_and_change_nothing():
    console = Console(Draft(system("percent"), encounter="weeds").cart)
    hero_s_turn(console, "uma")

    def state():
        fields = [f"fighters.{who}.{field}" for who in range(1, 5) for field in ("hp", "mp")]
        return list(map(console.get, ["dice_state", *fields]))

    before = state()
    pick(console, "flame")
    console.step(2)
    assert console.shows("80%")
    assert console.shows("about 28 harm")
    console.press("x 2")
    assert (console.get("hovered.label"), state()) == ("flame", before)


def test_a_move_that_cannot_be_made_says_why():
    console = Console(Draft(system("percent"), encounter="crab").cart)
    hero_s_turn(console, "uma")
    hover(console, "rouse")
    assert console.get("hovered.locked") == "nobody is down"
    hover(console, "feather")
    assert console.get("hovered.locked") == "nobody is down"


def test_a_victory_brings_levels_gear_and_harm_that_are_saved():
    cart = Draft(system("percent")).cart
    console = Console(cart)
    pick(console, "new game")
    console.run_until("victory", press="o", frames=20_000)
    console.run_until("level 2", press="o")
    pick(console, "io")
    hover(console, "trident")
    console.step()
    assert console.shows("+5")  # nine, in place of the spear's four
    console.press("o 2 x 2")
    harm = console.get("party.1.hp_lost") + console.get("party.2.hp_lost")

    again = Console(cart, cartdata=console.cartdata)
    pick(again, "continue")
    wait_for_menu(again)
    assert (again.get("party.1.weapon.name"), again.get("party.1.xp")) == ("trident", 16)
    assert again.get("stock") == [1, 0, 1, 0, 1, 0, 11]
    assert again.get("party.1.hp_lost") + again.get("party.2.hp_lost") == harm > 0


def test_a_game_pays_only_for_what_it_uses_and_a_script_costs_no_tokens(tmp_path):
    def tokens(game):
        return sum(Draft(game).parts.values())

    more = '[abilities.kick]\nname = "Kick"\nscript = "if roll(6) > 2: hurt(target, user.dice - 1)"'
    assert tokens(edited(tmp_path, name="pool", end=more)) == tokens(system("pool"))
    assert tokens(system("pool")) < tokens(system("percent")) - 900


def test_random_buttons_never_crash_or_stick():
    console = Console(Draft(system("percent")).cart, drawing=False)
    console.mash(4000)
    wait_for_menu(console)


def test_a_hero_can_be_renamed_after_a_release(tmp_path):
    edited(tmp_path, name="pool")
    assert cartsmith("release", tmp_path).exit_code == 0
    with pytest.raises(Failure, match='was = "vee"'):
        Draft(edited(tmp_path, ('"Vee"', '"Vera"'), name="pool"))
    assert "vera" in Draft(edited(tmp_path, ('"Vee"', '"Vera"\nwas = "vee"'), name="pool")).packed.strings

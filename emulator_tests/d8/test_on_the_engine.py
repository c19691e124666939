"""d8 with what the engine offers: a world, a shop, supplies, lasting harm, a companion and own Lua."""

import pytest

from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.engine.camp import Shopping
from cartsmith.harness import Console
from cartsmith.project import load_game
from emulator_tests.games import copy_starter, edit_game
from emulator_tests.playing import hover, pick, wait_for_menu
from emulator_tests.worlds import Playing, make_world

TOP = """
money = { name = "dimes", start = 30 }
companion = 4
companion_name = "Dot"
away = ["Dot"]
"""
ITEMS = """[items]
tonic = { name = "Tonic", kind = "supply", ability = "swig", restores = 2, price = 2 }
flare = { name = "Flare", kind = "supply", ability = "fire_bolt", price = 3 }
ticket = { name = "Ticket", kind = "key" }
sights = { name = "Sights", bonus = { guns = 5 }, starting = false, price = 20 }
medal = { name = "Medal", bonus = { defence = 3 }, starting = false }
"""
THINGS = """
stall = { at = [2, 1], sprite = 4, shop = ["sights", "tonic", "flare"] }
dot = { at = [1, 2], script = 'join("Dot"); give("amulet")' }
brawl = { at = [2, 2], fight = "roof" }
inn = { at = [3, 1], sprite = 4, inn = 0 }
tiff = { at = [3, 2], script = 'leave("Dot")' }
boss = { at = [4, 2], needs = 'has("ticket")', fight = "engine", ends = true }
"""
WINNINGS = 'xp = 20\nprize = "medal"\nloot = { money = 5, ticket = 1 }'


def town_in(parent):
    world = make_world(parent, THINGS, top=TOP, rules="d8")
    return edit_game(world, ("[items]\n", ITEMS), ("xp = 20", WINNINGS))


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    return town_in(tmp_path_factory.mktemp("town"))


def test_a_world_checks(town):
    draft = Draft(load_game(town))
    assert check(draft, {"readable": draft.cart}, Plan(battles=25)).mismatch is None


def shooting_pool(console):
    return console.load("make_sheet(hero) return pool(hero,hero.gear[1].abilities[1])")


def test_gear_counts_from_when_it_is_bought_until_it_is_sold(town):
    playing = Playing(town)
    console, before = playing.console, shooting_pool(playing.console)
    playing.go("right")
    pick(console, "sights")
    wait_for_menu(console)
    assert console.shows("you carry one")
    assert shooting_pool(console) == before + 5
    for label in "sell", "sights":
        pick(console, label)
    assert shooting_pool(console) == before


def test_a_gift_and_a_companion_are_saved(town):
    playing = Playing(town)
    assert playing.console.get("companion_away") == 1
    playing.go("down", "x")
    again = Playing(town, save=playing.console.cartdata).console
    assert again.load("make_sheet(hero) return hero.kit[7].name,companion_away") == ("amulet", 0)


def test_the_companion_is_drawn_only_while_there(town):
    console = Playing(town).console
    figures = "local n=0 draw_figure=function() n+=1 end draw_camp() return n"
    assert [console.load(f"{call} {figures}") for call in ("", "join(2)", "leave(1)", "leave(2)")] == [
        1,
        2,
        2,
        1,
    ]


def test_a_repeated_scene_stops_at_the_top_level_and_gives_its_prize_once(town):
    console = Playing(town).console
    console.load("make_sheet(hero) for i=1,600 do advance(hero,encounters[1]) end")
    # 13 + 3 + 6 + ... + 18 is 76 dice, and level 7 would pass 90.
    assert console.load("return hero.level,hero.xp,#hero.gear") == (6, 9999, 7)


def test_a_supply_is_used_up_in_a_fight_and_the_harm_lasts(town):
    console = Playing(town, fights="real", encounter="engine").console
    console.load("stock[2]=1 hero.hp=1 roll=function() return #fighters>1 and rolls==0 and 5 or 2 end")
    console.load("beats[2].enemies[1].initiative,beats[2].enemies[1].hp=0,1 hero.magic,hero.fours=9,0")
    for label in "take cover", "flare":
        pick(console, label)
    console.run_until(lambda: console.shows("the scene is yours"))
    assert console.load("make_sheet(hero) return stock[2],hero.hp") == (0, 1)


def test_a_supply_heals_from_the_bag(town):
    playing = Playing(town)
    playing.console.load("stock[1],hero.physical,hero.hp_lost=1,2,3")
    playing.go("x")
    for label in "bag", "tonic", "adventurer":
        pick(playing.console, label)
    assert playing.console.load("return stock[1],hero.hp_lost") == (0, 1)


def test_the_good_player_buys_gear_that_helps(town):
    rules = load_game(town).rules
    visit = Shopping(("sights", "flare"), put_by=0)
    bought = {name: +rules.camp_after([visit], hero).stock for name, hero in rules.parties().items()}
    assert bought == {"adventurer": {"sights": 1, "money": 10}, "magic_man": {"money": 30}}  # he has no guns


def test_an_effect_runs_after_a_success_and_not_in_the_check(tmp_path):
    effect = '"Take cover",', '"Take cover", effect = "scrape",'
    folder = copy_starter("d8", tmp_path, effect, top='lua = ["own.lua"]')
    (folder / "own.lua").write_text(
        "function effects.scrape(user,target,action) printh(action.name) change_hp(target,-1) end"
    )
    game = load_game(folder)
    console = Console(Draft(game, encounter="engine").cart, drawing=False)
    wait_for_menu(console)
    hover(console, "take cover")
    console.press("o")
    console.run_until(lambda: console.log == ["take cover"])
    assert console.get("hero.hp") == console.get("hero.max_hp") - 1
    draft = Draft(game)
    assert check(draft, {"readable": draft.cart}, Plan(battles=8)).mismatch is None

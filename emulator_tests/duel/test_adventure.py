"""Duel on the engine: money, supplies, companions and rests, in a small world and on a road."""

import pytest

from cartsmith.author.saves import release
from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.engine.camp import Regroup
from cartsmith.errors import BadInput
from cartsmith.harness import Console
from cartsmith.project import load_game
from emulator_tests.duel.player import Player
from emulator_tests.games import copy_starter
from emulator_tests.playing import hover, in_menu, pick, wait_for_menu
from emulator_tests.worlds import Playing, make_world

MONEY = 'money = { name = "florins", start = 30 }'
ITEMS = """
[items]
salve = { name = "Salve", kind = "supply", ability = "breathe", rank = 2, price = 4 }
bomb = { name = "Bomb", kind = "supply", ability = "blast", price = 5 }
seal = { name = "Seal", kind = "key" }

[skills.blast]
name = "Blast"
about = "Floors a foe."
technique = { strike = { mix = { mind = 10 }, force = 20, blow = "blunt", reach = 8, inflicts = "prone" } }
"""
# The party starts in the middle, with one of these on each side.
ROWS = """
#######
#..s..#
#.i@f.#
#..j.e#
#######
"""
THINGS = """
shop = { at = "s", sprite = 33, shop = ["salve", "bomb"] }
inn = { at = "i", sprite = 34, inn = 7 }
foe = { at = "f", sprite = 35, fight = "bridge", once = true }
friend = { at = "j", sprite = 36, script = '''
if ask("Come along?", "Yes", "No") == "Yes":
    join("Bandit")
else:
    leave("Bandit")
''' }
end = { at = "e", sprite = 36, script = 'fight("hideout"); finish()' }
"""


def make_town(parent):
    return make_world(parent, THINGS, rows=ROWS, top=MONEY, end=ITEMS, rules="duel")


def road(tmp_path, top="", bridge="", end=""):
    edit = "[encounters.bridge]", f"[encounters.bridge]\n{bridge}"
    return load_game(copy_starter("duel", tmp_path, edit, top=top, end=end))


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    return make_town(tmp_path_factory.mktemp("town"))


def win(console):
    """As far as the page of rewards."""
    player = Player(console)
    for _ in range(3000):
        console.step()
        if console.shows("event points"):
            return
        if in_menu(console):
            player.take_decision()
        elif console.shows("next"):
            console.press("o")
    raise AssertionError("the fight was not won")


def test_a_world_with_everything_checks(town):
    draft = Draft(load_game(town))
    report = check(draft, {"town": draft.cart}, Plan(battles=25))
    assert (report.mismatch, report.playthroughs[0].gave_up) == (None, [])


def test_coins_are_loot_that_the_proof_can_count(tmp_path):
    bridge = road(tmp_path, MONEY, "loot = { money = 3 }").rules.content.encounters["bridge"]
    assert (bridge.loot, bridge.coins) == ({"money": 3 + 10}, 0)


def test_a_road_with_money_and_supplies_checks(tmp_path):
    draft = Draft(road(tmp_path, MONEY, "rest = true\nloot = { salve = 2, money = 3 }", ITEMS))
    assert check(draft, {"road": draft.cart}, Plan(battles=15)).mismatch is None


def test_the_armoury_shops_and_victories_share_one_currency(town):
    playing = Playing(town, fights="real")
    console = playing.console
    console.press("x")
    pick(console, "armoury")
    assert console.shows("florins") and not console.shows("coins")
    console.press("x")
    console.load("hero.wear=5")
    Player(console).buy("armoury", "repair")
    console.press("x")
    playing.go("up")
    assert console.shows("heals 4 a rank")
    pick(console, "salve")
    console.press("x")
    playing.wait()
    playing.go("right")
    win(console)
    console.run_until("10 florins", press="o")
    assert (playing.stock["money"], console.get("hero.coins")) == (30 - 2 - 4 + 10, 0)


def test_camp_shows_the_longest_name_for_money_beside_the_largest_sum(tmp_path):
    game = road(tmp_path, 'money = { name = "Gold pieces", start = 32000 }', "")
    console = Console(Draft(game).cart)
    pick(console, "new game")
    wait_for_menu(console)
    assert console.shows("32000 gold pieces")


def test_a_supply_is_used_up_in_a_fight_and_from_the_bag(town):
    playing = Playing(town, fights="real")
    console = playing.console
    console.load("stock[1],hero.injuries=3,19")
    console.press("x")
    for label in "bag", "salve", "you":
        pick(console, label)
    assert (console.get("hero.injuries"), playing.stock["salve"]) == (19 - 2 * 4, 2)
    console.press("x x")
    playing.go("right")
    will = console.get("carded.1.will")
    pick(console, "salve")
    wait_for_menu(console)
    assert (console.get("carded.1.injuries"), console.get("carded.1.will")) == (11 - 2 * 4, will)
    with pytest.raises(AssertionError, match="no row 'bomb'"):
        hover(console, "bomb")
    win(console)
    assert playing.stock["salve"] == 1


def test_an_inn_heals_everything_but_armour(town):
    playing = Playing(town)
    console = playing.console
    console.load("hero.injuries,hero.spent,hero.fate,hero.wear=59,9,0,5")
    playing.go("left")
    pick(console, "rest")
    console.run_until("rested")
    assert [console.get(f"hero.{key}") for key in ("injuries", "spent", "fate", "wear")] == [0, 0, 2, 5]
    assert playing.stock["money"] == 30 - 7


@pytest.mark.parametrize(("answers", "fighters"), [(["yes"], 3), (["yes", "no"], 2)])
def test_a_companion_is_saved_and_fights_until_they_leave(town, answers, fighters):
    playing = Playing(town)
    for answer in answers:
        playing.go("down")
        pick(playing.console, answer)
        playing.wait()
    playing.console.press("x 2 x")
    playing = Playing(town, save=playing.console.cartdata, fights="real")
    playing.go("right")
    wait_for_menu(playing.console)
    assert playing.console.load("return #fighters") == fighters


def test_whoever_joins_takes_the_last_companions_place(tmp_path):
    rules = road(tmp_path, bridge="""after = 'join("Thug"); join("Bandit")'""").rules
    camp = rules.camp_after([Regroup(2, joins=True), Regroup(3, joins=True)], rules.ready_made())
    assert rules.camp_in_cart(camp)["companion"] == "bandit"


@pytest.mark.parametrize(
    ("top", "bridge", "injuries"),
    [
        ("", "", 50 - (10 + 12)),
        ("features.lasting_harm = true", "", 50),
        ("features.lasting_harm = true", "rest = true", 0),
    ],
)
def test_a_victory_brings_a_nights_sleep_unless_harm_lasts(tmp_path, top, bridge, injuries):
    console = Console(Draft(road(tmp_path, top, bridge), encounter="bridge").cart, drawing=False)
    console.load("function play_fight() hero.injuries=50 return true end")
    wait_for_menu(console)
    assert console.get("hero.injuries") == injuries


@pytest.mark.parametrize(
    ("bridge", "item", "words"),
    [
        ("", 'ability = "grit"', "has no technique"),
        ("", 'ability = "breathe", rank = 3', "highest rank of breathe is 2"),
        ("""after = 'leave("hero")'""", 'ability = "breathe"', "only a fighter can"),
    ],
)
def test_what_cannot_work_is_refused(tmp_path, bridge, item, words):
    with pytest.raises(BadInput, match=words):
        road(tmp_path, bridge=bridge, end=f'[items]\nx = {{ name = "X", kind = "supply", {item} }}')


def test_a_companion_is_followed_through_a_rename(tmp_path):
    game = road(tmp_path, bridge="""after = 'join("Thug")'""")
    release(draft := Draft(game))
    before = Console(draft.cart, drawing=False)
    before.step()
    before.load("start_party() join(2) save_game()")
    text = (game.folder / "game.toml").read_text(encoding="utf-8").replace('["thug"]', '["lout"]')
    text = text.replace("[fighters.thug]", '[fighters.lout]\nwas = "thug"')
    (game.folder / "game.toml").write_text(text, encoding="utf-8")
    after = Console(Draft(load_game(game.folder)).cart, drawing=False, cartdata=before.cartdata)
    after.step()
    after.call("load_game")
    assert after.get("companion.name") == "thug"

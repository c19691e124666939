"""The shared save, through the shared title menu."""

import zlib

from cartsmith.compiler import Draft
from cartsmith.compiler.save_layout import lay_out
from cartsmith.engine.content import Rows
from cartsmith.engine.save import Counts, Number, Row, records
from cartsmith.harness import Console
from cartsmith.project import load_game
from emulator_tests.games import EVERY_MECHANIC, make_game
from emulator_tests.playing import hover, pick, wait_for_menu

PROGRESS = """
party={}
for hero in all(ready_party) do add(party,copy(hero,{})) end
party[4].mood,party[4].second_group,party[4].second_level=-1,groups[8],3
stock,cleared={1,2,3,4,255},encounters[1]
save_game()
"""


def saved_game():
    console = Console(Draft(load_game(EVERY_MECHANIC)).cart, drawing=False)
    console.step()
    console.load(PROGRESS)
    return console.cartdata


def resumed(folder, cartdata):
    console = Console(Draft(load_game(folder)).cart, drawing=False, cartdata=cartdata)
    wait_for_menu(console)
    return console


def test_a_save_outlives_changes_to_numbers_and_text(tmp_path):
    console = resumed(
        make_game(tmp_path, ("max_hp = 120", "max_hp = 99"), ('"Stick"', '"Twig"')), saved_game()
    )
    pick(console, "continue")
    wait_for_menu(console)
    assert console.get("hovered.label") == "more rats"
    assert console.get("stock") == [1, 2, 3, 4, 255]
    hero = console.load("return party[4]")
    assert (hero.mood, hero.spirit, hero.second_group.name, hero.weapon.name) == (-1, 4, "chaos", "twig")
    assert console.load("return party[1].second_group") is None


def test_a_save_from_other_content_is_kept_until_the_player_starts_over(tmp_path):
    save = saved_game()
    console = resumed(
        make_game(tmp_path, ("[items]\n", '[items]\nnew = { name = "New", kind = "material" }\n')), save
    )
    hover(console, "continue")
    assert console.shows("another version")
    console.press("o")
    pick(console, "new game")
    pick(console, "keep it")
    wait_for_menu(console)
    assert console.cartdata == save

    pick(console, "new game")
    pick(console, "start over")
    console.run_until(lambda: console.cartdata != save, press="o 5")
    assert console.cartdata[0] == console.get("fingerprint")


def test_a_save_from_past_what_is_now_an_ending_is_not_read(tmp_path):
    console = resumed(make_game(tmp_path, ('next = ["more"]', "")), saved_game())
    hover(console, "continue")
    assert console.shows("another version")


def test_more_loot_than_a_byte_holds_is_kept(tmp_path):
    stops = "".join(
        f'[encounters.e{n}]\nname = "E"\narea = "cellar"\nenemies = ["rat"]\nloot = {{ scrap = 99 }}\n'
        f'next = ["{f"e{n + 1}" if n < 3 else "more"}"]\n'
        for n in (1, 2, 3)
    )
    game = load_game(make_game(tmp_path, ('["more"]', '["e1"]'), end=stops))
    console = Console(Draft(game, encounter="rats").cart, drawing=False)
    wait_for_menu(console)
    console.load("tell=max foreach(encounters,claim_loot) save_game() load_game()")
    assert console.get("stock.5") == 2 + 3 * 99


def test_titles_without_letters_do_not_share_a_save(tmp_path):
    ids = {
        load_game(make_game(tmp_path, ("My Game", title))).manifest.cartdata_id for title in ("ねこ", "いぬ")
    }
    assert len(ids) == 2


def test_the_layout_and_the_fingerprint_recipe_stay_as_released():
    tables = {"encounters": Rows(gate={}), "items": Rows(rope={}, lamp={})}
    layout = lay_out(
        [
            Row("cleared", "encounters"),
            records("party", 1, [Number("xp", 4), Row("held", "items")]),
            Counts("stock", "items"),
        ],
        tables,
        endings=["gate"],
    )
    assert layout.size == 12
    recipe = (
        '[[["cleared", 1, "encounters"], ["party", 0, [[1, 0, [["xp", 4], ["held", 1, "items"]]]]], '
        '["stock", 0, [[1, 1], [2, 1]]]], {"encounters": ["gate"], "items": ["rope", "lamp"]}, ["gate"]]'
    )
    assert layout.fingerprint == zlib.crc32(recipe.encode())

"""The check proves a world, then walks it in the cart and compares the two."""

import json
from dataclasses import replace

import pytest

from cartsmith.check import Plan, check
from cartsmith.check.run import Cases
from cartsmith.compiler import Draft
from cartsmith.project import load_game
from emulator_tests.games import cartsmith, make_game
from emulator_tests.worlds import make_world

TOP = 'money = { name = "gold", start = 0 }\nvariables = { luck = { start = 0, most = 9 } }'
ITEMS = """
[items.pass]
name = "Pass"
kind = "key"
price = 9
[items.gem]
name = "Gem"
kind = "material"
price = 20
"""
THINGS = """
well = { at = [2, 1], sprite = 15, script = 'if ask("Fish?", "No", "Yes") == "Yes":\\n luck = roll(6)' }
box = { at = [3, 1], sprite = 15, needs = "luck == 5", gives = { gem = 1 }, once = true }
stall = { at = [4, 1], sprite = 15, shop = ["pass"] }
guard = { at = [4, 2], sprite = 15, fight = "stairs", once = true }
exit = { at = [1, 2], sprite = 15, needs = 'has("pass")', fight = "pantry", ends = true }
""".replace("'if", '"""if').replace("roll(6)'", 'roll(6)"""')
ROWS = "\n######\n#@...#\n#....#\n#....#\n######\n"


def errand(tmp_path, **more):
    """The way needs an answer, a roll, a sale and a purchase."""
    things = THINGS.replace("[2, 1]", "[2, 3]")
    return make_world(tmp_path, things, rows=ROWS, top=more.pop("top", "") + TOP, end=ITEMS, **more)


def play(folder, old="", new=""):
    draft = Draft(load_game(folder))
    assert old in draft.cart.code
    return check(
        draft, {"game.p8": replace(draft.cart, code=draft.cart.code.replace(old, new))}, Plan(only="play")
    )


def test_the_way_is_walked_to_the_ending(tmp_path):
    report = play(errand(tmp_path))
    [played] = report.playthroughs
    assert (report.mismatch, played.ended, played.gave_up) == (None, True, [])
    assert (played.won, played.lost) >= (2, 1)


@pytest.mark.parametrize(
    ("old", "new", "where", "name"),
    [
        ("add_stock(item,count)\n -- only", "add_stock(item,count*2)\n -- only", "yard.box", "gem"),
        ("if(held>0) offer", "if(held>=0) offer", "yard.stall", "the shop buys gem"),
        ("tile_at(x,y).solid or thing", "thing", "yard.", "place"),
        (",item.price\\2)\nend", ",item.price)\nend", "yard.stall", "money"),
        (
            "function load_game()",
            "function load_game() do load_it() variables.luck=8 return end end function load_it()",
            "the save",
            "luck",
        ),
    ],
)
def test_a_cart_that_strays_from_the_reference_fails(tmp_path, old, new, where, name):
    mismatch = play(errand(tmp_path), old, new).mismatch
    assert mismatch.action.startswith(where)
    assert name in [difference.name for difference in mismatch.differences]


def test_the_walk_goes_on_after_a_defeat_in_a_wandering_fight(tmp_path):
    """The second fight is thrown, and its save is from the middle of a step."""
    things = "exit = { at = [4, 2], sprite = 15, ends = true }"
    report = play(make_world(tmp_path, things, yard='wander = { encounters = ["stairs", "pantry"] }'))
    [played] = report.playthroughs
    assert (report.mismatch, played.ended, played.won, played.lost > 0) == (None, True, 2, True)


@pytest.mark.parametrize(
    ("slip", "name"),
    [
        ("maps[1].legend[1].solid=nil", "tiles 1 solid"),
        ("maps[1].things[1].cell+=1", "things 5 at 1"),
        ("maps[1].odds+=1", "wander every"),
    ],
)
def test_a_map_that_is_packed_wrongly_fails_with_no_walk(tmp_path, slip, name):
    draft = Draft(load_game(errand(tmp_path, yard='wander = { encounters = ["stairs"] }')))
    cart = replace(draft.cart, code=draft.cart.code + slip)
    mismatch = check(draft, {"game.p8": cart}, Plan(only="character:0")).mismatch
    assert mismatch.differences[0].name == name


def test_own_lua_that_changes_a_variable_is_no_mismatch(tmp_path):
    lua = "local usual=hand_over function hand_over(...) usual(...) variables.luck=0 end"
    report = play(errand(tmp_path, top='lua = ["own.lua"]\n', files=[("own.lua", lua)]))
    assert not report.mismatch
    assert report.playthroughs[0].gave_up == ["stopped at yard.box, as own Lua may have changed luck"]


def test_a_trap_fails_the_command_with_the_way_into_it(tmp_path):
    folder = errand(tmp_path)
    world = folder / "world.toml"
    world.write_text(world.read_text().replace('fight = "stairs"', "inn = 5"))
    result = cartsmith("check", folder, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"], report["world"]["shortest"]) == (1, False, True)
    assert report["world"]["trap"] == [
        'use yard.well and answer "Yes", then roll 5',
        "use yard.box",
        "use yard.stall",
        "sell items.gem",
        'use yard.guard and answer "rest"',
    ]


TOLL = 'gate2 = { at = [4, 2], sprite = 15, needs = "money >= 10", ends = true }\n'
PURSE = 'money = { name = "gold", start = 10 }'


def verdict_on(folder):
    return Cases(Draft(load_game(folder)), Plan()).verdict


def test_a_toll_is_not_called_safe_if_the_camp_can_spend_its_money(tmp_path):
    assert verdict_on(make_world(tmp_path / "bms", TOLL, top=PURSE)).trap_free
    verdict = verdict_on(make_world(tmp_path / "duel", TOLL, top=PURSE, rules="duel"))
    assert (verdict.finishable, verdict.trap_free) == (True, None)
    assert "traded in camp" in verdict.doubts[0]
    wander = 'wander = { encounters = ["bridge"] }'  # its coins make up for any that are spent
    verdict = verdict_on(make_world(tmp_path / "paid", TOLL, top=PURSE, yard=wander, rules="duel"))
    assert (verdict.trap_free, verdict.doubts) == (True, [])


def test_the_gear_that_the_party_starts_with_could_be_sold(tmp_path):
    things = TOLL.replace("10", "11") + 'stall = { at = [2, 2], sprite = 15, shop = ["broom"] }'
    main = (folder := make_world(tmp_path, things, top=PURSE, rules="custom")) / "game.toml"
    main.write_text(main.read_text().replace('name = "Broom",', 'name = "Broom", price = 12,'))
    result = cartsmith("check", folder, "--only", "world")
    assert "does not follow the gear that the party starts with" in result.stdout
    assert "gate2" not in result.output


def test_a_roads_scripts_are_compared_too(tmp_path):
    after = 'after = """\nif ask("Dig?", "Yes", "No") == "Yes":\n luck += roll(4)\nluck += 1\n"""'
    folder = make_game(tmp_path, ("next = [", f"{after}\nnext = ["), top=TOP)
    assert play(folder).playthroughs[0].ended
    [difference] = play(folder, "return a+b", "return a+b+1").mismatch.differences
    assert difference.name == "luck"


def test_a_built_world_can_be_checked_as_a_given_cart(tmp_path):
    game = tmp_path / "game"
    cartsmith("new", game, "--rules", "custom", "--world")
    cartsmith("build", game)
    checked = cartsmith("check", game, "--cart", game / "build" / "game.p8.png", "--battles", 2, "--json")
    report = json.loads(checked.stdout)
    assert report["ok"] and report["saves"] and report["playthroughs"][0]["ended"]

"""A game of several carts plays as it would in one."""

import re
from dataclasses import replace
from functools import partial

import pytest

from benchmarks._large_game import write_game, write_world
from cartsmith.author.clashes import own_code_warnings
from cartsmith.check.cases import FormulaCase
from cartsmith.check.several import subjects_of
from cartsmith.compiler import Draft, Shipment
from cartsmith.compiler.joined import arrived, whole
from cartsmith.compiler.layouts import promising_layouts, shelved_layout
from cartsmith.harness import Console, run_on_core
from cartsmith.project import load_game
from emulator_tests.compiler.shipped import SMALL_CARTS, files_of, shown, switch_on, until, volumes_of
from emulator_tests.harness.helpers import CORE, needs_core
from emulator_tests.worlds import make_world

STOPS = 12
NO_CREATOR = "features = { creator = false }"


@pytest.fixture(scope="module")
def road(tmp_path_factory):
    folder = tmp_path_factory.mktemp("road") / "tale"
    return write_game(folder, stops=STOPS, letters=27_000, budget=SMALL_CARTS, top=NO_CREATOR)


@pytest.fixture(scope="module")
def files(road):
    return files_of(volumes_of(road))


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world") / "land"
    write_world(folder, maps=4, letters=26_000, budget=f"{SMALL_CARTS}\ntokens = 7000")
    return folder, volumes_of(folder)


def story(console, press="o"):
    """What is told, page by page, from the title to the end."""
    telling = "if tell then function tell(pages) foreach(pages,printh) end end"
    console.on_start(lambda: console.load(telling))
    for _ in range(400):
        console.step(2)
        if any("the end" in line for line in console.log):
            return console.log
        console.step(hold=press)
    raise TimeoutError(shown(console))


def in_one_cart(folder, **options):
    return switch_on({"whole.p8": Draft(load_game(folder)).cart}, drawing=False, **options)


def test_a_road_tells_the_same_story_and_saves_the_same(road, files):
    assert len(files) > 2
    one, several = in_one_cart(road), switch_on(files, drawing=False)
    assert story(several) == story(one)
    assert sum(line.startswith("fight") for line in several.log) == STOPS
    assert several.cartdata == one.cartdata


def test_each_chapter_has_only_its_own_enemies(files):
    console = switch_on(files)
    until(console, "new game")
    assert (console.get("enemies.4.name"), console.load("return enemies[#enemies].name")) == ("foe 0", None)


def test_a_save_continues_in_a_later_chapter(road, files):
    one = in_one_cart(road)
    story(one)
    several = switch_on(files, cartdata=one.cartdata)
    until(several, "continue")
    assert "go" in until(several, f"stop {STOPS - 1}")[-1]


@pytest.mark.parametrize("number", [1, 2])
def test_any_cart_leads_to_the_first(files, world, number):
    for carts in files, files_of(world[1]):
        console = switch_on(carts, number)
        console.step(10)
        assert "new game" in shown(console)


def test_a_missing_cart_is_named_and_the_game_goes_on_once_it_is_back(files):
    console = switch_on({name: cart for name, cart in files.items() if name != "tale_3.p8"})
    console.on_start(lambda: console.load("tell=max"))
    assert until(console, "missing")[-1].startswith("tale_3.p8 ")
    assert until(switch_on(files, cartdata=console.cartdata), "continue")


def test_carts_of_two_builds_are_noticed(road, files, tmp_path):
    other = write_game(tmp_path / "tale", stops=STOPS, letters=27_100, budget=SMALL_CARTS, top=NO_CREATOR)
    console = switch_on(files | {"tale_2.p8": files_of(volumes_of(other))["tale_2.p8"]})
    assert until(console, "another build")[-1].startswith("tale_2.p8 ")


def test_a_code_cart_of_another_build_is_noticed(world):
    carts = files_of(world[1])
    stamp = world[1][1].stamps[:11]
    carts["land_2.p8"] = replace(
        carts["land_2.p8"], code=carts["land_2.p8"].code.replace(stamp, "0x1234.5678")
    )
    console = switch_on(carts)
    console.on_start(lambda: console.load("tell=max"))
    assert until(console, "another build", "o+right")[-1].startswith("land_2.p8 ")


def test_carts_are_found_by_their_ids_on_the_bbs(tmp_path):
    ids = 'cart_ids = ["tale", "#tale_b-1", "tale_c", "tale_d"]'
    volumes = volumes_of(write_game(tmp_path / "g", stops=2, letters=9000, budget=SMALL_CARTS, top=ids))
    console = switch_on({"tale": volumes[0].cart, "tale_b-1": volumes[1].cart})
    assert until(console, "new game")


def test_a_head_start_finds_its_chapter_and_leaves_saves_alone(road):
    console = switch_on(files_of(volumes_of(road, encounter=f"stop{STOPS - 1}")), drawing=False)
    assert next(line for line in story(console) if line.startswith("fight")) == f"fight stop {STOPS - 1}"
    assert console.cartdata is None


def test_scripts_go_on_across_fights_and_chapters(world):
    folder, volumes = world
    assert [volume.stages for volume in volumes[:2]] == [["title", "walk"], ["battle"]]
    assert len(volumes) > 3
    one, several = in_one_cart(folder), switch_on(files_of(volumes), drawing=False)
    assert story(several, "o+right") == story(one, "o+right")
    assert several.get("variables.talks") == 3  # each from a local that was set before the fight


def test_a_defeat_goes_back_to_the_last_save_and_no_crossing_is_saved(world):
    console = switch_on(files_of(world[1]), fights="false")
    console.on_start(lambda: console.load("tell=function() variables.talks=9 end"))
    until(console, "room 0")
    console.step(20)
    saved = console.cartdata
    console.press("right 60")
    assert console.log == ["fight foe 0"]
    assert (console.cart_name, console.get("here.id"), console.get("variables.talks")) == ("land.p8", 1, 0)
    assert console.cartdata == saved


def test_what_crosses_comes_back_as_it_was(world):
    console = switch_on(files_of(world[1]))
    console.on_start(lambda: console.load("tell=max"))
    until(console, "room 0")
    console.load(r'explained={["a\0\255"]=true,list={1.5,-32768,{}},row=items[2]}')
    console.press("20 right 60")
    assert console.log == ["fight foe 0"]
    assert console.load(r'return explained["a\0\255"],explained.row==items[2]') == (True, True)
    assert console.get("explained.list") == [1.5, -32768, []]


def test_a_crash_in_own_code_names_its_line(tmp_path):
    folder = write_game(
        tmp_path / "g", stops=2, letters=99, budget="carts = 4\ntokens = 6800", top='lua = ["own.lua"]'
    )
    (folder / "own.lua").write_text("x=1\nfunction broken() return x.y.z end\n")
    volumes = volumes_of(folder)
    assert volumes[1].stages
    for volume in volumes[:2]:
        line = volume.cart.code.split("\n").index("function broken() return x.y.z end") + 1
        assert volume.cart.locate(line) == (str(folder / "own.lua"), 2)


def test_own_code_keeps_its_variables_across_carts_and_is_warned_of_its_globals(tmp_path):
    things = """ogre = { at = [2, 1], script = 'lua("count"); fight("stairs"); lua("count")' }"""
    lua = "calls=0 step=1\nfunction count()\n calls+=step variables.calls+=1\n"
    lua += " printh(calls..'/'..variables.calls)\nend"
    end = "[variables]\ncalls = { most = 9 }\n[budget]\ncarts = 4\ntokens = 6500"
    folder = make_world(tmp_path, things, top='lua = ["own.lua"]', end=end, files=[("own.lua", lua)])
    layout = shelved_layout(load_game(folder), "game")
    [warning] = map(str, own_code_warnings(layout.draft))
    assert "own.lua: line 3: calls is forgotten at each change of cart" in warning
    console = switch_on(files_of(layout.volumes))
    until(console, "the yard")
    console.press("20 right 90")
    assert console.log == ["1/1", "fight the stairs", "1/2"]


def test_rows_that_nothing_names_are_shipped_for_the_check(tmp_path):
    layout = shelved_layout(load_game(make_world(tmp_path, end="[budget]\ncarts = 4")), "game")
    console = Console(arrived(layout.draft, layout.volumes, 1, layout.volumes[0].cart))
    assert console.get("encounters.3.enemies.1.name") == "rat king"


def test_a_formula_is_checked_only_in_the_carts_that_have_it(tmp_path):
    folder = make_world(tmp_path, rules="duel", end="[budget]\ncarts = 4\ntokens = 6400")
    shipment = Shipment(shelved_layout(load_game(folder), "game"))
    walking, fighting, _ = subjects_of(shipment, [files_of(shipment.volumes)], None)
    formulas = shipment.draft.game.rules.formulas
    cases = {name: FormulaCase(formula, [], whole_domain=False) for name, formula in formulas.items()}
    for case in cases.values():
        for subject in walking, fighting:
            assert subject.takes(case) == subject.evaluate(f"calc_{case.name}!=nil")
    assert not fighting.takes(cases["travel_dexterity"])


def test_a_game_that_fits_one_cart_pays_nothing_for_allowing_more(tmp_path):
    one, many = (
        write_game(tmp_path / b[-1] / "g", stops=2, letters=99, budget=b) for b in ("carts = 1", "carts = 9")
    )
    assert next(promising_layouts(load_game(many))).volumes[0].cart == Draft(load_game(one)).cart


@needs_core
def test_fake_08_plays_across_carts_and_names_a_missing_one(world):
    quick = """
if(tell) function tell(pages) foreach(pages,printh) end
if(play_encounter) function play_encounter(met) printh("fight "..met.name) return true end
"""
    carts = {name: replace(cart, code=cart.code + quick) for name, cart in files_of(world[1]).items()}
    run = run_on_core(CORE, carts["land.p8"], carts=carts, press="2 o+right " * 150)
    expected = story(in_one_cart(world[0]), "o+right")
    assert " ".join(expected).split() == " ".join(run.log).split()[: len(" ".join(expected).split())]

    del carts["land_3.p8"]
    console = switch_on(carts)
    assert until(console, "missing")
    assert run_on_core(CORE, carts["land.p8"], carts=carts, frames=9).screens[-1] == console.pixels()


def test_all_chapters_join_into_one_cart_for_the_harness(tmp_path):
    folder = write_game(tmp_path / "g", stops=STOPS, letters=70_000, top=NO_CREATOR)
    toml = re.sub(
        r"(\[encounters\.(\w+)\])",
        r"\1\nafter = 'say(\"past \2\")'",
        (folder / "game.toml").read_text("utf-8"),
    )
    (folder / "game.toml").write_text(toml.replace('\\"', '"'), "utf-8")
    expected = story(switch_on(files_of(volumes_of(folder)), drawing=False))
    assert [line for line in expected if line.startswith("past stop")] == [
        f"past stop{n}" for n in range(STOPS)
    ]
    assert story(switch_on({"whole.p8": whole(load_game(folder))[1]}, drawing=False)) == expected


def test_the_music_starts_again_after_every_load(files, world):
    for carts, press in (files, "o"), (files_of(world[1]), "o+right"):
        console = switch_on(carts, drawing=False)
        listen = """
        local silent=true
        function music() silent=false end
        if(tell) function tell(pages) assert(not silent) foreach(pages,printh) end
        """
        console.on_start(partial(console.load, listen))
        for _ in range(250):
            console.step(2)
            console.step(hold=press)
        assert any("the end" in line for line in console.log)


def test_a_cart_that_is_missed_after_a_fade_can_be_read_about(world):
    console = switch_on({name: cart for name, cart in files_of(world[1]).items() if name != "land_2.p8"})
    console.on_start(lambda: console.load("tell=max"))
    assert until(console, "missing", "o+right")[-1].startswith("land_2.p8 ")
    assert set(console.pixels()) == {0, 7}

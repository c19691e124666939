"""Walking, talking, trading and saving, with buttons."""

import pytest

from cartsmith.cart import PALETTE
from cartsmith.compiler import Draft
from cartsmith.project import load_game
from emulator_tests.games import cartsmith
from emulator_tests.worlds import Playing, make_world

MONEY = 'money = { name = "crumbs", start = 10 }'
SHED = """
[maps.shed]
name = "The shed"
area = "cellar"
rows = "..."
music = 2
things.door = { at = [1, 0], to = "yard.gate" }
"""


def test_a_tap_is_one_smooth_step_and_holding_walks_on_to_the_wall(tmp_path):
    playing = Playing(make_world(tmp_path))
    console, strides = playing.console, []
    for frame in range(8):
        console.step(hold="right" if frame < 4 else "")
        strides.append(console.get("stride"))
    assert (strides, playing.place) == ([7, 5, 4, 3, 1, 0, 0, 0], ("yard", 2, 1))
    playing.go("right:60")
    assert playing.place == ("yard", 4, 1)
    playing.go("left down")  # the second tap comes in mid-step
    assert playing.place == ("yard", 3, 2)


def test_the_camera_keeps_the_party_in_sight_of_a_large_map_whose_edge_is_solid(tmp_path):
    rows = "\n".join(["@" + "." * 39, *["." * 40] * 28, "." * 38 + "s."])
    playing = Playing(make_world(tmp_path, 'sign = { at = "s", sprite = 33, say = ["Hi."] }', rows=rows))

    def party_on_screen():
        found = [place for place, colour in enumerate(playing.console.pixels()) if colour == 11]  # its arrow
        return found[len(found) // 2] % 128 // 8, found[len(found) // 2] // 128 // 8

    playing.go("left", "up")
    assert (playing.place, party_on_screen()) == (("yard", 0, 0), (0, 0))
    playing.go("right:120", "down:90")
    assert playing.place == ("yard", 20, 15)
    assert set(party_on_screen()) <= {7, 8}
    playing.go("right:200", "down:200")
    assert (playing.place, party_on_screen()) == (("yard", 39, 29), (15, 15))
    playing.go("left")
    assert playing.console.shows("hi.") and party_on_screen()[1] < 10


def test_a_door_fades_names_the_new_map_plays_its_tune_and_saves(tmp_path):
    folder = make_world(tmp_path, 'door = { at = [2, 1], sprite = 34, to = "shed.door" }', end=SHED)
    playing = Playing(folder)
    playing.console.press("right 3")
    assert playing.console.image().convert("RGB").getcolors() == [(128 * 128, PALETTE[0])]
    playing.wait()
    assert playing.place == ("shed", 1, 0) and playing.console.shows("the shed")
    assert [sound.what for sound in playing.console.sounds if sound.kind == "music"][-1] == 2
    assert Playing(folder, save=playing.console.cartdata).place == ("shed", 1, 0)


def test_leaning_on_a_thing_uses_it_once(tmp_path):
    playing = Playing(make_world(tmp_path, "tap = { at = [3, 1], sprite = 34, gives = { tin = 1 } }"))
    playing.go("right:60")
    assert playing.stock["tin"] == 1 and playing.place == ("yard", 2, 1)
    playing.go("right")
    assert playing.stock["tin"] == 2 and playing.console.shows("+1 tin")


def test_two_finds_get_a_line_each_after_an_earlier_one(tmp_path):
    things = """
one = { at = [2, 1], gives = { tin = 1 } }
two = { at = [3, 1], gives = { tin = 2, money = 3 } }"""
    playing = Playing(make_world(tmp_path, things, top=MONEY))
    playing.go("right 40 right")
    rows = {line.text: line.y for line in playing.console.text}
    assert abs(rows["+2 tin"] - rows["+3 crumbs"]) == 8


def test_only_what_changes_hands_is_announced(tmp_path):
    playing = Playing(
        make_world(tmp_path, "thief = { at = [2, 1], sprite = 15, takes.money = 50 }", top=MONEY)
    )
    playing.go("right")
    assert playing.console.shows("-10 crumbs")
    playing.go("40", "right")
    assert not playing.console.shows("crumbs")


def test_a_menu_with_no_question_opens_at_once(tmp_path):
    playing = Playing(make_world(tmp_path, """lift = { at = [2, 1], script = 'ask("", "Up", "Down")' }"""))
    playing.go("right")
    assert playing.console.shows("down")


def test_keys_act_in_order_and_a_refusal_stops_them(tmp_path):
    things = """
    purse = { at = [1, 2], gives = { money = 5 }, once = true }
    [maps.yard.things.troll]
    at = [2, 1]
    sprite = 15
    needs = "money >= 12"
    refusal = ["Twelve."]
    say = ["Well met."]
    fight = "pantry"
    takes = { money = 12 }
    script = '''
    say(f"You keep {money}.")
    return
    '''
    once = true
    to = "shed.door"
    """
    pantry = "before = 'say(\"Before.\")'\nafter = 'say(\"After.\")'"
    playing = Playing(make_world(tmp_path, things, top=MONEY, end=SHED, pantry=pantry))
    playing.go("right")
    assert playing.console.shows("twelve.")
    playing.go("o", "down", "up", "down", "up", "right")
    for words in "well met.", "before.", "after.", "you keep 3.":
        assert playing.console.shows(words)
        playing.go("o")
    assert playing.fought == ["pantry"] and playing.place == ("shed", 1, 0)
    playing.go("left", "right", "20", "right")
    assert playing.place == ("yard", 2, 1)  # where the troll was


def test_a_defeat_goes_back_to_the_last_save_and_drops_the_script(tmp_path):
    things = """
    chest = { at = [2, 1], gives = { tin = 1 }, once = true }
    ogre = { at = [3, 1], sprite = 15, fight = "pantry", gives = { tin = 5 }, ends = true }
    """
    playing = Playing(make_world(tmp_path, things), fights="lost")
    playing.go("right", "right")
    assert (playing.fought, playing.place, playing.stock["tin"]) == (["pantry"], ("yard", 1, 1), 0)
    playing.go("right")
    assert playing.stock["tin"] == 1


@pytest.mark.parametrize(("way", "colour"), [("right", 9), ("down", 14)])
def test_a_map_can_have_its_own_picture_for_the_ending(tmp_path, way, colour):
    things = """
    throne = { at = [2, 1], sprite = 15, ends = true }
    hatch = { at = [1, 2], sprite = 15, script = 'go("shed.door"); finish()' }
    """
    top = "ending_screen.backdrop = [['rectfill', 0, 0, 127, 79, 9]]"
    shed = f"{SHED}ending_screen.backdrop = [['rectfill', 0, 0, 127, 79, 14]]"
    playing = Playing(make_world(tmp_path, things, top=top, end=shed))
    playing.go(way)
    playing.console.run_until("the end", press="o 2")
    assert playing.console.pixels()[79 * 128] == colour


@pytest.mark.parametrize(("weather", "colours"), [("", {9}), ("scenery.weather.colour = 14", {9, 14})])
def test_a_maps_own_scenery_replaces_its_areas_backdrop_and_weather(tmp_path, weather, colours):
    folder = make_world(tmp_path, yard=f"scenery.backdrop = [['rectfill', 0, 0, 127, 79, 9]]\n{weather}")
    playing = Playing(folder)
    assert playing.game.rules.content.areas["cellar"].weather.colour == 6
    playing.go("x")
    playing.console.load("scene,floaters=draw_scenery,{}")
    playing.wait()
    assert set(playing.console.pixels()[: 80 * 128]) == colours


def test_a_save_never_holds_half_a_scene_nor_the_ending(tmp_path):
    script = 'say("Take it.")\\ngive("tin")'.replace('"', "'")
    things = f"""
    ogre = {{ at = [2, 1], sprite = 15, fight = "stairs", script = "{script}", once = true }}
    king = {{ at = [1, 2], sprite = 15, fight = "throne", once = true, ends = true }}
    """
    playing = Playing(folder := make_world(tmp_path, things))
    playing.go("right")
    assert playing.stock["tin"] == 2  # the loot
    assert Playing(folder, save=playing.console.cartdata).stock["tin"] == 0
    playing.go("o", "down")
    playing.console.run_until("the end", press="o")
    playing.go("o", "o")
    assert playing.stock["tin"] == 3
    playing.go("down")
    assert playing.fought == ["stairs", "throne", "throne"]


def test_wandering_fights_come_about_as_often_as_asked_and_never_at_once(tmp_path):
    playing = Playing(make_world(tmp_path, yard='wander = { encounters = ["stairs", "pantry"], every = 8 }'))
    playing.console.load(
        "gaps={} local fight=wage function wage(...) add(gaps,paces) fight(...) end _draw=nil"
    )
    for _ in range(200):
        playing.console.press("right:18 left:18")
    gaps = playing.console.get("gaps")
    assert min(gaps) == 5 and 7 < sum(gaps) / len(gaps) < 9
    assert set(playing.fought) == {"stairs", "pantry"}


def test_a_wandering_fight_that_is_not_won_keeps_the_walk(tmp_path):
    wander = 'wander = { encounters = ["stairs"], every = 1 }'
    chest = "chest = { at = [2, 1], gives = { tin = 1 }, once = true }"
    playing = Playing(make_world(tmp_path, chest, yard=wander), fights="lost")
    playing.go("right", "right")
    assert (playing.fought, playing.place, playing.stock["tin"]) == (["stairs"], ("yard", 3, 1), 1)


def test_a_shop_compares_gear_says_why_not_and_pays_half(tmp_path):
    items = """
    [items]
    ladle = { name = "Ladle", kind = "weapon", adds = { damage = 7, accuracy = 20 }, price = 7 }
    pass = { name = "Pass", kind = "key", price = 2 }
    """
    things = 'stall = { at = [2, 1], sprite = 34, shop = ["ladle", "pass"] }'
    playing = Playing(make_world(tmp_path, things, top=MONEY, end=items))
    playing.go("right")
    # Ada has a broom (damage 8), and Bo a lamp (damage 6, accuracy 16).
    lines = [" ".join(line.text.lower().split()) for line in playing.console.text]
    assert "dam acc for ada -1 +20 0 bo +1 +4 0" in " ".join(lines)
    playing.go("o", "o")
    assert playing.console.shows("you cannot afford it")
    playing.go("down", "o", "down", "o")
    assert playing.console.shows("ladle") and not playing.console.shows("pass")
    playing.go("o")
    assert [playing.stock[item] for item in ("ladle", "pass", "money")] == [0, 1, 10 - 7 - 2 + 3]


def test_an_inn_heals_those_who_stay_and_can_pay(tmp_path):
    playing = Playing(make_world(tmp_path, "bed = { at = [2, 1], sprite = 33, inn = 6 }", top=MONEY))
    for answer, money, lost in ("x", 10, 50), ("o", 4, 0), ("o", 4, 50):
        playing.console.set("party.1.hp_lost", 50)
        playing.go("right", answer, "o")
        assert (playing.stock["money"], playing.console.get("party.1.hp_lost")) == (money, lost)


def test_long_text_flows_over_pages_and_a_long_question_ends_beside_its_answers(tmp_path):
    speech = " ".join(f"Word{number} is here." for number in range(30))
    script = f'if ask("{speech} Got it?", "Yes", "No") == "No": give("tin")'
    playing = Playing(make_world(tmp_path, f"bore = {{ at = [2, 1], sprite = 15, script = '{script}' }}"))
    playing.go("right")
    shown = []
    while not playing.console.shows("yes"):
        shown += [line.text for line in playing.console.text if 80 < line.y < 120]
        playing.go("o")
    shown += [line.text for line in playing.console.text if line.x > 64 and 80 < line.y < 120]
    assert " ".join(shown).lower() == f"{speech} got it?".lower()
    playing.go("down", "o")
    assert playing.stock["tin"] == 1


def test_someone_whom_a_script_joins_starts_away(tmp_path):
    playing = Playing(make_world(tmp_path, "cy = { at = [2, 1], sprite = 15, script = 'join(\"Cy\")' }"))

    def names():
        return [line.text for line in playing.console.text if line.x == 2 and 80 < line.y < 120]

    playing.go("x")
    assert names() == ["ada", "bo", "di"]
    playing.go("x", "right", "x")
    assert names() == ["ada", "bo", "di", "cy"]


@pytest.mark.parametrize(
    ("rows", "place"),
    [("####\n.@..\n....", (3, 2)), ("####\n.@..\n...#", (1, 1)), ("..@", (2, 0))],
    ids=["still open", "walled", "cut off"],
)
def test_a_released_save_follows_renamed_things_and_is_never_stranded(tmp_path, rows, place):
    chest = "chest = { at = [2, 1], gives = { tin = 1 }, once = true }"
    playing = Playing(folder := make_world(tmp_path, chest))
    assert cartsmith("release", folder).exit_code == 0
    playing = Playing(folder)
    playing.go("right", "right", "down", "x")
    things = "new = { at = [0, %d], once = true }\nbox = { at = [0, %d], once = true, was = 'chest' }"
    things %= (1, 2) if "#" in rows else (0, 0)
    later = Playing(make_world(tmp_path, things, rows=rows), save=playing.console.cartdata)
    assert (later.place, later.stock["tin"]) == (("yard", *place), 1)
    assert [later.console.get(f"variables.{flag}") for flag in (1, 2)] == [False, True]


def test_a_chest_that_moves_to_another_map_stays_open(tmp_path):
    folder = make_world(tmp_path, "chest = { at = [2, 1], gives = { tin = 1 }, once = true }")
    assert cartsmith("release", folder).exit_code == 0
    playing = Playing(folder)
    playing.go("right", "x")
    attic = """[maps.attic]\nname = "Attic"\narea = "cellar"\nrows = "."
    things.box = { at = [0, 0], gives = { tin = 1 }, once = true, was = "yard.chest" }"""
    later = Playing(make_world(tmp_path, attic), save=playing.console.cartdata)
    assert (later.stock["tin"], later.console.get("variables.1")) == (1, True)


def test_a_road_runs_scripts_around_its_fights(tmp_path):
    folder = make_world(tmp_path)
    main = (folder / "game.toml").read_text().replace('include = ["world.toml"]', "features.creator = false")
    scripts = "next = ['pantry']\nbefore = 'give(\"tin\", 3)'\nafter = 'if has(\"tin\", 5): say(\"Five.\")'"
    (folder / "game.toml").write_text(main.replace("[encounters.stairs]", f"[encounters.stairs]\n{scripts}"))
    playing = Playing(folder)
    assert playing.console.shows("five.")


def test_more_people_cost_no_token(tmp_path):
    def tokens(people):
        script = """'if ask("Tin %d?", "Yes", "No") == "Yes": say("Here."); give("tin")'"""
        things = (
            f"p{n} = {{ at = [{n + 1}, 0], sprite = 15, script = {script % n} }}" for n in range(people)
        )
        return Draft(load_game(make_world(tmp_path, "\n".join(things), rows="@" + "." * 51))).parts

    assert tokens(1) == tokens(51)
    assert "shop" not in tokens(1)


def test_a_defeat_on_the_first_arrival_starts_again(tmp_path):
    script = """on_enter = 'if ask("Ready?", "Yes", "No") == "Yes": fight("pantry")'"""
    playing = Playing(make_world(tmp_path, yard=script), fights="lost")
    playing.go("o", "20")
    assert playing.fought == ["pantry"] and playing.console.shows("ready?")


@pytest.mark.parametrize(
    ("shed", "place"),
    [(SHED.replace("maps.shed]", 'maps.barn]\nwas = "shed"'), ("barn", 1, 0)), ("", ("yard", 1, 1))],
    ids=["renamed", "removed"],
)
def test_a_released_save_outlives_its_map(tmp_path, shed, place):
    door = 'door = { at = [2, 1], gives = { tin = 1 }, to = "shed.door" }'
    folder = make_world(tmp_path, door, end=SHED)
    assert cartsmith("release", folder).exit_code == 0
    playing = Playing(folder)
    playing.go("right", "10")
    later = Playing(make_world(tmp_path, end=shed), save=playing.console.cartdata)
    assert (later.place, later.stock["tin"]) == (place, 1)

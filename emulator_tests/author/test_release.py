"""`cartsmith release`, and what an author can and cannot change after it."""

import json
import tomllib

import pytest

from cartsmith.compiler import Draft
from cartsmith.errors import BadInput, Failure
from cartsmith.harness import Console
from cartsmith.project import load_game, load_rules
from emulator_tests.games import cartsmith, make_game
from emulator_tests.playing import pick, wait_for_menu

NEW_ITEM = "[items]\n", '[items]\nnew = { name = "New", kind = "material" }\n'
# For each rule set, the tables to turn round, and Lua that notes by name all that is saved by place.
BY_NAME = {
    "bms": (
        ["items", "groups"],
        "for row in all(items) do note(row,stock[row.id]) end "
        "for hero in all(party) do note(hero.weapon,hero.first_group.name) end",
    ),
    "d8": (
        ["items", "skills", "archetypes"],
        "for row in all(skills) do note(row,hero[row.id]) end foreach(hero.gear,note) note(hero.archetype)",
    ),
    "duel": (
        ["weapons", "skills", "classes", "aspects"],
        "for row in all(traits) do note(row,hero[row.id]) end note(hero.weapon)",
    ),
    "jrpg": (
        ["items", "skills", "characters"],
        "for hero in all(party) do for tree in all(hero.character.trees) do for skill in all(tree.skills) do "
        "note(skill,hero.character.name..hero[skill.slot]) end end end",
    ),
    "skirmish": (
        ["items", "callings"],
        "for row in all(items) do note(row,stock[row.id]) "
        "for hero in all(party) do note(row,hero.calling.name..(hero.learned[row.id] or 0)) end end",
    ),
}


def toml(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}={toml(item)}" for key, item in value.items()) + "}"
    return (
        f"[{','.join(map(toml, value))}]"
        if isinstance(value, list)
        else json.dumps(value, ensure_ascii=False)
    )


def write(folder, table):
    (folder / "game.toml").write_text(
        "\n".join(f"{key}={toml(item)}" for key, item in table.items()), "utf-8"
    )


def start(folder, cartdata=None):
    console = Console(Draft(load_game(folder)).cart, drawing=False, cartdata=cartdata)
    wait_for_menu(console)
    return console


def noted(console, lua):
    console.load(f"notes={{}} function note(row,value) add(notes,row.name..' '..tostr(value)) end {lua}")
    return sorted(console.get("notes"))


def save_before(folder, encounter):
    game = load_game(folder)
    state, console = Draft(game).expression(game.rules.head_start(encounter)), start(folder)
    console.load(f"copy({state},_ENV) cleared=encounters[1] save_game() load_game()")
    return console


def released(tmp_path, *edits, **more):
    folder = make_game(tmp_path, *edits, **more)
    assert "commit it" in cartsmith("release", folder).output
    return folder


@pytest.mark.parametrize("rules", BY_NAME)
def test_a_late_save_of_each_sample_loads_after_its_tables_are_turned_round(tmp_path, rules):
    sample, table = load_rules(rules), {}
    for path in sample.toml_files:
        for key, value in tomllib.loads(path.read_text("utf-8")).items():
            table[key] = table.get(key, {}) | value if isinstance(value, dict) else value
    write(tmp_path, table := {key: table[key] for key in table if key not in ("include", "art", "lua")})
    unlocked = Draft(load_game(tmp_path)).cart
    cartsmith("release", tmp_path)
    assert Draft(load_game(tmp_path)).cart == unlocked
    before = save_before(tmp_path, sample.rules.content.endings()[-1])

    turned, lua = BY_NAME[rules]
    for name in turned:
        table[name] = dict(reversed(table[name].items()))
    for character in table["characters"].values() if rules == "jrpg" else ():
        character["trees"].reverse()
    write(tmp_path, table)
    after = start(tmp_path, before.cartdata)
    assert Draft(load_game(tmp_path)).save.bitwise
    after.call("load_game")
    assert noted(after, lua) == noted(before, lua)


def test_a_player_continues_after_a_rename_a_new_item_and_a_first_variable(tmp_path):
    folder = released(tmp_path)
    before = save_before(folder, "more")
    before.load("stock[5]=77 save_game()")
    make_game(
        tmp_path, NEW_ITEM, ("scrap = { name", 'scrap = { was = "x", name'), end="[variables]\nlit = true"
    )
    text = (folder / "game.toml").read_text("utf-8")
    (folder / "game.toml").write_text(text.replace("scrap", "junk").replace('"x"', '"scrap"'), "utf-8")
    after = start(folder, before.cartdata)
    pick(after, "continue")
    wait_for_menu(after)
    assert after.get("hovered.label") == "more rats"
    assert after.get("stock") == [0, *before.get("stock")] and after.get("stock.6") == 77
    assert after.get("variables") == {"lit": True}


def test_everyone_is_present_in_a_save_from_before_anyone_could_be_away(tmp_path):
    folder = released(tmp_path)
    before = save_before(folder, "more")
    make_game(tmp_path, top=f'away = ["{load_game(folder).rules.member_names()[1]}"]')
    after = start(folder, before.cartdata)
    after.call("load_game")
    assert after.get("party_size") == 4
    assert [after.get(f"party.{place}.member") for place in range(1, 5)] == [1, 2, 3, 4]


def test_build_notes_its_layout_in_the_lock_so_that_its_saves_last_too(tmp_path):
    folder = released(tmp_path)
    make_game(tmp_path, NEW_ITEM)
    assert "saves.lock" in cartsmith("build", folder).stderr
    before = save_before(folder, "more")
    before.load("stock[1]=9 save_game()")
    make_game(tmp_path, NEW_ITEM, (NEW_ITEM[0], NEW_ITEM[1].replace("new", "newer")))
    after = start(folder, before.cartdata)
    after.call("load_game")
    assert after.get("stock")[:2] == [0, 9]


def test_an_edit_that_would_lose_saves_names_the_row_and_the_way_out(tmp_path):
    folder = released(tmp_path)
    lock = (folder / "saves.lock").read_bytes()
    make_game(tmp_path, ("[encounters.rats]", "[encounters.mice]"))
    done = cartsmith("build", folder)
    assert done.exit_code == 1 and "encounters.rats: " in done.stderr and 'was = "rats"' in done.stderr
    assert cartsmith("release", folder).exit_code == 1
    assert (folder / "saves.lock").read_bytes() == lock

    make_game(tmp_path, ('next = ["more"]', ""))
    with pytest.raises(Failure, match=r"encounters.rats: saves may have it as cleared"):
        Draft(load_game(folder))
    make_game(tmp_path, ("My Game", "Our Game"))
    with pytest.raises(Failure, match='add save_id = "cartsmith_bms_my_game"'):
        Draft(load_game(folder))


def test_a_row_that_was_never_released_can_go(tmp_path):
    folder = released(tmp_path)
    first = Draft(load_game(folder)).save.fingerprint
    stop = '[encounters.side]\nname = "Side"\narea = "cellar"\nenemies = ["rat"]\nnext = ["more"]'
    make_game(tmp_path, ('["more"]', '["more", "side"]'), end=stop)
    cartsmith("build", folder)
    make_game(tmp_path)
    assert "released saves are safe" in cartsmith("build", folder).stderr
    assert load_game(folder).lock.layouts[0].fingerprint == first


def test_without_a_lock_build_says_when_the_layout_has_changed(tmp_path):
    assert "layout" not in cartsmith("build", make_game(tmp_path)).stderr
    assert "the save layout has changed" in cartsmith("build", make_game(tmp_path, NEW_ITEM)).stderr
    assert not (tmp_path / "game" / "saves.lock").exists()


@pytest.mark.parametrize(("was", "words"), [('"scrap"', "is still there"), ("3", "should be an id")])
def test_a_bad_was_is_named(tmp_path, was, words):
    with pytest.raises(BadInput, match=f"items.new.was: .*{words}"):
        load_game(make_game(tmp_path, NEW_ITEM, ('name = "New"', f'was = {was}, name = "New"')))


@pytest.mark.parametrize("damage", ["<<<<<<< HEAD\n", "colour = 3\n"])
def test_a_damaged_lock_is_refused(tmp_path, damage):
    lock = released(tmp_path) / "saves.lock"
    lock.write_text(damage + lock.read_text("utf-8"), "utf-8")
    with pytest.raises(BadInput, match=r"saves.lock: .*restore it"):
        load_game(lock.parent)


def test_a_misspelt_was_does_not_lose_what_players_have(tmp_path):
    folder = released(tmp_path)
    text = (folder / "game.toml").read_text("utf-8").replace("scrap", "junk")
    (folder / "game.toml").write_text(text.replace("junk = { name", 'junk = { was = "scarp", name'), "utf-8")
    with pytest.raises(Failure, match=r"items.junk.was: no save has 'scarp'.*did you mean 'scrap'"):
        Draft(load_game(folder))

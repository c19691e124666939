"""Updates that bear on what only one rule set saves."""

import pytest

from cartsmith.compiler import Draft
from cartsmith.errors import Failure
from cartsmith.harness import Console
from cartsmith.project import find_rule_set, load_game
from emulator_tests.games import cartsmith, copy_game, edit_game
from emulator_tests.playing import pick, wait_for_menu


def edit(folder, *edits):
    edit_game(folder, *edits, everywhere=True)


def release(rule_set, folder, *edits):
    copy_game(find_rule_set(rule_set).folders.starter, folder, *edits, everywhere=True)
    assert cartsmith("release", folder).exit_code == 0


def switch_on(folder, save=None):
    console = Console(Draft(load_game(folder)).cart, drawing=False, cartdata=save)
    wait_for_menu(console)
    return console


def after_update(folder, progress, *edits):
    """In the camp of the edited game, with a save from the released one."""
    before = switch_on(folder)
    before.load(f"start_party() cleared=encounters[1] {progress} save_game()")
    edit(folder, *edits)
    console = switch_on(folder, before.cartdata)
    pick(console, "continue")
    wait_for_menu(console)
    return console


def test_a_d8_hero_keeps_the_rest_of_their_gear_when_an_item_and_a_prize_are_removed(tmp_path):
    cup = '\ncup = { name = "Cup", starting = false, bonus = { lore = 1 } }'
    medal = cup.replace("cup", "medal").replace("Cup", "Medal")
    prizes = ('name = "The roof"', 'name = "The roof"\nprize = "cup"'), ("boss = true", 'prize = "medal"')
    release("d8", tmp_path, ("[items]", f"[items]{cup}{medal}"), *prizes)
    console = after_update(
        tmp_path,
        "add(hero.gear,items[1]) add(hero.gear,items[2])",
        (cup, ""),
        ('prize = "cup"', ""),
        ('"rope"', '"whip"'),
        ("\nrope =", "\nwhip ="),
    )
    names = console.load(
        "local names={} for item in all(hero.gear) do add(names,item.name) end return unpack(names)"
    )
    assert list(names) == ["revolver", "silk scarf", "manual", "hip flask", "knuckles", "medal"]


def test_a_d8_hero_whose_skill_is_removed_can_spend_its_dice(tmp_path):
    release("d8", tmp_path)
    edits = ('"lore"', '"myth"'), ("lore =", "myth =")
    console = after_update(tmp_path, "hero.level=1", *edits)
    pick(console, "new dice")
    wait_for_menu(console)
    guns = console.load("return hero[2]")
    pick(console, "guns")
    assert console.load("return hero[2]") == guns + 1
    pick(console, "done")


def test_a_duel_hero_looks_as_their_class_now_does_and_is_awake_under_a_lower_step(tmp_path):
    release("duel", tmp_path)
    ready = next(iter(load_game(tmp_path).rules.content.heroes.values()))
    sprite = load_game(tmp_path).rules.content.classes[ready.calling].sprite
    console = after_update(
        tmp_path,
        "hero=copy(heroes[1].hero,{}) hero.injuries=59",
        (f"sprite = {sprite}", "sprite = 100"),
        ("format = 1", "format = 1\nrulings.harm_per_step = 8"),
    )
    assert console.load("return make_sheet(hero).sprite,hero.injuries") == (100, 3 * 8 - 1)


def test_switching_manual_growth_off_names_the_ruling(tmp_path):
    release("jrpg", tmp_path)
    edit(tmp_path, (', growth = "manual"', ""))
    edit(tmp_path, ("format = 1", "format = 1\nrulings.manual_growth = false"))
    with pytest.raises(Failure, match=r"saves may have it \(set rulings.manual_growth = true\)"):
        Draft(load_game(tmp_path))

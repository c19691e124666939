"""The check can fail, and says where."""

import json
import os
import shlex
from dataclasses import replace

import pytest

from cartsmith.cart import to_p8
from cartsmith.check import Plan, check
from cartsmith.check.run import Cases
from cartsmith.check.subject import Subject
from cartsmith.compiler import Draft
from cartsmith.project import find_rule_set, load_game
from cartsmith.rules.duel import armour
from emulator_tests.games import EVERY_MECHANIC, cartsmith, make_game
from mutants.mutate import mutants_of

CART = Draft(load_game(EVERY_MECHANIC)).cart


def check_edited(tmp_path, old, new, *options):
    assert old in CART.code
    path = tmp_path / "edited cart.p8"
    path.write_bytes(to_p8(replace(CART, code=CART.code.replace(old, new, 1))))
    return cartsmith("check", EVERY_MECHANIC, "--cart", path, *options)


def test_a_tie_that_hits_is_cut_down_to_one_action_that_the_command_repeats(tmp_path):
    result = check_edited(tmp_path, "attack_die)>roll_pool", "attack_die)>=roll_pool", "--json")
    report = json.loads(result.stdout)
    mismatch = report["mismatch"]
    assert (result.exit_code, report["ok"]) == (1, False)
    assert " uses " in mismatch["action"]
    assert mismatch["differences"][0]["reference"].startswith("missed")
    assert mismatch["differences"][0]["cart"].startswith(("hurt", "given"))
    assert "fighter 1 hp" in mismatch["before"]

    again = json.loads(cartsmith(*shlex.split(report["repeat"])[1:], "--json").stdout)
    assert (again["mismatch"], again["battles"]) == (mismatch, 1)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "function calc_hp_regen(regen)",
            "function calc_hp_regen(regen) if(regen==200) return 7\n",
            ["hp_regen(regen=200)", "200", "7"],
        ),
        ("points_left-=4", "points_left-=3", ["character:", "points_left"]),
        ("lowest>2", "lowest>1", ["character:", "groups", "thief"]),
        ("roll(256)-1", "roll(256)", ["battle:", "checked"]),
        ("worth+=40", "worth+=4", ["tactics next"]),
        ("actor.stamina-=cost", "actor.stamina-=cots", ["error", "cots"]),
    ],
)
def test_an_edit_is_caught_and_shown(tmp_path, old, new, words):
    result = check_edited(tmp_path, old, new)
    assert result.exit_code == 1
    assert all(word in result.stdout for word in words), result.stdout
    assert "--only" in result.stderr


def test_own_code_that_changes_a_rule_is_caught(tmp_path):
    cheat = "function lead_dice(mine,theirs) return max(mine-theirs,0)\\3 end"
    result = cartsmith("check", make_game(tmp_path, top='lua = ["own.lua"]', files=[("own.lua", cheat)]))
    assert result.exit_code == 1
    assert "rolled" in result.stdout


def test_it_lists_the_rules_that_no_battle_reached(tmp_path):
    result = cartsmith("check", make_game(tmp_path, ("weird = true, ", "")), "--json")
    assert (result.exit_code, json.loads(result.stdout)["unreached"]) == (0, ["a weird attack"])


def test_ids_can_hold_any_character(tmp_path):
    folder = make_game(tmp_path, ("burn = {", '"ça | brûle 火" = {'), ('"burn"', '"ça | brûle 火"'))
    assert cartsmith("check", folder, "--battles", "20").exit_code == 0


def test_a_cart_without_the_rules_fails(tmp_path):
    (tmp_path / "other.p8").write_bytes(to_p8(replace(CART, code="print(1)")))
    result = cartsmith("check", EVERY_MECHANIC, "--cart", tmp_path / "other.p8")
    assert result.exit_code == 1
    assert "other.p8 does not hold this game's content" in result.stderr


@pytest.mark.skipif(not os.environ.get("FAKE08_CORE"), reason="FAKE08_CORE names no fake-08 core")
def test_the_core_catches_what_only_it_does_differently(tmp_path):
    core = ["--core", os.environ["FAKE08_CORE"], "--battles", "3"]
    # x%0 is 0 on PICO-8, and x on fake-08.
    edit = "actor.stamina-=cost", "actor.stamina-=cost+cost%0"
    assert check_edited(tmp_path, edit[0], edit[0], *core).exit_code == 0
    assert check_edited(tmp_path, *edit, "--battles", "3").exit_code == 0
    assert "stamina" in check_edited(tmp_path, *edit, *core).stdout


def test_mutants_change_one_operator_or_constant_of_the_tab():
    code = 'a=1\n-->8\n-- rules\nfunction f(x) -- 1+1\n return x<2 and "a+b"\nend\n-->8\nb=2'
    assert [mutant.name for mutant in mutants_of(code, "rules")] == [
        'f: return x<=2 and "a+b"',
        'f: return x<3 and "a+b"',
        'f: return x<2 or "a+b"',
        'f: return x<2 and "a+bx"',
    ]


def test_eval_gives_the_same_table_in_python_and_lua():
    arguments = "eval", EVERY_MECHANIC, "max_hp", "level=10", "ranks=4", "body=2..3", "--csv"
    table = "body,ranks,level,max_hp\n2,4,10,187\n3,4,10,276\n"
    assert cartsmith(*arguments).stdout == cartsmith(*arguments, "--lua").stdout == table
    assert cartsmith("eval", "bms", "points", "level=10").stdout == "21\n"


def test_sheet_shows_what_each_point_went_on():
    arguments = ["body=4", "mind=2", "spirit=2", "groups.fight=3", "groups.dodge=1", "ranks.regen=2"]
    sheet = json.loads(cartsmith("sheet", EVERY_MECHANIC, *arguments, "--json").stdout)
    assert sheet["points"] == {
        "bulk buys": 3,
        "single buys": 5,
        "second group": 4,
        "group levels": 3,
        "bonus ranks": 2,
        "unspent": 4,
    }
    assert sheet["stats"]["max_hp"] == 99 + 15 * 16 + (8 + 10) * 4


def test_a_sheet_with_no_group_named_takes_the_first_that_its_attributes_allow():
    sheet = json.loads(cartsmith("sheet", EVERY_MECHANIC, "body=1", "mind=4", "spirit=1", "--json").stdout)
    assert list(sheet["groups"]) == ["hitek"]


def test_the_largest_craft_score_is_no_mismatch(tmp_path):
    result = cartsmith("check", make_game(tmp_path, ("craft = 30", "craft = 32767")), "--battles", "12")
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("case", "lua", "words"),
    [
        ("save:0", "local usual=load_game function load_game() usual() party[1].xp=7>>16 end", "party 1 xp"),
        (
            "character:0",
            "local usual=gain function gain(hero,...) usual(hero,...) hero.sp=7>>16 end",
            "hero sp",
        ),
    ],
)
def test_xp_and_sp_are_shown_as_the_player_sees_them(case, lua, words):
    game = load_game(find_rule_set("jrpg").folders.starter)
    draft = Draft(game)
    cart = replace(draft.cart, code=f"{draft.cart.code}\n{lua}")
    mismatch = check(draft, {"edited": cart}, Plan(only=case)).mismatch
    [(name, reference, found)] = mismatch.differences
    assert (name, found) == (words, "7")
    assert reference.isdigit()
    assert not any("/" in value for value in mismatch.before.values())


@pytest.mark.parametrize(
    ("table", "key", "slip"),
    [
        (armour.WEIGHTS, "heavy", armour.Numbers(-2, -3, 3)),
        (armour.MAKES, ("steel", "medium"), armour.Numbers(vitality=3)),
        (armour.WEIGHT_OF, "plated_mail", "heavy"),
        (armour.PROFICIENCIES, "medium", armour.Proficiency(1, 10, 2, {9: armour.Numbers(movement=1)})),
    ],
)
def test_a_slip_in_duels_armour_tables_is_on_one_side_only(monkeypatch, table, key, slip):
    monkeypatch.setitem(table, key, slip)
    draft = Draft(load_game(find_rule_set("duel").folders.sample))
    cases, cart = Cases(draft, Plan()), Subject("duel", draft.cart, draft)
    assert any(cases.character(number).run_on(cart) for number in range(100))


def test_a_list_of_loot_counts_each_time_that_an_item_is_named(tmp_path):
    stop = (
        '[encounters.x]\nname = "X"\narea = "cellar"\nenemies = ["rat"]\nloot = ["scrap", "stick", "scrap"]'
    )
    content = load_game(make_game(tmp_path, end=stop)).rules.content
    assert content.encounters["x"].loot == {"scrap": 2, "stick": 1}


@pytest.mark.parametrize(
    ("rules", "procedure", "slip", "name"),
    [
        ("bms", "claim_loot", "stock[1]+=1", "stock broom"),
        ("d8", "advance", "hero[2]+=1", "skills.guns"),
        ("duel", "rest", "hero[6]+=1", "hero soul"),
        ("jrpg", "gain", "hero[2]+=1", "hero skills."),
        ("skirmish", "train", "hero.learned[5]+=1", "learned items.chill"),
    ],
)
def test_a_mismatch_names_the_row_that_a_place_stands_for(rules, procedure, slip, name):
    draft = Draft(load_game(find_rule_set(rules).folders.starter))
    lua = f"local usual={procedure} function {procedure}(hero,...) {slip} return usual(hero,...) end"
    cart = replace(draft.cart, code=f"{draft.cart.code}\n{lua}")
    mismatch = check(draft, {"edited": cart}, Plan(only="character:0")).mismatch
    assert mismatch.differences[0].name.startswith(name)

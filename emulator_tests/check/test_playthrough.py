"""The check plays the cart with buttons, own code included."""

import json

import pytest

from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.harness import Limits
from cartsmith.project import load_game, load_rules, rule_set_ids
from emulator_tests.games import cartsmith, make_game


def play(game):
    draft = Draft(game)
    return check(draft, {"game.p8": draft.cart}, Plan(only="play"))


def with_own_code(tmp_path, lua):
    return make_game(tmp_path, top='lua = ["own.lua"]', files=[("own.lua", lua)])


def screen(body):
    return f'add(camp_screens,{{name="diary",about="",open=function()\n{body}\nend}})'


@pytest.mark.parametrize("rules", rule_set_ids())
def test_every_starter_is_played_to_its_ending(rules):
    report = play(load_game(load_rules(rules).rules.folders.starter))
    [played] = report.playthroughs
    assert (report.mismatch, played.ended, played.gave_up) == (None, True, [])
    assert played.won


@pytest.mark.parametrize(
    ("lua", "where"),
    [
        (screen('offer("a",1) offer("b",2)\nif(choose"diary"==2) missing()'), "the camp's 'diary'"),
        (
            "local usual=tell function tell(pages) if(pages==ending) missing()\nusual(pages) end",
            "what follows",
        ),
        ("local usual=_draw function _draw() usual() if(fighters) missing()\nend", "the encounter"),
        ("local usual=load_game function load_game() usual() if(not fighters) missing()\nend", "the title"),
    ],
)
def test_a_crash_in_own_code_is_found(tmp_path, lua, where):
    mismatch = play(load_game(with_own_code(tmp_path, lua))).mismatch
    assert mismatch.action.startswith(where)
    assert "own.lua:" in mismatch.crash
    assert "missing" in mismatch.crash


def test_a_hang_fails_the_command(tmp_path, monkeypatch):
    monkeypatch.setattr("cartsmith.check.subject.A_HANG", Limits(instructions=3_000_000))
    result = cartsmith(
        "check", with_own_code(tmp_path, screen("local n=0 while(true) n+=1")), "--battles", "1"
    )
    assert result.exit_code == 1
    assert "own.lua:2: endless loop" in result.stdout
    assert "--only play" in result.stderr


def test_a_screen_with_no_way_out_is_named_and_the_rest_is_played(tmp_path, monkeypatch):
    monkeypatch.setattr("cartsmith.check.player.PATIENCE", 1500)
    result = cartsmith(
        "check", with_own_code(tmp_path, screen("while(true) yield()")), "--only", "play", "--json"
    )
    assert result.exit_code == 0
    for played in json.loads(result.stdout)["playthroughs"]:
        assert (played["ended"], played["gave_up"]) == (True, ["found no way out of the camp's 'diary'"])


def test_a_fight_that_is_always_lost_is_skipped(tmp_path):
    report = play(load_game(with_own_code(tmp_path, 'function play_encounter() tell{"no."} end')))
    [played] = report.playthroughs
    assert (report.mismatch, played.ended, played.won) == (None, True, 0)
    assert played.skipped


def test_a_mismatch_names_values_in_the_games_words(tmp_path):
    lua = 'local usual=move_flaw function move_flaw(a) return usual(a)!="stamina" and usual(a) end'
    result = cartsmith("check", with_own_code(tmp_path, lua), "--battles", "20")
    rows = [line.split() for line in result.stdout.splitlines()]
    assert any(row[:1] == ["flaws"] and row[2:] == ["stamina", "usable"] for row in rows), result.stdout
    assert not set("={'") & set(result.stdout)


def test_a_screen_that_restarts_the_cart_is_not_taken_for_the_ending(tmp_path):
    [played] = play(load_game(with_own_code(tmp_path, screen("run()")))).playthroughs
    assert (played.ended, played.gave_up) == (True, ["the camp's 'diary' restarts the cart"])
    assert played.won == len(load_game(tmp_path / "game").rules.content.encounters)

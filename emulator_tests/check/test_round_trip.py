"""A save is checked by saving generated values, and loading them in a fresh console."""

from dataclasses import replace
from random import Random

import pytest

from cartsmith.check import Plan, check
from cartsmith.check.round_trip import SaveCase
from cartsmith.compiler import Draft
from cartsmith.compiler.joined import whole
from cartsmith.project import load_game, load_rules, rule_set_ids
from emulator_tests.games import make_game


@pytest.mark.parametrize("rules", rule_set_ids())
def test_every_sample_game_gets_back_what_it_saved(rules):
    draft, cart = whole(load_rules(rules))
    report = check(draft, {"game.p8": cart}, Plan(only="save:1"))
    assert (report.mismatch, report.saves) == (None, 1)


@pytest.mark.parametrize(
    ("fault", "name"),
    [
        ("party[2].level=7", "party 2 level"),
        ("party[1].weapon=nil", "party 1 weapon"),
        ("variables.rats+=1", "variables rats"),
        ("variables.hired=not variables.hired", "variables hired"),
    ],
)
def test_a_field_that_does_not_come_back_is_named(tmp_path, fault, name):
    variables = "[variables]\nhired = false\nrats = { start = 0, least = -2, most = 300 }"
    draft = Draft(load_game(make_game(tmp_path, end=variables)))
    code = f"{draft.cart.code}\nlocal usual=load_game function load_game() usual() {fault} end"
    mismatch = check(draft, {"game.p8": replace(draft.cart, code=code)}, Plan(only="save:0")).mismatch
    assert [difference.name.partition(" (")[0] for difference in mismatch.differences] == [name]


@pytest.mark.parametrize("key", ["mood", "second_group", "second_level"])
def test_a_field_that_the_rule_set_forgets_to_save_is_named(monkeypatch, key):
    game = load_rules("bms")
    kept = [field for field in game.rules.hero_saved() if field.key != key]
    monkeypatch.setattr(type(game.rules), "hero_saved", lambda _: kept)
    draft, cart = whole(game)
    mismatch = check(draft, {"game.p8": cart}, Plan(only="save:0")).mismatch
    assert (f"party 1 {key}", "kept", "not saved") in mismatch.differences


@pytest.mark.parametrize("rules", rule_set_ids())
def test_no_field_of_a_hero_can_be_left_out_of_the_save_unnoticed(monkeypatch, rules):
    draft, _ = whole(load_rules(rules))
    fields = draft.game.rules.hero_saved()
    # Numbered fields are many and alike, and a ByRow cannot do without the row that it goes by.
    keys = [field.key for field in fields]
    for key in (key for key in keys if isinstance(key, str) and keys.count(key) == 1):
        kept = [field for field in fields if field.key != key]
        monkeypatch.setattr(draft.game.rules, "hero_saved", lambda kept=kept: kept)
        assert any(key in path for path in SaveCase("save:1", draft, Random(0)).unsaved), key


def test_a_field_that_is_too_narrow_for_the_game_is_named(monkeypatch):
    game = load_rules("jrpg")
    narrow = [replace(field, size=2) if field.key == "xp" else field for field in game.rules.hero_saved()]
    monkeypatch.setattr(type(game.rules), "hero_saved", lambda _: narrow)
    draft, cart = whole(game)
    mismatch = check(draft, {"game.p8": cart}, Plan(only="save:0")).mismatch
    assert "party 1 xp" in [difference.name for difference in mismatch.differences]

"""Each mistake in what a world's things and scripts do."""

import pytest

from cartsmith.errors import BadInput
from cartsmith.project import load_game
from emulator_tests.games import cartsmith
from emulator_tests.worlds import make_world

MONEY = 'money = { name = "gold" }'


@pytest.mark.parametrize(
    ("keys", "top", "message"),
    [
        ("when = 'hird'", "variables.hired = false", ".when: unknown name 'hird' (did you mean 'hired'?)"),
        ("needs = 'roll(6) > 3'", "", ".needs: a condition cannot use roll"),
        (
            "say = ['Hi.', 'A " + "n" * 31 + "']",
            "",
            ".say[2]: 'nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn' is 31 letters wide",
        ),
        ("say = ['" + "Long. " * 50 + "☃']", "", ".say[1]: PICO-8 has no character '☃'"),
        ("shop = ['tin']", "", ".shop[1]: a shop needs money"),
        ("shop = ['tin']", MONEY, ".shop[1]: 'tin' has no price (add price = ... to items.tin)"),
        ("inn = 1", "", ".inn: the game has no money"),
        ("gives = { money = 1 }", "", ".gives.money: the game has no money"),
        ("script = 'go(\"yard.gat\")'", "", ".script: line 1: there is no thing 'yard.gat' (did you mean"),
        (
            "script = 'join(\"Bob\")'",
            "",
            ".script: line 1: there is no party member 'Bob' (did you mean 'Bo'?)",
        ),
        ("script = 'lua(\"fish\")'", "", ".script: line 1: there is no global Lua function 'fish'"),
    ],
)
def test_a_mistake_names_the_thing_and_its_key(tmp_path, keys, top, message):
    with pytest.raises(BadInput) as caught:
        load_game(make_world(tmp_path, f"a = {{ at = [2, 1], {keys} }}", top=top))
    assert f"world.toml: maps.yard.things.a{message}" in str(caught.value)
    assert len(caught.value.problems) == 1


def test_scripts_cannot_start_each_other_for_ever(tmp_path):
    folder = make_world(tmp_path, yard="on_enter = 'fight(\"pantry\")'", pantry="after = 'go(\"yard.gate\")'")
    with pytest.raises(BadInput, match=r"may start itself \(.*pantry.after.*\), so it might never end"):
        load_game(folder)


def test_a_road_has_no_calls_that_need_a_world(tmp_path):
    folder = make_world(tmp_path, pantry="after = 'finish()'")
    (folder / "world.toml").write_text("")
    with pytest.raises(BadInput, match=r"encounters.pantry.after: finish\(\) needs a world"):
        load_game(folder)


def test_next_is_ignored_with_a_warning_even_in_a_circle(tmp_path):
    result = cartsmith("build", make_world(tmp_path, pantry='next = ["pantry"]'))
    assert result.exit_code == 0
    assert result.stderr == "warning: encounters.pantry.next: a world has no road, so it is ignored\n"

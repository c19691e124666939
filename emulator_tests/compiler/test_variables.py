"""Variables, and counts that are wider than a byte or too large for one."""

import pytest

from cartsmith.compiler import Draft
from cartsmith.engine.adventure import Adventure
from cartsmith.errors import BadInput
from cartsmith.harness import Console
from cartsmith.project import load_game
from emulator_tests.games import make_game
from emulator_tests.playing import pick, wait_for_menu

PARTY = "party,stock={},{} for hero in all(ready_party) do add(party,copy(hero,{})) end "
DECLARED = """
[variables]
hired = false
lit = true
rats = { start = 1, most = 5 }
debt = { start = 0, least = -300, most = 300 }
"""


def start(folder, cartdata=None):
    console = Console(Draft(load_game(folder)).cart, drawing=False, cartdata=cartdata)
    wait_for_menu(console)
    return console


def test_variables_start_as_declared_are_saved_and_are_reset_by_a_new_game(tmp_path):
    before = start(make_game(tmp_path, end=DECLARED))
    first = {"hired": False, "lit": True, "rats": 1, "debt": 0}
    assert before.get("variables") == first
    before.load(PARTY + "variables={hired=true,rats=9,debt=-299} save_game()")

    after = start(tmp_path / "game", before.cartdata)
    after.call("load_game")
    assert after.get("variables") == {"hired": True, "lit": False, "rats": 5, "debt": -299}
    pick(after, "new game")
    pick(after, "start over")
    after.run_until(lambda: after.cartdata != before.cartdata, press="o 5")
    assert after.get("variables") == first


def test_hundreds_of_flags_take_a_bit_each(tmp_path, monkeypatch):
    plain = Draft(load_game(make_game(tmp_path)))
    monkeypatch.setattr(Adventure, "hidden_flags", lambda _: [f"chests.{number}" for number in range(800)])
    flagged = Draft(load_game(tmp_path / "game"))
    assert flagged.save.size == plain.save.size + 100
    assert len(flagged.packed.data) < len(plain.packed.data) + 200

    before = start(tmp_path / "game")
    before.load(PARTY + "for i=1,800 do variables[i]=i%3==2 end save_game()")
    after = start(tmp_path / "game", before.cartdata)
    after.call("load_game")
    assert after.get("variables") == [number % 3 == 2 for number in range(1, 801)]


@pytest.mark.parametrize("declared", ["", DECLARED], ids=["bytes", "bits"])
def test_a_count_stops_at_what_its_place_holds(tmp_path, declared):
    console = start(make_game(tmp_path, end=declared))
    console.load(PARTY + "stock={300,-1,255,256} save_game() load_game()")
    assert console.get("stock")[:4] == [255, 0, 255, 255]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rats = 3", "most = 99"),
        ('rats = "many"', "true, false or a whole number"),
        ("rats = { start = 4, most = 3 }", "outside its range"),
        ("rats = { start = true, most = 3 }", "a flag has no range"),
        ("Rats = true", "small letters"),
        ("end = true", "already means"),
    ],
)
def test_a_bad_variable_is_named(tmp_path, line, words):
    with pytest.raises(BadInput, match=f"variables.{line.split()[0]}: .*{words}"):
        load_game(make_game(tmp_path, end=f"\n[variables]\n{line}\n"))

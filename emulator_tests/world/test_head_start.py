"""What a player has by each point of a world: for `play --at`, `play --encounter` and `balance`."""

import json

import pytest

from cartsmith.compiler.head_start import At
from cartsmith.project import load_game
from emulator_tests.games import cartsmith
from emulator_tests.worlds import Playing, make_world

THINGS = """
stall = { at = [1, 2], sprite = 34, shop = ["mail"] }
chest = { at = [2, 2], sprite = 33, gives = { money = 35 }, script = "rich = True", once = true }
door = { at = [4, 1], sprite = 34, needs = "money >= 12", takes = { money = 12 }, to = "hall.door" }
"""
HALL = f"""
[items]
mail = {{ name = "Mail", kind = "armour", adds = {{ defence = 60 }}, price = 10 }}

[maps.hall]
name = "The hall"
area = "cellar"
rows = "{"." * 24}"
wander = {{ encounters = ["stairs"], every = 10 }}
things.door = {{ at = [0, 0] }}
things.king = {{ at = [23, 0], sprite = 15, fight = "throne", ends = true }}

[maps.attic]
name = "The attic"
area = "cellar"
rows = ".."
things.hatch = {{ at = [1, 0] }}
"""


@pytest.fixture
def folder(tmp_path):
    return make_world(tmp_path, THINGS, top='money = { name = "gold" }\nvariables.rich = false', end=HALL)


def test_a_fight_is_met_with_the_wandering_wins_and_the_gear_that_spare_money_buys(folder):
    rules = load_game(folder).rules
    first, last = (rules.camp_before(name, rules.ready_made()) for name in ("stairs", "throne"))
    # 35 less the toll of 12 buys two mails, and 23 steps bring two fights, each worth a level.
    assert [hero.armour for hero in last.party].count("mail") == 2 and last.stock["money"] == 3
    assert (first.party[0].level, last.party[0].level) == (10, 12)


def test_at_starts_beside_a_thing_in_the_state_of_the_way_there_and_leaves_saves_alone(folder):
    playing = Playing(folder, encounter=At("hall.king"))
    assert playing.place == ("hall", 22, 0) and playing.console.shows("the hall")
    assert [playing.console.get(name) for name in ("variables.rich", "variables.1")] == [True, True]
    assert playing.stock["money"] == 3 and playing.console.get("party.1.level") == 12
    playing.go("right")
    assert playing.fought == ["throne"] and playing.console.cartdata is None


def test_at_stands_on_a_mere_spot_and_warns_of_one_out_of_reach(folder, capsys):
    assert Playing(folder, encounter=At("hall.door")).place == ("hall", 0, 0)
    assert not capsys.readouterr().err
    assert Playing(folder, encounter=At("attic.hatch")).place == ("attic", 1, 0)
    assert "no way to attic.hatch was found" in capsys.readouterr().err
    result = cartsmith("play", folder, "--at", "hall.kin", "--with", "preview")
    assert result.exit_code == 2 and "did you mean 'hall.king'?" in result.stderr


def test_encounter_boots_into_the_fight_and_then_walks_on(folder):
    playing = Playing(folder, encounter="throne")
    assert (playing.fought, playing.place) == (["throne"], ("hall", 22, 0))


def test_balance_lists_the_fights_as_they_are_met(folder):
    result = cartsmith("balance", folder, "--battles", 2, "--builds", 0, "--jobs", 1, "--no-search", "--json")
    assert json.loads(result.stdout)["journeys"][0]["route"] == ["stairs", "throne"]

"""Programs written against release 1's manual: a rule set of someone else's, and hosts of `lib`."""

import json
from pathlib import Path

import pytest

from cartsmith.author.lib import make_library
from cartsmith.cart import Cart, read_lua
from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import load_game
from emulator_tests.games import cartsmith

FIXTURES = Path(__file__).parents[1] / "fixtures"
HOSTS = sorted((FIXTURES / "release_1" / "hosts").glob("*.lua"))
LISTENER = "\nevents=0 function emit() events+=1 end\n"


@pytest.mark.parametrize("host", HOSTS, ids=lambda path: path.stem)
def test_a_host_plays_a_battle_that_its_seed_repeats(host):
    library = make_library(load_game(FIXTURES / "format_1" / host.stem))
    cart = Cart(library.code + LISTENER + read_lua(host))
    first, again = (Console(cart, drawing=False).load("dice_state=5 return play(),events") for _ in range(2))
    assert first == again and first[0] in ("won", "lost") and first[1] > 3


@pytest.fixture
def darts(tmp_path, monkeypatch):
    """Installs the rule set, and starts a game with it."""
    (info := tmp_path / "site" / "darts-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: darts\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[cartsmith.rule_sets]\ndarts = darts:Darts\n")
    monkeypatch.syspath_prepend(info.parent)
    monkeypatch.syspath_prepend(FIXTURES / "release_1")
    assert cartsmith("new", tmp_path / "game", "--rules", "darts").exit_code == 0
    return tmp_path / "game"


def test_every_command_takes_a_third_party_rule_set(darts):
    def report(command, *words):
        return json.loads(cartsmith(command, darts, *words, "--json").stdout)

    assert report("build")["ok"]
    checked = report("check", "--battles", 10)
    assert checked["ok"] and not checked["unreached"], checked["mismatch"]
    assert report("odds", "bold")["scores"] == "5/8"
    assert report("sheet", "aim=3") == {"throws": {"best": 11}}
    assert len(report("balance", "--battles", 4, "--builds", 0, "--jobs", 1)["fights"]) == 4
    assert "function throw(" in make_library(load_game(darts)).code


def test_a_third_party_game_is_played_to_its_end_over_an_update(darts):
    cartsmith("release", darts)
    before = Console(Draft(load_game(darts)).cart, drawing=False)
    before.run_until("the final", press="o 2")
    toml = darts / "game.toml"
    toml.write_text(toml.read_text().replace("[encounters.heat]", '[encounters.first]\nwas = "heat"'))
    toml.write_text(
        toml.read_text() + '[encounters.spare]\nname = "Spare"\narea = "inn"\naim = 1\nnext = ["final"]'
    )
    after = Console(Draft(load_game(darts)).cart, drawing=False, cartdata=before.cartdata)
    after.run_until("the final", press="o 2", frames=30)
    assert (after.get("player.aim"), after.get("player.last_match.name")) == (
        before.get("player.aim"),
        "the heat",
    )
    after.run_until("the cup is yours", press="o 2")

"""Programs written against release 1's manual: a rule set of someone else's, own code, and hosts of `lib`."""

import json
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from cartsmith.author.clashes import own_code_warnings
from cartsmith.author.lib import make_library
from cartsmith.cart import Cart, read_lua, to_p8
from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import load_game
from emulator_tests.games import cartsmith

FIXTURES = Path(__file__).parents[1] / "fixtures"
HOSTS = sorted((FIXTURES / "release_1" / "hosts").glob("*.lua"))
TAKEN = tomllib.loads((FIXTURES / "release_1" / "globals.toml").read_text())
LISTENER = "\nevents=0 function emit() events+=1 end\n"


@pytest.mark.parametrize("host", HOSTS, ids=lambda path: path.stem)
def test_a_host_plays_a_battle_that_its_seed_repeats(host):
    library = make_library(load_game(FIXTURES / "format_1" / host.stem))
    cart = Cart(library.code + LISTENER + read_lua(host))
    first, again = (Console(cart, drawing=False).load("dice_state=5 return play(),events") for _ in range(2))
    assert first == again and first[0] in ("won", "lost") and first[1] > 3


def with_own_code(rules, lua):
    return Draft(replace(load_game(FIXTURES / "format_1" / rules), own_lua={Path("own.lua"): lua}))


@pytest.mark.parametrize("rules", TAKEN)
def test_own_code_keeps_every_name_that_was_free(rules):
    """If this fails for a global that you added, list it in the rule set's `later_globals`."""
    plain = with_own_code(rules, "")
    free = sorted(plain.engine_names.globals - {"camp_screens", *TAKEN[rules].split()})
    mine = with_own_code(
        rules, "".join(f"{name}=7\n" for name in free) + f"function mine() return {'+'.join(free)} end"
    )
    assert sorted(mine.own_aliases) == free
    before, after = (Console(draft.cart, drawing=False) for draft in (plain, mine))
    for console in before, after:
        console.mash(400, seed=1)
    assert (after.cartdata, after.text, after.call("mine")) == (before.cartdata, before.text, 7 * len(free))
    assert all(" the cart calls yours own_" in str(warning) for warning in own_code_warnings(mine))


@pytest.mark.parametrize(
    "lua",
    ["function add_stock() return 5 end", "local old=add_stock function add_stock() return old and 5 end"],
)
def test_own_code_can_still_replace_or_wrap_a_later_global(lua):
    assert Console(with_own_code("bms", lua).cart, drawing=False).call("add_stock") == 5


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


def edited(folder, rules, pattern, new):
    text = (FIXTURES / "format_1" / rules / "game.toml").read_text(encoding="utf-8")
    (folder / "game.toml").write_text(re.sub(pattern, new, text), encoding="utf-8")
    return load_game(folder)


def test_a_first_turn_with_nothing_to_do_but_wait_has_a_menu(tmp_path):
    game = edited(tmp_path, "bms", "cost = [2-9]", "cost = 99")
    console = Console(Draft(game, encounter="stairs").cart, drawing=False)
    console.run_until("catch your", press="x 2")
    assert console.get("hovered.label") == "wait"


def test_an_enemy_with_no_hp_has_one(tmp_path):
    game = edited(tmp_path, "bms", "max_hp = 200", "max_hp = 0")
    assert Console(Draft(game).cart, drawing=False).get("encounters.1.enemies.1.max_hp") == 1


@pytest.mark.parametrize(
    ("rules", "case", "pattern", "new"),
    [
        (
            "duel",
            "character:0",
            "heals = 4",
            'dodge = 1, block = 2, strike = { mix = { power = 10 }, force = 8, blow = "slash" }',
        ),
        ("d8", "character:1", r'\battribute = "', 'success = "", attribute = "'),
    ],
)
def test_odd_content_passes_the_check(tmp_path, rules, case, pattern, new):
    draft = Draft(edited(tmp_path, rules, pattern, new))
    (cart := tmp_path / "game.p8").write_bytes(to_p8(draft.cart))
    result = cartsmith("check", tmp_path, "--cart", cart, "--only", case)
    assert result.exit_code == 0, result.output

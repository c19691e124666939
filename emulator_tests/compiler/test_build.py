import json
import os
import subprocess
import sys

import pytest

from cartsmith.cart import count_tokens, read_cart
from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import load_game
from emulator_tests.games import EVERY_MECHANIC, cartsmith, make_game


def carts(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.glob("*.p8*"))}


def test_the_same_input_gives_the_same_bytes(tmp_path):
    for hash_seed in "12":
        command = [sys.executable, "-m", "cartsmith", "build", EVERY_MECHANIC, "--out", tmp_path / hash_seed]
        subprocess.run(
            command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": hash_seed}
        )
    assert list(carts(tmp_path / "1")) == ["every_mechanic.p8", "every_mechanic.p8.png"]
    assert carts(tmp_path / "1") == carts(tmp_path / "2")
    assert len(set(read_cart(tmp_path / "1" / "every_mechanic.p8").label)) > 1


def test_8192_tokens_build_and_8193_leave_the_last_carts_in_place(tmp_path):
    folder = make_game(tmp_path, top='lua = ["own.lua"]', files=[("own.lua", "")])
    room = 8192 - count_tokens(Draft(load_game(folder)).cart.code)

    def build_with(tokens):
        (folder / "own.lua").write_text("filler={" + "1," * (tokens - 3) + "}")
        return cartsmith("build", folder, "--json")

    fits = build_with(room)
    assert (fits.exit_code, json.loads(fits.stdout)["tokens"]["used"]) == (0, 8192)
    before = carts(folder / "build")
    over = build_with(room + 1)
    assert over.exit_code == 1
    assert "8,193 is 1 over PICO-8's limit of 8,192" in over.stderr
    assert "grew: own code by 1 " in over.stderr
    assert carts(folder / "build") == before


def test_each_budget_that_is_missed_is_named(tmp_path):
    folder = make_game(
        tmp_path, end="[budget]\ntokens = 100\ncompressed = 200\nparts = { rules = 300, save = 999 }"
    )
    result = cartsmith("build", folder)
    assert result.exit_code == 1
    missed = [line.split(":")[0] for line in result.stderr.splitlines() if "over the budget" in line]
    assert missed == ["rules", "tokens", "compressed bytes"]
    assert not (folder / "build").exists()


def test_fifty_enemies_cost_no_more_tokens_than_five(tmp_path):
    def tokens(enemies):
        stats = "accuracy = 1, force = 2, defence = 3, resistance = 4, tactics = 5"
        more = (
            f'[enemies.e{n}]\nname = "E{n}"\nsprite = {2 * n}\nstats = {{ max_hp = {n}, {stats} }}\n'
            for n in range(1, enemies)
        )
        draft = Draft(load_game(make_game(tmp_path, end="".join(more))))
        assert Console(draft.cart).load("return #enemies") == enemies
        return count_tokens(draft.cart.code)

    assert tokens(50) == tokens(5)


def test_the_rules_fit_1400_tokens_with_every_mechanic():
    assert Draft(load_game(EVERY_MECHANIC)).parts["rules"] <= 1400


@pytest.mark.parametrize(
    ("word", "edits"),
    [
        ("invisible", [("invisible = true, ", "")]),
        ("weird", [("weird = true, ", "")]),
        ("harm", [(", harm = 10", "")]),
        ("troop_adds", [(", troops = 2", ""), ("troops = -2, ", "")]),
        ("craft_item", [('coil = { makes = "coil", needs = { scrap = 2 }, craft = 30 }', "")]),
        ("level_up(", [("level_up = true", "")]),
    ],
)
def test_an_unused_mechanic_is_left_out_and_the_rest_still_checks(tmp_path, word, edits):
    folder = make_game(tmp_path, *edits)
    draft = Draft(load_game(folder))
    rules = "bms/party.lua.j2" if word in ("craft_item", "level_up(") else "bms/rules.lua.j2"
    assert word in Draft(load_game(EVERY_MECHANIC)).render(rules)
    assert word not in draft.render(rules)
    assert check(draft, {"cart": draft.cart}, Plan(battles=8)).mismatch is None


def test_a_save_that_cannot_fit_fails_with_a_breakdown(tmp_path):
    junk = "".join(f'[items.junk{n}]\nname = "Junk"\nkind = "material"\n' for n in range(200))
    result = cartsmith("build", make_game(tmp_path, end=junk))
    assert result.exit_code == 1
    assert "cartdata has 256" in result.stderr
    assert "205 stock" in result.stderr


def test_content_can_live_in_spare_memory(tmp_path):
    draft = Draft(load_game(make_game(tmp_path, top="spare_memory = [0x2000, 0x2400]")))
    assert len(draft.cart.code) < len(Draft(load_game(EVERY_MECHANIC)).cart.code) - 900
    assert not any(draft.cart.rom[:0x2000] + draft.cart.rom[0x2400:0x3000])
    assert check(draft, {"cart": draft.cart}, Plan(battles=8)).mismatch is None


def test_a_fault_in_a_template_names_its_file_and_line(tmp_path):
    folder = make_game(tmp_path, files=[("templates/bms/tactics.lua.j2", "-- tactics\n{{ nonsense }}")])
    result = cartsmith("build", folder)
    assert result.exit_code == 2
    assert "tactics.lua.j2: line 2: 'nonsense' is undefined" in result.stderr

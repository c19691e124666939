"""What users stored with a release still opens. Never edit these fixtures to make a test pass."""

import struct
import tomllib
from pathlib import Path

import pytest

from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.compiler.joined import whole
from cartsmith.harness import Console
from cartsmith.project import load_game, load_rules
from emulator_tests.playing import hover, pick, wait_for_menu

STORED = Path(__file__).parents[1] / "fixtures" / "format_1"
SAVES = tomllib.loads((STORED / "saves.toml").read_text(encoding="utf-8"))
WORLD_SAVES = tomllib.loads((STORED / "world_saves.toml").read_text(encoding="utf-8"))
SAMPLES = Path(__file__).parents[2] / "carts"


def cartdata(save):
    return [word / 65536 for word in struct.unpack("<64i", bytes.fromhex(save["bytes"]).ljust(256, b"\0"))]


@pytest.mark.parametrize("name", [*SAVES["frozen"], "world"])
def test_a_game_folder_builds_and_checks(name):
    draft = Draft(load_game(STORED / name))
    assert [spend.complaint for spend in draft.spending if spend.complaint] == []
    assert check(draft, {"readable": draft.cart}, Plan(battles=4)).mismatch is None


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind, saves in SAVES.items() for name in saves])
def test_a_save_loads_whole(kind, name):
    save = SAVES[kind][name]
    words = cartdata(save)
    game = load_game(STORED / name) if kind == "frozen" else load_rules(name)
    console = Console(Draft(game).cart, drawing=False, cartdata=words)
    pick(console, "continue")
    wait_for_menu(console)
    hover(console, save["next_stop"])
    console.poke(0x5E00, bytes(256))
    console.call("save_game")
    assert console.cartdata == words


@pytest.mark.parametrize("name", WORLD_SAVES)
def test_a_save_of_a_world_loads_whole(name):
    save, game = WORLD_SAVES[name], load_game((STORED if name == "world" else SAMPLES) / name)
    content, console = game.rules.content, Console(whole(game)[1], drawing=False, cartdata=cartdata(save))
    pick(console, "continue")
    console.step(20)
    here, x, y = map(console.get, ("here.id", "walker_x", "walker_y"))
    assert [list(content.maps)[here - 1], x - 1, y - 1] == save["place"]
    assert {key: value for key in content.variables if (value := console.get(f"variables.{key}"))} == save[
        "variables"
    ]
    assert {
        item: count for item, count in zip(content.goods, console.get("stock"), strict=True) if count
    } == save["stock"]
    console.poke(0x5E00, bytes(256))
    console.call("save_game")
    assert console.cartdata == cartdata(save)

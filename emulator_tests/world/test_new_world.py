"""`new --world`, and the example of the manual."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from cartsmith.compiler import Draft
from cartsmith.engine.protocol import shipped
from cartsmith.engine.world.walk import Walk
from cartsmith.project import find_rule_set, load_game, rule_set_ids
from emulator_tests.games import cartsmith
from emulator_tests.worlds import Playing, make_world


class Shopper:
    def answer(self, question, choices):
        return 1

    def trade(self, camp, wares):
        camp.add(wares[0], 1)


@pytest.mark.parametrize("rules", rule_set_ids())
def test_a_new_world_fits_a_cart_and_is_walked_to_its_ending(tmp_path, rules):
    assert cartsmith("new", tmp_path, "--rules", rules, "--world").exit_code == 0
    schema = Draft202012Validator(json.loads((tmp_path / "game.schema.json").read_bytes()))
    schema.validate(tomllib.loads((tmp_path / "world.toml").read_text(encoding="utf-8")))
    playing = Playing(tmp_path)
    assert not [spend.complaint for spend in Draft(playing.game).spending if spend.complaint]
    assert not any(encounter.next for encounter in playing.game.rules.content.encounters.values())

    console, walk = playing.console, Walk.new(playing.game.scripts, Shopper())
    console.load("function is_idle() return panel==draw_banner end")
    for place in "elder", "trader", "bed", "door", "chest", "guard", "beast":
        for way in walk.paths().get(f"{walk.map}.{place}", ()):
            walk.step(way)
            playing.go(way)
            playing.go(*["o", "o", "x"] * (walk.log[-1][0] == "shop" and not console.call("is_idle")))
            console.run_until(lambda: console.call("is_idle") or console.shows("the end"), press="o 14")
    assert walk.finished and console.shows("the end")


def test_the_example_of_the_manual_loads(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "world.md").read_text(encoding="utf-8")
    folder = make_world(tmp_path)
    (folder / "world.toml").write_text(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[0], encoding="utf-8")
    assert list(load_game(folder).world.places) == ["yard.gate", "yard.pedlar", "yard.door"]


@pytest.mark.parametrize("rules", rule_set_ids())
def test_no_rule_set_has_a_global_of_the_worlds(tmp_path, rules):
    templates = "".join(
        (shipped("lua_templates") / "engine" / f"{name}.lua.j2").read_text(encoding="utf-8")
        for name in ("world", "walking", "calls", "shop", "trade")
    )
    ours = {*re.findall(r"^function (\w+)", templates, re.MULTILINE)} - {"play"}
    ours |= {*load_game(make_world(tmp_path)).rules.scripts_in_cart.tables(), "here", "tapped", "save_due"}
    starter = load_game(find_rule_set(rules).folders.starter)
    assert not ours & Draft(starter).engine_names.globals

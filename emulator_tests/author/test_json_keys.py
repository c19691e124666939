"""docs/json.md lists exactly the keys that the commands print."""

import json
import re
from pathlib import Path

import pytest

from emulator_tests.games import cartsmith, make_game
from emulator_tests.worlds import make_world

PAGE = (Path(__file__).parents[2] / "docs" / "json.md").read_text("utf-8")
BY_NAME = {"parts", "tables", "kinds", "before", "chances", "by_fight", "toughened", "traits"}
CHEAT = "local usual=roll function roll(sides) return usual(sides)%2+1 end"
TARGET = "[[targets]]\nencounters = ['rats']\nwins = [0, 1]"
RUNS = {
    "build": [("build", "GAME")],
    "check": [
        ("check", "GAME", "--battles", 1),
        ("check", "CHEAT", "--battles", 3),
        ("check", "WORLD", "--only", "world"),
    ],
    "balance": [("balance", "GAME", "--battles", 4, "--builds", 4, "--jobs", 1)],
}


def keys_of(value, by_name=False):
    if isinstance(value, dict):
        for key, item in value.items():
            yield "NAME" if by_name else key
            yield from keys_of(item, key in BY_NAME)
    elif isinstance(value, list):
        for item in value:
            yield from keys_of(item)


def listed(command):
    section = PAGE.split(f"\n## `{command}`")[1].split("\n## ")[0]
    return set(re.findall(r"\w+", " ".join(re.findall("`(.*?)`", section)))) - {"null", command}


@pytest.mark.parametrize("command", RUNS)
def test_the_manual_lists_exactly_the_keys(tmp_path, command):
    games = {
        "GAME": make_game(tmp_path, end=TARGET),
        "CHEAT": make_game(tmp_path / "cheat", top='lua = ["own.lua"]', files=[("own.lua", CHEAT)]),
        "WORLD": make_world(tmp_path / "world"),
    }
    printed = [cartsmith(*(games.get(word, word) for word in run), "--json").stdout for run in RUNS[command]]
    assert set(keys_of(list(map(json.loads, printed)))) | {"NAME"} == listed(command)


def test_the_manual_lists_the_keys_of_odds_and_the_shape_of_a_sheet():
    found = json.loads(cartsmith("odds", "bms", "duration", "status=aura", "momentum=64", "--json").stdout)
    assert set(keys_of({"NAME": found.pop("turns"), **found})) == listed("odds") - {"explosions"}
    sheet = json.loads(cartsmith("sheet", "d8", "--json").stdout)
    assert sheet and all(isinstance(section, dict) for section in sheet.values())

"""What the rule page promises to those who write Lua."""

import re
from pathlib import Path

from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import load_game
from emulator_tests.games import copy_starter
from emulator_tests.playing import pick, sample, wait_for_menu

PAGE = Path(__file__).parents[2] / "docs" / "rules" / "duel.md"


def test_the_pages_example_plays_a_fight():
    (example,) = re.findall(r"```lua\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    console = Console(sample("duel").draft.cart, drawing=False)
    console.load(example)
    assert console.get("result") == "won"


def test_a_technique_calls_its_own_effect(tmp_path):
    folder = copy_starter("duel", tmp_path, ("heals = 4", 'effect = "vault"'), top='lua = ["own.lua"]')
    (folder / "own.lua").write_text("function effects.vault(user,target,act) printh(user.name..act.name) end")
    console = Console(Draft(load_game(folder), encounter="hideout").cart, drawing=False)
    console.load("function roll() return 1 end")
    pick(console, "try")
    pick(console, "breathe 1")
    wait_for_menu(console)
    assert console.log == ["youbreathe 1"]

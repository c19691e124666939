import re

import pytest

from cartsmith.cart import Cart, count_tokens, p8scii, read_lua, to_p8
from cartsmith.harness import Console
from cartsmith.project import rule_set_ids
from emulator_tests.author.helpers import cartsmith, examples


def host(folder, code):
    (path := folder / "host.p8").write_bytes(to_p8(Cart(p8scii.from_source(code))))
    return path


def test_the_manuals_example_plays_a_battle_and_passes_the_check(game, tmp_path):
    game.set("spare_memory = [0x1000, 0x2000]")  # the host's own, so the library must not use it
    printed = game.run("lib", "--out", tmp_path / "rules.lua")
    assert int(re.search(r"tokens +(\d+)", printed)[1]) == count_tokens(read_lua(tmp_path / "rules.lua"))
    (example,) = examples("lib.md", "lua")
    console = Console(host(tmp_path, example), drawing=False)
    console.run_until("victory", press="o")
    assert console.shows(" hp")
    game.run("check", "--cart", tmp_path / "host.p8", "--battles", 10)
    cheat = host(tmp_path, example + "function cs_lead_dice() return 1 end")
    game.run("check", "--cart", cheat, "--battles", 10, status=1)


@pytest.mark.parametrize("rule_set", rule_set_ids())
def test_the_library_of_each_rule_set_stands_alone(rule_set, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cartsmith("lib", rule_set)
    cartsmith("check", rule_set, "--cart", host(tmp_path, f"#include {rule_set}.lua"), "--battles", 3)


def test_it_overwrites_only_what_it_wrote(game):
    library = game.path / "build" / "my_g_me.lua"
    game.run("lib")
    library.write_bytes(library.read_bytes().replace(b"\n", b"\r\n"))
    game.run("lib")
    library.write_bytes(edited := b"mine=1\n" + library.read_bytes())
    assert "was edited" in game.run("lib", status=2)
    game.run("lib", "--force")
    assert (library.parent / "backups" / "1-my_g_me.lua").read_bytes() == edited != library.read_bytes()

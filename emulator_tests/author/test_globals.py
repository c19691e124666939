"""The names of own code and of a library's host, beside the engine's."""

import keyword
import re
import runpy
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from cartsmith.author.blanks import blank_warnings
from cartsmith.author.clashes import host_warnings, own_code_warnings
from cartsmith.author.lib import make_library, write_library
from cartsmith.cart import Cart, read_cart
from cartsmith.cart.names import local_built_ins, names_in
from cartsmith.compiler import Draft
from cartsmith.compiler.library import HOSTS_OWN, PREFIX, library_draft
from cartsmith.compiler.values import lua_value
from cartsmith.engine.content import Rows
from cartsmith.engine.variables import LUA_KEYWORDS
from cartsmith.harness import Console
from cartsmith.project import find_rule_set, load_game, load_rules, rule_set_ids
from cartsmith.project.toml_files import read_toml
from emulator_tests.games import cartsmith, make_game

DOCS = Path(__file__).parents[2] / "docs"
LUA_WORDS = {*keyword.kwlist, *LUA_KEYWORDS, "until", "_ENV"}


def with_own_code(game, lua):
    return Draft(replace(game, own_lua={Path("own.lua"): lua}))


def keys_in(value):
    if isinstance(value, dict):
        yield from value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from keys_in(inner)


def content_keys(draft):
    tables = (list(table.values()) if isinstance(table, Rows) else table for table in draft.tables.values())
    return {key for table in tables if table is not None for key in keys_in(lua_value(table))}


def test_names_are_told_apart():
    names = names_in("a,b.c=1,{d=2} local e=f function g(_ENV) h=i end _ENV.j=1 _ENV['k']=1 l+=split'm,n'")
    assert (set(names.sets), set(names.reads)) == (set("agjkl"), {"b", "f", "split"})
    assert names_in("local a do local b end for c=1,2 do end function d(e) end").outer_locals == {"a"}
    assert (set(names.through_env), names.fields, names.words) == (set("hi"), set("cdh"), set("kmn"))


@pytest.mark.parametrize("rules", rule_set_ids())
def test_own_globals_named_like_every_field_change_nothing(rules):
    game = load_game(find_rule_set(rules).folders.starter)
    plain = with_own_code(game, "")
    engine = plain.engine_names
    fields = {*re.findall(r"\.([a-z_]\w*)", plain.cart.code), *engine.names.fields, *content_keys(plain)}
    fields = {name for name in fields if isinstance(name, str) and name.isidentifier()}
    fields -= engine.globals | LUA_WORDS | engine.names.reads.keys() | set(local_built_ins())
    assert len(fields) > 40
    ends = []
    for draft in plain, with_own_code(game, "\n".join(f"{name}=print" for name in sorted(fields))):
        console = Console(draft.cart, drawing=False, seed=1)
        console.mash(600, seed=1)
        ends.append((console.cartdata, console.get("dice_state"), [line.text for line in console.text]))
    assert ends[0] == ends[1]


def test_own_code_with_names_of_its_own_pays_nothing(tmp_path):
    game = load_game(make_game(tmp_path))
    assert with_own_code(game, "my_diary={}").parts["content"] == Draft(game).parts["content"]
    console = Console(with_own_code(game, "level=7").cart, drawing=False)
    assert console.load("return level,inherit(_ENV,{}).level,inherit(_ENV,{}).copy==copy") == (7, None, True)


@pytest.mark.parametrize("rules", rule_set_ids())
def test_no_field_read_through_env_is_named_like_a_built_in_that_pico8_makes_local(rules):
    draft = Draft(load_rules(rules))
    names = draft.engine_names.names
    assert len(local_built_ins()) == 58
    assert not names.through_env.keys() & local_built_ins() & (names.fields | content_keys(draft))


def test_build_names_what_own_code_replaces_and_calls(tmp_path):
    lua = "local save_game=1\nmine=2\nfunction roll() end\nfunction f() items={} scene=f dset(1,2) end\nadd=f"
    lua += "\n_update60=f"
    found = [str(one) for one in own_code_warnings(with_own_code(load_game(make_game(tmp_path)), lua))]
    assert [
        re.search(r"own.lua: line (\d): .*?\b(roll|items|add|dset|_update)\b", one).groups() for one in found
    ] == [
        ("3", "roll"),
        ("4", "items"),
        ("5", "add"),
        ("6", "_update"),
        ("4", "dset"),
    ]


def test_the_manual_lists_the_globals_as_they_are():
    assert (DOCS / "globals.md").read_text("utf-8") == runpy.run_path(DOCS / "globals.py")["page"]()


@pytest.mark.parametrize("rules", rule_set_ids())
def test_a_library_defines_only_what_the_manual_lists(rules):
    game = load_rules(rules)
    console = Console(
        Cart("before=copy or {} for name in pairs(_ENV) do before[name]=true end"), drawing=False
    )
    console.load(make_library(game).code)
    console.load("new={} for name in pairs(_ENV) do if(not before[name] and name!='new') add(new,name)\n end")
    plain = {name for name in console.get("new") if not name.startswith((PREFIX, "calc_"))}
    section = (DOCS / "globals.md").read_text("utf-8").split(f"## `{rules}`")[1].split("\n## ")[0]
    assert {"roll", "encounters"} <= plain <= set(re.findall(r"\w+", section.split("A game")[0]))
    listed = read_toml(game.rules.folders.defaults)["lua_globals"]
    page = "".join(path.read_text("utf-8") for path in (DOCS / "rules" / f"{rules}.md", DOCS / "own-code.md"))
    assert {*listed} <= {*re.findall(r"\w+", page), *HOSTS_OWN}


def test_a_hosts_clashes_are_named(tmp_path):
    game = load_game(make_game(tmp_path))
    write_library(make_library(game), tmp_path / "rules.lua", force=False)
    code = "help=1\n#include rules.lua\nfunction emit() end\nfunction _init() stock,mine,encounters={} end\n"
    (tmp_path / "host.p8").write_text(f"pico-8 cartridge\nversion 42\n__lua__\n{code}")
    (found,) = host_warnings(library_draft(game), read_cart(tmp_path / "host.p8"))
    assert found.file.endswith("host.p8") and "global encounters" in found.message


def test_balance_does_not_wait_on_an_effect_that_talks(tmp_path):
    lua = 'function effects.boast() tell{"ha."} offer("on",1) repeat until choose{} end'
    starter = (
        (find_rule_set("bms").folders.starter / "game.toml").read_text("utf-8").replace('art = "art.p8"', "")
    )
    (tmp_path / "own.lua").write_text(
        lua + "\nusual=take_turn function take_turn(...) effects.boast() usual(...) end"
    )
    text = 'lua = ["own.lua"]\n' + starter.replace("damage = 35 }", 'damage = 35, effect = "boast" }', 1)
    (tmp_path / "game.toml").write_text(text, "utf-8")
    done = cartsmith(
        "balance", tmp_path, "--json", "--encounter", "stairs", "--battles", 2, "--jobs", 1, "--no-search"
    )
    assert '"fights"' in done.stdout, done.output


@pytest.mark.parametrize("rules", rule_set_ids())
def test_blank_sprites_and_empty_tunes_are_named(rules):
    game = load_game(find_rule_set(rules).folders.starter)
    assert not list(blank_warnings(game)) and not list(blank_warnings(load_rules(rules)))
    found = [str(one) for one in blank_warnings(SimpleNamespace(**{**vars(game), "art": Cart()}))]
    assert any(re.match(r"\w+\.\w+\.sprite: sprite \d+ is blank", one) for one in found)
    is_silent = "music" not in game.rules.content.model_fields_set
    assert is_silent or any(re.match(r"music\.\w+: music pattern \d+ is empty", one) for one in found)

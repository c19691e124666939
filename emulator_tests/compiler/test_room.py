"""Where the bytes went, the memory that a build finds by itself, and an area's own art."""

import json
from types import SimpleNamespace

import pytest

from benchmarks._large_game import Writer, write_game, write_world
from cartsmith.cart import BLANK_ROM, Cart, read_art, to_p8
from cartsmith.compiler import Draft, Shipment, ship
from cartsmith.compiler.advice import ways_out
from cartsmith.compiler.layouts import shelved_layout
from cartsmith.compiler.shares import totals
from cartsmith.compiler.spare import find_spare_memory
from cartsmith.project import load_game
from emulator_tests.compiler.shipped import SMALL_CARTS, files_of, switch_on, until, volumes_of
from emulator_tests.games import cartsmith, make_game
from emulator_tests.worlds import make_world

BACKDROP = '[areas.far]\nname = "Far"\nbackdrop = [%s]'
ENEMY = '[enemies.far]\nname = "Far"\nsprite = %d\nstats = { %s }'
STATS = "max_hp = 1, accuracy = 1, force = 1, defence = 1, resistance = 1, tactics = 1"


def cart_with(**pokes):
    rom = bytearray(BLANK_ROM)
    for address, value in pokes.items():
        rom[int(address[1:], 16)] = value
    return to_p8(Cart(rom=bytes(rom))).decode()


def with_ending(parent, letters, **options):
    return make_game(parent, ("ending = [", f"ending = {Writer().pages(letters)}\n# ["), **options)


@pytest.mark.parametrize(
    ("options", "spare"),
    [
        ({"top": 'art = "a.p8"', "files": [("a.p8", cart_with(x1a04=7))]}, (0x1C00, 0x3000)),
        ({"end": ENEMY % (200, STATS)}, (0x1E00, 0x3000)),  # blank, but drawn
        ({"end": BACKDROP % '["spr", 160, 0, 0, 1, 3]'}, (0x1A00, 0x3000)),
        ({"end": BACKDROP % '["sspr", 0, 100, 8, 5, 0, 0]'}, (0x1C00, 0x3000)),
        ({"end": BACKDROP % '["map", 0, 0, 0, 0, 16, 30], ["spr", 112, 0, 0]'}, (0x1000, 0x2000)),
        ({"end": BACKDROP % '["map", 0, 60, 0, 0, 1, 1], ["spr", 112, 0, 0]'}, (0x2000, 0x3000)),
        ({"top": 'lua = ["a.lua"]', "files": [("a.lua", "function f(n) spr(n,0,0) end")]}, (0x2000, 0x3000)),
        ({"top": 'lua = ["a.lua"]', "files": [("a.lua", "x=mget(1,1)")]}, (0, 0)),
        ({"top": 'lua = ["a.lua"]', "files": [("a.lua", "x=@0x2000")]}, (0, 0)),
        ({"files": [("templates/ui/_mine.lua.j2", "map()")]}, (0, 0)),
    ],
)
def test_spare_memory_keeps_clear_of_all_that_may_be_read(tmp_path, options, spare):
    assert find_spare_memory(load_game(make_game(tmp_path, **options))) == range(*spare)


def test_a_build_takes_spare_memory_only_when_it_must_and_says_so(tmp_path):
    assert ship(load_game(make_game(tmp_path / "small"))).layout.found_spare is None
    folder = with_ending(tmp_path, 12_000)
    result = cartsmith("build", folder)
    assert result.exit_code == 0
    assert "took spare memory from 0x" in result.stdout and "room for about" in result.stdout
    assert any(read_art(folder / "build" / "game.p8").rom[0x1000:0x2000])
    assert "no art was edited" in cartsmith("pull", folder).output


def test_the_shares_agree_with_what_taking_the_text_out_saves(tmp_path):
    top = "spare_memory = [0x2000, 0x2100]"
    short, long = (ship(load_game(with_ending(tmp_path / str(n), n, top=top))) for n in (1, 2500))
    grown = long.minified[0].compressed - short.minified[0].compressed
    ending = totals(long.shares, "table")["ending"]
    assert ending["compressed"] + ending["memory"] == pytest.approx(grown, rel=0.1)
    assert sum(share.packed for share in long.shares) == len(long.draft.packed.data)
    assert sum(share.memory for share in long.shares) == 0x100


def test_too_much_text_is_blamed_on_the_text(tmp_path):
    result = cartsmith("build", with_ending(tmp_path, 30_000), "--json")
    assert result.exit_code == 1
    assert next(iter(json.loads(result.stdout)["content"]["tables"])) == "ending"
    assert "the most bytes go to ending (text)" in result.stderr and "budget.carts" in result.stderr
    assert "largest part" not in result.stderr


@pytest.mark.parametrize("carts", [1, 2])
def test_the_largest_map_is_named_even_if_its_text_is_in_a_script_that_fights(tmp_path, carts):
    bore, writer = 'bore%d = { at = [%d, 2], fight = "stairs", say = %s }\n', Writer()
    bores = "".join(bore % (x, x, writer.pages(12_000)) for x in range(1, 5))
    result = cartsmith(
        "build", make_world(tmp_path, bores, end=f"[budget]\ncarts = {carts}\ncompressed = 9000")
    )
    assert result.exit_code == 1
    assert "the most bytes go to maps (text)" in result.stderr
    assert "the largest rows are maps.yard " in result.stderr


def test_content_is_not_blamed_for_a_cart_that_holds_none(tmp_path):
    layout = shelved_layout(load_game(make_game(tmp_path, end="[budget]\ncarts = 2")), "game")
    sizes = [SimpleNamespace(compressed=size) for size in (16_000, 400)]
    assert list(ways_out(Shipment(layout, sizes))) == [
        "to make room:",
        "  switch screens off under [features]",
    ]


@pytest.mark.parametrize("budget", ["carts = 1", SMALL_CARTS])
def test_an_area_wears_its_own_art_over_the_games(tmp_path, budget):
    folder = write_game(
        tmp_path / "g", stops=16, letters=3000, budget=budget, top="features = { creator = false }"
    )
    main = folder / "game.toml"
    main.write_text(
        main.read_text("utf-8").replace("[areas.land1]", '[areas.land1]\nart = "far.p8"'), "utf-8"
    )
    # One pixel of the figure at sprite 8, sprite 255, a note of sound 40, and pattern 1.
    (folder / "far.p8").write_text(cart_with(x0020=0x21, x1fff=0x43, x3ca0=0x55, x3104=40))
    game = load_game(folder)
    console = switch_on({"g.p8": Draft(game).cart} if budget == "carts = 1" else files_of(volumes_of(folder)))
    base = game.art.rom
    until(console, "stop 14")
    assert console.peek(0, 0x1000) == base[:0x1000]
    until(console, "stop 15")
    assert console.peek(0x20) + console.peek(0x1FFF) + console.peek(0x3CA0) == bytes([0x21, 0x43, 0x55])
    assert console.peek(0x3104, 4) == bytes([40, 0x42, 0x43, 0x44])
    figure = [0x20 + 64 * y + x for y in range(16) for x in range(8)]
    assert any(base[at] for at in figure[1:]) and not any(console.peek(at)[0] for at in figure[1:])
    assert console.peek(0, 0x20) == base[:0x20] and console.peek(0x3200, 68 * 16) == base[0x3200:][: 68 * 16]
    until(console, "the end")
    assert console.peek(0, 0x1000) == base[:0x1000]


def test_a_map_wears_its_areas_art_in_the_cart_that_fights(tmp_path):
    folder = write_world(tmp_path / "g", maps=2, letters=600, budget=f"{SMALL_CARTS}\ntokens = 7000")
    main = folder / "game.toml"
    main.write_text(
        main.read_text("utf-8").replace("[areas.land1]", '[areas.land1]\nart = "far.p8"'), "utf-8"
    )
    (folder / "far.p8").write_text(cart_with(x0fff=0x43))
    console = switch_on(files_of(volumes_of(folder)), fights="printh(@0xfff) or true")
    until(console, "the end", "o+right")
    assert console.log == ["fight foe 0", "0", "fight foe 1", "67"]


def test_missing_area_art_is_named(tmp_path):
    result = cartsmith("build", make_game(tmp_path, end='[areas.far]\nname = "Far"\nart = "far.p8"'))
    assert result.exit_code == 2 and "far.p8" in result.stderr

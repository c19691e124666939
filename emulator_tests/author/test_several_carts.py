"""The commands, on a game of several carts."""

import json
import shutil
import time
from dataclasses import replace

import pytest

from benchmarks._large_game import write_game
from cartsmith.author import output
from cartsmith.author.watch import Watcher
from cartsmith.cache import FOLDER_VARIABLE
from cartsmith.cart import read_art, read_cart, shrink, to_p8
from cartsmith.compiler import build
from cartsmith.project import load_game
from emulator_tests.games import cartsmith

NAMES = ["saga.p8", "saga_2.p8", "saga_3.p8"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = write_game(tmp_path_factory.mktemp("built") / "saga", stops=10, letters=60_000)
    return folder, json.loads(cartsmith("build", folder, "--json").stdout)


@pytest.fixture
def game(built, tmp_path):
    return shutil.copytree(built[0], tmp_path / "saga")


def carts(game):
    return {path.name: path.read_bytes() for path in sorted((game / "build").glob("*.p8*"))}


def edit(game, old, new):
    head, found, tail = (game / "game.toml").read_text("utf-8").rpartition(old)
    assert found
    (game / "game.toml").write_text(head + new + tail, "utf-8")


def draw_in(path):
    cart = read_cart(path)
    path.write_bytes(to_p8(replace(cart, rom=cart.rom[:0x0F00] + b"\x77\x17" + cart.rom[0x0F02:])))


def test_the_budget_lists_each_cart(built):
    folder, report = built
    assert [cart["file"] for cart in report["carts"]] == NAMES
    assert sorted(carts(folder)) == sorted([*NAMES, *(f"{name}.png" for name in NAMES)])
    for cart in report["carts"]:
        small = read_cart(folder / "build" / f"{cart['file']}.png")
        assert cart["tokens"] == shrink.count_tokens(read_cart(folder / "build" / cart["file"]).code)
        assert shrink.count_tokens(small.code) <= cart["tokens"] <= 8192 and cart["compressed_bytes"] <= 15616


def test_a_line_of_text_minifies_one_cart(game, monkeypatch, tmp_path):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "cache"))  # the shared one may know the edited cart
    assert cartsmith("build", game).exit_code == 0
    before, minified, minify_code = carts(game), [], shrink.minify_code
    monkeypatch.setattr(
        shrink, "minify_code", lambda cart, keep: minified.append(cart) or minify_code(cart, keep)
    )
    edit(game, "intro = ['", "intro = ['yes', '")
    assert cartsmith("build", game).exit_code == 0
    assert [cart.heading[1] for cart in minified] == ["-- cart 3: content"]
    assert carts(game)["saga_2.p8.png"] == before["saga_2.p8.png"]


def test_check_takes_the_written_carts_and_notices_a_spoilt_one(game):
    command = ("check", game, "--battles", 4, "--cart", game / "build" / "saga.p8.png", "--json")
    report = json.loads(cartsmith(*command).stdout)
    assert report["ok"] and report["battles"] == 4
    assert [(played["ended"], played["won"]) for played in report["playthroughs"]] == [(True, 10)]
    draw_in(game / "build" / "saga_2.p8")
    result = cartsmith("check", game, "--cart", game / "build" / "saga.p8")
    assert result.exit_code == 1 and "saga_2.p8 does not hold this game's content" in result.stderr


def test_balance_fights_the_enemies_of_a_late_chapter(game):
    edit(
        game,
        "max_hp = 29, accuracy = 20, force = 20, defence = 2",
        "max_hp = 9000, accuracy = 900, force = 900, defence = 900",
    )
    words = ("--encounter", "stop0", "--encounter", "stop9", "--battles", 2, "--jobs", 1, "--no-search")
    lines = cartsmith("balance", game, *words).stdout.splitlines()
    assert [line.split()[:2] for line in lines if line.startswith("  stop")] == [
        ["stop0", "100%"],
        ["stop9", "0%"],
    ]


def test_too_few_carts_leave_the_last_set_and_say_what_is_over(game):
    before = carts(game)
    edit(game, "carts = 8", "carts = 2")
    result = cartsmith("build", game)
    assert result.exit_code == 1 and carts(game) == before
    for words in "3 is 1 over the budget of 2", "bytes of content are left over", "set budget.carts = 3":
        assert words in result.stderr


def test_a_write_that_fails_leaves_the_last_set(game, monkeypatch):
    before, write = carts(game), output.write_atomically

    def full_disk(path, data):
        if path.name == "saga_3.p8":
            raise OSError(28, "No space left on device", str(path))
        write(path, data)

    monkeypatch.setattr(output, "write_atomically", full_disk)
    edit(game, "intro = ['", "intro = ['yes', '")
    assert cartsmith("build", game).exit_code != 0
    assert carts(game) == before


def test_a_smaller_build_removes_only_its_own_stale_carts(game):
    small = write_game(game.parent / "small", stops=1, letters=99)
    shutil.copy(small / "game.toml", game)
    (game / "build" / "saga_4.p8").write_text("someone else's")
    draw_in(game / "build" / "saga_3.p8")
    assert "saga_3.p8" in cartsmith("build", game).stderr and len(carts(game)) == 7
    assert cartsmith("build", game, "--force").exit_code == 0
    assert list(carts(game)) == ["saga.p8", "saga.p8.png", "saga_4.p8"]
    assert (game / "build" / "backups" / "1-saga_3.p8").exists()


def test_pull_takes_art_from_a_code_cart_and_never_from_a_content_cart(game):
    draw_in(game / "build" / "saga.p8")
    assert cartsmith("pull", game).exit_code == 0
    art = read_art(game / "art.p8").rom
    assert art[0x0F00:0x0F02] == b"\x77\x17"
    draw_in(game / "build" / "saga_2.p8")
    assert "holds packed content" in cartsmith("pull", game, "--force").stderr
    assert read_art(game / "art.p8").rom == art


def test_too_few_ids_are_refused(game):
    edit(game, "format = 1", 'format = 1\ncart_ids = ["a", "b"]')
    assert "takes 3 carts, and this lists 2" in cartsmith("build", game).stderr


def test_watch_moves_on_to_more_carts_when_one_turns_out_too_small(tmp_path, capsys):
    game = write_game(tmp_path / "saga", stops=1, letters=5000, budget="carts = 2")
    just_too_few = build(load_game(game)).minified.compressed - 1
    edit(game, "carts = 2", f"carts = 2\ncompressed = {just_too_few}")
    watcher, deadline = Watcher(game, preview=False), time.monotonic() + 120
    try:
        while not (game / "build" / "saga.p8.png").exists() and time.monotonic() < deadline:
            watcher.look()
            time.sleep(0.05)
    finally:
        watcher.close()
    assert "saga.p8 and 1 more again" in capsys.readouterr().out
    watched = carts(game)
    assert cartsmith("build", game).exit_code == 0
    assert carts(game) == watched and len(watched) == 4

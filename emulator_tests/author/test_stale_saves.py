"""PICO-8 holds one build while cartsmith writes others."""

import json
import random
import shutil
from contextlib import suppress
from dataclasses import replace

import pytest

from cartsmith.author import output, record
from cartsmith.author.builder import Builder
from cartsmith.author.pull import pull
from cartsmith.author.stamp import checksum, checksums
from cartsmith.cart import Cart, read_art, read_cart, to_p8, write_atomically
from cartsmith.cart.files import with_new_art
from cartsmith.errors import BadInput
from cartsmith.project import load_game
from emulator_tests.author.helpers import cartsmith
from emulator_tests.author.test_pull import MAP, SOUND, SPRITE, edit, poked


@pytest.fixture
def game(game):
    game.without_screens().set('art = "art.p8"\nspare_memory = [0x1000, 0x2000]')
    game.write("art.p8", to_p8(Cart()))
    return game


def art_of(game):
    return read_art(game.path / "art.p8")


@pytest.mark.parametrize("twin", ["other", "elsewhere/my gäme"])
def test_a_drawing_goes_only_to_the_game_that_built_the_cart(game, tmp_path, twin):
    shutil.copytree(game.path, other := tmp_path / twin)
    for folder in game.path, other:
        cartsmith("build", folder, "--out", out := tmp_path / "carts")
    edit(cart := out / f"{other.name}.p8", SPRITE)
    with suppress(BadInput):
        list(pull(load_game(game.path), out=out))
    assert "another game" in game.run("pull", "--cart", cart, status=2)
    assert art_of(game) == Cart()
    cartsmith("build", other, "--out", out, status=2)
    cartsmith("pull", other, "--out", out)
    assert read_art(other / "art.p8") == poked(Cart(), SPRITE)


@pytest.mark.parametrize(("which", "recorded"), [("cart", True), ("cart", False), ("png", True)])
def test_an_earlier_build_brings_back_neither_its_content_nor_its_sprites(game, which, recorded):
    game.build()
    held = (path := getattr(game, which)).read_bytes()
    game.change('name = "Rat"', 'name = "Large rat"')
    edit(game.path / "art.p8", SPRITE)
    game.build()
    path.write_bytes(held)
    edit(path, SOUND)
    if not recorded:
        game.write(f"build/{record.RECORD}", '{"versions": [{"name": null}]}')
    assert "took sounds from" in game.run("pull")
    assert art_of(game) == poked(poked(Cart(), SPRITE), SOUND)


def test_drawing_goes_on_after_a_pull_with_no_reload(game):
    held = game.build()
    for address in SPRITE, SPRITE + 1:
        game.cart.write_bytes(to_p8(held := poked(held, address)))
        game.run("pull")
        game.build()
    assert art_of(game) == poked(poked(Cart(), SPRITE), SPRITE + 1)


def test_a_drawing_that_cannot_be_told_from_content_is_kept_aside(game):
    game.build()
    edit(game.cart, 0x1010, 0xFE)
    (game.path / "build" / record.RECORD).unlink()
    assert "left out" in game.run("pull")
    assert art_of(game) == Cart()
    assert read_art(game.path / "build/backups" / f"1-{game.cart.name}").rom[0x1010] == 0xFE


def test_the_first_releases_record_is_understood(game):
    built = replace(game.build(), stamp=())
    game.png.unlink()
    entry = {"file": checksum(to_p8(built)), "cart": checksums(built), "art": checksums(Cart())}
    entry |= {"content_start": 0x1000, "content": built.rom[0x1000:0x2000].hex()}
    game.write(f"build/{record.RECORD}", json.dumps({game.cart.name: entry}))
    game.cart.write_bytes(to_p8(poked(built, SPRITE)))
    game.run("pull")
    assert art_of(game) == poked(Cart(), SPRITE)


@pytest.mark.parametrize("seed", range(3))
def test_no_order_of_events_loses_a_drawing_or_breaks_the_game(game, monkeypatch, seed):
    dice, art = random.Random(seed), game.path / "art.p8"
    fresh = iter(range(400))
    drawn, writes_left = set(), [-1]

    def interrupted(path, data):
        writes_left[0] -= 1
        if writes_left[0] == -1:
            raise KeyboardInterrupt
        write_atomically(path, data)

    for module in "output", "record", "art_files":
        monkeypatch.setattr(f"cartsmith.author.{module}.write_atomically", interrupted)

    def draw(cart):
        drawn.add(address := dice.choice([0, MAP, SOUND + 68]) + next(fresh))
        return poked(cart, address, 0x07)

    def marks(path):
        rom = read_art(path).rom
        return {address for address in drawn if rom[address] == 0x07}

    def build(**options):
        next(Builder(load_game(game.path), **options).readable_attempts())

    build()
    opened = [read_cart(game.cart)]
    for step in range(30):
        event = dice.choice(["text", "art", "build", "build", "reload", "save", "save", "pull", "pull"])
        writes_left[0] = dice.choice([-1, -1, -1, 0, 1, 2])
        in_art, in_cart = marks(art), marks(game.cart)
        with suppress(KeyboardInterrupt, BadInput):
            if event == "text":
                game.change('name = "Rat', 'name = "Rat' + "s" * (step % 7 == 0))
                game.change('title = "My', f'title = "My{step % 10}' if step % 5 == 0 else 'title = "My')
            elif event == "art":
                art.write_bytes(with_new_art(art, draw(read_art(art))))
            elif event == "reload":
                opened.append(read_cart(game.cart))
            elif event == "save":
                which = dice.randrange(len(opened))
                opened[which] = draw(opened[which])
                game.cart.write_bytes(to_p8(opened[which]))
            elif event == "build":
                build()
            else:
                list(pull(load_game(game.path)))
                assert in_cart <= marks(art)
        assert in_art <= marks(art), "older art came back"
        assert event == "save" or in_cart <= marks(art) | marks(game.cart), "a drawing was overwritten"
        assert not any(art_of(game).rom[0x1000:0x2000]), "content got into the art"
    writes_left[0] = -1
    build(force=True)
    assert output.loss(game.cart, record.read_record(game.cart.parent)) is None

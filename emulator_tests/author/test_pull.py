import os
import random
from dataclasses import replace

import pytest
from PIL import Image

from cartsmith.cart import Cart, minify, read_art, read_cart, to_p8
from cartsmith.cart.files import with_new_art

ART = Cart(
    "-- my notes",
    rom=random.Random(1).randbytes(0x4300),
    label=bytes(random.Random(2).choices(range(32), k=128 * 128)),
    meta={"notes": ("keep me",)},
)
SPRITE, MAP, SOUND = 0x41, 0x2001, 0x3200


def poked(cart, address, value=0x87):
    assert cart.rom[address] != value
    return replace(cart, rom=cart.rom[:address] + bytes([value]) + cart.rom[address + 1 :])


def edit(path, address, value=0x87):
    cart = poked(read_cart(path), address, value)
    path.write_bytes(with_new_art(path, cart) if path.suffix == ".png" else to_p8(cart))


@pytest.fixture
def game(game):
    return game.without_screens()


@pytest.fixture
def with_art(game):
    game.set('art = "art.p8"')
    game.write("art.p8", to_p8(ART))
    game.build()
    return game


def test_every_section_survives_a_build(with_art):
    assert read_art(with_art.cart) == replace(ART, code="")
    assert read_art(with_art.png) == replace(ART, code="", meta={})


@pytest.mark.parametrize("which", ["cart", "png"])
def test_an_edit_stops_the_build_until_it_is_pulled(with_art, which):
    edit(getattr(with_art, which), SPRITE)
    assert "cartsmith pull" in with_art.run("build", status=2)
    assert "took sprites" in with_art.run("pull")
    assert read_cart(with_art.path / "art.p8") == poked(ART, SPRITE)
    assert (with_art.path / "build/backups/1-art.p8").read_bytes() == to_p8(ART)
    assert "no art was edited" in with_art.run("pull")
    edit(with_art.path / "art.p8", SPRITE, 0x11)
    assert with_art.build().rom == poked(ART, SPRITE, 0x11).rom


def test_a_part_that_changed_only_in_the_games_art_is_kept(with_art):
    edit(with_art.cart, SPRITE)
    edit(with_art.png, SOUND)
    edit(with_art.path / "art.p8", MAP)
    with_art.run("pull")
    assert with_art.build().rom == poked(poked(poked(ART, SPRITE), SOUND), MAP).rom


def test_a_part_that_changed_in_two_places_needs_a_decision(with_art):
    edit(with_art.cart, SPRITE, 1)
    edit(with_art.png, SPRITE, 2)
    edit(with_art.path / "art.p8", SPRITE, 3)
    assert "--cart" in with_art.run("pull", "--force", status=2)
    assert "--force" in with_art.run("pull", "--cart", with_art.png, status=2)
    with_art.run("pull", "--cart", with_art.png, "--force")
    assert read_art(with_art.path / "art.p8").rom[SPRITE] == 2
    assert read_art(with_art.path / "build/backups/1-art.p8").rom[SPRITE] == 3
    with_art.run("build", status=2)


def test_edited_code_is_still_guarded_after_a_pull(with_art):
    edited = to_p8(replace(poked(read_cart(with_art.cart), SPRITE), code="mine=1"))
    with_art.cart.write_bytes(edited)
    assert "code of" in with_art.run("pull")
    assert "since it was built: code (" in with_art.run("build", status=2)
    assert with_art.build("--force").rom[SPRITE] == 0x87
    assert (with_art.path / "build/backups" / f"1-{with_art.cart.name}").read_bytes() == edited


def test_a_cart_saved_elsewhere_can_be_pulled(with_art, tmp_path):
    (copy := tmp_path / "copy.p8").write_bytes(to_p8(poked(read_cart(with_art.cart), MAP)))
    assert "took map from" in with_art.run("pull", "--cart", copy)
    assert with_art.build().rom == poked(ART, MAP).rom


def test_a_copy_of_an_earlier_build_brings_neither_its_content_nor_its_label(game, tmp_path):
    game.set("spare_memory = [0x1000, 0x2000]")
    (copy := tmp_path / "copy.p8").write_bytes(to_p8(poked(game.build(), SPRITE)))
    game.change("My Game", "A much longer name")
    game.change('name = "Rat"', 'name = "Large rat"')
    assert "took sprites from" in game.run("pull", "--cart", copy)
    assert read_art(game.path / "art.p8") == poked(Cart(), SPRITE)


def test_an_old_copy_replaces_newer_art_only_by_force(with_art, tmp_path):
    (copy := tmp_path / "copy.p8").write_bytes(to_p8(poked(ART, MAP)))
    os.utime(copy, (0, 0))
    assert "older than art.p8, and would replace its map" in with_art.run("pull", "--cart", copy, status=2)
    assert "took map" in with_art.run("pull", "--cart", copy, "--force")


def test_sprites_go_to_a_pixel_editor_and_back_and_the_rest_stays(with_art, tmp_path):
    with_art.run("export", sheet := tmp_path / "sprites.png")
    assert "no art was edited" in with_art.run("pull", "--cart", sheet)
    with Image.open(sheet) as picture:
        picture.putpixel((2, 1), 7)
        picture.putpixel((3, 1), 8)
        picture.save(sheet)
    assert "never overwrites" in with_art.run("export", sheet, status=2)
    assert "took sprites from" in with_art.run("pull", "--cart", sheet)
    assert read_cart(with_art.path / "art.p8") == poked(ART, SPRITE, 0x87)


def test_not_even_force_builds_over_the_games_own_art(game):
    game.set(f'art = "{game.cart.name}"')
    art = game.write(game.cart.name, to_p8(ART))
    assert "is the game's art" in game.run("build", "--out", game.path, "--force", status=2)
    assert art.read_bytes() == to_p8(ART)


def test_art_in_a_png_cart_stays_there_with_its_code(game):
    game.set('art = "art.p8.png"')
    art = game.write("art.p8.png", minify(ART).png)
    before = read_cart(art)
    game.build()
    edit(game.cart, SOUND)
    game.run("pull")
    assert read_cart(art) == poked(before, SOUND)


def test_a_sheet_takes_sprites_and_gives_way_to_a_cart_for_sounds(game):
    game.set("art = 'sheet.png' # mine")
    game.write("game.toml", "\ufeff" + game.read("game.toml").replace("\n", "\r\n"))
    game.write("art.p8", "not to be touched")
    Image.new("RGBA", (8, 8)).save(game.path / "sheet.png")
    game.build()
    edit(game.cart, 0x105, 0x80)
    game.run("pull")
    with Image.open(game.path / "sheet.png") as sheet:
        assert (sheet.getpixel((10, 4)), sheet.getpixel((11, 4))) == ((0, 0, 0, 0), (255, 0, 77, 255))

    toml = game.read("game.toml")
    edit(game.cart, SOUND)
    game.run("pull")
    assert game.read("game.toml") == toml.replace("'sheet.png'", '["sheet.png", "art2.p8"]')
    assert game.read("art.p8") == "not to be touched"
    assert game.build().rom == poked(poked(Cart(), 0x105, 0x80), SOUND).rom


def test_what_the_build_added_is_not_pulled(game):
    game.set("spare_memory = [0x1000, 0x2000]")
    assert game.build().label
    edit(game.cart, SPRITE)
    game.run("pull")
    assert read_art(game.path / "art.p8") == poked(Cart(), SPRITE)
    assert game.build().rom[SPRITE] == 0x87


def test_a_drawing_in_spare_memory_is_kept(game):
    game.set("spare_memory = [0x1000, 0x2000]")
    game.build()
    edit(game.cart, 0x1010, 0xFE)
    assert "0x1010 to 0x1010; narrow spare_memory" in game.run("pull")
    assert read_art(game.path / "art.p8") == poked(Cart(), 0x1010, 0xFE)


def test_there_must_be_a_built_cart(game):
    assert "build first" in game.run("pull", status=2)

"""Pictures as pixel editors save them, and art from several files."""

import pytest
from PIL import Image

from cartsmith.cart import PALETTE, Cart, read_art, read_cart, to_p8
from cartsmith.cart.shrink import compress
from cartsmith.compiler import Draft, build
from cartsmith.errors import BadInput
from cartsmith.harness import Console
from cartsmith.project import load_game
from emulator_tests.author.test_pull import MAP, SOUND, edit, poked

ORANGE, BLUE = 25, 28  # 137 and 140


def picture(colours, size=(128, 128), scale=1, nudge=0):
    """Those colours along the top, and the rest transparent."""
    image = Image.new("RGBA", size, (90, 90, 90, 0))
    for x, colour in enumerate(colours):
        image.putpixel((x, 0), (*(abs(level - nudge) for level in PALETTE[colour]), 255))
    return image.resize((size[0] * scale, size[1] * scale), Image.Resampling.NEAREST)


def with_sheet(game, image):
    image.save(game.path / "sheet.png")
    game.set('art = "sheet.png"')
    return load_game(game.path)


@pytest.mark.parametrize(
    "image",
    [
        picture(range(16), nudge=5),
        picture(range(16), scale=3),
        picture(range(16), (128, 32), scale=8),
        picture(range(16)).quantize(),
    ],
    ids=["off the palette", "enlarged", "short and enlarged", "indexed"],
)
def test_a_sheet_gives_the_colours_that_were_meant(game, image):
    assert with_sheet(game, image).art.pixels == bytes(range(16)).ljust(128 * 128, b"\0")


@pytest.mark.parametrize(
    ("image", "message"),
    [
        (picture([7, 8]).resize((256, 256), Image.Resampling.BILINEAR), "256x256 .*no smoothing"),
        (Image.new("1", (2049, 2049)), "the most is 2048x2048"),
        (picture([0, 8], scale=2, nudge=20), "pixel 2,0: #eb1439 .*nearest is colour 8"),
        (picture([*range(16), ORANGE]), "17 colours in all"),
    ],
)
def test_a_sheet_that_is_refused(game, image, message):
    with pytest.raises(BadInput, match=message):
        with_sheet(game, image)


def test_extra_colours_show_whatever_the_cart_does_with_pal(game):
    plain = Draft(load_game(game.path)).cart.code
    game.set('lua = ["own.lua"]')
    game.write("own.lua", "function _draw() cls() pal(7,8) pal() pal(1) spr(0,0,0) end")
    (game.path / "a.p8.png").write_bytes(build(with_sheet(game, picture([9, ORANGE, BLUE, 7]))).minified.png)
    console = Console(game.path / "a.p8.png")
    console.step(3)
    shown = console.image().convert("RGB")
    assert [shown.getpixel((x, 0)) for x in range(4)] == [PALETTE[colour] for colour in (9, ORANGE, BLUE, 7)]
    assert "plain_pal" not in plain


def test_sprites_come_from_a_png_and_the_rest_from_carts_and_go_back_there(game):
    game.without_screens().set('art = ["sheet.png", "art.p8", "sound.p8"]')
    picture([ORANGE, 7], (8, 8), scale=32).save(game.path / "sheet.png")
    game.write("art.p8", to_p8(drawn := poked(poked(poked(Cart(), 0), MAP), SOUND, 1)))
    game.write("sound.p8", to_p8(poked(Cart(), SOUND, 2)))
    built = game.build()
    assert (built.pixels[:9], built.rom[MAP], built.rom[SOUND]) == (bytes([9] * 9), 0x87, 2)
    for address, value in (8, 0x97), (MAP, 5), (SOUND, 3):
        edit(game.cart, address, value)
    game.run("pull")
    assert read_art(game.path / "art.p8") == poked(drawn, MAP, 5)
    assert read_art(game.path / "sound.p8") == poked(Cart(), SOUND, 3)
    with Image.open(game.path / "sheet.png") as sheet:
        assert (sheet.size, sheet.getpixel((35, 1))) == ((256, 256), (*PALETTE[ORANGE], 255))


def test_a_figure_is_given_a_free_place_and_edits_go_back_to_its_file(game):
    game.without_screens().set('art = "art.p8"\nspare_memory = [0x800, 0x1000]')
    game.write("art.p8", art := to_p8(poked(Cart(), 0)))
    game.change("sprite = 34", 'sprite = "b.png"')
    picture([8, 12], (10, 12), scale=4).save(game.path / "b.png")
    built = game.build()
    row, column = divmod(load_game(game.path).rules.content.enemies["rat"].sprite, 16)
    assert row * 512 + 1024 <= 0x800 or row * 512 >= 0x1000
    top_left = (row * 8 + 4) * 128 + column * 8 + 3  # it stands at the bottom, in the middle
    assert built.pixels[top_left : top_left + 3] == bytes([8, 12, 0])
    edit(game.cart, (top_left + 1) // 2, 0x77)
    game.run("pull")
    assert (game.path / "art.p8").read_bytes() == art
    assert game.build().pixels[top_left : top_left + 4] == bytes([8, 7, 7, 0])

    game.write("art.p8", to_p8(Cart().with_pixels(b"\1" * 128 * 128)))
    assert "enemies.rat.sprite: the sprite sheet has no room for b.png" in game.run("build", status=2)


def test_an_area_shares_the_palette_and_keeps_its_sprites_from_figures(game):
    game.change("sprite = 34", 'sprite = "b.png"')
    game.change("[areas.cellar]", '[areas.cellar]\nart = "cellar.png"')
    with pytest.raises(BadInput) as refusal:
        load_game(game.path)
    assert refusal.value.problems[0].file == str(game.path / "b.png")
    picture([ORANGE], (16, 16)).save(game.path / "b.png")
    cellar = picture([9, BLUE, ORANGE])
    cellar.paste(PALETTE[7], (0, 8, 128, 80))
    cellar.save(game.path / "cellar.png")
    loaded = load_game(game.path)
    shown = [loaded.art_sources.palette[slot] for slot in loaded.area_art["cellar"].cart.pixels[:3]]
    assert shown == [9, BLUE, ORANGE]
    assert loaded.rules.content.enemies["rat"].sprite == 160


def test_a_rom_is_read_as_a_cart_and_as_art(game):
    cart = poked(Cart("x=1 -- " + "ha" * 40), SOUND)
    rom = game.write("art.p8.rom", (cart.rom + compress(cart.code)).ljust(0x8000, b"\0"))
    game.without_screens().set('art = "art.p8.rom"')
    assert game.build().rom == cart.rom
    edit(game.cart, MAP)
    game.run("pull")
    assert read_cart(rom) == poked(cart, MAP)


def test_someones_cart_may_hold_a_header_twice_and_any_character(game):
    game.write("more.lua", "pico-8 cartridge\nversion 42\n__lua__\n⚡=#'a⚡'\n__gfx__\n00\n")
    cart = game.write("a.p8", "pico-8 cartridge\nversion 42\n__lua__\n#include more.lua\nx=⚡\u00a0+1")
    assert Console(cart).get("x") == 5

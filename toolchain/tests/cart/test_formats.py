import random
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from cartsmith.cart import (
    BLANK_ROM,
    PALETTE,
    Cart,
    minify,
    read_art,
    read_cart,
    read_lua,
    to_p8,
    write_atomically,
)
from cartsmith.cart.png import to_png
from cartsmith.cart.shrinko_modules import load
from cartsmith.errors import BadInput

HEAD = "pico-8 cartridge // http://www.pico-8.com\nversion 42\n"
FULL = Cart(
    code='-- a \x87\n-- by b\nprint"\x8b\x97"',
    rom=random.Random(1).randbytes(0x4300),
    label=bytes(random.Random(2).choices(range(32), k=128 * 128)),
    meta={"notes": ("é, as typed", "", "last"), "empty": ()},
)


@pytest.fixture
def save(tmp_path):
    def save(content, name="my cärt.p8"):
        if isinstance(content, Image.Image):
            content.save(tmp_path / name)
        else:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def test_a_p8_keeps_everything_and_shrinko_reads_the_same(save):
    path = save(to_p8(FULL))
    theirs = load("pico_cart").read_cart(str(path))
    assert read_cart(path) == FULL
    assert (theirs.code, bytes(theirs.rom), theirs.version_id) == (FULL.code, FULL.rom, 36)
    assert bytes(theirs.label[x, y] for y in range(128) for x in range(128)) == FULL.label


def test_a_png_keeps_all_but_meta_and_shrinko_reads_the_same(save):
    small = minify(FULL)
    path = save(small.png, "a.p8.png")
    theirs = load("pico_cart").read_cart(str(path))
    assert read_cart(path) == replace(small.cart, meta={})
    assert (theirs.code, bytes(theirs.rom), theirs.version_id) == (small.cart.code, FULL.rom, 36)
    assert bytes(theirs.label[x, y] for y in range(128) for x in range(128)) == FULL.label


def test_title_and_author_are_printed_where_shrinko_prints_them():
    cart = Cart(code="-- the title \x87\n-- by someone with a name too long to fit on the cart\na=1")
    theirs = load("pico_cart").write_cart_to_image(load("pico_cart").Cart(cart.code))

    def plate(png):
        return (
            Image.open(BytesIO(png))
            .convert("RGB")
            .crop((16, 164, 144, 182))
            .point(lambda v: v >> 7)
            .tobytes()
        )

    assert plate(minify(cart).png) == plate(theirs) != plate(minify(Cart("a=1")).png)


def test_all_sprite_rows_are_written():
    assert ("__gfx__\n" + ("0" * 128 + "\n") * 128).encode() in to_p8(Cart())


@pytest.mark.parametrize(
    "change", [lambda p8: b"\xef\xbb\xbf" + p8, lambda p8: p8.replace(b"\n", b"\r\n"), bytes.strip]
)
def test_files_as_editors_save_them(save, change):
    assert read_cart(save(change(to_p8(FULL)))) == FULL


def test_what_is_left_out_is_as_in_a_new_cart(save):
    assert read_cart(save(HEAD)) == Cart()
    assert bytes(load("pico_defs").mem_create_rom()) == BLANK_ROM
    assert read_art(save(HEAD + "__gfx__\n\n1F3\n")).rom == b"\xf1\x03" + BLANK_ROM[2:]


@pytest.mark.parametrize("glyph", [b"\x97", b"\xc2\x97"])
def test_glyphs_as_early_pico8_saved_them(save, glyph):
    assert read_cart(save(HEAD.encode() + b"__lua__\nbtn(" + glyph + b")\n")).code == "btn(\x97)"


@pytest.mark.parametrize(
    ("packed", "code"),
    [
        (b"a=1", "a=1"),
        # 'a', 'b', a literal '?', then three characters from three back.
        (b":c:\0\0\6\0\0\x0d\x0e\0?\x3c\x13", "ab?ab?"),
        (b"a=1\nif(_update60)_update=function()_update60()_update_buttons()_update60()end", "a=1\n"),
    ],
)
def test_code_as_early_pico8_stored_it(save, packed, code):
    assert read_cart(save(to_png(Cart(), packed), "old.p8.png")).code == code


def test_includes_are_expanded_and_lines_traced_to_their_files(save):
    library = save("\ufeffb=2\r\nc='♥'\r\n", "my lïb.lua")
    tabs = save(HEAD + "__lua__\nno=0\n-->8\nd=4\n", "tabs.p8")
    path = save(
        HEAD + "__lua__\na=1\n #include my lïb.lua\n--[[\n#include no.lua\n]]\n#include tabs.p8:1\ne=5\n"
    )
    cart = read_cart(path)
    assert cart.code == "a=1\nb=2\nc='\x87'\n--[[\n#include no.lua\n]]\nd=4\ne=5"
    assert [cart.locate(line) for line in (1, 3, 4, 7, 8)] == [
        (str(path), 4),
        (str(library), 2),
        (str(path), 6),
        (str(tabs), 6),
        (str(path), 10),
    ]


def test_a_cart_that_includes_itself_is_included_once(save):
    assert read_cart(save(HEAD + "__lua__\n#include a.p8\n", "a.p8")).code == "#include a.p8\n"


def test_art_ignores_the_code(save):
    assert read_art(save(HEAD + "__lua__\n#include gone.lua\n龍\n")) == Cart()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "not a PICO-8 cart"),
        ("a=1", "not a PICO-8 cart"),
        (HEAD.encode("utf-16"), "not UTF-8"),
        (HEAD + "__gfx__\n00\n<<<<<<< HEAD", "line 5: '<' does not belong in __gfx__"),
        (HEAD + "__map__\n" + "1" * 258, "line 4: a row of __map__ has 256 digits"),
        (HEAD + "__gff__\n1\n1\n1", "line 6: __gff__ has more than 2 rows"),
        (HEAD + "__lua__\n#include gone.lua", "line 4: can't find 'gone.lua'"),
        (HEAD + " " * 2**20, "limit of 1,048,576 bytes"),
        (b"\x89PNG\r\n\x1a\n broken", "damaged"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_cart_is_refused_with_its_cause(save, content, words):
    with pytest.raises(BadInput, match=rf"my cärt\.p8.*{words}"):
        read_cart(save(content))


def test_a_damaged_png_is_refused(save):
    png = minify(FULL).png
    retouched = Image.open(BytesIO(png))
    retouched.putpixel((0, 0), (1, 2, 3, 255))
    for damaged in png[:5000], retouched, retouched.convert("RGB"), to_png(FULL, b"\0pxa\0\x09\0\x09\0\0"):
        with pytest.raises(BadInput, match="damaged"):
            read_cart(save(damaged, "a.p8.png"))


def test_lua_in_another_encoding_is_refused(save):
    with pytest.raises(BadInput, match="line 2: not UTF-8"):
        read_lua(save("a=1\n-- é".encode("cp1252"), "a.lua"))


def test_code_that_would_end_its_section_is_refused():
    with pytest.raises(BadInput, match="line 2: '__gfx__' would end"):
        to_p8(Cart("a=[[\n__gfx__\n]]"))


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_a_small_sheet_fills_the_top_left(save, mode):
    sheet = Image.new("RGBA", (8, 8), (9, 9, 9, 0))
    sheet.putpixel((3, 1), (0xFF, 0x00, 0x4D, 255))
    rom = read_art(save(sheet.quantize() if mode == "P" else sheet, "sheet.png")).rom
    assert rom == bytes(65) + b"\x80" + BLANK_ROM[66:]


@pytest.mark.parametrize(
    ("colour", "words"),
    [
        ((255, 0, 60, 255), "#ff003c is not one .* colour 8, #ff004d"),
        ((*PALETTE[8], 99), "partly transparent"),
    ],
)
def test_a_stray_colour_is_refused_with_its_pixel(save, colour, words):
    sheet = Image.new("RGBA", (128, 128), "black")
    sheet.putpixel((17, 40), colour)
    with pytest.raises(BadInput, match=f"pixel 17,40: .*{words}"):
        read_art(save(sheet, "sheet.png"))


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "new folder" / "a.p8"
    write_atomically(path, b"old")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(BadInput, match="No space left"):
        write_atomically(path, b"new")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]

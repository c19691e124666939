from dataclasses import replace

import pytest

from cartsmith.author.output import Output, write_carts
from cartsmith.author.record import RECORD
from cartsmith.cart import BLANK_ROM, Cart, minify, read_cart, to_p8
from cartsmith.errors import BadInput

FIRST = Cart("a=1", meta={"notes": ("hi",)})
SECOND = replace(FIRST, code="a=2")


def poked(address):
    return {"rom": BLANK_ROM[:address] + b"\7" + BLANK_ROM[address + 1 :]}


def build(folder, cart, **options):
    small = minify(cart)
    art = replace(cart, code="")
    carts = {"a.p8": Output(cart, art), "a.p8.png": Output(small.cart, art, small.png)}
    return write_carts(folder, carts, game="a", home=folder, **options)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("part", "edit"),
    [
        ("sprites", poked(0x1FFF)),
        ("map", poked(0x2000)),
        ("flags", poked(0x30FF)),
        ("music", poked(0x3100)),
        ("sounds", poked(0x42FF)),
        ("label", {"label": b"\1" * 128 * 128}),
        ("meta", {"meta": {}}),
        ("code", {"code": "a=1 -- mine"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_edit_to_any_part_stops_both_carts_from_being_written(tmp_path, part, edit):
    build(tmp_path, FIRST)
    (tmp_path / "a.p8").write_bytes(to_p8(replace(FIRST, **edit)))
    before = contents(tmp_path)
    with pytest.raises(BadInput, match=rf"a\.p8: was edited since it was built: {part} .*--force"):
        build(tmp_path, SECOND)
    assert contents(tmp_path) == before


def test_the_png_is_guarded_too(tmp_path):
    build(tmp_path, FIRST)
    (tmp_path / "a.p8.png").write_bytes(minify(replace(FIRST, **poked(0))).png)
    with pytest.raises(BadInput, match=r"a\.p8\.png: was edited since it was built: sprites \("):
        build(tmp_path, SECOND)


def test_saving_again_without_a_change_is_no_edit(tmp_path):
    build(tmp_path, FIRST)
    (tmp_path / "a.p8").write_bytes(
        b"pico-8 cartridge\r\nversion 42\r\n__lua__\r\na=1\r\n\r\n__meta:notes__\r\nhi\r\n"
    )
    assert build(tmp_path, SECOND) == []
    assert read_cart(tmp_path / "a.p8") == SECOND


@pytest.mark.parametrize("record", [b"", b"[]", b'{"a.p8": 1}', b'{"versions": [{"name": 1}]}'])
def test_without_a_record_only_a_stamped_or_equal_cart_is_overwritten(tmp_path, record):
    build(tmp_path, FIRST)
    (tmp_path / RECORD).write_bytes(record)
    assert build(tmp_path, SECOND) == []
    (tmp_path / RECORD).write_bytes(record)
    (tmp_path / "a.p8.png").write_bytes(minify(SECOND).png)
    with pytest.raises(BadInput, match=r"^[^\n]*a\.p8\.png: .*no record[^\n]*$"):
        build(tmp_path, FIRST)
    assert build(tmp_path, SECOND) == []


def test_a_copy_of_the_game_does_not_take_the_others_cart_for_a_leftover(tmp_path):
    (tmp_path / "copy").mkdir()
    write_carts(tmp_path, {"a_2.p8": Output(FIRST, FIRST)}, game="a", home=tmp_path / "copy")
    build(tmp_path, FIRST, stale=["a_2.p8"])
    assert read_cart(tmp_path / "a_2.p8") == FIRST
    (tmp_path / "copy").rmdir()  # so it was this game, before it moved
    build(tmp_path, FIRST, stale=["a_2.p8"])
    assert not (tmp_path / "a_2.p8").exists()


def test_force_keeps_every_version_that_it_overwrites(tmp_path):
    backups = []
    for edit in b"not even a cart", to_p8(Cart("mine=1")):
        (tmp_path / "a.p8").write_bytes(edit)
        with pytest.raises(BadInput):
            build(tmp_path, FIRST)
        backups += build(tmp_path, FIRST, force=True)
    assert [backup.read_bytes() for backup in backups] == [b"not even a cart", to_p8(Cart("mine=1"))]
    assert read_cart(tmp_path / "a.p8") == FIRST

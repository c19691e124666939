"""load, and reload and cstore with a file; the saves that outlast a cart."""

import pytest

from cartsmith.cart import minify
from cartsmith.harness import CartError, Console, run_on_core
from emulator_tests.harness.helpers import CORE, cart_of, needs_core, start, write_cart

CAVE = 'cartdata"g" printh(stat(6).." "..peek(0x4300).." "..peek(0x8000).." "..dget(0)) function _draw() end'


def town(name):
    return f"""cartdata"g" dset(0,5) poke(0x4300,17) poke(0x8000,99) in_town=true
function _update() load("{name}",nil,"north") end function _draw() end"""


@pytest.mark.parametrize("name", ["cave", "cave.p8", "#cave", "./cave", "deep/cave"])
def test_load_starts_a_cart_with_the_parameter_memory_and_save(tmp_path, name):
    (tmp_path / "deep").mkdir()
    write_cart(tmp_path / "cave.p8", CAVE), write_cart(tmp_path / "deep/cave.p8", CAVE)
    console = Console(write_cart(tmp_path / "town.p8", town(name)))
    console.step(2)
    assert console.log == ["north 17 99 5"]
    assert console.cart_name.endswith("cave.p8") and console.get("in_town") is None


@pytest.mark.parametrize(("name", "found"), [("cave.p8.png", True), ("#cave", True), ("cave", False)])
def test_a_png_cart_needs_its_extension_or_an_id(tmp_path, name, found):
    (tmp_path / "cave.p8.png").write_bytes(minify(cart_of(CAVE)).png)
    console = Console(write_cart(tmp_path / "town.p8", town(name)))
    console.step(2)
    assert console.log == ["north 17 99 5"] * found


def test_load_returns_only_when_the_cart_is_missing():
    console = start('printh(load"gone") load"b" printh"returned"', carts={"b": cart_of('printh"b"')})
    console.step(2)
    assert console.log == ["false", "b"]


def test_a_breadcrumb_leads_back_from_the_menu_or_extcmd():
    first = cart_of('function _update() if(btnp(4)) load("b","to town") end')
    second = cart_of('label=stat(100) function _update() if(btnp(5)) extcmd"breadcrumb" end')
    console = Console(first, carts={"a.p8": first, "b.p8": second})
    console.press("o")
    assert (console.cart_name, console.get("label"), console.menu) == ("b.p8", "to town", ["to town"])
    console.choose("to town")
    console.step()
    assert (console.cart_name, console.menu) == ("a.p8", [])
    console.press("o x")
    assert console.cart is first


def test_on_start_loads_a_probe_into_each_cart():
    console = start('n=1 function _init() load"b" end', carts={"b": cart_of("n=2 function _init() n=3 end")})
    seen = []
    console.on_start(lambda: seen.append(console.load("return n")))
    console.step(3)
    assert seen == [1, 2]


def test_an_error_names_the_cart_that_was_loaded(tmp_path):
    write_cart(tmp_path / "b.p8", "\nx=nil+1")
    with pytest.raises(CartError, match=r"b\.p8:5"):
        Console(write_cart(tmp_path / "a.p8", 'load"b"')).step()


def test_cstore_to_a_file_is_seen_by_reload_and_load_but_not_written(tmp_path):
    other = write_cart(tmp_path / "b.p8", "printh(peek(1))")
    before = other.read_bytes()
    code = """poke(0x4300,7) cstore(1,0x4300,1,"b") cstore(2,0x4300,1,"new.p8")
reload(0x4301,2,1,"new") reload(0x4300,0,1,"gone") printh(peek(0x4300)+peek(0x4301)) load"b" """
    console = Console(write_cart(tmp_path / "a.p8", code))
    console.step()
    assert console.log == ["14", "7"]
    assert other.read_bytes() == before and not (tmp_path / "new.p8").exists()


@pytest.mark.parametrize("call", ["load(name)", "reload(0,0,1,name)", "cstore(0,0,1,name)"])
def test_a_cart_reaches_nothing_outside_its_folder(tmp_path, call):
    outside = write_cart(tmp_path / "outside.p8", "")
    (tmp_path / "game").mkdir()
    (tmp_path / "game/link.p8").symlink_to(outside)
    for name in ("../outside.p8", "#../outside", "a/../../outside", outside.as_posix(), "link"):
        with pytest.raises(CartError, match="outside the cart's folder"):
            Console(write_cart(tmp_path / "game/a.p8", f'name="{name}" {call}'))


def test_each_of_four_ids_keeps_its_numbers_and_a_fifth_is_refused():
    console = start('for n=1,4 do cartdata("s"..n) dset(0,dget(0)+n) end', cartdata={"s2": [10]})
    assert {name: saved[0] for name, saved in console.saves.items()} == {"s1": 1, "s2": 12, "s3": 3, "s4": 4}
    assert console.cartdata[0] == 1
    with pytest.raises(CartError, match="4 ids"):
        console.call("cartdata", "s5")


@needs_core
def test_the_core_finds_carts_in_the_folder_and_in_memory(tmp_path):
    write_cart(tmp_path / "cave.p8", CAVE)
    from_folder = run_on_core(CORE, write_cart(tmp_path / "town.p8", town("cave")), frames=5)
    from_memory = run_on_core(CORE, cart_of(town("cave")), carts={"cave": cart_of(CAVE)}, frames=5)
    assert from_folder.log == from_memory.log == ["north 17 99 5"]

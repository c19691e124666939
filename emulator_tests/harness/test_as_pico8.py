"""Local built-ins, the order of pairs, remapped memory, and the manual's smaller promises."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cartsmith.cart.shrinko_modules import load
from cartsmith.harness import CartError, Console
from cartsmith.harness.source import LOCAL_BUILTINS
from emulator_tests.harness.helpers import start, value_of, write_cart


def test_the_local_builtins_are_shrinkos():
    assert set(LOCAL_BUILTINS.split(",")) == load("pico_process").builtins_copied_to_locals


def test_a_local_builtin_works_under_any_env_and_hides_a_field():
    console = start("function f(_ENV) return flr(x),spr==5,rnd end")
    assert console.call("f", {"x": 1.5, "spr": 5, "rnd": 6}) == (1, False, 6)
    assert console.load("local _ENV={min=9} return min(1,2)") == 1


def test_a_local_builtin_can_be_replaced_from_either_side():
    console = start("time=3 function f() return flr(0),ceil(0),time end")
    console.load("function flr() return 1 end")
    console.stub("ceil", 2)
    assert (console.call("f"), console.get("time"), console.load("return time")) == ((1, 2, 3), 3, 3)


@pytest.mark.parametrize(
    "code", ['?"a"\nx=1', "if(true) x=1", "x=1 return", "x=1 --", "x=1 goto e local y ::e::"]
)
def test_nothing_shows_of_what_is_added_around_the_code(code):
    assert start(code).get("x") == 1


KEYS = 'for i=1,30 do t["k"..i]=i t[i+.5]=i t[{n=i}]=i end t[true]=0'


@pytest.mark.parametrize("walk", ["pairs(t)", "next,t"])
def test_the_order_of_keys_follows_the_seed_alone(walk):
    code = f't={{91,92,93}} {KEYS} order="" for _,n in {walk} do order..=n.." " end'
    orders = [start(code, seed=seed).get("order") for seed in (1, 1, 1, 2)]
    assert orders[0] == orders[1] == orders[2] != orders[3]
    assert all(order.startswith("91 92 93 ") and len(order.split()) == 94 for order in orders)


@pytest.mark.parametrize(
    "keys",
    [
        "for i=1,12 do made[i]={x=0} end",
        "for i=1,12 do made[i]=function() return i end end",
        "for i=1,12 do made[i]=cocreate(flip) end",
        "for i=1,12 do made[i]=tostring({})..tostr({},1) end",
        "for i=1,12 do made[i]=i*100 end",
    ],
    ids=["alike tables", "closures", "coroutines", "addresses", "sparse numbers"],
)
def test_so_does_that_of_keys_that_are_hard_to_tell_apart(keys):
    code = f"""local made,set={{}},{{}} {keys} for key in all(made) do set[key]=true end
     order={{}} for key in pairs(set) do for i=1,12 do if(made[i]==key) add(order,i)\nend end"""
    first, *again, other = (start(code, seed=seed).get("order") for seed in (1, 1, 1, 1, 2))
    assert again == [first] * 3 and first != other
    assert sorted(first) == [*range(1, 13)]


def test_a_list_with_holes_is_walked_in_order_and_a_weak_table_lets_go():
    assert value_of("s='' for k in pairs{1,nil,3,4,nil,6} do s..=k end return s") == "1346"
    weak = "w=setmetatable({},{__mode='k'}) w[{}]=1 w[{1}]=2 (function() for k in pairs(w) do end end)()"
    assert value_of(f"{weak.replace('=2 ', '=2;')} stat(0) return next(w)") is None


WALKER = start("""function walk(t,gone,by_next)
 local seen={} setmetatable(t,{__index=function() return 0 end})
 local step=by_next and next or pairs(t)
 for k in step,t do add(seen,k) t[k]=nil for g in all(gone) do t[g]=nil end next(t) end
 return seen end""")


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(st.lists(st.integers(-3, 90) | st.text("abc", max_size=4), unique=True, max_size=90), st.data())
def test_a_walk_meets_each_key_once_while_keys_are_removed(keys, data):
    gone = data.draw(st.lists(st.sampled_from(keys))) if keys else []
    seen = WALKER.call("walk", dict.fromkeys(keys, False), gone, False)
    assert seen == WALKER.call("walk", dict.fromkeys(keys, False), gone, True)
    assert sorted(seen[1:], key=repr) == sorted(set(keys) - {*gone, *seen[:1]}, key=repr)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("poke(0x6000,7) poke(0x5f54,0x60) return peek(0)", 7),
        ("poke(0x5f55,0) poke2(0x6000,0x1234) poke(0x5f55,0x60) return peek(0,2)", (0x34, 0x12)),
        (
            "poke(0x5f54,0x80) poke4(0x1ffe,-2.5) return peek2(0x9ffe),peek2(0x2000),peek4(0x1ffe)",
            (-32768, -3, -2.5),
        ),
        ("poke(0x5f55,0xa0) memset(0x6000,3,2) memcpy(0x4300,0x6001,2) return peek(0x4300,2)", (3, 0)),
        ("poke(0x5f55,0xa0) cls(1) return peek(0x6000),peek(0xa000)", (17, 17)),
        (
            "poke(0x6002,3,1) poke(0x5f54,0x60) return @2,-@2^1*2,%(1+1)%5,$0>>8,'@'..@@2",
            (3, -6, 4, 259 / 256, "@1"),
        ),
        ("palt(0x0120) return palt(6),palt(),palt()", (0x120, 6, -32768)),
        ("return cstore(0,0,5),reload(0,0x42ff,9)", (5, 1)),
        ("return sub('abc',2,{}),sub('abc',2,nil),sub('abc',1,'2')", ("b", "bc", "ab")),
    ],
)
def test_what_the_manual_says(code, expected):
    assert value_of(code) == expected


def test_no_value_prints_nothing_but_nil_does():
    console = start("printh() printh(nil) print() print(nil)")
    assert console.log == [text.text for text in console.text] == ["[nil]"]


@pytest.mark.parametrize(
    ("mask", "playing"), [(0b1110, [5, 1, 2, 3]), (0b1011, [0, 1, 5, 3]), (15, [0, 1, 2, 3])]
)
def test_an_effect_keeps_off_the_musics_channels(mask, playing):
    console = start(f"poke(0x3100,0,1,2,3) music(0,0,{mask}) sfx(4) sfx(5)")
    assert [console.call("stat", 46 + channel) for channel in range(4)] == playing
    console.call("sfx", 6, 1)
    assert console.call("stat", 47) == 6


def test_a_menu_item_ignores_the_buttons_of_its_mask_and_may_stay_open():
    console = start('n=0 menuitem(1|0x300,"a",function() n+=1 return n==1 end)')
    assert [console.choose("a", button) for button in ("left", "o", "o")] == [True, True, False]
    assert console.get("n") == 2


def test_ls_lists_carts_and_folders(tmp_path):
    (tmp_path / "game/levels").mkdir(parents=True)
    write_cart(tmp_path / "game/notes.txt", ""), write_cart(tmp_path / "secret.p8", "")
    console = Console(write_cart(tmp_path / "game/a.p8", ""))
    assert (console.call("ls"), console.call("ls", "..")) == (["a.p8", "levels/"], [])


DEVKIT = """typed="" function _update() poke(0x5f2d,mode)
 while(stat(30)) typed..=stat(31)
 seen={stat(32),stat(33),stat(34),stat(36),stat(38),stat(28,26),btn(4)} end"""


def test_the_mouse_and_keyboard_reach_a_cart_that_asks_for_them():
    console = start(DEVKIT)
    console.mouse(10, 20, "left+middle")
    console.keys("w")
    console.step()
    assert console.get("seen") == [0, 0, 0, 0, 0, False, False]
    console.set("mode", 7)
    console.step()
    console.mouse(13, 20, "left+middle", wheel=-1)
    console.step()
    assert console.get("seen") == [13, 20, 5, -1, 3, True, True]
    console.type("a♥")
    console.press("type=b%20c keys= click=1/2")
    assert (console.get("typed"), console.get("seen")) == ("a\x87b c", [1, 2, 0, 0, 0, False, False])


def test_a_syntax_error_is_at_its_own_line():
    with pytest.raises(CartError, match="cart:2: 'end' expected"):
        start("x=1\nif x then")


def test_pairs_meets_more_keys_than_a_number_can_count():
    code = "t,n={},0 for i=1,182 do for j=1,182 do t[i+j/256]=1 end end for k in pairs(t) do n+=0x.0001 end"
    assert start(code).get("n") * 65536 == 182 * 182

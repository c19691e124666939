"""PICO-8's Lua, where lupaz8 needed mending, and values on their way in and out."""

import math
from enum import IntEnum, StrEnum
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cartsmith.harness import CartError
from emulator_tests.harness.helpers import start, value_of

ECHO = "function echo(...) return ... end"
RAW = st.integers(-(2**31), 2**31 - 1)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("return 32767+1, 300*300, 20*0.35\\1", (-32768, 24464, 6)),
        ("local t={1} add(t,2,nil) add(t,0,1) return t", [0, 1, 2]),
        ("local n=0 foreach(nil,function() n+=1 end) return n", 0),
        ("local t={4,5,6} foreach(t,function(v) del(t,v) end) return t", []),
        ("return coresume(cocreate(function() foreach({7},yield) end))", (True, 7)),
        ("return sub('cart',2), sub('cart',2,-2), sub('cart',2,true), ('cart')[3]", ("art", "ar", "a", "r")),
        ("return ⬅️,➡️,⬆️,⬇️,🅾️,❎,▒==0x5a5a.8", (0, 1, 2, 3, 4, 5, True)),
        ("return sin(.25), sin(.75), sin(-.25), cos(0), cos(.5), cos(-0x.0001)", (-1, 1, 1, 1, -1, 1)),
        ("poke(0x9000,1,2) poke4(0x4300,1.5) return peek2(0x9000), @0x9001, $0x4300", (513, 2, 1.5)),
        ("local c=cocreate(function(a) yield(a,nil) end) return select('#',coresume(c,1))", 3),
        ("return rnd({}), rnd({8}), rnd(0)", (None, 8, 0)),
    ],
)
def test_built_ins(code, expected):
    assert value_of(code) == expected


def test_every_sine_and_cosine_is_close():
    waves = start(
        "function f(n) local t={} for i=0,0x3fff do local a=n/4+(i>>16) "
        "t[i+1]={sin(a),cos(a)} end return t end"
    )
    found = [pair for quarter in range(4) for pair in waves.call("f", quarter)]
    for raw, (sine, cosine) in enumerate(found):
        assert abs(complex(cosine, -sine) - math.e ** (1j * math.tau * raw / 65536)) < 0.0003


@given(RAW, st.lists(RAW, min_size=1, max_size=5))
def test_rnd_is_pico8s_generator(seed, ranges):
    low = seed & 0x7FFFFFFF or 0xDEADBEEF
    high, expected = low ^ 0xBEAD29BA, []
    for limit in [None] * 32 + ranges:
        high = ((high << 16 | high >> 16) + low) % 2**32
        low = (low + high) % 2**32
        if limit is not None:
            expected.append(high % (limit % 2**32) if limit else 0)
    console = start("", seed=seed / 65536)
    assert [int(console.call("rnd", limit / 65536) * 65536) % 2**32 for limit in ranges] == expected


def test_ram_starts_clean_even_after_another_console_used_it():
    for _ in range(3):
        console = start("")
        assert console.peek(0x4300, 0x1C00) + console.peek(0x6000, 0xA000) == bytes(0xBC00)
        console.poke(0, b"\xaa" * 0x10000)
        assert console.peek(0, 0x10000) == b"\xaa" * 0x10000


_NUMBERS = RAW.map(lambda raw: raw / 65536)
_STRINGS = st.text(st.characters(max_codepoint=255), max_size=8)


@given(
    st.recursive(
        _NUMBERS | _STRINGS | st.booleans(),
        lambda inner: st.lists(inner, max_size=4) | st.dictionaries(_STRINGS, inner, min_size=1, max_size=3),
        max_leaves=12,
    )
)
def test_values_come_back_as_they_went(value):
    assert start(ECHO).call("echo", value) == value


def test_numbers_are_read_as_literals_are():
    console = start("function is_tenth(n) return abs(n)==0.1 end")
    assert all(console.call("is_tenth", number) for number in (0.1, -0.1, Fraction(1, 10)))


@pytest.mark.parametrize("number", [32768, 40000.5, -32768.5, math.nan, math.inf, [{"deep": 1e9}]])
def test_a_number_that_would_wrap_is_refused(number):
    with pytest.raises(ValueError, match="not a PICO-8 number"):
        start(ECHO).call("echo", number)


def test_enums_bytes_and_glyphs_go_in_as_plain_values():
    word, level = StrEnum("Word", "hello").hello, IntEnum("Level", "one two").two
    assert start(ECHO).call("echo", word, level, b"\0\xff", "♥") == ("hello", 2, "\0\xff", "\x87")


def test_results_are_none_one_or_a_tuple():
    console = start(ECHO)
    assert [console.call("echo", *given) for given in [(), (1,), (None, 2)]] == [None, 1, (None, 2)]


def test_sparse_deep_and_circular_tables():
    console = start("sparse={[0]=1,2} ring={} ring.me=ring for i=1,5000 do chain={chain} end")
    assert console.get("sparse") == {0: 1, 1: 2}
    ring = console.get("ring")
    assert ring["me"] is ring
    console.set("copy", ring)
    console.set("chain", console.get("chain"))
    assert console.load("n=0 while chain do chain=chain[1] n+=1 end return copy.me==copy, n") == (True, 5000)


def test_fields_by_path():
    console = start("party={{hp=3,hit=function(n) return n*2 end}}")
    console.set("party.1.hp", 9)
    assert [console.get(path) for path in ("party.1.hp", "party.1.mp", "nobody")] == [9, None, None]
    assert console.call("party.1.hit", 4) == 8
    with pytest.raises(CartError, match="not a table"):
        console.set("party.2.hp", 1)


def test_a_missing_function_gets_a_suggestion():
    with pytest.raises(CartError, match="did you mean 'damage'"):
        start("function damage() end").call("damge")


def test_raw_calls_share_the_carts_globals():
    console = start("bonus=2")
    total = console.load("return function(t)\n return t.hp+t[1].hp+bonus end", "driver")
    with console.guard():
        assert total(console.table({"hp": 1, 1: console.table({"hp": 4})})) == 7
    with pytest.raises(CartError, match="driver:2: attempt to index") as caught, console.guard():
        total(console.table({"hp": 1}))
    assert caught.value.line is None

"""Each picture is worked out from the manual, or by a slow model that follows it pixel by pixel."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cartsmith.harness import CartError
from cartsmith.harness.source import uses_peek_operators
from emulator_tests.harness.helpers import picture, sheet, start, value_of

ART = sheet("12......3.......56", "4..........7")
NOISE = random.Random(1).randbytes(0x3100)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("pset(1,0) pset(2.9,1,8) pset(0,1) pset(-.5,0,9)", ".6 8.8"),
        ("rectfill(0,0,2,0,7) pset(1,0,nil)", "7.7"),
        ("rect(3,2,0,0,7)", "7777 7..7 7777"),
        ("line(0,0,5,2,7)", "77 ..77 ....77"),
        ("line(0,0,1,3,7)", "7 7 .7 .7"),
        ("line() line(0,0,3) line(2,0) line(2,2,4)", "334 ..4 ..4"),
        ("camera(0,127) line(-30000,-30000,30000,30000,7) camera()", "." * 127 + "7"),
        ("circ(2,2,2,7)", ".777 7...7 7...7 7...7 .777"),
        ("circfill(1,1,1,7) circfill(4,0,0,8) circfill(9,9,-1,9)", ".7..8 777 .7"),
        ("oval(0,0,5,3,7)", ".7777 7....7 7....7 .7777"),
        ("ovalfill(6,2,0,0,7)", ".77777 7777777 .77777"),
        ("rrectfill(0,0,6,5,1,7)", ".7777 777777 777777 777777 .7777"),
        ("rrect(0,0,3,3,0,7)", "777 7.7 777"),
        ("fillp(0b0011010101101000) rectfill(0,0,3,3,0x4e)", "ee44 e4e4 e44e 4eee"),
        ("fillp(0x8000.8) rectfill(0,0,4,0,0x4e)", ".eee"),
        ("poke(0x5f34,1) rectfill(0,0,3,0,0x104e.a000)", "4e4e"),
        ("poke(0x5f34,2) clip(0,0,3,2) rectfill(1,0,1,0,0x1807)", "7.7 777"),
        ("pal(7,0x98,2) fillp(0x8000.2) line(0,0,2,0,7)", "988"),
        ("pset(0,0,5) poke(0x5f5e,0xf3) line(0,0,1,0,10)", "62"),
        ("clip(1,0,3,2) clip(2,1,9,9,true) rectfill(0,0,9,9,7)", ". ..77"),
        ("clip(5,5,1,1) cls() pset(0,0,7)", "7"),
        ("pal(7,8) pset(0,0,7) pal() pset(1,0,7) pal(7,135,1)", "8n"),
        ("pal({9,10}) spr(0,0,0)", "9a 4"),
        ("spr(0,0,0,.25,.25,true,true)", ".4 21"),
        ("rectfill(0,0,2,0,9) palt(0,false) palt(1,true) spr(0,0,0)", "92 4"),
        ("palt(0b1010000000000000) spr(0,0,0)", "1 4"),
        ("sspr(0,0,2,2,0,0,6,4)", "111222 111222 444 444"),
        ("sspr(0,0,2,1,4,0,-4,1)", "2211"),
        ("pal(1,0xba,2) fillp(0x4000.4) sspr(0,0,1,1,1,0,3,1)", ".baa"),
        ("mset(1,0,1) mset(2,0,2) map(1,0,0,0,2,1)", "3.......56 ...7"),
        ("mset(0,0,1) mset(1,0,2) fset(2,1,true) map(0,0,0,0,2,1,2)", "........56"),
        ("poke(0x5f56,0x80,4) poke(0x8004,2) map(0,1,0,0,1,1)", "56"),
        ("mset(0,0,2) tline(0,0,3,0,0,0,1/16,0)", "5566"),
        ("mset(0,0,2) poke(0x5f38,1) tline(0,0,9,0,0,0)", "56......56"),
        ("mset(0,0,2) tline(16) tline(0,0,0,1,0,0,1,0)", "5 6"),
        ("poke(0x6040,0x87) memcpy(0x6000,0,1)", "12 78"),
        ("pset(0,0,7) poke(0x5f54,0x60) sspr(0,0,1,1,2,0,2,1)", "7.77"),
        ("poke(0x5f55,0) pset(1,1,9) poke(0x5f55,0x60) spr(0,0,0)", "12 49"),
        ("sset(0,0,9) spr(0,0,0) reload() spr(0,2,0)", "9212 4.4"),
        ("poke(0x4300,0x99) cstore(0,0x4300,1) reload(0x6000,0,1)", "99"),
        ("camera(5,5) pal(1,2) fillp(-1) reset() pset(0,0,1)", "1"),
        ("spr(0,0,0) poke(0x5f2c,3)", "1122 1122 44 44"),
        ("line(0,0,0,1,1) pal(1,8,2) poke(0x5f5f,0x10) poke(0x5f70,2)", "1 8"),
    ],
)
@pytest.mark.parametrize("peeks", ["", " _=@0"], ids=["waiting", "at once"])
def test_picture(code, expected, peeks):
    assert picture(start(code + peeks, ART)) == expected


@pytest.mark.parametrize(
    ("mode", "lit"),
    [(5, [(1, 0), (126, 0)]), (129, [(126, 0)]), (130, [(1, 127)]), (133, [(127, 1)]), (135, [(0, 126)])],
)
def test_screen_modes(mode, lit):
    pixels = start(f"pset(1,0,7) poke(0x5f2c,{mode})").pixels()
    assert [(index % 128, index // 128) for index, colour in enumerate(pixels) if colour] == lit


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("camera(-3,4) return peek2(0x5f28), camera()", (-3, -3, 4)),
        ("clip(1,2,3,4) return peek(0x5f20,4)", (1, 2, 4, 6)),
        ("color(9) return color(), @0x5f25", (9, 6)),
        ("fillp(0x1234.8) return fillp()", 0x1234 + 0.5),
        ("pal(1,8) return pal(1,9), @0x5f00", (8, 0x10)),
        ("camera(2,0) pset(3,0,7) return pget(3,0), pget(-9,0), peek(0x6000)", (7, 0, 0x70)),
        ("mset(1,32,9) return @0x1001, mget(1,32), mget(-1,0), mget(0,64)", (9, 9, 0, 0)),
        ("fset(3,5) fset(3,0,false) return fget(3), fget(3,2), fget(3,nil)", (4, True, False)),
        ("sset(1,1,12) return sget(1,1), @64, sget(128,0)", (12, 0xC0, 0)),
    ],
)
def test_state(code, expected):
    assert value_of(code) == expected


_PLACES, _SIZES = st.integers(-20, 135), st.integers(0, 20)
_CLIPS = st.just((0, 0, 128, 128)) | st.tuples(*[st.integers(0, 20)] * 2, *[st.integers(0, 128)] * 2)


def _paint(colour_at, clip):
    left, top, width, height = clip
    inside = ((x, y) for y in range(top, min(top + height, 128)) for x in range(left, min(left + width, 128)))
    pixels = bytearray([1]) * 16384
    for x, y in inside:
        if (colour := colour_at(x, y)) is not None:
            pixels[y * 128 + x] = colour
    return pixels


@given(
    _PLACES,
    _PLACES,
    _SIZES,
    _SIZES,
    _PLACES,
    _PLACES,
    st.integers(1, 3),
    st.booleans(),
    st.booleans(),
    _CLIPS,
)
def test_any_piece_of_the_sheet(sx, sy, width, height, left, top, scale, flip_x, flip_y, clip):
    def colour_at(x, y):
        across, down = (x + 3 - left) // scale, (y - 2 - top) // scale
        column = sx + (width - 1 - across if flip_x else across)
        row = sy + (height - 1 - down if flip_y else down)
        if 0 <= across < width and 0 <= down < height and 0 <= column < 128 and 0 <= row < 128:
            colour = NOISE[row * 64 + column // 2] >> column % 2 * 4 & 15
            return {0: None, 5: None, 2: 9}.get(colour, colour)
        return None

    console = start(f"cls(1) clip{clip} camera(3,-2) pal(2,9) palt(5,true)", NOISE)
    console.call("sspr", sx, sy, width, height, left, top, width * scale, height * scale, flip_x, flip_y)
    assert console.pixels() == _paint(colour_at, clip)


@given(_PLACES, _PLACES, _PLACES, _PLACES, st.just(0) | st.integers(0, 0xFFFF), st.booleans(), _CLIPS)
def test_any_box(x0, y0, x1, y1, pattern, see_through, clip):
    def colour_at(x, y):
        if min(x0, x1) <= x <= max(x0, x1) and min(y0, y1) <= y <= max(y0, y1):
            return (None if see_through else 4) if pattern >> 15 - y % 4 * 4 - x % 4 & 1 else 14
        return None

    code = f"cls(1) clip{clip} fillp({pattern}+{see_through / 2}) rectfill({x0},{y0},{x1},{y1},0x4e)"
    assert start(code).pixels() == _paint(colour_at, clip)


_CALLS = (
    "cls pset line rect rectfill circ circfill oval ovalfill rrect rrectfill spr sspr map tline print cursor "
    "pal palt fillp clip camera color sset mset fset pget sget mget"
)
_ADDRESSES = "0x40 0x2002 0x3001 0x4300 0x5f02 0x5f20 0x5f28 0x5f31 0x5f38 0x5f58 0x5f5e 0x5f61 0x5fff 0x6400"


def _random_line(chance):
    def argument():
        odd = ["nil", "true", "'7'", "'x'", "{}", "-1.5", "999"]
        return (
            chance.choice(odd)
            if chance.random() < 0.1
            else str(chance.randrange(chance.choice([4, 16, 128])))
        )

    first, second = chance.choices(_ADDRESSES.split(), k=2)
    if chance.random() < 0.15:
        calls = [f"poke({first},{argument()})", f"peek4({first})", f"memcpy({first},{second},3)", "reset()"]
        return chance.choice([*calls, f"poke(0x5f54,{chance.choice([0, 0x60])},{chance.choice([0, 0x60])})"])
    return f"{chance.choice(_CALLS.split())}({','.join(argument() for _ in range(chance.randrange(9)))})"


@pytest.mark.parametrize("seed", range(40))
def test_waiting_to_draw_changes_nothing(seed):
    chance = random.Random(seed)
    code = "seen={}\n" + "\n".join(f"add(seen,{{{_random_line(chance)}}})" for _ in range(150))
    waiting, at_once = start(code, NOISE), start(f"{code} _=@0", NOISE)
    assert waiting.get("seen") == at_once.get("seen")
    assert waiting.peek(0, 0x8000) == at_once.peek(0, 0x8000)


def test_without_drawing_the_text_and_the_draw_state_are_kept():
    code = "camera(2,3) rectfill(0,0,9,9,8) sspr(0,0,8,8,9,9) line(1,2,3,4) print('hi',12,13) pal(1,2)"
    blind, drawn = start(code, ART, drawing=False), start(code, ART)
    assert blind.text == drawn.text == [("hi", 10, 10, 8)]
    assert blind.peek(0x5F00, 0x80) == drawn.peek(0x5F00, 0x80)
    assert blind.peek(0x6000, 0x2000) == bytes(0x2000) != drawn.peek(0x6000, 0x2000)


def test_without_drawing_nobody_is_shown_a_blank_picture():
    with pytest.raises(ValueError, match="drawing=False"):
        start("", drawing=False).image()
    with pytest.raises(CartError, match=r"pget\(\) needs the picture"):
        start("coresume(cocreate(function() pget(0,0) end))", drawing=False)


def test_more_calls_than_can_wait():
    assert start("for i=0,16383 do pset(i%128,i\\128,i%15) end").pixels() == bytes(
        i % 15 for i in range(16384)
    )


@pytest.mark.parametrize("read", ["@0x6000", "%0x6000", "$0x5ffe", "(function() return%0x6000 end)()"])
def test_operators_see_the_screen(read):
    assert start(f"pset(0,0,7) seen={read}").get("seen") == 7
    assert start("pset(0,0,7)").load(f"return {read}") == 7


def test_remainders_strings_and_comments_are_not_peeks():
    assert not uses_peek_operators("a=b%2+f(c) %3+t[1]%4+'5'%2 a%=2 s='@$' -- @me")


def test_stretching_the_same_art_in_many_ways():
    """What the console remembers of one call must not show in the next."""
    chance, together = random.Random(2), start("", NOISE[:128] * 64)
    for _ in range(60):
        call = [chance.randrange(-2, 12), 0, chance.randrange(1, 9), 4, chance.randrange(4), 0]
        call += [chance.randrange(1, 20), 6, chance.random() < 0.5]
        alone = start("", NOISE[:128] * 64)
        for console in (alone, together):
            console.call("cls")
            console.call("sspr", *call)
        assert together.pixels() == alone.pixels()


CHANGES = [
    "sset(1,1,n)",
    "mset(0,0,n%2)",
    "fset(1,n%2)",
    "poke(0,n)",
    "poke(0x5f5e,0xf0+n)",
    "pal(1,n,2)",
    "pal(7,n)",
    "camera(n%2,0)",
    "poke(0x5f55,0) pset(1,1,n) poke(0x5f55,0x60)",
    "x=n%3",
]


@pytest.mark.parametrize("change", CHANGES)
def test_what_is_drawn_again_and_again_still_follows_every_change(change):
    code = f"""n,x=0,0 function _draw() n+=1 if(n%15==0) {change}
    if(n%2==0) cls(n)
    for i=0,4 do spr(0,i*3+x,1) rectfill(0,20+i,70,21+i,i) end print("hi",x,3,7) pset(n,5,8)
    map(0,0,40,0,1,1,1) map(0,0,50,0,1,1) fillp(0x5a5a.4) for i=0,4 do spr(0,i,40) end fillp() end"""
    rom = sheet("1234567.89abcdef", "7.7.7.7.12121212")
    waiting, at_once = start(code, rom), start(f"{code} _=@0", rom)
    for _ in range(50):
        waiting.step(), at_once.step()
        assert waiting.pixels() == at_once.pixels()


REMEMBERED = r"""spr(0,x,y,1,2) sspr(0,0,8,8,x,y,11,-13) sspr(0,0,8,8,x,y,9,20,1,1) rect(x,y,x+30,y-9,c)
rectfill(x,y+7,x+40,y,c) line(x,y,x+9,y-20,c) circfill(x,y,5,c) print("hi\135",x,y,c) print("\^w\^tbig",x,y,c)
print("\#3\^iab",x,y,c) pal(7,c) camera(x\9,y\9) clip(x,y-30,70,70) fillp(0x5a5a) pal() clip() fillp()"""


@pytest.mark.parametrize("seed", range(12))
def test_runs_of_calls_that_come_and_go_look_as_if_drawn_afresh(seed):
    chance = random.Random(seed)
    things = [
        f"if n\\{chance.choice([7, 15, 99])}%2==0 then x,y,c={chance.randint(-9, 120)},"
        f"{chance.randint(-12, 135)}+n\\{chance.choice([1, 17, 99])},{chance.randrange(16)} {call} {call} end"
        for call in chance.choices(REMEMBERED.split(), k=30)
    ]
    code = "n=0 function _draw() n+=1 cls(n) camera() pal()\n" + "\n".join(things) + " end"
    waiting, at_once = start(code, NOISE), start(f"{code} _=@0", NOISE)
    for _ in range(70):
        waiting.step(), at_once.step()
        assert waiting.pixels() == at_once.pixels()

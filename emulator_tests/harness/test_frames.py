"""A cart's life: frames, buttons, sounds, saves, the pause menu and the profile."""

import pytest

from cartsmith.errors import BadInput
from cartsmith.harness import CartError, Sound
from emulator_tests.harness.helpers import picture, start

PRESSES = "n=0 hits={} function %s() n+=1 if (btnp(4)) add(hits,n)\nend"


def test_the_order_of_callbacks():
    console = start(
        "printh'top' function _init() printh('init'..t()) end "
        "function _update() printh'update' end function _draw() printh'draw' end"
    )
    assert console.log == ["top"]
    console.step(2)
    assert console.log == ["top", "init0", "update", "draw", "update", "draw"]


@pytest.mark.parametrize(("update", "rate"), [("_update", 30), ("_update60", 60)])
def test_time_counts_frames_for_longer_than_a_number_can(update, rate):
    console = start(f"function {update}() now=time() end")
    console.step(36000)
    assert (console.get("now"), console.frame_rate, console.call("stat", 8)) == (36000 // rate, rate, rate)


@pytest.mark.parametrize(
    ("code", "hits"),
    [
        (PRESSES % "_update", [1, 16, 20, 24, 28, 32, 36, 40]),
        (PRESSES % "_update60", [1, 31, 39]),
        (PRESSES % "_update" + " poke(0x5f5c,20,10)", [1, 21, 31]),
        (PRESSES % "_update" + " poke(0x5f5c,255)", [1]),
    ],
)
def test_a_held_button_repeats(code, hits):
    console = start(code)
    console.step(40, hold="o")
    assert console.get("hits") == hits


def test_a_script_of_presses():
    console = start("held={} function _update() add(held,btn()) second=second or btn(1,1) and btnp(1,1) end")
    console.press("down*2 2, RIGHT+x:2 l right2")
    assert console.get("held") == [8, 0, 8, 0, 0, 0, 34, 34, 0, 1, 0, 512, 0]
    assert console.get("second")


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("o dwon", "did you mean 'down'"),
        ("o*", "cannot read"),
        ("o*999999999", "more than"),
        ("o+", "no button"),
    ],
)
def test_a_bad_script_runs_no_frame(script, message):
    console = start("")
    with pytest.raises(BadInput, match=message):
        console.press(script)
    assert console.frame == 0


def test_run_until():
    console = start("n=0 function _draw() cls() n+=tonum(btnp(5)) print('count '..n) end")
    console.run_until("count 3", press="x")
    assert console.frame == 6
    with pytest.raises(TimeoutError, match=r"'count 4' after 10 frames.*count 3"):
        console.run_until("count 4", press="", frames=10)


def test_mashing_repeats_and_reaches_every_button():
    def mashed(seed):
        console = start("held={} seen=0 function _update() add(held,btn()) seen|=btnp() end")
        console.mash(300, seed=seed)
        assert console.get("seen") == 63
        return console.get("held")

    assert mashed(1) == mashed(1) != mashed(2)


@pytest.mark.parametrize(
    "code",
    [
        "function _init() loop() end",
        "function _update() loop() end",
        "function _init() coresume(cocreate(function() coresume(cocreate(loop)) n=-1 end)) end",
    ],
)
def test_flip_ends_a_frame_from_anywhere(code):
    console = start(f"n=0 function loop() while true do n+=1 x=btn(5) flip() end end {code}")
    console.step(5, hold="x")
    assert (console.get("n"), console.get("x")) == (5, True)


def test_a_top_level_flip_loop_is_one_frame_ahead():
    console = start("x=0 ::_:: cls() pset(x,0,7) x+=1 flip() goto _")
    console.step(3)
    assert picture(console) == "...7"


def test_a_flip_loop_may_choose_its_rate():
    console = start("_set_fps(60) ::_:: now=t() flip() goto _")
    console.step(30)
    assert console.get("now") == 0.5


def test_a_cart_without_a_game_loop_may_wait_for_the_clock():
    console = start("while t()<.1 do end done=true")
    assert not console.get("done")
    console.step(4)
    assert console.get("done")


def test_stop_and_run():
    console = start(
        "poke(0x4300,@0x4300+1) fresh=not fresh "
        "function _update() if @0x4300<3 then run() else stop('bye') end n=1 end"
    )
    console.step(9)
    assert (console.peek(0x4300), console.get("fresh"), console.get("n")) == (b"\3", True, None)
    assert (console.stopped, console.log) == (True, ["bye"])


def test_cartdata_outlives_the_console():
    code = "found=cartdata('a_game') dset(63,dget(63)-1.5) dset(64,9)"
    first = start(code)
    second = start(code, cartdata=first.cartdata)
    assert (first.get("found"), second.get("found")) == (False, True)
    assert second.cartdata == [0] * 63 + [-3]
    assert start("").cartdata is None


@pytest.mark.parametrize("code", ["dset(0,1)", "cartdata('../a')"])
def test_cartdata_misused(code):
    with pytest.raises(CartError, match="cartdata"):
        start(code)


def test_sounds_are_recorded():
    console = start(r"music(2) function _update() if (btnp(4)) sfx(7) ?'\aceg \a12 '" + "\nend")
    console.press("2 o")
    assert console.sounds == [
        Sound(0, "music", 2),
        Sound(3, "sfx", 7),
        Sound(3, "notes", "ceg"),
        Sound(3, "sfx", 12),
    ]


def test_stat_follows_sound_in_time():
    # At speed 15 a note lasts 15 * 183 / 22050 s: 8.03 notes a second, and 3.98 s a pattern.
    console = start("poke(0x3200+68+65,15) poke(0x3100,1,64,64,64,1,64,128+64,64) music(0) sfx(1,3,20)")

    def after(frames):
        console.step(frames)
        return [console.call("stat", number) for number in (16, 50, 49, 53, 54, 57)]

    assert after(30) == [1, 8, 1, 28, 0, True]
    assert after(120) == [1, 8, -1, -1, 1, True]
    assert after(120) == [-1, -1, -1, -1, -1, False]


def test_a_cart_can_work_until_its_time_is_used():
    console = start("function _update() n=0 while stat(1)<.5 do for i=1,1000 do end n+=1 end end")
    console.step(2)
    assert 50 < console.get("n") < 100  # half of 140,000 instructions


def test_the_pause_menu():
    console = start(
        "menuitem(2,'music on',function(b) by=b menuitem(nil,'music off') end) menuitem(1,'gone') menuitem(1)"
    )
    assert console.menu == ["music on"]
    console.choose("music on", "left")
    assert (console.menu, console.get("by")) == (["music off"], 1)
    with pytest.raises(CartError, match="did you mean 'music off'"):
        console.choose("music on")


def test_the_profile_counts_only_the_carts_instructions():
    code = """function spin(n)
      for i=1,n do end
    end
    local c=cocreate(function() while true do
      spin(t()>.06 and t()<.07 and 30000 or 0) spin(9000) yield() end end)
    function _update() coresume(c) end
    function _draw() cls() spr(0,0,0,2,1) print("abc") circ(9,9,%d) pget(0,0) end"""
    small, large = (start(code % radius, profile=True) for radius in (1, 60))
    small.step(4)
    large.step(4)
    profile = small.profile
    assert profile.frames == large.profile.frames
    assert (profile.busiest.frame, profile.busiest.draw_cycles) == (2, 2052 + 2 * 128 + 4 + 16 * 3)
    assert 39000 < profile.busiest.instructions < 39100  # an empty loop is one instruction a turn
    assert profile.busiest.cpu == pytest.approx((39050 * 2 + 2360) / 279620, abs=0.001)
    name, count = next(iter(profile.functions.items()))
    assert (name, count // 100) == ("spin (cart:1)", 660)

"""Live tables, top-level locals, stubs, snapshots, scripts and warnings."""

import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cartsmith.errors import BadInput
from cartsmith.harness import CartError, CoroutineWarning, Limits, PathWarning, buttons
from cartsmith.testing import assert_same
from emulator_tests.harness.helpers import cart_of, start

GAME = """local score,unused=0,7
local actor={speed=2} actor.__index=actor
function actor:move(n) self.x+=n*self.speed return self end
local function earn(n) score+=n return score end
hero=setmetatable({x=0},actor) foes={{hp=1},{hp=2}}
function _update() if(btnp(4)) earn(10) sfx(3)
 luck=rnd() end
function _draw() pset(score,0,7) printh(score) end"""


def test_top_level_locals_are_read_set_and_called():
    game = start(GAME)
    game.set("score", 5)
    assert (game.call("earn", 1), game.get("unused")) == (6, 7)


def test_so_are_those_of_a_top_level_that_never_ends():
    game = start("local n=0 ::a:: n+=1 flip() goto a")
    game.set("n", 10)
    game.step(2)
    assert game.get("n") == 12


def test_a_live_table_is_changed_and_its_methods_called():
    game = start(GAME)
    hero, foes = game.live("hero"), game.live("foes")
    hero.x = 1
    assert hero.move(3) == hero and game.get("hero.x") == 7
    assert game.call("hero:move", 1) == game.get(hero) == {"x": 9}
    second = foes[2]
    game.call("deli", foes, 1)
    second.hp = 5
    assert [foe.hp for foe in foes] == [5] and foes == [{"hp": 5}]
    assert hero["xx"] is None
    with pytest.raises(AttributeError, match="did you mean 'x'"):
        _ = hero.xx


def test_a_live_table_has_names_and_may_be_called_and_its_functions_moved():
    game = start(f"{GAME} new=setmetatable({{}},{{__call=function(_,hp) return add(foes,{{hp=hp}}) end}})")
    hero, foe = game.live("hero"), game.live("new")(7)
    assert "x" in hero and "move" in hero and "y" not in hero
    foe.x, foe.speed, foe.run = 1, 3, hero["move"]
    del foe.hp
    assert foe.run(2) == foe and game.get("foes.3.x") == 7 and game.get("foes.3.hp") is None
    assert (game.call("new", 8), game.live("earn")(4)) == ({"hp": 8}, 4)


def test_a_path_may_be_written_as_in_lua():
    game = start("grid={[-1]={hp=1},{hp=2}}")
    game.set("grid[1]", 5)
    assert (game.get("grid.1"), game.get('grid[-1]["hp"]'), game.get("grid.-1.hp")) == (5, 1, 1)


def test_a_copy_has_its_keys_in_order():
    assert list(start("t={f=1,e=1,d=1,c=1,b=1,[9]=1,a=1}").get("t")) == [9, *"abcdef"]


def test_stubs_come_off_in_any_order_and_leave_nothing_behind():
    game = start(GAME)
    stub, spy = game.stub("hero.move", 5), game.spy("hero:move")
    assert game.call("hero:move", 1) == 5
    stub.restore()
    assert game.call("hero:move", 1)["x"] == 2 and len(spy.calls) == 2
    spy.restore()
    assert game.get("hero") == {"x": 2}


def test_fields_come_through_index():
    game = start(f"{GAME} bare=setmetatable({{}},actor)")
    assert game.get("bare") == [] and game.get("bare")["speed"] == 2
    assert game.get("hero.speed") == game.get("hero")["speed"] == game.live("hero").speed == 2


def test_a_broken_path_names_the_part_that_is_missing():
    game = start(GAME)
    with pytest.warns(PathWarning, match=r"'heor' is nil.*did you mean 'hero'"):
        assert game.get("heor.x") is None
    assert game.get("foes.3.hp", 0) == 0
    with pytest.raises(CartError, match=r"'foes\.3' is nil"):
        game.set("foes.3.bag.1", 1)
    with pytest.raises(CartError, match=r"'hero\.x' is not a table"):
        game.call("hero.x.f")


def test_spies_record_and_stubs_replace_until_restored():
    game = start(GAME)
    sounds = game.spy("sfx")
    with game.stub("earn", lambda n: None) as earn, game.stub("rnd", 0.5):
        game.press("o")
        assert (earn.calls, game.get("score"), game.get("luck")) == ([(10,)], 0, 0.5)
    game.call("run")
    game.press("o")
    assert (sounds.calls, len(game.sounds), game.get("score")) == ([(3,), (3,)], 2, 10)


def test_a_stubs_own_error_comes_out_of_a_coroutine_and_it_cannot_hide_a_loop():
    game = start("function _update() coresume(cocreate(rnd)) end function spin() while(1) rnd{1}\nend")
    game.stub("rnd", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        game.step()
    game = start(game.cart.code, limits=Limits(instructions=30_000))
    game.stub("rnd", lambda choices: choices[1])
    with pytest.raises(CartError, match="endless loop"):
        game.call("spin")


STORY = "story=cocreate(function() for i=1,999 do page=i yield() end end) local u=_update"
STORY += " function _update() u() assert(coresume(story)) end"


@pytest.mark.parametrize("extra", ["", STORY], ids=["in place", "by replay"])
def test_a_restored_console_goes_on_as_it_did(extra):
    game = start(f"{GAME} {extra}", carts={"b": cart_of("")})
    hero, sounds = game.live("hero"), game.spy("sfx")
    game.press("o 5")
    hero.move(1)
    game.set("foes.1", {"hp": 9})
    deep = game.snapshot()

    def play_on():
        game.press("o*2")
        hero.move(1)
        state = [game.get(name) for name in ("score", "luck", "page", "hero", "foes")]
        return state, game.pixels(), game.log, game.frame, game.sounds, list(sounds.calls)

    first = play_on()
    for _ in range(2):
        game.stub("earn"), game.poke(0x6000, b"\xff"), game.call("load", "b"), game.step()
        game.restore(deep)
        assert play_on() == first


def test_a_snapshot_without_coroutines_runs_no_frame_again():
    game, calls = start(GAME), []
    game.stub("rnd", lambda: calls.append(1))
    game.step(5)
    deep = game.snapshot()
    game.step()
    game.restore(deep)
    assert len(calls) == 6


def test_a_live_table_from_after_a_snapshot_is_not_mistaken_for_another():
    game = start(GAME)
    before, hero = game.snapshot(), game.live("hero")
    game.restore(before)
    game.live("foes")
    with pytest.raises(ValueError, match="newer than"):
        hero.x = 1


def test_a_snapshot_that_cannot_be_reached_says_so():
    game = start(f"{GAME} {STORY}")
    game.load("return _update")()
    deep = game.snapshot()
    game.step()
    with pytest.raises(CartError, match="cannot be replayed"):
        game.restore(deep)


def test_mash_gives_a_short_script_for_its_crash():
    code = "n=0 function _update() if(btnp(2)) n+=1\nif(n>=3 and armed and btnp(5)) boom()\nend"
    game, again = start(code), start(code)
    game.set("armed", True), again.set("armed", True)
    with pytest.raises(CartError, match="to repeat it") as caught:
        game.mash(2000, seed=3)
    assert len(list(buttons.frames(caught.value.script))) <= 6 < game.frame
    with pytest.raises(CartError, match="boom"):
        again.press(caught.value.script)


EVENTS = st.sampled_from([("mouse", (1, -2, 1)), ("keys", (4, 26)), ("keys", ()), ("type", ("~, #=/",))])


@settings(max_examples=80, derandomize=True, database=None)
@given(st.lists(st.sampled_from([0, 0, 1, 0x30, 0x2102]) | EVENTS.map(lambda event: buttons.Event(*event))))
def test_any_play_can_be_written_as_a_script(played):
    assert list(buttons.steps(buttons.write(played))) == played


@pytest.mark.parametrize("script", ["mouse=1", "keys=hyper", "menu=9", "type=", "dance=1", "~"])
def test_a_bad_step_is_refused(script):
    with pytest.raises(BadInput):
        buttons.steps(script)


@pytest.mark.parametrize(
    ("resume", "warns"),
    [
        ("coresume(c)", True),
        ("if(c) coresume(c)", True),
        ("foreach({c},coresume)", True),
        ("ok,why=coresume(c) coresume(c)", True),
        ("local ok,why=coresume(c)", True),
        ("local _,_=coresume(c)", True),
        ("_=coresume(c)", True),
        ("if not coresume(c) then\ndel(tasks,c) end", True),
        ("if(c and not coresume(c)) c=nil", True),
        ("local ok,why=coresume(c) print(why)", False),
        ("local ok, _ = coresume(c) print(ok)", False),
        ("ok,why=coresume(c)\ncoresume(c)", False),
        ("if not coresume(c) then failed=true end", False),
    ],
)
def test_an_error_that_the_cart_never_looks_at_is_a_warning(resume, warns):
    game = start(f"c=cocreate(function()\nx=nil+1 end) function _update()\n{resume}\nend")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        game.step(2)
    assert [(each.category, "cart:2:" in str(each.message)) for each in caught] == [
        (CoroutineWarning, True)
    ] * warns


def test_assert_same_compares_what_became_of_the_tables():
    game, lists = start("function f(t) add(t,0.1) end"), st.lists(st.just("♥"), max_size=2)
    assert_same(game, "f", lambda t: t.append(0.1), lists, examples=5)
    assert_same(game, "f", lambda t: None, lists, examples=5, changes=False)
    with pytest.raises(AssertionError, match=r"leaves argument 1 as \[0.09.*but \[\]"):
        assert_same(game, "f", lambda t: None, lists, examples=5)


def test_assert_same_takes_none_for_no_entry_and_tables_that_hold_themselves():
    game = start("function f(t) t.me,t.gone=t end")
    records = st.fixed_dictionaries({"gone": st.booleans()})
    assert_same(game, "f", lambda t: t.update(me=t, gone=None), records, examples=2)
    with pytest.raises(AssertionError, match="leaves argument 1"):
        assert_same(game, "f", lambda t: t.update(me=t, gone=False), records, examples=2)

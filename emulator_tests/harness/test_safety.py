"""A stranger's cart reaches nothing, cannot run for ever, and fails at the right line."""

import pytest

from cartsmith.harness import CartError, Console, Limits
from emulator_tests.harness.helpers import start, write_cart

TIGHT = Limits(instructions=300_000, seconds=0.2, megabytes=4)
WAYS_TO_RUN = ["%s", "function _update() %s end", "while true do coresume(cocreate(function() %s end)) end"]


def crash(code, **options):
    with pytest.raises(CartError) as caught:
        start(code, **options).step(3)
    return caught.value


def test_a_cart_sees_only_functions_and_numbers():
    console = start(
        "kinds={} for name,value in pairs(_ENV) do kinds[name]=type(value) end meta=getmetatable('')"
    )
    kinds = console.get("kinds")
    assert {kind for name, kind in kinds.items() if name != "kinds"} == {"function", "number"}
    assert not kinds.keys() & {"dofile", "loadfile", "require", "pcall", "xpcall", "error", "collectgarbage"}
    assert console.get("meta") is None


def test_python_objects_cannot_be_given_to_a_cart():
    with pytest.raises(TypeError, match="cannot be given"):
        start("").set("escape", [print])


def test_printh_and_cstore_write_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cart = write_cart(
        tmp_path / "a.p8", "printh('hi','notes.txt') poke(0,1) cstore() cartdata('a') dset(0,1)"
    )
    before = cart.read_bytes()
    assert Console(cart).log == ["hi"]
    assert (list(tmp_path.iterdir()), cart.read_bytes()) == ([cart], before)


@pytest.mark.parametrize("way", WAYS_TO_RUN)
@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("while true do end", "endless loop? still running after 300,000 instructions"),
        ("while true do memcpy(0x8000,0,0x7fff) end", "endless loop? still running after 0.2 seconds"),
        ("local s='x' while true do s..=s end", "out of memory"),
        ("serial(0x800,0,1)", "serial() is not supported"),
        ("stat(999)", "stat(999) is not supported"),
        ("extcmd('dance')", 'extcmd("dance") is not supported'),
    ],
)
def test_what_coresume_cannot_catch(way, code, reason):
    error = crash("\n" + way % code, limits=TIGHT)
    assert (error.line, error.reason[: len(reason)]) == (2, reason)


def test_many_small_tables_run_out_of_memory():
    assert "out of memory" in str(crash("while true do t={t} end", limits=Limits(megabytes=4)))


def test_a_tree_of_short_coroutines_is_stopped():
    code = "function f(n) for i=1,n do coresume(cocreate(f),n-1) end end f(30)"
    assert "endless loop" in crash(code, limits=TIGHT).reason


def test_endless_recursion():
    assert "recursion" in str(crash("function f() return 1+f() end f()", limits=Limits(megabytes=4)))


def test_a_finaliser_never_runs():
    console = start("setmetatable({},{__gc=function() ran=true end}) for i=1,30000 do local t={i,i,i,i} end")
    assert console.get("ran") is None


def test_a_flood_of_printh_is_stopped():
    assert "printh" in crash("s='x' for i=1,14 do s..=s end while true do printh(s) end").reason


def test_the_limit_is_for_each_frame_or_call():
    console = start("function work() for i=1,30000 do end end _update=work", limits=TIGHT)
    console.step(20)
    work = console.get("work")
    with console.guard():
        for _ in range(20):
            console.refuel()
            work()
    with pytest.raises(CartError, match="endless loop"), console.guard():
        for _ in range(20):
            work()
    console.call("work")


def test_an_error_in_a_coroutine_is_the_carts_to_handle():
    console = start("ok,why=coresume(cocreate(function()\n assert(false,'mine') end))")
    assert (console.get("ok"), console.get("why")) == (False, "cart:2: mine")


@pytest.mark.parametrize(
    "rethrow", ["assert(coresume(c))", "local ok,why=coresume(c) assert(ok,trace(c,why))"]
)
@pytest.mark.parametrize("fault", ["hp=nil+1", "add({},1,5)", "dset(0,1)", "foreach({1},3)"])
def test_an_error_names_its_own_line(rethrow, fault):
    error = crash(
        f"function hit()\n{fault}\nend\nc=cocreate(function() hit() end)\nfunction _update() {rethrow} end"
    )
    assert error.line == 2
    assert str(error).splitlines()[1:] == [f"    {fault}", "  at cart:2 in hit", "  at cart:4", "  at cart:5"]


def test_an_error_names_the_included_file(tmp_path):
    (tmp_path / "my lib.lua").write_text("-- helpers\nfunction f() return nil+1 end\n")
    console = Console(write_cart(tmp_path / "a.p8", "#include my lib.lua\nx=1"))
    with pytest.raises(CartError, match=r"my lib\.lua:2: attempt to perform arithmetic"):
        console.call("f")


def test_a_syntax_error_names_its_line():
    assert crash("x=1\ny=)").line == 2


def test_a_crashed_cart_stays_crashed_but_can_be_looked_at():
    console = start("function _draw() pset(0,0,8) n=7 n() end")
    for _ in range(2):
        with pytest.raises(CartError, match="attempt to call"):
            console.step()
    assert (console.frame, console.get("n"), console.pixels()[0]) == (1, 7, 8)

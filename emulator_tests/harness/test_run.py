"""cartsmith run, on the built-in console and on a core."""

import pytest
from click.testing import CliRunner
from PIL import Image, ImageSequence

from cartsmith.cart import minify, read_cart
from cartsmith.cli import main
from emulator_tests.harness.helpers import CORE, needs_core, write_cart

WALKER = """x=0
function _update() x+=tonum(btn(1)) if (btnp(4)) printh("at "..x.."♥")
end
function _draw() cls(1) pset(x,0,8) end"""
RED = (255, 0, 77)

on_both = pytest.mark.parametrize(
    "runtime", [pytest.param([], id="console"), pytest.param(["--core", CORE], id="core", marks=needs_core)]
)


def run(*arguments):
    return CliRunner().invoke(main, ["run", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def walker(tmp_path):
    return write_cart(tmp_path / "a walker.p8", WALKER)


@on_both
@pytest.mark.parametrize("packed", [False, True], ids=["p8", "png"])
def test_presses_printh_and_a_screenshot(walker, tmp_path, runtime, packed):
    if packed:
        png, walker = minify(read_cart(walker), keep=[]).png, tmp_path / "walker.p8.png"
        walker.write_bytes(png)
    result = run(walker, "--press", "2 right:5", "--press", "o", "--screenshot", tmp_path / "a.png", *runtime)
    assert (result.exit_code, result.stdout) == (0, "at 5♥\n")
    shot = Image.open(tmp_path / "a.png").convert("RGB")
    assert (shot.size, shot.getpixel((5, 0))) == ((128, 128), RED)


@on_both
@pytest.mark.parametrize(("update", "frames"), [("_update", 30), ("_update60", 60)])
def test_a_gif_plays_in_real_time(tmp_path, runtime, update, frames):
    cart = write_cart(
        tmp_path / "a.p8", f"x=0 function {update}() x+=1 end function _draw() cls() pset(x,0,8) end"
    )
    run(cart, "--frames", frames, "--gif", tmp_path / "a.gif", "--scale", 2, *runtime)
    with Image.open(tmp_path / "a.gif") as film:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(film)]
        film.seek(29)
        assert (film.size, film.convert("RGB").getpixel((frames * 2, 0))) == ((256, 256), RED)
    assert (len(durations), sum(durations)) == (30, 1000)


@on_both
def test_a_crash_in_the_last_frame_exits_1_with_a_screenshot(tmp_path, runtime):
    cart = write_cart(tmp_path / "a.p8", "n=0 function _update() n+=1 printh(n) assert(n<3,'too far') end")
    assert run(cart, "--frames", 2, *runtime).exit_code == 0
    result = run(cart, "--frames", 3, "--screenshot", tmp_path / "a.png", *runtime)
    assert (result.exit_code, result.stdout) == (1, "1\n2\n3\n")
    assert "too far" in result.stderr
    assert (tmp_path / "a.png").exists()


def test_stop_ends_the_run(tmp_path):
    result = run(write_cart(tmp_path / "a.p8", "function _update() stop('done') end"))
    assert (result.exit_code, result.stdout, result.stderr) == (0, "done\n", "the cart stopped in frame 1\n")


def test_the_seed(tmp_path):
    cart = write_cart(tmp_path / "a.p8", "printh(rnd()) srand(5) printh(rnd())")
    default, five = run(cart).stdout.split(), run(cart, "--seed", 5).stdout.split()
    assert default[0] != five[0] == five[1]


def test_the_profile(walker):
    lines = run(walker, "--press", "9 o", "--profile").stdout.splitlines()
    assert lines[2].endswith(f"_update ({walker}:5)")
    assert lines[-1].startswith("busiest frame: 10,")


@pytest.mark.parametrize("content", [b"", b"hello", b"\x89PNG\r\n\x1a\nbroken", bytes(range(256))])
def test_a_file_that_is_no_cart_exits_2(tmp_path, content):
    (tmp_path / "a.p8").write_bytes(content)
    result = run(tmp_path / "a.p8")
    assert (result.exit_code, "a.p8" in result.stderr) == (2, True)


@pytest.mark.parametrize("option", ["--screenshot", "--gif", "--lcov"])
def test_an_output_replaces_only_its_own_kind(walker, option):
    (source := walker.with_name("things.lua")).write_text("x=1")
    assert run(walker, "--frames", 1, option, source).exit_code == 2 and source.read_text() == "x=1"
    assert [run(walker, "--frames", 1, option, walker.with_name("out")).exit_code for _ in "12"] == [0, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--press", "jump"], "no button 'jump'"),
        (["--press", "o*9", "--frames", 5], "take 18 frames"),
        (["--gif", "a.gif", "--scale", 16, "--frames", 500], "GIF holds 78 frames"),
        (["--screenshot", "a walker.p8"], "replace a cart"),
        (["--core", "missing.so"], "no such core"),
        (["--core", "a walker.p8"], "not a fake-08 core"),
        (["--core", "a walker.p8", "--profile"], "built-in console"),
    ],
)
def test_bad_options_exit_2(walker, monkeypatch, options, message):
    monkeypatch.chdir(walker.parent)
    result = run(walker, *options)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_picture_replaces_no_other_cart_either(walker, tmp_path):
    (other := tmp_path / "other.p8.png").write_bytes(b"precious")
    assert (run(walker, "--screenshot", other).exit_code, other.read_bytes()) == (2, b"precious")

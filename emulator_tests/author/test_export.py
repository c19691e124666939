"""PICO-8 is played by a stand-in, which takes the arguments that its manual gives."""

import re
import sys
import zipfile

import pytest

from cartsmith.author import sharing
from cartsmith.cart import Cart, minify, read_cart
from cartsmith.play import launchers
from cartsmith.project import load_rules
from cartsmith.sound import tune_wav
from emulator_tests.author.helpers import cartsmith

STAND_IN = """
import pathlib, sys
cart, flag, wanted = sys.argv[1:]
page, *others = map(pathlib.Path, wanted.lower().split())
assert flag == "-export"
carts = b"".join(pathlib.Path(name).read_bytes() for name in [cart, *others])
if page.suffix == ".bin":
    page.mkdir()
    (page / "data.pod").write_bytes(carts)
else:
    page.write_text(page.stem + ".js")
    page.with_suffix(".js").write_bytes(carts)
"""


@pytest.fixture
def game(game):
    return game.without_screens()


@pytest.fixture
def pico8(tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the stand-in is a script")
    (program := tmp_path / "pico8").write_text(f"#!{sys.executable}\n{STAND_IN}")
    program.chmod(0o755)
    monkeypatch.setenv("PICO8", str(program))
    return program


def test_pico8_is_given_the_minified_cart(game, pico8, tmp_path):
    game.run("export", page := tmp_path / "my web" / "My Page.html")
    game.run("export", tmp_path / "game.bin")
    game.build()
    for made in page.with_name(page.read_text()), tmp_path / "game.bin" / "data.pod":
        assert read_cart(made).code.strip() == read_cart(game.png).code.strip()
    page.unlink()
    assert "my_page.js: is already there" in game.run("export", page, status=2)


def test_pico8_is_given_every_cart_by_a_name_that_it_can_take(game, pico8, tmp_path, monkeypatch):
    carts = {"a": minify(Cart("print(1)")), "a_2": minify(Cart("print(2)"))}
    monkeypatch.setattr(sharing, "finished_carts", lambda _: carts)
    game.run("export", tmp_path / "a.html")
    assert re.findall(r"__lua__\n\D*(\d)", (tmp_path / "a.js").read_text()) == ["1", "2"]
    carts["My game_3"] = carts["a"]
    assert "rename the game's folder" in game.run("export", tmp_path / "b.html", status=2)


@pytest.mark.parametrize(
    ("does", "message"), [("print('no label')", "no a.html. no label"), ("exit(3)", "status 3")]
)
def test_a_failure_of_pico8_is_passed_on(game, pico8, tmp_path, does, message):
    pico8.write_text(f"#!{sys.executable}\n{does}")
    assert message in game.run("export", tmp_path / "a.html", status=1)


def test_without_pico8_it_leaves_the_cart_and_the_command(game, tmp_path, monkeypatch):
    monkeypatch.setattr(launchers, "_program", lambda *_: None)
    assert 'pico8 my_g_me.p8 -export "a.html"' in game.run("export", tmp_path / "a.html", status=2)
    assert "-- all" not in read_cart(game.path / "build/export/my_g_me.p8").code
    assert not (tmp_path / "a.html").exists()


def test_a_zip_holds_the_cart_that_build_makes(game, tmp_path):
    game.run("export", tmp_path / "a.zip")
    game.build()
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert archive.read(f"my gäme/{game.png.name}") == game.png.read_bytes()
        assert f"Start {game.png.name}" in archive.read("my gäme/readme.txt").decode()
    game.set("budget = { tokens = 1 }")
    game.run("export", tmp_path / "b.zip", status=1)


def test_a_wav_is_the_tune_of_its_name(tmp_path):
    sample = load_rules("d8")
    cartsmith("export", sample.folder, file := tmp_path / "battle.wav")
    assert file.read_bytes() == tune_wav(sample.art.rom, sample.rules.content.music.battle)
    assert "no tune 'x'" in cartsmith("export", sample.folder, tmp_path / "a.wav", "--tune", "x", status=2)


@pytest.mark.parametrize("name", ["a.gif", "a", "a.p8.png"])
def test_another_extension_is_refused(game, tmp_path, name):
    game.run("export", tmp_path / name, status=2)
    assert not (tmp_path / name).exists()

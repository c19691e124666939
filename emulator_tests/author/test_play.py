import sys

import pytest

from cartsmith.harness import Console


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_it_builds_and_starts_pico8(game, tmp_path, monkeypatch):
    (pico8 := tmp_path / "pico8").write_text('#!/bin/sh\ntest "$1" = -run && cp "$2" "$0.loaded"\n')
    pico8.chmod(0o755)
    monkeypatch.setenv("PICO8", str(pico8))
    assert "in PICO-8" in game.without_screens().run("play")
    assert (tmp_path / "pico8.loaded").read_bytes() == game.cart.read_bytes()
    assert game.png.exists()
    game.cart.write_bytes(game.cart.read_bytes().replace(b"level=", b"mine="))
    assert "was edited" in game.run("play", status=2)


def test_an_encounter_boots_into_its_fight_and_leaves_the_game_alone(game, offscreen, tmp_path):
    assert "Keys" in game.run("play", "--encounter", "more", "--with", "preview", "--frames", 2)
    (cart,) = game.cart.parent.glob("*.p8*")
    assert cart.name == "my gäme.encounter.p8"
    console = Console(cart, drawing=False)
    console.run_until(lambda: console.get("fighters"))
    assert len(console.get("fighters")) == 4 + 3
    assert not (tmp_path / "saves").exists()


def test_an_unknown_encounter_gets_a_suggestion(game):
    assert "did you mean 'rats'" in game.run("play", "--encounter", "rat", "--with", "preview", status=2)

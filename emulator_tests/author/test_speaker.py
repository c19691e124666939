"""The preview's sound, on SDL's dummy device, and its crashes."""

from pathlib import Path

import numpy as np
import pygame

from cartsmith.cart import Cart, Origin, to_p8
from cartsmith.play import preview
from cartsmith.play.sources import with_sources
from emulator_tests.sound.test_sound import effect, hertz, note, rom_of


def play(tmp_path):
    cart = Cart("sfx(0) function _update() end", rom_of(effect(note())))
    (tmp_path / "a.p8").write_bytes(to_p8(cart))
    preview.show(tmp_path / "a.p8", frames=3)


def test_the_device_is_given_the_carts_sound(offscreen, tmp_path, monkeypatch):
    given, real = [], pygame.mixer.Sound
    monkeypatch.setattr(pygame.mixer, "Sound", lambda buffer: given.append(buffer) or real(buffer=buffer))
    play(tmp_path)
    assert hertz(np.frombuffer(b"".join(given[:2]), np.int16)) == 440


def test_with_no_device_it_says_so_once(offscreen, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    play(tmp_path)
    assert capsys.readouterr().out.count("no audio device") == 1


def test_a_crash_names_the_authors_file_and_line(game, offscreen):
    game.set('lua = ["first.lua", "second.lua"]')
    game.write("first.lua", "-- one\n\nfunction _update() nothing() end\n")
    game.write("second.lua", "a=1\n")
    said = game.run("play", "--encounter", "more", "--with", "preview", "--frames", 2, status=1)
    assert "first.lua:3: " in said


def test_files_with_the_same_text_keep_their_own_lines():
    cart = Cart("a=1\nb=2\na=1\na=1\nc=3", origins=(Origin(1, "game.p8", 4),))
    found = with_sources(cart, {Path("x"): "a=1\n", Path("edited"): "d=4", Path("y"): "a=1"})
    places = [found.locate(line) for line in range(1, 6)]
    assert places == [("game.p8", 4), ("game.p8", 5), ("x", 1), ("y", 1), ("game.p8", 8)]

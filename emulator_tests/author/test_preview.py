"""The real window, offscreen. Each frame of a script is a list of events, or something to do."""

from types import SimpleNamespace

import pygame
import pytest

from cartsmith.cart import Cart, to_p8
from cartsmith.errors import BadInput, Failure
from cartsmith.harness import CartError, Console
from cartsmith.play import preview

BUTTONS = "function _update() printh(btn()) end"
COUNTER = 'cartdata"counter" dset(0,dget(0)+1.5) dset(63,-2) printh(dget(0)) function _update() end'
RED, GREEN, DARK_BLUE = (255, 0, 77), (0, 228, 54), (29, 43, 83)


def event(kind, **details):
    return [pygame.Event(kind, **details)]


def tap(key):
    return event(pygame.KEYDOWN, key=key) + event(pygame.KEYUP, key=key)


@pytest.fixture
def window(offscreen, tmp_path, monkeypatch, capsys):
    path = tmp_path / "my gäme.p8"

    def write(code):
        path.write_bytes(to_p8(Cart(code)))

    def play(code, *script, **options):
        steps, colours = iter([*script, event(pygame.QUIT)]), []

        def tick(_):
            colours.append(tuple(pygame.display.get_surface().get_at((630, 320)))[:3])
            step = next(steps)
            for happening in step() or [] if callable(step) else step:
                pygame.event.post(happening)

        monkeypatch.setattr(pygame, "Clock", lambda: SimpleNamespace(tick=tick))
        write(code)
        preview.show(path, **options)
        notice, *printed = capsys.readouterr().out.splitlines()
        assert "Keys" in notice
        return SimpleNamespace(printed=printed, colours=colours)

    return SimpleNamespace(play=play, write=write, printed=lambda: capsys.readouterr().out.splitlines()[1:])


def test_keys_reach_the_cart_even_when_tapped_within_a_frame(window):
    keys = pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_z, pygame.K_x
    hold, release = event(pygame.KEYDOWN, key=pygame.K_c), event(pygame.KEYUP, key=pygame.K_c)
    played = window.play(BUTTONS, *map(tap, keys), hold, tap(pygame.K_z), [], release)
    assert played.printed == ["0", "1", "2", "4", "8", "16", "32", "16", "16", "16", "0"]


def test_a_gamepads_buttons_and_stick_reach_the_cart(window):
    def stick(value):
        return event(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=value)

    a_down = event(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_A)
    unplug = event(pygame.CONTROLLERDEVICEREMOVED)
    played = window.play(BUTTONS, stick(-30000), stick(30000), stick(900), a_down, unplug)
    assert played.printed == ["0", "1", "2", "0", "16", "0"]


def test_the_pause_menu_stops_the_cart_and_runs_its_items(window):
    code = 'menuitem(1,"flee",function() printh"fled" end) function _draw() cls(8) end ' + BUTTONS
    played = window.play(
        code, tap(pygame.K_RETURN), tap(pygame.K_DOWN), event(pygame.KEYDOWN, key=pygame.K_z), []
    )
    assert played.printed == ["0", "fled", "0"]
    assert played.colours == [RED, DARK_BLUE, DARK_BLUE, RED, RED]


def test_saves_are_kept_in_pico8s_format_unless_told_otherwise(window, tmp_path):
    runs = [window.play(COUNTER, keep_saves=keep).printed for keep in (True, True, False, True)]
    assert runs == [["1.5"], ["3"], ["1.5"], ["4.5"]]
    lines = (tmp_path / "saves" / "counter.p8d.txt").read_text().splitlines()
    assert lines == ["00048000" + "0" * 56, *["0" * 64] * 6, "0" * 56 + "fffe0000"]


def test_a_damaged_save_is_left_alone(window, tmp_path):
    (save := tmp_path / "saves" / "counter.p8d.txt").parent.mkdir()
    save.write_text("0004")
    with pytest.raises(BadInput, match="damaged"):
        window.play(COUNTER)
    assert save.read_text() == "0004"


def test_it_reloads_a_changed_cart_and_can_survive_a_crash(window):
    played = window.play(
        "function _draw() cls(8) end",
        lambda: window.write("function _draw() nothing() end"),
        lambda: window.write("function _draw() cls(11) end"),
        survive_errors=True,
    )
    assert played.colours == [RED, DARK_BLUE, GREEN]


def test_a_crash_otherwise_ends_it_with_the_line(window):
    with pytest.raises(Failure, match=r"gäme\.p8:5"):
        window.play("a=1\nfunction _draw() nothing() end")


def test_a_machine_without_a_display_is_told_so(window, monkeypatch):
    pygame.display.init()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    with pytest.raises(BadInput, match="no display"):
        window.play(BUTTONS)


def test_a_recording_replays_to_the_same_crash(window, tmp_path):
    code = """poke(0x5f2d,1) menuitem(2,"arm",function() armed=true end)
function _update() printh(btn().." "..rnd().." "..stat(32).." "..stat(34)..stat(31))
if(armed and btn(5)) boom()
end"""
    record, lines = tmp_path / "bug.txt", []
    hold = event(pygame.KEYDOWN, key=pygame.K_RIGHT) + event(pygame.MOUSEBUTTONDOWN, pos=(52, 0), button=1)
    arm = tap(pygame.K_RETURN), tap(pygame.K_DOWN), tap(pygame.K_z)
    with pytest.raises(CartError, match="boom"):
        window.play(code, hold, event(pygame.TEXTINPUT, text="q"), *arm, [], tap(pygame.K_x), record=record)
    with pytest.raises(CartError, match="boom"):
        Console(Cart(code), on_printh=lines.append).press(record)
    assert lines == window.printed() and lines[2].startswith("2 ") and lines[2].endswith(" 10 1q")


def test_a_recording_replaces_only_another_recording(window, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(BadInput, match="would replace"):
        window.play(BUTTONS, record=notes)

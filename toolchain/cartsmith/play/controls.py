"""Keyboard and gamepad events, as PICO-8's buttons."""

from collections.abc import Iterable

import pygame
from pygame._sdl2 import controller

from cartsmith.harness.buttons import Event

HELP = "arrows move, Z is O, X is X, Enter pauses, Esc quits"

_KEYS = {
    key: button
    for button, keys in {
        "left": [pygame.K_LEFT],
        "right": [pygame.K_RIGHT],
        "up": [pygame.K_UP],
        "down": [pygame.K_DOWN],
        "o": [pygame.K_z, pygame.K_y, pygame.K_c, pygame.K_n],  # Y is where Z is on a German keyboard
        "x": [pygame.K_x, pygame.K_v, pygame.K_m],
        "pause": [pygame.K_RETURN, pygame.K_p],
    }.items()
    for key in keys
}
_PAD = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_A: "o",
    pygame.CONTROLLER_BUTTON_Y: "o",
    pygame.CONTROLLER_BUTTON_B: "x",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_START: "pause",
}
_STICK = {pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"), pygame.CONTROLLER_AXIS_LEFTY: ("up", "down")}
_DEAD_ZONE = 16384  # half way
_TYPED = {pygame.K_RETURN: "\r", pygame.K_BACKSPACE: "\b", pygame.K_TAB: "\t"}
_MOUSE_BUTTONS = {pygame.BUTTON_LEFT: 1, pygame.BUTTON_RIGHT: 2, pygame.BUTTON_MIDDLE: 4}


class Devkit:
    """Mouse and keyboard events, as the steps of a script."""

    def __init__(self) -> None:
        self._buttons = 0
        self._keys: set[int] = set()

    def read(self, events: Iterable[pygame.Event], screen: pygame.Rect) -> list[Event]:
        """Takes one frame's events. `screen` is where the picture is in the window."""
        steps = []
        for event in events:
            if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                bit = _MOUSE_BUTTONS.get(getattr(event, "button", 0), 0)
                self._buttons = self._buttons & ~bit | bit * (event.type == pygame.MOUSEBUTTONDOWN)
                x, y = (
                    (at - edge) * 128 // screen.width
                    for at, edge in zip(event.pos, screen.topleft, strict=True)
                )
                steps.append(Event("mouse", (x, y, self._buttons)))
            elif event.type == pygame.MOUSEWHEEL:
                steps.append(Event("wheel", (event.y,)))
            elif event.type == pygame.TEXTINPUT and event.text and event.text.isascii():
                steps.append(Event("type", (event.text,)))
            elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
                is_down = event.type == pygame.KEYDOWN
                (self._keys.add if is_down else self._keys.discard)(getattr(event, "scancode", 0))
                steps.append(Event("keys", tuple(sorted(self._keys))))
                steps += [Event("type", (_TYPED[event.key],))] if is_down and event.key in _TYPED else []
        return steps


class Controls:
    def __init__(self) -> None:
        controller.init()
        self._pads: list[controller.Controller] = []  # a pad sends events only while it is open
        self._down: dict[tuple[str, int], str] = {}  # by what holds it, as two keys can hold one button
        self.pressed: set[str] = set()

    @property
    def held(self) -> set[str]:
        """A tap that began and ended within one frame still counts."""
        return self.pressed | set(self._down.values())

    def read(self, events: Iterable[pygame.Event]) -> None:
        """Takes one frame's events."""
        self.pressed = set()
        for event in events:
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                self._set(("key", event.key), _KEYS.get(event.key), event.type == pygame.KEYDOWN)
            elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                self._set(
                    ("pad", event.button), _PAD.get(event.button), event.type == pygame.CONTROLLERBUTTONDOWN
                )
            elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _STICK:
                self._set(
                    ("stick", event.axis), _STICK[event.axis][event.value > 0], abs(event.value) > _DEAD_ZONE
                )
            elif event.type == pygame.CONTROLLERDEVICEADDED:
                self._pads.append(controller.Controller(event.device_index))
            elif event.type == pygame.CONTROLLERDEVICEREMOVED:
                self._down.clear()

    def _set(self, source: tuple[str, int], button: str | None, down: bool) -> None:
        if not (button and down):
            self._down.pop(source, None)
        elif self._down.get(source) != button:
            self._down[source] = button
            self.pressed.add(button)

"""Buttons and keys by name, and scripts of presses such as "down*2 o 30 right+x:10"."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from cartsmith.errors import BadInput, suggest

NAMES = ("left", "right", "up", "down", "o", "x")
MOUSE_BUTTONS = {"left": 1, "right": 2, "middle": 4}
SCANCODES = (
    dict(zip("abcdefghijklmnopqrstuvwxyz1234567890", range(4, 40), strict=True))
    | {"enter": 40, "escape": 41, "backspace": 42, "tab": 43, "space": 44}
    | {"right": 79, "left": 80, "down": 81, "up": 82, "ctrl": 224, "shift": 225, "alt": 226}
)
MOST_FRAMES = 10_000_000

_FIRST_PLAYER = {spelling: 1 << bit for bit, name in enumerate(NAMES) for spelling in (name, name[0])}
_BITS = _FIRST_PLAYER | {f"{name}2": bit << 8 for name, bit in _FIRST_PLAYER.items()}
_STEP = re.compile(
    r"(?:(?P<wait>\d{1,9})|(?P<held>[^:*~]+)(?::(?P<frames>\d{1,9}))?(?P<tied>~)?)(?:\*(?P<times>\d{1,9}))?"
)
_NUMBER = r"-?\d{1,4}"
_EVENTS = {
    "mouse": rf"{_NUMBER}/{_NUMBER}(/[0-7])?",
    "click": rf"{_NUMBER}/{_NUMBER}",
    "wheel": _NUMBER,
    "menu": r"[1-6](/\d\d?)?",
    "keys": r"[\w/]*",
    "type": r".+",
}


class Event(NamedTuple):
    """Input that takes no frame: "mouse", "wheel", "keys", "type" or "menu"."""

    kind: str
    values: tuple[int | str, ...]

    def __str__(self) -> str:
        values = (
            f"{value:02}" if self.kind == "keys" else quote(str(value), safe="") for value in self.values
        )
        return f"{self.kind}={'/'.join(values)}"


class _Press(NamedTuple):
    held: int
    down: int  # frames
    up: int
    times: int


@lru_cache(maxsize=256)
def bits(buttons: str) -> int:
    """Buttons such as "right+x", as btn() would return them."""
    held = 0
    for name in buttons.lower().split("+") if buttons else ():
        if name not in _BITS:
            raise BadInput.of(f"no button '{name[:40]}'", hint=suggest(name, NAMES))
        held |= _BITS[name]
    return held


def scancode(key: str | int) -> int:
    """A key's name, or a number of two digits or more."""
    if re.fullmatch("[0-9]{2,3}", str(key)) or isinstance(key, int):
        return int(key)
    if key.lower() not in SCANCODES:
        raise BadInput.of(f"no key '{key[:40]}'", hint=suggest(key, SCANCODES))
    return SCANCODES[key.lower()]


def steps(script: str) -> Iterator[int | Event]:
    """The buttons held in each frame, and the events between. A press is followed by a frame with none."""
    parsed = _parse(script)
    return (each for step in parsed for each in ([step] if isinstance(step, Event) else _frames_of(step)))


def frames(script: str) -> Iterator[int]:
    """The same, where only buttons will do."""
    parsed = _parse(script)
    for step in parsed:
        if isinstance(step, Event):
            raise BadInput.of(f"only the built-in console takes '{step.kind}=' in a script")
    return (held for step in parsed if isinstance(step, _Press) for held in _frames_of(step))


def write(played: Iterable[int | Event]) -> str:
    """The script whose `steps` are these."""
    words: list[str] = []
    for step, same in groupby(played):
        count = len(list(same))
        if isinstance(step, Event):
            words += [str(step)] * count
        elif step:
            names = (f"{NAMES[bit & 7]}{'2' * (bit > 7)}" for bit in range(14) if step >> bit & 1)
            words.append("+".join(names) + f":{count}" * (count > 1) + "~")
        else:
            if words and words[-1].endswith("~") and "=" not in words[-1]:
                words[-1], count = words[-1][:-1], count - 1
            words += [str(count)] * bool(count)
    repeats = ((word, len(list(same))) for word, same in groupby(words))
    return " ".join(
        " ".join([word] * times) if "=" in word or times == 1 else f"{word}*{times}"
        for word, times in repeats
    )


def read(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise BadInput.of(f"can't read it: {error.strerror}", file=path) from None
    except UnicodeDecodeError:
        raise BadInput.of("not UTF-8 text", file=path, hint="save it as UTF-8") from None


def _frames_of(press: _Press) -> Iterator[int]:
    held, down, up, times = press
    return (held if frame < down else 0 for _ in range(times) for frame in range(down + up))


@lru_cache(maxsize=256)
def _parse(script: str) -> tuple[_Press | Event, ...]:
    parsed: list[_Press | Event] = []
    for word in re.sub(r"(?<!\S)#.*", "", script).replace(",", " ").split():
        if "=" in word:
            parsed += _parse_event(word)
        elif not (step := _STEP.fullmatch(word)):
            raise BadInput.of(
                f"cannot read the press '{word[:40]}'", hint="write o, down*3, right+x:20 or 30"
            )
        elif step["wait"]:
            parsed.append(_Press(0, 0, int(step["wait"]), int(step["times"] or 1)))
        else:
            down, up = int(step["frames"] or 1), 0 if step["tied"] else 1
            parsed.append(_Press(bits(step["held"]), down, up, int(step["times"] or 1)))
    presses = (step for step in parsed if isinstance(step, _Press))
    if sum(max(down + up, 1) * times for _, down, up, times in presses) > MOST_FRAMES:
        raise BadInput.of(f"the presses last more than {MOST_FRAMES:,} frames")
    return tuple(parsed)


def _parse_event(word: str) -> list[_Press | Event]:
    kind, _, value = word.partition("=")
    if kind not in _EVENTS or not re.fullmatch(_EVENTS[kind], value, re.ASCII):
        hint = "write click=64/20, mouse=64/20/1, wheel=-1, type=hello, keys=w/space or menu=1"
        raise BadInput.of(f"cannot read the press '{word[:40]}'", hint=hint)
    if kind == "type":
        return [Event(kind, (unquote(value),))]
    if kind == "keys":
        return [Event(kind, tuple(scancode(key) for key in value.split("/") if key))]
    numbers = tuple(map(int, value.split("/")))
    if kind == "click":
        frame = _Press(0, 0, 1, 1)
        return [Event("mouse", (*numbers, 1)), frame, Event("mouse", (*numbers, 0)), frame]
    return [Event(kind, numbers)]

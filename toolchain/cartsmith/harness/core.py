"""Runs a cart on a user's fake-08 libretro core: a second opinion, from a runtime that people play on."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain, product, repeat
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cartsmith.cart import PALETTE, Cart, font, p8scii, read_cart, to_p8
from cartsmith.errors import BadInput, Failure
from cartsmith.harness import buttons, libretro
from cartsmith.harness.host import MOST_LOGGED
from cartsmith.harness.screen import SIZE
from cartsmith.harness.shelf import SUFFIXES, Shelf

_WHITE = 7
_NOT_A_CORE_HINT = "give fake08_libretro.so, .dylib or .dll, built for this machine"


@dataclass(frozen=True)
class CoreRun:
    log: list[str]  # the lines from printh()
    screens: list[bytes]  # as Console.pixels() gives them; the last is the last frame's
    frames: int
    frame_rate: int
    seconds: float  # of CPU, in the cart's frames
    sound: bytes = b""  # if asked for: 22,050 samples of 16 bits a second


class CoreError(Failure):
    """The cart crashed or hung on the core. `run` holds what came before, and any error screen last."""

    def __init__(self, message: str, run: CoreRun) -> None:
        super().__init__(message)
        self.run = run


def run_on_core(
    core: Path,
    cart: Cart | Path,
    *,
    carts: Mapping[str, Cart] | None = None,
    press: str = "",
    frames: int = 1,
    every: int = 0,
    timeout: float = 60,
    sound: bool = False,
) -> CoreRun:
    """Plays `press`, then waits until `frames` have run. The first frame includes the top level and `_init`.

    Keeps the last screen, and that of every `every`th frame. `timeout` is the seconds that a frame may take.
    load() finds `carts`, by file name, and copies of the files beside a cart that was given as a path.
    """
    if not core.is_file():
        raise BadInput.of("no such core", file=core, hint=_NOT_A_CORE_HINT)
    pressed = list(buttons.frames(press))
    if any(held > 0xFF for held in pressed):
        raise BadInput.of("fake-08 has no second player")
    with TemporaryDirectory(prefix="cartsmith-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "cart").write_bytes(_as_file(cart))
        for file, data in _siblings(Shelf(cart, carts or {})):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(data)
        (folder / "buttons").write_bytes(bytes(chain(pressed, repeat(0, max(frames, 1) - len(pressed)))))
        job = {"core": str(core.resolve()), "every": every, "timeout": timeout, "sound": sound}
        (folder / "job.json").write_text(json.dumps(job))
        output, result = _work(folder)
        screens = _read_screens(folder / "screens")
        heard = (folder / "sound").read_bytes() if (folder / "sound").exists() else b""
    printed = output.split(libretro.MARK)[1:2]
    log = [p8scii.to_unicode(line.decode("latin-1")) for line in b"".join(printed).splitlines()]
    frame_rate = 60 if result["refreshes"] < result["frames"] * 1.5 else 30
    run = CoreRun(log, screens, result["frames"], frame_rate, result["seconds"], heard)
    match result["outcome"]:
        case "ran":
            return run
        case "refused":
            raise CoreError("the core refused to load the cart", run)
        case "crashed" if "loading cart" in (shown := _read_error(screens[-1])).lower():
            raise CoreError(f"the core refused to load the cart: {shown}", run)
        case "crashed":
            raise CoreError(f"the cart crashed on fake-08: {_read_error(screens[-1])}", run)
        case "hung":
            raise CoreError(f"endless loop? frame {run.frames + 1} took over {timeout:g} s on fake-08", run)
        case "died" if printed:
            raise CoreError(f"the core itself stopped: {result['detail']}", run)
    raise BadInput.of(f"not a fake-08 core: {result['detail']}", file=core, hint=_NOT_A_CORE_HINT)


def _as_file(cart: Cart | Path) -> bytes:
    """A .p8.png goes as it is. Anything else is written out, with its #includes and all its sprite rows."""
    if isinstance(cart, Cart):
        return to_p8(cart)
    checked, data = read_cart(cart), cart.read_bytes()
    return data if data.startswith(b"\x89PNG") else to_p8(checked)


def _siblings(shelf: Shelf) -> Iterator[tuple[str, bytes]]:
    """A name can be computed, so all carts beside the first go along, and those in folders that it names."""
    yield from ((file, to_p8(cart)) for file, cart in shelf.carts.items() if file.endswith(SUFFIXES))
    code = shelf.carts[shelf.first].code
    if not shelf.folder or not re.search(r"\b(re)?load\b", code):
        return
    named = (inner for inner in shelf.folder.iterdir() if f"{inner.name}/" in code)
    for path in chain(shelf.folder.glob("*.p8*"), *(inner.rglob("*.p8*") for inner in named)):
        file = path.relative_to(shelf.folder).as_posix()
        is_given = file in shelf.carts and file != shelf.first
        if file.endswith(SUFFIXES) and not is_given and path.resolve().is_relative_to(shelf.folder):
            with suppress(BadInput):  # a damaged cart that is never loaded does no harm
                yield file, _as_file(path)


def _work(folder: Path) -> tuple[bytes, dict[str, Any]]:
    # Run as a script it starts at once; -I keeps this package's modules from hiding the standard ones.
    command = [sys.executable, "-I", libretro.__file__, str(folder)]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet) as worker:
        assert worker.stdout
        try:
            output = worker.stdout.read(MOST_LOGGED)
            flooded = len(output) == MOST_LOGGED
            if not flooded:
                worker.wait()
        finally:
            worker.kill()
    if not flooded and (folder / "result.json").exists():
        return output, json.loads((folder / "result.json").read_bytes())
    detail = (
        f"printh() wrote over {MOST_LOGGED // 1_000_000} MB" if flooded else f"status {worker.returncode}"
    )
    return output, {"outcome": "died", "detail": detail, "frames": 0, "refreshes": 0, "seconds": 0.0}


def _read_screens(path: Path) -> list[bytes]:
    screens = []
    if path.exists():
        with path.open("rb") as file:
            while len(screen := file.read(libretro.SCREEN_BYTES)) == libretro.SCREEN_BYTES:
                screens.append(bytes(map(_palette_index, memoryview(screen).cast("H"))))
    return screens


@cache
def _palette_index(rgb565: int) -> int:
    seen = (rgb565 >> 11 << 3, (rgb565 >> 5 & 63) << 2, (rgb565 & 31) << 3)
    gaps = [sum(abs(ours - theirs) for ours, theirs in zip(colour, seen, strict=True)) for colour in PALETTE]
    return gaps.index(min(gaps))


def _read_error(screen: bytes) -> str:
    """The message on the error screen: white, in lines of 26 characters, 8 pixels apart from (12, 20)."""
    glyphs = {chr(code): int.from_bytes(font.glyphs()[code][:5], "little") for code in range(32, 127)}

    def character_at(x: int, y: int) -> str:
        cell = product(range(5), range(3))
        seen = sum((screen[(y + row) * SIZE + x + bit] == _WHITE) << row * 8 + bit for row, bit in cell)
        return min(glyphs, key=lambda glyph: (glyphs[glyph] ^ seen).bit_count())  # its font is a little older

    return "".join(character_at(x, y) for y in range(20, 112, 8) for x in range(12, 116, 4)).strip()

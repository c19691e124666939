"""The process that holds a libretro core, which may crash, hang or print. `core.py` starts it.

It is given a folder with job.json, the cart and the buttons of each frame, and adds the screens, any
sound and result.json. The core writes printh() straight to standard output, which we bracket with MARK.
"""

import ctypes
import json
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from ctypes import CFUNCTYPE, c_bool, c_char_p, c_int16, c_size_t, c_uint, c_void_p
from pathlib import Path
from typing import Any, NoReturn

MARK = b"\0--\0"  # printh() stops at a zero byte, so no cart can write this
SCREEN_BYTES = 128 * 128 * 2  # RGB565

_GET_SAVE_DIRECTORY, _SET_PIXEL_FORMAT = 31, 10
_JOYPAD = 1
_BUTTON_BITS = {6: 0, 7: 1, 4: 2, 5: 3, 8: 4, 0: 5}  # libretro's id -> PICO-8's

# fake-08 shows a Lua error only on screen, under a banner that we learn from a cart that cannot load.
_BROKEN_CART = b"pico-8 cartridge\nversion 36\n__lua__\n)\n"
_BANNER_BYTES = 18 * 128 * 2

_flush_c_output = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush


class _Game(ctypes.Structure):
    _fields_ = (("path", c_char_p), ("data", c_char_p), ("size", c_size_t), ("meta", c_char_p))


class Core:
    def __init__(self, library: str, saves: Path) -> None:
        self.screen = bytes(SCREEN_BYTES)
        self.refreshes = 0
        self.sound: bytearray | None = None  # mono, once it is wanted
        self._held, self._polled = 0, False
        self._saves = ctypes.create_string_buffer(os.fsencode(saves))
        self._library = ctypes.CDLL(library)
        self._callbacks: list[object] = []  # the core keeps only their addresses
        self._connect("environment", self._environment, c_bool, c_uint, c_void_p)
        self._connect("video_refresh", self._show, None, c_void_p, c_uint, c_uint, c_size_t)
        self._connect("audio_sample", lambda *_: None, None, c_int16, c_int16)
        self._connect("audio_sample_batch", self._hear, c_size_t, c_void_p, c_size_t)
        self._connect("input_poll", self._poll, None)
        self._connect("input_state", self._is_held, c_int16, c_uint, c_uint, c_uint, c_uint)
        self._library.retro_init()

    def insert(self, cart: bytes) -> bool:
        """Returns whether the core took it."""
        self._game = _Game(b"cart", cart, len(cart), None)  # kept: the core reads it at the next frame
        self._library.retro_load_game.restype = c_bool
        return bool(self._library.retro_load_game(ctypes.byref(self._game)))

    def frame(self, held: int) -> None:
        """One frame of the cart. At 30 a second, the core idles for every other one of its own."""
        self._held, self._polled = held, False
        while not self._polled:
            self._library.retro_run()
            self.refreshes += 1

    def _connect(self, name: str, function: Callable[..., object], *signature: Any) -> None:
        self._callbacks.append(CFUNCTYPE(*signature)(function))
        getattr(self._library, f"retro_set_{name}")(self._callbacks[-1])

    def _environment(self, command: int, answer: int) -> bool:
        if command == _GET_SAVE_DIRECTORY:
            c_void_p.from_address(answer).value = ctypes.addressof(self._saves)
        return command in (_GET_SAVE_DIRECTORY, _SET_PIXEL_FORMAT)

    def _show(self, pixels: int | None, width: int, height: int, pitch: int) -> None:
        if pixels and (width, height, pitch) == (128, 128, 256):
            self.screen = ctypes.string_at(pixels, SCREEN_BYTES)

    def _hear(self, samples: int, count: int) -> int:
        if self.sound is not None:
            self.sound += memoryview(ctypes.string_at(samples, count * 4)).cast("h")[::2].tobytes()
        return count

    def _poll(self) -> None:
        self._polled = True

    def _is_held(self, port: int, device: int, _index: int, button: int) -> int:
        return self._held >> _BUTTON_BITS.get(button, 16) & 1 if (port, device) == (0, _JOYPAD) else 0


class _Job:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.options = json.loads((folder / "job.json").read_bytes())
        self.frames = 0
        self.seconds = 0.0
        self.refreshes = 0

    def run(self) -> NoReturn:
        threading.Thread(target=self._watch_for_a_hang, daemon=True).start()
        try:
            core = Core(self.options["core"], self.folder)
        except (OSError, AttributeError) as error:
            self._finish("not a core", str(error))
        cart = (self.folder / "cart").read_bytes()
        if core.insert(_BROKEN_CART):
            for _ in range(3):
                core.frame(0)
        banner = core.screen[:_BANNER_BYTES]
        if not core.insert(cart):
            self._finish("refused")
        if len(set(banner)) <= 2:
            self._finish("not a core", "it does not show fake-08's error screen")
        with (self.folder / "screens").open("wb") as screens:
            core.sound = bytearray() if self.options["sound"] else None
            self._play(core, banner, screens.write)
            (self.folder / "sound").write_bytes(core.sound or b"")
            if not core.screen.startswith(banner):
                core.frame(0)  # an error in the last frame shows in the next
            if crashed := core.screen.startswith(banner):
                screens.write(core.screen)
        self._finish("crashed" if crashed else "ran")

    def _play(self, core: Core, banner: bytes, keep: Callable[[bytes], object]) -> None:
        buttons, every = (self.folder / "buttons").read_bytes(), self.options["every"]
        started, core.refreshes = time.process_time(), 0
        _mark()
        for held in buttons:
            core.frame(held)
            _flush_c_output(None)
            if core.screen.startswith(banner):
                break
            self.frames += 1
            if self.frames == len(buttons) or (every and self.frames % every == 0):
                keep(core.screen)
        _mark()
        self.seconds, self.refreshes = time.process_time() - started, core.refreshes

    def _watch_for_a_hang(self) -> None:
        seen, since = self.frames, time.monotonic()
        while time.monotonic() - since < self.options["timeout"]:
            time.sleep(0.05)
            if self.frames != seen:
                seen, since = self.frames, time.monotonic()
        self._finish("hung")

    def _finish(self, outcome: str, detail: str = "") -> NoReturn:
        result = {"outcome": outcome, "detail": detail, "frames": self.frames, "seconds": self.seconds}
        with suppress(OSError):  # whoever started us may be gone
            draft = self.folder / outcome  # a core that is still running may kill us at any moment
            draft.write_text(json.dumps(result | {"refreshes": self.refreshes}))
            draft.replace(self.folder / "result.json")
        _flush_c_output(None)
        os._exit(0)  # the core may still be running, and has nothing worth saving


def _mark() -> None:
    _flush_c_output(None)
    os.write(1, MARK)


if __name__ == "__main__":
    _Job(Path(sys.argv[1])).run()

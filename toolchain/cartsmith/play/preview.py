"""A window on the harness, for a machine with neither PICO-8 nor fake-08."""

import os
import random
import sys
import textwrap
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from cartsmith.cart import PALETTE, font, p8scii, read_cart, write_atomically
from cartsmith.errors import BadInput, Failure
from cartsmith.harness import Console, buttons
from cartsmith.play import saves
from cartsmith.play.controls import HELP, Controls, Devkit
from cartsmith.play.sources import with_sources
from cartsmith.play.speaker import Speaker

SIZE = 128
FIRST_SCALE = 5
DEVKIT_MODE = 0x5F2D
CONTINUE, RESET = "continue", "reset cart"
RECORDED = "# Presses recorded by cartsmith, from a start with seed 0 and no saved game"

OwnLua = Callable[[], Mapping[Path, str]]  # the author's files as they are now


class Preview:
    """A cart file, running. It starts again whenever the file changes."""

    def __init__(
        self,
        path: Path,
        *,
        keep_saves: bool,
        survive_errors: bool,
        own_lua: OwnLua = dict,
        recording: bool = False,
    ) -> None:
        self.played: list[int | buttons.Event] = []  # since the cart last started
        self._recording = recording  # then it starts as a test does: seed 0, and no saved game
        self._own_lua = own_lua
        self._speaker = Speaker()
        self._path = path
        self._keep_saves = keep_saves and not recording
        self._survive_errors = survive_errors
        self._version: tuple[int, int] | None = None
        self._console: Console | None = None
        self._save: Path | None = None
        self._saved: list[float] | None = None
        self._cursor: int | None = None  # in the pause menu
        self._error = ""
        self._stale: set[str] = set()  # held since the pause menu closed, so not meant for the cart

    @property
    def frame_rate(self) -> int:
        return self._console.frame_rate if self._console else 30

    def advance(self, controls: Controls, devkit: Sequence[buttons.Event] = ()) -> None:
        try:
            self._follow_file()
            if self._console:
                try:
                    self._play(self._console, controls, devkit)
                finally:
                    self._keep_save()
        except (BadInput, Failure) as error:
            if not self._survive_errors:
                raise
            print(error, file=sys.stderr, flush=True)
            self._console, self._error = None, str(error)

    def picture(self) -> pygame.Surface:
        pixels = bytearray(self._console.pixels() if self._console else SIZE * SIZE)
        if not self._console:
            reason = self._error.partition("\n")[0].rpartition(os.sep)[2].encode("ascii", "replace").decode()
            _panel(pixels, ["the cart crashed", "", *textwrap.wrap(reason.lower(), 28, max_lines=12)])
        elif self._cursor is not None:
            items = enumerate(_menu(self._console))
            _panel(pixels, [f"{'▶' if row == self._cursor else ' '} {item}" for row, item in items])
        picture = pygame.image.frombytes(bytes(pixels), (SIZE, SIZE), "P")
        picture.set_palette(PALETTE)
        return picture

    def _follow_file(self) -> None:
        try:
            status = self._path.stat()
        except OSError:
            return  # play on, until it is built again
        if self._version != (version := (status.st_mtime_ns, status.st_size)):
            self._version = version
            self._start()

    def _start(self) -> None:
        cart, own_lua = read_cart(self._path), self._own_lua()
        self._save = saves.save_path(cart, self._path.stem) if self._keep_saves else None
        self._saved = saves.read_save(self._save) if self._save else None
        self._cursor, self.played = None, []
        self._console = Console(
            self._path,
            cartdata=self._saved,
            seed=0 if self._recording else random.randrange(32768),
            on_printh=print,
            on_sound=self._speaker.mixer.obey,
            read=lambda path: with_sources(read_cart(path), own_lua),
        )

    def _play(self, console: Console, controls: Controls, devkit: Sequence[buttons.Event]) -> None:
        if "pause" in controls.pressed and self._cursor is None:
            self._cursor = 0
        elif self._cursor is None:
            self._stale &= controls.held - controls.pressed
            for event in devkit if devkit and console.peek(DEVKIT_MODE)[0] & 1 else ():
                self._take(console, event)
            self._take(console, buttons.bits("+".join(controls.held - self._stale - {"pause"})))
            self._speaker.feed(console)
        elif controls.pressed & {"o", "x", "pause"}:
            row, self._cursor, self._stale = self._cursor, None, controls.held
            item = _menu(console)[row]
            if item == RESET:
                self._start()
            elif item != CONTINUE and self._take(console, buttons.Event("menu", (console.menu_slots[item],))):
                self._cursor = min(row, len(_menu(console)) - 1)
        else:
            move = ("down" in controls.pressed) - ("up" in controls.pressed)
            self._cursor = (self._cursor + move) % len(_menu(console))

    def _take(self, console: Console, step: int | buttons.Event) -> object:
        if self._recording:
            self.played.append(step)
        return console.take(step)

    def _keep_save(self) -> None:
        numbers = self._console.cartdata if self._console else None
        if self._save and numbers and numbers != self._saved:
            saves.write_save(self._save, numbers)
            self._saved = numbers


def show(
    path: Path,
    *,
    frames: int | None = None,
    keep_saves: bool = True,
    survive_errors: bool = False,
    own_lua: OwnLua = dict,
    record: Path | None = None,
) -> None:
    """Returns when the window is closed, or after `frames`. `record` gets the presses, even after a crash."""
    if record and record.exists() and not buttons.read(record).startswith(RECORDED):
        raise BadInput.of(
            "the recording would replace another file", file=record, hint="give it another name"
        )
    preview = None
    try:
        window = _open_window(f"{path.stem} (preview)")
        print(f"Keys: {HELP}. Gamepads work too.", flush=True)
        preview = Preview(
            path,
            keep_saves=keep_saves,
            survive_errors=survive_errors,
            own_lua=own_lua,
            recording=bool(record),
        )
        controls, devkit, clock = Controls(), Devkit(), pygame.Clock()
        for _ in count() if frames is None else range(frames):
            events = pygame.event.get()
            if any(map(_means_quit, events)):
                break
            controls.read(events)
            side = max(1, min(window.size) // SIZE) * SIZE  # whole pixels only
            screen = pygame.Rect(0, 0, side, side).move_to(center=window.get_rect().center)
            preview.advance(controls, devkit.read(events, screen))
            picture = pygame.transform.scale(preview.picture(), (side, side))
            window.fill("black")
            window.blit(picture, screen)
            pygame.display.flip()
            clock.tick(preview.frame_rate)
    finally:
        pygame.quit()
        if record and preview:
            lines = textwrap.wrap(
                buttons.write(preview.played), 100, break_long_words=False, break_on_hyphens=False
            )
            write_atomically(record, "\n".join([RECORDED, *lines, ""]).encode())


def _open_window(title: str) -> pygame.Surface:
    hint = "'cartsmith run' takes screenshots without one"
    try:
        pygame.display.init()
        # With no display, SDL quietly picks a driver that shows nothing.
        if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
            raise BadInput.of("there is no display to open the preview on", hint=hint)
        pygame.display.set_caption(title)
        return pygame.display.set_mode((SIZE * FIRST_SCALE,) * 2, pygame.RESIZABLE)
    except pygame.error as error:
        raise BadInput.of(f"can't open a window: {error}", hint=hint) from error


def _means_quit(event: pygame.Event) -> bool:
    return event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE)


def _menu(console: Console) -> list[str]:
    return [CONTINUE, *console.menu, RESET]


def _panel(pixels: bytearray, lines: list[str]) -> None:
    """White text on a dark band across the middle."""
    top = SIZE // 2 - len(lines) * 4
    pixels[(top - 4) * SIZE : (SIZE - top + 2) * SIZE] = b"\1" * (len(lines) * 8 + 6) * SIZE
    for row, line in enumerate(lines):
        left = 8
        for character in p8scii.from_source(line):
            for y, bits in enumerate(font.glyphs()[ord(character)], top + row * 8):
                for x in range(left, min(left + 8, SIZE)):
                    if bits >> x - left & 1:
                        pixels[y * SIZE + x] = 7
            left += p8scii.width(character)

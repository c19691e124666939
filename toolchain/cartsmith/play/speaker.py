"""The preview's loudspeaker."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from cartsmith.cart import ROM_SIZE
from cartsmith.harness import Console
from cartsmith.sound import RATE, Mixer

# One piece plays while the next waits. Each outlasts a frame, so that the device never runs dry.
_PIECE = RATE // 20


class Speaker:
    """Mixes as the device asks, not by the frame, so that a slow or fast frame bends no tempo."""

    def __init__(self) -> None:
        self.mixer = Mixer()
        self._channel: pygame.mixer.Channel | None = None
        try:
            with _hushed():
                pygame.mixer.init(RATE, -16, 1, buffer=256, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)
        except (pygame.error, NotImplementedError) as error:
            print(f"There is no audio device, so the preview is silent ({error}).", flush=True)

    def feed(self, console: Console) -> None:
        for _ in range(2):
            if self._channel and self._channel.get_queue() is None:
                samples = self.mixer.mix(console.peek(0, ROM_SIZE), _PIECE)
                self._channel.queue(pygame.mixer.Sound(buffer=samples))


@contextmanager
def _hushed() -> Iterator[None]:
    """With no sound card, ALSA writes a page of complaints straight to standard error."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)

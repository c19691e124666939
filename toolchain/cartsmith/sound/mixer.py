"""Four channels, and the music that moves through its patterns on them."""

import numpy as np

from cartsmith.cart import BLANK_ROM
from cartsmith.cart.music import PATTERNS, effects_in, pattern_after
from cartsmith.sound.notes import RATE, TICK, Effect, Notes, Samples
from cartsmith.sound.voice import Voice


def pattern_length(rom: bytes, pattern: int) -> int:
    """In samples: that of the first channel that does not loop, or else of the slowest."""
    effects = [Effect.read(rom, number) for number in effects_in(rom, pattern).values()]
    leading = [effect for effect in effects if not effect.loops][:1] or effects
    return max((effect.speed * effect.length * TICK for effect in leading), default=0)


class Mixer:
    """Give `obey` to a console as its `on_sound`, and call `mix` as time passes.

    The console chooses the channels, so what is heard is what stat() tells the cart.
    """

    def __init__(self) -> None:
        self._rom = BLANK_ROM
        self._effects: dict[int, Voice] = {}  # by channel; each hides the music there
        self._music: dict[int, Voice] = {}
        self._next: int | None = None  # the pattern to come
        self._left = 0  # samples of this one
        self._level, self._fade = 1.0, 0.0  # the music's volume, and its change in a sample
        self._owed = 0.0  # a frame at 60 a second is not a whole number of samples

    def obey(self, order: str, *numbers: float) -> None:
        match order, *map(int, numbers):
            case "start", int(channel), int(effect), int(first), int(most):
                self._effects[channel] = self._voice(effect, first, most)
            case "stop", int(channel):
                self._effects.pop(channel, None)
            case "release", int(channel) if channel in self._effects:
                self._effects[channel].notes.released = True
            case "music", int(pattern), int(milliseconds):
                self._start_music(pattern, milliseconds * RATE // 1000)
            case ("silence",):
                self._effects = {}
                self._start_music(-1, 0)

    def mix(self, rom: bytes, samples: int) -> bytes:
        """The next samples, mono, 16 bits each in the machine's order. `rom` is memory from address 0."""
        self._rom = rom
        sound = np.zeros(samples)
        hidden = {}
        for channel, voice in list(self._effects.items()):
            played = voice.take(samples)
            hidden[channel] = len(played)
            sound[: len(played)] += played
            if len(played) < samples:
                del self._effects[channel]
        if self._left or self._next is not None:
            sound += self._mix_music(samples, hidden)
        return bytes((sound.clip(-1, 1) * 32767).astype(np.int16).data)

    def mix_frame(self, rom: bytes, frame_rate: int) -> bytes:
        samples, self._owed = divmod(self._owed + RATE / frame_rate, 1)
        return self.mix(rom, int(samples))

    def _voice(self, effect: int, first: int = 0, most: int = 0) -> Voice:
        return Voice(Notes(lambda: self._rom, effect, first, most))

    def _start_music(self, pattern: int, fade: int) -> None:
        if 0 <= pattern < PATTERNS:
            self._next, self._left = pattern, 0
            self._level, self._fade = (0, 1 / fade) if fade > 0 else (1, 0)
        elif fade > 0 and self._level:
            self._fade = -self._level / fade
        else:
            self._next, self._left = None, 0

    def _mix_music(self, samples: int, hidden: dict[int, int]) -> Samples:
        sound, done = np.zeros(samples), 0
        while done < samples and (self._left or self._start_pattern()):
            stretch = min(samples - done, self._left)
            for channel, voice in self._music.items():
                played = voice.take(stretch)
                played[: max(hidden.get(channel, 0) - done, 0)] = 0
                sound[done : done + len(played)] += played
            done, self._left = done + stretch, self._left - stretch
        if self._fade:
            sound *= (self._level + self._fade * np.arange(samples)).clip(0, 1)
            self._level = min(max(self._level + self._fade * samples, 0), 1)
            if self._level == 0:
                self._start_music(-1, 0)
        return sound

    def _start_pattern(self) -> bool:
        if (pattern := self._next) is not None:
            self._left = pattern_length(self._rom, pattern)
            self._music = {at: self._voice(effect) for at, effect in effects_in(self._rom, pattern).items()}
            self._next = pattern_after(self._rom, pattern) if self._left else None
        return self._left > 0

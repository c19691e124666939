"""A sound effect's notes, as the pitch, volume and waveform of every sample."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cartsmith.cart.model import NOTE_BYTES, SECTIONS, SOUND_BYTES

RATE = 22050
TICK = 183  # samples; a note lasts `speed` ticks
NOTES = 32

Samples = NDArray[np.float64]
PITCH, VOLUME, WAVEFORM = range(3)  # the rows that `Notes.take` gives

_SLIDE, _VIBRATO, _DROP, _FADE_IN, _FADE_OUT, _FAST_ARPEGGIO, _SLOW_ARPEGGIO = range(1, 8)
_HERTZ = 440 * 2 ** ((np.arange(64) - 33) / 12)
_C2 = 24  # a custom instrument plays as written at this key, and a first note slides from it
_VIBRATO_HERTZ, _VIBRATO_DEPTH = 7.5, 2 ** (1 / 48) - 1
_EASE = np.linspace(1, 0, 24)  # a jump in volume would click


class Note(NamedTuple):
    key: int = _C2
    waveform: int = 0
    volume: float = 0
    effect: int = 0
    custom: bool = False  # the waveform is then the number of a sound effect


class Effect(NamedTuple):
    """A sound effect, as it lies in memory."""

    data: bytes
    speed: int
    loop_start: int
    loop_end: int

    @classmethod
    def read(cls, rom: bytes, number: int) -> Self:
        start = SECTIONS["sfx"].start + number * SOUND_BYTES
        data = rom[start : start + SOUND_BYTES]
        return cls(data, max(data[65], 1), data[66], data[67])

    @property
    def loops(self) -> bool:
        return self.loop_end > self.loop_start

    @property
    def length(self) -> int:
        """In notes. A loop's start with no end is a length."""
        return self.loop_start if self.loop_start and not self.loop_end else NOTES

    def note(self, index: int) -> Note:
        notes = self.data[:NOTE_BYTES]
        bits = int.from_bytes(notes[index * 2 : index * 2 + 2], "little")  # rests past the 32nd
        return Note(bits & 63, bits >> 6 & 7, (bits >> 9 & 7) / 7, bits >> 12 & 7, bits >= 0x8000)


class Notes:
    """An effect being played. Each note is read as it starts, since a cart may rewrite it meanwhile."""

    def __init__(
        self, rom: Callable[[], bytes], number: int, first: int = 0, most: int = 0, *, nested: bool = False
    ) -> None:
        self.released = False  # from its loop
        self._rom, self._number, self._nested = rom, number, nested
        self._notes = self._play(max(first, 0), most)
        self._left: Samples = np.empty((3, 0))

    def take(self, samples: int) -> Samples:
        """The next samples, in three rows. There are fewer once the effect ends."""
        parts, ready = [self._left], self._left.shape[1]
        while ready < samples and (note := next(self._notes, None)) is not None:
            parts.append(note)
            ready += note.shape[1]
        whole = np.concatenate(parts, axis=1) if len(parts) > 1 else self._left
        self._left = whole[:, samples:]
        return whole[:, :samples]

    def _play(self, index: int, most: int) -> Iterator[Samples]:
        before, volume, instrument = Note(), 0.0, None
        for _ in range(most) if most else count():
            effect = Effect.read(self._rom(), self._number)
            if effect.loops and index >= effect.loop_end and not self.released:
                index = effect.loop_start
            if index >= max(effect.length, effect.loop_end):
                return
            note = effect.note(index)
            if note.custom and not self._nested:
                if instrument is None or _starts_afresh(note, before):
                    instrument = Notes(self._rom, note.waveform, nested=True)
                plain = note._replace(effect=0) if note.effect == _DROP else note
                rows = _through(instrument, _shape(effect, index, plain, before))
            else:
                rows = _shape(effect, index, note, before)
            if step := volume - rows[VOLUME, 0]:
                rows[VOLUME, : len(_EASE)] += step * _EASE
            before, volume, index = note, rows[VOLUME, -1], index + 1
            yield rows


def _starts_afresh(note: Note, before: Note) -> bool:
    """A custom instrument plays on through notes of one pitch. Drop turns that round, and does not drop."""
    if not before.custom or before.waveform != note.waveform:
        return True
    return (before.key != note.key or not before.volume) != (note.effect == _DROP)


def _through(instrument: Notes, rows: Samples) -> Samples:
    own = instrument.take(rows.shape[1])
    end = own.shape[1]
    rows[PITCH, :end] *= own[PITCH] / _HERTZ[_C2]
    rows[VOLUME, :end] *= own[VOLUME]
    rows[WAVEFORM, :end] = own[WAVEFORM]
    rows[VOLUME, end:] = 0
    return rows


def _shape(effect: Effect, index: int, note: Note, before: Note) -> Samples:
    length = effect.speed * TICK
    rows = np.empty((3, length))
    rows[PITCH], rows[VOLUME], rows[WAVEFORM] = _HERTZ[note.key], note.volume, note.waveform
    if not note.effect:
        return rows
    sample = np.arange(length)
    gone = sample / length
    if note.effect == _SLIDE:
        rows[PITCH] += (_HERTZ[before.key] - _HERTZ[note.key]) * (1 - gone)
        if before.volume:
            rows[VOLUME] += (before.volume - note.volume) * (1 - gone)
    elif note.effect == _VIBRATO:
        swing = np.abs(sample * (_VIBRATO_HERTZ / RATE) % 1 * 4 - 2) - 1
        rows[PITCH] *= 1 + _VIBRATO_DEPTH * swing
    elif note.effect == _DROP:
        rows[PITCH] *= 1 - gone
    elif note.effect == _FADE_IN:
        rows[VOLUME] *= gone
    elif note.effect == _FADE_OUT:
        rows[VOLUME] *= 1 - gone
    else:
        ticks = (4 if note.effect == _FAST_ARPEGGIO else 8) // (2 if effect.speed <= 8 else 1)
        chord = _HERTZ[[effect.note(index & ~3 | each).key for each in range(4)]]
        rows[PITCH] = chord[(index * length + sample) // (ticks * TICK) & 3]
    return rows

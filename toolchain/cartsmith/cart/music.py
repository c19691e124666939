"""How a cart's music patterns follow one another, and which channels they take."""

from collections.abc import Iterable

from cartsmith.cart.model import SECTIONS

PATTERNS, CHANNELS = 64, 4
ALL_CHANNELS = 0b1111

_MUTED, _FLAG = 0x40, 0x80
_LOOP_START, _LOOP_END, _STOP = range(3)  # the channel whose top bit holds each flag


def effects_in(rom: bytes, pattern: int) -> dict[int, int]:
    """The sound effect that each channel plays, but for the muted ones."""
    return {channel: entry & 63 for channel, entry in enumerate(_entries(rom, pattern)) if not entry & _MUTED}


def is_empty(rom: bytes, pattern: int) -> bool:
    """Whether every channel is muted, so that music which reaches this pattern ends."""
    return not effects_in(rom, pattern)


def pattern_after(rom: bytes, pattern: int) -> int | None:
    if _flagged(rom, pattern, _STOP):
        return None
    if _flagged(rom, pattern, _LOOP_END):
        return next((start for start in range(pattern, 0, -1) if _flagged(rom, start, _LOOP_START)), 0)
    return pattern + 1 if pattern + 1 < PATTERNS else None


def tune(rom: bytes, start: int) -> list[int]:
    """The patterns that music(start) plays, until it ends or comes round again."""
    patterns: list[int] = []
    pattern = start if 0 <= start < PATTERNS else None
    while pattern is not None and pattern not in patterns and not is_empty(rom, pattern):
        patterns.append(pattern)
        pattern = pattern_after(rom, pattern)
    return patterns


def reserved_channels(rom: bytes, starts: Iterable[int]) -> int:
    """The mask for music() that keeps effects off the channels of these tunes. -1 is silence.

    It is 0, which reserves nothing, if they take all four: PICO-8 would then have none for an effect,
    and fake-08 does not play a channel that the mask leaves out.
    """
    used = {each for start in starts for pattern in tune(rom, start) for each in effects_in(rom, pattern)}
    mask = sum(1 << channel for channel in used)
    return 0 if mask == ALL_CHANNELS else mask


def _entries(rom: bytes, pattern: int) -> bytes:
    start = SECTIONS["music"].start + pattern * CHANNELS
    return rom[start : start + CHANNELS]


def _flagged(rom: bytes, pattern: int, flag: int) -> bool:
    return bool(_entries(rom, pattern)[flag] & _FLAG)

"""How fast sound is made and, with FAKE08_CORE set, how it differs from fake-08's."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from cartsmith.cart import BLANK_ROM, ROM_SIZE, Cart
from cartsmith.harness import Console, run_on_core
from cartsmith.project import load_rules, rule_set_ids
from cartsmith.sound import RATE, Mixer
from cartsmith.sound.notes import Samples

SECONDS = 30
WAVEFORMS = "triangle", "tilted saw", "saw", "square", "pulse", "organ", "noise", "phaser"
EFFECTS = "none", "slide", "vibrato", "drop", "fade in", "fade out", "fast arpeggio", "slow arpeggio"


def _note(key: int, waveform: int = 0, effect: int = 0) -> int:
    """At full volume. Waveforms from 8 are custom instruments."""
    return key | (waveform & 7) << 6 | 7 << 9 | effect << 12 | waveform >> 3 << 15


def _effect(notes: Iterable[int], speed: int) -> bytes:
    return b"".join(note.to_bytes(2, "little") for note in notes).ljust(65, b"\0") + bytes([speed, 0, 0])


def _rom(*effects: bytes, pattern: bytes = b"") -> bytes:
    rom = BLANK_ROM[:0x3100] + pattern
    rom += BLANK_ROM[len(rom) : 0x3200] + b"".join(effects)
    return rom + BLANK_ROM[len(rom) :]


def _speed(rom: bytes, pattern: int) -> float:
    """Mixed a frame at a time, as `run --wav` does."""
    mixer, started = Mixer(), time.process_time()
    mixer.obey("music", pattern, 0)
    for _ in range(SECONDS * 30):
        mixer.mix_frame(rom, 30)
    return SECONDS / (time.process_time() - started)


def _both(core: Path, call: str, rom: bytes, seconds: int) -> tuple[Samples, Samples]:
    cart, frames, mixer = Cart(f"{call} function _update() end", rom), seconds * 30, Mixer()
    memory = Console(cart, on_sound=mixer.obey).peek(0, ROM_SIZE)
    theirs = run_on_core(core, cart, frames=frames, sound=True).sound
    ours = mixer.mix(memory, len(theirs) // 2)
    return np.frombuffer(ours, np.int16) / 32768, np.frombuffer(theirs, np.int16) / 32768


def _pitches(sound: Samples, window: int) -> Samples:
    """The strongest frequency in each window, in cents. A window is too short to place one under 60 Hz."""
    windows = sound[: len(sound) // window * window].reshape(-1, window)
    windows = (windows - windows.mean(axis=1, keepdims=True)) * np.hanning(window)
    hertz = np.abs(np.fft.rfft(windows, 1 << 17)).argmax(axis=1) * RATE / (1 << 17)
    return np.asarray(1200 * np.log2(np.maximum(hertz, 60)))


def _decibels(ours: Samples, theirs: Samples) -> str:
    return f"{20 * np.log10(ours.std() / theirs.std()):+.1f} dB"


def _lag(ours: Samples, theirs: Samples) -> float:
    """In milliseconds: the shift at which the two sounds' rises in loudness match best."""
    rises = [np.diff(np.convolve(each**2, np.hanning(661), "valid")[::11]) for each in (ours, theirs)]
    return float(np.correlate(rises[1], rises[0][200:-200]).argmax() - 200) * 11_000 / RATE


def _compare(core: Path) -> None:
    print("\nsound | pitch against fake-08, median and worst, in cents | loudness against fake-08")
    keys = [12, 24, 33, 48]
    carts = {name: [[_note(key, wave) for key in keys]] for wave, name in enumerate(WAVEFORMS)}
    carts |= {
        name: [[_note(key, 0, effect) for key in (33, 37, 40, 45)]] for effect, name in enumerate(EFFECTS)
    }
    carts["custom instrument"] = [[_note(key, 9) for key in keys], [_note(31, 3)] * 32]
    for name, effects in carts.items():
        ours, theirs = _both(core, "sfx(0)", _rom(*(_effect(notes, 64) for notes in effects)), 2)
        gaps = np.abs(_pitches(ours, 732) - _pitches(theirs, 732))
        pitch = "" if name == "noise" else f"{np.median(gaps):.0f}, {gaps.max():.0f}"
        print(f"{name} | {pitch} | {_decibels(ours, theirs)}")
    print(f"\nbattle tune | loudness against fake-08 | fake-08's lag at the start, and after {SECONDS} s")
    for name, rom, pattern in _tunes():
        ours, theirs = _both(core, f"music({pattern})", rom, SECONDS)
        lags = [
            f"{_lag(ours[part], theirs[part]):+.0f} ms" for part in (slice(3 * RATE), slice(-3 * RATE, None))
        ]
        print(f"{name} | {_decibels(ours, theirs)} | {', '.join(lags)}")


def _tunes() -> Iterable[tuple[str, bytes, int]]:
    for rule_set in rule_set_ids():
        game = load_rules(rule_set)
        yield rule_set, game.art.rom, game.rules.content.music.battle


def run() -> None:
    print("tune | times real time")
    for name, rom, pattern in _tunes():
        print(f"{name}'s battle | {_speed(rom, pattern):.0f}")
    for name, wave in ("four channels of the shortest notes", 7), ("the same on custom instruments", 8):
        instrument = _effect([_note(24 + step, step % 8, step % 8) for step in range(32)], 1)
        notes = _effect([_note(24 + step, wave, step % 8) for step in range(32)], 1)
        print(f"{name} | {_speed(_rom(instrument, notes, pattern=bytes([129, 129, 1, 1])), 0):.0f}")
    if core := os.environ.get("FAKE08_CORE"):
        _compare(Path(core))

"""The eight waveforms, and an oscillator that plays notes on them."""

import numpy as np

from cartsmith.sound.notes import RATE, Notes, Samples

_NOISE, _PHASER = 6, 7
_STEPS = 4096  # in one cycle of a waveform
_BEAT = 128  # the phaser's two triangles drift apart and back in this many cycles

# Straight lines through these corners: where in the cycle, then the level at full volume.
_CORNERS = (
    ((0, 0.5, 1), (0.5, -0.5, 0.5)),  # triangle
    ((0, 0.9, 1), (-0.5, 0.5, -0.5)),  # tilted saw
    ((0, 0.5, 0.5, 1), (0, 0.3265, -0.3265, 0)),  # saw
    ((0, 0.5, 0.5, 1), (0.25, 0.25, -0.25, -0.25)),  # square
    ((0, 1 / 3, 1 / 3, 1), (0.25, 0.25, -0.25, -0.25)),  # pulse
    ((0, 0.25, 0.5, 0.75, 1), (-1 / 3, 1 / 3, -1 / 3, 1 / 9, -1 / 3)),  # organ
)
_CYCLES = [np.interp((np.arange(_STEPS) + 0.5) / _STEPS, *corners) for corners in _CORNERS]

# Noise glides between random levels, so that a higher note is brighter. Seeded: a recording is repeatable.
_LEVELS_A_CYCLE = 8
_LEVELS = np.random.default_rng(0).uniform(-0.26, 0.26, 1 << 16)


class Voice:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self._cycles = 0.0

    def take(self, samples: int) -> Samples:
        """The next samples, from -1 to 1. There are fewer once the effect ends."""
        pitch, volume, waveform = self.notes.take(samples)
        sound = np.zeros(len(pitch))
        if len(pitch):
            cycles = self._cycles + pitch.cumsum() / RATE
            self._cycles = cycles[-1]
            edges = [0, *((waveform[1:] != waveform[:-1]).nonzero()[0] + 1).tolist(), len(pitch)]
            for part in map(slice, edges, edges[1:]):
                sound[part] = _wave(int(waveform[part.start]), cycles[part]) * volume[part]
        return sound


def _wave(waveform: int, cycles: Samples) -> Samples:
    if waveform == _NOISE:
        between, whole = np.modf(cycles * _LEVELS_A_CYCLE)
        at = whole.astype(np.int64)
        noise: Samples = _LEVELS[at % len(_LEVELS)] * (1 - between)
        return noise + _LEVELS[(at + 1) % len(_LEVELS)] * between
    if waveform == _PHASER:
        drift = np.abs(cycles / _BEAT % 1 - 0.5)
        return (_wave(0, cycles + drift) - 2 * _wave(0, cycles)) / 3
    return np.asarray(_CYCLES[waveform][(cycles * _STEPS).astype(np.int64) & _STEPS - 1])

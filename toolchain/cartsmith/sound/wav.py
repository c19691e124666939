"""Sound as the bytes of a WAV file."""

import wave
from io import BytesIO

from cartsmith.cart.music import tune
from cartsmith.errors import BadInput
from cartsmith.sound.mixer import Mixer, pattern_length
from cartsmith.sound.notes import RATE


def to_wav(samples: bytes) -> bytes:
    with wave.open(file := BytesIO(), "wb") as wav:
        wav.setparams((1, 2, RATE, 0, "NONE", ""))
        wav.writeframes(samples)
    return file.getvalue()


def tune_wav(rom: bytes, pattern: int) -> bytes:
    """The tune that starts at `pattern`, once through."""
    if not (patterns := tune(rom, pattern)):
        raise BadInput.of(f"there is no music at pattern {pattern}")
    mixer = Mixer()
    mixer.obey("music", pattern, 0)
    return to_wav(b"".join(mixer.mix(rom, pattern_length(rom, each)) for each in patterns))

"""PICO-8's synthesiser. It loads numpy, so import it only when sound is asked for."""

from cartsmith.extras import needs

with needs("play", "sound"):
    from cartsmith.sound.mixer import Mixer
    from cartsmith.sound.notes import RATE
    from cartsmith.sound.wav import to_wav, tune_wav

__all__ = ["RATE", "Mixer", "to_wav", "tune_wav"]

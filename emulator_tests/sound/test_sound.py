"""What a cart sounds like. Pitches follow from A = 440 Hz at key 33, and times from 183 samples a tick."""

import subprocess
import sys
import wave

import numpy as np
import pytest

from cartsmith.cart import BLANK_ROM, ROM_SIZE, Cart, to_p8
from cartsmith.cart.music import is_empty, reserved_channels, tune
from cartsmith.errors import BadInput
from cartsmith.harness import Console, run_on_core
from cartsmith.project import load_rules, rule_set_ids
from cartsmith.sound import Mixer, tune_wav
from emulator_tests.author.helpers import cartsmith
from emulator_tests.harness.helpers import CORE, needs_core

RATE, TICK, A, OFF, FLAG = 22050, 183, 33, 64, 128
NOTE = 30 * TICK


def note(key=A, wave=0, effect=0, volume=7):
    return key | wave % 8 << 6 | volume << 9 | effect << 12 | wave // 8 << 15


def effect(*notes, speed=30, loop=(0, 0)):
    return np.array(notes, "<u2").tobytes().ljust(65, b"\0") + bytes([speed, *loop])


def rom_of(*effects, patterns=()):
    rom = bytearray(BLANK_ROM)
    rom[0x3200 : 0x3200 + 68 * len(effects)] = b"".join(effects)
    for at, channels in enumerate(patterns):
        rom[0x3100 + at * 4 : 0x3104 + at * 4] = bytes(channels).ljust(4, bytes([OFF]))
    return bytes(rom)


def hear(rom, *calls, each=NOTE):
    """Makes each call and listens for a while: a row of samples for each."""
    mixer, heard = Mixer(), []
    console = Console(Cart(rom=rom), drawing=False, on_sound=mixer.obey)
    for call in calls:
        console.load(call)
        heard.append(np.frombuffer(mixer.mix(console.peek(0, ROM_SIZE), each), np.int16) / 32767)
    return heard


def hertz(sound):
    if np.abs(sound[50:]).max() == 0:
        return 0
    return np.abs(np.fft.rfft((sound - sound.mean()) * np.hanning(len(sound)), RATE)).argmax()


def pitches(rom, *calls, **options):
    return pytest.approx([hertz(sound) for sound in hear(rom, *calls, **options)], rel=0.005)


@pytest.mark.parametrize(
    ("wave", "strongest", "rms"),
    [(0, 440, 0.289), (1, 440, 0.289), (2, 440, 0.189), (3, 440, 0.25), (4, 440, 0.25), (5, 880, 0.178)],
)
def test_each_waveform_has_its_pitch_and_loudness(wave, strongest, rms):
    loud, soft = hear(rom_of(effect(note(A, wave), note(A, wave, volume=2))), "sfx(0)", "")
    assert hertz(loud) == strongest
    assert [np.sqrt(np.mean(each**2)) for each in (loud, soft)] == pytest.approx([rms, rms * 2 / 7], rel=0.03)


def test_higher_noise_is_brighter_and_the_phaser_beats():
    low, high = hear(rom_of(effect(note(12, 6), note(48, 6))), "sfx(0)", "")
    assert np.diff(high).std() > 4 * np.diff(low).std() > 0
    (phaser,) = hear(rom_of(effect(note(A, 7), speed=60)), "sfx(0)", each=6400)  # 128 cycles
    assert phaser[:600].std() > 2 * phaser[2900:3500].std() > 0


@pytest.mark.parametrize(
    ("number", "expected"),
    [(1, [275, 330, 385]), (3, [330, 220, 110]), (0, [440, 440, 440])],
    ids=["slide", "drop", "none"],
)
def test_pitch_through_a_note(number, expected):
    _, sound = hear(rom_of(effect(note(A - 12), note(A, 0, number), speed=240)), "sfx(0)", "", each=8 * NOTE)
    quarters = [hertz(sound[at * 2 * NOTE - 1000 :][:2000]) for at in (1, 2, 3)]
    assert quarters == pytest.approx(expected, abs=2)


def test_vibrato_and_fades():
    rom = rom_of(effect(note(effect=2), note(effect=4), note(effect=5)))
    vibrato, rising, falling = hear(rom, "sfx(0)", "", "")
    assert hertz(vibrato[1170:1770]) < 437 < 443 < hertz(vibrato[2640:3240])  # 7.5 a second
    for fade in rising, falling[::-1]:
        assert fade[NOTE // 2 :].std() / fade[: NOTE // 2].std() == pytest.approx(7**0.5, rel=0.03)


@pytest.mark.parametrize(("number", "speed", "ticks"), [(6, 32, 4), (7, 32, 8), (7, 8, 4)])
def test_arpeggios_go_round_four_notes(number, speed, ticks):
    rom = rom_of(effect(*(note(key, 0, number) for key in (A, A + 12, A + 7, A + 24)), speed=speed))
    assert pitches(rom, "sfx(0)", "", "", "", each=ticks * TICK) == [440, 880, 659, 1760]


def test_a_custom_instrument_is_transposed_and_starts_again_on_a_new_pitch_or_drop():
    instrument = effect(note(A), note(A + 12), note(A + 7))
    rom = rom_of(instrument, effect(note(24, 8), note(24, 8), note(24, 8, 3), note(12, 8), note(24, 8, 3)))
    assert pitches(rom, "sfx(1)", "", "", "", "") == [440, 880, 440, 220, 880]


def test_loops_offsets_lengths_and_stops():
    rom = rom_of(effect(note(A - 12), note(A), note(A + 12), note(A + 24), loop=(1, 3)))
    assert pitches(rom, "sfx(0,2)", "", "", "", "sfx(-2,2)", "", "") == [220, 440, 880, 440, 880, 1760, 0]
    assert pitches(rom, "sfx(0,0,2,2)", "", "", "sfx(0)", "sfx(-1)") == [880, 440, 0, 220, 0]
    assert pitches(rom, "sfx(0)", f"poke2(0x3202,{note(A + 7)})") == [220, 659]


def test_music_follows_its_flags_and_an_effect_hides_one_channel():
    effects = [effect(note(key), loop=(1, 0)) for key in (A - 12, A, A + 12, A + 24)]
    rom = rom_of(*effects, patterns=[[0], [FLAG | 1], [2, FLAG | OFF], [3, OFF, FLAG | OFF], [0]])
    assert pitches(rom, "music(0)", "", "", "", "sfx(3,0)", "", "music(-1)") == [
        220,
        440,
        880,
        440,
        1760,
        440,
        0,
    ]
    assert pitches(rom, "music(3)", "") == [1760, 0]
    assert (tune(rom, 0), tune(rom, 3), tune(rom, 4), tune(rom, -1)) == ([0, 1, 2], [3], [4], [])
    assert len(tune_wav(rom, 0)) == 44 + 3 * NOTE * 2
    with pytest.raises(BadInput, match="no music at pattern 5"):
        tune_wav(rom, 5)


def test_music_fades_and_four_channels_add_up():
    rom = rom_of(effect(*[note(A, 3, volume=3)] * 32), patterns=[[0, 0, 0, 0]])
    heard = hear(rom, "music(0,1000)", "", "", "music(-1,1000)", "", "", each=RATE // 2)
    levels = [abs(sound[-1]) / (4 * 0.25 * 3 / 7) for sound in heard]
    assert levels == pytest.approx([0.5, 1, 1, 0.5, 0, 0], abs=0.01)


def test_the_mask_covers_the_tunes_but_never_every_channel():
    rom = rom_of(patterns=[[1], [OFF, OFF, FLAG | 1], [OFF, 1, OFF, 1]])
    assert [reserved_channels(rom, starts) for starts in ([0, -1], [2], [0, 2], [9])] == [5, 10, 0, 0]
    assert (is_empty(rom, 2), is_empty(rom, 3)) == (False, True)


@pytest.mark.parametrize("rule_set", rule_set_ids())
def test_the_sample_tunes_last_a_minute_and_leave_room_for_an_effect(rule_set):
    game = load_rules(rule_set)
    starts = dict(game.rules.content.music).values()
    assert reserved_channels(game.art.rom, starts) == 0b0111
    for start in starts:
        samples = np.frombuffer(tune_wav(game.art.rom, start)[44:], np.int16)
        assert len(samples) >= 60 * RATE
        assert 0.3 < samples.max() / 32767 < 0.7


@pytest.mark.parametrize(("update", "frames"), [("_update", 30), ("_update60", 60)])
def test_run_records_from_the_frame_of_the_call(tmp_path, update, frames):
    code = f"function {update}() if (btnp(4)) sfx(0)\nend"
    (cart := tmp_path / "a.p8").write_bytes(to_p8(Cart(code, rom_of(effect(note(A, 3))))))
    cartsmith("run", cart, "--frames", frames, "--press", f"{frames // 2} o", "--wav", tmp_path / "a.wav")
    with wave.open(str(tmp_path / "a.wav")) as wav:
        assert wav.getparams()[:4] == (1, 2, RATE, RATE)
        heard = np.frombuffer(wav.readframes(RATE), np.int16).nonzero()[0]
    assert [heard[0], heard[-1]] == pytest.approx([RATE // 2, RATE // 2 + NOTE], abs=25)
    assert "ends in .wav" in cartsmith("run", cart, "--wav", cart, status=2)


def test_without_the_extra_only_sound_is_refused(tmp_path):
    (cart := tmp_path / "a.p8").write_bytes(to_p8(Cart("sfx(0) music(0)")))
    plain = "import sys; sys.modules.update(numpy=None, pygame=None)\n"
    plain += "import cartsmith.testing.plugin, cartsmith.cli; cartsmith.cli.main()"
    command = [sys.executable, "-c", plain, "run", cart]
    assert subprocess.run(command).returncode == 0
    refused = subprocess.run([*command, "--wav", tmp_path / "a.wav"], capture_output=True, text=True)
    assert refused.returncode == 2
    assert 'pip install ".[play]"' in refused.stderr


@needs_core
def test_fake08_plays_the_same_pitches_as_loudly():
    rom = rom_of(effect(*(note(20 + 3 * wave, wave) for wave in (0, 1, 2, 3, 4, 5, 7))))
    run = run_on_core(CORE, Cart("sfx(0) function _update() end", rom), frames=60, sound=True)
    theirs = (np.frombuffer(run.sound, np.int16)[: 7 * NOTE] / 32767).reshape(7, NOTE)
    assert pitches(rom, "sfx(0)", *[""] * 6) == [hertz(sound) for sound in theirs]
    assert [sound.std() for sound in hear(rom, "sfx(0)", *[""] * 6)] == pytest.approx(theirs.std(1), rel=0.05)

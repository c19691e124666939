"""The .p8 text format."""

import re
from collections.abc import Callable
from typing import NamedTuple

from cartsmith.cart.model import BLANK_ROM, SECTIONS, VERSION, Cart
from cartsmith.cart.p8scii import to_unicode
from cartsmith.errors import BadInput, Problem

SIGNATURE = "pico-8 cartridge"
MOST_PROBLEMS = 10
STAMP = "cartsmith"  # the __meta: section that holds it

_HEADER = re.compile(r"__([a-z_]+|meta:.*)__\s*")
_LABEL_DIGITS = b"0123456789abcdefghijklmnopqrstuv"
_SWAP_PIXELS = bytes(byte >> 4 | byte << 4 & 0xF0 for byte in range(256))  # the left one is the low nibble


def _read_sound(row: str) -> bytes:
    """Four bytes of settings, which memory keeps last, then 32 notes: pitch, waveform, volume, effect."""
    notes = bytearray()
    for start in range(8, 168, 5):
        pitch = int(row[start : start + 2], 16)
        waveform, volume, effect = (int(digit, 16) for digit in row[start + 2 : start + 5])
        note = pitch & 63 | (waveform & 7) << 6 | (volume & 7) << 9 | (effect & 7) << 12 | waveform >> 3 << 15
        notes += note.to_bytes(2, "little")
    return bytes(notes) + bytes.fromhex(row[:8])


def _write_sound(sound: bytes) -> str:
    notes = (int.from_bytes(sound[start : start + 2], "little") for start in range(0, 64, 2))
    return sound[64:].hex() + "".join(
        f"{note & 63:02x}{note >> 6 & 7 | note >> 15 << 3:x}{note >> 9 & 7}{note >> 12 & 7}" for note in notes
    )


def _read_pattern(row: str) -> bytes:
    """A byte of flags, which memory spreads over the top bits of the four channels that follow."""
    flags, *channels = bytes.fromhex(row)
    return bytes(sound | (flags >> channel & 1) << 7 for channel, sound in enumerate(channels))


def _write_pattern(pattern: bytes) -> str:
    flags = sum(sound >> 7 << channel for channel, sound in enumerate(pattern))
    return f"{flags:02x} {bytes(sound & 127 for sound in pattern).hex()}"


class _Layout(NamedTuple):
    rows: int
    digits: int
    read: Callable[[str], bytes]
    write: Callable[[bytes], str]
    digit: str = "0-9a-f"


_LAYOUTS = {
    "gfx": _Layout(
        128,
        128,
        lambda row: bytes.fromhex(row).translate(_SWAP_PIXELS),
        lambda row: row.translate(_SWAP_PIXELS).hex(),
    ),
    "label": _Layout(
        128,
        128,
        lambda row: bytes(map(_LABEL_DIGITS.index, row.encode())),
        lambda row: row.translate(_LABEL_DIGITS.ljust(256)).decode(),
        digit="0-9a-v",
    ),
    "gff": _Layout(2, 256, bytes.fromhex, bytes.hex),
    "map": _Layout(32, 256, bytes.fromhex, bytes.hex),
    "sfx": _Layout(64, 168, _read_sound, _write_sound),
    "music": _Layout(64, 10, _read_pattern, _write_pattern),
}


class P8(NamedTuple):
    art: Cart  # everything but the code
    lua: str  # as the file spells it, with its #include lines
    lua_line: int  # where that starts in the file


def from_p8(text: str, file: str) -> P8:
    """Sections and rows that are left out keep the values of a new cart."""
    lines = text.removesuffix("\n").split("\n")
    if not text.lstrip().startswith(SIGNATURE):
        raise BadInput.of("not a PICO-8 cart", file=file, hint=f"a .p8 starts with '{SIGNATURE}'")
    sections: dict[str, list[tuple[int, str]]] = {}
    section: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        if header := _HEADER.fullmatch(line):
            section = sections.setdefault(header[1], [])
        else:
            section.append((number, line))

    problems: list[Problem] = []
    rom = bytearray(BLANK_ROM)
    for name, place in SECTIONS.items():
        data = _read_rows(name, sections.get(name, []), file, problems)
        rom[place.start : place.start + len(data)] = data
    label = _read_rows("label", sections.get("label", []), file, problems)
    if problems:
        raise BadInput(*problems[:MOST_PROBLEMS])
    meta = {
        name.removeprefix("meta:"): tuple("\n".join(line for _, line in rows).rstrip("\n").split("\n"))
        if any(line for _, line in rows)
        else ()
        for name, rows in sections.items()
        if name.startswith("meta:")
    }
    lua = sections.get("lua") or [(1, "")]
    stamp = meta.pop(STAMP, ())
    art = Cart(rom=bytes(rom), label=label.ljust(128 * 128, b"\0") if label else None, meta=meta, stamp=stamp)
    return P8(art, "\n".join(line for _, line in lua), lua[0][0])


def _read_rows(name: str, lines: list[tuple[int, str]], file: str, problems: list[Problem]) -> bytes:
    layout = _LAYOUTS[name]
    stray = re.compile(f"[^{layout.digit}]")
    rows: list[bytes] = []
    for number, line in lines:
        if not (row := "".join(line.lower().split())):
            continue
        if found := stray.search(row):
            fault = f"{found[0]!r} does not belong in __{name}__"
        elif len(rows) == layout.rows and row.strip("0"):
            fault = f"__{name}__ has more than {layout.rows} rows"
        elif row[layout.digits :].strip("0"):
            fault = f"a row of __{name}__ has {layout.digits} digits, and this has {len(row)}"
        else:
            if len(rows) < layout.rows:
                rows.append(layout.read(row[: layout.digits].ljust(layout.digits, "0")))
            continue
        problems.append(Problem(fault, file, f"line {number}", "the cart is damaged"))
        if len(problems) >= MOST_PROBLEMS:
            break
    return b"".join(rows)


def to_p8(cart: Cart) -> bytes:
    code = to_unicode(cart.code).split("\n")
    for number, line in enumerate(code, 1):
        if _HEADER.fullmatch(line):
            file, file_line = cart.locate(number)
            message = f"'{line}' would end the cart's code"
            raise BadInput.of(message, file=file, key=f"line {file_line}", hint="indent it")
    return _with_art([f"{SIGNATURE} // http://www.pico-8.com", f"version {VERSION}", "__lua__", *code], cart)


def replace_art(text: str, art: Cart) -> bytes:
    """A .p8 with other art. Its version, code and any unknown sections stay word for word."""
    kept, keeping = [], True
    for line in text.removesuffix("\n").split("\n"):
        if header := _HEADER.fullmatch(line):
            keeping = header[1] not in _LAYOUTS and not header[1].startswith("meta:")
        if keeping:
            kept.append(line)
    return _with_art(kept, art)


def _with_art(lines: list[str], cart: Cart) -> bytes:
    """Writes every row: fake-08 has garbage for missing sprites, and the wrong default for music."""
    for name, layout in _LAYOUTS.items():
        if data := cart.label if name == "label" else cart.rom[SECTIONS[name]]:
            size = len(data) // layout.rows
            lines.append(f"__{name}__")
            lines += (layout.write(data[start : start + size]) for start in range(0, len(data), size))
    for name, meta in {**cart.meta, **({STAMP: cart.stamp} if cart.stamp else {})}.items():
        lines += [f"__meta:{name}__", *meta]
    return "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")

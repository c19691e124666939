"""What a cart holds, and PICO-8's limits on it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

MAX_TOKENS = 8192
MAX_CHARACTERS = 65535
MAX_COMPRESSED = 15616

# Later versions allow syntax that fake-08 can't parse, and the minifier would use it.
VERSION = 36

TAB_BREAK = "\n-->8\n"

ROM_SIZE = 0x4300
SECTIONS = {
    "gfx": slice(0, 0x2000),
    "gff": slice(0x3000, 0x3100),
    "map": slice(0x2000, 0x3000),
    "sfx": slice(0x3200, ROM_SIZE),
    "music": slice(0x3100, 0x3200),
}
SOUND_BYTES, NOTE_BYTES = 68, 64  # a sound effect, and the notes that it starts with
SOUND_STARTS = range(SECTIONS["sfx"].start, ROM_SIZE, SOUND_BYTES)

# A new cart is not all zeros: its music channels are muted and its sounds have a speed.
BLANK_ROM = (
    bytes(0x3100)
    + bytes([0x41, 0x42, 0x43, 0x44]) * 64
    + b"".join(bytes(65) + bytes([16 if sound else 1, 0, 0]) for sound in range(64))
)


def _colours(codes: str) -> tuple[tuple[int, int, int], ...]:
    return tuple((red, green, blue) for red, green, blue in map(bytes.fromhex, codes.split()))


# Colours 0-15, then the 16 that pal() calls 128-143 and a label calls 16-31.
PALETTE = _colours("""
    000000 1d2b53 7e2553 008751 ab5236 5f574f c2c3c7 fff1e8
    ff004d ffa300 ffec27 00e436 29adff 83769c ff77a8 ffccaa
    291814 111d35 422136 125359 742f29 49333b a28879 f3ef7d
    be1250 ff6c24 a8e72e 00b543 065ab5 754665 ff6e59 ff9d81
""")


def sprite_addresses(sprite: int, size: int) -> list[int]:
    """Of the square of `size` pixels that starts at that sprite."""
    corner = sprite // 16 * 512 + sprite % 16 * 4
    return [corner + y * 64 + x for y in range(size) for x in range(size // 2)]


def pal_number(colour: int) -> int:
    """Of an index into PALETTE."""
    return colour if colour < 16 else colour + 112


_LINE_COMMENT = re.compile(r"--(?!\[=*\[)")


class Origin(NamedTuple):
    """From `line` of a cart's code on, the text comes from `file`, starting at `file_line`. Both from 1."""

    line: int
    file: str
    file_line: int


@dataclass(frozen=True)
class Cart:
    code: str = ""
    rom: bytes = field(default=BLANK_ROM, repr=False)
    label: bytes | None = field(default=None, repr=False)  # 128 x 128 indexes into PALETTE
    meta: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # lines exactly as in the .p8
    origins: tuple[Origin, ...] = field(default=(), compare=False, repr=False)  # in order of line
    stamp: tuple[str, ...] = field(default=(), compare=False, repr=False)  # a .p8's word on how it was built

    def locate(self, line: int) -> tuple[str, int]:
        """The file and line that a line of `code` came from. The file is "" if there was none."""
        for origin in reversed(self.origins):
            if origin.line <= line:
                return origin.file, origin.file_line + line - origin.line
        return "", line

    @property
    def pixels(self) -> bytes:
        """The colours of the sprite sheet, row by row."""
        return bytes(pair >> side & 15 for pair in self.rom[SECTIONS["gfx"]] for side in (0, 4))

    def with_pixels(self, pixels: bytes) -> "Cart":
        sprites = bytes(left | right << 4 for left, right in zip(pixels[::2], pixels[1::2], strict=True))
        return replace(self, rom=sprites + self.rom[len(sprites) :])

    @property
    def heading(self) -> list[str]:
        """The one or two opening comments, which PICO-8 prints on the cart as title and author."""
        return list(takewhile(_LINE_COMMENT.match, self.code.split("\n", 2)[:2]))

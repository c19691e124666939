"""From screen memory to the picture that a player would see."""

from codecs import charmap_decode
from functools import lru_cache
from typing import TYPE_CHECKING

from cartsmith.cart import PALETTE

if TYPE_CHECKING:
    from PIL.Image import Image

SIZE = 128
START, LENGTH = 0x5F00, 0x2100  # the draw and hardware state, then the screen

_PALETTE_INDEX = bytes(byte & 15 | byte >> 3 & 16 for byte in range(256))  # 128-143 are 16-31


def pixels(memory: bytes) -> bytes:
    """An index into PALETTE for each pixel, row by row, from the memory at START."""
    picture, mode = _through_palettes(memory), memory[0x2C]
    return _in_screen_mode(picture, mode) if mode else picture


def to_image(indexes: bytes, scale: int = 1) -> "Image":
    from PIL import Image

    image = Image.frombytes("P", (SIZE, SIZE), indexes)
    image.putpalette([channel for colour in PALETTE for channel in colour])
    return image.resize((SIZE * scale, SIZE * scale), Image.Resampling.NEAREST)


@lru_cache(maxsize=64)
def _pairs(palette: bytes) -> str:
    return "".join(chr(left | right << 8) for right in palette for left in palette)


def _unpacked(packed: bytes, palette: bytes) -> bytes:
    """A byte a pixel. Much the quickest way is through text, with a 16-bit character for each pair."""
    return charmap_decode(packed, "strict", _pairs(palette))[0].encode("utf-16-le")


def _through_palettes(memory: bytes) -> bytes:
    packed = memory[0x100:]
    first, effect = memory[0x10:0x20].translate(_PALETTE_INDEX), memory[0x5F]
    if effect != 0x10 and effect >> 4 != 3:
        return _unpacked(packed, first)
    second, rows = memory[0x60:0x70].translate(_PALETTE_INDEX), []
    marked_rows = int.from_bytes(memory[0x70:0x80], "little")
    for y in range(SIZE):
        marked, palette = marked_rows >> y & 1, bytearray(first)
        if effect != 0x10:  # one colour becomes a gradient down the screen
            palette[effect & 15] = second[(y // 8 + marked) % 16]
        elif marked:
            palette[:] = second
        rows.append(_unpacked(packed[y * 64 : (y + 1) * 64], bytes(palette)))
    return b"".join(rows)


def _in_screen_mode(picture: bytes, mode: int) -> bytes:
    """Stretched (1-3), mirrored (5-7), flipped (129-131) or turned (133-135)."""
    same = list(range(SIZE))
    flipped, half = same[::-1], same[: SIZE // 2]
    if mode in (133, 135):
        picture = b"".join(picture[x::SIZE] for x in same)
    mode = {133: 129, 134: 131, 135: 130}.get(mode, mode)
    changed = {0: [n // 2 for n in same], 4: half + half[::-1], 128: flipped}.get(mode & ~3)
    if changed is None or not mode & 3:
        return picture
    xs, ys = changed if mode & 1 else same, changed if mode & 2 else same
    return bytes(picture[y * SIZE + x] for y in ys for x in xs)

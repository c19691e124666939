"""The .p8.png format.

A .p8.png is a picture of a cart. The low two bits of each pixel's four channels hold one byte: the ROM,
the compressed code, then a version and a checksum.
"""

import hashlib
import re
import warnings
from io import BytesIO
from math import dist

from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngInfo

from cartsmith.cart import font, shrinko_modules
from cartsmith.cart.model import PALETTE, ROM_SIZE, VERSION, Cart
from cartsmith.cart.p8 import STAMP
from cartsmith.cart.p8scii import width
from cartsmith.errors import BadInput

CART_SIZE = (160, 205)
LARGEST_PICTURE = 2048

_DATA_SIZE = 0x8000
_SHIFTS = (4, 2, 0, 6)  # the bits that red, green, blue and alpha carry
_RELEASE = bytes([VERSION, 0, 2, 4, ord("l"), 2])  # 0.2.4c, on Linux
_LABEL_BOX = (16, 24, 144, 152)
_HEADING_LEFT, _HEADING_TOP, _HEADING_WIDTH, _HEADING_PITCH = 18, 167, 124, 8

Colour = tuple[int, ...]


def open_png(data: bytes, file: str) -> Image.Image:
    """As RGBA. One that is too large is refused before it is decoded."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=["PNG"]) as image:
            if max(image.size) <= LARGEST_PICTURE:
                if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip and not scale
                    return image.point(lambda level: level / 256).convert("RGBA")
                return image.convert("RGBA")
            size = f"is {image.width}x{image.height}"
    except Image.DecompressionBombError:
        size = "is huge"
    except (OSError, SyntaxError, ValueError) as error:  # Pillow raises all three
        raise BadInput.of("the PNG is damaged", file=file) from error
    hint = f"the most is {LARGEST_PICTURE}x{LARGEST_PICTURE}; export it unscaled"
    raise BadInput.of(f"the picture {size}", file=file, hint=hint)


def from_png(image: Image.Image, file: str) -> tuple[Cart, bytes]:
    """The art, and the code still compressed."""
    if image.size != CART_SIZE:
        raise BadInput.of("a picture, not a PICO-8 cart", file=file, hint="a .p8.png is 160x205")
    data = _hidden_bytes(image)
    checksum = data[_DATA_SIZE + len(_RELEASE) :][:20]
    # Old carts have no checksum. A picture saved without its alpha channel has a false one.
    if any(checksum) and checksum != hashlib.sha1(data[:_DATA_SIZE]).digest():
        hint = "editing or converting the picture destroys the cart inside it"
        raise BadInput.of("not a PICO-8 cart, or a damaged one", file=file, hint=hint)
    stamp = tuple(str(image.info.get(STAMP, "")).splitlines())
    return Cart(rom=data[:ROM_SIZE], label=_read_label(image), stamp=stamp), data[ROM_SIZE:_DATA_SIZE]


def _hidden_bytes(image: Image.Image) -> bytes:
    hidden = Image.new("L", CART_SIZE)
    for channel, shift in zip(image.split(), _SHIFTS, strict=True):
        hidden = ImageChops.add(hidden, channel.point([(value & 3) << shift for value in range(256)]))
    return hidden.tobytes()


def pixels_of(image: Image.Image) -> list[Colour]:
    data = image.tobytes()
    return list(zip(*(data[channel::4] for channel in range(4)), strict=True))


def nearest_colour(colour: Colour, choices: int = len(PALETTE)) -> int:
    """An index into PALETTE, among the first `choices`."""
    return min(range(choices), key=lambda index: dist(PALETTE[index], colour[:3]))


def _read_label(image: Image.Image) -> bytes | None:
    pixels = pixels_of(image.crop(_LABEL_BOX).point(lambda value: value & ~3))
    exact = {tuple(value & ~3 for value in colour): index for index, colour in enumerate(PALETTE)}
    if sum(pixel[:3] in exact for pixel in pixels) < len(pixels) / 2:
        return None  # the bare plastic of a cart with no label
    # Early releases had slightly different colours.
    indexes = {
        pixel: exact[pixel[:3]] if pixel[:3] in exact else nearest_colour(pixel, 16) for pixel in set(pixels)
    }
    return bytes(map(indexes.__getitem__, pixels)) if any(indexes.values()) else None


def to_png(cart: Cart, compressed_code: bytes) -> bytes:
    with Image.open(shrinko_modules.folder() / "template.png") as template:
        picture = template.convert("RGBA")
    for row, comment in enumerate(cart.heading):
        _print(picture, re.sub("^-- ?", "", comment), _HEADING_TOP + row * _HEADING_PITCH)
    return _finish(picture, cart, compressed_code.ljust(_DATA_SIZE - ROM_SIZE, b"\0"), _RELEASE)


def with_stamp(png: bytes, stamp: tuple[str, ...]) -> bytes:
    """As a note beside the pixels, which a cart's reader passes over."""
    (notes := PngInfo()).add_text(STAMP, "\n".join(stamp))
    with Image.open(BytesIO(png)) as picture:
        return encode(picture, notes)


def repaint_cart(image: Image.Image, art: Cart) -> bytes:
    """The same cart, code and version, with other art."""
    data = _hidden_bytes(image)
    return _finish(image.copy(), art, data[ROM_SIZE:_DATA_SIZE], data[_DATA_SIZE:][: len(_RELEASE)])


def _finish(picture: Image.Image, art: Cart, code: bytes, release: bytes) -> bytes:
    label = Image.frombytes("P", (128, 128), art.label or bytes(128 * 128))
    label.putpalette(b"".join(map(bytes, PALETTE)))
    picture.paste(label.convert("RGBA"), _LABEL_BOX)
    data = art.rom + code + release + hashlib.sha1(art.rom + code).digest()
    hidden = Image.frombytes("L", CART_SIZE, data.ljust(CART_SIZE[0] * CART_SIZE[1], b"\0"))
    channels = [
        ImageChops.add(
            channel.point(lambda value: value & ~3), hidden.point([byte >> shift & 3 for byte in range(256)])
        )
        for channel, shift in zip(picture.split(), _SHIFTS, strict=True)
    ]
    return encode(Image.merge("RGBA", channels))


def _print(picture: Image.Image, text: str, top: int) -> None:
    left = _HEADING_LEFT
    for character in text:
        if left + width(character) > _HEADING_LEFT + _HEADING_WIDTH:
            break
        ink = Image.frombytes("1", (8, font.HEIGHT), font.glyphs()[ord(character)], "raw", "1;R")
        picture.paste((*PALETTE[7], 255), (left, top), ink)
        left += width(character)


def encode(picture: Image.Image, notes: PngInfo | None = None) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", pnginfo=notes)
    return file.getvalue()

"""Sprite sheets and figures, as pixel editors save them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import gcd

from PIL import Image, ImageChops

from cartsmith.cart.model import PALETTE, Cart, pal_number
from cartsmith.cart.png import Colour, encode, nearest_colour, pixels_of
from cartsmith.errors import BadInput, Problem

SHEET = 128
NEAR = 8  # steps in each channel. Colour profiles and palette files move a colour by a few
MOST_COLOURS_LISTED = 5
CLEAR = 255

Place = tuple[int, int]


@dataclass(frozen=True)
class Picture:
    image: Image.Image
    scale: int
    colours: bytes
    """Indexes into PALETTE, or CLEAR, row by row."""

    @property
    def size(self) -> Place:
        return self.image.width // self.scale, self.image.height // self.scale

    def as_sheet(self, palette: Sequence[int], file: str) -> Cart:
        """In the top left corner of a cart whose colours show as `palette`."""
        slots = {CLEAR: 0, 0: 0} | {colour: slot for slot, colour in enumerate(palette)}
        if missing := sorted(set(self.colours) - set(slots)):
            message = f"colour {pal_number(missing[0])} is not among the game's 16"
            raise BadInput.of(message, file=file, hint="to change them, list this picture under art")
        sheet = Image.new("L", (SHEET, SHEET))
        sheet.paste(Image.frombytes("L", self.size, bytes(map(slots.__getitem__, self.colours))))
        return Cart().with_pixels(sheet.tobytes())

    def repainted(self, changes: Mapping[Place, int], size: Place, corner: Place = (0, 0)) -> bytes:
        """With only those pixels changed, so that transparent ones stay so.

        The places are on a canvas of `size`, on which it lies at `corner`. It grows to that if it has to.
        """
        (left, top), (width, height), scale = corner, self.size, self.scale
        image = self.image.copy()
        if any(not (0 <= x - left < width and 0 <= y - top < height) for x, y in changes):
            box = -left, -top, size[0] - left, size[1] - top
            image = image.crop((box[0] * scale, box[1] * scale, box[2] * scale, box[3] * scale))
            left = top = 0
        for (x, y), colour in changes.items():
            x, y = (x - left) * scale, (y - top) * scale
            image.paste((*PALETTE[colour], 255), (x, y, x + scale, y + scale))
        return encode(image)


def read_picture(image: Image.Image, file: str, most: int = SHEET) -> Picture:
    """One that is more than `most` pixels wide or high must be an enlargement."""
    scale = _scale(image, most)
    if not scale:
        hint = f"it can be at most {most}x{most}, or that enlarged by a whole factor with no smoothing"
        raise BadInput.of(f"the picture is {image.width}x{image.height}", file=file, hint=hint)
    small = _shrunk(image, scale)
    pixels = pixels_of(small)
    known: dict[Colour, int] = {}
    problems: list[Problem] = []
    for colour, count in Counter(pixels).items():
        nearest = nearest_colour(colour)
        known[colour] = CLEAR if colour[3] <= NEAR else nearest
        off = max(abs(level - exact) for level, exact in zip(colour, (*PALETTE[nearest], 255), strict=True))
        if colour[3] > NEAR and off > NEAR:
            y, x = divmod(pixels.index(colour), small.width)
            fault = "is partly transparent" if colour[3] < 255 - NEAR else "is not one of PICO-8's colours"
            code = bytes(PALETTE[nearest]).hex()
            hint = f"the nearest is colour {pal_number(nearest)}, #{code}; {count} like it"
            place = f"pixel {x * scale},{y * scale}"
            problems.append(Problem(f"#{bytes(colour[:3]).hex()} {fault}", file, place, hint))
            if len(problems) == MOST_COLOURS_LISTED:
                break
    if problems:
        raise BadInput(*problems)
    return Picture(image, scale, bytes(map(known.__getitem__, pixels)))


def to_sheet(art: Cart, palette: Sequence[int] = range(16)) -> bytes:
    """An indexed PNG, so that a pixel editor offers the game's 16 colours."""
    sheet = Image.frombytes("P", (SHEET, SHEET), art.pixels)
    sheet.putpalette(b"".join(bytes(PALETTE[colour]) for colour in palette))
    return encode(sheet)


def _shrunk(image: Image.Image, scale: int) -> Image.Image:
    return image.resize((image.width // scale, image.height // scale), Image.Resampling.NEAREST)


def _scale(image: Image.Image, most: int) -> int | None:
    """The smallest by which it is made of plain blocks, and fits."""
    if max(image.size) <= most:
        return 1
    seen, common = image.convert("RGBa"), gcd(*image.size)  # a transparent pixel may have any colour
    for scale in range(-(-max(image.size) // most), common + 1):
        if common % scale == 0:
            blocks = _shrunk(seen, scale).resize(image.size, Image.Resampling.NEAREST)
            if not any(
                any(band.histogram()[2 * NEAR + 1 :]) for band in ImageChops.difference(blocks, seen).split()
            ):
                return scale
    return None

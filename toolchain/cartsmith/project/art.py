"""A game's art, put together from its carts, sprite sheets and figures."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cartsmith.cart import PALETTE, Cart, read_art
from cartsmith.cart.files import is_sheet, read_picture
from cartsmith.cart.model import pal_number
from cartsmith.cart.parts import ART_PARTS, part_of, with_parts
from cartsmith.errors import BadInput

if TYPE_CHECKING:
    from cartsmith.cart.pictures import Picture

SHEET = 128
BLACK = 0


class Layer(NamedTuple):
    """A picture on the sprite sheet. A figure stands at the bottom of its square, in the middle."""

    path: Path
    picture: "Picture"
    sprite: int = 0
    square: int = SHEET

    @property
    def corner(self) -> tuple[int, int]:
        width, height = self.picture.size
        return (0, 0) if self.square == SHEET else ((self.square - width) // 2, self.square - height)

    def place(self, x: int, y: int) -> int:
        """The pixel of the sheet at that place in its square."""
        return (self.sprite // 16 * 8 + y) * SHEET + self.sprite % 16 * 8 + x

    def pixels(self) -> Iterator[tuple[int, int]]:
        """Each place on the sheet, with its index into PALETTE."""
        (left, top), (width, _) = self.corner, self.picture.size
        for at, colour in enumerate(self.picture.colours):
            yield self.place(left + at % width, top + at // width), colour if colour < len(PALETTE) else BLACK


@dataclass(frozen=True)
class Art:
    """Each part comes from the last cart that has it. The pictures lie over that, in their order."""

    carts: tuple[tuple[Path, Cart], ...] = ()
    layers: tuple[Layer, ...] = ()
    palette: Sequence[int] = range(16)
    """What each of the 16 colours shows as. `with_one_palette` works it out."""

    @property
    def paths(self) -> list[Path]:
        return [path for path, _ in self.carts] + [layer.path for layer in self.layers]

    def home(self, part: str) -> Path | None:
        """The cart that supplies that part, or would."""
        having = [path for path, cart in self.carts if part_of(cart, part) != part_of(Cart(), part)]
        return having[-1] if having else next((path for path, _ in self.carts), None)

    @cached_property
    def colours(self) -> bytes:
        """Of each pixel of the sheet, as indexes into PALETTE."""
        colours = bytearray(self.of_carts.pixels)
        for layer in self.layers:
            for place, colour in layer.pixels():
                colours[place] = colour
        return bytes(colours)

    @cached_property
    def pictured(self) -> set[int]:
        """The colours of its pictures."""
        return {colour for layer in self.layers for _, colour in layer.pixels()}

    @property
    def used(self) -> set[int]:
        """The colours of its sprites, among which the empty rest of a small sheet does not count."""
        is_bare = BLACK not in self.pictured and not any(self.of_carts.pixels)
        return set(self.colours) - ({BLACK} if is_bare else set())

    @property
    def extra_colours(self) -> list[tuple[int, int]]:
        """Each colour that shows as another, with that one's number for pal()."""
        return [(slot, pal_number(colour)) for slot, colour in enumerate(self.palette) if colour != slot]

    @cached_property
    def cart(self) -> Cart:
        if not self.layers:
            return self.of_carts
        return self.of_carts.with_pixels(self.colours.translate(slots(self.palette)))

    @cached_property
    def of_carts(self) -> Cart:
        art = Cart()
        for part in ART_PARTS:
            if home := self.home(part):
                art = with_parts(art, dict(self.carts)[home], [part])
        return art

    def with_file(self, path: Path) -> "Art":
        if is_sheet(path):
            return replace(self, layers=(*self.layers, Layer(path, read_picture(path))))
        return replace(self, carts=(*self.carts, (path, read_art(path))))


def with_one_palette(arts: Sequence[Art]) -> list[Art]:
    """The game's art and its areas' share a screen, and so 16 colours."""
    with_extras = [art for art in arts if max(art.pictured, default=0) >= 16]
    if not with_extras:
        return list(arts)
    used = {colour for art in arts for colour in art.used}
    if len(used) > 16:
        extra = next(one for one in with_extras[0].layers if any(colour >= 16 for _, colour in one.pixels()))
        listed = ", ".join(str(pal_number(colour)) for colour in sorted(used))
        message = f"the sprites use {len(used)} colours in all, and PICO-8 shows 16 at once"
        raise BadInput.of(message, file=extra.path, hint=f"they are {listed}; transparent is 0")
    return [replace(art, palette=_palette(used)) for art in arts]


def slots(palette: Sequence[int]) -> bytes:
    """For `bytes.translate`, from an index into PALETTE to the colour that shows as it."""
    return bytes(palette.index(colour) if colour in palette else 0 for colour in range(256))


def _palette(used: Collection[int]) -> list[int]:
    """An extra colour takes the place of the unused one most like it, as the screens may use that."""
    palette = list(range(16))
    extras = [colour for colour in sorted(used) if colour >= 16]
    free = [slot for slot in range(16) if slot not in used and (slot != BLACK or len(used) == 16)]
    while extras:
        slot, extra = min(
            ((slot, extra) for slot in free for extra in extras),
            key=lambda pair: dist(PALETTE[pair[0]], PALETTE[pair[1]]),
        )
        palette[slot] = extra
        free.remove(slot)
        extras.remove(extra)
    return palette

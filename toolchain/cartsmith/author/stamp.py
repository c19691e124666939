"""What a built cart says about itself: the game and the art that it was built from.

The stamp is a `__meta:` section of the .p8, which PICO-8 keeps on saving and which is no part of the code.
In a .p8.png it is a text chunk, which lasts until the picture is saved again.
It holds a checksum for each part, so a cart that was merely saved again does not count as edited.
"""

import hashlib
import re
from dataclasses import replace
from typing import Annotated, Self

from pydantic import BaseModel, Field, ValidationError

from cartsmith.cart import ROM_SIZE, Cart
from cartsmith.cart.parts import ART_PARTS, part_of

LINE = 100

Checksums = dict[str, str]
Address = Annotated[int, Field(ge=0, le=ROM_SIZE)]

# Content holds zeros too, so a few empty bytes that the build left alone do not end a stretch.
_STRETCH = re.compile(r"C(?:_{0,16}C)*")


class Stamp(BaseModel, frozen=True, defer_build=True):
    game: str
    cart: Checksums
    art: Checksums
    content: list[tuple[Address, Address, str]]
    """The start, end and checksum of each stretch of memory that the build filled."""

    @classmethod
    def of(cls, cart: Cart, art: Cart, game: str) -> Self:
        # A letter for each byte: Content, Art or empty.
        pairs = zip(cart.rom, art.rom, strict=True)
        kinds = "".join("C" if built != drawn else "A" if drawn else "_" for built, drawn in pairs)
        spans = (found.span() for found in _STRETCH.finditer(kinds))
        content = [(start, end, checksum(cart.rom[start:end])) for start, end in spans]
        return cls(game=game, cart=checksums(cart), art=checksums(art), content=content)

    @classmethod
    def on(cls, cart: Cart) -> Self | None:
        try:
            return cls.model_validate_json("".join(cart.stamp).encode(errors="replace"))
        except ValidationError:
            return None

    @property
    def id(self) -> str:
        return checksum(self.model_dump_json().encode())

    def put_on(self, cart: Cart) -> Cart:
        text = self.model_dump_json()
        return replace(cart, stamp=tuple(text[start : start + LINE] for start in range(0, len(text), LINE)))


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def checksums(cart: Cart) -> Checksums:
    code = "\n".join(line.rstrip(" \t") for line in cart.code.rstrip("\n").split("\n"))
    parts = {part: part_of(cart, part) for part in ART_PARTS} | {"code": code.encode()}
    return {name: checksum(data) for name, data in parts.items()}


def differing(one: bytes, other: bytes) -> range:
    """From the first place where they differ to the last."""
    places = [place for place, pair in enumerate(zip(one, other, strict=True)) if pair[0] != pair[1]]
    return range(places[0], places[-1] + 1) if places else range(0)

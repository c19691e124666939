"""An area's own art, as the changes that engine/area_art.lua.j2 makes to cart memory. They are content."""

import re
from collections.abc import Iterator, Sequence

from cartsmith.cart import BLANK_ROM
from cartsmith.cart.model import NOTE_BYTES, SECTIONS, SOUND_BYTES, SOUND_STARTS, sprite_addresses
from cartsmith.engine.content import Rows
from cartsmith.project import Game

ART_TABLE = "area_art"
LETTERS = bytes.maketrans(b"0123456789abcdef", b"abcdefghijklmnop")
A_RUN = re.compile(rb"\x01(?:.{0,3}?\x01){0,63}", re.DOTALL)  # a short gap costs less than a new run


def area_art_tables(game: Game) -> dict[str, object]:
    """A row for each area, in the same order."""
    if not game.area_art:
        return {}
    rows = {name: {"runs": list(_runs(game, name))} for name in game.rules.content.areas}
    return {ART_TABLE: Rows(rows)}


def dressed(game: Game, area: str) -> bytes:
    """Cart memory in that area: whatever its art does not leave blank replaces the game's."""
    rom = bytearray(game.art.rom)
    if area in game.area_art:
        own = game.area_art[area].cart.rom
        for telling, whole in _units(game):
            if any(own[address] != BLANK_ROM[address] for address in telling):
                for address in whole:
                    rom[address] = own[address]
    return bytes(rom)


def _units(game: Game) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
    """What is replaced as one: the addresses that tell whether it is blank, and all of its addresses."""
    for sprite, size in {*((sprite, 8) for sprite in range(256)), *game.known.sprites}:
        pixels = sprite_addresses(sprite, size)
        yield pixels, pixels
    for address in range(SECTIONS["map"].start, SECTIONS["gff"].stop):
        yield [address], [address]
    for start in range(SECTIONS["music"].start, SECTIONS["music"].stop, 4):
        yield range(start, start + 4), range(start, start + 4)
    for start in SOUND_STARTS:
        yield range(start, start + NOTE_BYTES), range(start, start + SOUND_BYTES)


def _runs(game: Game, area: str) -> Iterator[list[object]]:
    """An address, and two letters for each byte from there. Letters squeeze and compress as text does."""
    rom = dressed(game, area)
    changed = bytes(new != old for new, old in zip(rom, game.art.rom, strict=True))
    for run in A_RUN.finditer(changed):
        yield [run.start(), rom[run.start() : run.end()].hex().encode().translate(LETTERS).decode()]

"""Finds room on the sprite sheet for figures that have a PNG of their own."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Any

from cartsmith.cart.files import read_picture
from cartsmith.cart.model import SECTIONS
from cartsmith.errors import BadInput, Problem
from cartsmith.project.art import Art, Layer
from cartsmith.project.manifest import is_file_name

ROW = 16  # sprites
SHARED_WITH_MAP = range(128, 256)


class Figures:
    def __init__(self, art: Art, table: Mapping[str, Any], spare: range, find: Callable[[str], Path]) -> None:
        self._art, self._table, self._spare, self._find = art, table, spare, find
        self._placed: dict[tuple[Path, int], Layer] = {}
        self.problems: list[Problem] = []
        """With the pictures themselves. They name those files, so that `watch` looks at them."""

    @property
    def art(self) -> Art:
        """With the figures that were placed."""
        return replace(self._art, layers=(*self._art.layers, *self._placed.values()))

    def place(self, name: str, size: int) -> int:
        """The number of its sprite. Raises ValueError, in words for the author."""
        if (key := (self._find(name), size)) not in self._placed:
            try:
                picture = read_picture(key[0], size)
            except BadInput as error:
                self.problems += [problem for problem in error.problems if problem not in self.problems]
                return 0
            self._placed[key] = Layer(key[0], picture, self._take(size // 8, name), size)
        return self._placed[key].sprite

    def _take(self, side: int, name: str) -> int:
        for sprite in self._in_order:
            if sprite % ROW + side <= ROW and (block := _block(sprite, side, side)) <= self._free:
                self._free.difference_update(block)
                return sprite
        raise ValueError(
            f"the sprite sheet has no room for {name} (erase some sprites, or narrow spare_memory)"
        )

    @cached_property
    def _in_order(self) -> list[int]:
        """Empty rows come first: a gap between drawings may be the sky of one that own code draws."""
        return sorted(
            self._free, key=lambda sprite: (not _block(sprite - sprite % ROW, ROW, 1) <= self._free, sprite)
        )

    @cached_property
    def _free(self) -> set[int]:
        spare = {address // 512 * ROW + address % 64 // 4 for address in self._spare}
        free = set(range(1, 256)) - spare - set(_named(self._table)) - _taken_by(self._art)
        areas = self._table.get("areas")
        for area in areas.values() if isinstance(areas, dict) else ():
            with suppress(BadInput):  # it is reported when the areas are read
                if isinstance(area, dict) and is_file_name(name := area.get("art")):
                    free -= _taken_by(Art().with_file(self._find(name)))
        return free


def _taken_by(art: Art) -> set[int]:
    """The sprites that it draws on, or puts on its map."""
    drawn = {place // 1024 * ROW + place % 128 // 8 for place, colour in enumerate(art.colours) if colour}
    return drawn | set(art.of_carts.rom[SECTIONS["map"]])


def _block(sprite: int, width: int, height: int) -> set[int]:
    return {sprite + y * ROW + x for y in range(min(height, ROW)) for x in range(min(width, ROW))}


def _named(value: object) -> Iterator[int]:
    """The sprites that the game shows by number, blank or not."""
    if isinstance(value, dict):
        if type(sprite := value.get("sprite")) is int:
            yield from _block(sprite, 2, 2)
        for inner in value.values():
            yield from _named(inner)
    elif isinstance(value, list):
        numbers = [number for number in value[1:] if type(number) in (int, float) and abs(number) < 32768]
        match value[:1], numbers:
            case ["spr"], [sprite, _, _, width, height, *_]:
                yield from _block(int(sprite), ceil(width), ceil(height))
            case ["spr"], [sprite, *_]:
                yield int(sprite)
            case ["sspr"], [x, y, width, height, *_]:
                yield from _block(
                    int(y // 8 * ROW + x // 8), ceil((x % 8 + width) / 8), ceil((y % 8 + height) / 8)
                )
            case ["map"], _ if len(numbers) < 6 or numbers[1] + numbers[5] > 32:
                yield from SHARED_WITH_MAP
        for inner in value:
            yield from _named(inner)

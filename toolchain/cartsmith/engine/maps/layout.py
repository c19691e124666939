"""A map's rows as a grid, with the cell of each thing, and all that can be wrong with them."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cartsmith.engine.maps.model import MOST_ACROSS, Map, Thing, Tile
from cartsmith.errors import Problem

MOST_KINDS_OF_TILE = 255


class Cell(NamedTuple):
    """From 0, as in `at`. It is shown from 1, as a person counts."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"row {self.y + 1}, column {self.x + 1}"

    def step(self, way: "Cell") -> "Cell":
        return Cell(self.x + way.x, self.y + way.y)


WAYS = {"left": Cell(-1, 0), "right": Cell(1, 0), "up": Cell(0, -1), "down": Cell(0, 1)}


class Layout:
    """Only `problems` may be asked of one that has any."""

    def __init__(self, name: str, map_: Map, tiles: Mapping[str, Tile]) -> None:
        self.name, self.map, self._tiles = name, map_, tiles
        # An accented letter can be typed as one character or as two.
        text = unicodedata.normalize("NFC", map_.rows)
        self.rows = [row.strip() for row in text.strip().splitlines()]
        self.width, self.height = max(map(len, self.rows), default=0), len(self.rows)
        self.cells: dict[str, Cell] = {}
        """Where each thing is."""
        self.things_at: dict[Cell, list[str]] = {}
        """Those that can be used, as listed. Of those that are there, the first hides the rest."""
        for id_, thing in map_.things.items():
            found = self._find(thing.at) if isinstance(thing.at, str) else thing.at and Cell(*thing.at)
            if found:
                self.cells[id_] = found
            if found and thing.is_used:
                self.things_at.setdefault(found, []).append(id_)

    def tile(self, cell: Cell) -> Tile | None:
        """None off the map."""
        if not (0 <= cell.x < self.width and 0 <= cell.y < self.height):
            return None
        return self._tiles.get(self.rows[cell.y][cell.x]) or self._tiles.get(self.map.floor or "")

    def is_open(self, cell: Cell) -> bool:
        tile = self.tile(cell)
        return tile is not None and not tile.solid

    def grid(self) -> list[list[Tile]]:
        floor = self.map.floor or ""
        return [[self._tiles.get(letter) or self._tiles[floor] for letter in row] for row in self.rows]

    def _find(self, letter: str, after: Cell | None = None) -> Cell | None:
        for y in range(after.y if after else 0, self.height):
            if (x := self.rows[y].find(letter, after.x + 1 if after and y == after.y else 0)) >= 0:
                return Cell(x, y)
        return None

    def problems(self) -> list[Problem]:
        return list(self._shape_problems()) or [*self._letter_problems(), *self._thing_problems()]

    def _problem(self, key: str, message: str, hint: str = "") -> Problem:
        return Problem(message, key=f"maps.{self.name}.{key}", hint=hint)

    def _shape_problems(self) -> Iterator[Problem]:
        if not self.rows:
            yield self._problem("rows", "is missing", 'add rows = """...""", or tiled = "file.tmx"')
        elif max(self.width, self.height) > MOST_ACROSS:
            size = f"{self.width} by {self.height}"
            yield self._problem("rows", f"is {size} tiles, and the most is {MOST_ACROSS} each way")
        else:
            lengths = list(map(len, self.rows))
            usual = max(lengths, key=lengths.count)
            for y, length in enumerate(lengths):
                if length != usual:
                    fault = f"this row has {length} letters, and row {lengths.index(usual) + 1} has {usual}"
                    cell = Cell(min(length, usual), y)
                    yield self._problem("rows", f"{cell}: {fault}", "make them all one length")

    def _letter_problems(self) -> Iterator[Problem]:
        marks = {thing.at for thing in self.map.things.values() if isinstance(thing.at, str)}
        letters = dict.fromkeys("".join(self.rows))
        for letter in letters:
            if letter not in self._tiles and letter not in marks:
                hint = "add it to [tiles], or put a thing at it"
                if letter.isspace():
                    hint = "a space cannot be a tile: use a letter"
                yield self._problem("rows", f"{self._find(letter)}: {letter!r} is no tile and no thing", hint)
        if self.map.floor is None and marks - set(self._tiles):
            yield self._problem("floor", "is missing", 'name the tile under the things, as in floor = "."')
        elif self.map.floor is not None and self.map.floor not in self._tiles:
            yield self._problem("floor", f"there is no {self.map.floor!r} in [tiles]")
        if len(letters.keys() & self._tiles.keys()) >= MOST_KINDS_OF_TILE:
            yield self._problem("rows", f"a map must have fewer than {MOST_KINDS_OF_TILE} kinds of tile")

    def _thing_problems(self) -> Iterator[Problem]:
        above: dict[Cell, list[str]] = defaultdict(list)
        for id_, thing in self.map.things.items():
            if fault := self._misplaced(id_, thing, above):
                yield self._problem(f"things.{id_}.at", *fault)
            if id_ in self.cells:
                above[self.cells[id_]].append(id_)

    def _misplaced(self, id_: str, thing: Thing, above: Mapping[Cell, list[str]]) -> tuple[str, str] | None:
        if thing.at is None:
            return "is missing", "give a letter of the rows, or [x, y]"
        if (cell := self.cells.get(id_)) is None:
            return f"there is no {thing.at!r} in the rows", "put it where the thing stands"
        if not (0 <= cell.x < self.width and 0 <= cell.y < self.height):
            last = [self.width - 1, self.height - 1]
            return f"{cell}: this is off the map", f"[x, y] runs from [0, 0] to {last}"
        if isinstance(thing.at, str) and (again := self._find(thing.at, cell)):
            return f"{again}: {thing.at!r} is also at {cell}", "a thing needs a letter of its own"
        if (tile := self.tile(cell)) and tile.solid:
            return f"{cell}: this is inside a wall", "move it, or use a tile that is not solid"
        for name in above[cell]:
            other = self.map.things[name]
            if isinstance(thing.at, str) and other.at == thing.at:
                hint = f"for two things that take turns in one place, give one at = {list(cell)}"
                return f"{cell}: '{name}' has the letter {thing.at!r} too", hint
            if not (other.when or other.once) and other.is_used and thing.is_used:
                return f"{cell}: '{name}' is always there, and hides it", f"move one, or give '{name}' a when"
        return None

"""Reads the maps drawn in Tiled into the keys of typed ones: `rows`, `[tiles]` and each thing's `at`.

A tile's number in its tileset is its sprite. One that `[tiles]` lacks gets a letter that nobody can type.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cartsmith.engine.maps.layout import MOST_KINDS_OF_TILE, Cell
from cartsmith.engine.maps.model import MOST_ACROSS
from cartsmith.errors import BadInput, Problem, suggest
from cartsmith.project.manifest import is_file_name

if TYPE_CHECKING:
    from pytiled_parser import Layer, TiledMap

MOST_BYTES = 2_000_000
# The bits with which Tiled marks a tile's number.
FLIPS, TURNED, MARKS = {"flip_x": 1 << 31, "flip_y": 1 << 30}, 1 << 29, 0xF0000000
PRIVATE_LETTERS = 0xF0000


def with_tiled_maps(table: Mapping[str, Any], find: Callable[[str], Path]) -> dict[str, Any]:
    """The game's table, with each such map read from its file. It has not been validated yet."""
    rows = table["maps"] if isinstance(table.get("maps"), dict) else {}
    names = {name: row.get("tiled") for name, row in rows.items() if isinstance(row, dict)}
    files = {name: find(file) for name, file in names.items() if is_file_name(file)}
    if not files or not isinstance(table.get("tiles", {}), dict):
        return dict(table)
    maps, tiles = dict(table["maps"]), dict(table.get("tiles", {}))
    problems: list[Problem] = []
    for name, path in files.items():
        try:
            maps[name] = _Drawing(name, path, maps[name], tiles).as_typed()
        except BadInput as error:
            problems += error.problems
        except (TypeError, ValueError, OverflowError, AttributeError):  # the library checks no types
            fault = "one of its sizes, places or names is not as Tiled writes them"
            problems.append(Problem(fault, str(path), f"maps.{name}.tiled", "save the map from Tiled"))
    if problems:
        raise BadInput(*problems)
    return {**table, "maps": maps, "tiles": tiles}


class _Drawing:
    def __init__(self, name: str, path: Path, keys: Mapping[str, Any], tiles: dict[str, Any]) -> None:
        self.name, self.path, self.keys, self.tiles = name, path, keys, tiles
        self.drawn = self._read()
        self._letters: dict[tuple[int, ...], str] = {}
        self._piles = self._painted()
        self._columns, self._lines = self._extent()

    def _refuse(self, message: str, hint: str = "") -> BadInput:
        return BadInput.of(message, file=self.path, key=f"maps.{self.name}.tiled", hint=hint)

    def _read(self) -> "TiledMap":
        from pytiled_parser import parse_map

        if "rows" in self.keys:
            raise BadInput.of("has both rows and tiled", key=f"maps.{self.name}", hint="keep one")
        if not self.path.is_file():
            nearby = [other.name for other in sorted(self.path.parent.glob("*.tm[xj]"))]
            raise self._refuse("no such file", suggest(self.path.name, nearby) if nearby else "")
        if not 0 < (size := self.path.stat().st_size) <= MOST_BYTES:
            raise self._refuse(f"a Tiled map can have at most {MOST_BYTES:,} bytes" if size else "is empty")
        try:
            drawn = parse_map(self.path, encoding="utf-8-sig")
        except OSError as error:
            raise self._refuse(f"it needs {error.filename}: {error.strerror}") from None
        except UnicodeDecodeError:
            raise self._refuse("this is not UTF-8 text", "save it again from Tiled") from None
        except Exception as error:  # the library lets out whatever its parsers raise
            reason = f"it has no {error}" if isinstance(error, KeyError) else error.__context__ or error
            hint = "save it from Tiled as .tmx or .tmj, with the tile layer format CSV"
            raise self._refuse(f"this cannot be read as a Tiled map: {reason}", hint) from None
        if drawn.orientation != "orthogonal" or min(drawn.tile_size) <= 0:
            hint = "see Map Properties in Tiled"
            raise self._refuse("the map must be orthogonal, with tiles of at least a pixel", hint)
        return drawn

    def as_typed(self) -> dict[str, Any]:
        things = self.keys.get("things", {})
        if isinstance(things, dict) and all(isinstance(thing, dict) for thing in things.values()):
            things = self._placed(things)
        return {**self.keys, "rows": "\n".join(self._rows()), "things": things}

    def _layers(self, layers: "list[Layer]") -> Iterator[Any]:
        """From the bottom up, without those that are hidden."""
        for layer in layers:
            if layer.visible:
                yield from self._layers(layer.layers or []) if hasattr(layer, "layers") else [layer]

    def _painted(self) -> dict[Cell, list[int]]:
        """The tiles in each cell, from the bottom up. An infinite map keeps its layers in chunks."""
        piles: dict[Cell, list[int]] = defaultdict(list)
        width, height = map(int, self.drawn.map_size)
        for layer in self._layers(self.drawn.layers):
            parts = [(*chunk.coordinates, chunk.data) for chunk in getattr(layer, "chunks", None) or ()]
            if grid := getattr(layer, "data", None):
                if len(grid) != height or any(len(row) != width for row in grid):
                    raise self._refuse(f"each tile layer must be {width} by {height} tiles")
                parts.append((0, 0, grid))
            for left, top, grid in parts:
                for y, row in enumerate(grid, top):
                    for x, number in enumerate(row, left):
                        if number:
                            piles[Cell(x, y)].append(number)
        return piles

    def _extent(self) -> list[range]:
        """Its columns and its rows. An infinite map ends where its tiles do."""
        if not self._piles and (self.drawn.infinite or "floor" not in self.keys):
            raise self._refuse("it needs a visible tile layer, with something painted on it")
        extent = [range(int(size)) for size in self.drawn.map_size]
        if self.drawn.infinite:
            extent = [range(min(axis), max(axis) + 1) for axis in zip(*self._piles, strict=True)]
        if not all(0 < axis.stop - axis.start <= MOST_ACROSS for axis in extent):
            raise self._refuse(f"a map has 1 to {MOST_ACROSS} tiles each way")
        return extent

    def _cell(self, x: int, y: int) -> Cell:
        return Cell(x - self._columns.start, y - self._lines.start)

    def _rows(self) -> Iterator[str]:
        for y in self._lines:
            yield "".join(self._letter(self._piles[Cell(x, y)], self._cell(x, y)) for x in self._columns)

    def _letter(self, pile: list[int], cell: Cell) -> str:
        """For the tiles in a cell, from the bottom up. The cart draws the first and the last."""
        if not pile:
            floor = self.keys.get("floor")
            if not (isinstance(floor, str) and floor in self.tiles):
                raise self._refuse(
                    f"{cell}: there is no tile", "paint one, or give the map a floor from [tiles]"
                )
            return floor
        if (ends := (pile[0], pile[-1])) not in self._letters:
            sprite, solid = self._sprite(pile[-1], cell, may_flip=True)
            under = sprite if pile[0] == pile[-1] else self._sprite(pile[0], cell)[0]
            typed = (tile for key, tile in self.tiles.items() if key < chr(PRIVATE_LETTERS))
            tile = next((t for t in typed if isinstance(t, dict) and t.get("sprite") == sprite), {})
            solid = solid or tile.get("solid") is True
            if len(self._letters) == MOST_KINDS_OF_TILE - 1:
                raise self._refuse(f"{cell}: a map must have fewer than {MOST_KINDS_OF_TILE} kinds of tile")
            self._letters[ends] = letter = chr(PRIVATE_LETTERS + len(self.tiles))
            layered = {"under": under} if pile[0] != pile[-1] else {}
            flips = {key: bool(pile[-1] & bit) for key, bit in FLIPS.items()}
            self.tiles[letter] = {**tile, **layered, **flips, "sprite": sprite, "solid": solid}
        return self._letters[ends]

    def _sprite(self, number: int, cell: Cell, *, may_flip: bool = False) -> tuple[int, bool]:
        """Also whether its tileset gives it the property `solid`."""
        if type(number) is not int:
            raise self._refuse(f"{cell}: {number!r} is no tile's number", "save the map from Tiled")
        if number & TURNED or (number & MARKS and not may_flip):
            fault = "a tile cannot be turned" if number & TURNED else "only a cell's top tile can be flipped"
            raise self._refuse(f"{cell}: {fault}", "draw it that way as a sprite")
        number &= ~MARKS
        first = max((first for first in self.drawn.tilesets if first <= number), default=None)
        if first is None or number - first > 255 or self.drawn.tilesets[first].columns != 16:
            hint = "make the tileset from the picture that 'cartsmith export' writes, with 8x8 tiles"
            raise self._refuse(f"{cell}: this tile is not from a sheet of 16 by 16 sprites", hint)
        tile = (self.drawn.tilesets[first].tiles or {}).get(number - first)
        return number - first, bool(tile and (tile.properties or {}).get("solid") is True)

    def _placed(self, things: Mapping[str, Any]) -> dict[str, Any]:
        """An object that the TOML does not describe is a spot to arrive at, or something to look at."""
        drawn: dict[str, dict[str, Any]] = {}
        across, down = self.drawn.tile_size
        for layer in self._layers(self.drawn.layers):
            for item in getattr(layer, "tiled_objects", ()):
                if not (name := item.name.strip()):
                    continue
                number = getattr(item, "gid", 0)
                # By its middle. Tiled holds a tile object by its bottom edge, and any other by its top.
                middle = item.coordinates.y + item.size.height / (-2 if number else 2)
                cell = self._cell(
                    int((item.coordinates.x + item.size.width / 2) // across), int(middle // down)
                )
                if name in drawn:
                    other = Cell(*drawn[name]["at"])
                    raise self._refuse(f"{cell}: the object at {other} is called '{name}' too", "rename one")
                drawn[name] = {"at": list(cell)} | (
                    {"sprite": self._sprite(number, cell)[0]} if number else {}
                )
        if lost := [name for name, thing in things.items() if "at" not in thing and name not in drawn]:
            key = f"maps.{self.name}.things"
            message = f"{self.path.name} shows no object with this name"
            raise BadInput(
                *(Problem(message, key=f"{key}.{name}", hint=suggest(name, drawn)) for name in lost)
            )
        return {name: drawn.get(name, {}) | things.get(name, {}) for name in {**things, **drawn}}

"""The grid. A cell is `11*row + column`, with rows from 0 and columns from 1, so no step wraps round."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from cartsmith.rules.skirmish.content import Terrain

COLUMNS, ROWS = 10, 6
STRIDE = COLUMNS + 1
CELLS = range(1, STRIDE * ROWS)
DIRECTIONS = (-STRIDE, -1, 1, STRIDE)
IMPASSABLE = 100
BARE = "."

_DISTANCES = [
    [abs(a % STRIDE - b % STRIDE) + abs(a // STRIDE - b // STRIDE) for b in range(CELLS.stop)]
    for a in range(CELLS.stop)
]


def distance(a: int, b: int) -> int:
    """In orthogonal steps, whatever lies between."""
    return _DISTANCES[a][b]


def cell_name(cell: int) -> str:
    return f"column {cell % STRIDE}, row {cell // STRIDE + 1}"


def map_lines(text: str) -> list[str]:
    return ["".join(line.split()) for line in text.splitlines() if line.strip()]


def marks(text: str) -> Iterator[tuple[int, str]]:
    """Each cell of a map with its character, in reading order."""
    for row, line in enumerate(map_lines(text)):
        yield from enumerate(line, STRIDE * row + 1)


@dataclass(frozen=True)
class Field:
    symbols: Mapping[int, str]
    """The terrain of each cell."""
    terrain: Mapping[str, Terrain]

    @classmethod
    def read(cls, text: str, terrain: Mapping[str, Terrain]) -> "Field":
        """Whoever is marked on the map stands on bare ground."""
        return cls({cell: BARE if mark.isalnum() else mark for cell, mark in marks(text)}, terrain)

    @cached_property
    def speed_needed(self) -> Mapping[int, int]:
        speeds = {
            row.symbol: IMPASSABLE if row.min_speed is None else row.min_speed
            for row in self.terrain.values()
        }
        return {cell: speeds.get(symbol, 0) for cell, symbol in self.symbols.items()}

    def is_open(self, cell: int) -> bool:
        """Whether one can stop there. A fence is only ever crossed."""
        return self.speed_needed.get(cell) == 0

    def steps_from(
        self, start: int, speed: int, blocked: Collection[int] = (), most: int = len(CELLS)
    ) -> dict[int, int]:
        """The length of the shortest walk to each cell that has one of at most `most` steps."""
        needed = self.speed_needed
        steps, frontier = {start: 0}, [start]
        for cell in frontier:
            if steps[cell] == most:
                break
            for direction in DIRECTIONS:
                near = cell + direction
                if near not in steps and needed.get(near, IMPASSABLE) <= speed and near not in blocked:
                    steps[near] = steps[cell] + 1
                    frontier.append(near)
        return steps

"""The maps as numbered places: each stretch of open floor, and each cell where a thing may bar the way."""

from cartsmith.engine.maps.layout import WAYS, Cell
from cartsmith.engine.world.scripts import Scripts
from cartsmith.proof.moves import START


class Places:
    def __init__(self, scripts: Scripts) -> None:
        self.maps: list[str] = [""] * (START + 1)
        """Each place's."""
        self.at: dict[str, dict[Cell, int]] = {}
        """By map, for every open cell."""
        self.things: dict[tuple[str, Cell], list[str]] = {}
        """Those that can be used, in the order in which they hide each other."""
        self.gates: set[tuple[str, Cell]] = set()
        """The cells of things that are places of their own. The rest lie at the side of a stretch."""
        self.roomy: set[int] = set()
        """Where the party can pace up and down."""
        self.wares: dict[int, tuple[str, ...]] = {}
        """Being in a shop is a place too."""
        self._shops: dict[object, int] = {}
        for name, layout in scripts.atlas.layouts.items():
            for cell, ids in layout.things_at.items():
                if used := [place for id_ in ids if (place := f"{name}.{id_}") in scripts.uses]:
                    self.things[name, cell] = used
            cells = (Cell(x, y) for y in range(layout.height) for x in range(layout.width))
            self._divide(name, list(filter(layout.is_open, cells)))

    def beside(self, map_: str, cell: Cell) -> list[int]:
        at = self.at[map_]
        return list(dict.fromkeys(at[other] for other in map(cell.step, WAYS.values()) if other in at))

    def shop(self, visit: object, map_: str, wares: tuple[str, ...]) -> int:
        if visit not in self._shops:
            self._shops[visit] = self._new(map_)
            self.wares[self._shops[visit]] = wares
        return self._shops[visit]

    def _new(self, map_: str) -> int:
        self.maps.append(map_)
        return len(self.maps) - 1

    def _divide(self, map_: str, cells: list[Cell]) -> None:
        at = self.at[map_] = {}
        taken = [cell for cell in cells if (map_, cell) in self.things]
        floor = {cell: cell for cell in cells if (map_, cell) not in self.things}
        while floor:
            stretch, place = [floor.popitem()[0]], self._new(map_)
            for x, y in stretch:
                around = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
                stretch += [floor.pop(other) for other in around if other in floor]
            at |= dict.fromkeys(stretch, place)
            if len(stretch) > 1:
                self.roomy.add(place)
        sides = {cell: self.beside(map_, cell) for cell in taken}
        for cell, found in sides.items():
            neighbours = (sides[other] for other in map(cell.step, WAYS.values()) if other in sides)
            if (
                len(found) == 1
                and found[0] in self.roomy
                and all(found[0] in theirs for theirs in neighbours)
            ):
                at[cell] = found[0]
            else:
                at[cell] = self._new(map_)
                self.gates.add((map_, cell))

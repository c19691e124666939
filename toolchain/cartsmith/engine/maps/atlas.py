"""All of a game's maps, and the places on them that `start`, `to` and `go` can name."""

from collections.abc import Iterator
from typing import NamedTuple

from cartsmith.engine.maps.layout import Cell, Layout
from cartsmith.engine.maps.model import Thing, WorldKeys
from cartsmith.errors import Problem, suggest


class Place(NamedTuple):
    map: str
    id: str
    thing: Thing


class Atlas:
    def __init__(self, keys: WorldKeys) -> None:
        self.keys, self.start = keys, keys.start or ""
        self.layouts = {name: Layout(name, map_, keys.tiles) for name, map_ in keys.maps.items()}
        self.places = {
            f"{name}.{id_}": Place(name, id_, thing)
            for name, map_ in keys.maps.items()
            for id_, thing in map_.things.items()
        }
        """By "map.thing"."""

    def cell(self, place: str) -> Cell:
        found = self.places[place]
        return self.layouts[found.map].cells[found.id]

    def hint(self, place: str) -> str:
        """For a name that is no place."""
        on_that_map = [name for name, found in self.places.items() if found.map == place.partition(".")[0]]
        return suggest(place, on_that_map or self.places)

    def problems(self) -> Iterator[Problem]:
        keys = self.keys
        if keys.start is None:
            if keys.maps:
                yield Problem("is missing, so no map is used", key="start", hint='add start = "map.thing"')
        elif keys.start not in self.places:
            yield Problem(f"there is no thing '{keys.start}'", key="start", hint=self.hint(keys.start))
        if keys.start is not None and keys.walker is None:
            yield Problem("is missing", key="walker", hint="add the party's 8x8 sprite, as in walker = 14")
        for layout in self.layouts.values():
            yield from layout.problems()
        for name, id_, thing in self.places.values():
            key, cell = f"maps.{name}.things.{id_}", self.layouts[name].cells.get(id_)
            if thing.to is not None and thing.to not in self.places:
                fault = f"leads nowhere, as there is no thing '{thing.to}'"
                yield Problem(
                    f"{cell}: {fault}" if cell else fault, key=f"{key}.to", hint=self.hint(thing.to)
                )
            if thing.refusal and thing.needs is None:
                yield Problem("would never be shown", key=f"{key}.refusal", hint="add needs, or use say")

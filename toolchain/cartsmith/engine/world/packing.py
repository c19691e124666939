"""A world as its cart holds it. A map's row has all of its tiles, things and scripts."""

from fractions import Fraction
from functools import cached_property

from cartsmith.engine.content import LARGEST, Ref, Rows, record
from cartsmith.engine.maps.layout import Layout
from cartsmith.engine.world import screens
from cartsmith.engine.world.scripts import Scripts
from cartsmith.engine.world.shop import offer_for
from cartsmith.engine.world.vocabulary import arrival
from cartsmith.script import functions_used, steps, value_step


class Packing:
    def __init__(self, scripts: Scripts) -> None:
        self._scripts, self._content, self._atlas = scripts, scripts.content, scripts.atlas
        self._steps = {script: steps(script) for script in scripts.by_key.values()}
        self._tests = {place: value_step(test) for place, test in scripts.conditions.items()}
        self.functions = functions_used([*self._steps.values(), *self._tests.values()])
        self.functions |= {"wage" for row in scripts.content.maps.values() if row.wander}
        """The Lua functions that its scripts call."""

    def tables(self) -> dict[str, object]:
        scripts, content = self._scripts, self._content
        tables: dict[str, object] = {
            f"scripts_{when}": {Ref("encounters", name): self._steps[each] for name, each in found.items()}
            or None
            for when, found in (("before", scripts.before), ("after", scripts.after))
        }
        if "selling" in self.mechanics:
            offers = ((name, offer_for(content, name)) for name in content.items)
            tables["sellable"] = [Ref("items", name) for name, offer in offers if offer is not None]
        if content.start is None:
            return tables
        return tables | {
            "maps": Rows({name: self._map(layout) for name, layout in self._atlas.layouts.items()}),
            "first_arrival": arrival(self._atlas, content.start),
            "off_the_map": {"solid": True},
            **screens.tables(content),
        }

    @cached_property
    def mechanics(self) -> set[str]:
        content, scripts, layouts = self._content, self._scripts, self._atlas.layouts.values()
        wares = [
            parameter.make(item)  # type: ignore[union-attr]
            for call in scripts.calls("shop")
            for parameter, item in call.passed()
        ]
        used = {
            "calls": True,
            "world": content.start is not None,
            "before": scripts.before,
            "after": scripts.after,
            "on_enter": scripts.on_enter,
            "when": scripts.conditions,
            "wander": any(row.wander for row in content.maps.values()),
            **screens.mechanics(content, layouts),
            "tunes change": "start_tune" in self.functions or len(set(self.tunes())) > 1,
            "shop": wares,
            "selling": wares and any(offer_for(content, name) is not None for name in content.items),
            "gear on sale": any("columns" in ware for ware in wares),  # type: ignore[operator]
        }
        return {name for name, is_used in used.items() if is_used}

    def tunes(self) -> list[int]:
        camp = self._content.music.camp
        return [camp if row.music is None else row.music for row in self._content.maps.values()]

    def _map(self, layout: Layout) -> dict[str, object]:
        row, grid, used = layout.map, layout.grid(), self.mechanics
        legend = {tile: chr(code) for code, tile in enumerate(dict.fromkeys(sum(grid, [])), 1)}  # noqa: RUF017
        # The first thing listed comes last, so that it takes the place of any other in its cell.
        places = [f"{layout.name}.{id_}" for id_ in reversed(list(row.things))]
        on_enter = self._scripts.on_enter.get(layout.name)
        packed: dict[str, object] = {
            "name": row.name,
            "area": {"like": row.area, "name": row.name, **screens.own_look(row.scenery)},
            "tune": self._content.music.camp if row.music is None else row.music,
            "legend": [record(tile) for tile in legend],
            "rows": ["".join(map(legend.__getitem__, tiles)) for tiles in grid],
            "things": [self._thing(place) for place in places if place in self._scripts.uses],
            "entrance": arrival(self._atlas, self._entrances.get(layout.name, self._content.start or "")),
            "on_enter": (self._steps[on_enter] if on_enter else []) if "on_enter" in used else None,
            **screens.map_fields(layout, "scrolling" in used),
        }
        if row.wander:
            safe = row.wander.every // 2
            # To the cart, a wandering fight is a thing that the party has stepped on.
            met = [{"script": [["wage", encounter]]} for encounter in row.wander.encounters]
            return packed | {"wander": met, "safe": safe, "odds": row.wander.every - safe}
        return packed | {"safe": LARGEST if "wander" in used else None}

    @cached_property
    def _entrances(self) -> dict[str, str]:
        """The first place listed on each map at which the party can arrive."""
        goals = {self._content.start, *(call.arguments[0] for call in self._scripts.calls("go"))}
        return {found.map: place for place, found in reversed(self._atlas.places.items()) if place in goals}

    def _thing(self, place: str) -> dict[str, object]:
        x, y = self._atlas.cell(place)
        return {
            "cell": x + 1 + Fraction(y + 1, 256),
            "sprite": self._atlas.places[place].thing.sprite,
            "when": self._tests.get(place),
            "script": self._steps[self._scripts.uses[place]],
        }

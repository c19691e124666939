"""A world as its cart holds it. A map's row has all of its tiles, things and scripts."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from cartsmith.engine.campaign import Scenery
from cartsmith.engine.content import LARGEST, Lua, Ref, Rows, record
from cartsmith.engine.maps.layout import WAYS, Layout
from cartsmith.engine.maps.model import Facings
from cartsmith.engine.world.scripts import Scripts
from cartsmith.engine.world.shop import offer_for
from cartsmith.engine.world.vocabulary import arrival
from cartsmith.script import functions_used, steps, value_step

SCREEN, ABOVE_THE_PANEL = 128, 80
BUTTON_BITS = {"up": 4, "down": 8, "left": 1, "right": 2}
DARKER = (0, 0, 1, 1, 2, 1, 13, 6, 2, 4, 9, 3, 13, 5, 8, 14)  # the next darker of each colour
FADE_STEPS, FRAMES_A_SHADE = 3, 2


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
        facings = self._facings()
        shades = list(_shades())
        return tables | {
            "maps": Rows({name: self._map(layout) for name, layout in self._atlas.layouts.items()}),
            "first_arrival": arrival(self._atlas, content.start),
            "off_the_map": {"solid": True},
            # With two buttons down, up and down win.
            "facings": {
                held: next(facings[way] for way, bit in BUTTON_BITS.items() if held & bit)
                for held in range(1, 16)
            },
            "facing": facings["down"],
            "darkening": shades[1:],
            "brightening": shades[-2::-1],
            **dict.fromkeys(("stride", "paces", "banner"), 0),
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
            "own endings": any(row.ending_screen for row in content.maps.values()),
            "scrolling": any(
                each.width * 8 > SCREEN or each.height * 8 > ABOVE_THE_PANEL for each in layouts
            ),
            "plain tiles": any(tile.colour is not None for tile in content.tiles.values()),
            "layered tiles": any(tile.under is not None for tile in content.tiles.values()),
            "flipped tiles": any(tile.flip_x or tile.flip_y for tile in content.tiles.values()),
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
            "area": {"like": row.area, "name": row.name, **_own_look(row.scenery)},
            "ending_screen": row.ending_screen,
            "tune": self._content.music.camp if row.music is None else row.music,
            "legend": [record(tile) for tile in legend],
            "rows": ["".join(map(legend.__getitem__, tiles)) for tiles in grid],
            "things": [self._thing(place) for place in places if place in self._scripts.uses],
            "entrance": arrival(self._atlas, self._entrances.get(layout.name, self._content.start or "")),
            "on_enter": (self._steps[on_enter] if on_enter else []) if "on_enter" in used else None,
            "left": _view(layout.width, "scrolling" in used, SCREEN),
            "top": _view(layout.height, "scrolling" in used, ABOVE_THE_PANEL),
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

    def _facings(self) -> dict[str, dict[Any, object]]:
        """Each way's step, and two poses: a sprite, its height off the ground, and whether it is flipped."""
        walker, facings = self._content.walker, {}
        for way, (across, down) in WAYS.items():
            sprites = getattr(walker, "side" if across else way) if isinstance(walker, Facings) else [walker]
            flipped = way == "left"
            standing = [sprites[0], 0, flipped or Lua.FALSE]
            # With no sprite for mid-step, it hops, and on the way up or down it swaps feet.
            stepping = [
                sprites[-1],
                2 - len(sprites),
                flipped or bool(down and len(sprites) == 1) or Lua.FALSE,
            ]
            facings[way] = {"across": across, "down": down, "standing": standing, "stepping": stepping}
        return facings


def _own_look(scenery: Scenery | None) -> dict[str, object]:
    """Without a `false`, the area's weather would show through."""
    return {"backdrop": scenery.backdrop, "weather": scenery.weather or Lua.FALSE} if scenery else {}


def _view(tiles: int, scrolls: bool, room: int) -> int | list[int]:
    """Where the camera's edge is or, if any map scrolls, the least and the most that it can be."""
    size = tiles * 8
    # Tiles count from 1. A small map is centred, but kept clear of the panel if it can be.
    centred = 8 - min((SCREEN - size) // 2, room - size if size <= room else SCREEN)
    if not scrolls:
        return centred
    return [8, 8 + size - SCREEN] if size > SCREEN else [centred, centred]


def _shades() -> Iterator[list[int]]:
    """Screen palettes for colours 1 to 15, a frame each, from bright to black."""
    palette = list(range(1, 16))
    yield palette
    for _ in range(FADE_STEPS - 1):
        palette = [DARKER[colour] for colour in palette]
        yield from [palette] * FRAMES_A_SHADE
    yield [0] * 15

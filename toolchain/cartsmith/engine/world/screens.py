"""What only the walking screen reads: the walker's poses, the camera, a map's looks and the fade."""

from collections.abc import Iterable, Iterator

from cartsmith.engine.campaign import Scenery
from cartsmith.engine.content import Lua
from cartsmith.engine.maps.layout import WAYS, Layout
from cartsmith.engine.maps.model import Facings, WorldKeys

SCREEN, ABOVE_THE_PANEL = 128, 80
BUTTON_BITS = {"up": 4, "down": 8, "left": 1, "right": 2}
DARKER = (0, 0, 1, 1, 2, 1, 13, 6, 2, 4, 9, 3, 13, 5, 8, 14)  # the next darker of each colour
FADE_STEPS, FRAMES_A_SHADE = 3, 2


def tables(keys: WorldKeys) -> dict[str, object]:
    facings, shades = {way: _facing(keys, way) for way in WAYS}, list(_shades())
    return {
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


def mechanics(keys: WorldKeys, layouts: Iterable[Layout]) -> dict[str, bool]:
    return {
        "scrolling": any(each.width * 8 > SCREEN or each.height * 8 > ABOVE_THE_PANEL for each in layouts),
        "plain tiles": any(tile.colour is not None for tile in keys.tiles.values()),
        "layered tiles": any(tile.under is not None for tile in keys.tiles.values()),
        "flipped tiles": any(tile.flip_x or tile.flip_y for tile in keys.tiles.values()),
        "own endings": any(row.ending_screen for row in keys.maps.values()),
    }


def own_look(scenery: Scenery | None) -> dict[str, object]:
    """Without a `false`, the area's weather would show through."""
    return {"backdrop": scenery.backdrop, "weather": scenery.weather or Lua.FALSE} if scenery else {}


def map_fields(layout: Layout, scrolls: bool) -> dict[str, object]:
    return {
        "ending_screen": layout.map.ending_screen,
        "left": _edge(layout.width * 8, scrolls, SCREEN),
        "top": _edge(layout.height * 8, scrolls, ABOVE_THE_PANEL),
    }


def _edge(size: int, scrolls: bool, room: int) -> int | list[int]:
    """Where the camera's edge is or, if any map scrolls, the least and the most that it can be."""
    # Tiles count from 1. A small map is centred, but kept clear of the panel if it can be.
    centred = 8 - min((SCREEN - size) // 2, room - size if size <= room else SCREEN)
    if not scrolls:
        return centred
    return [8, 8 + size - SCREEN] if size > SCREEN else [centred, centred]


def _facing(keys: WorldKeys, way: str) -> dict[str, object]:
    """The step, and two poses: a sprite, its height off the ground, and whether it is flipped."""
    walker, (across, down), flipped = keys.walker, WAYS[way], way == "left"
    sprites = getattr(walker, "side" if across else way) if isinstance(walker, Facings) else [walker]
    standing = [sprites[0], 0, flipped or Lua.FALSE]
    # With no sprite for mid-step, it hops, and on the way up or down it swaps feet.
    stepping = [sprites[-1], 2 - len(sprites), flipped or bool(down and len(sprites) == 1) or Lua.FALSE]
    return {"across": across, "down": down, "standing": standing, "stepping": stepping}


def _shades() -> Iterator[list[int]]:
    """Screen palettes for colours 1 to 15, a frame each, from bright to black."""
    palette = list(range(1, 16))
    yield palette
    for _ in range(FADE_STEPS - 1):
        palette = [DARKER[colour] for colour in palette]
        yield from [palette] * FRAMES_A_SHADE
    yield [0] * 15

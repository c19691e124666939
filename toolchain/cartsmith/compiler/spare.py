"""Finds sprite and map memory that a game leaves alone, for a game with no `spare_memory` key.

Being empty is not enough: a blank sprite that the game draws would turn into noise.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product
from math import ceil, floor
from typing import Any

from pydantic import BaseModel

from cartsmith.compiler.templates import OWN_TEMPLATES, SUFFIX
from cartsmith.engine.campaign import Scenery
from cartsmith.project import Game

MAP, END = 0x2000, 0x3000
SPRITE_ROW, MAP_ROW = 0x200, 0x80
ICONS_IN_A_ROW = 16  # one key can name the first of several

# Own code works out its numbers as it runs, so a word is taken to read all that it could.
READS_SPRITES = re.compile(r"\b(s?spr|[sf][gs]et|draw_figure|sprite|icon)\b")
READS_ANYTHING = re.compile(
    r"\b(map|mapdraw|m[gs]et|tline|p(eek|oke)[24]?|mem(cpy|set)|reload|cstore|backdrop)\b|[@$]|[=(,]\s*%"
)


def find_spare_memory(game: Game) -> range:
    """The longest such stretch, in whole rows. It may be empty."""
    own = _own_code(game)
    if READS_ANYTHING.search(own):
        return range(0)
    taken = {0, *(address for address in range(END) if game.art.rom[address])}  # sprite 0 is many a default
    taken.update(range(MAP) if READS_SPRITES.search(own) else ())
    for sprite, size in game.known.sprites:
        taken.update(_pixel_rows(sprite // 16 * 8, (sprite + ICONS_IN_A_ROW - 1) // 16 * 8 + size))
    for name, *numbers in _backdrop_calls(game.rules.content):
        taken.update(_read_by(name, numbers, game))
    rows = [range(start, start + SPRITE_ROW) for start in range(0, MAP, SPRITE_ROW)]
    rows += [range(start, start + MAP_ROW) for start in range(MAP, END, MAP_ROW)]
    stretches = [list(run) for is_free, run in groupby(rows, taken.isdisjoint) if is_free]
    return max((range(run[0].start, run[-1].stop) for run in stretches), key=len, default=range(0))


def with_spare_memory(game: Game, spare: range) -> Game:
    span = [spare.start, spare.stop]
    return replace(game, manifest=game.manifest.model_copy(update={"spare_memory": span}))


def _own_code(game: Game) -> str:
    templates = sorted((game.folder / OWN_TEMPLATES).rglob(f"*{SUFFIX}"))
    return "\n".join([*game.own_lua.values(), *(path.read_text("latin-1") for path in templates)])


def _backdrop_calls(value: object) -> Iterator[list[Any]]:
    if isinstance(value, Scenery):
        yield from value.backdrop
    elif isinstance(value, BaseModel | dict):
        for field in dict(value).values():
            yield from _backdrop_calls(field)


def _pixel_rows(top: float, bottom: float) -> range:
    low, high = sorted((top, bottom))
    return range(max(floor(low), 0) * 64, min(ceil(high), 128) * 64)


def _read_by(call: str, numbers: Sequence[float], game: Game) -> Iterator[int]:
    if call == "spr":
        top = numbers[0] // 16 * 8
        yield from _pixel_rows(top, top + 8 * (numbers[4] if len(numbers) > 4 else 1))
    elif call == "sspr":
        yield from _pixel_rows(numbers[1], numbers[1] + numbers[3])
    elif call == "map":
        left, top, _, _, width, height = numbers
        columns = range(max(floor(left), 0), min(ceil(left + width), 128))
        for x, y in product(columns, range(max(floor(top), 0), min(ceil(top + height), 64))):
            cell = (MAP if y < 32 else 0) + y * MAP_ROW + x  # the map's lower half is the sheet's
            yield cell
            for art in (game.art, *(own.cart for own in game.area_art.values())):
                yield art.rom[cell] // 16 * SPRITE_ROW

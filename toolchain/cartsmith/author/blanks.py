"""Warnings about figures and tunes that a game names and its art lacks."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from pydantic import BaseModel

from cartsmith.cart import BLANK_ROM
from cartsmith.cart.model import NOTE_BYTES, SOUND_STARTS, sprite_addresses
from cartsmith.cart.music import is_empty
from cartsmith.compiler.area_art import dressed
from cartsmith.engine.content import SHOWN_8X8, SHOWN_16X16
from cartsmith.errors import Problem
from cartsmith.project import Game


def blank_warnings(game: Game) -> Iterator[Problem]:
    """None for a game with no art yet, where it would be every figure."""
    if not game.manifest.art and game.art.rom == BLANK_ROM:
        return
    content = game.rules.content
    in_area = {area: dressed(game, area) for area in content.areas}
    for key, number, marks in _numbers(content, "", []):
        # What is on a map is seen in that map's area. Anything else may be meant for any of them.
        table, row, *_ = [*key.split("."), ""]
        is_on_map = table == "maps" and row in content.maps
        roms = [in_area[content.maps[row].area]] if is_on_map else [game.art.rom, *in_area.values()]
        size = 16 if SHOWN_16X16 in marks else 8 if SHOWN_8X8 in marks else 0
        if size and not any(_has_pixels(rom, number, size) for rom in roms):
            yield Problem(f"sprite {number} is blank", key=key, hint="draw it, or choose another")
        is_tune = key.startswith("music.") or key.endswith(".music")
        if is_tune and number >= 0 and not any(_has_notes(rom, number) for rom in roms):
            yield Problem(
                f"music pattern {number} is empty", key=key, hint="write it, or give -1 for silence"
            )


def _numbers(value: object, key: str, marks: list[Any]) -> Iterator[tuple[str, int, list[Any]]]:
    """Each whole number that the author wrote, with its dotted key and the annotations of its type."""
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            if name in value.model_fields_set:
                inner = [*field.metadata, *_marks(field.annotation)]
                yield from _numbers(getattr(value, name), f"{key}.{name}".lstrip("."), inner)
    elif isinstance(value, Mapping):
        for name, item in value.items():
            yield from _numbers(item, f"{key}.{name}", marks)
    elif isinstance(value, list):
        for place, item in enumerate(value, 1):
            yield from _numbers(item, f"{key}[{place}]", marks)
    elif type(value) is int:
        yield key, value, marks


def _marks(annotation: Any) -> Iterator[Any]:
    for inner in get_args(annotation):
        yield inner
        yield from _marks(inner)


def _has_pixels(rom: bytes, sprite: int, size: int) -> bool:
    return any(rom[address] for address in sprite_addresses(sprite, size))


def _has_notes(rom: bytes, pattern: int) -> bool:
    """A pattern with any channel on counts, as a tune may open with a rest, unless the cart has no sound."""
    has_sound = any(any(rom[start : start + NOTE_BYTES]) for start in SOUND_STARTS)
    return has_sound and not is_empty(rom, pattern)

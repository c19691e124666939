"""Writes changed art back into the game's own files: each change into the file that supplies that place."""

import json
import re
import tomllib
from collections import defaultdict
from contextlib import suppress
from itertools import count
from pathlib import Path

from cartsmith.author.output import BUILD_FOLDER, back_up
from cartsmith.cart import Cart, to_p8, write_atomically
from cartsmith.cart.files import with_new_art
from cartsmith.cart.parts import ART_PARTS, part_of, with_parts
from cartsmith.errors import BadInput
from cartsmith.project import Game
from cartsmith.project.art import SHEET, Art, Layer

_STRING = r"""(?:"(?:[^"\\]|\\.)*"|'[^']*')"""


def store(game: Game, art: Cart) -> list[str]:
    """Returns what there is to tell."""
    sources = game.art_sources
    files, under = _repaint(sources, art)
    carts = dict(sources.carts)
    homeless = []
    for part in ART_PARTS:
        if part_of(under, part) != part_of(sources.of_carts, part):
            path = sources.home(part)
            if path and (data := with_new_art(path, changed := with_parts(carts[path], under, [part]))):
                carts[path], files[path] = changed, data
            else:
                homeless.append(part)
    told = _add_a_cart(game, with_parts(Cart(), under, homeless), homeless) if homeless else []
    for path, data in files.items():
        backup = back_up(path, game.folder / BUILD_FOLDER)
        write_atomically(path, data)
        told.append(f"wrote {path}; the old one is kept as {backup}")
    return told


def _repaint(sources: Art, art: Cart) -> tuple[dict[Path, bytes], Cart]:
    """The pictures that change, and what the carts under them should hold."""
    owners: dict[int, tuple[Layer, int, int]] = {}
    for number, layer in enumerate(sources.layers):
        width, height = layer.picture.size
        if layer.square != SHEET or not (number or any(sources.of_carts.pixels)):
            width = height = layer.square  # it may grow, as that hides nothing
        owners |= {layer.place(x, y): (layer, x, y) for y in range(height) for x in range(width)}
    changes: dict[tuple[Path, int], dict[tuple[int, int], int]] = defaultdict(dict)
    under = bytearray(sources.of_carts.pixels)
    for place, (old, new) in enumerate(zip(sources.cart.pixels, art.pixels, strict=True)):
        if old != new and place in owners:
            layer, x, y = owners[place]
            changes[layer.path, layer.square][x, y] = sources.palette[new]
        elif old != new:
            under[place] = new
    files = {
        layer.path: layer.picture.repainted(pixels, (layer.square, layer.square), layer.corner)
        for layer in sources.layers
        if (pixels := changes.get((layer.path, layer.square)))
    }
    return files, art.with_pixels(bytes(under))


def _add_a_cart(game: Game, cart: Cart, parts: list[str]) -> list[str]:
    names = (f"art{number if number > 1 else ''}.p8" for number in count(1))
    name = next(name for name in names if not (game.folder / name).exists())
    old = game.manifest.art
    value = name if old is None else [*([old] if isinstance(old, str) else old), name]
    toml, text = _with_art_key(game, value)
    write_atomically(game.folder / name, to_p8(cart))
    write_atomically(toml, text.encode())
    return [f"wrote the {', '.join(parts)} to {game.folder / name}, and named it under art in {toml.name}"]


def _with_art_key(game: Game, value: str | list[str]) -> tuple[Path, str]:
    """The TOML file that sets `art`, or should, with that one change."""
    spelled = json.dumps(value, ensure_ascii=False).replace("\\", r"\\")
    if game.manifest.art is None:
        line, change = r"""^\ufeff?[ \t]*["']?rules["']?[ \t]*=.*?(\r?\n)""", rf"\g<0>art = {spelled}\1"
    else:
        line = rf"""^(\ufeff?[ \t]*["']?art["']?[ \t]*=[ \t]*)(?:{_STRING}|\[(?:{_STRING}|[\s,])*\])"""
        change = rf"\1{spelled}"
    for path in game.toml_files:
        with suppress(ValueError):  # a spreadsheet
            before = path.read_bytes().decode()
            after = re.sub(line, change, before, count=1, flags=re.MULTILINE)
            was, now = (tomllib.loads(text.removeprefix("\ufeff")) for text in (before, after))
            if now == was | {"art": value}:
                return path, after
    hint = "make an empty cart in the game folder, add its name to art, and pull again"
    raise BadInput.of("can't change this key by itself", file=game.toml_files[0], key="art", hint=hint)

"""Writes changed art back into the game's own files."""

import re
import tomllib
from contextlib import suppress
from itertools import count
from pathlib import Path

from cartsmith.author.output import BUILD_FOLDER, back_up
from cartsmith.cart import Cart, to_p8, write_atomically
from cartsmith.cart.files import with_new_art
from cartsmith.errors import BadInput
from cartsmith.project import Game


def store(game: Game, art: Cart) -> list[str]:
    backups = game.folder / BUILD_FOLDER
    if game.art_path and (data := with_new_art(game.art_path, art)):
        backup = back_up(game.art_path, backups)
        write_atomically(game.art_path, data)
        return [f"wrote {game.art_path}; the old one is kept as {backup}"]
    names = (f"art{number if number > 1 else ''}.p8" for number in count(1))
    name = next(name for name in names if not (game.folder / name).exists())
    toml, text = _pointed_at(game, name)
    write_atomically(game.folder / name, to_p8(art))
    write_atomically(toml, text.encode())
    why = f", as {game.manifest.art} can't hold all of it" if game.art_path else ""
    return [f'wrote {game.folder / name} and set art = "{name}" in {toml.name}{why}']


def _pointed_at(game: Game, name: str) -> tuple[Path, str]:
    """The TOML file that sets `art`, or should, with that one change."""
    if game.art_path:
        line = r"""^((?:\ufeff)?[ \t]*["']?art["']?[ \t]*=[ \t]*)(?:"(?:[^"\\]|\\.)*"|'[^']*')"""
        change = rf'\1"{name}"'
    else:
        line, change = r"""^(?:\ufeff)?[ \t]*["']?rules["']?[ \t]*=.*?(\r?\n)""", rf'\g<0>art = "{name}"\1'
    for path in game.toml_files:
        before = path.read_bytes().decode()
        after = re.sub(line, change, before, count=1, flags=re.MULTILINE)
        with suppress(tomllib.TOMLDecodeError):
            was, now = (tomllib.loads(text.removeprefix("\ufeff")) for text in (before, after))
            if now == was | {"art": name}:
                return path, after
    hint = "save the built cart in the game folder, and set art to its name"
    raise BadInput.of("can't change this key by itself", file=game.toml_files[0], key="art", hint=hint)

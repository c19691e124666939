"""A game's rules and content as one Lua file, for a cart written by hand."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from cartsmith.author.output import BACKUPS, BUILD_FOLDER, back_up
from cartsmith.cart import TAB_BREAK, Cart, check_syntax, p8scii, write_atomically
from cartsmith.compiler.budget import tokens_by_part
from cartsmith.compiler.library import TEMPLATE, library_draft
from cartsmith.errors import BadInput
from cartsmith.project import Game


@dataclass(frozen=True)
class Library:
    code: str
    parts: dict[str, int]


def make_library(game: Game) -> Library:
    tabs = library_draft(game).render(TEMPLATE)
    check_syntax(Cart(tabs))
    return Library(tabs.replace(TAB_BREAK, "\n\n"), tokens_by_part(tabs))


def library_path(game: Game, out: Path | None) -> Path:
    if out and out.suffix.lower() == ".lua":
        return out
    if out and out.is_file():
        raise BadInput.of("this is no Lua file", file=out, hint="give --out a .lua file or a folder")
    # fake-08 can't #include a name with other characters.
    name = re.sub(r"[^\w.-]", "_", game.name, flags=re.ASCII)
    return (out or game.folder / BUILD_FOLDER) / f"{name}.lua"


def write_library(library: Library, path: Path, *, force: bool) -> Path | None:
    """Its last line is a checksum, to tell it from a file with someone's work. Returns any backup."""
    backup = None
    if path.exists() and not _is_as_written(path.read_bytes()):
        if not force:
            hint = f"--force overwrites it and keeps a copy in {BACKUPS}/"
            raise BadInput.of("was edited, or not written by 'cartsmith lib'", file=path, hint=hint)
        backup = back_up(path, path.parent)
    write_atomically(path, _signed(p8scii.to_unicode(library.code).encode()))
    return backup


def _signed(body: bytes) -> bytes:
    return body + b"-- checksum %08x\n" % zlib.crc32(body)


def _is_as_written(data: bytes) -> bool:
    data = data.replace(b"\r\n", b"\n")  # as git may check it out
    return data == _signed(data.rpartition(b"-- checksum ")[0])

"""Writes built carts without ever losing what someone edited in them."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cartsmith.author.record import Past, Version, add_to_record, pack_rom, read_record, way_home
from cartsmith.author.stamp import Stamp, checksum, checksums
from cartsmith.cart import Cart, read_cart, to_p8, write_atomically
from cartsmith.errors import BadInput, Problem

BUILD_FOLDER = "build"
BACKUPS = "backups"


class Output(NamedTuple):
    cart: Cart
    art: Cart
    """What it was built from. Where its memory differs from this, the build has put content."""
    png: bytes | None = None
    """The file, if it is to be a .p8.png."""

    def stamped(self, game: str) -> tuple[Stamp, bytes]:
        """Its stamp, and the file that carries it."""
        stamp = Stamp.of(replace(self.cart, meta={}) if self.png else self.cart, self.art, game)
        cart = stamp.put_on(self.cart)
        if not self.png:
            return stamp, to_p8(cart)
        from cartsmith.cart.png import with_stamp

        return stamp, with_stamp(self.png, cart.stamp)


def write_carts(
    folder: Path,
    carts: Mapping[str, Output],
    *,
    game: str,
    home: Path,
    force: bool = False,
    stale: Collection[str] = (),
) -> list[Path]:
    """Writes all of them or, if one holds edits, none. With `force`, returns the backups that it made.

    `game` is the id that the carts are stamped with, and `home` the game's folder. Those of the `stale`
    names that this game once wrote are removed.
    """
    record = read_record(folder)
    files, fresh = {}, []
    for name, output in carts.items():
        stamp, files[name] = output.stamped(game)
        fresh.append(
            Version(
                name=name,
                home=way_home(folder, home),
                build=stamp.id,
                stamp=stamp,
                file=checksum(files[name]),
                packed_rom=pack_rom(output.cart.rom),
            )
        )
    edited = {new.name: problem for new in fresh if (problem := loss(folder / new.name, record, new))}
    stale = [name for name in stale if _is_ours(folder / name, record, game, home)]
    edited |= {name: problem for name in stale if (problem := loss(folder / name, record))}
    if edited and not force:
        raise BadInput(*edited.values())
    backups = [back_up(folder / name, folder) for name in edited]
    add_to_record(folder, fresh)
    _write_together({folder / name: data for name, data in files.items()})
    for name in stale:
        (folder / name).unlink()
    return backups


def _write_together(files: Mapping[Path, bytes]) -> None:
    """Carts of two builds do not play together, so if one cannot be written the others are put back."""
    before: dict[Path, bytes | None] = {}
    try:
        for path, data in files.items():
            old = path.read_bytes() if path.exists() else None
            write_atomically(path, data)
            before[path] = old
    except BaseException:
        for path, old in before.items():
            with suppress(OSError, BadInput):
                if old is None:
                    path.unlink()
                else:
                    write_atomically(path, old)
        raise


def _is_ours(path: Path, record: list[Version], game: str, home: Path) -> bool:
    """A copy of a game has the same id, so the record is asked first."""
    if not path.exists():
        return False
    homes = [path.parent / version.home for version in record if version.name == path.name and version.home]
    if homes and homes[-1].exists():
        return homes[-1].samefile(home)
    with suppress(BadInput):
        stamp = Stamp.on(read_cart(path))
        return stamp is not None and stamp.game == game
    return False


def back_up(path: Path, folder: Path) -> Path:
    """Copies a file that is about to be replaced into `folder`'s backups, under a new name."""
    names = (folder / BACKUPS / f"{number}-{path.name}" for number in count(1))
    backup = next(name for name in names if not name.exists())
    write_atomically(backup, path.read_bytes())
    return backup


def loss(path: Path, record: list[Version], new: Version | None = None) -> Problem | None:
    """What would be lost by deleting this file, or by replacing it with `new`."""
    untouched = {version.file for version in (*record, new) if version}
    if not path.exists() or checksum(path.read_bytes()) in untouched:
        return None
    force = f"--force overwrites it and keeps a copy in {BACKUPS}/"
    try:
        cart = read_cart(path)
    except BadInput as error:
        return Problem(f"was changed and can't be read: {error.problems[0].message}", str(path), hint=force)
    past, coming = Past.of(path.name, cart, record), new.stamp.cart if new else {}
    lost = [
        part for part, now in checksums(cart).items() if now != coming.get(part) and not past.has(part, now)
    ]
    if not lost:
        return None
    if not past.versions:
        hint = f"'cartsmith pull --cart' takes its art; {force}"
        return Problem("is in the way, and there is no record of building it", str(path), hint=hint)
    advice = [] if lost == ["code"] else ["'cartsmith pull' takes the art back"]
    if "code" in lost:
        advice.append("code belongs in the game's own Lua files")
    message = f"was edited since it was built: {', '.join(lost)}"
    return Problem(message, str(path), hint="; ".join([*advice, force]))

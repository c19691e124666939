"""The recent versions of the carts in a folder, as each was built or pulled.

It adds what a stamp can't hold: which edits were pulled already, and the past of a cart that has lost its
stamp and is known by its code. A version is recorded before its cart is written, so an interrupted build
leaves no cart unaccounted for.
"""

import os
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from cartsmith.author.stamp import Checksums, Stamp, checksum, checksums
from cartsmith.cart import ROM_SIZE, Cart, write_atomically

RECORD = ".cartsmith.json"
MOST_VERSIONS = 20  # builds of each cart, and as many pulls


class Version(BaseModel, frozen=True, defer_build=True):
    name: str
    home: str | None = None
    """The game's folder, as seen from the cart's."""
    build: str
    """The id of the stamp that the cart was given."""
    stamp: Stamp
    """After a pull it holds the parts that were taken, as they were then."""
    pulled: bool = False
    file: str = ""
    """The checksum of the file, which spares reading an untouched cart."""
    packed_rom: str = ""

    @property
    def rom(self) -> bytes | None:
        with suppress(ValueError, zlib.error):
            if len(rom := zlib.decompressobj().decompress(b64decode(self.packed_rom), ROM_SIZE)) == ROM_SIZE:
                return rom
        return None


def pack_rom(rom: bytes) -> str:
    return b64encode(zlib.compress(rom)).decode()


def way_home(folder: Path, game_folder: Path) -> str:
    """Relative where it can be, so that a game and its build folder may move together."""
    with suppress(ValueError):  # on another drive
        return os.path.relpath(game_folder.resolve(), folder.resolve())
    return str(game_folder.resolve())


class _OnlyBuild(BaseModel, defer_build=True):
    """What cartsmith 0.1 recorded of a cart."""

    file: str
    cart: Checksums
    art: Checksums
    content_start: int
    content: str

    def version(self, name: str) -> Version:
        start, content = self.content_start, bytes.fromhex(self.content)
        spans = [(start, start + len(content), checksum(content))]
        stamp = Stamp(game="", cart=self.cart, art=self.art, content=spans)
        rom = pack_rom((bytes(start) + content).ljust(ROM_SIZE, b"\0"))
        return Version(name=name, build=stamp.id, stamp=stamp, file=self.file, packed_rom=rom)


class _Record(BaseModel, defer_build=True):
    versions: list[Version]


def read_record(folder: Path) -> list[Version]:
    """Oldest first. If it is missing or damaged, the stamps are all that is known."""
    with suppress(OSError, ValueError):
        data = (folder / RECORD).read_bytes()
        with suppress(ValueError):
            return _Record.model_validate_json(data).versions
        old = TypeAdapter(dict[str, _OnlyBuild]).validate_json(data)
        return [build.version(name) for name, build in old.items()]
    return []


def add_to_record(folder: Path, versions: Iterable[Version]) -> None:
    kept: list[Version] = []
    counts: Counter[tuple[str, bool]] = Counter()
    for version in reversed([*read_record(folder), *versions]):
        kind = version.name, version.pulled
        if version not in kept and counts[kind] < MOST_VERSIONS:
            counts[kind] += 1
            kept.append(version)
    write_atomically(folder / RECORD, _Record(versions=kept[::-1]).model_dump_json().encode())


@dataclass(frozen=True)
class Past:
    """The versions that a cart may have started from, oldest first."""

    versions: list[Version]
    certain: bool
    """False when only the file's name links the cart to them."""

    @classmethod
    def of(cls, name: str, cart: Cart, record: list[Version]) -> "Past":
        if stamp := Stamp.on(cart):
            builds = {stamp.id}
        else:
            code = checksums(cart)["code"]
            builds = {version.build for version in record if version.stamp.cart.get("code") == code}
        found = [version for version in record if version.build in builds]
        found = [version for version in found if version.name == name] or found
        if stamp and all(version.pulled for version in found):
            found.insert(0, Version(name=name, build=stamp.id, stamp=stamp))
        return cls(found or [version for version in record if version.name == name], bool(found))

    def has(self, part: str, sum_: str) -> bool:
        return any(version.stamp.cart.get(part) == sum_ for version in self.versions)

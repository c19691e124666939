"""How a cart differs from the build that it started as, whichever build that was."""

import re
from collections.abc import Iterator
from dataclasses import replace
from operator import ne
from pathlib import Path

from cartsmith.author.record import Past, Version, pack_rom
from cartsmith.author.stamp import checksum, checksums, differing
from cartsmith.cart import ROM_SIZE, Cart, read_art, read_cart
from cartsmith.cart.parts import ART_PARTS, ROM_PARTS, with_parts
from cartsmith.errors import BadInput
from cartsmith.project import Game
from cartsmith.project.game import MAIN_FILE


def read_edited(path: Path) -> Cart:
    """Even when its code no longer reads."""
    try:
        return read_cart(path)
    except BadInput:
        return read_art(path)


class Edits:
    def __init__(self, path: Path, cart: Cart, past: Past, spare_memory: range = range(0)) -> None:
        self.path, self._cart, self._past = path, cart, past
        self._now = checksums(cart)
        lacks = {".png": ["meta"], ".rom": ["meta", "label"]}.get(path.suffix.lower(), [])
        self.parts = [part for part in ART_PARTS if part not in lacks and not past.has(part, self._now[part])]
        self.bases = {part: base for part in self.parts if (base := self._nearest(part))}
        """For each edited part, the version that the edit was made to."""
        self.unsure = False
        """Whether something was left out as content that may have been a drawing."""
        self.art = cart
        for part, base in self.bases.items():
            self.art = with_parts(self.art, self._without_content(base, spare_memory), [part])

    @property
    def has_new_code(self) -> bool:
        return not self._past.has("code", self._now["code"])

    def built_from(self, part: str) -> str | None:
        """The checksum that this part had in the game's art, when the cart last agreed with that."""
        return self.bases[part].stamp.art.get(part) if part in self.bases else None

    def versions(self, art: Cart) -> Iterator[Version]:
        """What to record once `art` holds these edits, so that a build may overwrite them."""
        taken = checksums(art)
        for part, base in self.bases.items():
            rom = bytearray(self._cart.rom)
            if built := base.rom:
                for start, end, _ in base.stamp.content:
                    rom[start:end] = built[start:end]  # still what tells content from drawing
            sums = {"cart": {part: self._now[part]}, "art": {part: taken[part]}}
            news = {"stamp": base.stamp.model_copy(update=sums), "packed_rom": pack_rom(bytes(rom))}
            yield base.model_copy(update=news | {"pulled": True, "file": ""})

    def _nearest(self, part: str) -> Version | None:
        """PICO-8 may have saved, been pulled from, and saved again with no reload in between."""

        def distance(version: Version) -> int:
            place, rom = ROM_PARTS.get(part, slice(0)), version.rom
            return sum(map(ne, rom[place], self._cart.rom[place])) if rom else ROM_SIZE

        versions = [version for version in reversed(self._past.versions) if part in version.stamp.cart]
        return min(versions, key=distance, default=None)

    def _without_content(self, base: Version, spare_memory: range) -> Cart:
        """Without what the build put in spare memory, but for any stretch of it that was drawn over."""
        rom, built = bytearray(self._cart.rom), base.rom if self._past.certain else None
        for start, end, as_built in base.stamp.content:
            now, drawn = self._cart.rom[start:end], range(0)
            if built and checksum(built[start:end]) == as_built:
                drawn = differing(now, built[start:end])
            elif checksum(now) != as_built:
                self.unsure = True
            rom[start:end] = bytes(byte if place in drawn else 0 for place, byte in enumerate(now))
        if not self._past.certain and any(rom[spare_memory.start : spare_memory.stop]):
            rom[spare_memory.start : spare_memory.stop] = bytes(len(spare_memory))
            self.unsure = True
        return replace(self._cart, rom=bytes(rom))


def other_game(past: Past, game: Game, folder: Path) -> str | None:
    """The game that a cart belongs to, if it is not this one. `folder` holds the record."""
    last = past.versions[-1]
    home = (folder / last.home).resolve() if last.home else None
    if home and (home / MAIN_FILE).is_file():
        return None if home == game.folder.resolve() else str(home)
    return None if last.stamp.game in ("", game.manifest.cartdata_id) else last.stamp.game


def built_carts(game: Game, folder: Path, record: list[Version]) -> list[Path]:
    """The files that are named like this game's carts, or that it built under an earlier name."""
    named = re.compile(rf"{re.escape(game.name)}(_\d+)?(\.encounter)?\.p8(\.png)?")
    home = game.folder.resolve()
    earlier = {one.name for one in record if one.home and (folder / one.home).resolve() == home}
    return [
        path for path in sorted(folder.glob("*.p8*")) if path.name in earlier or named.fullmatch(path.name)
    ]

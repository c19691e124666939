"""The carts that a running cart can name in load(), reload() and cstore()."""

import posixpath
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from cartsmith.cart import Cart, read_cart
from cartsmith.errors import BadInput

SUFFIXES = (".p8", ".p8.png")
UNNAMED = "untitled.p8"
MOST_CARTS = 256  # cstore() can make new ones


class Shelf:
    """Carts by file name: those given in memory, then those in one folder. No file is ever written."""

    def __init__(
        self, first: Cart | Path, others: Mapping[str, Cart], read: Callable[[Path], Cart] = read_cart
    ) -> None:
        self._read = read
        self.carts = {_file_names(name)[0]: cart for name, cart in others.items()}
        if isinstance(first, Cart):
            self.folder = None
            self.first = next((file for file, cart in self.carts.items() if cart == first), UNNAMED)
            self.carts[self.first] = first
        else:
            self.folder, self.first = first.parent.resolve(), first.name
            self.carts[self.first] = read(first)

    def __copy__(self) -> "Shelf":
        twin = Shelf.__new__(Shelf)
        vars(twin).update(vars(self), carts=dict(self.carts))
        return twin

    def names(self, folder: str) -> list[str]:
        """What ls() lists: carts, and folders with a slash."""
        inner = posixpath.normpath(folder or ".")
        names = {posixpath.basename(file) for file in self.carts if (posixpath.dirname(file) or ".") == inner}
        with suppress(OSError, ValueError, RuntimeError):
            if self.folder and (path := (self.folder / inner).resolve()).is_relative_to(self.folder):
                names |= {entry.name + "/" * entry.is_dir() for entry in path.iterdir()}
        return sorted(name for name in names if name.lower().endswith((*SUFFIXES, "/")))

    def find(self, name: str) -> str | None:
        """The key in `carts` of what a cart calls `name`, if there is such a cart."""
        for file in _file_names(name):
            if file not in self.carts and (path := self._path(file)):
                self._keep(file, self._read(path))
            if file in self.carts:
                return file
        return None

    def find_or_name(self, name: str) -> str:
        return self.find(name) or _file_names(name)[0]

    def store(self, file: str, address: int, data: bytes) -> None:
        """As in PICO-8, a cart that is not there yet starts blank."""
        cart = self.carts.get(file, Cart())
        self._keep(file, replace(cart, rom=cart.rom[:address] + data + cart.rom[address + len(data) :]))

    def _keep(self, file: str, cart: Cart) -> None:
        if file not in self.carts and len(self.carts) >= MOST_CARTS:
            raise BadInput.of(f"the cart has used more than {MOST_CARTS} other carts")
        self.carts[file] = cart

    def _path(self, file: str) -> Path | None:
        if not self.folder:
            return None
        try:
            path = (self.folder / file).resolve()
            if not path.is_relative_to(self.folder):  # through a link
                raise _outside(file)
            return path if path.is_file() else None
        except (OSError, ValueError, RuntimeError):  # too long, a zero byte, or a loop of links
            return None


def _file_names(name: str) -> list[str]:
    """A bare name is a .p8. "#id" stands for a cart that was fetched from the BBS, in either format."""
    file = posixpath.normpath(name.removeprefix("#").replace("\\", "/"))
    if PureWindowsPath(file).anchor or file.split("/")[0] == "..":
        raise _outside(name)
    if file.lower().endswith(SUFFIXES):
        return [file]
    return [file + suffix for suffix in (SUFFIXES if name.startswith("#") else SUFFIXES[:1])]


def _outside(name: str) -> BadInput:
    return BadInput.of(f"'{name[:80]}' lies outside the cart's folder")

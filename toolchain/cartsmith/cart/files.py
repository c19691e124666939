"""Carts, art and Lua on disk."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cartsmith.cart.model import ROM_SIZE, TAB_BREAK, Cart, Origin
from cartsmith.cart.p8 import SIGNATURE, from_p8, replace_art
from cartsmith.cart.p8scii import COMMENT_OR_STRING, UnknownCharacter, from_source
from cartsmith.cart.shrink import decompress
from cartsmith.errors import BadInput

if TYPE_CHECKING:
    from cartsmith.cart.pictures import Picture

# A full cart whose every character takes several bytes is still under half of this.
MAX_FILE_BYTES = 1 << 20

_PNG_SIGNATURE = b"\x89PNG"
_PNG_CART_SIZE = (160).to_bytes(4) + (205).to_bytes(4)
_ROM_FILE_SIZE = 0x8000
_INCLUDE = re.compile(
    COMMENT_OR_STRING + r"| ^[ \t]*\#include[ \t]+ (?P<name>.*)",
    re.VERBOSE | re.MULTILINE,
)
# PICO-8 before 0.2.0 appended this to the carts that it saved, and drops it on loading.
_OLD_SHIM = re.compile(
    r"if\(_update60\)_update=function\(\)_update60\(\)(_update_buttons\(\))?_update60\(\)end$"
)


def read_cart(path: Path) -> Cart:
    """A .p8, with its #include lines replaced, a .p8.png or a .p8.rom.

    A character that PICO-8 lacks is read as the glyphs of its bytes.
    """
    return _read_cart(path, follow_includes=True)


def read_art(path: Path, palette: Sequence[int] = range(16)) -> Cart:
    """All but the code of a cart, or the sprites of a PNG sheet whose colours are in `palette`."""
    data = _read_bytes(path)
    if _is_rom(data, path):
        return Cart(rom=data[:ROM_SIZE])
    if not data.startswith(_PNG_SIGNATURE) and path.suffix.lower() != ".png":
        if path.suffix.lower() != ".p8" and SIGNATURE.encode() not in data[:100]:
            hint = "export a picture as a PNG"
            raise BadInput.of("art must be a PNG or a PICO-8 cart", file=path, hint=hint)
        return from_p8(_decode(data, path, "surrogateescape"), str(path)).art
    if is_sheet(path):
        return read_picture(path).as_sheet(palette, str(path))
    from cartsmith.cart import png

    return png.from_png(png.open_png(_png_bytes(path), str(path)), str(path))[0]


def read_picture(path: Path, most: int = 128) -> "Picture":
    """A plain PNG of up to `most` pixels each way, or an enlargement of one."""
    from cartsmith.cart import pictures, png

    return pictures.read_picture(png.open_png(_png_bytes(path), str(path)), str(path), most)


def is_sheet(path: Path) -> bool:
    """Whether an art file is a plain picture, and no cart."""
    data = _read_bytes(path)
    return data.startswith(_PNG_SIGNATURE) and data[16:24] != _PNG_CART_SIZE


def with_new_art(path: Path, art: Cart) -> bytes | None:
    """The bytes of a cart with its art replaced and its code kept. None if its format can't hold it."""
    data = _read_bytes(path)
    if _is_rom(data, path):
        return None if art.meta or art.label else art.rom + data[ROM_SIZE:]
    if not data.startswith(_PNG_SIGNATURE):
        return replace_art(_decode(data, path, "surrogateescape"), art)
    from cartsmith.cart import png

    return None if art.meta else png.repaint_cart(png.open_png(data, str(path)), art)


def read_lua(path: Path, *, lenient: bool = False) -> str:
    """A Lua file, as P8SCII. Some editors give one a cart's header, which becomes empty lines."""
    lua = _decode(_read_bytes(path), path)
    if lua.lstrip().startswith(SIGNATURE):
        _, code, line = from_p8(lua, str(path))
        lua = "\n" * (line - 1) + code
    return _to_p8scii(lua, path, 1, lenient=lenient)


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, `path` holds all of the old bytes or all of the new. Makes missing folders."""
    target = path.resolve()  # through a link, rather than over it
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput.of(f"can't write it: {error.strerror}", file=path) from error


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput.of(f"can't read it: {error.strerror}", file=path) from error
    if len(data) > MAX_FILE_BYTES:
        raise BadInput.of(f"larger than the limit of {MAX_FILE_BYTES:,} bytes", file=path)
    return data


def _png_bytes(path: Path) -> bytes:
    if not (data := _read_bytes(path)).startswith(_PNG_SIGNATURE):
        named_so = path.suffix.lower() == ".png"
        raise BadInput.of("not a PNG" + ", despite its name" * named_so, file=path)
    return data


def _is_rom(data: bytes, path: Path) -> bool:
    """It has no signature, so its name must say so."""
    if path.suffix.lower() != ".rom" or data.startswith((_PNG_SIGNATURE, SIGNATURE.encode())):
        return False
    if len(data) != _ROM_FILE_SIZE:
        message = f"a .p8.rom has {_ROM_FILE_SIZE:,} bytes, and this has {len(data):,}"
        raise BadInput.of(message, file=path)
    return True


def _decode(data: bytes, path: Path, errors: str = "strict") -> str:
    hint = "save it as UTF-8"
    try:
        text = data.decode("utf-8-sig", errors)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput.of("not UTF-8 text", file=path, key=f"line {line}", hint=hint) from None
    if "\0" in text[:16]:
        raise BadInput.of("not UTF-8 text", file=path, hint=hint)
    return re.sub(r"\r\n?", "\n", text)


def _to_p8scii(lua: str, path: Path, first_line: int, *, lenient: bool = True) -> str:
    try:
        return from_source(lua, lenient=lenient)
    except UnknownCharacter as error:
        raise BadInput.of(str(error), file=path, key=f"line {first_line + error.line - 1}") from None


def _read_cart(path: Path, *, follow_includes: bool) -> Cart:
    data = _read_bytes(path)
    if _is_rom(data, path):
        return _unpacked(Cart(rom=data[:ROM_SIZE]), data[ROM_SIZE:], path)
    if data.startswith(_PNG_SIGNATURE):
        from cartsmith.cart import png

        return _unpacked(*png.from_png(png.open_png(data, str(path)), str(path)), path)
    # Old carts hold their glyphs as bare bytes, which from_source knows by their surrogates.
    art, lua, line = from_p8(_decode(data, path, "surrogateescape"), str(path))
    code, origins = "", []
    for piece, file, file_line in _pieces(lua, path, line, follow_includes):
        origins.append(Origin(code.count("\n") + 1, file, file_line))
        code += piece
        if len(code) > MAX_FILE_BYTES:
            raise BadInput.of(f"with its #includes, over the limit of {MAX_FILE_BYTES:,} bytes", file=path)
    return replace(art, code=code, origins=tuple(origins))


def _unpacked(art: Cart, packed: bytes, path: Path) -> Cart:
    try:
        code = decompress(packed)
    except ValueError as error:
        raise BadInput.of(f"not a PICO-8 cart, or a damaged one: {error}", file=path) from error
    return replace(art, code=_OLD_SHIM.sub("", code), origins=(Origin(1, str(path), 1),))


def _pieces(lua: str, path: Path, line: int, follow_includes: bool) -> Iterator[tuple[str, str, int]]:
    """Runs of whole lines of code, each with its file and first line. As in PICO-8, includes don't nest."""
    start = 0
    for found in _INCLUDE.finditer(lua) if follow_includes and "#include" in lua else ():
        if not found["name"]:
            continue
        yield _to_p8scii(lua[start : found.start()], path, line), str(path), line
        line += lua.count("\n", start, found.end())
        name, tab = found["name"].strip().replace("\\", "/"), None
        if re.search(":[0-9a-f]$", name):
            name, tab = name[:-2], name[-1]
        included = path.parent / name
        if not included.is_file():
            raise BadInput.of(f"can't find '{name}' to #include", file=path, key=f"line {line}")
        code, first_line = _read_included(included, tab)
        yield code.removesuffix("\n") + "\n", str(included), first_line
        start, line = found.end() + 1, line + 1
    yield _to_p8scii(lua[start:], path, line), str(path), line


def _read_included(path: Path, tab: str | None) -> tuple[str, int]:
    if path.suffix.lower() not in (".p8", ".png", ".rom"):
        return read_lua(path, lenient=True), 1
    cart = _read_cart(path, follow_includes=False)
    if tab is None:
        return cart.code, cart.locate(1)[1]
    tabs, index = cart.code.split(TAB_BREAK), int(tab, 16)
    if index >= len(tabs):
        raise BadInput.of(f"has no tab {tab} to #include", file=path)
    return tabs[index], cart.locate(1 + sum(earlier.count("\n") + 2 for earlier in tabs[:index]))[1]

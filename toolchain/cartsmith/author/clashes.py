"""Warnings about Lua that an author wrote: a game's own code, and a cart that hosts the library."""

import re
from collections.abc import Iterator

from cartsmith.cart import Cart
from cartsmith.cart.names import built_ins, names_in
from cartsmith.compiler import Draft
from cartsmith.compiler.library import HOSTS_OWN, library_names
from cartsmith.errors import Problem

MEANT_TO_BE_SET = ("scene", "panel")
RENAME = "if that is not meant, rename yours or make it local"
SAVE_CALLS = {
    "cartdata": "cartdata can be called only once, and the game calls it for its save",
    "dset": "dset writes over the game's save",
}
_LIBRARY = re.compile(r'^-- written by "cartsmith lib".*?^-- checksum \w+$', re.MULTILINE | re.DOTALL)


def own_code_warnings(draft: Draft) -> Iterator[Problem]:
    cart = draft.own_code
    own = names_in(cart.code)
    for name, place in own.sets.items():
        if alias := draft.own_aliases.get(name):
            message = f"the engine has a global {name} too, so the cart calls yours {alias}"
            yield _at(
                cart, place, message, f"rename yours, or to replace the engine's, start with local old={name}"
            )
        elif name in draft.engine_names.globals and name not in MEANT_TO_BE_SET:
            yield _at(cart, place, f"this replaces the engine's global {name}", RENAME)
        elif name == "_update60":
            yield _at(cart, place, "PICO-8 calls this in place of the engine's _update", "rename yours")
        elif name in built_ins() and name in draft.engine_names.names.used:
            yield _at(cart, place, f"this replaces PICO-8's {name}, which the engine calls", RENAME)
    for name, place in own.changes.items():
        if draft.linked and name not in draft.engine_names.globals:
            hint = "make it local, or declare it under [variables]"
            yield _at(cart, place, f"{name} is forgotten at each change of cart", hint)
    for name, message in SAVE_CALLS.items():
        if name in own.used and name not in own.sets:
            yield _at(cart, own.used[name], message, "declare what should last under [variables]")


def host_warnings(draft: Draft, host: Cart) -> Iterator[Problem]:
    """None for a minified host, in which the library cannot be told from the rest."""
    rest, found = _LIBRARY.subn(lambda lines: re.sub(r"[^\n]", " ", lines[0]), host.code)
    if not found:
        return
    library = library_names(draft)
    for name, place in names_in(rest).sets.items():
        if name in HOSTS_OWN:
            continue
        if name in library.globals:
            yield _at(host, place, f"the library has a global {name} too", RENAME)
        elif name in library.fields and library.names.through_env:
            message = f"the library's records have a field {name}, and one that lacks it finds this global"
            yield _at(host, place, message, "rename yours, or make it local")


def _at(cart: Cart, place: int, message: str, hint: str) -> Problem:
    file, line = cart.locate(cart.code.count("\n", 0, place) + 1)
    return Problem(message, file, f"line {line}", hint)

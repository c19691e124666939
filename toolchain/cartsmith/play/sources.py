"""Which lines of a built cart are the author's own, for a crash to name."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from cartsmith.cart import Cart, Origin


def with_sources(cart: Cart, own_lua: Mapping[Path, str]) -> Cart:
    """Finds each file by its text, from the end: they come last, in order. Other lines stay the cart's."""
    code, end = f"{cart.code}\n", None
    for path, lua in reversed(list(own_lua.items())):
        text = lua.rstrip("\n")
        if (start := code.rfind(f"\n{text}\n", 0, end)) < 0 or not text:
            continue  # edited since the build
        first = code.count("\n", 0, start) + 2
        after = first + text.count("\n") + 1
        origins = (
            *(origin for origin in cart.origins if origin.line < first),
            Origin(first, str(path), 1),
            Origin(after, *cart.locate(after)),
            *(origin for origin in cart.origins if origin.line > after),
        )
        cart, end = replace(cart, origins=origins), start + 1
    return cart

"""PICO-8's file formats, characters and limits. The only code that knows shrinko.

Cart text is P8SCII, held in a `str` of code points 0-255. Pillow and shrinko load on first use.
"""

from cartsmith.cart.files import read_art, read_cart, read_lua, write_atomically
from cartsmith.cart.model import (
    BLANK_ROM,
    MAX_CHARACTERS,
    MAX_COMPRESSED,
    MAX_TOKENS,
    PALETTE,
    ROM_SIZE,
    TAB_BREAK,
    Cart,
    Origin,
)
from cartsmith.cart.p8 import to_p8
from cartsmith.cart.shrink import LuaSyntaxError, Minified, check_syntax, count_tokens, minify

__all__ = [
    "BLANK_ROM",
    "MAX_CHARACTERS",
    "MAX_COMPRESSED",
    "MAX_TOKENS",
    "PALETTE",
    "ROM_SIZE",
    "TAB_BREAK",
    "Cart",
    "LuaSyntaxError",
    "Minified",
    "Origin",
    "check_syntax",
    "count_tokens",
    "minify",
    "read_art",
    "read_cart",
    "read_lua",
    "to_p8",
    "write_atomically",
]

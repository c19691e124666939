"""A cart that is yet to be minified. That work is remembered, so the same code is never minified twice.

One of several has blanks for all that depends on the others, such as their stamps. They are filled in after
minifying, so a change to one cart does not have the rest minified again.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from cartsmith.cache import remembered
from cartsmith.cart import shrink, shrinko_modules
from cartsmith.cart.model import Cart

READABLE, MINIFIED = ".p8", ".p8.png"
BLANK = "<<7c1f9e3b:%s>>"  # like nothing in a game's own text or code


@dataclass(frozen=True)
class Source:
    cart: Cart
    keep: Collection[str] = ()
    """The names that minifying must leave."""
    blanks: Mapping[str, str] | None = None
    """None for a cart that stands alone."""

    def readable(self) -> Cart:
        return self._filled(self.cart, READABLE, MINIFIED)

    def minified(self) -> shrink.Minified:
        tools = shrinko_modules.tools_key()
        code = remembered(
            ("minify", tools, self.cart.code, sorted(self.keep)),
            lambda: shrink.minify_code(self.cart, self.keep).code.encode("latin-1"),
        )
        small = self._filled(replace(self.cart, code=code.decode("latin-1"), origins=()), MINIFIED, READABLE)
        return shrink.as_png(
            small, remembered(("compress", tools, small.code), lambda: shrink.compress(small.code))
        )

    def _filled(self, cart: Cart, suffix: str, other_suffix: str) -> Cart:
        if self.blanks is None:
            return cart
        blanks = {**self.blanks, "suffix": suffix, "other_suffix": other_suffix}
        return replace(
            cart, code=re.sub(BLANK % r"(\w+)", lambda blank: blanks.get(blank[1], blank[0]), cart.code)
        )

"""Takes out of a program what one of its carts does not need."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from cartsmith.cart import TAB_BREAK, Cart
from cartsmith.cart.outline import Statement, outline

CALLED_BY_PICO8 = ("_init", "_update", "_update60", "_draw")
_COMMENTS_ABOVE = re.compile(r"\n(?:(?<=\n\n)(?:--[^>\n].*\n)+)?\Z")


class Program:
    """Only what starts within `prunable` can go. Statements that start within `passive` need nothing."""

    def __init__(self, cart: Cart, prunable: range, passive: range) -> None:
        self._cart = cart
        statements = [found for found in outline(cart) if found.start not in passive]
        self._optional = [found for found in statements if found.defines and found.start in prunable]
        self._always = set(statements).difference(self._optional)
        self._definitions: defaultdict[str, list[Statement]] = defaultdict(list)
        for statement in self._optional:
            for name in statement.defines:
                self._definitions[name].append(statement)

    def without(self, cut: Collection[str], wanted: Collection[str]) -> tuple[Cart, frozenset[str]]:
        """The cart without the `cut` functions or what only they need, and the names that it now lacks."""
        pending = [*CALLED_BY_PICO8, *wanted, *(name for found in self._always for name in found.uses)]
        seen, kept = set(cut), set()
        while pending:
            if (name := pending.pop()) in seen:
                continue
            seen.add(name)
            if name.endswith("_"):  # as in _ENV["calc_"..stat]
                pending += (other for other in self._definitions if other.startswith(name))
            for statement in self._definitions.get(name, ()):
                kept.add(statement)
                pending += statement.uses
        dropped = [statement for statement in self._optional if statement not in kept]
        absent = frozenset(name for statement in dropped for name in statement.defines)
        return with_code(self._cart, self._cut_out(dropped)), absent

    def _cut_out(self, dropped: list[Statement]) -> str:
        code, pieces, at = self._cart.code, [], 0
        for statement in dropped:
            pieces.append(_COMMENTS_ABOVE.sub("", code[at : statement.start]).removesuffix("\n"))
            at = statement.end
        head = "".join(pieces)
        *tabs, last = head.split(TAB_BREAK)
        left = [tab for place, tab in enumerate(tabs) if not place or re.search(r"(?m)^\s*[^-\s]", tab)]
        return TAB_BREAK.join([*left, last]) + code[at:]


def with_code(cart: Cart, code: str) -> Cart:
    """For a change above the game's own code, so that errors still name its lines."""
    moved = code.count("\n") - cart.code.count("\n")
    origins = tuple(origin._replace(line=origin.line + moved) for origin in cart.origins)
    return replace(cart, code=code, origins=origins)

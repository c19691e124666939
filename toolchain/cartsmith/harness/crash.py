"""Lua's errors, told in terms of the files that the cart was made from."""

import re
from collections.abc import Sequence

from cartsmith.cart import Cart, p8scii
from cartsmith.errors import Failure

_POSITION = re.compile(r"([^\n:]+):(\d+): (.*)", re.DOTALL)
_CALLS = "\n-- calls --\n"  # as sandbox.lua writes it
_LONGEST_SHOWN = 160


class CartError(Failure):
    """The cart crashed. `line` counts through `Cart.code`, and is None if the cart's code was not running."""

    def __init__(self, report: str, reason: str = "", line: int | None = None) -> None:
        super().__init__(report)
        self.reason = reason or report
        self.line = line
        self.script: str | None = None  # after mash(): presses that repeat the crash


class BrokenPath(CartError):
    """In "party.2.hp", a part before the last is not a table."""


class CartWarning(UserWarning):
    """A test may be passing by mistake."""


class PathWarning(CartWarning, PendingDeprecationWarning):  # which pytest shows, and plain Python does not
    """get() was given a path that breaks off."""


class CoroutineWarning(CartWarning):
    """An error ended a coroutine, and the cart threw away what coresume() returned."""


def explain(cart: Cart, lua_message: str) -> CartError:
    """An error with the file and line, that line's text, and the calls that led there."""
    message, _, calls = lua_message.partition(_CALLS)
    found = _POSITION.match(message)
    if not found:
        return CartError(p8scii.to_unicode(message))
    chunk, line, reason = found[1], int(found[2]), p8scii.to_unicode(found[3])
    report = [f"{_place(cart, chunk, line)}: {reason}"]
    if chunk == "cart":
        report += [f"    {_shortened(source)}" for source in cart.code.split("\n")[line - 1 : line]]
    report += _callers(cart, calls.splitlines())
    return CartError("\n".join(report), reason, line if chunk == "cart" else None)


def place(cart: Cart, line: int) -> str:
    file, file_line = cart.locate(line)
    return f"{file or 'cart'}:{file_line}"


def _place(cart: Cart, chunk: str, line: int) -> str:
    return place(cart, line) if chunk == "cart" else f"{chunk}:{line}"


def _shortened(source: str) -> str:
    shown = p8scii.to_unicode(source.strip())
    return shown if len(shown) <= _LONGEST_SHOWN else f"{shown[:_LONGEST_SHOWN]}..."


def _callers(cart: Cart, calls: Sequence[str]) -> list[str]:
    if len(calls) < 2:
        return []
    return [
        f"  at {_place(cart, call[1], int(call[2]))}"
        + (f" in {p8scii.to_unicode(call[3])}" if call[3] not in ("", "?") else "")
        for call in map(_POSITION.match, calls)
        if call
    ]

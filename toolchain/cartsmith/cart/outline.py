"""The top-level statements of some Lua, with the names that each defines and uses."""

import re
from dataclasses import dataclass
from typing import Any

from cartsmith.cart.model import Cart
from cartsmith.cart.shrink import parse
from cartsmith.cart.shrinko_modules import load


@dataclass(frozen=True)
class Statement:
    start: int
    end: int
    defines: frozenset[str]
    """Empty if running it does more than define those. `function on.hit()` adds to the definition of `on`."""
    uses: frozenset[str]
    """Globals, top-level locals, and words in strings, which may be looked up in `_ENV`."""


def outline(cart: Cart) -> list[Statement]:
    """Raises LuaSyntaxError."""
    nodes = [node for node in parse(cart).children if node.is_node]
    kinds = load("pico_parse").NodeType
    outer = {id(target.var) for node in nodes for target in _targets(node) if target.type == kinds.var}
    return [Statement(node.idx, node.endidx, _defines(node), _uses(node, outer)) for node in nodes]


def _targets(node: Any) -> list[Any]:
    return getattr(node, "targets", None) or [*filter(None, [getattr(node, "target", None)])]


def _defines(node: Any) -> frozenset[str]:
    kinds = load("pico_parse").NodeType
    if node.type not in (kinds.function, kinds.local, kinds.assign):
        return frozenset()
    calls = []

    def find_calls(inner: Any) -> bool:
        if inner.type == kinds.call and getattr(inner.func, "name", None) != "split":
            calls.append(inner)
        return bool(inner.type == kinds.function)  # its body does not run yet

    node.traverse_nodes(find_calls)
    names = set()
    for target in _targets(node):
        while target.type in (kinds.member, kinds.index):
            target = target.child
        names.add(getattr(target, "name", "_ENV"))
    return frozenset(() if calls or "_ENV" in names else names)


def _uses(node: Any, outer: set[int]) -> frozenset[str]:
    parser, strings = load("pico_parse"), load("pico_tokenize").TokenType.string
    names = set()

    def visit(inner: Any) -> None:
        if inner.type == parser.NodeType.var and (
            inner.kind == parser.VarKind.global_ or id(inner.var) in outer
        ):
            names.add(inner.name)

    def read(token: Any) -> None:
        if token.type == strings and " " not in token.value:
            names.update(re.findall(r"\w+", token.value))

    node.traverse_nodes(visit, tokens=read)
    return frozenset(names)

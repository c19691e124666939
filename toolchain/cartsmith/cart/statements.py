"""Where a cart's statements begin."""

from bisect import bisect_left

from cartsmith.cart.model import Cart
from cartsmith.cart.shrink import parse
from cartsmith.cart.shrinko_modules import load


def first_statements(cart: Cart) -> dict[int, int]:
    """For each line on which a statement begins, the place in the code of the first that does."""
    kinds = load("pico_parse").NodeType
    starts: list[int] = []
    nodes = [parse(cart)]
    for node in nodes:  # grows as we go
        nodes += (child for child in node.children if child.is_node)
        if node.type == kinds.block:
            starts += (statement.idx for statement in node.stmts if statement.type != kinds.label)
    breaks = [at for at, character in enumerate(cart.code) if character == "\n"]
    return {bisect_left(breaks, start) + 1: start for start in sorted(starts, reverse=True)}

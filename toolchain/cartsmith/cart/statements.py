"""Where a cart's statements begin, and where it reads RAM with an operator."""

from bisect import bisect_left

from cartsmith.cart.model import Cart
from cartsmith.cart.shrink import nodes_of
from cartsmith.cart.shrinko_modules import load


def first_statements(cart: Cart) -> dict[int, int]:
    """For each line on which a statement begins, the place in the code of the first that does."""
    kinds = load("pico_parse").NodeType
    blocks = (node for node in nodes_of(cart) if node.type == kinds.block)
    starts = [statement.idx for block in blocks for statement in block.stmts if statement.type != kinds.label]
    breaks = [at for at, character in enumerate(cart.code) if character == "\n"]
    return {bisect_left(breaks, start) + 1: start for start in sorted(starts, reverse=True)}


def peek_operators(cart: Cart) -> set[int]:
    """The places in the code of @ % and $, where % is not a remainder."""
    unary = load("pico_parse").NodeType.unary_op
    return {node.idx for node in nodes_of(cart) if node.type == unary and node.op in ("@", "%", "$")}

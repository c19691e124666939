"""Roots and powers that multiplying cannot give, as lists with a place for each value of their input."""

from cartsmith.formula import exact
from cartsmith.formula.tree import Node, apply, num
from cartsmith.formula.values import Number
from cartsmith.script.tree import Stat, Var
from cartsmith.script.vocabulary import LARGEST, Name

MOST = 255  # the input's highest value, and the power's


def is_curved(node: Node) -> bool:
    return exact.has_roots(node) or any(part.op == "**" and part.args[1].value < 0 for part in node.walk())


def listed(node: Node) -> Node:
    """Each is listed with as much of its expression as makes it whole. One that cannot be stays as it is."""
    if not is_curved(node):
        return node
    node = Node(node.op, tuple(map(listed, node.args)), node.value, node.text)
    inputs = {part for part in node.walk() if part.op == "input"}
    if not is_curved(node) or node.op == "index" or len(inputs) > 1:
        return node
    place, span = next(iter(inputs), num(0)), range(1)
    if inputs:
        declared = place.value.declared if isinstance(place.value, Var | Stat) else None
        if not isinstance(declared, Name) or max(declared.high - declared.low, abs(declared.high)) > MOST:
            return node
        span = range(declared.low, declared.high + 1)

    def values(part: Node) -> list[Number]:
        function = exact.function(part, [place.value])
        return [function([value]) for value in span]

    try:
        powers = (power for part in node.walk() if part.op == "**" for power in values(part.args[1]))
        if not all(-MOST <= power <= MOST for power in powers):
            return node
        found = values(node)
    except ArithmeticError:
        return node
    if any(value.denominator != 1 or not -LARGEST <= value <= LARGEST for value in found):
        return node
    if not inputs:
        return num(found[0])
    return Node("pick", (apply("-", place, num(span[0])) if span[0] else place,), tuple(found), node.text)

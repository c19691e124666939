"""A formula as a tree, shared by every pass.

num, input              leaves; `value` is the number, or the input's name
+ - * / // % **         two arguments
min max                 two arguments
abs floor ceil round    one argument
< <= > >= == != and or  conditions, worth 1 or 0; `and` and `or` join conditions only
if                      a condition, then the two values
index                   its argument, which must be a place in a list of `value` items
pick                    the item of the list `value` at its argument
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from cartsmith.formula.values import Number, plain

OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
CONDITIONS = {*OPPOSITES, "and", "or"}
ROUNDINGS = {"floor", "ceil", "round"}


@dataclass(frozen=True, slots=True)
class Node:
    op: str
    args: tuple["Node", ...] = ()
    value: Any = None
    text: str = field(default="", compare=False)  # the author's words, for messages
    # Passes share subtrees and look them up often, so a hash must not walk the tree.
    _hash: int = field(init=False, compare=False, repr=False)
    size: int = field(init=False, compare=False, repr=False)  # how many nodes

    def __post_init__(self) -> None:
        object.__setattr__(self, "_hash", hash((self.op, self.args, self.value)))
        object.__setattr__(self, "size", sum([arg.size for arg in self.args], 1))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Node, (self.op, self.args, self.value, self.text)  # another process hashes text differently

    def walk(self) -> Iterator["Node"]:
        """Every node, arguments first."""
        for arg in self.args:
            yield from arg.walk()
        yield self


def num(value: Number) -> Node:
    return Node("num", value=plain(value))


def apply(op: str, *args: Node) -> Node:
    return Node(op, args)


def negated(condition: Node) -> Node:
    if condition.op in OPPOSITES:
        return Node(OPPOSITES[condition.op], condition.args)
    return Node("or" if condition.op == "and" else "and", tuple(map(negated, condition.args)))

"""A script as a tree, shared by every pass.

An expression is a formula's `Node`, in whole numbers: num, + - * // %, min, max, abs, comparisons, and, or,
if and pick. The `value` of each "input" leaf is a `Var`, `Local`, `Stat` or `Call`. A side stands for its
length. A call is made once, left to right, and only in a branch that is taken. A test is always a comparison,
`and` or `or`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from cartsmith.formula.bounds import Span
from cartsmith.formula.tree import Node
from cartsmith.script.vocabulary import Fighter, Function, Name, Parameter, Side


@dataclass(frozen=True)
class Var:
    """A name of the vocabulary."""

    name: str
    declared: Name | Fighter | Side


@dataclass(frozen=True)
class Local:
    name: str


@dataclass(frozen=True)
class Stat:
    who: Var | Local
    name: str
    declared: Name


@dataclass(frozen=True)
class Phrase:
    """Text, with the numbers that an f-string shows."""

    parts: tuple[str | Node, ...]


Argument: TypeAlias = Node | Phrase | str
"""For a `Number` or `Who`, for `Words`, and for an `Id`."""


@dataclass(frozen=True, eq=False)
class Call:
    name: str
    function: Function
    arguments: tuple[Argument, ...]

    @property
    def choices(self) -> tuple[str, ...]:
        """Of an `ask`."""
        phrases = (argument for argument in self.arguments[1:] if isinstance(argument, Phrase))
        return tuple("".join(part for part in phrase.parts if isinstance(part, str)) for phrase in phrases)

    def passed(self) -> Iterator[tuple[Parameter, Any]]:
        """Each argument with its parameter."""
        named = self.function.parameters
        for at, argument in enumerate(self.arguments):
            parameter = named[at] if at < len(named) else self.function.rest
            assert parameter, f"{self.name} takes {len(named)} arguments"
            yield parameter, argument

    def expressions(self) -> Iterator[Node]:
        for argument in self.arguments:
            parts = argument.parts if isinstance(argument, Phrase) else (argument,)
            yield from (part for part in parts if isinstance(part, Node))


Leaf: TypeAlias = Var | Local | Stat | Call


def leaf(value: Leaf) -> Node:
    return Node("input", value=value)


def leaves(node: Node) -> Iterator[Leaf]:
    """Those in the arguments of calls too."""
    for part in node.walk():
        if part.op == "input":
            if isinstance(part.value, Call):
                for inner in part.value.expressions():
                    yield from leaves(inner)
            yield part.value


@dataclass(frozen=True)
class Set:
    """A value outside the range of a `Var` or `Stat` stops at the nearer end."""

    place: Var | Local | Stat
    value: Node
    line: int = 0


@dataclass(frozen=True)
class Do:
    call: Call
    line: int = 0


@dataclass(frozen=True)
class If:
    test: Node
    then: "Block"
    otherwise: "Block" = ()
    line: int = 0


@dataclass(frozen=True)
class Repeat:
    counter: Local
    times: int
    body: "Block"
    line: int = 0


@dataclass(frozen=True)
class Each:
    fighter: Local
    side: Var
    body: "Block"
    line: int = 0


@dataclass(frozen=True)
class Run:
    """Another script, with locals of its own. Its `return` ends only itself."""

    script: "Script"
    line: int = 0


@dataclass(frozen=True)
class Return:
    line: int = 0


Statement: TypeAlias = Set | Do | If | Repeat | Each | Run | Return
Block: TypeAlias = tuple[Statement, ...]


def statements(block: Block, runs: bool = True) -> Iterator[Statement]:
    """Every one, and with `runs` those of the scripts that it runs."""
    for statement in block:
        yield statement
        match statement:
            case If(_, then, otherwise):
                yield from statements(then + otherwise, runs)
            case Repeat(body=body) | Each(body=body):
                yield from statements(body, runs)
            case Run(script) if runs:
                yield from statements(script.body)


def expression(statement: Statement) -> Node | None:
    """What it works out itself, apart from its blocks."""
    match statement:
        case Set(_, node) | If(node):
            return node
        case Do(call):
            return leaf(call)
        case Each(_, side):
            return leaf(side)
    return None


@dataclass(frozen=True, eq=False)
class Script:
    """A script that has passed the checker."""

    body: Block
    spans: Mapping[Node, Span] = field(default_factory=dict, repr=False)
    """Limits on each expression, wherever it is reached."""
    source: str = ""

    @cached_property
    def leaves(self) -> list[Leaf]:
        """All that it reads and calls."""
        nodes = filter(None, map(expression, statements(self.body)))
        return [part for node in nodes for part in leaves(node)]

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        return tuple(part for part in self.leaves if isinstance(part, Call))

    @cached_property
    def reads(self) -> frozenset[str]:
        """The names of the vocabulary that it may read."""
        return frozenset(part.name for part in self.leaves if isinstance(part, Var))

    @cached_property
    def stats(self) -> frozenset[str]:
        return frozenset(part.name for part in self.leaves if isinstance(part, Stat))

    @cached_property
    def writes(self) -> frozenset[str]:
        places = (each.place for each in statements(self.body) if isinstance(each, Set))
        return frozenset(place.name for place in places if isinstance(place, Var))

    @cached_property
    def size(self) -> int:
        return sum(1 for _ in statements(self.body))


@dataclass(frozen=True, eq=False)
class Expression:
    """A checked expression on its own, such as a thing's `when`."""

    node: Node
    span: Span
    script: Script
    """Sets the local `VALUE` to it, and says what it reads and calls."""


VALUE = Local("(value)")

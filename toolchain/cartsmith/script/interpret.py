"""What a script means. The tree becomes nested closures once, and they are run against a host."""

from collections.abc import Callable
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from cartsmith.formula.exact import OPERATIONS
from cartsmith.formula.tree import Node
from cartsmith.script import tree
from cartsmith.script.tree import VALUE, Block, Call, Expression, Local, Phrase, Script, Stat, Statement, Var
from cartsmith.script.vocabulary import Name, Number, Parameter, Side


class Host(Protocol):
    """Whatever a script runs in. To stop a script early, raise an exception of your own."""

    def read(self, name: str, who: Any = None) -> Any:
        """A number, a truth value, a fighter or a side. With `who`, that fighter's stat."""

    def write(self, name: str, value: int, who: Any = None) -> None:
        """The value is within the name's range, and is a bool if the name is a truth value."""

    def call(self, name: str, *arguments: Any) -> Any:
        """Numbers are within their ranges, and texts and ids are strings. An answer is a place, from 1."""


Locals = dict[str, Any]
Step = Callable[[Host, Locals], Any]
"""An expression gives its value, and a statement whether it has returned."""

_READY: WeakKeyDictionary[Script, Step] = WeakKeyDictionary()


def run(script: Script, host: Host) -> None:
    _ready(script)(host, {})


def evaluate(expression: Expression, host: Host) -> int:
    names: Locals = {}
    _ready(expression.script)(host, names)
    return int(names[VALUE.name])


def _ready(script: Script) -> Step:
    if (step := _READY.get(script)) is None:
        step = _READY[script] = Closures().block(script.body)
    return step


class Closures:
    def operation(self, node: Node) -> Callable[..., Any]:
        return node.value.__getitem__ if node.op == "pick" else OPERATIONS[node.op]

    def block(self, block: Block) -> Step:
        steps = [self._statement(statement) for statement in block]
        if len(steps) == 1:
            return steps[0]

        def each(host: Host, names: Locals) -> bool:
            for step in steps:  # noqa: SIM110 (a generator takes twice as long)
                if step(host, names):
                    return True
            return False

        return each

    def _statement(self, statement: Statement) -> Step:
        match statement:
            case tree.Set(place, value):
                return self._set(place, self.value(value))
            case tree.Do(call):
                called = self._call(call)
                return lambda host, names: called(host, names) and False
            case tree.If(test, then, otherwise):
                holds, yes, no = self.value(test), self.block(then), self.block(otherwise)
                return lambda host, names: (yes if holds(host, names) else no)(host, names)
            case tree.Repeat(counter, times, body):
                return self._loop(counter, lambda host, names: range(times), body)
            case tree.Each(fighter, side, body):
                return self._loop(fighter, lambda host, names: tuple(host.read(side.name)), body)
            case tree.Run(script):
                return lambda host, names: run(script, host)
        return lambda host, names: True

    def _loop(self, local: Local, over: Step, block: Block) -> Step:
        body = self.block(block)

        def loop(host: Host, names: Locals) -> bool:
            for value in over(host, names):
                names[local.name] = value
                if body(host, names):
                    return True
            return False

        return loop

    def _set(self, place: Var | Local | Stat, value: Step) -> Step:
        name = place.name
        if isinstance(place, Local):
            return lambda host, names: names.__setitem__(name, value(host, names))
        assert isinstance(place.declared, Name)
        kept = _within(value, place.declared.low, place.declared.high)
        kind = bool if place.declared.truth else int
        if isinstance(place, Var):
            return lambda host, names: host.write(name, kind(kept(host, names)))
        who = self._leaf(place.who)
        return lambda host, names: host.write(name, kind(kept(host, names)), who(host, names))

    def value(self, node: Node) -> Step:
        if node.op == "num":
            number = node.value
            return lambda host, names: number
        if node.op == "input":
            return self._leaf(node.value)
        parts = [self.value(arg) for arg in node.args]
        first, last = parts[0], parts[-1]
        if node.op == "if":
            yes = parts[1]
            return lambda host, names: (yes if first(host, names) else last)(host, names)
        if node.op == "and":
            return lambda host, names: first(host, names) and last(host, names)
        if node.op == "or":
            return lambda host, names: first(host, names) or last(host, names)
        operation = self.operation(node)
        if len(parts) == 1:
            return lambda host, names: operation(first(host, names))
        return lambda host, names: operation(first(host, names), last(host, names))

    def _leaf(self, leaf: tree.Leaf) -> Step:
        name = leaf.name
        match leaf:
            case Local():
                return lambda host, names: names[name]
            case Stat(who):
                fighter = self._leaf(who)
                return lambda host, names: host.read(name, fighter(host, names))
            case Call():
                return self._call(leaf)
            case Var(_, Side()):
                return lambda host, names: len(host.read(name))
        return lambda host, names: host.read(name)

    def _call(self, call: Call) -> Step:
        name, python = call.name, call.function.python
        parts = [self._argument(parameter, argument) for parameter, argument in call.passed()]
        if python:
            return lambda host, names: python(*[part(host, names) for part in parts])
        if len(parts) == 1:
            only = parts[0]
            return lambda host, names: host.call(name, only(host, names))
        return lambda host, names: host.call(name, *[part(host, names) for part in parts])

    def _argument(self, parameter: Parameter, argument: tree.Argument) -> Step:
        if isinstance(argument, str):
            return lambda host, names: argument
        if isinstance(argument, Phrase):
            parts = [part if isinstance(part, str) else self.value(part) for part in argument.parts]
            return lambda host, names: "".join(
                [part if isinstance(part, str) else str(int(part(host, names))) for part in parts]
            )
        value = self.value(argument)
        if isinstance(parameter, Number) and argument.op != "num":
            return _within(value, parameter.low, parameter.high)
        return value


def _within(value: Step, low: int, high: int) -> Step:
    return lambda host, names: int(max(low, min(value(host, names), high)))

"""An expression as one nested step, after any steps that its branches need."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from cartsmith.formula.bounds import Span
from cartsmith.formula.tree import CONDITIONS, Node, num
from cartsmith.script import tree
from cartsmith.script.expressions import is_truth
from cartsmith.script.ranges import ANY
from cartsmith.script.texts import with_blanks
from cartsmith.script.tree import Call, Local, Phrase, Script, Stat, Var, leaves
from cartsmith.script.vocabulary import FRAME, LARGEST, Id, Name, Number, Side, Words

Data = Any
FUNCTIONS = {
    "+": "script_plus", "-": "script_minus", "*": "script_times", "//": "script_quotient",
    "%": "script_remainder", "<": "script_less", "==": "script_equal",
    "min": "min", "max": "max", "abs": "abs", "and": "min", "or": "max",
}  # fmt: skip


def at_least(value: Data, least: Data) -> Data:
    """The step for `value >= least`, for a function's `lua`."""
    if isinstance(least, int) and least > -LARGEST:
        return ["script_less", least - 1, value]
    return ["script_equal", ["script_less", value, least], 0]


class Label:
    pass


@dataclass
class Skip:
    to: Label
    unless: Data = 0


def _acts(node: Node) -> bool:
    return any(isinstance(part, Call) and not part.function.pure for part in leaves(node))


def needs_steps(node: Node) -> bool:
    """Arguments are all worked out, so a branch that rolls or asks must be skipped by a step."""
    if node.op in ("if", "and", "or") and any(map(_acts, node.args[1:])):
        return True
    return any(map(needs_steps, node.value.expressions() if isinstance(node.value, Call) else node.args))


class Values:
    def __init__(self, script: Script, written: list[Data], slots: Iterator[int]) -> None:
        self._script, self._written, self._free = script, written, slots
        self._slots: dict[Local, int] = {}

    def _write(self, *steps: Data) -> None:
        self._written.extend(steps)

    def _unless(self, test: Node, label: Label) -> None:
        if test.op == "and":
            self._unless(test.args[0], label)
            self._unless(test.args[1], label)
        else:
            is_plain = test.op == "!=" and test.args[1] == num(0)
            self._write(Skip(label, self.value(test.args[0] if is_plain else test)))

    def _slot(self, local: Local) -> int:
        if local not in self._slots:
            self._slots[local] = next(self._free)
        return self._slots[local]

    def _address(self, place: Var | Stat, declared: Name) -> list[Data]:
        home = self._leaf(place.who) if isinstance(place, Stat) else declared.home
        return [home, place.name if declared.key is None else declared.key]

    def _within(self, node: Node, value: Data, low: int, high: int) -> Data:
        if node.op == "num":
            return max(low, min(node.value, high))
        span: Span = self._script.spans.get(node, ANY)
        return value if span.within(low, high) else ["mid", low, value, high]

    def value(self, node: Node) -> Data:
        op, args = node.op, node.args
        if op == "num":
            return max(-LARGEST, min(node.value, LARGEST))  # a larger one is in a branch that is never taken
        if op == "input":
            return self._leaf(node.value)
        if op in ("if", "and", "or") and needs_steps(node):
            return self._branched(node)
        values = self._values(args)
        if op == "if":
            return ["select", plus_one(values[0]), values[2], values[1]]
        if op == "pick":
            return ["select", ["mid", 1, plus_one(values[0]), len(node.value)], *node.value]
        if op == "%" and self._script.spans.get(args[1], ANY).low < 0:
            return ["script_signed_remainder", *values]
        if op == "!=" and args[1] == num(0) and is_truth(args[0].value):
            return values[0]
        if op in CONDITIONS and op not in FUNCTIONS:
            return _compared(op, values, swap=not all(map(_acts, args)))
        return [FUNCTIONS[op], *values]

    def _values(self, nodes: Iterable[Node]) -> list[Data]:
        """A die to the left of a branch is rolled before that branch's steps."""
        nodes, values = list(nodes), []
        for at, node in enumerate(nodes):
            value = self.value(node)
            if _acts(node) and any(map(needs_steps, nodes[at + 1 :])):
                self._write(put(slot := next(self._free), value))
                value = recall(slot)
            values.append(value)
        return values

    def _branched(self, node: Node) -> Data:
        test, *branches = node.args
        yes, no = {"if": branches, "and": [*branches, num(0)], "or": [num(1), *branches]}[node.op]
        slot, other, end = next(self._free), Label(), Label()
        self._unless(test, other)
        self._write(put(slot, self.value(yes)), Skip(end), other)
        self._write(put(slot, self.value(no)), end)
        return recall(slot)

    def _leaf(self, leaf: tree.Leaf) -> Data:
        if isinstance(leaf, Call):
            return self._call(leaf)
        if isinstance(leaf, Local):
            return recall(self._slot(leaf))
        if isinstance(leaf.declared, Name):
            return [leaf.declared.getter, *self._address(leaf, leaf.declared)]
        return ["count", recall(leaf.name)] if isinstance(leaf.declared, Side) else recall(leaf.name)

    def _call(self, call: Call) -> Data:
        values, arguments = iter(self._values(call.expressions())), []
        for parameter, argument in call.passed():
            if isinstance(parameter, Words):
                assert isinstance(argument, Phrase)
                arguments += with_blanks(argument, parameter, self._script.spans, values)
            elif isinstance(parameter, Id):
                arguments.append(parameter.make(argument))
            elif isinstance(parameter, Number):
                arguments.append(self._within(argument, next(values), parameter.low, parameter.high))
            else:
                arguments.append(next(values))
        lua = call.function.lua or call.name
        return lua(*arguments) if callable(lua) else [lua, *arguments]


def _compared(op: str, values: list[Data], swap: bool) -> Data:
    """With only < and ==. Where both sides roll, they keep their order."""
    left, right = values
    if op == "!=":
        return ["script_equal", ["script_equal", left, right], 0]
    if op == ">=":
        return at_least(left, right)
    if not swap:
        more = ["script_more", left, right]
        return more if op == ">" else ["script_equal", more, 0]
    return ["script_less", right, left] if op == ">" else at_least(right, left)


def recall(slot: int | str) -> Data:
    return ["script_get", FRAME, slot]


def put(slot: int, value: Data) -> Data:
    return ["script_set", FRAME, slot, value]


def plus_one(value: Data) -> Data:
    return ["script_plus", value, 1]

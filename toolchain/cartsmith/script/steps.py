"""A script as the data that engine/script.lua.j2 runs: a flat list of steps.

A step is a list that starts with the name of a global function, and goes on with its arguments, which may be
such lists too. Locals are numbered places in the frame, and branches and loops are skips along the list. So
between two steps all that a running script has is its frame: a few numbers.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from cartsmith.formula.bounds import Span
from cartsmith.formula.tree import CONDITIONS, Node, negated, num
from cartsmith.script import tree
from cartsmith.script.expressions import is_truth
from cartsmith.script.ranges import ANY
from cartsmith.script.texts import with_blanks
from cartsmith.script.tree import Block, Call, Expression, Local, Phrase, Script, Stat, Statement, Var, leaves
from cartsmith.script.vocabulary import FRAME, LARGEST, Id, Name, Number, Side, Words

Data = Any
FUNCTIONS = {
    "+": "script_plus", "-": "script_minus", "*": "script_times", "//": "script_quotient",
    "%": "script_remainder", "<": "script_less", "==": "script_equal",
    "min": "min", "max": "max", "abs": "abs", "and": "min", "or": "max",
}  # fmt: skip


def steps(script: Script) -> list[Data]:
    """For `run_script`."""
    written: list[Data] = []
    _Writer(script, written, count(1)).script()
    labels: dict[_Label, int] = {}
    flat: list[Data] = []
    for step in written:
        if isinstance(step, _Label):
            labels[step] = len(flat)
        else:
            flat.append(step)
    return [
        ["script_skip", labels[step.to] - at - 1, step.unless] if isinstance(step, _Skip) else step
        for at, step in enumerate(flat)
    ]


def value_step(expression: Expression) -> Data:
    """For `evaluate`, which gives a number: a test is 1 or 0. It needs no frame for locals."""
    return _Writer(expression.script, [], count(1)).value(expression.node)


def functions_used(data: Iterable[Data]) -> set[str]:
    """The Lua functions that these steps call, for the template to leave out the others."""
    lists = [step for step in data if isinstance(step, list) and step]
    inner = (name for step in lists for name in functions_used(step))
    return {*inner, *(step[0] for step in lists if isinstance(step[0], str))}


def at_least(value: Data, least: Data) -> Data:
    """The step for `value >= least`, for a function's `lua`."""
    if isinstance(least, int) and least > -LARGEST:
        return ["script_less", least - 1, value]
    return ["script_equal", ["script_less", value, least], 0]


class _Label:
    pass


@dataclass
class _Skip:
    to: _Label
    unless: Data = 0


def _acts(node: Node) -> bool:
    return any(isinstance(part, Call) and not part.function.pure for part in leaves(node))


def needs_steps(node: Node) -> bool:
    """Arguments are all worked out, so a branch that rolls or asks must be skipped by a step."""
    if node.op in ("if", "and", "or") and any(map(_acts, node.args[1:])):
        return True
    return any(map(needs_steps, node.value.expressions() if isinstance(node.value, Call) else node.args))


class _Writer:
    def __init__(self, script: Script, written: list[Data], slots: Iterator[int]) -> None:
        self._script, self._written, self._free = script, written, slots
        self._slots: dict[Local, int] = {}
        self._end = _Label()

    def script(self) -> None:
        body = self._script.body
        self._block(body[:-1] if body and isinstance(body[-1], tree.Return) else body)
        self._write(self._end)

    def _write(self, *steps: Data) -> None:
        self._written.extend(steps)

    def _block(self, block: Block) -> None:
        for statement in block:
            self._statement(statement)

    def _statement(self, statement: Statement) -> None:
        match statement:
            case tree.Set(place, value):
                self._write(self._set(place, value))
            case tree.Do(call):
                self._write(self._call(call))
            case tree.If(test, then, otherwise):
                if test.op in ("==", "<=", ">=") and test.args[1] == num(0) and then and otherwise:
                    test, then, otherwise = negated(test), otherwise, then
                other, end = _Label(), _Label()
                self._unless(test, other)
                self._block(then)
                if otherwise and not (then and isinstance(then[-1], tree.Return)):
                    self._write(_Skip(end))
                self._write(other)
                self._block(otherwise)
                self._write(end)
            case tree.Repeat(counter, times, body):
                slot, again = next(self._free), _Label()
                self._write(_put(slot, 0), again)
                if counter in self._script.leaves:
                    self._write(_put(self._slot(counter), _get(slot)))
                self._block(body)
                self._write(_count(slot), _Skip(again, ["script_equal", _get(slot), times]))
            case tree.Each(fighter, side, body):
                slot, again, end = next(self._free), _Label(), _Label()
                next_one = ["script_get", _get(side.name), _get(slot)]
                self._write(_put(slot, 0), again, _count(slot), _Skip(end, next_one))
                self._write(_put(self._slot(fighter), next_one))
                self._block(body)
                self._write(_Skip(again), end)
            case tree.Run(script):
                _Writer(script, self._written, self._free).script()
            case tree.Return():
                self._write(_Skip(self._end))

    def _unless(self, test: Node, label: _Label) -> None:
        if test.op == "and":
            self._unless(test.args[0], label)
            self._unless(test.args[1], label)
        else:
            is_plain = test.op == "!=" and test.args[1] == num(0)
            self._write(_Skip(label, self.value(test.args[0] if is_plain else test)))

    def _slot(self, local: Local) -> int:
        if local not in self._slots:
            self._slots[local] = next(self._free)
        return self._slots[local]

    def _set(self, place: Var | Local | Stat, node: Node) -> Data:
        if isinstance(place, Local):
            return _put(self._slot(place), self.value(node))
        declared = place.declared
        assert isinstance(declared, Name)
        value = self._within(node, self.value(node), declared.low, declared.high)
        if declared.truth:
            value = bool(value) if isinstance(value, int) else ["select", _plus_one(value), False, True]
        return [declared.setter, *self._address(place, declared), value]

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
            return ["select", _plus_one(values[0]), values[2], values[1]]
        if op == "pick":
            return ["select", ["mid", 1, _plus_one(values[0]), len(node.value)], *node.value]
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
                self._write(_put(slot := next(self._free), value))
                value = _get(slot)
            values.append(value)
        return values

    def _branched(self, node: Node) -> Data:
        test, *branches = node.args
        yes, no = {"if": branches, "and": [*branches, num(0)], "or": [num(1), *branches]}[node.op]
        slot, other, end = next(self._free), _Label(), _Label()
        self._unless(test, other)
        self._write(_put(slot, self.value(yes)), _Skip(end), other)
        self._write(_put(slot, self.value(no)), end)
        return _get(slot)

    def _leaf(self, leaf: tree.Leaf) -> Data:
        if isinstance(leaf, Call):
            return self._call(leaf)
        if isinstance(leaf, Local):
            return _get(self._slot(leaf))
        if isinstance(leaf.declared, Name):
            return [leaf.declared.getter, *self._address(leaf, leaf.declared)]
        return ["count", _get(leaf.name)] if isinstance(leaf.declared, Side) else _get(leaf.name)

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


def _get(slot: int | str) -> Data:
    return ["script_get", FRAME, slot]


def _put(slot: int, value: Data) -> Data:
    return ["script_set", FRAME, slot, value]


def _plus_one(value: Data) -> Data:
    return ["script_plus", value, 1]


def _count(slot: int) -> Data:
    return _put(slot, _plus_one(_get(slot)))

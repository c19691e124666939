"""A script as the data that engine/script.lua.j2 runs: a flat list of steps.

A step is a list that starts with the name of a global function, and goes on with its arguments, which may be
such lists too. Locals are numbered places in the frame, and branches and loops are skips along the list. So
between two steps all that a running script has is its frame: a few numbers.
"""

from collections.abc import Iterable, Iterator
from itertools import count

from cartsmith.formula.tree import Node, negated, num
from cartsmith.script import tree
from cartsmith.script.step_values import Data, Label, Skip, Values, plus_one, put, recall
from cartsmith.script.tree import Block, Expression, Local, Script, Stat, Statement, Var
from cartsmith.script.vocabulary import Name


def steps(script: Script) -> list[Data]:
    """For `run_script`."""
    written: list[Data] = []
    _Writer(script, written, count(1)).script()
    labels: dict[Label, int] = {}
    flat: list[Data] = []
    for step in written:
        if isinstance(step, Label):
            labels[step] = len(flat)
        else:
            flat.append(step)
    return [
        ["script_skip", labels[step.to] - at - 1, step.unless] if isinstance(step, Skip) else step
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


class _Writer(Values):
    def __init__(self, script: Script, written: list[Data], slots: Iterator[int]) -> None:
        super().__init__(script, written, slots)
        self._end = Label()

    def script(self) -> None:
        body = self._script.body
        self._block(body[:-1] if body and isinstance(body[-1], tree.Return) else body)
        self._write(self._end)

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
                other, end = Label(), Label()
                self._unless(test, other)
                self._block(then)
                if otherwise and not (then and isinstance(then[-1], tree.Return)):
                    self._write(Skip(end))
                self._write(other)
                self._block(otherwise)
                self._write(end)
            case tree.Repeat(counter, times, body):
                slot, again = next(self._free), Label()
                self._write(put(slot, 0), again)
                if counter in self._script.leaves:
                    self._write(put(self._slot(counter), recall(slot)))
                self._block(body)
                self._write(_count(slot), Skip(again, ["script_equal", recall(slot), times]))
            case tree.Each(fighter, side, body):
                slot, again, end = next(self._free), Label(), Label()
                next_one = ["script_get", recall(side.name), recall(slot)]
                self._write(put(slot, 0), again, _count(slot), Skip(end, next_one))
                self._write(put(self._slot(fighter), next_one))
                self._block(body)
                self._write(Skip(again), end)
            case tree.Run(script):
                _Writer(script, self._written, self._free).script()
            case tree.Return():
                self._write(Skip(self._end))

    def _set(self, place: Var | Local | Stat, node: Node) -> Data:
        if isinstance(place, Local):
            return put(self._slot(place), self.value(node))
        declared = place.declared
        assert isinstance(declared, Name)
        value = self._within(node, self.value(node), declared.low, declared.high)
        if declared.truth:
            value = bool(value) if isinstance(value, int) else ["select", plus_one(value), False, True]
        return [declared.setter, *self._address(place, declared), value]


def _count(slot: int) -> Data:
    return put(slot, plus_one(recall(slot)))

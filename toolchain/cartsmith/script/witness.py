"""Looks for an input that bears out a doubt of the range proof, by running the script at its extremes."""

from collections.abc import Callable
from random import Random
from typing import Any

from cartsmith.formula.tree import Node
from cartsmith.script.interpret import Closures
from cartsmith.script.tree import Block
from cartsmith.script.vocabulary import LARGEST, Fighter, Name, Side, Vocabulary

TRIES = 200
MOST_SHOWN = 8


class _Broken(Exception):
    """Its argument says how."""


class _Watching(Closures):
    def __init__(self, suspect: Node) -> None:
        self._suspect = suspect

    def operation(self, node: Node) -> Callable[..., Any]:
        operation = super().operation(node)

        def watched(*values: int) -> Any:
            if node.op == "pick" and not 0 <= values[0] < len(node.value):
                raise _Broken(f"looks at place {values[0]} of its list")
            if node.op in ("//", "%") and values[1] == 0:
                raise _Broken("divides by zero")
            if abs(value := operation(*values)) > LARGEST:
                raise _Broken(f"reaches {value:,}")
            return value

        return watched if node is self._suspect else operation


class _Extremes:
    """A host that makes up each value when it is first asked for."""

    def __init__(self, vocabulary: Vocabulary, pick: Callable[[int, int], int]) -> None:
        self._vocabulary, self._pick = vocabulary, pick
        self._now: dict[str, Any] = {}
        self.inputs: list[str] = []

    def read(self, name: str, who: Any = None) -> Any:
        declared = self._vocabulary.stats[name] if who else self._vocabulary.names[name]
        label = f"{who}.{name}" if who else name
        if label not in self._now:
            self._now[label] = self._made_up(label, declared)
        return self._now[label]

    def _made_up(self, label: str, declared: Name | Fighter | Side) -> Any:
        if isinstance(declared, Fighter):
            return label
        if isinstance(declared, Side):
            self.inputs.append(f"len({label}) = {(length := self._pick(0, declared.most))}")
            return [f"{label}[{place}]" for place in range(length)]
        value = self._pick(declared.low, declared.high)
        self.inputs.append(f"{label} = {bool(value) if declared.truth else value}")
        return value

    def write(self, name: str, value: int, who: Any = None) -> None:
        self._now[f"{who}.{name}" if who else name] = value

    def call(self, name: str, *arguments: Any) -> Any:
        function = self._vocabulary.functions[name]
        if not function.has_value:
            return None
        if function.answers:
            place = self._pick(1, len(arguments) - 1)
            self.inputs.append(f'the answer is "{arguments[place]}"')
            return place
        numbers = [(each, each) for each in arguments if isinstance(each, int)]
        value = self._pick(
            *function.result(*numbers) if callable(function.result) else function.result or (0, 1)
        )
        self.inputs.append(f"{name}({', '.join(map(repr, arguments))}) = {value}")
        return value


def witness(body: Block, suspect: Node, vocabulary: Vocabulary) -> str | None:
    """Such as "reaches 40,000 when user.might = 200, roll(200) = 200"."""
    script, random = _Watching(suspect).block(body), Random(0)

    def anywhere(low: int, high: int) -> int:
        return random.choice([low, high, high, random.randint(low, high)])

    picks: list[Callable[[int, int], int]] = [max, min, *[anywhere] * TRIES]
    for pick in picks:
        host = _Extremes(vocabulary, pick)
        try:
            script(host, {})
        except _Broken as broken:
            inputs = list(dict.fromkeys(host.inputs))
            shown = ", ".join(inputs[:MOST_SHOWN]) + ", ..." * (len(inputs) > MOST_SHOWN)
            return f"{broken} when {shown}" if inputs else str(broken)
        except (ArithmeticError, IndexError):
            continue  # a later line, which is reported once this one is mended
    return None

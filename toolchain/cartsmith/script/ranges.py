"""The range proof: limits on every value, line by line, from the vocabulary's ranges.

A branch knows what its test says, and a loop is followed turn by turn.
"""

from dataclasses import dataclass

from cartsmith.formula.bounds import Bounds, Span, union
from cartsmith.formula.tree import Node, negated
from cartsmith.script import tree
from cartsmith.script.tree import Block, Call, Leaf, Local, Phrase, Stat, Statement, Var
from cartsmith.script.vocabulary import LARGEST, Fighter, Name, Number, Side

MOST_STEPS = 10_000
ANY = Span(-LARGEST, LARGEST)


class Box(dict[Leaf, Span]):
    """What is known at one point of a script. Of the rest, only what was declared is known."""

    def __missing__(self, leaf: Leaf) -> Span:
        if isinstance(leaf, Call):
            return _result(leaf, [Span(p.low, p.high) for p, _ in leaf.passed() if isinstance(p, Number)])
        if isinstance(leaf, Local) or isinstance(leaf.declared, Fighter):
            return ANY
        if isinstance(leaf.declared, Side):
            return Span(0, leaf.declared.most)
        return Span(leaf.declared.low, leaf.declared.high)

    def only(self, *kinds: type) -> "Box":
        """These, and the sides, which stay as they are for a whole run."""
        return Box({leaf: span for leaf, span in self.items() if isinstance(leaf, kinds) or _is_side(leaf)})


def _is_side(leaf: Leaf) -> bool:
    return isinstance(leaf, Var) and isinstance(leaf.declared, Side)


def _result(call: Call, numbers: list[Span]) -> Span:
    function = call.function
    if function.answers:
        return Span(1, len(call.arguments) - 1)
    if callable(function.result):
        return Span(*function.result(*(span[:2] for span in numbers)))
    return Span(*function.result or (0, 1))


def stopped(span: Span, low: int, high: int) -> Span:
    return Span(*(max(low, min(end, high)) for end in span[:2]))


@dataclass
class Doubt(Exception):
    """What could not be shown to be safe."""

    message: str
    hint: str = ""
    node: Node | None = None
    """The step that may go wrong, if some input could show it."""
    line: int = 0


class Ranges:
    def __init__(self) -> None:
        self.spans: dict[Node, Span] = {}
        self._steps = 0

    def block(self, block: Block, box: Box | None) -> Box | None:
        """What is known after it, or None if it always returns."""
        for statement in block:
            if box is None:
                break
            try:
                self._steps += 1
                if self._steps > MOST_STEPS:
                    raise Doubt(f"may take more than {MOST_STEPS:,} steps", "make the loops shorter")
                box = self._statement(statement, box)
            except Doubt as doubt:
                doubt.line = doubt.line or statement.line
                raise
        return box

    def _statement(self, statement: Statement, box: Box) -> Box | None:
        bounds = Bounds(Box(box))
        match statement:
            case tree.Set(place, value):
                return _stored(box, place, self._value(value, bounds))
            case tree.Do(call):
                self._call(call, bounds)
            case tree.If(test, then, otherwise):
                low, high, _ = self._value(test, bounds)
                yes = self.block(then, _given(box, bounds, test)) if high else None
                return _either(
                    yes, None if low else self.block(otherwise, _given(box, bounds, negated(test)))
                )
            case tree.Repeat(counter, times, body):
                after: Box | None = box
                for turn in range(times):
                    if after is not None:
                        after = self.block(body, _stored(after, counter, Span(turn, turn)))
                return after
            case tree.Each(fighter, side, body):
                for _ in range(most := box[side].high):
                    inside = Box(_stored(box, fighter, ANY) | {side: Span(1, most)})
                    box = _either(box, self.block(body, inside)) or Box()
                return box
            case tree.Run(script):
                self._steps += script.size
            case tree.Return():
                return None
        return box.only(Local)  # a call may have changed anything else

    def _value(self, node: Node, bounds: Bounds) -> Span:
        if isinstance(node.value, Call):
            self._call(node.value, bounds)
        elif node.op in ("if", "and", "or"):
            test = negated(node.args[0]) if node.op == "or" else node.args[0]
            self._value(node.args[0], bounds)
            if bounds(test).high:
                self._value(node.args[1], bounds.given(test))
            if node.op == "if" and not bounds(test).low:
                self._value(node.args[2], bounds.given(negated(test)))
        else:
            _check_operands(node, [self._value(arg, bounds) for arg in node.args], bounds)
        match node:
            case Node("+", (start, Node("min", (_, Node("-", (Node("num", _, most), taken)))))) if (
                taken == start
            ):
                bounds.assume(node, bounds(node).low, most)  # the parser's way to add to a large variable
        span = bounds(node)
        if not span.within(-LARGEST, LARGEST):
            reach = span.high if span.high > LARGEST else span.low
            hint = f"a cart's numbers stop at {LARGEST:,}: divide sooner, use min(), or lower a `most`"
            raise Doubt(f"may reach {reach:,}", hint, node)
        self.spans[node] = union([span, self.spans.get(node, span)])
        return span

    def _call(self, call: Call, bounds: Bounds) -> None:
        numbers = []
        for parameter, argument in call.passed():
            if isinstance(parameter, Number):
                span, low, high = self._value(argument, bounds), parameter.low, parameter.high
                if argument.op == "num" and not span.within(low, high):
                    hint = f"{call.name} takes {low} to {high:,}"
                    raise Doubt(f"has {span.low:,} for its {parameter.name}", hint)
                numbers.append(stopped(span, low, high))
            elif isinstance(argument, Phrase):
                for part in argument.parts:
                    if isinstance(part, Node):
                        self._value(part, bounds)
        bounds.box[call] = _result(call, numbers)  # type: ignore[index]


def _check_operands(node: Node, spans: list[Span], bounds: Bounds) -> None:
    if node.op in ("//", "%") and bounds.may_be_zero(node.args[1]):
        raise Doubt("may divide by zero", "divide by max(1, ...)", node)
    if node.op == "pick" and not spans[0].within(0, len(node.value) - 1):
        hint = f"its places are 0 to {len(node.value) - 1}: use min() and max()"
        raise Doubt("may look past the end of its list", hint, node)


def _stored(box: Box, place: Var | Local | Stat, span: Span) -> Box:
    if isinstance(place, Local):
        kept = {leaf: known for leaf, known in box.items() if getattr(leaf, "who", None) != place}
        return Box(kept | {place: span})
    declared = place.declared
    assert isinstance(declared, Name)
    if declared.truth and not span.within(0, 1):
        raise Doubt(f"gives '{place.name}' a number", "it is True or False; a count has a start and a most")
    if isinstance(place, Stat):  # two names may be one fighter, and a foreseen script sets nothing
        return box.only(Local, Var)
    return Box(box | {place: stopped(span, declared.low, declared.high)})


def _given(box: Box, bounds: Bounds, test: Node) -> Box:
    inner = bounds.given(test)
    named = (part for part in test.walk() if isinstance(part.value, Var | Local | Stat))
    return Box(box | {part.value: inner(part) for part in named})


def _either(one: Box | None, other: Box | None) -> Box | None:
    if one is None or other is None:
        return other if one is None else one
    return Box({leaf: union([span, other[leaf]]) for leaf, span in one.items() if leaf in other})

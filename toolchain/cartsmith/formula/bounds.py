"""Interval arithmetic: limits that hold for a tree over a box of inputs.

The limits cover the inputs for which the tree has a value. Wherever it might have none, the node is listed
in `doubts`, for `domain` to look into.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import ceil, floor, inf, lcm
from typing import Any, NamedTuple

from cartsmith.formula import exact
from cartsmith.formula.tree import CONDITIONS, ROUNDINGS, Node, apply, negated, num
from cartsmith.formula.values import ONE, plain, ratio

MIRRORS = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
SLACK = Fraction(1, 10**12)  # far more than a float's power is out by


class Span(NamedTuple):
    low: Any  # an int, a Fraction or an infinity
    high: Any
    steps: int = 1  # every value is a multiple of 1/steps; 0 if nothing is known

    @property
    def largest(self) -> Any:
        return max(-self.low, self.high)

    @property
    def smallest(self) -> Any:
        return max(self.low, -self.high, 0)

    def within(self, low: Any, high: Any) -> bool:
        return bool(low <= self.low and self.high <= high)


Box = Mapping[Any, Span]  # by the `value` of an input
ANYTHING = Span(-inf, inf, 0)


def point(value: Any) -> Span:
    return Span(value, value, value.denominator)


def union(spans: Iterable[Span]) -> Span:
    lows, highs, steps = zip(*spans, strict=True)
    return Span(min(lows), max(highs), lcm(*steps))


class Bounds:
    """Call it with a node for that node's span."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.doubts: list[Node] = []
        self._known: dict[Node, Span] = {}
        self._limits: dict[Node, Span] = {}  # what the conditions around a branch say
        self._nonzero: set[Node] = set()
        self._branches: dict[Node, Bounds] = {}

    def __call__(self, node: Node) -> Span:
        if node not in self._known:
            self._known[node] = self._limits.get(node) or self._span(node)
        return self._known[node]

    def assume(self, node: Node, low: Any, high: Any) -> None:
        """Takes in what a closer look has shown about an integer."""
        span = self(node)
        self._known[node] = Span(max(span.low, ceil(low)), min(span.high, floor(high)))

    def given(self, condition: Node) -> "Bounds":
        """The bounds inside a branch, where a condition is known to hold."""
        if condition.op == "and":
            return self.given(condition.args[0]).given(condition.args[1])
        if condition.op == "or":
            return self
        if condition not in self._branches:
            self._branches[condition] = self._inside(condition.op, *condition.args)
        return self._branches[condition]

    def _inside(self, op: str, left: Node, right: Node) -> "Bounds":
        inner = Bounds(self.box)
        inner.doubts, inner._limits, inner._nonzero = self.doubts, dict(self._limits), set(self._nonzero)
        for side, relation, other in (left, op, right), (right, MIRRORS[op], left):
            gap = apply("-", side, other)
            inner._limits[side] = _narrowed(self(side), relation, self(other))
            inner._limits[gap] = _narrowed(self(gap), relation, point(0))
            if op in ("<", ">", "!="):
                inner._nonzero |= {gap, side} if other == num(0) else {gap}
        return inner

    def may_be_zero(self, node: Node) -> bool:
        if self(node).smallest or node in self._nonzero:
            return False
        if node.op == "if":
            test, yes, no = node.args
            low, high, _ = self(test)
            return bool(high and self.given(test).may_be_zero(yes)) or (
                not low and self.given(negated(test)).may_be_zero(no)
            )
        return node.op not in ("*", "abs") or any(map(self.may_be_zero, node.args))

    def _in_doubt(self, node: Node) -> bool:
        first, last = self(node.args[0]), self(node.args[-1])
        if node.op in ("/", "//", "%"):
            return self.may_be_zero(node.args[1])
        if node.op == "**":
            return (first.low < 0 and last.steps != 1) or (last.low < 0 and self.may_be_zero(node.args[0]))
        return node.op == "index" and not (first.steps == 1 and first.within(0, node.value - 1))

    def _span(self, node: Node) -> Span:
        if node.op == "num":
            return point(node.value)
        if node.op == "input":
            return self.box[node.value]
        if node.op in ("if", "and", "or"):
            return self._chosen(node)
        spans = [self(arg) for arg in node.args]
        if self._in_doubt(node):
            self.doubts.append(node)
        if node.op == "bits":
            return Span(int(spans[0].low * ONE), int(spans[0].high * ONE))
        if node.op == "index":
            low, high = (min(max(end, 0), node.value - 1) for end in spans[0][:2])
            return Span(floor(low), ceil(high))
        if node.op == "pick":
            return union(map(point, node.value[max(spans[0].low, 0) : spans[0].high + 1] or node.value))
        if node.op == "*" and node.args[0] == node.args[1]:
            return _power(spans[0], point(2))
        return combined(node.op, spans)

    def _chosen(self, node: Node) -> Span:
        condition = node.args[0]
        test = self(condition)
        yes = [self.given(condition)] if test.high else []
        no = [] if test.low else [self.given(negated(condition))]
        if node.op == "and":
            return union([bounds(node.args[1]) for bounds in yes] + [point(0) for _ in no])
        if node.op == "or":
            return union([point(1) for _ in yes] + [bounds(node.args[1]) for bounds in no])
        return union([bounds(node.args[1]) for bounds in yes] + [bounds(node.args[2]) for bounds in no])


def _narrowed(span: Span, op: str, other: Span) -> Span:
    low, high, steps = span
    if not steps or span.largest == inf:
        low = max(low, other.low) if op in (">", ">=") else low
        high = min(high, other.high) if op in ("<", "<=") else high
        return Span(low, high, steps) if low <= high else span
    step = ratio(1, steps)
    if op in (">", ">=", "==") and other.low > -inf:
        low = max(low, step * (floor(other.low * steps) + 1 if op == ">" else ceil(other.low * steps)))
    if op in ("<", "<=", "==") and other.high < inf:
        high = min(high, step * (ceil(other.high * steps) - 1 if op == "<" else floor(other.high * steps)))
    if op == "!=" and other.low == other.high:
        low, high = low + step * (low == other.low), high - step * (high == other.low)
    return Span(plain(low), plain(high), steps) if low <= high else span


def combined(op: str, spans: list[Span]) -> Span:
    left, right = spans[0], spans[-1]
    steps = lcm(left.steps, right.steps)
    if op in CONDITIONS:
        return _compared(op, combined("-", spans))
    if op in ("min", "max"):
        pick = exact.OPERATIONS[op]
        return Span(pick(left.low, right.low), pick(left.high, right.high), steps)
    if op == "abs":
        return Span(left.smallest, left.largest, steps)
    if op in ROUNDINGS:
        low, high = (end if abs(end) == inf else exact.OPERATIONS[op](end) for end in left[:2])
        return Span(low, high)
    if op == "%":
        return _remainder(left, right)
    if op == "//":
        return combined("floor", [combined("/", spans)])
    if inf in (left.largest, right.largest):
        return ANYTHING
    if op == "+":
        return Span(left.low + right.low, left.high + right.high, steps)
    if op == "-":
        return Span(left.low - right.high, left.high - right.low, steps)
    if op == "*":
        corners = [a * b for a in left[:2] for b in right[:2]]
        return Span(min(corners), max(corners), left.steps * right.steps)
    return combined("*", [left, _inverse(right)]) if op == "/" else _power(left, right)


def _compared(op: str, difference: Span) -> Span:
    signs = {-1: difference.low < 0, 0: difference.smallest == 0, 1: difference.high > 0}
    outcomes = [int(exact.OPERATIONS[op](sign, 0)) for sign, possible in signs.items() if possible]
    return Span(min(outcomes), max(outcomes))


def _inverse(span: Span) -> Span:
    low, high, steps = span
    if span.smallest:
        return point(ratio(1, low)) if low == high else Span(ratio(1, high), ratio(1, low), 0)
    if not steps or low == high:
        return ANYTHING
    return Span(-steps if low else ratio(1, high), steps if high else ratio(1, low), 0)


def _remainder(left: Span, right: Span) -> Span:
    steps = lcm(left.steps, right.steps)
    if right.largest == inf:
        return ANYTHING
    if (
        right.low == right.high != 0
        and left.largest < inf
        and left.low // right.low == left.high // right.low
    ):
        low = left.low % right.low
        return point(low) if left.low == left.high else Span(low, left.high % right.low, steps)
    step = ratio(1, steps) if steps else 0
    high = max(right.high - step, 0)
    return Span(min(right.low + step, 0), min(high, left.high) if left.low >= 0 else high, steps)


def _power(base: Span, exponent: Span) -> Span:
    if base.largest == inf:
        return ANYTHING
    if exponent.low == exponent.high and exponent.low % 1 == 0:
        times = int(exponent.low)
        if times < 0:
            return _power(_inverse(base), point(-times))
        low, high = base[:2] if times % 2 else (base.smallest, base.largest)
        return Span(low**times, high**times, base.steps**times)
    if base.smallest == 0 and exponent.low < 0 and not base.steps:
        return ANYTHING
    sizes = {base.smallest, base.largest} | (
        {ratio(1, base.steps)} if base.steps and not base.smallest else set()
    )
    corners = [_corner(size, times) for size in sizes for times in set(exponent[:2]) if size or times >= 0]
    low, high, _ = union(corners or [point(0)])
    whole = base.steps == exponent.steps == 1 and exponent.low >= 0
    return Span(-high if base.low < 0 else low, high, int(whole))


def _corner(base: Any, exponent: Any) -> Span:
    if exponent % 1 == 0 or base in (0, 1):
        return point(exact.power(base, plain(Fraction(exponent))))
    try:
        value = Fraction(float(base) ** float(exponent))
    except (OverflowError, ZeroDivisionError):
        value = Fraction(0)
    if not 1e-100 < value < 1e100:
        value = Fraction(exact.power(base, exponent))
    return Span(value * (1 - SLACK), value * (1 + SLACK), 0)

"""Source text to a tree. Python's parser reads it; nothing is ever run."""

import ast
import re
import warnings
from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from cartsmith.errors import Problem, suggest
from cartsmith.formula.tree import CONDITIONS, Node, apply, negated, num
from cartsmith.formula.values import FormulaError, Number, plain

MOST_CHARACTERS = 2000
MOST_DEPTH = 40
MOST_PARTS = 300
MOST_DIGITS = 30

OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=",
}  # fmt: skip
FUNCTIONS = ("min", "max", "abs", "floor", "ceil", "round", "sqrt")
LANGUAGE = f"a formula has numbers, inputs, + - * / // % **, comparisons, if/else and {', '.join(FUNCTIONS)}"
TOO_DEEP = f"is nested more than {MOST_DEPTH} deep"


def one_line(source: str) -> str:
    """A long formula may take several lines, with comments."""
    return " ".join(re.sub(r"#.*", "", source).split())


def parse(source: str, inputs: Collection[str]) -> Node:
    if len(source) > MOST_CHARACTERS:
        raise FormulaError.of(f"is {len(source)} characters long; the limit is {MOST_CHARACTERS}")
    text = one_line(source)
    if not text:
        raise FormulaError.of("is empty")
    if odd := re.search(r"[^ -~]", text):
        raise FormulaError.of(f"cannot contain {odd[0]!r}", hint=LANGUAGE)
    try:
        with warnings.catch_warnings(action="ignore"):
            expression = ast.parse(text, mode="eval").body
    except SyntaxError as error:
        if "too many nested" in error.msg:
            raise FormulaError.of(TOO_DEEP) from None
        hint = "write // to divide and round down" if "\\" in text else ""
        raise FormulaError.of(f"cannot read `{text}`: {error.msg}", hint=hint) from None
    except (RecursionError, MemoryError):
        raise FormulaError.of(TOO_DEEP) from None
    reader = Reader(text, inputs)
    tree = reader.read(expression, 1)
    if reader.problems:
        raise FormulaError(*dict.fromkeys(reader.problems))
    if tree.size > MOST_PARTS:
        raise FormulaError.of(f"has more than {MOST_PARTS} parts")
    _check_depth(tree, 1)
    return tree


def _check_depth(node: Node, depth: int) -> None:
    """The tree can be deeper than its source: min(a, b, c) is two nodes."""
    if depth > MOST_DEPTH:
        raise FormulaError.of(TOO_DEEP)
    for arg in node.args:
        _check_depth(arg, depth + 1)


def as_condition(node: Node) -> Node:
    return node if node.op in CONDITIONS else apply("!=", node, num(0))


def _joined(op: str, nodes: list[Node]) -> Node:
    return reduce(lambda left, right: apply(op, left, right), nodes)


class Reader:
    def __init__(self, text: str, inputs: Collection[str]) -> None:
        self.text, self.inputs = text, inputs
        self.problems: list[Problem] = []

    def words(self, source: ast.expr) -> str:
        return self.text[source.col_offset : source.end_col_offset]

    def refuse(self, message: str, hint: str = "") -> Node:
        self.problems.append(Problem(message, hint=hint))
        return num(0)

    def read(self, source: ast.expr, depth: int) -> Node:
        if depth > MOST_DEPTH:
            raise FormulaError.of(TOO_DEEP)
        node = self.convert(source, depth + 1)
        return Node(node.op, node.args, node.value, self.words(source))

    def convert(self, source: ast.expr, depth: int) -> Node:
        match source:
            case ast.Constant(value) if type(value) in (int, float):
                return self.number(self.words(source), isinstance(value, int))
            case ast.Name(name) if name in self.inputs:
                return Node("input", value=name)
            case ast.Name(name):
                return self.refuse(f"unknown name '{name}'", suggest(name, self.inputs))
            case ast.BinOp(left, op, right) if type(op) in OPERATORS:
                return apply(OPERATORS[type(op)], self.read(left, depth), self.read(right, depth))
            case ast.BinOp(op=ast.BitXor()):
                return self.refuse(f"`{self.words(source)}` is not allowed", "write ** for a power")
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.read(operand, depth)
            case ast.UnaryOp(ast.USub(), operand):
                node = self.read(operand, depth)
                return num(-node.value) if node.op == "num" else apply("-", num(0), node)
            case ast.UnaryOp(ast.Not(), operand):
                return negated(as_condition(self.read(operand, depth)))
            case ast.BoolOp(op, values):
                return self.either("and" if isinstance(op, ast.And) else "or", values, depth)
            case ast.Compare(left, [ast.In() | ast.NotIn() as op], [ast.List(items) | ast.Tuple(items)]) if (
                items
            ):
                node = self.read(left, depth)
                found = _joined("or", [apply("==", node, self.read(item, depth)) for item in items])
                return found if isinstance(op, ast.In) else negated(found)
            case ast.Compare(left, ops, others) if all(type(op) in OPERATORS for op in ops):
                sides = [self.read(side, depth) for side in [left, *others]]
                return _joined(
                    "and", [apply(OPERATORS[type(op)], *sides[i : i + 2]) for i, op in enumerate(ops)]
                )
            case ast.IfExp(test, yes, no):
                condition = as_condition(self.read(test, depth))
                return apply("if", condition, self.read(yes, depth), self.read(no, depth))
            case ast.Call(ast.Name(name), args, []):
                return self.call(name, [self.read(arg, depth) for arg in args])
            case ast.Subscript():
                return self.pick(source, depth)
        return self.refuse(f"`{self.words(source)}` is not allowed", LANGUAGE)

    def number(self, text: str, whole: bool) -> Node:
        digits, _, exponent = text.lower().partition("e")
        if len(digits) > MOST_DIGITS or (not whole and abs(int(exponent or 0)) > MOST_DIGITS):
            return self.refuse(f"the number {text} has more than {MOST_DIGITS} digits")
        # From the text, as the float that Python made of 0.35 is not 35/100.
        return num(int(text, 0) if whole else Fraction(text.replace("_", "")))

    def either(self, op: str, values: list[ast.expr], depth: int) -> Node:
        *others, node = [self.read(value, depth) for value in values]
        for other in reversed(others):
            if other.op in CONDITIONS and node.op in CONDITIONS:
                node = apply(op, other, node)
            else:  # as in Python, `ranks or 1` is one of its operands
                node = apply("if", as_condition(other), *((node, num(0)) if op == "and" else (other, node)))
        return node

    def call(self, name: str, args: list[Node]) -> Node:
        if name not in FUNCTIONS:
            return self.refuse(f"unknown function '{name}'", suggest(name, FUNCTIONS))
        if name in ("min", "max"):
            return _joined(name, args) if len(args) > 1 else self.refuse(f"{name} takes two or more values")
        if len(args) != 1:
            return self.refuse(f"{name} takes one value")
        return apply("**", args[0], num(Fraction(1, 2))) if name == "sqrt" else apply(name, args[0])

    def pick(self, source: ast.expr, depth: int) -> Node:
        """A list of lists becomes one list, read row by row."""
        words = self.words(source)
        indexes: list[Node] = []
        while isinstance(source, ast.Subscript):
            indexes.append(self.read(source.slice, depth + len(indexes)))
            source = source.value
        items, place = [source], None
        for index in reversed(indexes):
            rows = [item.elts for item in items if isinstance(item, ast.List | ast.Tuple)]
            if len(rows) < len(items) or not rows[0]:
                return self.refuse(f"`{words}` indexes something that is not a list of numbers")
            if len({len(row) for row in rows}) > 1:
                return self.refuse(f"the rows of `{words}` differ in length")
            step = replace(apply("index", index), value=len(rows[0]), text=index.text)
            place = apply("+", apply("*", place, num(len(rows[0]))), step) if place else step
            items = [item for row in rows for item in row]
        assert place
        return Node("pick", (place,), tuple(self.item(item, depth) for item in items))

    def item(self, source: ast.expr, depth: int) -> Number:
        if isinstance(source, ast.List | ast.Tuple):
            self.refuse(
                "a list of lists needs an index for each level", "such as [[1, 2], [3, 4]][row][column]"
            )
            return 0
        node = self.read(source, depth)
        if node.op == "/" and all(arg.op == "num" for arg in node.args) and node.args[1].value:
            return plain(Fraction(node.args[0].value, node.args[1].value))
        if node.op != "num":
            node = self.refuse(f"a list holds only numbers, not `{node.text}`")
        return plain(node.value)

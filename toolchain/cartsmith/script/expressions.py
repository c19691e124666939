"""Reads a script's expressions: those of formulas, with names, stats and calls, cleared of fractions."""

import ast
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from cartsmith.errors import suggest
from cartsmith.formula import parse
from cartsmith.formula.bounds import Bounds
from cartsmith.formula.integers import UNIT, NoForm, quotient
from cartsmith.formula.tree import Node, apply, num
from cartsmith.formula.values import FormulaError
from cartsmith.script import curves
from cartsmith.script.ranges import Box
from cartsmith.script.tree import Call, Local, Set, Stat, Var, leaf
from cartsmith.script.vocabulary import Fighter, Function, Id, Name, Side, Vocabulary

MOST_POWER = 15
CURVES = (
    f"make it of one variable or stat whose `most` is at most {curves.MOST}, and for all its values"
    " a whole number that a cart can hold, as in floor(4 * sqrt(n)) or min(2 ** n, 999)"
)
NUMBER, FIGHTER = "a number", "a fighter"
UNSURE = "unsure"
"""The kind of a local that only some ways through the script have set, or that they set to unlike things."""


@dataclass(frozen=True)
class Answer:
    choices: tuple[str, ...]


Kind = str | Answer


class Mistake(Exception):
    """Ends the reading of one statement."""

    def __init__(self, message: str, hint: str = "") -> None:
        self.message, self.hint = message, hint


class Expressions(parse.Reader):
    """Names, stats and arithmetic. `Calls` adds the rest."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        super().__init__(text, ())
        self.vocabulary = vocabulary
        self.locals: dict[str, Kind] = {}
        self.set_somewhere: set[str] = set()
        self.kept: list[Set] = []
        """What must run before the statement being read."""
        self._lines = [line.encode() for line in text.split("\n")]
        self._keeps = 0

    def words(self, source: ast.expr | ast.stmt) -> str:
        end = source.end_col_offset if source.end_lineno == source.lineno else None
        return self._lines[source.lineno - 1][source.col_offset : end].decode(errors="ignore")

    def refuse(self, message: str, hint: str = "") -> Node:
        raise Mistake(message, "" if hint == parse.LANGUAGE else hint)

    def whole(self, source: ast.expr, depth: int = 1) -> Node:
        """A whole expression, or an argument."""
        try:
            node = self.read(source, depth)
            if node.size > parse.MOST_PARTS:
                raise NoForm
            if curves.is_curved(node := curves.listed(node)):
                raise Mistake(
                    f"`{self.words(source)}` has a root or power that a cart cannot work out", CURVES
                )
            node, below = quotient(node, Bounds(Box()))
        except NoForm:
            raise Mistake("this expression is too long", "work it out in steps, with names") from None
        except FormulaError as error:
            raise Mistake(f"this expression {error}") from None
        except ZeroDivisionError:
            raise Mistake(f"`{self.words(source)}` divides by zero") from None
        if below != UNIT:
            hint = "divide with //, or put it in floor(), ceil() or round()"
            raise Mistake(f"`{self.words(source)}` may not be a whole number", hint)
        return self._once(node, source.lineno)

    def _once(self, node: Node, line: int) -> Node:
        """`1 < roll(6) < 5` names its roll twice in the tree, so the die is rolled first and kept."""
        calls = Counter(part for part in node.walk() if isinstance(part.value, Call))
        kept = {}
        for call, count in calls.items():
            if count > 1 and not call.value.function.pure:
                self._keeps += 1
                self.kept.append(Set(local := Local(f"({self._keeps})"), call, line))
                kept[call] = leaf(local)
        return _replaced(node, kept) if kept else node

    def convert(self, source: ast.expr, depth: int) -> Node:
        match source:
            case ast.Constant(bool(value)):
                return num(int(value))
            case ast.Constant(str()) | ast.JoinedStr():
                raise Mistake(f"{self.words(source)} is text, where a number is needed")
            case ast.Name() | ast.Attribute():
                return self.number_at(source)
            case ast.BinOp(base, ast.Pow(), power):
                inside = (*ast.walk(base), *ast.walk(power))
                times = self.read(power, depth).value if isinstance(power, ast.Constant | ast.UnaryOp) else 0
                if any(isinstance(part, ast.Pow) for part in inside) or (
                    isinstance(times, int) and times > MOST_POWER
                ):
                    hint = f"a plain power is at most {MOST_POWER}, and no power has another inside it"
                    raise Mistake(f"`{self.words(source)}` is not allowed", hint)
        return super().convert(source, depth)

    def pick(self, source: ast.expr, depth: int) -> Node:
        """A list of lists is read as one, so each index picks its own place, to hold it to its list."""

        def held(node: Node) -> Node:
            if node.op == "index":
                return Node("pick", (node,), tuple(range(node.value)))
            return Node(node.op, tuple(map(held, node.args)), node.value)

        node = super().pick(source, depth)
        return node if node.args[0].op == "index" else Node("pick", (held(node.args[0]),), node.value)

    def number_at(self, source: ast.Name | ast.Attribute) -> Node:
        place, kind = self.place(source)
        if isinstance(kind, Answer):
            hint = f'compare it with a choice, as in {self.words(source)} == "{kind.choices[0]}"'
            raise Mistake(f"'{self.words(source)}' is an answer, not a number", hint)
        if kind == FIGHTER:
            hint = f"name a stat, as in {self.words(source)}.{next(iter(self.vocabulary.stats), 'hp')}"
            raise Mistake(f"'{self.words(source)}' is a fighter, not a number", hint)
        return parse.as_condition(leaf(place)) if is_truth(place) else leaf(place)

    def place(self, source: ast.Name | ast.Attribute) -> tuple[Var | Local | Stat, Kind]:
        if isinstance(source, ast.Name):
            return self.name(source.id)
        who, stats = self.fighter(source.value), self.vocabulary.stats
        if source.attr not in stats:
            raise Mistake(f"there is no stat '{source.attr}'", suggest(source.attr, stats))
        return Stat(who, source.attr, stats[source.attr]), NUMBER

    def name(self, name: str) -> tuple[Var | Local, Kind]:
        declared, kind = self.vocabulary.names.get(name), self.locals.get(name)
        if isinstance(declared, Side):
            raise Mistake(f"'{name}' is a side", f"write `for one in {name}:`, or len({name})")
        if declared:
            return Var(name, declared), FIGHTER if isinstance(declared, Fighter) else NUMBER
        if kind == UNSURE:
            hint = "set it before the `if` or `for`, and keep one kind of thing in it"
            raise Mistake(f"'{name}' may be read before it is set", hint)
        if kind:
            return Local(name), kind
        if name in self.set_somewhere:
            raise Mistake(f"'{name}' is read before it is set", self.lasting_hint(name))
        if name in ("true", "false"):
            raise Mistake(f"unknown name '{name}'", f"write {name.title()}")
        match self.vocabulary.functions.get("has"):
            case Function([Id(known=items), *_]) if name in items:
                raise Mistake(f"'{name}' is an item", f'write has("{name}")')
        if name in self.vocabulary.stats and (who := next(iter(self._declared(Fighter)), None)):
            raise Mistake(f"unknown name '{name}'", f"say whose, as in {who}.{name}")
        hint = suggest(name, [*self.vocabulary.names, *self.locals])
        if "allies" in self.vocabulary.names and not hint.startswith("did you mean"):
            hint += "; a script in battle cannot see [variables] or money"
        raise Mistake(f"unknown name '{name}'", hint)

    def lasting_hint(self, name: str) -> str:
        close = suggest(name, self.vocabulary.names)
        if close.startswith("did you mean"):
            return close
        if self.vocabulary.stats:
            return "a script in battle cannot see [variables], and only a plan has `phase`"
        return "what must last is declared under [variables]"

    def fighter(self, source: ast.expr) -> Var | Local:
        if isinstance(source, ast.Name) and (found := self.name(source.id))[1] == FIGHTER:
            return found[0]
        raise Mistake(f"`{self.words(source)}` is not a fighter", suggest("", self._declared(Fighter)))

    def side(self, source: ast.expr) -> Var:
        if isinstance(source, ast.Name) and source.id in self._declared(Side):
            return Var(source.id, self.vocabulary.names[source.id])
        raise Mistake(
            f"`{self.words(source)}` is not a side", suggest(self.words(source), self._declared(Side))
        )

    def _declared(self, kind: type) -> Iterable[str]:
        return [name for name, declared in self.vocabulary.names.items() if isinstance(declared, kind)]


def is_truth(value: object) -> bool:
    """Whether a leaf is always 0 or 1."""
    if isinstance(value, Call):
        return value.function.truth
    return isinstance(value, Var | Stat) and isinstance(value.declared, Name) and value.declared.truth


def _replaced(node: Node, swaps: dict[Node, Node]) -> Node:
    if node in swaps:
        return swaps[node]
    return Node(node.op, tuple(_replaced(arg, swaps) for arg in node.args), node.value)


def one_of(answer: Node, places: list[int], count: int) -> Node:
    """Whether an answer is among some of the choices. It is named once, as it may be the `ask` itself."""
    if len(places) == 1:
        return apply("==", answer, num(places[0]))
    found = tuple(int(place in places) for place in range(count + 1))
    return apply("!=", Node("pick", (answer,), found), num(0))

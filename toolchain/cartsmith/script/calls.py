"""Reads calls against their declarations, and the comparisons of answers and of fighters."""

import ast
import operator
import re

from cartsmith.errors import suggest
from cartsmith.formula import parse
from cartsmith.formula.tree import Node, negated, num
from cartsmith.script.expressions import FIGHTER, NUMBER, Answer, Expressions, Kind, Mistake, one_of
from cartsmith.script.tree import Argument, Call, Phrase, leaf
from cartsmith.script.vocabulary import Function, Id, Number, Parameter, Who, Words

SAME = Function((Who(), Who()), lua="script_equal", truth=True, pure=True, python=operator.is_)


class Calls(Expressions):
    def convert(self, source: ast.expr, depth: int) -> Node:
        match source:
            case ast.Call(ast.Name("len"), [side], []):
                return leaf(self.side(side))
            case ast.Call(ast.Name(name)) if name not in parse.FUNCTIONS:
                call = self.called(source, depth)
                if call.function.answers:
                    hint = f'compare it with a choice, as in {name}(...) == "{call.choices[0]}"'
                    raise Mistake(f"{name} gives an answer, not a number", hint)
                if not call.function.has_value:
                    raise Mistake(f"{name} gives no value", "put it on a line of its own")
                return parse.as_condition(leaf(call)) if call.function.truth else leaf(call)
            case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn() as op], [right]):
                if same := self._same(left, right, isinstance(op, ast.In | ast.NotIn), depth):
                    return same if isinstance(op, ast.Eq | ast.In) else negated(same)
        return super().convert(source, depth)

    def anything(self, source: ast.expr, depth: int = 1) -> tuple[Node, Kind]:
        """What a local may hold."""
        if self._is_number(source):
            return self.whole(source, depth), NUMBER
        if isinstance(source, ast.Name):
            place, kind = self.name(source.id)
            return leaf(place), kind
        assert isinstance(source, ast.Call)
        call = self.called(source, depth)
        return leaf(call), Answer(call.choices)

    def _is_number(self, source: ast.expr) -> bool:
        match source:
            case ast.Name(name):
                return self.name(name)[1] == NUMBER
            case ast.Call(ast.Name(name)) if name in self.vocabulary.functions:
                return not self.vocabulary.functions[name].answers
        return True

    def _same(self, left: ast.expr, right: ast.expr, among: bool, depth: int) -> Node | None:
        if isinstance(left, ast.Constant) and not among:
            left, right = right, left
        if self._is_number(left):
            return None
        node, kind = self.anything(left, depth)
        if not isinstance(kind, Answer):
            assert kind == FIGHTER
            return parse.as_condition(leaf(Call("==", SAME, (node, leaf(self.fighter(right))))))
        places = []
        for choice in right.elts if among and isinstance(right, ast.List | ast.Tuple) else [right]:
            text = choice.value if isinstance(choice, ast.Constant) else None
            if not isinstance(text, str) or text not in kind.choices:
                hint = suggest(text if isinstance(text, str) else "", kind.choices)
                raise Mistake(f"{self.words(choice)} is never offered", hint)
            places.append(kind.choices.index(text) + 1)
        return one_of(node, places, len(kind.choices))

    def called(self, source: ast.Call, depth: int = 1) -> Call:
        name, functions = self.words(source.func), self.vocabulary.functions
        if name == "run" and self.vocabulary.library is not None:
            raise Mistake("run gives no value", "put it on a line of its own")
        if name not in functions:
            raise Mistake(f"unknown function '{name}'", suggest(name, [*functions, *parse.FUNCTIONS]))
        function = functions[name]
        usage = f"write {_usage(name, function)}"
        given: dict[int, ast.expr] = dict(enumerate(source.args))
        names = [parameter.name for parameter in function.parameters]
        for keyword in source.keywords:
            if keyword.arg not in names or names.index(keyword.arg) in given:
                raise Mistake(f"{name} cannot be given {keyword.arg or '**'}= here", usage)
            given[names.index(keyword.arg)] = keyword.value
        most = function.most if function.rest else len(names)
        if len(given) > most:
            raise Mistake(f"{name} takes at most {most}, and is given {len(given)}", usage)
        arguments: list[Argument] = []
        for at in range(max(len(given), len(names))):
            parameter = function.parameters[at] if at < len(names) else function.rest
            assert parameter
            if at in given:
                arguments.append(self._argument(parameter, given[at], depth + 1))
            elif isinstance(parameter, Number) and parameter.default is not None:
                arguments.append(num(parameter.default))
            else:
                raise Mistake(f"{name} needs its {parameter.name}", usage)
        call = Call(name, function, tuple(arguments))
        if function.answers and len(set(call.choices)) < max(len(arguments) - 1, 1):
            raise Mistake(f"{name} needs choices, each different", usage)
        return call

    def _argument(self, parameter: Parameter, source: ast.expr, depth: int) -> Argument:
        match parameter, source:
            case Number(), _:
                return self.whole(source, depth)
            case Who(), _:
                return leaf(self.fighter(source))
            case Id(name, known, make), ast.Constant(str(text)):
                if text not in known:
                    raise Mistake(f"there is no {name} '{text}'", suggest(text, known))
                try:
                    make(text)
                except ValueError as error:
                    raise Mistake(str(error)) from None
                return text
            case Words(), ast.Constant(str(text)):
                braced = next(filter(self._is_name, re.findall(r"\{(\w+)[.}]", text)), None)
                if braced and parameter.numbers:
                    hint = f"put f before the quotes to show its value, and {{{{{braced}}}}} for plain braces"
                    raise Mistake(f"the player would see {{{braced}}} as it stands", hint)
                return Phrase((text,))
            case Words(numbers=True), ast.JoinedStr(parts):
                return Phrase(tuple(self._shown(part, depth) for part in parts))
        hint = self._plain_form(parameter, source)
        raise Mistake(f"the {parameter.name} must be plain text in quotes, not `{self.words(source)}`", hint)

    def _is_name(self, name: str) -> bool:
        return name in self.vocabulary.names or name in self.locals

    def _plain_form(self, parameter: Parameter, source: ast.expr) -> str:
        shows_numbers = isinstance(parameter, Words) and parameter.numbers
        match source:
            case ast.List() | ast.Tuple():
                return "leave out the brackets"
            case ast.Name(name):
                return f'write f"{{{name}}}"' if shows_numbers and self._is_name(name) else f'write "{name}"'
        return 'an f-string shows numbers, as in f"{rats} rats"' if shows_numbers else "choose with an `if`"

    def _shown(self, part: ast.expr, depth: int) -> str | Node:
        if isinstance(part, ast.Constant):
            return str(part.value)
        assert isinstance(part, ast.FormattedValue)
        if part.format_spec or part.conversion != -1:
            raise Mistake("an f-string shows a plain number, with no ! or : after it")
        # Read afresh, as Python 3.11 does not know where in the line an f-string's parts are.
        text, lines = ast.unparse(part.value), self._lines
        source = ast.increment_lineno(ast.parse(text, mode="eval"), part.lineno - 1).body
        self._lines = [text.encode()] * part.lineno
        try:
            return self.whole(source, depth)
        finally:
            self._lines = lines


def _usage(name: str, function: Function) -> str:
    names = [
        f"{each.name}={each.default}" if isinstance(each, Number) and each.default is not None else each.name
        for each in function.parameters
    ]
    if function.rest:
        names += [function.rest.name] * (function.rest.name not in names) + ["..."]
    return f"{name}({', '.join(names)})"

"""The way in: source text to a checked script, or `BadInput` with every mistake."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import repeat

from cartsmith.errors import BadInput, Problem
from cartsmith.formula.parse import as_condition, one_line
from cartsmith.formula.tree import Node, num
from cartsmith.script import tree
from cartsmith.script.expressions import Mistake
from cartsmith.script.parse import MOST_DEPTH, Statements, at_line, syntax, tidy
from cartsmith.script.ranges import Box, Doubt, Ranges
from cartsmith.script.step_values import needs_steps
from cartsmith.script.texts import with_blanks
from cartsmith.script.tree import VALUE, Block, Call, Expression, Phrase, Script, Statement
from cartsmith.script.vocabulary import Vocabulary, Words
from cartsmith.script.witness import witness


@contextmanager
def _under(key: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(*(replace(problem, key=key) for problem in error.problems)) from None


def read_script(source: str, vocabulary: Vocabulary, key: str = "") -> Script:
    """Each problem has the dotted `key`, and starts with the script's line."""
    with _under(key):
        text = tidy(source)
        reader = Statements(text, vocabulary)
        body = reader.script(syntax(text))
        if reader.problems:
            raise BadInput(*dict.fromkeys(reader.problems))
        return _checked(body, vocabulary, text)


def read_expression(source: str, vocabulary: Vocabulary, key: str = "", *, test: bool = False) -> Expression:
    """One that needs no steps, so that Lua can work it out at any time."""
    with _under(key):
        text = tidy(source).strip()
        text = text if "\n" not in text else one_line(text)
        reader = Statements(text, vocabulary)
        match syntax(text).body:
            case [ast.Expr(value)]:
                try:
                    node = reader.whole(value)
                except Mistake as mistake:
                    raise BadInput.of(mistake.message, hint=mistake.hint) from None
            case [ast.Assign()]:
                raise BadInput.of(f"`{text}` is not an expression", hint="write == to compare")
            case _:
                raise BadInput.of(f"`{text}` is not an expression" if text else "is empty")
        node = as_condition(node) if test else node
        script = _checked((*reader.kept, tree.Set(VALUE, node)), vocabulary, text)
        acting = [call.name for call in script.calls if not call.function.pure]
        if acting and test:
            raise BadInput.of(f"a condition cannot use {acting[0]}", hint="do that in a script")
        if reader.kept or needs_steps(node):
            raise BadInput.of(f"here {acting[0]} can only be part of plain arithmetic")
        return Expression(node, script.spans[node], script)


def read_condition(source: str, vocabulary: Vocabulary, key: str = "") -> Expression:
    """An expression that is 1 or 0, and changes nothing."""
    return read_expression(source, vocabulary, key, test=True)


def read_library(sources: Mapping[str, str], vocabulary: Vocabulary, key: str = "scripts") -> Vocabulary:
    """The vocabulary with `run`, and these scripts for it to name. They may run each other."""
    library = {name: Script(()) for name in sources}
    vocabulary = replace(vocabulary, library=library)
    graph = {name: [other for other in _runs(source) if other in sources] for name, source in sources.items()}
    try:
        order = list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        ring = error.args[1][::-1]
        message = f"runs itself ({' > '.join(ring)}), so it might never end"
        raise BadInput.of(message, key=f"{key}.{ring[0]}") from None
    problems: list[Problem] = []
    depths: dict[str, int] = {}
    for name in order:
        depths[name] = 1 + max((depths[other] for other in graph[name]), default=0)
        try:
            if depths[name] > MOST_DEPTH:
                depths[name] = 0
                raise BadInput.of(f"runs scripts more than {MOST_DEPTH} deep", key=f"{key}.{name}")
            library[name] = read_script(sources[name], vocabulary, f"{key}.{name}")
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(*problems)
    return vocabulary


def _runs(source: str) -> Iterator[str]:
    try:
        module = syntax(tidy(source))
    except BadInput:
        return  # reported when it is read
    for part in ast.walk(module):
        match part:
            case ast.Call(ast.Name("run"), [ast.Constant(str(name))]):
                yield name


def script_of(body: Iterable[Statement], vocabulary: Vocabulary, key: str = "") -> Script:
    """A script of statements that the toolchain has put together, such as from a thing's keys."""
    with _under(key):
        return _checked(tuple(body), vocabulary, "")


def call_of(vocabulary: Vocabulary, name: str, *arguments: str | int | Node) -> tree.Do:
    """A call for `script_of`. Give every argument, with ids that are known to be good."""
    loose = Call(name, vocabulary.functions[name], arguments)  # type: ignore[arg-type]
    made = (
        Phrase((given,)) if isinstance(parameter, Words) else num(given) if isinstance(given, int) else given
        for parameter, given in loose.passed()
    )
    return tree.Do(replace(loose, arguments=tuple(made)))


def _checked(body: Block, vocabulary: Vocabulary, text: str) -> Script:
    ranges, lines = Ranges(), text.split("\n")
    try:
        ranges.block(body, Box())
    except Doubt as doubt:
        found = witness(body, doubt.node, vocabulary) if doubt.node else None
        words = f"`{lines[max(doubt.line - 1, 0)].strip()}` " if text else ""
        raise BadInput(_problem(doubt.line, words + (found or doubt.message), doubt.hint)) from None
    if problems := list(_unfit_texts(body, ranges)):
        raise BadInput(*problems)
    return Script(body, ranges.spans, text)


def _problem(line: int, message: str, hint: str = "") -> Problem:
    return at_line(line, message, hint) if line else Problem(message, hint=hint)


def _unfit_texts(body: Block, ranges: Ranges) -> Iterator[Problem]:
    for statement in tree.statements(body, runs=False):
        node = tree.expression(statement)
        for call in tree.leaves(node) if node else ():
            for parameter, argument in call.passed() if isinstance(call, Call) else ():
                if isinstance(parameter, Words):
                    try:
                        with_blanks(argument, parameter, ranges.spans, repeat(0))
                    except ValueError as error:
                        yield _problem(statement.line, str(error))

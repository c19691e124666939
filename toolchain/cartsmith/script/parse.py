"""Source text to statements. Python's parser reads it; nothing is ever run."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator

from cartsmith.errors import BadInput, Problem, suggest
from cartsmith.formula.parse import FUNCTIONS, as_condition
from cartsmith.formula.tree import Node, apply, num
from cartsmith.script.calls import Calls
from cartsmith.script.expressions import FIGHTER, NUMBER, UNSURE, Kind, Mistake
from cartsmith.script.tree import Block, Do, Each, If, Local, Repeat, Return, Run, Set, Statement, Var, leaf
from cartsmith.script.vocabulary import LARGEST, Name

MOST_LINES = 500
MOST_CHARACTERS = 50_000
MOST_DEPTH = 16
MOST_BRANCHES = 64
MOST_TIMES = 100
LANGUAGE = "a script has =, +=, -=, if, elif, else, for, return and calls"
SYNTAX_HINTS = {
    "unterminated string": "text stays on one line; a script in ''' quotes can use \\n for a line break",
    "invalid character": 'quotes must be straight, as in "Hello"',
    "indent": "indent each block by the same number of spaces",
    "non-printable": "retype the spaces of this line",
    "expected ':'": "end the line with a colon",
}
HABITS = {
    r"^\s*(--|//)": "a comment starts with #",
    r"\belse ?if\b": "write elif",
    r"\b(then|do)\b|\{\s*$": "end the line with a colon, and indent the block under it",
    r"^\s*(end|\})\s*$": "leave this out: a block ends where its indentation does",
    r"^\s*(local|let|var)\b": "just write name = value",
    r"~=": "write !=",
    r"&&|\|\||!(?!=)": "write and, or and not",
    r"\+\+|--": "write += 1 or -= 1",
    r"\.\.": 'put numbers in an f-string, as in f"{rats} rats"',
    r"^\s*(el)?if\b.*[^=!<>]=[^=]": "write == to compare",
}
"""Of Lua and other languages, with what a script has for each."""
_TEXT_OR_COMMENT = re.compile(r""""[^"]*"|'[^']*'|#.*""")


def at_line(line: int, message: str, hint: str = "") -> Problem:
    return Problem(f"line {line}: {message}", hint=hint)


def _habit(line: str) -> str:
    code = _TEXT_OR_COMMENT.sub("", line)
    return next((hint for habit, hint in HABITS.items() if re.search(habit, code)), "")


def tidy(source: str) -> str:
    """Without the indentation and line endings of the file that it came from."""
    if len(source) > MOST_CHARACTERS:
        raise BadInput.of(f"is {len(source):,} characters long; the limit is {MOST_CHARACTERS:,}")
    text = textwrap.dedent(source.replace("\r\n", "\n").replace("\r", "\n")).rstrip()
    if (lines := text.count("\n") + 1) > MOST_LINES:
        raise BadInput.of(f"has {lines} lines; the limit is {MOST_LINES}")
    return text


def syntax(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        reason = error.msg.partition(". Maybe")[0]
        hints = [hint for words, hint in SYNTAX_HINTS.items() if words in reason]
        # Until the quotes are right, a line's words cannot be told from its code.
        is_in_text = "string" in reason or "character" in reason
        habit = "" if is_in_text else _habit("".join(text.split("\n")[(error.lineno or 1) - 1 :][:1]))
        hint = habit or next(iter(hints), "")
        raise BadInput(at_line(error.lineno or 1, f"cannot be read: {reason}", hint)) from None
    except ValueError as error:
        raise BadInput.of(f"cannot be read: {error}") from None
    except (RecursionError, MemoryError):
        raise BadInput.of("is nested too deep to read") from None


class Statements(Calls):
    """Gathers a problem for each statement that has one."""

    _ended = False
    """Whether every way to here has returned."""

    def script(self, module: ast.Module) -> Block:
        names = [part for part in ast.walk(module) if isinstance(part, ast.Name)]
        self.set_somewhere = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        self._read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        return self._block(module.body, 0)

    def _block(self, sources: list[ast.stmt], depth: int, branch: int = 1) -> Block:
        block: list[Statement] = []
        for source in sources:
            try:
                if depth > MOST_DEPTH:
                    raise Mistake(f"is nested more than {MOST_DEPTH} deep")
                block += self._statement(source, depth, branch)
            except Mistake as mistake:
                self.problems.append(at_line(source.lineno, mistake.message, mistake.hint))
                self.kept.clear()
                # Taken as set, so that one mistake is reported once.
                for part in ast.walk(source):
                    if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                        self.locals.setdefault(part.id, NUMBER)
        return tuple(block)

    def _first(self) -> list[Set]:
        kept, self.kept = self.kept, []
        return kept

    def _statement(self, source: ast.stmt, depth: int, branch: int) -> Iterator[Statement]:
        line = source.lineno
        match source:
            case ast.Assign([ast.Name() | ast.Attribute() as target], value):
                yield from self._set(target, value)
            case ast.AugAssign(ast.Name() | ast.Attribute() as target, op, value):
                yield from self._set(target, ast.copy_location(ast.BinOp(target, op, value), source))
            case ast.Expr(ast.Call(ast.Name("run")) as call) if self.vocabulary.library is not None:
                yield self._run(call)
            case ast.Expr(ast.Call(ast.Name(name)) as called) if name not in (*FUNCTIONS, "len"):
                do = Do(self.called(called), line)
                if do.call.function.pure:
                    raise Mistake(f"{name} does nothing on its own", "use it in an `if`")
                yield from self._first()
                yield do
                if do.call.function.ends:
                    self._ended = True
                    yield Return(line)
            case ast.Expr(value):
                hint = _habit(self.words(source)) or LANGUAGE
                hint = "write = to set a name" if isinstance(value, ast.Compare) else hint
                raise Mistake(f"`{self.words(value)}` does nothing", hint)
            case ast.If():
                yield from self._if(source, depth, branch)
            case ast.For(ast.Name(name), over, body, []):
                yield self._for(name, over, body, depth)
            case ast.Return(None):
                self._ended = True
                yield Return(line)
            case ast.While():
                raise Mistake("there is no `while`, so that every script ends", "write `for i in range(10):`")
            case ast.Pass():
                pass
            case _:
                raise Mistake(f"`{self.words(source)}` is not allowed", LANGUAGE)

    def _set(self, target: ast.Name | ast.Attribute, source: ast.expr) -> list[Set]:
        if isinstance(target, ast.Name) and target.id not in self.vocabulary.names:
            value, kind = self.anything(source)
            self.locals[target.id] = kind
            if target.id not in self._read:
                raise Mistake(f"'{target.id}' is set and never read", self.lasting_hint(target.id))
            return [*self._first(), Set(Local(target.id), value, target.lineno)]
        place, _ = self.place(target)
        assert not isinstance(place, Local)
        if not (isinstance(place.declared, Name) and place.declared.writable):
            hint = "use hurt, heal or afflict" if isinstance(target, ast.Attribute) else ""
            raise Mistake(f"'{self.words(target)}' cannot be set", hint)
        value = _topped_up(leaf(place), place.declared, self.whole(source))
        return [*self._first(), Set(place, value, target.lineno)]

    def _run(self, call: ast.Call) -> Run:
        library = self.vocabulary.library or {}
        match call:
            case ast.Call(_, [ast.Constant(str(name))], []):
                if name not in library:
                    raise Mistake(f"there is no '{name}' in [scripts]", suggest(name, library))
                return Run(library[name], call.lineno)
        raise Mistake("run takes the id of a script, in quotes", 'write run("id")')

    def _if(self, source: ast.If, depth: int, branch: int) -> list[Statement]:
        if branch > MOST_BRANCHES:
            raise Mistake(f"lies under more than {MOST_BRANCHES} `if`s and `elif`s")
        test = as_condition(self.whole(source.test))
        first, before, ended = self._first(), dict(self.locals), self._ended
        then = self._block(source.body, depth + 1, branch + 1)
        after, then_ended = self.locals, self._ended
        self.locals, self._ended = before, ended
        is_elif = bool(source.orelse) and source.orelse[0].col_offset == source.col_offset
        otherwise = self._block(source.orelse, depth + (not is_elif), branch + 1)
        if not then_ended:
            self.locals = after if self._ended else _either(after, self.locals)
        self._ended &= then_ended
        return [*first, If(test, then, otherwise, source.lineno)]

    def _for(self, name: str, over: ast.expr, body: list[ast.stmt], depth: int) -> Statement:
        if name in self.vocabulary.names:
            raise Mistake(f"'{name}' is taken", "give the loop a name of its own")
        times: int | Var
        match over:
            case ast.Call(ast.Name("range"), [ast.Constant(int(times))], []) if 1 <= times <= MOST_TIMES:
                pass
            case ast.Name() if self.vocabulary.stats:
                times = self.side(over)
            case _:
                hint = f"write range(N), with a plain N from 1 to {MOST_TIMES}, and put an `if` inside"
                raise Mistake(f"cannot loop over `{self.words(over)}`", hint)
        before, ended = dict(self.locals), self._ended
        self.locals[name] = FIGHTER if isinstance(times, Var) else NUMBER
        block = self._block(body, depth + 1)
        for local, kind in before.items():
            if local != name and kind not in (UNSURE, self.locals[local]):
                raise Mistake(f"'{local}' holds another kind of thing after the loop's first turn")
        if isinstance(times, Var):
            self.locals, self._ended = _either(before, self.locals), ended
            return Each(Local(name), times, block, over.lineno)
        return Repeat(Local(name), times, block, over.lineno)


def _either(one: dict[str, Kind], other: dict[str, Kind]) -> dict[str, Kind]:
    return {
        name: kind if one.get(name) == other.get(name) else UNSURE for name, kind in (one | other).items()
    }


def _topped_up(place: Node, declared: Name, value: Node) -> Node:
    """`money += 1000` stops at the most, though the sum could pass the largest number on the way."""
    if value.op != "+" or value.args[0] != place or declared.low < 0 or declared.high <= LARGEST // 2:
        return value
    more = value.args[1]
    if more.op == "num" and more.value + declared.high <= LARGEST:
        return value
    return apply("+", place, apply("min", more, apply("-", num(declared.high), place)))

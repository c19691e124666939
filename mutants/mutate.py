"""The mutants of a piece of Lua."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

SWAPS = {
    "+": "-", "-": "+", "*": "+", "/": "*", "\\": "/", "%": "\\",
    "+=": "-=", "-=": "+=", "*=": "+=", "/=": "*=", "\\=": "/=", "%=": "\\=",
    "^^=": "|=", "|=": "&=", "&=": "|=",
    "<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==", "~=": "==",
    "<<": ">>", ">>": "<<", ">>>": ">>", "<<=": ">>=", ">>=": "<<=", "<<>": ">><", ">><": "<<>",
    "&": "|", "|": "&", "^^": "|",
    "and": "or", "or": "and", "not": "", "true": "false", "false": "true",
    "min": "max", "max": "min", "flr": "ceil", "ceil": "flr",
}  # fmt: skip

_OPERATORS = "|".join(
    map(re.escape, sorted((swap for swap in SWAPS if not swap.isalpha()), key=len, reverse=True))
)
_TOKEN = re.compile(
    rf"""--.*|(?P<text>"(?:\\.|[^"\\])*")|\.\.+=?|[A-Za-z_]\w*|(?P<number>0x[\da-f.]+|\d*\.?\d+)|{_OPERATORS}"""
)


@dataclass(frozen=True)
class Mutant:
    code: str
    """The whole cart's, or the whole module's."""
    function: str
    line: str
    """As changed."""

    @property
    def name(self) -> str:
        return f"{self.function}: {self.line}"


def _replacement(token: re.Match[str]) -> str | None:
    if token["text"]:
        return token["text"][:-1] + 'x"'
    if number := token["number"]:
        whole, dot, fraction = number.removeprefix("0x").partition(".")
        if number.startswith("0x"):
            return f"{int(whole or '0', 16) + 1:#x}{dot}{fraction}"
        return f"{int(whole or '0') + 1}{dot}{fraction}"
    return SWAPS.get(token[0])


def mutants_of(code: str, tab: str) -> Iterator[Mutant]:
    for found in re.finditer(rf"^-->8\n-- {tab}\n.*?(?=^-->8$|\Z)", code, re.MULTILINE | re.DOTALL):
        yield from _between(code, tab, *found.span())


def _between(code: str, tab: str, start: int, end: int) -> Iterator[Mutant]:
    for token in _TOKEN.finditer(code, start, end):
        if (replacement := _replacement(token)) is None:
            continue
        changed = code[: token.start()] + replacement + code[token.end() :]
        line_start, line_end = changed.rindex("\n", 0, token.start()) + 1, changed.index("\n", token.start())
        heads = re.findall(r"^(?:local )?(?:function )?(\w+)[(=,]", changed[start:line_end], re.MULTILINE)
        yield Mutant(changed, heads[-1] if heads else tab, changed[line_start:line_end].strip())

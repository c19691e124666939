"""Lua that is fine on PICO-8 and breaks on fake-08 v0.0.2.20, or the other way round."""

import re
from collections.abc import Iterator
from typing import Any

from cartsmith.cart.model import Cart, Origin
from cartsmith.cart.p8scii import COMMENT_OR_STRING
from cartsmith.cart.shrink import line_of, nodes_of
from cartsmith.errors import BadInput, Problem

Fault = tuple[str, str]  # what goes wrong, and what to write instead

_MISSING = {
    "rrect": "use rect",
    "rrectfill": "use rectfill",
    "stop": "use assert(false,message)",
    "ls": "leave it out",
    "holdframe": "leave it out",
}
_ONLY_ON_FAKE08 = {
    "pcall": "use cocreate and coresume",
    "error": "use assert",
    "string": "use sub, chr and ord",
    "table": "use add, del and unpack",
    "coroutine": "use cocreate, coresume and yield",
    "_G": "use _ENV",
    "tonumber": "use tonum",
}
_CART_ONLY = re.compile(r"^[ \t]*(#include|pico-8 cartridge)\b", re.MULTILINE)
_PIECE = re.compile(COMMENT_OR_STRING, re.VERBOSE)


def fake08_warnings(code: str, file: str) -> list[Problem]:
    """For one Lua file, in order of line. Raises LuaSyntaxError if it does not parse."""
    if cart_only := _CART_ONLY.search(_PIECE.sub(lambda piece: "\n" * piece[0].count("\n"), code)):
        line = cart_only.string.count("\n", 0, cart_only.start()) + 1
        hint = 'list plain Lua files in game.toml, under lua = ["..."]'
        raise BadInput.of(f"'{cart_only[1]}' belongs in a cart", file=file, key=f"line {line}", hint=hint)
    faults = list(_text_faults(code))
    for node in nodes_of(Cart(code=code, origins=(Origin(1, file, 1),))):
        faults += ((line_of(node.first_token()), fault) for fault in _node_faults(node))
    return [Problem(message, file, f"line {line}", hint) for line, (message, hint) in sorted(set(faults))]


def _text_faults(code: str) -> Iterator[tuple[int, Fault]]:
    for number, line in enumerate(code.split("\n"), 1):
        if line.startswith("__"):
            yield number, ("fake-08 takes a line that starts with __ for the end of the code", "indent it")
    for piece in _PIECE.finditer(code):
        opening = re.match(r"(--)?\[=*\[", piece[0])
        if opening and (inner := piece[0].find("[[", opening.end())) >= 0:
            number = code.count("\n", 0, piece.start() + inner) + 1
            yield number, ("fake-08 can't parse [[ inside a long string or comment", "write [ [")


def _node_faults(node: Any) -> Iterator[Fault]:
    kind = _kind(node)
    words = [child.value for child in node.children if child.is_token]
    if kind in ("if", "elseif") and "do" in words:
        yield "fake-08 can't parse 'if ... do'", "write then"
    if kind in ("binary_op", "op_assign") and node.op == "~":
        yield "fake-08 can't parse ~ between two values", "write ^^"
    if _is_one_line_block(node) and _inside_one_line_block(node):
        yield "fake-08 misreads a one-line if or while inside another", "write the outer one with an end"
    if kind == "call" and words[:1] == ["?"]:
        if _inside_one_line_block(node):
            yield "fake-08 misreads ? inside a one-line if or while", "write print()"
        elif _kind(node.parent) != "block":
            yield "fake-08 can't parse ? as a value", "write print()"
    elif kind == "call" and (name := _built_in(node.func)):
        yield from _call_faults(name, node.args)
    if kind == "index" and _is_string(node.child):
        yield "on fake-08, indexing a string gives nil", "use sub(s,i,i)"
    if kind == "unary_op" and node.op in "@%$" and (_constant(node.child, "number") or 0) >> 31:
        yield f"on fake-08, {node.op} can't reach addresses from 0x8000", "use peek, peek2 or peek4"
    if re.search("\x06[ou]", _constant(node, "string") or ""):
        yield "fake-08 has no \\^o or \\^u", "print the text several times, or draw a line"
    if (name := _built_in(node)) in _MISSING:
        yield f"fake-08 has no {name}", _MISSING[name]
    if name in _ONLY_ON_FAKE08:
        yield f"fake-08 has {name}, but PICO-8 does not", _ONLY_ON_FAKE08[name]


def _call_faults(name: str, arguments: list[Any]) -> Iterator[Fault]:
    count = len(arguments)
    ends_in_nil = count > 0 and _kind(arguments[-1]) == "const" and arguments[-1].token.value == "nil"
    if name == "count" and count == 2:
        yield "on fake-08, count(t,v) gives the length of t", "count with a loop"
    if name == "sub" and count == 3 and ends_in_nil:
        yield "on fake-08, sub(s,i,nil) gives one character", "leave the nil out"
    if name == "deli" and count == 2 and ends_in_nil:
        yield "on fake-08, deli(t,nil) drops the last item", "leave the call out"
    if name in ("peek2", "peek4") and count == 2:
        yield f"on fake-08, {name}(a,n) does not give n values", "read them one by one"
    if name == "poke4" and count > 2:
        yield "on fake-08, poke4 garbles several values", "write them one by one"
    if name == "tonum" and count == 2 and (_constant(arguments[1], "number") or 0) >> 16 > 1:
        yield "fake-08 gets these flags of tonum wrong", "only 1 is safe"
    if name == "print" and count and re.search("[\x80-\xff][^ \n]", _constant(arguments[0], "string") or ""):
        yield "fake-08 prints the next character over a wide glyph", "put a space after the glyph"


def _kind(node: Any) -> str:
    return str(node.type)


def _constant(node: Any, kind: str) -> Any:
    """The value of a literal of that kind. Numbers come as their 32 bits."""
    return node.token.parsed_value if _kind(node) == "const" and _kind(node.token) == kind else None


def _is_one_line_block(node: Any) -> bool:
    return _kind(node) in ("if", "while") and bool(node.short)


def _inside_one_line_block(node: Any) -> bool:
    while node := node.parent:
        if _is_one_line_block(node):
            return True
    return False


def _built_in(node: Any) -> str:
    """The name of a global that the file reads and never sets, else ""."""
    if _kind(node) != "var" or node.var.reassigned:
        return ""
    return str(node.name) if str(node.kind) == "global" or getattr(node.var, "builtin", False) else ""


def _is_string(node: Any) -> bool:
    """A literal, or a name that the same block or one around it sets only once, to a literal."""
    if _kind(node) == "group":
        return _constant(node.child, "string") is not None
    if _kind(node) != "var" or node.var.reassigned > (str(node.kind) == "global"):
        return False
    around = node
    while around := around.parent:
        for statement in around.stmts if _kind(around) == "block" else ():
            if _kind(statement) in ("local", "assign"):
                for target, source in zip(statement.targets, statement.sources, strict=False):
                    if getattr(target, "var", None) is node.var:
                        return _constant(source, "string") is not None
    return False

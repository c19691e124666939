"""Counting, minifying and compressing code, by shrinko."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from io import BytesIO
from itertools import pairwise
from typing import Any

from cartsmith.cache import remembered
from cartsmith.cart.model import MAX_CHARACTERS, MAX_COMPRESSED, VERSION, Cart
from cartsmith.cart.shrinko_modules import load, tools_key
from cartsmith.cart.shrinko_speed import speed_up
from cartsmith.errors import BadInput, Problem

# What shrinko8's -M (--minify-safe-only) sets.
_MINIFY = {"safe-reorder": True, "safe-builtins": True, "focus": []}
_RENAME = {"safe-only": True, "focus": []}
WORTH_KEEPING = 1000  # characters, for a count of tokens to go in the cache


class LuaSyntaxError(BadInput):
    """`line` is the line of the cart's code; the message names the file and line that it came from."""

    def __init__(self, cart: Cart, line: int, reason: str) -> None:
        file, file_line = cart.locate(line)
        super().__init__(Problem(f"Lua syntax error: {reason}", file, f"line {file_line}"))
        self.line = line
        self.reason = reason


@dataclass(frozen=True)
class Minified:
    cart: Cart
    png: bytes | None  # None if the code is too long or compresses too badly. Tokens are not enforced.
    compressed: int


@lru_cache(maxsize=64)  # most tabs are the same from one rebuild to the next
def count_tokens(code: str) -> int:
    """Tokens as PICO-8 counts them. Broken code is counted too: see `check_syntax`."""

    def count() -> bytes:
        return b"%d" % load("pico_tokenize").count_tokens(_tokenize(code)[0])

    if len(code) < WORTH_KEEPING:
        return int(count())
    return int(remembered((tools_key(), code), count))


def check_syntax(cart: Cart) -> None:
    """Raises LuaSyntaxError. About a fifth of the time that minifying takes."""
    parse(cart)


def parse(cart: Cart) -> Any:
    """shrinko's syntax tree, for this package only."""
    with _syntax_errors(cart):
        tokens, errors = _tokenize(cart.code)
        _raise_first(cart, errors)
        for token in tokens:
            try:
                _ = token.parsed_value
            except load("utils").CheckError as error:
                raise LuaSyntaxError(cart, line_of(token), str(error).split(" in: ")[0]) from None
        root, errors = load("pico_parse").parse(_source(cart.code), tokens, _context(hint_comments=False))
        _raise_first(cart, errors)
        return root


def nodes_of(cart: Cart) -> Iterator[Any]:
    """Every node of its syntax tree, in the order of the code."""
    waiting = [parse(cart)]
    while waiting:
        yield (node := waiting.pop())
        waiting += (child for child in reversed(node.children) if child.is_node)


def line_of(node: Any) -> int:
    line: int = node.source.text.count("\n", 0, node.idx) + 1
    return line


def minify(cart: Cart, keep: Collection[str] = ()) -> Minified:
    """Like `shrinko8 -M --output-version 36`. Table keys, the globals in `keep` and the heading stay."""
    small = minify_code(cart, keep)
    return as_png(small, compress(small.code))


def minify_code(cart: Cart, keep: Collection[str]) -> Cart:
    _refuse_bad_folds()
    try:
        return _minified(cart, keep, _MINIFY)
    except _BadFoldError:
        return _minified(cart, keep, _MINIFY | {"consts": False})


class _BadFoldError(Exception):
    pass


@cache
def _refuse_bad_folds() -> None:
    """shrinko writes `nil.x` for `t.x` if the local `t` is never set, and then the whole cart is no Lua."""
    module, kinds = load("pico_constfold"), load("pico_parse").NodeType
    fold = module.set_const

    def checked(node: Any, *arguments: Any) -> None:
        if node.parent.type in (kinds.member, kinds.index, kinds.call) and node.parent.children[0] is node:
            raise _BadFoldError
        fold(node, *arguments)

    module.set_const = checked


def _minified(cart: Cart, keep: Collection[str], options: Mapping[str, object]) -> Cart:
    heading = "".join(f"{line}\n" for line in cart.heading)
    # Blank lines in its place keep the numbering, and a title is never read as a hint to shrinko.
    source = _source("\n" * len(cart.heading) + cart.code[len(heading) :])
    speed_up()
    with _syntax_errors(cart), _context() as context:
        try:
            _, errors = load("pico_process").process_code(
                context, source, minify=options, rename=_RENAME | {"rules": sorted(keep)}
            )
        except load("utils").CheckError as error:
            parse(cart)  # a bad number or escape: this finds its line
            raise LuaSyntaxError(cart, 1, str(error)) from None
        _raise_first(cart, errors)
    return replace(cart, code=heading + source.text, origins=())


def as_png(small: Cart, packed: bytes) -> Minified:
    """`packed` is its code, compressed."""
    from cartsmith.cart.png import to_png

    fits = len(small.code) <= MAX_CHARACTERS and len(packed) <= MAX_COMPRESSED
    png = to_png(small, packed) if fits else None
    return Minified(small, png, len(packed))


@cache
def _never_go_back() -> None:
    """shrinko can end a block of plain bytes behind the place it has reached, and crash or repeat some."""
    module = load("pico_compress")
    items_of = module.get_lz77

    def forward_items(code: str, litblock_idxs: Iterable[int] = (), **options: Any) -> Iterator[Any]:
        reached = 0

        class Edges(deque[int]):
            def popleft(self) -> int:
                return max(super().popleft(), reached)

        for start, item in items_of(code, litblock_idxs=Edges(litblock_idxs), **options):
            reached = start + (len(item) if isinstance(item, str) else item.count)
            if reached > start:
                yield start, item

    module.get_lz77 = forward_items


def compress(code: str) -> bytes:
    _never_go_back()
    packed = BytesIO()
    writer = load("utils").BinaryWriter(packed, big_end=True)
    load("pico_compress").compress_code(writer, code, force_compress=True, fail_on_error=False)
    return packed.getvalue()


def decompress(packed: bytes) -> str:
    """Code in the present format, the one before 0.2.0, or none. Raises ValueError if it is damaged."""
    reader = load("utils").BinaryReader(BytesIO(packed), big_end=True)
    uncompress_code = load("pico_compress").uncompress_code
    try:
        code: str = uncompress_code(reader)
    except Exception as error:  # shrinko has no error of its own for this: it fails wherever it gets to
        raise ValueError("its code does not decompress") from error
    return code


def _source(code: str) -> Any:
    return load("pico_srcdefs").Source("", code)


def _context(**options: bool) -> Any:
    return load("pico_process").PicoContext(version=VERSION, **options)


def _tokenize(code: str) -> Any:
    # Without hints, because the comment "lint: count::stop" would end the count.
    return load("pico_tokenize").tokenize(_source(code), _context(hint_comments=False))


def _raise_first(cart: Cart, errors: Any) -> None:
    for error in errors:
        line = line_of(error.token) if error.token.source else cart.code.count("\n") + 1
        raise LuaSyntaxError(cart, line, error.msg)


@contextmanager
def _syntax_errors(cart: Cart) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise LuaSyntaxError(cart, _deepest_line(cart.code), "nested too deeply") from None


def _deepest_line(code: str) -> int:
    """Where brackets and blocks nest deepest or, failing that, the line with the most tokens."""
    depth = run = worst = 0
    tokens, _ = _tokenize(code)
    culprit = tokens[0]
    for previous, token in pairwise(tokens):
        depth += token.value in ("(", "[", "{", "do", "if", "function")
        depth -= token.value in (")", "]", "}", "end")
        run = run + 1 if token.vline == previous.vline else 0
        if depth + run > worst:
            worst, culprit = depth + run, token
    return line_of(culprit)

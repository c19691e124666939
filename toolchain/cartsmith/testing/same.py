"""Compares a cart's function with a Python one."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from cartsmith.harness import Console


def assert_same(
    console: "Console",
    name: str,
    reference: Callable[..., object],
    *arguments: "SearchStrategy[Any]",
    examples: int = 200,
    changes: bool = True,
) -> None:
    """Asserts that the cart's function `name` returns exactly what `reference` does.

    It must also leave its tables as `reference` leaves its lists and dicts, unless `changes` is false.
    Give a hypothesis strategy for each argument. A failure shows the smallest arguments that differ.
    """
    __tracebackhide__ = True
    from hypothesis import given, settings, strategies

    @settings(max_examples=examples, deadline=None, database=None, report_multiple_bugs=False)
    @given(strategies.tuples(*arguments))
    def compare(values: tuple[object, ...]) -> None:
        __tracebackhide__ = True
        tables, after = console.table(values), deepcopy(values)
        given_to_cart = [tables[index + 1] for index in range(len(values))]
        in_cart, in_python = console.call(name, *given_to_cart), reference(*after)
        call = f"{name}({', '.join(map(repr, values))})"
        if not _same(in_cart, in_python):
            raise AssertionError(f"{call} is {in_cart!r} in the cart, but {in_python!r} in Python")
        for number, (table, value) in enumerate(zip(given_to_cart, after, strict=True), 1):
            if changes and isinstance(value, (list, tuple, Mapping)):
                left = console.get(table)
                if not _same(left, _as_in_lua(console, value)):
                    raise AssertionError(
                        f"{call} leaves argument {number} as {left!r} in the cart, but {value!r} in Python"
                    )

    compare()


def _as_in_lua(console: "Console", value: Any) -> object:
    """With fractions cut and glyphs converted, as the cart's own copy was."""
    try:
        return console.get(console.table(value))
    except ValueError:  # too big for the cart, so it differs
        return value


def _same(in_cart: object, in_python: object, met: frozenset[tuple[int, int]] = frozenset()) -> bool:
    """Equality, but true is not 1, nil is no entry, and Lua has only one kind of table."""
    tables = list, tuple, Mapping
    if not (isinstance(in_cart, tables) and isinstance(in_python, tables)):
        return in_cart == in_python and isinstance(in_cart, bool) == isinstance(in_python, bool)
    if (pair := (id(in_cart), id(in_python))) in met:  # a table that holds itself
        return True
    ours, theirs = _entries(in_cart), _entries(in_python)
    return ours.keys() == theirs.keys() and all(_same(ours[key], theirs[key], met | {pair}) for key in ours)


def _entries(table: Any) -> dict[object, object]:
    entries = table.items() if isinstance(table, Mapping) else enumerate(table, 1)
    return {key: value for key, value in entries if value is not None}

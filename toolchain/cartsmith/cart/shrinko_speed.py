"""Quicker stand-ins for a few parts of our own copy of shrinko. They change no result."""

from functools import cache
from typing import Any

from cartsmith.cart.shrinko_modules import load


@cache
def speed_up() -> None:
    _remember_spacing()
    load("pico_compress").update_mtf = _move_to_front
    # Their members are never made twice, so they need no comparison written in Python.
    for kinds in load("pico_tokenize").TokenType, load("pico_tokenize").VarKind, load("pico_parse").NodeType:
        kinds.__eq__ = object.__eq__


def _move_to_front(letters: list[str], place: int, letter: str) -> None:
    del letters[place]
    letters.insert(0, letter)


def _remember_spacing() -> None:
    """shrinko tokenizes every two neighbours again to see if they need a space: a quarter of its time."""
    output, answers = load("pico_output"), dict[object, object]()
    work_out, token = output.need_whitespace_between, load("pico_tokenize").Token
    kinds = load("pico_tokenize").TokenType
    telling = {id(kinds.ident): 2, id(kinds.string): 1}

    def needs_space(context: Any, left: Any, right: Any) -> object:
        if not (isinstance(left, token) and isinstance(right, token)):
            return work_out(context, left, right)
        # A name's first letters can run into a number, as in 0xa. Of a string only the quote matters.
        pair = (
            id(left.type),
            left.value[: telling.get(id(left.type))],
            id(right.type),
            right.value[: telling.get(id(right.type))],
        )
        if pair not in answers:
            answers[pair] = bool(work_out(context, left, right))
        return answers[pair]

    output.need_whitespace_between = needs_space

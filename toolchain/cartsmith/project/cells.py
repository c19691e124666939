"""A cell's text to the value that its key takes, and back."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel

from cartsmith.engine.content import Box, Picture
from cartsmith.errors import BadInput
from cartsmith.project.shapes import Shape, follow
from cartsmith.project.toml_files import parse_toml

Reader = Callable[[str], object]

TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_NUMBER = re.compile(r"[+-]?(\d{1,18}([.,]\d*)?|[.,]\d+)([eE][+-]?\d{1,2})?", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,]\d{3})+")
_GAP_IN_NUMBER = re.compile(r"(?<=\d)[\s'’_](?=\d{3}\b)")
_NEEDS_A_GUARD = re.compile(r"'*[=+\-@]")  # a spreadsheet runs text that starts with one of these


def reader(shapes: Sequence[Shape]) -> Reader:
    """It takes text with no space around it, and raises ValueError in words for the author."""
    kinds = {shape.kind for shape in shapes}
    choices = {choice.lower(): choice for shape in shapes for choice in shape.choices}
    is_picture = any(isinstance(mark, Picture) for shape in shapes for mark in shape.marks)
    holds = bool(kinds & {list, dict, BaseModel, Any})
    tries: list[Reader] = []
    if kinds & {int, float, Any} or any(map(str.isdigit, choices)):
        tries.append(_any_number if kinds & {float, Any} else _whole_number)
    if kinds & {bool, Any}:
        tries.append(_truth)
    if kinds & {dict, BaseModel}:
        tries.append(lambda text: _toml(f"{{{text}}}"))
    if list in kinds and not (str in kinds and all(item.kind is str for item in follow(shapes, 0))):
        tries.append(_list_reader(follow(shapes, 0)))
    if kinds & {str, Any, Literal} or not tries:
        tries.append(lambda text: choices.get(text.lower(), text))

    def read(text: str) -> object:
        if text.startswith('"""') or (holds and text[0] in "[{" and text[-1] in "]}"):
            return _toml(text)
        if is_picture and text.lower().endswith(".png"):
            return text
        if text[0] == "'" and _NEEDS_A_GUARD.match(text):
            text = text[1:]
        for attempt in tries[:-1]:
            with suppress(ValueError):
                return attempt(text)
        return tries[-1](text)

    return read


def _list_reader(items: Sequence[Shape]) -> Reader:
    if any(item.kind in (list, Any) for item in items):
        return lambda text: _toml(f"[{text}]")
    is_prose = any(isinstance(mark, Box) and mark.lines > 1 for item in items for mark in item.marks)
    between, read = re.compile("[;\n]" if is_prose else "[,;\n]"), reader(items)
    return lambda text: [read(item) for item in map(str.strip, between.split(text)) if item]


def _truth(text: str) -> bool:
    if (word := re.sub(r"(?<=[01])[.,]0+$", "", text.lower())) not in TRUTHS:
        raise ValueError(f"should be true or false, not {text[:40]!r}")
    return TRUTHS[word]


def _any_number(text: str, *, whole: bool = False) -> float:
    if text.isascii() and text.isdigit() and len(text) < 19:
        return int(text)
    plain = _GAP_IN_NUMBER.sub("", text).replace("−", "-")
    if _THOUSANDS.fullmatch(plain) and (whole or "," in plain):
        raise ValueError(f"{text[:40]!r} could be thousands or a fraction (write it with no separator)")
    if not _NUMBER.fullmatch(plain):
        hint = " (write it, and format its cell, without the %)" if text.endswith("%") else ""
        raise ValueError(f"should be a {'whole number' if whole else 'number'}, not {text[:40]!r}{hint}")
    number = float(plain.replace(",", "."))
    if whole and not number.is_integer():
        raise ValueError(f"should be a whole number, not {text[:40]!r}")
    return int(number) if number.is_integer() else number


def _whole_number(text: str) -> float:
    return _any_number(text, whole=True)


def _toml(text: str) -> object:
    try:
        (value,) = parse_toml(f"cell = {text}", "").values()
    except (BadInput, ValueError):
        raise ValueError(f"should be written as in TOML, not {text[:40]!r}") from None
    return value


def write_cell(value: object, read: Reader) -> str:
    """As plainly as still reads back the same."""
    items = value if isinstance(value, list) else [value]
    words = [item if isinstance(item, str) else _as_toml(item) for item in items]
    for plain in ", ".join(words), "; ".join(words):
        if not isinstance(value, int | float) and _NEEDS_A_GUARD.match(plain):
            plain = f"'{plain}"
        with suppress(ValueError):
            if plain and plain == plain.strip() and "\r" not in plain and read(plain) == value:
                return plain
    return f'""{_as_toml(value)}""' if isinstance(value, str) else _as_toml(value)


def _as_toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_as_toml(key)} = {_as_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)

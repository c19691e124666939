"""Text is wrapped when the cart is built, so an f-string's number is a blank as wide as it can be."""

from collections.abc import Iterator, Mapping
from typing import Any

from cartsmith.formula.bounds import Span
from cartsmith.formula.tree import Node
from cartsmith.script.tree import Phrase
from cartsmith.script.vocabulary import Words

BLANKS = {"⁙": 19, "⁘": 20, "‖": 21, "゛": 30, "゜": 31, "▮": 16}
"""Rare characters one letter wide, with their codes in the cart."""


def with_blanks(phrase: Phrase, words: Words, spans: Mapping[Node, Span], values: Iterator[Any]) -> list[Any]:
    """The arguments that show a phrase. Raises ValueError if it cannot be shown."""
    written = "".join(part for part in phrase.parts if isinstance(part, str))
    free = [blank for blank in BLANKS if blank not in written]
    if sum(isinstance(part, Node) for part in phrase.parts) > len(free):
        raise ValueError(f"one text can show at most {len(free)} numbers")
    text, numbers = "", {}
    for part in phrase.parts:
        if isinstance(part, str):
            text += part
        else:
            numbers[blank := free.pop(0)] = next(values)
            text += blank * max(len(str(end)) for end in spans.get(part, Span(0, 0))[:2])
    try:
        made = words.make(text)
    except ValueError as error:
        raise ValueError(str(error).translate({ord(blank): "9" for blank in numbers})) from None
    pages = []
    for page in made if isinstance(made, list) else [made]:
        for blank in [blank for blank in numbers if blank in str(page)]:
            page = ["script_fill", page, chr(BLANKS[blank]), numbers[blank]]
        pages.append(page)
    return pages

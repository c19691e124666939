"""Turns a game's text into what the cart prints: PICO-8's characters, in lines that fit their box."""

import re
from functools import lru_cache

from cartsmith.cart import p8scii
from cartsmith.engine.content import Box, Text

LETTER_WIDTH = 4
LONGEST_TEXT = 2000


def fit(text: Text) -> str:
    """Raises ValueError, in words for the author, if it cannot be shown."""
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"has {len(text):,} characters, far more than its box holds")
    return _fit(str(text), text.box)


@lru_cache(maxsize=4096)
def _fit(words: str, box: Box) -> str:
    try:
        # A multi-line TOML string ends with the break before its closing quotes.
        plain = p8scii.from_text(words.removesuffix("\n"))
    except p8scii.UnknownCharacter as error:
        code = " ".join(f"U+{ord(point):04X}" for point in error.character)
        raise ValueError(f"PICO-8 has no character {error.character!r} ({code})") from None
    room = box.letters * LETTER_WIDTH
    if box.lines == 1:
        lines = plain.split("\n")
    else:
        lines = [line for paragraph in plain.split("\n") for line in _wrap(paragraph, room)]
    for line in lines:
        if (width := p8scii.width(line)) > room:
            shown = p8scii.to_unicode(line)
            raise ValueError(
                f"'{shown}' is {width // LETTER_WIDTH} letters wide, and its box is {box.letters}"
            )
    if len(lines) > box.lines:
        raise ValueError(f"takes {len(lines)} lines of {box.letters} letters, and its box has {box.lines}")
    return "\n".join(lines)


def _wrap(paragraph: str, room: int) -> list[str]:
    lines = [""]
    for gap, word in re.findall(r"( *)([^ ]+)", paragraph):
        if lines[-1] and p8scii.width(lines[-1] + gap + word) > room:
            lines.append(word)
        else:
            lines[-1] += gap + word
    return lines

"""P8SCII, PICO-8's 256 characters, to and from Unicode."""

import re
import unicodedata

from cartsmith.cart.model import PALETTE

__all__ = ["PALETTE", "UnknownCharacter", "from_source", "from_text", "lua_string", "to_unicode", "width"]

_EMOJI_STYLE = "\ufe0f"
_SELECTORS = "\ufe0e\ufe0f"  # they only choose between a glyph's text and emoji looks
_CHARACTERS = (
    "\0¹²³⁴⁵⁶⁷⁸\t\nᵇᶜ\rᵉᶠ▮■□⁙⁘‖◀▶「」¥•、。゛゜"
    + "".join(map(chr, range(32, 127)))
    + "○█▒🐱⬇░✽●♥☉웃⌂⬅😐♪🅾◆…➡★⧗⬆ˇ∧❎▤▥"
    + "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをんっゃゅょ"
    + "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲンッャュョ"
    + "◜◝"
)
_TO_UNICODE = [glyph + _EMOJI_STYLE * (glyph in "⬇⬅🅾➡⬆") for glyph in _CHARACTERS]

# PICO-8 copies its small letters to the clipboard as Unicode italics.
_GLYPHS = (
    {glyph: chr(code) for code, glyph in enumerate(_CHARACTERS)}
    | {chr(ord("𝘢") + letter): chr(ord("A") + letter) for letter in range(26)}
    | dict.fromkeys(_SELECTORS, "")
)
_PRINTABLE = {glyph: code for glyph, code in _GLYPHS.items() if code >= "\x10" or code in ("", "\n")}

# Early PICO-8 saved its glyphs as the bytes 128 and up, bare or as the code points of those numbers.
_SOURCE = (
    _GLYPHS
    | {chr(code): chr(code) for code in range(0xA0)}
    | {chr(0xDC00 + code): chr(code) for code in range(0x80, 0x100)}
)
_FROM_SOURCE = str.maketrans(_SOURCE)
_NOT_SOURCE = re.compile(f"[^{re.escape(''.join(_SOURCE))}]")

_PLAIN = {
    fancy: plain
    for group, plain in {
        "‘’‚‛′ʼ´‹›": "'",
        "“”„‟″«»": '"',
        "‐‑‒–—―−": "-",
        "\t\u00a0\u2007\u2009\u202f\u3000": " ",
        "\u00ad\u200b\ufeff": "",
        "\u3099": "゛",
        "\u309a": "゜",
        "×": "x",
        "ßẞ": "ss",
        "æÆ": "ae",
        "œŒ": "oe",
        "øØ": "o",
        "đĐðÐ": "d",
        "łŁ": "l",
        "ı": "i",
    }.items()
    for fancy in group
}

# Enough of Lua's grammar to tell code from what merely looks like it.
COMMENT_OR_STRING = r"""
    (?P<comment> --\[(?P<level>=*)\[ (?s:.*?) (?:\](?P=level)\]|\Z) | (?:--|//).* )
  | (?P<long> \[(?P<depth>=*)\[ (?s:.*?) (?:\](?P=depth)\]|\Z) )
  | (?P<quoted> "(?:[^"\\\n]|\\z\s*|\\(?s:.))*+"? | '(?:[^'\\\n]|\\z\s*|\\(?s:.))*+'? )
"""
_SOURCE_PIECE = re.compile(COMMENT_OR_STRING + r"| [^\0-\x7f]", re.VERBOSE)

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_NEEDS_ESCAPE = re.compile(r'[\0-\x0f"\\](?=(\d)?)', re.ASCII)


class UnknownCharacter(ValueError):
    """PICO-8 has no such character. `line` counts from 1, and is set for Lua source."""

    def __init__(self, character: str, line: int = 1) -> None:
        shown = f"'{character}' " if character.isprintable() else ""
        super().__init__(f"PICO-8 has no character {shown}(U+{ord(character):04X})")
        self.character = character
        self.line = line


def _plain(character: str) -> str:
    """A character without its accent or curl, in P8SCII."""
    parts = (_PLAIN.get(part, part) for part in unicodedata.normalize("NFD", character))
    try:
        return "".join(_PRINTABLE[part] for part in "".join(parts) if not "\u0300" <= part <= "\u036f")
    except KeyError:
        raise UnknownCharacter(character) from None


def from_text(text: str) -> str:
    """Text to show on screen. It holds no control code but the line break.

    ASCII capitals would show in the small font, so they become lower case, which shows as capitals.
    """
    shown = []
    for character in unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)):
        if character.isascii() or character not in _PRINTABLE:
            shown.append(_plain(character).encode("latin-1").lower().decode("latin-1"))
        else:
            shown.append(_PRINTABLE[character])
    return "".join(shown)


def from_source(lua: str, *, lenient: bool = False) -> str:
    """Lua source, with its case kept.

    In a string, accents and curly quotes become plain without ending it. A comment may hold anything.
    With `lenient`, any other character becomes the glyphs of its UTF-8 bytes.
    """
    if not _NOT_SOURCE.search(lua):
        return lua.translate(_FROM_SOURCE)

    def convert(piece: re.Match[str]) -> str:
        converted = []
        for offset, character in enumerate(piece[0]):
            try:
                converted.append(_source_character(character, piece.lastgroup))
            except UnknownCharacter:
                if not lenient:
                    line = lua.count("\n", 0, piece.start() + offset) + 1
                    raise UnknownCharacter(character, line) from None
                converted.append(" " if character.isspace() else character.encode().decode("latin-1"))
        return "".join(converted)

    return _SOURCE_PIECE.sub(convert, lua)


def _source_character(character: str, inside: str | None) -> str:
    if character in _SOURCE:
        return _SOURCE[character]
    if inside is None:
        raise UnknownCharacter(character)
    try:
        plain = _plain(character)
    except UnknownCharacter:
        if inside == "comment":
            return "?"
        raise
    return f"\\{plain}" if inside == "quoted" and plain in ("'", '"') else plain


def to_unicode(text: str) -> str:
    """P8SCII as a .p8 file spells it."""
    return text.translate(_TO_UNICODE)


def width(text: str) -> int:
    """Pixels that the widest line takes, with the gap after its last character. For text without codes."""
    return max(
        sum(8 if character >= "\x80" else 4 for character in line if character >= "\x10")
        for line in text.split("\n")
    )


def lua_string(text: str) -> str:
    """A one-line, one-token literal for any bytes."""

    def escape(found: re.Match[str]) -> str:
        digits = 3 if found[1] else 1  # "\1" before "2" would read as "\12"
        return _ESCAPES.get(found[0]) or f"\\{ord(found[0]):0{digits}}"

    return f'"{_NEEDS_ESCAPE.sub(escape, text)}"'

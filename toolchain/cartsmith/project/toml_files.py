"""Reads a game's TOML files into one table, and remembers which file each key came from."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cartsmith.errors import BadInput, suggest

MOST_BYTES = 1_000_000
MOST_NESTING = 16
MOST_DIGITS = 30

# tomllib's time and memory grow with the square of a key's dots, and Python can't print a vast number.
_SUSPECT = re.compile(
    rf"""
      \#.* | "{{3}} (?s:[^"\\]|\\.|"(?!""))*+ "{{0,5}} | '{{3}} (?:[^']|'(?!''))*+ '{{0,5}}
    | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'?
    | (?P<deep> (?:\.[ \t]*+ (?:[\w-]++ | "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+') [ \t]*+){{{MOST_NESTING + 1}}} )
    | (?<![\w.]) (?P<vast> \d[\da-fA-Fxo_]{{{MOST_DIGITS},}}+ ) (?![\w-])
    """,
    re.VERBOSE | re.ASCII,
)


def must_exist(path: Path) -> None:
    if path.is_dir():
        raise BadInput.of("this is a folder", file=path, hint="list each of its files")
    if not path.is_file():
        suffix = path.suffix if path.suffix[1:].isalnum() else ".toml"
        nearby = [other.name for other in sorted(path.parent.glob(f"*{suffix}"))]
        raise BadInput.of("no such file", file=path, hint=suggest(path.name, nearby) if nearby else "")


def read_toml(path: Path) -> dict[str, Any]:
    must_exist(path)
    if path.stat().st_size > MOST_BYTES:
        raise BadInput.of(f"a TOML file can have at most {MOST_BYTES:,} bytes", file=path)
    try:
        return parse_toml(path.read_text(encoding="utf-8-sig"), str(path))
    except UnicodeDecodeError:
        raise BadInput.of("this is not UTF-8 text", file=path, hint="save it as UTF-8") from None


def parse_toml(text: str, file: str) -> dict[str, Any]:
    too_deep = f"tables and arrays can be nested at most {MOST_NESTING} deep"
    for found in _SUSPECT.finditer(text):
        if found.lastgroup:
            message = too_deep if found["deep"] else f"a number can have at most {MOST_DIGITS} digits"
            line = text.count("\n", 0, found.start()) + 1
            raise BadInput.of(message, file=file, key=f"line {line}")
    try:
        table = tomllib.loads(text)
    except ValueError as error:
        raise BadInput.of(f"not valid TOML: {error}", file=file, hint=_what_is_there(text, error)) from None
    except RecursionError:
        raise BadInput.of(too_deep, file=file) from None
    if _nested_deeper(table, MOST_NESTING):
        raise BadInput.of(too_deep, file=file)
    return table


def _what_is_there(text: str, error: ValueError) -> str:
    """Curly quotes and no-break spaces look right in an editor, so the one at fault is named."""
    place = re.search(r"line (\d+), column (\d+)\)$", str(error))
    if not place:
        return ""
    if "Unescaped '\\'" in str(error):
        return "double the backslash, or put the text between ' or ''' quotes"
    rest = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :]
    if rest[:1].isascii():
        return f"at {rest[:20]!r}" if rest else "at the end of the line"
    name = unicodedata.name(rest[0], "character").lower()
    return f"retype the {name} (U+{ord(rest[0]):04X}) there in its plain form"


def _nested_deeper(value: object, allowed: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return allowed == 0 or any(_nested_deeper(item, allowed - 1) for item in inner)


def overlay(defaults: Mapping[str, Any], overrides: object) -> object:
    """Overrides laid over defaults, table by table. What is no table is left for validation to report."""
    if not isinstance(overrides, dict):
        return overrides
    return dict(defaults) | {
        key: overlay(defaults[key], value) if isinstance(defaults.get(key), dict) else value
        for key, value in overrides.items()
    }

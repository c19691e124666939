"""Puts terms into the strings of templates, where they cost no more than words written there.

offer("{{ terms.keep }}")                      offer("keep")
print("\\f9{{ terms.costs('price') }}")         print("\\f9costs "..price)
"""

import re
from collections.abc import Mapping
from types import SimpleNamespace

from cartsmith.cart import p8scii
from cartsmith.engine.content import Text
from cartsmith.project.text import fit

# Marks around an expression inside a string. No text can hold them, as PICO-8 has no such characters.
OPEN, CLOSE = "\ue000", "\ue001"


class _Term:
    def __init__(self, text: Text) -> None:
        self._text = text

    def __str__(self) -> str:
        return p8scii.to_unicode(p8scii.lua_string(fit(self._text)))[1:-1]

    @property
    def width(self) -> int:
        """In pixels."""
        return p8scii.width(fit(self._text))

    def __call__(self, *expressions: object) -> str:
        """With Lua expressions in the place of {1}, {2} and so on."""
        return re.sub(r"\{(\d)\}", lambda gap: f'"{OPEN}{expressions[int(gap[1]) - 1]}{CLOSE}"', str(self))


def for_templates(terms: Mapping[str, Text]) -> SimpleNamespace:
    return SimpleNamespace(**{name: _Term(text) for name, text in terms.items()})


def join_expressions(lua: str) -> str:
    """Joins each expression to the text around it, and drops what would be empty strings."""
    lua = re.sub(rf'(?<!\\)""{OPEN}|{CLOSE}""(?!{OPEN})', "", lua.replace(f'{CLOSE}""{OPEN}', ".."))
    # After a digit, two dots would be read as part of the number.
    return re.sub(rf"(?<=\d){CLOSE}", " ..", lua).replace(OPEN, "..").replace(CLOSE, "..")

"""Finds what a command's argument names."""

from collections.abc import Mapping
from typing import TypeVar

from cartsmith.errors import BadInput, suggest

T = TypeVar("T")


def named(name: str, known: Mapping[str, T], *, what: str, key: str) -> T:
    """By its id or, failing that, in small letters. `what` is such as "enemy or party member"."""
    for spelling in name, name.lower():
        if spelling in known:
            return known[spelling]
    raise BadInput.of(f"no {what} is called '{name}'", key=key, hint=suggest(name, known))

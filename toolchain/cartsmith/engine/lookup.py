"""What the arguments of `odds` and `sheet` name, or why they cannot be used."""

from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from cartsmith.errors import BadInput, Problem, suggest

T = TypeVar("T")


def known_id(name: str, known: Collection[str], *, what: str, key: str) -> str:
    """As it is given or, failing that, in small letters. `what` is such as "enemy or party member"."""
    for spelling in name, name.lower():
        if spelling in known:
            return spelling
    raise BadInput.of(f"no {what} is called '{name}'", key=key, hint=suggest(name, known))


def named(name: str, known: Mapping[str, T], *, what: str, key: str) -> T:
    return known[known_id(name, known, what=what, key=key)]


def refuse_illegal(flaws: Iterable[str], *others: Problem) -> None:
    """Raises `BadInput` if a character has any."""
    if problems := [*(Problem(f"not a legal character: {flaw}") for flaw in flaws), *others]:
        raise BadInput(*problems)

"""The two ways in which a command ends badly. The command line prints either without a traceback."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Self

MOST_CHOICES_LISTED = 12
MOST_PROBLEMS_SHOWN = 40
MOST_COMPARISONS = 5000  # of a misspelt name with a known one, in one reading of a game
LONGEST_WORD = 200

_comparisons_left: ContextVar[int | None] = ContextVar("comparisons_left", default=None)


@dataclass(frozen=True)
class Problem:
    """One thing wrong with what the user gave us."""

    message: str
    file: str = ""
    key: str = ""
    hint: str = ""

    def __str__(self) -> str:
        words = ": ".join(filter(None, [self.key, self.message])) + (f" ({self.hint})" if self.hint else "")
        words = re.sub(rf"(\S{{{LONGEST_WORD}}})\S{{4,}}", r"\1...", words)
        return ": ".join(filter(None, [self.file, "".join(map(_visible, words))]))


def _visible(character: str) -> str:
    """Two ids that differ by a zero-width space would look the same."""
    is_unseen = unicodedata.category(character) in ("Cc", "Cf") and character not in "\n\t"
    return f"<U+{ord(character):04X}>" if is_unseen else character


class BadInput(Exception):
    """Everything wrong with the input, at once. Exit code 2."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def of(cls, message: str, *, file: object = "", key: str = "", hint: str = "") -> Self:
        return cls(Problem(message, str(file), key, hint))

    @property
    def lines(self) -> list[str]:
        """One for each problem, as far as anyone would read."""
        more = len(self.problems) - MOST_PROBLEMS_SHOWN
        return [*map(str, self.problems[:MOST_PROBLEMS_SHOWN]), *([f"and {more:,} more"] if more > 0 else [])]

    def __str__(self) -> str:
        return "\n".join(self.lines)


class Failure(Exception):
    """The input was understood, but a check or budget failed or a cart crashed. Exit code 1."""


@contextmanager
def quick_hints() -> Iterator[None]:
    """Within it, `suggest` stops searching after a while: a thousand slips among a thousand ids take long."""
    token = _comparisons_left.set(MOST_COMPARISONS)
    try:
        yield
    finally:
        _comparisons_left.reset(token)


def suggest(name: str, known: Iterable[str]) -> str:
    """A hint for a name that is not among the known ones."""
    left = _comparisons_left.get()
    choices = list(islice(known, MOST_CHOICES_LISTED + 1 if left == 0 else None))
    if left:
        _comparisons_left.set(max(left - len(choices), 0))
    if left != 0 and (close := get_close_matches(name[:100], choices, n=1)):
        return f"did you mean '{close[0]}'?"
    if not choices:
        return "there are none yet"
    more = ", ..." if len(choices) > MOST_CHOICES_LISTED else ""
    return f"choose from {', '.join(choices[:MOST_CHOICES_LISTED])}{more}"


class Findings:
    """Gathers problems, so that one does not hide the next."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    @contextmanager
    def gathered(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.problems += error.problems

    def stop_if_any(self) -> None:
        if self.problems:
            raise BadInput(*self.problems)

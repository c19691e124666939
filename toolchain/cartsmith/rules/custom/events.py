"""What happens in a battle, and the rules that can apply. Fighters are numbered from 1, the party first."""

from enum import StrEnum
from typing import NamedTuple


class Used(NamedTuple):
    who: int
    ability: str
    """Or a supply."""


class Hurt(NamedTuple):
    who: int
    amount: int


class Healed(NamedTuple):
    who: int
    amount: int


class Missed(NamedTuple):
    who: int


class Afflicted(NamedTuple):
    who: int
    status: str


class Freed(NamedTuple):
    """A status is cured, or runs out."""

    who: int
    status: str


class Suffered(NamedTuple):
    """A status is about to run its script, or to take the turn."""

    who: int
    status: str


class Changed(NamedTuple):
    """A script has set a stat, or "mp"."""

    who: int
    stat: str
    value: int


class Said(NamedTuple):
    """The cart's event has the text too."""


class Rule(StrEnum):
    """Those of every game. What else can happen is up to its scripts."""

    HARM = "someone is hurt"
    FALL = "someone falls"
    VICTORY = "a victory"
    DEFEAT = "a defeat"

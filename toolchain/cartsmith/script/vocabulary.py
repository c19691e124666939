"""What a script may name. The caller declares each name and function here once, for every pass.

`home`, `key` and what a parameter's `make` gives go into the cart as they are, so they may be anything that
content can hold.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

LARGEST = 32767
FRAME = "script_frame"
"""The home of the names that Lua hands to one run: `run_script(steps,{user=fighter})`."""


@dataclass(frozen=True, eq=False)
class Name:
    """A number or truth value outside the script: a variable, or a stat of every fighter."""

    low: int = 0
    high: int = 1
    _: KW_ONLY
    truth: bool = False
    writable: bool = False
    home: object = "variables"
    """The name of the Lua table that holds it, or steps that give the table. A stat's is its fighter."""
    key: object = None
    """Its key there, if not its name. An absent value is 0."""
    getter: str = "script_get"
    """The Lua function of (home, key) that reads it."""
    setter: str = "script_set"
    """The Lua function of (home, key, value) that writes it. The value is within its range."""


@dataclass(frozen=True, eq=False)
class Fighter:
    """A name such as `target`, which has the vocabulary's stats. Lua finds it in the frame."""


@dataclass(frozen=True, eq=False)
class Side:
    """A list of fighters for `for` and `len`. Lua finds it in the frame."""

    most: int


@dataclass(frozen=True)
class Number:
    """A parameter. A value outside its range stops at the nearer end."""

    name: str
    low: int = 0
    high: int = LARGEST
    default: int | None = None


@dataclass(frozen=True)
class Words:
    """A parameter that is text for the player."""

    name: str
    make: Callable[[str], object] = str
    """Gives the cart's text, or a list of texts to pass one by one. Raises ValueError if it does not fit."""
    numbers: bool = True
    """Whether it may be an f-string."""


@dataclass(frozen=True)
class Id:
    """A parameter that names something."""

    name: str
    known: Collection[str]
    make: Callable[[str], object] = str
    """Gives what the cart is passed, which is not a list. May raise ValueError."""


@dataclass(frozen=True)
class Who:
    """A parameter that is a fighter."""

    name: str = "who"


Parameter = Number | Words | Id | Who


@dataclass(frozen=True, eq=False)
class Function:
    """Something that a script may call. The reference asks its host, by the name in the vocabulary."""

    parameters: tuple[Parameter, ...] = ()
    _: KW_ONLY
    rest: Parameter | None = None
    """Any number of these may follow."""
    most: int = 100
    """How many arguments in all."""
    lua: str | Callable[..., object] | None = None
    """A global function of the cart, by default of the same name; or makes steps of the arguments' steps."""
    result: tuple[int, int] | Callable[..., tuple[int, int]] | None = None
    """The range of its value, or a function of the (low, high) of each number that it is passed."""
    truth: bool = False
    """Its value is true or false, which Lua gives as 1 or 0."""
    answers: bool = False
    """Its value is the place, from 1, of one of the texts after the first."""
    pure: bool = False
    """It changes nothing and uses no dice, so a condition may use it."""
    ends: bool = False
    """Nothing after it is run."""
    python: Callable[..., Any] | None = None
    """Its meaning, if that needs no host."""

    @property
    def has_value(self) -> bool:
        return self.result is not None or self.truth or self.answers


def roll(most_sides: int = LARGEST) -> Function:
    return Function((Number("sides", 1, most_sides),), result=lambda sides: (1, sides[1]))


@dataclass(frozen=True)
class Vocabulary:
    names: Mapping[str, Name | Fighter | Side] = field(default_factory=dict)
    functions: Mapping[str, Function] = field(default_factory=dict)
    stats: Mapping[str, Name] = field(default_factory=dict)
    library: Mapping[str, Any] | None = None
    """The scripts that `run` can name. With None there is no `run`."""

"""A seeded battle as the reference plays it, in the flat form in which core/check.lua.j2 reports."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, NamedTuple

from cartsmith.compiler.values import ascii_id, dice_in_cart
from cartsmith.engine.dice import SeededDice
from cartsmith.engine.protocol import Battle, Choice, Event
from cartsmith.errors import BadInput

SECTION, END = "|", ";"
MOST_ACTIONS = 20_000


class Step(NamedTuple):
    choice: Choice
    """Empty for the start of the battle."""
    suggest: bool
    """Whether the tactics are asked for the next move."""
    report: tuple[Any, ...]


@dataclass(frozen=True)
class Transcript:
    case: str
    setup: str
    """As Lua."""
    seed: float
    """As the cart holds it."""
    steps: Sequence[Step]


@cache
def event_name(kind: type) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()


def flatten(values: Iterable[Any], into: list[Any]) -> None:
    for value in values:
        if type(value) is int:
            into.append(value)
        elif value is None:
            into.append(False)
        elif isinstance(value, str):
            into.append(value if value.isascii() else ascii_id(value))
        elif isinstance(value, (tuple, list)):
            into.append("(")
            flatten(value, into)
            into.append(")")
        else:
            into.append(value)


def play(battle: Battle, seed: int, random: Random) -> list[Step]:
    """Some battles follow the tactics, some choose at random, and the rest mix the two."""
    dice = SeededDice(seed)
    by_tactics = random.choice([0, 0.5, 0.5, 1])
    choice: Choice = ()
    events: Sequence[Event] = battle.begin(dice)
    steps: list[Step] = []
    while True:
        outcome = battle.outcome
        choices = [] if outcome else battle.choices()
        suggested = battle.suggest() if choices and random.random() < by_tactics else ()
        report: list[Any] = []
        for event in events:
            flatten((event_name(type(event)), *event, END), report)
        flatten((SECTION, *battle.state(), outcome), report)
        report += dice_in_cart(dice.state), SECTION
        for legal in choices:
            report += *legal, END
        steps.append(Step(choice, bool(suggested), (*report, SECTION, *suggested)))
        if outcome:
            return steps
        if len(steps) == MOST_ACTIONS:
            name = type(battle).__name__
            raise BadInput.of(f"{name} has no outcome after {MOST_ACTIONS:,} actions", hint="call it a draw")
        choice = suggested or random.choice(choices)
        events = battle.act(choice, dice)

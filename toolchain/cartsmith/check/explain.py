"""Cuts a battle that went differently down to the one action that did."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from cartsmith.check.findings import Difference, Mismatch
from cartsmith.check.transcript import END, SECTION, Transcript
from cartsmith.engine.dice import SeededDice
from cartsmith.engine.protocol import Battle


def explain(
    cart: str, transcript: Transcript, at: int, found: Sequence[Any] | str, battle: Battle
) -> Mismatch:
    """`found` is the cart's report of step `at`, or its Lua error. `battle` is the same one, unplayed."""
    dice = SeededDice(int(transcript.seed * 65536))
    action, before = "the start of the battle", {}
    for number, step in enumerate(transcript.steps[: at + 1]):
        if number == at and step.choice:
            action = f"action {at}: {battle.describe(step.choice)}"
            before = dict(zip(battle.state_names(), map(_word, battle.state()), strict=True))
        if step.choice:
            battle.act(step.choice, dice)
        else:
            battle.begin(dice)
    if isinstance(found, str):
        differences = [Difference.crash(found)]
    else:
        differences = list(_differences(transcript.steps[at].report, found, battle.state_names()))
    return Mismatch(cart, transcript.case, action, differences, before)


def _differences(expected: Sequence[Any], found: Sequence[Any], names: Sequence[str]) -> Iterator[Difference]:
    events, state, choices, suggested = zip(_split(expected, SECTION), _split(found, SECTION), strict=False)
    for number, (ours, theirs) in enumerate(
        zip_longest(*(_split(side, END) for side in events), fillvalue=[]), 1
    ):
        if ours != theirs:
            yield Difference(f"event {number}", _words(ours), _words(theirs))
    for name, ours, theirs in zip_longest([*names, "outcome", "dice"], *state):
        if ours != theirs:
            yield Difference(name or "extra state", _word(ours), _word(theirs))
    for name, (ours, theirs) in ("legal moves next", choices), ("tactics next", suggested):
        if ours != theirs:
            yield Difference(name, _words(ours), _words(theirs))


def _split(values: Sequence[Any], mark: str) -> list[list[Any]]:
    parts: list[list[Any]] = [[]]
    for value in values:
        if value == mark:
            parts.append([])
        else:
            parts[-1].append(value)
    return parts


def _word(value: object) -> str:
    return "none" if value is None or value is False else str(value)


def _words(values: Sequence[Any]) -> str:
    return " ".join(map(_word, values)).replace("( ", "(").replace(" )", ")").replace(" ;", ";") or "nothing"

"""The cases of a check. Each is worked out by the reference once, and can then be put to any cart."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from cartsmith.check.explain import explain
from cartsmith.check.findings import Difference, Mismatch, Report
from cartsmith.check.subject import Subject
from cartsmith.check.transcript import Transcript
from cartsmith.check.words import givens, in_words, leaves, with_names
from cartsmith.compiler.values import lua_value
from cartsmith.engine.content import Wide
from cartsmith.engine.protocol import AnyRuleSet, Battle, Trial
from cartsmith.formula import Formula
from cartsmith.harness import CartError


class Case(Protocol):
    def tally(self, report: Report) -> None:
        """Counts itself."""

    def run_on(self, subject: Subject) -> Mismatch | None: ...


class FormulaCase:
    """Some of a formula's values."""

    def __init__(self, formula: Formula, inputs: Sequence[tuple[Any, ...]], *, whole_domain: bool) -> None:
        self.name, self._formula, self._whole_domain = formula.name, formula, whole_domain
        self._calls = [
            (given, formula.to_cart(*given), formula.result.to_cart(formula(*given))) for given in inputs
        ]

    def tally(self, report: Report) -> None:
        report.formula_values += len(self._calls)
        names = report.whole_domains if self._whole_domain else report.sampled_domains
        if self._formula.name not in names:
            names.append(self._formula.name)

    def run_on(self, subject: Subject) -> Mismatch | None:
        formula, given = self._formula, self._calls[0][0]
        try:
            with subject.formula(formula.name) as call:
                for given, in_cart, expected in self._calls:
                    if (value := call(*in_cart)) != expected:
                        found = formula.from_cart(value) if isinstance(value, int | float) else value
                        return self._mismatch(subject, given, found)
        except CartError as error:
            return self._mismatch(subject, given, error)
        return None

    def _mismatch(self, subject: Subject, given: Sequence[Any], found: object) -> Mismatch:
        formula = self._formula
        named = ", ".join(f"{name}={value}" for name, value in zip(formula.inputs, given, strict=True))
        difference = Difference("value", str(formula(*given)), str(found))
        return Mismatch(subject.name, f"formula:{formula.name}", f"{formula.name}({named})", [difference])


class CharacterCase:
    """The procedures outside battle, on one generated character."""

    def __init__(self, name: str, trials: Iterator[Trial], to_lua: Callable[[object], str]) -> None:
        self._name = name
        self._trials: list[tuple[Trial, str]] = []
        for trial in trials:
            arguments = trial.procedure, trial.arguments, list(trial.expected), trial.expected
            self._trials.append((trial, ",".join(map(to_lua, arguments))))

    def tally(self, report: Report) -> None:
        report.characters += 1

    def run_on(self, subject: Subject) -> Mismatch | None:
        rules = subject.draft.game.rules
        for trial, arguments in self._trials:
            try:
                words = iter(subject.trial(arguments))
                differences = [
                    _difference(trial, rules, str(name), *values)
                    for name, *values in zip(words, words, words, strict=True)
                ]
            except CartError as error:
                differences = [Difference.crash(error)]
            if differences:
                action = f"the trial of {trial.procedure.replace('_', ' ')}"
                return Mismatch(subject.name, self._name, action, differences, givens(trial.arguments, rules))
        return None


def _difference(trial: Trial, rules: AnyRuleSet, name: str, reference: object, cart: object) -> Difference:
    """`name` is the keys that lead to the value in the cart."""
    expected, wide = lua_value(trial.expected), False
    for (path, value), (named, _) in zip(leaves(expected), leaves(with_names(expected, rules)), strict=True):
        if name == " ".join(map(str, path)):
            name, wide = " ".join(map(str, named)), isinstance(value, Wide)
            break
    return Difference(name, in_words(reference, wide=wide), in_words(cart, wide=wide))


@dataclass(frozen=True)
class BattleCase:
    transcript: Transcript
    reached: Collection[str]
    unplayed: Callable[[], Battle]

    def tally(self, report: Report) -> None:
        report.battles += 1
        report.actions += len(self.transcript.steps) - 1
        report.unreached = [rule for rule in report.unreached if rule not in self.reached]

    def run_on(self, subject: Subject) -> Mismatch | None:
        at = 0
        try:
            for report in subject.replay(self.transcript):
                if report != self.transcript.steps[at].report:
                    return explain(subject.name, self.transcript, at, report, self.unplayed())
                at += 1
        except CartError as error:
            return explain(subject.name, self.transcript, at, str(error), self.unplayed())
        return None

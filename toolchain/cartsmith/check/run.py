"""Runs a check. Every case has its own seed, so that any one can be repeated alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from cartsmith.cart import Cart
from cartsmith.cart.source import MINIFIED, READABLE
from cartsmith.check.cases import BattleCase, Case, CharacterCase, FormulaCase
from cartsmith.check.domains import covers_whole_domain, inputs_for
from cartsmith.check.findings import Report
from cartsmith.check.on_core import CoreSubject
from cartsmith.check.playthrough import PlayCase
from cartsmith.check.round_trip import SaveCase
from cartsmith.check.several import subjects_of
from cartsmith.check.subject import Subject
from cartsmith.check.transcript import Transcript, play
from cartsmith.compiler import Draft, Shipment
from cartsmith.compiler.values import dice_in_cart
from cartsmith.engine.dice import SeededDice
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.errors import BadInput
from cartsmith.proof import Verdict, prove

QUICK_DOMAIN = 5_000
EXHAUSTIVE_DOMAIN = 2_000_000
VALUES_AT_ONCE = 2000  # keeps memory flat over a large domain
EDGES_PER_ENCOUNTER = 3
SAVES = 3


@dataclass(frozen=True, kw_only=True)
class Plan:
    battles: int = 100
    """Also the number of generated characters."""
    seed: int = 0
    exhaustive: bool = False
    only: str | None = None
    core: Path | None = None
    """Plays the battles on this libretro core, and not in the harness."""


def check(draft: Draft, carts: Mapping[str, Cart], plan: Plan) -> Report:
    """Stops at the first mismatch."""
    subjects = [
        CoreSubject(name, cart, draft, plan.core) if plan.core else Subject(name, cart, draft)
        for name, cart in carts.items()
    ]
    return _run(draft, subjects, plan)


def check_shipment(shipment: Shipment, plan: Plan, files: Mapping[str, Cart] | None = None) -> Report:
    """Every cart of a build, readable and minified, or else the `files` that such a build once wrote."""
    sets = [files] if files else [shipment.files(READABLE), shipment.files(MINIFIED)]
    if len(shipment.volumes) > 1:
        return _run(shipment.draft, list(subjects_of(shipment, sets, plan.core)), plan)
    return check(shipment.draft, {name: cart for carts in sets for name, cart in carts.items()}, plan)


def _run(draft: Draft, subjects: Sequence[Subject], plan: Plan) -> Report:
    report = Report(
        [subject.name for subject in subjects], unreached=list(map(str, draft.game.rules.checklist))
    )
    cases = Cases(draft, plan)
    if plan.only in (None, "world"):
        report.world = cases.verdict
        if report.is_stuck or (plan.only and report.world):
            return report
    for case in cases:
        case.tally(report)
        takers = (subject for subject in subjects if subject.takes(case))
        report.mismatch = next(filter(None, map(case.run_on, takers)), None)
        if report.mismatch:
            break
    return report


class Cases:
    """Made one at a time, so that memory stays flat."""

    def __init__(self, draft: Draft, plan: Plan) -> None:
        self._draft, self._plan, self._rules = draft, plan, draft.game.rules
        self._setups: dict[tuple[str, str], Any] = {}

    def __iter__(self) -> Iterator[Case]:
        if self._plan.only:
            yield from self.named(self._plan.only)
            return
        for name in self._rules.formulas:
            yield from self._formula(name)
        yield from map(self.character, range(self._plan.battles))
        yield from map(self.battle, range(self._plan.battles))
        if self._draft.save or not self._draft.game.world:  # a library has no map to be saved on
            yield from map(self.save, range(SAVES))
        yield self._play()

    @cached_property
    def verdict(self) -> Verdict | None:
        """For a world."""
        game, rules = self._draft.game, self._rules
        if not (game.scripts and game.world and isinstance(rules, AdventureRules)):
            return None
        return prove(game.scripts, game.own_lua.values(), unseen=rules.unseen_changes())

    def _play(self) -> PlayCase:
        return PlayCase(self._plan.seed, self.verdict.way if self.verdict else ())

    def save(self, number: int) -> SaveCase:
        return SaveCase(f"save:{number}", self._draft, self._random(f"save:{number}"))

    def character(self, number: int) -> CharacterCase:
        name = f"character:{number}"
        return CharacterCase(name, self._rules.trials(self._random(name)), self._draft.expression)

    def battle(self, number: int) -> BattleCase:
        name = f"battle:{number}"
        random = self._random(name)
        setup = self._setup(number, random)
        seed = SeededDice(random.getrandbits(32)).state
        battle = self._rules.battle(setup)
        transcript = Transcript(
            name, self._draft.expression(setup), dice_in_cart(seed), play(battle, seed, random)
        )
        return BattleCase(transcript, battle.reached, partial(self._rules.battle, setup))

    def _formula(self, name: str) -> Iterator[FormulaCase]:
        formula = self._rules.formulas[name]
        most = EXHAUSTIVE_DOMAIN if self._plan.exhaustive else QUICK_DOMAIN
        inputs = inputs_for(formula, most, self._random(name))
        while batch := list(islice(inputs, VALUES_AT_ONCE)):
            yield FormulaCase(formula, batch, whole_domain=covers_whole_domain(formula, most))

    def named(self, case: str) -> Iterator[Case]:
        """As `--only` names it."""
        kind, _, which = case.partition(":")
        numbered: dict[str, Callable[[int], Case]] = {
            "character": self.character,
            "battle": self.battle,
            "save": self.save,
        }
        if kind == "formula" and which in self._rules.formulas:
            yield from self._formula(which)
        elif case == "play":
            yield self._play()
        elif kind in numbered and which.isascii() and which.isdigit() and len(which) < 10:
            yield numbered[kind](int(which))
        else:
            raise BadInput.of(
                f"there is no case '{case}'",
                key="--only",
                hint="formula:NAME, character:N, battle:N, save:N, play, or world if the game has one",
            )

    def _random(self, case: str) -> Random:
        return Random(f"{self._plan.seed}:{case}")

    def _setup(self, number: int, random: Random) -> Any:
        """The game's own encounters in turn, with generated battles between them."""
        rules = self._rules
        # The more encounters, the fewer between them, so that a default run meets every one.
        lap, place = divmod(
            number, min(EDGES_PER_ENCOUNTER + 1, max(Plan.battles // len(rules.content.encounters), 2))
        )
        if place:
            return rules.edge_setup(random)
        encounters, parties = list(rules.content.encounters), rules.parties()
        lap, place = divmod(lap, len(encounters))
        party, encounter = key = list(parties)[lap % len(parties)], encounters[place]
        if key not in self._setups:
            self._setups[key] = rules.setup(parties[party], encounter)
        return self._setups[key] or rules.edge_setup(random)

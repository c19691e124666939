"""All that the toolchain knows about a rule set. docs/rule-sets.md shows how to write one."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from cartsmith.engine.campaign import Campaign
from cartsmith.engine.content import Model
from cartsmith.engine.dice import Dice
from cartsmith.engine.save import Saved
from cartsmith.errors import Problem
from cartsmith.formula import Formula

Choice = tuple[int, ...]
"""A move, in numbers that mean the same to the reference and to the probe."""

Event = tuple[Any, ...]
"""A NamedTuple. Lua emits `HpChanged(3, -40)` as `emit("hp_changed", fighter, -40)`."""

Formulas = Mapping[str, Formula]

Outcome = Literal["won", "lost", "fled", "draw"]

Sheet = Mapping[str, Mapping[str, object]]
"""Sections by heading, each with values by name."""

ContentT = TypeVar("ContentT", bound=Campaign)
SetupT = TypeVar("SetupT")
PartyT = TypeVar("PartyT")


class Battle(Protocol):
    """A battle in the reference. Only `begin` and `act` change it or use dice."""

    @property
    def outcome(self) -> Outcome | None: ...

    @property
    def reached(self) -> Collection[StrEnum]:
        """The rules that have applied so far."""

    def begin(self, dice: Dice) -> Sequence[Event]:
        """Everything up to the first decision."""

    def choices(self) -> Sequence[Choice]:
        """The legal moves of whoever decides next, in the probe's order. Never empty before the outcome."""

    def suggest(self) -> Choice:
        """The move that enemy tactics pick."""

    def act(self, choice: Choice, dice: Dice) -> Sequence[Event]:
        """Everything up to the next decision."""

    def describe(self, choice: Choice) -> str:
        """A legal move in words."""

    def state(self) -> Sequence[object]:
        """Every value that an action can change: numbers, booleans, row ids and None."""

    def state_names(self) -> Sequence[str]:
        """A name for each value of `state`."""


@dataclass(frozen=True)
class Trial:
    """A call of `probe[procedure]`, outside battle, and the table that it must return."""

    procedure: str
    arguments: tuple[object, ...]
    expected: Mapping[str, object]


@dataclass(frozen=True)
class Build(Generic[PartyT]):
    """A party in the sweep of legal builds, with the traits of the character under test."""

    traits: Mapping[str, str]
    party: PartyT


class Question(Model):
    """Something that `cartsmith odds` can be asked. The fields are its `name=value` arguments."""

    @abstractmethod
    def play(self, rules: Any, dice: Dice) -> Mapping[str, Hashable]:
        """Plays it out once. A boolean result is reported as a chance, any other as a distribution."""


@dataclass(frozen=True)
class HitCurve:
    """A line on the balance report's chart of hit chance against lead."""

    name: str
    questions: Mapping[int, Question]
    """For each lead, a question with a boolean result called "hit"."""


class SheetRequest(Model):
    """The `name=value` arguments of `cartsmith sheet`."""

    @abstractmethod
    def sheet(self, rules: Any) -> Sheet:
        """Raises `BadInput` for an illegal character."""


@dataclass(frozen=True)
class Folders:
    """Where a rule set's files are."""

    defaults: Path
    """TOML with the formulas and rulings that a game starts from."""
    templates: Path
    sample: Path
    """A complete game."""
    starter: Path
    """What `cartsmith new` copies."""

    @classmethod
    def shipped(cls, rule_set: str) -> "Folders":
        sample = shipped("carts") / rule_set
        defaults = Path(__file__).parents[1] / "rules" / rule_set / "rules.toml"
        return cls(defaults, shipped("lua_templates") / rule_set, sample, sample / "starter")


def out_of_range(formulas: Formulas, allowed: Mapping[str, tuple[int, int]]) -> Iterator[Problem]:
    """For `problems`: each formula that can give less or more than the rules can use."""
    for name, (lowest, highest) in allowed.items():
        low, high = formulas[name].bounds
        if low < lowest or high > highest:
            yield Problem(
                f"gives {low} to {high}", key=f"formulas.{name}", hint=f"keep it within {lowest} to {highest}"
            )


def shipped(folder: str) -> Path:
    """`lua_templates` or `carts`: inside the package in a wheel, and at the top of a checkout."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parents[1] / folder


class RuleSet(ABC, Generic[ContentT, SetupT, PartyT]):
    """A rule set. An instance is those rules with one game's content and formulas.

    A setup is whatever starts a battle. It goes to the probe as data, in the same way as content.
    """

    folders: ClassVar[Folders]
    content_model: ClassVar[type[Campaign]]
    sheet_request: ClassVar[type[SheetRequest]]
    questions: ClassVar[Mapping[str, type[Question]]]
    checklist: ClassVar[type[StrEnum]]
    """The rules that a battle can reach, in words."""

    def __init__(self, content: ContentT, formulas: Formulas) -> None:
        self.content = content
        self.formulas = formulas

    @abstractmethod
    def problems(self) -> Iterator[Problem]:
        """What is wrong with content whose fields are each valid. Asked first; give each a dotted `key`."""

    def warnings(self) -> Iterable[Problem]:
        """What `build` points out, though the game works."""
        return ()

    # For the build.

    @abstractmethod
    def mechanics(self) -> Collection[str]:
        """The optional mechanics that the content uses. Templates ask `uses("troops")`."""

    @abstractmethod
    def tables(self) -> Mapping[str, object]:
        """The content as the cart holds it, each under the name of a Lua global."""

    def screen_tables(self) -> Mapping[str, object]:
        """More content, which only the screens read. `lib` leaves it out."""
        return {}

    @abstractmethod
    def saved(self) -> Sequence[Saved]:
        """What a save holds, besides the place on the road."""

    @abstractmethod
    def head_start(self, encounter: str) -> Mapping[str, object]:
        """The saved globals as a sensible player with the ready-made party would have them there."""

    # For the check.

    @abstractmethod
    def battle(self, setup: SetupT) -> Battle: ...

    @abstractmethod
    def edge_setup(self, random: Random) -> SetupT:
        """A battle between combatants who sit on the rules' thresholds."""

    @abstractmethod
    def trials(self, random: Random) -> Iterator[Trial]:
        """A few trials of each procedure outside battle, on a generated character who may be illegal."""

    # For the check and for balance.

    @abstractmethod
    def parties(self) -> Mapping[str, PartyT]:
        """Parties as they start the game, the ready-made one first."""

    def ready_made(self) -> PartyT:
        return next(iter(self.parties().values()))

    @abstractmethod
    def setup(self, party: PartyT, encounter: str, strength: int | None = None) -> SetupT | None:
        """That party, with the level and gear that it would have there. None if the encounter is no fight."""

    @abstractmethod
    def random_build(self, random: Random) -> Build[PartyT]:
        """A legal character, in a party."""

    has_builds: ClassVar[bool] = True
    """Whether players make or grow characters in different ways, for `balance` to compare."""

    lead: ClassVar[str] = "lead"
    """What `hit_curves` count along, such as "accuracy minus defence"."""

    def hit_curves(self) -> Sequence[HitCurve]:
        """With none, the balance report has no chart of hit chances."""
        return ()


AnyRuleSet = RuleSet[Any, Any, Any]

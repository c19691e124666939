"""What a check finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from cartsmith.proof import Verdict

_ERROR = "error", "none"


class Difference(NamedTuple):
    name: str
    reference: str
    cart: str

    @classmethod
    def crash(cls, error: object) -> Self:
        """The cart stopped with an error, and the reference did not."""
        return cls(*_ERROR, str(error))


@dataclass(frozen=True)
class Mismatch:
    """The first place where a cart and the reference part ways."""

    cart: str
    case: str
    """What `--only` takes to repeat it, such as "battle:17"."""
    action: str
    differences: Sequence[Difference]
    before: Mapping[str, str] = field(default_factory=dict)
    """The state that the action started from, on which both sides agreed."""

    @property
    def crash(self) -> str | None:
        return next((cart for name, reference, cart in self.differences if (name, reference) == _ERROR), None)


@dataclass
class Playthrough:
    """How far a cart was played with buttons."""

    cart: str
    ended: bool = False
    frames: int = 0
    won: int = 0
    lost: int = 0
    skipped: list[str] = field(default_factory=list)
    """Encounters that the player could not win, and was let through."""
    gave_up: list[str] = field(default_factory=list)


@dataclass
class Report:
    carts: list[str]
    formula_values: int = 0
    whole_domains: list[str] = field(default_factory=list)
    sampled_domains: list[str] = field(default_factory=list)
    characters: int = 0
    battles: int = 0
    actions: int = 0
    saves: int = 0
    playthroughs: list[Playthrough] = field(default_factory=list)
    unreached: list[str] = field(default_factory=list)
    mismatch: Mismatch | None = None
    world: Verdict | None = None

    @property
    def is_stuck(self) -> bool:
        """Whether a player could be left unable to finish."""
        return self.world is not None and self.world.trap_free is False

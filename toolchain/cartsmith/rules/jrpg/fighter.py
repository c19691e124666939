"""A combatant in a battle, with the statuses that it bears."""

from dataclasses import dataclass, field

from cartsmith.rules.jrpg.content_skills import Status
from cartsmith.rules.jrpg.rolls import Forecast, skill_forecast, weapon_forecast
from cartsmith.rules.jrpg.rulebook import Move, Rulebook
from cartsmith.rules.jrpg.sheet import Sheet, capped
from cartsmith.rules.jrpg.stats import Stat

PARTY, ENEMY = 1, 2
AILMENT, BOON = 1, 2


def slot_of(status: Status) -> int:
    return AILMENT if status.kind == "ailment" else BOON


@dataclass
class Held:
    """A status on its bearer."""

    id: str
    status: Status
    amount: int
    turns: int

    @property
    def change(self) -> int:
        return -self.amount if self.status.kind == "ailment" else self.amount


@dataclass(eq=False)
class Fighter:
    id: int
    side: int
    sheet: Sheet
    hp: int
    tp: int
    slots: dict[int, Held] = field(default_factory=dict)
    rounds_active: int = 0
    """The rounds that it has begun on its feet."""
    phase: int = 0

    def current(self, stat: Stat) -> int:
        """With statuses, and within its cap."""
        change = sum(held.change for held in self.slots.values() if held.status.affects == stat)
        return capped(stat, self.sheet.stats[stat] + change)


def forecast(move: Move, actor: Fighter, target: Fighter, book: Rulebook) -> Forecast:
    special = move.special or actor.current("special")
    if move.skill.weapon:
        blow = weapon_forecast(
            attack=actor.current("attack"),
            level=actor.sheet.level,
            dex=actor.current("dex"),
            pow=actor.sheet.pow,
            defence=target.current("defence"),
            agi=target.current("agi"),
            book=book,
        )
        if move.skill is book.content.skills[book.content.attack]:
            return blow
        evasion = target.current("evasion")
        return blow._replace(hit_percent=book.formulas["skill_hit_percent"](special, evasion))
    hostile = move.skill.aim == "foe"
    return skill_forecast(
        special=special,
        power=move.rank.power,
        level=actor.sheet.level,
        resistance=target.current("resistance") if hostile else 0,
        evasion=target.current("evasion") if hostile else None,
        book=book,
    )

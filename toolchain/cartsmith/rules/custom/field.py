"""The fighters, and what a script can do to them."""

from dataclasses import dataclass, field
from typing import Any

from cartsmith.engine.protocol import Event
from cartsmith.rules.custom import events
from cartsmith.rules.custom.events import Rule
from cartsmith.rules.custom.rulebook import Rulebook
from cartsmith.rules.custom.sheet import Sheet

PARTY, FOES = 1, 2


@dataclass(eq=False)
class Fighter:
    id: int
    side: int
    sheet: Sheet
    hp: int
    mp: int
    statuses: dict[str, int] = field(default_factory=dict)
    """The turns that each has left."""
    changes: dict[str, int] = field(default_factory=dict)
    """The stats that scripts have set, without statuses."""
    phase: int = 0
    intent: str | None = None
    """An enemy's next ability."""

    def own(self, stat: str) -> int:
        return self.changes.get(stat, self.sheet.stats[stat])

    @property
    def max_hp(self) -> int:
        return self.sheet.stats["max_hp"]


class Field:
    def __init__(self, party: list[Sheet], enemies: list[Sheet], book: Rulebook) -> None:
        self.book, self.content = book, book.content
        sheets = [(PARTY, sheet) for sheet in party] + [(FOES, sheet) for sheet in enemies]
        self.fighters = [
            Fighter(number, side, sheet, max(sheet.stats["max_hp"] - sheet.hp_lost, 1), sheet.stats["max_mp"])
            for number, (side, sheet) in enumerate(sheets, 1)
        ]
        self.actor = self.fighters[0]
        self.round = 0
        self.events: list[Event] = []
        self.reached: set[Rule] = set()

    def standing(self, side: int) -> list[Fighter]:
        return [who for who in self.fighters if who.side == side and who.hp]

    def targets(self, user: Fighter, ability: str) -> list[Fighter]:
        match self.content.abilities[ability].aim:
            case "self":
                return [user]
            case "fallen":
                return [who for who in self.fighters if who.side == user.side and not who.hp]
            case "ally":
                return self.standing(user.side)
        return self.standing(PARTY + FOES - user.side)

    def reached_by(self, user: Fighter, ability: str, target: Fighter) -> list[Fighter]:
        return self.targets(user, ability) if self.content.abilities[ability].everyone else [target]

    def frame(self, user: Fighter, target: Fighter | None) -> dict[str, Any]:
        sides = {"allies": self.standing(user.side), "foes": self.standing(PARTY + FOES - user.side)}
        return {"user": user, "bearer": user, "target": target, "round": self.round, **sides}

    def stat(self, who: Fighter, name: str) -> int:
        if name in ("hp", "mp"):
            return who.hp if name == "hp" else who.mp
        if name == "level":
            return who.sheet.level
        value = who.own(name)
        for status in who.statuses:
            value += self.content.statuses[status].adds.get(name, 0)
        return max(0, min(value, self.content.mosts[name]))

    def afflicted(self, who: Fighter, status: str) -> bool:
        return status in who.statuses

    def hurt(self, who: Fighter, amount: int) -> None:
        if who.hp:
            who.hp = max(who.hp - amount, 0)
            self.events.append(events.Hurt(who.id, amount))
            self.reached.add(Rule.HARM)
            if not who.hp:
                who.statuses.clear()
                self.reached.add(Rule.FALL)

    def heal(self, who: Fighter, amount: int) -> None:
        """It gets the fallen up."""
        amount = min(amount, who.max_hp - who.hp)
        who.hp += amount
        self.events.append(events.Healed(who.id, amount))

    def miss(self, who: Fighter) -> None:
        self.events.append(events.Missed(who.id))

    def afflict(self, who: Fighter, status: str) -> None:
        if who.hp:
            # The turn in which it is gained does not count.
            who.statuses[status] = self.content.statuses[status].turns + (who is self.actor)
            self.events.append(events.Afflicted(who.id, status))

    def cure(self, who: Fighter) -> None:
        for status in self.content.statuses:
            if status in who.statuses and not self.book.is_helpful(status):
                self.free(who, status)

    def free(self, who: Fighter, status: str) -> None:
        del who.statuses[status]
        self.events.append(events.Freed(who.id, status))

    def change(self, who: Fighter, stat: str, value: int) -> None:
        """What a status adds stays apart, so that it still ends with the status."""
        if stat == "mp":
            who.mp = min(value, who.sheet.stats["max_mp"])
        else:
            changed = who.own(stat) + value - self.stat(who, stat)
            who.changes[stat] = max(0, min(changed, self.content.mosts[stat]))
        self.events.append(events.Changed(who.id, stat, self.stat(who, stat)))

    def say(self, text: str) -> None:
        self.events.append(events.Said())

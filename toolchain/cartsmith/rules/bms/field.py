"""The fighters of a battle, and what a blow or a script can do to them."""

from collections.abc import Sequence
from typing import Any, Literal, cast

from cartsmith.engine.battle_scripts import MOST_ROUND
from cartsmith.engine.protocol import Event, Outcome
from cartsmith.rules.bms import events
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.events import Rule
from cartsmith.rules.bms.fighter import Fighter
from cartsmith.rules.bms.scripts import BattleScripts
from cartsmith.rules.bms.sheet import Sheet
from cartsmith.rules.bms.stats import BATTLE_STATS

Slot = Literal["aura", "ailment"]


class Field:
    def __init__(
        self, sheets: Sequence[Sheet], heroes: int, content: Content, scripts: BattleScripts
    ) -> None:
        self.content, self.scripts = content, scripts
        self.fighters = [
            Fighter(number, number <= heroes, sheet, max(sheet.max_hp - sheet.hp_lost, 1), sheet.max_stamina)
            for number, sheet in enumerate(sheets, 1)
        ]
        self.order = sorted(self.fighters, key=lambda fighter: -fighter.sheet.tactics)
        self.actor = self.order[0]
        self.round = 1
        self.reached: set[Rule] = set()
        self._outcome: Outcome | None = None
        self._events: list[Event] = []
        self._just_gained: set[Slot] = set()

    def _hurt(self, who: Fighter, damage: int) -> None:
        lost = min(damage, who.hp)
        who.hp -= lost
        self._events.append(events.Hurt(who.id, -lost))
        if who.hp:
            return
        who.aura = who.ailment = None
        if not any(other.hp for other in self.fighters if other.in_party == who.in_party):
            self._outcome = "lost" if who.in_party else "won"
            self.reached.add(Rule.DEFEAT if who.in_party else Rule.VICTORY)

    def _give(self, who: Fighter, slot: Slot, status: str) -> None:
        setattr(who, slot, status)
        if who is self.actor and self.content.rulings.grace_turn:
            self._just_gained.add(slot)
        self._events.append(events.Given(who.id, status))

    def _end(self, who: Fighter, slot: Slot) -> None:
        self._events.append(events.Given(who.id, events.NO_STATUS[slot]))
        setattr(who, slot, None)

    # What scripts see and do. They do nothing to the fallen.

    def frame(self, user: Fighter, target: Fighter | None) -> dict[str, Any]:
        allies = [who for who in self.order if who.hp and who.in_party == user.in_party]
        foes = [who for who in self.order if who.hp and who.in_party != user.in_party]
        return {
            "user": user,
            "target": target,
            "allies": allies,
            "foes": foes,
            "round": min(self.round, MOST_ROUND),
        }

    def stat(self, who: Fighter, name: str) -> int:
        if name in BATTLE_STATS:
            return who.stat(name, self.content)
        return cast(int, getattr(who if name in ("hp", "stamina", "troops") else who.sheet, name))

    def afflicted(self, who: Fighter, status: str) -> bool:
        return status in (who.aura, who.ailment)

    def hurt(self, who: Fighter, amount: int) -> None:
        if who.hp:
            self._hurt(who, amount)

    def heal(self, who: Fighter, amount: int) -> None:
        if who.hp:
            self._events.append(events.Healed(who.id, restore_hp(who, amount)))

    def miss(self, who: Fighter) -> None:
        self._events.append(events.Missed(who.id))

    def afflict(self, who: Fighter, status: str) -> None:
        if who.hp:
            self._give(who, "ailment" if status in self.content.ailments else "aura", status)

    def cure(self, who: Fighter) -> None:
        self._end(who, "ailment")

    def say(self, text: str) -> None:
        self._events.append(events.Said())


def restore_hp(who: Fighter, amount: int) -> int:
    gained = min(amount, who.sheet.max_hp - who.hp)
    who.hp += gained
    return gained

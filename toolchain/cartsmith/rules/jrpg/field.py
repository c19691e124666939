"""The fighters of a battle, and what a move or a script does to them."""

from collections.abc import Sequence
from typing import Any

from cartsmith.engine.battle_scripts import MOST_ROUND, perform
from cartsmith.engine.dice import Dice
from cartsmith.engine.protocol import Event
from cartsmith.rules.jrpg import events
from cartsmith.rules.jrpg.events import Rule
from cartsmith.rules.jrpg.fighter import AILMENT, BOON, ENEMY, PARTY, Fighter, Held, forecast, slot_of
from cartsmith.rules.jrpg.rolls import roll_blow
from cartsmith.rules.jrpg.rulebook import Move, Rulebook
from cartsmith.rules.jrpg.sheet import Sheet
from cartsmith.rules.jrpg.stats import MOST_HP, STATS, Variation

MOST_AMOUNT = 9999
KEPT = {"highest": Rule.KEEP_HIGHEST, "lowest": Rule.KEEP_LOWEST, "mean": Rule.KEEP_MEAN}
LANDED = {"plain": Rule.HIT, "critical": Rule.CRITICAL, "glancing": Rule.GLANCING, "miss": Rule.MISS}


class Field:
    def __init__(self, party: Sequence[Sheet], enemies: Sequence[Sheet], book: Rulebook) -> None:
        self.book = book
        sheets = [(PARTY, sheet) for sheet in party] + [(ENEMY, sheet) for sheet in enemies]
        self.fighters = [
            Fighter(number, side, sheet, max(sheet.max_hp - sheet.hp_lost, 1), sheet.max_tp)
            for number, (side, sheet) in enumerate(sheets, 1)
        ]
        self.actor = self.fighters[0]
        self.round = 0
        self.reached: set[Rule] = set()
        self._events: list[Event] = []
        self._in_use = book.ranks[book.content.attack][0]

    def targets(self, move: Move) -> list[Fighter]:
        """None, if the actor lacks the TP."""
        if move.rank.tp > self.actor.tp:
            return []
        allied, standing = move.skill.aim != "foe", move.skill.aim != "fallen"
        return [
            who for who in self.fighters if (who.side == self.actor.side, who.hp > 0) == (allied, standing)
        ]

    def use(self, move: Move, targets: Sequence[Fighter], dice: Dice) -> Sequence[Event]:
        """The actor's move alone, without going on to the next turn."""
        self._events, self._in_use = [events.Used(self.actor.id, move.id)], move
        if len(targets) > 1:
            self.reached.add(Rule.EVERYONE)
        for target in targets:
            if target.hp or move.skill.aim == "fallen":  # a script may have felled it already
                self._affect(move, target, dice)
        self.actor.tp -= move.rank.tp
        return self._events

    def _affect(self, move: Move, target: Fighter, dice: Dice) -> None:
        book, hostile = self.book, move.skill.aim == "foe"
        own = move.rank.variation or self.actor.sheet.variation
        expected = forecast(move, self.actor, target, book)
        landing, amount = roll_blow(expected, own or book.rulings.variation, book, dice)
        if move.skill.weapon:
            self.reached.add(LANDED[landing])
        elif hostile:
            self.reached.add(Rule.SKILL_MISS if landing == "miss" else Rule.SKILL_HIT)
        if landing == "miss":
            self.miss(target)
            return
        if amount is not None:
            self._note_variation(own, Rule.OWN_VARIATION)
            if not hostile:
                self.reached.add(Rule.HEAL if target.hp else Rule.REVIVE)
            elif expected.base == 1 or amount == MOST_HP:
                self.reached.add(Rule.MOST_DAMAGE if amount == MOST_HP else Rule.LEAST_DAMAGE)
            cause = None if landing == "plain" else landing
            self._change_hp(target, events.HpChanged(target.id, -amount if hostile else amount, cause))
        if move.rank.cures:
            self.cure(target)
        if landing != "glancing":
            if script := book.scripts.get(move.id):
                perform(script, self, self.actor, target, dice)
            if move.rank.status:
                self.afflict(target, move.rank.status)

    def _change_hp(self, who: Fighter, change: events.HpChanged) -> None:
        who.hp = max(0, min(who.hp + change.amount, who.sheet.max_hp))
        self._events.append(change)
        if not who.hp:
            who.slots.clear()
            self._events.append(events.Fell(who.id))

    def _note_variation(self, own: Variation | None, rule: Rule) -> None:
        if own:
            self.reached.add(rule)
            if own.rolls > 1:
                self.reached.add(KEPT[own.keep])

    # What scripts see and call.

    def frame(self, user: Fighter, target: Fighter | None) -> dict[str, Any]:
        return {
            "user": user,
            "target": target,
            "allies": [who for who in self.fighters if who.hp and who.side == user.side],
            "foes": [who for who in self.fighters if who.hp and who.side != user.side],
            "round": max(1, min(self.round, MOST_ROUND)),
        }

    def stat(self, who: Fighter, name: str) -> int:
        if name in STATS:
            return who.current(name)
        return int(getattr(who if name in ("hp", "tp") else who.sheet, name))

    def afflicted(self, who: Fighter, status: str) -> bool:
        return any(held.id == status for held in who.slots.values())

    def hurt(self, who: Fighter, amount: int) -> None:
        if who.hp:
            self._change_hp(who, events.HpChanged(who.id, -amount, None))

    def heal(self, who: Fighter, amount: int) -> None:
        """It gets the fallen up."""
        if amount:
            self._change_hp(who, events.HpChanged(who.id, amount, None))

    def miss(self, who: Fighter) -> None:
        self._events.append(events.Missed(who.id))

    def afflict(self, who: Fighter, status: str) -> None:
        """With the amount and turns of the move in use."""
        if not who.hp:
            return
        rank = self._in_use.rank
        held = Held(status, self.book.content.statuses[status], rank.amount, rank.turns)
        if slot_of(held.status) == BOON:
            self.reached.add(Rule.BOON)
        elif not self._takes_hold(held, who):
            self.reached.add(Rule.RESISTED)
            self._events.append(events.Resisted(who.id))
            return
        who.slots[slot_of(held.status)] = held
        self._events.append(events.Gained(who.id, slot_of(held.status)))

    def _takes_hold(self, ailment: Held, who: Fighter) -> bool:
        """Gives it its strength, if it has any."""
        status, special = ailment.status, self._in_use.special or self.actor.current("special")
        lasts = status.scales == "turns" or status.affects == "turn"
        base = ailment.turns if lasts else ailment.amount
        strength = self.book.formulas["ailment_strength"](base, special, who.current("evasion"))
        if strength and lasts:
            self.reached.add(Rule.AILMENT_DURATION)
            ailment.turns = min(strength, self.book.rulings.longest_ailment)
        elif strength:
            self.reached.add(Rule.AILMENT_DAMAGE if status.affects == "hp" else Rule.AILMENT_SIZE)
            ailment.amount = min(strength, MOST_AMOUNT)
        return bool(strength)

    def cure(self, who: Fighter) -> None:
        if who.slots.pop(AILMENT, None):
            self.reached.add(Rule.CURE)

    def say(self, text: str) -> None:
        self._events.append(events.Said())

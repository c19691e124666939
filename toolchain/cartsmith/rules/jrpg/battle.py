"""A battle, from the first initiative to the last fall."""

from collections.abc import Sequence

from cartsmith.engine.dice import Dice
from cartsmith.engine.protocol import Choice, Event, Outcome
from cartsmith.rules.jrpg import events, tactics
from cartsmith.rules.jrpg.blow import roll_blow, vary
from cartsmith.rules.jrpg.book import Book, Move
from cartsmith.rules.jrpg.content import MOST_HP, Status, Variation
from cartsmith.rules.jrpg.events import Rule
from cartsmith.rules.jrpg.fighter import AILMENT, BOON, ENEMY, PARTY, Fighter, Held, forecast, slot_of
from cartsmith.rules.jrpg.sheet import Sheet

MOST_AMOUNT = 9999
KEPT = {"highest": Rule.KEEP_HIGHEST, "lowest": Rule.KEEP_LOWEST, "mean": Rule.KEEP_MEAN}
LANDED = {"plain": Rule.HIT, "critical": Rule.CRITICAL, "glancing": Rule.GLANCING, "miss": Rule.MISS}


def scales_turns(status: Status) -> bool:
    return status.scales == "turns" or status.affects == "turn"


def most_strength(status: Status, book: Book) -> int:
    return book.rulings.longest_ailment if scales_turns(status) else MOST_AMOUNT


class Battle:
    """A choice is a move's place on the actor's sheet, from 1, and the target's id."""

    def __init__(self, party: Sequence[Sheet], enemies: Sequence[Sheet], book: Book) -> None:
        self._book = book
        sheets = [(PARTY, sheet) for sheet in party] + [(ENEMY, sheet) for sheet in enemies]
        self.fighters = [
            Fighter(number, side, sheet, sheet.max_hp, sheet.max_tp)
            for number, (side, sheet) in enumerate(sheets, 1)
        ]
        self.actor = self.fighters[0]
        self.queue: list[Fighter] = []
        """Who has yet to act in this round."""
        self.round = 0
        self.reached: set[Rule] = set()
        self._events: list[Event] = []

    @property
    def _winner(self) -> int | None:
        sides = {who.side for who in self.fighters if who.hp}
        return sides.pop() if len(sides) == 1 else None

    @property
    def outcome(self) -> Outcome | None:
        if winner := self._winner:
            return "won" if winner == PARTY else "lost"
        return "draw" if self.round > self._book.rulings.draw_after else None

    def begin(self, dice: Dice) -> Sequence[Event]:
        self._events = []
        self._next_turn(dice)
        return self._events

    def targets(self, move: Move) -> list[Fighter]:
        """None, if the actor lacks the TP."""
        if move.rank.tp > self.actor.tp:
            return []
        allied, standing = move.skill.aim != "foe", move.skill.aim != "fallen"
        return [
            who for who in self.fighters if (who.side == self.actor.side, who.hp > 0) == (allied, standing)
        ]

    def choices(self) -> Sequence[Choice]:
        return [
            (place, target.id)
            for place, move in enumerate(self.actor.sheet.moves, 1)
            for target in self.targets(move)[: 1 if move.rank.everyone else None]
        ]

    def _meaning(self, choice: Choice) -> tuple[Move, list[Fighter]]:
        move = self.actor.sheet.moves[choice[0] - 1]
        return move, self.targets(move) if move.rank.everyone else [self.fighters[choice[1] - 1]]

    def suggest(self) -> Choice:
        def worth(choice: Choice) -> int:
            move, targets = self._meaning(choice)
            place = [who.id for who in self.targets(move)].index(choice[1]) + 1
            return tactics.move_worth(move, self.actor, targets, self.round + place, self._book)

        return max(self.choices(), key=worth)

    def describe(self, choice: Choice) -> str:
        move, targets = self._meaning(choice)
        return f"{_named(self.actor)} uses {move.id} on {', '.join(map(_named, targets))}"

    def act(self, choice: Choice, dice: Dice) -> Sequence[Event]:
        if any(move.rank.tp > self.actor.tp for move in self.actor.sheet.moves):
            self.reached.add(Rule.NO_TP)
        self.use(*self._meaning(choice), dice)
        self._next_turn(dice)
        if winner := self._winner:
            self.reached.add(Rule.VICTORY if winner == PARTY else Rule.DEFEAT)
        return self._events

    def use(self, move: Move, targets: Sequence[Fighter], dice: Dice) -> Sequence[Event]:
        """The actor's move alone, without going on to the next turn."""
        self._events = [events.Used(self.actor.id, move.id)]
        self.actor.tp -= move.rank.tp
        if len(targets) > 1:
            self.reached.add(Rule.EVERYONE)
        for target in targets:
            self._affect(move, target, dice)
        return self._events

    def _affect(self, move: Move, target: Fighter, dice: Dice) -> None:
        book, hostile = self._book, move.skill.aim == "foe"
        own = move.rank.variation or self.actor.sheet.variation
        expected = forecast(move, self.actor, target, book)
        landing, amount = roll_blow(expected, own or book.rulings.variation, book, dice)
        if move.skill.weapon:
            self.reached.add(LANDED[landing])
        elif hostile:
            self.reached.add(Rule.SKILL_MISS if landing == "miss" else Rule.SKILL_HIT)
        if landing == "miss":
            self._events.append(events.Missed(target.id))
            return
        if amount is not None:
            self._note_variation(own, Rule.OWN_VARIATION)
            if not hostile:
                self.reached.add(Rule.HEAL if target.hp else Rule.REVIVE)
            elif expected.base == 1 or amount == MOST_HP:
                self.reached.add(Rule.MOST_DAMAGE if amount == MOST_HP else Rule.LEAST_DAMAGE)
            cause = None if landing == "plain" else landing
            self._change_hp(target, events.HpChanged(target.id, -amount if hostile else amount, cause))
        if move.rank.cures and AILMENT in target.slots:
            del target.slots[AILMENT]
            self.reached.add(Rule.CURE)
        if move.rank.status and landing != "glancing" and target.hp:
            status = book.content.statuses[move.rank.status]
            self._give(target, Held(move.rank.status, status, move.rank.amount, move.rank.turns))

    def _give(self, target: Fighter, held: Held) -> None:
        slot = slot_of(held.status)
        if slot == BOON:
            self.reached.add(Rule.BOON)
        else:
            base = held.turns if scales_turns(held.status) else held.amount
            special, evasion = self.actor.current("special"), target.current("evasion")
            strength = self._book.formulas["ailment_strength"](base, special, evasion)
            strength = min(strength, most_strength(held.status, self._book))
            if not strength:
                self.reached.add(Rule.RESISTED)
                self._events.append(events.Resisted(target.id))
                return
            if scales_turns(held.status):
                self.reached.add(Rule.AILMENT_DURATION)
                held.turns = strength
            else:
                self.reached.add(Rule.AILMENT_DAMAGE if held.status.affects == "hp" else Rule.AILMENT_SIZE)
                held.amount = strength
        target.slots[slot] = held
        self._events.append(events.Gained(target.id, slot))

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

    def _start_round(self, dice: Dice) -> None:
        self.round += 1
        speeds = {}
        for who in self.fighters:
            if who.hp:
                who.rounds_active += 1
                own = who.sheet.initiative
                self._note_variation(own, Rule.OWN_INITIATIVE)
                speeds[who] = who.current("agi") * vary(own or self._book.rulings.initiative, dice)
        if len(set(speeds.values())) < len(speeds):
            self.reached.add(Rule.INITIATIVE_TIE)
        self.queue = sorted(speeds, key=lambda who: -speeds[who])

    def _feel_statuses(self, who: Fighter) -> bool:
        """Whether they leave it able to act."""
        stunned = False
        for slot in AILMENT, BOON:
            if held := who.slots.get(slot):
                self._events.append(events.Felt(who.id, slot))
                if held.status.affects == "hp":
                    self._change_hp(who, events.HpChanged(who.id, held.change, "status"))
                if held.status.affects == "turn":
                    self.reached.add(Rule.TURN_LOST)
                    stunned = True
                held.turns -= 1
        return who.hp > 0 and not stunned

    def _end_spent_statuses(self, who: Fighter) -> None:
        for slot, held in list(who.slots.items()):
            if not held.turns:
                self.reached.add(Rule.STATUS_ENDS)
                del who.slots[slot]

    def _next_turn(self, dice: Dice) -> None:
        while not self._winner:
            self._end_spent_statuses(self.actor)
            if not self.queue:
                self._start_round(dice)
            self.actor = self.queue.pop(0)
            if self._feel_statuses(self.actor):
                return

    def state(self) -> Sequence[object]:
        values: list[object] = [self.round, self.actor.id]
        for who in self.fighters:
            values += who.hp, who.tp, who.rounds_active, self.queue.index(who) + 1 if who in self.queue else 0
            for slot in AILMENT, BOON:
                held = who.slots.get(slot)
                values += (held.id, held.amount, held.turns) if held else (None, None, None)
        return values

    def state_names(self) -> Sequence[str]:
        names = ["hp", "tp", "rounds active", "place in the queue"]
        names += [slot + part for slot in ("ailment", "boon") for part in ("", " amount", " turns")]
        return ["round", "actor", *(f"{_named(who)}: {name}" for who in self.fighters for name in names)]


def _named(who: Fighter) -> str:
    return f"{who.sheet.name or 'fighter'} ({who.id})"

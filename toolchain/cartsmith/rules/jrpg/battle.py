"""A battle, from the first initiative to the last fall."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cartsmith.engine.battle_scripts import plan
from cartsmith.engine.content import Ref
from cartsmith.engine.dice import Dice
from cartsmith.engine.protocol import Choice, Event, Outcome
from cartsmith.rules.jrpg import events, tactics
from cartsmith.rules.jrpg.events import Rule
from cartsmith.rules.jrpg.field import Field
from cartsmith.rules.jrpg.fighter import AILMENT, BOON, ENEMY, PARTY, Fighter
from cartsmith.rules.jrpg.in_cart import sheet_in_cart
from cartsmith.rules.jrpg.rolls import vary
from cartsmith.rules.jrpg.rulebook import Move, Rulebook
from cartsmith.rules.jrpg.sheet import Sheet


class Battle(Field):
    """A choice is a move's place among `moves`, from 1, and the target's id."""

    def __init__(
        self,
        party: Sequence[Sheet],
        enemies: Sequence[Sheet],
        book: Rulebook,
        stock: Mapping[str, int] | None = None,
    ) -> None:
        super().__init__(party, enemies, book)
        self.queue: list[Fighter] = []
        """Who has yet to act in this round."""
        self.supplies = {item: (stock or {}).get(item, 0) for item in book.supplies}
        self._planned: Move | None = None

    @property
    def _winner(self) -> int | None:
        """If a script leaves nobody standing, the party has lost."""
        sides = {who.side for who in self.fighters if who.hp} or {ENEMY}
        return sides.pop() if len(sides) == 1 else None

    @property
    def outcome(self) -> Outcome | None:
        if winner := self._winner:
            return "won" if winner == PARTY else "lost"
        return "draw" if self.round > self.book.rulings.draw_after else None

    def begin(self, dice: Dice) -> Sequence[Event]:
        self._events = []
        self._next_turn(dice)
        return self._events

    @property
    def moves(self) -> list[Move]:
        """The actor's own, then the supplies'."""
        held = [self.book.supplies[item] for item, count in self.supplies.items() if count]
        return [*self.actor.sheet.moves, *(held if self.actor.side == PARTY else ())]

    def choices(self) -> Sequence[Choice]:
        return [
            (place, target.id)
            for place, move in enumerate(self.moves, 1)
            for target in self.targets(move)[: 1 if move.rank.everyone else None]
        ]

    def _meaning(self, choice: Choice) -> tuple[Move, list[Fighter]]:
        move = self.moves[choice[0] - 1]
        return move, self.targets(move) if move.rank.everyone else [self.fighters[choice[1] - 1]]

    def suggest(self) -> Choice:
        """It keeps to a plan, and uses no supplies."""

        def worth(choice: Choice) -> int:
            move, targets = self._meaning(choice)
            place = [who.id for who in self.targets(move)].index(choice[1]) + 1
            return tactics.move_worth(move, targets, self.round + place, self)

        own = enumerate(self.actor.sheet.moves, 1)
        places = {place for place, move in own if not self._planned or move is self._planned}
        return max((choice for choice in self.choices() if choice[0] in places), key=worth)

    def describe(self, choice: Choice) -> str:
        move, targets = self._meaning(choice)
        return f"{_named(self.actor)} uses {move.supply or move.id} on {', '.join(map(_named, targets))}"

    def act(self, choice: Choice, dice: Dice) -> Sequence[Event]:
        if any(move.rank.tp > self.actor.tp for move in self.actor.sheet.moves):
            self.reached.add(Rule.NO_TP)
        move, targets = self._meaning(choice)
        self.use(move, targets, dice)
        if move.supply:
            self.supplies[move.supply] -= 1
        self._next_turn(dice)
        if winner := self._winner:
            self.reached.add(Rule.VICTORY if winner == PARTY else Rule.DEFEAT)
        return self._events

    def _start_round(self, dice: Dice) -> None:
        self.round += 1
        speeds = {}
        for who in self.fighters:
            if who.hp:
                who.rounds_active += 1
                own = who.sheet.initiative
                self._note_variation(own, Rule.OWN_INITIATIVE)
                speeds[who] = who.current("agi") * vary(own or self.book.rulings.initiative, dice)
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
                self._planned = self._plan(self.actor, dice)
                return

    def _plan(self, who: Fighter, dice: Dice) -> Move | None:
        """None leaves it to the tactics, as does a move that lacks its TP or a target."""
        if not (enemy := who.sheet.planner):
            return None
        skill, who.phase = plan(self.book.plans[enemy], self, who, who.phase, dice)
        move = self.book.known_by(enemy)[skill] if skill else None
        return move if move and self.targets(move) else None

    def state(self) -> Sequence[object]:
        values: list[object] = [self.round, self.actor.id]
        for who in self.fighters:
            place = self.queue.index(who) + 1 if who in self.queue else 0
            values += who.hp, who.tp, who.rounds_active, place, who.phase
            for slot in AILMENT, BOON:
                held = who.slots.get(slot)
                values += (held.id, held.amount, held.turns) if held else (None, None, None)
        return [*values, *self.supplies.values()]

    def state_names(self) -> Sequence[str]:
        names = ["hp", "tp", "rounds_active", "place_in_queue", "phase"]
        names += [slot + part for slot in ("ailment", "boon") for part in ("", "_amount", "_turns")]
        fighters = [f"{_named(who)} {name}" for who in self.fighters for name in names]
        return ["round", "actor", *fighters, *(f"stock {item}" for item in self.supplies)]


def _named(who: Fighter) -> str:
    return f"{who.sheet.name or 'fighter'} ({who.id})"


@dataclass(frozen=True)
class Setup:
    party: Sequence[Sheet]
    enemies: Sequence[Sheet]
    encounter: str | None = None
    """If given, the cart takes the enemies from its own content."""
    stock: Mapping[str, int] = field(default_factory=dict)
    """A count for each item, in a game with supplies."""

    def in_cart(self) -> dict[str, object]:
        return {
            "party": [sheet_in_cart(sheet) for sheet in self.party],
            "stock": list(self.stock.values()),
            "encounter": Ref("encounters", self.encounter)
            if self.encounter
            else {"enemies": [sheet_in_cart(sheet) for sheet in self.enemies]},
        }

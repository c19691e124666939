"""Rounds and turns. Only heroes decide: enemies take their turns on the way to the next hero's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cartsmith.engine.battle_scripts import Acting, perform, plan
from cartsmith.engine.content import Ref
from cartsmith.engine.dice import Dice
from cartsmith.engine.protocol import Choice, Event, Outcome
from cartsmith.rules.custom import events
from cartsmith.rules.custom.events import Rule
from cartsmith.rules.custom.field import FOES, PARTY, Field, Fighter
from cartsmith.rules.custom.rulebook import Rulebook
from cartsmith.rules.custom.sheet import Sheet
from cartsmith.rules.custom.tactics import best_move
from cartsmith.script import evaluate


@dataclass(frozen=True)
class Setup:
    party: list[Sheet]
    enemies: list[Sheet]
    encounter: str | None = None
    """If the enemies are just this encounter's, the cart brings its own."""
    stock: Sequence[int] | None = None
    """Counts by item, if supplies can be used."""
    skipped_rounds: int = 0
    """Added to the round at the first decision, so that a battle that goes nowhere is soon a draw."""

    def in_cart(self) -> dict[str, object]:
        encounter = Ref("encounters", self.encounter) if self.encounter else {"enemies": self.enemies}
        return {
            "party": self.party,
            "encounter": encounter,
            "stock": self.stock,
            "skipped": self.skipped_rounds,
        }


class _OwnStats(Acting):
    """In `battle.order`, a bare name is the fighter's own stat."""

    def read(self, name: str, who: Any = None) -> Any:
        return self.field.stat(self.frame["user"], name)


class Battle(Field):
    """A choice is an ability's place on the actor's sheet, or minus a supply's number, and a target's id."""

    def __init__(self, setup: Setup, book: Rulebook) -> None:
        super().__init__(setup.party, setup.enemies, book)
        self._skipped_rounds = setup.skipped_rounds
        self.queue: list[Fighter] = []
        counts = zip(self.content.items.items(), setup.stock or (), strict=False)
        self.supplies = {number: count for number, ((_, item), count) in enumerate(counts, 1) if item.ability}

    @property
    def outcome(self) -> Outcome | None:
        if not self.standing(PARTY):
            return "lost"
        if not self.standing(FOES):
            return "won"
        return "draw" if self.round > self.content.rulings.draw_after else None

    def begin(self, dice: Dice) -> Sequence[Event]:
        for enemy in self.standing(FOES):
            self.actor = enemy
            self._intend(dice)
        happened = self._advance(dice)
        self.round += self._skipped_rounds
        return happened

    def choices(self) -> Sequence[Choice]:
        actor, usable = self.actor, self._affordable()
        places = [place for place, name in enumerate(actor.sheet.abilities, 1) if name in usable]
        places += [-number for number, count in self.supplies.items() if count]
        return [
            (place, target.id)
            for place, name in zip(places, map(self._ability, places), strict=True)
            for target in self.targets(actor, name)[: 1 if self.content.abilities[name].everyone else None]
        ]

    def suggest(self) -> Choice:
        move = best_move(self, self.actor, self._affordable())
        assert move, "every sheet has a free ability that always has a target"
        return self.actor.sheet.abilities.index(move[0]) + 1, move[1].id

    def act(self, choice: Choice, dice: Dice) -> Sequence[Event]:
        place, target = choice
        if place < 0:
            self.supplies[-place] -= 1
        supply = list(self.content.items)[-place - 1] if place < 0 else None
        self._use(self._ability(place), self.fighters[target - 1], dice, supply)
        self._end_turn(dice)
        return self._advance(dice)

    def describe(self, choice: Choice) -> str:
        place, target = choice
        return f"{self._ability(place)}{' (a supply)' * (place < 0)} on fighter {target}"

    def state(self) -> Sequence[object]:
        values: list[object] = [self.round, self.actor.id, len(self.queue), *self.supplies.values()]
        for who in self.fighters:
            values += who.hp, who.mp, who.phase, who.intent, *map(who.statuses.get, self.content.statuses)
        return values

    def state_names(self) -> Sequence[str]:
        items, own = list(self.content.items), ("hp", "mp", "phase", "intent", *self.content.statuses)
        return [
            *("round", "actor", "turns left in the round"),
            *(items[number - 1] for number in self.supplies),
            *(f"fighter {who.id} {name}" for who in self.fighters for name in own),
        ]

    def _use(self, name: str, target: Fighter, dice: Dice, supply: str | None = None) -> None:
        actor = self.actor
        if not supply:
            actor.mp = max(actor.mp - self.content.abilities[name].cost, 0)
        self.events.append(events.Used(actor.id, supply or name))
        for who in self.reached_by(actor, name, target):
            perform(self.book.abilities[name], self, actor, who, dice)

    def _ability(self, place: int) -> str:
        if place > 0:
            return self.actor.sheet.abilities[place - 1]
        return str(list(self.content.items.values())[-place - 1].ability)

    def _affordable(self) -> list[str]:
        abilities = self.content.abilities
        return [name for name in self.actor.sheet.abilities if abilities[name].cost <= self.actor.mp]

    def _advance(self, dice: Dice) -> Sequence[Event]:
        while not self.outcome:
            if not self.queue:
                self._new_round(dice)
                continue
            self.actor = actor = self.queue.pop(0)
            if not actor.hp:
                continue
            rows = self.content.statuses
            if held := [name for name in rows if name in actor.statuses and rows[name].skips_turn]:
                self.events.append(events.Suffered(actor.id, held[0]))
            elif actor.side == PARTY:
                break
            elif move := best_move(self, actor, [str(actor.intent)], lambda: dice.roll(3) + 1):
                self._use(*move, dice)
            self._end_turn(dice)
        if self.outcome in ("won", "lost"):
            self.reached.add(Rule.VICTORY if self.outcome == "won" else Rule.DEFEAT)
        happened, self.events = self.events, []
        return happened

    def _new_round(self, dice: Dice) -> None:
        self.round += 1
        pace = {
            who: evaluate(self.book.order, _OwnStats(self, {"user": who}, dice.roll)) for who in self.fighters
        }
        self.queue = sorted(self.fighters, key=lambda who: -pace[who])

    def _end_turn(self, dice: Dice) -> None:
        if self.outcome:
            return
        actor = self.actor
        for name in self.content.statuses:
            if name in actor.statuses:
                actor.statuses[name] -= 1
                if name in self.book.each_turn:
                    self.events.append(events.Suffered(actor.id, name))
                    perform(self.book.each_turn[name], self, actor, None, dice)
                if actor.statuses.get(name) == 0:
                    self.free(actor, name)
        if actor.side == FOES and actor.hp and not self.outcome:
            self._intend(dice)

    def _intend(self, dice: Dice) -> None:
        """An enemy settles on its next ability a turn ahead, so that the player can see it coming."""
        actor = self.actor
        self.round += 1
        actor.intent = None
        if script := self.book.plans.get(actor.sheet.enemy or ""):
            actor.intent, actor.phase = plan(script, self, actor, actor.phase, dice)
        if not actor.intent:
            move = best_move(self, actor, self._affordable(), lambda: dice.roll(3) + 1)
            assert move
            actor.intent = move[0]
        self.round -= 1

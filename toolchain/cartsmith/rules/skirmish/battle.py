"""A battle, from the first round to the last one standing."""

from typing import Any

from cartsmith.engine.dice import Dice, Pool
from cartsmith.engine.protocol import Choice, Event, Formulas, Outcome
from cartsmith.rules.skirmish import actions, events, rolls
from cartsmith.rules.skirmish.actions import Action
from cartsmith.rules.skirmish.board import Board
from cartsmith.rules.skirmish.content import Content
from cartsmith.rules.skirmish.events import Rule
from cartsmith.rules.skirmish.fighter import Fighter
from cartsmith.rules.skirmish.grid import DIRECTIONS, IMPASSABLE, STRIDE, cell_name
from cartsmith.rules.skirmish.lineup import Setup
from cartsmith.rules.skirmish.tactics import choose_command

FIGHTER_STATE = ("cell", "hp", "sp", "tenths", "ammo", "charge", "pinned", "guarding", "fell_in")
HARM_RULES = {"melee": Rule.MELEE_DAMAGE, "elemental": Rule.ELEMENTAL_DAMAGE, "mixed": Rule.MIXED_DAMAGE}


class Battle:
    """A choice is an action's place on the actor's sheet, from 1, and the cell that it is aimed at."""

    def __init__(self, setup: Setup, content: Content, formulas: Formulas) -> None:
        self.content, self.formulas, self.ambush = content, formulas, setup.ambush
        placed = zip([*setup.party, *setup.enemies], setup.starts, strict=True)
        self.fighters = [
            Fighter.fresh(number, number <= len(setup.party), sheet, cell)
            for number, (sheet, cell) in enumerate(placed, 1)
        ]
        supplies = {action: setup.stock.get(name, 0) for name, action in actions.supplies(content).items()}
        self.board = Board(setup.field, self.fighters, content.rulings, supplies)
        self.actor = self.fighters[0]
        self.queue: list[Fighter] = []
        """Who is still to move in this round."""
        self.round = self.commands_left = 0
        self.way_out = False
        """Whether a player has fallen or fled, so that fleeing takes no roll."""
        self.anyone_fled = False
        self.reached: set[Rule] = set()
        self._outcome: Outcome | None = None
        self._events: list[Event] = []

    @property
    def outcome(self) -> Outcome | None:
        return self._outcome or ("draw" if self.round > self.content.rulings.draw_after else None)

    def begin(self, dice: Dice) -> list[Event]:
        self._next_turn(dice)
        return self._events

    def choices(self) -> list[Choice]:
        return [
            (place, cell)
            for place, action in enumerate(self.board.actions(self.actor), 1)
            for cell in self.board.targets(self.actor, action)
        ]

    def choice(self, action: str, cell: int | None = None) -> Choice:
        """The choice of an action by its id, on the actor's own cell by default."""
        known = [known.id for known in self.board.actions(self.actor)]
        return [*map(str, known)].index(action) + 1, cell or self.actor.cell

    def suggest(self) -> Choice:
        action, cell = choose_command(self.board, self.actor, self.round)
        return self.board.actions(self.actor).index(action) + 1, cell

    def act(self, choice: Choice, dice: Dice) -> list[Event]:
        """One command, and the start of the next turn if it ends this one. It must be among `choices()`."""
        place, cell = choice
        actor, action = self.actor, self.board.actions(self.actor)[place - 1]
        self.use(action, cell, dice)
        self.commands_left -= 1
        if not self.board.standing(False):
            self._end("won", Rule.VICTORY)
        elif not self.board.standing(True):
            self._end(*(("fled", Rule.ESCAPE) if self.anyone_fled else ("lost", Rule.DEFEAT)))
        elif action.ends_turn or not self.commands_left or actor not in self.board.fighters:
            self._note(Rule.TURN_CUT_SHORT, action.ends_turn and self.commands_left)
            actor.pinned = max(actor.pinned - 1, 0)
            self._next_turn(dice)
        return self._events

    def use(self, action: Action, cell: int, dice: Dice) -> list[Event]:
        """The command alone, without what follows it."""
        actor = self.actor
        self._events = [events.Used(actor.id, action.id, cell)]
        damage_dice = actor.dice_for(action)
        self._pay(action)
        actor.charge = actor.charge + 1 if action.command == "charge" else 0
        actor.guarding = action.command == "guard"
        if action.kind:
            actor.held = action
        if action.shots and actor.ammo:
            actor.ammo -= 1
        target = self.board.at(cell)
        if not target:
            self._note_obstacles(cell)
            self._move(actor, cell)
        elif action.command == "reload":
            self.reached.add(Rule.RELOAD)
            actor.ammo = actor.sheet.weapon.shots
        elif action.command in ("flee", "rescue"):
            self._flee(target, dice)
        elif action.command in ("attack", "trick"):
            reached = self.board.reached_by(action, target)
            self._note(Rule.BLAST, reached[1:])
            for who in reached:
                if action.aim == "foe":
                    self._attack(action, damage_dice, who, dice)
                elif action.heal:
                    self.reached.add(Rule.HEAL)
                    self._change_hp(who, action.heal, events.Healed)
        return self._events

    def describe(self, choice: Choice) -> str:
        place, cell = choice
        action = self.board.actions(self.actor)[place - 1]
        return f"fighter {self.actor.id} uses {action.id} on {cell_name(cell)}"

    def state(self) -> list[object]:
        values: list[object] = [self.round, self.actor.id, self.commands_left, self.way_out]
        for who in self.fighters:
            values += who.cell, who.hp, who.sp, who.tenths, who.ammo, who.charge, who.pinned, who.guarding
            values += who.fell_in, who.held.id
        return [*values, *self.board.supplies.values()]

    def state_names(self) -> list[str]:
        each = [f"fighter {who.id} {name}" for who in self.fighters for name in (*FIGHTER_STATE, "held")]
        supplies = [f"stock of {action.id}" for action in self.board.supplies]
        return ["round", "actor", "commands left", "way out", *each, *supplies]

    def _note(self, rule: Rule, applies: object) -> None:
        if applies:
            self.reached.add(rule)

    def _note_obstacles(self, goal: int) -> None:
        actor, field = self.actor, self.board.field
        beside = [field.speed_needed.get(actor.cell + step, 0) for step in DIRECTIONS]
        self.reached.add(Rule.MOVE)
        self._note(Rule.TOO_SLOW, any(actor.sheet.speed < needed < IMPASSABLE for needed in beside))
        if Rule.VAULT not in self.reached:
            self._note(Rule.VAULT, goal not in field.steps_from(actor.cell, 0, most=actor.sheet.move))

    def _end(self, outcome: Outcome, rule: Rule) -> None:
        self._outcome = outcome
        self.reached.add(rule)

    def _pay(self, action: Action) -> None:
        actor = self.actor
        charges = actor.charges_for(action)
        self._note(Rule.CHARGED_SPELL, charges)
        self._note(Rule.SP_TRICK, action.command == "trick" and action.cost)
        actor.sp -= action.cost * (1 + charges)
        if actor.sheet.pool:
            change = self.content.pools[actor.sheet.pool].changes.get(action.command, 0)
            self._note(Rule.POOL_FILLS if change > 0 else Rule.POOL_DRAINS, change)
            actor.sp = max(0, min(actor.sp + change, actor.sheet.max_sp))
        if action.is_supply:
            self.board.supplies[action] -= 1
        if action.hp_cost:
            self.reached.add(Rule.HP_TRICK)
            self._change_hp(actor, -action.hp_cost, events.Paid)

    def _move(self, who: Fighter, cell: int) -> None:
        self._events.append(events.Moved(who.id, cell))
        who.cell = cell

    def _leave(self, who: Fighter) -> None:
        self.board.fighters.remove(who)
        self.queue = [other for other in self.queue if other is not who]

    def _flee(self, carried: Fighter, dice: Dice) -> None:
        actor = self.actor
        if self.way_out and carried is actor:
            self.reached.add(Rule.FLEE_FREE)
        else:
            fastest = max(foe.sheet.speed for foe in self.board.standing(False))
            away, total = rolls.roll_flight(actor.sheet.speed, fastest, dice)
            self._events.append(events.FleeRoll(actor.id, total))
            if not away:
                self.reached.add(Rule.FLEE_FAILS)
                return
            self.reached.add(Rule.FLEE_ROLLED if carried is actor else Rule.RESCUE)
        self.way_out = self.anyone_fled = True
        self._events.append(events.Escaped(carried.id))
        for who in {carried, actor}:
            self._leave(who)

    def _attack(self, action: Action, damage_dice: Pool, target: Fighter, dice: Dice) -> None:
        sheet = self.actor.sheet
        edge = rolls.advantage(action.kind, target.held.kind)
        self._note(Rule.ATTACKER_ADVANTAGE if edge > 0 else Rule.DEFENDER_ADVANTAGE, edge)
        for hit in range(action.hits):
            if not target.hp:
                break
            self._note(Rule.SEVERAL_HITS, hit)
            if not rolls.roll_hit(rolls.hit_bonus(sheet.skill, target.sheet.speed, edge), dice):
                self.reached.add(Rule.MISS)
                self._events.append(events.Missed(target.id))
                continue
            damage = dice.decide(int, damage_dice)[0] + sheet.damage_bonus
            if critical := rolls.roll_critical(sheet.luck, self.content.rulings, dice):
                self.reached.add(Rule.CRITICAL)
                damage = self.formulas["critical_damage"](damage)
            self._note(Rule.GUARDED, target.guarding)
            self.reached.add(HARM_RULES[action.damage])
            taken = rolls.damage_taken(damage, action.damage, target)
            self._change_hp(target, -taken, events.Critical if critical else events.Hurt)
            if target.hp:
                self._extra_effects(action, target)

    def _extra_effects(self, action: Action, target: Fighter) -> None:
        if action.pins:
            self.reached.add(Rule.PIN)
            target.pinned = max(target.pinned, action.pins)
            self._events.append(events.Pinned(target.id))
        if action.pushes:
            step = 1 if target.cell // STRIDE == self.actor.cell // STRIDE else STRIDE
            behind = target.cell + (step if target.cell > self.actor.cell else -step)
            if self.board.is_free(behind):
                self.reached.add(Rule.PUSH)
                self._move(target, behind)

    def _change_hp(self, who: Fighter, amount: int, event: type[Any]) -> None:
        amount = max(-who.hp, min(amount, who.sheet.max_hp - who.hp))
        who.hp += amount
        self._events.append(event(who.id, amount))
        if who.hp:
            return
        who.fell_in, who.charge, who.pinned, who.guarding = self.round, 0, 0, False
        self._events.append(events.Fell(who.id))
        if who.in_party:
            self.way_out = True
            self.queue = [other for other in self.queue if other is not who]
        else:
            self._leave(who)

    def _next_round(self, dice: Dice) -> None:
        for who in self.board.fighters:
            if not who.hp and who.fell_in != self.round:
                rises, total = rolls.roll_recovery(who.sheet.will, dice)
                self._events.append(events.RecoveryRoll(who.id, total))
                self.reached.add(Rule.RISES if rises else Rule.STAYS_DOWN)
                if rises:
                    self._change_hp(who, self.formulas["revived_hp"](who.sheet.max_hp), events.Rose)
        self.round += 1
        self.queue = sorted((who for who in self.board.fighters if who.hp), key=lambda who: -who.sheet.speed)
        if self.ambush and self.round == 1:
            self.reached.add(Rule.AMBUSH)
            self.queue.sort(key=lambda who: who.in_party != (self.ambush == "party"))

    def _next_turn(self, dice: Dice) -> None:
        if not self.queue:
            self._next_round(dice)
        self.actor = actor = self.queue.pop(0)
        twice = bool(self.queue) and actor.sheet.speed >= 2 * self.queue[0].sheet.speed
        self._note(Rule.TWO_COMMANDS, twice)
        self.commands_left = 2 if twice else 1
        actor.guarding = False
        if not actor.sheet.pool:
            whole, actor.tenths = divmod(actor.tenths + actor.sheet.soul, 10)
            self._note(Rule.SP_RECOVERS, whole and actor.sp < actor.sheet.max_sp)
            actor.sp = min(actor.sp + whole, actor.sheet.max_sp)
        self._events.append(events.TurnBegan(actor.id))

"""A whole scene, beat by beat: tasks, feats, opposed checks and fights."""

from collections import deque
from dataclasses import replace

from cartsmith.engine.dice import Dice
from cartsmith.engine.protocol import Choice, Event, Outcome
from cartsmith.rules.d8 import events, tactics
from cartsmith.rules.d8.content import COVERS, DISTANCES, Action
from cartsmith.rules.d8.events import Rule
from cartsmith.rules.d8.fighter import HERO, Fighter, Table, opposing_pool, pool_rules, pools
from cartsmith.rules.d8.hero import Hero
from cartsmith.rules.d8.lineup import Setup, Stage, enemy_fighter, hero_fighter

HERO_STATE = ("fours", "hp", "cover", "curse")
FIGHTER_STATE = ("id", "hp", "distance", "cover", "curse")


class Battle:
    """A choice is an action's place in `open_actions` from 1, a target's id, and the 4s that the hero takes.

    On an enemy's turn, those are the 4s that the hero takes in defence.
    """

    def __init__(self, setup: Setup) -> None:
        self._setup, self.content = setup, setup.content
        self.hero = self.actor = hero_fighter(setup.hero, setup.content, setup.formulas, setup.stock)
        self.supplies = {name: setup.stock.get(item, 0) for name, item in self.content.supplies.items()}
        """How many are left, by action."""
        self.xp = setup.hero.xp
        self.place = self.turns = 0
        self.queue: deque[Fighter] = deque()
        """Those still standing, in the order of their next turns."""
        self.reached: set[Rule] = set()

    @property
    def outcome(self) -> Outcome | None:
        if not self.hero.hp:
            return "lost"
        if self.place > len(self._setup.stages):
            return "won"
        return "draw" if self.turns >= self.content.rulings.draw_after else None

    @property
    def stage(self) -> Stage:
        return self._setup.stages[self.place - 1]

    def hero_now(self) -> Hero:
        """The character, with the XP and take-4 points that they have by now."""
        return replace(self._setup.hero, xp=self.xp, fours=self.hero.fours)

    def begin(self, dice: Dice) -> list[Event]:
        return self._go_to_beat(1)

    def open_actions(self) -> list[str]:
        approaches = self.stage.approaches if self.actor is self.hero else ()
        supplies = [name for name, left in self.supplies.items() if left and self.actor is self.hero]
        return [*approaches, *([*self.actor.abilities, *supplies] if self.stage.fight else ())]

    def gap(self, target: Fighter) -> int:
        return (target if self.actor is self.hero else self.actor).distance

    def modifier(self, action: Action, target: Fighter) -> int:
        if not action.attack:
            return 0
        return int(self._setup.formulas["attack_modifier"](self.gap(target), target.cover))

    def targets(self, action: Action) -> list[Fighter]:
        if not action.aimed:
            return [self.actor]
        others = [who for who in self.queue if (who is self.hero) != (self.actor is self.hero)]
        return [who for who in others if self.gap(who) <= DISTANCES.index(action.reach)]

    def most_fours(self, action: Action) -> int:
        if self.actor is self.hero:
            return min(self.hero.fours, next(iter(pools(self.hero, action)), 0))
        return min(self.hero.fours, opposing_pool(self.hero, action))

    def choices(self) -> list[Choice]:
        actions = (self.content.actions[name] for name in self.open_actions())
        return [
            (number, target.id, taken)
            for number, action in enumerate(actions, 1)
            for target in self.targets(action)
            for taken in range(self.most_fours(action) + 1)
        ]

    def move(self, choice: Choice) -> tuple[str, Fighter, int]:
        """The action's id, its target and the 4s taken."""
        number, target, taken = choice
        return self.open_actions()[number - 1], next(who for who in self.queue if who.id == target), taken

    def suggest(self) -> Choice:
        return tactics.choose_move(self)

    def describe(self, choice: Choice) -> str:
        name, target, taken = self.move(choice)
        aim = f" on {target.name}" * (target is not self.actor)
        return f"{self.actor.name} uses {name}{aim}" + f", and the hero takes {taken} 4s" * bool(taken)

    def act(self, choice: Choice, dice: Dice) -> list[Event]:
        name, target, self.hero.taking = self.move(choice)
        action = self.content.actions[name]
        if name in self.supplies:
            self.supplies[name] -= 1
        table = Table(dice)
        table.events.append(events.Used(self.actor.id, name, target.id))
        score = self.attempt(action, target, table)
        if score is None:
            table.events += events.Failed(), *self._fail(action)
        else:
            table.events += events.Succeeded(), *self._succeed(action, target, score)
        self.reached |= table.reached
        self.turns += 1
        return table.events + self._move_on(0 if score is None else action.skips)

    def attempt(self, action: Action, target: Fighter, table: Table) -> int | None:
        """None for a failure. Else the successes plus criticals of an attack or of healing, or 0."""
        actor = self.actor
        if not action.attribute:
            return 0
        first, *second = pools(actor, action)
        self.reached |= pool_rules(actor, action)
        if action.attack:
            self._note(Rule.DISTANCE, self.gap(target) > 1)
            self._note(Rule.COVER, target.cover)
            self._note(Rule.TAKE_FOUR_IN_DEFENCE, target.taking)
            defence = opposing_pool(target, action)
            return table.attack(actor, first, self.modifier(action, target), target, defence) or None
        successes, criticals = table.roll(actor, first)
        if action.against:
            self.reached.add(Rule.OPPOSED)
            done = table.opposed(actor, successes, target, opposing_pool(target, action))
        elif second and successes >= action.need:
            done = table.task(actor, second[0], action.need)
            self.reached.add(Rule.FEAT_DONE if done else Rule.FEAT_HALF_DONE)
        else:
            done = successes >= action.need
            self.reached.add(Rule.TASK_DONE if done else Rule.TASK_FAILED)
        return (successes + criticals) * action.heals if done else None

    def state(self) -> list[object]:
        own = [getattr(self.hero, name) for name in HERO_STATE]
        others = [getattr(who, name) for who in self.queue for name in FIGHTER_STATE]
        return [self.place, self.xp, *own, *self.supplies.values(), *others]

    def state_names(self) -> list[str]:
        queue = [f"{who.name}: {name}" for who in self.queue for name in FIGHTER_STATE]
        return ["beat", "xp", *HERO_STATE, *self.supplies, *queue]

    def _note(self, rule: Rule, applies: object) -> None:
        if applies:
            self.reached.add(rule)

    def _succeed(self, action: Action, target: Fighter, score: int) -> list[Event]:
        actor, happened = self.actor, []
        self.xp += action.xp
        if action.cover:
            actor.cover = COVERS.index(action.cover)
        if action.lifts:
            self._note(Rule.LIFT, actor.curse)
            actor.curse = 0
        if action.curse:
            self.reached.add(Rule.CURSE)
            target.curse = action.curse
        if action.distance:
            self.reached.add(Rule.MOVE)
            (target if actor is self.hero else actor).distance = DISTANCES.index(action.distance)
        if action.heals:
            self.reached.add(Rule.HEAL)
            happened.append(self._change_hp(actor, score))
        if action.attack:
            self._note(Rule.SPECIAL_DAMAGE, action.damage)
            damage = self.content.rulings.damage[action.damage] if action.damage else score
            happened.append(self._change_hp(target, -damage))
        return happened

    def _fail(self, action: Action) -> list[Event]:
        if not action.hazard:
            return []
        self.reached.add(Rule.HAZARD)
        return [self._change_hp(self.actor, -self.content.rulings.damage[action.hazard])]

    def _change_hp(self, who: Fighter, change: int) -> Event:
        who.hp = min(max(who.hp + change, 0), who.max_hp)
        if not who.hp:
            self.queue.remove(who)
        return events.HpChanged(who.id, change)

    def _move_on(self, skips: int) -> list[Event]:
        if not self.hero.hp:
            self.reached.add(Rule.DEFEAT)
            return []
        if self.stage.fight:
            if len(self.queue) > 1:
                self._next_turn()
                return []
            self.hero.cover = 0
        self._note(Rule.SKIP, skips)
        return self._go_to_beat(self.place + 1 + skips)

    def _next_turn(self) -> None:
        self.actor = self.queue[0]
        self.queue.rotate(-1)

    def _go_to_beat(self, place: int) -> list[Event]:
        self.place = place
        self.queue.clear()
        if self.outcome == "won":
            self.reached.add(Rule.VICTORY)
            return []
        line_up = enumerate(self.stage.line_up, HERO + 1)
        present = [self.hero, *(enemy_fighter(number, foe, self.content) for number, foe in line_up)]
        if self.stage.fight:
            present.sort(key=lambda who: -who.dice["quick"])
        self.queue.extend(present)
        self._next_turn()
        self._note(Rule.OUTDRAWN, self.actor is not self.hero)
        return [events.Began()]

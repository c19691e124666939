"""A battle, from turn zero to the last one standing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cartsmith.engine import battle_scripts
from cartsmith.engine.content import Ref
from cartsmith.engine.dice import Dice, Pool
from cartsmith.engine.protocol import Choice, Event, Outcome
from cartsmith.rules.bms import events
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.content_abilities import Ability
from cartsmith.rules.bms.events import Rule
from cartsmith.rules.bms.field import Field, Slot, restore_hp
from cartsmith.rules.bms.fighter import Fighter, contest_rules, forecast, roll_contest
from cartsmith.rules.bms.scripts import BattleScripts
from cartsmith.rules.bms.sheet import PLAIN_DIE, Sheet
from cartsmith.rules.bms.tactics import choose_move, cures

FIGHTER_STATE = ("hp", "stamina", "troops", "aura", "ailment")


@dataclass(frozen=True)
class Setup:
    party: Sequence[Sheet]
    enemies: Sequence[Sheet]
    encounter: Ref | None = None
    """Where these enemies are in the cart's content, so that the cart fights with its own copy."""
    stock: Sequence[int] = ()
    """A count for each item, in a game with supplies."""

    def in_cart(self) -> dict[str, object]:
        encounter = self.encounter or {"enemies": self.enemies}
        return {"party": self.party, "encounter": encounter, "stock": self.stock or None}


def status_ends(slot: Slot, momentum: int, content: Content, dice: Dice) -> tuple[bool, int]:
    """The d256 at the end of a turn: momentum keeps an aura and shakes off an ailment."""
    shift = content.rulings.lowest_d256 - 1
    under, [(face,)] = dice.decide(lambda face: face + shift < momentum, Pool(1, 256))
    return under == (slot == "ailment"), face + shift


class Battle(Field):
    """A choice is an ability's place on the actor's sheet and a target's id, both from 1.

    In place of the ability, a supply has minus its item's number, and what a plan has picked has 0.
    """

    def __init__(self, setup: Setup, content: Content, scripts: BattleScripts | None = None) -> None:
        super().__init__(
            [*setup.party, *setup.enemies], len(setup.party), content, scripts or BattleScripts()
        )
        self.supplies = {item: setup.stock[item - 1] if setup.stock else 0 for item in content.supplies}

    @property
    def outcome(self) -> Outcome | None:
        return self._outcome or ("draw" if self.round > self.content.rulings.draw_after else None)

    def begin(self, dice: Dice) -> list[Event]:
        """Turn zero."""
        rulings = self.content.rulings
        ours = next(fighter for fighter in self.order if fighter.in_party)
        theirs = next(fighter for fighter in self.order if not fighter.in_party)
        lead = ours.sheet.tactics - theirs.sheet.tactics
        pools = [
            Pool(rulings.turn_zero_dice + max(own_lead, 0) // rulings.turn_zero_lead, PLAIN_DIE)
            for own_lead in (lead, -lead)
        ]
        winner, faces = dice.decide(lambda a, b: (a > b) - (a < b), *pools)
        self._events = list(map(events.Rolled, (ours.id, theirs.id), faces))
        self.reached.add(Rule.TURN_ZERO_WON if winner else Rule.TURN_ZERO_TIED)
        if winner:
            self._give(ours if winner > 0 else theirs, "aura", self.content.opening_aura)
        for who in self.order if rulings.plans_ahead else [self.actor]:
            self._plan(who, dice)
        return self._events

    def targets(self, ability: Ability) -> list[Fighter]:
        """Whom the actor could use the ability on, in turn order."""
        side = self.actor.in_party
        match ability.aim:
            case "self":
                return [self.actor]
            case "ally":
                return [who for who in self.order if who.in_party == side and who.hp]
            case "fallen":
                return [who for who in self.order if who.in_party == side and not who.hp]
        return [who for who in self.order if who.in_party != side and who.hp and not self._invisible(who)]

    def move_flaw(
        self, ability: Ability, *, free: bool = False
    ) -> Literal["stamina", "footing", "troops", "target"] | None:
        """Why the actor cannot use the ability."""
        if ability.cost > self.actor.stamina and not free:
            return "stamina"
        if ability.aim == "foe" and self._flat_footed(self.actor):
            return "footing"
        if -ability.troops > self.actor.troops:
            return "troops"
        return None if self.targets(ability) else "target"

    def choices(self) -> list[Choice]:
        found: list[Choice] = []
        moves = list(enumerate(self.actor.sheet.abilities, 1))
        if self.actor.in_party:
            moves += [(-item, self.content.supplies[item]) for item, count in self.supplies.items() if count]
        if (intent := self.actor.intent) and not self.move_flaw(self.content.abilities[intent]):
            moves = [(0, intent)]
        for place, name in moves:
            ability = self.content.abilities[name]
            if not self.move_flaw(ability, free=place < 0):
                targets = self.targets(ability)
                found += [(place, who.id) for who in (targets[:1] if ability.everyone else targets)]
        return found

    def move(self, choice: Choice) -> tuple[str, list[Fighter]]:
        """The ability that a choice names, and everyone it reaches."""
        place, target = choice
        known = [self.actor.intent or "", *self.actor.sheet.abilities]
        name = self.content.supplies[-place] if place < 0 else known[place]
        ability = self.content.abilities[name]
        return name, self.targets(ability) if ability.everyone else [self.fighters[target - 1]]

    def suggest(self) -> Choice:
        moves = {choice: self.move(choice) for choice in self.choices() if choice[0] >= 0}
        turn = (self.round - 1) * len(self.order) + self.order.index(self.actor)
        return choose_move(moves, turn, self)

    def act(self, choice: Choice, dice: Dice) -> list[Event]:
        """The actor's whole turn. The choice must be one of `choices()`."""
        name, targets = self.move(choice)
        if choice[0] < 0:
            self.supplies[-choice[0]] -= 1
        else:
            self.actor.stamina -= self.content.abilities[name].cost
        self.use(name, targets, dice)
        if not self._outcome:
            ahead = self.content.rulings.plans_ahead
            if self.actor.hp:  # a script can fell its own user
                self._end_turn(dice)
            if ahead:
                self._plan(self.actor, dice, rounds_ahead=1)
            self._next_turn()
            if not ahead:
                self._plan(self.actor, dice)
        return self._events

    def use(self, name: str, targets: Sequence[Fighter], dice: Dice) -> list[Event]:
        """The action alone, without its cost or the end of the turn."""
        actor, ability = self.actor, self.content.abilities[name]
        self._note_limits()
        self._events = [events.Used(actor.id, name)]
        self._just_gained = set()
        if ability.aim == "foe":
            for target in targets:
                self._strike(name, target, dice)
            targets = [actor]
        for target in targets:
            self._help(ability, target)
            if ability.aim != "foe":
                self._perform(name, target, dice)
        # Last, since stats are read when the attack starts: troops add their force to their own charge.
        if ability.troops:
            actor.troops = min(actor.troops + ability.troops, actor.sheet.leadership)
            self.reached.add(Rule.GATHER if ability.troops > 0 else Rule.SPEND)
        return self._events

    def retreat(self) -> None:
        self._outcome = "fled"

    def describe(self, choice: Choice) -> str:
        name, targets = self.move(choice)
        return f"fighter {self.actor.id} uses {name} on {', '.join(f'fighter {who.id}' for who in targets)}"

    def state(self) -> list[object]:
        values: list[object] = [self.round, self.actor.id]
        for who in self.order:
            values += who.hp, who.stamina, who.troops, who.aura, who.ailment
            if self.scripts.plans:
                values += who.phase, who.intent
        return [*values, *self.supplies.values()]

    def state_names(self) -> list[str]:
        names = FIGHTER_STATE + (("phase", "intent") if self.scripts.plans else ())
        return [
            "round",
            "actor",
            *(f"fighter {who.id} {name}" for who in self.order for name in names),
            *(f"stock {list(self.content.items)[item - 1]}" for item in self.supplies),
        ]

    def _invisible(self, who: Fighter) -> bool:
        return who.aura is not None and self.content.auras[who.aura].invisible

    def _flat_footed(self, who: Fighter) -> bool:
        return who.ailment is not None and self.content.ailments[who.ailment].flat_footed

    def _note_limits(self) -> None:
        if self._flat_footed(self.actor):
            self.reached.add(Rule.FLAT_FOOTED)
        if any(who.in_party != self.actor.in_party and self._invisible(who) for who in self.order):
            self.reached.add(Rule.INVISIBLE)

    def _strike(self, name: str, target: Fighter, dice: Dice) -> None:
        ability = self.content.abilities[name]
        if ability.is_all_script:
            return self._perform(name, target, dice)
        odds, damage, lands, on_hit = forecast(name, self.actor, target, self.content)
        self.reached.update(contest_rules(odds, self.actor.base_dice(name, self.content), target))
        if ability.weird:
            self.reached.add(Rule.WEIRD)
        hit, faces = roll_contest(odds, dice)
        self._events += map(events.Rolled, (self.actor.id, target.id), faces)
        if not hit:
            return self.miss(target)
        self.reached.update(on_hit)
        if ability.ailment and lands:
            self._give(target, "ailment", ability.ailment)
        if ability.strips:
            if target.aura:
                self.reached.add(Rule.STRIP)
            self._end(target, "aura")
        self._hurt(target, damage)
        return self._perform(name, target, dice)

    def _perform(self, name: str, target: Fighter, dice: Dice) -> None:
        if name in self.scripts.abilities:
            battle_scripts.perform(self.scripts.abilities[name], self, self.actor, target, dice)

    def _plan(self, who: Fighter, dice: Dice, rounds_ahead: int = 0) -> None:
        if who.sheet.planner and who.hp:
            self.round += rounds_ahead
            plan = self.scripts.plans[who.sheet.planner]
            who.intent, who.phase = battle_scripts.plan(plan, self, who, who.phase, dice)
            self.round -= rounds_ahead

    def _help(self, ability: Ability, target: Fighter) -> None:
        if ability.heal:
            self.reached.add(Rule.HEAL if target.hp else Rule.REVIVE)
            self._events.append(events.Healed(target.id, restore_hp(target, ability.heal)))
        if ability.restore:
            target.stamina = min(target.stamina + ability.restore, target.sheet.max_stamina)
        if cures(ability, target, self.content):
            self.reached.add(Rule.CURE)
            self._end(target, "ailment")
        if ability.aura:
            self._give(target, "aura", ability.aura)

    def _end_turn(self, dice: Dice) -> None:
        actor = self.actor
        actor.stamina = min(actor.stamina + actor.sheet.stamina_regen, actor.sheet.max_stamina)
        self._events.append(events.Regained(actor.id, restore_hp(actor, actor.sheet.hp_regen)))
        if actor.ailment and (harm := self.content.ailments[actor.ailment].harm) is not None:
            self.reached.add(Rule.HARM)
            self._hurt(actor, harm)
        self._check("aura", Rule.AURA_STAYS, Rule.AURA_ENDS, dice)
        self._check("ailment", Rule.AILMENT_STAYS, Rule.AILMENT_ENDS, dice)

    def _check(self, slot: Slot, stays: Rule, goes: Rule, dice: Dice) -> None:
        actor = self.actor
        if not (status := getattr(actor, slot)):
            return
        if slot in self._just_gained:
            self.reached.add(Rule.GRACE)
            return
        ends, d256 = status_ends(slot, actor.stat("momentum", self.content), self.content, dice)
        self._events.append(events.Checked(actor.id, status, d256))
        self.reached.add(goes if ends else stays)
        if ends:
            self._end(actor, slot)

    def _next_turn(self) -> None:
        later = [who for who in self.order[self.order.index(self.actor) + 1 :] if who.hp]
        if not later:
            self.round += 1
            later = [who for who in self.order if who.hp]
        self.actor = later[0]

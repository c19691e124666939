"""A fight on the strip. An attack opens a reaction, and the reaction is simply the next decision."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Literal

from cartsmith.engine.content import Ref
from cartsmith.engine.dice import Dice, Pool
from cartsmith.engine.protocol import Choice, Event, Outcome
from cartsmith.rules.duel import events, reached, tactics
from cartsmith.rules.duel.acts import LEAST_TO_PREPARE, Act
from cartsmith.rules.duel.armour import durability
from cartsmith.rules.duel.decision import Decision, Threat
from cartsmith.rules.duel.events import Rule
from cartsmith.rules.duel.fighter import FULL_SHARE, Combatant, forecast
from cartsmith.rules.duel.rulebook import DEAD, Rulebook
from cartsmith.rules.duel.sheet import Sheet, tire

ACTIONS = 3
STARTING_SPACES = ((3, 2, 1), (7, 8, 9))
REACTION_COST = WAIT_COST = 2
CALM_TURNS = 3
MOST_TOKENS = 4
MOST_EDGE = 40  # keeps a lead inside the range of `chance`
NUMBERS = (
    "condition.injuries", "condition.weary", "condition.spent", "condition.wear", "condition.fate",
    "space", "will", "edge", "dodge", "block", "reactions", "waits", "tokens", "share",
    "prone", "dropped", "stunned",
)  # fmt: skip


@dataclass(frozen=True)
class Setup:
    party: Sequence[Sheet]
    """Up to three, the hero first. Players who tie in turn order go in this order."""
    enemies: Sequence[Sheet]
    ambushers: Literal["party", "enemies"] | None = None
    encounter: Ref | None = None
    """Where these enemies are in the cart's content, so that the cart fights with its own copy."""

    def in_cart(self) -> dict[str, object]:
        return {
            "party": self.party,
            "encounter": self.encounter or {"enemies": self.enemies},
            "ambushers": {"party": 1, "enemies": 2, None: None}[self.ambushers],
        }


class Battle:
    """A choice is an act's place on the decider's sheet, from 1, and one of `Decision.targets`."""

    def __init__(self, setup: Setup, book: Rulebook) -> None:
        self.book = book
        self.combatants: list[Combatant] = []
        for side, sheets, spaces in zip(
            ("party", "enemies"), (setup.party, setup.enemies), STARTING_SPACES, strict=True
        ):
            for place, sheet in enumerate(sheets):
                number = len(self.combatants) + 1
                who = Combatant(number, side == "party", sheet, spaces[place], sheet.condition, book)
                who.will = book.calc("will", who.current("magic"), who.current("soul")) + sheet.stat("will")
                who.supplies.update(sheet.supplies)
                who.off_guard = setup.ambushers not in (None, side)
                self.combatants.append(who)
        self.order = sorted(self.combatants, key=lambda who: (who.off_guard, -who.current("dexterity")))
        self.round = 1
        self.decisions: list[Decision] = []
        """The turn, then the reaction to its attack, then the answer to that reaction's attack."""
        self.reached: set[Rule] = set(reached.at_the_start(self.order))
        self._outcome: Outcome | None = None
        self._events: list[Event] = []

    @property
    def outcome(self) -> Outcome | None:
        if self._outcome and self.combatants[0].fatigue == DEAD:
            return "lost"  # an ally may have won the fight, but not for the hero
        return self._outcome or ("draw" if self.round > self.book.rulings.draw_after else None)

    @property
    def now(self) -> Decision:
        return self.decisions[-1]

    def begin(self, dice: Dice) -> list[Event]:
        self._start_turn(self.order[0], dice)
        return self._events

    def choices(self) -> list[Choice]:
        now = self.now
        open_now = [(place, act) for place, act in now.who.acts if now.allows(act)]
        return [(place, target) for place, act in open_now for target in now.targets(act, self.order)]

    def suggest(self) -> Choice:
        return tactics.choose(self.choices(), self.now, self.order, self.round)

    def act(self, choice: Choice, dice: Dice) -> list[Event]:
        """The choice must be one of `choices()`."""
        now, (place, target) = self.now, choice
        who, threat = now.who, now.threat
        name = who.sheet.acts[place - 1]
        act = self.book.acts[name]
        later = who.sheet.acts[target - 1] if act.effect == "prepare" else None
        self._events = [events.Used(who.id, name, later or target)]
        self.reached.update(reached.on_choosing(name, now))
        self._pay(act)
        if threat and threat.hidden and act.effect != "wait":
            self._events.append(events.Fooled(who.id))
            if act.effect == "release":
                who.prepared = None
        elif later:
            who.prepared = later
            paid = self.book.acts[later]
            who.will -= paid.will
            now.actions -= max(paid.actions - LEAST_TO_PREPARE, 0)
        else:
            self._perform(name, target)
        self._move_on(dice)
        return self._events

    def describe(self, choice: Choice) -> str:
        who, (place, target) = self.now.who, choice
        name = who.sheet.acts[place - 1]
        act = self.book.acts[name]
        if act.effect == "prepare":
            return f"combatant {who.id} prepares {who.sheet.acts[target - 1]}"
        aim = f" on combatant {target}" if act.attack else f" to space {target}" if act.pace else ""
        return f"combatant {who.id} uses {name}{aim}"

    def state(self) -> list[object]:
        values: list[object] = [self.round]
        for who in self.order:
            values += map(int, attrgetter(*NUMBERS)(who))
            values += who.holder and who.holder.id, who.prepared
            values += (who.supplies[name] for name in self.book.supplies)
        return values

    def state_names(self) -> list[str]:
        names = (*NUMBERS, "holder", "prepared", *(f"supply {name}" for name in self.book.supplies))
        return ["round", *(f"combatant {who.id} {name}" for who in self.order for name in names)]

    def _pay(self, act: Act) -> None:
        now, who = self.now, self.now.who
        now.actions -= act.actions
        who.will -= act.will
        if act.fate:
            who.condition = replace(who.condition, fate=who.condition.fate - act.fate)
        if act.supply:
            who.supplies[act.supply] -= 1
        if act.pace:
            now.may_move = False
        if act.effect == "react":
            who.reactions += 1
        if now.threat and act.effect != "wait":
            now.threat.answered = True

    def _perform(self, name: str, target: int) -> None:
        now, who, act = self.now, self.now.who, self.book.acts[name]
        who.edge = min(who.edge + act.edge, MOST_EDGE)
        who.dodge, who.block = act.dodge or who.dodge, act.block or who.block
        if act.heals:
            who.condition = replace(who.condition, injuries=max(who.condition.injuries - act.heals, 0))
        if act.pace:
            space = who.beside(self.combatants[target - 1]) if act.attack else target
            now.moved, who.space = abs(space - who.space), space
        if act.attack:
            now.fired |= act.attack.fires
            self._declare(name, self.combatants[target - 1])
        elif act.effect == "rise":
            who.prone = False
        elif act.effect == "pick_up":
            who.dropped = False
        elif act.effect == "end":
            now.actions = 0
        elif threat := now.threat:
            if act.effect == "react":
                now.actions, now.may_move = threat.allowed, True
            elif act.effect == "wait":
                who.waits += 1
                threat.hidden, threat.minor_only = False, True
            elif act.effect == "release" and (prepared := who.prepared):
                who.prepared = None
                self._perform(prepared, threat.attacker.id)

    def _declare(self, name: str, target: Combatant) -> None:
        attacker, attack = self.now.who, self.book.acts[name].attack
        assert attack
        mine, theirs = target.current("dexterity"), attacker.current("dexterity")
        threat = Threat(
            attacker,
            name,
            minor_only=self.now.threat is not None,
            allowed=self.book.calc("reaction_actions", mine - REACTION_COST * target.reactions, theirs),
            lead=mine - WAIT_COST * target.waits - theirs,
            outpaced=attacker.outpaces(attack, target),
            hidden=attack.poses_as is not None,
        )
        self.decisions.append(Decision(target, threat=threat))

    def _move_on(self, dice: Dice) -> None:
        """Closes each decision that is over, until somebody has a decision to make."""
        while self.decisions and (self._outcome or not (self.now.who.able and self._has_more(self.now))):
            over = self.decisions.pop()
            if over.threat:
                self.strike(over.threat.attacker, over.threat.act, over.who, dice)
                over.who.dodge = over.who.block = 0
                continue
            self._end_turn(over)
            if not self._outcome:
                later = [who for who in self.order[self.order.index(over.who) + 1 :] if who.standing]
                self.round += not later
                self._start_turn((later or [who for who in self.order if who.standing])[0], dice)

    @staticmethod
    def _has_more(decision: Decision) -> bool:
        return decision.answering or decision.actions > 0

    def strike(
        self, attacker: Combatant, name: str, target: Combatant, dice: Dice, share: int | None = None
    ) -> events.Hit | None:
        """The blow itself, after any reaction."""
        act = self.book.acts[name]
        assert act.attack
        if attacker.prone or not (attacker.able and attacker.reaches(act.attack, target)):
            self.reached.add(Rule.FOILED)
            self._events.append(events.Foiled(attacker.id))
            return None
        blow = forecast(attacker, act, target, share)
        lands, _ = dice.decide(lambda face: face <= blow.chance, Pool(1, 100))
        if not lands:
            self._events.append(events.Missed(target.id, name))
            return None
        before = target.condition
        target.condition = replace(
            before,
            injuries=min(before.injuries + blow.harm, DEAD * self.book.rulings.harm_per_step),
            wear=min(before.wear + blow.force, self._durability(target)),
        )
        target.prone |= act.attack.inflicts == "prone"
        target.dropped |= act.attack.inflicts == "dropped"
        if act.attack.inflicts == "held":
            target.holder = attacker
        broke = before.wear < target.condition.wear == self._durability(target)
        self.reached.update(reached.on_hitting(act.attack, blow, target, broke))
        self._events.append(hit := events.Hit(target.id, name, blow.harm))
        if not any(who.standing for who in self.combatants if who.in_party == target.in_party):
            self._outcome = "lost" if target.in_party else "won"
            self.reached.add(Rule.DEFEAT if target.in_party else Rule.VICTORY)
        return hit

    def _durability(self, who: Combatant) -> int:
        return durability(self.book.content.armours[who.sheet.armour], self.book.rulings)

    def _start_turn(self, who: Combatant, dice: Dice) -> None:
        who.reactions = who.edge = 0
        who.prepared, who.off_guard = None, False
        self._events.append(events.Turn(who.id))
        self.reached.update(reached.on_a_turn(who))
        if holder := who.holder:
            who.holder = None
            kept = self.strike(holder, "grapple", who, dice, FULL_SHARE)
            self.reached.add(Rule.HOLD_KEPT if kept else Rule.HOLD_BROKEN)
        self.decisions.append(Decision(who, ACTIONS, may_move=True))

    def _end_turn(self, turn: Decision) -> None:
        who = turn.who
        who.stunned = False
        if self.book.rulings.fumbles and turn.fired and 2 * turn.moved > who.distance():
            who.tokens, who.calm = who.tokens + 1, 0
            self._events.append(events.Fumbled(who.id, who.tokens))
            self.reached.add(Rule.FUMBLE if who.tokens == MOST_TOKENS else Rule.TOKEN)
            if who.tokens == MOST_TOKENS:
                who.tokens = 0
                who.dropped = who.prone = who.stunned = True
        else:
            who.calm += 1
            if who.tokens and who.calm % CALM_TURNS == 0:
                who.tokens -= 1
                self.reached.add(Rule.TOKEN_WEARS_OFF)
        who.condition = tire(who.condition, 1, self.book)

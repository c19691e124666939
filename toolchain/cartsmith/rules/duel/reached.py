"""Notices which rules apply as a fight goes on, so that `check` can say which it never reached."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from cartsmith.rules.duel.acts import Attack
from cartsmith.rules.duel.decision import MAJOR, Decision
from cartsmith.rules.duel.events import Rule
from cartsmith.rules.duel.fighter import Combatant, Forecast
from cartsmith.rules.duel.rulebook import DEAD, UNCONSCIOUS


def _those(applies: Mapping[Rule, object]) -> list[Rule]:
    return [rule for rule, does in applies.items() if does]


def at_the_start(order: Sequence[Combatant]) -> list[Rule]:
    tied = any(a.current("dexterity") == b.current("dexterity") for a, b in pairwise(order))
    return _those({Rule.AMBUSH: order[-1].off_guard, Rule.TIE: tied})


def on_a_turn(who: Combatant) -> list[Rule]:
    return _those(
        {
            Rule.WEARY: who.condition.weary >= 4,
            Rule.SPENT: who.condition.spent >= 2,
            Rule.FUMBLE_PENALTY: who.tokens >= 2,
            Rule.STUNNED: who.stunned,
        }
    )


def on_choosing(name: str, now: Decision) -> list[Rule]:
    who, act = now.who, now.who.book.acts[name]
    found = _those(
        {
            Rule.RUN if act.strides > 1 else Rule.MOVE: act.effect == "move",
            Rule.LIGHT_ATTACK: act.attack and act.attack.light,
            Rule.CHARGE if act.pace == "power" else Rule.LUNGE: act.attack and act.pace,
            Rule.FREE_ACTION: act.effect == "ability" and act.used == "acting" and not act.actions,
            Rule.UNDERCAST: f"{name.rpartition('.')[0]}.{act.rank + 1}" in who.sheet.acts,
            Rule.HEAL: act.heals,
            Rule.FATE: act.fate,
            Rule.PREPARE: act.effect == "prepare",
            Rule.RELEASE: act.effect == "release",
            Rule.DODGE if act.dodge else Rule.BLOCK: act.effect == "guard",
        }
    )
    if now.answering and (threat := now.threat):
        fresh = who.book.calc(
            "reaction_actions", who.current("dexterity"), threat.attacker.current("dexterity")
        )
        found += _those(
            {
                Rule.REACTION_SKILL: act.effect == "ability" and not act.fate,
                Rule.OUTPACED: threat.outpaced,
                Rule.MAJOR if threat.allowed == MAJOR else Rule.FULL: act.effect == "react",
                Rule.REACTIONS_STACK: threat.allowed < fresh,
                Rule.COUNTER: threat.attacker.reactions,
                Rule.FEINT_SEEN if act.effect == "wait" else Rule.FOOLED: threat.hidden,
                Rule.WAIT: act.effect == "wait",
            }
        )
    return found


def on_hitting(attack: Attack, blow: Forecast, target: Combatant, broke: bool) -> list[Rule]:
    return _those(
        {
            Rule.ARMOUR: blow.protection,
            Rule.GAP: attack.knack == "gap",
            Rule.BREAK: broke,
            Rule.OFF_GUARD if target.off_guard else Rule.GRAPPLE: attack.knack == "grapple",
            Rule.TRIP: attack.knack == "trip",
            Rule.UNCONSCIOUS: target.fatigue == UNCONSCIOUS,
            Rule.KILLED: target.fatigue == DEAD,
        }
    )

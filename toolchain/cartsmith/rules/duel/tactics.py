"""How enemies choose: every legal choice gets a worth, in hundredths of harm, and the best is taken.

They use no dice, and see a feint only as the attack that it poses as.
"""

from collections.abc import Sequence
from dataclasses import replace

from cartsmith.engine.protocol import Choice
from cartsmith.rules.duel.acts import Act
from cartsmith.rules.duel.decision import Decision
from cartsmith.rules.duel.fighter import Combatant, forecast

MOST_HARM = 99  # keeps the products inside PICO-8's numbers
HINDRANCE = 6
PER_STEP = 20
PER_CROWDED_STEP = 1000  # so that a shooter makes room before anything else
PER_HEALED = 90
PER_WILL, PER_FATE, PER_ACTION = 60, 900, 5
URGENT = 12000
PER_SUPPLY = 20000  # more than any act gains, so that supplies are left to the player


def thrift(act: Act) -> int:
    """What it takes to make an act worth its costs."""
    return (
        PER_WILL * act.will + PER_FATE * act.fate + PER_ACTION * act.actions + PER_SUPPLY * bool(act.supply)
    )


def _expected(attacker: Combatant, act: Act, target: Combatant) -> int:
    assert act.attack
    blow = forecast(attacker, act, target)
    suffers = {"prone": target.prone, "dropped": target.dropped, "held": target.holder, None: True}
    return blow.chance * (min(blow.harm, MOST_HARM) + (0 if suffers[act.attack.inflicts] else HINDRANCE))


def choose(choices: Sequence[Choice], now: Decision, order: Sequence[Combatant], round_number: int) -> Choice:
    who, threat, acts = now.who, now.threat, now.who.book.acts
    by_id = {other.id: other for other in order}
    foes = [other for other in order if other.in_party != who.in_party and other.standing]
    foe = min(foes, key=lambda other: abs(other.space - who.space))
    plain = acts[who.plain_attack]
    weapon = plain.attack
    assert weapon
    in_reach = who.reaches(weapon, foe)
    # Stands in for a die, so that feints and waits are hard to foresee.
    whim = (round_number + who.condition.injuries + foe.condition.injuries) % 3 == 0

    # A trip or a grapple is not worth a counterattack.
    exposed = not threat and foe.current("dexterity") - 2 * foe.reactions >= who.current("dexterity")

    def out_of_place(space: int) -> int:
        return abs(abs(space - foe.space) - weapon.reach)

    def saves(act: Act) -> int:
        if not threat:
            return 0
        seen = acts[threat.act]
        if threat.hidden and seen.attack and seen.attack.poses_as:
            seen = acts[seen.attack.poses_as]
        guarded = replace(who, dodge=act.dodge or who.dodge, block=act.block or who.block)
        return _expected(threat.attacker, seen, who) - _expected(threat.attacker, seen, guarded)

    def gain(act: Act, target: int) -> int:
        if act.attack:
            if not act.attack.force and (exposed or not in_reach):
                return 0
            bluff = 2 if whim and act.attack.poses_as else 1
            return _expected(who, act, by_id[target]) * bluff // max(act.actions, 1) * by_id[target].standing
        match act.effect:
            case "move":
                gap = abs(who.space - foe.space)
                if act.strides > 1 and gap <= weapon.reach:
                    return 0  # nobody runs away
                per_step = PER_CROWDED_STEP if gap < weapon.nearest else PER_STEP
                return per_step * (out_of_place(who.space) - out_of_place(target))
            case "rise" | "pick_up" | "release":
                return URGENT
            case "react":
                return URGENT * (in_reach and not who.prone)
            case "wait":
                return 2 * URGENT * whim
            case "prepare":
                will_come = not in_reach and who.book.content.weapons[foe.sheet.weapon].reach <= weapon.reach
                return URGENT * (whim and will_come and who.sheet.acts[target - 1] == who.plain_attack)
        if act.edge:
            return URGENT * (in_reach and not who.edge and now.actions >= act.actions + plain.actions)
        return saves(act) + (PER_HEALED * act.heals if who.condition.injuries >= 2 * act.heals else 0)

    def worth(choice: Choice) -> int:
        act = acts[who.sheet.acts[choice[0] - 1]]
        return gain(act, choice[1]) - thrift(act)

    return max(choices, key=worth)

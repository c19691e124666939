"""Whose decision it is, and what is open to them."""

from collections.abc import Sequence
from dataclasses import dataclass

from cartsmith.rules.duel.acts import Act
from cartsmith.rules.duel.fighter import Combatant
from cartsmith.rules.duel.rulebook import DEAD
from cartsmith.rules.duel.stats import SPACES

WAIT_LEAD = 4
FULL, MAJOR = 2, 3


@dataclass
class Threat:
    """An attack that has been declared, and lands once its target has reacted."""

    attacker: Combatant
    act: str
    minor_only: bool
    """It is itself a reaction, or its target has waited."""
    allowed: int
    """The actions that a full or major reaction would have, or 0."""
    lead: int
    """For the test of waiting."""
    outpaced: bool
    hidden: bool
    """It is a feint that has not been seen through."""
    answered: bool = False


@dataclass
class Decision:
    """A turn or, with a threat, a reaction."""

    who: Combatant
    actions: int = 0
    may_move: bool = False
    threat: Threat | None = None
    moved: int = 0
    fired: bool = False

    @property
    def answering(self) -> bool:
        return self.threat is not None and not self.threat.answered

    def allows(self, act: Act) -> bool:
        """Targets aside."""
        who, threat = self.who, self.threat
        if (act.used == "answering") != self.answering or (act.used == "reacting" and not threat):
            return False
        if act.actions > self.actions or act.will > max(who.will, 0) or act.fate > who.condition.fate:
            return False
        if act.supply and not who.supplies[act.supply]:
            return False
        pinned = who.prone or who.holder is not None
        if act.pace and (pinned or not self.may_move):
            return False
        if act.effect == "move" and threat and threat.allowed < MAJOR:
            return False
        if act.attack:
            hampered = who.dropped or (who.holder is not None and not act.attack.light)
            return not who.prone and not (act.attack.armed and hampered)
        if act.effect == "rise":
            return who.prone
        if act.effect == "pick_up":
            return who.dropped
        if act.effect == "prepare":
            return who.prepared is None
        return not threat or self._allows_against(act, threat, pinned)

    def _allows_against(self, act: Act, threat: Threat, pinned: bool) -> bool:
        match act.effect:
            case "guard":
                return not (self.answering and threat.outpaced) and not (act.dodge and pinned)
            case "react":
                return not threat.minor_only and threat.allowed >= FULL
            case "wait":
                return not threat.minor_only and threat.allowed >= FULL and threat.lead >= WAIT_LEAD
            case "release":
                return self.who.prepared is not None and not (threat.minor_only or pinned or self.who.dropped)
        return True

    def targets(self, act: Act, everyone: Sequence[Combatant]) -> list[int]:
        """Spaces for a move, foes' ids for an attack, places on the sheet to prepare, else one's own id."""
        who = self.who
        free: list[int] = []
        if act.pace:
            taken = {other.space for other in everyone if other.standing}
            farthest = who.distance(act.pace) * act.strides
            free = [at for at in range(1, SPACES + 1) if at not in taken and abs(at - who.space) <= farthest]
        if attack := act.attack:
            return [
                foe.id
                for foe in everyone
                if foe.in_party != who.in_party
                and foe.fatigue < DEAD
                and (who.beside(foe) in free if act.pace else who.reaches(attack, foe))
            ]
        if act.effect == "prepare":
            return [place for place, later in who.acts if later.can_be_prepared and self.allows(later)]
        return free if act.pace else [who.id]

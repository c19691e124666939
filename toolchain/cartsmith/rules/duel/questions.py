"""What `cartsmith odds` can be asked about a duel game."""

from collections.abc import Hashable, Mapping
from typing import Literal, Protocol

from pydantic import Field

from cartsmith.engine import protocol
from cartsmith.engine.campaign import EncounterId
from cartsmith.engine.dice import Dice, Pool
from cartsmith.engine.lookup import known_id
from cartsmith.errors import BadInput, suggest
from cartsmith.rules.duel.battle import Battle, Setup
from cartsmith.rules.duel.fighter import FULL_SHARE
from cartsmith.rules.duel.hero import Hero
from cartsmith.rules.duel.rulebook import Rulebook
from cartsmith.rules.duel.sheet import Sheet, fighter_sheet, hero_sheet, task_chance
from cartsmith.rules.duel.stats import (
    Guard,
    Score,
)


class Rules(Protocol):
    """What a question needs of the rule set."""

    @property
    def book(self) -> Rulebook: ...

    def ready_hero(self, name: str | None, before: str | None = None) -> Hero: ...


def _rolls_under(chance: int, dice: Dice) -> bool:
    return bool(dice.decide(lambda face: face <= chance, Pool(1, 100))[0])


def _combatant(name: str, key: str, rules: Rules) -> Sheet:
    book, content = rules.book, rules.book.content
    name = known_id(name, [*content.heroes, *content.fighters], what="hero or fighter", key=key)
    return hero_sheet(rules.ready_hero(name), book) if name in content.heroes else fighter_sheet(name, book)


class Hit(protocol.Question):
    """The chance to hit, from the numbers alone."""

    attack: int = Field(default=10, ge=-99, le=99)
    """The attacker's attribute mix, with every bonus."""
    dexterity: Score = 10
    """The target's."""
    dodge: Guard = 0
    """1 if the target dodges, or more with a skill."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        book = rules.book
        lead = self.attack - book.calc("evasion", self.dexterity, self.dodge)
        return {"hit": _rolls_under(book.calc("chance", lead), dice)}


class Blow(protocol.Question):
    """One attack between two fresh combatants: the hit, the harm and the target's fatigue."""

    attacker: str | None = None
    """A hero or a fighter. The first hero by default."""
    target: str | None = None
    """A hero or a fighter. The first fighter by default."""
    act: Literal["attack", "lunge", "feint", "gap", "trip", "grapple", "hold"] = "attack"
    """A hold is a grapple on the victim's next turn."""
    answer: Literal["none", "dodge", "block"] = "none"
    """The target's minor reaction. A feint or a fast attack may beat it."""
    off_guard: bool = False
    """The target has been ambushed."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        book, content = rules.book, rules.book.content
        ours = _combatant(self.attacker or next(iter(content.heroes)), "attacker", rules)
        theirs = _combatant(self.target or next(iter(content.fighters)), "target", rules)
        battle = Battle(Setup([ours], [theirs], "party" if self.off_guard else None), book)
        attacker, target = battle.combatants
        unarmed = {"trip": "trip", "grapple": "grapple", "hold": "grapple"}
        name = unarmed.get(self.act, f"weapon.{ours.weapon}.{self.act}")
        if name not in book.acts or not (attack := book.acts[name].attack):
            raise BadInput.of(f"a ranged weapon cannot {self.act}", key="act")
        attacker.space = target.space - attack.nearest
        if not (attack.poses_as or attacker.outpaces(attack, target)):
            target.dodge, target.block = self.answer == "dodge", self.answer == "block"
        hit = battle.strike(attacker, name, target, dice, FULL_SHARE if self.act == "hold" else None)
        return {"hit": hit is not None, "harm": hit.harm if hit else 0, "fatigue": target.fatigue}


class Task(protocol.Question):
    """An encounter's task, for a ready-made hero who has followed their plan that far."""

    encounter: EncounterId | None = None
    """The first with a task by default."""
    hero: str | None = None
    """The first by default."""
    fate: int = Field(default=0, ge=0, le=9)
    """The points of Fate to spend on trying again."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        book, stops = rules.book, rules.book.content.encounters
        tasks = [name for name, stop in stops.items() if stop.task]
        name = self.encounter or next(iter(tasks or stops))
        if not (task := stops[name].task):
            raise BadInput.of(f"{name} has no task", key="encounter", hint=suggest(name, tasks))
        sheet = hero_sheet(rules.ready_hero(self.hero, name), book, stops[name].circumstance)
        chance = task_chance(sheet, task, book)
        return {"success": any(_rolls_under(chance, dice) for _ in range(self.fate + 1))}

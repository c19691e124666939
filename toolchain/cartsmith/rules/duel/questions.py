"""What `cartsmith odds` and `cartsmith sheet` can be asked about a duel game."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from cartsmith.engine import protocol
from cartsmith.engine.campaign import EncounterId
from cartsmith.engine.dice import Dice, Pool
from cartsmith.errors import BadInput, Problem, suggest
from cartsmith.rules.duel import armour
from cartsmith.rules.duel.battle import Battle, Setup
from cartsmith.rules.duel.book import Book
from cartsmith.rules.duel.camp import hero_before, planned_trait, ready_career
from cartsmith.rules.duel.combatant import FULL_SHARE
from cartsmith.rules.duel.hero import Hero, award, can_wear, learn, learn_flaw, make_hero, total_fate
from cartsmith.rules.duel.people import Character
from cartsmith.rules.duel.sheet import Sheet, fighter_sheet, hero_sheet, task_chance
from cartsmith.rules.duel.terms import (
    ATTRIBUTES,
    BLOWS,
    ArmourId,
    AspectId,
    Attribute,
    ClassId,
    Guard,
    Rank,
    Score,
    WeaponId,
)
from cartsmith.rules.duel.traits import task_kinds, task_stat

if TYPE_CHECKING:
    from cartsmith.rules.duel.rule_set import Duel


def _rolls_under(chance: int, dice: Dice) -> bool:
    return bool(dice.decide(lambda face: face <= chance, Pool(1, 100))[0])


def _ready(name: str | None, book: Book, before: str | None = None) -> Hero:
    heroes = book.content.heroes
    if name is not None and name not in heroes:
        raise BadInput.of(f"there is no hero '{name}'", key="hero", hint=suggest(name, heroes))
    career = ready_career(heroes[name or next(iter(heroes))], book)
    return hero_before(before, career, book) if before else career.hero


def _combatant(name: str, key: str, book: Book) -> Sheet:
    content = book.content
    if name in content.heroes:
        return hero_sheet(_ready(name, book), book)
    if name in content.fighters:
        return fighter_sheet(name, book)
    hint = suggest(name, [*content.heroes, *content.fighters])
    raise BadInput.of(f"there is no hero or fighter '{name}'", key=key, hint=hint)


class Hit(protocol.Question):
    """The chance to hit, from the numbers alone."""

    attack: int = Field(default=10, ge=-99, le=99)
    """The attacker's attribute mix, with every bonus."""
    dexterity: Score = 10
    """The target's."""
    dodge: Guard = 0
    """1 if the target dodges, or more with a skill."""

    def play(self, rules: "Duel", dice: Dice) -> Mapping[str, Hashable]:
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

    def play(self, rules: "Duel", dice: Dice) -> Mapping[str, Hashable]:
        book, content = rules.book, rules.content
        ours = _combatant(self.attacker or next(iter(content.heroes)), "attacker", book)
        theirs = _combatant(self.target or next(iter(content.fighters)), "target", book)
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

    def play(self, rules: "Duel", dice: Dice) -> Mapping[str, Hashable]:
        book, stops = rules.book, rules.content.encounters
        tasks = [name for name, stop in stops.items() if stop.task]
        name = self.encounter or next(iter(tasks or stops))
        if not (task := stops[name].task):
            raise BadInput.of(f"{name} has no task", key="encounter", hint=suggest(name, tasks))
        sheet = hero_sheet(_ready(self.hero, book, name), book, stops[name].circumstance)
        chance = task_chance(sheet, task, book)
        return {"success": any(_rolls_under(chance, dice) for _ in range(self.fate + 1))}


class SheetRequest(protocol.SheetRequest):
    """A ready-made hero, or a character made from the other arguments."""

    hero: str | None = None
    """A ready-made hero to start from. The first by default, unless there is a calling."""
    before: EncounterId | None = None
    """Grows that hero by their plan, as far as this encounter."""
    calling: ClassId | None = None
    """The class of a new character."""
    attributes: dict[Attribute, Rank] = {}
    """A new character's attribute points, as attributes.power=2."""
    concept: AspectId | None = None
    """A new character's high concept."""
    trouble: AspectId | None = None
    """A new character's trouble."""
    stunts: str = ""
    """A new character's stunts, with commas between."""
    event_points: Annotated[int, Field(ge=0, le=999)] = 0
    """More event points."""
    skills: dict[str, Rank] = {}
    """More ranks, as skills.heavy=3."""
    weapon: WeaponId | None = None
    """In place of the character's."""
    armour: ArmourId | None = None
    """In place of the character's."""

    def _start(self, book: Book) -> tuple[Hero, dict[str, str]]:
        new = {"attributes", "concept", "trouble", "stunts"}
        if misplaced := sorted(self.model_fields_set & ({"hero", "before"} if self.calling else new)):
            hint = "leave out calling" if self.calling else "give a calling"
            raise BadInput.of("ready-made and new characters do not mix", key=misplaced[0], hint=hint)
        if not self.calling:
            return _ready(self.hero, book, self.before), {}
        stunts, known = [name for name in self.stunts.split(",") if name], book.content.stunts
        for name in stunts:
            if name not in known:
                raise BadInput.of(f"there is no stunt '{name}'", key="stunts", hint=suggest(name, known))
        choices = {name: getattr(self, name) for name in Character.model_fields}
        choices["stunts"] = stunts
        return make_hero(Character.model_construct(**choices), book)

    def _hero(self, book: Book) -> Hero:
        hero, flaws = self._start(book)
        hero = award(hero, self.event_points)
        known = [*book.content.skills, *(weight for weight in armour.PROFICIENCIES if weight in book.traits)]
        for entry, ranks in self.skills.items():
            if entry not in known:
                raise BadInput.of("there is no such skill", key=f"skills.{entry}", hint=suggest(entry, known))
            for _ in range(ranks):
                if flaw := learn_flaw(hero, planned_trait(entry, book), book):
                    flaws[f"skills.{entry}"] = flaw
                else:
                    hero = learn(hero, planned_trait(entry, book), book)
        hero = replace(hero, weapon=self.weapon or hero.weapon, armour=self.armour or hero.armour)
        if not can_wear(hero, hero.armour, book):
            flaws["armour"] = "it takes more proficiency to wear"
        if flaws:
            raise BadInput(*(Problem(flaw, key=key) for key, flaw in flaws.items()))
        return hero

    def sheet(self, rules: "Duel") -> protocol.Sheet:
        book = rules.book
        hero = self._hero(book)
        sheet, suit = hero_sheet(hero, book), book.content.armours[hero.armour]
        who = Battle(Setup([sheet], []), book).combatants[0]
        worn = armour.numbers(suit, hero.rank(armour.WEIGHT_OF[suit.kind]))
        return {
            "character": {
                "weapon": hero.weapon,
                "armour": hero.armour,
                "event points": hero.event_points,
                "fate": total_fate(hero, book),
            },
            "ranks": {name: hero.rank(name) for name in book.traits if hero.rank(name)},
            "unspent": {purse.replace("_", " "): amount for purse, amount in hero.purses.items()},
            "in a fight": {str(attribute): who.current(attribute) for attribute in ATTRIBUTES}
            | {"will": who.will, "weight": sheet.stat("weight"), "spaces in a move": who.distance()},
            "armour": worn._asdict()
            | {f"against {blow}": armour.protection(suit, blow, False, book.rulings) for blow in BLOWS},
            "task bonuses": {kind: sheet.stat(task_stat(kind)) for kind in sorted(task_kinds(book.content))},
            "actions": {
                name: act.actions for name in sheet.acts if (act := book.acts[name]).used == "acting"
            },
        }

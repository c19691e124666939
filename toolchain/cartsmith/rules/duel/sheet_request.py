"""What `cartsmith sheet` can be asked about a duel game."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from cartsmith.engine import protocol
from cartsmith.engine.campaign import EncounterId
from cartsmith.errors import BadInput, Problem, suggest
from cartsmith.rules.duel import armour
from cartsmith.rules.duel.battle import Battle, Setup
from cartsmith.rules.duel.content_people import Character
from cartsmith.rules.duel.hero import Hero, award, can_wear, learn, learn_flaw, make_hero, pay, total_fate
from cartsmith.rules.duel.player import planned_trait
from cartsmith.rules.duel.questions import Rules
from cartsmith.rules.duel.sheet import hero_sheet
from cartsmith.rules.duel.stats import (
    ATTRIBUTES,
    BLOWS,
    ArmourId,
    AspectId,
    Attribute,
    ClassId,
    Rank,
    WeaponId,
)
from cartsmith.rules.duel.traits import task_stat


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

    def _start(self, rules: Rules) -> tuple[Hero, dict[str, str]]:
        book, new = rules.book, {"attributes", "concept", "trouble", "stunts"}
        if misplaced := sorted(self.model_fields_set & ({"hero", "before"} if self.calling else new)):
            hint = "leave out calling" if self.calling else "give a calling"
            raise BadInput.of("ready-made and new characters do not mix", key=misplaced[0], hint=hint)
        if not self.calling:
            return rules.ready_hero(self.hero, self.before), {}
        stunts, known = [name for name in self.stunts.split(",") if name], book.content.stunts
        for name in stunts:
            if name not in known:
                raise BadInput.of(f"there is no stunt '{name}'", key="stunts", hint=suggest(name, known))
        choices = {name: getattr(self, name) for name in Character.model_fields}
        choices["stunts"] = stunts
        hero, flaws = make_hero(Character.model_construct(**choices), book)
        return pay(hero, "coins", -book.content.money.start if book.content.money else 0), flaws

    def _hero(self, rules: Rules) -> Hero:
        book, (hero, flaws) = rules.book, self._start(rules)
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

    def sheet(self, rules: Rules) -> protocol.Sheet:
        book = rules.book
        hero = self._hero(rules)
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
            "task bonuses": {kind: sheet.stat(task_stat(kind)) for kind in sorted(book.content.task_kinds)},
            "actions": {
                name: act.actions for name in sheet.acts if (act := book.acts[name]).used == "acting"
            },
        }

"""Duel behind the rule-set protocol."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from types import MappingProxyType

from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Build, Folders, HitCurve, RuleSet, Trial
from cartsmith.engine.save import Saved
from cartsmith.errors import Problem
from cartsmith.formula import Formula
from cartsmith.rules.duel import generate, limits, packing, questions
from cartsmith.rules.duel.armour import WEIGHT_OF
from cartsmith.rules.duel.battle import Battle, Setup
from cartsmith.rules.duel.book import Book
from cartsmith.rules.duel.camp import Career, hero_before, ready_career
from cartsmith.rules.duel.content import Content
from cartsmith.rules.duel.events import Rule
from cartsmith.rules.duel.sheet import fighter_sheet, hero_sheet

TYPICAL_DEXTERITY = 12


class Duel(RuleSet[Content, Setup, Career]):
    folders = Folders.shipped("duel")
    content_model = Content
    sheet_request = questions.SheetRequest
    questions = MappingProxyType({"hit": questions.Hit, "blow": questions.Blow, "task": questions.Task})
    checklist = Rule
    lead = f"attack minus a dexterity of {TYPICAL_DEXTERITY}"

    def __init__(self, content: Content, formulas: Mapping[str, Formula]) -> None:
        super().__init__(content, formulas)
        self.book = Book(content, formulas)

    def problems(self) -> Iterator[Problem]:
        return limits.problems(self.book)

    def mechanics(self) -> Collection[str]:
        return packing.mechanics(self.book)

    def tables(self) -> Mapping[str, object]:
        return packing.tables(self.book)

    def saved(self) -> Sequence[Saved]:
        return packing.saved(self.book)

    def head_start(self, encounter: str) -> Mapping[str, object]:
        return {"hero": packing.hero_row(hero_before(encounter, self.ready_made(), self.book), self.book)}

    def battle(self, setup: Setup) -> Battle:
        return Battle(setup, self.book)

    def edge_setup(self, random: Random) -> Setup:
        return generate.edge_setup(self.book, random)

    def trials(self, random: Random) -> Iterator[Trial]:
        return generate.trials(self.book, random)

    def parties(self) -> Mapping[str, Career]:
        return {name: ready_career(ready, self.book) for name, ready in self.content.heroes.items()}

    def setup(self, party: Career, encounter: str, strength: int | None = None) -> Setup | None:
        """Nobody is ambushed."""
        book, stop = self.book, self.content.encounters[encounter]
        if not stop.enemies:
            return None
        hero = hero_sheet(hero_before(encounter, party, book), book, stop.circumstance)
        return Setup(
            [hero, fighter_sheet(stop.ally, book)] if stop.ally else [hero],
            [fighter_sheet(name, book, strength or stop.strength) for name in stop.enemies],
            encounter=None if strength else Ref("encounters", encounter),
        )

    def random_build(self, random: Random) -> Build[Career]:
        calling = random.choice(list(self.content.classes))
        career = generate.legal_career(calling, self.book, random)
        traits = {"class": calling, "armour wanted": WEIGHT_OF[self.content.armours[career.buys[0]].kind]}
        for attribute in "power", "dexterity", "vitality":
            low = career.hero.rank(attribute) // 3 * 3
            traits[attribute] = f"{low} to {low + 2}"
        return Build(traits, career)

    def hit_curves(self) -> Sequence[HitCurve]:
        return [
            HitCurve(
                name,
                {
                    lead: questions.Hit(
                        attack=TYPICAL_DEXTERITY + lead, dexterity=TYPICAL_DEXTERITY, dodge=dodge
                    )
                    for lead in range(-11, 19)
                },
            )
            for name, dodge in (
                ("no answer", 0),
                ("a dodge", 1),
                ("a dodge by Fate", self.content.rulings.fate_dodge),
            )
        ]

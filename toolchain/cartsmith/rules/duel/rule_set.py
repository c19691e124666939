"""Duel behind the rule-set protocol."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from types import MappingProxyType

from cartsmith.engine.camp import Camp, Regroup, Step
from cartsmith.engine.content import Ref
from cartsmith.engine.items import MONEY
from cartsmith.engine.lookup import named
from cartsmith.engine.protocol import Build, Folders, HitCurve, Trial
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.engine.save import Row, Saved
from cartsmith.errors import Problem
from cartsmith.rules.duel import (
    generate,
    in_cart,
    limits,
    packing,
    player,
    questions,
    screens,
    trials,
    trials_packed,
)
from cartsmith.rules.duel.armour import WEIGHT_OF
from cartsmith.rules.duel.battle import Battle, Setup
from cartsmith.rules.duel.content import Content
from cartsmith.rules.duel.events import Rule
from cartsmith.rules.duel.hero import Hero
from cartsmith.rules.duel.mechanics import mechanics
from cartsmith.rules.duel.player import Career
from cartsmith.rules.duel.rulebook import Rulebook
from cartsmith.rules.duel.sheet import fighter_sheet, hero_sheet
from cartsmith.rules.duel.sheet_request import SheetRequest
from cartsmith.rules.duel.stats import HERO

TYPICAL_DEXTERITY = 12


class Duel(AdventureRules[Content, Setup, Career, Hero]):
    folders = Folders.shipped("duel")
    content_model = Content
    sheet_request = SheetRequest
    questions = MappingProxyType({"hit": questions.Hit, "blow": questions.Blow, "task": questions.Task})
    checklist = Rule
    lead = f"attack minus a dexterity of {TYPICAL_DEXTERITY}"
    solo = True
    has_gear = False

    @cached_property
    def book(self) -> Rulebook:
        return Rulebook(self.content, self.formulas)

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from limits.problems(self.book)

    def mechanics(self) -> Collection[str]:
        """Injuries always last, so the engine keeps no lost HP."""
        return {*super().mechanics(), *mechanics(self.book)} - {"lasting_harm"}

    def tables(self) -> Mapping[str, object]:
        return {**super().tables(), **packing.tables(self.book)}

    def screen_tables(self) -> Mapping[str, object]:
        tables = screens.tables(self.book, self.mechanics()) | packing.camp_tables(self.book)
        return {**super().screen_tables(), **tables, "starts_away": None}

    def saved(self) -> Sequence[Saved]:
        companion = Row("companion", "companions", optional=True, written_in="fighters")
        return [*super().saved(), *([companion] if self.content.companions else [])]

    def heroes(self, party: Career) -> Sequence[Hero]:
        return [party.hero]

    def member_names(self) -> Sequence[str]:
        return [HERO, *(fighter.name for fighter in self.content.fighters.values())]

    def starts_away(self) -> list[int]:
        return list(range(2, len(self.content.fighters) + 2))

    def after(self, camp: Camp[Hero], step: Step, party: Career) -> Camp[Hero]:
        """Whoever joins takes the place of the last companion."""
        if isinstance(step, Regroup) and step.joins:
            camp = replace(camp, away=frozenset(self.starts_away()))
        return super().after(camp, step, party)

    def _companion(self, camp: Camp[Hero]) -> str | None:
        fighters = enumerate(self.content.fighters, 2)
        return next((name for member, name in fighters if member not in camp.away), None)

    def camp_in_cart(self, camp: Camp[Hero]) -> dict[str, object]:
        companion = self._companion(camp)
        return super().camp_in_cart(camp) | {"companion": companion and Ref("companions", companion)}

    def hero_in_cart(self, hero: Hero) -> Mapping[str | int, object]:
        return in_cart.hero_row(hero, self.book)

    def any_hero(self, random: Random) -> Hero:
        return generate.any_hero(self.book, random)

    def hero_saved(self) -> Sequence[Saved]:
        return packing.hero_saved(self.book)

    def reward(self, camp: Camp[Hero], encounter: str) -> None:
        player.reward(camp, self.content.encounters[encounter], self.book)

    def prepare(self, camp: Camp[Hero], party: Career) -> None:
        player.prepare(camp, party, self.book)

    def unseen_changes(self) -> dict[str, str]:
        return {MONEY: "what is traded in camp or won by a task"} if self.content.money else {}

    def ready_hero(self, name: str | None, before: str | None = None) -> Hero:
        """The first by default, as they start or as their plan has made them by that encounter."""
        career = named(name, self.parties(), what="hero", key="hero") if name else self.ready_made()
        return player.with_purse(self.camp_before(before, career) if before else self.first_camp(career))

    def battle(self, setup: Setup) -> Battle:
        return Battle(setup, self.book)

    def edge_setup(self, random: Random) -> Setup:
        return generate.edge_setup(self.book, random)

    def trials(self, random: Random) -> Iterator[Trial]:
        yield from super().trials(random)
        yield from trials.trials(self.book, random)
        yield from trials_packed.trials(self.book, random)

    def parties(self) -> Mapping[str, Career]:
        return {name: player.ready_career(ready, self.book) for name, ready in self.content.heroes.items()}

    def setup(self, party: Career, encounter: str, strength: int | None = None) -> Setup | None:
        """Nobody is ambushed."""
        book, stop = self.book, self.content.encounters[encounter]
        if not stop.enemies:
            return None
        camp = self.camp_before(encounter, party)
        carried = {name: camp.stock[name] for name in book.supplies}
        hero = replace(hero_sheet(camp.party[0], book, stop.circumstance), supplies=carried)
        ally = stop.ally or self._companion(camp)
        return Setup(
            [hero, fighter_sheet(ally, book)] if ally else [hero],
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

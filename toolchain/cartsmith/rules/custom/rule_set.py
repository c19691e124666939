"""An author's own rules behind the rule-set protocol."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any

from cartsmith.engine.battle_scripts import forecast
from cartsmith.engine.camp import Camp
from cartsmith.engine.protocol import Build, Folders, Trial
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.engine.save import Saved
from cartsmith.errors import Problem
from cartsmith.formula import Formula
from cartsmith.rules.custom import (
    generate,
    in_cart,
    limits,
    packing,
    questions,
    screens,
    trials,
    trials_packed,
)
from cartsmith.rules.custom.battle import Battle, Setup
from cartsmith.rules.custom.content import Content, Member
from cartsmith.rules.custom.events import Rule
from cartsmith.rules.custom.field import Field
from cartsmith.rules.custom.hero import Hero, new_hero
from cartsmith.rules.custom.mechanics import mechanics
from cartsmith.rules.custom.player import hand_out_gear
from cartsmith.rules.custom.rulebook import Rulebook
from cartsmith.rules.custom.sheet import enemy_sheet, hero_sheet
from cartsmith.rules.custom.sheet_request import SheetRequest
from cartsmith.script import functions_used

Party = Sequence[Member]


class Custom(AdventureRules[Content, Setup, Party, Hero]):
    folders = Folders.shipped("custom")
    content_model = Content
    sheet_request = SheetRequest
    questions = MappingProxyType({"attack": questions.Attack})
    checklist = Rule
    has_builds = False

    def __init__(self, content: Content, formulas: Mapping[str, Formula]) -> None:
        self.book = Rulebook(content)
        super().__init__(content, {**formulas, **({"xp": self.book.xp} if self.book.xp else {})})

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from limits.problems(self.book)

    def mechanics(self) -> Collection[str]:
        return {*super().mechanics(), *mechanics(self.book)}

    def script_functions(self) -> Collection[str]:
        return {"perform_script", *functions_used(packing.all_steps(self.book))}

    def tables(self) -> Mapping[str, object]:
        heroes = list(map(self.hero_in_cart, self.heroes(self.ready_made())))
        return {**super().tables(), **packing.tables(self.book, self.healing), "ready_party": heroes}

    def screen_tables(self) -> Mapping[str, object]:
        return {**super().screen_tables(), **screens.tables(self.book)}

    def heroes(self, party: Party) -> Sequence[Hero]:
        return [new_hero(member, self.book) for member in party]

    def member_names(self) -> Sequence[str]:
        return [member.name for member in self.content.members]

    def hero_in_cart(self, hero: Hero) -> Mapping[Any, object]:
        return in_cart.hero_in_cart(hero, self.book)

    def any_hero(self, random: Random) -> Hero:
        return generate.any_hero(random.choice(self.content.members), self.book, random)

    def hero_saved(self) -> Sequence[Saved]:
        return in_cart.hero_saved(self.content, self.mechanics())

    def reward(self, camp: Camp[Hero], encounter: str) -> None:
        xp = sum(self.content.enemies[name].xp for name in self.content.encounters[encounter].enemies)
        camp.party[:] = [hero.after_gaining(xp) for hero in camp.party]

    def prepare(self, camp: Camp[Hero], party: Party) -> None:
        hand_out_gear(camp, self.content)

    def healing(self, supply: str) -> int:
        """What its script usually restores when the first hero, as they start, uses it on themselves."""
        ability = self.content.items[supply].ability
        if not ability or self.content.abilities[ability].aim == "foe":
            return 0
        field = Field([hero_sheet(self.heroes(self.ready_made())[0], self.book)], [], self.book)
        hero = field.fighters[0]
        field.round = hero.hp = 1
        return max(forecast(self.book.abilities[ability], field, hero, hero).change, 0)

    def battle(self, setup: Setup) -> Battle:
        return Battle(setup, self.book)

    def edge_setup(self, random: Random) -> Setup:
        return generate.edge_setup(self.book, random)

    def trials(self, random: Random) -> Iterator[Trial]:
        yield from super().trials(random)
        yield from trials.trials(self._at_the_start[0], self.book, random)
        yield from trials_packed.trials(self.book, random)

    def parties(self) -> Mapping[str, Party]:
        return {name: party.members for name, party in self.content.parties.items()}

    def setup(self, party: Party, encounter: str, strength: int | None = None) -> Setup:
        row = self.content.encounters[encounter]
        return Setup(
            [hero_sheet(hero, self.book) for hero in self.camp_before(encounter, party).present],
            [enemy_sheet(name, self.book, strength or row.strength) for name in row.enemies],
            None if strength else encounter,
        )

    def random_build(self, random: Random) -> Build[Party]:
        return Build({}, self.ready_made())

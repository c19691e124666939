"""Skirmish behind the rule-set protocol."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from types import MappingProxyType

from cartsmith.engine.protocol import Build, Folders, HitCurve, RuleSet, Trial
from cartsmith.engine.save import Saved
from cartsmith.errors import Problem
from cartsmith.rules.skirmish import generate, limits, packing, questions
from cartsmith.rules.skirmish.battle import Battle, Setup
from cartsmith.rules.skirmish.camp import Camp
from cartsmith.rules.skirmish.content import Content
from cartsmith.rules.skirmish.events import Rule
from cartsmith.rules.skirmish.hero import Hero, hero_sheet, new_hero, spending

Party = Sequence[Hero]


class Skirmish(RuleSet[Content, Setup, Party]):
    folders = Folders.shipped("skirmish")
    content_model = Content
    sheet_request = questions.SheetRequest
    questions = MappingProxyType(
        {
            "hit": questions.Hit,
            "attack": questions.Attack,
            "flee": questions.Flee,
            "rise": questions.Rise,
            "loot": questions.Loot,
        }
    )
    checklist = Rule
    lead = "skill minus speed, at speed 20"

    def problems(self) -> Iterator[Problem]:
        return limits.problems(self.content, self.formulas)

    def mechanics(self) -> Collection[str]:
        return packing.mechanics(self.content)

    def tables(self) -> Mapping[str, object]:
        return packing.tables(self.content, self.formulas)

    def saved(self) -> Sequence[Saved]:
        return packing.saved(self.content)

    def head_start(self, encounter: str) -> Mapping[str, object]:
        camp = self._camp_before(encounter, self.ready_made())
        return {
            "party": [packing.hero_record(hero, self.content) for hero in camp.party],
            "stock": [camp.stock[item] for item in self.content.items],
        }

    def battle(self, setup: Setup) -> Battle:
        return Battle(setup, self.content, self.formulas)

    def edge_setup(self, random: Random) -> Setup:
        return generate.edge_setup(self.content, random)

    def trials(self, random: Random) -> Iterator[Trial]:
        return generate.trials(self.content, self.formulas, random)

    def parties(self) -> Mapping[str, Party]:
        return {
            name: [new_hero(calling, self.content) for calling in party.members]
            for name, party in self.content.parties.items()
        }

    def setup(self, party: Party, encounter: str, strength: int | None = None) -> Setup:
        heroes = self._camp_before(encounter, party).party
        sheets = [hero_sheet(hero, self.content, self.formulas) for hero in heroes]
        return packing.encounter_setup(encounter, sheets, self.content, self.formulas, strength)

    def random_build(self, random: Random) -> Build[Party]:
        """A random character in the ready-made party, in place of their own calling or else of the last."""
        hero, party = generate.legal_hero(self.content, random), list(self.ready_made())
        callings = [member.calling for member in party]
        party[callings.index(hero.calling) if hero.calling in callings else -1] = hero
        spent = spending(hero, self.content.rulings)
        order = sorted(spent, key=spent.__getitem__)
        return Build({"calling": hero.calling, "most points": order[-1], "fewest points": order[0]}, party)

    def hit_curves(self) -> Sequence[HitCurve]:
        return [
            HitCurve(
                f"advantage: {side}",
                {lead: questions.Hit(skill=20 + lead, speed=20, advantage=side) for lead in range(-19, 13)},
            )
            for side in questions.EDGES
        ]

    def _camp_before(self, encounter: str, party: Party) -> Camp:
        """Lucky finds are not counted on."""
        camp = Camp(party, self.content)
        for earlier in self.content.route_to(encounter):
            camp.claim_spoils(earlier, None)
            camp.prepare()
        return camp

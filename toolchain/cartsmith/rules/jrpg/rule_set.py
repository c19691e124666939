"""jrpg behind the rule-set protocol."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from types import MappingProxyType

from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Build, Folders, HitCurve, RuleSet, Trial
from cartsmith.engine.save import Saved
from cartsmith.errors import Problem
from cartsmith.rules.jrpg import generate, limits, packing, questions
from cartsmith.rules.jrpg.battle import Battle
from cartsmith.rules.jrpg.book import Book
from cartsmith.rules.jrpg.camp import Camp
from cartsmith.rules.jrpg.content import ATTRIBUTES, FRONT_LINE, Content, Member
from cartsmith.rules.jrpg.events import Rule
from cartsmith.rules.jrpg.sheet import Sheet, enemy_sheet, hero_sheet
from cartsmith.rules.jrpg.sheet_request import SheetRequest

Party = Sequence[Member]


@dataclass(frozen=True)
class Setup:
    party: Sequence[Sheet]
    enemies: Sequence[Sheet]
    encounter: str | None = None
    """If given, the cart takes the enemies from its own content."""

    def in_cart(self) -> dict[str, object]:
        return {
            "party": [packing.sheet_in_cart(sheet) for sheet in self.party],
            "encounter": Ref("encounters", self.encounter)
            if self.encounter
            else {"enemies": [packing.sheet_in_cart(sheet) for sheet in self.enemies]},
        }


class Jrpg(RuleSet[Content, Setup, Party]):
    folders = Folders.shipped("jrpg")
    content_model = Content
    sheet_request = SheetRequest
    questions = MappingProxyType(
        {
            "attack": questions.Attack,
            "skill": questions.Skill,
            "initiative": questions.Initiative,
            "move": questions.Move,
        }
    )
    checklist = Rule
    lead = "dex minus agi, or special power minus evasion"

    @cached_property
    def book(self) -> Book:
        return Book(self.content, self.formulas)

    def problems(self) -> Iterator[Problem]:
        return limits.problems(self.book)

    def mechanics(self) -> Collection[str]:
        return packing.mechanics(self.book)

    def tables(self) -> Mapping[str, object]:
        return packing.tables(self.book)

    def saved(self) -> Sequence[Saved]:
        return packing.saved(self.book)

    def head_start(self, encounter: str) -> Mapping[str, object]:
        camp = self._camp_before(encounter, self.ready_made())
        return {
            "party": [packing.hero_in_cart(hero, self.book) for hero in camp.party],
            "stock": [camp.stock[item] for item in self.content.items],
        }

    def battle(self, setup: Setup) -> Battle:
        return Battle(setup.party, setup.enemies, self.book)

    def edge_setup(self, random: Random) -> Setup:
        party, enemies = generate.edge_sides(self.book, random)
        return Setup(party, enemies)

    def trials(self, random: Random) -> Iterator[Trial]:
        return generate.trials(self.book, random)

    def parties(self) -> Mapping[str, Party]:
        return {name: party.members for name, party in self.content.parties.items()}

    def setup(self, party: Party, encounter: str, strength: int | None = None) -> Setup:
        camp, row = self._camp_before(encounter, party), self.content.encounters[encounter]
        return Setup(
            [hero_sheet(hero, self.book) for hero in camp.party[:FRONT_LINE]],
            [enemy_sheet(name, self.book, strength or row.strength) for name in row.enemies],
            None if strength else encounter,
        )

    def random_build(self, random: Random) -> Build[Party]:
        """Any character and growth in the lead, with the rest of the ready-made party."""
        character = random.choice(list(self.content.characters))
        favours = random.choice([None, *ATTRIBUTES]) if self.book.rulings.manual_growth else None
        growth = "manual" if favours else "automatic"
        leader = Member.model_construct(character=character, growth=growth, favours=favours)
        ready_made = self.ready_made()
        rest = [member for member in ready_made if member.character != character]
        if len(rest) == len(ready_made):
            rest = rest[1:]
        traits = {"character": character, "growth": f"favours {favours}" if favours else growth}
        return Build(traits, [leader, *rest])

    def hit_curves(self) -> Sequence[HitCurve]:
        leads = range(-44, 45, 4)
        weapon = {lead: questions.Attack(dex=50 + lead, agi=50) for lead in leads}
        skill = {lead: questions.Skill(special=50 + lead, evasion=50) for lead in leads}
        return [HitCurve("weapon against agi 50", weapon), HitCurve("skill against evasion 50", skill)]

    def _camp_before(self, encounter: str, party: Party) -> Camp:
        camp = Camp(party, self.book)
        for earlier in self.content.route_to(encounter):
            camp.after_victory(earlier)
        return camp

"""Body/Mind/Spirit behind the rule-set protocol."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from types import MappingProxyType

from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Build, Folders, HitCurve, RuleSet, Trial
from cartsmith.engine.save import Saved
from cartsmith.errors import Problem
from cartsmith.formula import Formula
from cartsmith.rules.bms import generate, limits, packing, questions
from cartsmith.rules.bms.battle import Battle, Setup
from cartsmith.rules.bms.camp import Camp
from cartsmith.rules.bms.content import ATTRIBUTES, PARTY_LEVELS, Content
from cartsmith.rules.bms.events import Rule
from cartsmith.rules.bms.hero import Hero, make_hero
from cartsmith.rules.bms.sheet import enemy_sheet

Party = Sequence[Hero]
MOODS = {1: "upbeat", 0: "neither", -1: "downbeat"}
TEMPERS = {1: "impulsive", 0: "neither", -1: "disciplined"}


class Bms(RuleSet[Content, Setup, Party]):
    folders = Folders.shipped("bms")
    content_model = Content
    sheet_request = questions.SheetRequest
    questions = MappingProxyType(
        {
            "contest": questions.Contest,
            "attack": questions.Attack,
            "duration": questions.Duration,
            "check": questions.Check,
        }
    )
    checklist = Rule
    lead = "accuracy minus defence, at defence 50"

    def __init__(self, content: Content, formulas: Mapping[str, Formula]) -> None:
        super().__init__(content, formulas)
        self._camps: dict[str | None, Camp] = {}

    def problems(self) -> Iterator[Problem]:
        return limits.problems(self.content, self.formulas)

    def mechanics(self) -> Collection[str]:
        return packing.mechanics(self.content, self.formulas)

    def tables(self) -> Mapping[str, object]:
        return packing.tables(self.content, self.formulas)

    def saved(self) -> Sequence[Saved]:
        return packing.saved(self.content)

    def head_start(self, encounter: str) -> Mapping[str, object]:
        camp = self._camp_before(encounter, self.ready_made())
        return {"party": camp.party, "stock": [camp.stock[item] for item in self.content.items]}

    def battle(self, setup: Setup) -> Battle:
        return Battle(setup, self.content)

    def edge_setup(self, random: Random) -> Setup:
        return generate.edge_setup(self.content, random)

    def trials(self, random: Random) -> Iterator[Trial]:
        return generate.trials(self.content, self.formulas, random)

    def parties(self) -> Mapping[str, Party]:
        return {
            name: [
                make_hero(member, level, self.content, member.name)
                for member, level in zip(party.members, PARTY_LEVELS, strict=True)
            ]
            for name, party in self.content.parties.items()
        }

    def setup(self, party: Party, encounter: str, strength: int | None = None) -> Setup:
        content = self.content
        camp = self._camp_before(encounter, party)
        row = content.encounters[encounter]
        return Setup(
            [camp.sheet(hero) for hero in camp.party],
            [
                enemy_sheet(content.enemies[name], content, self.formulas, strength or row.strength)
                for name in row.enemies
            ],
            None if strength else Ref("encounters", encounter),
        )

    def random_build(self, random: Random) -> Build[Party]:
        """A random leader, with the rest of the ready-made party."""
        hero = generate.legal_hero(PARTY_LEVELS[0], self.content, self.formulas, random)
        groups = list(hero.groups)
        traits: dict[str, str] = {
            "group": groups[0],
            "second group": groups[1] if groups[1:] else "none",
            **{str(name): str(getattr(hero, name)) for name in ATTRIBUTES},
            "mood": MOODS[hero.mood],
            "temper": TEMPERS[hero.temper],
        }
        return Build(traits, [hero, *self.ready_made()[1:]])

    def hit_curves(self) -> Sequence[HitCurve]:
        large = self.content.rulings.large_die
        dice = {
            "d6 against d6": {},
            f"fight: d{large} against d6": {"attack_die": large},
            f"dodge: d6 against d{large}": {"defence_die": large},
        }
        return [
            HitCurve(
                name,
                {lead: questions.Contest(accuracy=50 + lead, defence=50, **sides) for lead in range(-16, 17)},
            )
            for name, sides in dice.items()
        ]

    def _camp_before(self, encounter: str, party: Party) -> Camp:
        """Each camp builds on the one before, so those of the last party asked about are kept."""
        if not self._camps or self._camps[None].party != list(party):
            self._camps = {None: Camp(party, self.content, self.formulas)}
        camp = self._camps[None]
        for won in self.content.route_to(encounter):
            if won not in self._camps:
                self._camps[won] = camp.after_victory(won)
            camp = self._camps[won]
        return camp

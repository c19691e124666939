"""Skirmish behind the rule-set protocol."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from types import MappingProxyType

from cartsmith.engine.camp import Camp
from cartsmith.engine.protocol import Build, Folders, HitCurve, Trial
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.engine.save import Row, Saved
from cartsmith.errors import Problem
from cartsmith.rules.skirmish import generate, limits, packing, player, questions, screens, trials
from cartsmith.rules.skirmish.battle import Battle
from cartsmith.rules.skirmish.content import Content
from cartsmith.rules.skirmish.events import Rule
from cartsmith.rules.skirmish.hero import Hero, new_hero, spending
from cartsmith.rules.skirmish.in_cart import hero_in_cart
from cartsmith.rules.skirmish.lineup import Setup, line_up
from cartsmith.rules.skirmish.mechanics import mechanics
from cartsmith.rules.skirmish.party import give_points
from cartsmith.rules.skirmish.sheet import hero_sheet
from cartsmith.rules.skirmish.sheet_request import SheetRequest

Party = Sequence[Hero]


class Skirmish(AdventureRules[Content, Setup, Party, Hero]):
    folders = Folders.shipped("skirmish")
    content_model = Content
    sheet_request = SheetRequest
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
        yield from super().problems()
        yield from limits.problems(self.content, self.formulas)

    def mechanics(self) -> Collection[str]:
        return {*super().mechanics(), *mechanics(self.content)}

    def tables(self) -> Mapping[str, object]:
        return {**super().tables(), **packing.tables(self.content, self.formulas)}

    def screen_tables(self) -> Mapping[str, object]:
        return {**super().screen_tables(), **screens.tables(self.content, self.mechanics())}

    def saved(self) -> Sequence[Saved]:
        """`scouted` is the stop that the whole party got away from. A world has none."""
        return [
            *super().saved(),
            *([] if self.content.world else [Row("scouted", "encounters", optional=True)]),
        ]

    def heroes(self, party: Party) -> Sequence[Hero]:
        return party

    def member_names(self) -> Sequence[str]:
        return [self.content.callings[name].name for name in self.content.ready_members]

    def hero_in_cart(self, hero: Hero) -> Mapping[str, object]:
        return hero_in_cart(hero, self.content)

    def any_hero(self, random: Random) -> Hero:
        return generate.any_hero(self.content, random)

    def hero_saved(self) -> Sequence[Saved]:
        return packing.hero_saved(self.content)

    def reward(self, camp: Camp[Hero], encounter: str) -> None:
        """Lucky finds are not counted on."""
        give_points(camp, encounter, self.content)

    def prepare(self, camp: Camp[Hero], party: Party) -> None:
        player.prepare(camp, party, self.content)

    def unseen_changes(self) -> dict[str, str]:
        """Gear can only be swapped, and a tome is gone once it is read."""
        gear = (name for name, item in self.content.items.items() if item.kind not in ("key", "supply"))
        finds = (stop.lucky_find for stop in self.content.encounters.values() if stop.lucky_find)
        return dict.fromkeys(gear, "gear that is put to use") | dict.fromkeys(finds, "lucky finds")

    def healing(self, supply: str) -> int:
        return self.content.tricks[str(self.content.items[supply].ability)].heal or 0

    def battle(self, setup: Setup) -> Battle:
        return Battle(setup, self.content, self.formulas)

    def edge_setup(self, random: Random) -> Setup:
        return generate.edge_setup(self.content, random)

    def trials(self, random: Random) -> Iterator[Trial]:
        yield from super().trials(random)
        yield from trials.trials(self.content, self.formulas, random)

    def parties(self) -> Mapping[str, Party]:
        return {
            name: [new_hero(calling, self.content) for calling in party.members]
            for name, party in self.content.parties.items()
        }

    def setup(self, party: Party, encounter: str, strength: int | None = None) -> Setup:
        content, camp = self.content, self.camp_before(encounter, party)
        sheets = [hero_sheet(hero, content, self.formulas) for hero in camp.present]
        stock = {item: camp.stock[item] for item in content.goods} if content.of_kind("supply") else {}
        return replace(line_up(encounter, sheets, content, self.formulas, strength), stock=stock)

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

"""Exploding pools behind the rule-set protocol. A party is one hero."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from types import MappingProxyType
from typing import Any

from cartsmith.engine.camp import Camp, Shopping, Step
from cartsmith.engine.protocol import Build, Folders, HitCurve, Trial
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.engine.save import Number, Saved
from cartsmith.errors import Problem
from cartsmith.rules.d8 import generate, limits, packing, player, questions, screens, trials
from cartsmith.rules.d8.battle import Battle
from cartsmith.rules.d8.content import ATTRIBUTES, Content, Cover, Distance
from cartsmith.rules.d8.events import Rule
from cartsmith.rules.d8.hero import Hero, ready_made, share_out
from cartsmith.rules.d8.lineup import Setup, stages
from cartsmith.rules.d8.mechanics import mechanics
from cartsmith.rules.d8.sheet_request import SheetRequest

DEFENCE_DICE = 6
COMPANION = 2
"""Their place in the party."""


class D8(AdventureRules[Content, Setup, Hero, Hero]):
    folders = Folders.shipped("d8")
    content_model = Content
    sheet_request = SheetRequest
    questions = MappingProxyType(
        {
            "roll": questions.Roll,
            "task": questions.Task,
            "feat": questions.Feat,
            "opposed": questions.Opposed,
            "attack": questions.Attack,
        }
    )
    checklist = Rule
    lead = f"attack dice minus defence dice, against {DEFENCE_DICE}"
    solo = True
    has_gear = False

    @cached_property
    def _obtainable(self) -> set[str]:
        """The goods that the stock can come to hold, or that a script asks it about."""
        content = self.content
        calls = (self.scripts.calls(name) for name in ("give", "take", "has", "shop") if self.scripts)
        return {
            *(name for found in calls for call in found for name in call.arguments if isinstance(name, str)),
            *(name for row in content.encounters.values() for name in row.loot),
            *(name for name, item in content.items.items() if item.kind != "gear"),
        }

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from limits.problems(self.content, self.formulas)

    def mechanics(self) -> Collection[str]:
        return {*super().mechanics(), *mechanics(self.content, self._obtainable)}

    def tables(self) -> Mapping[str, object]:
        return {**super().tables(), **packing.tables(self.content, self.formulas)}

    def screen_tables(self) -> Mapping[str, object]:
        return {**super().screen_tables(), **screens.tables(self.content)}

    def saved(self) -> Sequence[Saved]:
        return [*super().saved(), *[Number("companion_away")] * self.content.has_joining]

    def any_hero(self, random: Random) -> Hero:
        return generate.any_hero(self.content, self.formulas, random)

    def hero_saved(self) -> Sequence[Saved]:
        return packing.hero_saved(self.content)

    def hero_in_cart(self, hero: Hero) -> Mapping[Any, object]:
        return hero.in_cart_of(self.content)

    def camp_in_cart(self, camp: Camp[Hero]) -> dict[str, object]:
        away = int(COMPANION in camp.away) if self.content.has_joining else None
        return super().camp_in_cart(camp) | {"companion_away": away}

    def heroes(self, party: Hero) -> Sequence[Hero]:
        return [party]

    def member_names(self) -> Sequence[str]:
        return [limits.HERO_NAME, *[self.content.companion_name] * (self.content.companion is not None)]

    def reward(self, camp: Camp[Hero], encounter: str) -> None:
        player.reward(camp, self.content.encounters[encounter], self.content, self.formulas)

    def prepare(self, camp: Camp[Hero], party: Hero) -> None:
        if camp.party[0].level:
            camp.party[0] = share_out(camp.party[0], self.content, self.formulas)

    def after(self, camp: Camp[Hero], step: Step, party: Hero) -> Camp[Hero]:
        if isinstance(step, Shopping):  # gear is never put on, so the engine would buy none
            return player.after_shopping(camp, step, self.content)
        return super().after(camp, step, party)

    def healing(self, supply: str) -> int:
        item = self.content.items[supply]
        return item.restores if item.ability and self.content.abilities[item.ability].heals else 0

    def battle(self, setup: Setup) -> Battle:
        return Battle(setup)

    def edge_setup(self, random: Random) -> Setup:
        return generate.edge_setup(self.content, self.formulas, self._obtainable, random)

    def trials(self, random: Random) -> Iterator[Trial]:
        yield from super().trials(random)
        stock = generate.any_stock(self.content, self._obtainable, random)
        yield from trials.trials(self.content, self.formulas, stock, random)
        if self.content.has_joining:
            yield trials.companion(COMPANION in self.starts_away(), random)

    def parties(self) -> Mapping[str, Hero]:
        return {name: ready_made(name, self.content, self.formulas) for name in self.content.archetypes}

    def setup(self, party: Hero, encounter: str, strength: int | None = None) -> Setup:
        beats = stages(encounter, self.content, self.formulas, strength)
        camp, packed = self.camp_before(encounter, party), None if strength else encounter
        return Setup(camp.party[0], beats, self.content, self.formulas, packed, camp.stock)

    def random_build(self, random: Random) -> Build[Hero]:
        hero = generate.legal_hero(self.content, random)
        traits: dict[str, str] = {
            "archetype": hero.archetype,
            "speciality": hero.speciality or "none",
            "best skill": max(hero.skills, key=hero.dice.__getitem__),
            **{str(name): str(hero.dice[name]) for name in ATTRIBUTES},
        }
        return Build(traits, hero)

    def hit_curves(self) -> Sequence[HitCurve]:
        places: dict[str, tuple[Distance, Cover]] = {
            "close, in the open": ("close", "none"),
            "near, shielded": ("near", "shielded"),
            "far, behind a brick wall": ("far", "brick_wall"),
        }
        return [
            HitCurve(
                name,
                {
                    lead: questions.Attack(
                        dice=DEFENCE_DICE + lead, defence=DEFENCE_DICE, distance=distance, cover=cover
                    )
                    for lead in range(-4, 9, 2)
                },
            )
            for name, (distance, cover) in places.items()
        ]

"""Exploding pools behind the rule-set protocol. A party is one hero."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from types import MappingProxyType

from cartsmith.engine.protocol import Build, Folders, HitCurve, RuleSet, Trial
from cartsmith.engine.save import Saved
from cartsmith.errors import Problem
from cartsmith.rules.d8 import generate, limits, packing, questions
from cartsmith.rules.d8.battle import Battle
from cartsmith.rules.d8.content import ATTRIBUTES, Content, Cover, Distance
from cartsmith.rules.d8.events import Rule
from cartsmith.rules.d8.hero import Hero, advance, ready_made, share_out
from cartsmith.rules.d8.scene import Setup, stages

USUAL_FOURS = 2
"""The take-4 points that a hero is taken to bring from earlier scenes."""
DEFENCE_DICE = 6


class D8(RuleSet[Content, Setup, Hero]):
    folders = Folders.shipped("d8")
    content_model = Content
    sheet_request = questions.SheetRequest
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

    def problems(self) -> Iterator[Problem]:
        return limits.problems(self.content, self.formulas)

    def mechanics(self) -> Collection[str]:
        return packing.mechanics(self.content)

    def tables(self) -> Mapping[str, object]:
        return packing.tables(self.content, self.formulas)

    def saved(self) -> Sequence[Saved]:
        return packing.saved(self.content)

    def head_start(self, encounter: str) -> Mapping[str, object]:
        hero = self._hero_before(encounter, self.ready_made())
        return {"hero": hero.in_cart_of(self.content)}

    def battle(self, setup: Setup) -> Battle:
        return Battle(setup)

    def edge_setup(self, random: Random) -> Setup:
        return generate.edge_setup(self.content, self.formulas, random)

    def trials(self, random: Random) -> Iterator[Trial]:
        return generate.trials(self.content, self.formulas, random)

    def parties(self) -> Mapping[str, Hero]:
        return {name: ready_made(name, self.content, self.formulas) for name in self.content.archetypes}

    def setup(self, party: Hero, encounter: str, strength: int | None = None) -> Setup:
        beats = stages(encounter, self.content, self.formulas, strength)
        hero = self._hero_before(encounter, party)
        return Setup(hero, beats, self.content, self.formulas, None if strength else encounter)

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

    def _hero_before(self, encounter: str, hero: Hero) -> Hero:
        """With the average XP of each beat's approaches, and new dice dealt by the archetype's order."""
        for name in self.content.route_to(encounter):
            row = self.content.encounters[name]
            xp = sum(
                sum(way.xp for way in beat.approaches) // (len(beat.approaches) or 1) for beat in row.beats
            )
            hero = replace(hero, xp=hero.xp + xp, fours=USUAL_FOURS)
            hero = share_out(advance(hero, row, self.formulas), self.content, self.formulas)
        return hero

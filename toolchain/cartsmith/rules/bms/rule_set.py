"""Body/Mind/Spirit behind the rule-set protocol."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from types import MappingProxyType

from cartsmith.engine.camp import Camp
from cartsmith.engine.content import Ref, Text
from cartsmith.engine.protocol import Build, Folders, HitCurve, Trial
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.engine.save import Saved
from cartsmith.errors import Problem
from cartsmith.rules.bms import generate, limits, packing, questions, screens, trials
from cartsmith.rules.bms.battle import Battle, Setup
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.events import Rule
from cartsmith.rules.bms.hero import Hero, make_party
from cartsmith.rules.bms.mechanics import mechanics
from cartsmith.rules.bms.party import gain_levels
from cartsmith.rules.bms.player import Player
from cartsmith.rules.bms.scripts import BattleScripts, read_scripts
from cartsmith.rules.bms.sheet import enemy_sheet, hero_sheet
from cartsmith.rules.bms.sheet_request import SheetRequest
from cartsmith.rules.bms.stats import ATTRIBUTES, PARTY_LEVELS
from cartsmith.script import functions_used

Party = Sequence[Hero]
MOODS = {1: "upbeat", 0: "neither", -1: "downbeat"}
TEMPERS = {1: "impulsive", 0: "neither", -1: "disciplined"}


class Bms(AdventureRules[Content, Setup, Party, Hero]):
    folders = Folders.shipped("bms")
    content_model = Content
    sheet_request = SheetRequest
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

    battle_scripts = BattleScripts()

    def read_scripts(self, fit: Callable[[Text], object], lua_functions: Collection[str]) -> None:
        super().read_scripts(fit, lua_functions)
        self.battle_scripts = read_scripts(self.content, self.formulas, fit)

    def script_functions(self) -> Collection[str]:
        scripts = self.battle_scripts
        return (
            {"run_script", *functions_used(scripts.all_steps())} if scripts.abilities or scripts.plans else ()
        )

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from limits.problems(self.content, self.formulas)

    def mechanics(self) -> Collection[str]:
        return {*super().mechanics(), *mechanics(self.content, self.formulas, self.battle_scripts)}

    def tables(self) -> Mapping[str, object]:
        return {**super().tables(), **packing.tables(self.content, self.formulas, self.battle_scripts)}

    def screen_tables(self) -> Mapping[str, object]:
        return {**super().screen_tables(), **screens.tables(self.content, self.formulas)}

    def trials(self, random: Random) -> Iterator[Trial]:
        yield from super().trials(random)
        yield from trials.trials(self.content, self.formulas, random)

    def parties(self) -> Mapping[str, Party]:
        return {name: make_party(party.members, self.content) for name, party in self.content.parties.items()}

    def heroes(self, party: Party) -> Party:
        return party

    def member_names(self) -> Sequence[str]:
        return [member.name for member in self.content.ready_members]

    def hero_in_cart(self, hero: Hero) -> Mapping[str, object]:
        return hero.in_cart()

    def any_hero(self, random: Random) -> Hero:
        return generate.any_hero(self.content, random)

    def hero_saved(self) -> Sequence[Saved]:
        return packing.hero_saved(self.content)

    def reward(self, camp: Camp[Hero], encounter: str) -> None:
        gain_levels(camp, self.content.encounters[encounter].level_up, self.content)

    def prepare(self, camp: Camp[Hero], party: Party) -> None:
        self._player.prepare(camp)

    @cached_property
    def _player(self) -> Player:
        return Player(self.content, self.formulas)

    def unseen_changes(self) -> dict[str, str]:
        recipes = self.content.recipes.values() if self.content.features.crafting else ()
        crafted = (item for recipe in recipes for item in (recipe.makes, *recipe.needs))
        groups = self.content.groups.values() if self.content.features.creator else ()
        issued = (item for group in groups for item in (group.weapon, group.armour) if item)
        return (
            dict.fromkeys(issued, "the gear that a remade hero starts with")
            | super().unseen_changes()
            | dict.fromkeys(crafted, "crafting")
        )

    def healing(self, supply: str) -> int:
        return self.content.abilities[self.content.items[supply].ability or ""].heal or 0

    def battle(self, setup: Setup) -> Battle:
        return Battle(setup, self.content, self.battle_scripts)

    def edge_setup(self, random: Random) -> Setup:
        return generate.edge_setup(self.content, random)

    def setup(self, party: Party, encounter: str, strength: int | None = None) -> Setup:
        content, formulas = self.content, self.formulas
        camp, row = self.camp_before(encounter, party), content.encounters[encounter]
        return Setup(
            [hero_sheet(hero, content, formulas) for hero in camp.present],
            [enemy_sheet(name, content, formulas, strength or row.strength) for name in row.enemies],
            None if strength else Ref("encounters", encounter),
            camp.counts() if content.supplies else (),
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

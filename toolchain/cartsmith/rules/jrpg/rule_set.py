"""jrpg behind the rule-set protocol."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from types import MappingProxyType

from cartsmith.engine.battle_scripts import lua_functions
from cartsmith.engine.camp import Camp
from cartsmith.engine.content import Text
from cartsmith.engine.protocol import Build, Folders, HitCurve, Trial
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.engine.save import Saved
from cartsmith.errors import Problem
from cartsmith.rules.jrpg import generate, limits, packing, player, questions, screens, scripts, trials
from cartsmith.rules.jrpg.battle import Battle, Setup
from cartsmith.rules.jrpg.content import Content, Member
from cartsmith.rules.jrpg.events import Rule
from cartsmith.rules.jrpg.hero import Hero, new_hero
from cartsmith.rules.jrpg.in_cart import hero_in_cart
from cartsmith.rules.jrpg.mechanics import mechanics
from cartsmith.rules.jrpg.party import healing
from cartsmith.rules.jrpg.rulebook import Rulebook
from cartsmith.rules.jrpg.sheet import enemy_sheet, hero_sheet
from cartsmith.rules.jrpg.sheet_request import SheetRequest
from cartsmith.rules.jrpg.stats import ATTRIBUTES, FRONT_LINE

Party = Sequence[Member]


class Jrpg(AdventureRules[Content, Setup, Party, Hero]):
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
    _script_problems: Sequence[Problem] = ()

    @cached_property
    def book(self) -> Rulebook:
        return Rulebook(self.content, self.formulas)

    def read_scripts(self, fit: Callable[[Text], object], lua_functions: Collection[str]) -> None:
        self._script_problems = scripts.read_into(self.book, fit)
        super().read_scripts(fit, lua_functions)

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from limits.problems(self.book)
        yield from self._script_problems

    def warnings(self) -> Iterator[Problem]:
        return limits.warnings(self.book)

    def mechanics(self) -> Collection[str]:
        return {*super().mechanics(), *mechanics(self.book)}

    def script_functions(self) -> Collection[str]:
        return lua_functions([*self.book.scripts.values(), *self.book.plans.values()])

    def tables(self) -> Mapping[str, object]:
        ready_party = list(map(self.hero_in_cart, self.heroes(self.ready_made())))
        return {**super().tables(), **packing.tables(self.book), "ready_party": ready_party}

    def screen_tables(self) -> Mapping[str, object]:
        return {**super().screen_tables(), **screens.tables(self.content, self.mechanics())}

    def trials(self, random: Random) -> Iterator[Trial]:
        yield from super().trials(random)
        yield from trials.trials(self.book, random)

    def parties(self) -> Mapping[str, Party]:
        return {name: party.members for name, party in self.content.parties.items()}

    def heroes(self, party: Party) -> Sequence[Hero]:
        return [player.spend(new_hero(one.character, one.growth, self.book), one, self.book) for one in party]

    def member_names(self) -> Sequence[str]:
        return [self.content.characters[member.character].name for member in self.content.ready_members]

    def hero_in_cart(self, hero: Hero) -> Mapping[str | int, object]:
        return hero_in_cart(hero, self.book)

    def any_hero(self, random: Random) -> Hero:
        return generate.any_hero(self.book, random)

    def hero_saved(self) -> Sequence[Saved]:
        return packing.hero_saved(self.book)

    def reward(self, camp: Camp[Hero], encounter: str) -> None:
        player.win(camp, encounter, self.book)

    def prepare(self, camp: Camp[Hero], party: Party) -> None:
        player.prepare(camp, party, self.book)

    def healing(self, supply: str) -> int:
        return healing(supply, self.book)

    def battle(self, setup: Setup) -> Battle:
        return Battle(setup.party, setup.enemies, self.book, setup.stock)

    def edge_setup(self, random: Random) -> Setup:
        party, enemies = generate.edge_sides(self.book, random)
        return Setup(party, enemies, stock={item: random.randint(0, 2) for item in self._counted})

    def setup(self, party: Party, encounter: str, strength: int | None = None) -> Setup:
        camp, row = self.camp_before(encounter, party), self.content.encounters[encounter]
        return Setup(
            [hero_sheet(hero, self.book) for hero in camp.present[:FRONT_LINE]],
            [enemy_sheet(name, self.book, strength or row.strength) for name in row.enemies],
            None if strength else encounter,
            {item: camp.stock[item] for item in self._counted},
        )

    @property
    def _counted(self) -> Sequence[str]:
        """What a battle must know the stock of."""
        return self.content.goods if self.book.supplies else ()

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

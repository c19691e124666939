"""The base of a rule set that is built on the engine, and so brings only its characters and its battle."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from cartsmith.engine import limits, packing, trials
from cartsmith.engine.adventure import Adventure
from cartsmith.engine.camp import Camp, Find, HeroT, Regroup, Shopping, Step
from cartsmith.engine.content import Ref, Text
from cartsmith.engine.items import MONEY
from cartsmith.engine.protocol import PartyT, RuleSet, SetupT, Trial
from cartsmith.engine.save import Saved
from cartsmith.engine.world import shop
from cartsmith.engine.world.packing import Packing
from cartsmith.engine.world.scripts import Scripts
from cartsmith.engine.world.trials import shop_trials, survey
from cartsmith.engine.world.vocabulary import Setting
from cartsmith.errors import Problem
from cartsmith.formula import Formula

AdventureT = TypeVar("AdventureT", bound=Adventure)


class AdventureRules(RuleSet[AdventureT, SetupT, PartyT], Generic[AdventureT, SetupT, PartyT, HeroT]):
    """Extend `problems`, `mechanics`, `tables`, `screen_tables` and `trials`, and start from `super()`'s.

    A party is what a player starts with and means to make of it. Its heroes change along the way.
    """

    solo: ClassVar[bool] = False
    """The Lua has one `hero` in place of the list `party`."""
    has_gear: ClassVar[bool] = True
    """Gear comes from the stock, so there is one even in a game with no keys, supplies or money."""

    def __init__(self, content: AdventureT, formulas: Mapping[str, Formula]) -> None:
        super().__init__(content, formulas)
        self._party: PartyT | None = None
        self._camps: dict[tuple[Step, ...], Camp[HeroT]] = {}
        self.scripts: Scripts | None = None
        """Those outside battle, if the game has any."""
        self.scripts_in_cart: Packing | None = None
        self.guide: Callable[[str], Sequence[Step]] = content.route_to
        """Finds the way to a fight. The loader gives a world one that follows the proof."""

    def read_scripts(self, fit: Callable[[Text], object], lua_functions: Collection[str]) -> None:
        """For the loader, once the maps are found good. Raises `BadInput`."""
        if self.content.world or self.content.script_sources:
            setting = Setting(fit, self.member_names(), self.starts_away(), lua_functions)
            self.scripts = Scripts(self.content, setting)
            self.scripts_in_cart = Packing(self.scripts)

    @abstractmethod
    def heroes(self, party: PartyT) -> Sequence[HeroT]:
        """As they start the game."""

    @abstractmethod
    def member_names(self) -> Sequence[str]:
        """The ready-made party's, by which `away`, `join` and `leave` know them."""

    @abstractmethod
    def hero_in_cart(self, hero: HeroT) -> Mapping[Any, object]: ...

    @abstractmethod
    def hero_saved(self) -> Sequence[Saved]:
        """The fields of a hero that a save holds."""

    @abstractmethod
    def reward(self, camp: Camp[HeroT], encounter: str) -> None:
        """Gives the heroes what that victory brings, besides its loot."""

    @abstractmethod
    def prepare(self, camp: Camp[HeroT], party: PartyT) -> None:
        """Spends points and hands out gear, as a sensible player would."""

    def any_hero(self, random: Random) -> HeroT:
        """One that play could make, with what the ready-made party may never have. A save must hold it."""
        return random.choice(self.heroes(random.choice(list(self.parties().values()))))

    def healing(self, supply: str) -> int:
        """The HP that a supply restores outside battle."""
        return 0

    def script_functions(self) -> Collection[str]:
        """The Lua functions that its battle scripts call. With any, the cart gets the interpreter."""
        return ()

    def unseen_changes(self) -> dict[str, str]:
        """Goods that come or go other than by scripts, loot, shops and supplies, each with how.

        A world's proof cannot follow those, and says so where they matter.
        """
        heroes = map(self.hero_in_cart, self.heroes(self.ready_made()))
        worn = (
            one for hero in heroes for one in hero.values() if isinstance(one, Ref) and one.table == "items"
        )
        return dict.fromkeys(worn, "the gear that the party starts with")

    def way_to(self, encounter: str) -> Sequence[Step]:
        """What a player has won and found before that fight."""
        return self.guide(encounter)

    def first_camp(self, party: PartyT) -> Camp[HeroT]:
        return Camp.new(self.content, self.heroes(party), self.starts_away())

    def camp_before(self, encounter: str, party: PartyT) -> Camp[HeroT]:
        return self.camp_after(self.way_to(encounter), party)

    def camp_after(self, way: Sequence[Step], party: PartyT) -> Camp[HeroT]:
        """Each camp builds on the one before, so those of the last party asked about are kept."""
        if not self._camps or party != self._party:
            self._party, self._camps = party, {(): self.first_camp(party)}
        camp = self._camps[()]
        for length, step in enumerate(way, 1):
            if (so_far := tuple(way[:length])) not in self._camps:
                self._camps[so_far] = self.after(camp, step, party)
            camp = self._camps[so_far]
        return camp

    def after(self, camp: Camp[HeroT], step: Step, party: PartyT) -> Camp[HeroT]:
        """The next camp. This one stays as it is."""
        camp = camp.copy()
        if isinstance(step, Find):
            camp.add(*step)
        elif isinstance(step, Shopping):
            camp = self._after_shopping(camp, step, party)
        elif isinstance(step, Regroup):
            camp.away = camp.away - {step.member} if step.joins else camp.away | {step.member}
        else:
            camp.take(self.content.encounters[step].loot)
            self.reward(camp, step)
        self.prepare(camp, party)
        return camp

    def _after_shopping(self, camp: Camp[HeroT], visit: Shopping, party: PartyT) -> Camp[HeroT]:
        """Dearest first, it buys whatever somebody would put on at once."""
        prices = {item: self.content.items[item].price or 0 for item in visit.wares}
        for item in sorted(prices, key=prices.__getitem__, reverse=True):
            while camp.stock[MONEY] - prices[item] >= visit.put_by and not shop.buy_flaw(camp, item):
                richer = camp.copy()
                shop.buy(richer, item)
                self.prepare(richer, party)
                if richer.stock[item] > camp.stock[item]:
                    break
                camp = richer
        return camp

    def starts_away(self) -> list[int]:
        """Places in the ready-made party, from 1. Whoever joins and never leaves must have been away."""
        joined, left = self.content.regrouped
        names, away = [name.lower() for name in self.member_names()], set(map(str.lower, self.content.away))
        if set(names) - away - (joined - left):
            away |= joined - left
        return [place for place, name in enumerate(names, 1) if name in away]

    def problems(self) -> Iterator[Problem]:
        return limits.problems(self.content, self.member_names())

    def mechanics(self) -> Collection[str]:
        used = packing.mechanics(self.content, solo=self.solo, has_gear=self.has_gear)
        return used | (self.scripts_in_cart.mechanics if self.scripts_in_cart else set())

    def tables(self) -> Mapping[str, object]:
        return packing.tables(self.content)

    def screen_tables(self) -> Mapping[str, object]:
        tables = packing.screen_tables(self.content, self.starts_away())
        return tables | (self.scripts_in_cart.tables() if self.scripts_in_cart else {})

    def saved(self) -> Sequence[Saved]:
        return packing.saved(self.content, self.mechanics(), self.hero_saved(), len(self.member_names()))

    def head_start(self, encounter: str) -> Mapping[str, object]:
        return self.camp_in_cart(self.camp_before(encounter, self.ready_made()))

    def camp_in_cart(self, camp: Camp[HeroT]) -> dict[str, object]:
        """The saved globals, with everyone rested."""
        return packing.camp_in_cart(camp, list(map(self.hero_in_cart, camp.party)), self.mechanics())

    def trials(self, random: Random) -> Iterator[Trial]:
        camp, used = self._at_the_start
        yield from trials.party_trials(camp, used, self.healing, random)
        if "shop" in used:
            yield from shop_trials(camp, random)
        if self.scripts and self.content.world:
            yield survey(self.scripts, random)

    @cached_property
    def _at_the_start(self) -> tuple[Camp[HeroT], Collection[str]]:
        return self.first_camp(self.ready_made()), self.mechanics()

"""The keys of a game on the engine. A rule set's content adds its characters and its battle."""

from collections.abc import Mapping
from functools import cached_property

from pydantic import Field

from cartsmith.engine import campaign
from cartsmith.engine.content import Model
from cartsmith.engine.items import MONEY, MOST_MONEY, MOST_OF_AN_ITEM, Item, Loot, Money
from cartsmith.engine.maps.atlas import Atlas
from cartsmith.engine.maps.model import WorldKeys
from cartsmith.engine.regrouping import named_by
from cartsmith.engine.save import Number, Row, Saved
from cartsmith.engine.variables import Variables, saved_variables, start_values


class Features(Model):
    """Switches. A screen that is off leaves the cart with its text. One that the rules lack does nothing."""

    creator: bool = True
    """The player can make characters. Off, a new game starts with the ready-made party."""
    lessons: bool = True
    """Each rule is explained when it first applies."""
    sheet: bool = True
    """The screen with all of a character's numbers."""
    crafting: bool = True
    """The party can make things in camp."""
    show_dice: bool = True
    """Dice are shown as they are rolled."""
    lasting_harm: bool = False
    """Lost HP stays lost from fight to fight until a rest, and is saved."""


class Encounter(campaign.Encounter):
    """A stop on the road, with what the engine gives for it."""

    loot: Loot = {}
    """Items and money won, as a table of counts or as a list."""
    rest: bool = False
    """With `features.lasting_harm`, the party rests after a victory here."""
    before: str | None = Field(default=None, exclude=True)
    """A script, run after the intro."""
    after: str | None = Field(default=None, exclude=True)
    """A script, run after a victory and the outro."""


class Adventure(WorldKeys, campaign.Campaign):
    """The base of the content of every rule set that is built on the engine."""

    features: Features = Features()
    """Which screens the cart has, and whether harm lasts."""
    terms: Mapping[str, str] = {}
    """The words that players see, by key."""
    money: Money | None = None
    """The game's money, if it has any."""
    items: Mapping[str, Item] = Field(default={}, max_length=255)
    """What the party can own."""
    encounters: Mapping[str, Encounter] = Field(min_length=1, max_length=255)
    """The road. The game starts at the first one listed."""
    away: list[str] = []
    """Members of the ready-made party who are not in it until they `join`."""
    variables: Variables = Field(default={}, max_length=2000)
    """Flags and numbers that last and are saved, as in hired = false or rats = { start = 0, most = 3 }."""

    @property
    def goods(self) -> list[str]:
        """The ids of all that the stock counts."""
        return [*self.items, *[MONEY] * bool(self.money)]

    @property
    def first_stock(self) -> list[int]:
        return [0] * len(self.items) + ([self.money.start] if self.money else [])

    @cached_property
    def script_sources(self) -> list[str]:
        """Every script outside battle, as it is written."""
        sources = [
            *self.scripts.values(),
            *(source for row in self.encounters.values() for source in (row.before, row.after)),
            *(row.on_enter for row in self.maps.values()),
            *(thing.script for row in self.maps.values() for thing in row.things.values()),
        ]
        return [source for source in sources if source is not None]

    @cached_property
    def regrouped(self) -> tuple[set[str], set[str]]:
        """The names that scripts make join, and leave."""
        return named_by("join", self.script_sources), named_by("leave", self.script_sources)

    @property
    def has_joining(self) -> bool:
        return bool(self.away or any(self.regrouped))

    @property
    def has_stock_limit(self) -> bool:
        """Whether the cart must stop counts at their ends. Mere loot on a road is known not to pass them."""
        return bool(self.money or self.world or self.script_sources)

    def word_for(self, stat: str) -> str:
        """What a shop calls a stat that gear adds to."""
        return self.terms.get(stat, stat).replace("_", " ")

    def most_held(self, item: str) -> int:
        """No road leaves more of the item in stock."""
        return sum(encounter.loot.get(item, 0) for encounter in self.encounters.values())

    @cached_property
    def is_plentiful(self) -> bool:
        """Whether loot alone takes some item's count past a byte."""
        return any(self.most_held(item) > MOST_OF_AN_ITEM for item in self.items)

    @property
    def room_for_an_item(self) -> int:
        return MOST_OF_AN_ITEM if self.has_stock_limit and not self.is_plentiful else MOST_MONEY

    def room_for(self, item: str) -> int:
        return MOST_MONEY if item == MONEY and self.money else self.room_for_an_item

    def hidden_flags(self) -> list[str]:
        """Flags that the game keeps for itself, each named by the dotted key of the row that it is about.

        The first is `variables[1]` in Lua. They start as nil, and take one bit of a save.
        """
        things = ((name, id_, thing) for name, row in self.maps.items() for id_, thing in row.things.items())
        return [f"maps.{name}.things.{id_}" for name, id_, thing in things if thing.once]

    # A world has no road, whatever `next` says.

    def road(self) -> list[str]:
        return list(self.encounters) if self.world else super().road()

    def off_the_road(self) -> list[str]:
        return [] if self.world else super().off_the_road()

    def route_to(self, goal: str) -> list[str]:
        return [] if self.world else super().route_to(goal)

    def endings(self) -> list[str]:
        return [] if self.world else super().endings()

    def saved_place(self) -> list[Saved]:
        walked: list[Saved] = [Row("here", "maps", optional=True), Number("walker_x"), Number("walker_y")]
        return walked if self.world else super().saved_place()

    def saved_variables(self) -> list[Saved]:
        return saved_variables(self.variables, self.hidden_flags())

    def start_variables(self) -> Mapping[str | int, object]:
        return start_values(self.variables)

    @cached_property
    def world(self) -> Atlas | None:
        """None for a game on a road."""
        return None if self.start is None and not self.maps else Atlas(self)

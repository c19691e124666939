"""The keys of a game on the engine. A rule set's content adds its characters and its battle."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated

from pydantic import Field

from cartsmith.engine.campaign import Campaign
from cartsmith.engine.content import Box, Model
from cartsmith.engine.save import Saved
from cartsmith.engine.variables import Variables, saved_variables, start_values
from cartsmith.engine.world.model import WorldKeys
from cartsmith.engine.world.world import World

MOST_MONEY = 32_000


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


class Money(Model):
    """The game has money, which `loot` names as `money`."""

    name: Annotated[str, Box(11)]
    """What players call it."""
    start: int = Field(default=0, ge=0, le=MOST_MONEY)
    """What a new party has."""


class Adventure(WorldKeys, Campaign):
    """The base of the content of every rule set that is built on the engine."""

    features: Features = Features()
    """Which screens the cart has, and whether harm lasts."""
    terms: Mapping[str, str] = {}
    """The words that players see, by key."""
    money: Money | None = None
    """The game's money, if it has any."""
    variables: Variables = Field(default={}, max_length=2000)
    """Flags and numbers that last and are saved, as in hired = false or rats = { start = 0, most = 3 }."""

    def hidden_flags(self) -> list[str]:
        """Flags that the game keeps for itself, each named by the dotted key of the row that it is about.

        The first is `variables[1]` in Lua. They start as nil, and take one bit of a save.
        """
        return []

    def saved_variables(self) -> list[Saved]:
        return saved_variables(self.variables, self.hidden_flags())

    def start_variables(self) -> Mapping[str | int, object]:
        return start_values(self.variables)

    @cached_property
    def world(self) -> World | None:
        """None for a game on a road."""
        return None if self.start is None and not self.maps else World(self)

"""What the TOML of a bms game can say."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from cartsmith.engine import adventure, items
from cartsmith.engine.adventure import Adventure
from cartsmith.engine.content import (
    Amount,
    Change,
    Model,
    Refers,
)
from cartsmith.engine.items import ItemId
from cartsmith.rules.bms.content_abilities import Ability, Ailment, Aura, Basics
from cartsmith.rules.bms.content_people import (
    Enemy,
    Group,
    Member,
    Party,
)
from cartsmith.rules.bms.content_rulings import Rulings
from cartsmith.rules.bms.stats import (
    MOST_FOES,
    MOST_WEAPON_ABILITIES,
    PARTY_LEVELS,
    SLOTS,
    AbilityId,
    AuraId,
    Count,
    GroupId,
    KnownGroup,
    Small,
    Stat,
)


class Item(items.Item):
    """A piece of gear, a material for crafting, a key or a supply."""

    kind: Literal["weapon", "armour", "material", "key", "supply"]
    """Where it goes. A key is carried and never sold. A supply is used up to do its `ability`."""
    ability: AbilityId | None = None
    """What a supply does, for no stamina."""
    adds: dict[Stat, Change] = {}
    """Changes to the sheet of whoever uses it."""
    abilities: list[AbilityId] = Field(default=[], max_length=MOST_WEAPON_ABILITIES)
    """A weapon's abilities, which awards unlock."""
    expertise: Small = 0
    """The expertise that complicated gear needs."""
    adaptation: Small = 0
    """The adaptation that exotic gear needs."""
    group: KnownGroup | None = None
    """Only members of this group can use it."""


class Recipe(Model):
    """A way to make an item in camp."""

    makes: ItemId
    """The result."""
    needs: dict[ItemId, Count] = Field(min_length=1, max_length=3)
    """The materials that it uses up."""
    craft: Amount
    """The craft score that someone in the party must have."""


class Encounter(adventure.Encounter):
    """A fight on the road."""

    enemies: list[Annotated[str, Refers("enemies")]] = Field(min_length=1, max_length=MOST_FOES)
    """Who is met."""
    level_up: bool = False
    """A victory gives everyone a level."""


class Content(Adventure):
    """A Body/Mind/Spirit game."""

    rulings: Rulings
    """Overrides of the rulings."""
    basics: Basics
    """The abilities that everyone has."""
    opening_aura: AuraId
    """What the winner of turn zero starts with."""
    abilities: dict[str, Ability]
    """Every action, of characters and enemies alike."""
    auras: dict[str, Aura]
    """Every aura."""
    ailments: dict[str, Ailment] = {}
    """Every ailment."""
    groups: dict[GroupId, Group] = Field(min_length=1)
    """The groups that this game has, out of the eight."""
    items: dict[str, Item] = Field(max_length=255)
    """Gear, materials, keys and supplies."""
    recipes: dict[str, Recipe] = {}
    """What can be crafted."""
    enemies: dict[str, Enemy]
    """Every kind of enemy."""
    encounters: dict[str, Encounter] = Field(min_length=1, max_length=255)
    """The road. The game starts at the first one listed."""
    parties: dict[str, Party] = Field(min_length=1)
    """The first is the ready-made party. `cartsmith balance` plays them all."""

    @property
    def ready_members(self) -> list[Member]:
        return next(iter(self.parties.values())).members

    @cached_property
    def supplies(self) -> dict[int, str]:
        """Each supply's ability, by the item's number."""
        return {number: item.ability for number, item in enumerate(self.items.values(), 1) if item.ability}

    def gives_levels(self) -> bool:
        return bool(self.rulings.levels_for_defeat) or any(row.level_up for row in self.encounters.values())

    def most_held(self, item: str) -> int:
        """No route leaves more of the item in stock."""
        worn = len(PARTY_LEVELS) if self.items[item].kind in SLOTS else 0
        if all(recipe.makes != item for recipe in self.recipes.values()):
            return super().most_held(item) + worn
        # A recipe makes one thing out of at least one, so the total never grows.
        loot = (row.loot.get(name, 0) for row in self.encounters.values() for name in self.items)
        return sum(loot) + 2 * len(PARTY_LEVELS)

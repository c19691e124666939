"""What a party can own. A rule set adds its gear; keys, supplies and money are the same in all."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from cartsmith.engine.content import Box, Known, Label, Model, Ref, Refers
from cartsmith.errors import suggest

MONEY = "money"
"""Its id. In the cart it is the last row of `items`, so the stock counts it like anything else."""
MOST_MONEY = 32_000
MOST_OF_AN_ITEM = 255
MOST_KINDS_OF_LOOT = 4  # a line each on the page of a victory


class Item(Model):
    """Something that the party can own."""

    name: Label
    """Shown in menus."""
    kind: str
    """A `key` is carried and never sold. A `supply` is used up to do its `ability`."""
    about: Annotated[str, Box(15, 5)] | None = None
    """Describes it in the bag and in shops."""
    price: Annotated[int, Field(ge=0, le=MOST_MONEY)] | None = None
    """What shops ask. They pay half."""
    ability: str | None = None
    """What a supply does, at no cost."""


class Money(Model):
    """The game has money, which `loot` and scripts know as `money`. It stops at 32,000."""

    name: Label
    """What players call it."""
    start: int = Field(default=0, ge=0, le=MOST_MONEY, exclude=True)
    """What a new party has."""


def _item_or_money(name: str, info: ValidationInfo) -> Ref:
    if isinstance(info.context, Known):
        known = [*info.context.ids.get("items", ()), *[MONEY] * (MONEY in info.context.ids)]
        if name == MONEY and name not in known:
            raise ValueError('the game has no money (add money = { name = "gold" } to game.toml)')
        if name not in known:
            raise ValueError(f"there is no '{name}' in [items] ({suggest(name, known)})")
    return Ref("items", name)


def _counted(goods: Any) -> Any:
    is_list = isinstance(goods, list) and all(isinstance(name, str) for name in goods)
    return dict(Counter(goods)) if is_list else goods


ItemId = Annotated[str, Refers("items")]
_Counts = Mapping[Annotated[str, AfterValidator(_item_or_money)], Annotated[int, Field(ge=1, le=MOST_MONEY)]]
_OR_LISTED = BeforeValidator(_counted, json_schema_input_type=_Counts | list[ItemId])
Goods = Annotated[_Counts, _OR_LISTED]
"""Items and money with their counts. A list counts each once."""
Loot = Annotated[_Counts, Field(max_length=MOST_KINDS_OF_LOOT), _OR_LISTED]

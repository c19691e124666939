"""Who stands where as a battle starts."""

import dataclasses
from collections.abc import Mapping, Sequence

from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Formulas
from cartsmith.rules.skirmish.content import Content, Side
from cartsmith.rules.skirmish.grid import Field, marks
from cartsmith.rules.skirmish.in_cart import SIDES, field_in_cart, sheet_in_cart
from cartsmith.rules.skirmish.sheet import Sheet, enemy_sheet


@dataclasses.dataclass(frozen=True)
class Setup:
    field: Field
    party: Sequence[Sheet]
    enemies: Sequence[Sheet]
    starts: Sequence[int]
    """Everyone's cell, the party first."""
    ambush: Side | None = None
    encounter: Ref | None = None
    """Where this is in the cart's content, so that the cart fights with its own copy."""
    stock: Mapping[str, int] = dataclasses.field(default_factory=dict)
    """A count for each item, in a game with supplies."""
    vacant: Sequence[int] = ()
    """The cells that the map has for those who are away."""

    def in_cart(self) -> dict[str, object]:
        return {
            "party": list(map(sheet_in_cart, self.party)),
            "stock": list(self.stock.values()),
            "encounter": self.encounter
            or {
                "field": field_in_cart(self.field),
                "enemies": list(map(sheet_in_cart, self.enemies)),
                "starts": [*self.starts[: len(self.party)], *self.vacant, *self.starts[len(self.party) :]],
                "ambush": SIDES[self.ambush],
            },
        }


def line_up(
    encounter: str, party: Sequence[Sheet], content: Content, formulas: Formulas, strength: int | None = None
) -> Setup:
    """Enemies are listed in the map's reading order. The places of those who are away stay empty."""
    row = content.encounters[encounter]
    places = {mark: cell for cell, mark in marks(row.map)}
    foes = {cell: row.enemies[mark] for cell, mark in marks(row.map) if mark in row.enemies}
    return Setup(
        Field.read(row.map, content.terrain),
        party,
        [enemy_sheet(foe, content, formulas, strength or row.strength) for foe in foes.values()],
        [*(places[str(place + 1)] for place in range(len(party))), *foes],
        row.ambush,
        None if strength else Ref("encounters", encounter),
    )

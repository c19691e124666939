"""A game's finished carts, however many it takes, and what they spend."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cartsmith.cart import MAX_COMPRESSED, Cart, Minified
from cartsmith.cart.source import READABLE
from cartsmith.compiler.budget import Spend
from cartsmith.compiler.build import Draft
from cartsmith.compiler.layouts import Layout, promising_layouts
from cartsmith.compiler.save_layout import CARTDATA_BYTES
from cartsmith.compiler.shares import Share, shares
from cartsmith.compiler.volumes import Volume, chapter_room
from cartsmith.errors import BadInput
from cartsmith.project import Game
from cartsmith.project.game import MAIN_FILE

TOKENS, CHARACTERS, COMPRESSED, CARTS = "tokens", "characters", "compressed bytes", "carts"


@dataclass(frozen=True)
class Shipment:
    layout: Layout
    minified: Sequence[Minified] = ()
    """For each volume, or for none."""

    @property
    def draft(self) -> Draft:
        return self.layout.draft

    @property
    def volumes(self) -> Sequence[Volume]:
        return self.layout.volumes

    def files(self, suffix: str) -> dict[str, Cart]:
        """The readable or the minified carts, by the names of their files."""
        carts = (
            [one.cart for one in self.volumes] if suffix == READABLE else [one.cart for one in self.minified]
        )
        return {volume.name + suffix: cart for volume, cart in zip(self.volumes, carts, strict=True)}

    @property
    def part_spending(self) -> list[Spend]:
        budgets = self.draft.game.manifest.budget.parts
        return [Spend(name, tokens, budget=budgets.get(name)) for name, tokens in self.layout.parts.items()]

    @cached_property
    def cart_spending(self) -> list[dict[str, Spend]]:
        """For each volume."""
        spending = [self.layout.spending(volume) for volume in self.volumes]
        for spends, small in zip(spending, self.minified, strict=False):
            most = self.draft.game.manifest.budget.compressed
            spends.append(Spend(COMPRESSED, small.compressed, MAX_COMPRESSED, most))
        return [{spend.name: spend for spend in spends} for spends in spending]

    @property
    def game_spending(self) -> list[Spend]:
        most, save = self.draft.game.manifest.budget.carts, self.draft.save
        return [
            *([Spend("save bytes", save.size, CARTDATA_BYTES)] if save else []),
            *([Spend(CARTS, len(self.volumes), budget=most)] if most > 1 else []),
        ]

    @property
    def spending(self) -> list[Spend]:
        """Everything. Where there are several carts, what one of them spends has its name."""
        named = [
            replace(spend, name=f"{volume.name}{READABLE}: {name}") if len(self.volumes) > 1 else spend
            for volume, spends in zip(self.volumes, self.cart_spending, strict=True)
            for name, spend in spends.items()
        ]
        return [*self.part_spending, *named, *self.game_spending]

    @property
    def complaints(self) -> list[str]:
        return [spend.complaint for spend in self.spending if spend.complaint]

    def is_over(self, name: str) -> bool:
        """In any cart."""
        return any(name in spends and spends[name].complaint for spends in self.cart_spending)

    @cached_property
    def shares(self) -> list[Share]:
        """Of each cart that has content. What several hold counts in each."""
        found = []
        for volume in self.volumes:
            in_memory = chapter_room(0) if volume.chapter else self.draft.bytes_in_memory
            found += shares((volume.chapter or self.draft).packed.pieces, self.draft.game, in_memory)
        return found


def ship(game: Game) -> Shipment:
    """In the first layout that fits, or else in the last, whose complaints say what is over."""
    for layout in promising_layouts(game):
        if len(layout.volumes) > game.manifest.budget.carts:
            return Shipment(layout)
        tried = Shipment(layout, [volume.source.minified() for volume in layout.volumes])
        if not tried.is_over(COMPRESSED):
            break
    _check_ids(game, len(tried.volumes))
    return tried


def _check_ids(game: Game, carts: int) -> None:
    if 0 < len(game.manifest.cart_ids) < carts:
        raise BadInput.of(
            f"the game takes {carts} carts, and this lists {len(game.manifest.cart_ids)}",
            file=game.folder / MAIN_FILE,
            key="cart_ids",
            hint="give each cart an id, in order",
        )

"""What `build`, `play` and `watch` share: where a game's carts go, and what must hold before they do."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from cartsmith.author.blanks import blank_warnings
from cartsmith.author.clashes import own_code_warnings
from cartsmith.author.output import BUILD_FOLDER, Output, write_carts
from cartsmith.author.saves import lost_saves
from cartsmith.author.slips import missing_screens
from cartsmith.cart import MAX_CHARACTERS, check_syntax, read_cart
from cartsmith.cart.compat import fake08_warnings
from cartsmith.cart.source import MINIFIED, READABLE
from cartsmith.compiler import Draft, Shipment, ship
from cartsmith.compiler.advice import is_short_of_bytes, ways_out
from cartsmith.compiler.budget import growth, tokens_by_part
from cartsmith.compiler.layouts import promising_layouts
from cartsmith.compiler.shipment import TOKENS
from cartsmith.compiler.templates import OWN_TEMPLATES
from cartsmith.compiler.volumes import cart_name
from cartsmith.errors import BadInput, Failure, Findings
from cartsmith.project import Game
from cartsmith.project.manifest import MOST_CARTS, Budget


def _warn(*warnings: object) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


@dataclass(frozen=True)
class Builder:
    game: Game
    out: Path | None = None
    force: bool = False
    encounter: str | None = None

    @property
    def folder(self) -> Path:
        return self.out or self.game.folder / BUILD_FOLDER

    @property
    def readable(self) -> Path:
        """A cart that boots into one fight has its own name, so that it is never shipped by mistake."""
        return self.folder / f"{self.game.name}{'' if self.encounter is None else '.encounter'}.p8"

    def warn(self) -> None:
        """Of what builds but would surprise. Also raises the first syntax error of each Lua file."""
        content = self.game.rules.content
        for name in content.off_the_road():
            _warn(f"encounters.{name}: no route reaches it (list it in a next)")
        for name, row in content.encounters.items():
            if row.next and self.game.world:
                _warn(f"encounters.{name}.next: a world has no road, so it is ignored")
        if sum(map(len, self.game.own_lua.values())) > MAX_CHARACTERS:
            return  # too slow to parse, and it can't be built anyway
        findings = Findings()
        for path, lua in self.game.own_lua.items():
            with findings.gathered():
                _warn(*fake08_warnings(lua, str(path)))
        findings.stop_if_any()

    def review(self, draft: Draft) -> None:
        """Warns of what shows only beside the engine, the art or the last build."""
        warnings: list[object] = [*blank_warnings(self.game), *self.game.rules.warnings()]
        warnings += missing_screens(draft)
        if 0 < len(draft.own_code.code) <= MAX_CHARACTERS:
            warnings += own_code_warnings(draft)
        if self.encounter is None:
            warnings += lost_saves(draft, self.readable)
        _warn(*warnings)

    def ship(self) -> Shipment:
        """The finished carts, whether or not they fit. Nothing is written."""
        self.warn()
        shipment = ship(self.game)
        self.review(shipment.draft)
        return shipment

    def hold_to(self, shipment: Shipment) -> None:
        if shipment.complaints:
            # Too much text is not the fault of the largest tab.
            blames_code = not is_short_of_bytes(shipment) or shipment.is_over(TOKENS)
            grown = growth(shipment.layout.parts, self._last_parts(), name_largest=blames_code)
            lines = [*shipment.complaints, grown, *ways_out(shipment), "no cart was written"]
            raise Failure("\n".join(filter(None, lines)))

    def outputs(self, shipment: Shipment, *, readable: bool = True) -> dict[str, Output]:
        """By file name."""
        carts = {}
        for place, volume in enumerate(shipment.volumes):
            art = None if volume.chapter else self.game.art
            if readable:
                carts[volume.name + READABLE] = Output(volume.cart, art or volume.cart)
            if shipment.minified:
                small = shipment.minified[place]
                assert small.png, "a cart within the limits has a picture"
                carts[volume.name + MINIFIED] = Output(small.cart, art or volume.cart, small.png)
        return carts

    def write(self, shipment: Shipment, *, readable: bool = True) -> list[Path]:
        """Also removes the carts that an earlier, larger build wrote."""
        carts = self.outputs(shipment, readable=readable)
        written = {(self.folder / name).resolve() for name in carts}
        for path in self.game.art_sources.paths:
            if path.resolve() in written:
                hint = "rename it, or choose another --out"
                raise BadInput.of("is the game's art, and a build would replace it", file=path, hint=hint)
        suffixes = [suffix for suffix in (READABLE, MINIFIED) if any(name.endswith(suffix) for name in carts)]
        beyond = range(len(shipment.volumes) + 1, MOST_CARTS + 1)
        stale = [cart_name(self.readable.stem, number) + suffix for number in beyond for suffix in suffixes]
        game, home = self.game.manifest.cartdata_id, self.game.folder
        for backup in write_carts(self.folder, carts, game=game, home=home, force=self.force, stale=stale):
            print(f"kept the edited cart as {backup}", file=sys.stderr)
        return [self.folder / name for name in carts]

    def readable_attempts(self) -> Iterator[Shipment]:
        """The quick half of a build. Writes the plainest layout that might fit, and the next when asked."""
        self.warn()
        game = self.game
        if self.encounter is not None:
            # Its few extra tokens never ship, so only PICO-8's limits apply.
            limits = Budget(carts=MOST_CARTS if game.manifest.budget.carts > 1 else 1)
            game = replace(game, manifest=game.manifest.model_copy(update={"budget": limits}))
        for attempt, layout in enumerate(promising_layouts(game, self.encounter)):
            if not attempt:
                self.review(layout.draft)
            self.hold_to(shipment := Shipment(layout))
            if (game.folder / OWN_TEMPLATES).is_dir():
                check_syntax(layout.draft.cart)
            self.write(shipment)
            yield shipment

    def _last_parts(self) -> dict[str, int] | None:
        """None after a build of several carts, whose first may have only some of the code."""
        try:
            parts = tokens_by_part(read_cart(self.readable).code)
            return None if "crossing" in parts else parts
        except BadInput:
            return None

"""What `build`, `play` and `watch` share: where a game's carts go, and what must hold before they do."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from cartsmith.author.blanks import blank_warnings
from cartsmith.author.clashes import own_code_warnings
from cartsmith.author.output import BUILD_FOLDER, Output, write_carts
from cartsmith.author.saves import lost_saves
from cartsmith.cart import MAX_CHARACTERS, Cart, Minified, check_syntax, read_cart
from cartsmith.cart.compat import fake08_warnings
from cartsmith.compiler import Draft
from cartsmith.compiler.budget import Spend, growth, tokens_by_part
from cartsmith.compiler.templates import OWN_TEMPLATES
from cartsmith.errors import BadInput, Failure, Problem
from cartsmith.project import Game


@dataclass(frozen=True)
class Workshop:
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
        for name in self.game.rules.content.off_the_road():
            print(f"warning: encounters.{name}: no route reaches it (list it in a next)", file=sys.stderr)
        for name, row in self.game.rules.content.encounters.items():
            if row.next and self.game.world:
                print(
                    f"warning: encounters.{name}.next: a world has no road, so it is ignored", file=sys.stderr
                )
        if sum(map(len, self.game.own_lua.values())) > MAX_CHARACTERS:
            return  # too slow to parse, and it can't be built anyway
        problems: list[Problem] = []
        for path, lua in self.game.own_lua.items():
            try:
                for warning in fake08_warnings(lua, str(path)):
                    print(f"warning: {warning}", file=sys.stderr)
            except BadInput as error:
                problems += error.problems
        if problems:
            raise BadInput(*problems)

    def review(self, draft: Draft) -> None:
        """Warns of what shows only beside the engine, the art or the last build."""
        warnings: list[object] = [*blank_warnings(self.game)]
        if 0 < len(draft.own_code.code) <= MAX_CHARACTERS:
            warnings += own_code_warnings(draft)
        if self.encounter is None:
            warnings += lost_saves(draft, self.readable)
        for warning in warnings:
            print(f"warning: {warning}", file=sys.stderr)

    def hold_to(self, spending: Iterable[Spend], draft: Draft) -> None:
        if complaints := [spend.complaint for spend in spending if spend.complaint]:
            raise Failure(
                "\n".join([*complaints, growth(draft.parts, self._last_parts()), "no cart was written"])
            )

    def write(self, readable: Cart | None, minified: Minified | None) -> list[Path]:
        carts = {}
        if readable:
            carts[self.readable.name] = Output(readable, self.game.art)
        if minified:
            assert minified.png, "a cart within the limits has a picture"
            carts[f"{self.readable.name}.png"] = Output(minified.cart, self.game.art, minified.png)
        game, home = self.game.manifest.cartdata_id, self.game.folder
        for backup in write_carts(self.folder, carts, game=game, home=home, force=self.force):
            print(f"kept the edited cart as {backup}", file=sys.stderr)
        return [self.folder / name for name in carts]

    def write_readable(self) -> Draft:
        """The quick half of a build."""
        self.warn()
        draft = Draft(self.game, encounter=self.encounter)
        self.review(draft)
        spending = draft.spending
        if self.encounter is not None:
            # Its few extra tokens never ship, so only PICO-8's limits apply.
            spending = [replace(spend, budget=None) for spend in spending]
        self.hold_to(spending, draft)
        if (self.game.folder / OWN_TEMPLATES).is_dir():
            check_syntax(draft.cart)
        self.write(draft.cart, None)
        return draft

    def _last_parts(self) -> dict[str, int] | None:
        try:
            return tokens_by_part(read_cart(self.readable).code)
        except BadInput:
            return None

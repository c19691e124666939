"""From a game to its readable cart (`Draft`), and on to the minified one (`build`)."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from cartsmith.cart import (
    MAX_CHARACTERS,
    MAX_COMPRESSED,
    MAX_TOKENS,
    TAB_BREAK,
    Cart,
    LuaSyntaxError,
    Minified,
    Origin,
    p8scii,
)
from cartsmith.cart.music import reserved_channels
from cartsmith.cart.names import NAME, Names, names_in
from cartsmith.cart.source import Source
from cartsmith.compiler.area_art import area_art_tables
from cartsmith.compiler.budget import Spend, tokens_by_part
from cartsmith.compiler.errands import with_errands
from cartsmith.compiler.head_start import head_start
from cartsmith.compiler.label import plain_label
from cartsmith.compiler.own_code import EngineNames, kept_apart
from cartsmith.compiler.pack import WORTH_SQUEEZING, Content, Packed, TooLarge, pack
from cartsmith.compiler.save_layout import CARTDATA_BYTES, lay_out_game
from cartsmith.compiler.templates import Templates
from cartsmith.compiler.values import Row, lua_expression, lua_value
from cartsmith.engine.adventure import Adventure, Features
from cartsmith.engine.content import Rows, Text, record
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.errors import BadInput, Problem, suggest
from cartsmith.formula import compile_formulas
from cartsmith.project import Game
from cartsmith.project.game import MAIN_FILE
from cartsmith.project.text import fit
from cartsmith.project.toml_files import read_toml

OWN_CODE = "own code"


class Draft:
    """A game with its content packed, from which Lua is rendered on demand.

    `encounter` makes a cart that boots into that fight and leaves saves alone. With `library`, all content
    stays in the Lua, as the host cart owns the memory. `aliases` gives some globals other names.
    A `linked` program is for a game of several carts. A `shelved` one has no content, and reads the chapter
    that a content cart leaves in memory.
    """

    def __init__(
        self,
        game: Game,
        *,
        encounter: str | None = None,
        library: bool = False,
        aliases: Mapping[str, str] | None = None,
        linked: bool = False,
        shelved: bool = False,
    ) -> None:
        self.game, self.aliases, self.linked = game, aliases or {}, linked
        rules, manifest = game.rules, game.manifest
        tables = {**rules.tables(), **({} if library else {**rules.screen_tables(), **area_art_tables(game)})}
        if linked and game.world:
            tables = with_errands(tables)
        self.row_ids = {name: list(table) for name, table in tables.items() if isinstance(table, Rows)}
        self.save = None if library else lay_out_game(game, tables)
        if self.save:
            tables |= {"game_title": manifest.title, **self.save.tables()}
        if rules.content.saved_variables():
            tables["variables" if library else "start_variables"] = rules.content.start_variables()
        if encounter is not None:
            tables |= head_start(game, encounter)
        self.tables = tables = {self.aliases.get(name, name): table for name, table in tables.items()}
        self.formulas = compile_formulas(rules.formulas.values())
        self.content = Content.of(tables)
        spare = range(0) if library or shelved else manifest.spare
        # A world squeezes as soon as it spills, so that its tokens stay the same as it grows.
        slack = 0 if game.world else WORTH_SQUEEZING
        self.packed = Packed.elsewhere(self.content) if shelved else pack(self.content, spare, slack)
        self._spare_start, self._in_memory = spare.start, self.packed.data[: len(spare)]
        self.bytes_in_memory = len(self._in_memory)
        self._templates = Templates(
            game,
            {
                **_context_of(game, library=library),
                "formulas": self.formulas,
                "packed": self.packed,
                "row_ids": self.row_ids,
                "spare_memory": (spare.start, spare.stop) if spare else None,
                "content_text": self.packed.data[len(self._in_memory) :].decode("latin-1"),
                "save": self.save,
                "head_start": encounter is not None,
                "linked": linked,
                "shelved": shelved,
                "hidden_globals": (),
            },
        )

    def render(self, template: str, **context: object) -> str:
        """One template, such as "core/lib.lua.j2", as Lua in P8SCII."""
        code = self._templates.render(template, **context)
        return names_in(code).renamed(code, self.aliases) if self.aliases else code

    @cached_property
    def own_code(self) -> Cart:
        """The game's Lua files, one after another."""
        code, origins = "", []
        for path, lua in self.game.own_lua.items():
            origins.append(Origin(code.count("\n") + 1, str(path), 1))
            code += lua.rstrip("\n") + "\n"
        return Cart(code, origins=tuple(origins))

    @cached_property
    def engine_names(self) -> EngineNames:
        saved = [place.path[0] for place in self.save.lock.places] if self.save else []
        return EngineNames.of(self.render("core/cart.lua.j2"), [*self.tables, *saved], self.packed.strings)

    @cached_property
    def _own_names(self) -> Names | None:
        with suppress(LuaSyntaxError):  # reported, with its file, when the whole cart is read
            if 0 < len(self.own_code.code) <= MAX_CHARACTERS:
                return names_in(self.own_code.code)
        return None

    @cached_property
    def own_aliases(self) -> dict[str, str]:
        """The globals of own code that have another name in the cart."""
        if not self._own_names:
            return {}
        later = read_toml(self.game.rules.folders.defaults).get("later_globals", ())
        return kept_apart(self._own_names, [name for name in later if name in self.engine_names.globals])

    @cached_property
    def cart(self) -> Cart:
        """The readable cart."""
        game, names = self.game, self._own_names
        hidden = self.engine_names.to_hide(names) if names else []
        code = self._templates.render("core/cart.lua.j2", hidden_globals=hidden).rstrip("\n")
        origins = []
        if game.own_lua:
            code += f"{TAB_BREAK}-- {OWN_CODE}\n"
            origins = [own._replace(line=code.count("\n") + own.line) for own in self.own_code.origins]
            lua = names.renamed(self.own_code.code, self.own_aliases) if names else self.own_code.code
            code += lua.removesuffix("\n")
        if len(code) > 2 * MAX_CHARACTERS:  # counting and minifying a megabyte would take minutes
            raise TooLarge(
                f"characters: {len(code):,} is over twice PICO-8's limit of {MAX_CHARACTERS:,}",
                self.packed.pieces,
            )
        rom = bytearray(game.art.rom)
        rom[self._spare_start : self._spare_start + len(self._in_memory)] = self._in_memory
        label = game.art.label or plain_label(_shown(game.manifest.title))
        return replace(game.art, code=code + "\n", rom=bytes(rom), label=label, origins=tuple(origins))

    @cached_property
    def check_driver(self) -> str:
        """The Lua through which the check drives a cart. It is never part of one."""
        return self.render("core/check.lua.j2")

    @property
    def kept_names(self) -> set[str]:
        """The names that content and the probe use, which the minifier cannot see."""
        keep = {*NAME.findall(self.check_driver), *filter(NAME.fullmatch, self.packed.strings)}
        return keep | {f"calc_{name}" for name in self.game.rules.formulas}

    def expression(self, value: object) -> str:
        """Lua for a setup or a trial's arguments, to run among this game's content."""
        return lua_expression(lua_value(value), self._row_numbers)

    @cached_property
    def _row_numbers(self) -> dict[Row, int]:
        return {
            Row(table, row): number
            for table, ids in self.row_ids.items()
            for number, row in enumerate(ids, 1)
        }

    @cached_property
    def parts(self) -> Mapping[str, int]:
        parts = tokens_by_part(self.cart.code)
        if unknown := [name for name in self.game.manifest.budget.parts if name not in {*parts, OWN_CODE}]:
            main = str(self.game.folder / MAIN_FILE)
            raise BadInput(
                *(
                    Problem("there is no such part", main, f"budget.parts.{name}", suggest(name, parts))
                    for name in unknown
                )
            )
        return parts

    @property
    def spending(self) -> list[Spend]:
        """All that is known without minifying."""
        budget = self.game.manifest.budget
        return [
            *(Spend(name, tokens, budget=budget.parts.get(name)) for name, tokens in self.parts.items()),
            Spend("tokens", sum(self.parts.values()), MAX_TOKENS, budget.tokens),
            Spend("characters", len(self.cart.code), MAX_CHARACTERS),
            *([Spend("save bytes", self.save.size, CARTDATA_BYTES)] if self.save else []),
        ]


@dataclass(frozen=True)
class Built:
    draft: Draft
    minified: Minified

    @property
    def spending(self) -> list[Spend]:
        budget = self.draft.game.manifest.budget
        return [
            *self.draft.spending,
            Spend("compressed bytes", self.minified.compressed, MAX_COMPRESSED, budget.compressed),
        ]


def build(game: Game) -> Built:
    """The game as one cart, whether or not that is within budget. `ship` finds a way to fit it."""
    draft = Draft(game)
    return Built(draft, Source(draft.cart, draft.kept_names).minified())


def _context_of(game: Game, *, library: bool) -> dict[str, object]:
    """What the templates are told that does not depend on how content is packed."""
    rules, manifest, content = game.rules, game.manifest, game.rules.content
    in_cart, script_functions = None, set[str]()
    if isinstance(rules, AdventureRules):
        in_cart = None if library else rules.scripts_in_cart
        script_functions = {*rules.script_functions(), *(in_cart.functions if in_cart else ())}
    tunes = [*record(content.music).values(), *(in_cart.tunes() if in_cart else ())]
    used = {*rules.mechanics(), *([OWN_CODE] if game.own_lua else [])}
    return {
        "rules": manifest.rules,
        "content": content,
        "rulings": getattr(content, "rulings", None),
        "features": content.features if isinstance(content, Adventure) else Features(),
        "uses": used.__contains__,
        "title": p8scii.to_unicode(_shown(manifest.title)),
        "title_width": p8scii.width(_shown(manifest.title)),
        "author": p8scii.to_unicode(_shown(manifest.author)),
        "cartdata_id": manifest.cartdata_id,
        "library": library,
        "music_channels": reserved_channels(game.art.rom, tunes),
        "script_functions": script_functions,
    }


def _shown(text: str) -> str:
    assert isinstance(text, Text)
    return fit(text)

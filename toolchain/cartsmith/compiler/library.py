"""The draft of a library, in which all but the documented globals are out of a host's way.

The others get a prefix. Unlike making them local, that costs no tokens, and the check can reach them.
"""

from cartsmith.cart import Cart
from cartsmith.compiler.build import Draft
from cartsmith.compiler.own_code import EngineNames
from cartsmith.compiler.pack import Content, pack
from cartsmith.project import Game
from cartsmith.project.toml_files import read_toml

TEMPLATE = "core/lib.lua.j2"
PREFIX = "cs_"
HOSTS_OWN = ("emit", "dice_state", "party", "hero", "stock", "variables", "effects")
"""What a host is meant to set."""
SHARED = (*HOSTS_OWN, "roll", "copy", "inherit")


def library_names(draft: Draft) -> EngineNames:
    return EngineNames.of(draft.render(TEMPLATE), draft.tables, draft.packed.strings)


def library_draft(game: Game) -> Draft:
    plain = Draft(game, library=True)
    listed = read_toml(game.rules.folders.defaults).get("lua_globals")
    if listed is None:  # the rule set does not say which of its globals hosts may use
        return plain
    found = library_names(plain)
    public = {*SHARED, *listed, *plain.row_ids, *(f"calc_{name}" for name in game.rules.formulas)}
    public |= plain.tables.keys() & type(game.rules.content).model_fields.keys()

    # A name stays where it may be a field, or the value that records without that field fall back on.
    names = found.names
    prefixed = {name if name in public else PREFIX + name: table for name, table in plain.tables.items()}
    strings = names.words | pack(Content.of(prefixed)).strings
    public |= (names.through_env.keys() | plain.tables.keys()) & (names.fields | strings)
    public |= strings if names.indexes_globals else set()
    return Draft(game, library=True, aliases={name: PREFIX + name for name in found.globals - public})


def draft_for_host(game: Game, host: Cart) -> Draft:
    """A whole game's cart, or a library from before the prefix, has the plain names."""
    if "saved_fingerprint" in host.code and game.world:  # only the screens have the maps
        return Draft(game)
    draft = library_draft(game)
    return draft if any(alias in host.code for alias in draft.aliases.values()) else Draft(game, library=True)

"""What no player can ever reach, and what the proof has to take on trust."""

import re
from collections.abc import Iterable, Iterator

from cartsmith.engine.items import MONEY
from cartsmith.engine.world.scripts import Scripts
from cartsmith.proof.ledger import Ledger
from cartsmith.proof.model import moves_of
from cartsmith.proof.moves import START
from cartsmith.proof.outlook import Outlook
from cartsmith.proof.places import Places
from cartsmith.proof.slicing import Goal, stock_name
from cartsmith.proof.variables import Variables

_OWN_CHANGE = re.compile(
    r"\b(variables|stock)\s*(\.\s*\w+|\[[^\n=]*\])?\s*[-+*/\\%]?=(?!=)|\b(add_stock|hand_over|go_to|finish_game)\b"
)


def never_reached(scripts: Scripts, places: Places) -> Iterator[str]:
    """Each is certain. Something that needs two things that exclude each other is not found."""
    content = scripts.content
    world = Variables(scripts, places, Goal(), map(stock_name, content.goods), every_thing=True)
    outlook = Outlook(Ledger(moves_of(world), world.ranges), START, [(value, value) for value in world.start])
    reached = {name for move in outlook.moves for name in move.notes}
    used = {move.deed.name for move in outlook.moves if move.deed.kind == "use"}
    yield from (
        f"maps.{name}: the party can never get there"
        for name in content.maps
        if f"maps.{name}" not in reached
    )
    arrivals = {content.start, *(call.arguments[0] for call in scripts.calls("go"))}
    for thing, (map_, id_, _) in scripts.atlas.places.items():
        does_something = thing in scripts.uses and scripts.uses[thing].body  # others are only to look at
        if f"maps.{map_}" in reached and does_something and thing not in used | arrivals:
            yield f"maps.{map_}.things.{id_}: the party can never use it"
    offered = {call.arguments[0] for call in scripts.calls("give")} | {
        item for call in scripts.calls("shop") for item in call.arguments
    }
    for variable, item in world.goods.items():
        is_meant = item != MONEY and (item in offered or content.items[item].kind in ("key", "supply"))
        if is_meant and not outlook.range(variable)[1] and item not in _crafted(scripts):
            yield f"items.{item}: the party can never get one"


def changes_the_state(own_lua: Iterable[str]) -> bool:
    return any(_OWN_CHANGE.search(re.sub(r"--.*", "", lua)) for lua in own_lua)


def blind_spots(world: Variables, own_lua: Iterable[str]) -> Iterator[str]:
    """Whatever can change something that matters, unseen by the proof."""
    if changes_the_state(own_lua):
        yield "own Lua changes variables, the stock or the party's place, which the proof cannot follow"
    scripts = world.scripts
    asked = {call.arguments[0] for call in scripts.calls("has")}
    asked |= {
        call.arguments[0]
        for test in scripts.conditions.values()
        for call in test.script.calls
        if call.name == "has"
    }
    for item in world.goods.values():
        if item != MONEY and item in asked:
            if item in _crafted(scripts) or item in _ingredients(scripts):
                yield f"the way depends on items.{item}, and the proof does not follow crafting"
            elif scripts.content.items[item].kind not in ("key", "supply", "material"):
                yield f"the way depends on items.{item}, which has() does not find while it is worn"


def _crafted(scripts: Scripts) -> set[str]:
    return {recipe.makes for recipe in getattr(scripts.content, "recipes", {}).values()}


def _ingredients(scripts: Scripts) -> set[str]:
    return {item for recipe in getattr(scripts.content, "recipes", {}).values() for item in recipe.needs}

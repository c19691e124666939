"""What no player can ever reach, and what the proof has to take on trust."""

import re
from collections.abc import Iterable, Iterator, Mapping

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


def never_reached(scripts: Scripts, places: Places, unseen: Mapping[str, str]) -> Iterator[str]:
    """Each is certain. Something that needs two things that exclude each other is not found."""
    content = scripts.content
    world = Variables(scripts, places, Goal(), map(stock_name, content.goods), every_thing=True)
    start = [
        world.ranges[at] if world.goods.get(at) in unseen else (value, value)
        for at, value in enumerate(world.start)
    ]
    outlook = Outlook(Ledger(moves_of(world), world.ranges), START, start)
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
        if is_meant and not outlook.range(variable)[1]:
            yield f"items.{item}: the party can never get one"


def changes_the_state(own_lua: Iterable[str]) -> bool:
    return any(_OWN_CHANGE.search(re.sub(r"--.*", "", lua)) for lua in own_lua)


def blind_spots(world: Variables, own_lua: Iterable[str], unseen: Mapping[str, str]) -> Iterator[str]:
    """Whatever can change something that matters, unseen by the proof."""
    if changes_the_state(own_lua):
        yield "own Lua changes variables, the stock or the party's place, which the proof cannot follow"
    for item in _asked(world).values():
        if item in unseen:
            yield f"the way depends on items.{item}, and the proof does not follow {unseen[item]}"


def wearable(world: Variables, unseen: Mapping[str, str]) -> dict[int, str]:
    """The gear that has() asks for, by variable. The proof follows only players who never put it on."""
    return {at: item for at, item in _asked(world).items() if _is_gear(world, item) and item not in unseen}


def _asked(world: Variables) -> dict[int, str]:
    scripts = world.scripts
    asked = {call.arguments[0] for call in scripts.calls("has")}
    asked |= {
        call.arguments[0]
        for test in scripts.conditions.values()
        for call in test.script.calls
        if call.name == "has"
    }
    return {at: item for at, item in world.goods.items() if item != MONEY and item in asked}


def unseen_money(world: Variables, unseen: Mapping[str, str]) -> list[str]:
    """Why the player may have more or less to spend than the proof counts."""
    sold = [item for item in world.goods.values() if world.slice.sellable.get(item)]
    ways = [unseen[item] for item in (MONEY, *sold) if item in unseen]
    if world.scripts.calls("leave") and any(_is_gear(world, item) for item in sold):
        ways.append("gear that leaves with its wearer")
    return [f"the way depends on money, and the proof does not follow {how}" for how in dict.fromkeys(ways)]


def _is_gear(world: Variables, item: str) -> bool:
    return world.scripts.content.items[item].kind not in ("key", "supply", "material")

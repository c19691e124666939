"""The content of a cart that boots into the middle of its game."""

import sys

from cartsmith.engine.content import Ref
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.errors import BadInput, suggest
from cartsmith.project import Game
from cartsmith.project.history import Moment, placed


class At(str):
    """A "map.thing", given in place of an encounter's id."""


def head_start(game: Game, goal: str) -> dict[str, object]:
    if isinstance(goal, At):
        return {"head_start": _saved_globals(game, _at_thing(game, str(goal)))}
    content = game.rules.content
    if goal not in content.encounters:
        hint = suggest(goal, content.encounters)
        raise BadInput.of(f"there is no encounter '{goal}'", key="--encounter", hint=hint)
    if game.history:
        saved = _saved_globals(game, game.history.before_fight(goal))
    else:
        route = content.route_to(goal)
        saved = {**game.rules.head_start(goal), "cleared": Ref("encounters", route[-1]) if route else None}
    return {"head_start": saved, "first_stop": Ref("encounters", goal)}


def _at_thing(game: Game, place: str) -> Moment:
    history = game.history
    if not (history and game.world):
        raise BadInput.of("this game has no maps", key="--at", hint="use --encounter")
    if place not in game.world.places:
        raise BadInput.of(f"there is no thing '{place}'", key="--at", hint=game.world.hint(place))
    if moment := history.at_thing(place):
        return moment
    print(f"warning: --at: no way to {place} was found, so the party is that of a new game", file=sys.stderr)
    return placed(history.at_the_start(), place)


def _saved_globals(game: Game, moment: Moment) -> dict[str, object]:
    rules, walk = game.rules, moment.walk
    assert isinstance(rules, AdventureRules)
    content = rules.content
    variables = {name: walk.variables[name] for name in content.variables}
    flags = {number: walk.variables[key] for number, key in enumerate(content.hidden_flags(), 1)}
    return {
        **rules.camp_in_cart(rules.camp_after(moment.steps, rules.ready_made())),
        "variables": variables | flags if variables or flags else None,
        "here": Ref("maps", walk.map),
        "walker_x": walk.cell.x + 1,
        "walker_y": walk.cell.y + 1,
    }

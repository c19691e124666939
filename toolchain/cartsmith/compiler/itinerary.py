"""Where a campaign can change carts. Its scenes divide the content, and its stages the code.

Each has a template that makes the changes, by wrapping the functions that begin its scenes.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from cartsmith.compiler.area_art import ART_TABLE
from cartsmith.compiler.build import Draft
from cartsmith.compiler.chapters import Need, Paging, Scene
from cartsmith.compiler.errands import ERRANDS, errands_under_way
from cartsmith.compiler.values import Row
from cartsmith.project import Game


@dataclass(frozen=True)
class Itinerary:
    template: str
    stages: Mapping[str, Collection[str]]
    """The functions that only the cart of that stage has. The title's comes first."""
    splits: Sequence[Sequence[Sequence[str]]]
    """Ways to put the stages in carts, the best first: the fewest carts, then the fewest pauses."""
    scenes: Sequence[Scene]
    """In the order of play, so that a chapter lasts."""
    paging: Paging
    carried: Sequence[str]
    """The globals that cross, besides those of the save."""
    scripted: str
    """The stage in which scripts run, other than those of battle."""


def _splits(between: str) -> list[list[list[str]]]:
    return [
        [["title", between, "battle"]],
        [["title"], [between, "battle"]],
        [["title", between], ["battle"]],
        [["title", "battle"], [between]],
        [["title"], [between], ["battle"]],
    ]


def itinerary(draft: Draft) -> Itinerary:
    title, battle = {"title": ("title_menu", "new_party")}, {"battle": ("play_encounter",)}
    if draft.game.world:
        return Itinerary(
            "engine/world_carts.lua.j2",
            {**title, "walk": ("walk", "look_around"), **battle},
            _splits("walk"),
            list(_world_scenes(draft)),
            Paging({"maps": ("tune",), ART_TABLE: (), "encounters": (), ERRANDS: ()}, ("maps", ART_TABLE)),
            ("running", "bound_for", "was_won", "starting", "facing", "paces", "save_due", "explained"),
            scripted="walk",
        )
    return Itinerary(
        "engine/road_carts.lua.j2",
        {**title, "camp": ("camp",), **battle},
        _splits("camp"),
        list(_road_scenes(draft.game)),
        Paging({"encounters": ("next",), ART_TABLE: ()}, ("encounters", ART_TABLE)),
        ("bound_for", "explained"),
        scripted="battle",
    )


def _art(game: Game, area: str) -> list[Need]:
    return [Row(ART_TABLE, str(area))] if game.area_art else []


def _road_scenes(game: Game) -> Iterator[Scene]:
    content = game.rules.content
    stops = content.encounters
    numbers = {name: number for number, name in enumerate(stops, 1)}

    def needs(names: Sequence[str]) -> list[Need]:
        return [*(Row("encounters", str(name)) for name in names), *_art(game, stops[names[0]].area)]

    first, stray = next(iter(stops)), content.off_the_road()
    yield Scene("camps", 1, "the start", needs([first]))  # the creator shows it too
    for name in sorted(content.road(), key=stray.__contains__):
        stop = stops[name]
        yield Scene("stops", numbers[name], name, [*needs([name]), *([] if stop.next else ["ending"])])
        yield Scene("camps", numbers[name] + 1, name, needs(stop.next) if stop.next else [])


def _world_scenes(draft: Draft) -> Iterator[Scene]:
    """Area by area, from the start outwards, so that a change of chapter is rare."""
    game, under_way = draft.game, errands_under_way(draft.tables)
    assert game.world
    maps, (first_fight, encounter) = game.world.keys.maps, next(iter(game.rules.content.encounters.items()))
    start = cast(dict[str, str], draft.tables["first_arrival"])["here"]
    areas = list(dict.fromkeys(maps[name].area for name in (start, *maps)))
    numbers = {name: number for number, name in enumerate(maps, 1)}
    yield Scene("title", 1, "the start", [Row("encounters", first_fight), *_art(game, encounter.area)])
    for name in sorted(maps, key=lambda name: areas.index(maps[name].area)):
        errands = (Row(ERRANDS, errand) for errand in under_way[name])
        yield Scene("maps", numbers[name], name, [Row("maps", name), *errands, *_art(game, maps[name].area)])

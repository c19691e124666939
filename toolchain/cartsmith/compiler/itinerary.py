"""Where a campaign can change carts. Its scenes divide the content, and its stages the code.

Each has a template that makes the changes, by wrapping the functions that begin its scenes.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from cartsmith.compiler.area_art import ART_TABLE
from cartsmith.compiler.chapters import Need, Scene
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
    places: Mapping[str, Collection[str]]
    """The tables whose rows scenes take by name, with the fields that every chapter needs of them."""
    carried: Sequence[str]
    """The globals that cross, besides those of the save."""


def _splits(between: str) -> list[list[list[str]]]:
    return [
        [["title", between, "battle"]],
        [["title"], [between, "battle"]],
        [["title", between], ["battle"]],
        [["title", "battle"], [between]],
        [["title"], [between], ["battle"]],
    ]


def itinerary(game: Game) -> Itinerary:
    return Itinerary(
        "engine/road_carts.lua.j2",
        {"title": ("title_menu", "new_party"), "camp": ("camp",), "battle": ("play_encounter",)},
        _splits("camp"),
        list(_road_scenes(game)),
        {"encounters": ("next",), ART_TABLE: ()},
        ("bound_for", "explained"),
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

"""What the scripts of a world or a road can name, and the step that each call is in the cart.

Their meaning is in walk.py, and their Lua in engine/calls.lua.j2.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from cartsmith.engine.adventure import Adventure
from cartsmith.engine.content import Box, Ref, Text
from cartsmith.engine.items import MONEY, MOST_MONEY
from cartsmith.engine.maps.atlas import Atlas
from cartsmith.engine.world.pages import BESIDE_A_MENU, PAGE, Pages
from cartsmith.engine.world.shop import ware
from cartsmith.script import Function, Id, Name, Number, Vocabulary, Words, at_least, roll

ANSWER, SHORT_ANSWER = Box(30), Box(15)
ONLY_IN_A_WORLD = ("fight", "go", "finish")


@dataclass(frozen=True)
class Setting:
    """What scripts need from beyond the game's content."""

    fit: Callable[[Text], object]
    members: Sequence[str]
    """The names of the ready-made party."""
    away: Sequence[int]
    """The places of those who start away."""
    lua_functions: Collection[str]
    """The global functions of the game's own Lua."""


def vocabulary(content: Adventure, atlas: Atlas, setting: Setting) -> Vocabulary:
    pages = Pages(setting.fit)
    numbers = {item: number for number, item in enumerate(content.goods, 1)}
    names = {
        name: Name(row.least, row.most, truth=row.is_flag, writable=True)
        for name, row in content.variables.items()
    }
    if content.money:
        names[MONEY] = Name(0, MOST_MONEY, writable=True, home="stock", key=numbers[MONEY])
    places = member_places(setting.members)

    text, count = Words("text", pages.flow), Number("n", 0, MOST_MONEY, default=1)
    answer = Words("choice", partial(pages.text, box=ANSWER), numbers=False)
    item, member = Id("item", numbers, partial(Ref, "items")), Id("party member", places, places.__getitem__)
    on_sale = Id("item", content.items, partial(ware, content, pages))
    functions = {
        "say": Function((text,), rest=text, lua="say_pages"),
        "ask": Function(
            (Words("text", pages.question), answer), rest=answer, answers=True, lua=partial(_ask, pages)
        ),
        "has": Function(
            (Id("item", numbers, numbers.__getitem__), count),
            truth=True,
            pure=True,
            lua=lambda number, n: at_least(["script_get", "stock", number], n),
        ),
        "give": Function((item, count), lua="hand_over"),
        "take": Function((item, count), lua=_take),
        "fight": Function((Id("encounter", content.encounters, partial(Ref, "encounters")),), lua="wage"),
        "go": Function((Id("thing", atlas.places, partial(arrival, atlas)),), lua="go_to"),
        "shop": Function((on_sale,), rest=on_sale, lua="open_shop"),
        "rest": Function(lua="take_rest"),
        "finish": Function(lua="finish_game", ends=True),
        "join": Function((member,)),
        "leave": Function((member,)),
        "roll": roll(),
        "sfx": Function((Number("sound", -1, 63),)),
        "music": Function((Number("pattern", -1, 63),), lua="start_tune"),
        "lua": Function((Id("global Lua function", setting.lua_functions),), truth=True, lua="call_own"),
    }
    return Vocabulary(names, functions)


def member_places(members: Sequence[str]) -> dict[str, int]:
    """From 1, by each name as it is written and in small letters."""
    return {
        spelling: place for place, name in enumerate(members, 1) for spelling in (str(name), name.lower())
    }


def arrival(atlas: Atlas, place: str) -> dict[str, object]:
    """The globals that `go_to` sets."""
    x, y = atlas.cell(place)
    return {"here": Ref("maps", atlas.places[place].map), "walker_x": x + 1, "walker_y": y + 1}


def _take(item: Ref, count: Any) -> list[object]:
    return ["hand_over", item, -count if isinstance(count, int) else ["script_minus", 0, count]]


def _ask(pages: Pages, *arguments: Any) -> list[object]:
    """The last page stands beside the answers, if there is room for both. The others are told first."""
    answers = [given for given in arguments if isinstance(given, Text) and given.box == ANSWER]
    told = list(filter(None, arguments[: -len(answers)]))
    beside: object = ""
    if told and all(pages.fits(answer, SHORT_ANSWER) for answer in answers):
        beside = _narrowed(pages, told[-1])
        told = told[:-1] if beside else told
    menu = ["ask_player", beside, *answers]
    return ["script_plus", ["say_pages", *told], menu] if told else menu


def _narrowed(pages: Pages, page: Any) -> object:
    """Empty if it does not fit. A page with numbers is a step that fills them in."""
    if isinstance(page, list):
        inner = _narrowed(pages, page[1])
        return inner and [page[0], inner, *page[2:]]
    assert page.box == PAGE
    return Text(page, BESIDE_A_MENU) if pages.fits(page, BESIDE_A_MENU) else ""

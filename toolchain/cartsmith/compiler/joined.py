"""A code cart with every chapter in it at once, for the harness: the rules can then be given any row."""

from collections.abc import Sequence
from dataclasses import replace

from cartsmith.cart import Cart, p8scii
from cartsmith.compiler.build import Draft
from cartsmith.compiler.chapters import Chapter
from cartsmith.compiler.errands import AROUND_FIGHTS
from cartsmith.compiler.itinerary import itinerary
from cartsmith.compiler.layouts import divider_for
from cartsmith.compiler.pack import TooLarge
from cartsmith.compiler.volumes import TICKET, Volume, chapter_room, game_stamp, hexadecimal
from cartsmith.project import Game


def whole(game: Game) -> tuple[Draft, Cart]:
    """All the code and all the content, whatever the limits."""
    try:
        draft = Draft(game)
        return draft, draft.cart
    except TooLarge:
        draft = Draft(game, shelved=True)
        chapters = list(
            divider_for(draft, itinerary(draft)).chapters(chapter_room(game.manifest.budget.compressed))
        )
        return draft, _with_chapters(draft, draft.cart, chapters, "")


def arrived(draft: Draft, volumes: Sequence[Volume], number: int, cart: Cart) -> Cart:
    """`cart` is that volume, readable or minified. It starts as if another had just loaded it."""
    build = volumes[number - 1].stamps.partition(",")[0]
    ticket = {
        "game": hexadecimal(game_stamp(draft.game)),
        "build": f"{build}+{number}",
        "chapter": "1",
        "luggage": "0",
    }
    opening = "".join(f"poke4({TICKET[key]},{value}) " for key, value in ticket.items())
    chapters = [volume.chapter for volume in volumes if volume.chapter]
    return _with_chapters(draft, cart, chapters, opening)


def _with_chapters(draft: Draft, cart: Cart, chapters: Sequence[Chapter], opening: str) -> Cart:
    # On the first line, so that the cart's own lines keep their numbers.
    code = opening + "".join(map(_put_in_memory, chapters[:1])) + cart.code
    for chapter in chapters[1:]:
        code += f"\n{_put_in_memory(chapter)}\n"
        code += draft.render(
            "engine/join_chapter.lua.j2", first_row=chapter.packed.first_row, by_row=AROUND_FIGHTS
        )
    return replace(cart, code=code)


def _put_in_memory(chapter: Chapter) -> str:
    data = p8scii.lua_string(chapter.data.decode("latin-1"))
    return f"do local data={data} for i=1,#data do poke(0x7fff+i,ord(data,i)) end end "

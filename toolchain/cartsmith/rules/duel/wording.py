"""The pages that explain each rule when it first applies. Their numbers are the game's own."""

from collections.abc import Iterator

from cartsmith.engine.content import Box, Text
from cartsmith.rules.duel.book import Book
from cartsmith.rules.duel.moment import MAJOR, WAIT_LEAD
from cartsmith.rules.duel.terms import HIGHEST_ATTRIBUTE

PAGE = Box(30, 6)


def _first(numbers: Iterator[int]) -> int | None:
    return next(numbers, None)


def lessons(book: Book) -> dict[str, str]:
    calc, top = book.calc, HIGHEST_ATTRIBUTE
    major = _first(lead for lead in range(top) if calc("reaction_actions", 1 + lead, 1) == MAJOR)
    paces = [
        _first(turns for turns in range(1, 100) if calc("fatigued", top, fatigue, turns) < top)
        for fatigue in (1, 2)
    ]
    decline = f"drop by 1 every {paces[0]} turns; at 2, every {paces[1]}" if all(paces) else "may drop"
    pages = {
        "turn": "A turn has 3 actions, and the number by each act is its cost. Gold text is the chance to "
        "hit and the harm. The back button jumps to the last row.",
        "answer": "When you are attacked, you answer first. Anyone can dodge or block. Enough dex lets you "
        f"counter with 2 actions{f', and a lead of {major} with any 3' if major is not None else ''}.",
        "feint": f"A feint wastes your answer. With a dex lead of {WAIT_LEAD} you can wait and see what is "
        "coming, but each wait narrows that lead by 2.",
        "fatigue": f"Each third of the bar is a step of fatigue. At 1, all attributes but soul {decline}. "
        "At 3 you are out cold.",
        "fumble": "To fire in a turn that uses over half a move gives a token. Two cost "
        f"{calc('fumble_penalty', 2)} dex, three cost {calc('fumble_penalty', 3)}. With four you drop your "
        "weapon and fall, stunned.",
        "outpaced": "Light weapons and guns are too fast for anyone with less dex to dodge or block. With no "
        "other answer, you take it.",
        "held": "The held cannot move, dodge or swing a heavy weapon. As each of their turns starts, their "
        "full power may break the hold.",
    }
    return {name: Text(page, PAGE) for name, page in pages.items()}


def fate_note(book: Book) -> str:
    """Shown under the event points so far, if Fate comes at a steady rate."""
    earned = [book.calc("fate_earned", points) for points in range(200)]
    each = earned.count(0)
    steady = 0 < each < 100 and all(fate == points // each for points, fate in enumerate(earned))
    return f"every {each} earn a\nfate point." if steady else ""

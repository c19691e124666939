"""The shapes that the packer and the trials share: a hero and a need."""

from cartsmith.engine.content import LARGEST, Box, Ref
from cartsmith.rules.duel.hero import Hero
from cartsmith.rules.duel.rulebook import Rulebook

Row = dict[str, object]
REASON = Box(30)


def need(key: str | int, least: int, most: int = LARGEST, why: str | None = None) -> Row:
    """`why` greys the row in a menu. Without it, the row is hidden."""
    return {"key": key, "least": least, "most": most, "why": why}


def nonzero(**numbers: int) -> dict[str, int]:
    return {name: int(number) for name, number in numbers.items() if number}


def trait_key(trait: str, book: Rulebook) -> int:
    """Where a hero keeps its rank."""
    return list(book.traits).index(trait) + 1


def hero_row(hero: Hero, book: Rulebook) -> dict[str | int, object]:
    classes = book.content.classes
    row: dict[str | int, object] = {number: hero.rank(name) for number, name in enumerate(book.traits, 1)}
    named = {
        **{str(purse): amount for purse, amount in hero.purses.items()},
        **vars(hero.condition),
        "event_points": hero.event_points,
        "burnt": hero.burnt,
        "sprite": sum(calling.sprite * hero.rank(f"class.{name}") for name, calling in classes.items()),
        "weapon": Ref("weapons", hero.weapon),
        "armour": Ref("armours", hero.armour),
    }
    row.update(named.items())
    return row

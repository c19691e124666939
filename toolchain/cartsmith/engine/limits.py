"""What can be wrong with the engine's keys, once each is valid in itself."""

from collections.abc import Iterator, Sequence

from cartsmith.engine.adventure import Adventure
from cartsmith.engine.items import MONEY, MOST_MONEY
from cartsmith.errors import Problem, suggest


def problems(content: Adventure, members: Sequence[str]) -> Iterator[Problem]:
    yield from _items(content)
    names = [name.lower() for name in members]
    for place, name in enumerate(content.away, 1):
        if name.lower() not in names:
            hint = suggest(name, members)
            yield Problem(f"nobody in the party is called '{name}'", key=f"away[{place}]", hint=hint)
    if names and set(names) <= {name.lower() for name in content.away}:
        yield Problem("somebody must be there at the start", key="away")


def _items(content: Adventure) -> Iterator[Problem]:
    if content.money and MONEY in content.items:
        yield Problem("this is the id of the game's money", key=f"items.{MONEY}", hint="rename the item")
    for name, item in content.items.items():
        key = f"items.{name}"
        if item.kind == "supply" and not item.ability:
            yield Problem("a supply needs an ability", key=key, hint='add ability = "..."')
        if item.kind != "supply" and item.ability:
            yield Problem("only a supply has this", key=f"{key}.ability", hint='make it kind = "supply"')
        if (most := content.most_held(name)) > MOST_MONEY:
            yield Problem(f"the party could hold {most:,}", key=key, hint="give less loot")

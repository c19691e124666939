"""Trials that read the cart's own rows, and so hold the packer to the TOML."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from cartsmith.engine.battle_scripts import WORTH_TRIES
from cartsmith.engine.content import Box, Ref, Text, as_written
from cartsmith.engine.protocol import Trial
from cartsmith.engine.trials import row_trial
from cartsmith.rules.custom.content import Content, Item
from cartsmith.rules.custom.in_cart import member_id
from cartsmith.rules.custom.rulebook import Rulebook
from cartsmith.rules.custom.sheet import enemy_sheet

MOST_LINES = 5


def trials(book: Rulebook, random: Random) -> Iterator[Trial]:
    content = book.content
    stat = random.choice(list(content.mosts))
    word = Text(content.word_for(stat), Box(9))
    yield row_trial("stats", stat, {"name": None if _is_hidden(stat, content) else word})

    name, ability = random.choice(list(content.abilities.items()))
    worth = ability.worth * WORTH_TRIES - ability.cost
    yield row_trial("abilities", name, as_written(ability, "name", "about", "sound") | {"worth": worth})

    member = random.choice(content.members)
    yield row_trial("members", member_id(member), as_written(member, "name", "sprite"))

    name, encounter = random.choice(list(content.encounters.items()))
    place, name_of_enemy = random.choice(list(enumerate(encounter.enemies, 1)))
    enemy = content.enemies[name_of_enemy]
    expected = as_written(enemy, "name", "sprite", "level") | {"size": 32 if enemy.giant else None}
    expected["max_hp"] = enemy_sheet(name_of_enemy, book, encounter.strength).stats["max_hp"]
    yield Trial("enemy", (Ref("encounters", name), place), expected)

    if content.statuses:
        name, status = random.choice(list(content.statuses.items()))
        share = Fraction(book.worth(name), 16)
        yield row_trial("statuses", name, as_written(status, "name", "about", "icon") | {"worth": share})
    if content.items:
        name, item = random.choice(list(content.items.items()))
        yield row_trial("items", name, as_written(item, "name", "price") | {"about": _about(item, content)})


def _is_hidden(stat: str, content: Content) -> bool:
    return stat in content.stats and content.stats[stat].hidden


def _about(item: Item, content: Content) -> object:
    """Its own words, or else its ability's, or else what it adds."""
    if item.about or item.ability:
        return item.about or content.abilities[str(item.ability)].about
    lines = [
        f"{n:+} {content.word_for(stat)}"
        for stat, n in item.adds.items()
        if n and not _is_hidden(stat, content)
    ]
    return Text("\n".join(lines[:MOST_LINES]), Box(15, MOST_LINES)) if lines else None

"""Trials that read the cart's own rows, and so hold the packer to the TOML and to the reference."""

from collections.abc import Iterator
from random import Random

from cartsmith.engine.content import Box, Ref, as_written, filled
from cartsmith.engine.protocol import Trial
from cartsmith.engine.trials import fields_trial
from cartsmith.rules.jrpg.hero import at_level, natural, new_hero, points_left
from cartsmith.rules.jrpg.in_cart import hero_in_cart, sheet_in_cart, variation_in_cart, wide
from cartsmith.rules.jrpg.rulebook import Rulebook
from cartsmith.rules.jrpg.sheet import Sheet, enemy_sheet
from cartsmith.rules.jrpg.stats import ATTRIBUTES, MOST_AT_FIRST_LEVEL, TOP_LEVEL, Growth


def trials(book: Rulebook, random: Random) -> Iterator[Trial]:
    content = book.content
    name, character = random.choice(list(content.characters.items()))
    growth = random.choice(content.growths)
    recruit = hero_in_cart(new_hero(name, growth, book), book)
    yield Trial("recruit", (Ref("characters", name), Ref("growths", growth)), {"hero": recruit})
    shown = as_written(character, "name", "about", "sprite", "veteran", "trees")
    yield fields_trial("characters", name, shown | {"lopsided": is_lopsided(name, book)})
    yield _growth(name, growth, book)
    levels = [1, 2, random.randint(3, TOP_LEVEL - 1), TOP_LEVEL]
    yield Trial(
        "xp_for", (recruit, levels), {"totals": [wide(book.total_xp(name, level)) for level in levels]}
    )

    name, encounter = random.choice(list(content.encounters.items()))
    place, enemy = random.choice(list(enumerate(encounter.enemies, 1)))
    expected = numbers(enemy_sheet(enemy, book, encounter.strength))
    expected |= as_written(content.enemies[enemy], "sprite", "boss")
    yield Trial("enemy", (Ref("encounters", name), place), expected)

    yield _move(book, random)
    if content.items:
        name, item = random.choice(list(content.items.items()))
        yield fields_trial(
            "items", name, as_written(item, "name", "slot", "price", *["about"] * bool(item.about))
        )
    if content.statuses:
        name, status = random.choice(list(content.statuses.items()))
        yield fields_trial("statuses", name, as_written(status, "name", "icon", "affects", "worth"))


def numbers(sheet: Sheet, *without: str) -> dict[str, object]:
    left_out = ("planner", "hp_lost", *without)
    return {str(name): value for name, value in sheet_in_cart(sheet).items() if name not in left_out}


def is_lopsided(character: str, book: Rulebook) -> bool:
    row = book.content.characters[character]
    return any(natural(row, attribute, 1) > 100 * MOST_AT_FIRST_LEVEL for attribute in ATTRIBUTES)


def _growth(character: str, growth: Growth, book: Rulebook) -> Trial:
    hero, terms = new_hero(character, growth, book), book.content.terms
    first, second = points_left(hero, book), points_left(at_level(hero, 2, book), book)
    about = filled(terms[f"{growth}_about"], Box(15, 6), first, second - first)
    return fields_trial("growths", growth, {"name": terms[growth], "about": about})


def _move(book: Rulebook, random: Random) -> Trial:
    name = random.choice(list(book.ranks))
    move = random.choice(book.ranks[name])
    skill, rank = move.skill, move.rank
    expected = as_written(skill, "name", "about", "colour", "weapon")
    expected |= as_written(rank, "tp", "power", "everyone", "cures", "effect", "adds")
    expected |= {"sp": wide(rank.sp), "dodged": skill.weapon and name == book.content.attack}
    if skill.aim == "passive":
        expected["aim"] = None
    else:
        expected |= {"aim": skill.aim, "own_variation": variation_in_cart(rank.variation)}
    expected["no_such_field"] = "a global"  # a move falls back on them
    if not (rank.variation or rank.initiative):
        expected["sets"] = {}
    if not rank.status:
        expected["status"] = None
    if skill.needs and name in book.slots:
        expected["needs"] = skill.needs
    return fields_trial("moves", move.id, expected)

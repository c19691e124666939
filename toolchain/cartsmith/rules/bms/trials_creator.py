"""Trials of the creator's steps, for lua_templates/bms/probe.lua.j2."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Formulas, Trial
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.hero import Hero, points_left
from cartsmith.rules.bms.party import refund_groups
from cartsmith.rules.bms.stats import ATTRIBUTES

# The rows that step attributes, by their place in the creator.
ROWS = {3: ATTRIBUTES, 4: ("body",), 5: ("mind",), 6: ("spirit",)}


def creator_trials(hero: Hero, content: Content, formulas: Formulas, random: Random) -> Iterator[Trial]:
    yield _step(hero, content, formulas, random)
    yield _refund(hero, content, random)


def _step(hero: Hero, content: Content, formulas: Formulas, random: Random) -> Trial:
    """Attributes rise and fall within their range, and in bulk only while they are equal."""
    highest = content.rulings.highest_attribute
    if random.random() < 0.5:
        score = random.choice([1, 2, highest - 1, highest])
        hero = replace(hero, body=score, mind=score, spirit=score)
    (row, keys), step = random.choice(list(ROWS.items())), random.choice([1, -1])
    score = getattr(hero, keys[0]) + step
    stepped = replace(hero, **dict.fromkeys(keys, score))
    flaws = {
        "at_its_lowest": score < 1,
        "must_be_equal": len({getattr(hero, key) for key in keys}) > 1,
        "at_its_highest": score > highest,
    }
    flaw = next((name for name, applies in flaws.items() if applies), None)
    if not flaw and points_left(stepped, content.rulings, formulas) < 0:
        flaw = "too_few_points"
    expected = {key: getattr(hero if flaw else stepped, key) for key in ATTRIBUTES}
    return Trial(
        "step", (hero, row, step), expected | {"adopted": not flaw, "flaw": flaw and content.terms[flaw]}
    )


def _refund(hero: Hero, content: Content, random: Random) -> Trial:
    """A group that does not fit is refunded, as is one taken twice. The first gives the gear."""
    first, second = refund_groups(hero, content)
    changes: dict[str, object] = {}
    if random.random() < 0.2:
        changes = {"second_group": Ref("groups", next(iter(hero.groups))), "second_level": 5}
        second = None
    lowest = content.rulings.first_group_level
    expected = {
        "first_group": first and Ref("groups", first),
        "first_level": hero.groups[first] if first else lowest,
        "second_group": second and Ref("groups", second),
        "second_level": hero.groups[second] if second else lowest,
        "weapon": first and Ref("items", content.groups[first].weapon),
        "armour": first and Ref("items", content.groups[first].armour),
    }
    return Trial("refund", (hero, changes), expected)

"""What is wrong with a jrpg game whose fields are each valid: broken promises, and overflows."""

from collections.abc import Iterator
from itertools import pairwise

from cartsmith.engine.protocol import out_of_range
from cartsmith.errors import Problem
from cartsmith.formula import FormulaError
from cartsmith.rules.jrpg import limits_skills
from cartsmith.rules.jrpg.hero import automatic_attributes, natural
from cartsmith.rules.jrpg.rulebook import Rulebook
from cartsmith.rules.jrpg.stats import (
    ATTRIBUTES,
    MANUAL_START,
    MOST_AT_FIRST_LEVEL,
    MOST_HP,
    MOST_SKILLS,
    MOST_XP,
    TOP_ATTRIBUTE,
    TOP_LEVEL,
)

LEVELS = range(1, TOP_LEVEL + 1)
MOST_REWARD = 100_000_000

# What the procedures and screens can take from a formula that a game overrides.
ALLOWED = {
    "attribute_points": (len(ATTRIBUTES), len(ATTRIBUTES) * TOP_ATTRIBUTE),
    "max_hp": (1, MOST_HP),
    "max_tp": (0, 9999),
    "xp_reward": (0, MOST_REWARD),
    "sp_reward": (0, MOST_REWARD),
    "attack_damage": (1, 32767),
    "skill_damage": (0, 32767),
    "hit_percent": (0, 100),
    "skill_hit_percent": (0, 100),
    "critical_percent": (0, 100),
    "critical_multiplier": (1, 4),
    "glancing_damage": (1, 32000),
    "ailment_strength": (0, MOST_REWARD),
    "blow": (0, MOST_HP),
}


def problems(book: Rulebook) -> Iterator[Problem]:
    yield from _formulas(book)
    yield from limits_skills.problems(book)
    yield from _characters(book)
    yield from _parties(book)
    yield from _enemies(book)
    yield from _items(book)


def warnings(book: Rulebook) -> Iterator[Problem]:
    for name in book.content.characters:
        for attribute, value in automatic_attributes(name, 1, book).items():
            if not MANUAL_START <= value <= MOST_AT_FIRST_LEVEL:
                yield Problem(
                    f"{attribute} is {value} at level 1, and not {MANUAL_START} to {MOST_AT_FIRST_LEVEL}",
                    key=f"characters.{name}.bases.{attribute}",
                    hint="move some points between the bases",
                )


def _formulas(book: Rulebook) -> Iterator[Problem]:
    yield from out_of_range(book.formulas, ALLOWED)
    yield from _curve([book.formulas["total_xp"](level) for level in LEVELS], "formulas.total_xp")
    points = [book.formulas["attribute_points"](level) for level in LEVELS]
    first = range(len(ATTRIBUTES) * MANUAL_START, len(ATTRIBUTES) * MOST_AT_FIRST_LEVEL + 1)
    if book.rulings.manual_growth and (points[0] not in first or points[1] - points[0] < len(ATTRIBUTES)):
        yield Problem(
            f"manual growth needs {first[0]} to {first[-1]} at level 1, and 6 or more for each level",
            key="formulas.attribute_points",
        )


def _curve(totals: list[int], key: str) -> Iterator[Problem]:
    if totals[-1] > MOST_XP:
        yield Problem(f"level {TOP_LEVEL} takes {totals[-1]:,} XP, and the most is {MOST_XP:,}", key=key)
    elif totals[1] < 1 or any(later < earlier for earlier, later in pairwise([0, *totals[1:]])):
        yield Problem("level 2 must take some XP, and no level less than the one before", key=key)


def _characters(book: Rulebook) -> Iterator[Problem]:
    points = book.formulas["attribute_points"]
    for name, character in book.content.characters.items():
        key = f"characters.{name}"
        totals = {level: sum(natural(character, each, level) for each in ATTRIBUTES) for level in LEVELS}
        if wrong := [level for level in LEVELS if totals[level] != 100 * points(level)]:
            yield Problem(
                f"the bases add up to {sum(character.bases.values())} and the rates to "
                f"{sum(character.rates.values()):.2f}, but level {wrong[0]} has {points(wrong[0])} points",
                key=key,
                hint="bases add up to 100 and rates to 11.00, unless attribute_points is changed",
            )
        for attribute in ATTRIBUTES:
            if (last := natural(character, attribute, TOP_LEVEL) // 100) > TOP_ATTRIBUTE:
                yield Problem(
                    f"reaches {last} at level {TOP_LEVEL}, and the most is {TOP_ATTRIBUTE}",
                    key=f"{key}.rates.{attribute}",
                )
        if len(book.skills_of(name)) > MOST_SKILLS:
            yield Problem(f"more than {MOST_SKILLS} skills, with the plain attack", key=f"{key}.trees")
        slots = [book.content.items[item].slot for item in character.gear]
        if None in slots:
            yield Problem(f"{character.gear[slots.index(None)]} cannot be worn", key=f"{key}.gear")
        elif len(set(slots)) < len(slots):
            yield Problem("two of these go in the same slot", key=f"{key}.gear")
        curve_key = f"{key}.xp_factor" if character.xp_factor else f"{key}.xp_exponent"
        try:
            if curve := book.own_curve(name):
                yield from _curve([curve(level) for level in LEVELS], curve_key)
        except FormulaError:
            yield Problem(f"level {TOP_LEVEL} takes far more than {MOST_XP:,} XP", key=curve_key)


def _parties(book: Rulebook) -> Iterator[Problem]:
    for name, party in book.content.parties.items():
        key = f"parties.{name}.members"
        if len(party.members) != book.content.party_size:
            yield Problem(
                f"the first party has {book.content.party_size} members, so every party must", key=key
            )
        if len({member.character for member in party.members}) < len(party.members):
            yield Problem("someone is in it twice", key=key)
        for place, member in enumerate(party.members, 1):
            if member.growth == "manual" and not book.rulings.manual_growth:
                yield Problem("rulings.manual_growth is off", key=f"{key}[{place}].growth")
            elif member.favours and member.growth != "manual":
                yield Problem("only manual growth has points to place", key=f"{key}[{place}].favours")


def _enemies(book: Rulebook) -> Iterator[Problem]:
    for name, enemy in book.content.enemies.items():
        for skill, rank in enemy.skills.items():
            if rank > len(book.ranks[skill]):
                yield Problem(f"{skill} has no rank {rank}", key=f"enemies.{name}.skills.{skill}")


def _items(book: Rulebook) -> Iterator[Problem]:
    for name, item in book.content.items.items():
        key = f"items.{name}"
        if not item.kind:
            yield Problem(
                "needs a slot", key=key, hint='such as slot = "weapon", or else kind = "key" or "supply"'
            )
        elif item.slot and item.slot != item.kind:
            yield Problem(f"a {item.kind} does not go there", key=f"{key}.slot", hint="give a slot or a kind")
        for field in item.model_fields_set & {"adds", "variation", "initiative"}:
            if item.kind and not item.slot:
                yield Problem("only gear has this", key=f"{key}.{field}")
        for field in item.model_fields_set & {"rank", "special"}:
            if item.kind != "supply":
                yield Problem(
                    "only a supply has this",
                    key=f"{key}.{field}",
                    hint="gear has adds" * (field == "special"),
                )
        if item.ability and item.rank > len(book.ranks[item.ability]):
            yield Problem(f"{item.ability} has no rank {item.rank}", key=f"{key}.rank")
        elif item.ability and book.content.skills[item.ability].aim == "passive":
            yield Problem("a passive skill cannot be used", key=f"{key}.ability")

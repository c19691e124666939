"""What is wrong with a bms game whose fields are each valid: broken promises, and overflows."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from cartsmith.engine.content import LARGEST
from cartsmith.engine.protocol import Formulas, out_of_range
from cartsmith.errors import Problem
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.hero import flaws, make_hero, make_party
from cartsmith.rules.bms.stats import PARTY_LEVELS, STATS, Stat

DOUBLED = ("accuracy", "force", "defence", "resistance", "tactics")
MOST_RANKS = 200  # the range that the formulas are proved over
MOST_STARTING_RANKS = 16  # in the two bonuses of an attribute
MOST_BASE_DICE = 99
RECIPE_LINE = 15  # letters
RESULTS = {"points": (-9999, 9999), "base_dice": (1, MOST_BASE_DICE), "group_points": (0, LARGEST)}

Share = tuple[int, str]
"""Part of the most that a stat can be, and the key that it comes from."""


def problems(content: Content, formulas: Formulas) -> Iterator[Problem]:
    yield from _basics(content)
    yield from _abilities(content)
    yield from _starting_gear(content)
    yield from _recipes(content)
    yield from out_of_range(formulas, RESULTS)
    yield from _points(content, formulas)
    yield from _characters(content, formulas)
    yield from _overflows(content, formulas)


def _basics(content: Content) -> Iterator[Problem]:
    basics = content.basics
    attack, recover, wait = (content.abilities[name] for name in (basics.attack, basics.recover, basics.wait))
    if attack.aim != "foe":
        yield Problem("the plain attack must be aimed at a foe", key="basics.attack")
    if not recover.cures or recover.aim not in ("self", "ally"):
        yield Problem(
            "it must cure its user", key="basics.recover", hint='aim = "self", cures = "flat_footed"'
        )
    if wait.cost or wait.aim != "self" or wait.troops < 0:
        yield Problem("the wait must always be possible", key="basics.wait", hint='aim = "self", cost = 0')
    for key, ability in ("attack", attack), ("recover", recover), ("wait", wait):
        if ability.mood or ability.temper:
            yield Problem("everyone has this ability, so it cannot need a slider", key=f"basics.{key}")


def _abilities(content: Content) -> Iterator[Problem]:
    for name, ability in content.abilities.items():
        key = f"abilities.{name}"
        if not ability.cost and name not in (content.basics.wait, *content.supplies.values()):
            yield Problem(
                "every action but the wait costs stamina", key=f"{key}.cost", hint="make it 1 or more"
            )
        if ability.aim == "fallen" and not ability.heal:
            yield Problem("an ability aimed at the fallen must heal them", key=f"{key}.heal")
        for field in "damage", "accuracy", "force", "weird", "ailment", "strips":
            if ability.aim != "foe" and getattr(ability, field):
                yield Problem(
                    "only an attack can have this", key=f"{key}.{field}", hint='an attack has aim = "foe"'
                )


def _starting_gear(content: Content) -> Iterator[Problem]:
    for name, group in content.groups.items():
        for slot in "weapon", "armour":
            item = content.items[getattr(group, slot)]
            if item.kind != slot or item.expertise or item.adaptation or item.group not in (None, name):
                yield Problem(f"must be a {slot} that anyone in {name} can use", key=f"groups.{name}.{slot}")


def _recipes(content: Content) -> Iterator[Problem]:
    for name, recipe in content.recipes.items():
        for item, count in recipe.needs.items():
            line = f"{content.items[item].name} {content.most_held(item)}/{count}"
            if len(line) > RECIPE_LINE:
                yield Problem(
                    f"the recipe could show '{line}', and its box is {RECIPE_LINE} letters wide",
                    key=f"recipes.{name}.needs.{item}",
                    hint="shorten the item's name",
                )


def _points(content: Content, formulas: Formulas) -> Iterator[Problem]:
    """Every point and every later level could go on the ranks of one attribute."""
    later = {row.character.level: 0 for row in content.enemies.values() if row.character}
    later |= {level: content.rulings.highest_level - level for level in PARTY_LEVELS}
    for level, levels_to_come in later.items():
        points, most = formulas["points"](level), MOST_RANKS - MOST_STARTING_RANKS - levels_to_come
        if points > most:
            hint = f"more than {most} could take ranks past {MOST_RANKS}"
            yield Problem(f"gives {points} at level {level}", key="formulas.points", hint=hint)
            return


def _characters(content: Content, formulas: Formulas) -> Iterator[Problem]:
    for name, party in content.parties.items():
        for place, hero in enumerate(make_party(party.members, content), 1):
            for flaw in flaws(hero, content, formulas):
                yield Problem(flaw, key=f"parties.{name}.members[{place}]")
    for name, enemy in content.enemies.items():
        if (enemy.stats is None) == (enemy.character is None):
            yield Problem("give it either stats or a character", key=f"enemies.{name}")
        elif enemy.character:
            for flaw in flaws(make_hero(enemy.character, enemy.character.level, content), content, formulas):
                yield Problem(flaw, key=f"enemies.{name}.character")


def _largest(shares: Iterable[Share], count: int = 1) -> list[Share]:
    return sorted(shares, reverse=True)[:count]


def _sheet_shares(stat: Stat, sign: int, content: Content, formulas: Formulas) -> list[Share]:
    """What takes a character's stat furthest up (sign 1) or down (sign -1), each as a distance."""
    rulings = content.rulings
    shares = [
        (abs(rulings.upbeat.get(stat, 0)), "rulings.upbeat"),
        (abs(rulings.impulsive.get(stat, 0)), "rulings.impulsive"),
    ]
    if stat in formulas:
        shares.append((sign * int(formulas[stat].bounds[sign > 0]), f"formulas.{stat}"))
    for kind in "weapon", "armour":
        shares += _largest(
            (sign * item.adds.get(stat, 0), f"items.{name}.adds.{stat}")
            for name, item in content.items.items()
            if item.kind == kind
        )
    ladders = (
        (sum(max(sign * award.adds.get(stat, 0), 0) for award in group.awards), f"groups.{name}.awards")
        for name, group in content.groups.items()
    )
    return shares + _largest(ladders, 2)


def _battle_shares(stat: str, content: Content) -> list[Share]:
    """What can move a stat, either way, during a battle."""

    def share(adds: Mapping[Any, int], key: str) -> Share:
        return abs(adds.get(stat, 0)), key

    each_troop, key = share(content.rulings.troop, "rulings.troop")
    shares = [(each_troop * MOST_RANKS, key)]
    for table, statuses in ("auras", content.auras), ("ailments", content.ailments):
        shares += _largest(share(row.adds, f"{table}.{name}.adds.{stat}") for name, row in statuses.items())
    if stat in ("accuracy", "force"):
        shares += _largest(
            (abs(getattr(row, stat)), f"abilities.{name}.{stat}") for name, row in content.abilities.items()
        )
    return shares


def _raising_shares(stat: Stat, content: Content, formulas: Formulas, at_least: int = 0) -> list[Share]:
    own = [_sheet_shares(stat, 1, content, formulas), [(at_least, "")]]
    own += [
        [(getattr(enemy.stats, stat), f"enemies.{name}.stats.{stat}")]
        for name, enemy in content.enemies.items()
        if enemy.stats and stat != "craft"
    ]
    shares = max(own, key=_total) + _battle_shares(stat, content)
    if stat == "max_hp":
        strength, key = max(
            (row.strength, f"encounters.{name}.strength") for name, row in content.encounters.items()
        )
        shares.append((_total(shares) * max(strength - 100, 0) // 100, key))
    return shares


def highest(stat: Stat, content: Content, formulas: Formulas, at_least: int) -> int:
    """The most that a stat can be in battle, for a combatant whose own may be `at_least` that."""
    return min(_total(_raising_shares(stat, content, formulas, at_least)), LARGEST)


def _overflows(content: Content, formulas: Formulas) -> Iterator[Problem]:
    for stat in STATS:
        shares = _raising_shares(stat, content, formulas)
        limit = LARGEST // 2 if stat in DOUBLED else LARGEST
        if stat == "damage":
            # The worst blow has the weapon bonus twice, and the attack's damage twice.
            shares += _largest(
                (row.damage, f"abilities.{name}.damage") for name, row in content.abilities.items()
            )
            shares = [(2 * amount, key) for amount, key in shares]
        if _total(shares) > limit:
            why = "the rules double it, and " if stat in DOUBLED else ""
            yield _too_far(
                f"{stat} can reach {_total(shares):,}", shares, f"{why}PICO-8's numbers end at {LARGEST:,}"
            )

        lowering = _sheet_shares(stat, -1, content, formulas)
        if _total(lowering) > (-1 if stat == "max_hp" else LARGEST):
            hint = (
                "everyone needs at least 1 HP"
                if stat == "max_hp"
                else f"PICO-8's numbers end at {-LARGEST:,}"
            )
            no_hp = stat == "max_hp" and formulas[stat].bounds[0] < 1
            blamed = [share for share in lowering if not no_hp or share[1] == "formulas.max_hp"]
            yield _too_far(f"{stat} can fall to {-_total(lowering):,}", blamed, hint)


def _total(shares: list[Share]) -> int:
    return sum(amount for amount, _ in shares)


def _too_far(message: str, shares: list[Share], hint: str) -> Problem:
    return Problem(message, key=max(shares)[1], hint=hint)

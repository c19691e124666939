"""What is wrong with a duel game whose fields are each valid: broken promises, and overflows."""

from collections import Counter
from collections.abc import Iterator

from cartsmith.engine.protocol import out_of_range
from cartsmith.errors import Problem, suggest
from cartsmith.rules.duel import armour
from cartsmith.rules.duel.content import Content
from cartsmith.rules.duel.content_arms import Strike, Technique
from cartsmith.rules.duel.content_people import Quality
from cartsmith.rules.duel.hero import blank_hero, can_wear, learn, make_hero
from cartsmith.rules.duel.party import MOST_COINS
from cartsmith.rules.duel.player import planned_trait
from cartsmith.rules.duel.rulebook import Rulebook
from cartsmith.rules.duel.stats import HERO, HIGHEST_ATTRIBUTE

MOST_GUARD = 5
MOST_HEALED = 99
MOST_BONUS = 40
"""All that traits can add to one stat, or take from it."""

# What the rules can use of each formula. They keep the cart's sums and each other's inputs in range.
RESULTS = {
    "reaction_actions": (0, 3),
    "fatigued": (0, HIGHEST_ATTRIBUTE),
    "fumble_penalty": (0, 99),
    "travel_dexterity": (-99, 99),
    "fate_earned": (0, 200),
    "chance": (0, 100),
    "evasion": (0, 300),
    "grapple_resistance": (0, 300),
    "trip_resistance": (0, 300),
    "harm": (0, 30000),
    "distance": (0, 999),
    "will": (0, 999),
    "healing": (0, 999),
}


def problems(book: Rulebook) -> Iterator[Problem]:
    content = book.content
    for name, weapon in content.weapons.items():
        yield from _strike(weapon, f"weapons.{name}")
        if weapon.gun and weapon.blow != "missile":
            yield Problem("a gun is a ranged weapon", key=f"weapons.{name}.blow", hint='blow = "missile"')
    for name, skill in content.skills.items():
        if skill.technique:
            yield from _technique(skill.technique, skill.ranks, f"skills.{name}.technique")
    yield from _qualities(content)
    yield from _characters(book)
    yield from _encounters(content)
    yield from _supplies(content)
    yield from _companions(content)
    yield from _overflows(book)


def _strike(strike: Strike, key: str) -> Iterator[Problem]:
    if (total := sum(strike.mix.values())) != 10:
        yield Problem(f"the tenths add up to {total}", key=f"{key}.mix", hint="make it 10")
    if strike.nearest > strike.reach:
        yield Problem("it is beyond the reach", key=f"{key}.nearest")


def _technique(technique: Technique, ranks: int, key: str) -> Iterator[Problem]:
    if strike := technique.strike:
        yield from _strike(strike, f"{key}.strike")
        if strike.closes and strike.nearest > 1:
            yield Problem("a charge ends beside its target", key=f"{key}.strike.nearest", hint="leave it out")
    if technique.reaction and (strike or technique.edge):
        yield Problem("a minor reaction can neither strike nor give an edge", key=f"{key}.reaction")
    if technique.free and not technique.will:
        yield Problem("a free action must cost will, or a turn need never end", key=f"{key}.will")
    for field, most in (
        ("dodge", MOST_GUARD),
        ("block", MOST_GUARD),
        ("heals", MOST_HEALED),
        ("edge", MOST_BONUS),
    ):
        if (top := getattr(technique, field) * ranks) > most:
            yield Problem(f"at rank {ranks} it is {top}, and the most is {most}", key=f"{key}.{field}")


def _qualities(content: Content) -> Iterator[Problem]:
    kinds = content.task_kinds | {"stealth"}
    circumstances = {stop.circumstance for stop in content.encounters.values() if stop.circumstance}
    qualities: dict[str, Quality] = {
        f"{table}.{name}": quality
        for table in ("skills", "aspects", "stunts")
        for name, quality in getattr(content, table).items()
    }
    for key, quality in qualities.items():
        for kind in sorted(set(quality.tasks) - kinds):
            yield Problem(
                "no encounter has such a task", key=f"{key}.tasks.{kind}", hint=suggest(kind, kinds)
            )
        if quality.when and quality.when not in circumstances:
            hint = suggest(quality.when, circumstances)
            yield Problem("no encounter has this circumstance", key=f"{key}.when", hint=hint)
    for name, aspect in content.aspects.items():
        if aspect.kind == "concept" and aspect.adds:
            yield Problem(
                "a high concept never counts in combat", key=f"aspects.{name}.adds", hint="use tasks"
            )


def _characters(book: Rulebook) -> Iterator[Problem]:
    content = book.content
    for name, calling in content.classes.items():
        hero = learn(blank_hero(name, book), f"class.{name}", book)
        if not can_wear(hero, calling.armour, book):
            yield Problem(
                "the class cannot wear it", key=f"classes.{name}.armour", hint="give it proficiency"
            )
        for trait, rank in hero.ranks.items():
            if rank > (highest := book.traits[trait].highest):
                yield Problem(
                    f"it starts with {trait} {rank}, and the most is {highest}", key=f"classes.{name}"
                )
    learnable = [*content.skills, *(weight for weight in armour.PROFICIENCIES if weight in book.traits)]
    for name, ready in content.heroes.items():
        for key, flaw in make_hero(ready, book)[1].items():
            yield Problem(flaw, key=f"heroes.{name}.{key}")
        for entry, times in Counter(ready.learns).items():
            key = f"heroes.{name}.learns"
            if entry not in learnable:
                yield Problem(f"there is no skill '{entry}'", key=key, hint=suggest(entry, learnable))
            elif times > (highest := book.traits[planned_trait(entry, book)].highest):
                yield Problem(f"the highest rank of {entry} is {highest}", key=key)
    for name, fighter in content.fighters.items():
        for skill, rank in fighter.skills.items():
            if rank > (highest := content.skills[skill].ranks):
                yield Problem(f"its highest rank is {highest}", key=f"fighters.{name}.skills.{skill}")


def _encounters(content: Content) -> Iterator[Problem]:
    for name, stop in content.encounters.items():
        key = f"encounters.{name}"
        if not (stop.enemies or stop.task):
            yield Problem("nothing happens here", key=key, hint="give it enemies or a task")
        if stop.ally and not stop.enemies:
            yield Problem("there is no fight to join", key=f"{key}.ally")
        if stop.task and stop.task.kind == "travel" and stop.task.attribute != "dexterity":
            yield Problem("travel tests dexterity", key=f"{key}.task.attribute", hint="leave it out")


def _supplies(content: Content) -> Iterator[Problem]:
    for name, item in content.items.items():
        skill = content.skills[item.ability] if item.ability else None
        if skill and not skill.technique:
            yield Problem("this skill has no technique", key=f"items.{name}.ability")
        if skill and item.rank > skill.ranks:
            yield Problem(f"the highest rank of {item.ability} is {skill.ranks}", key=f"items.{name}.rank")


def _companions(content: Content) -> Iterator[Problem]:
    names = [HERO, *(fighter.name.lower() for fighter in content.fighters.values())]
    called = content.regrouped[0] | content.regrouped[1]
    for name, fighter in content.fighters.items():
        if fighter.name.lower() in called and names.count(fighter.name.lower()) > 1:
            message = "join and leave go by name, and someone else has this one"
            yield Problem(message, key=f"fighters.{name}.name")
    if HERO in called and names.count(HERO) == 1:
        yield Problem("a script makes the hero join or leave", key="fighters", hint="only a fighter can")


def _overflows(book: Rulebook) -> Iterator[Problem]:
    content, formulas = book.content, book.formulas
    yield from out_of_range(formulas, RESULTS)

    totals: Counter[str] = Counter()
    for name, trait in book.traits.items():
        totals.update(
            {stat: abs(amount) * trait.highest for stat, amount in trait.adds.items() if stat != name}
        )
    for stat, total in totals.items():
        if total > MOST_BONUS:
            yield Problem(
                f"skills, aspects and stunts change {stat} by {total} in all; the most is {MOST_BONUS}",
                key="skills",
            )
    yield from _weight(book, totals["weight"])

    most_force = formulas["harm"].inputs["force"][1] // HIGHEST_ATTRIBUTE
    for name, skill in content.skills.items():
        strike = skill.technique and skill.technique.strike
        if strike and (force := strike.force * skill.ranks) > most_force:
            key = f"skills.{name}.technique.strike.force"
            yield Problem(f"at rank {skill.ranks} it is {force}, and the most is {most_force}", key=key)
    coins = sum(stop.coins + (stop.task.coins if stop.task else 0) for stop in content.encounters.values())
    if coins > MOST_COINS:
        yield Problem(f"they give {coins:,} coins in all, and the most is {MOST_COINS:,}", key="encounters")


def _weight(book: Rulebook, from_traits: int) -> Iterator[Problem]:
    """Weight goes into formulas unclamped."""
    content, rulings = book.content, book.rulings
    lowest, highest = book.formulas["trip_resistance"].inputs["weight"]
    gear = max(weapon.weight for weapon in content.weapons.values())
    gear += max(bulk.weight for bulk in rulings.weights.values())
    shifts = [fighter.adds.get("weight", 0) for fighter in content.fighters.values()]
    lighter = sum(min(trait.adds.get("weight", 0), 0) * trait.highest for trait in book.traits.values())
    least = rulings.body_weight + lighter + min(0, *shifts)
    most = rulings.body_weight + gear + from_traits + max(0, *shifts)
    if least < lowest or most > highest:
        message = f"weight could be from {least} to {most}, and the formulas take {lowest} to {highest}"
        yield Problem(message, key="rulings.body_weight")

"""What is wrong with a d8 game whose fields are each valid: broken rules, dead ends and overflows."""

from collections import Counter
from collections.abc import Iterator

from cartsmith.engine.content import LARGEST
from cartsmith.engine.protocol import Formulas, out_of_range
from cartsmith.errors import Problem, suggest
from cartsmith.rules.d8.content import (
    ATTRIBUTES,
    DEFENCE,
    DISTANCES,
    MOST_DICE,
    MOST_HP,
    Action,
    Beat,
    Content,
    Item,
)
from cartsmith.rules.d8.hero import (
    HIGHEST_LEVEL,
    MOST_XP,
    NO_SPECIALITY,
    flaws,
    level_for,
    ready_made,
    top_level,
)
from cartsmith.rules.d8.lineup import scaled

STARTING_ABILITIES, STARTING_BONUS = 2, 3
MOST_MODIFIER = 40
ITEM_LINES = 3
HEALER, HERO_NAME = "healer", "hero"


def problems(content: Content, formulas: Formulas) -> Iterator[Problem]:
    if clashes := list(_reserved_names(content)):
        yield from clashes
        return
    for name, ability in content.abilities.items():
        yield from _action(ability, f"abilities.{name}", in_fight=True)
    for key, beat in content.keyed_beats():
        yield from _beat(beat, key, content)
    for name, item in content.items.items():
        yield from _item(item, f"items.{name}", content)
    yield from _grants(content)
    if overflows := list(_overflows(content, formulas)):
        yield from overflows
        return
    for archetype in content.archetypes:
        for reason in flaws(ready_made(archetype, content, formulas), content, formulas).values():
            yield Problem(reason, key=f"archetypes.{archetype}")


def _reserved_names(content: Content) -> Iterator[Problem]:
    for name in content.skills.keys() & {*ATTRIBUTES, DEFENCE, ""}:
        yield Problem("the rules use this name", key=f"skills.{name}", hint="rename it")
    if content.companion_name.lower() == HERO_NAME:
        yield Problem("the rules use this name", key="companion_name", hint="rename it")
    if HERO_NAME in map(str.lower, content.away):
        yield Problem("only the companion can be away", key="away")
    if NO_SPECIALITY in content.specialities:
        yield Problem("the rules use this name", key=f"specialities.{NO_SPECIALITY}", hint="rename it")


def _action(action: Action, key: str, *, in_fight: bool) -> Iterator[Problem]:
    rolled = ("skill", "untrained", "dice", "feat", "against", "attack", "heals", "hazard", "failure")
    unfit = {
        "this needs an attribute to roll": [] if action.attribute else [*rolled, "need"],
        "only an action with a skill can be untrained": [] if action.skill else ["untrained"],
        "an opposed check cannot have this": ["feat", "heals", "need"] if action.opposed else [],
        "an attack is always against quick": ["against"] if action.attack else [],
        "only an attack can have this": [] if action.attack else ["damage"],
        "a feat rolls magic and another attribute": ["feat"] if action.attribute == "magic" else [],
        "only an action with a target can have this": [] if action.aimed else ["reach"],
        "this is only for approaches outside a fight": ["xp", "skips"] if in_fight else [],
        "this is only for fights": [] if in_fight else ["attack", "curse", "distance", "reach"],
    }
    for message, fields in unfit.items():
        for field in fields:
            if getattr(action, field) != Action.model_fields[field].default:
                yield Problem(message, key=f"{key}.{field}")


def _beat(beat: Beat, key: str, content: Content) -> Iterator[Problem]:
    for number, approach in enumerate(beat.approaches, 1):
        yield from _action(approach, f"{key}.approaches[{number}]", in_fight=beat.fight)
        if approach.against and not beat.enemies:
            yield Problem("there is nobody to oppose", key=f"{key}.enemies", hint="list an enemy")
    if len({approach.name for approach in beat.approaches}) < len(beat.approaches):
        yield Problem("two approaches have the same name", key=f"{key}.approaches")
    if not beat.fight:
        if not beat.approaches:
            yield Problem("there is no way through", key=key, hint="give it approaches, or fight = true")
        return
    if not beat.enemies:
        yield Problem("a fight needs enemies", key=f"{key}.enemies")
    for foe in beat.enemies:
        if not any(_always_open(content.abilities[name]) for name in content.enemies[foe.enemy].abilities):
            hint = "give it an ability that has no reach"
            yield Problem(f"{foe.enemy} could be left with no move", key=f"{key}.enemies", hint=hint)


def _always_open(action: Action) -> bool:
    return action.reach == DISTANCES[-1]


def _item(item: Item, key: str, content: Content) -> Iterator[Problem]:
    for field in "abilities", "bonus":
        if item.kind != "gear" and getattr(item, field):
            yield Problem("only gear has this", key=f"{key}.{field}")
    if "restores" in item.model_fields_set and not (item.ability and content.abilities[item.ability].heals):
        yield Problem("only a supply whose ability heals has this", key=f"{key}.restores")
    known = [*ATTRIBUTES, DEFENCE, *content.skills]
    for name, dice in item.bonus.items():
        if name not in known:
            message = "this is no attribute, skill or defence"
            yield Problem(message, key=f"{key}.bonus.{name}", hint=suggest(name, known))
        if item.starting and dice > STARTING_BONUS:
            yield Problem(f"a starting item adds at most {STARTING_BONUS}", key=f"{key}.bonus.{name}")
    if item.starting and len(item.abilities) > STARTING_ABILITIES:
        yield Problem(f"a starting item has at most {STARTING_ABILITIES}", key=f"{key}.abilities")
    if len(item.abilities) + len(item.bonus) > ITEM_LINES:
        yield Problem(f"the menu has room for {ITEM_LINES} abilities and bonuses in all", key=key)
    for name in item.abilities:
        if content.abilities[name].attribute not in (None, "skill"):
            hint = f'give {name} attribute = "skill"'
            yield Problem("an item's abilities roll skill", key=f"{key}.abilities", hint=hint)


def _grants(content: Content) -> Iterator[Problem]:
    if not any(
        content.abilities[name].attack and _always_open(content.abilities[name]) for name in content.basics
    ):
        hint = "add an attack that has no reach"
        yield Problem("a hero could be left with no way to win a fight", key="basics", hint=hint)
    healer = content.specialities.get(HEALER)
    for name in healer.abilities if healer else ():
        if content.abilities[name].attack or content.abilities[name].curse:
            yield Problem(f"a healer has no offensive spells, as {name} is", key=f"specialities.{HEALER}")
    carried = Counter(
        [*content.basics, *(name for item in content.items.values() for name in item.abilities)]
    )
    granted = carried.copy()
    for row in content.specialities.values():
        granted |= carried + Counter(row.abilities)
    for name in (name for name, count in granted.items() if count > 1):
        yield Problem("a hero could be granted this twice", key=f"abilities.{name}", hint="make a copy of it")
    won: set[str] = set()
    for name, encounter in content.encounters.items():
        if prize := encounter.prize:
            if content.items[prize].kind != "gear":
                yield Problem("a prize is gear", key=f"encounters.{name}.prize", hint="give this as loot")
            elif content.items[prize].starting or prize in won:
                hint = "a prize has starting = false, and is won in one place"
                yield Problem("the hero could have this already", key=f"encounters.{name}.prize", hint=hint)
            won.add(prize)


def most_xp(content: Content) -> int:
    """By the richest route, with every approach a success."""
    if content.world:
        return MOST_XP
    onwards: dict[str, int] = {}
    for name in reversed(content.road()):
        row = content.encounters[name]
        own = row.xp + sum(max((action.xp for action in beat.approaches), default=0) for beat in row.beats)
        onwards[name] = own + max((onwards[later] for later in row.next), default=0)
    return max(onwards.values())


def _overflows(content: Content, formulas: Formulas) -> Iterator[Problem]:
    ranges = {
        "dice_gained": (0, LARGEST // HIGHEST_LEVEL - MOST_DICE),
        "attack_modifier": (-MOST_MODIFIER, MOST_MODIFIER),
    }
    yield from out_of_range(formulas, ranges)
    if not all(1 <= formulas["max_hp"](physical) <= MOST_HP for physical in range(1, MOST_DICE + 1)):
        yield Problem(f"must stay from 1 to {MOST_HP:,}, for up to {MOST_DICE} dice", key="formulas.max_hp")
    if not all(formulas["take_four_cost"](level) >= 1 for level in range(1, HIGHEST_LEVEL + 1)):
        yield Problem("must be at least 1 from level 1 on", key="formulas.take_four_cost")

    xp = most_xp(content)
    if xp > MOST_XP:
        yield Problem(f"the road gives up to {xp:,} XP, and the most is {MOST_XP:,}", key="encounters")
    elif not top_level(content, formulas):
        yield Problem(f"level 1 takes a hero past {MOST_DICE} dice", key="formulas.dice_gained")
    elif not content.world and level_for(xp, 0, formulas) > top_level(content, formulas):
        message = f"the road's {xp:,} XP can take a hero past {MOST_DICE} dice or level {HIGHEST_LEVEL}"
        yield Problem(message, key="encounters", hint="give less XP, or override xp_needed or dice_gained")
    for name, row in content.encounters.items():
        enemies = [content.enemies[foe.enemy] for beat in row.beats for foe in beat.enemies]
        most = max((getattr(enemy, attribute) for enemy in enemies for attribute in ATTRIBUTES), default=0)
        if scaled(most, row.strength) > MOST_DICE:
            yield Problem(f"this takes an enemy past {MOST_DICE} dice", key=f"encounters.{name}.strength")

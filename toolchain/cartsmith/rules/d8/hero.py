"""Making a character, and what XP does for them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Any

from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Formulas
from cartsmith.rules.d8.content import (
    ATTRIBUTES,
    ITEMS,
    MOST_DICE,
    ORDERS,
    SKILLS,
    ArchetypeId,
    Content,
    Encounter,
)

NO_SPECIALITY = "no speciality"
HIGHEST_LEVEL = 20
MOST_XP = 9999


@dataclass(frozen=True, kw_only=True)
class Hero:
    archetype: ArchetypeId
    dice: Mapping[str, int]
    """For each attribute and each chosen skill."""
    items: Sequence[str]
    speciality: str | None = None
    level: int = 0
    xp: int = 0
    fours: int = 0
    """The take-4 pool."""
    hp_lost: int = 0

    @property
    def skills(self) -> list[str]:
        return [name for name, dice in self.dice.items() if dice and name not in ATTRIBUTES]

    def in_cart_of(self, content: Content) -> dict[Any, object]:
        """A skill's dice are under its number, which a save can hold."""
        return {
            **{name: self.dice[name] for name in ATTRIBUTES},
            **{number: self.dice.get(name, 0) for number, name in enumerate(content.skills, 1)},
            "archetype": Ref("archetypes", self.archetype),
            "speciality": Ref("specialities", self.speciality or NO_SPECIALITY),
            "gear": [Ref("items", name) for name in self.items],
            "level": self.level,
            "xp": self.xp,
            "fours": self.fours,
            **({"hp_lost": self.hp_lost} if content.features.lasting_harm else {}),
        }


def is_magic_user(archetype: ArchetypeId) -> bool:
    return ORDERS[archetype][0] == "magic"


def total_dice(level: int, content: Content, formulas: Formulas) -> int:
    return content.rulings.dice + sum(int(formulas["dice_gained"](gained)) for gained in range(1, level + 1))


def dice_left(hero: Hero, content: Content, formulas: Formulas) -> int:
    return total_dice(hero.level, content, formulas) - sum(hero.dice.values())


def top_level(content: Content, formulas: Formulas) -> int:
    """Where growth stops in a world, whose fights repeat."""
    levels = range(HIGHEST_LEVEL + 1)
    return max(level for level in levels if total_dice(level, content, formulas) <= MOST_DICE)


def kit(hero: Hero, content: Content, stock: Mapping[str, int]) -> list[str]:
    """The hero's own gear, and then any other that is in the stock."""
    found = [name for name, item in content.items.items() if item.kind == "gear" and stock.get(name)]
    return list(dict.fromkeys([*hero.items, *found]))


def abilities(hero: Hero, content: Content, stock: Mapping[str, int]) -> list[str]:
    """In menu order."""
    spells = content.specialities[hero.speciality].abilities if hero.speciality else []
    granted = (name for item in kit(hero, content, stock) for name in content.items[item].abilities)
    return [*content.basics, *spells, *granted]


def flaws(hero: Hero, content: Content, formulas: Formulas) -> dict[str, str]:
    """Why the character is illegal: each reason in words, under the cart's word for it."""
    attributes = [hero.dice[name] for name in ATTRIBUTES]
    first, left = ORDERS[hero.archetype][0], dice_left(hero, content, formulas)
    rules = {
        "dice": (left >= 0, f"it has {-left} more dice than a level {hero.level} character"),
        "attribute": (min(attributes) >= 1, "every attribute needs at least 1 die"),
        "archetype": (hero.dice[first] == max(attributes), f"{first} must be its highest attribute"),
        "skills": (len(hero.skills) == SKILLS, f"it needs dice in exactly {SKILLS} skills"),
        "speciality": (
            (hero.speciality is not None) == is_magic_user(hero.archetype),
            "an archetype has a speciality if its first attribute is magic, and only then",
        ),
        "items": (len(set(hero.items)) >= ITEMS, f"it needs {ITEMS} different items"),
    }
    found = {flaw: reason for flaw, (kept, reason) in rules.items() if not kept}
    may_start = all(content.items[name].is_starting_gear for name in hero.items)
    if not hero.level and (len(hero.items) > ITEMS or not may_start):
        found["starting"] = f"a new character has only {ITEMS} items, all of them starting items"
    return found


def share_out(hero: Hero, content: Content, formulas: Formulas) -> Hero:
    """Deals the dice that are left, as the archetype's order suggests."""
    first, *rest = ORDERS[hero.archetype]
    survival = [name for name in ("physical", "quick") if name not in (first, *rest)]
    deal = [first, *rest, *hero.skills[:1], first, *survival, *hero.skills[1:]]
    dice = Counter(hero.dice)
    # The deal goes on from where it stopped at the last level.
    dealt = max(dice.total() - len(ATTRIBUTES) - SKILLS, 0)
    for name in islice(cycle(deal), dealt, dealt + max(dice_left(hero, content, formulas), 0)):
        dice[first if name in ATTRIBUTES and dice[name] >= dice[first] else name] += 1
    return replace(hero, dice=dict(dice))


def ready_made(archetype: ArchetypeId, content: Content, formulas: Formulas) -> Hero:
    row = content.archetypes[archetype]
    dice = dict.fromkeys([*ATTRIBUTES, *row.skills], 1)
    hero = Hero(archetype=archetype, dice=dice, items=row.items, speciality=row.speciality)
    return share_out(hero, content, formulas)


def level_for(xp: int, level: int, formulas: Formulas) -> int:
    """The level of someone who ends a scene with this XP. It is never lower than it was."""
    while level <= HIGHEST_LEVEL and xp >= formulas["xp_needed"](level + 1):
        level += 1
    return level


def advance(hero: Hero, encounter: Encounter, formulas: Formulas, top: int = HIGHEST_LEVEL) -> Hero:
    """After a scene is won. A prize that is won again goes to the end of the list."""
    xp = min(hero.xp + encounter.xp, MOST_XP)
    prizes = [encounter.prize] if encounter.prize else []
    items = [*(name for name in hero.items if name not in prizes), *prizes]
    return replace(hero, xp=xp, level=min(level_for(xp, hero.level, formulas), top), items=items)


def buy_four(hero: Hero, formulas: Formulas) -> Hero | None:
    """The hero with one more take-4 point, or None if they cannot buy one."""
    cost = int(formulas["take_four_cost"](hero.level))
    if not hero.level or hero.xp < cost:
        return None
    return replace(hero, xp=hero.xp - cost, fours=hero.fours + 1)

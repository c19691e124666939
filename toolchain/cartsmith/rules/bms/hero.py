"""Making a character: what each choice costs, and which choices are legal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Formulas
from cartsmith.rules.bms.content import Content, Item
from cartsmith.rules.bms.content_people import Character, Member
from cartsmith.rules.bms.content_rulings import Rulings
from cartsmith.rules.bms.stats import PARTY_LEVELS, Attribute, Bonus, GroupId

SECOND_GROUP_COST = 4
SLIDER = {"upbeat": 1, "impulsive": 1, "neither": 0, "downbeat": -1, "disciplined": -1}
ATTRIBUTE_OF: Mapping[Bonus, Attribute] = {
    "regen": "body",
    "stamina": "body",
    "technique": "mind",
    "expertise": "mind",
    "leadership": "spirit",
    "adaptation": "spirit",
}
KEY_ATTRIBUTE: Mapping[GroupId, Attribute] = {
    "brawl": "body",
    "fight": "body",
    "hitek": "mind",
    "medic": "mind",
    "dodge": "spirit",
    "rouse": "spirit",
}
NEEDS: Mapping[GroupId, str] = {
    "brawl": "body 2 or more",
    "hitek": "mind 2 or more",
    "dodge": "spirit 2 or more",
    "thief": "3 or more in all three",
    "fight": "body above both others",
    "medic": "mind highest",
    "rouse": "spirit highest",
    "chaos": "exactly two attributes at 1",
}


@dataclass(frozen=True, kw_only=True)
class Hero:
    """A character. A slider is 1 (upbeat, impulsive), 0 or -1."""

    level: int
    body: int
    mind: int
    spirit: int
    groups: Mapping[GroupId, int]
    weapon: str
    armour: str
    mood: int = 0
    temper: int = 0
    bought: Mapping[Bonus, int] = field(default_factory=dict)
    levels_gained: int = 0
    name: str = ""

    def rank(self, bonus: Bonus) -> int:
        attribute: int = getattr(self, ATTRIBUTE_OF[bonus])
        return attribute - 1 + self.bought.get(bonus, 0)

    def in_cart(self) -> dict[str, object]:
        """Flat, so that the creator can change any choice by its name. A bonus holds the ranks bought."""
        flat: dict[str, object] = {bonus: self.bought.get(bonus, 0) for bonus in ATTRIBUTE_OF}
        for place, (group, level) in zip(("first", "second"), self.groups.items(), strict=False):
            flat |= {f"{place}_group": Ref("groups", group), f"{place}_level": level}
        for name in "level", "levels_gained", "mood", "temper", "body", "mind", "spirit":
            flat[name] = getattr(self, name)
        return flat | {"weapon": Ref("items", self.weapon), "armour": Ref("items", self.armour)}


def make_hero(character: Character, level: int, content: Content, name: str = "") -> Hero:
    first_group = content.groups[next(iter(character.groups))]
    return Hero(
        name=name,
        level=level,
        mood=SLIDER[character.mood],
        temper=SLIDER[character.temper],
        body=character.body,
        mind=character.mind,
        spirit=character.spirit,
        groups=character.groups,
        bought=character.ranks,
        weapon=character.weapon or first_group.weapon,
        armour=character.armour or first_group.armour,
    )


def make_party(members: Sequence[Member], content: Content) -> list[Hero]:
    levels = zip(members, PARTY_LEVELS, strict=False)
    return [make_hero(member, level, content, member.name) for member, level in levels]


def attribute_costs(body: int, mind: int, spirit: int) -> tuple[int, int]:
    """Points on bulk buys and on single buys. Bulk is never dearer, so it goes as far as it can."""
    bulk = min(body, mind, spirit)
    return (
        sum(2 * value + 1 for value in range(1, bulk)),
        sum(value for score in (body, mind, spirit) for value in range(bulk, score)),
    )


def spending(hero: Hero, rulings: Rulings) -> dict[str, int]:
    """What each point went on."""
    bulk, singles = attribute_costs(hero.body, hero.mind, hero.spirit)
    return {
        "bulk buys": bulk,
        "single buys": singles,
        "second group": SECOND_GROUP_COST * (len(hero.groups) - 1),
        "group levels": sum(sum(range(rulings.first_group_level, level)) for level in hero.groups.values()),
        "bonus ranks": sum(hero.bought.values()),
    }


def points_left(hero: Hero, rulings: Rulings, formulas: Formulas) -> int:
    """What can still be spent. Each level gained since creation is one more rank."""
    points = int(formulas["points"](hero.level - hero.levels_gained))
    return points + hero.levels_gained - sum(spending(hero, rulings).values())


def qualifies(group: GroupId, body: int, mind: int, spirit: int, rulings: Rulings) -> bool:
    margin = 0 if rulings.joint_highest else 1
    return {
        "brawl": body >= 2,
        "hitek": mind >= 2,
        "dodge": spirit >= 2,
        "thief": body >= 3 and mind >= 3 and spirit >= 3,
        "fight": body > mind and body > spirit,
        "medic": mind - max(body, spirit) >= margin,
        "rouse": spirit - max(body, mind) >= margin,
        "chaos": [body, mind, spirit].count(1) == 2,
    }[group]


def gear_flaw(hero: Hero, item: Item) -> Literal["expertise", "adaptation", "group"] | None:
    """What the hero lacks to use the item."""
    if hero.rank("expertise") < item.expertise:
        return "expertise"
    if hero.rank("adaptation") < item.adaptation:
        return "adaptation"
    if item.group and item.group not in hero.groups:
        return "group"
    return None


def flaws(hero: Hero, content: Content, formulas: Formulas) -> list[str]:
    """Every reason why the character is illegal."""
    rulings = content.rulings
    found = []
    if max(hero.body, hero.mind, hero.spirit) > rulings.highest_attribute:
        found.append(f"no attribute can be above {rulings.highest_attribute}")
    if (left := points_left(hero, rulings, formulas)) < 0:
        found.append(f"it costs {-left} more than the points of a level {hero.level} character")
    for group, level in hero.groups.items():
        if not qualifies(group, hero.body, hero.mind, hero.spirit, rulings):
            found.append(f"{group} needs {NEEDS[group]}")
        if level < rulings.first_group_level:
            found.append(f"{group} starts at level {rulings.first_group_level}")
    for slot, name in ("weapon", hero.weapon), ("armour", hero.armour):
        item = content.items[name]
        if item.kind != slot:
            found.append(f"{name} is no {slot}")
        elif lack := gear_flaw(hero, item):
            found.append(f"{name} needs {lack} {getattr(item, lack)}")
    return found


def level_up(hero: Hero, rulings: Rulings) -> Hero:
    if hero.level >= rulings.highest_level:
        return hero
    return replace(hero, level=hero.level + 1, levels_gained=hero.levels_gained + 1)


def buy_rank(hero: Hero, bonus: Bonus) -> Hero:
    return replace(hero, bought={**hero.bought, bonus: hero.bought.get(bonus, 0) + 1})

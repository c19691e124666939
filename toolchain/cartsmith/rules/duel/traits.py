"""Everything that a character has ranks in, from an attribute to a horse, in one form."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from cartsmith.engine.content import Box, Text
from cartsmith.rules.duel.acts import skill_acts
from cartsmith.rules.duel.armour import PROFICIENCIES, WEIGHT_OF
from cartsmith.rules.duel.content import Content
from cartsmith.rules.duel.people import Quality
from cartsmith.rules.duel.terms import ATTRIBUTES, HIGHEST_ATTRIBUTE

Purse = Literal[
    "class_picks",
    "attribute_points",
    "concept_picks",
    "trouble_picks",
    "stunt_picks",
    "class_points",
    "normal_points",
    "coins",
]
ASPECT_PURSES: dict[str, Purse | None] = {
    "concept": "concept_picks",
    "trouble": "trouble_picks",
    "other": None,
}
ABOUT = {
    "power": "Heavy blows, blocks and grapples.",
    "dexterity": "Light blows, dodges, speed and counters.",
    "vitality": "Less harm from each blow, and faster healing.",
    "magic": "Spells, and will for class skills.",
    "mind": "Guns, and tasks of wit.",
    "soul": "Will for class skills. It never tires.",
    "medium": "Rank 2 wears medium armour. 10 eases its movement.",
    "heavy": "Rank 3 wears heavy armour. 8 eases movement, 20 dexterity.",
    "horse": "Travel at full dexterity, whatever your vitality.",
}


@dataclass(frozen=True, kw_only=True)
class Trait:
    name: str
    about: str
    purse: Purse | None
    """What it is bought with. With none, it can only be given."""
    price: int = 1
    highest: int = 1
    needs: Mapping[str, int] = field(default_factory=dict)
    """Ranks in other traits."""
    grants: Mapping[str, int] = field(default_factory=dict)
    """Ranks in other traits."""
    adds: Mapping[str, int] = field(default_factory=dict)
    when: str | None = None
    acts: Sequence[str] = ()


def task_stat(kind: str) -> str:
    return f"{kind}_task"


def task_kinds(content: Content) -> set[str]:
    return {encounter.task.kind for encounter in content.encounters.values() if encounter.task}


def _built_in(name: str, purse: Purse, label: str = "") -> Trait:
    return Trait(name=Text(label or name, Box(11)), about=Text(ABOUT[name], Box(15, 4)), purse=purse)


def _quality(quality: Quality, purse: Purse | None) -> Trait:
    adds = {str(stat): amount for stat, amount in quality.adds.items()}
    adds |= {task_stat(kind): amount for kind, amount in quality.tasks.items()}
    return Trait(name=quality.name, about=quality.about, purse=purse, adds=adds, when=quality.when)


def every_trait(content: Content) -> Iterator[tuple[str, Trait]]:
    for attribute in ATTRIBUTES:
        trait = _built_in(attribute, "attribute_points")
        yield attribute, replace(trait, highest=HIGHEST_ATTRIBUTE, adds={attribute: 1})
    for name, calling in content.classes.items():
        grants = {str(key): rank for key, rank in (*calling.attributes.items(), *calling.proficiency.items())}
        grants |= {f"aspect.{aspect}": 1 for aspect in calling.aspects}
        yield (
            f"class.{name}",
            Trait(name=calling.name, about=calling.about, purse="class_picks", grants=grants),
        )
    for name, aspect in content.aspects.items():
        yield f"aspect.{name}", _quality(aspect, ASPECT_PURSES[aspect.kind])
    for name, stunt in content.stunts.items():
        yield f"stunt.{name}", _quality(stunt, "stunt_picks")
    for name, skill in content.skills.items():
        needs = {f"class.{skill.only}": 1} if skill.only else {}
        needs |= {str(attribute): score for attribute, score in skill.needs.items()}
        trait = _quality(skill, "class_points" if skill.technique else "normal_points")
        acts = list(skill_acts(name, skill))
        yield f"skill.{name}", replace(trait, price=skill.price, highest=skill.ranks, needs=needs, acts=acts)
    worn = {WEIGHT_OF[armour.kind] for armour in content.armours.values()}
    for weight, proficiency in PROFICIENCIES.items():
        if weight in worn or any(weight in calling.proficiency for calling in content.classes.values()):
            trait = _built_in(weight, "normal_points", f"{weight} kit")
            yield (
                weight,
                replace(trait, highest=proficiency.highest, needs={"vitality": proficiency.vitality}),
            )
    if "travel" in task_kinds(content):
        yield (
            "horse",
            replace(_built_in("horse", "coins"), price=content.rulings.horse_price, adds={"horse": 1}),
        )

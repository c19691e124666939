"""Everything that a character has ranks in, from an attribute to a horse, in one form."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from cartsmith.rules.duel.acts import skill_acts
from cartsmith.rules.duel.armour import PROFICIENCIES, WEIGHT_OF
from cartsmith.rules.duel.content import Content
from cartsmith.rules.duel.content_people import Quality
from cartsmith.rules.duel.stats import ATTRIBUTES, HIGHEST_ATTRIBUTE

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


def _quality(quality: Quality, purse: Purse | None) -> Trait:
    adds = {str(stat): amount for stat, amount in quality.adds.items()}
    adds |= {task_stat(kind): amount for kind, amount in quality.tasks.items()}
    return Trait(name=quality.name, about=quality.about, purse=purse, adds=adds, when=quality.when)


def every_trait(content: Content) -> Iterator[tuple[str, Trait]]:
    def built_in(term: str, purse: Purse) -> Trait:
        return Trait(name=content.terms[term], about=content.terms[f"{term}_about"], purse=purse)

    for attribute in ATTRIBUTES:
        trait = built_in(attribute, "attribute_points")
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
            trait = built_in(f"{weight}_kit", "normal_points")
            yield (
                weight,
                replace(trait, highest=proficiency.highest, needs={"vitality": proficiency.vitality}),
            )
    if "travel" in content.task_kinds:
        yield (
            "horse",
            replace(built_in("horse", "coins"), price=content.rulings.horse_price, adds={"horse": 1}),
        )

"""Everything that a combatant can choose to do: the basic acts, each weapon's, and each class skill's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from cartsmith.rules.duel.content import Content
from cartsmith.rules.duel.content_arms import Technique, Weapon
from cartsmith.rules.duel.content_people import Skill
from cartsmith.rules.duel.content_rulings import Rulings
from cartsmith.rules.duel.stats import Attribute, Blow, Knack

Effect = Literal[
    "strike", "ability", "guard", "move", "rise", "pick_up", "prepare", "end", "react", "wait", "release"
]
LIGHT_SHARE = 5
LEAST_TO_PREPARE = 2


@dataclass(frozen=True, kw_only=True)
class Attack:
    mix: Mapping[Attribute, int]
    knack: Knack
    force: int = 0
    aim: int = 0
    blow: Blow = "blunt"
    nearest: int = 1
    reach: int = 1
    armed: bool = False
    light: bool = False
    gun: bool = False
    fast: bool = False
    inflicts: Literal["prone", "dropped", "held"] | None = None
    poses_as: str | None = None
    """The act that a feint looks like."""

    @property
    def fires(self) -> bool:
        return self.armed and self.blow == "missile"


@dataclass(frozen=True)
class Act:
    effect: Effect
    used: Literal["acting", "answering", "reacting"] = "acting"
    """With actions; as the answer to an attack; or only with the actions of a full or major reaction."""
    actions: int = 0
    will: int = 0
    fate: int = 0
    rank: int = 1
    pace: Attribute | None = None
    """The attribute that it moves by, if it moves."""
    strides: int = 1
    attack: Attack | None = None
    heals: int = 0
    edge: int = 0
    dodge: int = 0
    block: int = 0
    supply: str | None = None
    """The item that it uses up."""

    @property
    def can_be_prepared(self) -> bool:
        usable = self.effect in ("strike", "ability") and self.used == "acting"
        return usable and not (self.pace or self.fate or self.supply)


def basic_acts(rulings: Rulings) -> dict[str, Act]:
    """In menu order. The first three open a menu, the rest close it."""
    trip = Attack(mix={"power": 5, "dexterity": 5}, knack="trip", inflicts="prone")
    grapple = Attack(mix={"power": 10}, knack="grapple", aim=rulings.grapple_start, inflicts="held")
    return {
        "rise": Act("rise", actions=1),
        "pick_up": Act("pick_up", actions=1),
        "move": Act("move", actions=1, pace="dexterity"),
        "full_dodge": Act("guard", used="reacting", actions=1, dodge=1),
        "full_block": Act("guard", used="reacting", actions=1, block=1),
        "trip": Act("strike", actions=1, attack=trip),
        "grapple": Act("strike", actions=1, attack=grapple),
        "run": Act("move", actions=3, pace="dexterity", strides=2),
        "prepare": Act("prepare", actions=LEAST_TO_PREPARE),
        "fate_edge": Act("ability", fate=1, edge=rulings.fate_edge),
        "end": Act("end"),
        "release": Act("release", used="answering"),
        "dodge": Act("guard", used="answering", dodge=1),
        "block": Act("guard", used="answering", block=1),
        "react": Act("react", used="answering"),
        "wait": Act("wait", used="answering"),
        "fate_dodge": Act("ability", used="answering", fate=1, dodge=rulings.fate_dodge),
        "endure": Act("end", used="answering"),
    }


def is_light(weapon: Weapon) -> bool:
    return weapon.mix.get("dexterity", 0) >= LIGHT_SHARE


def weapon_acts(name: str, weapon: Weapon, rulings: Rulings) -> dict[str, Act]:
    """The plain attack comes first."""
    light, ranged = is_light(weapon), weapon.blow == "missile"
    plain = Attack(
        mix=weapon.mix,
        knack="shot" if ranged else "attack",
        force=weapon.force,
        blow=weapon.blow,
        nearest=weapon.nearest,
        reach=weapon.reach,
        armed=True,
        light=light,
        gun=weapon.gun,
        fast=light or weapon.gun,
    )
    actions = rulings.light_attack_actions if light else 2
    acts = {"attack": Act("strike", actions=actions, attack=plain)}
    if not ranged:
        force = plain.force * rulings.lunge_force // 100
        acts["lunge"] = Act(
            "strike",
            actions=rulings.light_lunge_actions if light else 3,
            pace="dexterity",
            attack=replace(plain, knack="lunge", force=force, nearest=1, reach=1),
        )
        force = plain.force * rulings.feint_force // 100
        feint = replace(plain, knack="feint", force=force, poses_as=f"weapon.{name}.attack")
        acts["feint"] = Act("strike", actions=actions, attack=feint)
    acts["gap"] = Act("strike", actions=actions, attack=replace(plain, knack="gap", aim=rulings.gap_aim))
    return {f"weapon.{name}.{kind}": act for kind, act in acts.items()}


def _cast(technique: Technique, rank: int) -> Act:
    strike = technique.strike
    attack = (
        None
        if strike is None
        else Attack(
            mix=strike.mix,
            knack="technique",
            force=strike.force * rank,
            aim=strike.aim,
            blow=strike.blow,
            nearest=strike.nearest,
            reach=strike.reach,
            fast=strike.fast,
            inflicts=strike.inflicts,
        )
    )
    actions = 1 if not strike else 3 if strike.closes else 2
    return Act(
        effect="strike" if strike else "ability",
        used="answering" if technique.reaction else "acting",
        actions=0 if technique.free or technique.reaction else actions,
        will=technique.will * rank,
        rank=rank,
        pace=strike.closes if strike else None,
        attack=attack,
        heals=technique.heals * rank,
        edge=technique.edge * rank,
        dodge=technique.dodge * rank,
        block=technique.block * rank,
    )


def skill_acts(name: str, skill: Skill) -> dict[str, Act]:
    """One for each rank, the highest first: to undercast is to choose a lower one."""
    if not skill.technique:
        return {}
    return {f"skill.{name}.{rank}": _cast(skill.technique, rank) for rank in range(skill.ranks, 0, -1)}


def every_act(content: Content) -> Iterator[tuple[str, Act]]:
    yield from basic_acts(content.rulings).items()
    for name, weapon in content.weapons.items():
        yield from weapon_acts(name, weapon, content.rulings).items()
    for name, skill in content.skills.items():
        yield from skill_acts(name, skill).items()
    for name, (technique, rank) in content.supplies.items():
        yield f"supply.{name}", replace(_cast(technique, rank), will=0, rank=1, supply=name)

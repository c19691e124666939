"""Everything that a combatant can choose to do: the basic acts, each weapon's, and each class skill's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from cartsmith.engine.content import Box, Text
from cartsmith.rules.duel.arms import Technique, Weapon
from cartsmith.rules.duel.content import Content
from cartsmith.rules.duel.people import Skill
from cartsmith.rules.duel.rulings import Rulings
from cartsmith.rules.duel.terms import Attribute, Blow, Knack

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
    fast: bool = False
    inflicts: Literal["prone", "dropped", "held"] | None = None
    poses_as: str | None = None
    """The act that a feint looks like."""

    @property
    def fires(self) -> bool:
        return self.armed and self.blow == "missile"


@dataclass(frozen=True, kw_only=True)
class Act:
    name: str
    about: str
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
    own_effect: str | None = None

    @property
    def can_be_prepared(self) -> bool:
        usable = self.effect in ("strike", "ability") and self.used == "acting"
        return usable and not self.pace and not self.fate


def _act(name: str, about: str, effect: Effect) -> Act:
    return Act(name=Text(name, Box(11)), about=Text(about, Box(15, 4)), effect=effect)


def basic_acts(rulings: Rulings) -> dict[str, Act]:
    """In menu order. The first three open a menu, the rest close it."""
    move = replace(_act("move", "Once a turn, to any free space in range.", "move"), pace="dexterity")
    dodge = replace(_act("dodge", "Slip the blow, by dexterity.", "guard"), dodge=1)
    block = replace(_act("block", "Soften the blow, by power.", "guard"), block=1)
    trip = Attack(mix={"power": 5, "dexterity": 5}, knack="trip", inflicts="prone")
    grapple = Attack(mix={"power": 10}, knack="grapple", aim=rulings.grapple_start, inflicts="held")
    answers = {
        "release": _act("let loose", "Do what you prepared, before the blow lands.", "release"),
        "dodge": dodge,
        "block": block,
        "react": _act("counter", "Act before the blow lands. The next counter is 2 dex harder.", "react"),
        "wait": _act("wait", "See if it is a feint. You give up your counter.", "wait"),
        "fate_dodge": replace(
            _act("twist fate", "Spend a point of fate on a great dodge.", "ability"),
            fate=1,
            dodge=rulings.fate_dodge,
        ),
        "endure": _act("take it", "Do nothing.", "end"),
    }
    return {
        "rise": replace(_act("get up", "Get back on your feet.", "rise"), actions=1),
        "pick_up": replace(_act("pick up", "Get your weapon back.", "pick_up"), actions=1),
        "move": replace(move, actions=1),
        "full_dodge": replace(dodge, used="reacting", actions=1),
        "full_block": replace(block, used="reacting", actions=1),
        "trip": replace(
            _act("trip", "The floored cannot dodge, move or strike.", "strike"), actions=1, attack=trip
        ),
        "grapple": replace(
            _act("grapple", "The held cannot dodge, move or swing a heavy weapon.", "strike"),
            actions=1,
            attack=grapple,
        ),
        "run": replace(_act("run", "Move twice.", "move"), actions=3, pace="dexterity", strides=2),
        "prepare": replace(
            _act("prepare", "Pay now, and let it loose when you are attacked.", "prepare"),
            actions=LEAST_TO_PREPARE,
        ),
        "fate_edge": replace(
            _act("trust fate", "Spend a point of fate on this turn's aim.", "ability"),
            fate=1,
            edge=rulings.fate_edge,
        ),
        "end": _act("done", "Give up the actions that are left.", "end"),
        **{name: replace(act, used="answering") for name, act in answers.items()},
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
        fast=light or weapon.gun,
    )

    def strike(label: str, about: str, attack: Attack) -> Act:
        actions = rulings.light_attack_actions if light else 2
        return replace(_act(label, about, "strike"), actions=actions, attack=attack)

    attack = (
        strike("shoot", "Fire your weapon.", plain) if ranged else strike("attack", "A plain blow.", plain)
    )
    acts = {"attack": attack}
    if not ranged:
        rush = replace(
            plain, knack="lunge", force=plain.force * rulings.lunge_force // 100, nearest=1, reach=1
        )
        acts["lunge"] = replace(
            strike("lunge", "Move up to a foe and hit hard, in one.", rush),
            actions=rulings.light_lunge_actions if light else 3,
            pace="dexterity",
        )
        acts["feint"] = strike(
            "feint",
            "Weaker, but any answer is wasted unless they wait.",
            replace(
                plain,
                knack="feint",
                force=plain.force * rulings.feint_force // 100,
                poses_as=f"weapon.{name}.attack",
            ),
        )
    acts["gap"] = strike(
        "find a gap",
        "Hard to land, but armour does not count.",
        replace(plain, knack="gap", aim=rulings.gap_aim),
    )
    return {f"weapon.{name}.{kind}": act for kind, act in acts.items()}


def _cast(skill: Skill, technique: Technique, rank: int) -> Act:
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
        name=Text(f"{skill.name} {rank}", Box(11)) if skill.ranks > 1 else skill.name,
        about=skill.about,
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
        own_effect=technique.effect,
    )


def skill_acts(name: str, skill: Skill) -> dict[str, Act]:
    """One for each rank, the highest first: to undercast is to choose a lower one."""
    if not skill.technique:
        return {}
    return {f"skill.{name}.{rank}": _cast(skill, skill.technique, rank) for rank in range(skill.ranks, 0, -1)}


def every_act(content: Content) -> Iterator[tuple[str, Act]]:
    yield from basic_acts(content.rulings).items()
    for name, weapon in content.weapons.items():
        yield from weapon_acts(name, weapon, content.rulings).items()
    for name, skill in content.skills.items():
        yield from skill_acts(name, skill).items()

"""A character: buying stats, and the sheet that goes into battle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cartsmith.engine.content import Ref
from cartsmith.formula import Formula
from cartsmith.rules.skirmish import actions
from cartsmith.rules.skirmish.actions import Action
from cartsmith.rules.skirmish.content import STATS, Character, Content, Rulings, Stat

Formulas = Mapping[str, Formula]


@dataclass(frozen=True, kw_only=True)
class Hero:
    calling: str
    stats: Mapping[Stat, int]
    points: int
    """All that there has been to spend."""
    weapon: str
    shield: str | None = None
    clothing: str | None = None
    learned: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class Sheet:
    name: str = ""
    will: int
    soul: int
    skill: int
    speed: int
    luck: int
    max_hp: int
    max_sp: int
    move: int
    damage_bonus: int
    melee_resilience: int
    elemental_resilience: int
    pool: str | None = None
    actions: Sequence[Action]
    """In menu order, the weapon first."""

    @property
    def weapon(self) -> Action:
        return self.actions[0]

    def in_cart(self) -> dict[str, object]:
        return vars(self) | {
            "actions": [action.id for action in self.actions],
            "weapon": self.weapon.id,
            "pool": self.pool and Ref("pools", self.pool),
        }


def _as_listed(calling: str, character: Character, content: Content) -> Hero:
    return Hero(
        calling=calling,
        stats={stat: getattr(character.stats, stat) for stat in STATS},
        points=content.rulings.budget,
        weapon=character.weapon,
        shield=character.shield,
        clothing=character.clothing,
        learned=frozenset({character.weapon, *character.spells} & {*actions.spell_ids(content)}),
    )


def new_hero(calling: str, content: Content) -> Hero:
    return _as_listed(calling, content.callings[calling], content)


def spending(hero: Hero, rulings: Rulings) -> dict[Stat, int]:
    return {stat: hero.stats[stat] * rulings.prices[stat] for stat in STATS}


def points_left(hero: Hero, rulings: Rulings) -> int:
    return hero.points - sum(spending(hero, rulings).values())


def flaws(hero: Hero, rulings: Rulings) -> list[str]:
    """Why the stats are not legal."""
    found = [
        f"{stat} must be from 1 to {rulings.highest[stat]}"
        for stat in STATS
        if not 1 <= hero.stats[stat] <= rulings.highest[stat]
    ]
    if (left := points_left(hero, rulings)) < 0:
        found.append(f"the stats cost {hero.points - left} points, and there are {hero.points}")
    return found


def train(hero: Hero, stat: Stat, step: int, rulings: Rulings) -> Hero:
    """Buys a step of a stat (1) or sells one back (-1). If that is not legal, the hero is unchanged."""
    trained = replace(hero, stats={**hero.stats, stat: hero.stats[stat] + step})
    return hero if flaws(trained, rulings) else trained


def _sheet(
    hero: Hero, character: Character, last: Sequence[Action], content: Content, formulas: Formulas
) -> Sheet:
    stats = hero.stats

    def weapon(name: str) -> Action:
        return actions.weapon_action(name, content.items[name])

    def resilience(worn: str | None) -> int:
        return stats["resilience"] + (content.items[worn].resilience if worn else 0)

    return Sheet(
        name=character.name,
        will=stats["will"],
        soul=stats["soul"],
        skill=stats["skill"],
        speed=stats["speed"],
        luck=stats["luck"],
        max_hp=formulas["max_hp"](stats["will"]),
        max_sp=formulas["max_sp"](stats["soul"]),
        move=formulas["move"](stats["speed"]),
        damage_bonus=formulas["damage_bonus"](stats["skill"]),
        melee_resilience=resilience(hero.shield),
        elemental_resilience=resilience(hero.clothing),
        pool=character.pool,
        actions=[
            weapon(hero.weapon),
            actions.MOVE,
            *(weapon(name) for name in content.items if name in hero.learned and name != hero.weapon),
            *([actions.CHARGE] if hero.learned else []),
            *(actions.trick_action(name, content.tricks[name]) for name in character.tricks),
            *last,
        ],
    )


def hero_sheet(hero: Hero, content: Content, formulas: Formulas) -> Sheet:
    last = actions.GUARD, actions.FLEE, actions.RESCUE
    return _sheet(hero, content.callings[hero.calling], last, content, formulas)


def enemy_sheet(name: str, content: Content, formulas: Formulas, strength: int = 100) -> Sheet:
    """`strength` scales its HP and its damage bonus, in percent."""
    enemy = content.enemies[name]
    sheet = _sheet(_as_listed(name, enemy, content), enemy, [actions.GUARD], content, formulas)
    return replace(
        sheet,
        max_hp=max(sheet.max_hp * strength // 100, 1),
        damage_bonus=sheet.damage_bonus * strength // 100,
    )

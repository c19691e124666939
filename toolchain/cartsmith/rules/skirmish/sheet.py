"""The numbers and actions with which a hero or an enemy goes into battle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cartsmith.engine.protocol import Formulas
from cartsmith.rules.skirmish import actions
from cartsmith.rules.skirmish.actions import Action
from cartsmith.rules.skirmish.content import Character, Content
from cartsmith.rules.skirmish.hero import Hero, as_listed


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
    hp_lost: int = 0
    pool: str | None = None
    actions: Sequence[Action]
    """In menu order, the weapon first."""

    @property
    def weapon(self) -> Action:
        return self.actions[0]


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
    sheet = _sheet(as_listed(name, enemy, content), enemy, [actions.GUARD], content, formulas)
    return replace(
        sheet,
        max_hp=max(sheet.max_hp * strength // 100, 1),
        damage_bonus=sheet.damage_bonus * strength // 100,
    )

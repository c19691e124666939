"""The numbers that a character or an enemy takes into battle."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Formulas
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.hero import KEY_ATTRIBUTE, SLIDER, Hero, make_hero
from cartsmith.rules.bms.stats import STATS, Bonus, GroupId, Stat

POINTS_PER_AWARD = 8
PLAIN_DIE = 6


@dataclass(frozen=True, kw_only=True)
class Sheet:
    name: str = ""
    max_hp: int
    max_stamina: int
    accuracy: int
    force: int
    damage: int
    defence: int
    resistance: int
    momentum: int
    tactics: int
    craft: int = 0
    stamina_regen: int
    hp_regen: int
    leadership: int
    attack_die: int
    defence_die: int
    defence_dice: int
    hp_lost: int = 0
    """Lasting harm from earlier fights."""
    planner: str | None = None
    """The enemy whose plan it follows."""
    abilities: Mapping[str, int]
    """Each ability's id with its base dice, in menu order."""

    def in_cart(self) -> dict[str, object]:
        base_dice = {Ref("abilities", name): dice for name, dice in self.abilities.items()}
        fields = {"abilities": list(base_dice), "base_dice": base_dice, "hp_lost": self.hp_lost or None}
        return vars(self) | fields | {"planner": None, "like": self.planner and Ref("enemies", self.planner)}


def group_points(hero: Hero, group: GroupId, formulas: Formulas) -> int:
    key = getattr(hero, KEY_ATTRIBUTE[group]) if group in KEY_ATTRIBUTE else 0
    return int(formulas["group_points"](key, hero.rank("technique"), hero.groups[group], hero.level))


def _formula_stats(hero: Hero, content: Content, formulas: Formulas) -> Counter[Stat]:
    def ranks(*bonuses: Bonus) -> int:
        counted = content.rulings.count_starting_ranks
        return sum(hero.rank(bonus) if counted else hero.bought.get(bonus, 0) for bonus in bonuses)

    body, mind, spirit, level = hero.body, hero.mind, hero.spirit, hero.level
    body_ranks = ranks("regen", "stamina")
    mind_ranks = ranks("technique", "expertise")
    spirit_ranks = ranks("leadership", "adaptation")
    inputs: dict[Stat, tuple[int, ...]] = {
        "max_hp": (body, body_ranks, level),
        "max_stamina": (hero.rank("stamina"),),
        "accuracy": (body, mind, body_ranks, level),
        "force": (body, spirit, body_ranks, level),
        "tactics": (mind, body, mind_ranks, level),
        "craft": (mind, spirit, mind_ranks, level),
        "momentum": (spirit, mind, spirit_ranks, level),
        "resistance": (spirit, body, spirit_ranks, level),
        "stamina_regen": (hero.rank("regen"),),
        "hp_regen": (hero.rank("regen"),),
    }
    return Counter({stat: int(formulas[stat](*values)) for stat, values in inputs.items()})


def basic_abilities(content: Content) -> list[str]:
    return [content.basics.attack, content.basics.recover, content.basics.wait]


def hero_sheet(hero: Hero, content: Content, formulas: Formulas) -> Sheet:
    rulings = content.rulings
    weapon = content.items[hero.weapon]
    stats = _formula_stats(hero, content, formulas)
    stats.update({stat: shift * hero.mood for stat, shift in rulings.upbeat.items()})
    stats.update({stat: shift * hero.temper for stat, shift in rulings.impulsive.items()})
    stats.update(weapon.adds)
    stats.update(content.items[hero.armour].adds)
    abilities: dict[str, int] = {}

    def learn(names: Iterable[str], dice: int) -> None:
        for name in names:
            ability = content.abilities[name]
            needs = (ability.mood, hero.mood), (ability.temper, hero.temper)
            if all(position is None or SLIDER[position] == slider for position, slider in needs):
                abilities.setdefault(name, dice)

    learn([*basic_abilities(content), *content.basics.common], rulings.plain_dice)
    base_dice = {group: int(formulas["base_dice"](level)) for group, level in hero.groups.items()}
    for group, dice in base_dice.items():
        for award in content.groups[group].awards[: group_points(hero, group, formulas) // POINTS_PER_AWARD]:
            stats.update(award.adds)
            learn(award.abilities, dice)
            if award.weapon_ability:
                learn(weapon.abilities[award.weapon_ability - 1 : award.weapon_ability], dice)

    return Sheet(
        name=hero.name,
        planner=None,
        leadership=hero.rank("leadership"),
        attack_die=rulings.large_die if "fight" in hero.groups else PLAIN_DIE,
        defence_die=rulings.large_die if "dodge" in hero.groups else PLAIN_DIE,
        defence_dice=base_dice.get("dodge", rulings.plain_dice),
        abilities=abilities,
        **{str(stat): max(stats[stat], 0) for stat in STATS},
    )


def enemy_sheet(name: str, content: Content, formulas: Formulas, strength: int = 100) -> Sheet:
    """`strength` is the percentage of its HP that it has."""
    enemy = content.enemies[name]
    if enemy.character:
        hero = make_hero(enemy.character, enemy.character.level, content, enemy.name)
        sheet = hero_sheet(hero, content, formulas)
        extra = dict.fromkeys(enemy.abilities, content.rulings.plain_dice)
        sheet = replace(sheet, abilities={**sheet.abilities, **extra, **sheet.abilities})
    else:
        assert enemy.stats, "problems() reports an enemy with neither stats nor a character"
        stats = enemy.stats.model_dump()
        abilities = dict.fromkeys([*basic_abilities(content), *enemy.abilities], stats.pop("attack_dice"))
        sheet = Sheet(name=enemy.name, abilities=abilities, **stats)
    return replace(
        sheet, max_hp=max(sheet.max_hp * strength // 100, 1), planner=name if enemy.plan is not None else None
    )

"""Which mechanics a game uses. The templates leave out the rest."""

from cartsmith.engine.protocol import Formulas
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.scripts import BattleScripts

ABILITY_MECHANICS = (
    "everyone", "accuracy", "force", "weird", "ailment", "strips",
    "heal", "restore", "aura", "troops", "effect", "sound"
)  # fmt: skip


def mechanics(content: Content, formulas: Formulas, scripts: BattleScripts) -> set[str]:
    abilities, items = content.abilities.values(), content.items.values()
    awards = [award for group in content.groups.values() for award in group.awards]
    used = {name: any(getattr(ability, name) for ability in abilities) for name in ABILITY_MECHANICS}
    used |= {
        "fallen": any(ability.aim == "fallen" for ability in abilities),
        "sliders_teach": any(ability.mood or ability.temper for ability in abilities),
        "invisible": any(aura.invisible for aura in content.auras.values()),
        "extra_damage": any(aura.extra_damage for aura in content.auras.values()),
        "flat_footed": any(ailment.flat_footed for ailment in content.ailments.values()),
        "harm": any(ailment.harm is not None for ailment in content.ailments.values()),
        "weapon_ability": any(award.weapon_ability for award in awards),
        "complicated": any(item.expertise for item in items),
        "exotic": any(item.adaptation for item in items),
        "group_gear": any(item.group for item in items),
        "scripts": any(ability.script is not None for ability in abilities),
        "plans": has_plans(content),
        "intents": has_plans(content) and content.rulings.plans_ahead,
        "sides": scripts.reads_sides(),
        "small_dice": _has_small_dice(content, formulas),
        "crafting": bool(content.recipes) and content.features.crafting,
        "levels": content.gives_levels(),
    }
    return {name for name, is_used in used.items() if is_used}


def has_plans(content: Content) -> bool:
    return any(enemy.plan is not None for enemy in content.enemies.values())


def _has_small_dice(content: Content, formulas: Formulas) -> bool:
    """Whether any pool can be less than 2d6."""
    listed = [enemy.stats for enemy in content.enemies.values() if enemy.stats]
    counts = [content.rulings.plain_dice, int(formulas["base_dice"].bounds[0])]
    counts += [min(stats.attack_dice, stats.defence_dice) for stats in listed]
    sides = [content.rulings.large_die, *(min(stats.attack_die, stats.defence_die) for stats in listed)]
    return min(counts) < 2 or min(sides) < 6

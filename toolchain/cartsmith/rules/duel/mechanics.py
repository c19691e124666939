"""The optional mechanics that a game uses. Its cart has no Lua for the others."""

from cartsmith.rules.duel.packing_gear import armour_row
from cartsmith.rules.duel.rulebook import Rulebook


def mechanics(book: Rulebook) -> set[str]:
    content, weapons = book.content, book.content.weapons.values()
    techniques = [skill.technique for skill in content.skills.values() if skill.technique]
    fumbles = book.rulings.fumbles and any(weapon.blow == "missile" for weapon in weapons)
    used = {
        "plain_menus": True,
        "own_harm": True,
        "rests": any(stop.rest for stop in content.encounters.values()),
        "fumbles": fumbles,
        "guns": fumbles and any(weapon.gun for weapon in weapons),
        "heals": any(technique.heals for technique in techniques),
        "effect": any(technique.effect for technique in techniques),
        "proficiency": any(armour_row(name, book).get("eases") for name in content.armours),
        "circumstances": any(trait.when for trait in book.traits.values()),
        "tasks": content.task_kinds,
        "travel": "travel" in content.task_kinds,
        "allies": any(stop.ally for stop in content.encounters.values()),
        "companions": any(content.regrouped),
    }
    return {name for name, is_used in used.items() if is_used}

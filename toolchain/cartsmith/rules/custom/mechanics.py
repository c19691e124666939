"""Which parts of the rules a game uses, so that its cart has only those."""

from cartsmith.rules.custom.rulebook import Rulebook
from cartsmith.script.tree import Set, Stat, statements


def _stats_set(book: Rulebook) -> set[str]:
    every = (each for script in book.scripts for each in statements(script.body))
    return {each.place.name for each in every if isinstance(each, Set) and isinstance(each.place, Stat)}


def changing_stats(book: Rulebook) -> list[str]:
    """Those that a player can look up in a fight, as many as fit beside a menu."""
    return [stat for stat in book.content.shown_stats if stat in _stats_set(book)][:5]


def mechanics(book: Rulebook) -> set[str]:
    content = book.content
    abilities, statuses = content.abilities.values(), content.statuses.values()
    used = {
        "plain_menus": True,
        "no_lessons": not any(status.about for status in statuses),
        "many_stats": len(content.shown_stats) > 6,
        "set_stat": _stats_set(book),
        "look": changing_stats(book),
        "mp": content.has_mp,
        "levels": content.levels,
        "gear": content.slots,
        "statuses": statuses,
        "status_adds": any(status.adds for status in statuses),
        "skips_turn": any(status.skips_turn for status in statuses),
        "each_turn": book.each_turn,
        "plans": book.plans,
        "everyone": any(ability.everyone for ability in abilities),
        "sound": any(ability.sound is not None for ability in abilities),
        "giants": any(enemy.giant for enemy in content.enemies.values()),
        "learning": any(member.learns for member in content.members),
        "status_pages": content.features.lessons and any(status.about for status in statuses),
        **{f"aim_{ability.aim}": True for ability in abilities},
        **{f"reads_{name}": True for script in book.scripts for name in script.reads},
        **{f"call_{call.name}": True for script in book.scripts for call in script.calls},
    }
    return {name for name, is_used in used.items() if is_used}

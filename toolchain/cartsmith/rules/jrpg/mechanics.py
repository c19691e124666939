"""The optional mechanics that a game uses. Its cart has no Lua for the others."""

from cartsmith.engine.battle_scripts import EFFECTS
from cartsmith.engine.items import MONEY
from cartsmith.rules.jrpg.content import Character, Content, Item
from cartsmith.rules.jrpg.content_skills import Rank
from cartsmith.rules.jrpg.rulebook import Rulebook
from cartsmith.rules.jrpg.scripts import statuses_given
from cartsmith.rules.jrpg.stats import ATTRIBUTES, FRONT_LINE, MOST_AT_FIRST_LEVEL, STATS

MOST_LISTED = 3


def has_loot_list(content: Content) -> bool:
    """Hosts of the library read such small loot as a list of items. Any other is a table of counts."""
    loots = [encounter.loot for encounter in content.encounters.values()]
    return all(sum(loot.values()) <= MOST_LISTED and not (content.money and MONEY in loot) for loot in loots)


def is_lopsided(character: Character) -> bool:
    """Whether automatic growth gives them more at level 1 than manual growth allows."""
    return any(character.bases[name] + character.rates[name] > MOST_AT_FIRST_LEVEL for name in ATTRIBUTES)


def mechanics(book: Rulebook) -> set[str]:
    content, rulings = book.content, book.rulings
    moves = [move for ranks in book.ranks.values() for move in ranks]
    active = [move.rank for move in moves if move.skill.aim != "passive"]
    passive = [move.rank for move in moves if move.skill.aim == "passive"]
    lasting: list[Rank | Item] = [*passive, *content.items.values()]
    scripts = [*book.scripts.values(), *book.plans.values()]
    calls = {call.name for script in scripts for call in script.calls}
    given = [*(rank.status for rank in active), *(name for one in scripts for name in statuses_given(one))]
    statuses = [content.statuses[name] for name in given if name]
    used = {
        "manual": rulings.manual_growth,
        "curves": any(book.own_curve(name) for name in content.characters),
        "veterans": any(character.veteran for character in content.characters.values()),
        "needs": any(skill.needs for skill in content.skills.values()),
        "story": any(row.story_xp or row.story_sp for row in content.encounters.values()),
        "reserve": content.party_size > FRONT_LINE,
        "lopsided": any(map(is_lopsided, content.characters.values())),
        "loot_list": has_loot_list(content) and any(row.loot for row in content.encounters.values()),
        "gear": any(item.slot for item in content.items.values()),
        "passive_adds": any(rank.adds for rank in passive),
        "adds": any(source.adds for source in lasting),
        "sets": any(source.variation or source.initiative for source in lasting),
        "rerolls": book.rerolls,
        "move_variation": any(rank.variation for rank in active),
        "everyone": any(rank.everyone for rank in active),
        "cures": any(rank.cures for rank in active),
        "effect": any(rank.effect for rank in active),
        "status": bool(statuses),
        "ailment": any(status.kind == "ailment" for status in statuses),
        "hp_status": any(status.affects == "hp" for status in statuses),
        "stun": any(status.affects == "turn" for status in statuses),
        "stat_status": any(status.affects in STATS for status in statuses),
        "skill_scripts": bool(book.scripts),
        "script_effects": bool(calls & set(EFFECTS)),
        "plans": bool(book.plans),
        "reads_round": any("round" in script.reads for script in scripts),
        "reads_sides": any(name in script.source for script in scripts for name in ("allies", "foes")),
        **{f"call_{name}": True for name in calls},
    }
    return {name for name, is_used in used.items() if is_used}

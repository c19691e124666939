"""What `cartsmith sheet` can be asked about a jrpg game."""

from dataclasses import replace

from cartsmith.engine import protocol
from cartsmith.engine.items import ItemId
from cartsmith.engine.lookup import refuse_illegal
from cartsmith.rules.jrpg.content import CharacterId
from cartsmith.rules.jrpg.content_skills import SkillId
from cartsmith.rules.jrpg.hero import Hero, at_level, new_hero, points_left, wearing
from cartsmith.rules.jrpg.rulebook import Rulebook, Rules
from cartsmith.rules.jrpg.sheet import capped, hero_sheet
from cartsmith.rules.jrpg.stats import (
    ATTRIBUTES,
    MANUAL_START,
    MOST_AT_FIRST_LEVEL,
    SLOTS,
    STATS,
    TOP_LEVEL,
    Attribute,
    Level,
    RankNumber,
    Score,
    Variation,
)


class SheetRequest(protocol.SheetRequest):
    """A character at a level. Naming any attribute makes their growth manual."""

    character: CharacterId | None = None
    """The game's first by default."""
    level: Level = 1
    """Sets the points."""
    pow: Score | None = None
    """Power, in manual growth."""
    con: Score | None = None
    """Constitution, in manual growth."""
    skl: Score | None = None
    """Skill, in manual growth."""
    mnd: Score | None = None
    """Mind, in manual growth."""
    dex: Score | None = None
    """Dexterity, in manual growth."""
    agi: Score | None = None
    """Agility, in manual growth."""
    ranks: dict[SkillId, RankNumber] = {}
    """As ranks.mend=2."""
    weapon: ItemId | None = None
    """In place of their first."""
    armour: ItemId | None = None
    """In place of their first."""
    charm: ItemId | None = None
    """In place of their first."""

    def _hero(self, book: Rulebook) -> Hero:
        character = self.character or next(iter(book.content.characters))
        placed = {name: value for name in ATTRIBUTES if (value := getattr(self, name))}
        hero = at_level(new_hero(character, "manual" if placed else "automatic", book), self.level, book)
        hero = replace(hero, attributes={**hero.attributes, **placed}, ranks={**hero.ranks, **self.ranks})
        flaws = _attribute_flaws(hero, book) if placed else []
        flaws += _rank_flaws(hero, book)
        for slot in SLOTS:
            if item := getattr(self, slot):
                hero = wearing(hero, item, book)
                if book.content.items[item].slot != slot:
                    flaws.append(f"{item} is no {slot}")
        refuse_illegal(flaws)
        return hero

    def sheet(self, rules: Rules) -> protocol.Sheet:
        book = rules.book
        hero = self._hero(book)
        sheet, character = hero_sheet(hero, book), book.content.characters[hero.character]

        def origin(name: Attribute) -> str:
            if hero.growth == "automatic":
                return f"{character.bases[name]} + {character.rates[name]:.2f} a level"
            return f"{_unplaced(hero)} + {hero.attributes[name] - _unplaced(hero)} placed"

        spent = {
            name: sum(move.rank.sp for move in book.ranks[name][:rank]) for name, rank in hero.ranks.items()
        }
        whole = sum(move.rank.sp for name in book.skills_of(hero.character) for move in book.ranks[name])
        later = min(hero.level + 1, TOP_LEVEL)
        return {
            "character": {
                "name": str(character.name),
                "level": hero.level,
                "growth": hero.growth,
                "xp": book.total_xp(hero.character, hero.level) if hero.level > 1 else 0,
                "next level at": book.total_xp(hero.character, later) if later > hero.level else "none",
                **{str(slot): item for slot, item in hero.gear.items()},
            },
            "attributes": {name: hero.attributes[name] for name in ATTRIBUTES},
            "points": {**{name: origin(name) for name in ATTRIBUTES}, "unspent": points_left(hero, book)},
            "stats": {
                "max_hp": sheet.max_hp,
                "max_tp": sheet.max_tp,
                **{stat: capped(stat, sheet.stats[stat]) for stat in STATS},
                "variation": _in_words(sheet.variation or book.rulings.variation),
                "initiative": _in_words(sheet.initiative or book.rulings.initiative),
            },
            "skills": {name: f"rank {rank}, {spent[name]} SP" for name, rank in hero.ranks.items()},
            "sp": {"spent": sum(spent.values()), "for every rank": whole},
        }


def _in_words(variation: Variation) -> str:
    several = f", {variation.keep} of {variation.rolls}" if variation.rolls > 1 else ""
    return f"{100 - variation.spread}% to {100 + variation.spread}%{several}"


def _unplaced(hero: Hero) -> int:
    return MANUAL_START + hero.level - 1


def _attribute_flaws(hero: Hero, book: Rulebook) -> list[str]:
    least, points = _unplaced(hero), book.formulas["attribute_points"]
    flaws = [f"{name} is at least {least}" for name, value in hero.attributes.items() if value < least]
    if not book.rulings.manual_growth:
        flaws.append("this game has no manual growth")
    if (left := points_left(hero, book)) < 0:
        flaws.append(f"{-left} points more than level {hero.level} has")
    # Whatever lies above the first level's cap has to come from the points of later levels.
    most = MOST_AT_FIRST_LEVEL + hero.level - 1
    later_points = points(hero.level) - points(1) - len(ATTRIBUTES) * (hero.level - 1)
    if sum(max(value - most, 0) for value in hero.attributes.values()) > later_points:
        flaws.append(f"no attribute may be over {MOST_AT_FIRST_LEVEL} at level 1")
    return flaws


def _rank_flaws(hero: Hero, book: Rulebook) -> list[str]:
    flaws = []
    for name, rank in hero.ranks.items():
        skill = book.content.skills[name]
        if name not in book.skills_of(hero.character):
            flaws.append(f"{name} is in none of {hero.character}'s trees")
        elif rank > len(skill.ranks):
            flaws.append(f"{name} has no rank {rank}")
        elif skill.needs and hero.ranks.get(skill.needs, 0) < skill.needs_rank:
            flaws.append(f"{name} needs rank {skill.needs_rank} of {skill.needs}")
    return flaws

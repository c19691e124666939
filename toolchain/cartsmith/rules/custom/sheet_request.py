"""What `cartsmith sheet` can be asked about a custom game."""

from cartsmith.engine import protocol
from cartsmith.engine.items import ItemId
from cartsmith.engine.lookup import named
from cartsmith.errors import BadInput, suggest
from cartsmith.rules.custom.content import SLOTS, Level, Member
from cartsmith.rules.custom.hero import Hero, new_hero
from cartsmith.rules.custom.rulebook import Rulebook, Rules
from cartsmith.rules.custom.sheet import hero_sheet


def members_by_name(book: Rulebook) -> dict[str, Member]:
    """The first party wins a clash."""
    parties = reversed(book.content.parties.values())
    return {member.name.lower(): member for party in parties for member in party.members}


def hero_at(member: Member, level: int | None, book: Rulebook) -> Hero:
    if level and not book.xp:
        raise BadInput.of("the game has no levels", key="level")
    if level and level > book.content.highest_level:
        raise BadInput.of(f"the highest level is {book.content.highest_level}", key="level")
    return new_hero(member, book, level)


class SheetRequest(protocol.SheetRequest):
    """A party member, at any level and in any gear."""

    member: str | None = None
    """Their name; the first by default."""
    level: Level | None = None
    """The one that they start with by default."""
    weapon: ItemId | None = None
    """In place of their own."""
    armour: ItemId | None = None
    """In place of their own."""
    charm: ItemId | None = None
    """In place of their own."""

    def sheet(self, rules: Rules) -> protocol.Sheet:
        book, content = rules.book, rules.book.content
        member = named(
            self.member or content.members[0].name, members_by_name(book), what="party member", key="member"
        )
        hero = hero_at(member, self.level, book)
        for slot in SLOTS:
            if item := getattr(self, slot):
                gear = [name for name, row in content.items.items() if row.kind == slot]
                if item not in gear:
                    raise BadInput.of(f"'{item}' is no {slot}", key=slot, hint=suggest(item, gear))
                hero = hero.wearing(slot, item)
        sheet = hero_sheet(hero, book)
        return {
            "character": {"name": sheet.name, "level": sheet.level, "xp": hero.xp, **hero.gear},
            "stats": sheet.stats,
            "abilities": {name: f"{content.abilities[name].cost} MP" for name in sheet.abilities},
        }

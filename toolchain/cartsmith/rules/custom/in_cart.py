"""A hero as the cart holds and saves one."""

from collections.abc import Collection
from typing import Any

from cartsmith.engine.content import Ref
from cartsmith.engine.save import Number, Row, Saved
from cartsmith.rules.custom.content import Content, Member
from cartsmith.rules.custom.hero import Hero
from cartsmith.rules.custom.rulebook import Rulebook


def member_id(member: Member) -> str:
    return (member.was or member.name).lower()


def hero_in_cart(hero: Hero, book: Rulebook) -> dict[Any, object]:
    gear = {slot: Ref("items", item) for slot, item in hero.gear.items()}
    return {"role": Ref("members", member_id(hero.member)), **({"xp": hero.xp} if book.xp else {}), **gear}


def hero_saved(content: Content, used: Collection[str]) -> list[Saved]:
    def worn(slot: str) -> Row:
        among = [name for name, item in content.items.items() if item.kind == slot]
        return Row(slot, "items", among=among, optional=True)

    return [Row("role", "members"), *[Number("xp", 2)] * ("levels" in used), *map(worn, content.slots)]

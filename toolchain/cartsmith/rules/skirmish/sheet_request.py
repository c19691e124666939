"""What `cartsmith sheet` can be asked about a skirmish game."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from cartsmith.engine import protocol
from cartsmith.engine.items import ItemId
from cartsmith.engine.lookup import refuse_illegal
from cartsmith.errors import Problem
from cartsmith.rules.skirmish.actions import Action
from cartsmith.rules.skirmish.content import SLOTS, STATS, CallingId, Content, Score
from cartsmith.rules.skirmish.hero import flaws, new_hero, points_left, spending
from cartsmith.rules.skirmish.sheet import hero_sheet


def _summary(action: Action) -> str:
    parts = {
        str(action.kind): action.kind,
        f"{action.hits} x {action.dice}d{action.sides} {action.damage}": action.dice,
        f"heals {action.heal}": action.heal,
        f"range {action.nearest} to {action.farthest}": True,
        f"{action.shots} shots": action.shots,
        f"{action.cost} SP": action.cost,
        f"{action.hp_cost} HP": action.hp_cost,
    }
    return ", ".join(part for part, applies in parts.items() if applies)


class SheetRequest(protocol.SheetRequest):
    """A calling, with any of its stats or gear changed."""

    calling: CallingId | None = None
    """The game's first by default."""
    points: int | None = Field(default=None, ge=6, le=9999)
    """The points to spend; a new character's budget by default."""
    will: Score | None = None
    """In place of the calling's."""
    soul: Score | None = None
    """In place of the calling's."""
    resilience: Score | None = None
    """In place of the calling's."""
    skill: Score | None = None
    """In place of the calling's."""
    speed: Score | None = None
    """In place of the calling's."""
    luck: Score | None = None
    """In place of the calling's."""
    weapon: ItemId | None = None
    """A weapon or a spell, in place of the calling's."""
    shield: ItemId | None = None
    """In place of the calling's."""
    clothing: ItemId | None = None
    """In place of the calling's."""

    def sheet(self, rules: protocol.RuleSet[Content, Any, Any]) -> protocol.Sheet:
        content, rulings = rules.content, rules.content.rulings
        hero = new_hero(self.calling or next(iter(content.callings)), content)
        gear: dict[str, Any] = {place: name for place in SLOTS if (name := getattr(self, place))}
        hero = replace(
            hero,
            points=self.points or hero.points,
            stats={stat: getattr(self, stat) or hero.stats[stat] for stat in STATS},
            learned=hero.learned | {name for name in gear.values() if content.items[name].kind == "spell"},
            **gear,
        )
        misplaced = [
            Problem(f"'{name}' is a {content.items[name].kind} item", key=place)
            for place, name in gear.items()
            if content.items[name].slot != place
        ]
        refuse_illegal(flaws(hero, rulings), *misplaced)
        sheet = hero_sheet(hero, content, rules.formulas)
        derived = "max_hp", "max_sp", "move", "damage_bonus", "melee_resilience", "elemental_resilience"
        return {
            "character": {
                name: getattr(hero, name) or "none" for name in ("calling", "weapon", "shield", "clothing")
            }
            | {"pool": sheet.pool or "sp"},
            "stats": {str(stat): hero.stats[stat] for stat in STATS},
            "points": {str(stat): spent for stat, spent in spending(hero, rulings).items()}
            | {"unspent": points_left(hero, rulings)},
            "in battle": {name: getattr(sheet, name) for name in derived},
            "attacks and tricks": {
                str(action.id): _summary(action)
                for action in sheet.actions
                if action.command in ("attack", "trick")
            },
        }

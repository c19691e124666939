"""A game's content and formulas, with what follows from them alone: moves, scripts and XP curves."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Protocol

from cartsmith.formula import Formula, Kind
from cartsmith.rules.jrpg.content import Content, Enemy, Item, Rulings
from cartsmith.rules.jrpg.content_skills import Rank, Skill
from cartsmith.rules.jrpg.stats import TOP_LEVEL
from cartsmith.script import Script

PLAIN_EXPONENT, PLAIN_FACTOR = 3.5, 1.0


@dataclass(frozen=True)
class Move:
    """A skill at one of its ranks."""

    id: str
    skill: Skill
    rank: Rank
    """With what it keeps from the ranks before."""
    supply: str | None = None
    """The item that it uses up."""
    special: int | None = None
    """A supply's, in place of its user's."""


@cache
def _curve(exponent: float, factor: float) -> Formula:
    source = f"round(level**{exponent} * {factor}) - (level in [1, {TOP_LEVEL}])"
    return Formula("total_xp", source, {"level": (1, TOP_LEVEL)}, result=Kind.WIDE)


class Rulebook:
    def __init__(self, content: Content, formulas: Mapping[str, Formula]) -> None:
        self.content, self.formulas, self.rulings = content, formulas, content.rulings
        self.scripts: dict[str, Script] = {}
        """By the id of their move. scripts.py fills this and `plans` when the game is loaded."""
        self.plans: dict[str, Script] = {}
        """By enemy."""

    @cached_property
    def ranks(self) -> Mapping[str, list[Move]]:
        """Each skill's moves, from its first rank up."""
        found: dict[str, list[Move]] = {}
        for name, skill in self.content.skills.items():
            found[name], so_far = [], Rank(script=skill.script)
            for number, rank in enumerate(skill.ranks, 1):
                so_far = so_far.model_copy(
                    update={key: getattr(rank, key) for key in {*rank.model_fields_set, "sp"}}
                )
                found[name].append(Move(f"{name}:{number}", skill, so_far))
        return found

    @cached_property
    def supplies(self) -> Mapping[str, Move]:
        """Each supply's move, by item."""
        found = {}
        for name, item in self.content.items.items():
            if item.ability and item.rank <= len(self.ranks[item.ability]):
                move = self.ranks[item.ability][item.rank - 1]
                free = move.rank.model_copy(update={"tp": 0})
                found[name] = Move(f"{name}:supply", move.skill, free, name, item.special)
        return found

    def known_by(self, enemy: str) -> dict[str, Move]:
        """Its move for each skill, the plain attack first."""
        ranks = {self.content.attack: 1} | self.content.enemies[enemy].skills
        return {name: move for name, rank in ranks.items() for move in self.ranks[name][rank - 1 : rank]}

    def skills_of(self, character: str) -> list[str]:
        """The plain attack, then their trees in order."""
        content = self.content
        trees = (content.trees[tree] for tree in content.characters[character].trees)
        return list(dict.fromkeys([content.attack, *(name for tree in trees for name in tree.skills)]))

    @cached_property
    def slots(self) -> Mapping[str, int]:
        """Where a hero keeps each skill's rank. Skills that never meet share a slot, for a small save."""
        lists = [self.skills_of(character) for character in self.content.characters]
        slots: dict[str, int] = {}
        for name in dict.fromkeys(name for skills in lists for name in skills):
            taken = {slots.get(other) for skills in lists if name in skills for other in skills}
            slots[name] = min(set(range(1, len(taken) + 2)) - taken)
        return slots

    @cached_property
    def rerolls(self) -> bool:
        """Whether any variation is rolled more than once."""
        content = self.content
        ranks = [move.rank for moves in self.ranks.values() for move in moves]
        sources: list[Rulings | Rank | Item | Enemy] = [self.rulings, *ranks]
        sources += [*content.items.values(), *content.enemies.values()]
        return any(each and each.rolls > 1 for one in sources for each in (one.variation, one.initiative))

    def own_curve(self, character: str) -> Formula | None:
        row = self.content.characters[character]
        if row.xp_exponent is None and row.xp_factor is None:
            return None
        return _curve(row.xp_exponent or PLAIN_EXPONENT, row.xp_factor or PLAIN_FACTOR)

    def total_xp(self, character: str, level: int) -> int:
        return int((self.own_curve(character) or self.formulas["total_xp"])(level))


class Rules(Protocol):
    """All that a question needs of the rule set."""

    @property
    def book(self) -> Rulebook: ...

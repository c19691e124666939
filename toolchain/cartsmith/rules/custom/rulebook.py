"""A game's rules, read: its scripts and expressions, each proved over the declared ranges."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from cartsmith.engine.battle_scripts import BattleWords
from cartsmith.engine.content import Box, Ref
from cartsmith.errors import BadInput, Problem
from cartsmith.formula import Formula, Kind
from cartsmith.rules.custom.content import MOST_ON_A_SIDE, MOST_STAT, POOLS, Content
from cartsmith.script import FRAME, Expression, Name, Script, Vocabulary, read_expression, read_script

LOG = Box(30, 4)


def _stats(content: Content) -> dict[str, Name]:
    """The rules stop every stat at its ends, so these ranges hold whatever gear and statuses add."""
    most = content.mosts
    highest = max(content.highest_level, *(enemy.level for enemy in content.enemies.values()))
    settable: dict[str, Any] = {"writable": True, "setter": "set_stat"}
    own = {
        name: Name(0, most[name], key=Ref("stats", name), getter="stat_of", **settable)
        for name in most
        if name not in POOLS
    }
    return own | {
        "level": Name(1, highest),
        "hp": Name(0, most["max_hp"]),
        "max_hp": Name(1, most["max_hp"]),
        "mp": Name(0, most["max_mp"], **settable),
        "max_mp": Name(0, most["max_mp"]),
    }


def _formula(source: str, highest: int) -> Formula:
    formula = Formula("xp", source, {"level": (1, highest)}, result=Kind.WHOLE)
    formula.prove()
    return formula


class Rulebook:
    """What could not be read is None, and its problem is in `problems`."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self.problems: list[Problem] = []
        stats, line = _stats(content), partial(content.text, box=LOG)
        words = BattleWords(stats, content.statuses, content.abilities, MOST_ON_A_SIDE, line, MOST_STAT)
        own_stats = {name: replace(stat, home=["script_get", FRAME, "user"]) for name, stat in stats.items()}
        pace = Vocabulary(own_stats, {"roll": words.ability.functions["roll"]})
        growth = Vocabulary({"level": Name(1, content.highest_level, home=FRAME)})

        self.order: Expression = self._read(read_expression, content.battle.order, pace, "battle.order")
        self.abilities = self._scripts("abilities", "script", words.ability)
        self.plans = self._scripts("enemies", "plan", words.plan)
        self.each_turn = self._scripts("statuses", "each_turn", words.seeing("bearer"))
        self.growth: dict[str, Expression] = {
            value: self._read(read_expression, value, growth, f"parties.{name}.members[{place}].stats.{stat}")
            for name, party in content.parties.items()
            for place, member in enumerate(party.members, 1)
            for stat, value in member.stats.items()
            if isinstance(value, str)
        }
        """Each expression of `level`, by its text."""
        self.xp: Formula | None = None
        if levels := content.levels:
            self.xp = self._read(_formula, levels.xp, levels.highest, "levels.xp")

    def _read(self, read: Callable[[str, Any], Any], source: str, words: object, key: str) -> Any:
        try:
            return read(source, words)
        except BadInput as error:
            self.problems += [replace(problem, key=key) for problem in error.problems]
            return None

    def _scripts(self, table: str, field: str, words: Vocabulary) -> dict[str, Script]:
        sources = {name: getattr(row, field) for name, row in getattr(self.content, table).items()}
        return {
            name: self._read(read_script, source, words, f"{table}.{name}.{field}")
            for name, source in sources.items()
            if source is not None
        }

    @property
    def scripts(self) -> list[Script]:
        return [*self.abilities.values(), *self.plans.values(), *self.each_turn.values()]

    def is_helpful(self, name: str) -> bool:
        status, script = self.content.statuses[name], self.each_turn.get(name)
        if status.helpful is not None:
            return status.helpful
        calls = {call.name for call in script.calls} if script else set()
        harms = status.skips_turn or calls & {"hurt", "afflict"} or any(n < 0 for n in status.adds.values())
        return not harms and bool("heal" in calls or status.adds)

    def worth(self, name: str) -> int:
        """To its bearer, in sixteenths of max HP."""
        status = self.content.statuses[name]
        usual = min(status.turns, 4) * (2 if status.skips_turn or status.each_turn else 1)
        return (usual if status.worth is None else status.worth) * (1 if self.is_helpful(name) else -1)


class Rules(Protocol):
    """What a question needs of the rule set."""

    book: Rulebook

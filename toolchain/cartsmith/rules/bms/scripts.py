"""The scripts of abilities, and the plans of enemies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from cartsmith.engine.battle_scripts import BattleWords
from cartsmith.engine.content import Box, Ref, Text
from cartsmith.engine.protocol import Formulas
from cartsmith.errors import Findings
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.limits import MOST_RANKS, highest
from cartsmith.rules.bms.stats import BATTLE_STATS, MOST_FOES, Stat
from cartsmith.script import Name, Script, Vocabulary, read_script, steps
from cartsmith.script.step_values import Data

# Generated combatants go this high, whatever the game's own do.
GENERATED_STAT, GENERATED_HP = 256, 1000


@dataclass(frozen=True)
class BattleScripts:
    abilities: Mapping[str, Script] = field(default_factory=dict)
    plans: Mapping[str, Script] = field(default_factory=dict)
    """By the enemy's id."""

    def all_steps(self) -> list[Data]:
        return [step for script in (*self.abilities.values(), *self.plans.values()) for step in steps(script)]

    def reads_sides(self) -> bool:
        def names_one(data: Data) -> bool:
            return any(map(names_one, data)) if isinstance(data, list) else data in ("allies", "foes")

        return names_one(self.all_steps())


def _stats(content: Content, formulas: Formulas) -> dict[str, Name]:
    def most(stat: Stat) -> int:
        return highest(stat, content, formulas, GENERATED_HP if stat == "max_hp" else GENERATED_STAT)

    return {
        "hp": Name(0, most("max_hp")),
        "max_hp": Name(1, most("max_hp")),
        "stamina": Name(0, most("max_stamina")),
        "max_stamina": Name(0, most("max_stamina")),
        "tactics": Name(0, most("tactics")),
        "troops": Name(0, MOST_RANKS),
        **{stat: Name(0, most(stat), getter="current") for stat in BATTLE_STATS},
    }


def read_scripts(content: Content, formulas: Formulas, fit: Callable[[Text], object]) -> BattleScripts:
    """Raises `BadInput`."""
    abilities = {name: row.script for name, row in content.abilities.items() if row.script is not None}
    plans = {name: row.plan for name, row in content.enemies.items() if row.plan is not None}
    if not (abilities or plans):
        return BattleScripts()

    def page(words: str) -> Text:
        fit(text := Text(words, Box(30, 6)))
        return text

    def status(name: str) -> Ref:
        if name in content.ailments and name in content.auras:
            raise ValueError(f"'{name}' is both an aura and an ailment, so rename one")
        return Ref("ailments" if name in content.ailments else "auras", name)

    statuses = [*content.ailments, *content.auras]
    stats = _stats(content, formulas)
    words = BattleWords(stats, statuses, content.abilities, MOST_FOES, page, status_in_cart=status)
    findings = Findings()

    def read(sources: Mapping[str, str], vocabulary: Vocabulary, key: str) -> dict[str, Script]:
        found = {}
        for name, source in sources.items():
            with findings.gathered():
                found[name] = read_script(source, vocabulary, key=key.replace("*", name))
        return found

    scripts = BattleScripts(
        read(abilities, words.ability, "abilities.*.script"), read(plans, words.plan, "enemies.*.plan")
    )
    findings.stop_if_any()
    return scripts

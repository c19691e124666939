"""Finds rule sets: the packages under `cartsmith.rules`, and those that other packages register."""

import importlib
import pkgutil
from importlib.metadata import entry_points
from typing import cast

import cartsmith.rules
from cartsmith.engine.protocol import AnyRuleSet
from cartsmith.errors import BadInput, suggest

ENTRY_POINTS = "cartsmith.rule_sets"


def _built_in() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(cartsmith.rules.__path__) if module.ispkg]


def rule_set_ids() -> list[str]:
    return sorted({*_built_in(), *entry_points(group=ENTRY_POINTS).names})


def find_rule_set(name: str) -> type[AnyRuleSet]:
    if name in _built_in():
        return cast(type[AnyRuleSet], importlib.import_module(f"cartsmith.rules.{name}").RULE_SET)
    if name in (registered := entry_points(group=ENTRY_POINTS)).names:
        return cast(type[AnyRuleSet], registered[name].load())
    raise BadInput.of(f"there is no rule set '{name}'", key="rules", hint=suggest(name, rule_set_ids()))

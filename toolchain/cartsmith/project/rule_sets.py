"""Finds rule sets: the packages under `cartsmith.rules`, and those that other packages register."""

import importlib
import pkgutil
from importlib.metadata import EntryPoint, entry_points
from typing import cast

import cartsmith.rules
from cartsmith.engine.protocol import AnyRuleSet, RuleSet
from cartsmith.errors import BadInput, suggest
from cartsmith.project.toml_files import read_toml

ENTRY_POINTS = "cartsmith.rule_sets"
FROM_PACKAGES: dict[str, str] = {}
"""The module of each rule set that has been asked of another package."""


def _built_in() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(cartsmith.rules.__path__) if module.ispkg]


def rule_set_ids() -> list[str]:
    return sorted({*_built_in(), *entry_points(group=ENTRY_POINTS).names})


def find_rule_set(name: str) -> type[AnyRuleSet]:
    if name in _built_in():
        return cast(type[AnyRuleSet], importlib.import_module(f"cartsmith.rules.{name}").RULE_SET)
    if name in (registered := entry_points(group=ENTRY_POINTS)).names:
        return _from_a_package(registered[name])
    raise BadInput.of(f"there is no rule set '{name}'", key="rules", hint=suggest(name, rule_set_ids()))


def _from_a_package(entry: EntryPoint) -> type[AnyRuleSet]:
    """Refuses one with which no game could load."""
    FROM_PACKAGES[entry.name] = entry.module
    try:
        found = entry.load()
    except (AttributeError, ModuleNotFoundError) as error:
        if getattr(error, "name", None) not in (entry.attr, entry.module):
            raise
        raise BadInput.of(f"{entry.value} cannot be loaded: {error}", key="rules") from None
    if not (isinstance(found, type) and issubclass(found, RuleSet)):
        raise BadInput.of(f"{entry.value} is not a subclass of RuleSet", key="rules")
    lacks = [name for name in ("folders", "content_model") if not hasattr(found, name)]
    if lacks := lacks + [f"{name}()" for name in sorted(found.__abstractmethods__)]:
        raise BadInput.of(f"{found.__name__} lacks {', '.join(lacks)}", key="rules")
    if "rulings" not in found.content_model.model_fields:
        raise BadInput.of(f"{found.__name__}.content_model has no field 'rulings'", key="rules")
    defaults = read_toml(file := found.folders.defaults)
    for table in "rulings", "formulas":
        if not isinstance(defaults.get(table), dict):
            raise BadInput.of(f"has no [{table}]", file=file, hint="add it, even if it is empty")
    for name, formula in defaults["formulas"].items():
        if not (isinstance(formula, dict) and {"value", "inputs"} <= formula.keys()):
            raise BadInput.of("needs a value and inputs", file=file, key=f"formulas.{name}")
    return found

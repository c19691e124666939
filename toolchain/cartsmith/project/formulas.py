"""A game's formulas: those of its rule set, with the game's overrides."""

import inspect
import json
import pickle
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from cartsmith import cache
from cartsmith.errors import BadInput, Problem, suggest
from cartsmith.formula import Formula, FormulaError, Kind, Tolerance


def make_formulas(declared: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Formula]:
    """`declared` is the [formulas] of the rule set's defaults. Each formula is proved for the cart."""
    problems = [
        Problem("there is no such formula", key=f"formulas.{name}", hint=suggest(name, declared))
        for name in overrides
        if name not in declared
    ]
    formulas = {}
    for name, entry in declared.items():
        try:
            formulas[name] = _proved(name, overrides.get(name, entry["value"]), json.dumps(entry))
        except FormulaError as error:
            problems += [replace(problem, key=f"formulas.{name}") for problem in error.problems]
    if problems:
        raise BadInput(*problems)
    return formulas


@lru_cache(maxsize=256)
def _proved(name: str, source: str, declaration: str) -> Formula:
    """Remembered, since a proof can take longer than the rest of a build."""
    entry = json.loads(declaration)
    make = partial(
        Formula,
        name,
        source,
        {given: (low, high) for given, (low, high) in entry["inputs"].items()},
        kinds={given: Kind(kind) for given, kind in entry.get("kinds", {}).items()},
        result=Kind(entry.get("result", Kind.WHOLE)),
        tolerance=Tolerance(**entry["tolerance"]) if "tolerance" in entry else None,
    )
    key = cache.code_in(Path(inspect.getfile(Formula)).parent), name, source, declaration
    return make(_proof=pickle.loads(cache.remembered(key, lambda: pickle.dumps(make().proof))))

"""`python -m mutants [RULE_SET ...]`. Each survivor needs a reason in its equivalent_mutants.toml."""

import sys
import tomllib
from dataclasses import replace
from pathlib import Path

from cartsmith.check.cases import Case
from cartsmith.check.run import Cases, Plan
from cartsmith.check.subject import Subject
from cartsmith.compiler import Draft
from cartsmith.harness import CartError, Limits
from cartsmith.project import load_rules, rule_set_ids
from mutants.mutate import Mutant, mutants_of

BATTLES = 400
FEWEST_CAUGHT = 0.95
LIMITS = Limits(instructions=20_000_000)  # many mutants loop for ever


def is_caught(mutant: Mutant, draft: Draft, cases: list[Case]) -> bool:
    try:
        subject = Subject("mutant", replace(draft.cart, code=mutant.code), draft, LIMITS)
    except CartError:
        return True
    for place, case in enumerate(cases):
        if case.run_on(subject):
            cases.insert(0, cases.pop(place))  # the next mutant is close by, and may well fail here too
            return True
    return False


def run(rule_set: str) -> bool:
    draft = Draft(load_rules(rule_set))
    cases = list(Cases(draft, Plan(battles=BATTLES)))
    if is_caught(Mutant(draft.cart.code, "", ""), draft, cases):
        print(f"{rule_set}: the unchanged cart fails the check")
        return False
    listed = Path(__file__).parents[1] / "emulator_tests" / rule_set / "equivalent_mutants.toml"
    reasons = tomllib.loads(listed.read_text(encoding="utf-8")) if listed.exists() else {}
    mutants = list(mutants_of(draft.cart.code, "rules"))
    survivors = [mutant.name for mutant in mutants if not is_caught(mutant, draft, cases)]
    caught = len(mutants) - len(survivors)
    print(f"{rule_set}: {caught} of {len(mutants)} mutants caught ({caught / len(mutants):.1%})")
    for name in survivors:
        print(f"  {name}\n    {reasons.get(name, 'NOT SHOWN TO BE EQUIVALENT')}")
    for name in reasons.keys() - survivors:
        print(f"  {name}\n    LISTED, BUT NO SURVIVOR")
    return caught >= FEWEST_CAUGHT * len(mutants) and set(survivors) == reasons.keys()


if __name__ == "__main__":
    results = [run(rule_set) for rule_set in sys.argv[1:] or rule_set_ids()]
    sys.exit(not all(results))

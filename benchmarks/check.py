"""An action in `check` beside the reference alone, the default run, and memory as the battles grow."""

from time import process_time

from benchmarks._measure import python_cost
from cartsmith.check.run import Cases, Plan
from cartsmith.check.subject import Subject
from cartsmith.compiler import build
from cartsmith.engine.dice import SeededDice
from cartsmith.project import load_rules, rule_set_ids

BATTLES = 200


def _seconds_an_action(rule_set: str) -> tuple[float, float]:
    """All the work of checking both carts, halved; and the reference alone playing the same battles."""
    built = build(load_rules(rule_set))
    cases = Cases(built.draft, Plan())
    subjects = [Subject("cart", cart, built.draft) for cart in (built.draft.cart, built.minified.cart)]
    checking = alone = actions = 0.0
    for number in range(BATTLES):
        start = process_time()
        case = cases.battle(number)
        assert not any(map(case.run_on, subjects))
        middle = process_time()
        battle, dice = case.unplayed(), SeededDice(int(case.transcript.seed * 65536))
        for step in case.transcript.steps:
            if step.choice:
                battle.act(step.choice, dice)
            else:
                battle.begin(dice)
            if step.suggest:
                battle.suggest()
            elif not battle.outcome:
                battle.choices()
        alone += process_time() - middle
        checking += middle - start
        actions += len(case.transcript.steps)
    return checking / len(subjects) / actions, alone / actions


def run() -> None:
    print("game | an action, for each cart | reference alone | ratio | default run")
    for rule_set in rule_set_ids():
        checking, alone = _seconds_an_action(rule_set)
        default = python_cost("-m", "cartsmith", "check", rule_set).seconds
        times = f"{checking * 1e6:.0f} us | {alone * 1e6:.0f} us"
        print(f"{rule_set} | {times} | {checking / alone:.2f} | {default:.1f} s")
    for battles in 1_000, 10_000:
        cost = python_cost("-m", "cartsmith", "check", "bms", "--battles", battles)
        print(f"bms, {battles:,} battles: {cost.megabytes:.0f} MB at the peak, {cost.seconds:.0f} s")

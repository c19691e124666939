"""An action in `check` beside the reference alone, the default run beside release 1's, and memory."""

from time import process_time

from benchmarks._measure import cartsmith_cost, release_1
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
    print("game | an action, for each cart | reference alone | ratio")
    for rule_set in rule_set_ids():
        checking, alone = _seconds_an_action(rule_set)
        print(f"{rule_set} | {checking * 1e6:.0f} us | {alone * 1e6:.0f} us | {checking / alone:.2f}")
    print("release 1's game | the default run | release 1's | ratio")
    with release_1() as old:
        for game in sorted((old / "carts").iterdir()):
            now, then = (cartsmith_cost("check", game, checkout=it).seconds for it in (None, old))
            print(f"{game.name} | {now:.1f} s | {then:.1f} s | {now / then:.2f}")
    for battles in 300, 3_000:
        cost = cartsmith_cost("check", "bms", "--battles", battles)
        print(f"bms, {battles:,} battles: {cost.megabytes:.0f} MB at the peak, {cost.seconds:.0f} s")

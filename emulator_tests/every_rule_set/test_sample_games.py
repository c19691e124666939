"""What holds for the sample game and the starter of every rule set."""

import pytest

from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import find_rule_set, load_game, rule_set_ids
from emulator_tests.games import cartsmith
from emulator_tests.playing import in_menu, sample, wait_for_menu

pytestmark = pytest.mark.parametrize("rule_set", rule_set_ids())

MASHED_FRAMES = 40_000
STRETCH = 2_000


def reach_a_menu(console):
    """On a road one always comes. On a map the player has to open the camp's."""
    for _ in range(3000):
        console.step()
        if in_menu(console):
            return
        console.step(hold="x")
        if in_menu(console):
            return
    raise TimeoutError(f"no menu appeared; on screen: {[text.text for text in console.text]}")


def test_it_is_within_its_budgets_and_leaves_room(rule_set):
    built = sample(rule_set)
    assert [spend.complaint for spend in built.spending if spend.complaint] == []
    budget = built.draft.game.manifest.budget
    tokens, compressed = (7680, 15616) if rule_set == "bms" else (7168, 14500)
    assert budget.tokens <= tokens
    assert budget.compressed <= compressed
    assert built.draft.game.art.label


def test_both_carts_agree_with_the_reference_on_every_rule(rule_set):
    built = sample(rule_set)
    report = check(built.draft, {"readable": built.draft.cart, "minified": built.minified.cart}, Plan())
    assert (report.mismatch, report.unreached) == (None, [])


def test_random_buttons_never_crash_or_stick(rule_set):
    """Half of the frames start from the title, and half from the encounters, late ones included."""
    built = sample(rule_set)
    encounters = list(built.draft.game.rules.content.encounters)
    starts = encounters[:: -(len(encounters) // 5 or 1)][:5]
    half = MASHED_FRAMES // 2
    runs = [(built.minified.cart, half)]
    runs += [(Draft(built.draft.game, encounter=name).cart, half // len(starts)) for name in starts]
    for seed, (cart, frames) in enumerate(runs):
        console = Console(cart, drawing=False, seed=seed)
        for stretch in range(frames // STRETCH):
            console.mash(STRETCH, seed=seed * 1000 + stretch)
            reach_a_menu(console)
            before = len(console.sounds)
            console.press("down 2")
            assert len(console.sounds) > before, "the menu does not answer"


def test_a_head_start_opens_in_the_last_encounter_and_leaves_saves_alone(rule_set):
    game = sample(rule_set).draft.game
    last = game.rules.content.road()[-1]
    console = Console(Draft(game, encounter=last).cart, drawing=False)
    wait_for_menu(console)
    assert in_menu(console)
    assert not console.shows("new game")
    assert console.cartdata is None


def test_the_starter_checks_and_survives_random_buttons(rule_set):
    draft = Draft(load_game(find_rule_set(rule_set).folders.starter))
    assert check(draft, {"readable": draft.cart}, Plan(battles=20)).mismatch is None
    console = Console(draft.cart, drawing=False)
    console.mash(6000)
    wait_for_menu(console)


def test_sheet_needs_no_arguments(rule_set):
    result = cartsmith("sheet", rule_set)
    assert (result.exit_code, bool(result.stdout)) == (0, True)

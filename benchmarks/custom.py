"""What an author's own rules cost: tokens beside the smallest designed game, and CPU to foresee a script."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from cartsmith.cart import MAX_TOKENS
from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import Game, find_rule_set, load_game, load_rules

HERE = Path(__file__).parent
POOL = HERE.parent / "emulator_tests" / "fixtures" / "custom_pool"


def _tokens(game: Game) -> int:
    return sum(Draft(game).parts.values())


def _frames_to_foresee(game: Game) -> float:
    """The frame in which the first fight's first target menu opens, in frames of PICO-8's time."""
    console = Console(Draft(game, encounter=next(iter(game.rules.content.encounters))).cart, profile=True)
    console.run_until("back")
    console.press("o")
    return max(frame.cpu for frame in console.profile.frames[-2:])


def run() -> None:
    with TemporaryDirectory() as folder:
        shutil.copy(HERE / "two-stats.toml", Path(folder, "game.toml"))
        shutil.copy(find_rule_set("custom").folders.starter / "art.p8", folder)
        game = load_game(folder)
    baseline = _tokens(load_game(find_rule_set("bms").folders.starter))
    print(f"two-stats: {_tokens(game):,} tokens (wanted at most 4,096); the bms starter: {baseline:,}")
    print(f"of those, the script interpreter: {Draft(game).parts['scripts']}")
    print(f"carts/custom: {MAX_TOKENS - _tokens(load_rules('custom')):,} tokens free (wanted 2,048)")
    for name, system in {"a d20 and a d6": game, "a pool of 11 dice": load_game(POOL)}.items():
        print(f"foreseeing {name} on two targets: {_frames_to_foresee(system):.1f} frames (an estimate)")

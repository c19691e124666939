"""`python -m mutants [RULE_SET ...] [PART ...]`. A survivor needs a reason in equivalent_mutants.toml."""

import gc
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from cartsmith.project import load_rules, rule_set_ids
from mutants.hunt import Hunt
from mutants.mutate import Mutant, mutants_of
from mutants.packers import mutants_of_packer, packers_of

TABS = ("rules", "party", "save")
PARTS = (*TABS, "packer", "engine")
FEWEST_CAUGHT = 0.95
TESTS = Path(__file__).parents[1] / "emulator_tests"

Trap = Callable[[Mutant, bool], bool | None]


def _reasons(folder: Path) -> dict[str, str]:
    listed = folder / "equivalent_mutants.toml"
    return tomllib.loads(listed.read_text(encoding="utf-8")) if listed.exists() else {}


def _mutants(hunt: Hunt, rule_set: str, part: str) -> Iterator[tuple[Mutant, Trap]]:
    """Each with what catches it. The first is no mutant at all, and must pass."""
    hunt.aim_at(part)
    if part in TABS:
        code = hunt.draft.cart.code
        yield from (
            (mutant, hunt.catches_in_lua) for mutant in (Mutant(code, "", ""), *mutants_of(code, part))
        )
        return
    in_the_engine = ["engine", *["engine.world"] * bool(hunt.draft.game.scripts)]
    packages = in_the_engine if part == "engine" else [f"rules.{rule_set}"]
    for module in packers_of(f"cartsmith.{package}" for package in packages):
        unchanged = Mutant(Path(str(module.__file__)).read_text(encoding="utf-8"), "", "")
        trap = partial(hunt.catches_in_python, module)
        yield from ((mutant, trap) for mutant in (unchanged, *mutants_of_packer(module)))


def run(
    rule_set: str, parts: Sequence[str], match: str, battles: int, quick: bool, game: Path | None
) -> bool:
    hunt = Hunt(game or load_rules(rule_set).folder, battles)
    own = _reasons(TESTS / rule_set)
    reasons = _reasons(TESTS) | own
    survivors: list[str] = []
    total: Counter[bool | None] = Counter()
    for part in parts:
        results: Counter[bool | None] = Counter()
        for mutant, catches in _mutants(hunt, rule_set, part):
            if not mutant.function:
                if catches(mutant, False):
                    raise click.ClickException(f"{rule_set}: the unchanged cart fails the check")
            elif match in mutant.name:
                name = re.sub(
                    r"^(fingerprint: ).*", r"\1any other", mutant.name
                )  # it differs from game to game
                caught = catches(mutant, quick and name in reasons)
                gc.collect(1)  # its consoles are in cycles, and Python cannot see how much Lua they hold
                results[caught] += 1
                if caught is False:
                    survivors.append(name)
                    click.echo(f"  {name}\n    {reasons.get(name, 'NOT SHOWN TO BE EQUIVALENT')}")
        click.echo(f"{rule_set}, {part}: {_score(results)}")
        total += results
    click.echo(f"{rule_set}: {_score(total)}")
    is_whole = set(parts) == set(PARTS) and not match and not game
    stale = own.keys() - survivors if is_whole else ()
    for name in stale:
        click.echo(f"  {name}\n    LISTED, BUT NO SURVIVOR")
    is_enough = not is_whole or total[True] >= FEWEST_CAUGHT * (total[True] + total[False])
    return is_enough and not stale and reasons.keys() >= set(survivors)


def _score(results: Counter[bool | None]) -> str:
    tried = results[True] + results[False]
    idle = f", and {results[None]} that change nothing in this game" if results[None] else ""
    return f"{results[True]} of {tried} mutants caught ({results[True] / (tried or 1):.1%}){idle}"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*rule_set_ids(), *PARTS]))
@click.option("--match", default="", help="Only the mutants whose name holds this, such as a function's.")
@click.option("--battles", default=400, show_default=True, help="And as many characters.")
@click.option("--quick", is_flag=True, help="Try the listed survivors only briefly. They are the slowest.")
@click.option("--game", type=click.Path(path_type=Path), help="This folder, and not the sample game.")
def main(names: Sequence[str], match: str, battles: int, quick: bool, game: Path | None) -> None:
    """Mutates the sample games. NAMES picks rule sets and parts."""
    gc.set_threshold(100_000)
    rule_sets = [name for name in names if name in rule_set_ids()] or rule_set_ids()
    parts = [part for part in PARTS if part in names] or PARTS
    results = [run(rule_set, parts, match, battles, quick, game) for rule_set in rule_sets]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()

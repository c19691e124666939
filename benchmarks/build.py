"""What each sample game spends, and `build` beside shrinko8 alone on the same cart.

The first build starts with an empty cache. After an edit it must minify again; with none it need not.
"""

import os
import re
from pathlib import Path
from shutil import copytree, ignore_patterns
from tempfile import TemporaryDirectory

from benchmarks._measure import cartsmith_cost, shrinko_cost
from cartsmith.cache import FOLDER_VARIABLE
from cartsmith.compiler import build
from cartsmith.project import load_rules, rule_set_ids

RUNS = 5


def _seconds(game: Path) -> list[float]:
    """The first build, one after an edit, one after none, and shrinko8."""

    def build_it() -> float:
        return cartsmith_cost("build", game).seconds

    carts, main = (game / "build" / f"{game.name}.p8", game / "alone.p8.png"), game / "game.toml"
    text, first, runs = main.read_text(encoding="utf-8"), build_it(), []
    for edit in range(RUNS):
        main.write_text(re.sub("(?m)^title = .*", f'title = "Edit {edit}"', text, count=1), "utf-8")
        runs.append((build_it(), build_it(), shrinko_cost(*carts).seconds))
    return [first, *map(min, zip(*runs, strict=True))]


def run() -> None:
    print("game | tokens | compressed | save | first build | after an edit | after none | shrinko8 | ratios")
    for rule_set in rule_set_ids():
        game = load_rules(rule_set)
        used = {spend.name: spend.used for spend in build(game).spending}
        with TemporaryDirectory() as folder:
            os.environ[FOLDER_VARIABLE] = folder
            seconds = _seconds(
                copytree(game.folder, Path(folder, game.name), ignore=ignore_patterns("build"))
            )
            del os.environ[FOLDER_VARIABLE]
        sizes = " | ".join(f"{used[name]:,}" for name in ("tokens", "compressed bytes", "save bytes"))
        times = " | ".join(f"{each:.2f} s" for each in seconds)
        print(
            f"{rule_set} | {sizes} | {times} | {seconds[1] / seconds[3]:.2f}, {seconds[2] / seconds[3]:.2f}"
        )

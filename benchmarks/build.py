"""What each sample game spends, and `build` beside shrinko8 alone on the same cart.

The first build starts with an empty cache. Every build minifies afresh.
"""

import os
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks._measure import python_cost
from cartsmith.cache import FOLDER_VARIABLE
from cartsmith.compiler import build
from cartsmith.project import load_rules, rule_set_ids

RUNS = 3
SHRINKO = ("-M", "--output-version", "36", "--count")


def run() -> None:
    print("game | rules tab | tokens | compressed | save | first build | build | shrinko8 | ratio")
    for rule_set in rule_set_ids():
        game = load_rules(rule_set)
        used = {spend.name: spend.used for spend in build(game).spending}
        with TemporaryDirectory() as folder:
            carts = Path(folder, f"{game.name}.p8"), Path(folder, "alone.p8.png")
            os.environ[FOLDER_VARIABLE] = folder
            first = python_cost("-m", "cartsmith", "build", game.folder, "--out", folder).seconds
            pairs = [
                (
                    python_cost("-m", "cartsmith", "build", game.folder, "--out", folder).seconds,
                    python_cost("-m", "shrinko.shrinko8", *carts, *SHRINKO).seconds,
                )
                for _ in range(RUNS)
            ]
            del os.environ[FOLDER_VARIABLE]
        ours, theirs = map(median, zip(*pairs, strict=True))
        sizes = " | ".join(
            f"{used[name]:,}" for name in ("rules", "tokens", "compressed bytes", "save bytes")
        )
        print(f"{rule_set} | {sizes} | {first:.2f} s | {ours:.2f} s | {theirs:.2f} s | {ours / theirs:.2f}")

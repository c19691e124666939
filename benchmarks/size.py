"""What release 1's own games cost now and cost then, and its bms starter with the switches off."""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks._measure import release_1, using

SWITCHES = ("creator", "lessons", "sheet", "crafting", "show_dice")


def _cost(game: Path, checkout: Path | None = None) -> tuple[int, int]:
    command = [sys.executable, "-m", "cartsmith", "build", str(game), "--json", "--force"]
    budget = json.loads(subprocess.check_output(command, env=using(checkout), stderr=subprocess.DEVNULL))
    return budget["tokens"]["used"], budget["compressed_bytes"]["used"]


def run() -> None:
    print("release 1's game | tokens | in release 1 | compressed bytes | in release 1")
    with release_1() as old:
        for main in sorted((old / "carts").rglob("game.toml")):
            (tokens_then, bytes_then), (tokens, packed) = _cost(main.parent, old), _cost(main.parent)
            name = main.parent.relative_to(old / "carts").as_posix()
            print(f"{name} | {tokens:,} | {tokens_then:,} | {packed:,} | {bytes_then:,}")
        main = old / "carts" / "bms" / "starter" / "game.toml"
        switches = "".join(f"features.{name} = false\n" for name in SWITCHES)
        main.write_text(switches + main.read_text(encoding="utf-8"), encoding="utf-8")
        print("bms/starter, five switches off | {:,} | | {:,} |".format(*_cost(main.parent)))

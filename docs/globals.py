"""Writes globals.md, from the carts and libraries of the shipped games. Run it with `make keys`."""

import textwrap
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from cartsmith.compiler import Draft
from cartsmith.compiler.library import PREFIX, library_draft, library_names
from cartsmith.project import find_rule_set, load_game, rule_set_ids

OPENING = f"""<!-- Written by `make keys`. -->
# Globals

The names that are taken in a [library's host](lib.md) and in a game's [own code](own-code.md), as found in
each rule set's sample game. Other games have a few more or fewer, by what they use: `check --cart` and
`build` go by yours. Each formula is also a global, `calc_NAME`, and a library's other globals
start with `{PREFIX}`.

Only the names that the other pages describe are [promised](compatibility.md) to stay.
"""


def _listed(names: Iterable[str]) -> str:
    shown = sorted(name for name in names if not name.startswith((PREFIX, "calc_")))
    return "```text\n" + textwrap.fill(" ".join(shown), 116) + "\n```\n"


def page() -> str:
    parts = [OPENING]
    for rules in rule_set_ids():
        game = load_game(find_rule_set(rules).folders.sample)
        library = library_names(library_draft(game)).globals
        cart = Draft(replace(game, own_lua={Path(): ""})).engine_names.globals
        parts += f"## `{rules}`\n", "A library and a game define:\n", _listed(library)
        parts += "A game also defines:\n", _listed(cart - library)
    return "\n".join(parts)


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_bytes(page().encode())
